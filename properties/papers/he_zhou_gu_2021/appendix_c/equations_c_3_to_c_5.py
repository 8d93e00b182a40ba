"""(C.3) to (C.5): the sum of gaps less the regret is a martingale with a small variance."""

from collections.abc import Iterator

import numpy as np

from linrl.planning import gaps
from properties.harness import Comparison, at_least, at_most, claim, equal
from properties.runs import Episodes

from ..shared.settings import ANY_POLICY, ANY_RUN
from ..shared.symbols import (
    FROM_0,
    FROM_1,
    SYMBOLIC_EFFORT,
    UNIT,
    Number,
    array,
    entries,
    largest,
    loosened,
    part,
)
from ..shared.values import Policy, expected_next, on_policy, shortfall


@claim(
    "conditional-regret",
    source="(C.3)",
    formula=r"\mathbb{E}\Big[\sum_h \text{gap}_h(s_h, a_h) \,\Big|\, \mathcal{F}_k\Big] = V_1^*(s_1^k) - V_1^{\pi_k}(s_1^k)",
    uses=["regret-decomposition"],
    over=ANY_RUN,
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


@claim(
    "gap-variance",
    source="(C.4)",
    formula=r"\mathbb{E}[X_k^2 \mid \mathcal{F}_k] \le \mathbb{E}\Big[\Big(\sum_h \text{gap}_h\Big)^2\Big] \le H^2 (V_1^* - V_1^{\pi_k})(s_1^k)",
    uses=["conditional-regret"],
    over=ANY_POLICY,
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


@claim(
    "gap-variance",
    source="(C.4)",
    formula=gap_variance.formula,
    uses=["conditional-regret"],
    over=part(
        "fixed sizes, three outcomes",
        "Any H², here `most`, and any law of the sum of gaps that has at most three values in [0, H²].",
        {"most": FROM_1} | entries("sum", FROM_0, 3) | entries("p", UNIT, 2),
    ),
    neighbour=loosened(lambda **x: gap_variance_on_symbols(**x), "most", 1.05),
    effort=2 * SYMBOLIC_EFFORT,
)
def gap_variance_on_symbols(most: Number, **x: Number) -> Iterator[Comparison]:
    """The variance of a sum of gaps in [0, H²] is at most its second moment, which is at most H² times its mean."""
    sums, (p, q) = array(x, "sum"), array(x, "p")
    law, given = [p, q, 1 - p - q], (p + q <= 1) & (largest(sums) <= most)

    def moment(centre: Number, power: int) -> Number:
        return sum(chance * (value - centre) ** power for chance, value in zip(law, sums, strict=True))

    yield at_most(moment(moment(0, 1), 2), moment(0, 2), given=given, label="variance")
    yield at_most(moment(0, 2), most * moment(0, 1), given=given, label="second moment")


@claim(
    "martingale-floor",
    source="(C.5)",
    formula=r"\sum_{k=1}^K X_k \ge -\text{Regret}(K)",
    over=ANY_RUN,
)
def martingale_floor(x: Episodes) -> Comparison:
    """With X_k the sum of gaps in episode k less its regret, the X_k sum to at least minus the regret."""
    regret = x.so_far("regret", x.regret)
    return at_least(x.so_far("X", x.taken(x.run.gaps).sum(axis=1) - x.regret), -regret, trivial=regret == 0)
