"""Vectors in a ball, each of whose entries is a Hypothesis choice."""

import math
from functools import lru_cache
from numbers import Real

import numpy as np
from hypothesis import strategies as st

from linrl.arrays import Floats, read_only
from linrl.errors import InputError
from properties.strategies.sizes import pick

DRAWN_ENTRIES = 256
"""Vectors beyond this many entries repeat the drawn ones in turn, or are seeded and of full length."""

SMALLEST = 1e-30
"""A drawn entry below this is 0, so that products stay far from underflow."""

_ENTRY = st.floats(-1, 1, allow_subnormal=False)
_KINDS = ("plain",) * 4 + ("unit",) * 3 + ("repeated", "near", "tiny")


def magnitude(name: str, value: float, least: float = SMALLEST) -> float:
    """`value` as a float, if it is a number from `least` to 10³⁰. An error calls it `name`."""
    if isinstance(value, bool) or not isinstance(value, Real) or not least <= value <= 1e30:
        raise InputError(f"{name} is {value!r}, but should be a number from {least:g} to 1e30")
    return float(value)


@st.composite
def vectors(draw: st.DrawFn, count: int, dimension: int, bound: float = 1.0) -> Floats:
    """(count, dimension), with norms at most `bound`. Shrinks to entries of 0 and `bound`."""
    rows = [np.eye(1, dimension)[0]]
    for _ in range(min(count, DRAWN_ENTRIES // dimension)):
        kind, small, x = draw(_rows(dimension))
        x = {"repeated": rows[-1], "near": rows[-1] + small * x, "tiny": small * x}.get(kind, x)
        norm = math.hypot(*x)
        rows.append(x / norm if norm > 1 + 1e-15 or (norm and kind == "unit") else x)
    drawn = rows[1:]
    if len(drawn) < count and (pick(draw, (False, True)) or not drawn):
        rest = np.random.default_rng(draw(st.integers(0, 2**32))).normal(size=(count - len(drawn), dimension))
        drawn += list(rest / np.linalg.norm(rest, axis=1, keepdims=True))
    found = bound * np.resize(drawn, (count, dimension))
    while (over := np.linalg.norm(found, axis=1) > bound).any():  # rounded upward
        found[over] = np.nextafter(found[over], 0)
    return read_only(found)


@lru_cache(1024)
@st.composite
def _rows(draw: st.DrawFn, dimension: int) -> tuple[str, float, Floats]:
    """Every kind takes the same choices, so a change of kind leaves the later vectors in place."""
    kind, small = pick(draw, _KINDS), 10.0 ** -pick(draw, range(2, 8))
    entries = np.array([draw(_ENTRY) for _ in range(dimension)])
    return kind, small, np.where(abs(entries) < SMALLEST, 0, entries)
