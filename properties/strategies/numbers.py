"""Real and whole numbers, as a lemma quantifies over them. To a proof, an open end is no bound at all."""

import math
from fractions import Fraction
from numbers import Real

from hypothesis import strategies as st

from linrl.errors import InputError
from properties.harness.declare.domain import Numbers
from properties.harness.search.genes import closed

LARGEST_REAL, LARGEST_WHOLE = 1e30, 2**53


def reals(
    low: float | None = None,
    high: float | None = None,
    *,
    exclude_low: bool = False,
    exclude_high: bool = False,
) -> st.SearchStrategy[float]:
    """The real numbers from `low` to `high`.

    low, high: the ends. None is no bound at all, where the search goes as far as 10³⁰.
    exclude_low, exclude_high: leave that end out, as for δ in (0, 1) or γ in [0, 1). The search comes within
        10⁻³⁰ of an excluded 0, and as near as floats allow to any other end.

    >>> delta = reals(0, 1, exclude_low=True)
    >>> delta.contains(0), delta.contains(1)
    (False, True)
    """
    low, high = _ends(low, high)
    exclude_low, exclude_high = exclude_low and low is not None, exclude_high and high is not None
    least, most = map(float, closed(low, high, LARGEST_REAL))
    first = _just_inside(least, most) if exclude_low else least
    last = _just_inside(most, least) if exclude_high else most
    if first > last or (least == most and (exclude_low or exclude_high)):
        raise InputError(f"the range from {low} to {high} is empty once an end is excluded")
    drawn = st.floats(first, last, allow_subnormal=False)
    return Numbers(drawn, low, high, whole=False, exclude_low=exclude_low, exclude_high=exclude_high)


def _just_inside(end: float, other_end: float) -> float:
    """The float that the search tries in place of an excluded end. Its reciprocal is far from overflow."""
    if end == 0:
        return math.copysign(min(abs(other_end), 1) / LARGEST_REAL, other_end)
    return math.nextafter(end, other_end)


def integers(low: float | None = None, high: float | None = None) -> st.SearchStrategy[int]:
    """Whole numbers from `low` to `high`, both included. An open end reaches 2⁵³, where floats are exact."""
    low, high = _ends(low, high)
    first = None if low is None else math.ceil(Fraction(str(low)))  # as written: 1e23 is 10²³
    last = None if high is None else math.floor(Fraction(str(high)))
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
