"""Keep what a claim remembers apart from an evaluation in other arithmetic.

A stored result would hide its rounding, and one that is stored now would reach the user's own code.
"""

import functools
import operator
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

from properties.harness._internals.bytecode import code_of, names_in
from properties.harness._internals.libraries import is_users

MOST_PARTS = 1000
"""A longer collection is restored, but not searched for others."""

_Cache = type(functools.cache(int))


@contextmanager
def forgetting(function: Callable[..., Any]) -> Iterator[None]:
    """Empty the caches that `function` can reach, before and after the block, and put its collections
    back.
    """
    with ExitStack() as stack:
        for value in _reached(function):
            if type(value) is _Cache and _is_own(value):
                value.cache_clear()
                stack.callback(value.cache_clear)
            elif issubclass(type(value), dict | list | set | deque):
                stack.callback(_put_back, value, _contents(value))
        yield


def _contents(collection: Any) -> list[Any]:
    return [*collection, *collection.values()] if isinstance(collection, dict) else list(collection)


def _put_back(collection: Any, before: list[Any]) -> None:
    now = _contents(collection)
    if len(now) == len(before) and all(map(operator.is_, now, before)):
        return
    collection.clear()
    if isinstance(collection, dict):
        for key, value in zip(before, before[len(before) // 2 :], strict=False):
            collection[key] = value
    else:
        (collection.update if isinstance(collection, set) else collection.extend)(before)


def _reached(function: Callable[..., Any]) -> list[Any]:
    found: dict[int, Any] = {}
    waiting = [function]
    while waiting:
        if id(value := waiting.pop()) not in found:
            found[id(value)] = value
            waiting += _inside(value)
    return list(found.values())


def _inside(value: Any) -> Iterator[Any]:
    kind = type(value)
    if kind is FunctionType:
        yield from (value.__closure__, value.__defaults__, value.__kwdefaults__)
        if is_users(value.__globals__.get("__name__"), value.__globals__.get("__file__")):
            yield vars(value)
            yield from _named(value.__globals__, names_in(code_of(value)), set())
    elif kind is CellType:
        with suppress(ValueError):  # the variable has no value yet
            yield value.cell_contents
    elif kind in (_Cache, staticmethod, classmethod):
        yield value.__wrapped__
    elif kind is MethodType:
        yield from (value.__func__, value.__self__)
    elif kind is functools.partial:
        yield from (value.func, value.args, value.keywords)
    elif kind is property:
        yield value.fget
    elif issubclass(kind, dict | list | tuple):
        yield from _contents(value) if len(value) <= MOST_PARTS else ()
    elif issubclass(kind, type):
        if _is_own(value):
            yield from value.__bases__
            yield from (part for name, part in vars(value).items() if name[:2] != "__" or callable(part))
    elif kind is SimpleNamespace or _is_own(kind):
        yield from (kind, getattr(value, "__dict__", None))


def _named(namespace: dict[str, object], names: frozenset[str], seen: set[int]) -> Iterator[Any]:
    """What these names mean in a module, and in the user's modules that they name."""
    seen.add(id(namespace))
    for value in [namespace[name] for name in names if name in namespace]:
        if type(value) is not ModuleType:
            yield value
        elif id(vars(value)) not in seen and is_users(value.__name__, vars(value).get("__file__")):
            yield from _named(vars(value), names, seen)


def _is_own(definition: Any) -> bool:
    name = str(getattr(definition, "__module__", "builtins"))
    return is_users(name, getattr(sys.modules.get(name), "__file__", None))
