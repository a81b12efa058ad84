"""How each candidate passage differs from the rest of its text, as one row of numbers.

A difference is the unbiased squared distance between the two sides' means: the mean likeness within
each side less twice that across them, never comparing an atom with itself. It is near zero for any
length when the sides are alike, and it is divided by how much this text's own atoms vary.
"""

import numpy as np
from numpy.typing import NDArray

from styleseam.features.layout import Layout
from styleseam.features.measured import Floats, Measured
from styleseam.features.space import LEVELS, VIEWS, Space

Doubles = NDArray[np.float64]

_SEAM_WORDS = (60.0, 200.0)
_PRIOR_PAIRS = 0.15
"""In hundreds of words, squared: shrinks a side with few pairs of atoms towards the whole text."""
_SHAPE_HABITS = [0, 1, -9, -8, -7, -6, -5, -4, -3, -2, -1]
"""Commas, semicolons, and the counts and lengths that every language has."""

_PER_VIEW = 11
_OF_SUBJECT = np.array([view.startswith(("rare", "middling")) and "patterns" not in view for view in VIEWS])


def style_columns(width: int) -> NDArray[np.bool_]:
    """Which columns say nothing of the words that the passage shares with the rest."""
    return np.append(np.tile(~_OF_SUBJECT, _PER_VIEW), np.ones(width - _PER_VIEW * len(VIEWS), bool))


def contrast(text: Measured, layout: Layout, space: Space) -> Floats:
    """(candidates, features)."""
    products, habits = space.likeness(text, layout.atoms)
    size = layout.words.astype(np.float64) / 100
    position = np.append(0, np.cumsum(size))[layout.cut_atoms]
    before, after = layout.passages.T
    inside, total = position[after] - position[before], position[-1]
    balance = inside * (total - inside) / total

    pairs = np.outer(size, size)
    rows = products.sum(2, dtype=np.float64) / total
    level = rows.sum(1) / total
    shift = (rows - level[:, None] * size / 2)[:, :, None] * size
    centred = products - shift - shift.transpose(0, 2, 1)
    noise = (np.einsum("vii->vi", centred) / size).sum(1) / max(len(size) - 1, 1) + 1e-6
    centred /= noise[:, None, None]
    others = 1 - np.eye(len(size))
    apart = layout.paragraphs[:, None] != layout.paragraphs

    within, rest, across, ends = _mean_likeness(centred, pairs, others, layout)
    difference = (within + rest - 2 * across) * balance
    far_within, far_rest, far_across, _ = _mean_likeness(centred, pairs, others * apart, layout)
    raw_within, raw_rest, raw_across, _ = _mean_likeness(products.astype(np.float64), pairs, others, layout)
    floor = noise[:, None] * 0.01
    # A passage at either end has one seam, which then stands for both.
    left, right = np.where(before > 0, before, after), np.where(after < len(position) - 1, after, before)
    near, wide = (_seams(centred, size, position, others, words / 100) for words in _SEAM_WORDS)
    by_view = [
        difference,
        (far_within + far_rest - 2 * far_across) * balance,
        ends,
        np.minimum(near[:, left], near[:, right]),
        np.maximum(near[:, left], near[:, right]),
        np.minimum(wide[:, left], wide[:, right]),
        np.maximum(wide[:, left], wide[:, right]),
        near[:, 1:-1].mean(1, keepdims=True),
        wide[:, 1:-1].mean(1, keepdims=True),
        np.log((np.abs(raw_across) + floor) / (np.abs(raw_rest) + floor)),
        np.log((np.abs(raw_across) + floor) / (np.abs(raw_within) + floor)),
    ]
    opens = np.append(text.opens_paragraph, True)[text.unit_edges[layout.cut_units]]
    paragraphs = np.append(0, np.cumsum(text.opens_paragraph))[text.unit_edges[layout.cut_units]]
    shape = [
        np.log(inside),
        np.log(total - inside),
        np.minimum(inside, 2.0),
        inside / total,
        np.log1p(np.minimum(position[before], total - position[after])),
        left == right,
        before == 0,
        opens[left] & opens[right],
        np.log1p(paragraphs[after] - paragraphs[before]),
        np.log1p(paragraphs[-1]),
        np.log(len(inside)),
        np.log(after - before),
    ]
    columns = [
        *(np.broadcast_to(np.arcsinh(2 * values), difference.shape) for values in by_view),
        _habit_contrast(habits, size, layout, balance, space.habit_weights),
        np.array([np.broadcast_to(values, inside.shape) for values in shape]),
    ]
    return np.ascontiguousarray(np.concatenate(columns, dtype=np.float32).T)


def _mean_likeness(
    products: Doubles, pairs: Doubles, allowed: Doubles, layout: Layout
) -> tuple[Doubles, Doubles, Doubles, Doubles]:
    """Within each passage, within its rest and across; then how the text before and after it differ."""
    sums = np.concatenate([products * allowed, (pairs * allowed)[None]])
    upto = (np.arange(len(pairs)) < layout.cut_atoms[:, None]).astype(np.float64)
    table = upto @ sums @ upto.T
    before, after = layout.passages.T
    whole, first, last = table[:, -1:, -1], table[:, before, before], table[:, after, after]
    corner, to_first, to_last = table[:, before, after], table[:, before, -1], table[:, after, -1]
    within = last + first - 2 * corner
    across = to_last - to_first - within
    usual = whole[:-1] / (whole[-1] + 1e-9)

    def mean(values: Doubles) -> Doubles:
        return np.asarray((values[:-1] + _PRIOR_PAIRS * usual) / (values[-1] + _PRIOR_PAIRS))

    bridge = to_first - corner
    ends = (
        (mean(first) + mean(whole + last - 2 * to_last) - 2 * mean(bridge)) * np.sqrt(np.abs(bridge[-1])) / 2
    )
    return mean(within), mean(whole - within - 2 * across), mean(across), ends


def _seams(centred: Doubles, size: Doubles, position: Doubles, others: Doubles, reach: float) -> Doubles:
    """(views, cuts): the difference between the text just before and just after each cut."""
    offset = np.cumsum(size) - size / 2 - position[:, None]
    weight = np.exp(-np.abs(offset) / reach)
    left, right = weight * (offset < 0), weight * (offset > 0)
    sums = np.concatenate([centred * others, (np.outer(size, size) * others)[None]])
    from_left, from_right = left @ sums, right @ sums
    sides = [(from_left * left).sum(2), (from_right * right).sum(2), (from_left * right).sum(2)]
    behind, ahead, across = (side[:-1] / (side[-1] + _PRIOR_PAIRS / 3) for side in sides)
    return np.asarray((behind + ahead - 2 * across) * np.sqrt(sides[2][-1]))


def _habit_contrast(
    habits: Floats, size: Doubles, layout: Layout, balance: Doubles, weights: Floats
) -> Doubles:
    """Each habit's difference in standard errors, summed in several ways; and some habits one by one."""
    centred = habits - np.outer(size, habits.sum(0) / size.sum())
    spread = (centred**2 / size[:, None]).sum(0) / max(len(size) - 1, 1)
    spread[:-LEVELS] += 0.05
    upto = np.vstack([np.zeros(habits.shape[1]), np.cumsum(centred, 0)])[layout.cut_atoms]
    before, after = layout.passages.T
    squares = (upto[after] - upto[before]) ** 2 / balance[:, None] / (spread + 0.01)
    surprise = np.log1p(squares / 4)
    weights = weights / weights.sum()
    sums = [surprise.mean(1), surprise @ weights, squares @ weights, np.maximum(squares - 4, 0) @ weights]
    top = (surprise * np.sqrt(weights * len(weights))).max(1)
    return np.vstack([np.sqrt([*sums, top]), surprise[:, _SHAPE_HABITS].T])


def subject_difference(rows: Floats) -> Floats:
    """From rows of `contrast`: how far each passage and its rest differ in their less frequent words."""
    return np.asarray(rows[:, [VIEWS.index("middling words"), VIEWS.index("rare words")]].mean(1))
