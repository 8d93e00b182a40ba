"""Stand-ins for `min`, `max`, `range` and the numerical libraries, which take and give symbols.

A float that a library works out has an error of unknown size, so it rules out a proof.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from properties.harness.proof.tracing.operations import OPERATIONS
from properties.harness.proof.tracing.path import PATH, refuse
from properties.harness.proof.tracing.symbols import (
    Kind,
    Symbol,
    Symbols,
    apply,
    elementwise,
    is_small_and_whole,
    lift,
    lift_array,
    objects,
    symbolic,
)

_NUMERICAL = ("numpy", "scipy", "math", "cmath")

_NUMBERS = (float, complex, np.generic, np.ndarray)

_MATH = {name: name for name in OPERATIONS - {"floor", "ceil", "remainder"}} | {"pow": "power"}

_REDUCTIONS = (np.sum, np.prod, np.cumsum, np.cumprod, np.max, np.min, np.all, np.any, np.clip)
_SHAPES = (np.shape, np.size, np.ndim)
_BUILDERS = (np.array, np.asarray, np.zeros, np.ones, np.full, np.eye, np.identity, np.tri, np.arange)
"""These do no arithmetic that rounds, so their numbers can be made symbols."""


def stand_in(value: Any) -> Any:
    """The value itself, unless it is one of those."""
    if value is min or value is max:
        return partial(_extreme, value, "minimum" if value is min else "maximum")
    if value is range:
        return _range
    if isinstance(value, ModuleType):
        return _Module(value) if value.__name__.partition(".")[0] in _NUMERICAL else value
    if isinstance(value, BuiltinFunctionType) and value.__module__ == "math" and value.__name__ in _MATH:
        return partial(_math, value.__name__)
    if isinstance(value, np.ufunc):
        return _Function(value)
    if isinstance(value, type(np.sum) | BuiltinFunctionType | FunctionType):
        return _Function(value) if str(value.__module__).partition(".")[0] in _NUMERICAL else value
    return value


def _leaves(*values: Any) -> Iterator[Any]:
    """An array of plain numbers stands for all of them."""
    for x in values:
        if type(x) is Symbol:
            yield x
        elif isinstance(x, np.ndarray) and x.dtype == object:
            yield from _leaves(*x.flat)
        elif isinstance(x, list | tuple | _Range):
            yield from _leaves(*x)
        else:
            yield x


def _symbols(*values: Any) -> list[Symbol]:
    return [x for x in _leaves(*values) if type(x) is Symbol]


def _holds_float(value: Any) -> bool:
    plain = (x for x in _leaves(value) if type(x) is not Symbol)
    return any(np.asarray(x).dtype.kind in "fc" for x in plain if isinstance(x, _NUMBERS))


def _extreme(original: Callable[..., Any], name: str, *values: Any, **options: Any) -> Any:
    items = list(values[0] if len(values) == 1 else values)
    if options or not any(type(x) is Symbol for x in items):
        return original(items, **options)
    return reduce(partial(apply, name), items)


def _math(name: str, *values: Any) -> Any:
    if name == "log" and len(values) == 2:
        return apply("log", values[0]) / apply("log", values[1])
    return apply(_MATH[name], *values)


class _Range(Sequence[Any]):
    """A range of symbols, so that a sum of 1/t over it is exact."""

    def __init__(self, numbers: range) -> None:
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        found = self._numbers[index]
        return _Range(found) if isinstance(found, range) else lift(found)


def _range(*ends: Any) -> _Range:
    return _Range(range(*ends))


class _Function:
    """One of a numerical library's functions."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __call__(self, *values: Any, **options: Any) -> Any:
        function, name = self._function, self._function.__name__
        if function in _BUILDERS:
            return _build(function, values, options)
        if function in (np.where, np.clip) and sum(x is not None for x in values) == 3 and not options:
            return elementwise(name, *values)
        if function is np.mean and len(values) == 1 and not options:
            return _array_of_symbols(values[0]).sum() / np.size(values[0])
        if values and (function in _REDUCTIONS or (name in OPERATIONS and isinstance(function, np.ufunc))):
            first = values[0]
            values = (first if type(first) is Symbols else _array_of_symbols(first), *values[1:])
        found = function(*values, **options)
        only_sizes = all(map(is_small_and_whole, _symbols(*values, *options.values())))
        if _holds_float(found):
            PATH.get().suspect(f"it uses `{name}`, which works in floats and which the prover does not know")
        elif not (_symbols(found) or only_sizes or function in _SHAPES):
            refuse(f"it uses `{name}`, which the prover does not know")
        return lift(found) if type(found) is int and function not in _SHAPES else symbolic(found)


def _array_of_symbols(values: Any) -> np.ndarray:
    return lift_array(objects(values))


def _build(function: Any, values: tuple[Any, ...], options: dict[str, Any]) -> Any:
    """An array with a `dtype` other than `float` stays as numpy made it, and so takes no symbol."""
    if function is np.arange:
        values = tuple(x.__index__() for x in values)
    if dtypes := [x for x in values[1:] if type(x) is not Symbol and isinstance(x, type | str | np.dtype)]:
        values, options = values[:-1], options | {"dtype": dtypes[-1]}
    dtype = options.get("dtype")
    if dtype is not None and np.dtype(dtype) != float:
        return function(*values, **options)
    found = function(*values, **options | {"dtype": None})
    least = Kind.TRUTH if dtype is None else Kind.FLOAT
    if (
        function is np.asarray
        and type(values[0]) is Symbols
        and (dtype is None or values[0].flat[0].is_float)
    ):
        return values[0]
    return lift_array(found, least) if found.dtype.kind in "ifO" or dtype is not None else found


class _Module:
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._module, name)
        return lift(value) if type(value) is float and math.isfinite(value) else stand_in(value)
