"""The versions of linrl, Python and the libraries: with a job's own files, they decide its results."""

import hashlib
import json
import platform
from collections.abc import Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

import linrl
import properties

LIBRARIES = ("hypothesis", "numpy", "scipy", "numba", "llvmlite", "mpmath")
SOLVERS = ("cvxpy", "clarabel", "z3-solver", "python-flint")


@cache
def versions() -> dict[str, str]:
    """Each version, by name. linrl's is a digest of its source."""
    files = (path for package in (linrl, properties) for path in Path(package.__path__[0]).rglob("*.py"))
    return {
        "linrl": _digest(sorted(path.read_text("utf-8") for path in files)),
        "Python": platform.python_version(),
        **{name: metadata.version(name) for name in (*LIBRARIES, *SOLVERS)},
    }


def code_version() -> str:
    """One digest of all the `versions`."""
    return _digest(versions())


def differences(theirs: Mapping[str, str], ours: Mapping[str, str]) -> str:
    """Where `theirs` differ from `ours`. Empty if they agree.

    >>> differences({"Python": "3.14.0"}, {"Python": "3.11.9"})
    'Python 3.14.0, not 3.11.9'
    """
    names = (name for name in ours if theirs.get(name) != ours[name])
    return "; ".join(f"{name} {theirs.get(name)}, not {ours[name]}" for name in names)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
