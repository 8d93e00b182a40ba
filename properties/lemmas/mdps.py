"""How values change with the model and with the policy, and how much a return varies.

Rewards are deterministic and lie in [0, 1]. Steps count from 1 in the statements, and from 0 in the code.
"""

import numpy as np
from hypothesis import strategies as st

from linrl.arrays import Floats, Ints
from linrl.models import FiniteMDP
from linrl.planning import occupancy, optimal_values, policy_values
from properties.harness import Comparison, Neighbour, at_most, claim, equal
from properties.strategies import (
    DiscountedMDP,
    discounted_mdps,
    policies,
    reals,
    stationary_policies,
    tabular_mdps,
)
from properties.strategies.sizes import Size, pick, span

MODELS = tabular_mdps(horizon=(2, 5))
SHARE = reals(0, 1)


@st.composite
def _chains(draw: st.DrawFn, states: Size, horizon: Size) -> FiniteMDP:
    """Under one policy an MDP is a Markov chain. With real entries, the search can climb to a bound."""
    s, h = pick(draw, span("states", states)), pick(draw, span("horizon", horizon))
    table = np.array(draw(st.tuples(*[st.tuples(*[st.tuples(*[SHARE] * (s + 1))] * s)] * h)))[:, :, None]
    rewards, weights = table[..., 0], table[..., 1:]
    weights = np.where(weights.any(axis=-1, keepdims=True), weights, np.eye(s)[:, None])
    return FiniteMDP(weights / weights.sum(axis=-1, keepdims=True), rewards)


@st.composite
def _estimates(draw: st.DrawFn, model: FiniteMDP) -> FiniteMDP:
    """The chain, with its transitions and its rewards each moved some of the way to another's."""
    p, r, far = draw(SHARE), draw(SHARE), draw(_chains(model.states, model.horizon))
    transitions = (1 - p) * model.transitions + p * far.transitions
    return FiniteMDP(transitions, (1 - r) * model.rewards + r * far.rewards)


def _only_policy(model: FiniteMDP) -> Ints:
    return np.zeros((model.horizon, model.states), dtype=np.int64)


CHAIN_PAIRS = {"model": _chains((2, 3), (2, 4)), "estimate": _estimates, "policy": _only_policy}


def _next(model: FiniteMDP, values: Floats) -> Floats:
    """P_h V_{h+1}, of shape (H,S,A)."""
    return np.einsum("hsat,ht->hsa", model.transitions, values[1:])


def _value_difference(model: FiniteMDP, estimate: FiniteMDP, policy: Ints, ahead: FiniteMDP) -> Comparison:
    true, estimated, v = (policy_values(each, policy).v for each in (model, estimate, ahead))
    errors = estimate.rewards - model.rewards + _next(estimate, v) - _next(model, v)
    difference = model.start @ (estimated[0] - true[0])
    return equal(difference, (occupancy(model, policy) * errors).sum(), scale=model.horizon)


@claim(
    "value-difference",
    source="Dann et al. (2017), Lemma E.15",
    formula=r"\hat V_1^\pi - V_1^\pi = \mathbb{E}_{\pi,P}\sum_{h=1}^H"
    r" \big[\hat r_h - r_h + (\hat P_h - P_h)\hat V_{h+1}^\pi\big](s_h, a_h)",
    over=CHAIN_PAIRS,
    neighbour=Neighbour("V in place of V̂", variant=lambda **x: _value_difference(**x, ahead=x["model"])),
)
def value_difference(model: FiniteMDP, estimate: FiniteMDP, policy: Ints) -> Comparison:
    """For MDPs (P, r) and (P̂, r̂) with the same states, actions, horizon and start, and any policy π,
    V̂_1^π − V_1^π is the expected sum of r̂_h − r_h + (P̂_h − P_h)V̂_{h+1}^π along π's path under P."""
    return _value_difference(model, estimate, policy, ahead=estimate)


def _simulation(model: FiniteMDP, estimate: FiniteMDP, policy: Ints, steps: float) -> Comparison:
    horizon, reward_error = model.horizon, abs(estimate.rewards - model.rewards).max()
    bound = horizon * reward_error + steps * abs(estimate.transitions - model.transitions).sum(axis=-1).max()
    difference = abs(policy_values(estimate, policy).v[0] - policy_values(model, policy).v[0])
    return at_most(difference, bound, trivial=bound >= horizon, scale=horizon, axes="s")


@claim(
    "simulation",
    source="after Kearns and Singh (2002)",
    formula=r"|\hat V_1^\pi(s) - V_1^\pi(s)| \le H\epsilon_r + \frac{H(H-1)}{4}\epsilon_P",
    uses=[value_difference],
    over=CHAIN_PAIRS,
    neighbour=Neighbour("without the term in ε_P", variant=lambda **x: _simulation(**x, steps=0)),
)
def simulation(model: FiniteMDP, estimate: FiniteMDP, policy: Ints) -> Comparison:
    """If two MDPs of horizon H have rewards in [0, 1], and |r̂ − r| ≤ ε_r and ‖P̂ − P‖₁ ≤ ε_P at every step,
    state and action, then |V̂_1^π(s) − V_1^π(s)| ≤ Hε_r + H(H − 1)ε_P/4 for every policy π and state s."""
    return _simulation(model, estimate, policy, steps=model.horizon * (model.horizon - 1) / 4)


def _performance(model: FiniteMDP, policy: Ints, other: Ints, critic: Ints) -> Comparison:
    ours, theirs, judged = (policy_values(model, each) for each in (policy, other, critic))
    gain = (occupancy(model, policy) * (judged.q - judged.v[:-1, :, None])).sum()
    difference = model.start @ (ours.v[0] - theirs.v[0])
    return equal(difference, gain, trivial=(policy == other).all(), scale=model.horizon)


@claim(
    "performance-difference",
    source="after Kakade and Langford (2002)",
    formula=r"V_1^\pi - V_1^{\pi'} = \mathbb{E}_\pi\sum_{h=1}^H"
    r" \big[Q_h^{\pi'}(s_h, a_h) - V_h^{\pi'}(s_h)\big]",
    over={"model": MODELS, "policy": policies, "other": policies},
    neighbour=Neighbour("π's own advantages", variant=lambda **x: _performance(**x, critic=x["policy"])),
)
def performance_difference(model: FiniteMDP, policy: Ints, other: Ints) -> Comparison:
    """For any policies π and π′ of an episodic MDP, V_1^π − V_1^π′ is the expected sum of the advantages
    Q_h^π′(s_h, a_h) − V_h^π′(s_h) along π's path."""
    return _performance(model, policy, other, critic=other)


def _discounted_performance(model: DiscountedMDP, policy: Ints, other: Ints, horizon: float) -> Comparison:
    ours, theirs = model.policy_values(policy), model.policy_values(other)
    gain = horizon * (model.occupancy(policy) * (theirs.q - theirs.v[:, None])).sum()
    difference = model.start @ (ours.v - theirs.v)
    return equal(difference, gain, trivial=(policy == other).all(), scale=1 / (1 - model.discount))


@claim(
    "discounted-performance-difference",
    source="Kakade and Langford (2002), Lemma 6.1",
    formula=r"V^\pi - V^{\pi'} = \frac{1}{1-\gamma}\mathbb{E}_{(s,a)\sim d^\pi}"
    r"\big[Q^{\pi'}(s,a) - V^{\pi'}(s)\big]",
    over={"model": discounted_mdps(), "policy": stationary_policies, "other": stationary_policies},
    neighbour=Neighbour("without 1/(1 − γ)", variant=lambda **x: _discounted_performance(**x, horizon=1)),
)
def discounted_performance_difference(model: DiscountedMDP, policy: Ints, other: Ints) -> Comparison:
    """For stationary policies π and π′ and a discount γ < 1, V^π − V^π′ at the start is 1/(1 − γ) times the
    mean of Q^π′(s, a) − V^π′(s) under π's normalised discounted occupancy."""
    return _discounted_performance(model, policy, other, horizon=1 / (1 - model.discount))


def _variances(model: FiniteMDP, values: Floats) -> Floats:
    """The variance of V_{h+1} after each step, state and action."""
    return _next(model, values**2) - _next(model, values) ** 2


def _total_variance(model: FiniteMDP, policy: Ints, values: Floats) -> Comparison:
    """The return's second moment is the expected sum of r_h² + 2r_h P_h V_{h+1}^π."""
    own, visits, r = policy_values(model, policy), occupancy(model, policy), model.rewards
    variance = (visits * r * (2 * own.q - r)).sum() - model.start @ own.v[0] ** 2
    total = (visits * _variances(model, values)).sum()
    return equal(total, variance, trivial=model.deterministic, scale=model.horizon**2)


@claim(
    "total-variance",
    source="Azar et al. (2017)",
    formula=r"\mathbb{E}_\pi\sum_{h=1}^H [\mathbb{V}_h V_{h+1}^\pi](s_h, a_h)"
    r" = \mathbb{E}\,\mathrm{Var}_\pi\Big[\sum_{h=1}^H r_h \,\Big|\, s_1\Big]",
    over={"model": MODELS, "policy": policies},
    neighbour=Neighbour(
        "V* in place of V^π", variant=lambda **x: _total_variance(**x, values=optimal_values(x["model"]).v)
    ),
)
def total_variance(model: FiniteMDP, policy: Ints) -> Comparison:
    """With deterministic rewards and a deterministic policy π, the expected sum of the variances of
    V_{h+1}^π(s_{h+1}) given (s_h, a_h) is the expected variance of the return given the first state."""
    return _total_variance(model, policy, policy_values(model, policy).v)


def _variance_within(model: FiniteMDP, policy: Ints, power: int) -> Comparison:
    total = (occupancy(model, policy) * _variances(model, policy_values(model, policy).v)).sum()
    bound = (model.horizon - 1) ** power / 4
    return at_most(total, bound, trivial=model.horizon <= 2, scale=model.horizon**2)


@claim(
    "total-variance-bound",
    source="after Azar et al. (2017)",
    formula=r"\mathbb{E}_\pi\sum_{h=1}^H [\mathbb{V}_h V_{h+1}^\pi](s_h, a_h) \le \frac{(H-1)^2}{4} \le H^2",
    uses=[total_variance],
    over={"model": _chains((2, 3), (3, 5)), "policy": _only_policy},
    neighbour=Neighbour("without the square", variant=lambda **x: _variance_within(**x, power=1)),
)
def total_variance_bound(model: FiniteMDP, policy: Ints) -> Comparison:
    """With deterministic rewards in [0, 1] and a deterministic policy π, the expected sum of the variances of
    V_{h+1}^π(s_{h+1}) given (s_h, a_h) is at most (H − 1)²/4, and so at most H²."""
    return _variance_within(model, policy, power=2)
