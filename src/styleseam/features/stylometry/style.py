"""What can be measured in one unit: its words, syntax, tone and readability."""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from textblob.en import sentiment

from styleseam.features.stylometry.parsing import Token
from styleseam.features.stylometry.word_lists import CATEGORIES, FAMILIAR

_VOWELS = re.compile("[aeiouy]+")
_SILENT_ENDING = re.compile("(?:[^aeiouyl]e|[aeiouy]le|[^aeiouytd]ed|[^aeiouyscxzghl]es)$")
_CLAUSES = ("advcl", "ccomp", "xcomp", "relcl", "acl", "csubj", "csubjpass")
_QUESTION_CUES = {"not", "n't", "n’t", "even", "ever", "really", "right", "seriously", "why"}


def measure_unit(tokens: Sequence[Token]) -> dict[str, float]:
    words = [token for token in tokens if not token.punctuation]
    sentences = max(1, sum(token.starts_sentence for token in tokens))
    parts = Counter(token.pos for token in words)
    return {
        **_lexical(tokens, words),
        **_syntactic(tokens, parts, sentences),
        **_deep_style(tokens, words, parts),
        **_readability(words, sentences),
    }


def _lexical(tokens: Sequence[Token], words: Sequence[Token]) -> dict[str, float]:
    size = max(1, len(words))
    counts = Counter(token.text for token in words)
    marks = [-1, *(place for place, token in enumerate(tokens) if token.punctuation)]
    return {
        "words": len(words),
        "type_token_ratio": len(counts) / size,
        "yules_k": 1e4 * (sum(count**2 for count in counts.values()) - len(words)) / size**2,
        "word_length": sum(len(token.text) for token in words) / size,
        "characters_per_token": sum(len(token.text) for token in tokens) / max(1, len(tokens)),
        "punctuation": (len(tokens) - len(words)) / max(1, len(tokens)),
        "punctuation_burstiness": _burstiness([later - earlier for earlier, later in pairwise(marks)]),
    }


def _burstiness(gaps: Sequence[int]) -> float:
    """Goh and Barabási's: -1 for even gaps, and towards 1 for clusters."""
    if not gaps:
        return 0.0
    mean, spread = statistics.fmean(gaps), variance(gaps) ** 0.5
    return float((spread - mean) / (spread + mean))


def variance(values: Sequence[float]) -> float:
    mean = statistics.fmean(values)
    return statistics.fmean([(value - mean) ** 2 for value in values])


def _syntactic(tokens: Sequence[Token], parts: Counter[str], sentences: int) -> dict[str, float]:
    size = max(1, parts.total())
    roles = Counter(token.dependency for token in tokens)
    depths = [token.depth for token in tokens] or [0]
    return {
        "pronouns": parts["PRON"] / size,
        "conjunctions": (parts["CCONJ"] + parts["SCONJ"]) / size,
        "prepositions": parts["ADP"] / size,
        "dependency_depth": max(depths),
        "mean_dependency_depth": statistics.fmean(depths),
        "passives": roles["auxpass"] / sentences,
        "clause_complexity": sum(roles[role] for role in _CLAUSES) / sentences,
    }


@lru_cache(maxsize=2**16)
def _categories(text: str, lemma: str) -> tuple[str, ...]:
    return tuple(name for name, listed in CATEGORIES.items() if text in listed or lemma in listed)


def _deep_style(tokens: Sequence[Token], words: Sequence[Token], parts: Counter[str]) -> dict[str, float]:
    size, texts = max(1, len(words)), [token.text for token in tokens]
    hits = Counter(name for token in tokens for name in _categories(token.text, token.lemma))
    share = {name: hits[name] / size for name in CATEGORIES}
    formal = sum(parts[part] for part in ("NOUN", "PROPN", "ADJ", "ADP", "DET"))
    deictic = sum(parts[part] for part in ("PRON", "VERB", "AUX", "ADV", "INTJ"))
    polarity, subjectivity = sentiment(texts)
    return share | {
        # Heylighen and Dewaele's F score.
        "formality": 50 * ((formal - deictic) / size + 1),
        "modality": sum(token.tag == "MD" for token in words) / size,
        "questions": texts.count("?"),
        "rhetorical_questions": texts.count("?") * bool(_QUESTION_CUES.intersection(texts)),
        "polarity": polarity,
        "subjectivity": subjectivity,
        "affect": share["positive_affect"] + share["negative_affect"],
        # Our own index: talk of oneself and with reservations, less distance, bad feeling and action.
        "authenticity": (share["first_person_singular"] + share["exclusion"])
        - (share["third_person"] + share["negative_affect"] + share["motion"]),
    }


@lru_cache(maxsize=2**16)
def count_syllables(word: str) -> int:
    """An estimate, from the groups of vowels."""
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT_ENDING.search(word)))


def _readability(words: Sequence[Token], sentences: int) -> dict[str, float]:
    size, length = max(1, len(words)), len(words) / sentences
    syllables = [count_syllables(token.text) for token in words]
    unfamiliar = 100 * sum(t.text not in FAMILIAR and t.lemma not in FAMILIAR for t in words) / size
    return {
        "flesch_reading_ease": 206.835 - 1.015 * length - 84.6 * sum(syllables) / size,
        "gunning_fog": 0.4 * (length + 100 * sum(count >= 3 for count in syllables) / size),
        "automated_readability": 4.71 * sum(len(token.text) for token in words) / size + 0.5 * length - 21.43,
        "syllables": sum(syllables),
        "syllables_per_word": sum(syllables) / size,
        "dale_chall": 0.1579 * unfamiliar + 0.0496 * length + 3.6365 * (unfamiliar > 5),
    }
