"""Record where a claim is declared. That file's audit runs it, wherever its function comes from."""

import sys
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any

from properties.harness._internals.frames import Caller, callers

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
    """The place of the declaration that is under way."""
    declarer = _declarer()
    return Place(declarer.module, *declarer.location)


def enrol(claim: object) -> None:
    """Add `claim` to its module's. One that a function makes later, as a test may, belongs to no module."""
    declarer = _declarer()
    if declarer.top_level:
        declarer.namespace.setdefault(DECLARED, Declared()).append(claim)


def _declarer() -> Caller:
    """The top level of the module that is being imported, since it may call a factory in another.

    Without one, it is whoever called the harness.
    """
    outside = list(dropwhile(lambda caller: caller.module in _DECLARING, callers()))
    nearest, top = outside[0], next((caller for caller in outside if caller.top_level), None)
    if top is None or top.module == "__main__" or top.module not in sys.modules:
        return nearest
    for_own_use = _built_in(nearest.module) and not _built_in(top.module)
    return nearest if for_own_use else top


def _built_in(module: str) -> bool:
    return module.startswith("properties.")
