import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from styleseam.decision.calibration import LEAST_P, SHARES, Calibration
from styleseam.features.layout import lay_out
from styleseam.features.measured import measure
from styleseam.features.plain import MAX_PIECE, pieces, plain
from styleseam.models.folder import load_model
from styleseam.training.prose.calibrate import Trial, calibrate
from styleseam.training.prose.examples import Origin
from tests.prose.writers import ONE_AUTHOR


@given(st.text(st.sampled_from("ab .!?\"'。あ…—"), max_size=200), st.integers(1, 30))
def test_pieces_lose_nothing_and_are_bounded(text, times):
    text = plain(text * times)
    found = pieces(text)
    assert "".join(found).replace(" ", "") == text.replace(" ", "")
    assert all(len(piece) <= MAX_PIECE + 5 for piece in found)


def test_abbreviations_end_no_sentence():
    assert pieces('Dr. Who left, e.g. by bus. "Why?" He knew.') == [
        "Dr. Who left, e.g. by bus.",
        '"Why?"',
        "He knew.",
    ]


@given(st.lists(st.integers(0, 7), min_size=1, unique=True).map(sorted))
def test_a_selection_is_measured_as_if_it_stood_alone(chosen):
    units = ONE_AUTHOR.split("\n\n")
    taken = measure(units, None, "en", {"the"}).take(np.array(chosen))
    alone = measure([units[index] for index in chosen], None, "en", {"the"})
    for name in ("words", "opens_unit", "habits", "sizes", "keys"):
        assert np.array_equal(getattr(taken, name), getattr(alone, name))


@given(st.lists(st.integers(0, 400), min_size=2, max_size=200))
def test_every_text_has_a_bounded_number_of_distinct_candidates(lengths):
    layout = lay_out(measure(["a " * length for length in lengths], None, "en", ()))
    splits = {frozenset(edges) - {0, len(lengths)} for edges in layout.cut_units[layout.passages].tolist()}
    assert 1 <= len(splits) == len(layout.passages) < 1000
    assert frozenset() not in splits


@pytest.mark.parametrize("rate", [0.01, 0.05, 0.1])
def test_the_rate_holds_for_the_group_that_scores_highest(rate):
    chance = np.random.default_rng(0)
    shifts = {
        ("en", "plain", 500): 0,
        ("en", "odd", 500): 1.5,
        ("de", "novels", 500): 2,
        ("en", "plain", 6000): 3,
    }
    calibration = calibrate(
        [
            Trial(Origin(language, corpus, "single", "paragraph", words), strength)
            for (language, corpus, words), shift in shifts.items()
            for strength in chance.normal(shift, 1, 6000)
        ]
    )
    for (language, _, words), shift in shifts.items():
        fresh = [
            calibration.p_value(s, language, words, sentences=False) for s in chance.normal(shift, 1, 3000)
        ]
        flagged = np.mean(np.array(fresh) <= rate)
        assert flagged <= rate * 1.1 + 0.005
        assert flagged >= rate / 2 or shift == 0


@given(st.floats(-30, 30), st.floats(0, 5), st.integers(300, 2_000_000), st.booleans())
def test_p_values_fall_as_the_strength_rises(strength, step, words, sentences):
    calibration = Calibration.of(load_model("prose"))
    low, high = (
        calibration.p_value(s, "en", words, sentences=sentences) for s in (strength, strength + step)
    )
    assert LEAST_P <= high <= low <= 1


def test_a_book_pays_for_each_of_its_chances():
    curve = (-np.log(SHARES)).tolist()
    calibration = Calibration({"any": curve}, {}, {}, 0)
    chance = np.random.default_rng(0)
    # A book's odds are the mean of those of its thirty parts.
    books = np.log(np.exp(chance.exponential(size=(2000, 30))).mean(1))
    assert (
        np.mean([calibration.p_value(book, "en", 300_000, sentences=False) <= 0.05 for book in books]) <= 0.05
    )
