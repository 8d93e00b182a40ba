"""A whole run in one call."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from linrl.arrays import Floats, Ints
from linrl.engine.simulation import Lockstep, simulate, worth_compiling
from linrl.errors import InputError
from linrl.lanes import LANES
from linrl.models import MDP
from linrl.tasks import make_task

CHECKPOINTS = 200
PROGRESS_CELLS = 2**22
"""Progress is reported after about this many entries of Q have been planned."""


@dataclass(frozen=True, eq=False)
class Summary:
    """The end of a run. `beta` is the last radius; `curve` is the regret after `checkpoints` episodes."""

    episodes: int
    regret: float
    ridge: float
    beta: float
    checkpoints: Ints
    curve: Floats


def checkpoints(episodes: int) -> Ints:
    """Numbers of episodes up to `episodes`, evenly spaced in the logarithm."""
    return np.unique(np.geomspace(1, episodes, CHECKPOINTS).round().astype(np.int64))


def run(
    model: MDP,
    algorithm: str,
    episodes: int,
    *,
    delta: float = 0.05,
    beta: float | None = None,
    ridge: float | None = None,
    clip: bool = True,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
) -> Summary:
    """Run an algorithm on a model in constant memory, and sum up how it did.

    model: a linear MDP for "lsvi-ucb", or a linear mixture for "ucrl-vtr". `embed` gives one for a table.
    algorithm, episodes, delta, beta, ridge, seed: as for `make_task`.
    clip: False lets UCRL-VTR's Q leave [0, H].
    progress: called now and then with the number of episodes done.

    Of two arms, the first pays 0 and the second 1. The paper's β is so large that both stay at the clip:

    >>> from linrl import FiniteMDP, embed
    >>> arms = embed(FiniteMDP([[[1.0], [1.0]]], [[[0.0, 1.0]]]), "lsvi-ucb")
    >>> run(arms, "lsvi-ucb", 100).regret
    100.0
    >>> run(arms, "lsvi-ucb", 100, beta=2.0).regret < 5
    True
    """
    constants = {"delta": delta, "beta": beta, "ridge": ridge}
    return run_many(model, algorithm, episodes, 1, clip=clip, seed=seed, progress=progress, **constants)[0]


def run_many(
    model: MDP,
    algorithm: str,
    episodes: int,
    runs: int,
    *,
    clip: bool = True,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
    **constants: Any,
) -> list[Summary]:
    """`run`, so many `runs` times, at the seeds `seed`, `seed` + 1, … They go in lockstep if that pays.

    model, algorithm, episodes, clip: as for `run`.
    progress: as for `run`, counting the episodes of all the runs.
    constants: `delta`, `beta` and `ridge`.
    """
    task = make_task(model, algorithm, episodes, seed=seed, **constants)
    if episodes > 2**53:
        raise InputError(f"the number of episodes is {episodes}, but at most 2**53 can be run")
    if not (isinstance(runs, Integral) and runs > 0):
        raise InputError(f"the number of runs is {runs}, but should be a positive whole number")
    marks, summaries = checkpoints(episodes), list[Summary]()
    stride = max(1, PROGRESS_CELLS // model.rewards.size)
    width = LANES if worth_compiling(model, task, runs * episodes) else 1
    while (done := len(summaries)) < runs:
        tasks = [replace(task, seed=(task.seed + i) % 2**64) for i in range(done, min(done + width, runs))]
        pack = (
            Lockstep([model] * len(tasks), tasks, clip=clip)
            if width > 1
            else simulate(model, *tasks, clip=clip)
        )
        curves = []
        for checkpoint in marks.tolist():
            while pack.episodes < checkpoint:
                pack.advance(min(stride, checkpoint - pack.episodes))
                if progress is not None:
                    progress(done * episodes + len(tasks) * pack.episodes)
            curves.append(pack.regrets if isinstance(pack, Lockstep) else [pack.regret])
        for curve in np.transpose(curves):
            summaries.append(
                Summary(episodes, float(curve[-1]), task.ridge, task.beta(episodes), marks, curve)
            )
    return summaries
