"""Pessimistic value iteration on offline data: `linrl audit examples/offline_pessimism.py`.

This is the tabular algorithm with Hoeffding's penalty, after Jin, Yang and Wang, "Is pessimism provably
efficient for offline RL?" (2021). The data are n episodes of any behaviour policy, with rewards of 0 or 1.
"""

import numpy as np

from linrl import occupancy, optimal_values, policy_values, sample_episodes
from properties.harness import Erratum, at_most, claim
from properties.strategies import integers, policies, tabular_mdps

DELTA = 0.1
PROBLEMS = {
    "model": tabular_mdps(states=(1, 3), actions=(2, 3), horizon=(1, 3)),
    "behaviour": lambda model: policies(model, stochastic=True),
    "n": integers(1, 300),
}


def penalty(counts):
    """Hoeffding's bound (H,S,A) on the error of a backup, for all pairs at once, after so many visits."""
    steps_left = np.arange(len(counts), 0, -1)[:, None, None]
    return steps_left * np.sqrt(np.log(2 * counts.size / DELTA) / (2 * np.maximum(counts, 1)))


def plan(data, penalties):
    """The pessimistic Q (H,S,A)."""
    q, values = np.zeros(data.counts.shape), np.zeros(data.counts.shape[1])
    for h in reversed(range(len(q))):
        backup = (data.reward_sums[h] + data.transition_counts[h] @ values) / np.maximum(data.counts[h], 1)
        q[h] = np.maximum(backup - penalties[h], 0)
        values = q[h].max(axis=1)
    return q


def guarantees(model, q, penalties):
    achieved, best = policy_values(model, q.argmax(axis=-1)), optimal_values(model)
    yield at_most(q, achieved.q, trivial=q == 0, axes="h s a", label="pessimism")
    uncertainty = (occupancy(model, best.q.argmax(axis=-1)) * penalties).sum()
    loss = model.start @ (best.v[0] - achieved.v[0])
    yield at_most(loss, 2 * uncertainty, trivial=loss == 0, label="suboptimality")


@claim("pessimism", over=PROBLEMS, failure_probability=DELTA)
def pessimism(model, behaviour, n, rng):
    """With probability 1 − δ, Q̂ ≤ Q^π̂, and π̂ loses at most twice the penalties along an optimal policy."""
    data = sample_episodes(model, behaviour, n, rng, noise="bernoulli")
    penalties = penalty(data.counts)
    return guarantees(model, plan(data, penalties), penalties)


SLIP = Erratum("typo", "The penalty counts episodes. (Our slip, on purpose.)", "Count each pair's visits.")


@claim("slipped-pessimism", over=PROBLEMS, failure_probability=DELTA, erratum=SLIP)
def slipped(model, behaviour, n, rng):
    """The same, with n in place of each pair's number of visits."""
    data = sample_episodes(model, behaviour, n, rng, noise="bernoulli")
    penalties = penalty(np.full(data.counts.shape, n))
    return guarantees(model, plan(data, penalties), penalties)
