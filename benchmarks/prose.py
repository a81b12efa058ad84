"""Measure a prose model on documents built from the dev authors, whom it has never seen.

python benchmarks/prose.py false-alarms AUTHORS [--plot docs/images/calibration.png]
python benchmarks/prose.py authors AUTHORS
"""

import argparse
import random
from collections import defaultdict
from itertools import accumulate, groupby
from pathlib import Path

import numpy as np

import styleseam
from styleseam.datasets.authors import load_corpora
from styleseam.document import count_words
from styleseam.evaluation.authors import matched_weight
from styleseam.evaluation.tables import table
from styleseam.features.plain import sentence_spans
from styleseam.models.folder import load_model

RATES = (0.01, 0.05, 0.10)
LENGTHS = (400, 800, 1600, 3000)
CASES = {
    # The name, the author of each passage in turn, the words of each, and the unit.
    "Essay, 2 authors, one change": ([0, 1], [700, 400], "paragraph"),
    "Essay, the first author returns": ([0, 1, 0], [450, 300, 450], "paragraph"),
    "Essay, both authors return": ([0, 1, 0, 1, 0], [350, 250, 350, 250, 350], "paragraph"),
    "Essay, 3 authors": ([0, 1, 2], [600, 500, 500], "paragraph"),
    "Report, 4 authors": ([0, 1, 2, 3], [700] * 4, "paragraph"),
    "Report, 5 authors": ([0, 1, 2, 3, 4], [600] * 5, "paragraph"),
    "Sentences, change inside a paragraph": ([0, 1, 0], [450, 300, 450], "sentence"),
    "Long paper, 1,000 words by another": ([0, 1, 0], [2000, 1000, 2000], "paragraph"),
    "Long paper, 2 authors": ([0, 1], [2500, 2500], "paragraph"),
    "Book, 1,000 words by another": ([0, 1, 0], [6000, 1000, 6000], "paragraph"),
    "Book, 2 authors in turn": ([0, 1, 0, 1], [5000] * 4, "paragraph"),
    "Book, 3 authors in turn": ([0, 1, 2] * 3, [4500] * 9, "paragraph"),
    "Book, 5 authors": ([0, 1, 2, 3, 4], [5000] * 5, "paragraph"),
}


def leading(paragraphs, words):
    """The first paragraphs that reach `words` words, or None if all of them do not."""
    for count, total in enumerate(accumulate(map(count_words, paragraphs)), 1):
        if total >= words:
            return paragraphs[:count]
    return None


def shelves(works):
    """Each author's works, by language and corpus."""
    found = defaultdict(lambda: defaultdict(list))
    for work in works:
        found[work.language, work.corpus][work.author].append(work.paragraphs)
    return found


def single_documents(works):
    """Every work cut into runs of each length; then each author's works, joined."""
    for work in works:
        for words in LENGTHS:
            rest = work.paragraphs
            while run := leading(rest, words):
                rest = rest[len(run) :]
                yield work.author, run, "line", [work.language, f"about {words:,} words"], work.language
                if words == LENGTHS[1]:
                    yield work.author, run, "sentence", ["--unit sentence"], work.language
    for (language, _), authors in shelves(works).items():
        for author, own in authors.items():
            joined = [paragraph for work in own for paragraph in work]
            if leading(joined, 3500):
                yield author, joined, "line", ["collected works, over 3,500 words"], language


def analyse(detectors, paragraphs, unit, language):
    text = "\n\n".join(paragraphs)
    return detectors(unit, language).detect(text)


def false_alarms(works, detectors, plot):
    groups = defaultdict(lambda: defaultdict(list))
    for author, paragraphs, unit, names, language in single_documents(works):
        p_value = analyse(detectors, paragraphs, unit, language).p_value
        for name in ["all", *names] if p_value is not None else []:
            groups[name][author].append(p_value)
    groups = {name: list(authors.values()) for name, authors in groups.items()}
    names = sorted(groups, key=lambda name: (name != "all", len(name), name))
    names = [name for name in names if sum(map(len, groups[name])) >= 30]
    rows = [
        [name, len(groups[name]), sum(map(len, groups[name])), *(cell(groups[name], rate) for rate in RATES)]
        for name in names
    ]
    print(table(["One author", "Authors", "Documents", *(f"Flagged at {rate:.2f}" for rate in RATES)], rows))
    if plot:
        draw({name: groups[name] for name in names}, plot)


def flagged(authors, rate):
    """The share flagged, with a 95% interval from resampling authors."""
    counts = np.array([(sum(p <= rate for p in own), len(own)) for own in authors])
    draws = counts[np.random.default_rng(0).integers(len(counts), size=(2000, len(counts)))].sum(1)
    return counts[:, 0].sum() / counts[:, 1].sum(), *np.quantile(draws[:, 0] / draws[:, 1], [0.025, 0.975])


def cell(authors, rate):
    share, low, high = flagged(authors, rate)
    return f"{share:.1%}" + (f" ({low * 100:.1f}–{high * 100:.1f})" if len(authors) > 3 and high else "")


def draw(groups, path):
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots(1, len(RATES), figsize=(9, 4), sharey=True, layout="constrained")
    for axis, rate in zip(axes, RATES, strict=True):
        share, low, high = np.array([flagged(authors, rate) for authors in groups.values()]).T * 100
        axis.errorbar(share, list(groups), xerr=[share - low, high - share], fmt="o", color="#1f5f8b", ms=4)
        axis.axvline(rate * 100, color="#a33", linestyle="--")
        axis.set(title=f"Promised: at most {rate:.0%}", xlabel="Measured, % flagged", xlim=(-rate * 5, None))
    axes[0].invert_yaxis()
    figure.savefig(path, dpi=90)


def assemble(authors, order, sizes, unit, chance):
    """Paragraphs as lists of (author, text). In an essay, each author keeps to one work."""
    needed = [
        sum(size for who, size in zip(order, sizes, strict=True) if who == n) for n in range(max(order) + 1)
    ]
    texts = []
    for own in chance.sample(list(authors.values()), len(authors)):
        if len(texts) < len(needed):
            own, words = chance.sample(own, len(own)), needed[len(texts)] * 1.1
            choices = own if words < 3500 else [[paragraph for work in own for paragraph in work]]
            texts += [list(text) for text in choices if leading(text, words)][:1]
    if len(texts) < len(needed):
        return None
    paragraphs = []
    for author, size in zip(order, sizes, strict=True):
        run = leading(texts[author], size) or texts[author]
        texts[author] = texts[author][len(run) :]
        if not run:
            return None
        passage = [[(author, text[a:b]) for a, b in sentence_spans(text)] for text in run]
        if unit == "sentence" and paragraphs:
            # Half of the last paragraph runs on into half of the next author's first.
            last, first = paragraphs.pop(), passage.pop(0)
            paragraphs.append(last[: len(last) // 2 + 1] + first[len(first) // 2 :])
        paragraphs += passage
    return paragraphs


def judge(analysis, paragraphs):
    """Words given to the right author, whether the count of authors is right, and whether changes are."""
    truth = [author for parts in paragraphs for author, text in parts for _ in "".join(text.split())]
    true, found, words, at = [], [], [], 0
    for unit in analysis.units:
        size = len("".join(unit.text.split()))
        if unit.author:
            true.append(truth[min(at + size // 2, len(truth) - 1)])
            found.append(unit.author)
            words.append(count_words(unit.text))
        at += size
    turns = [author for author, _ in groupby(found)]
    return matched_weight(true, found, words) / sum(words), analysis.authors == len(set(true)), len(turns) - 1


def who_wrote_what(works, detectors, documents):
    rows, corpora = [], shelves(works)
    for name, (order, sizes, unit) in CASES.items():
        chance, results = random.Random(name), []
        book = name.startswith("Book")
        wanted = documents // 5 if book else documents
        for _ in range(wanted * 50):
            language, corpus = chance.choices(list(corpora), [len(authors) for authors in corpora.values()])[
                0
            ]
            if len(results) < wanted and (
                parts := assemble(corpora[language, corpus], order, sizes, unit, chance)
            ):
                space = "" if language == "ja" else " "
                text = [space.join(text for _, text in paragraph) for paragraph in parts]
                analysis = analyse(detectors, text, unit.replace("paragraph", "line"), language)
                if analysis.authors:
                    results.append((analysis.p_value <= 0.05, *judge(analysis, parts)))
        figures = np.array(results, float)
        # So few books are flagged that all of them count.
        caught = figures if book else figures[figures[:, 0] == 1]
        means = (
            [
                f"{caught[:, 1].mean():.0%}",
                f"{caught[:, 2].mean():.0%}",
                f"{caught[:, 3].mean():.1f} of {len(order) - 1}",
            ]
            if len(caught)
            else [None] * 3
        )
        rows.append([name, len(figures), f"{figures[:, 0].mean():.0%}", *means])
    print(
        table(
            ["Document", "Made", "Flagged", "Words right", "Number of authors right", "Changes found"], rows
        )
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["false-alarms", "authors"])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", default="prose")
    parser.add_argument("--documents", type=int, default=150, help="of each kind; a fifth as many books")
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    model = load_model(options.model)
    works = [
        w
        for w in load_corpora(options.corpora)
        if w.split == "dev" and w.language in model.manifest.languages
    ]

    def detectors(unit, language):
        # At this rate nearly every document is grouped by author. Flags are read from the p-value.
        rate = 0.999 if options.measure == "authors" else 0.05
        return styleseam.Detector(model, unit=unit, language=language, false_alarm=rate)

    if options.measure == "authors":
        who_wrote_what(works, detectors, options.documents)
    else:
        false_alarms(works, detectors, options.plot)


if __name__ == "__main__":
    main()
