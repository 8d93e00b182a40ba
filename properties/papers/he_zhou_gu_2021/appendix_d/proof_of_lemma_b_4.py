"""(D.13) and the end of Appendix D.4: Lemma B.4, as (6.10) and (6.11) give Lemma 6.2."""

from collections.abc import Iterator

from hypothesis import strategies as st

from linrl.environments import HardInstance
from properties.harness import Comparison, Figure, at_most, claim
from properties.harness.declare.subject import subject_or
from properties.runs import Episodes, runs
from properties.runs.adjusting import also
from properties.strategies.subject import as_mixture

from ..appendix_b import lemma_b_4
from ..section_6 import equation_6_10, equation_6_11
from ..section_6.equation_6_10 import MANY_EPISODES, SMALL_HARD, ceiling, slow_learners, under_the_ceiling
from ..section_6.equation_6_11 import ANY_COUNT, COUNT, largest_counts_within, with_constant
from ..section_6.equations_6_4_and_6_5 import Subsequences
from ..shared.algorithm_2 import LOCKED_IN, Gamble
from ..shared.notation import VTR, Problem, union_over_episodes, with_remark
from ..shared.settings import VTR_NUMBERS
from ..shared.symbols import C_THETA, CHAIN, VTR_PROBLEM, whole
from .equations_d_8_to_d_12 import UNBOUNDED_NOISE, VTR_STEPS, above_the_bias, detour

SLOW_DETOURS = runs(
    st.builds(
        lambda horizon, gap: detour(horizon, 1 - horizon * gap), st.integers(4, 6), st.floats(0.05, 0.075)
    ),
    episodes=8000,
    beta=1.25,
)
"""Runs that come near the ceiling, at a β, in units of √λ C_θ, that the confidence event only just allows."""


_SLOW_MIXTURES = subject_or(SMALL_HARD.map(HardInstance.mixture), as_mixture)

VTR_SLOW = slow_learners(
    VTR_STEPS,
    also(runs(_SLOW_MIXTURES, episodes=MANY_EPISODES, beta=0.8), SLOW_DETOURS).map(above_the_bias),
    "β near √λ C_θ and Q^k clipped",
)
VTR_COUNTS = with_remark(VTR_NUMBERS, "The constant 512 is slack: squaring the bonus term gives only 128.")


@claim(
    "overestimate-ceiling",
    source="(D.13)",
    formula=r"\sum_{i=1}^{K'} (Q_h^{k_i} - Q_h^{\pi_{k_i}}) \le \sqrt{2K'H^3 \log(1/\delta)} + 2H\beta_{K} \sqrt{2K'd \log(K'+1)}",
    uses=["overestimate-sum", "noise-sum", "bonus-sum"],
    failure_probability=union_over_episodes,
    over=UNBOUNDED_NOISE,
)
def printed_overestimate_ceiling(x: Episodes) -> Comparison:
    """With probability 1 − (K+1)δ, the overestimates sum to at most the two bounds together."""
    c = Subsequences(x)
    return under_the_ceiling(x, c, c.overestimate, given=True)


overestimate_ceiling = claim(
    "overestimate-ceiling",
    source="(D.13)",
    formula=printed_overestimate_ceiling.formula,
    uses=["overestimate-sum", "noise-sum", "bonus-sum"],
    over=VTR_SLOW,
    reading="repaired",
)(equation_6_10.overestimate_ceiling.function)


@claim(
    "count-constraint",
    source="Appendix D.4",
    formula=r"2^n \text{gap}_{\min} K' \le \sqrt{2K'H^3 \log(1/\delta)} + 2H\beta_{K} \sqrt{2K'd \log(K'+1)}",
    uses=["overestimate-floor", "overestimate-ceiling"],
    over=LOCKED_IN,
)
def printed_count_constraint(x: Gamble) -> Comparison:
    """With probability 1 − (K+1)δ, K′ times the threshold is at most the two bounds together. It is tested at
    the first step and n = 0."""
    p = x.problem
    floor, most = p.gap_min * p.episodes, ceiling(p, p.episodes)
    given, trivial = x.chance_of_lock_in > (p.episodes + 1) * p.delta, most >= p.episodes
    return at_most(floor, most, given=given, trivial=trivial, label="gap_min K′ after a lucky start")


count_constraint = claim(
    "count-constraint",
    source="Appendix D.4",
    formula=printed_count_constraint.formula,
    uses=["overestimate-floor", "overestimate-ceiling"],
    over=VTR_SLOW,
    reading="repaired",
)(equation_6_11.count_constraint.function)


@claim(
    "solving-for-count",
    source="Appendix D.4",
    formula=r"K' \le x \log x, \quad x = \frac{512 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
    over=VTR_COUNTS,
    reading="repaired",
)
def solving_for_count(p: Problem) -> Iterator[Comparison | Figure]:
    """If (K+1)δ < 1, then at every level n < N any K′ ≤ K that satisfies the constraint is within the bound of the lemma."""
    return largest_counts_within(p, lemma_b_4.bound)


solving_for_count_on_symbols = claim(
    "solving-for-count",
    source="Appendix D.4",
    formula=solving_for_count.formula,
    over=whole("all sizes", f"{ANY_COUNT}; {C_THETA}. {CHAIN}", VTR_PROBLEM | COUNT, VTR, "repaired").but(
        neighbour=with_constant(160)
    ),
)(equation_6_11.solving_for_count_on_symbols.function)
