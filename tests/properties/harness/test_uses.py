"""Which claims a file runs, and which claim a name stands for."""

from types import ModuleType

import pytest
from hypothesis import strategies as st

from properties.harness import Paper, Setting, at_most, claim
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.suite import Suite, audited, distinct_checks

UNIT = st.floats(0, 1)


def made(name, source="", over=UNIT, **options):
    return claim(name, source=source, over=over, **options)(lambda x: at_most(x, 1))


def test_a_used_claim_is_not_taken_for_another_of_its_name():
    one, two = made("bound", "Lemma 1"), made("bound", "Lemma 2")
    wider = claim("bound", source="Lemma 3", over=st.floats(0, 2))(one.function)
    for used, others in (two, [one]), (two, [one, two]), (wider, [one]):
        claims = [*others, made("main", uses=[used])]
        with pytest.raises(ClaimError, match=r"'main' uses the claim 'bound' of .*test_uses.py, line"):
            Paper("p", "P", claims)
        with pytest.raises(ClaimError, match="give one of them another name"):
            distinct_checks(claims)


def test_a_name_may_be_shared_where_it_is_clear():
    printed, repaired = made("bound"), made("bound", over=Setting(UNIT, reading="repaired"))
    paper = Paper("p", "P", [printed, repaired, made("main", uses=[printed])])
    assert len(distinct_checks([*paper, *Paper("q", "Q", [made("bound")])])) == 4


def test_sums_and_lists_of_suites_are_run_once():
    a, b, module = Suite([made("a")]), Suite([made("b")]), ModuleType("mine")
    for mine in a + b, [*a, *b], (a + b + a)[1:]:
        module.MINE = mine
        assert sorted(each.name for each in audited(module)) == ["a", "b"]
    module.PAPER = Paper("p", "P", a)
    assert [(each.name, each.paper) for each in audited(module)] == [("b", None), ("a", "P")]


@pytest.mark.parametrize(
    "allowed",
    [
        lambda delta, c=2: c * delta,
        lambda delta, **rest: rest["n"] * delta,
        lambda c=0.2: c,
        lambda instance, c=2: c * instance["delta"],
    ],
)
def test_a_failure_probability_keeps_its_defaults(allowed):
    state = claim("c", over={"delta": UNIT, "n": st.just(2)}, failure_probability=allowed)
    assert state(lambda delta, n, rng: at_most(delta, n)).failure_probability({"delta": 0.1, "n": 2}) == 0.2
