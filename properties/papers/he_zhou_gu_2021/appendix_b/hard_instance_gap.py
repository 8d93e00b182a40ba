"""Appendix B.1: the smallest gap of the hard instance is 2Δ."""

from collections.abc import Iterator

import numpy as np

from linrl.arrays import Floats
from linrl.environments import HardInstance
from linrl.planning import gap_min, optimal_values
from properties.harness import Comparison, Erratum, Neighbour, at_least, at_most, claim, equal, less_than
from properties.strategies import integers, reals

from ..rechecks import recheck
from ..shared.notation import NO_EFFECT, ONE_CHARACTER
from ..shared.symbols import FROM_0, SIZE, Number, largest, part
from .hard_instance import HARD, SMALLEST_HARD, rounding

STRICT_FOR_WEAK = Erratum(
    "typo",
    "At step H − 1 the next values are 1 and 0, so an action with one wrong sign loses exactly 2Δ. The "
    "proof's own conclusion, gap_min = 2Δ, needs that equality.",
    "Write ≥ for >.",
    title="> for ≥ in Appendix B.1",
    reading=ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)


def edge_lost(x: HardInstance) -> Floats:
    """⟨μ_h, a* − a⟩ in the instance `x`, with a* = μ_h/Δ, for h < H: shape (H−1, 1, A)."""
    return x.delta * (x.dimension - 1 - x.signs @ x.action_vectors.T)[:-1, None]


def at_best(x: HardInstance, table: Floats) -> Floats:
    """The entries of `table` (H−1, H, A) at the a* of the instance `x`."""
    return np.take_along_axis(table, edge_lost(x).argmin(axis=-1, keepdims=True), axis=-1)


def losses(x: HardInstance) -> Floats:
    """Q*_h(s, a*) − Q*_h(s, a) in the instance `x`, for h < H and the states that do not absorb."""
    q = optimal_values(x.tabular()).q[:-1, :-2]
    return at_best(x, q) - q


def chain_value(horizon: int, edge: Number, goal: Number, onward: Number) -> Number:
    """Q* in the chain of this `horizon`, from `edge` = ⟨μ_h, a⟩ and the next values, `goal` and `onward`."""
    return onward + (1 + horizon * edge) * (goal - onward) / horizon


@claim(
    "hard-instance-optimal-action",
    source="Appendix B.1",
    formula=r"Q_h^*(s_j, \mu_h/\Delta) = V_h^*(s_j) \quad (h < H,\ j \le H)",
    over=HARD,
)
def optimal_action(x: HardInstance) -> Comparison:
    """Before the last step, a* = μ_h/Δ is optimal in every state that does not absorb."""
    return equal(losses(x).min(axis=-1), 0, **rounding(x))


@claim(
    "hard-instance-values",
    source="Appendix B.1",
    formula=r"V_{h+1}^*(s_{H+2}) = H - h, \quad V_{h+1}^*(s_{j+1}) \le H - h - 1",
    over=HARD,
)
def values(x: HardInstance) -> Iterator[Comparison]:
    """After step h < H the goal is worth H − h, and a state of the chain at most H − h − 1."""
    v, left = optimal_values(x.tabular()).v[1:-1], x.horizon - np.arange(1, x.horizon)
    yield equal(v[:, -1], left, label="goal", axes="h")
    yield at_most(v[:, 1:-1], left[:, None] - 1, trivial=v[:, 1:-1] == 0, label="chain", axes="h j")


@claim(
    "hard-instance-gap-chain",
    source="Appendix B.1",
    formula=r"Q_h^*(s_j, a^*) - Q_h^*(s_j, a) = \langle\mu_h, a^* - a\rangle D \ge 2\Delta D, \quad D = V_{h+1}^*(s_{H+2}) - V_{h+1}^*(s_{j+1})",
    uses=["hard-instance-optimal-action"],
    over=HARD,
    neighbour=Neighbour("the inequality for a* too", unconditional=True),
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


@claim(
    "hard-instance-gap-chain",
    source="Appendix B.1",
    formula=gap_chain.formula,
    uses=["hard-instance-optimal-action"],
    over=part(
        "one step, given the next values",
        "Every H ≥ 3, d ≥ 2, Δ ≥ 0 and number of wrong signs, for any next values of which the goal's is "
        "the larger.",
        {"horizon": integers(3), "d": integers(2), "wrong": SIZE, "delta": FROM_0}
        | {"goal": FROM_0, "onward": FROM_0},
    ),
)
def gap_chain_on_symbols(
    horizon: Number, d: Number, wrong: Number, delta: Number, goal: Number, onward: Number
) -> Iterator[Comparison]:
    """An action with a wrong sign loses ⟨μ_h, a* − a⟩ ≥ 2Δ times the amount by which the goal is worth more
    than the next state of the chain."""
    best, other = (d - 1) * delta, (d - 1 - 2 * wrong) * delta
    loss = chain_value(horizon, best, goal, onward) - chain_value(horizon, other, goal, onward)
    given = (wrong <= d - 1) & (onward <= goal)
    yield equal(loss, (best - other) * (goal - onward), given=given, label="equality")
    yield at_least(loss, 2 * delta * (goal - onward), given=given, label="inequality")


@claim(
    "hard-instance-strict-gap",
    source="Appendix B.1",
    formula=r"Q_h^*(s_j, a^*) - Q_h^*(s_j, a) > 2\Delta",
    over=HARD.but(erratum=STRICT_FOR_WEAK, pinned=[SMALLEST_HARD], recheck=recheck),
)
def printed_strict_gap(x: HardInstance) -> Comparison:
    """Before the last step, every action but a* loses more than 2Δ in a state that does not absorb."""
    return less_than(2 * x.delta, losses(x), given=edge_lost(x) > 0, **rounding(x))


@claim(
    "hard-instance-strict-gap",
    source="Appendix B.1",
    formula=r"Q_h^*(s_j, a^*) - Q_h^*(s_j, a) \ge 2\Delta",
    uses=["hard-instance-gap-chain", "hard-instance-values"],
    over=HARD,
    reading="repaired",
)
def weak_gap(x: HardInstance) -> Comparison:
    """Before the last step, every action but a* loses at least 2Δ in a state that does not absorb."""
    return at_least(losses(x), 2 * x.delta, given=edge_lost(x) > 0, **rounding(x))


@claim(
    "hard-instance-strict-gap",
    source="Appendix B.1",
    formula=weak_gap.formula,
    uses=["hard-instance-gap-chain", "hard-instance-values"],
    over=[
        part(
            f"fixed sizes H = {horizon}",
            f"H = {horizon}, with any d and any Δ for which 3(d−1)Δ ≤ 1/H: `edge` is (d−1)Δ, and `lost` is "
            "⟨μ_h, a* − a⟩, anywhere from 2Δ to 2(d−1)Δ.",
            {"horizon": horizon} | dict.fromkeys(("edge", "delta", "lost"), reals(0, 1 / horizon)),
            reading="repaired",
        )
        for horizon in (3, 5, 7)
    ],
)
def weak_gap_on_symbols(horizon: int, edge: Number, delta: Number, lost: Number) -> Iterator[Comparison]:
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


@claim(
    "hard-instance-ties",
    source="Appendix B.1",
    formula=r"Q_h^*(s, a) = Q_h^*(s, a') \quad (h = H \text{ or } s \in \{s_{H+1}, s_{H+2}\})",
    over=HARD,
    neighbour=Neighbour("at every step and state", unconditional=True),
)
def ties(x: HardInstance) -> Comparison:
    """At the last step, and in the two absorbing states, all actions are worth the same."""
    q = optimal_values(x.tabular()).q
    step, state = np.indices(q.shape[:2])
    tied = (step == x.horizon - 1) | (state >= x.horizon)
    return equal(q.min(axis=-1), q.max(axis=-1), given=tied, axes="h s")


@claim(
    "hard-instance-gap",
    source="Appendix B.1",
    formula=r"\text{gap}_{\min} = 2\Delta",
    uses=["hard-instance-gap-chain", "hard-instance-values", "hard-instance-ties"],
    over=HARD,
)
def hard_instance_gap(x: HardInstance) -> Comparison:
    """The smallest gap of the hard instance is 2Δ."""
    return equal(gap_min(x.tabular()) or 0, 2 * x.delta, scale=x.delta, conditioning=x.horizon / x.delta)
