"""Section 6.2: the proof of Lemma 6.2. Appendices B.2 and D.4 have the same steps for Lemma B.4.

Lemmas 6.4 and 6.5 are each stated twice: with their probability, and as a deterministic core that holds at any
β. The steps from (6.5) on are pathwise, given the events that the paper conditions on, and hold at any β too.
"""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from linrl.arrays import Floats
from properties.harness import Comparison, Figure, at_least, at_most, equal
from properties.harness.judge.decorators import statement
from properties.runs import Episodes, Run

from .. import by_agent
from ..bounds import Problem
from ..instances import Gamble, Pooled, Twins
from ..quantities.lock_in import on_twins, when_locked_in, when_pooled
from ..quantities.subsequences import AXES, Subsequences, epsilon, largest_count

LARGEST_SUBSET = 256
"""Every subset of up to this many episodes is covered; of larger ones, the initial segments."""


def _for_both(formula: str, beta: str) -> Mapping[str, str]:
    """Appendix D.4 repeats a formula of Section 6.2 with Σ for Λ, and a β that depends on the episode."""
    return by_agent(formula, formula.replace(r"\Lambda", r"\Sigma").replace(r"\beta", rf"\beta_{{{beta}}}"))


@statement(
    "confidence-set",
    source=by_agent("Lemma 6.4", "Lemma B.1"),
    formula=by_agent(
        r"|\langle\phi, w_h^k\rangle - r_h - \mathbb{P}_h V_{h+1}^k| \le \beta \|\phi\|_{(\Lambda_h^k)^{-1}}",
        r"\|\theta_{k,h} - \theta_h\|_{\Sigma_h^k} \le \beta_k",
    ),
    uses=["value-range", "linear-expectation", "self-normalised-bound", "radius-covers-bound"],
    failure_probability=lambda run: run.delta,
)
def confidence_set(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − δ, the estimate is within the confidence radius at every step of every episode.
    The 78 in LSVI-UCB's β is never derived: Jin et al. (2020) show only that some constant will do."""
    # The policy π of Lemma 6.4 cancels: Q^π + P(V^k − V^π) = r + PV^k.
    sides = (x.error, x.bonus) if x.linear else (x.radius, x.beta[:, None])
    yield at_most(*sides, trivial=x.settled)
    yield Figure("radius needed", x.radius.max())
    yield Figure("radius used", x.beta[-1])


@statement(
    "confidence-set",
    source=by_agent("Lemma 6.4", "Lemma B.1"),
    formula=r"\beta_{\text{needed}} \le \Big\|\sum_{i<k} \phi^i \eta^i\Big\|_{\Lambda^{-1}}"
    r" + \sqrt{\lambda}\,\|\bar w\|_2",
)
def confidence_given_noise(x: Episodes) -> Comparison:
    """The confidence event holds at any β that covers the self-normalised noise plus the ridge bias."""
    bias = np.sqrt(x.ridge) * np.linalg.norm(x.truth, axis=-1)
    return at_most(x.radius, x.noise + bias, trivial=(x.k == 1) | (x.radius.max(1) == 0))


@statement(
    "optimism",
    source=by_agent("Lemma 6.5", "Lemma B.2"),
    formula=r"Q_h^k(s,a) \ge Q_h^*(s,a)",
    uses=[confidence_set, "optimism-step"],
    failure_probability=lambda run: run.delta,
)
def optimism(x: Episodes) -> Comparison:
    """With probability 1 − δ, Q^k ≥ Q* at every step, state and action of every episode."""
    trivial = (x.q == x.horizon) | (x.widths == 0) | x.settled[..., None, None]
    return at_least(x.q, x.optimal.q, trivial=trivial)


@statement(
    "optimism",
    source=by_agent("Lemma 6.5", "Lemma B.2"),
    formula=r"\text{confidence event} \implies Q_h^k(s,a) \ge Q_h^*(s,a)",
)
def optimism_given_confidence(x: Episodes) -> Comparison:
    """At any β, Q^k ≥ Q* wherever the confidence event holds from that step on."""
    trivial = (x.q == x.horizon) | (x.widths == 0)
    return at_least(x.q, x.optimal.q, given=x.confident, trivial=trivial)


@statement(
    "elliptical-potential",
    source=by_agent("Lemma 6.6", "Lemma B.3"),
    formula=by_agent(
        r"\sum_{i=1}^k \|\phi_h^{c_i}\|^2_{(\Lambda_h^{c_i})^{-1}} \le 2d\log\frac{\lambda + k}{\lambda}",
        r"\sum_{i=1}^k \|\phi_{V}^{c_i}\|^2_{(\Sigma_h^{c_i})^{-1}} \le 2d\log(1 + k)",
    ),
    uses=["value-range", "log-det-potential"],
)
def elliptical_potential(x: Episodes) -> Iterator[Comparison]:
    """At each step, the squared widths of any k of the episodes sum to at most 2d log(1 + k/λ), or for
    UCRL-VTR 2d log(1 + k)."""

    def compare(sums: Floats, size: np.ndarray, axes: str) -> Comparison:
        bound = 2 * x.dimension * np.log1p(size / x.ridge if x.linear else size)
        return at_most(sums, bound[:, None], trivial=sums == 0, axes=axes)

    squares = x.taken(x.widths) ** 2
    yield compare(x.so_far("squares", squares), x.k, "k h")
    largest = x.largest("squares", squares, LARGEST_SUBSET)
    if x.final:  # the worst subset of each size holds the largest terms
        sums = np.cumsum(np.insert(largest, 0, 0, axis=0), axis=0)
        yield compare(sums, np.arange(len(sums)), "size h")


@statement(
    "overestimate-floor",
    source=by_agent("(6.5)", "(D.8)"),
    formula=r"\sum_{i=1}^{K'} (Q_h^{k_i} - Q_h^{\pi_{k_i}})(s_h^{k_i}, a_h^{k_i}) \ge 2^n \text{gap}_{\min} K'",
    uses=["optimism"],
)
def overestimate_floor(x: Episodes) -> Comparison:
    """Given the confidence event, the K′ episodes that are 2ⁿ gap_min short each overestimate by that much."""
    c = Subsequences(x)
    return at_least(c.overestimate, c.thresholds * c.size, given=c.confident, trivial=c.size == 0, axes=AXES)


@statement(
    "value-before-clip",
    source="(6.6)",
    formula=r"Q_h^k(s_h^k, a_h^k) = \langle \phi, w_h^k \rangle + \beta \|\phi\|_{(\Lambda_h^k)^{-1}}",
)
def printed_value_before_clip(x: Episodes) -> Comparison:
    """At the pair visited, Q^k equals the prediction plus the bonus."""
    return equal(x.taken(x.q), x.taken(x.prediction + x.bonus))


@statement(
    "value-before-clip",
    source="(6.6)",
    formula=r"Q_h^k(s_h^k, a_h^k) \le \langle \phi, w_h^k \rangle + \beta \|\phi\|_{(\Lambda_h^k)^{-1}}",
)
def value_before_clip(x: Episodes) -> Comparison:
    """At the pair visited, Q^k is at most the prediction plus the bonus."""
    return at_most(x.taken(x.q), x.taken(x.prediction + x.bonus))


@statement(
    "overestimate-recursion",
    source=by_agent("(6.6)", "(D.9)"),
    formula=_for_both(
        r"(Q_h^k - Q_h^{\pi_k})(s_h^k, a_h^k) \le (Q_{h+1}^k - Q_{h+1}^{\pi_k})(s_{h+1}^k, a_{h+1}^k) + \epsilon_h^k + 2\beta \|\phi\|_{\Lambda^{-1}}",
        "k",
    ),
    uses=["confidence-set", value_before_clip, "estimation-error"],
)
def overestimate_recursion(x: Episodes) -> Comparison:
    """Given the confidence event, a step's overestimate is at most the next one's, plus ε and two bonuses.
    The printed P_h is read as that of the step in question."""
    over, bonus = x.taken(x.q - x.q_policy), x.taken(x.bonus)
    later = np.pad(over[:, 1:], ((0, 0), (0, 1)))
    given = x.radius <= x.beta[:, None]
    return at_most(over, later + epsilon(x) + 2 * bonus, given=given, trivial=bonus == 0)


@statement(
    "overestimate-sum",
    source=by_agent("(6.7)", "(D.10)"),
    formula=_for_both(
        r"\sum_{i=1}^{K'} (Q_h^{k_i} - Q_h^{\pi_{k_i}}) \le \sum_{i=1}^{K'} \sum_{h'=h}^H \big(\epsilon_{h'}^{k_i} + 2\beta \|\phi_{h'}^{k_i}\|_{\Lambda^{-1}}\big)",
        "k_i",
    ),
    uses=[overestimate_recursion],
)
def overestimate_sum(x: Episodes) -> Comparison:
    """Given the confidence event, the overestimates sum to at most the noise plus twice the bonuses."""
    c = Subsequences(x)
    return at_most(c.overestimate, c.noise + c.bonuses, given=c.confident, trivial=c.size == 0, axes=AXES)


def union_over_episodes(run: Run) -> float:
    """(K+1)δ for each step and level, and all of them are tested at once."""
    return (run.episodes + 1) * run.delta * run.model.horizon * Problem.of(run).levels


@statement(
    "noise-sum",
    source=by_agent("(6.8)", "(D.12)"),
    formula=r"\sum_{i=1}^{K'} \sum_{h'=h}^H \epsilon_{h'}^{k_i} \le \sqrt{2K'H^3 \log(1/\delta)}",
    uses=["value-range", "azuma"],
    failure_probability=lambda run: union_over_episodes(run) * run.episodes / (run.episodes + 1),
)
def noise_sum(x: Episodes) -> Comparison:
    """With probability 1 − Kδ, the noise along the subsequence is within Azuma's bound. That needs |ε| ≤ H,
    which the paper does not show: it holds while 0 ≤ V^k − V^{π_k} ≤ H, and values in [0, H] give only 2H."""
    c = Subsequences(x)
    random_steps = (x.horizon - 1 - np.arange(x.horizon))[:, None] * (not x.model.deterministic)
    trivial = x.bounded & (c.size * random_steps * 2 * x.horizon <= c.noise_bound)  # each ε is at most 2H
    return at_most(c.noise, c.noise_bound, trivial=trivial, axes=AXES)


@statement(
    "bonus-sum",
    source=by_agent("(6.9)", "(D.11)"),
    formula=_for_both(
        r"\sum_{i=1}^{K'} \sum_{h'=h}^H 2\beta \|\phi_{h'}^{k_i}\|_{\Lambda^{-1}} \le 2H\beta \sqrt{2K'd \log(K'+1)}",
        "K",
    ),
    uses=["elliptical-potential"],
)
def bonus_sum(x: Episodes) -> Comparison:
    """The bonuses along the subsequence sum to at most 2Hβ √(2K′d log(K′+1))."""
    c = Subsequences(x)
    steps = (x.horizon - np.arange(x.horizon) - (not x.linear))[:, None]  # φ_V = 0 at the last step
    trivial = x.bounded & (2 * x.beta[:, None, None] * steps * c.size <= c.bonus_bound)  # widths are ≤ 1
    return at_most(c.bonuses, c.bonus_bound, trivial=trivial, axes=AXES)


_overestimate_ceiling = partial(
    statement,
    "overestimate-ceiling",
    source=by_agent("(6.10)", "(D.13)"),
    formula=_for_both(
        r"\sum_{i=1}^{K'} (Q_h^{k_i} - Q_h^{\pi_{k_i}}) \le \sqrt{2K'H^3 \log(1/\delta)} + 2H\beta \sqrt{2K'd \log(K'+1)}",
        "K",
    ),
    uses=[overestimate_sum, noise_sum, bonus_sum],
)


def _under_the_ceiling(
    x: Episodes, c: Subsequences, left: np.ndarray, given: np.ndarray | bool
) -> Comparison:
    ceiling = c.noise_bound + c.bonus_bound
    trivial = (c.size * x.horizon <= ceiling) & x.bounded
    return at_most(left, ceiling, given=given, trivial=trivial, axes=AXES)


@_overestimate_ceiling(failure_probability=union_over_episodes)
def printed_overestimate_ceiling(x: Episodes) -> Comparison:
    """With probability 1 − (K+1)δ, the overestimates sum to at most the two bounds together."""
    c = Subsequences(x)
    return _under_the_ceiling(x, c, c.overestimate, given=True)


@_overestimate_ceiling()
def printed_first_overestimate_ceiling(x: Pooled) -> Comparison:
    """With probability 1 − (K+1)δ, the overestimates sum to at most the two bounds together. It is tested at
    the first step and n = 0."""
    return when_pooled(x)


@_overestimate_ceiling()
def overestimate_ceiling(x: Episodes) -> Comparison:
    """Given the confidence event and Azuma's, the overestimates sum to at most the two bounds together."""
    c = Subsequences(x)
    return _under_the_ceiling(x, c, c.overestimate, given=c.confident & (c.noise <= c.noise_bound))


_count_constraint = partial(
    statement,
    "count-constraint",
    source=by_agent("(6.11)", "Appendix D.4"),
    formula=_for_both(
        r"2^n \text{gap}_{\min} K' \le \sqrt{2K'H^3 \log(1/\delta)} + 2H\beta \sqrt{2K'd \log(K'+1)}", "K"
    ),
    uses=[overestimate_floor, overestimate_ceiling],
)


@_count_constraint()
def printed_count_constraint(x: Twins | Gamble) -> Comparison:
    """With probability 1 − (K+1)δ, K′ times the threshold is at most the two bounds together. It is tested at
    the first step and n = 0."""
    if isinstance(x, Twins):
        return on_twins("count-constraint", x, "gap_min K′")
    return when_locked_in("count-constraint", x, 1, "gap_min K′ after a lucky start")


@_count_constraint()
def count_constraint(x: Episodes) -> Comparison:
    """Given the confidence event and Azuma's, K′ times the threshold is at most the two bounds together."""
    c = Subsequences(x)
    return _under_the_ceiling(x, c, c.thresholds * c.size, given=c.confident & (c.noise <= c.noise_bound))


@statement(
    "solving-for-count",
    source=by_agent("Section 6.2", "Appendix D.4"),
    formula=by_agent(
        r"K' \le x \log x, \quad x = \frac{C d^3 H^4 \log(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
        r"K' \le x \log x, \quad x = \frac{512 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
    ),
)
def solving_for_count(p: Problem) -> Iterator[Comparison | Figure]:
    """If (K+1)δ < 1, then at every level n < N any K′ ≤ K that satisfies the constraint is within the bound of the lemma."""
    levels = np.arange(p.levels)
    counts, bounds = [largest_count(p, int(n)) for n in levels], p.count_bound(levels)
    yield at_most(counts, bounds, trivial=p.episodes <= bounds, axes="n")
    yield from (Figure("smallest C", p.smallest_constant(count, n=n)) for n, count in enumerate(counts))
