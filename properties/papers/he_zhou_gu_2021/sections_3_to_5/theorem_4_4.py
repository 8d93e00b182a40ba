"""Theorem 4.4: the regret of LSVI-UCB is logarithmic.

The bound says nothing until K is in the billions, so the claim reports the K from which it does. As printed
it fails by `SIGNED_MEASURES`, a fault of Assumption 4.1.
"""

import math
from collections.abc import Iterator

from properties.harness import Comparison, Figure, at_most, claim
from properties.runs import Episodes, Run

from ..shared.algorithm_1 import (
    LSVI_LONG,
    LSVI_SHORT_AT_5_PERCENT,
    SIGNED_TWINS,
    Twins,
    at_five_percent,
    far_run,
    two_arms,
)
from ..shared.notation import THRESHOLD_FIGURE, Bound, Problem


def first_term(p: Problem) -> float:
    """The term of the bound that grows with K, for the numbers `p`."""
    return 9 * p.constant * p.dimension**3 * p.horizon**5 * p.log_term / p.gap_min * p.iota


def bound(p: Problem) -> float:
    """The bound for the numbers `p`, with log(1/δ) in its last term."""
    return first_term(p) - 16 * p.horizon**2 * math.log(p.delta) / 3


def printed_bound(p: Problem) -> float:
    """The bound for the numbers `p`, with the log δ that is printed."""
    return first_term(p) + 16 * p.horizon**2 * math.log(p.delta) / 3


def regret_within(x: Episodes, bound: Bound, first_term: Bound) -> Iterator[Comparison | Figure]:
    """Compare the regret of the run `x` with `bound`. The smallest C is the one that `first_term` needs."""
    p, regret = Problem.of(x.run), x.so_far("regret", x.regret)[-1]
    if x.final:
        most, first = bound(p), first_term(p)
        yield at_most(regret, most, trivial=x.last * x.horizon <= most)
        yield Figure(THRESHOLD_FIGURE, p.threshold(bound, x.horizon))
        factor = first / (p.scale / p.gap_min**2 * p.iota)
        yield Figure("smallest C", p.smallest_constant(max(regret - (most - first), 0), factor))


@claim(
    "regret-bound",
    source="Theorem 4.4",
    formula=r"\text{Regret}(K) \le \frac{9 C d^3 H^5 \log(2dT/\delta)}{\text{gap}_{\min}}\, \iota + \frac{16H^2|\log\delta|}{3}",
    uses=["gap-sum-bound", "regret-from-gaps", "log-delta-step", "summing-steps"],
    over=SIGNED_TWINS,
)
def printed_regret_bound(x: Twins) -> Comparison:
    """For some C, with probability 1 − 2(K+1)H log(H/gap_min) δ − δ log T, LSVI-UCB's regret is logarithmic in
    T. The last term is given the sign that favours the theorem."""
    p = x.problem
    regret, most = p.episodes * p.gap_min, bound(p)
    given = x.never_parted and p.failure_probability() < 1
    return at_most(regret, most, given=given, trivial=most >= p.horizon * p.episodes, label="regret")


@claim(
    "regret-bound",
    source="Theorem 4.4",
    formula=r"\text{Regret}(K) \le \frac{9 C d^3 H^5 \log(2dT/\delta)}{\text{gap}_{\min}}\, \iota + \frac{16H^2\log(1/\delta)}{3}",
    uses=["gap-sum-bound", "regret-from-gaps", "log-delta-step", "summing-steps"],
    failure_probability=lambda run: Problem.of(run).failure_probability(),
    over=[
        LSVI_SHORT_AT_5_PERCENT.but(
            pinned=[Run(two_arms(), 200, delta=1e-4), *LSVI_SHORT_AT_5_PERCENT.pinned]
        ),
        at_five_percent(LSVI_LONG).but(effort=0.02),
        far_run(4_000_000_000),
    ],
)
def regret_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − 2(K+1)HNδ − δ⌈log₂ T⌉, the regret is polylogarithmic in T."""
    return regret_within(x, bound, first_term)
