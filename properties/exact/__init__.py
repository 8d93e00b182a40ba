"""Rational and interval arithmetic, for rechecking a counterexample without the code that found it.

Nothing here imports linrl, the harness or numpy.
"""

from properties.exact.intervals import (
    DIGITS,
    IN_INTERVALS,
    Interval,
    enclose,
    log,
    maximum,
    minimum,
    precisely,
    show,
    sqrt,
)
from properties.exact.matrices import Gram, Vector, dot, norm, rank
from properties.exact.sides import ExactSides
from properties.exact.witness import ROUNDING, Unconfirmed, Witness, read, require

__all__ = [
    "DIGITS",
    "IN_INTERVALS",
    "ROUNDING",
    "ExactSides",
    "Gram",
    "Interval",
    "Unconfirmed",
    "Vector",
    "Witness",
    "dot",
    "enclose",
    "log",
    "maximum",
    "minimum",
    "norm",
    "precisely",
    "rank",
    "read",
    "require",
    "show",
    "sqrt",
]
