"""The two sides of an inequality as intervals, and whether they surely refute it."""

from typing import Any, NamedTuple

from properties.exact.intervals import Interval, enclose, show
from properties.exact.witness import require


class ExactSides(NamedTuple):
    """An assertion that `left` ≤ `right`, or with `equal` that they are the same. The names are for messages.

    >>> from properties.exact import log, precisely
    >>> with precisely():
    ...     ExactSides("log 8", log(8), "the bound", 2).refutation()
    'log 8 = 2.07944 > the bound = 2'
    """

    left_name: str
    left: Any
    right_name: str
    right: Any
    equal: bool = False

    @property
    def excess(self) -> Interval:
        """By how much the assertion fails."""
        excess = enclose(self.left) - enclose(self.right)
        return abs(excess) if self.equal else excess

    @property
    def false(self) -> bool:
        """Whether it surely fails. Intervals that overlap make it neither `false` nor `true`."""
        return bool(self.excess > 0)

    @property
    def true(self) -> bool:
        """Whether it surely holds."""
        return bool(self.excess <= 0)

    def refutation(self) -> str:
        """The two sides in words, with enough digits to tell them apart, if the assertion is surely false."""
        digits = next((n for n in range(6, 40) if show(self.left, n) != show(self.right, n)), 6)
        left = f"{self.left_name} = {show(self.left, digits)}"
        right = f"{self.right_name} = {show(self.right, digits)}"
        require(not self.true, f"the statement holds here: {left} and {right}")
        require(self.false, f"the sides cannot be separated: {left} and {right}")
        return f"{left} {'≠' if self.equal else '>'} {right}"
