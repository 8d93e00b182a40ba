"""A user's own claims, in a folder outside this repository."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from linrl import save_model
from properties.campaign.loading import load
from properties.cli import main
from properties.harness.search import draw
from properties.strategies import linear_mdps
from tests.judging import CHECKS

ROOT = Path(__file__).parents[3]
HEADER = """\
from dataclasses import dataclass
import numpy as np
from hypothesis import assume, strategies as st
from hypothesis.extra.numpy import arrays
from properties.harness import *
from properties.runs import runs
from properties.strategies import linear_mdps, tabular_mdps
"""
MIXED = """
@dataclass
class Box:
    size: int

@claim("tuple", over=st.tuples(st.integers(0, 99), st.booleans()))
def pair(x): return at_most(x[0], 10)

@claim("dict", over=st.fixed_dictionaries({"size": st.integers(0, 99)}))
def mapping(x): return at_most(x["size"], 10)

@claim("dataclass", over=st.builds(Box, st.integers(0, 99)))
def record(x): return at_most(x.size, 10)

@claim("array", over=arrays(np.int16, (1, 2), elements=st.integers(0, 99)))
def array(x): return at_most(x[0, 1], 10)

@claim("float", over=st.floats(0, 99))
def number(x): return less_than(x, 11)

@claim("chance", over=st.integers(2, 5), failure_probability=0.05)
def chance(n, rng): return at_most(rng.integers(n), 0)

@claim("run", over=runs(linear_mdps(states=2, horizon=2), episodes=20, beta=0.0))
def no_regret(e): return at_most(e.so_far("regret", e.regret), 0)

@claim("true", over=st.floats(-9, 9))
def square(x): return equal((x + 1) ** 2, x * x + 2 * x + 1)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    load.cache_clear()


def linrl(*arguments):
    load.cache_clear()  # as in a new process
    return main([*arguments, *["--workers", "1"] * (arguments[0] == "audit")])


def audit(text, *flags, file="my_claims.py"):
    Path(file).write_text(text)
    return linrl("audit", file, "--seed", "1", "--profile", "quick", *flags)


def results(folder="reports/latest"):
    return json.loads(Path(folder, "report.json").read_text())["results"]


def verdicts():
    return {result["claim"]: result["verdict"] for result in results()}


def witnesses(folder="reports/latest"):
    return {path.name: json.loads(path.read_text()) for path in Path(folder).glob("witnesses/*")}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.slow
def test_any_strategy_shrinks_and_replays_alike_under_the_command_and_pytest():
    assert audit(HEADER + MIXED, file="test_mine.py") == 1
    false = ["tuple", "dict", "dataclass", "array", "float", "chance", "run"]
    assert verdicts() == {**dict.fromkeys(false, "refuted"), "true": "holds"}
    assert [witnesses()[f"{name}-printed.json"]["violation"]["left"] for name in false[:5]] == [11] * 5
    for workers in ("0", "2"):
        flags = ["--linrl-seed=1", "--linrl-profile=quick", f"--linrl-out=out{workers}", "-n", workers]
        done = subprocess.run([sys.executable, "-m", "pytest", *flags], capture_output=True, text=True)
        assert "7 failed, 1 passed" in done.stdout
        assert results(f"out{workers}") == results()
        assert witnesses(f"out{workers}") == witnesses()
        assert "test_mine.py" in Path(f"out{workers}/report.html").read_text()
    assert [linrl("replay", f"out2/witnesses/{name}") for name in witnesses()] == [0] * len(false)


@pytest.mark.parametrize(
    ("body", "verdict", "cause"),
    [
        ("at_most(x, 9)", "error", "neither returned nor yielded"),
        ("return x <= 9", "error", "type bool"),
        ("return np.arange(3) <= x", "error", "should return or yield comparisons"),
        ("return at_most(np.ones(2), np.ones(3))", "error", "left has shape (2,), right has shape (3,)"),
        ("assert x > 9", "error", "`assert` failed"),
        ("assert x <= 9", "error", "returned nothing"),
        ("return at_most(y, 9)", "error", "my_claims.py, line 10"),
        ("return at_most(np.nan, x)", "error", "not a finite number"),
        ("return at_most(next(once, 0), 0)", "error", "and then another"),
        ("return at_most(x, 9, given=x < 0)", "vacuous", "hypothesis was never met"),
        ("assume(x < 0)", "vacuous", "hypothesis was never met"),
    ],
)
def test_a_mistake_in_a_claim_is_named(capsys, body, verdict, cause):
    status = audit(f'{HEADER}once = iter([1])\n@claim("c", over=st.integers(0, 9))\ndef c(x): {body}')
    assert (status, verdicts()) == (int(verdict == "error"), {"c": verdict})
    assert cause in results()[0]["message"]
    assert verdict == "vacuous" or cause in " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('@claim("c", over=st.none())\ndef c(x, y): ...', "line 8: 'c' takes (x, y), but should take one"),
        ('@claim("c", over=st.none())\ndef c(): ...', "takes (), but should take one"),
        ('@claim("c", over=st.none())\ndef c(rng): ...', "takes (rng), but should take one"),
        ('@claim("c", over=[1, 2])\ndef c(x): ...', "must be a Hypothesis strategy"),
        ('@claim("c", over=tabular_mdps)\ndef c(x): ...', "Call it first"),
        ("import nonesuch", "line 8: ModuleNotFoundError"),
        ("def c(x:", "SyntaxError"),
        ("def c(x): ...", "has no claims"),
    ],
)
def test_a_mistake_in_a_file_is_refused(capsys, text, cause):
    assert audit(HEADER + text) == 2
    assert cause in capsys.readouterr().err


def test_other_claims_run_only_when_asked_for():
    Path("own_lemmas.py").write_text(HEADER + MIXED)
    Path("paper.py").write_text("from properties.claims import PAPER")
    Path("suite.py").write_text(HEADER + "import own_lemmas\nMINE = claims_of(own_lemmas)")
    assert load(("paper.py",)).checks.keys() == CHECKS.keys()
    assert len(load(("suite.py",)).checks) == 8
    assert audit("from own_lemmas import square") == 2
    del sys.modules["own_lemmas"]


def test_a_given_model_is_what_the_strategies_draw():
    save_model(draw(linear_mdps(states=6), 1, seed=0)[0], Path("model.npz"))
    text = """
@claim("six", over=tabular_mdps(states=2))
def six(model): return equal(model.states, 6)
@claim("other", over=st.just(1))
def other(x): return equal(x, 1)
"""
    assert audit(HEADER + text, "--model", "model.npz") == 0
    assert verdicts() == {"six": "holds", "other": "not-applicable"}


@pytest.mark.slow
def test_the_tutorial_goes_as_printed(capsys):
    def follow(session):
        """Run each command, and look for the lines shown under it, whatever their numbers."""
        statuses = []
        for command, *shown in (part.splitlines() for part in session.split("$ ")[1:]):
            program, *arguments = shlex.split(command)
            if program == "cp":
                shutil.copy(*arguments)
                continue
            statuses.append(linrl(*arguments))
            assert set(map(words, shown)) <= {"", *map(words, capsys.readouterr().out.splitlines())}
        return statuses

    def words(line):
        return " ".join(re.sub(r"\d[\d.]*k?", "N", line).split())

    draft, repair = blocks("tutorial.md", "python")
    attack, replay, retry = blocks("tutorial.md", "console")
    assert draft == (ROOT / "examples/tutorial/draft.py").read_text()
    Path("my_claims.py").write_text(draft)
    assert follow(attack + replay) == [1, 0]
    assert (
        Path(shutil.copy(ROOT / "examples/tutorial/repaired.py", "my_claims.py")).read_text().endswith(repair)
    )
    assert follow(retry) == [1, 0]
    assert results()[0]["tightness"] == 1


def test_the_references_examples_run():
    assert audit("\n".join(blocks("claims.md", "python"))) == 0
    assert sorted(result["verdict"] for result in results()) == [*["holds"] * 5, "refuted"]


def test_the_manuals_recheck_confirms_its_refutation():
    assert audit(blocks("your-paper.md", "python")[-1]) == 1
    assert results()[0]["counterexample"]["recheck"].startswith("In fractions, x² − x = ")


def test_the_examples_of_runs_hold():
    assert audit("\n".join(blocks("runs.md", "python"))) == 0
    assert verdicts() == {"my-optimism": "holds", "ucb-optimism": "holds"}


def test_the_readmes_lemma_is_refuted_as_shown(capsys):
    assert audit(blocks("../README.md", "python")[0], "--profile", "standard") == 1
    assert "Counterexample: x = " in capsys.readouterr().out


def test_the_references_table_names_real_attributes():
    tables = [part.split("\n\n")[0] for part in (ROOT / "docs/runs.md").read_text().split("| `e.` |")[1:]]
    rows = [row for table in tables for row in table.splitlines()[2:]]
    names = sorted({name for row in rows for name in re.findall(r"`(\w+)", row.split("|")[1])} - {"agent"})
    assert len(names) > 40
    text = f"""
@claim("c", over=runs(linear_mdps(), episodes=2), effort=0.1)
def c(e): return equal([getattr(e, name) is None for name in {names}], 0)
"""
    assert audit(HEADER + text) == 0
    assert verdicts() == {"c": "holds"}


def test_the_second_pack_holds_and_its_neighbours_do_not():
    assert linrl("audit", str(ROOT / "examples/more_lemmas.py"), "--seed", "0", "--profile", "quick") == 0
    assert [(r["verdict"], r["neighbour"]["refuted"]) for r in results()] == [("holds", True)] * 3


def test_a_paper_of_ones_own_runs_its_experiments():
    text = """
from properties.papers.he_zhou_gu_2021.experiments import figures
@claim("c", over=st.none())
def c(_): return at_most(0, 1)
def line(seed, profile):
    series = [figures.measured("y", [1, 2], [[1, 2], [3, seed]], "line")]
    panel = figures.panel("Panel", ("x", "linear"), ("y", "linear"), series)
    return {"id": "line", "title": "My line", "caption": profile, "panels": [panel]}
PAPER = Paper("mine", "My paper", [c], experiments={"line": line})
"""
    assert audit(HEADER + text) == 0
    page = Path("reports/latest/report.html").read_text()
    assert ([r["id"] for r in results()], "My paper" in page, "My line" in page) == (
        ["mine-c-printed"],
        True,
        True,
    )


def test_a_witness_replays_when_the_paper_is_named_in_another_file():
    Path("steps.py").write_text(HEADER + '@claim("c", over=st.none())\ndef c(_): return at_most(1, 0)')
    assert audit(HEADER + 'import steps\nPAPER = Paper("mine", "Mine", [steps.c])') == 1
    del sys.modules["steps"]
    assert linrl("replay", "reports/latest/witnesses/mine-c-printed.json") == 0
