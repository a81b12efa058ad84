"""The language of a document, and the passages that are in another."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from styleseam.document import Notice, count_words
from styleseam.errors import UsageError
from styleseam.readers.blocks import Block
from styleseam.readers.units import own_text

OTHER_LANGUAGE = "other-language"

_ISO_639_1 = """
aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz ee el en
eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja
jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb
nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq
sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
_COMMON_ENGLISH = """
the and that with this which from have been were would could should they their there you your she his it not
what when because about are
"""
"""Words that no other language has in plenty."""
_VARIETIES = {
    "ary": "ar",
    "arz": "ar",
    "ext": "es",
    "grc": "el",
    "hbo": "he",
    "pcm": "en",
    "wuu": "zh",
    "yue": "zh",
}
_TOO_CLOSE_TO_TELL = [{"bs", "hr", "sr"}, {"id", "ms"}, {"da", "nb", "nn", "no"}, {"an", "es"}]
_ENGLISH = frozenset(_COMMON_ENGLISH.split())
_FEWEST_WORDS = 5
_FEWEST_FOREIGN_WORDS = 8
_SAMPLE_CHARACTERS = 600
_MOST_SAMPLES = 200


def language_code(name: object) -> str:
    """The ISO 639-1 code in a name such as `EN` or `en-GB`."""
    match = (
        re.fullmatch(r"([a-z]{2})(?:[-_][a-z\d]{2,8})*", name.strip().lower())
        if isinstance(name, str)
        else None
    )
    if match is None or match[1] not in _ISO_639_1.split():
        raise UsageError("bad-option", f"the language is a two-letter code such as en or de, not {name!r}")
    return match[1]


def language_shares(blocks: Sequence[Block]) -> Counter[str]:
    """How many characters of an even sample of the prose are in each language. Empty for too little text."""
    texts = [own_text(block) for block in blocks if block.excluded is None] or [
        block.text for block in blocks
    ]
    short = " ".join(text for text in texts if len(text) < _SAMPLE_CHARACTERS // 4)
    pieces = [
        text[start : start + _SAMPLE_CHARACTERS]
        for text in (short, *(text for text in texts if len(text) >= _SAMPLE_CHARACTERS // 4))
        for start in range(0, len(text), _SAMPLE_CHARACTERS)
    ]
    samples = [_words_only(piece) for piece in pieces[:: 1 + len(pieces) // _MOST_SAMPLES]]
    samples = [sample for sample in samples if len(sample) > 100 or count_words(sample) >= _FEWEST_WORDS]
    doubtful = [sample for sample in samples if not _is_plainly_english(sample, 0.08)]
    shares = Counter({"en": sum(map(len, samples)) - sum(map(len, doubtful))})
    if sum(map(len, doubtful)) > 0.5 * shares["en"]:
        for sample in doubtful:
            shares.update(dict.fromkeys(_likeliest([sample]), len(sample)))
    return +shares


def without_other_languages(blocks: Sequence[Block], language: str) -> list[Block]:
    """Exclude each passage that is surely not in `language`."""
    return [
        replace(block, excluded=OTHER_LANGUAGE)
        if block.excluded is None and _is_foreign(block, language)
        else block
        for block in blocks
    ]


def language_warnings(blocks: Sequence[Block]) -> Iterator[Notice]:
    passages = [block for block in blocks if block.excluded == OTHER_LANGUAGE]
    if passages:
        words = sum(count_words(block.text) for block in passages)
        codes = set(_likeliest(block.text[:2000] for block in passages[:50]))
        what = "1 passage" if len(passages) == 1 else f"{len(passages)} passages"
        yield Notice(
            OTHER_LANGUAGE,
            f"Left out {what} ({words:,} words) in another language: {', '.join(sorted(codes))}.",
        )


def _is_foreign(block: Block, language: str) -> bool:
    text = own_text(block)[:2000]
    if language == "en" and _is_plainly_english(text, 0.04):
        return False
    # Names belong to no language, so a passage needs enough other words.
    text = _words_only(text)
    if count_words(" ".join(word for word in text.split() if not word[0].isupper())) < _FEWEST_FOREIGN_WORDS:
        return False
    chances = _chances(text)
    alike = next((group for group in _TOO_CLOSE_TO_TELL if language in group), {language})
    sure = max(chances.values(), default=0) >= 0.7
    return sure and sum(chances.get(code, 0) for code in alike) < 0.003


def _words_only(text: str) -> str:
    return " ".join(word for word in text.split() if word[:2].isalpha() or word[1:3].isalpha())


def _is_plainly_english(text: str, share: float) -> bool:
    """Most English texts are settled by their commonest words, which saves loading the identifier."""
    common = sum(word in _ENGLISH for word in text.lower().split())
    return common >= max(1, share * len(text) / 6)


def _chances(text: str) -> dict[str, float]:
    """The probabilities of the likeliest languages."""
    chances: dict[str, float] = {}
    for label, chance in _identifier().rank(text)[:12]:
        if len(code := _VARIETIES.get(label, label)) == 2:
            chances[code] = chances.get(code, 0) + chance
    return chances


def _likeliest(texts: Iterable[str]) -> Iterator[str]:
    return (max(chances, key=chances.__getitem__) for chances in map(_chances, texts) if chances)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
