"""Regret against 1/gap_min on the hard instances, beside the lower bound."""

import math

import numpy as np

from linrl.agents import make_task
from linrl.arrays import Floats
from linrl.engine import Simulation
from properties.harness.records import ExperimentFigure, Panel

from ..sections_3_to_5.theorem_4_6 import Sizes, chosen_episodes, regret_floor
from . import models
from .figures import exponent, measured, number, panel, reference, seeds, sized

INVERSE_GAPS = (18, 25, 36, 51, 72, 102)
"""From 3dH, the least that the lower bounds admit."""


def regret_against_gap(seed: int, profile: str) -> ExperimentFigure:
    """The figure of regret against 1/gap_min, at the size that `profile` gives and from `seed`."""
    count, points, factor = sized(profile, quick=(2, 3, 50), standard=(4, 4, 200), deep=(6, 6, 300))
    wide = [_sizes(INVERSE_GAPS[0] * 2**j) for j in range(6)]
    proof = [(x, math.ceil(chosen_episodes(x))) for x in wide]
    long = [(_sizes(inverse), factor * inverse**2) for inverse in INVERSE_GAPS[:points]]
    first, paper = _sweep("Paper's β, the proof's K", proof, dict.fromkeys(models.SCALED), seeds(seed, count))
    second, scaled = _sweep(f"Scaled β, K = {factor}/gap_min²", long, {**models.SCALED}, seeds(seed, count))
    return {
        "id": "regret-gap",
        "title": "Regret against 1/gap_min",
        "caption": f"At the paper's β (δ = 0.05) and the proof's K = 1/(8H gap_min²): {paper}. At a scaled β "
        f"and K = {factor}/gap_min²: {scaled}. As K grows like 1/gap_min², an agent that learns nothing also "
        "has exponent 1; it incurs 50% in the second half. The bound is H(d−1)/(640 gap_min), that of "
        f"Theorems 4.6 and 5.4 with the proof's constant. The models are those of {models.HARD}; "
        f"{models.CONSTANTS} Each of {count} seeds averages a random μ and its opposite. Points are means, "
        "and bars run from the least seed to the greatest.",
        "panels": [first, second],
    }


def _sizes(inverse_gap: int) -> Sizes:
    return Sizes(models.HORIZON, models.DIMENSION, 1 / inverse_gap)


def _sweep(
    title: str, cases: list[tuple[Sizes, int]], radii: dict[str, float | None], run_seeds: list[int]
) -> tuple[Panel, str]:
    """A panel, and what it shows."""
    inverse, bound = np.array([(1 / x.gap, regret_floor(x)) for x, _ in cases]).T
    series, findings = [], []
    for agent, beta in radii.items():
        halves = np.array([[_halves(agent, x.gap, k, beta, seed) for x, k in cases] for seed in run_seeds])
        regret = halves.sum(axis=-1)
        mean = regret.mean(axis=0)
        constants = "paper's β" if beta is None else f"scaled β = {beta:g}"
        series.append(measured(f"{agent}, {constants}", inverse, regret, "points"))
        findings.append(
            f"{agent}'s regret has exponent {exponent(inverse, mean):.2f} in 1/gap_min and is at least "
            f"{number((mean / bound).min())} times the bound, with "
            f"{halves[..., 1].sum() / halves.sum():.0%} of it in the second half of the runs"
        )
    series.append(reference("Lower bound", inverse, bound))
    return panel(title, ("1/gap_min", "log"), ("Regret", "log"), series), "; ".join(findings)


def _halves(agent: str, gap: float, episodes: int, beta: float | None, seed: int) -> Floats:
    """The regret in each half of a run, averaged over a random μ and −μ, so that no tie-break is favoured."""
    signs = np.random.default_rng(seed).choice([-1.0, 1.0], (models.HORIZON, models.DIMENSION - 1))
    halves = np.zeros(2)
    for model in (models.hard(agent, gap, signs), models.hard(agent, gap, -signs)):
        simulation = Simulation(model, make_task(model, agent.lower(), episodes, beta=beta, seed=seed))
        simulation.advance(episodes // 2)
        early = simulation.regret
        simulation.advance(episodes - simulation.episodes)
        halves += early, simulation.regret - early
    return halves / 2
