"""The radius that the confidence events needed, beside the paper's."""

import numpy as np

from linrl.arrays import Floats, Ints
from properties.harness.records import ExperimentFigure
from properties.runs import Run

from . import models
from .figures import measured, number, panel, reference, seeds, sized

EVENTS = {"LSVI-UCB": "Lemma 6.4", "UCRL-VTR": "Lemma B.1"}


def radius_needed(seed: int, profile: str) -> ExperimentFigure:
    """The figure of the radius needed, at the size that `profile` gives and from `seed`."""
    count, episodes = sized(profile, quick=(3, 20_000), standard=(8, 200_000), deep=(12, 10**6))
    k = np.unique(np.geomspace(1, episodes, 50).round().astype(np.int64))
    gap, panels, findings = 1 / 6, [], []
    for agent, lemma in EVENTS.items():
        run = Run(models.hard(agent, gap), episodes)
        by_step = np.array([_needed(run, s, k) for s in seeds(seed, count)])
        needed = by_step.max(axis=-1)
        paper = run.task().beta(k)
        series = [
            measured("Needed for all steps", k, needed),
            measured("Needed for step h = 2", k, by_step[..., 1]),
            reference("Paper's β", k, paper),
        ]
        panels.append(
            panel(f"{agent}: the radius of {lemma}", ("Episode k", "log"), ("Radius", "log"), series)
        )
        findings.append(
            f"{agent} needed a radius of at most {number(needed.max())}; at every plotted episode the "
            f"paper's β was at least {number((paper / needed).min())} times what was needed."
        )
    return {
        "id": "radius-needed",
        "title": "The radius needed, beside the paper's",
        "caption": f"{' '.join(findings)} The radius needed is the least β for which the confidence event "
        "holds; each point is its largest value since the point before. In a direction that no data reach, "
        "it stays at the bias of the ridge. The paper's β must "
        "cover every model, and this is one. The agents run at the paper's β, with δ = 0.05; "
        f"{models.CONSTANTS} The model is that of {models.HARD}, at gap_min = 1/{1 / gap:g}. Lines are means "
        f"of {count} seeds of {episodes:,} episodes, in bands from the least to the greatest.",
        "panels": panels,
    }


def _needed(run: Run, seed: int, k: Ints) -> Floats:
    """The largest radius (len(k), H) needed between one episode of `k` and the next."""
    radii = np.concatenate([block.radius for block in run.blocks(seed)])
    return np.maximum.reduceat(radii, np.insert(k[:-1], 0, 0))
