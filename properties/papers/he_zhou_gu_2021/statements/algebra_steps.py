"""The steps about values and features, on symbols: at fixed sizes, or for one step of an argument.

Each restates a claim that is also tested on models or runs. Arrays come entry by entry, in `x`.
"""

from collections.abc import Iterator

import numpy as np

from properties.harness import Comparison, at_least, at_most, equal

from ..quantities.symbolic import (
    Number,
    array,
    chain_value,
    determinant,
    form,
    gaps_and_shortfalls,
    largest,
    mean,
    squared_width,
)
from . import appendix_b, appendix_c, appendix_d, section_6_1, section_6_2
from .algebra import restating


@restating(section_6_1.one_step_decomposition)
def one_step_decomposition(**x: Number) -> Iterator[Comparison]:
    """A policy's shortfall is the gap of its action plus its expected shortfall at the next step."""
    p = array(x, "p")
    gaps, lost = gaps_and_shortfalls(array(x, "r"), p)
    for h, s in np.ndindex(p.shape[:2]):
        yield equal(lost[h][s], gaps[h][s] + mean(p[h, s, 0], lost[h + 1]), label=f"h={h + 1} s={s}")


@restating(section_6_1.regret_decomposition)
def regret_decomposition(**x: Number) -> Iterator[Comparison]:
    """From any start, a policy falls short of V* by the expected sum of the gaps along its path."""
    p = array(x, "p")
    gaps, lost = gaps_and_shortfalls(array(x, "r"), p)
    for start in (0, 1):
        chance, total = start, 0
        for h, gap in enumerate(gaps):
            chance, total = mean(chance, p[h, :, 0]), total + mean(chance, gap)
        yield equal(lost[0][start], total, label=f"s={start}")


@restating(section_6_2.optimism, r"V_{h+1}^k \ge V_{h+1}^* \implies Q_h^k \ge Q_h^*")
def optimism(horizon: Number, r: Number, p: Number, error: Number, bonus: Number, **x: Number) -> Comparison:
    """If V^k ≥ V* at the next step, where V* ≤ H − 1, and the prediction errs by at most the bonus, then Q^k ≥ Q*."""
    v, optimal = array(x, "v"), array(x, "optimal")
    given = (largest(optimal - v) <= 0) & (largest(optimal) <= horizon - 1) & (abs(error) <= bonus)
    return at_least(np.minimum(r + mean(p, v) + error + bonus, horizon), r + mean(p, optimal), given=given)


@restating(
    section_6_2.elliptical_potential,
    r"\|\phi\|_{\Lambda^{-1}}^2 \le 2\log\frac{\det(\Lambda + \phi\phi^\top)}{\det\Lambda}",
)
def potential_step(**x: Number) -> Iterator[Comparison]:
    """Adding φφᵀ to Λ multiplies its determinant by 1 + w, for the squared width w, and w ≤ 2 log(1 + w) if w ≤ 1."""
    (a, b), c, phi = array(x, "diagonal"), x["corner"], array(x, "phi")
    gram = np.array([[a, c], [c, b]])
    width = squared_width(gram, phi)
    before, after = determinant(gram), determinant(gram + np.outer(phi, phi))
    yield equal(after, before * (1 + width), given=before >= 1, label="determinant")
    yield at_most(x["square"], 2 * np.log(1 + x["square"]), label="any squared width up to 1")


@restating(section_6_2.overestimate_floor, r"(Q_h^k - Q_h^{\pi_k})(s_h^k, a_h^k) \ge 2^n \text{gap}_{\min}")
def overestimate_floor(own: Number, threshold: Number, **x: Number) -> Comparison:
    """If Q^k ≥ Q*, a greedy action whose Q^{π_k} is 2ⁿ gap_min short of V* is overestimated by that much."""
    q, optimal = array(x, "q"), array(x, "optimal")
    given = (q[0] >= largest(q)) & (largest(optimal - q) <= 0) & (largest(optimal) - own >= threshold)
    return at_least(q[0] - own, threshold, given=given)


@restating(section_6_2.overestimate_recursion)
def overestimate_recursion(
    horizon: Number, r: Number, p: Number, error: Number, bonus: Number, **x: Number
) -> Iterator[Comparison]:
    """If the prediction errs by at most the bonus, a step's overestimate is at most the next one's, plus ε and
    two bonuses, whichever state comes next."""
    v, own = array(x, "v"), array(x, "own")
    q = np.minimum(r + mean(p, v) + error + bonus, horizon)
    for s, later in enumerate(v - own):
        noise = mean(p, v - own) - later
        yield at_most(
            q - (r + mean(p, own)), later + noise + 2 * bonus, given=abs(error) <= bonus, label=f"s′={s}"
        )


@restating(section_6_2.bonus_sum, r"\sum_{i=1}^{K'} w_i \le \sqrt{K' \sum_{i=1}^{K'} w_i^2}")
def bonus_sum(count: Number, total: Number, squares: Number, width: Number) -> Comparison:
    """If K′ widths sum to at most the root of K′ times the sum of their squares, so do K′ + 1."""
    bound = np.sqrt((count + 1) * (squares + width**2))
    return at_most(total + width, bound, given=total <= np.sqrt(count * squares))


@restating(appendix_b.gap_chain)
def gap_chain(
    horizon: Number, d: Number, wrong: Number, delta: Number, goal: Number, onward: Number
) -> Iterator[Comparison]:
    """An action with a wrong sign loses ⟨μ_h, a* − a⟩ ≥ 2Δ times the amount by which the goal is worth more
    than the next state of the chain."""
    best, other = (d - 1) * delta, (d - 1 - 2 * wrong) * delta
    loss = chain_value(horizon, best, goal, onward) - chain_value(horizon, other, goal, onward)
    given = (wrong <= d - 1) & (onward <= goal)
    yield equal(loss, (best - other) * (goal - onward), given=given, label="equality")
    yield at_least(loss, 2 * delta * (goal - onward), given=given, label="inequality")


@restating(appendix_b.weak_gap)
def weak_gap(horizon: int, edge: Number, delta: Number, lost: Number) -> Iterator[Comparison]:
    """Before the last step, every action but a* loses at least 2Δ in a state that does not absorb."""
    given = (3 * horizon * edge <= 1) & (2 * delta <= lost) & (lost <= 2 * edge)
    v = [0] * (horizon + 1)
    for h in range(horizon - 1, 0, -1):
        goal = horizon - h
        # Q* is linear in ⟨μ_h, a⟩, so it is largest at a* or −a*.
        best = [largest(chain_value(horizon, e, goal, onward) for e in (edge, -edge)) for onward in v[1:]]
        for j, onward in enumerate(v[1:]):
            loss = best[j] - chain_value(horizon, edge - lost, goal, onward)
            yield at_least(loss, 2 * delta, given=given, label=f"h={h} j={j + 1}")
        v = [*best, 0]


@restating(appendix_c.gap_variance)
def gap_variance(most: Number, **x: Number) -> Iterator[Comparison]:
    """The variance of a sum of gaps in [0, H²] is at most its second moment, which is at most H² times its mean."""
    sums, (p, q) = array(x, "sum"), array(x, "p")
    law, given = [p, q, 1 - p - q], (p + q <= 1) & (largest(sums) <= most)

    def moment(centre: Number, power: int) -> Number:
        return sum(chance * (value - centre) ** power for chance, value in zip(law, sums, strict=True))

    yield at_most(moment(moment(0, 1), 2), moment(0, 2), given=given, label="variance")
    yield at_most(moment(0, 2), most * moment(0, 1), given=given, label="second moment")


@restating(
    appendix_c.peeled_gap_sum,
    r"\text{gap}_h \le \sum_{i=1}^N 2^i \text{gap}_{\min} \mathbb{1}[V_h^* - Q_h^{\pi_k} \ge 2^{i-1}\text{gap}_{\min}]",
)
def peeled_gap(levels: int, least: Number, gap: Number, short: Number) -> Iterator[Comparison]:
    """A gap that N intervals cover is at most the sum of the tops of the levels that count its episode."""
    total: Number = 0
    for i in range(1, levels + 1):
        total = total + np.where(short >= 2 ** (i - 1) * least, 2**i * least, 0)
        given = ((gap <= 0) | (gap >= least)) & (gap <= 2**i * least) & (gap <= short)
        yield at_most(gap, total, given=given, label=f"N={i}")


@restating(appendix_d.linear_expectation)
def linear_expectation(**x: Number) -> Comparison:
    """The expected next value is linear in the value-weighted features."""
    phi, theta, v = array(x, "phi"), array(x, "theta"), array(x, "v")
    return equal((phi @ theta) @ v, (v @ phi) @ theta)


@restating(appendix_d.cauchy_schwarz)
def cauchy_schwarz(beta: Number, **x: Number) -> Iterator[Comparison]:
    """In the confidence set, the error is at most the product of the two norms, which is at most the bonus."""
    (a, b), c, phi, error = array(x, "diagonal"), x["corner"], array(x, "phi"), array(x, "error")
    gram = np.array([[a, c], [c, b]])
    width, distance = squared_width(gram, phi), form(gram, error)
    definite = determinant(gram) >= 1
    yield at_most((phi @ error) ** 2, width * distance, given=definite, label="first inequality, squared")
    yield at_most(
        width * distance,
        beta**2 * width,
        given=definite & (distance <= beta**2),
        label="second inequality, squared",
    )


@restating(appendix_d.value_sandwich)
def value_sandwich(horizon: Number, backup: Number, error: Number, bonus: Number) -> Iterator[Comparison]:
    """If the prediction errs by at most the bonus, the clipped Q^k is at least the true backup or H, and at most
    the backup plus twice the bonus."""
    q, given = np.minimum(np.maximum(backup + bonus + error, 0), horizon), abs(error) <= bonus
    yield at_least(q, np.minimum(backup, horizon), given=given, label="lower")
    yield at_most(q, backup + 2 * bonus, given=given, label="upper")
