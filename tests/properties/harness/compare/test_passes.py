"""Costly checks of one setting share their runs, in lanes, and come to what each would alone."""

import json
from collections import Counter
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import strategies as st

from linrl.engine import Lockstep
from properties.cli import main
from properties.harness import Figure, Setting, at_most, claim
from properties.harness.compare.checkpoints import Paused
from properties.harness.declare.options import Options
from properties.harness.judge import attempts
from properties.harness.judge.checks import Round, judge_round, judge_rounds
from properties.harness.judge.rounds import merge
from properties.runs import Run
from properties.runs import run as run_module
from tests.linrl.engine.test_lockstep import dyadic

MODELS = st.integers(0, 200).map(lambda seed: dyadic("lsvi-ucb", seed))
SETTING = Setting(st.builds(Run, MODELS, st.integers(1000, 1500), beta=st.floats(0.5, 3)), costly=True)
OPTIONS = Options(0, "quick")


def check(function, **options):
    return claim(function.__name__, over=SETTING, **options)(function).checks[0]


def widths(x):
    yield at_most(x.widths, 1)
    yield Figure("sum", x.so_far("sum", x.taken(x.widths).sum(axis=1))[-1])


def regret(x):
    """It gives the same name to another sum."""
    yield at_most(x.regret, x.horizon)
    yield Figure("sum", x.so_far("sum", x.regret + x.widths[:, 0, 0, 0])[-1])


def late(x):
    return at_most(x.k, 700)


def spoiling(x):
    if x.first > 1:
        x.regret[:] = 0
    return at_most(x.regret, 1e9)


def crashing(x):
    return at_most(x.k, 1e9 if x.first < 600 else None)


def noisy(x):
    return at_most(np.random.random(), 1)  # noqa: NPY002


@pytest.fixture(autouse=True)
def played(monkeypatch):
    """Counts the episodes played past each run's first block, by the number of runs in lockstep."""
    monkeypatch.setattr(run_module.Run, "longest_block", 256)
    monkeypatch.setattr(run_module.Run, "lanes", 4)  # whatever this CPU has
    monkeypatch.setattr(run_module, "worth_compiling", lambda *_: True)
    counts, advance = Counter(), Lockstep._advance

    def counted(pack, n, *rest):
        counts[len(pack.regrets)] += n * (pack.episodes > 0)
        return advance(pack, n, *rest)

    monkeypatch.setattr(Lockstep, "_advance", counted)
    return counts


def rounds(checks, count=7):
    return [Round(each, number + 1) for each in checks for number in range(count)]


def alone(work):
    return [asdict(judge_round(each.check, OPTIONS, each.number)) for each in work]


def test_one_pass_serves_every_claim(played):
    work = rounds([check(widths, failure_probability=0.05), check(regret), check(late)])
    judge_rounds(work, OPTIONS)
    assert {width for width, count in played.items() if count} - {1} == {4, 3}
    assert played[4] + played[3] <= 2 * (1500 - 256)
    assert [each.result.verdict for each in work] == ["holds"] * 14 + ["refuted"] * 7
    assert [asdict(each.result) for each in work] == alone(work)


@pytest.mark.parametrize(
    ("function", "verdict"), [(spoiling, "holds"), (crashing, "error"), (noisy, "error")]
)
def test_a_claim_that_misbehaves_harms_no_other(function, verdict):
    work = rounds([check(function), check(regret)], 3)
    judge_rounds(work, OPTIONS)
    assert [each.result.verdict for each in work] == [verdict] * 3 + ["holds"] * 3
    assert [asdict(each.result) for each in work] == alone(work)


@pytest.mark.parametrize("regroup", [lambda work: [work], lambda work: [[each] for each in work]])
def test_a_shared_pass_goes_on_from_its_marks_however_it_is_regrouped(regroup):
    work, pauses = rounds([check(widths), check(regret)], 3), 0
    for _ in range(2):
        with pytest.raises(Paused):
            judge_rounds(work, OPTIONS, seconds=0)
    for part in regroup(work):
        while not all(each.result for each in part):
            for each in part:
                each.marks = json.loads(json.dumps(each.marks))
            try:
                judge_rounds(part, OPTIONS, seconds=0)
            except Paused:
                pauses += 1
    assert 0 < pauses <= 3 * len(regroup(work))
    assert [asdict(each.result) for each in work] == alone(work)


SHARED = """
from properties.harness import claim
from tests.properties.harness.compare import test_passes as shared

stated = {"over": shared.SETTING, "failure_probability": 0.05}

@claim("widths", **stated)
def widths(x): return shared.widths(x)

@claim("regret", **stated)
def regret(x): return shared.regret(x)
"""


def test_an_audit_shares_runs_across_pauses_and_bounds_their_mean_rate(tmp_path, played, capsys, monkeypatch):
    monkeypatch.setattr(attempts, "THOROUGH_ROUNDS", 0)  # those rehearsals play episodes of their own

    def audit(*flags):
        assert main(["audit", str(file), "--seed=0", "--workers=1", f"--out={tmp_path}", *flags]) == 0
        return json.loads((tmp_path / "report.json").read_text())["results"]

    (file := tmp_path / "claims.py").write_text(SHARED)
    both = audit()
    assert sum(width * count for width, count in played.items()) <= 48 * (1500 - 256)
    assert [(r["verdict"], r["examples"], r["trials"]["runs"]) for r in both] == [("holds", 48, 48)] * 2
    assert "as a mean over the instances" in " ".join(capsys.readouterr().out.split())
    assert audit("-k", "widths", "--checkpoint=0.5") == both[1:]


def test_a_run_that_could_not_have_failed_is_not_counted():
    def sometimes(x):
        return at_most(x.regret, x.horizon, trivial=x.run.episodes % 2 == 1)

    work = rounds([check(sometimes, failure_probability=0.05)], 12)
    judge_rounds(work, OPTIONS)
    even = sum(each.result.episodes % 2 == 0 for each in work)
    result = merge([each.result for each in work])
    assert 0 < even < 12
    assert (result.examples, result.trials["runs"], sum(result.dropped.values())) == (even, even, 12 - even)
