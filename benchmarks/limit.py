"""The arithmetic that an episode needs, and loops that do nothing else, to find the core's peak rates."""

from typing import Any

import numba
import numpy as np

from linrl.agents import Task
from linrl.engine import Simulation
from linrl.models import MDP, LinearMDP

CELLS = 2048
"""Few enough to stay in the first cache."""

OPERATIONS, ROOTS = 9 * CELLS, CELLS
"""In one pass of each loop."""


@numba.njit
def multiply_and_add(passes: int, a: float = 0.1, b: float = 0.2) -> float:
    """Unfused, in vectors, and in chains short enough to overlap."""
    x = np.ones(CELLS)
    for _ in range(passes):
        for i in range(CELLS):
            y = x[i]
            x[i] = ((y * a + b) * (y * b + a) + (y + a) * b) * a
    return x.sum()


@numba.njit
def take_roots(passes: int) -> float:
    x = np.arange(2.0, CELLS + 2)
    for _ in range(passes):
        for i in range(CELLS):
            x[i] = np.sqrt(x[i]) + 1
    return x.sum()


def counts(model: MDP, task: Task, played: int) -> tuple[float, int]:
    """The kernel's multiplications and additions, and its square roots, in an episode after `played`.

    Comparisons, divisions, draws, rebuilding and the regret are left out.
    """
    (horizon, size, choices), d = model.rewards.shape, model.dimension
    pairs = size * choices
    if isinstance(model, LinearMDP):
        plan = horizon * pairs * (2 * d + 1) + (horizon - 1) * 2 * size * d
        update = pairs * (2 * d + 2) + (size + 1) * (4 * d + 1) + 5 * d * d
        return plan + horizon * update, horizon * pairs
    engine = Simulation(model, task)
    engine.advance(played)
    block: Any = engine.advance(100, ["q"])
    moved = (
        np.diff(block.q[:, 1:].max(axis=-1), axis=0).any(axis=-1).sum(axis=-1).mean()
    )  # steps with a new φ_V
    factorise = sum(2 * j * (d + 1 - j) + d - j for j in range(d))
    step = factorise + pairs * (d * d + 4 * d + 2) + 5 * d * (d + 3) // 2
    return (horizon - 1) * step + moved * 2 * size * pairs * d, (horizon - 1) * pairs
