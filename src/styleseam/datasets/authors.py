"""Corpora of works by known authors: one JSON object a line, plain or xz-compressed."""

import json
import lzma
from dataclasses import dataclass
from pathlib import Path

from styleseam.errors import InputError


@dataclass(frozen=True)
class Work:
    corpus: str
    author: str
    work: str
    language: str
    paragraphs: tuple[str, ...]
    split: str


def load_corpora(folder: Path) -> list[Work]:
    """The works in every `NAME.jsonl` and `NAME.jsonl.xz` of `folder`."""
    paths = sorted(path for pattern in ("*.jsonl", "*.jsonl.xz") for path in folder.glob(pattern))
    if not paths:
        raise InputError("no-corpora", f"{folder}: holds no NAME.jsonl or NAME.jsonl.xz corpus")
    return [work for path in paths for work in _load(path)]


def _load(path: Path) -> list[Work]:
    try:
        data = path.read_bytes()
        lines = (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig").split("\n")
    except (OSError, lzma.LZMAError, UnicodeDecodeError) as error:
        raise InputError("bad-corpus", f"{path}: cannot read it as UTF-8 JSON lines: {error}") from error
    corpus = path.name.removesuffix(".xz").removesuffix(".jsonl")
    works = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                works.append(_parse(corpus, line))
        except (ValueError, TypeError, KeyError) as error:
            cause = f"lacks {error}" if isinstance(error, KeyError) else str(error)
            raise InputError("bad-corpus", f"{path}: line {number}: {cause}") from error
    return works


def _parse(corpus: str, line: str) -> Work:
    fields = json.loads(line)
    paragraphs, split = fields["paragraphs"], fields.get("split", "train")
    if not isinstance(paragraphs, list) or not all(isinstance(text, str) for text in paragraphs):
        raise ValueError("'paragraphs' must be a list of strings")
    if split not in ("train", "dev"):
        raise ValueError(f"'split' must be 'train' or 'dev', not {split!r}")
    return Work(
        corpus, str(fields["author"]), str(fields["work"]), str(fields["lang"]), tuple(paragraphs), split
    )
