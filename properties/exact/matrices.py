"""Vectors and matrices of fractions or intervals."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from properties.exact.intervals import DIGITS, Interval, sqrt
from properties.exact.witness import require

Vector = Sequence[Any]


def dot(x: Iterable[Any], y: Iterable[Any]) -> Any:
    """The inner product of `x` and `y`, which is exact if they hold fractions."""
    return sum(a * b for a, b in zip(x, y, strict=True))


def norm(x: Vector) -> Interval:
    """An interval that holds the Euclidean length of `x`."""
    return sqrt(dot(x, x).nonnegative_part())


def rank(rows: list[list[Fraction]]) -> int:
    """The rank of the matrix with these `rows`, by exact elimination."""
    found = 0
    for column in range(len(rows[0])):
        if pivot := next((row for row in rows if row[column]), None):
            rows = [[a - b * r[column] / pivot[column] for a, b in zip(r, pivot, strict=True)] for r in rows]
            found += 1
    return found


class Gram:
    """A positive definite `matrix` M, held as its Cholesky factor L, with M = LLᵀ."""

    def __init__(self, matrix: Sequence[Vector]) -> None:
        self.rows: list[Vector] = []
        for i, entries in enumerate(matrix):
            row = self.whiten(entries[:i])
            pivot = entries[i] - dot(row, row)
            require(pivot > 0, f"a Gram matrix is too ill-conditioned for {DIGITS} digits")
            self.rows.append([*row, sqrt(pivot)])

    def whiten(self, x: Vector) -> Vector:
        """L⁻¹x, whose length is that of `x` in the M⁻¹ norm."""
        y: list[Interval] = []
        for entry, row in zip(x, self.rows, strict=True):
            y.append((entry - dot(row[:-1], y)) / row[-1])
        return y

    def stretch(self, x: Vector) -> Vector:
        """Lᵀx, whose length is that of `x` in the M norm."""
        return [dot((row[j] for row in self.rows[j:]), x[j:]) for j in range(len(x))]
