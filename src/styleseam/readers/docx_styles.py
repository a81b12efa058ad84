"""How a paragraph of a Word file looks, from its own settings and the styles that it inherits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from styleseam.readers.package import Element, attributes_of, name_of
from styleseam.readers.styles import points, style_reason


@dataclass(frozen=True, slots=True)
class Look:
    reason: str | None = None
    left: float = 0
    hanging: float = 0
    bold: bool = False
    centred: bool = False
    item: bool = False

    @property
    def indent(self) -> float:
        return self.left - self.hanging


def is_on(switch: Element) -> bool:
    return switch is not None and attributes_of(switch).get("val") not in ("0", "false", "off")


class Styles:
    def __init__(self, elements: Iterable[Element]) -> None:
        self._changes: dict[str, dict[str, object]] = {}
        self._parents: dict[str, str] = {}
        self._looks: dict[str, Look] = {}
        self._default = ""
        for style in elements:
            if name_of(style) != "style":
                continue
            attributes = attributes_of(style)
            key = attributes.get("styleId", "")
            changes = _paragraph_changes(style.find("{*}pPr"))
            if (bold := style.find("{*}rPr/{*}b")) is not None:
                changes["bold"] = is_on(bold)
            name = _value(style, "name")
            if reason := style_reason(name):
                changes["reason"] = reason
            if name.lower().startswith("list"):
                changes["item"] = True
            if attributes.get("type") == "paragraph" and attributes.get("default") in ("1", "true"):
                self._default = key
            self._changes[key], self._parents[key] = changes, _value(style, "basedOn")

    def paragraph(self, properties: Element) -> Look:
        if properties is None:
            return self._look(self._default)
        look = self._look(_value(properties, "pStyle") or self._default)
        return _changed(look, _paragraph_changes(properties))

    def is_bold(self, properties: Element, inherited: bool) -> bool:
        """Whether a run with these properties is bold."""
        if properties is None:
            return inherited
        if (bold := properties.find("{*}b")) is not None:
            return is_on(bold)
        return inherited or self._look(_value(properties, "rStyle")).bold

    def _look(self, key: str) -> Look:
        if key not in self._looks:
            chain = [key]
            while (parent := self._parents.get(chain[-1])) and len(chain) < 20:
                chain.append(parent)
            look = Look(reason=None if key in self._changes else style_reason(key))
            for ancestor in reversed(chain):
                look = _changed(look, self._changes.get(ancestor, {}))
            self._looks[key] = look
        return self._looks[key]


def _changed(look: Look, changes: dict[str, object]) -> Look:
    return replace(look, **changes) if changes else look  # type: ignore[arg-type]


def _paragraph_changes(properties: Element) -> dict[str, object]:
    changes: dict[str, object] = {}
    for setting in () if properties is None else properties:
        name, values = name_of(setting), attributes_of(setting)
        if name == "ind":
            if left := values.get("left") or values.get("start"):
                changes["left"] = _twips(left)
            if "hanging" in values or "firstLine" in values:
                changes["hanging"] = _twips(values.get("hanging", "0")) or -min(
                    0, _twips(values.get("firstLine", "0"))
                )
        elif name == "jc":
            changes["centred"] = values.get("val") == "center"
        elif name == "numPr":
            changes["item"] = _value(setting, "numId") != "0"
        elif name == "outlineLvl" and values.get("val") != "9":
            changes["reason"] = "heading"
    return changes


def _twips(length: str) -> float:
    """In points. A bare number counts twentieths of a point."""
    return points(length) or points(f"{length}pt") / 20


def _value(parent: Element, child: str) -> str:
    return attributes_of(parent.find(f"{{*}}{child}")).get("val", "")
