"""The steps that are arithmetic on the sizes alone, stated on symbols so that they can be proved.

`weight_bound` is C_θ for UCRL-VTR, and None for LSVI-UCB. A range includes its ends, so δ > 0 and gap_min > 0
are given as their largest values over a `rarity` and a `ratio` of at least 1.

A step that is too much for the solver at once is a chain of comparisons. Each link is proved for all values
that meet what the links before it conclude; putting one link's terms into the next is left to the reader.
"""

import operator
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import numpy as np

from properties.harness import Comparison, at_least, at_most, equal
from properties.harness.declare.claim import Claim
from properties.harness.judge.decorators import statement

from ..bounds import LSVI_CONSTANT, VTR_CONSTANT
from ..quantities.symbolic import Logs, Number, array
from . import appendix_b, appendix_c, appendix_d, section_4, section_6_1, section_6_2


def restating(claim: Claim, formula: str = "") -> Callable[[Callable[..., Any]], Claim]:
    """A further statement of `claim`, with its own formula if it is only a part."""
    return statement(claim.name, source=claim.source, uses=claim.uses, formula=formula or claim.formula)


def _all(shown: list[Comparison]) -> Number:
    """That these `at_most` hold."""
    return reduce(operator.and_, (np.less_equal(c.left, c.right) for c in shown))


@restating(section_4.failure_cost)
def failure_cost(horizon: Number, episodes: Number, ratio: Number) -> Comparison:
    """With δ = 1/(2K(K+1)H³), the runs on which the theorem may fail add to the expected regret an amount
    that is bounded whatever K is."""
    steps, levels = episodes * horizon, np.log(ratio)
    delta = 1 / (2 * episodes * (episodes + 1) * horizon**3)
    cost = steps * (2 * (episodes + 1) * horizon * levels + np.log(steps)) * delta
    return at_most(cost, (levels + 1 / (2 * np.e)) / horizon)


def _logs_are_large(logs: Logs) -> list[Comparison]:
    return [at_most(0.69, logs.sizes, label="log(2dT)"), at_most(0.69, logs.confidence, label="log(1/δ)")]


@restating(section_6_1.summing_steps)
def summing_steps(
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
    yield from (known := _logs_are_large(logs))
    yield at_most(least, logs.scale(d, horizon, weight_bound) / gap**2, given=_all(known), label="x is large")
    unit, factor = gap * x * np.log(x), 9 if weight_bound is None else 4097 / 512
    yield at_most(2 * horizon * 4 * unit + 2, factor * horizon * unit, given=least <= x, label="sum")


def terms_of_constraint(
    d: Number, horizon: Number, weight_bound: Number, logs: Logs, count: Number
) -> tuple[Number, Number]:
    """The two terms on the right of (6.11)."""
    bonus = 2 * horizon * logs.radius(d, horizon, weight_bound) * np.sqrt(2 * count * d * np.log(count + 1))
    return np.sqrt(2 * count * horizon**3 * logs.confidence), bonus


@restating(section_6_2.solving_for_count)
def solving_for_count(
    d: Number,
    horizon: Number,
    episodes: Number,
    rarity: Number,
    ratio: Number,
    weight_bound: Number,
    count: Number,
    x: Number,
    **free: Number,
) -> Iterator[Comparison]:
    """If (K+1)δ ≤ 1 and 2ⁿ gap_min ≤ H, any K′ that satisfies the constraint is within the bound of the lemma.
    This takes four links, each for all values that meet what the one before concludes: bounds on the
    logarithms; bounds on x and on the constraint's terms; the constraint in terms of x; and K′ ≤ x log x."""
    # 48,672 = 8 · 78², and 152 > 128 · 32/27, which is the most that the three logs in β_K² can make of log³.
    constant, weight = (LSVI_CONSTANT, 48672) if weight_bound is None else (VTR_CONSTANT, 152)
    potential = np.log(count + 1)

    def ordered(logs: Logs) -> list[Comparison]:
        return [
            *_logs_are_large(logs),
            at_most(0, logs.growth, label="sign of log(1 + HK)"),
            at_most(0, logs.union, label="sign of log((K+1)²H/δ)"),
            at_most(logs.growth, logs.sizes, label="log(1 + HK)"),
            at_most(logs.union, logs.sizes + 2 * logs.confidence, label="log((K+1)²H/δ)"),
        ]

    def small(
        noise: Number, bonus: Number, gap: Number, size: Number, given: Number = True
    ) -> list[Comparison]:
        return [
            at_most(1.38 * constant * gap**2, size, given=given, label="x is large"),
            at_most(constant * noise**2, 2 * count * size, given=given, label="noise"),
            at_most(constant * bonus**2, weight * count * size * potential, given=given, label="bonus"),
        ]

    yield from ordered(Logs.of(d, horizon, episodes, (episodes + 1) * rarity))
    logs = Logs(*array(free, "log"))
    terms = terms_of_constraint(d, horizon, weight_bound, logs, count)
    yield from small(*terms, horizon / ratio, logs.scale(d, horizon, weight_bound), _all(ordered(logs)))
    # From here the terms are in units of 2ⁿ gap_min, in which the scale is x.
    noise, bonus = array(free, "term")
    large, *bounded = small(noise, bonus, 1, x)
    squares = 601 * noise**2 + 601 / 600 * bonus**2
    yield (squared := at_most(count**2, squares, given=count <= noise + bonus, label="constraint, squared"))
    solved = x * (601 * 2 + 601 / 600 * weight * potential) / constant
    yield (reduced := at_most(count, solved, given=_all([*bounded, squared]), label="in terms of x"))
    yield at_most(count, x * np.log(x), given=_all([large, reduced]), label="bound")


@restating(appendix_b.side_conditions)
def side_conditions(horizon: Number, d: Number, ratio: Number) -> Iterator[Comparison]:
    """If H ≥ 3 and gap_min ≤ 1/(3dH), then δ = 1/H, Δ = gap_min/2 and K = δ/(32Δ²), even less 1 for rounding,
    meet the conditions of the quoted bound."""
    gap = 1 / (3 * d * horizon * ratio)
    base, delta = 1 / horizon, gap / 2
    yield at_most(3 * base, 1, label="δ")
    yield at_most(3 * (d - 1) * delta, base, label="Δ")
    yield at_least(base / (32 * delta**2) - 1, d**2 / (2 * base), label="K")


@restating(appendix_b.substitution)
def substitution(horizon: Number, d: Number, ratio: Number, rounding: Number) -> Iterator[Comparison]:
    """At K = δ/(32Δ²), less up to 1 for rounding, the quoted bound is at least H²(d−1)δ/(1280Δ), which is
    H(d−1)/(640 gap_min)."""
    gap = 1 / (3 * d * horizon * ratio)
    base, delta = 1 / horizon, gap / 2
    episodes = np.maximum(base / (32 * delta**2) - rounding, 0)
    quoted = horizon**2 / 20 * delta * d * episodes * (1 - np.sqrt(2 * episodes * delta**2 / base))
    printed = horizon**2 / 20 * (d - 1) * base / (64 * delta)
    yield at_least(quoted, printed, label="substitution")
    yield equal(printed, horizon * (d - 1) / (640 * gap), label="in terms of gap_min")


@statement(
    "peeled-deviation",
    source="Appendix C.1",
    formula=r"2^{i-1} < \text{Regret}(K) \implies \sqrt{2^{i+1} H^2 \tau} \le 2\sqrt{H^2 \tau\, \text{Regret}(K)}",
)
def peeled_deviation(horizon: Number, tau: Number, top: Number, regret: Number) -> Comparison:
    """If the regret is in the interval whose top is 2ⁱ, its random deviation is at least that level's fixed one."""
    fixed = np.sqrt(2 * top * horizon**2 * tau)
    return at_most(fixed, 2 * np.sqrt(horizon**2 * tau * regret), given=top < 2 * regret)


@statement(
    "freedman-inversion",
    source="Appendix C.1",
    formula=r"\frac{a^2}{2v + 2aM/3} \ge \tau, \quad a = \sqrt{2v\tau} + \frac{2M\tau}{3},\ v = 2^i H^2,\ M = H^2",
    uses=["freedman"],
)
def freedman_inversion(variance: Number, largest: Number, tau: Number, thirds: int = 2) -> Comparison:
    """At the deviation √(2vτ) + 2Mτ/3, Freedman's bound is at most e^(−τ)."""
    deviation = np.sqrt(2 * variance * tau) + thirds * largest * tau / 3
    return at_least(deviation**2, tau * (2 * variance + 2 * deviation * largest / 3))


@statement("root-inequality", source="Appendix C.1", formula=r"x \le a\sqrt{x} + b \implies x \le a^2 + 2b")
def root_inequality(x: Number, a: Number, b: Number) -> Comparison:
    """x ≤ a√x + b gives x ≤ a² + 2b."""
    return at_most(x, a**2 + 2 * b, given=x <= a * np.sqrt(x) + b)


@statement(
    "solving-for-regret",
    source="Appendix C.1",
    formula=r"\sum_k X_k \ge -2\sqrt{H^2\tau\,\text{Regret}(K)} - \frac{2H^2\tau}{3} - 1 \implies "
    r"\text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h + \frac{16H^2\tau}{3} + 2",
    uses=[root_inequality],
)
def solving_for_regret(horizon: Number, tau: Number, regret: Number, gaps: Number) -> Comparison:
    """If the sum of gaps less the regret is above the floor that peeling gives, the bound of Lemma 6.1 follows."""
    floor = -2 * np.sqrt(horizon**2 * tau * regret) - 2 * horizon**2 * tau / 3 - 1
    return at_most(regret, 2 * gaps + 16 * horizon**2 * tau / 3 + 2, given=gaps - regret >= floor)


@restating(
    appendix_c.summing_levels,
    r"S_n \le 4\,\text{gap}_{\min}\, x_0 \log x_0\, (1 - 2^{-n}), \quad S_{n+1} = S_n + 2^{n+1} \text{gap}_{\min}\, x_n \log x_n",
)
def summing_levels(x: Number, gap: Number, power: Number, so_far: Number) -> Comparison:
    """If the first n levels sum to at most 1 − 2⁻ⁿ of the lemma's bound, the first n + 1 sum to at most 1 − 2⁻ⁿ⁻¹."""
    bound, level = 4 * gap * x * np.log(x), x / power**2
    total = so_far + 2 * power * gap * level * np.log(level)
    return at_most(total, bound * (1 - 1 / (2 * power)), given=so_far <= bound * (1 - 1 / power))


@restating(appendix_d.radius_covers_bound)
def radius_covers_bound(
    d: Number, horizon: Number, k: Number, rarity: Number, weight_bound: Number, inner: Number, **free: Number
) -> Iterator[Comparison]:
    """At λ = H²d, the β_k of Theorem 5.2 is at least the radius of the self-normalised bound. The logarithms
    meet four bounds, and the inequality holds for all values that do."""
    ridge = 1.0 * horizon**2 * d

    def ordered(logs: Logs, inner: Number) -> list[Comparison]:
        growth, union = at_most(0.69, logs.growth, label="growth"), at_most(1.38, logs.union, label="union")
        return [
            growth,
            union,
            at_most(0, inner, label="sign"),
            at_most(inner, logs.union, label="the logarithm in the radius"),
        ]

    yield from ordered(
        Logs.of(d, horizon, k, rarity), np.log(horizon + k * horizon**3 / ridge) + np.log(rarity)
    )
    logs = Logs(*array(free, "log"))
    needed = horizon * np.sqrt(d * inner) + np.sqrt(ridge) * weight_bound
    yield at_most(
        needed, logs.radius(d, horizon, weight_bound), given=_all(ordered(logs, inner)), label="β_k"
    )
