"""Hear of each call and exception in running code, as a debugger does. Python tells no object of them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from properties.harness._internals.bytecode import Code


@contextmanager
def listening(
    on_call: Callable[[dict[str, object], Code], bool],
    on_exception: Callable[[type[BaseException], Any], None],
) -> Iterator[Callable[[], bool]]:
    """Report what this thread does in the block. It gives a test of whether no debugger has taken over.

    on_call: gets the globals and code of each Python function as it begins, and says whether to follow it.
    on_exception: gets the type and value of each exception in a function that is followed, caught or not.
    """

    def begin(frame: FrameType, *_: Any) -> Any:
        if not on_call(frame.f_globals, frame.f_code):
            return None
        frame.f_trace_lines = False
        return follow

    def follow(frame: FrameType, event: str, raised: Any) -> Any:
        if event == "exception":
            on_exception(raised[0], raised[1])
        return follow

    usual = sys.gettrace()
    sys.settrace(begin)
    try:
        yield lambda: sys.gettrace() is begin
    finally:
        sys.settrace(usual)
