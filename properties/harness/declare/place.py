"""Record where a claim is declared. That file's audit runs it, wherever its function comes from."""

import inspect
import sys
from dataclasses import dataclass
from types import FrameType
from typing import Any

DECLARED = "__linrl_claims__"
"""The key of `Declared` in a module's globals."""

_DECLARING = (__name__, "properties.harness.declare.claim", "properties.harness.judge.decorators")


class Declared(list[Any]):
    """The claims that were made while a module ran, whatever has become of their names."""


@dataclass(frozen=True, eq=False)
class Place:
    """The module and line of one declaration. Each has its own, even in a loop, and copies of a claim
    share it.
    """

    module: str
    file: str
    line: int

    @property
    def built_in(self) -> bool:
        return _built_in(self.module)


def here() -> Place:
    """The place of the declaration that is being made now."""
    frame = _declaring_frame()
    return Place(_module(frame), frame.f_code.co_filename, frame.f_lineno)


def enrol(claim: object) -> None:
    """Add the claim to its module's. One that a function makes later, as a test may, belongs to no module."""
    frame = _declaring_frame()
    if _top_level(frame):
        frame.f_globals.setdefault(DECLARED, Declared()).append(claim)


def _declaring_frame() -> FrameType:
    """The top level of the module that is being imported, since it may call a factory in another.

    Without one, it is whoever called the harness.
    """
    caller = inspect.currentframe()
    assert caller
    while caller.f_back and _module(caller) in _DECLARING:
        caller = caller.f_back
    outer = caller
    while outer.f_back and not _top_level(outer):
        outer = outer.f_back
    name = _module(outer)
    imported = _top_level(outer) and name != "__main__" and name in sys.modules
    for_own_use = _built_in(_module(caller)) and not _built_in(name)
    return outer if imported and not for_own_use else caller


def _top_level(frame: FrameType) -> bool:
    return frame.f_code.co_name == "<module>"


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _built_in(module: str) -> bool:
    return module.startswith("properties.")
