"""The agent gets a fresh interpreter, wherever its class was defined and whatever it holds."""

import os
import signal
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from properties.agent_checks.checker import Checker
from properties.agent_checks.conformance.playing import Breakage
from properties.agent_checks.conformance.request import CheckRequest
from properties.agent_checks.conformance.scenarios import STAGES
from properties.isolation import watchdog
from tests.hanging import HeldClock, hang, main_thread_hangs
from tests.seeded.base import Lsvi

BRIEF = [STAGES[0]._replace(runs=2)]
FACTOR = 1.0


class Scaled(Lsvi):
    def radius(self):
        return FACTOR * super().radius()


def check(agent, **options):
    with Checker(agent, CheckRequest("lsvi-ucb", budget=600, **options)) as checker:
        return checker.check(BRIEF)


def test_nothing_is_forked_and_a_local_class_runs_elsewhere(monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    here = os.getpid()

    class Local(Lsvi):
        def prepare(self):
            assert os.getpid() != here
            assert "numba" not in sys.modules  # which would make each start several times as slow

    findings = check(Local)
    assert (findings.verdict, findings.stays) == ("passed", None)


def test_what_a_test_has_patched_goes_with_the_class(monkeypatch):
    monkeypatch.setitem(globals(), "FACTOR", 0.5)
    findings = check(Scaled)
    assert (findings.diagnosis.text, findings.stays) == ("The bonus is multiplied by 0.5.", None)


def test_a_class_that_cannot_be_pickled_plays_on_the_callers_thread(capsys):
    database = sqlite3.connect(":memory:")

    class Logging(Lsvi):
        def prepare(self):
            print(database.execute("select 1").fetchone())

    findings = check(Logging)
    database.close()
    assert (findings.verdict, capsys.readouterr().out) == ("passed", "")
    assert "sqlite3.Connection" in findings.stays


def test_a_class_that_needs_a_librarys_settings_stays_too(monkeypatch):
    monkeypatch.setattr(np, "a_setting", 1, raising=False)

    class Set(Lsvi):
        def prepare(self):
            assert np.a_setting

    findings = check(Set)
    assert (findings.verdict, "a_setting" in findings.stays) == ("passed", True)


@pytest.mark.skipif(threading.current_thread() is not threading.main_thread(), reason="no signal reaches it")
@pytest.mark.parametrize(
    "ctrl_c", [signal.default_int_handler, signal.SIG_IGN], ids=["foreground", "background"]
)
def test_a_hang_in_the_callers_process_is_interrupted(monkeypatch, ctrl_c):
    monkeypatch.setattr(watchdog, "monotonic", HeldClock(main_thread_hangs))
    lock = threading.Lock()

    class Stuck(Lsvi):
        def plan(self):
            with lock:
                hang()

    before = signal.signal(signal.SIGINT, ctrl_c)
    try:
        what = check(Stuck, timeout=0.2).failure.what
    finally:
        signal.signal(signal.SIGINT, before)
    assert isinstance(what, Breakage)
    assert what.problem == "plan() in episode 1 hangs: no answer in 0.2 s (--timeout)"
    assert ("in plan\n    hang()" in what.traceback, "watchdog" in what.traceback) == (True, False)


SCRIPT = """
import numba, numpy as np
from properties.agent_checks.checker import Checker
from properties.agent_checks.conformance.request import CheckRequest
from properties.agent_checks.conformance.scenarios import STAGES
from tests.seeded.base import Lsvi

@numba.njit(parallel=True)
def roots(x):
    for i in numba.prange(len(x)):
        x[i] **= 0.5

class Parallel(Lsvi):
    def bonus(self, h, x):
        widths = self.squared_widths(h, x).flatten()
        roots(widths)
        return self.radius() * widths.reshape(x.shape[:2])

roots(np.ones(4))
with Checker(Parallel, CheckRequest("lsvi-ucb", budget=600, tabular=True)) as checker:
    findings = checker.check([STAGES[0]._replace(runs=1)])
print(findings.verdict, findings.stays)
"""


def test_a_script_with_no_main_guard_checks_a_parallel_kernel_that_it_has_used(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True)
    assert done.stdout.decode().split() == ["passed", "None"], done.stderr.decode()
