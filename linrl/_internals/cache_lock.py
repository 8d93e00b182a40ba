"""A lock on numba's disk cache, which processes that compile at the same time would otherwise corrupt."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from numba.core.caching import FunctionCache

WAIT_SECONDS = 5.0
"""The lock is held to read or write two files, never to compile, so a longer wait means a stuck holder."""


def lock_cache(dispatcher: Any) -> None:
    """Make `dispatcher`, a compiled function, use its cache under a lock that all processes share.

    To save a signature, numba reads the function's index, takes the first data file name that is not in it,
    writes the index, and then writes the data. Two processes that save different signatures can take the
    same name, and the index then gives one signature the other's machine code, for good. A reader between
    the two writes gets whatever an older source left under that name, so reading takes the lock too.

    numba has no hook for this, hence the private names. tests/linrl/test_jit.py fails if they change.
    """
    cache = dispatcher._cache
    if isinstance(cache, FunctionCache):
        cache._cache_file = _LockedFiles(cache._cache_file, Path(cache.cache_path) / "linrl-numba.lock")


class _LockedFiles:
    """numba's `IndexDataCacheFile`, under a lock.

    If the lock does not come in time, or the folder is read-only or full, the cache is passed over. That
    costs a compilation and changes no result. (filelock's `Timeout` is an `OSError`.)
    """

    def __init__(self, files: Any, lock_path: Path) -> None:
        self._files = files
        self._lock_path = lock_path

    def load(self, key: object) -> object | None:
        with suppress(OSError), self._lock():
            return self._files.load(key)
        return None

    def save(self, key: object, data: object) -> None:
        with suppress(OSError), self._lock():
            self._files.save(key, data)

    def flush(self) -> None:
        with suppress(OSError), self._lock():
            self._files.flush()

    def _lock(self) -> FileLock:
        return FileLock(self._lock_path, timeout=WAIT_SECONDS)
