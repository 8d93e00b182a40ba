"""Exact numbers, intervals, and the little linear algebra that the algorithms need."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from flint import arb, ctx

DIGITS = 200
IN_INTERVALS = f"In {DIGITS}-digit interval arithmetic"

Interval = Any
"""An Arb ball. A comparison of two is true only if it is true of all the numbers in them."""

Vector = Sequence[Any]
Witness = dict[str, Any]

ROUNDING = Fraction(1, 10**10)
"""How far a model, whose numbers are floats, may stray from the paper's assumptions."""


class Unconfirmed(ArithmeticError):
    """Exact arithmetic contradicts a witness, or cannot separate its two sides."""


@contextmanager
def precisely() -> Iterator[None]:
    """Work to `DIGITS` digits. Arb's precision is global, so it is put back afterwards."""
    before, ctx.dps = ctx.prec, DIGITS
    try:
        yield
    finally:
        ctx.prec = before


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise Unconfirmed(problem)


def read(data: Any) -> Any:
    """A witness's instance as plain data: records as dicts, arrays as lists, floats as exact fractions."""
    if isinstance(data, list):
        return [read(item) for item in data]
    if not isinstance(data, dict):
        return Fraction(data) if isinstance(data, float) else data
    if "fields" in data:
        return {name: read(item) for name, item in data["fields"].items()}
    return Fraction(data["value"]) if data["type"] == "Fraction" else read(data["value"])


def enclose(x: Any) -> Any:
    """A number as an interval, or nested lists of numbers as lists of intervals."""
    if isinstance(x, list):
        return [enclose(item) for item in x]
    return arb(x.numerator) / x.denominator if isinstance(x, Fraction) else arb(x)


def log(x: Any) -> Interval:
    return enclose(x).log()


def sqrt(x: Any) -> Interval:
    return enclose(x).sqrt()


def maximum(values: Sequence[Interval]) -> Interval:
    """A value that is surely the largest is returned as it is, so that ties at a clip stay exact."""
    return reduce(lambda x, y: x if x >= y else y if y >= x else x.max(y), values)


def minimum(values: Sequence[Interval]) -> Interval:
    return -maximum([-x for x in values])


def dot(x: Iterable[Any], y: Iterable[Any]) -> Any:
    return sum(a * b for a, b in zip(x, y, strict=True))


def norm(x: Vector) -> Interval:
    return sqrt(dot(x, x).nonnegative_part())


class Gram:
    """A positive definite matrix M, held as its Cholesky factor L, with M = LLᵀ."""

    def __init__(self, matrix: Sequence[Vector]) -> None:
        self.rows: list[Vector] = []
        for i, entries in enumerate(matrix):
            row = self.whiten(entries[:i])
            pivot = entries[i] - dot(row, row)
            require(pivot > 0, f"a Gram matrix is too ill-conditioned for {DIGITS} digits")
            self.rows.append([*row, sqrt(pivot)])

    def whiten(self, x: Vector) -> Vector:
        """L⁻¹x, whose length is that of x in the M⁻¹ norm."""
        y: list[Interval] = []
        for entry, row in zip(x, self.rows, strict=True):
            y.append((entry - dot(row[:-1], y)) / row[-1])
        return y

    def stretch(self, x: Vector) -> Vector:
        """Lᵀx, whose length is that of x in the M norm."""
        return [dot((row[j] for row in self.rows[j:]), x[j:]) for j in range(len(x))]


class ExactSides(NamedTuple):
    """The paper's assertion that `left` ≤ `right`, or with `equal` that they are the same."""

    left_name: str
    left: Any
    right_name: str
    right: Any
    equal: bool = False

    @property
    def excess(self) -> Interval:
        excess = enclose(self.left) - enclose(self.right)
        return abs(excess) if self.equal else excess

    @property
    def false(self) -> bool:
        return bool(self.excess > 0)

    @property
    def true(self) -> bool:
        return bool(self.excess <= 0)

    def refutation(self) -> str:
        """The two sides in words, with enough digits to tell them apart, if the assertion is surely false."""
        digits = next((n for n in range(6, 40) if show(self.left, n) != show(self.right, n)), 6)
        left = f"{self.left_name} = {show(self.left, digits)}"
        right = f"{self.right_name} = {show(self.right, digits)}"
        require(not self.true, f"the statement holds here: {left} and {right}")
        require(self.false, f"the sides cannot be separated: {left} and {right}")
        return f"{left} {'≠' if self.equal else '>'} {right}"


def show(x: Any, digits: int = 6) -> str:
    """A short fraction exactly; else the digits that both ends of the enclosure round to, or both ends."""
    if isinstance(x, Fraction | int) and len(str(x)) <= 7:
        return str(x)
    ends = (end.str(digits, radius=False) for end in (enclose(x).lower(), enclose(x).upper()))
    low, high = (re.sub(r"(?:\.|(\.\d*[1-9]))0*(?=e|$)", r"\1", end) for end in ends)
    return low if low == high else f"[{low}, {high}]"
