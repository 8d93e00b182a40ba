"""Exact dynamic programming on a known model. A policy is an (H,S) array of actions."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linrl.arrays import Floats, Ints, distributions, real, shaped
from linrl.errors import InputError
from linrl.models import MDP


@dataclass(frozen=True, eq=False)
class Values:
    """Action values `q` (H,S,A) and state values `v` (H+1,S), whose last row is 0."""

    q: Floats
    v: Floats


def optimal_values(model: MDP) -> Values:
    """Q* (H,S,A) and V* (H+1,S) of `model`.

    Two steps in one state, whose actions pay 0.25 and 1:

    >>> from linrl import FiniteMDP
    >>> model = FiniteMDP([[[1.0], [1.0]]], [[[0.25, 1.0]]] * 2)
    >>> optimal_values(model).v.tolist()
    [[2.0], [1.0], [0.0]]
    """
    return _backward(model, lambda _, q: q.max(axis=1))


def policy_values(model: MDP, policy: ArrayLike) -> Values:
    """Q^π (H,S,A) and V^π (H+1,S) of a `policy` (H,S) in `model`.

    >>> from linrl import FiniteMDP
    >>> model = FiniteMDP([[[1.0], [1.0]]], [[[0.25, 1.0]]] * 2)
    >>> policy_values(model, [[0], [1]]).v.tolist()
    [[1.25], [1.0], [0.0]]
    """
    actions, states = _checked(model, policy), np.arange(model.states)
    return _backward(model, lambda step, q: q[states, actions[step]])


def occupancy(model: MDP, policy: ArrayLike, start: ArrayLike | None = None) -> Floats:
    """The probability (H,S,A) of each state and action at each step, under a `policy` (H,S) in `model`.

    `start` is the distribution (S,) of the first state. None is the model's own.
    """
    actions, states = _checked(model, policy), np.arange(model.states)
    here = model.start
    if start is not None:
        here = shaped("start", start, "S", {"S": model.states})
        here = distributions("The start distribution", "start", here, "s")
    visits = np.zeros(model.rewards.shape)
    for step, chosen in enumerate(actions):
        visits[step, states, chosen] = here
        here = here @ model.transitions[step, states, chosen]
    return visits


def gaps(model: MDP) -> Floats:
    """V*_h(s) − Q*_h(s,a) of `model`, shape (H,S,A), with ties at exactly 0.

    Each backup can add the model's `precision` times the largest value to the error in Q*. A difference
    within the sum of those errors is a tie.
    """
    best = optimal_values(model)
    differences = best.v[:-1, :, None] - best.q
    error = model.precision * np.cumsum(best.v[:-1].max(axis=1)[::-1])[::-1]
    return np.where(differences > error[:, None, None], differences, 0.0)


def gap_min(model: MDP) -> float | None:
    """The smallest non-zero gap of `model` (Definition 3.2), or None if every action is optimal everywhere.

    >>> from linrl import FiniteMDP
    >>> gap_min(FiniteMDP([[[1.0], [1.0]]], [[[0.25, 1.0]]]))
    0.75
    """
    every = gaps(model)
    return float(every[every > 0].min()) if every.any() else None


def _backward(model: MDP, choose: Callable[[int, Floats], Floats]) -> Values:
    q, v = np.empty(model.rewards.shape), np.zeros((model.horizon + 1, model.states))
    for step in reversed(range(model.horizon)):
        q[step] = model.rewards[step] + model.transitions[step] @ v[step + 1]
        v[step] = choose(step, q[step])
    return Values(q, v)


def _checked(model: MDP, policy: ArrayLike) -> Ints:
    actions, shape = real("the policy", policy), (model.horizon, model.states)
    if actions.shape != shape:
        raise InputError(f"the policy has shape {actions.shape}, but should be (H, S) = {shape}")
    if actions.dtype.kind not in "iu" or actions.min() < 0 or actions.max() >= model.actions:
        raise InputError(f"a policy's actions must be whole numbers from 0 to {model.actions - 1}")
    return actions
