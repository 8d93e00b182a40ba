"""Section 3: the Bellman equations."""

import numpy as np

from linrl.arrays import Floats
from properties.harness import Comparison, equal
from properties.harness.judge.decorators import statement

from ..instances import Policy
from ..quantities.values import backup, best_expected_rewards, expected_rewards, on_policy


def before_the_last_step(left: Floats, right: Floats) -> Comparison:
    return equal(left, right, trivial=np.arange(len(left)) == len(left) - 1, axes="h s a")


@statement("bellman-equation", source="(3.1)", formula=r"Q_h^\pi = r_h + \mathbb{P}_h V_{h+1}^\pi")
def bellman_equation(x: Policy) -> Comparison:
    """A policy's action values satisfy the Bellman equation. Their definition is read as a sum up to H, in
    which each step has its own P_h."""
    q = expected_rewards(x.model, x.actions)
    return before_the_last_step(q, backup(x.model, on_policy(x, q)))


@statement("bellman-optimality", source="(3.1)", formula=r"Q_h^* = r_h + \mathbb{P}_h V_{h+1}^\pi")
def printed_bellman_optimality(x: Policy) -> Comparison:
    """Q* is the backup of the values of any policy."""
    values = on_policy(x, expected_rewards(x.model, x.actions))
    return before_the_last_step(best_expected_rewards(x.model), backup(x.model, values))


@statement("bellman-optimality", source="(3.1)", formula=r"Q_h^* = r_h + \mathbb{P}_h V_{h+1}^*")
def bellman_optimality(x: Policy) -> Comparison:
    """Q* is the backup of V*."""
    best = best_expected_rewards(x.model)
    return before_the_last_step(best, backup(x.model, best.max(axis=-1)))
