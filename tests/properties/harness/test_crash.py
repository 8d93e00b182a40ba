"""A claim that crashes is an error that shows its input and leaves a witness."""

import json
import math
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

from properties.campaign.loading import load
from properties.cli import main
from properties.harness import Neighbour, Setting, at_most, claim
from properties.harness.compare.crash import ClaimCrashed
from properties.harness.declare.options import Options
from properties.harness.judge.attack import attack
from properties.runs import runs
from properties.strategies import linear_mdps, reals
from tests.judging import judged, replays

ROOT = Path(__file__).parents[3]
NUMBERS = st.integers(0, 1000)
COUNTS = st.integers(1, 50)


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda n: at_most(([0] * 42)[n], 1), "IndexError"),
        (lambda n: at_most(0 if n < 42 else math.nan, 1), "not a finite number"),
        (lambda n: at_most(0, 1) if n < 42 else sys.exit(0), "SystemExit"),
    ],
)
def test_a_crash_is_shrunk_shown_and_replayed(function, cause):
    result = judged(function, NUMBERS)
    assert (result.verdict, result.witness["format"], result.witness["instance"]) == ("error", 3, 42)
    assert cause in result.message
    assert "Input: 42" in result.message
    assert "Counterexample" not in repr(result)
    assert replays(function, result)
    assert not replays(lambda n: at_most(0, 1), result)
    assert not replays(lambda n: {}[n], result)


def test_an_attack_raises_the_instance_and_the_cause():
    check = claim("c", over=NUMBERS)(lambda n: at_most(-math.sqrt(41 - n), 1)).checks[0]
    with pytest.raises(ClaimCrashed) as caught:
        attack(check, Options(0, "quick"))
    assert (caught.value.instance, type(caught.value.__cause__)) == (42, ValueError)


@pytest.mark.parametrize("options", [{}, {"failure_probability": 0.1}, {"in_expectation": (0, 1)}])
def test_a_crash_on_a_rare_draw_replays(options):
    def function(n, rng):
        return at_most([0.25][int(rng.random() > 0.98)], 0.5)

    result = judged(function, st.integers(0, 3), "standard", **options)
    assert (result.verdict, "with the seed" in result.message) == ("error", True)
    assert replays(function, result, **options)


@pytest.mark.parametrize("setting", [Setting(st.just(1), pinned=[0]), Setting(st.just(0), costly=True)])
def test_a_crash_on_a_pinned_or_costly_instance_has_a_witness(setting):
    assert judged(lambda n: at_most(1 // n, 1), setting).witness["instance"] == 0


def test_a_crash_on_a_run_replays():
    def function(e):
        return at_most(e.regret[99], 9)

    result = judged(function, runs(linear_mdps(states=2, horizon=2), episodes=3), effort=0.1)
    assert result.verdict == "error"
    assert replays(function, result)


def test_a_crash_of_a_false_variant_is_not_blamed_on_the_claim():
    result = judged(lambda n: at_most(n, 1000), NUMBERS, neighbour=Neighbour("odd", variant=lambda n: {}[n]))
    assert (result.verdict, result.witness) == ("error", None)
    assert "the false variant 'odd' crashed: KeyError" in result.message


@pytest.mark.parametrize(
    ("side", "advice"),
    [
        (lambda x, y: -1 / (1 - y), [("y", "exclude_high")]),
        (lambda x, y: math.log(y), [("y", "exclude_low")]),
        (lambda x, y: -1 / x - 1 / y, [("x", "exclude_low"), ("y", "exclude_low")]),
        (lambda x, y: -math.sqrt(y - 0.5), []),
        (lambda x, y: np.ones(2) @ np.ones(3), []),
    ],
)
def test_an_end_of_a_range_is_named_only_if_it_is_to_blame(side, advice):
    over = {"x": reals(0, 1), "y": reals(0, 1), "n": COUNTS}
    result = judged(lambda x, y, n: at_most(side(x, y), n), over)
    lines = [line for line in result.message.splitlines() if "is an end of its range" in line]
    assert (result.verdict, len(lines)) == ("error", len(advice))
    for line, (name, keyword) in zip(lines, advice, strict=True):
        assert line.startswith(f"{name} = ")
        assert f"`{keyword}=True`" in line


def test_the_report_of_a_crash_renders_and_its_witness_replays(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sys, "path", [*sys.path])
    flags = ["--seed", "0", "--profile", "quick", "--workers", "1", "--out", str(tmp_path)]
    assert main(["audit", "tests/samples/witness-3/claims.py", *flags]) == 1
    printed = capsys.readouterr().out
    assert "Input: n = 3" in printed
    assert "linrl replay" in printed
    assert main(["report", str(tmp_path)]) == 0
    (result,) = json.loads((tmp_path / "report.json").read_text())["results"]
    for witness in (tmp_path / result["witness"], "tests/samples/witness-3/quotient-printed.json"):
        assert main(["replay", str(witness)]) == 0
    assert "Replayed: ZeroDivisionError" in capsys.readouterr().out
    load.cache_clear()
