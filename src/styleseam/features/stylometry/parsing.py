"""Units as spaCy reads them."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import spacy
from spacy.tokens import Doc
from thinc.api import use_ops

from styleseam.errors import UsageError
from styleseam.features.unit_cache import measure_once

PIPELINE = "en_core_web_sm"
MAX_CHARACTERS = 10_000
"""Only so much of a unit is parsed: the work on its graph grows with the cube of its vocabulary."""


class Token(NamedTuple):
    text: str
    """In lower case, as the lemma is."""
    lemma: str
    tag: str
    """The Penn tag."""
    pos: str
    """The universal part of speech."""
    dependency: str
    depth: int
    """Steps from the root of its sentence."""
    punctuation: bool
    stop: bool
    starts_sentence: bool


class Parse(NamedTuple):
    tokens: list[Token]
    entities: frozenset[str]


class Parser:
    def __init__(self) -> None:
        if not spacy.util.is_package(PIPELINE):
            raise UsageError(
                "missing-extra",
                f"stylometry needs spaCy's English model; run python -m spacy download {PIPELINE}",
            )
        # spaCy's own matrix library falls back to a slow generic kernel on processors that it does not know.
        with use_ops("numpy", use_blis=False):
            self._pipeline = spacy.load(PIPELINE)
        self._method = f"parse {PIPELINE} {self._pipeline.meta['version']}"

    def parse(self, units: Sequence[str]) -> list[bytes]:
        """Packed, since a benchmark's parses would not fit in memory as objects: see `unpack`."""
        return measure_once(units, self._measure, method=self._method, description="parsing units")

    def _measure(self, units: list[str]) -> list[bytes]:
        texts = (" ".join(unit[:MAX_CHARACTERS].split()) for unit in units)
        return [_pack(parsed) for parsed in self._pipeline.pipe(texts, batch_size=64)]


def _pack(parsed: Doc) -> bytes:
    tokens = [
        Token(
            token.lower_,
            token.lemma_.lower(),
            token.tag_,
            token.pos_,
            token.dep_,
            sum(1 for _ in token.ancestors),
            token.is_punct,
            token.is_stop,
            bool(token.is_sent_start),
        )
        for token in parsed
    ]
    return zlib.compress(json.dumps([tokens, [entity.text.lower() for entity in parsed.ents]]).encode(), 1)


def unpack(packed: bytes) -> Parse:
    tokens, entities = json.loads(zlib.decompress(packed))
    return Parse([Token(*token) for token in tokens], frozenset(entities))
