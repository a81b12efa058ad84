import pytest

from styleseam.errors import OutputError
from styleseam.features.unit_cache import FILE, measure_once


def measured_anew(units, method="upper"):
    seen = []

    def measure(chunk):
        seen.extend(chunk)
        return [unit.upper().encode() for unit in chunk]

    results = measure_once(units, measure, method=method, description="")
    assert results == [unit.upper().encode() for unit in units]
    return sorted(seen)


def test_each_distinct_unit_is_measured_once_and_nothing_is_kept_unasked():
    assert measured_anew(["b", "a", "b", ""]) == ["", "a", "b"]
    assert measured_anew(["a"]) == ["a"]


def test_a_cache_keeps_results_for_each_method(tmp_path, monkeypatch):
    monkeypatch.setenv("STYLESEAM_CACHE", str(tmp_path / "new"))
    measured_anew([str(number) for number in range(600)])
    assert measured_anew(["599", "600"]) == ["600"]
    assert measured_anew(["599"], "another") == ["599"]


def test_a_damaged_cache_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("STYLESEAM_CACHE", str(tmp_path))
    (tmp_path / FILE).write_text("not a database")
    with pytest.raises(OutputError, match="STYLESEAM_CACHE"):
        measured_anew(["a"])
