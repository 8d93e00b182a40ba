"""Checks for anyone's implementation of one of the algorithms.

The names are loaded on first use, as the agent's process imports this package and must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from properties.agent_checks.testing import InconclusiveWarning, check_agent, parametrize_with_checks

__all__ = ["InconclusiveWarning", "check_agent", "parametrize_with_checks"]


def __getattr__(name: str) -> object:
    if name in __all__:
        return getattr(import_module(f"{__name__}.testing"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
