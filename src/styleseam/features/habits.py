"""Habits that a reader can count by eye. The model measures them, and reports show them as evidence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from styleseam.features.plain import DASH


@dataclass(frozen=True)
class Habit:
    name: str
    label: str
    pattern: str


def _words(choices: str) -> str:
    return rf"(?i)\b(?:{'|'.join(choices.split()).replace('_', ' ')})\b"


def _openers(choices: str) -> str:
    return rf"(?:^|(?<=[.!?] )|(?<=[.!?]\" ))(?:{'|'.join(choices.split()).replace('_', ' ')})\b"


_UPPER, _LOWER = "A-ZÀ-ÞА-Я", "a-zß-ÿа-я"

_EVERY_LANGUAGE = (
    Habit("commas", "commas", r"(?<!\d),|,(?!\d)|[،、]"),
    Habit("semicolons", "semicolons", "[;؛；]"),
    Habit("colons", "colons", r"[:：](?![\d/])"),
    Habit("dashes", "dashes", rf"(?!^)(?:{DASH})"),
    Habit("brackets", "remarks in brackets", "[(（]"),
    Habit("questions", "question marks", "[?؟？]+"),
    Habit("exclamations", "exclamation marks", "[!！]+"),
    Habit("ellipses", "ellipses (...)", r"\.(?: ?\.)+|…+"),
    Habit("quotation-marks", "quotation marks", '["「」]'),
    Habit("numbers", "numbers in figures", r"\d+(?:[.,]\d+)*"),
    Habit("slashes", "slashes between words", r"(?<=\w)/(?=\w)"),
    Habit("space-before-mark", "spaces before a comma or full stop", r"(?<=\w) [,،.](?![.\d])"),
    Habit("no-space-after-mark", "commas with no space after them", r"[,،](?=[^\W\d])"),
)

_ALPHABETS = (
    Habit("long-words", "words of ten letters or more", r"\b[^\W\d]{10,}"),
    Habit("hyphens", "hyphenated words", r"(?<=[^\W\d])-(?=[^\W\d])"),
    Habit("capitals", "words in capitals", rf"\b[{_UPPER}]{{2,}}\b"),
    Habit("capitalised", "capitalised words inside a sentence", rf"(?<=[{_LOWER},] )[{_UPPER}][{_LOWER}]+"),
    Habit(
        "small-start",
        "sentences that start with a small letter",
        rf"(?:^|(?<=[{_LOWER}]{{3}}\. ))[{_LOWER}]+",
    ),
    Habit(
        "no-space-after-stop", "full stops with no space after them", rf"(?<=[{_LOWER}]{{2}})\.(?=[{_UPPER}])"
    ),
)

_ISE = r"(?:organi|reali|recogni|emphasi|summari|utili|minimi|maximi|characteri|speciali|digiti|visuali|standardi|optimi|prioriti|categori|critici|initiali|normali|customi|generali|apologi)"
_OUR = r"(?:col|behavi|fav|hon|lab|neighb|hum|flav|endeav|rum|harb|vig|parl)"
_ENDING = r"(?:e|ed|es|ing|ations?)"

_BY_LANGUAGE = {
    "en": (
        *_ALPHABETS,
        Habit("contractions", "contractions (don't, we're)", r"(?i)\b(?:\w+n't|\w+'(?:re|ve|ll|m|d)|(?:it|that|there|here|let|what|he|she)'s)\b"),
        Habit("full-forms", "forms left in full (do not, it is)", _words("(?:do|does|did|is|are|was|will|would|have|has|could)_not cannot it_is I_am (?:we|they|you)_are")),
        Habit("no-apostrophe", "contractions with no apostrophe (dont)", _words("dont doesnt didnt isnt arent wasnt cant wont wouldnt couldnt shouldnt havent im ive thats theres theyre youre")),
        Habit("small-i", "“i” for “I”", r"(?<![\w(.-])i(?=[ '])"),
        Habit("british", "British spellings (colour, organise)", _words(rf"{_ISE}s{_ENDING} {_OUR}our\w* analys(?:e|ed|ing) centres? whilst amongst programmes? (?:model|label|travel)l(?:ed|ing) learnt grey defence")),
        Habit("american", "American spellings (color, organize)", _words(rf"{_ISE}z{_ENDING} {_OUR}or(?:s|ed|ite|al|able|hood)? analyz(?:e|ed|ing) centers? toward (?:model|label|travel)(?:ed|ing) gray defense")),
        Habit("serial-comma", "lists with a comma before the last item", r", [\w-]+(?: [\w-]+){0,2}, (?:and|or)\b"),
        Habit("no-serial-comma", "lists with no comma before the last item", r"(?<=\w), [\w-]+(?: [\w-]+)? (?:and|or)\b"),
        Habit("comma-conjunction", "commas before “and”, “but” or “so”", r", (?:and|but|so)\b"),
        Habit("bare-but", "“but” with no comma before it", r"(?<=\w )but\b"),
        Habit("latin", "“e.g.”, “i.e.” and “etc.”", r"\b(?:e\.g|i\.e|etc|cf)\b"),
        Habit("first-singular", "“I”, “me” and “my”", _words("I(?!\\.e) me my myself")),
        Habit("first-plural", "“we”, “us” and “our”", r"\b(?:[Ww]e|us|[Oo]ur|ourselves)\b"),
        Habit("second-person", "“you” and “your”", _words("you your yourself")),
        Habit("third-person", "“he” and “she”", _words("he she him his her")),
        Habit("plain-openers", "sentences that start with “And”, “But” or “So”", _openers("And But So Or Also")),
        Habit("formal-openers", "sentences that start with a word such as “However”", _openers("However Moreover Furthermore Therefore Thus Additionally Nevertheless Consequently Indeed Hence Similarly In_addition")),
        Habit("this-openers", "sentences that start with “This” or “These”", _openers("This These")),
        Habit("the-openers", "sentences that start with “The”", _openers("The")),
        Habit("passives", "passives (was made, are used)", r"\b(?:is|are|was|were|be|been|being) (?:\w+ly )?(?:\w{2,}ed|made|done|given|taken|seen|known|shown|written|found|built)\b"),
        Habit("relatives", "“which”", _words("which")),
        Habit("because", "“because”", _words("because")),
        Habit("modals", "“can”, “should”, “would” and the like", _words("can could should would may might must")),
        Habit("intensifiers", "“very”, “really”, “just” and the like", _words("very really just actually quite pretty a_lot totally definitely")),
        Habit("formal-words", "formal link words (thus, upon, whereas)", _words("thus hence upon whereas thereby therein whereby therefore namely via within")),
        Habit("adverbs", "words ending in “-ly”", r"\b\w{3,}ly\b"),
        Habit("abstract-nouns", "nouns ending in “-tion”, “-ment” or “-ity”", r"\b\w{3,}(?:tions?|ments?|ity|ities)\b"),
        Habit("of", "“of”", _words("of")),
    ),
    "de": (
        *_ALPHABETS,
        Habit("first-singular", "“ich”, “mir” and “mein”", _words(r"ich mir mich mein\w{0,2}")),
        Habit("relatives", "“welcher” and “derselbe”", _words(r"welche[mnrs]? d(?:er|ie|as|es|en|em)selben?")),
        Habit("particles", "“ja”, “doch”, “eben” and the like", _words("ja doch eben wohl halt mal gar")),
        Habit("plain-openers", "sentences that start with “Und” or “Aber”", _openers("Und Aber Doch Denn")),
        Habit("abstract-nouns", "nouns ending in “-ung”, “-heit” or “-keit”", r"\b\w{3,}(?:ung|heit|keit)(?:en)?\b"),
    ),
    "fr": (
        *_ALPHABETS,
        Habit("first-singular", "“je”, “moi” and “mon”", _words("je j(?=') moi mon ma mes")),
        Habit("impersonal", "“on”", _words("on")),
        Habit("relatives", "“lequel” and “dont”", _words("lequel laquelle lesquel(?:le)?s dont")),
        Habit("plain-openers", "sentences that start with “Et” or “Mais”", _openers("Et Mais Puis Alors")),
        Habit("adverbs", "words ending in “-ment”", r"\b\w{3,}ment\b"),
    ),
    "es": (
        *_ALPHABETS,
        Habit("first-singular", "“yo”, “me” and “mi”", _words("yo me mi mis")),
        Habit("relatives", "“cual” and “cuyo”", _words("cual cuales cuy[oa]s?")),
        Habit("plain-openers", "sentences that start with “Y” or “Pero”", _openers("Y Pero Pues Mas")),
        Habit("adverbs", "words ending in “-mente”", r"\b\w{3,}mente\b"),
    ),
    "ru": (
        *_ALPHABETS,
        Habit("first-singular", "“я” and “мой”", _words("я меня мне мой моя мое мои")),
        Habit("relatives", "“который”", _words(r"котор\w+")),
        Habit("particles", "“же”, “ведь”, “вот” and the like", _words("же ведь вот уж даже лишь")),
        Habit("plain-openers", "sentences that start with “И”, “А” or “Но”", _openers("И А Но Да")),
    ),
    "ar": (
        Habit("vowel-marks", "vowel marks", "[\u064b-\u0652]+"),
        Habit("initial-hamza", "words that start with a hamza (أ, إ)", r"\b[وف]?[أإ]\w+"),
        Habit("no-hamza", "common words with the hamza left off (الى, ان)", r"\b[وف]?(?:الى|ان|انه|انها|او|اذا|اي|الا|اكثر|امس|اما|ايضا)\b"),
        Habit("and-prefix", "words that start with “و”", r"\bو\w{2,}"),
        Habit("and-apart", "“و” written apart", r"\bو "),
        Habit("so-prefix", "“فقد”, “فإن” and the like", _words("فقد فإن فان فلا فهو فهي فكان فلم فإذا")),
        Habit("relatives", "“الذي” and “التي”", _words("و?الذي و?التي و?الذين")),
        Habit("links", "“حيث”, “كما” and “إذ”", _words("حيث كما إذ")),
        Habit("latin-comma", "Latin commas", r",(?!\d)"),
        Habit("long-words", "words of eight letters or more", r"\b[^\W\d]{8,}"),
    ),
    "ja": (
        Habit("polite", "polite endings (です, ます)", "です|ます|ません|ました|でした"),
        Habit("dearu", "“である” endings", "であ[るっつらろ]"),
        Habit("da", "“だ” endings", "だ(?:[っつ]た)?(?=。)"),
        Habit("first-singular", "“私”, “僕” and “自分”", "私|僕|自分|わたし"),
        Habit("kanji", "runs of kanji", "[\u3400-\u9fff]+"),
        Habit("katakana", "words in katakana", "[\u30a1-\u30fc]{2,}"),
        Habit("old-kana", "old kana spellings (ゐ, ゑ, いふ)", "[ゐゑ]|いふ|やう"),
    ),
}  # fmt: skip


@cache
def habits_of(language: str | None) -> tuple[tuple[Habit, re.Pattern[str]], ...]:
    found = (*_EVERY_LANGUAGE, *_BY_LANGUAGE.get(language or "", _ALPHABETS))
    return tuple((habit, re.compile(habit.pattern, re.MULTILINE)) for habit in found)


def count_habits(pieces: Sequence[str], language: str | None) -> NDArray[np.float32]:
    """How often each habit occurs in each piece: (pieces, habits)."""
    text = "\n".join(pieces)
    ends = np.cumsum([len(piece) + 1 for piece in pieces])
    counts = [
        np.bincount(
            np.searchsorted(ends, [m.start() for m in pattern.finditer(text)], "right"), None, len(ends)
        )
        for _, pattern in habits_of(language)
    ]
    return np.array(counts, np.float32).T
