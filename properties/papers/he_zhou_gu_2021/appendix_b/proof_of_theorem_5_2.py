"""The end of Appendix B.2: Theorem 5.2 from Lemmas 6.1 and B.5."""

import math

from properties.harness import Comparison, Erratum, at_most, claim

from ..rechecks import recheck
from ..section_6 import proof_of_theorem_4_4
from ..sections_3_to_5 import theorem_5_2
from ..shared.notation import NO_EFFECT, VTR, Problem
from ..shared.settings import TWO_STEPS, VTR_NUMBERS
from ..shared.symbols import ANY_SIZES, C_THETA, CHAIN, VTR_PROBLEM, whole
from . import lemma_b_5

WRONG_POWERS = Erratum(
    "typo",
    "The last line of the proof has H⁴ and log where Theorem 5.2 has H⁵ and log³.",
    "Use the theorem's own right side.",
    title="Wrong powers in Appendix B.2",
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)


@claim(
    "log-delta-slack",
    source="Appendix B.2",
    formula=r"2H \cdot \text{the bound on the sum of gaps} + \frac{16H^2\lceil\log(1/\delta)\rceil}{3} + 2 \le \text{the theorem's first term} + \frac{16H^2\log\delta}{3}",
    over=VTR_NUMBERS,
    reading="repaired",
)
def log_delta_slack(p: Problem) -> Comparison:
    """If (K+1)δ < 1, what Lemma 6.1 gives at the proof's τ = ⌈log(1/δ)⌉ is within the theorem's bound even
    with the printed log δ. This step is ours: it shows that the sign, and the dropped ceiling, do no harm."""
    proved = 2 * p.horizon * lemma_b_5.bound(p) + 16 * p.horizon**2 * math.ceil(-math.log(p.delta)) / 3 + 2
    return at_most(proved, theorem_5_2.printed_bound(p))


@claim(
    "summing-steps",
    source="Appendix B.2",
    formula=r"2H \cdot \text{Lemma B.5} + 2 \le \frac{4097 C_\theta^2 d^2 H^4 \log(2dT/\delta)}{\text{gap}_{\min}} \log\frac{512 C_\theta^2 d^2 H^4 \log(2dT/\delta)}{\text{gap}_{\min}^2}",
    over=VTR_NUMBERS.but(erratum=WRONG_POWERS, pinned=[TWO_STEPS], recheck=recheck),
)
def printed_summing_steps(p: Problem) -> Comparison:
    """Twice the bound of Lemma B.5 for each step, plus 2, is at most the last line of the proof."""
    assert p.weight_bound is not None
    size = p.weight_bound**2 * p.dimension**2 * p.horizon**4 * p.log_term
    last_line = 4097 * size / p.gap_min * math.log(512 * size / p.gap_min**2)
    return at_most(2 * p.horizon * lemma_b_5.bound(p) + 2, last_line)


@claim(
    "summing-steps",
    source="Appendix B.2",
    formula=r"2H \cdot \text{Lemma B.5} + 2 \le 4097 C_\theta^2 d^2 H^5 \log^3(2dT/\delta)\, \iota / \text{gap}_{\min}",
    over=VTR_NUMBERS.but(reading="repaired"),
)
def summing_steps(p: Problem) -> Comparison:
    """If (K+1)δ < 1, twice the bound on the sum of gaps for each step, plus 2, is at most the theorem's first
    term."""
    return at_most(2 * p.horizon * lemma_b_5.bound(p) + 2, theorem_5_2.first_term(p))


summing_steps_on_symbols = claim(
    "summing-steps",
    source="Appendix B.2",
    formula=summing_steps.formula,
    over=whole(
        "all sizes",
        f"{ANY_SIZES}; δ in (0, 1/(K+1)]; {C_THETA}. {CHAIN}",
        VTR_PROBLEM,
        VTR,
        "repaired",
    ),
)(proof_of_theorem_4_4.summing_steps_on_symbols.function)
