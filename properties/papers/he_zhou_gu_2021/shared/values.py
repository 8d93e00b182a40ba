"""The values of a policy, computed from their definition.

The planner is built on the Bellman equations, so it cannot test them. Here a value is the expected sum of
rewards, computed forwards.
"""

from typing import NamedTuple

import numpy as np

from linrl.arrays import Floats, Ints
from linrl.models import MDP
from linrl.planning import optimal_values, policy_values
from properties.harness.compare.codec import record
from properties.harness.declare.subject import require_affordable


@record
class Policy(NamedTuple):
    """A model, and an action (H,S) for each step and state."""

    model: MDP
    actions: Ints


def expected_rewards(model: MDP, policies: Ints) -> Floats:
    """Q^π (..., H,S,A) in `model` for `policies` (..., H,S), as the expected sum of later rewards."""
    require_affordable(policies.size * model.rewards.size * model.states / 2)
    q, states = np.zeros((*policies.shape, model.actions)) + model.rewards, np.arange(model.states)
    for h in range(model.horizon):
        law = model.transitions[h]
        for later in range(h + 1, model.horizon):
            chosen = policies[..., later, :]
            q[..., h, :, :] += (law @ model.rewards[later, states, chosen][..., None, :, None])[..., 0]
            law = law @ model.transitions[later, states, chosen][..., None, :, :]
    return q


def on_policy(x: Policy, q: Floats) -> Floats:
    """The entries (H,S) of the table `q` at the actions of the policy `x`."""
    return np.take_along_axis(q, x.actions[..., None], axis=-1)[..., 0]


def shortfall(x: Policy) -> Floats:
    """V* − V^π (H+1,S) for the policy `x`."""
    return optimal_values(x.model).v - policy_values(x.model, x.actions).v


def expected_next(x: Policy, step: int, values: Floats) -> Floats:
    """The mean of `values` at the next state, from each state at `step`, under the policy `x`."""
    return x.model.transitions[step, np.arange(x.model.states), x.actions[step]] @ values
