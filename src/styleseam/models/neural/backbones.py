"""Loading pretrained networks and tokenizers, with no remote code."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from logging import ERROR
from pathlib import Path
from typing import Any, Literal

import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from styleseam.errors import UsageError
from styleseam.models.windows import Layout, Windower

Precision = Literal["float32", "bfloat16"]

STAR = "AIDA-UPM/star"
TOKENIZERS = {STAR: "FacebookAI/roberta-large"}
"""Backbones that are published without a tokenizer."""


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda", torch.cuda.current_device())
    return torch.device("cpu")


@contextmanager
def quietly() -> Iterator[None]:
    """Hide transformers' progress bars and its reports of a backbone's unused output layers."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity(ERROR)
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()  # type: ignore[no-untyped-call]


@contextmanager
def fetching(backbone: str) -> Iterator[None]:
    """Turn a failure to get `backbone` inside the block into an error that names it."""
    if (backbone.startswith(".") or Path(backbone).is_absolute()) and not Path(backbone).is_dir():
        raise UsageError("no-backbone", f"{backbone}: cannot load this backbone: no such folder")
    try:
        with quietly():
            yield
    except ModuleNotFoundError:
        raise
    except Exception as error:  # The hub, its HTTP client and each file format have exceptions of their own.
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
        raise UsageError(
            "no-backbone",
            f"{backbone}: cannot load this backbone ({cause}); it must be a model's folder, "
            "or a Hugging Face name that you have access to",
        ) from error


def load_tokenizer(backbone: str) -> Any:
    with fetching(backbone):
        tokenizer = AutoTokenizer.from_pretrained(TOKENIZERS.get(backbone, backbone), trust_remote_code=False)
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise ValueError("it has no tokenizer")
        return tokenizer


def load_backbone(backbone: str, *, layers: int | None = None, **options: Any) -> Any:
    """The network without its output layer, cut to its first `layers` layers."""
    with fetching(backbone):
        config = AutoConfig.from_pretrained(backbone, trust_remote_code=False)
        if layers is not None and layers < config.num_hidden_layers:
            config.num_hidden_layers = layers
            if getattr(config, "layer_types", None):
                config.layer_types = config.layer_types[:layers]
        config.use_cache = False
        options.setdefault("dtype", torch.float32)
        options.setdefault("use_safetensors", True)
        return AutoModel.from_pretrained(backbone, config=config, trust_remote_code=False, **options)


def check_length(max_length: int, network: Any, tokenizer: Any) -> None:
    limit = min(tokenizer.model_max_length, getattr(network.config, "max_position_embeddings", max_length))
    if max_length > limit:
        raise UsageError(
            "bad-option", f"--set max_length={max_length}: the backbone reads {limit} tokens at most"
        )


def fingerprint(network: torch.nn.Module) -> str:
    """Tells networks apart, whatever they are called, by the first values of every weight."""
    heads = [weight.detach().flatten()[:16].float().cpu() for weight in network.parameters()]
    return hashlib.sha256(torch.cat(heads).numpy().tobytes()).hexdigest()


def pad(rows: list[list[int]], value: int, device: torch.device) -> torch.Tensor:
    """Pad on the right, whatever a tokenizer prefers, so that no token's position depends on its batch."""
    width = max(map(len, rows))
    return torch.tensor([row + [value] * (width - len(row)) for row in rows], device=device)


def as_batch(rows: list[list[int]], tokenizer: Any, device: torch.device) -> dict[str, torch.Tensor]:
    """The mask follows the lengths, so a tokenizer needs no padding token."""
    return {
        "input_ids": pad(rows, tokenizer.pad_token_id or 0, device),
        "attention_mask": pad([[1] * len(row) for row in rows], 0, device),
    }


def tokenize(tokenizer: Any, texts: list[str]) -> list[list[int]]:
    """All the tokens of each text. A "[SEP]" or "</s>" that an author typed stays text."""
    encoded = tokenizer(texts, add_special_tokens=False, split_special_tokens=True, verbose=False)
    return list(encoded["input_ids"])


def markers(tokenizer: Any, backbone: str) -> tuple[int, int]:
    """The start token and the separator. A decoder has no separator, and uses its end token."""
    known = [tokenizer.sep_token_id, tokenizer.eos_token_id]
    separator = next((token for token in known if token is not None), None)
    if separator is None:
        raise UsageError("no-backbone", f"{backbone}: its tokenizer has neither a separator nor an end token")
    known = [tokenizer.cls_token_id, tokenizer.bos_token_id, separator]
    return next(token for token in known if token is not None), separator


def windower_for(tokenizer: Any, backbone: str, *, max_length: int, unit_tokens: int) -> Windower:
    start, separator = markers(tokenizer, backbone)
    layout = Layout(max_length=max_length, unit_tokens=unit_tokens, start=start, separator=separator)
    return Windower(tokenizer.backend_tokenizer.to_str(), layout)
