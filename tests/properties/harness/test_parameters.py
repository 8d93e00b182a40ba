"""A dict of parameters, of which later ones may depend on earlier ones."""

from fractions import Fraction

import numpy as np
import pytest

from linrl import optimal_values, policy_values
from properties.exact import read, require
from properties.harness import Setting, at_most, claim, less_than
from properties.harness.declare.comparison import ClaimError
from properties.harness.search import draw
from properties.strategies import integers, policies, reals, tabular_mdps
from tests.judging import judged

CHOOSE = {"n": integers(1, 30), "k": lambda n: integers(0, n), "rest": lambda k, n, unused=1: n - k}


def test_a_function_gives_a_strategy_or_a_value_from_earlier_parameters():
    drawn = draw(Setting(CHOOSE).strategy, 200, seed=0)
    assert all(0 <= each["k"] <= each["n"] and each["rest"] == each["n"] - each["k"] for each in drawn)
    assert max(each["k"] for each in drawn) > 20


def test_a_parameter_takes_the_place_of_a_default():
    drawn = draw(
        Setting({"n": integers(1, 30), "twice": lambda n=0, factor=2: factor * n}).strategy, 9, seed=0
    )
    assert [each["twice"] for each in drawn] == [2 * each["n"] for each in drawn]


def test_a_range_that_begins_at_another_parameter_is_stated_from_its_least():
    over = {"d": integers(1, 1000), "T": lambda d: integers(d, 10**9)}
    assert judged(lambda d, T: at_most(d, T), over).by_size["T"]["stated"] == [1, 10**9]


def test_such_a_claim_is_searched_to_its_corner_and_is_never_proved():
    true = judged(lambda n, k, rest: at_most(k * rest, 225), CHOOSE, "standard", effort=0.1)
    assert (true.verdict, true.proof, true.tightness) == ("holds", None, 1)
    false = judged(lambda n, k, rest: less_than(k * rest, 225), CHOOSE, "standard", effort=0.1)
    assert read(false.witness["instance"]) == {"n": 30, "k": 15, "rest": 15}


def test_a_policy_fits_its_model():
    def loses_nothing(model, policy):
        return at_most(optimal_values(model).v, policy_values(model, policy).v)

    result = judged(loses_nothing, {"model": tabular_mdps(), "policy": policies})
    assert result.verdict == "refuted"
    instance = read(result.witness["instance"])
    assert np.shape(instance["policy"]) == np.shape(instance["model"]["rewards"])[:2]


@pytest.mark.parametrize(
    ("over", "message"),
    [
        ({"k": lambda n: integers(0, n), "n": integers(1, 9)}, "function of `n`, but no earlier parameter"),
        ({"n": integers(1, 9), "k": lambda m: integers(0, m)}, "function of `m`, but no earlier parameter"),
        ({"n": integers(1, 9), "k": lambda k: k}, "function of `k`, but no earlier parameter"),
        ({"k": lambda n=3: n, "n": integers(1, 9)}, "function of `n`, but no earlier parameter"),
        ({"n": integers(1, 9), "k": integers}, "Call it first"),
        ({"n": integers(1, 9), "k": max}, "Call it first"),
    ],
)
def test_a_function_of_anything_else_is_refused(over, message):
    with pytest.raises(ClaimError, match=message):
        claim("c", over=over)


def test_a_function_that_crashes_is_an_error():
    over = {"n": integers(0, 3), "share": lambda n: 1 / n}
    assert judged(lambda n, share: at_most(share, 1), over).verdict == "error"


def test_a_recheck_reads_them_exactly_and_can_veto_a_refutation():
    def recheck(witness):
        x = read(witness["instance"])["x"]
        require(isinstance(x, Fraction) and x * x > 2, "x² is at most 2")
        return "In fractions, x² exceeds 2."

    right = judged(lambda x: at_most(x * x, 2), {"x": reals(0, 3)}, recheck=recheck)
    assert (right.verdict, right.witness["recheck"]) == ("refuted", "In fractions, x² exceeds 2.")
    miscopied = judged(lambda x: at_most(x * x, 1), {"x": reals(0, 1.4)}, recheck=recheck)
    assert miscopied.verdict == "error"
    assert "x² is at most 2" in miscopied.message


@pytest.mark.parametrize("answer", [False, True, np.False_])
def test_a_recheck_that_answers_yes_or_no_is_an_error(answer):
    result = judged(lambda x: at_most(x, 1), {"x": reals(0, 3)}, recheck=lambda witness: answer)
    assert result.verdict == "error"
    assert "should return a sentence" in result.message
