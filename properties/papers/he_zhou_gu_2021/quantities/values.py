"""Values and expectations, none of them sampled.

The planner is built on the Bellman equations, so to test those, values come from their definition instead:
the expected sum of rewards, computed forwards, and its maximum over all policies.
"""

from functools import partial
from itertools import pairwise, product

import numpy as np

from linrl import algorithms
from linrl.agents import UCRLVTR
from linrl.arrays import Floats, Ints
from linrl.models import MDP
from linrl.planning import optimal_values, policy_values
from properties.harness.declare.subject import NotApplicable, require_affordable
from properties.runs import Run

from ..instances import Policy

MOST_POLICIES, MOST_HISTORIES = 4096, 1000


def expected_rewards(model: MDP, policies: Ints) -> Floats:
    """Q^π (..., H,S,A) for policies (..., H,S), as the expected sum of the rewards from each step on."""
    require_affordable(policies.size * model.rewards.size * model.states / 2)
    q, states = np.zeros((*policies.shape, model.actions)) + model.rewards, np.arange(model.states)
    for h in range(model.horizon):
        law = model.transitions[h]
        for later in range(h + 1, model.horizon):
            chosen = policies[..., later, :]
            q[..., h, :, :] += (law @ model.rewards[later, states, chosen][..., None, :, None])[..., 0]
            law = law @ model.transitions[later, states, chosen][..., None, :, :]
    return q


def best_expected_rewards(model: MDP) -> Floats:
    """Q* (H,S,A), as the largest Q^π of any policy. The first step's choices play no part in Q^π."""
    choices = (model.horizon - 1) * model.states
    if model.actions ** min(choices, 64) > MOST_POLICIES:
        raise NotApplicable(f"The model has more than {MOST_POLICIES} policies to try.")
    tails = np.array(list(product(range(model.actions), repeat=choices)), dtype=np.int64)
    policies = np.pad(tails, ((0, 0), (model.states, 0))).reshape(-1, model.horizon, model.states)
    return expected_rewards(model, policies).max(axis=0)


def backup(model: MDP, values: Floats) -> Floats:
    """r_h + P_h V_{h+1}, for `values` (H,S)."""
    later = np.vstack([values[1:], np.zeros(model.states)])
    return model.rewards + np.einsum("hsat,ht->hsa", model.transitions, later)


def on_policy(x: Policy, q: Floats) -> Floats:
    return np.take_along_axis(q, x.actions[..., None], axis=-1)[..., 0]


def shortfall(x: Policy) -> Floats:
    """V* − V^π, (H+1,S)."""
    return optimal_values(x.model).v - policy_values(x.model, x.actions).v


def expected_next(x: Policy, step: int, values: Floats) -> Floats:
    return x.model.transitions[step, np.arange(x.model.states), x.actions[step]] @ values


def _paths(model: MDP, policy: np.ndarray) -> list[tuple[float, list[int]]]:
    """Every sequence of H + 1 states that the policy can visit, with its probability."""
    paths = [(p, [s]) for s, p in enumerate(model.start) if p]
    for h in range(model.horizon):
        moves = model.transitions[h, np.arange(model.states), policy[h]]
        paths = [(p * q, [*path, s]) for p, path in paths for s, q in enumerate(moves[path[-1]]) if q]
    return paths


def expected_totals(run: Run, past: tuple[list[int], ...] = ()) -> Floats:
    """The expected regret and the expected sum of gaps, over every history that begins with `past`."""
    usual = algorithms.find(run.algorithm).agent if run.clip else partial(UCRLVTR, clip=False)
    agent = getattr(run, "agent", usual)(run.task())
    policy, totals = np.argmax(agent.plan(), axis=-1), np.zeros(2)
    for path in past:
        for h, (s, arrival) in enumerate(pairwise(path)):
            agent.observe(h, s, int(policy[h, s]), float(run.model.rewards[h, s, policy[h, s]]), arrival)
        policy = np.argmax(agent.plan(), axis=-1)
    lost = shortfall(Policy(run.model, policy))[0]
    for probability, path in _paths(run.model, policy):
        gaps = sum(run.gaps[h, s, policy[h, s]] for h, s in enumerate(path[:-1]))
        later = expected_totals(run, (*past, path)) if len(past) + 1 < run.episodes else 0
        totals += probability * (np.array([lost[path[0]], gaps]) + later)
    return totals
