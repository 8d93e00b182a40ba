"""The end of Section 6.1: Theorem 4.4 from Lemmas 6.1 and 6.3."""

import math
from collections.abc import Iterator

import numpy as np
from hypothesis import strategies as st

from properties.harness import Comparison, Erratum, Setting, at_most, claim
from properties.runs import Episodes, Run, runs

from ..rechecks import recheck
from ..sections_3_to_5 import theorem_4_4
from ..shared.algorithm_1 import two_arms
from ..shared.notation import LSVI, LSVI_CONSTANT, VTR_CONSTANT, Problem
from ..shared.settings import LONGER_RUNS, LSVI_NUMBERS, learnable, unclipped
from ..shared.symbols import ANY_SIZES, CHAIN, LSVI_PROBLEM, Logs, Number, all_hold, logs_are_large, whole
from . import lemma_6_1, lemma_6_3
from .lemma_6_1 import NO_SLACK, regret_within_gaps, total_steps

LOG_DELTA = Erratum(
    "typo",
    "Theorems 4.4 and 5.2 and their proofs have log δ, which is negative, where Lemma 6.1 gives log(1/δ). "
    "The ceiling in the proofs' τ = ⌈log(1/δ)⌉ is dropped too.",
    "Write log(1/δ). The slack in the theorems' first terms absorbs the difference.",
    title="log δ for log(1/δ)",
    effect="The last term of Theorems 4.4 and 5.2 changes sign; the rates stay.",
    minor=True,
)


AS_PRINTED = Setting(
    runs(learnable(), episodes=st.integers(1, 2000), delta=0.005).map(unclipped),
    hypotheses="Both algorithms as printed, for up to 2,000 episodes at the paper's λ and β.",
    effort=0.5,
)


@claim(
    "log-delta-step",
    source="Section 6.1",
    formula=r"\text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h(s_h^k, a_h^k) + \frac{16H^2\log\delta}{3} + 2",
    failure_probability=lambda run: math.log(total_steps(run)) * run.delta,
    over=AS_PRINTED.but(erratum=LOG_DELTA, pinned=[Run(two_arms(), 2, delta=0.01)], recheck=recheck),
)
def printed_log_delta_step(x: Episodes) -> Iterator[Comparison]:
    """With probability 1 − δ log T, the regret is at most twice the sum of gaps plus 16H² log(δ)/3 + 2."""
    return regret_within_gaps(x, 2, 16 * x.horizon**2 * math.log(x.run.delta) / 3 + 2)


@claim(
    "log-delta-step",
    source="Section 6.1",
    formula=r"\text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h(s_h^k, a_h^k) + \frac{16H^2\log(1/\delta)}{3} + 2",
    uses=["regret-from-gaps"],
    failure_probability=lambda run: math.ceil(math.log2(total_steps(run))) * run.delta,
    over=LONGER_RUNS,
    reading="repaired",
    neighbour=NO_SLACK,
)
def log_delta_step(x: Episodes) -> Iterator[Comparison]:
    """With probability 1 − δ⌈log₂ T⌉, the regret is at most twice the sum of gaps plus 16H² log(1/δ)/3 + 2."""
    return lemma_6_1.regret_from_gaps(x)


@claim(
    "log-delta-slack",
    source="Section 6.1",
    formula=r"2H \cdot \text{the bound on the sum of gaps} + \frac{16H^2\lceil\log(1/\delta)\rceil}{3} + 2 \le \text{the theorem's first term} + \frac{16H^2\log\delta}{3}",
    over=LSVI_NUMBERS,
    reading="repaired",
)
def log_delta_slack(p: Problem) -> Comparison:
    """If (K+1)δ < 1, what Lemma 6.1 gives at the proof's τ = ⌈log(1/δ)⌉ is within the theorem's bound even
    with the printed log δ. This step is ours: it shows that the sign, and the dropped ceiling, do no harm."""
    proved = 2 * p.horizon * lemma_6_3.bound(p) + 16 * p.horizon**2 * math.ceil(-math.log(p.delta)) / 3 + 2
    return at_most(proved, theorem_4_4.printed_bound(p))


@claim(
    "summing-steps",
    source="Section 6.1",
    formula=r"2H \cdot \text{Lemma 6.3} + 2 \le 9 C d^3 H^5 \log(2dT/\delta)\, \iota / \text{gap}_{\min}",
    over=LSVI_NUMBERS,
)
def summing_steps(p: Problem) -> Comparison:
    """If (K+1)δ < 1, twice the bound on the sum of gaps for each step, plus 2, is at most the theorem's first
    term."""
    return at_most(2 * p.horizon * lemma_6_3.bound(p) + 2, theorem_4_4.first_term(p))


@claim(
    "summing-steps",
    source="Section 6.1",
    formula=summing_steps.formula,
    over=whole("all sizes", f"{ANY_SIZES}; δ in (0, 1/(K+1)]; C = 60,000. {CHAIN}", LSVI_PROBLEM, LSVI),
)
def summing_steps_on_symbols(
    d: Number,
    horizon: Number,
    episodes: Number,
    rarity: Number,
    ratio: Number,
    weight_bound: Number,
    x: Number,
) -> Iterator[Comparison]:
    """Twice the bound on the sum of gaps for each step, plus 2, is at most the theorem's first term. Both are
    multiples of x log x for the x of level 0. That x is large, and the inequality holds for every large x."""
    gap, least = horizon / ratio, 1.38 * (LSVI_CONSTANT if weight_bound is None else VTR_CONSTANT) * ratio
    logs = Logs.of(d, horizon, episodes, (episodes + 1) * rarity)
    yield from (known := logs_are_large(logs))
    yield at_most(
        least, logs.scale(d, horizon, weight_bound) / gap**2, given=all_hold(known), label="x is large"
    )
    unit, factor = gap * x * np.log(x), 9 if weight_bound is None else 4097 / 512
    yield at_most(2 * horizon * 4 * unit + 2, factor * horizon * unit, given=least <= x, label="sum")
