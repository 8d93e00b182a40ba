"""Look through a claim's body, which may be a function, a `partial`, a bound method or any callable
object.
"""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

Body = Callable[..., Any]


def without_cache(body: Body) -> Body:
    """The `body` without its cache, which would answer a second look with the first, or with a used-up
    generator.
    """
    while hasattr(body, "cache_info") and hasattr(body, "__wrapped__") and not inspect.ismethod(body):
        body = body.__wrapped__
    return body


def layers(body: Body) -> list[Body]:
    """The `body`, what it wraps, and so on down to the function that the user wrote."""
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
    """The function that the user wrote, inside whatever wraps the `body`."""
    return layers(body)[-1]


def docstring(body: Body) -> str:
    """The outermost docstring of the `body`, on one line. That of the class `partial` does not count."""
    texts = (layer.__doc__ for layer in layers(body) if layer.__doc__ != partial.__doc__)
    return " ".join(next(filter(None, texts), "").split())
