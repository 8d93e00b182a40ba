import math

import numpy as np
import pytest
from scipy.stats import binom

from properties.harness.trials import statistics
from properties.harness.trials.statistics import Bets, upper_bound


def bets(values):
    made = Bets()
    for value in values:
        made.add(value)
    return made


@pytest.mark.parametrize("allowed", [0.01, 0.05, 0.5])
@pytest.mark.parametrize("weight", [1, 0.6, 30])
def test_evidence_has_expectation_one_at_the_claimed_mean(allowed, weight):
    evidence = np.exp([bets([weight] * n + [0] * (40 - n)).log_evidence(allowed) for n in range(41)])
    assert binom.pmf(range(41), 40, allowed / weight) @ evidence == pytest.approx(1)


def test_a_true_mean_is_refuted_no_more_often_than_the_level_whenever_one_looks():
    def ever_refuted(values):
        made = Bets()
        return any(made.add(value) or made.refutes(0.2, 0.5) for value in values)

    draws = np.random.default_rng(0).random((400, 60)) < 0.2
    assert 0 < np.mean([ever_refuted(row) for row in 1.0 * draws]) < 0.5


def test_the_lower_bound_is_below_the_exact_one_and_near_it():
    exact = 1 - upper_bound(9000, 10_000)
    assert 0.93 * exact < bets([1] * 1000 + [0] * 9000).lower_bound() < exact


def test_ninety_clean_runs_bound_the_rate_by_five_percent():
    assert upper_bound(0, 90) < 0.05 < upper_bound(0, 89)
    assert binom.cdf(3, 50, upper_bound(3, 50)) == pytest.approx(0.01)


def test_all_levels_together_stay_within_the_budget():
    spent = math.fsum(statistics.level(i, j) for i in range(1, 200) for j in range(1, 200))
    assert 0.98e-6 < spent * statistics.MOST_CHECKS <= 1e-6


def chance_of_a_bound(rate, bound, trials):
    """The exact chance that `bound` is ruled out at some time, when one looks after every trial."""
    alive, cleared = np.array([1.0]), 0  # by the number of failures
    for count in range(1, trials + 1):
        alive = np.convolve(alive, [1 - rate, rate])
        while statistics.rules_out(bound, cleared, count):
            cleared += 1
        alive[:cleared] = 0
    return 1 - alive.sum()


@pytest.mark.parametrize("rate", [0.01, 0.055, 0.55, 0.95])
def test_the_true_rate_is_seldom_ruled_out_whenever_one_looks(rate):
    assert 0.001 < chance_of_a_bound(rate, rate, 3000) <= 0.01


def test_a_rate_of_exactly_delta_is_soon_bounded():
    assert chance_of_a_bound(0.5, statistics.target(0.5), 4000) > 0.99


@pytest.mark.parametrize(("failures", "trials"), [(0, 1), (0, 10**7), (31, 60), (60, 60), (500, 10**4)])
def test_the_sequential_bound_is_above_the_exact_one_and_near_it(failures, trials):
    exact = upper_bound(failures, trials)
    assert exact <= statistics.sequential_bound(failures, trials) < 1.2 * exact


@pytest.mark.parametrize(("runs", "failures", "allowed"), [(60, 31, 0.5), (1, 0, 0.5), (100, 1, 0.05)])
def test_pooled_runs_that_fall_short(runs, failures, allowed):
    assert statistics.shortfall(statistics.rate_summary(runs, failures, allowed, pooled=True))
