"""Section 4: the results for linear MDPs, with those of Section 5 that have the same form.

The upper bounds say nothing until K is in the billions, so each reports the K at which it starts to speak.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from linrl.models import LinearMDP
from properties.harness import Comparison, Figure, at_least, at_most, equal
from properties.harness.judge.decorators import statement
from properties.runs import Episodes

from .. import by_agent
from ..bounds import SPEAKS_FROM, Problem, Sizes, final_bound
from ..instances import DoubledRun, Policy, Twins
from ..quantities.learners import Contest
from ..quantities.lock_in import on_twins
from ..quantities.remarks import at_remark_delta, cost_of_failure, epochs, expected_bound, fresh_values
from ..quantities.values import expected_rewards, on_policy
from .section_3 import before_the_last_step


@statement(
    "linear-action-values",
    source="Remark 4.2",
    formula=r"Q_h^\pi(s,a) = \langle \phi(s,a),\ \mu_h + \theta_h V_{h+1}^\pi \rangle",
    uses=["bellman-equation"],
)
def linear_action_values(x: Policy) -> Comparison:
    """In a linear MDP, the action values of every policy are linear in the features."""
    assert isinstance(x.model, LinearMDP)
    q = expected_rewards(x.model, x.actions)
    later = np.vstack([on_policy(x, q)[1:], np.zeros(x.model.states)])
    weights = x.model.reward_weights + np.einsum("hds,hs->hd", x.model.measures, later)
    return before_the_last_step(q, np.einsum("sad,hd->hsa", x.model.features, weights))


_regret_bound = partial(
    statement,
    "regret-bound",
    source=by_agent("Theorem 4.4", "Theorem 5.2"),
    uses=["gap-sum-bound", "regret-from-gaps", "log-delta-step", "summing-steps"],
)
_LSVI_TERM = r"\text{Regret}(K) \le \frac{9 C d^3 H^5 \log(2dT/\delta)}{\text{gap}_{\min}}\, \iota"
_VTR_TERM = (
    r"\text{Regret}(K) \le \frac{4097 C_\theta^2 d^2 H^5 \log^3(2dT/\delta)}{\text{gap}_{\min}}\, \iota"
)


@_regret_bound(formula=_LSVI_TERM + r" + \frac{16H^2|\log\delta|}{3}")
def printed_regret_bound(x: Twins) -> Comparison:
    """For some C, with probability 1 − 2(K+1)H log(H/gap_min) δ − δ log T, LSVI-UCB's regret is logarithmic in
    T. The last term is given the sign that favours the theorem."""
    return on_twins("regret-bound", x, "regret")


@_regret_bound(
    formula=by_agent(*(term + r" + \frac{16H^2\log(1/\delta)}{3}" for term in (_LSVI_TERM, _VTR_TERM))),
    failure_probability=lambda run: Problem.of(run).failure_probability(),
)
def regret_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − 2(K+1)HNδ − δ⌈log₂ T⌉, the regret is polylogarithmic in T."""
    p, regret = Problem.of(x.run), x.so_far("regret", x.regret)[-1]
    if x.final:
        bound = p.regret_bound()
        yield at_most(regret, bound, trivial=x.last * x.horizon <= bound)
        yield Figure(SPEAKS_FROM, p.threshold(Problem.regret_bound, x.horizon))
        factor = p.leading_term() / p.count_bound(0)
        yield Figure("smallest C", p.smallest_constant(max(regret - (bound - p.leading_term()), 0), factor))


REMARKS = by_agent("Remark 4.5", "Remark 5.3")


@statement(
    "failure-cost",
    source=REMARKS,
    formula=r"T \Pr[\bar\Omega] \le \frac{\log(H/\mathrm{gap}_{\min}) + 1/(2e)}{H}",
)
def failure_cost(x: Problem) -> Comparison:
    """With δ = 1/(2K(K+1)H³), the runs on which the theorem may fail add to the expected regret an amount
    that is bounded whatever K is. The explicit bound is ours."""
    bound = (math.log(x.horizon / x.gap_min) + 1 / (2 * math.e)) / x.horizon
    return at_most(cost_of_failure(x), bound, trivial=bound >= x.episodes * x.horizon)


def grows_at_most_like(x: Problem, power: int) -> Iterator[Comparison | Figure]:
    """The exponent between K and K². It tends to its limit from below, as log(2dT/δ)/log T falls to 3."""
    far = at_remark_delta(x, x.episodes**2)
    growth = (expected_bound(far) / far.iota) / (expected_bound(x) / x.iota)
    stretch = math.log(far.episodes * x.horizon) / math.log(x.episodes * x.horizon)
    exponent = math.log(growth) / math.log(stretch)
    yield at_most(exponent, power, label="exponent of log T")
    yield Figure("exponent of log T", exponent)


@statement(
    "expected-regret-growth",
    source=REMARKS,
    formula=r"\text{the bound on } \mathbb{E}[\mathrm{Regret}(K)] \text{ is } O(\iota \log T)",
    uses=["regret-bound", failure_cost],
)
def grows_like_log(x: Problem) -> Iterator[Comparison | Figure]:
    """Apart from ι, which is of order log log T, the bound on the expected regret grows no faster than
    log T. The rate is measured as the exponent of log T between K and K² episodes."""
    return grows_at_most_like(x, 1)


def doubling_price(x: Problem, schedule: str) -> Comparison:
    # In log(2dT/δ) ≈ 3 log K + log(4dH⁴), this first guess makes the term in K the larger. The last guess is
    # below K², so the logarithms sum to about (2 + 1 + 1/2 + …) log K = 4 log K; the rest adds under a tenth.
    first, known = 8 * x.dimension * x.horizon**4, expected_bound(x)
    total = sum(expected_bound(at_remark_delta(x, guess)) for _, guess in epochs(x.episodes, first, schedule))
    return at_most(
        total / known, 4.4, given=x.episodes >= first, trivial=4.4 * known >= x.episodes * x.horizon
    )


@statement(
    "doubling-trick",
    source="Remark 4.5",
    formula=r"\sum_i B(K_i) \le 4.4\, B(K),\quad K_0 = 8dH^4,\ K_{i+1} = K_i^2",
    uses=["expected-regret-growth", "doubling-restarts"],
)
def doubling_trick(x: Problem) -> Iterator[Comparison | Figure]:
    """Not knowing K multiplies the bound B on the expected regret by at most a constant. The remark names no
    schedule: this holds if each guess is the square of the last, while K → 2K costs a factor of log K.
    The first guess K₀ and the constant are ours, and are for K ≥ K₀."""
    squaring = doubling_price(x, "square")
    yield squaring
    if squaring.given:
        yield Figure("factor with K → K²", float(np.asarray(squaring.left)))
        yield Figure("factor with K → 2K", float(np.asarray(doubling_price(x, "double").left)))


@statement(
    "doubling-restarts",
    source="Remark 4.5",
    formula=r"Q^{K_0 + \dots + K_{i-1} + k} = Q^k \text{ of a new run with } \beta(K_i)",
)
def doubling_restarts(x: Episodes) -> Comparison:
    """Under each guess, the wrapped agent has the Q^k of a new run of the engine, at that guess's β, on the
    same transitions. So its regret is a sum of regrets of runs that know their K."""
    assert isinstance(x.run, DoubledRun)
    q = fresh_values(x, DoubledRun.radius)
    return equal(x.q, q, trivial=(q == x.horizon) | (x.k <= x.run.first)[:, None, None, None])


_LOWER_BOUND = r"\mathbb{E}[\text{Regret}(K)] \ge \frac{H(d-1)}{640\,\text{gap}_{\min}}"
SHARED_PROOF = (
    "hard-instance-gap",
    "lower-bound-side-conditions",
    "quoted-lower-bound",
    "lower-bound-substitution",
)
_lower_bound = partial(
    statement, "lower-bound", source="Theorem 4.6", uses=["hard-instance-linear", *SHARED_PROOF]
)


@_lower_bound(formula=_LOWER_BOUND)
def printed_lower_bound(x: Sizes) -> Comparison:
    """If H ≥ 3 and gap_min ≤ 1/(3dH), then at any K any algorithm has on some MDP an expected regret of
    Ω(Hd/gap_min), read with the proof's constant as H(d−1)/(640 gap_min)."""
    return at_least(x.episodes * x.horizon, final_bound(x), label="KH, the most that any regret can be")


def regret_at_least(x: Contest, bound: float) -> Iterator[Comparison | Figure]:
    # Some μ is at least as bad as the average, and the average is what the quoted proof bounds.
    average, upper = x.regret(resolution=0.8 * bound)
    yield at_least(upper, bound, scale=0, label="expected regret")
    yield Figure("average regret", average)
    yield Figure("lower bound", bound)


@_lower_bound(formula=_LOWER_BOUND + r" \quad\text{for } K \ge 1/(8H\,\text{gap}_{\min}^2)")
def lower_bound(x: Contest) -> Iterator[Comparison | Figure]:
    """If also d ≥ 2 and K ≥ 1/(8H gap_min²), any algorithm has on some hard instance an expected regret of
    at least H(d−1)/(640 gap_min). As a linear MDP the instance has dimension d + 1, so in the d of Theorem
    4.6 this is d ≥ 3 and H(d−2)/(640 gap_min)."""
    return regret_at_least(x, final_bound(x))
