"""Bandits, feature sequences and discounted MDPs: valid, awkward, steerable, and fit for witnesses."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from numpy.testing import assert_allclose, assert_array_equal

from linrl import FiniteMDP, InputError
from properties.harness import at_most, claim
from properties.harness.compare.codec import RECORDS, decode
from properties.harness.compare.rounding.precise import Arithmetic
from properties.harness.results.witness import replay
from properties.harness.search import draw
from properties.strategies import (
    AdaptiveFeatures,
    DiscountedMDP,
    LinearBandit,
    adaptive_features,
    discounted_mdps,
    feature_sequences,
    linear_bandits,
    stationary_policies,
)

TWO_STATES = DiscountedMDP(
    np.array([[[1.0, 0], [0, 1]], [[0, 1], [0, 1]]]), np.array([[0.5, 0], [1, 1]]), np.array([1.0, 0]), 0.75
)


def norms(x):
    return np.linalg.norm(x, axis=-1)


def share(instances, condition):
    return np.mean([bool(condition(each)) for each in instances])


def test_feature_sequences_are_bounded_and_awkward():
    drawn = draw(feature_sequences(length=(2, 6), bound=3), 150, seed=0)
    assert {x.shape for x in drawn} == set(product(range(2, 7), range(1, 5)))
    assert max(norms(x).max() for x in drawn) == 3
    wide = [x for x in drawn if x.shape[1] > 1]
    assert share(wide, lambda x: (norms(x) == 3).any()) > 0.5
    assert share(wide, lambda x: ((norms(x) > 0) & (norms(x) < 1e-3)).any()) > 0.1
    assert share(wide, lambda x: (norms(np.diff(x, axis=0)) == 0).any()) > 0.1
    assert share(wide, lambda x: any(0 < step < 1e-3 for step in norms(np.diff(x, axis=0)))) > 0.1


@pytest.mark.parametrize(("length", "dimension"), [(5000, 3), (40, 1000)])
def test_large_sequences_fit_in_hypothesis(length, dimension):
    @settings(max_examples=3, database=None, suppress_health_check=[HealthCheck.too_slow])
    @given(feature_sequences(length=length, dimension=dimension))
    def fits(x):
        assert x.shape == (length, dimension)
        assert norms(x).max() <= 1

    fits()


def test_bandits_lie_in_the_ball_and_have_ties_and_tiny_gaps():
    drawn = draw(linear_bandits(), 150, seed=0)
    assert max(max(norms(b.arms).max(), norms(b.parameter)) for b in drawn) == pytest.approx(1, abs=1e-15)
    assert share(drawn, lambda b: (b.gaps == 0).sum() > 1) > 0.05
    assert share(drawn, lambda b: b.gaps.max() > 0.1 and ((b.gaps > 0) & (b.gaps < 1e-3)).any()) > 0.01
    assert share(drawn, lambda b: b.gaps.max() > 0.1) > 0.5


def test_a_bandit_pays_its_means_with_its_noise():
    bandit, rng = LinearBandit(np.eye(2), np.array([0.6, -0.2]), noise=0.5), np.random.default_rng(0)
    assert_allclose(bandit.gaps, [0, 0.8])
    rewards = bandit.pull(np.tile([0, 1], (10_000, 1)), rng)
    assert_allclose([rewards.mean(axis=0), rewards.std(axis=0)], [[0.6, -0.2], [0.5, 0.5]], atol=0.025)
    assert isinstance(bandit.pull(1, rng), float)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("widest", [[1, 0], [1, 0], [0, 0.6], [1, 0]]),
        ("aligned", [[1, 0], [0, 0.6], [0, 0.6], [0, 0.6]]),
        ("signed", [[1, 0], [0, -0.6], [1, 0], [0, 0.6]]),
        ("stopped", [[1, 0], [0, 0.6], [0, 0], [0, 0]]),
    ],
)
def test_each_rule_follows_the_past(rule, expected):
    features, _ = AdaptiveFeatures(np.diag([1, 0.6]), 4, rule, threshold=1.0).play([-1, 3, 1, 1])
    assert_array_equal(features, expected)


def test_no_rule_sees_the_noise_of_its_own_round():
    rng = np.random.default_rng(0)
    for instance in draw(adaptive_features(length=8, bound=2), 40, seed=0):
        features, noise = instance.play(rng)
        assert norms(features).max() <= 2
        assert_array_equal(instance.play([*noise[:4], *-9 * noise[4:]])[0][:5], features[:5])


def test_adaptive_features_break_a_bound_for_a_fixed_design():
    @claim("fixed-design", over=adaptive_features(length=20, dimension=1), failure_probability=0.1, effort=3)
    def bound(instance, rng):
        x, noise = instance.play(rng)
        return at_most(abs(noise @ x[:, 0]), 1.645 * np.sqrt(1 + (x**2).sum()))

    assert bound.check().verdict == "refuted"


def test_discounted_values_by_hand():
    assert_allclose(TWO_STATES.optimal_values().q, [[2.75, 3], [4, 4]])
    assert_allclose(TWO_STATES.policy_values([0, 0]).v, [2, 4])
    assert_allclose(TWO_STATES.occupancy([1, 0]), [[0, 0.25], [0.75, 0]])
    assert_allclose(TWO_STATES.occupancy(np.full((2, 2), 0.5)), [[0.2, 0.2], [0.3, 0.3]])


def test_discounted_mdps_are_valid_awkward_and_solved():
    drawn = draw(discounted_mdps(), 120, seed=0)
    for m in drawn:
        FiniteMDP(m.transitions, m.rewards[None], m.start)
        best = m.optimal_values()
        assert_allclose(best.v, (m.rewards + m.discount * m.transitions @ best.v).max(axis=1), rtol=1e-10)
        visits = m.occupancy(best.q.argmax(axis=1))
        assert_allclose((visits * m.rewards).sum(), (1 - m.discount) * m.start @ best.v, rtol=1e-9)
    gaps = [(best := m.optimal_values()).v[:, None] - best.q for m in drawn]
    assert share(gaps, lambda gap: ((gap > 1e-7) & (gap < 1e-3)).any()) > 0.03
    assert share(drawn, lambda m: m.discount > 0.99) > 0.2
    assert share(drawn, lambda m: ((m.transitions > 0) & (m.transitions < 0.01)).any()) > 0.03
    assert share(drawn, lambda m: len(m.start) > 1 and (m.transitions[-1, :, -1] == 1).all()) > 0.03


def test_discounted_values_keep_high_precision():
    v = Arithmetic().lift(DiscountedMDP(**vars(TWO_STATES) | {"discount": 0.25})).optimal_values().v
    assert abs(3 * v[1] - 4) < 1e-100


@pytest.mark.parametrize(
    ("strategy", "function", "small"),
    [
        (linear_bandits(), lambda b: at_most(b.gaps.max(), 1.95), lambda b: b.arms.shape == (2, 1)),
        (
            feature_sequences(length=(1, 4), dimension=3),
            lambda x: at_most(np.linalg.det(np.eye(3) + x[:3].T @ x[:3]), 7.8),
            lambda x: len(x) == 3,
        ),
        (
            adaptive_features(),
            lambda a: at_most((a.play(np.ones(a.length))[0] ** 2).sum(), 2.5),
            lambda a: a.length == 3,
        ),
        (
            discounted_mdps(),
            lambda m: at_most(m.optimal_values().v.max(), 0.97 / (1 - m.discount)),
            lambda m: m.rewards.size <= 4,
        ),
    ],
)
def test_a_near_miss_is_found_shrunk_and_replayed(strategy, function, small):
    false = claim("false", over=strategy, effort=5)(function)
    witness = json.loads(json.dumps(false.check(profile="quick").witness))
    assert replay(false.checks[0], witness).reproduced
    assert small(decode(witness["instance"], RECORDS))


def test_stationary_policies_cover_every_choice():
    assert {tuple(p) for p in draw(stationary_policies(TWO_STATES), 40, 0)} == set(product((0, 1), repeat=2))


@pytest.mark.parametrize(
    "make",
    [
        lambda: linear_bandits(arms=0),
        lambda: linear_bandits(noise=-1),
        lambda: feature_sequences(length=(3, 2)),
        lambda: feature_sequences(bound=0),
        lambda: feature_sequences(bound=float("nan")),
        lambda: adaptive_features(bound="1"),
        lambda: AdaptiveFeatures(np.eye(2), 3, "widest").play([1, 1]),
        lambda: AdaptiveFeatures(np.eye(2), 1, "wildest").play([1]),
        lambda: discounted_mdps(discount=1),
        lambda: discounted_mdps(discount=(0.9, 0.5)),
        lambda: discounted_mdps(discount=None),
        lambda: TWO_STATES.policy_values([0, 2]),
        lambda: TWO_STATES.policy_values([0]),
        lambda: TWO_STATES.occupancy([[1.5, -0.5], [1, 0]]),
    ],
)
def test_bad_arguments_are_refused(make):
    with pytest.raises(InputError):
        make()
