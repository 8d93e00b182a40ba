"""The exact rechecks confirm every known refutation, and no doctored one."""

import json
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from flint import ctx

from linrl import load_model
from properties.exact import (
    ExactSides,
    enclose,
    maximum,
    minimum,
    norm,
    precisely,
    read,
    show,
    sqrt,
)
from properties.harness.compare.codec import encode
from properties.harness.declare.options import Options
from properties.harness.declare.subject import Subject
from properties.harness.judge.checks import judge_round
from properties.harness.search import draw
from properties.papers.he_zhou_gu_2021.rechecks import Unconfirmed, recheck
from properties.papers.he_zhou_gu_2021.rechecks.algorithms import ExactRun
from properties.papers.he_zhou_gu_2021.rechecks.histories import follow
from properties.papers.he_zhou_gu_2021.shared.algorithm_1 import LSVI_SHARP, small_ridge, twin_actions
from properties.papers.he_zhou_gu_2021.shared.algorithm_2 import VTR_SHARP, VTR_UNCLIPPED
from tests.judging import CHECKS, paper_check, verdict

KNOWN_FALSE = [name for name, check in CHECKS.items() if check.setting.erratum and not check.setting.costly]

SMALL_RIDGE = ("elliptical-potential", "lsvi-ucb-printed-any-ridge")
POTENTIAL = ("elliptical-potential", "no-clip")
CONFIDENCE = ("confidence-set", "no-clip")
OPTIMISM = ("optimism-lemma", "no-clip")


@cache
def _stored(words):
    return json.dumps(verdict(paper_check(*words)).witness)


def witness(words, **changes):
    """A fresh copy of a check's witness, with some fields of its instance changed."""
    found = json.loads(_stored(words))
    found["instance"]["fields"].update(changes)
    return found


def witness_of(claim, run, history=None, allowed=None, **at):
    trials = allowed and {"allowed": allowed}
    return {
        "claim": claim,
        "instance": encode(run),
        "violation": {"at": at},
        "history": history,
        "trials": trials,
    }


@pytest.mark.parametrize("name", KNOWN_FALSE)
def test_every_known_refutation_carries_a_recheck(name):
    result = verdict(CHECKS[name])
    assert result.verdict == "refuted", result.message
    assert result.witness["recheck"]
    assert recheck(json.loads(json.dumps(result.witness))) == result.witness["recheck"]


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        (SMALL_RIDGE, "= 4 > 2d log(1 + k/λ) = 3.21888"),
        (POTENTIAL, "= 61.6087 > 2d log(1 + k) = 1.38629"),
        (CONFIDENCE, "β_k = 194.21 in episode 2"),
        (CONFIDENCE, "fails with probability 1 > the 0.01 allowed"),
        (
            OPTIMISM,
            "Q* = 2 > Q^k = 1.23969 in episode 2 of this history, which has probability 1/4 > the 0.01",
        ),
    ],
)
def test_the_sentence_gives_both_sides(words, sentence):
    assert sentence in recheck(witness(words))


@pytest.mark.parametrize("setting", [LSVI_SHARP, VTR_SHARP, VTR_UNCLIPPED], ids=["lsvi", "vtr", "unclipped"])
def test_the_intervals_follow_the_engine(setting):
    for run in draw(setting.strategy, 12, 0):
        run = replace(run, episodes=3)
        block = next(run.blocks(0))
        with precisely():
            last, _ = follow(ExactRun(read(encode(run))), block.states.tolist(), block.actions.tolist())
        for h, s, a in last.plan.model.cells:
            q = last.plan.q[h][s][a]
            assert q.rad() < 1e-50
            assert float(q) == pytest.approx(
                block.q[-1, h, s, a], rel=1e-9 * block.conditioning[-1], abs=1e-9
            )


@pytest.mark.parametrize(("words", "changes"), [(SMALL_RIDGE, {"ridge": 1.0}), (POTENTIAL, {"clip": True})])
def test_a_repaired_statement_is_not_confirmed_false(words, changes):
    with pytest.raises(Unconfirmed, match="holds here"):
        recheck(witness(words, **changes))


@pytest.mark.parametrize(
    ("states", "actions", "problem"),
    [
        ([0, 1, 2, 2, 2], [0, 0, 0, 0], "impossible"),
        ([1, 2, 2, 2, 2], [0, 0, 0, 0], "impossible"),
        ([0, 1, 2, 2, 2], [1, 0, 0, 0], "not greedy"),
    ],
)
def test_a_wrong_history_is_not_confirmed(states, actions, problem):
    doctored = witness(OPTIMISM)
    doctored["history"]["states"][0], doctored["history"]["actions"][0] = states, actions
    with pytest.raises(Unconfirmed, match=problem):
        recheck(doctored)


@pytest.mark.parametrize(
    ("words", "changes", "problem"),
    [
        (SMALL_RIDGE, {"features": [[[2.0]]], "measures": [[[0.5]]]}, "‖φ‖ > 1"),
        (SMALL_RIDGE, {"features": [[[0.5]]], "measures": [[[2.0]]]}, "‖θ"),
        (SMALL_RIDGE, {"measures": [[[1 - 1e-9]]]}, "sum to"),
        (SMALL_RIDGE, {"reward_weights": [[-0.5]]}, "a reward"),
        (SMALL_RIDGE, {"reward_weights": [[1.5]]}, "‖μ‖"),
        (POTENTIAL, {"weight_bound": 0.5}, "C_θ"),
        (POTENTIAL, {"features": [[[[2.0]], [[2.0]]]], "weights": [[0.5]] * 3}, "‖φ_V‖"),
    ],
)
def test_an_invalid_model_is_not_confirmed(words, changes, problem):
    doctored = witness(words)
    doctored["instance"]["fields"]["model"]["fields"].update(changes)
    with pytest.raises(Unconfirmed, match=problem):
        recheck(doctored)


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        (("value-before-clip", "printed"), {"beta": 0.5}),
        (("bellman-optimality", "printed"), {"actions": [[1], [1]]}),
        (("summing-levels", "lsvi-ucb-printed"), {"gap_min": 1.0}),
        (("log-delta-step", "printed"), {"delta": 0.9}),
    ],
)
def test_a_step_is_not_confirmed_false_where_it_holds(words, changes):
    with pytest.raises(Unconfirmed, match="holds here"):
        recheck(witness(words, **changes))


@pytest.mark.parametrize(
    ("words", "place"),
    [
        (("noise-sum", "no-clip"), {"h": 4}),
        (("bonus-sum", "no-clip"), {"h": 4}),
        (("overestimate-ceiling", "no-clip"), {"h": 4}),
        (("estimation-error", "no-clip"), {"s": 2}),
        (("cauchy-schwarz", "printed"), {"h": 2}),
        (("peeling-appendix-c.2", "printed"), {"a": 1}),
    ],
)
def test_a_violation_in_the_wrong_place_is_not_confirmed(words, place):
    doctored = witness(words)
    doctored["violation"]["at"].update(place)
    with pytest.raises(Unconfirmed, match="holds here"):
        recheck(doctored)


@pytest.mark.parametrize("steps", [1, 2, 4, 8])
def test_the_few_lengths_that_the_natural_logarithm_covers_are_not_confirmed(steps):
    with pytest.raises(Unconfirmed, match="holds here"):
        recheck({"claim": "regret-peeling", "instance": steps})


def test_a_level_with_a_positive_bound_is_not_confirmed():
    doctored = witness(("count-bound", "lsvi-ucb-printed-every-n"))
    doctored["violation"]["label"] = "n=0"
    with pytest.raises(Unconfirmed, match="holds here"):
        recheck(doctored)


def test_a_failure_that_is_rare_enough_is_not_confirmed():
    doctored = witness(OPTIMISM)
    doctored["trials"]["allowed"] = 0.9
    with pytest.raises(Unconfirmed, match="probability at most"):
        recheck(doctored)


def test_sides_that_cannot_be_separated_are_not_confirmed():
    with pytest.raises(Unconfirmed, match="cannot be separated"):
        ExactSides("left", sqrt(2) ** 2, "right", Fraction(2)).refutation()


@pytest.mark.parametrize(
    ("x", "shown"),
    [
        (100.0, "100"),
        (0.5, "0.5"),
        (0.0, "0"),
        (1e17, "1e+17"),
        (-1.05e-20, "-1.05e-20"),
        (12000.0, "12000"),
        (2 / 3, "0.666667"),
    ],
)
def test_a_number_is_shown_without_trailing_zeros(x, shown):
    assert show(x) == shown


def test_intervals_that_overlap_or_hold_zero_are_still_enclosed():
    wide, one = enclose(-1).union(enclose(2)), enclose(1)
    assert all(maximum([wide, one]).contains(x) for x in (1, 2))
    assert all(minimum([wide, one]).contains(x) for x in (-1, 1))
    assert minimum([wide + 3, one]).is_exact()
    assert norm([wide]).is_finite()
    assert all(norm([wide]).contains(x) for x in (0, 2))


def test_the_worst_subset_is_rechecked_given_its_history():
    run = replace(small_ridge(), episodes=4)
    history = run.sample_path(None, 4)
    assert "= 4 >" in recheck(witness_of("elliptical-potential", run, history, size=1, h=0))
    assert recheck(witness_of("elliptical-potential", run, size=1, h=0)) is None
    with pytest.raises(Unconfirmed, match="holds here"):
        recheck(witness_of("elliptical-potential", run, history, size=4, h=0))


@pytest.mark.parametrize(("claim", "factor"), [("optimism", 4), ("confidence-set", 1)])
def test_witness_l_fails_after_a_multiple_of_beta_squared_episodes(claim, factor):
    run = twin_actions()
    k = round(factor * run.task().beta(1) ** 2)
    assert "probability 1 >" in recheck(witness_of(claim, run, allowed=0.05, k=k + 99, h=0, s=0, a=1))
    with pytest.raises(Unconfirmed, match="holds here"):
        recheck(witness_of(claim, run, allowed=0.05, k=k - 99, h=0, s=0, a=1))


def test_a_long_run_whose_path_may_change_is_left_alone():
    assert recheck(witness_of("optimism", twin_actions(2.0**-10), k=30_000_000, h=0, s=0, a=1)) is None


def test_witness_l_breaks_the_repaired_assumption():
    doctored = witness_of("optimism", twin_actions(), k=30_000_000, h=0, s=0, a=1)
    doctored["instance"]["fields"]["model"]["fields"]["measure_bound"] = "repaired"
    with pytest.raises(Unconfirmed, match="repaired"):
        recheck(doctored)


def test_the_global_precision_is_left_alone():
    assert recheck(witness(OPTIMISM))
    assert ctx.prec == 53


def test_a_users_large_model_is_refuted_without_a_recheck():
    lake = Subject(load_model("gym:FrozenLake-v1", 5))
    result = judge_round(paper_check("value-before-clip", "printed"), Options(1, "quick"), 1, lake)
    assert (result.verdict, result.witness["recheck"]) == ("refuted", None)
