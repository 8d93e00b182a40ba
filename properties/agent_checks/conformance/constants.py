"""The β and λ that were fitted to an agent, gathered over its runs and put into words."""

from typing import NamedTuple

import numpy as np

from linrl.arrays import Floats
from properties.agent_checks.conformance.fitting import off_the_clip
from properties.agent_checks.conformance.formula import Formula
from properties.agent_checks.conformance.scenarios import Scenario
from properties.agent_checks.conformance.stated import Stated
from properties.report.document import AgentConstant

SURE = 2e-3
"""A fitted value is shown if rounding could change it by less than this share."""


class Fit(NamedTuple):
    """One run's constants. `beta` is (K,H), and NaN where the values do not show it."""

    scenario: Scenario
    ridge: float
    beta: Floats

    @classmethod
    def of(cls, formula: Formula) -> "Fit":
        """The constants with which `formula` reproduces its record."""
        shown = off_the_clip(formula.record) & (np.abs(formula.bonuses) * SURE > formula.tolerance)
        beta = np.where(shown.any(axis=(2, 3)), formula.beta, np.nan)
        bare = np.abs(formula.record.q - formula.mean) <= formula.tolerance
        wide = off_the_clip(formula.record) | (formula.mean == 0), formula.widths * SURE > formula.tolerance
        beta[bare.all(axis=(2, 3)) & np.logical_and(*wide).any(axis=(2, 3))] = 0
        return cls(formula.scenario, formula.ridge, beta)


class FittedConstant(NamedTuple):
    """The values that were fitted to β or to λ over all the runs: their range, and that in words.

    `varies` says that they are neither one number nor one multiple of the task's, and `is_tasks` that they
    differ from the task's by less than `text` shows.
    """

    text: str
    least: float | None = None
    most: float | None = None
    varies: bool = False
    is_tasks: bool = False


def constant_record(stated: Stated | None, fitted: FittedConstant | None) -> AgentConstant:
    """What a report says of a constant that was `fitted`, or else `stated`, or else is the task's."""
    if fitted:
        return AgentConstant(source="fitted", least=fitted.least, most=fitted.most, text=fitted.text)
    if stated:
        return AgentConstant(source="stated", least=None, most=None, text=f"as stated: {stated.text}")
    return AgentConstant(source="task", least=None, most=None, text="the task's")


def fitted_ridge(fits: list[Fit]) -> FittedConstant:
    """λ over all of `fits`. If it varies, the text gives an example."""
    found = _range(np.array([fit.ridge for fit in fits]), np.array([fit.scenario.ridge for fit in fits]))
    if not found.varies:
        return found
    return found._replace(text=f"{found.text}, by task; {fits[-1].ridge:.4g} at {sizes(fits[-1].scenario)}")


def fitted_radius(fits: list[Fit]) -> FittedConstant:
    """β over all of `fits`. If it varies, the text says with what, and gives examples."""
    fits = [fit for fit in fits if not np.isnan(fit.beta).all()]
    own, given = [np.zeros(0)], [np.zeros(0)]
    for fit in fits:
        k, h = np.nonzero(~np.isnan(fit.beta))
        own.append(fit.beta[k, h])
        given.append(fit.scenario.radius(k + 1))
    found = _range(np.concatenate(own), np.concatenate(given))
    if not found.varies:
        return found
    by_episode, by_step = (any(_varies(fit.beta, axis) for fit in fits) for axis in (0, 1))
    longest = max(fits, key=lambda fit: int((~np.isnan(fit.beta)).any(axis=1).sum()))
    step = int((~np.isnan(longest.beta)).sum(axis=0).argmax())
    known = np.flatnonzero(~np.isnan(longest.beta[:, step]))
    episodes = dict.fromkeys(known[[0, min(9, len(known) - 1), -1]] if by_episode else known[:1])
    samples = ", ".join(f"{longest.beta[k, step]:.4g} in episode {k + 1:,}" for k in episodes)
    where = f"{sizes(longest.scenario)}, step {step}" if by_step else sizes(longest.scenario)
    causes = [name for name, varies in (("episode", by_episode), ("step", by_step)) if varies] or ["task"]
    return found._replace(text=f"{found.text}, by {' and '.join(causes)}; at {where}: {samples}")


def sizes(scenario: Scenario) -> str:
    """The sizes of the model of `scenario`, in words."""
    model = scenario.model
    return f"S = {model.states}, A = {model.actions}, H = {model.horizon}, d = {model.dimension}"


def _varies(beta: Floats, axis: int) -> bool:
    return bool((np.fmax.reduce(beta, axis) > (1 + SURE) * np.fmin.reduce(beta, axis)).any())


def _range(own: Floats, given: Floats) -> FittedConstant:
    """`given` are the task's values in the same places as the agent's `own`."""
    if not own.size:
        return FittedConstant("not shown by the agent's values")
    least, most, ratios = float(own.min()), float(own.max()), own / np.maximum(given, 1e-300)
    ends = float(f"{least:.6g}"), float(f"{most:.6g}")
    if most <= (1 + SURE) * least:
        return FittedConstant(f"{np.median(own):.4g}", *ends)
    if ratios.max() <= (1 + SURE) * ratios.min():
        ratio = float(f"{np.median(ratios):.4g}")
        if ratio == 1:
            return FittedConstant("the task's", *ends, is_tasks=True)
        return FittedConstant(f"{ratio:.4g} times the task's", *ends)
    return FittedConstant(f"from {least:.4g} to {most:.4g}", *ends, varies=True)
