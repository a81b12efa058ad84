"""Which words, runs of characters and sentence patterns each piece of text holds, as 32-bit keys."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

FAMILIES = ("characters", "words", "patterns")
FAMILY_SHIFT = 30
"""The two highest bits of a key are its family."""

_KANA, _KATAKANA, _HAN = "\u3041-\u309f", "\u30a0-\u30ff", "\u3005\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_KANA}{_KATAKANA}{_HAN}]"
_TOKEN = re.compile(rf"{_LETTER}+(?:'{_LETTER}+)?|\d+|[{_KATAKANA}]+|[{_HAN}]+|\.\.\.|\S")
_VOWEL_MARKS = re.compile("[\u0300-\u036f\u064b-\u065f\u0670]")
_DIGIT = re.compile(r"\d")
_MIX = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def tokens(piece: str) -> list[str]:
    return _TOKEN.findall(_VOWEL_MARKS.sub("", piece))


def find_grams(
    pieces: Sequence[str], common: Collection[str]
) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    """The distinct keys of each piece in turn, and how many each piece has.

    A pattern keeps punctuation and `common` words, and masks the rest.
    """
    split = [["\n", *tokens(piece), "\n"] for piece in pieces]
    flat = [token for piece in split for token in piece]
    forms = np.array([_forms(token, token.lower() in common) for token in flat], np.uint64).reshape(-1, 3)
    owner = np.repeat(np.arange(len(pieces), dtype=np.uint64), [len(piece) for piece in split])

    text = _DIGIT.sub("0", "".join(f"\n{piece}\n" for piece in pieces))
    characters = np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.uint64)
    character_owner = np.repeat(np.arange(len(pieces), dtype=np.uint64), [len(p) + 2 for p in pieces])
    families = (
        _runs(characters, character_owner, 4),
        _runs(forms[:, 0], owner, 1),
        _runs(forms[:, 1], owner, 3) + _runs(forms[:, 2], owner, 2),
    )
    packed = np.concatenate(
        [run | np.uint64(family << FAMILY_SHIFT) for family, runs in enumerate(families) for run in runs]
    )
    packed.sort()
    packed = packed[np.diff(packed, prepend=~packed[:1]) != 0]
    return packed.astype(np.uint32), np.bincount((packed >> _HALF).astype(np.int64), minlength=len(pieces))


@lru_cache(maxsize=1 << 16)
def _forms(token: str, common: bool) -> tuple[int, int, int]:
    """Hashes of the token in lower case, as a bare shape, and as a shape with its ending."""
    if token.isdigit():
        shape = ending = "0"
    elif common or not token[0].isalpha():
        shape = ending = token
    elif token[0].isupper():
        shape, ending = "*A", "*AA" if token.isupper() else "*A"
    else:
        shape, ending = "*", f"*{token[-2:]}" if len(token) > 3 else "*"
    return crc32(token.lower().encode()), crc32(shape.encode()), crc32(ending.encode())


def _runs(symbols: NDArray[np.uint64], owner: NDArray[np.uint64], longest: int) -> list[NDArray[np.uint64]]:
    """Each run of symbols inside one piece, as the piece in the high half and a hash in the low."""
    found, state = [], np.ones(len(symbols), np.uint64)
    for length in range(1, longest + 1):
        count = max(len(symbols) - length + 1, 0)
        state = (state[:count] + symbols[length - 1 :]) * _MIX
        state ^= state >> _HALF
        packed = owner[:count] << _HALF | (state * _MIX) >> np.uint64(64 - FAMILY_SHIFT)
        found.append(packed[owner[:count] == owner[length - 1 :]])
    return found
