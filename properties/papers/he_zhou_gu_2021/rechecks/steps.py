"""Steps of the proofs, each written from the paper as what it asserts once an episode has ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from properties.exact import ROUNDING, ExactSides, Interval, enclose, log, sqrt

from .algorithms import Episode
from .histories import Assertions


def value_before_clip(episode: Episode) -> Assertions:
    """The first equality of (6.6) in `episode`, with Q^{π_k} added to both sides."""
    plan = episode.plan
    for h in range(plan.model.horizon):
        unclipped = episode.taken(plan.fit, h) + plan.beta * episode.taken(plan.width, h)
        yield {"h": h}, ExactSides("Q^k", episode.taken(plan.q, h), "⟨φ, w⟩ + β‖φ‖", unclipped, equal=True)


def value_range(episode: Episode) -> Assertions:
    """Appendix D.1 in `episode`: 0 ≤ V_{h+1}^k ≤ H."""
    plan, horizon = episode.plan, episode.plan.model.horizon
    for h in range(horizon):
        for s, value in enumerate(plan.v[h + 1]):
            yield {"h": h, "s": s}, ExactSides("V_{h+1}^k", value, "H", horizon)
            yield {"h": h, "s": s}, ExactSides("the floor", 0, "V_{h+1}^k", value)


def cauchy_schwarz(episode: Episode) -> Assertions:
    """Both inequalities of (D.4) in `episode`, the second only where θ is surely in the confidence set."""
    plan = episode.plan
    for h, s, a in plan.model.cells:
        at, width, radius = {"h": h, "s": s, "a": a}, plan.width[h][s][a], plan.radius(h)
        error = abs(plan.run.r[h][s][a] + plan.fit[h][s][a] - plan.backup(h, s, a))
        middle = "‖φ_V‖ + ‖θ_k − θ‖", width + radius
        yield at, ExactSides("|⟨φ_V, θ_k − θ⟩|", error, *middle)
        if radius <= plan.beta:
            yield at, ExactSides(*middle, "β_k‖φ_V‖", plan.beta * width)


def log_delta_step(episode: Episode) -> Assertions:
    """The first inequality in the proofs of Theorems 4.4 and 5.2, for a run that ends with `episode`."""
    run, model = episode.plan.run, episode.plan.model
    if episode.plan.k == run.episodes:
        regret = sum(_shortfall(each, 0) for each in episode.so_far)
        gaps = sum(each.taken(model.gaps, h) for each in episode.so_far for h in range(model.horizon))
        bound = 2 * enclose(gaps) + 16 * model.horizon**2 * log(run.delta) / 3 + 2
        yield {}, ExactSides("Regret(K)", regret, "2Σ gap + 16H² log(δ)/3 + 2", bound)


def bonus_sum(episode: Episode) -> Assertions:
    """(D.11), for a run that ends with `episode`."""
    for at, c in _subsequences(episode):
        yield at, ExactSides("I₁", c.bonuses(), "2Hβ_K √(2K′d log(K′+1))", c.bonus_bound())


def noise_sum(episode: Episode) -> Assertions:
    """(D.12), for a run that ends with `episode`."""
    for at, c in _subsequences(episode):
        yield at, ExactSides("I₂", c.noise(), "√(2K′H³ log(1/δ))", c.noise_bound())


def overestimate_ceiling(episode: Episode) -> Assertions:
    """(D.13), for a run that ends with `episode`."""
    for at, c in _subsequences(episode):
        total = sum(_overestimate(each, c.h) for each in c.episodes)
        yield at, ExactSides("Σ(Q^k − Q^π)", total, "its bound", c.noise_bound() + c.bonus_bound())


@dataclass(frozen=True)
class _Subsequence:
    """The episodes k₁ < k₂ < … of (D.7) for step h, in a run that ends with episode `last`."""

    last: Episode
    h: int
    episodes: list[Episode]

    def _onwards(self) -> list[tuple[Episode, int]]:
        return [(each, j) for each in self.episodes for j in range(self.h, self.last.plan.model.horizon)]

    def bonuses(self) -> Interval:
        return sum(2 * each.plan.beta * each.taken(each.plan.width, j) for each, j in self._onwards())

    def noise(self) -> Interval:
        return sum(_epsilon(each, j) for each, j in self._onwards())

    def bonus_bound(self) -> Interval:
        plan, size, d = self.last.plan, len(self.episodes), self.last.plan.model.dimension
        return 2 * plan.model.horizon * plan.beta * sqrt(2 * size * d * log(size + 1))

    def noise_bound(self) -> Interval:
        plan = self.last.plan
        return sqrt(2 * len(self.episodes) * plan.model.horizon**3 * log(1 / plan.run.delta))


def _subsequences(last: Episode) -> Iterator[tuple[dict[str, int], _Subsequence]]:
    """Those of each step and level. A shortfall within `ROUNDING` of its threshold counts as reaching it."""
    model = last.plan.model
    for h in range(model.horizon):
        for n in range(int(model.horizon / model.gap_min).bit_length()):
            threshold = 2**n * model.gap_min * (1 - ROUNDING)
            chosen = [each for each in last.so_far if _shortfall(each, h) >= threshold]
            yield {"h": h, "n": n}, _Subsequence(last, h, chosen)


def _shortfall(episode: Episode, h: int) -> Fraction:
    """V*_h − Q_h^{π_k} at the pair visited."""
    return max(episode.plan.model.q_star[h][episode.states[h]]) - episode.taken(episode.q_policy, h)


def _overestimate(episode: Episode, h: int) -> Interval:
    """Q_h^k − Q_h^{π_k} at the pair visited, which is V_h^k − V_h^{π_k} at its state."""
    if h == episode.plan.model.horizon:
        return enclose(0)
    return episode.taken(episode.plan.q, h) - enclose(episode.taken(episode.q_policy, h))


def _epsilon(episode: Episode, h: int) -> Interval:
    """ε_h^k of (D.9), where P(V^k − V^{π_k}) = r + PV^k − Q^{π_k}."""
    backup = episode.plan.backup(h, episode.states[h], episode.actions[h])
    return backup - enclose(episode.taken(episode.q_policy, h)) - _overestimate(episode, h + 1)
