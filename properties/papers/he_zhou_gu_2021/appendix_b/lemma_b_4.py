"""Lemma B.4: few episodes of UCRL-VTR are far from optimal, as in Lemma 6.2.

As printed it fails by that lemma's `RANGE_OF_N`, and at n = 0 by `NO_CLIP`.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from properties.harness import Comparison, Figure, at_most, claim
from properties.runs import Episodes, Run

from ..rechecks import recheck
from ..section_6.lemma_6_2 import RANGE_OF_N, count_at_a_high_level, counts_within
from ..shared.algorithm_1 import at_five_percent
from ..shared.algorithm_2 import LOCKED_IN, VTR_SHORT_AT_5_PERCENT, VTR_UNCLIPPED, Gamble, gamble
from ..shared.notation import Problem, union_over_episodes


def bound(p: Problem, n: Any) -> Any:
    """The bound for the numbers `p`, at a level or an array of levels `n`."""
    assert p.weight_bound is not None
    x = 512 * p.weight_bound**2 * p.dimension**2 * p.horizon**4 * p.log_term**3 / (4.0**n * p.gap_min**2)
    return x * np.log(x)


VTR_EVERY_N = replace(at_five_percent(VTR_UNCLIPPED), name="every n")


@claim(
    "count-bound",
    source="Lemma B.4",
    formula=r"K'_{h,n} \le x \log x, \quad x = \frac{512 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
    uses=["count-constraint", "solving-for-count"],
    failure_probability=lambda run: run.model.horizon * (run.episodes + 1) * run.delta,
    over=VTR_EVERY_N.but(erratum=RANGE_OF_N, pinned=[Run(gamble(2), 1, clip=False)], recheck=recheck),
)
def printed_count_bound(x: Episodes) -> Comparison:
    """For every natural n, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at
    step h."""
    return count_at_a_high_level(x, bound)


@claim(
    "count-bound",
    source="Lemma B.4",
    formula=r"\sum_{k=1}^K \mathbb{1}\big[V_h^*(s_h^k) - Q_h^{\pi_k}(s_h^k, a_h^k) \ge 2^n \mathrm{gap}_{\min}\big] \le x \log x,\quad x = \frac{512 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{4^n \mathrm{gap}_{\min}^2}",
    uses=["count-constraint", "solving-for-count"],
    over=LOCKED_IN,
)
def printed_first_count_bound(x: Gamble) -> Comparison:
    """With probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min or more short of optimal at a
    step. It is tested at the first step and n = 0, a level that the proof of Lemma B.5 needs."""
    p = x.problem
    count, most = p.episodes, bound(p, 0)
    given, trivial = x.chance_of_lock_in > (p.episodes + 1) * p.delta, most >= p.episodes
    return at_most(count, most, given=given, trivial=trivial, label="suboptimal episodes after a lucky start")


@claim(
    "count-bound",
    source="Lemma B.4",
    formula=printed_count_bound.formula,
    uses=["count-constraint", "solving-for-count"],
    failure_probability=union_over_episodes,
    over=VTR_SHORT_AT_5_PERCENT,
)
def count_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """For n < N, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at step h."""
    return counts_within(x, bound)
