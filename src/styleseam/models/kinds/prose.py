"""The `prose` kind. What it measures is part of the stored format: other measures need another kind."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from styleseam.features.measured import measure
from styleseam.models.prose.store import load_networks, load_space
from styleseam.models.prose.study import Judge, ProseStudy
from styleseam.models.scorer import PassageScorer, Study


class ProseScorer(PassageScorer):
    def __init__(self, folder: Path, settings: Mapping[str, Any]) -> None:
        self._common: dict[str, frozenset[str]] = {
            language: frozenset(words.split()) for language, words in settings["common"].items()
        }
        self._spaces = {language: load_space(folder, language) for language in self._common}
        self._numbers = {language: settings["languages"].index(language) for language in self._common}
        self._judge = Judge(
            load_networks(folder), float(settings["same_subject"]), float(settings["stitched"])
        )

    def study(self, units: Sequence[str], continues: Sequence[bool] | None, language: str | None) -> Study:
        if language is None or language not in self._spaces:
            language = self._nearest_language(" ".join(units)[:3000])
        text = measure(units, continues, language, self._common[language])
        return ProseStudy(text, language, self._numbers[language], self._spaces[language], self._judge)

    def _nearest_language(self, sample: str) -> str:
        """The one that knows the most of the sample's grams."""
        keys = measure([sample], None, None, ()).keys
        return max(self._spaces, key=lambda language: self._spaces[language].find(keys)[1].sum())


def load(folder: Path, settings: Mapping[str, Any]) -> ProseScorer:
    return ProseScorer(folder, settings)
