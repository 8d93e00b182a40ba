"""Regret against log K and against √K."""

from dataclasses import dataclass

import numpy as np

from linrl.agents import Task, make_task
from linrl.arrays import Floats, Ints
from linrl.engine import Simulation
from linrl.engine.summary import checkpoints
from linrl.models import MDP
from properties.harness.compare.checkpoints import NEVER, Checkpoint, Paused, Pausing
from properties.harness.records import AxisScale, ExperimentFigure, Panel, PanelSeries

from . import models
from .figures import exponent, measured, number, panel, seeds, sized

SMALL = 0.1
"""A radius too small for optimism."""

STRIDE = 2**18
"""The episodes between two chances to pause."""

READING = (
    "Logarithmic regret is a straight line against log K, and √K regret is one against √K. Exponents are "
    "fitted to the mean over the last tenfold of K: 1 is linear, 0.5 is √K and 0 is flat."
)


@dataclass(frozen=True, eq=False)
class Curves:
    """The regret (seeds, checkpoints) after `k` episodes, and the last radius."""

    k: Ints
    regret: Floats
    beta: float

    def series(self, label: str) -> PanelSeries:
        """The curves as a series with this `label`, at every other checkpoint."""
        return measured(label, self.k[::-2][::-1], self.regret[:, ::-2][:, ::-1])

    def growth(self) -> str:
        """The last regret and how fast it grows, in words for a caption."""
        mean, late = self.regret.mean(axis=0), self.k >= self.k[-1] / 10
        return f"a regret of {number(mean[-1])} with exponent {exponent(self.k[late], mean[late]):.2f}"

    def linear_phase(self) -> str:
        """How long the mean regret stays within 1% of K times that of the first episode."""
        mean = self.regret.mean(axis=0)
        linear = np.logical_and.accumulate(np.isclose(mean, mean[0] * self.k, rtol=0.01))
        return "throughout" if linear.all() else f"for about {number(self.k[linear][-1])} episodes"


def paper_regret(seed: int, profile: str, pausing: Pausing = NEVER) -> ExperimentFigure:
    """The figure of regret at the paper's β, at the size that `profile` gives and from `seed`.

    It is long, so `pausing` may stop it and let it go on later.
    """
    count, episodes = sized(profile, quick=(2, 2 * 10**6), standard=(3, 15 * 10**6), deep=(3, 10**9))
    curves = {
        "LSVI-UCB": _curves(models.two_arms(), "LSVI-UCB", episodes, None, seeds(seed, 1), pausing),
        "UCRL-VTR": _curves(models.two_coins(), "UCRL-VTR", episodes, None, seeds(seed, count), pausing),
    }
    findings = " ".join(
        f"{agent} (β = {number(c.beta)} at the end) has linear regret, to within 1%, {c.linear_phase()}, "
        f"and reaches {c.growth()}."
        for agent, c in curves.items()
    )
    series = [c.series(f"{agent} on two actions, H = {h}") for h, (agent, c) in enumerate(curves.items(), 1)]
    return {
        "id": "regret-paper",
        "title": "Regret at the paper's constants",
        "caption": f"{findings} {READING} The paper's β at δ = 0.05, for {episodes:,} episodes; "
        f"{models.CONSTANTS} LSVI-UCB plays two arms that pay 0.1 and 0.9 (d = 2, H = 1): nothing is random, "
        "so there is one run, with β set for its full length. UCRL-VTR plays two actions that reach a reward "
        f"of 1 with probabilities 0.1 and 0.9 (d = 2, H = 2): the mean of {count} seeds, in a band from the "
        "least to the greatest. Ties go to the worse action. The models differ, so this does not rank the "
        "agents.",
        "panels": _panels("Paper's β", series),
    }


def scaled_regret(seed: int, profile: str) -> ExperimentFigure:
    """The figure of regret at a smaller β, at the size that `profile` gives and from `seed`."""
    count, episodes = sized(profile, quick=(3, 50_000), standard=(8, 300_000), deep=(12, 2 * 10**6))
    gap, panels, findings = 1 / 6, [], []
    for title, radii in (("Scaled β", models.SCALED), ("Small β", dict.fromkeys(models.SCALED, SMALL))):
        series = []
        for agent, beta in radii.items():
            curves = _curves(models.hard(agent, gap), agent, episodes, beta, seeds(seed, count))
            series.append(curves.series(f"{agent}, scaled β = {beta:g}"))
            findings.append(f"{agent} at β = {beta:g} reaches {curves.growth()}.")
        panels += _panels(title, series)
    return {
        "id": "regret-scaled",
        "title": "Regret at scaled constants",
        "caption": f"{' '.join(findings)} {READING} β is scaled, so the theorems do not cover these runs; "
        f"{models.CONSTANTS} The model is that of {models.HARD}, at gap_min = 1/{1 / gap:g}, where ties go "
        f"to the worse action. Lines are means of {count} seeds of {episodes:,} episodes, in bands from the "
        "least to the greatest.",
        "panels": panels,
    }


def _curves(
    model: MDP, agent: str, episodes: int, beta: float | None, run_seeds: list[int], pausing: Pausing = NEVER
) -> Curves:
    tasks = [make_task(model, agent.lower(), episodes, beta=beta, seed=seed) for seed in run_seeds]
    k = checkpoints(episodes)
    return Curves(k, np.array([_curve(model, task, k, pausing) for task in tasks]), tasks[0].beta(episodes))


def _curve(model: MDP, task: Task, k: Ints, pausing: Pausing) -> list[float]:
    """The regret after each number of episodes in `k`, from a run that a campaign can pause."""
    simulation, episodes = Simulation(model, task), int(k[-1])
    checkpoint = Checkpoint(pausing, model, episodes, task.beta(episodes), task.seed)
    if "outcome" in checkpoint.state:
        return checkpoint.state["outcome"]
    if checkpoint.resumed:
        simulation.restore(checkpoint.state["engine"])
    curve = checkpoint.state.setdefault("curve", [])
    while len(curve) < len(k):
        simulation.advance(min(int(k[len(curve)]) - simulation.episodes, STRIDE))
        if simulation.episodes == k[len(curve)]:
            curve.append(simulation.regret)
        elif checkpoint.due and checkpoint.keep(engine=simulation.state()):
            raise Paused(simulation.episodes / episodes)
    checkpoint.finish(curve)
    return curve


def _panels(title: str, series: list[PanelSeries]) -> list[Panel]:
    across: dict[str, tuple[str, AxisScale]] = {
        "log K": ("Episodes K (log scale)", "log"),
        "√K": ("Episodes K (square-root scale)", "sqrt"),
    }
    return [
        panel(f"{title}: regret against {name}", x, ("Regret", "linear"), series)
        for name, x in across.items()
    ]
