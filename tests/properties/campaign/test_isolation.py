"""A claim that ends or stalls its process costs that claim alone, and no verdict outlives its code."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from properties.campaign.saved import SavedAudit, unfinished
from properties.cli import main
from tests import hanging

HEAD = """
import os, signal, time
from hypothesis import strategies as st
from properties.harness import Setting, at_most, claim
from properties.runs import runs
from properties.strategies import deterministic_mdps

N = st.integers(0, 100)
"""

FATAL = """
SHARED = Setting(runs(deterministic_mdps(), episodes=st.just(5), beta=1.0), costly=True)

@claim("aborts", over=SHARED)
def aborts(x):
    os.abort()

@claim("shares", over=SHARED)
def shares(x):
    return at_most(x.regret, x.horizon)

@claim("exits", over=N)
def exits(n):
    os._exit(0)

@claim("hangs", over=N)
def hangs(n):
    os.write(os.open("hanging", os.O_WRONLY | os.O_CREAT), b"%d" % os.getpid()), sum(range(10**18))

@claim("false", over=N)
def false(n):
    print("{}")
    return at_most(n, 10)
"""


HELD_CLOCK = Path(hanging.__file__).read_text() + "from properties.isolation import watchdog\n"


def command(folder, *words, program="linrl"):
    return subprocess.run(
        [Path(sys.executable).with_name(program), *words], cwd=folder, capture_output=True, text=True
    )


def test_a_claim_that_aborts_exits_or_hangs_is_named_and_the_audit_goes_on(tmp_path, monkeypatch):
    clock = "watchdog.monotonic = HeldClock(lambda: child_hangs('hanging'))"
    (tmp_path / "sitecustomize.py").write_text(HELD_CLOCK + clock)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    (tmp_path / "claims.py").write_text(HEAD + FATAL)
    flags = "--profile", "quick", "--seed", "1", "--workers", "1", "--timeout", "1", "--out", "out"
    done = command(tmp_path, "audit", "claims.py", *flags)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "--seed 1 --timeout 1" in done.stdout  # the command that repeats it
    found = {r["claim"]: r for r in json.loads((tmp_path / "out/report.json").read_text())["results"]}
    assert [found[name]["verdict"] for name in ("aborts", "exits", "hangs")] == ["error"] * 3
    assert "Abort" in found["aborts"]["message"]
    assert found["aborts"]["message"].endswith(": os.abort()")
    assert found["exits"]["message"] == "It ended its process, with exit status 0."
    assert "over 1 s on one instance" in found["hangs"]["message"]
    assert found["hangs"]["message"].endswith(", sum(range(10**18))")
    assert (found["false"]["verdict"], found["shares"]["comparisons"]) == ("refuted", 5)


def test_under_pytest_too(tmp_path):
    claims = FATAL[FATAL.index('@claim("exits"') :].replace("sum(range(10**18))", "hang()")
    clock = HELD_CLOCK + "watchdog.monotonic = HeldClock(main_thread_hangs)"
    (tmp_path / "test_claims.py").write_text(
        f"{clock}{HEAD}{claims}\n@claim('aborts', over=N)\ndef f(n): os.abort()"
    )
    flags = "-n", "1", "--linrl-profile=quick", "--linrl-seed=1", "--linrl-timeout=1", "--linrl-out=out"
    assert command(tmp_path, *flags, program="pytest").returncode == 1
    report = json.loads((tmp_path / "out/report.json").read_text())
    found = {r["claim"]: r["message"] for r in report["results"]}
    assert report["command"].endswith("--linrl-timeout=1")
    assert found["aborts"].startswith("Its pytest worker died")
    assert found["exits"].startswith("SystemExit: 0")
    assert found["hangs"].startswith("It spent over 1 s")
    assert found["false"] == "11, but should be ≤ 10"


def test_a_file_that_exits_as_it_loads_is_no_success(tmp_path, capsys):
    (tmp_path / "claims.py").write_text("import os\nos._exit(0)")
    assert main(["audit", str(tmp_path / "claims.py"), "--out", str(tmp_path / "out")]) == 2
    assert "claims.py, line 2: SystemExit" in capsys.readouterr().err


def test_an_error_ends_a_check_s_rounds(tmp_path):
    body = (
        "@claim('bad', over=N)\ndef bad(n):\n    with open(__file__ + '.log', 'a') as f: f.write('x')\n"
        "    raise KeyError"
    )
    (tmp_path / "claims.py").write_text(HEAD + body)
    flags = "--budget", "1e9", "--workers", "1", "--out", str(tmp_path / "out")
    assert main(["audit", str(tmp_path / "claims.py"), *flags]) == 1
    assert len((tmp_path / "claims.py.log").read_text()) < 5


IMPORTING = """
import bounds, numba, numpy, pathlib, sqlite3, tempfile

TABLE = numpy.loadtxt("table.csv")

@numba.njit(cache=True)
def same(n):
    return n

def spare():
    with open("log", "a") as log:
        log.write("read")
    open("log").close()
    with tempfile.NamedTemporaryFile() as scratch:
        open(scratch.name).close()
    sqlite3.connect("rows.db").close()
    return int(pathlib.Path(__file__).with_name("data").joinpath("spare.txt").read_text())

@claim("first", over=N)
def first(n):
    from package import late
    return at_most(same(n), bounds.MOST + late.SPARE + TABLE + spare())

@claim("second", over=N)
def second(n):
    if os.path.exists("stop"):
        os.remove("stop")
        os.kill(os.getppid(), signal.SIGKILL)
    return at_most(n, 100)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """One whose audit was killed after its first claim, and which has been moved since."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package").mkdir()
    files = {"claims.py": HEAD + IMPORTING, "bounds.py": "from deeper import MOST", "deeper.py": "MOST = 100"}
    (folder / "data").mkdir()
    files |= {"table.csv": "0", "data/spare.txt": "0", "rows.db": ""}
    for name, text in {**files, "package/late.py": "SPARE = 0", "unused.py": "", "stop": ""}.items():
        (folder / name).write_text(text)
    assert command(folder, "audit", "claims.py", "--profile", "quick", "--workers", "1").returncode < 0
    return folder.rename(folder.with_name("moved"))


def test_no_resuming_after_a_change_to_a_module_or_to_data(project, monkeypatch, capsys):
    monkeypatch.chdir(project)
    for name in ("bounds.py", "deeper.py", "package/late.py", "table.csv", "data/spare.txt", "rows.db"):
        text = Path(name).read_text()
        Path(name).write_text(text + "\nMOST = SPARE = -1")
        assert main(["audit", "--resume"]) == 2
        assert f"cannot resume: {name} has changed since" in capsys.readouterr().err
        Path(name).write_text(text)
    tracked = {name for name, _ in SavedAudit.read(unfinished(Path("reports/latest"))[0]).contents}
    assert {name for name in tracked if not name.endswith(".py")} == {
        "table.csv",
        "data/spare.txt",
        "rows.db",
    }
    for unused in ("unused.py", "log"):
        Path(unused).write_text("CHANGED = True")
    assert main(["audit", "--resume", "--workers", "1"]) == 0
    assert "Resuming with 1 " in capsys.readouterr().err


def test_data_that_changes_during_an_audit_stops_it(tmp_path):
    (tmp_path / "most.txt").write_text("100")
    (tmp_path / "claims.py").write_text(
        f"""{HEAD}
from pathlib import Path

@claim("first", over=N)
def first(n):
    return at_most(n, int(Path("most.txt").read_text()))

@claim("second", over=st.just(0))
def second(n):
    os.system("echo 1000 > most.txt")
    return first.function(n)
"""
    )
    done = command(tmp_path, "audit", "claims.py", "--profile", "quick", "--workers", "1", "--seed", "1")
    assert (done.returncode, "most.txt changed during the audit" in done.stderr) == (2, True)
