"""Named parameters, checks from a script, best constants, and papers."""

import math

import numpy as np
import pytest
from hypothesis import strategies as st

from linrl import InputError
from properties.harness import Paper, Setting, at_least, at_most, claim, equal
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.suite import distinct_checks
from properties.harness.results.witness import replay
from properties.harness.search import draw
from properties.strategies import integers, reals

POSITIVE = {"x": reals(0), "a": reals(0), "b": reals(0)}


def solving(c):
    @claim("solve", over=POSITIVE)
    def solve(x, a, b):
        """x ≤ a√x + b gives x ≤ a² + cb."""
        return at_most(x, a * a + c * b, given=x <= a * np.sqrt(x) + b)

    return solve


def test_a_dict_names_the_parameters_and_the_witness():
    assert solving(2).check(profile="quick").verdict == "holds"
    result = solving(1.8).check()
    assert [name for name, _ in result.witness["instance"]["value"]] == ["x", "a", "b"]
    assert replay(solving(1.8).checks[0], result.witness).reproduced
    lines = repr(result).splitlines()
    assert lines[:2] == ["✗ refuted: solve (printed)", "  x ≤ a√x + b gives x ≤ a² + cb."]
    assert lines[3].startswith("  Counterexample: x = ")


def test_a_failure_probability_takes_the_parameters_that_it_names():
    @claim("tail", over={"delta": reals(0.05, 0.2), "scale": 0.6}, failure_probability=lambda delta: delta)
    def tail(delta, scale, rng):
        return at_most(rng.exponential(), scale * math.log(1 / delta))

    result = tail.check(profile="quick")
    assert result.verdict == "refuted"
    assert result.trials["allowed"] == dict(result.witness["instance"]["value"])["delta"]


@pytest.mark.parametrize(
    ("over", "cause"),
    [
        ({"y": reals()}, r"takes \(x\), but should take \(y\)"),
        ({"x": reals}, "Call it first"),
        ({}, "a dict"),
    ],
)
def test_a_wrong_dict_is_refused(over, cause):
    with pytest.raises(ClaimError, match=cause):
        claim("c", over=over)(lambda x: at_most(x, 1))


def test_numbers_include_their_ends_and_span_magnitudes():
    seen = []
    claim("c", over={"x": reals(1), "n": integers(0)})(
        lambda x, n: seen.append((x, n)) or at_most(0.0, x + n)
    ).check(profile="quick")
    x, n = np.array([pair for pair in seen if type(pair[0]) is float]).T
    assert (x.min(), n.min()) == (1, 0)
    assert 1e15 < x.max() <= 1e30
    assert 1e9 < n.max() <= 2**53
    assert set(draw(integers(0.5, 2.5), 2, seed=0)) == {1, 2}


@pytest.mark.parametrize("make", [lambda: reals(2, 1), lambda: reals("0"), lambda: integers(0.2, 0.8)])
def test_an_empty_range_is_refused(make):
    with pytest.raises(InputError):
        make()


def test_of_several_settings_a_check_gives_the_worst():
    settings = [Setting(reals(0, 1), "small"), Setting(reals(0, 9), "large")]
    assert claim("c", over=settings)(lambda x: at_most(x * x, x)).check(profile="quick").regime == "large"


@pytest.mark.parametrize(
    ("function", "best"),
    [
        (lambda x: at_most(min(1, x), np.log1p(x)), 1 / math.log(2)),
        (lambda x: at_most(np.log(1 + x), 40 * np.sqrt(x)), 0.8047 / 40),
        (lambda x: at_least(1 + x * x, 1000 * x), 500),
    ],
)
def test_the_best_constant_comes_with_its_instance(function, best):
    found = claim("c", over={"x": reals(1e-3, 50)})(function).best_constant(profile="quick")
    assert found.needed <= found.factor == pytest.approx(best, rel=2e-3)
    sides = function(**found.instance)
    ratio = sides.left / sides.right if sides.relation == "≤" else sides.right / sides.left
    assert ratio == pytest.approx(found.needed)


def test_the_best_constant_of_a_tail_bound_is_its_quantile():
    tail = claim("c", over=st.none(), failure_probability=0.05)(lambda _, rng: at_most(rng.exponential(), 1))
    assert tail.best_constant(profile="quick").factor == pytest.approx(math.log(20), rel=0.12)


def test_a_bound_of_the_wrong_order_has_no_best_constant():
    assert (
        claim("c", over=reals(0, 1))(lambda x: at_most(1, x)).best_constant(profile="quick").factor
        == math.inf
    )
    for function in (lambda x: equal(x, 2 * x), lambda x: at_most(-1 - x, 0)):
        with pytest.raises(ClaimError):
            claim("c", over=reals(1, 2))(function).best_constant(profile="quick")


def test_papers_have_their_own_names_and_bring_what_they_use():
    borrowed = claim("borrowed", over=st.none())(lambda _: at_most(0, 1))
    lemma = claim("lemma", source="Lemma 1", over=st.none(), uses=[borrowed])(lambda _: at_most(0, 1))
    one, other = Paper("one", "The first", [lemma]), Paper("other", "The second", [lemma])
    assert [(c.name, c.paper) for c in one] == [("lemma", "The first"), ("borrowed", None)]
    assert list(distinct_checks([*one, *other])) == [
        "one-lemma-lemma-1-printed",
        "borrowed-printed",
        "other-lemma-lemma-1-printed",
    ]
