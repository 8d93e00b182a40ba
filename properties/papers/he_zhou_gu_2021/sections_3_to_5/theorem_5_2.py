"""Theorem 5.2: the regret of UCRL-VTR is polylogarithmic.

As printed it fails by `NO_CLIP`, a fault of Algorithm 2. With the clip it is tried on runs.
"""

import math
from collections.abc import Iterator

from properties.harness import Comparison, Figure, at_most, claim
from properties.runs import Episodes

from ..shared.algorithm_1 import at_five_percent
from ..shared.algorithm_2 import LOCKED_IN, VTR_LONG, VTR_SHORT_AT_5_PERCENT, Gamble
from ..shared.notation import Problem
from .theorem_4_4 import regret_within


def first_term(p: Problem) -> float:
    """The term of the bound that grows with K, for the numbers `p`."""
    assert p.weight_bound is not None
    return 4097 * p.weight_bound**2 * p.dimension**2 * p.horizon**5 * p.log_term**3 / p.gap_min * p.iota


def bound(p: Problem) -> float:
    """The bound for the numbers `p`, with log(1/δ) in its last term."""
    return first_term(p) - 16 * p.horizon**2 * math.log(p.delta) / 3


def printed_bound(p: Problem) -> float:
    """The bound for the numbers `p`, with the log δ that is printed."""
    return first_term(p) + 16 * p.horizon**2 * math.log(p.delta) / 3


@claim(
    "regret-bound",
    source="Theorem 5.2",
    formula=r"\mathrm{Regret}(K) \le \frac{4097 C_\theta^2 d^2 H^5 \log^3(2dT/\delta)}{\mathrm{gap}_{\min}} \iota + \frac{16 H^2 |\log\delta|}{3}",
    uses=["gap-sum-bound", "regret-from-gaps", "log-delta-step", "summing-steps"],
    over=LOCKED_IN,
)
def printed_regret_bound(x: Gamble) -> Comparison:
    """With probability 1 − 2(K+1)H log(H/gap_min) δ − δ log T, the regret of UCRL-VTR is polylogarithmic in
    T. The last term is given the sign that favours the theorem."""
    p = x.problem
    regret, most = p.episodes * p.gap_min, bound(p)
    given, trivial = x.chance_of_lock_in > p.failure_probability(), most >= p.horizon * p.episodes
    return at_most(regret, most, given=given, trivial=trivial, label="regret after a lucky start")


@claim(
    "regret-bound",
    source="Theorem 5.2",
    formula=r"\text{Regret}(K) \le \frac{4097 C_\theta^2 d^2 H^5 \log^3(2dT/\delta)}{\text{gap}_{\min}}\, \iota + \frac{16H^2\log(1/\delta)}{3}",
    uses=["gap-sum-bound", "regret-from-gaps", "log-delta-step", "summing-steps"],
    failure_probability=lambda run: Problem.of(run).failure_probability(),
    over=[VTR_SHORT_AT_5_PERCENT, at_five_percent(VTR_LONG).but(effort=0.02)],
)
def regret_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − 2(K+1)HNδ − δ⌈log₂ T⌉, the regret is polylogarithmic in T."""
    return regret_within(x, bound, first_term)
