"""Appendix C: the proofs of Lemma 6.1 (C.1) and Lemma 6.3 (C.2). Appendix D.5 has the steps of C.2."""

import math
from collections.abc import Iterator

import numpy as np

from linrl.models import MDP
from linrl.planning import gap_min, gaps
from properties.harness import Comparison, at_least, at_most, equal
from properties.harness.compare.totals import MODEL_ERROR
from properties.harness.judge.decorators import statement
from properties.runs import Episodes

from .. import by_agent
from ..bounds import Problem
from ..instances import Policy
from ..quantities.subsequences import Subsequences
from ..quantities.values import expected_next, on_policy, shortfall


@statement(
    "conditional-regret",
    source="(C.3)",
    formula=r"\mathbb{E}\Big[\sum_h \text{gap}_h(s_h, a_h) \,\Big|\, \mathcal{F}_k\Big] = V_1^*(s_1^k) - V_1^{\pi_k}(s_1^k)",
    uses=["regret-decomposition"],
)
def conditional_regret(x: Episodes) -> Comparison:
    """Given the past and the first state, an episode's expected sum of gaps is its regret. F_k is read as
    holding that state."""
    states, expected = np.arange(x.model.states), np.zeros(len(x.k))
    law = np.eye(len(states))[x.states[:, 0]]
    for h, chosen in enumerate(x.q.argmax(axis=-1).transpose(1, 0, 2)):
        expected += (law * x.run.gaps[h, states, chosen]).sum(axis=1)
        law = np.einsum("ns,nst->nt", law, x.model.transitions[h, states, chosen])
    return equal(expected, x.regret, trivial=x.regret == 0, scale=x.horizon)


@statement(
    "gap-variance",
    source="(C.4)",
    formula=r"\mathbb{E}[X_k^2 \mid \mathcal{F}_k] \le \mathbb{E}\Big[\Big(\sum_h \text{gap}_h\Big)^2\Big] \le H^2 (V_1^* - V_1^{\pi_k})(s_1^k)",
    uses=[conditional_regret],
)
def gap_variance(x: Policy) -> Iterator[Comparison]:
    """The variance of an episode's sum of gaps is at most its second moment, which is at most H² times its
    mean."""
    gap, lost = on_policy(x, gaps(x.model)), shortfall(x)
    square, variance = np.zeros((2, x.model.states))
    for h in reversed(range(x.model.horizon)):
        mean = expected_next(x, h, lost[h + 1])
        square = gap[h] ** 2 + 2 * gap[h] * mean + expected_next(x, h, square)
        variance = expected_next(x, h, variance + lost[h + 1] ** 2) - mean**2
    yield at_most(variance, square, trivial=lost[0] == 0, axes="s", label="variance")
    yield at_most(square, x.model.horizon**2 * lost[0], trivial=lost[0] == 0, axes="s", label="second moment")


@statement("martingale-floor", source="(C.5)", formula=r"\sum_{k=1}^K X_k \ge -\text{Regret}(K)")
def martingale_floor(x: Episodes) -> Comparison:
    """With X_k the sum of gaps in episode k less its regret, the X_k sum to at least minus the regret."""
    regret = x.so_far("regret", x.regret)
    return at_least(x.so_far("X", x.taken(x.run.gaps).sum(axis=1) - x.regret), -regret, trivial=regret == 0)


@statement("regret-peeling", source="Appendix C.1", formula=r"T \le 2^m, \quad m = \lceil \ln T \rceil")
def printed_regret_peeling(steps: int) -> Comparison:
    """⌈ln T⌉ doubling intervals cover (1, T]."""
    return at_most(steps, 2 ** math.ceil(math.log(steps)))


@statement("regret-peeling", source="Appendix C.1", formula=r"T \le 2^m, \quad m = \lceil \log_2 T \rceil")
def regret_peeling(steps: int) -> Comparison:
    """⌈log₂ T⌉ doubling intervals cover (1, T]."""
    return at_most(steps, 2 ** math.ceil(math.log2(steps)))


def _covered(model: MDP, intervals: int) -> Comparison:
    """Each gap against the top of the first closed interval that holds it, or against 0 if none does."""
    gap, least = np.minimum(gaps(model), model.horizon), gap_min(model) or 1
    number = np.maximum(np.frexp(gap / least * (1 - MODEL_ERROR / 10))[1], 1)
    return at_most(gap, np.where(number <= intervals, 2.0**number * least, 0), given=gap > 0, axes="h s a")


@statement(
    "peeling",
    source="Appendix C.2",
    formula=r"[\text{gap}_{\min}, H] \subseteq \bigcup_{i=1}^N [2^{i-1}\text{gap}_{\min}, 2^i \text{gap}_{\min}], \quad N = \lceil \ln(H/\text{gap}_{\min}) \rceil",
)
def printed_peeling(model: MDP) -> Comparison:
    """Every non-zero gap lies in one of ⌈ln(H/gap_min)⌉ doubling intervals, and is at most its top."""
    return _covered(model, math.ceil(math.log(model.horizon / (gap_min(model) or 1))))


@statement(
    "peeling",
    source="Appendix C.2",
    formula=r"[\text{gap}_{\min}, H] \subseteq \bigcup_{i=1}^N [2^{i-1}\text{gap}_{\min}, 2^i \text{gap}_{\min}], \quad N = \lfloor \log_2(H/\text{gap}_{\min}) \rfloor + 1",
)
def peeling(model: MDP) -> Comparison:
    """Every non-zero gap lies in one of ⌊log₂(H/gap_min)⌋ + 1 doubling intervals, and is at most its top."""
    return _covered(model, Problem(1, model.horizon, gap_min(model) or 1, 1, 1).levels)


@statement(
    "peeled-gap-sum",
    source=by_agent("Appendix C.2", "Appendix D.5"),
    formula=r"\sum_{k=1}^K \text{gap}_h(s_h^k, a_h^k) \le \sum_{i=1}^N 2^i \text{gap}_{\min} K'_{h,i-1}",
    uses=["peeling"],
)
def peeled_gap_sum(x: Episodes) -> Comparison:
    """The gaps at step h sum to at most each level's count of suboptimal episodes times the level's top."""
    c = Subsequences(x)
    sums = x.so_far("gaps", x.taken(x.run.gaps))
    return at_most(sums, c.size @ (2 * c.thresholds), trivial=sums == 0)


def _sum_over_levels(p: Problem) -> float:
    levels = np.arange(p.levels)
    return (2.0 ** (levels + 1) * p.gap_min * p.count_bound(levels)).sum()


@statement(
    "summing-levels",
    source="Appendix C.2",
    formula=r"\sum_{i=1}^N 2^i \text{gap}_{\min}\, x_{i-1} \log x_{i-1} \le \frac{4 C d^3 H^4 \log(2dT/\delta)}{\text{gap}_{\min}^2}\, \iota",
)
def printed_summing_levels(p: Problem) -> Comparison:
    """The counts of the repaired levels, weighted by their tops, sum to at most the lemma's bound over gap_min."""
    return at_most(_sum_over_levels(p), p.gap_sum_bound() / p.gap_min)


@statement(
    "summing-levels",
    source=by_agent("Appendix C.2", "Appendix D.5"),
    formula=r"\sum_{i=1}^N 2^i \text{gap}_{\min}\, x_{i-1} \log x_{i-1} \le 4\, \text{gap}_{\min}\, x_0 \log x_0",
)
def summing_levels(p: Problem) -> Comparison:
    """The counts of the levels, weighted by their tops, sum to at most the bound on the sum of gaps."""
    return at_most(_sum_over_levels(p), p.gap_sum_bound())
