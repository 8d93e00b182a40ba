"""`e.expected` and `e.variance`, against sums over the next state."""

from itertools import product

import numpy as np
import pytest
from hypothesis import strategies as st

from linrl import DiscountedMDP, FiniteMDP
from properties.harness.declare.comparison import ClaimError
from tests.properties.runs.test_every_setting import MOVES, PAID, Means, Softmax, only_block

RNG = np.random.default_rng(0)
MODEL = FiniteMDP(RNG.dirichlet(np.ones(4), (3, 4, 2)), RNG.random((3, 4, 2)))
DISCOUNTED = st.just(DiscountedMDP(MOVES, PAID, start=[1, 0], discount=0.5))


@pytest.mark.parametrize("shape", [(7, 4, 4), (4, 4), (4,)])
def test_they_are_the_mean_and_the_variance_of_the_next_steps_values(shape):
    e, values = only_block(st.just(MODEL), episodes=7, agent=Softmax), np.random.default_rng(1).random(shape)
    mean, variance = e.expected(values), e.variance(values)
    assert mean.shape == variance.shape == e.q.shape
    for k, h, s, a in product(*map(range, e.q.shape)):
        law, later = MODEL.transitions[h, s, a], np.broadcast_to(values, (7, 4, 4))[k, h + 1]
        assert mean[k, h, s, a] == pytest.approx(law @ later)
        assert variance[k, h, s, a] == pytest.approx(law @ later**2 - (law @ later) ** 2)


def test_they_serve_a_kernels_run_too():
    e = only_block(st.just(MODEL), episodes=7, beta=0.1)
    np.testing.assert_allclose(MODEL.rewards + e.expected(e.v), e.backup)


def test_the_discount_is_left_to_the_claim():
    e = only_block(DISCOUNTED, episodes=9, agent=Softmax)
    np.testing.assert_allclose(PAID + 0.5 * e.expected(e.v), e.backup)
    np.testing.assert_allclose(e.expected([0, 1])[0, 0], MOVES[..., 1])


def test_a_small_variance_of_large_values_does_not_cancel():
    e = only_block(DISCOUNTED, episodes=1, agent=Softmax)
    np.testing.assert_allclose(e.variance([1e9, 1e9 + 1])[0, 0], MOVES[..., 0] * MOVES[..., 1])


def test_an_infinite_value_counts_only_where_it_can_be_reached():
    e = only_block(DISCOUNTED, episodes=1, agent=Means)
    assert e.expected([2, np.inf])[0, 0].tolist() == [[np.inf, np.inf], [2, np.inf]]


@pytest.mark.parametrize("method", ["expected", "variance"])
def test_values_without_the_last_step_are_refused(method):
    e = only_block(st.just(MODEL), episodes=7, agent=Softmax)
    with pytest.raises(ClaimError, match=f"`{method}` was given the shape \\(7, 3, 4\\)"):
        getattr(e, method)(e.v[:, :-1])
