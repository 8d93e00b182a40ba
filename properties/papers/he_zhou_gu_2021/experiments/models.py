"""The MDPs of the experiments."""

import numpy as np

from linrl.arrays import Floats
from linrl.environments import HardInstance
from linrl.models import LinearMDP, LinearMixtureMDP

HORIZON, DIMENSION = 3, 2
"""Of the hard instances: the least that the lower bounds admit."""

HARD = f"Appendix B.1 with H = {HORIZON} and d = {DIMENSION} (dimension {DIMENSION + 1} as a linear MDP)"

SCALED = {"LSVI-UCB": 4.0, "UCRL-VTR": 8.0}
"""Constant radii of about the size that the confidence events need on the hard instances."""

CONSTANTS = "λ is the paper's, and UCRL-VTR clips Q to [0, H]."


def hard(agent: str, gap: float, signs: Floats | None = None) -> LinearMDP | LinearMixtureMDP:
    """A hard instance with this `gap`, and the features that `agent` needs.

    μ has these `signs`. By default the first action is the worst.
    """
    signs = np.ones((HORIZON, DIMENSION - 1)) if signs is None else signs
    instance = HardInstance(HORIZON, DIMENSION, gap / 2, signs)
    return instance.linear() if agent == "LSVI-UCB" else instance.mixture()


def two_arms() -> LinearMDP:
    """One step, and orthogonal arms that pay 0.1 and 0.9."""
    return LinearMDP(np.eye(2)[None], np.ones((1, 2, 1)), np.array([[0.1, 0.9]]))


def two_coins() -> LinearMixtureMDP:
    """Two steps. The actions reach a state that pays 1 with probabilities 0.1 and 0.9."""
    features = np.zeros((2, 2, 2, 2))
    features[0, :, :, 0] = 0.5
    features[0, :, :, 1] = [[0.5, -0.5], [-0.5, 0.5]]
    features[1, :, 1, 0] = 1
    rewards = np.zeros((2, 2, 2))
    rewards[:, 1] = 1
    return LinearMixtureMDP(features, np.array([[1, 0.8]] * 2), rewards)


def random_linear(dimension: int, horizon: int, seed: int) -> LinearMDP:
    """A linear MDP of this `dimension` and `horizon`, drawn from `seed`.

    It has two states and two actions, features uniform on the simplex, and rewards below 1/2.
    """
    rng = np.random.default_rng(seed)
    features = rng.dirichlet(np.ones(dimension), (2, 2))
    measures = rng.dirichlet(np.ones(2), (horizon, dimension))
    return LinearMDP(features, measures, rng.uniform(0, 0.5, (horizon, dimension)))
