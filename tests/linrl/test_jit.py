"""The tricks on numba: its settings, its disk cache under several writers, and numba switched off."""

import errno
import os
import re
import subprocess
import sys
from pathlib import Path

import filelock
import numba
import numpy as np
import pytest
from numba.core.caching import IndexDataCacheFile

from linrl._internals import cache_lock
from linrl._internals.compiler import entry_point, njit
from linrl.jit import compiled
from linrl.lanes import LANES, aligned_empty

ROOT = Path(__file__).parents[2]
WHOLE, REAL = (numba.int64,), (numba.float64,)


def double(x):
    return 2 * x


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """An empty cache, whose lock is never waited for. Each `compiled(double)` is then like a new process."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache_lock, "WAIT_SECONDS", 0)
    return tmp_path


def interrupt(monkeypatch, method, other_process):
    """Let `other_process` run just before numba next calls this method on its cache files."""
    original = getattr(IndexDataCacheFile, method)

    def interrupted(*arguments):
        monkeypatch.setattr(IndexDataCacheFile, method, original)
        other_process()
        return original(*arguments)

    monkeypatch.setattr(IndexDataCacheFile, method, interrupted)


def test_a_second_process_finds_the_code_in_the_cache(cache):
    assert compiled(double)(21) == 42
    later = compiled(double)
    assert (later(21), later.stats.cache_hits[WHOLE]) == (42, 1)


def test_two_writers_do_not_give_two_signatures_one_data_file(cache, monkeypatch):
    """Both have read the empty index. Without the lock, the second's index and the first's data remain."""
    first, second = compiled(double), compiled(double)
    save_index, save_data, delayed = IndexDataCacheFile._save_index, IndexDataCacheFile._save_data, []

    def second_writes_its_data_late():
        with monkeypatch.context() as patch:
            patch.setattr(IndexDataCacheFile, "_save_data", lambda *arguments: delayed.append(arguments))
            second.compile(REAL)

    interrupt(monkeypatch, "_save_index", second_writes_its_data_late)
    first.compile(WHOLE)
    assert IndexDataCacheFile._save_index is save_index  # so the interruption took place
    for arguments in delayed:
        save_data(*arguments)
    later = compiled(double)
    later.compile(WHOLE)
    assert (later.signatures, later.stats.cache_hits[WHOLE]) == ([WHOLE], 1)


def test_a_reader_does_not_get_old_data_under_a_new_index(cache, monkeypatch):
    compiled(double).compile(REAL)
    next(cache.rglob("*.nbi")).unlink()  # a change of the source voids the index and leaves the data
    reader = compiled(double)
    interrupt(monkeypatch, "_save_data", lambda: reader.compile(WHOLE))
    compiled(double).compile(WHOLE)
    assert reader.signatures == [WHOLE]


def test_a_stuck_holder_of_the_lock_costs_only_the_cache(cache):
    function = compiled(double)
    with filelock.FileLock(Path(function.stats.cache_path) / "linrl-numba.lock"):
        assert function(21) == 42
    assert not list(cache.rglob("*.nbi"))


@pytest.mark.parametrize(
    ("owner", "method"), [(filelock.FileLock, "_acquire"), (IndexDataCacheFile, "_open_for_write")]
)
def test_a_cache_that_cannot_be_written_is_passed_over(owner, method, cache, monkeypatch):
    def read_only(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(owner, method, read_only)
    assert compiled(double)(21) == 42
    assert not list(cache.rglob("*.nbi"))


def test_every_cached_function_goes_through_the_lock():
    sources = [path for package in ("linrl", "properties") for path in (ROOT / package).rglob("*.py")]
    caching = [path for path in sources if re.search(r"\bcache=True|enable_caching", path.read_text("utf-8"))]
    assert caching == [ROOT / "linrl" / "jit.py"]


def test_a_run_without_the_compiler_is_refused_in_one_line():
    arguments = ["run", "tests/samples/linear.npz", "--algorithm", "lsvi-ucb", "--episodes", "10"]
    done = subprocess.run(
        [sys.executable, "-c", "import sys, properties.cli; sys.exit(properties.cli.main())", *arguments],
        cwd=ROOT,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert line.endswith("unset NUMBA_DISABLE_JIT")


def add_four(out, x):
    out[0], out[1], out[2], out[3] = out[0] + x[0], out[1] + x[1], out[2] + x[2], out[3] + x[3]


def test_straight_line_code_is_packed_into_vectors_and_arguments_do_not_overlap():
    usual, function, out = numba.config.SLP_VECTORIZE, njit(add_four, allocates=False), np.ones(4)
    function(out, np.arange(4.0))
    (code,) = function.inspect_llvm().values()
    assert out.tolist() == [1, 2, 3, 4]
    assert re.search(r"fadd <\d+ x double>", code)
    assert re.search(r"define .*add_four.*noalias[^,]* %arg\.out", code)
    assert usual == numba.config.SLP_VECTORIZE


def test_a_function_that_does_not_allocate_cannot_make_an_array():
    with pytest.raises(numba.NumbaError, match="NRT"):
        njit(lambda: np.empty(1), allocates=False)()


def test_an_entry_point_is_the_code_for_one_signature():
    function = njit(double)
    assert repr(entry_point(function, REAL)(3)) == "6.0"
    assert function.signatures == [REAL]


@pytest.mark.skipif(
    not Path("/proc/cpuinfo").exists(), reason="needs Linux's list of the processor's features"
)
def test_the_lanes_fill_the_widest_register():
    assert (LANES == 8) == ("avx512f" in Path("/proc/cpuinfo").read_text().split())


def test_an_aligned_array_begins_a_cache_line():
    arrays = [aligned_empty(n, 3) for n in range(1, 20)]
    assert {array.ctypes.data % 64 for array in arrays} == {0}
