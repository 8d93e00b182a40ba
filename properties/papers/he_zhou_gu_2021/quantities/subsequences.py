"""The episodes k₁ < k₂ < … of (6.4) and (D.7), which the proofs of Lemmas 6.2 and B.4 sum over."""

import math
from functools import cached_property

import numpy as np

from linrl.agents import lsvi_radius, vtr_radius
from linrl.arrays import Bools, Floats
from properties.harness.compare.totals import MODEL_ERROR
from properties.runs import Episodes
from properties.runs.layout import by_episode, lanes, onwards

from ..bounds import Problem

AXES = "k h n"


class Subsequences:
    """For each step h and level n, the episodes in which V*_h(s) − Q_h^{π_k}(s,a) ≥ 2ⁿ gap_min.

    Arrays have shape (episodes, H, levels), and row k describes the run as if it had ended there.
    """

    def __init__(self, x: Episodes, levels: np.ndarray | None = None) -> None:
        self.x, self.problem = x, Problem.of(x.run)
        self.levels = np.arange(self.problem.levels) if levels is None else levels
        self.thresholds = 2.0**self.levels * self.problem.gap_min
        suboptimality = x.visited(x.optimal.v)[:, :-1] - x.taken(x.q_policy)
        # Equality is common, at gap_min itself above all, and rounding must not decide it.
        floors = self.thresholds[:, None] * (1 - MODEL_ERROR / 10)
        self._chosen = by_episode(lanes(suboptimality)[:, None] >= floors)
        self.size = x.so_far("K′", self._chosen.astype(np.int64))

    def sum(self, name: str, terms: Floats) -> Floats:
        """The sum over the subsequence of `terms` (episodes, H)."""
        return self.x.so_far(name, self._chosen * terms[..., None])

    def sum_onwards(self, name: str, terms: Floats) -> Floats:
        """The sum over the subsequence, and over the steps from h on."""
        return self.sum(name, onwards(terms))

    @cached_property
    def confident(self) -> Bools:
        """Whether the confidence event has held, from step h on, in every episode of the subsequence."""
        return self.x.so_far("confident", self.x.confident[..., None] | ~self._chosen, np.logical_and)

    @cached_property
    def overestimate(self) -> Floats:
        """The sum of Q^k − Q^{π_k} at the pairs visited."""
        return self.sum("overestimate", self.x.taken(self.x.q) - self.x.taken(self.x.q_policy))

    @cached_property
    def noise(self) -> Floats:
        """The sum of ε from step h on."""
        return self.sum_onwards("ε", epsilon(self.x))

    @cached_property
    def bonuses(self) -> Floats:
        """The sum of twice the bonus from step h on."""
        return self.sum_onwards("bonuses", 2 * self.x.taken(self.x.bonus))

    @cached_property
    def noise_bound(self) -> Floats:
        """√(2K′H³ log(1/δ))."""
        return np.sqrt(2 * self.size * self.x.horizon**3 * np.log(1 / self.x.run.delta))

    @cached_property
    def bonus_bound(self) -> Floats:
        """2Hβ √(2K′d log(K′+1)), with the β of the last episode."""
        potential = 2 * self.x.dimension * np.log1p(self.size)
        return 2 * self.x.horizon * self.x.beta[:, None, None] * np.sqrt(self.size * potential)


def epsilon(x: Episodes) -> Floats:
    """ε_h^k (episodes, H): the expected value of V^k − V^{π_k} at the next state, less the value met."""
    return x.taken(x.backup - x.q_policy) - x.visited(x.v - x.v_policy)[:, 1:]


def largest_count(p: Problem, n: int) -> float:
    """The largest K′ ≤ K that satisfies (6.11). Iterating from K descends to it."""
    if p.weight_bound is None:
        beta = lsvi_radius(p.dimension, p.horizon, p.episodes, p.delta)
    else:
        beta = vtr_radius(p.dimension, p.horizon, p.weight_bound, p.delta, p.episodes)
    count, noise = p.episodes, math.sqrt(2 * p.horizon**3 * math.log(1 / p.delta))
    for _ in range(20):
        bonus = 2 * p.horizon * beta * math.sqrt(2 * p.dimension * math.log1p(count))
        count = min(count, ((noise + bonus) / (2**n * p.gap_min)) ** 2)
    return count
