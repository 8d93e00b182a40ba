"""Spare a long computation two of CPython's overheads."""

import gc
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

YOUNG_OBJECTS = 50_000
"""The garbage collector waits for this many new objects, in place of 700."""


def with_room(function: Callable[[], T]) -> T:
    """`function()`, on a roomy stack and with few passes of the garbage collector.

    CPython maps and unmaps memory whenever a call crosses the end of a 16 KiB chunk of its stack. At an
    unlucky depth, that doubles the time of a search. This function's huge frame opens a chunk of 1 MiB.
    """
    young, *older = gc.get_threshold()
    gc.set_threshold(young and max(young, YOUNG_OBJECTS), *older)  # 0 turns the collector off
    try:
        return function()
    finally:
        gc.set_threshold(young, *older)


with_room.__code__ = with_room.__code__.replace(co_stacksize=2**16)
