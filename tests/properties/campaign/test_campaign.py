"""Whatever happens to an audit on the way, it ends with the results of an unbroken one."""

import errno
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import metadata
from pathlib import Path

import distributed
import psutil
import pytest

from linrl import InputError
from linrl.engine import Simulation
from properties.campaign.job import Job, Unit
from properties.campaign.pool import usable_cores
from properties.campaign.progress import work_left
from properties.campaign.saved import SavedAudit, unfinished
from properties.campaign.state import UnitState
from properties.campaign.versions import code_version, versions
from properties.campaign.worker import Assignment, advance
from properties.cli import main
from properties.harness.judge import attempts
from properties.harness.results.result import Result

BIN = Path(sys.executable).parent
CLAIMS = Path(__file__).with_name("campaign_claims.py")
SAMPLE = Path(__file__).parents[2] / "samples" / "campaign-1"
JOB = [str(CLAIMS), "--seed", "1", "--profile", "quick"]
REFUTED = 1
"""The exit status of a finished audit of these claims, one of which is false."""


def results(folder):
    return json.loads((folder / "report.json").read_text())["results"]


def audit(out, *flags):
    return main(["audit", *flags, "--out", str(out)])


def resume(out):
    return audit(out, "--resume", "--workers", "1", "--checkpoint", "1e9")


def until(condition):
    deadline = time.monotonic() + 240
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


@contextmanager
def started(*command, **options):
    """A process in a group of its own, all of which ends with the block."""
    # A background job inherits an order to ignore Ctrl-C.
    options["preexec_fn"] = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def under_way(out, *flags, units=0):
    """An audit that has just checkpointed a run, with at least `units` finished."""
    command = BIN / "linrl", "audit", *JOB, "--checkpoint", "0.05", "--out", out, *flags
    with started(*command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        lines = (line for line in process.stderr if "checkpoint at" in line)
        assert any(int(line[1]) >= units for line in lines), "no run was checkpointed"
        yield process


def ending(process):
    message = process.stderr.read()
    assert "Traceback" not in message, message
    return process.wait(), message


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    out = tmp_path_factory.mktemp("unbroken")
    assert audit(out, *JOB, "--workers", "1") == REFUTED
    assert [r["verdict"] for r in results(out)] == ["refuted", "holds", "inconclusive", "holds"]
    assert not (out / "campaigns").exists()
    return results(out)


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """The folder of an audit that met `kill -9` with one long run finished and one paused."""
    out = tmp_path_factory.mktemp("killed")
    with under_way(out, "--workers", "1", units=1) as process:
        process.kill()
    return out


@pytest.fixture
def out(killed, tmp_path):
    return Path(shutil.copytree(killed, tmp_path / "out"))


def test_checkpoints_and_workers_change_nothing(unbroken, tmp_path, capsys):
    assert audit(tmp_path, *JOB, "--workers", "2", "--checkpoint", "0.05") == REFUTED
    assert results(tmp_path) == unbroken
    assert "left] checkpoint at" in capsys.readouterr().err


def test_after_a_kill_it_goes_on_from_the_checkpoint(unbroken, out, monkeypatch):
    (paused,) = (state for state in SavedAudit.read(unfinished(out)[0]).states.values() if not state.outcome)
    play, played = Simulation.advance, []

    def counted(simulation, n, *rest):
        played.append(n * (simulation.task.beta(1) == 9 and simulation.task.episodes == 3_000_000))
        return play(simulation, n, *rest)

    monkeypatch.setattr(Simulation, "advance", counted)
    monkeypatch.setattr(attempts, "THOROUGH_ROUNDS", 0)  # those rehearsals play episodes of their own
    assert resume(out) == REFUTED
    assert results(out) == unbroken
    assert sum(played) == round(3_000_000 * (1 - paused.share))


def test_ctrl_c_leaves_a_partial_report_and_a_way_on(unbroken, tmp_path):
    with under_way(tmp_path, "--workers", "2") as process:
        os.killpg(process.pid, signal.SIGINT)
        status, message = ending(process)
    assert (status, "--resume" in message) == (130, True)
    assert "interrupted" in (tmp_path / "report.md").read_text()
    assert resume(tmp_path) == REFUTED
    assert results(tmp_path) == unbroken


def test_workers_do_not_outlive_a_killed_audit(tmp_path):
    with under_way(tmp_path, "--workers", "2") as process:
        children = psutil.Process(process.pid).children()
        process.kill()
    assert len(children) >= 2
    until(lambda: not any(map(alive, children)))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_lost_local_worker_is_replaced(unbroken, tmp_path):
    with under_way(tmp_path, "--workers", "1") as process:
        (child,) = psutil.Process(process.pid).children()
        child.kill()
        assert ending(process)[0] == REFUTED
    assert results(tmp_path) == unbroken


@pytest.mark.parametrize(
    "damage", [lambda text: text[: len(text) // 2], lambda text: text.replace("quick", "deep")]
)
def test_a_torn_checkpoint_costs_that_run_alone(unbroken, out, capsys, damage):
    for path in out.glob("campaigns/*/*.json"):
        if not (json.loads(text := path.read_text())["stage"] or {}).get("outcome"):
            path.write_text(damage(text))
    assert resume(out) == REFUTED
    assert results(out) == unbroken
    message = capsys.readouterr().err
    assert "is damaged" in message
    assert "Resuming with 1 " in message


def test_a_full_disk_loses_no_finished_unit(unbroken, out, monkeypatch, capsys):
    (folder,), fsync, writes = unfinished(out), os.fsync, []

    def filling(descriptor):
        writes.append(descriptor)
        if len(writes) > 2 and (folder / "reserve").exists():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(descriptor)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", filling)
        assert resume(out) == 2
    assert "No space left on device. 2 units are saved" in capsys.readouterr().err
    assert len(SavedAudit.read(folder).outcomes) == 2
    assert resume(out) == REFUTED
    assert results(out) == unbroken


def test_only_the_same_job_is_resumed(out, tmp_path, capsys):
    assert audit(out, "--resume", "--seed", "2") == 2
    assert "seed = 1, not 2" in capsys.readouterr().err
    assert audit(tmp_path / "empty", "--resume") == 2
    assert "no unfinished campaign" in capsys.readouterr().err
    saved = SavedAudit.read(unfinished(out)[0])
    saved.job.contents[str(CLAIMS)] = "the digest of an earlier version"
    saved.remove()
    saved.open()
    assert resume(out) == 2
    assert "has changed since" in capsys.readouterr().err


def test_a_newer_format_is_refused(out, capsys):
    next(out.glob("campaigns/*/job.json")).write_text('{"format": 2}')
    assert resume(out) == 2
    assert "newer linrl" in capsys.readouterr().err


def test_a_campaign_of_format_1_still_resumes(tmp_path, capsys):
    shutil.copytree(SAMPLE, tmp_path / "campaigns" / "seed-1-sample")
    assert resume(tmp_path) == 0
    assert "damaged" not in capsys.readouterr().err
    assert "so a repeat may differ" in (tmp_path / "report.md").read_text()
    saved = SavedAudit.read(SAMPLE)
    assert {bool(state.outcome) for state in saved.states.values()} == {True, False}
    found = {result["id"]: result for result in results(tmp_path)}
    # One long run bounds no failure rate.
    assert sorted(found[unit.check]["verdict"] for unit in saved.states) == ["holds", "inconclusive"]
    assert all(found[unit.check]["comparisons"] == r.comparisons for unit, r in saved.outcomes.items())


def test_a_released_checkpoint_goes_on_from_where_it_was():
    saved = SavedAudit.read(SAMPLE.with_name("campaign-1-far"))
    (before,) = saved.states.values()
    (after,) = advance(Assignment(saved.job, interval=0), [before])
    assert after.marks.keys() == before.marks.keys()
    assert 0.2 < before.share < after.share < before.share + 0.001


def test_the_work_left_comes_from_what_was_measured():
    states = [
        UnitState(Unit("a", 1), Result("a", "a", "", "printed", "paper", None), seconds=2),
        UnitState(Unit("b", 1), share=0.25, seconds=10),
    ]
    planned = [Unit("a", 1), Unit("a", 2), Unit("b", 1), Unit("b", 2)]
    assert work_left(planned, {state.unit: state for state in states}) == 2 + 30 + 40
    experiment = UnitState(Unit("figure", 0), share=0.5, seconds=1000)  # says nothing of what a check costs
    assert work_left([Unit("a", 1), Unit("far", 1)], {experiment.unit: experiment}, {"far"}) == 1000 + 2 + 300


LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@pytest.fixture
def dask(tmp_path):
    """Starts a real scheduler on the loopback address, or a worker for one, with or without linrl."""
    (tmp_path / "properties.py").write_text("raise ModuleNotFoundError('no such module')")

    def start(address=None, *, linrl=True):
        options = {
            "stderr": subprocess.DEVNULL,
            "env": os.environ | ({} if linrl else {"PYTHONPATH": tmp_path}),
        }
        if address:
            command = BIN / "dask", "worker", address, *LOCAL, "--nthreads", "1", "--no-nanny"
            return stack.enter_context(started(*command, **options))
        card = tmp_path / "scheduler.json"
        command = BIN / "dask", "scheduler", *LOCAL, "--port", "0", "--scheduler-file", card
        process = stack.enter_context(started(*command, **options))
        until(lambda: card.exists() and card.read_text().endswith("}"))
        return json.loads(card.read_text())["address"], process

    with ExitStack() as stack:
        yield start


@pytest.mark.slow
def test_dask_gives_the_same_results_though_a_worker_and_then_the_scheduler_is_lost(unbroken, dask, tmp_path):
    address, scheduler = dask()
    worker, _ = dask(address), dask(address)
    with under_way(first := tmp_path / "first", "--scheduler", address) as process:
        worker.kill()
        assert ending(process)[0] == REFUTED
    assert results(first) == unbroken

    def die_as_a_result_is_fetched(dask_scheduler):
        """The worst moment, and one at which the audit cannot have finished. The first is let through."""
        gather, calls = dask_scheduler.handlers["gather"], []

        def dying(keys):
            calls.append(keys)
            return os._exit(1) if len(calls) > 1 else gather(keys)

        dask_scheduler.handlers["gather"] = dying

    with distributed.Client(address, set_as_default=False) as client:
        client.run_on_scheduler(die_as_a_result_is_fetched)
    with under_way(second := tmp_path / "second", "--scheduler", address) as process:
        status, message = ending(process)
    assert (status, "was lost" in message, scheduler.wait()) == (2, True, 1)
    assert resume(second) == REFUTED
    assert results(second) == unbroken


@pytest.mark.parametrize("lacking", ["scheduler", "worker"])
def test_dask_without_linrl_is_refused(dask, tmp_path, capsys, lacking):
    address, _ = dask(linrl=lacking != "scheduler")
    if lacking == "worker":
        dask(address, linrl=False)  # it joins while the audit waits
    assert audit(tmp_path / "out", *JOB, "--scheduler", address) == 2
    last = capsys.readouterr().err.splitlines()[-1]
    assert last.startswith(f"linrl: error: the Dask {lacking} at tcp://127.0.0.1:")
    assert "cannot import linrl (no such module)" in last


def test_the_default_workers_are_the_usable_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(100, 170)), raising=False)
    assert usable_cores() == 70
    monkeypatch.setattr(sys, "platform", "win32")
    assert usable_cores() == 61


@pytest.mark.parametrize("changed", ["Python", "clarabel", "z3-solver", "python-flint"])
def test_python_and_the_solvers_are_compared(monkeypatch, changed):
    assignment, before, version = Assignment(Job(0)), code_version(), metadata.version
    monkeypatch.setattr(metadata, "version", lambda name: "0.1" if name == changed else version(name))
    if changed == "Python":
        monkeypatch.setattr(platform, "python_version", lambda: "0.1")
    versions.cache_clear()
    try:
        assert code_version() != before
        with pytest.raises(InputError, match=f"a worker has {changed} 0.1, not "):
            advance(assignment, [])
    finally:
        versions.cache_clear()
