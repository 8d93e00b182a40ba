"""Real and whole numbers, as a lemma quantifies over them. To a proof, an open end is no bound at all."""

import math
from numbers import Real

from hypothesis import strategies as st

from linrl.errors import InputError
from properties.harness.domain import Numbers
from properties.harness.search.genes import closed

LARGEST_REAL, LARGEST_WHOLE = 1e30, 2**53


def reals(low: float | None = None, high: float | None = None) -> st.SearchStrategy[float]:
    """Floats from `low` to `high`, both included. An open end reaches 10³⁰, which is far from overflow."""
    low, high = _ends(low, high)
    least, most = closed(low, high, LARGEST_REAL)
    return Numbers(st.floats(float(least), float(most), allow_subnormal=False), low, high, whole=False)


def integers(low: float | None = None, high: float | None = None) -> st.SearchStrategy[int]:
    """Whole numbers from `low` to `high`, both included. An open end reaches 2⁵³, where floats are exact."""
    low, high = _ends(low, high)
    first, last = None if low is None else math.ceil(low), None if high is None else math.floor(high)
    least, most = closed(first, last, LARGEST_WHOLE)
    if least > most:
        raise InputError(f"there is no whole number from {low} to {high}")
    return Numbers(st.integers(int(least), int(most)), first, last, whole=True)


def _ends(low: float | None, high: float | None) -> tuple[float | None, float | None]:
    for end in (low, high):
        if end is not None and not (isinstance(end, Real) and end == end):
            raise InputError(f"an end of a range is {end!r}, but should be a number or None")
    low, high = (None if end in (math.inf, -math.inf) else end for end in (low, high))
    if low is not None and high is not None and low > high:
        raise InputError(f"the range from {low} to {high} is empty")
    return low, high
