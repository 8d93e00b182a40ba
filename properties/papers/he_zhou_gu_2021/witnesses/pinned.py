"""Counterexamples that are known in advance. Each is judged afresh, like any instance that is drawn."""

from dataclasses import replace

import numpy as np

from linrl.arrays import Floats
from linrl.environments import HardInstance
from linrl.models import FiniteMDP, LinearMDP, LinearMixtureMDP
from properties.runs import Run

from ..bounds import LSVI_CONSTANT, Problem, Sizes
from ..instances import Gamble, GaussianRegression, Misled, Policy, Pooled, Twins
from ..quantities.remarks import at_remark_delta


def known_kernel(transitions: Floats, rewards: Floats, horizon: int) -> LinearMixtureMDP:
    """The mixture with d = 1, φ = P and θ = 1."""
    return LinearMixtureMDP(transitions[..., None], np.ones((horizon, 1)), np.tile(rewards, (horizon, 1, 1)))


def small_ridge() -> Run:
    """One state, φ = 1 and λ = 1/4: the first squared width is 4."""
    return Run(LinearMDP(np.ones((1, 1, 1)), np.ones((1, 1, 1)), np.zeros((1, 1))), episodes=1, ridge=0.25)


def two_arms() -> LinearMDP:
    """The easiest problem with a gap: one step, and two orthogonal actions that pay 0 and 1."""
    return LinearMDP(np.eye(2)[None], np.ones((1, 2, 1)), np.array([[0.0, 1.0]]))


def witness_a() -> Run:
    """One state and H = 3: the unclipped V₂ of the first episode is already 23.5."""
    model = known_kernel(np.ones((1, 2, 1)), np.array([[1.0, 0.0]]), horizon=3)
    return Run(model, episodes=1, delta=0.1, clip=False)


def witness_b() -> Run:
    """X and Y pay 1 and Z absorbs. From X, action 0 stays with probability 3/4 and action 1 goes to Y.

    The first episode's values are so large that one transition fixes θ̂ far from θ, with a narrow bonus.
    """
    to_y, to_z = [0, 1, 0], [0, 0, 1]
    transitions = np.array([[[0.75, 0, 0.25], to_y], [to_z, to_z], [to_z, to_z]])
    model = known_kernel(transitions, np.array([[1.0, 1.0], [1.0, 1.0], [0.0, 0.0]]), horizon=4)
    return Run(model, episodes=2, delta=0.01, clip=False)


def gamble(horizon: int) -> LinearMixtureMDP:
    """From the start, action 0 pays 1 and leads to Z, which absorbs and pays nothing. Action 1 pays nothing,
    and with probability 1/(2(H−1)) reaches G, which absorbs and pays 1. Its gap is 1/2.

    States are numbered start, G, Z. Unclipped, V^k(G) is so large that the agent takes the gamble.
    """
    luck, to_g, to_z = 1 / (2 * (horizon - 1)), [0, 1, 0], [0, 0, 1]
    transitions = np.array([[to_z, [0, luck, 1 - luck]], [to_g, to_g], [to_z, to_z]])
    return known_kernel(transitions, np.array([[1.0, 0.0], [1.0, 1.0], [0.0, 0.0]]), horizon)


def witness_l(epsilon: float = 2.0**-30) -> Run:
    """Two actions whose features differ by ε, of which only the second reaches the paying state.

    The agent takes the first for ever. After about 4β² episodes its bonus, which the second shares, no
    longer covers the difference.
    """
    features = np.array([[[1, 0, 0], [1 - epsilon, epsilon, 0]], [[0, 0, 1], [0, 0, 1]]])
    measures = np.array([[1, 0], [1 - 1 / epsilon, 1 / epsilon], [0, 1]])
    model = LinearMDP(features, np.array([measures] * 2), np.array([[0, 0, 1]] * 2), measure_bound="printed")
    return Run(model, episodes=50_000_000)


WITNESS_C = Gamble(horizon=10, episodes=10**17, delta=1e-21)
TWINS = Twins(epsilon=2.0**-43, episodes=10**13, delta=1e-15, constant=LSVI_CONSTANT)
MISLED = Misled(repeats=10**12, delta=1e-15, constant=LSVI_CONSTANT)
POOLED = Pooled(repeats=10**13, delta=1e-15)
GAUSSIAN_NOISE = GaussianRegression(horizon=1, samples=100, delta=1e-12)

SMALLEST_HARD = HardInstance(3, 2, 1 / 16, np.ones((3, 1)))
ONE_EPISODE = replace(small_ridge(), ridge=None)
ONE_GAMBLE = Run(gamble(5), episodes=1, clip=False)
WORST_POLICY = Policy(
    FiniteMDP(np.ones((1, 2, 1)), np.array([[[0, 1]], [[0, 1]]])), np.zeros((2, 1), dtype=np.int64)
)
FAR_APART_GAPS = FiniteMDP(np.ones((1, 3, 1)), np.array([[[1, 15 / 16, 0]]]))

LINEAR_RUNS = (ONE_EPISODE, Run(two_arms(), 1))
UNCLIPPED_RUNS = (witness_a(), witness_b(), ONE_GAMBLE, Run(gamble(2), 1, clip=False))
CLIPPED_RUNS = tuple(replace(run, clip=True) for run in UNCLIPPED_RUNS)

TINY_GAP = Sizes(3, 2, 2**-10)
ONE_ACTION = Sizes(3, 1, 0.02, 2)
LARGE_GAP = Problem(2, 8, 3.0, 10.0, 0.01)
TWO_STEPS = Problem(1, 2, 1.0, 10.0, 0.01, 1.0)
HUGE_K = at_remark_delta(Problem(1, 1, 1.0, 1, 1, 1.0), 10**70)
