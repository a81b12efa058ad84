"""Made-up writers with fixed habits, for documents of any length whose authorship is known."""

import json
import random
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"
ONE_AUTHOR = (EXAMPLES / "one-author.txt").read_text(encoding="utf-8")
TWO_AUTHORS = (EXAMPLES / "two-authors.txt").read_text(encoding="utf-8")

NOUNS = """garden river school market harbour council library bridge forest village museum kitchen railway
orchard theatre factory meadow hospital island workshop valley tower festival canal chapel station""".split()  # noqa: SIM905
VERBS = "needs shapes serves follows changes supports hides feeds joins shelters crosses outlasts".split()  # noqa: SIM905
QUALITIES = "old quiet narrow busy small distant careful bright empty useful strange modest".split()  # noqa: SIM905

VOICES = {
    "chatty": ["I think the {n} {v} us!", "But I don't like my {n}.", "It's really {q}, isn't it?", "So I'm just {q}."],
    "formal": [
        "Moreover, the administration of the {n} (which {v} the {n}) is considerably {q}; the organization of the {n} is therefore regarded as {q}.",
        "The establishment of a {q} {n} was recommended, whereas the maintenance of the {n}, the {n}, and the {n} was discontinued.",
    ],
    "story": [
        "He walked to the {n} - slowly - and she waited by the {q} {n}...",
        "She had seen his {n} before - it was {q} - and he said nothing to her.",
    ],
    "manual": ["You should check your {n}: step 2 {v} 14 parts.", "Open the {n} API, e.g. with 3 {q} keys/values."],
    "careless": ["i dont know why the {n} {v} alot of {n} because its {q} and they cant go there so thats why.", "also peple wont see a {q} {n} becuase they dont want to."],
}  # fmt: skip


def write(frames, words, chance):
    """Paragraphs that hold at least `words` words. `frames` is a voice's name or a list of sentences."""
    frames = VOICES[frames] if isinstance(frames, str) else frames
    paragraphs = []
    while sum(len(paragraph.split()) for paragraph in paragraphs) < words:
        text = ""
        while len(text.split()) < 70:
            text += " " + chance.choice(frames)
        for slot, choices in (("{n}", NOUNS), ("{v}", VERBS), ("{q}", QUALITIES)):
            while slot in text:
                text = text.replace(slot, chance.choice(choices), 1)
        paragraphs.append(text.strip())
    return paragraphs


def document(*passages, seed=0):
    """The text of (voice, words) passages in turn, and each paragraph's voice."""
    chance = random.Random(seed)
    parts = [(voice, paragraph) for voice, words in passages for paragraph in write(voice, words, chance)]
    return "\n\n".join(paragraph for _, paragraph in parts), [voice for voice, _ in parts]


def write_corpus(folder, authors=12, works=3, words=600):
    chance = random.Random(0)
    frames = [frame for voice in VOICES.values() for frame in voice]
    lines = []
    for author in range(authors):
        own = chance.sample(frames, 3)
        for work in range(works):
            fields = {"author": f"a{author}", "work": f"w{work}", "lang": "en", "split": "train"}
            lines.append(json.dumps(fields | {"paragraphs": write(own, words, chance)}))
    folder.mkdir(exist_ok=True)
    (folder / "made.jsonl").write_text("\n".join(lines), encoding="utf-8")
    return folder
