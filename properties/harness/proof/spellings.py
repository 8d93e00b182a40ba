"""A copy of a function in which `min`, `max`, `math` and `np` take symbols."""

import builtins
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, reduce
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from properties.harness.proof.symbols import Symbol, apply, elementwise, objects, refuse, symbolic

_EXACT = {"sqrt", "log", "log1p", "log2", "log10", "exp", "expm1"}
"""These make a symbol even of a plain number, so that np.log(2) is the logarithm and not its rounding."""

_MATH = {name: name for name in (*_EXACT, "exp2", "fabs", "hypot", "cosh", "sinh", "tanh")} | {"pow": "power"}


def _holds_symbol(*values: Any) -> bool:
    return any(
        type(x) is Symbol
        or (isinstance(x, np.ndarray) and x.dtype == object)
        or (isinstance(x, list | tuple) and _holds_symbol(*x))
        for x in values
    )


def _extreme(original: Callable[..., Any], name: str, *values: Any, **options: Any) -> Any:
    items = list(values[0] if len(values) == 1 else values)
    if options or not any(type(x) is Symbol for x in items):
        return original(items, **options)
    return reduce(partial(apply, name), items)


def _type(*values: Any) -> Any:
    return refuse("it asks for the type of a variable") if _holds_symbol(*values) else type(*values)


def _math(function: Any, *values: Any) -> Any:
    name = function.__name__
    if name == "log" and len(values) == 2:
        return apply("log", values[0]) / apply("log", values[1])
    return apply(_MATH[name], *values) if name in _EXACT or _holds_symbol(*values) else function(*values)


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
        if not _holds_symbol(*values):
            return function(*values, **options)
        if function in (np.where, np.clip) and sum(x is not None for x in values) == 3 and not options:
            return elementwise(name, *values)
        if isinstance(function, np.ufunc) or function in (np.sum, np.max, np.min, np.all, np.any, np.clip):
            values = (symbolic(objects(values[0])), *values[1:])
        found = function(*values, **options)
        if type(found) is not Symbol and not _holds_symbol(found) and function not in _SHAPES:
            refuse(f"it uses np.{name}, which the prover does not know")
        return symbolic(found)


_SHAPES = (np.shape, np.size, np.ndim)


class _Module:
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        return _library(getattr(self._module, name))


def _library(value: Any) -> Any:
    if value is np or value is math:
        return _Module(value)
    if value is min or value is max:
        return partial(_extreme, value, "minimum" if value is min else "maximum")
    if isinstance(value, BuiltinFunctionType) and value.__module__ == "math" and value.__name__ in _MATH:
        return partial(_math, value)
    if isinstance(value, np.ufunc | type(np.sum) | BuiltinFunctionType):
        return _Numpy(value) if getattr(np, value.__name__, None) is value else value
    return _type if value is type else value


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names(inner) if isinstance(inner, CodeType) else ()


def respelled(value: Any, done: dict[Any, Any]) -> Any:
    """The functions that it names are copied likewise, and kept in `done`. No original is changed."""
    if not isinstance(value, FunctionType) or (value.__module__ or "").startswith(
        ("properties.harness", "numpy")
    ):
        return _library(value)
    if value not in done:
        scope, cells = dict(value.__globals__), [CellType() for _ in value.__closure__ or ()]
        done[value] = copy = FunctionType(
            value.__code__, scope, value.__name__, value.__defaults__, tuple(cells)
        )
        copy.__kwdefaults__, copy.__dict__ = value.__kwdefaults__, value.__dict__
        visible = vars(builtins) | scope
        scope |= {name: respelled(visible[name], done) for name in _names(value.__code__) if name in visible}
        for cell, original in zip(cells, value.__closure__ or (), strict=True):
            with suppress(ValueError):  # the cell is empty
                cell.cell_contents = respelled(original.cell_contents, done)
    return done[value]
