"""Lemma 6.2: few episodes of LSVI-UCB are far from optimal.

In the bound, `p.constant` is C and `p.log_term` is log(2dT/δ).

Three claims test it, in four checks:

- Read for every natural n, it is false because the bound turns negative.
- At n = 0 it is false for signed measures. That is an argument, which `rechecks` verifies, and no run.
- With both repaired, it is tried on short runs. They are vacuous: the bound is above K until K is in the
  hundreds of millions.
- So the deep profile adds one far run, on two arms with H = 1. Its bound is only just below K. It would catch
  an agent that hardly learns, but not a wrong power of H, d or the gap. The steps of the proof test those.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from properties.harness import Comparison, Erratum, Figure, at_most, claim
from properties.harness.compare.totals import MODEL_ERROR
from properties.runs import Episodes, Run
from properties.runs.layout import by_episode, lanes

from ..rechecks import recheck
from ..shared.algorithm_1 import LSVI_SHORT_AT_5_PERCENT, SIGNED_TWINS, Twins, far_run, two_arms
from ..shared.notation import NO_EFFECT, ONE_CHARACTER, THRESHOLD_FIGURE, Problem, union_over_episodes


def bound(p: Problem, n: Any) -> Any:
    """The bound for the numbers `p`, at a level or an array of levels `n`."""
    x = p.constant * p.dimension**3 * p.horizon**4 * p.log_term / (4.0**n * p.gap_min**2)
    return x * np.log(x)


RANGE_OF_N = Erratum(
    "typo",
    'Lemmas 6.2 and B.4 are stated for "n ∈ N". For all natural numbers they are false, whatever the constant: '
    "the bound x log x turns negative. Read as n ∈ [N], they leave out the n = 0 that the next lemma needs.",
    "Take n ∈ {0, …, N−1}.",
    title="The range of the level n",
    reading='"n ∈ N" is read as every natural number. If it means [N], the lemmas are not refuted here. '
    + ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)


class ShortEpisodes:
    """For each step h and level n, the episodes of `x` in which V*_h(s) − Q_h^{π_k}(s,a) ≥ 2ⁿ gap_min.

    The `levels` are by default those below N. `size` is the number K′ of such episodes. Arrays have shape
    (episodes, H, levels), and row k describes the run as if it had ended there.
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


LevelBound = Callable[[Problem, Any], Any]
"""A bound on K′, from the numbers and the level."""


def count_at_a_high_level(x: Episodes, bound: LevelBound) -> Comparison:
    """Compare K′ in the run `x` with `bound`, at the first level where x log x is negative."""
    p = Problem.of(x.run)
    level = math.floor(p.iota / math.log(4)) + 1
    counts = ShortEpisodes(x, np.array([level])).size[..., 0]
    return at_most(counts, bound(p, level), given=x.k == x.run.episodes, label=f"n={level}")


def counts_within(x: Episodes, bound: LevelBound) -> Iterator[Comparison | Figure]:
    """Compare K′ at the end of the run `x` with `bound`, at each step and each level below N."""
    short = ShortEpisodes(x)
    bounds = bound(short.problem, short.levels)
    if x.final:
        yield at_most(short.size[-1], bounds, trivial=[x.last <= bounds], axes="h n")
        yield Figure(THRESHOLD_FIGURE, short.problem.threshold(lambda p: bound(p, 0), 1))
        for n in short.levels:
            yield Figure("smallest C", short.problem.smallest_constant(short.size[-1, :, n].max(), n=int(n)))


@claim(
    "count-bound",
    source="Lemma 6.2",
    formula=r"K'_{h,n} \le x \log x, \quad x = \frac{C d^3 H^4 \log(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
    uses=["count-constraint", "solving-for-count"],
    failure_probability=lambda run: run.model.horizon * (run.episodes + 1) * run.delta,
    over=replace(LSVI_SHORT_AT_5_PERCENT, name="every n", reading="printed").but(
        erratum=RANGE_OF_N, pinned=[Run(two_arms(), 1)], recheck=recheck
    ),
)
def printed_count_bound(x: Episodes) -> Comparison:
    """For every natural n, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at
    step h."""
    return count_at_a_high_level(x, bound)


@claim(
    "count-bound",
    source="Lemma 6.2",
    formula=printed_count_bound.formula,
    uses=["count-constraint", "solving-for-count"],
    over=SIGNED_TWINS,
)
def printed_first_count_bound(x: Twins) -> Comparison:
    """For some C, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at step h. It is
    tested at the first step and n = 0, a level that the proof of Lemma 6.3 needs."""
    p = x.problem
    count, most = p.episodes, bound(p, 0)
    given = x.never_parted and (p.episodes + 1) * p.delta < 1
    return at_most(count, most, given=given, trivial=most >= p.episodes, label="suboptimal episodes")


@claim(
    "count-bound",
    source="Lemma 6.2",
    formula=printed_count_bound.formula,
    uses=["count-constraint", "solving-for-count"],
    failure_probability=union_over_episodes,
    over=[LSVI_SHORT_AT_5_PERCENT, far_run(400_000_000)],
)
def count_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """For n < N, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at step h."""
    return counts_within(x, bound)
