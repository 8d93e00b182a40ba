"""A supervised process answers calls, and how it ends is known without reading its words."""

import importlib
import os
import signal
import sys
import tempfile
import threading
import time

import pytest

from linrl import InputError
from properties.isolation import watchdog
from properties.isolation.supervisor import ProcessLost, Supervisor
from properties.isolation.watchdog import TimeLimit
from tests.hanging import HeldClock, child_hangs

CODE = """
import os
from linrl import InputError
from properties.isolation import watchdog

def refuse():
    raise InputError("no")

def stall(flag):
    watchdog.mark(3, 7)
    os.write(os.open(flag, os.O_WRONLY | os.O_CREAT), b"%d" % os.getpid()), sum(range(10**18))

def abort():
    print("Timeout (0:00:01)!")
    os.abort()
"""


@pytest.fixture
def code(tmp_path, monkeypatch):
    """A module in a folder whose name is not ASCII, and holds the words of a hang."""
    folder = tmp_path / "Timeout (é)"
    folder.mkdir()
    (folder / "supervised_code.py").write_text(CODE)
    monkeypatch.syspath_prepend(folder)
    yield importlib.import_module("supervised_code")
    del sys.modules["supervised_code"]


@pytest.fixture
def supervisor(code):
    supervisor = Supervisor(sys.path, quiet=True)
    yield supervisor
    supervisor.stop()


def test_it_answers_and_refuses_in_one_other_process(supervisor, code):
    first = supervisor.call(os.getpid)
    with pytest.raises(InputError, match=r"^no$"):
        supervisor.call(code.refuse)
    assert supervisor.call(print, "noise") is None
    assert supervisor.call(os.getpid) == first != os.getpid()


def test_a_hang_in_compiled_code_is_stopped_with_its_line_and_mark(supervisor, code, tmp_path, monkeypatch):
    flag = str(tmp_path / "hanging")
    monkeypatch.setattr(watchdog, "monotonic", HeldClock(lambda: child_hangs(flag)))
    with pytest.raises(ProcessLost) as caught:
        supervisor.call(code.stall, flag, limit=TimeLimit(1))
    lost = caught.value
    assert (lost.hung, lost.mark, supervisor.alive) == (True, (3, 7), False)
    assert lost.stack[-1].line.endswith("sum(range(10**18))")


def test_a_crash_is_not_taken_for_a_hang(supervisor, code):
    with pytest.raises(ProcessLost) as caught:
        supervisor.call(code.abort)
    lost = caught.value
    assert (lost.hung, lost.status, lost.stack[-1].line) == (False, -signal.SIGABRT, "os.abort()")


def test_another_thread_can_stop_a_call(supervisor):
    supervisor.call(os.getpid)
    (thread := threading.Thread(target=supervisor.stop)).start()
    with pytest.raises(ProcessLost):
        supervisor.call(time.sleep, 1e6)
    thread.join()


def test_no_temporary_folder_is_a_clear_error(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(InputError, match="temporary file"):
        Supervisor(sys.path)


@pytest.mark.parametrize(("grace", "excused"), [(30, True), (0, False)])
def test_an_import_counts_as_progress_within_the_grace(tmp_path, monkeypatch, grace, excused):
    """The module waits until the watchdog has read its clock three times, and so has looked at it."""
    readings = threading.Semaphore(0)
    monkeypatch.setattr(watchdog, "monotonic", lambda: readings.release() or 0.0)
    monkeypatch.setattr(sys, "readings", readings, raising=False)
    (tmp_path / "slow_import.py").write_text(
        "import sys\nwhile sys.readings.acquire(False): pass\nfor _ in range(3): sys.readings.acquire()"
    )
    monkeypatch.syspath_prepend(tmp_path)
    before = watchdog.counters[watchdog.EXCUSES]
    with watchdog.excusing(TimeLimit(0.1, grace)):
        importlib.import_module("slow_import")
    del sys.modules["slow_import"]
    assert (watchdog.counters[watchdog.EXCUSES] > before) == excused
