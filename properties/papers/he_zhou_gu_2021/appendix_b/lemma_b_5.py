"""Lemma B.5: the sum of UCRL-VTR's gaps at each step, as in Lemma 6.3. As printed it fails by `NO_CLIP`."""

from collections.abc import Iterator

from properties.harness import Comparison, Figure, at_most, claim
from properties.runs import Episodes

from ..section_6.lemma_6_3 import gap_sums_within
from ..shared.algorithm_2 import LOCKED_IN, VTR_SHORT_AT_5_PERCENT, Gamble
from ..shared.notation import Problem, union_over_episodes


def bound(p: Problem) -> float:
    """The bound for the numbers `p`."""
    assert p.weight_bound is not None
    return 2048 * p.weight_bound**2 * p.dimension**2 * p.horizon**4 * p.log_term**3 / p.gap_min * p.iota


@claim(
    "gap-sum-bound",
    source="Lemma B.5",
    formula=r"\sum_{k=1}^K \mathrm{gap}_h(s_h^k, a_h^k) \le \frac{2048 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{\mathrm{gap}_{\min}} \iota",
    uses=["count-bound", "peeling", "peeled-gap-sum", "summing-levels"],
    over=LOCKED_IN,
)
def printed_gap_sum_bound(x: Gamble) -> Comparison:
    """With probability 1 − 2(K+1) log(H/gap_min) δ, the gaps of the actions taken at a step have a sum that
    is polylogarithmic in T. It is tested at the first step."""
    p = x.problem
    total, most = p.episodes * p.gap_min, bound(p)
    given, trivial = (
        x.chance_of_lock_in > 2 * (p.episodes + 1) * p.levels * p.delta,
        most >= p.horizon * p.episodes,
    )
    return at_most(total, most, given=given, trivial=trivial, label="sum of gaps after a lucky start")


@claim(
    "gap-sum-bound",
    source="Lemma B.5",
    formula=r"\sum_{k=1}^K \text{gap}_h(s_h^k, a_h^k) \le \frac{2048 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{\text{gap}_{\min}}\, \iota",
    uses=["count-bound", "peeling", "peeled-gap-sum", "summing-levels"],
    failure_probability=lambda run: 2 * union_over_episodes(run),
    over=VTR_SHORT_AT_5_PERCENT,
)
def gap_sum_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − 2(K+1)Nδ, the gaps at step h have a sum logarithmic in T."""
    return gap_sums_within(x, bound)
