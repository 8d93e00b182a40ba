"""(3.1): the Bellman equations."""

from itertools import product

import numpy as np

from linrl.arrays import Floats
from linrl.models import MDP
from properties.harness import Comparison, Erratum, Setting, claim, equal
from properties.harness.declare.subject import NotApplicable
from properties.strategies import tabular_mdps

from ..rechecks import recheck
from ..shared.notation import NO_EFFECT, ONE_CHARACTER
from ..shared.settings import ANY_POLICY, WORST_POLICY, with_policy
from ..shared.values import Policy, expected_rewards, on_policy

V_PI_FOR_V_STAR = Erratum(
    "typo",
    "The second line of (3.1) has V^π where it needs V*.",
    "Write V*.",
    title="V^π for V* in (3.1)",
    reading=ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)


FEW_POLICIES = Setting(
    with_policy(tabular_mdps(states=(1, 3), actions=2, horizon=(1, 3))),
    "all policies",
    "Tabular MDPs with S, H ≤ 3 and A = 2, so that the supremum in Q* is taken by trying every policy.",
    pinned=[WORST_POLICY],
    effort=0.2,
)


MOST_POLICIES = 4096


def best_expected_rewards(model: MDP) -> Floats:
    """Q* (H,S,A) of `model`, as the largest Q^π of any policy. The first step's choices play no part in Q^π."""
    choices = (model.horizon - 1) * model.states
    if model.actions ** min(choices, 64) > MOST_POLICIES:
        raise NotApplicable(f"The model has more than {MOST_POLICIES} policies to try.")
    tails = np.array(list(product(range(model.actions), repeat=choices)), dtype=np.int64)
    policies = np.pad(tails, ((0, 0), (model.states, 0))).reshape(-1, model.horizon, model.states)
    return expected_rewards(model, policies).max(axis=0)


def backup(model: MDP, values: Floats) -> Floats:
    """r_h + P_h V_{h+1} in `model`, for `values` (H,S)."""
    later = np.vstack([values[1:], np.zeros(model.states)])
    return model.rewards + np.einsum("hsat,ht->hsa", model.transitions, later)


def before_the_last_step(left: Floats, right: Floats) -> Comparison:
    """That the tables `left` and `right` (H,S,A) are equal. At the last step both are just the reward."""
    return equal(left, right, trivial=np.arange(len(left)) == len(left) - 1, axes="h s a")


@claim(
    "bellman-equation",
    source="(3.1)",
    formula=r"Q_h^\pi = r_h + \mathbb{P}_h V_{h+1}^\pi",
    over=ANY_POLICY,
)
def bellman_equation(x: Policy) -> Comparison:
    """A policy's action values satisfy the Bellman equation. Their definition is read as a sum up to H, in
    which each step has its own P_h."""
    q = expected_rewards(x.model, x.actions)
    return before_the_last_step(q, backup(x.model, on_policy(x, q)))


@claim(
    "bellman-optimality",
    source="(3.1)",
    formula=r"Q_h^* = r_h + \mathbb{P}_h V_{h+1}^\pi",
    over=FEW_POLICIES.but(erratum=V_PI_FOR_V_STAR, pinned=[WORST_POLICY], recheck=recheck),
)
def printed_bellman_optimality(x: Policy) -> Comparison:
    """Q* is the backup of the values of any policy."""
    values = on_policy(x, expected_rewards(x.model, x.actions))
    return before_the_last_step(best_expected_rewards(x.model), backup(x.model, values))


@claim(
    "bellman-optimality",
    source="(3.1)",
    formula=r"Q_h^* = r_h + \mathbb{P}_h V_{h+1}^*",
    over=FEW_POLICIES,
    reading="repaired",
)
def bellman_optimality(x: Policy) -> Comparison:
    """Q* is the backup of V*."""
    best = best_expected_rewards(x.model)
    return before_the_last_step(best, backup(x.model, best.max(axis=-1)))
