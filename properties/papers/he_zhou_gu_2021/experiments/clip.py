"""The episode in which LSVI-UCB's Q first leaves the clip at H."""

import numpy as np

from linrl.agents import lsvi_radius, make_task
from linrl.engine import Simulation
from linrl.models import LinearMDP
from properties.harness.records import ExperimentFigure

from . import models
from .figures import exponent, measured, number, panel, reference, seeds, sized

EPISODES, DELTA = 10**9, 0.05
"""The K and δ for which β is set. A run stops as soon as Q leaves the clip."""

BLOCK = 2**13


def leaving_the_clip(seed: int, profile: str) -> ExperimentFigure:
    """The figure of when Q leaves the clip, at the size that `profile` gives and from `seed`."""
    count, dimensions, horizons = sized(
        profile,
        quick=(2, (1, 2), (2, 3)),
        standard=(3, (1, 2, 3), (2, 4)),
        deep=(3, (1, 2, 3, 4, 5), (2, 3, 4)),
    )
    scale = np.array([[(lsvi_radius(d, h, EPISODES, DELTA) / h) ** 2 for d in dimensions] for h in horizons])
    first = np.array(
        [
            [
                [first_unclipped(models.random_linear(d, h, s), s) for d in dimensions]
                for s in seeds(seed, count)
            ]
            for h in horizons
        ]
    )
    ratio, ends = first / scale[:, None], [scale.min(), scale.max()]
    episodes = [measured(f"H = {h}", scale[i], first[i], "points") for i, h in enumerate(horizons)]
    ratios = [measured(f"H = {h}", dimensions, ratio[i], "points") for i, h in enumerate(horizons)]
    episodes.append(reference("(β/H)²", ends, ends))
    ratios.append(reference("(β/H)²", dimensions, np.ones(len(dimensions))))
    return {
        "id": "leaving-the-clip",
        "title": "The episode at which Q leaves the clip",
        "caption": "While every Q equals H, LSVI-UCB's actions are decided by its tie-break alone. That "
        f"lasted from {number(first.min())} to {number(first.max())} episodes: from {number(ratio.min())} to "
        f"{number(ratio.max())} times (β/H)², the number of visits that bring a bonus β/√n down to H. The "
        f"fitted exponent in d is {exponent(dimensions, first.mean(axis=(0, 1))):.2f}. The constants are the "
        f"paper's, for K = {EPISODES:,} and δ = {DELTA}. Each of {count} seeds draws a linear MDP with two "
        "states, two actions, features on the simplex and rewards below 1/2, for each d in "
        f"{{{', '.join(map(str, dimensions))}}}. Points are means, and bars run from the least to "
        "the greatest.",
        "panels": [
            panel(
                "LSVI-UCB at the paper's β",
                ("(β/H)²", "log"),
                ("First episode with a Q < H", "log"),
                episodes,
            ),
            panel(
                "The same, by dimension",
                ("Dimension d", "linear"),
                ("That episode ÷ (β/H)²", "linear"),
                ratios,
            ),
        ],
    }


def first_unclipped(model: LinearMDP, seed: int) -> int:
    """The first episode in which some Q is below H, in a run on `model` from `seed`."""
    simulation = Simulation(model, make_task(model, "lsvi-ucb", EPISODES, delta=DELTA, seed=seed))
    while simulation.episodes < EPISODES:
        block = simulation.advance(BLOCK, ["q"])
        assert block.q is not None
        if block.q.min() < model.horizon:
            return block.first + int(np.argwhere(block.q < model.horizon)[0, 0])
    raise ArithmeticError(f"Q stayed at the clip for all {EPISODES:,} episodes")
