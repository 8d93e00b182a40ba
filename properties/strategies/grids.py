"""Distributions and rewards on a grid of eighths, at one Hypothesis choice for each row.

A row is a few bytes, however many states there are, so it keeps its meaning while the sizes shrink. Bytes
are offsets from a plain pattern of zeros and ones: the simplest model is readable, yet has a gap, and
its states differ in value.
"""

from functools import lru_cache

import numpy as np
from hypothesis import strategies as st

from linrl.arrays import Floats, Ints
from properties.strategies.sizes import Shape, pick

MASSES = np.array([4, 2, 1, 1]) / 8
"""A distribution is these masses, each put on an outcome of its own choosing."""

REWARDS = np.array([0, 8, 4, 2, 6, 1, 3, 5, 7]) / 8
"""Simplest first."""

SOMETIMES = (False, False, False, True)

DRAWN_ROWS = 128
"""A table draws at most this many rows, and a seed that makes the rest.

A larger table never takes fewer choices. If it did, Hypothesis would count it as simpler, and not leave it.
"""

_WIDTH = len(MASSES) + 1
_ROW = st.binary(min_size=_WIDTH, max_size=_WIDTH)
_FRESH = (0, 1 / 16, 1 / 2, 1)  # the share of the rest that is random, and not a copy of a drawn row


def table(draw: st.DrawFn, groups: int, count: int, width: int = _WIDTH) -> Ints:
    """(groups, count, width) numbers from 0 to 255. All choices are alike, and can stand in for another."""
    return draw(_tables(groups, count * -(-width // _WIDTH))).reshape(groups, count, -1)[..., :width]


def widened(codes: Ints, size: int) -> Ints:
    """`codes` that can name any of `size` things: beyond 256, each borrows its neighbour's byte."""
    return codes if size <= 256 else codes + 256 * np.roll(codes, 1, axis=-1)


def scatter(places: Ints, size: int, certain: bool = False) -> Floats:
    """Distributions (..., size) with the masses at `places`, or all at the first place if `certain`."""
    masses = np.ones(1) if certain else MASSES
    rows = places.reshape(-1, places.shape[-1])[:, : len(masses)] % size
    spread = np.zeros((len(rows), size))
    np.add.at(spread, (np.arange(len(rows))[:, None], rows), masses)
    return spread.reshape(*places.shape[:-1], size)


def reward_levels(codes: Ints) -> Floats:
    """Rewards for a row of codes a step. Codes of 0 pay 1 at the second place, and nothing elsewhere."""
    return REWARDS[(codes + (np.arange(codes.shape[-1]) == 1)) % len(REWARDS)]


def outcomes(draw: st.DrawFn, shape: Shape, certain: bool = False) -> tuple[Floats, Floats]:
    """For each step of this `shape`, d distributions of the next state (H,d,S) and d rewards (H,d).

    If `certain`, each distribution is on one state.
    """
    codes = table(draw, shape.horizon, shape.dimension)
    pattern = (np.arange(shape.dimension)[:, None] + 1) // 2
    places = widened(codes, shape.states) + pattern
    return scatter(places, shape.states, certain), reward_levels(codes[..., -1])


def start(draw: st.DrawFn, states: int, certain: bool = False) -> Floats:
    """A distribution over so many `states`: on one of them, or unless `certain` sometimes on a few."""
    spread = pick(draw, SOMETIMES)
    return scatter(widened(np.array(list(draw(_groups(1)))), states), states, certain or not spread)


@lru_cache(1024)
@st.composite
def _groups(draw: st.DrawFn, count: int) -> bytes:
    return b"".join([draw(_ROW) for _ in range(count)])


@lru_cache(1024)
@st.composite
def _tables(draw: st.DrawFn, groups: int, count: int) -> Ints:
    """Each group is a draw of its own, so a change in `count` leaves the other groups' rows in place."""
    total = groups * count
    drawn = min(total, DRAWN_ROWS)
    joined = b"".join([draw(_groups(min(count, drawn - done))) for done in range(0, drawn, count)])
    rows = np.frombuffer(joined, dtype=np.uint8).reshape(-1, _WIDTH).astype(np.int64)
    if total == drawn:
        return rows
    fresh, *seed = draw(_ROW)
    random = np.random.default_rng(seed)
    copies, new = random.choice(rows, total - drawn), random.integers(256, size=(total - drawn, _WIDTH))
    return np.vstack([rows, np.where(random.random((len(new), 1)) < _FRESH[fresh % 4], new, copies)])
