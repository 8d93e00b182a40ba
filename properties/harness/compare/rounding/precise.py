"""Numbers of 700 digits, which go through a claim's numpy code as arrays of objects."""

import math
import operator
from collections.abc import Callable
from functools import cache
from numbers import Integral, Rational
from typing import Any

import numpy as np

from properties.harness.compare.instances import with_numbers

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


def exactly(value: Any) -> Any:
    """Any real number as one of mpmath's, of 700 digits."""
    mp = _context()
    if isinstance(value, Precise):
        return value.value
    if isinstance(value, mp.mpf):
        return value
    if isinstance(value, Rational):
        return mp.mpf(int(value.numerator)) / int(value.denominator)
    return mp.mpf(float(value))


class Arithmetic:
    """One evaluation. With a `direction` of ±1, each float that joins in is moved as its rounding may have.

    mimic: round each result to a float, to see what rounding does to this very computation.
    integers: make an instance's whole numbers precise too, so that nothing computed from them overflows.
    `pure` stays true until a number is cast back to a float.
    """

    def __init__(self, direction: int = 0, *, mimic: bool = False, integers: bool = False) -> None:
        self.mp, self.direction = _context(), direction
        self._mimic, self._integers = mimic, integers
        self._coarsest: Any = np.float64
        self.numbers = self.operations = 0
        self.pure = True

    def lift(self, instance: Any) -> Any:
        """The instance with each of its floats made precise."""

        def one(value: float) -> "Precise":
            self.numbers += 1
            self.operations += 1
            return Precise(exactly(value), self)

        def each(values: Any) -> Any:
            kind = np.asarray(values).dtype
            if kind.kind == "f" and kind.itemsize < np.dtype(self._coarsest).itemsize:
                self._coarsest = kind.type
            if self.operations + np.size(values) > MOST_OPERATIONS:
                raise OverflowError("too many numbers to repeat at a higher precision")
            return np.frompyfunc(one, 1, 1)(values)

        return with_numbers(instance, each, "fi" if self._integers else "f")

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
        if self._mimic:
            return Precise(self._as_float(value), self)
        _, digits, _, length = value._mpf_
        if self.direction and length > BITS - 64:  # it was rounded, so let that show as noise
            value += value * self.mp.ldexp(self.direction * (digits % 1009 - 504.5), 8 - BITS)
        return Precise(value, self)

    def _as_float(self, value: Any) -> Any:
        rounded = self._coarsest(float(value))
        if self.direction and float(rounded) != value:
            rounded = np.nextafter(rounded, self._coarsest(self.direction * math.inf))
        if math.isinf(rounded) and self.mp.isfinite(value):
            raise OverflowError("too large for a float")
        return self.mp.mpf(float(rounded))


def _binary(function: Callable[["Arithmetic", Any, Any], Any], *, swap: bool = False) -> Any:
    def method(self: "Precise", other: Any) -> Any:
        if (value := self.arithmetic.operand(other)) is None:
            return NotImplemented
        if (
            isinstance(other, float) and self.value == other
        ):  # one float stands for one number, as in x == 0.1
            value = self.value
        found = function(self.arithmetic, *((value, self.value) if swap else (self.value, value)))
        return np.bool_(found) if isinstance(found, bool) else self.arithmetic.result(found)

    return method


def _both(function: Callable[["Arithmetic", Any, Any], Any]) -> tuple[Any, Any]:
    return _binary(function), _binary(function, swap=True)


def _plain(function: Callable[[Any, Any], Any]) -> Callable[["Arithmetic", Any, Any], Any]:
    return lambda _, x, y: function(x, y)


def _power(arithmetic: Arithmetic, x: Any, y: Any) -> Any:
    if abs(y) > 2**64:
        raise OverflowError("the exponent is too large")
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
    __floordiv__, __rfloordiv__ = _both(lambda a, x, y: a.mp.floor(x / y))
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

    def __index__(self) -> int:
        if not self.arithmetic.mp.isint(self.value) or abs(self.value) > 2**BITS:
            raise TypeError("not a whole number")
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

_OF_MATH = {getattr(math, "log2" if name == "log2" else short): name for name, short in _FUNCTIONS.items()}


def call_precisely(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """A handler for `libraries.intercepted`, with which a function of `math` keeps a number precise."""
    if len(args) == 1 and type(args[0]) is Precise and function in _OF_MATH:
        return getattr(args[0], _OF_MATH[function])()
    return function(*args, **kwargs)
