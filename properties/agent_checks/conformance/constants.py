"""The β and λ that were fitted to an agent, gathered over its runs and put into words."""

from typing import Any, NamedTuple

import numpy as np

from linrl.arrays import Floats
from properties.agent_checks.conformance.fitting import off_the_clip
from properties.agent_checks.conformance.formula import Formula
from properties.agent_checks.conformance.request import Conditions
from properties.agent_checks.conformance.scenarios import Scenario

SURE = 2e-3
"""A fitted value is shown if rounding could change it by less than this share."""


class Fit(NamedTuple):
    """One run's constants. `beta` is (K,H), and NaN where the values do not show it."""

    scenario: Scenario
    ridge: float
    beta: Floats

    @classmethod
    def of(cls, formula: Formula) -> "Fit":
        shown = off_the_clip(formula.record) & (np.abs(formula.bonuses) * SURE > formula.tolerance)
        beta = np.where(shown.any(axis=(2, 3)), formula.beta, np.nan)
        bare = np.abs(formula.record.q - formula.mean) <= formula.tolerance
        wide = off_the_clip(formula.record) | (formula.mean == 0), formula.widths * SURE > formula.tolerance
        beta[bare.all(axis=(2, 3)) & np.logical_and(*wide).any(axis=(2, 3))] = 0
        return cls(formula.scenario, formula.ridge, beta)


def constants(conditions: Conditions, fits: list[Fit]) -> dict[str, Any]:
    """For `beta` and `ridge`: its `source`, the `least` and the `most` that was fitted, and a `text`."""
    found = {}
    for name, stated, fitted in (
        ("beta", conditions.beta, conditions.fits_radius),
        ("ridge", conditions.ridge, conditions.fits_ridge),
    ):
        source = "fitted" if fitted else "stated" if stated else "task"
        text = f"as stated: {stated.text}" if stated else "the task's"
        found[name] = {"source": source, "least": None, "most": None, "text": text}
    if conditions.fits_radius:
        found["beta"] |= radius_in_words(fits)
    if conditions.fits_ridge:
        found["ridge"] |= ridge_in_words(fits)
    return found


def ridge_in_words(fits: list[Fit]) -> dict[str, Any]:
    found = _range(np.array([fit.ridge for fit in fits]), np.array([fit.scenario.ridge for fit in fits]))
    if found["text"].startswith("from"):
        found["text"] += f", by task; {fits[-1].ridge:.4g} at {sizes(fits[-1].scenario)}"
    return found


def radius_in_words(fits: list[Fit]) -> dict[str, Any]:
    fits = [fit for fit in fits if not np.isnan(fit.beta).all()]
    own, given = [np.zeros(0)], [np.zeros(0)]
    for fit in fits:
        k, h = np.nonzero(~np.isnan(fit.beta))
        own.append(fit.beta[k, h])
        given.append(fit.scenario.radius(k + 1))
    found = _range(np.concatenate(own), np.concatenate(given))
    if not found["text"].startswith("from"):
        return found
    varies = [
        name for axis, name in enumerate(("episode", "step")) if any(_varies(f.beta, axis) for f in fits)
    ]
    longest = max(fits, key=lambda fit: int((~np.isnan(fit.beta)).any(axis=1).sum()))
    step = int((~np.isnan(longest.beta)).sum(axis=0).argmax())
    known = np.flatnonzero(~np.isnan(longest.beta[:, step]))
    episodes = dict.fromkeys(known[[0, min(9, len(known) - 1), -1]] if "episode" in varies else known[:1])
    samples = ", ".join(f"{longest.beta[k, step]:.4g} in episode {k + 1:,}" for k in episodes)
    where = sizes(longest.scenario) + f", step {step}" * ("step" in varies)
    return found | {"text": f"{found['text']}, by {' and '.join(varies) or 'task'}; at {where}: {samples}"}


def sizes(scenario: Scenario) -> str:
    model = scenario.model
    return f"S = {model.states}, A = {model.actions}, H = {model.horizon}, d = {model.dimension}"


def _varies(beta: Floats, axis: int) -> bool:
    return bool((np.fmax.reduce(beta, axis) > (1 + SURE) * np.fmin.reduce(beta, axis)).any())


def _range(own: Floats, given: Floats) -> dict[str, Any]:
    """`given` are the task's values in the same places."""
    if not own.size:
        return {"least": None, "most": None, "text": "not shown by the agent's values"}
    least, most, ratios = float(own.min()), float(own.max()), own / np.maximum(given, 1e-300)
    if most <= (1 + SURE) * least:
        text = f"{np.median(own):.4g}"
    elif ratios.max() <= (1 + SURE) * ratios.min():
        text = f"{np.median(ratios):.4g} times the task's".removeprefix("1 times ")
    else:
        text = f"from {least:.4g} to {most:.4g}"
    return {"least": float(f"{least:.6g}"), "most": float(f"{most:.6g}"), "text": text}
