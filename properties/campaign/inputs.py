"""The user's files that a result depends on: the modules that claims import, and the data that they read.

A file in the audit's folder has a relative name, so that a project can be moved.
"""

import hashlib
import os
import sys
import sysconfig
from functools import cache
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

import linrl
import properties
from properties.harness._internals.frames import callers

_NOT_THE_USERS = (
    sysconfig.get_path("stdlib"),
    f"{sys.base_prefix}/DLLs",
    *linrl.__path__,
    *properties.__path__,
    "/proc",
    "/sys",
)

_CACHING = ("numba", "llvmlite", "hypothesis", "matplotlib", "filelock")
"""What these libraries open is their own cache or configuration."""

_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC


def digest(path: Path) -> str | None:
    """The SHA-256 of the file at `path`. None unless it is a regular file that can be read."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


class Inputs:
    """Watches this process from when it is made until another is.

    It sees what Python opens, and so not what a compiled library opens by itself. A file that the process
    writes, such as a log or a cache, is no input.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._digests: dict[Path, str] = {}
        self._stamps: dict[Path, tuple[int, int]] = {}
        self._written: set[Path] = set()
        self._modules: set[str] = set()
        _watchers()[:] = [self]

    def digests(self) -> dict[str, str]:
        """Each module as it was when this first saw it, and each data file as it was last read."""
        for module in list(sys.modules.values()):
            file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
            if isinstance(file, str) and file not in self._modules:
                self._modules.add(file)
                self._read(Path(file))
        found = list(self._digests.items())
        return {self._name(path): each for path, each in found if path not in self._written}

    def opened(self, file: Any, flags: int) -> None:
        """Note that this process is opening `file`, with the `flags` of `os.open`."""
        if not isinstance(file, str | bytes | os.PathLike) or _opener() in (*_CACHING, __name__):
            return
        path = Path(os.fsdecode(file)).absolute()
        if flags & _WRITING:
            self._written.add(path)
        elif path.suffix != ".pyc" and path not in self._written:
            self._read(path)

    def _read(self, path: Path) -> None:
        if not _is_users(path):
            return
        try:
            status = path.stat()
        except (OSError, ValueError):  # the claim's own attempt fails too
            return
        stamp = status.st_mtime_ns, status.st_size
        if self._stamps.get(path) != stamp and (found := digest(path)):
            self._stamps[path], self._digests[path] = stamp, found

    def _name(self, path: Path) -> str:
        return (path.relative_to(self._folder) if path.is_relative_to(self._folder) else path).as_posix()


@cache
def _watchers() -> list[Inputs]:
    """Python cannot remove an audit hook, so there is one for the whole process."""
    watchers: list[Inputs] = []

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect"):
            for watcher in watchers:
                watcher.opened(arguments[0], arguments[2] if event == "open" else os.O_RDONLY)

    sys.addaudithook(hook)
    return watchers


def _opener() -> str:
    """The package that is opening a file, outside the standard library. For `digest`, this module."""
    for caller in islice(callers(), 2, None):  # past `opened` and the hook
        if (package := caller.module.partition(".")[0]) not in sys.stdlib_module_names:
            return caller.module if caller.module == __name__ else package
    return ""


@cache
def _is_users(path: Path) -> bool:
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    return not (installed or any(map(path.is_relative_to, _NOT_THE_USERS)))
