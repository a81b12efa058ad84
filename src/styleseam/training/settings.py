"""Applying `--set KEY=VALUE` to a recipe's settings."""

import math
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from styleseam.errors import UsageError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Settings = TypeVar("Settings", bound="DataclassInstance")


def key_and_value(option: str, text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise UsageError("bad-option", f"{option} {text}: write it as KEY=VALUE")
    return key.strip(), value.strip()


def apply_overrides(defaults: Settings, overrides: Mapping[str, str]) -> Settings:
    """Parse each value as its field's type. No number that a recipe takes is negative."""
    hints = get_type_hints(type(defaults))
    keys = [field.name for field in fields(defaults)]
    values = {}
    for key, text in overrides.items():
        if key not in keys:
            raise UsageError("unknown-setting", f"--set {key}: no such setting; there are {', '.join(keys)}")
        try:
            values[key] = _parse(hints[key], text)
        except ValueError as error:
            raise UsageError("bad-option", f"--set {key}={text}: {error}") from error
    return replace(defaults, **values)


def _parse(kind: Any, text: str) -> Any:
    if get_origin(kind) in (Union, UnionType):
        (inner,) = (option for option in get_args(kind) if option is not NoneType)
        return None if text.lower() == "none" else _parse(inner, text)
    if get_origin(kind) is Literal or kind is bool:
        choices = {str(choice).lower(): choice for choice in get_args(kind) or (True, False)}
        if text.lower() not in choices:
            raise ValueError(f"must be one of {', '.join(choices)}")
        return choices[text.lower()]
    if kind is str:
        return text
    try:
        number = kind(text)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ValueError(f"must be a {'whole ' if kind is int else ''}number, 0 or more")
    return number


def require(settings: object, keys: str, holds: Callable[[Any], bool], wanted: str) -> None:
    """Refuse a value of any of the space-separated `keys` for which `holds` is false. None always passes."""
    for key in keys.split():
        value = getattr(settings, key)
        if value is not None and not holds(value):
            raise UsageError("bad-option", f"--set {key}={value}: must be {wanted}")


def listed(text: str) -> list[str]:
    """The names in a setting that holds several, with commas between them."""
    return [name.strip() for name in text.split(",")]
