"""A claim's body may be any callable: a function, a `partial`, a bound method or an object."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

Body = Callable[..., Any]


def without_cache(body: Body) -> Body:
    """A cache would answer a second look with the first, and hand out a generator that is used up."""
    while hasattr(body, "cache_info") and hasattr(body, "__wrapped__") and not inspect.ismethod(body):
        body = body.__wrapped__
    return body


def layers(body: Body) -> list[Body]:
    """The body, what it calls, and so on down to the function that was written."""
    if isinstance(body, partial):
        return [body, *layers(body.func)]
    if inspect.ismethod(body):
        return layers(body.__func__)
    if hasattr(body, "__wrapped__"):
        return [body, *layers(body.__wrapped__)]
    if inspect.isfunction(call := type(body).__call__):
        return [body, *layers(call)]
    return [body]


def written(body: Body) -> Body:
    return layers(body)[-1]


def docstring(body: Body) -> str:
    """The outermost one, on one line. That of the class `partial` says nothing of the claim."""
    texts = (layer.__doc__ for layer in layers(body) if layer.__doc__ != partial.__doc__)
    return " ".join(next(filter(None, texts), "").split())
