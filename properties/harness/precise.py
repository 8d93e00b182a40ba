"""Numbers of 700 digits, which go through a claim's numpy code as arrays of objects."""

import math
import operator
from collections.abc import Callable
from functools import cache
from numbers import Integral, Rational
from typing import Any

import numpy as np

from properties.harness.instances import with_reals

BITS = 2400
"""Enough to add the square of the least float to 1."""

MOST_OPERATIONS, FUNCTION_OPERATIONS = 30_000, 40


def wobble(values: Any, salt: int) -> Any:
    """For each value a number of size ½ to 1 and either sign, decided by that value and `salt`."""
    mixed = np.atleast_1d(np.asarray(values, dtype=float)).view(np.uint64) + np.uint64(salt + 1)
    for shift in (31, 29):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(0x9E3779B97F4A7C15)
    share = (mixed >> np.uint64(40)).reshape(np.shape(values)) / 2**24
    return np.where(share < 0.5, share - 1, share)


@cache
def _context() -> Any:
    import mpmath

    context = mpmath.mp.clone()
    context.prec = BITS
    return context


class Arithmetic:
    """One evaluation. With a `direction` of ±1, each float that joins in is moved as its rounding may have.

    `pure` stays true until a number is cast back to a float.
    """

    def __init__(self, direction: int = 0) -> None:
        self.mp, self.direction = _context(), direction
        self.numbers = self.operations = 0
        self.pure = True

    def lift(self, instance: Any) -> Any:
        """The instance with each of its floats made precise."""

        def one(value: float) -> "Precise":
            self.numbers += 1
            return self.result(self.mp.mpf(float(value)))

        return with_reals(instance, np.frompyfunc(one, 1, 1))

    def operand(self, value: Any) -> Any:
        if isinstance(value, Precise):
            return value.value
        if isinstance(value, Integral | np.bool_):
            return self.mp.mpf(int(value))
        if isinstance(value, Rational):
            return self.mp.mpf(value.numerator) / value.denominator
        if not isinstance(value, float | np.floating):
            return None
        exact = self.mp.mpf(float(value))
        if not (self.direction and math.isfinite(value)) or (math.frexp(value)[0] * 2**20).is_integer():
            return exact
        return exact + exact * (self.direction * float(np.finfo(type(value)).eps * wobble(value, 0)))

    def result(self, value: Any, operations: int = 1) -> "Precise":
        self.operations += operations
        if self.operations > MOST_OPERATIONS:
            raise OverflowError("too much arithmetic to repeat at a higher precision")
        if not isinstance(value, self.mp.mpf):
            raise ValueError("not a real number")
        return Precise(value, self)


def _binary(function: Callable[["Arithmetic", Any, Any], Any], *, swap: bool = False) -> Any:
    def method(self: "Precise", other: Any) -> Any:
        if (value := self.arithmetic.operand(other)) is None:
            return NotImplemented
        found = function(self.arithmetic, *((value, self.value) if swap else (self.value, value)))
        return np.bool_(found) if isinstance(found, bool) else self.arithmetic.result(found)

    return method


def _both(function: Callable[["Arithmetic", Any, Any], Any]) -> tuple[Any, Any]:
    return _binary(function), _binary(function, swap=True)


def _plain(function: Callable[[Any, Any], Any]) -> Callable[["Arithmetic", Any, Any], Any]:
    return lambda _, x, y: function(x, y)


def _power(arithmetic: Arithmetic, x: Any, y: Any) -> Any:
    arithmetic.operations += 0 if 2 * y == int(2 * y) else 2 * FUNCTION_OPERATIONS
    return x**y


class Precise:
    """numpy applies a function such as `exp` to an object by calling its method of that name."""

    __slots__ = ("arithmetic", "value")

    # A sum is rounded in the evaluation's direction, so that even a term that it loses leaves a trace.
    __add__, __radd__ = _both(lambda a, x, y: a.mp.fadd(x, y, rounding="ncf"[a.direction]))
    __sub__, __rsub__ = _both(lambda a, x, y: a.mp.fsub(x, y, rounding="ncf"[a.direction]))
    __mul__, __rmul__ = _both(_plain(operator.mul))
    __truediv__, __rtruediv__ = _both(_plain(operator.truediv))
    __mod__, __rmod__ = _both(_plain(operator.mod))
    __pow__, __rpow__ = _both(_power)
    __lt__, __gt__ = _both(_plain(operator.lt))
    __le__, __ge__ = _both(_plain(operator.le))
    __eq__, __ne__ = _binary(_plain(operator.eq)), _binary(_plain(operator.ne))

    def __init__(self, value: Any, arithmetic: Arithmetic) -> None:
        self.value, self.arithmetic = value, arithmetic

    def __getattr__(self, name: str) -> Callable[[], "Precise"]:
        if name not in _FUNCTIONS:
            raise AttributeError(name)
        function, arithmetic = getattr(self.arithmetic.mp, _FUNCTIONS[name]), self.arithmetic
        arguments = (self.value, 2) if name == "log2" else (self.value,)
        if name != "sqrt" and not name.startswith("log") and abs(self.value) > 1e15:
            raise OverflowError(f"the argument of {name} is too large")
        return lambda: arithmetic.result(function(*arguments), 3 if name == "sqrt" else FUNCTION_OPERATIONS)

    def __neg__(self) -> "Precise":
        return self.arithmetic.result(-self.value)

    def __abs__(self) -> "Precise":
        return self.arithmetic.result(abs(self.value))

    def __bool__(self) -> bool:
        return bool(self.value)

    def __int__(self) -> int:
        return int(self.value)

    def __floor__(self) -> int:
        return int(self.arithmetic.mp.floor(self.value))

    def __ceil__(self) -> int:
        return int(self.arithmetic.mp.ceil(self.value))

    def __float__(self) -> float:
        self.arithmetic.pure = False
        rounded = float(self.value)
        moved = self.arithmetic.direction and rounded != self.value
        return math.nextafter(rounded, self.arithmetic.direction * math.inf) if moved else rounded

    def conjugate(self) -> "Precise":
        return self

    real = property(conjugate)


_FUNCTIONS = {
    **{name: name for name in "sqrt cbrt exp expm1 log log1p log10 sin cos tan sinh cosh tanh".split()},  # noqa: SIM905
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    "log2": "log",
}
