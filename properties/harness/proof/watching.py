"""Watch the user's code while it runs on symbols, for what a symbol cannot notice by itself.

No method is called for `x is True` or `type(x)`, and none hears of an exception that is caught. So this leans
on CPython: `sys.settrace` reports each call and exception, and the bytecode shows the rest.
"""

import dis
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any

from properties.harness.proof.path import Path, refuse
from properties.harness.proof.state import Surroundings, is_library

TYPE_TESTS = {"type", "id", "hasattr", "getattr", "dir", "dtype", "__class__", "is_", "is_not"}

WORK_IN_FLOATS = {"scipy", "numba", "statistics", "random"}

UNSEEN_STATE = {"globals", "eval", "exec"}


@contextmanager
def watching(path: Path, surroundings: Surroundings) -> Iterator[None]:
    """Each of the user's functions is inspected as it is called, and has its globals lent."""
    inspected: dict[int, CodeType] = {}
    handlers: list[dis.Instruction] = []

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        if is_library(frame.f_globals):
            if (package := str(frame.f_globals.get("__name__")).partition(".")[0]) in WORK_IN_FLOATS:
                path.suspect(f"it uses {package}, which works in floats and which the prover does not know")
            return None
        code, frame.f_trace_lines = frame.f_code, False
        if id(code) not in inspected:
            inspected[id(code)] = code
            if code.co_name == "<module>":
                refuse("it imports or evaluates code as it runs. Import at the top of the file")
            steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
            if reason := _objection(code, steps):
                path.suspect(reason)
            handlers.extend(step for step in steps if step.opname == "PUSH_EXC_INFO")
            surroundings.lend_globals(frame.f_globals, code.co_names)
        return on_event

    def on_event(frame: FrameType, event: str, raised: Any) -> Any:
        if event == "exception" and not issubclass(raised[0], StopIteration | GeneratorExit):
            path.suspect(f"it cannot be called on symbols ({raised[0].__name__}: {raised[1]})")
        return on_event

    usual = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
        if sys.gettrace() is not on_call:
            path.suspect("a debugger took over while it was traced")
    finally:
        sys.settrace(usual)
    if handlers:
        path.require_every_operation()


def _objection(code: CodeType, steps: list[dis.Instruction]) -> str:
    if names := sorted(TYPE_TESTS.intersection(code.co_names)):
        return f"`{code.co_name}` uses `{names[0]}`, which may tell a symbol's type from a number's"
    if names := sorted(UNSEEN_STATE.intersection(code.co_names)):
        return f"`{code.co_name}` uses `{names[0]}`, which the prover cannot follow"
    if any(type(constant) is float and math.isfinite(constant) for constant in code.co_consts):
        return f"`{code.co_name}` is reached in a way that the prover cannot follow, so its floats round"
    for before, step in pairwise(steps):
        if step.opname == "IS_OP" and not (before.opname == "LOAD_CONST" and before.argval is None):
            return f"`{code.co_name}` uses `is` other than with None, which tells a symbol from a number"
    return ""
