import pytest
from hypothesis import given
from hypothesis import strategies as st

from styleseam.models.neural.truncation import truncate


def sides(left, right):
    return list(range(left)), list(range(100, 100 + right))


def test_boundary_focused_keeps_six_tokens_a_side_of_fifteen():
    assert truncate(*sides(10, 10), 15, "boundary") == ([4, 5, 6, 7, 8, 9], [100, 101, 102, 103, 104, 105])


@pytest.mark.parametrize(
    ("method", "given_lengths", "kept"),
    [
        ("boundary", (10, 2), (10, 2)),
        ("boundary", (11, 2), (6, 2)),
        ("boundary", (4, 14), (4, 6)),
        ("only-first", (11, 2), (10, 2)),
        ("only-first", (10, 10), (6, 6)),
        ("only-first", (4, 14), (4, 8)),
        ("only-first", (13, 5), (12, 0)),
        ("each-side", (10, 2), (6, 2)),
    ],
)
def test_lengths_kept_of_fifteen(method, given_lengths, kept):
    assert tuple(map(len, truncate(*sides(*given_lengths), 15, method))) == kept


@given(
    st.integers(0, 60),
    st.integers(0, 60),
    st.integers(5, 60),
    st.sampled_from(["boundary", "only-first", "each-side"]),
)
def test_the_result_fits_and_comes_from_the_right_end(left_length, right_length, max_length, method):
    left, right = sides(left_length, right_length)
    kept_left, kept_right = truncate(left, right, max_length, method)
    assert len(kept_left) + len(kept_right) + 3 <= max_length
    start = len(left) - len(kept_left) if method == "boundary" else 0
    assert (kept_left, kept_right) == (left[start : start + len(kept_left)], right[: len(kept_right)])
