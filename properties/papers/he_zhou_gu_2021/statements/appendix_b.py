"""Appendix B: the hard instance and the lower bounds (B.1, B.3), and what is Theorem 5.2's alone (B.2)."""

import math
from collections.abc import Iterator

import numpy as np

from linrl.environments import HardInstance
from linrl.norms import largest_norm
from linrl.planning import gap_min, optimal_values
from properties.harness import Comparison, Figure, at_least, at_most, equal, less_than
from properties.harness.judge.decorators import statement
from properties.runs import Episodes

from ..bounds import Problem, Sizes, chosen_episodes, final_bound, quoted_bound
from ..instances import Gamble
from ..quantities.hard_instance import at_best, edge_lost, losses, rounding
from ..quantities.learners import Contest
from ..quantities.lock_in import when_locked_in
from .section_4 import regret_at_least


@statement("hard-instance-parameter", source="Appendix B.1", formula=r"\mu_h \in \{-\Delta, \Delta\}^d")
def printed_parameter(x: HardInstance) -> Comparison:
    """μ_h has d entries, one for each entry of the actions that it multiplies."""
    return equal(x.action_vectors.shape[1], x.dimension, label="entries of an action")


@statement(
    "hard-instance-parameter",
    source="Appendix B.1",
    formula=r"\mathbb{P}_h(s_{H+2} \mid s_j, a) = 1/H + \langle\mu_h, a\rangle, \quad "
    r"\mu_h \in \{-\Delta, \Delta\}^{d-1}",
)
def parameter(x: HardInstance) -> Iterator[Comparison]:
    """The chance of reaching the goal is 1/H + ⟨μ_h, a⟩, for a μ_h with d − 1 entries of ±Δ."""
    excess = x.tabular().transitions[:, :-2, :, -1] - 1 / x.horizon
    fitted = excess @ np.linalg.pinv(x.action_vectors).T
    yield equal(np.abs(fitted), np.full(x.dimension - 1, x.delta), label="entries", **rounding(x))
    yield equal(excess, fitted @ x.action_vectors.T, label="fit", **rounding(x))


LINEAR = r"\mathbb{P}_h(s' \mid s, a) = \langle\phi(s, a), \theta_h(s')\rangle, \quad \phi \in \mathbb{R}^"


@statement("hard-instance-linear", source="Appendix B.1", formula=LINEAR + "d")
def printed_linear(x: HardInstance) -> Comparison:
    """The hard instance is a linear MDP of dimension d, so no P_h has rank above d."""
    matrices = x.tabular().transitions.reshape(x.horizon, -1, x.horizon + 2)
    return at_most(np.linalg.matrix_rank(matrices), x.dimension, label="rank of P_h", axes="h")


@statement("hard-instance-linear", source="Appendix B.1", formula=LINEAR + "{d+1}")
def linear(x: HardInstance) -> Iterator[Comparison]:
    """On s_h and the goal, the only states that step h can reach, the hard instance satisfies Assumption 4.1
    in dimension d + 1."""
    table, model, root = x.tabular(), x.linear(), np.sqrt(x.dimension + 1)
    moves = np.array([table.transitions[h, [h, -1]][..., [h + 1, -1]] for h in range(x.horizon)])
    rewards = np.array([table.rewards[h, [h, -1]] for h in range(x.horizon)])
    yield equal(moves.sum(axis=-1), 1, label="mass on reachable states", axes="h s a")
    yield equal(model.features @ model.measures[:, None], moves, label="transitions", axes="h s a s′")
    yield equal(np.inner(model.reward_weights, model.features), rewards, label="rewards", axes="h s a")
    yield equal(model.dimension, x.dimension + 1, label="dimension")
    yield at_most(np.linalg.norm(model.features, axis=-1), 1, label="‖φ‖", axes="s a")
    yield at_most(np.linalg.norm(model.reward_weights, axis=-1), root, label="reward weights", axes="h")
    yield at_most(largest_norm(model.measures.swapaxes(1, 2), -1)[1], root, label="‖θ_h V‖", axes="h")


@statement(
    "hard-instance-optimal-action",
    source="Appendix B.1",
    formula=r"Q_h^*(s_j, \mu_h/\Delta) = V_h^*(s_j) \quad (h < H,\ j \le H)",
)
def optimal_action(x: HardInstance) -> Comparison:
    """Before the last step, a* = μ_h/Δ is optimal in every state that does not absorb."""
    return equal(losses(x).min(axis=-1), 0, **rounding(x))


@statement(
    "hard-instance-values",
    source="Appendix B.1",
    formula=r"V_{h+1}^*(s_{H+2}) = H - h, \quad V_{h+1}^*(s_{j+1}) \le H - h - 1",
)
def values(x: HardInstance) -> Iterator[Comparison]:
    """After step h < H the goal is worth H − h, and a state of the chain at most H − h − 1."""
    v, left = optimal_values(x.tabular()).v[1:-1], x.horizon - np.arange(1, x.horizon)
    yield equal(v[:, -1], left, label="goal", axes="h")
    yield at_most(v[:, 1:-1], left[:, None] - 1, trivial=v[:, 1:-1] == 0, label="chain", axes="h j")


@statement(
    "hard-instance-gap-chain",
    source="Appendix B.1",
    formula=r"Q_h^*(s_j, a^*) - Q_h^*(s_j, a) = \langle\mu_h, a^* - a\rangle D \ge 2\Delta D, \quad "
    r"D = V_{h+1}^*(s_{H+2}) - V_{h+1}^*(s_{j+1})",
    uses=[optimal_action],
)
def gap_chain(x: HardInstance) -> Iterator[Comparison]:
    """Before the last step, an action a ≠ a* loses ⟨μ_h, a* − a⟩ ≥ 2Δ times the amount by which the goal is
    worth more than the next state of the chain."""
    model, chain = x.tabular(), np.arange(x.horizon)
    v, moves = optimal_values(model).v[1:-1], model.transitions[:-1]
    goal, onward = v[:, -1, None, None], v[:, 1:-1, None]
    to_goal, along = moves[:, :-2, :, -1], moves[:, chain, :, chain + 1].swapaxes(0, 1)
    expanded = (at_best(x, along) - along) * onward + (at_best(x, to_goal) - to_goal) * goal
    factored, wrong = edge_lost(x) * (goal - onward), edge_lost(x) > 0
    yield equal(losses(x), expanded, trivial=~wrong, label="first equality", **rounding(x))
    yield equal(expanded, factored, trivial=~wrong, label="second equality", **rounding(x))
    yield at_least(factored, 2 * x.delta * (goal - onward), given=wrong, label="inequality", **rounding(x))


@statement(
    "hard-instance-strict-gap", source="Appendix B.1", formula=r"Q_h^*(s_j, a^*) - Q_h^*(s_j, a) > 2\Delta"
)
def printed_strict_gap(x: HardInstance) -> Comparison:
    """Before the last step, every action but a* loses more than 2Δ in a state that does not absorb."""
    return less_than(2 * x.delta, losses(x), given=edge_lost(x) > 0, **rounding(x))


@statement(
    "hard-instance-strict-gap",
    source="Appendix B.1",
    formula=r"Q_h^*(s_j, a^*) - Q_h^*(s_j, a) \ge 2\Delta",
    uses=[gap_chain, values],
)
def weak_gap(x: HardInstance) -> Comparison:
    """Before the last step, every action but a* loses at least 2Δ in a state that does not absorb."""
    return at_least(losses(x), 2 * x.delta, given=edge_lost(x) > 0, **rounding(x))


@statement(
    "hard-instance-ties",
    source="Appendix B.1",
    formula=r"Q_h^*(s, a) = Q_h^*(s, a') \quad (h = H \text{ or } s \in \{s_{H+1}, s_{H+2}\})",
)
def ties(x: HardInstance) -> Comparison:
    """At the last step, and in the two absorbing states, all actions are worth the same."""
    q = optimal_values(x.tabular()).q
    step, state = np.indices(q.shape[:2])
    tied = (step == x.horizon - 1) | (state >= x.horizon)
    return equal(q.min(axis=-1), q.max(axis=-1), given=tied, axes="h s")


@statement(
    "hard-instance-gap",
    source="Appendix B.1",
    formula=r"\text{gap}_{\min} = 2\Delta",
    uses=[gap_chain, values, ties],
)
def hard_instance_gap(x: HardInstance) -> Comparison:
    """The smallest gap of the hard instance is 2Δ."""
    return equal(gap_min(x.tabular()) or 0, 2 * x.delta, scale=x.delta, conditioning=x.horizon / x.delta)


_QUOTED = r"\mathbb{E}[\text{Regret}(K)] \ge \frac{H^2}{20}\Delta %s\Big(K - \frac{\sqrt2 K^{3/2}\Delta}{\sqrt\delta}\Big)"


@statement("quoted-lower-bound", source="Appendix B.1", formula=_QUOTED % "d")
def printed_quoted_lower_bound(x: Sizes) -> Comparison:
    """If H ≥ 3, 3(d−1)Δ ≤ δ and K ≥ d²/(2δ), any algorithm has, for some μ, an expected regret of at least
    H²Δd(K − √2 K^(3/2) Δ/√δ)/20. It is tested at d = 1."""
    given = x.dimension == 1 and x.episodes >= x.horizon / 2
    return at_least(0, quoted_bound(x, x.episodes), given=given, label="regret with only one action")


@statement("quoted-lower-bound", source="Appendix B.1", formula=_QUOTED % "(d-1)")
def quoted_lower_bound(x: Contest) -> Iterator[Comparison | Figure]:
    """If H ≥ 3, 3(d−1)Δ ≤ δ and K ≥ d²/(2δ), any algorithm has, for some μ, an expected regret of at least
    H²Δ(d−1)(K − √2 K^(3/2) Δ/√δ)/20. At d ≥ 2 the larger bound that is printed, with d, is the one tested."""
    return regret_at_least(x, quoted_bound(x, x.episodes))


@statement(
    "lower-bound-side-conditions",
    source="Appendix B.1",
    formula=r"\delta \le 1/3, \quad 3(d-1)\Delta \le \delta, \quad K = \delta/(32\Delta^2) \ge d^2/(2\delta)",
)
def side_conditions(x: Sizes) -> Iterator[Comparison]:
    """If H ≥ 3 and gap_min ≤ 1/(3dH), then δ = 1/H, Δ = gap_min/2 and K = δ/(32Δ²), rounded down, meet the
    conditions of the quoted bound."""
    base = 1 / x.horizon
    yield at_most(base, 1 / 3, label="δ")
    yield at_most(3 * (x.dimension - 1) * x.gap / 2, base, scale=0, label="Δ")
    yield at_least(math.floor(chosen_episodes(x)), x.dimension**2 / (2 * base), label="K")


@statement(
    "lower-bound-substitution",
    source="Appendix B.1",
    formula=r"\frac{H^2}{20}\Delta d\Big(K - \frac{\sqrt2 K^{3/2}\Delta}{\sqrt\delta}\Big) \ge "
    r"\frac{H^2}{20}\frac{(d-1)\delta}{64\Delta} = \frac{H(d-1)}{640\,\text{gap}_{\min}}",
)
def substitution(x: Sizes) -> Iterator[Comparison]:
    """At K = δ/(32Δ²), rounded down or not, the quoted bound is at least H²(d−1)δ/(1280Δ), which is
    H(d−1)/(640 gap_min). That is so even with d − 1 for d, which is what is tested."""
    printed = x.horizon**2 / 20 * (x.dimension - 1) / x.horizon / (64 * x.gap / 2)
    episodes = chosen_episodes(x)
    quoted = [quoted_bound(x, k) * (1 - 1 / x.dimension) for k in (episodes, math.floor(episodes))]
    yield at_least(quoted, printed, axes="rounded")
    yield equal(printed, final_bound(x), label="in terms of gap_min")


@statement(
    "estimation-error",
    source="Lemma B.2",
    formula=r"Q_h^k - Q_h^{\pi_k} \le \mathbb{P}_h(V_{h+1}^k - V_{h+1}^{\pi_k}) + 2\beta_k \|\phi_V\|_{(\Sigma_h^k)^{-1}}",
    uses=["confidence-set", "value-sandwich", "bellman-equation"],
    failure_probability=lambda run: run.delta,
)
def estimation_error(x: Episodes) -> Comparison:
    """With probability 1 − δ, Q^k overestimates Q^{π_k} by at most the expected overestimate at the next step
    plus twice the bonus. The lemma prints φ and Λ₁, which Algorithm 2 does not have, for φ_V and Σ_h."""
    # π_k cancels, as in Lemma 6.4.
    ceiling = x.backup + 2 * x.bonus
    clip = x.horizon if x.bounded else np.inf
    trivial = (x.widths == 0) | x.settled[..., None, None] | (ceiling >= clip)
    return at_most(x.q, ceiling, trivial=trivial)


@statement(
    "count-bound",
    source="Lemma B.4",
    formula=r"\sum_{k=1}^K \mathbb{1}\big[V_h^*(s_h^k) - Q_h^{\pi_k}(s_h^k, a_h^k) \ge 2^n"
    r" \mathrm{gap}_{\min}\big] \le x \log x,\quad"
    r" x = \frac{512 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{4^n \mathrm{gap}_{\min}^2}",
    uses=["count-constraint", "solving-for-count"],
)
def printed_count_bound(x: Gamble) -> Comparison:
    """With probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min or more short of optimal at a
    step. It is tested at the first step and n = 0, a level that the proof of Lemma B.5 needs."""
    return when_locked_in("count-bound", x, 1, "suboptimal episodes after a lucky start")


@statement(
    "gap-sum-bound",
    source="Lemma B.5",
    formula=r"\sum_{k=1}^K \mathrm{gap}_h(s_h^k, a_h^k) \le"
    r" \frac{2048 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{\mathrm{gap}_{\min}} \iota",
    uses=["count-bound", "peeling", "peeled-gap-sum", "summing-levels"],
)
def printed_gap_sum_bound(x: Gamble) -> Comparison:
    """With probability 1 − 2(K+1) log(H/gap_min) δ, the gaps of the actions taken at a step have a sum that
    is polylogarithmic in T. It is tested at the first step."""
    return when_locked_in("gap-sum-bound", x, x.horizon, "sum of gaps after a lucky start")


@statement(
    "summing-steps",
    source="Appendix B.2",
    formula=r"2H \cdot \text{Lemma B.5} + 2 \le \frac{4097 C_\theta^2 d^2 H^4 \log(2dT/\delta)}{\text{gap}_{\min}} \log\frac{512 C_\theta^2 d^2 H^4 \log(2dT/\delta)}{\text{gap}_{\min}^2}",
)
def printed_summing_steps(p: Problem) -> Comparison:
    """Twice the bound of Lemma B.5 for each step, plus 2, is at most the last line of the proof."""
    scale = p.scale / p.log_term**2
    return at_most(
        2 * p.horizon * p.gap_sum_bound() + 2, 4097 / 512 * scale / p.gap_min * math.log(scale / p.gap_min**2)
    )


@statement(
    "hard-instance-mixture",
    source="Appendix B.3",
    formula=r"\mathbb{P}_h(s' \mid s, a) = \langle\phi(s' \mid s, a), \theta_h\rangle, \quad "
    r"\|\theta_h\|_2 \le 2",
)
def mixture(x: HardInstance) -> Iterator[Comparison]:
    """The hard instance satisfies Assumption 5.1 in dimension d, with C_θ = 2."""
    table, model = x.tabular(), x.mixture()
    yield equal(np.inner(model.weights, model.features), table.transitions, label="P", axes="h s a s′")
    yield equal(model.rewards, table.rewards, label="rewards", axes="h s a")
    yield equal(model.dimension, x.dimension, label="dimension")
    yield at_most(np.linalg.norm(model.weights, axis=-1), 2, label="‖θ_h‖", axes="h")
    yield at_most(largest_norm(model.features, 0)[1], 1, label="‖φ_V‖", axes="s a")
