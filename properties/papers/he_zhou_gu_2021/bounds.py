"""The right-hand sides of the counting lemmas and of the four theorems."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np

if TYPE_CHECKING:
    from properties.runs.setup import RunSetup

    from .quantities.learners import Contest

LSVI_CONSTANT = 6e4
"""The C at which "there exists a constant C" is tested: a round number above what solving (6.11) needs."""

VTR_CONSTANT = 512

TOTAL_FAILURE = 0.05

SPEAKS_FROM = "K at which the bound beats the trivial one"


@dataclass(frozen=True)
class Problem:
    """The numbers that a bound depends on. `weight_bound` is C_θ for UCRL-VTR, and None for LSVI-UCB."""

    dimension: int
    horizon: int
    gap_min: float
    episodes: float
    delta: float
    weight_bound: float | None = None

    @classmethod
    def of(cls, run: "RunSetup") -> Self:
        model = run.model
        assert run.gap_min is not None, "Assumption 3.3 needs a gap"
        bound = getattr(model, "weight_bound", None)
        return cls(model.dimension, model.horizon, run.gap_min, run.episodes, run.delta, bound)

    @property
    def linear(self) -> bool:
        return self.weight_bound is None

    @property
    def constant(self) -> float:
        return LSVI_CONSTANT if self.linear else VTR_CONSTANT

    @property
    def log_term(self) -> float:
        """log(2dT/δ)."""
        return math.log(2 * self.dimension * self.horizon * self.episodes) - math.log(self.delta)

    @property
    def scale(self) -> float:
        """C d³ H⁴ log(2dT/δ), or 512 C_θ² d² H⁴ log³(2dT/δ)."""
        d, log = self.dimension, self.log_term
        size = d**3 * log if self.weight_bound is None else (self.weight_bound * d) ** 2 * log**3
        return self.constant * self.horizon**4 * size

    @property
    def iota(self) -> float:
        return math.log(self.scale / self.gap_min**2)

    @property
    def levels(self) -> int:
        """The number of doubling intervals that cover [gap_min, H]."""
        return math.frexp(max(self.horizon / self.gap_min, 1))[1]

    def count_bound(self, n: Any) -> Any:
        """Lemmas 6.2 and B.4: x log x, for a level or an array of levels."""
        x = self.scale / (4.0**n * self.gap_min**2)
        return x * np.log(x)

    def gap_sum_bound(self) -> float:
        """Lemmas 6.3 and B.5."""
        return 4 * self.scale * self.iota / self.gap_min

    def leading_term(self) -> float:
        """The first term of Theorem 4.4 or 5.2."""
        factor = 9 if self.linear else 4097 / VTR_CONSTANT
        return factor * self.horizon * self.scale * self.iota / self.gap_min

    def regret_bound(self, *, printed: bool = False) -> float:
        """Theorem 4.4 or 5.2. As printed, the last term has log δ for log(1/δ)."""
        return self.leading_term() + 16 * self.horizon**2 * math.log(self.delta) / 3 * (1 if printed else -1)

    def failure_probability(self, *, printed: bool = False) -> float:
        """That of Theorem 4.4 or 5.2. The repaired one counts the intervals of both peelings in base 2."""
        steps = self.episodes * self.horizon
        gaps = math.log(self.horizon / self.gap_min) if printed else self.levels
        regrets = math.log(steps) if printed else math.ceil(math.log2(steps))
        return (2 * (self.episodes + 1) * self.horizon * max(gaps, 0) + regrets) * self.delta

    def at(self, episodes: float) -> Self:
        """At another K, with the δ that makes the theorem's failure probability `TOTAL_FAILURE`."""
        unit = replace(self, episodes=episodes, delta=1.0)
        return replace(unit, delta=TOTAL_FAILURE / unit.failure_probability())

    def threshold(self, bound: Any, per_episode: float) -> float:
        """The K from which `bound(problem)` is below the trivial `per_episode` · K."""
        return _threshold(replace(self, episodes=1e3, delta=1.0), bound, per_episode)

    def smallest_constant(self, value: float, factor: float = 1, n: int = 0) -> float:
        """The least C for which `value` ≤ `factor` · x log x, with the x of level `n`."""
        from scipy.special import lambertw

        x = math.exp(lambertw(value / factor).real)
        return self.constant * x * 4.0**n * self.gap_min**2 / self.scale


@lru_cache(256)
def _threshold(problem: Problem, bound: Any, per_episode: float) -> float:
    episodes = problem.episodes
    for _ in range(40):  # the bound grows like a power of log K, so this contracts
        before, episodes = episodes, max(bound(problem.at(episodes)) / per_episode, 1)
        if episodes == before:
            break
    return episodes


@dataclass(frozen=True)
class Sizes:
    """H, d, gap_min and K."""

    horizon: int
    dimension: int
    gap: float
    episodes: int = 1


def chosen_episodes(x: "Sizes | Contest") -> float:
    """The proof's K = δ/(32Δ²), with δ = 1/H and Δ = gap_min/2."""
    return 1 / x.horizon / (32 * (x.gap / 2) ** 2)


def quoted_bound(x: "Sizes | Contest", episodes: float) -> float:
    """The bound that the proof quotes from Zhou, Gu and Szepesvári."""
    delta = x.gap / 2
    learnt = math.sqrt(2) * episodes**1.5 * delta * math.sqrt(x.horizon)
    return x.horizon**2 / 20 * delta * x.dimension * (episodes - learnt)


def final_bound(x: "Sizes | Contest") -> float:
    """The Ω(Hd/gap_min) of the theorems, with the proof's constant."""
    return x.horizon * (x.dimension - 1) / (640 * x.gap)
