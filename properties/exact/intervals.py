"""Intervals that surely hold the true value of a formula, whatever the rounding."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import reduce
from typing import Any

from flint import arb, ctx

DIGITS = 200

IN_INTERVALS = f"In {DIGITS}-digit interval arithmetic"
"""How a recheck begins to say what it showed."""

Interval = Any
"""An Arb ball. A comparison of two is true only if it is true of all the numbers in them."""


@contextmanager
def precisely() -> Iterator[None]:
    """Work to `DIGITS` digits. Arb's precision is global, so it is put back afterwards."""
    before, ctx.dps = ctx.prec, DIGITS
    try:
        yield
    finally:
        ctx.prec = before


def enclose(x: Any) -> Any:
    """The number `x` as an interval, or nested lists of numbers as lists of intervals."""
    if isinstance(x, list):
        return [enclose(item) for item in x]
    return arb(x.numerator) / x.denominator if isinstance(x, Fraction) else arb(x)


def log(x: Any) -> Interval:
    """An interval that holds the natural logarithm of `x`."""
    return enclose(x).log()


def sqrt(x: Any) -> Interval:
    """An interval that holds the square root of `x`."""
    return enclose(x).sqrt()


def maximum(values: Sequence[Interval]) -> Interval:
    """The largest of `values`. One that is surely the largest comes back unchanged, so ties stay exact."""
    return reduce(lambda x, y: x if x >= y else y if y >= x else x.max(y), values)


def minimum(values: Sequence[Interval]) -> Interval:
    """The least of `values`."""
    return -maximum([-x for x in values])


def show(x: Any, digits: int = 6) -> str:
    """The number `x` as text: exactly if it is a short fraction, and else to `digits` digits.

    If the two ends of an interval do not round to the same digits, both are shown.
    """
    if isinstance(x, Fraction | int) and len(str(x)) <= 7:
        return str(x)
    ends = (end.str(digits, radius=False) for end in (enclose(x).lower(), enclose(x).upper()))
    low, high = (re.sub(r"(?:\.|(\.\d*[1-9]))0*(?=e|$)", r"\1", end) for end in ends)
    return low if low == high else f"[{low}, {high}]"
