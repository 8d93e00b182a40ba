"""Lemma 6.3: at each step, the gaps of LSVI-UCB's actions have a logarithmic sum."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from linrl.agents import lsvi_radius
from properties.harness import Comparison, Erratum, Figure, Setting, at_most, claim
from properties.harness.compare.codec import record
from properties.runs import Episodes

from ..rechecks import recheck
from ..shared.algorithm_1 import (
    ANY_C,
    BY_ARGUMENT,
    LSVI_SHORT_AT_5_PERCENT,
    SIGNED_TWINS,
    Twins,
    far_run,
    huge_runs,
)
from ..shared.notation import (
    LSVI,
    LSVI_CONSTANT,
    THRESHOLD_FIGURE,
    Bound,
    Problem,
    ProblemAtConstant,
    union_over_episodes,
)


def bound(p: Problem) -> float:
    """The bound for the numbers `p`."""
    return 4 * p.constant * p.dimension**3 * p.horizon**4 * p.log_term / p.gap_min * p.iota


ROUNDED_COUNTS = Erratum(
    "proof slip",
    "The failure probabilities have log(H/gap_min) and log T, without the ceilings of the counts of intervals "
    "that they stand for. At gap_min = H there is no interval even with the ceiling, so Lemmas 6.3 and B.5 "
    "allow no failure at all, and one unlucky history refutes Lemma 6.3.",
    "Put N = ⌊log₂(H/gap_min)⌋ + 1 for log(H/gap_min), and ⌈log₂ T⌉ for log T, in the failure probabilities. "
    "The factor 2 is then spare, so the printed first term is already enough once H/gap_min ≥ 4.5.",
    title="Too few intervals in the failure probabilities",
    effect="Only the failure probabilities of Theorems 4.4 and 5.2 change.",
    minor=True,
)


@record
@dataclass(frozen=True)
class Misled:
    """The four phases of theorem-4.4.md, each `repeats` long, at the paper's λ and β. `constant` is C."""

    repeats: int
    delta: float
    constant: float


MISLED = Setting(
    huge_runs().map(lambda numbers: Misled(*numbers)),
    "largest gap argument",
    f"{BY_ARGUMENT} A four-state linear MDP with non-negative measures, d = 3 and gap_min = H = 2, where the lemma "
    f"allows no failure; K up to 4 × 10⁴⁰, {ANY_C}. The sides are those of one history, whose probability is "
    "minute but positive. No tie matters.",
    agent=LSVI,
)


LONG_MISLED = Misled(repeats=10**12, delta=1e-15, constant=LSVI_CONSTANT)


def stays_misled(repeats: int, beta: float) -> bool:
    """Whether, at the radius `beta`, the worse action has the larger Q^k in all `repeats` of the last phase."""
    return 9 * beta / math.sqrt(repeats) + 543 / repeats < 2


def gap_sums_within(x: Episodes, bound: Bound) -> Iterator[Comparison | Figure]:
    """Compare each step's sum of gaps at the end of the run `x` with `bound`."""
    p, sums = Problem.of(x.run), x.so_far("gaps", x.taken(x.run.gaps))[-1]
    if x.final:
        yield at_most(sums, bound(p), trivial=x.last * x.horizon <= bound(p), axes="h")
        yield Figure(THRESHOLD_FIGURE, p.threshold(bound, x.horizon))
        yield Figure("smallest C", p.smallest_constant(sums.max(), 4 * p.gap_min))


@claim(
    "gap-sum-bound",
    source="Lemma 6.3",
    formula=r"\sum_{k=1}^K \text{gap}_h(s_h^k, a_h^k) \le \frac{4 C d^3 H^4 \log(2dT/\delta)}{\text{gap}_{\min}}\, \iota",
    uses=["count-bound", "peeling", "peeled-gap-sum", "summing-levels"],
    over=[SIGNED_TWINS, MISLED.but(erratum=ROUNDED_COUNTS, pinned=[LONG_MISLED], recheck=recheck)],
)
def printed_gap_sum_bound(x: Twins | Misled) -> Comparison:
    """For some C, with probability 1 − 2(K+1) log(H/gap_min) δ, the gaps at step h have a sum logarithmic in T.
    It is tested at the first step."""
    if isinstance(x, Twins):
        p = x.problem
        total, label = p.episodes * p.gap_min, "sum of gaps"
        given = x.never_parted and 2 * (p.episodes + 1) * p.levels * p.delta < 1
    else:  # gap_min = H, so no failure is allowed; each episode of the last phase adds that gap
        p = ProblemAtConstant(3, 2, 2.0, 4.0 * x.repeats, x.delta, constant=x.constant)
        total, label = x.repeats * p.gap_min, "sum of gaps on one history"
        given = stays_misled(x.repeats, lsvi_radius(p.dimension, p.horizon, p.episodes, p.delta))
    return at_most(total, bound(p), given=given, trivial=bound(p) >= p.horizon * p.episodes, label=label)


@claim(
    "gap-sum-bound",
    source="Lemma 6.3",
    formula=printed_gap_sum_bound.formula,
    uses=["count-bound", "peeling", "peeled-gap-sum", "summing-levels"],
    failure_probability=lambda run: 2 * union_over_episodes(run),
    over=[LSVI_SHORT_AT_5_PERCENT, far_run(1_700_000_000)],
)
def gap_sum_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − 2(K+1)Nδ, the gaps at step h have a sum logarithmic in T."""
    return gap_sums_within(x, bound)
