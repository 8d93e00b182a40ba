"""Stand-ins for `min`, `max`, `range`, `math` and `np` that take symbols."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from types import BuiltinFunctionType, ModuleType
from typing import Any

import numpy as np

from properties.harness.proof.path import refuse
from properties.harness.proof.symbols import (
    Symbol,
    apply,
    elementwise,
    is_small_and_whole,
    lift,
    lift_array,
    objects,
    symbolic,
)

_EXACT = {"sqrt", "log", "log1p", "log2", "log10", "exp", "expm1"}
"""These make a symbol even of a plain number, so that np.log(2) is the logarithm and not its rounding."""

_MATH = {name: name for name in (*_EXACT, "exp2", "fabs", "hypot", "cosh", "sinh", "tanh")} | {"pow": "power"}

_REDUCTIONS = (np.sum, np.max, np.min, np.all, np.any, np.clip)
_SHAPES = (np.shape, np.size, np.ndim)


def stand_in(value: Any, *, exact: bool) -> Any:
    """The value itself, unless it is one of those. If `exact`, every range counts in symbols."""
    if value is np or value is math:
        return _Module(value, exact)
    if value is min or value is max:
        return partial(_extreme, value, "minimum" if value is min else "maximum")
    if value is range:
        return partial(_range, exact)
    if isinstance(value, BuiltinFunctionType) and value.__module__ == "math" and value.__name__ in _MATH:
        return partial(_math, value)
    if value is np.arange:
        return partial(_arange, exact)
    if isinstance(value, np.ufunc | type(np.sum) | BuiltinFunctionType):
        return _Numpy(value) if vars(np).get(value.__name__) is value else value
    return value


def _symbols(*values: Any) -> Iterator[Symbol]:
    for x in values:
        if type(x) is Symbol:
            yield x
        elif isinstance(x, np.ndarray) and x.dtype == object:
            yield from _symbols(*x.flat)
        elif isinstance(x, list | tuple | _Range):
            yield from _symbols(*x)


def _holds_symbol(*values: Any) -> bool:
    return next(_symbols(*values), None) is not None


def _extreme(original: Callable[..., Any], name: str, *values: Any, **options: Any) -> Any:
    items = list(values[0] if len(values) == 1 else values)
    if options or not any(type(x) is Symbol for x in items):
        return original(items, **options)
    return reduce(partial(apply, name), items)


def _math(function: Any, *values: Any) -> Any:
    name = function.__name__
    if name == "log" and len(values) == 2:
        return apply("log", values[0]) / apply("log", values[1])
    return apply(_MATH[name], *values) if name in _EXACT or _holds_symbol(*values) else function(*values)


class _Range(Sequence[Any]):
    """A range of symbols, so that a sum of 1/t over it is exact."""

    def __init__(self, numbers: range) -> None:
        self._numbers = numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        found = self._numbers[index]
        return _Range(found) if isinstance(found, range) else lift(found)


def _range(exact: bool, *ends: Any) -> Sequence[Any]:
    return _Range(range(*ends)) if exact or _holds_symbol(*ends) else range(*ends)


def _arange(exact: bool, *ends: Any, **options: Any) -> np.ndarray:
    if _holds_symbol(*ends):
        return lift_array(np.arange(*(x.__index__() for x in ends), **options))
    found = np.arange(*ends, **options)
    return lift_array(found) if exact else found


class _Numpy:
    """One of numpy's functions."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __call__(self, *values: Any, **options: Any) -> Any:
        function, name = self._function, self._function.__name__
        if name in _EXACT and isinstance(function, np.ufunc) and len(values) == 1 and not options:
            return elementwise(name, *values)
        if not _holds_symbol(*values, *options.values()):
            return function(*values, **options)
        if function in (np.where, np.clip) and sum(x is not None for x in values) == 3 and not options:
            return elementwise(name, *values)
        if function is np.mean and len(values) == 1 and not options:
            return symbolic(objects(values[0])).sum() / np.size(values[0])
        if isinstance(function, np.ufunc) or function in _REDUCTIONS:
            first = values[0]
            values = (first if type(first) is Symbol else symbolic(objects(first)), *values[1:])
        found = function(*values, **options)
        only_sizes = all(map(is_small_and_whole, _symbols(*values, *options.values())))
        if not (_holds_symbol(found) or only_sizes or function in _SHAPES):
            refuse(f"it uses np.{name}, which the prover does not know")
        return symbolic(found)


class _Module:
    def __init__(self, module: ModuleType, exact: bool) -> None:
        self._module, self._exact = module, exact

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._module, name)
        if self._exact and type(value) is float and math.isfinite(value):
            return lift(value)
        return stand_in(value, exact=self._exact)
