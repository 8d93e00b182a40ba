"""A domain is called exhausted only if every instance in it was really tested."""

import random
import re

import numpy as np
import pytest
from hypothesis import strategies as st

from properties.harness import at_most
from tests.judging import judged, replays

GENERATOR = np.random.default_rng(1)


def lottery(p, rng):
    """It fails with probability p, if that is below 0.4, and has no near misses."""
    return at_most(rng.binomial(1, p) / p, 2.5)


def test_an_instance_that_looks_safe_is_tested_too():
    result = judged(lottery, st.sampled_from([0.5, 0.002]), failure_probability=1e-4)
    assert result.verdict == "refuted"
    assert replays(lottery, result, failure_probability=1e-4)


def test_a_hypothesis_that_no_pilot_meets_is_tested_too():
    def rare(n, rng):
        z = rng.normal()
        return at_most(z, 2.6, given=z > 2.5)

    assert judged(rare, st.integers(1, 2), failure_probability=2e-4).verdict == "refuted"


@pytest.mark.parametrize(("size", "ended"), [(3, "exhausted"), (40, "stalled")])
def test_exhausted_means_fresh_trials_of_each(size, ended):
    def true(n, rng):
        return at_most(rng.random(), 0.99)

    result = judged(true, st.integers(1, size), "standard", failure_probability=0.3, effort=0.2)
    assert (result.verdict, result.search_ended) == ("holds", ended)


def test_a_random_hypothesis_that_was_not_met_is_not_said_to_be_impossible():
    def unmet(n, rng):
        return at_most(n, 0, given=rng.random() < 1e-12)

    result = judged(unmet, st.integers(1, 2), failure_probability=0.1)
    assert result.verdict == "vacuous"
    assert re.search(r"not met in [\d,]+ trials", result.message)


class Box:
    def __init__(self):
        self.value = GENERATOR.random()


@pytest.mark.parametrize(
    "strategy",
    [
        st.integers(1, 3).map(lambda n: np.random.randn(n)),  # noqa: NPY002
        st.integers(1, 9).map(lambda n: random.random() if n == 7 else 0),
        st.floats(0, 1).map(lambda x: [x, GENERATOR.random()]),
        st.builds(lambda: GENERATOR.random()),
        st.builds(Box),
    ],
)
def test_a_strategy_with_randomness_of_its_own_is_an_error(strategy):
    result = judged(lambda x: at_most(0, 1), strategy)
    assert (result.verdict, "different instances for the same choices" in result.message) == ("error", True)


def seeded(seed):
    np.random.seed(seed)  # noqa: NPY002
    return np.random.randn(2)  # noqa: NPY002


@pytest.mark.parametrize(
    "strategy",
    [
        st.integers(0, 5).map(seeded),
        st.integers(0, 5).map(np.random.default_rng),
        st.builds(lambda: (object(), lambda: 1, float("nan"))),
        st.integers(0, 2).flatmap(lambda _: st.sampled_from([(object(), 1), (object(), 2)])),
    ],
)
def test_a_strategy_that_follows_its_choices_is_not(strategy):
    assert judged(lambda x: at_most(0, 1), strategy).verdict == "holds"
