"""Name a fault, but only if the numbers confirm the name."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from properties.agent_checks.criteria import TIE
from properties.agent_checks.faults import KNOWN, Fault
from properties.agent_checks.formula import clips
from properties.agent_checks.recording import Record
from properties.agent_checks.scenarios import Scenario, rotated


class Diagnosis(NamedTuple):
    text: str
    part: str | None = None


def name_formula(records: list[Record], single_precision: bool) -> Diagnosis | None:
    """The one known fault whose formula reproduces every value of every record, if there is just one."""
    algorithm, found = records[0].scenario.algorithm, []
    for kind in KNOWN:
        if kind.value_weighted and not algorithm.regression.value_weighted:
            continue
        x, surviving = _fit(kind, records) if kind.scaled else 1.0, clips(algorithm)
        for record in records:
            formula = kind(record, x)
            tolerance = formula.tolerance(single_precision)
            surviving = [c for c in surviving if (np.abs(formula.q(c) - record.q) <= tolerance).all()]
            if not (surviving and np.isfinite(tolerance).any()):
                break
        else:
            found.append(Diagnosis((kind.__doc__ or "").format(x=x), kind.part))
    return found[0] if len(found) == 1 else None


def _fit(kind: type[Fault], records: list[Record]) -> float:
    """The x, to five digits, that most of the values off the clip agree on."""
    estimates: list[float] = []
    for record in records:
        zero, one = (kind(record, x).unclipped for x in (0.0, 1.0))
        usable = (np.abs(one - zero) > 0.01) & (record.q != np.round(record.q))
        usable[kind.affine_until or len(usable) :] = False
        estimates += ((record.q - zero)[usable] / (one - zero)[usable]).tolist()
    return round(float(np.median(estimates)), 5) + 0.0 if estimates else 1.0


def name_choice(records: list[Record], reseeded: list[Record]) -> Diagnosis | None:
    """Why actions are not greedy. `reseeded` are the same scenarios with another `task.seed`."""
    taken, best, worst, tied = map(np.concatenate, zip(*map(_greediness, records), strict=True))
    wrong = taken < best - TIE * (1 + np.abs(best))
    if wrong.sum() < 5:
        return None
    if (taken == worst).all():
        return Diagnosis("The agent takes the action of the lowest value, not the highest.", "acting")
    if tied[wrong].all() and (~tied).sum() >= 100:
        return Diagnosis(
            "The tie-break is not greedy: it goes wrong only where the best value is shared.", "acting"
        )
    random = any(not np.array_equal(a.actions, b.actions) for a, b in zip(records, reseeded, strict=False))
    if random and (wrong & ~tied & (best - taken > 0.1)).sum() >= 5 and _strays_evenly(records):
        share = f"{wrong.mean():.1%} of its actions are not greedy, and they change with task.seed"
        return Diagnosis(f"The agent explores at random, as ε-greedy does: {share}.", "acting")
    return None


def _strays_evenly(records: list[Record]) -> bool:
    """Whether a worse action is as likely to be taken whatever its index and its gap, as under ε-greedy."""
    parts = []
    for record in records:
        rows = record.choices
        gaps = rows.max(axis=-1, keepdims=True) - rows
        k, h, a = np.nonzero(gaps > TIE * (1 + np.abs(rows)))
        parts.append((a, gaps[k, h, a], record.actions[k, h] == a, np.full(len(a), 1 / rows.shape[-1])))
    action, gap, taken, chance = map(np.concatenate, zip(*parts, strict=True))
    for group in (action, gap > np.median(gap)):
        seen, expected = np.bincount(group, taken), np.bincount(group, chance) * taken.sum() / chance.sum()
        if (np.abs(seen - expected) > 1 + 4 * np.sqrt(expected)).any():
            return False
    return True


def _greediness(record: Record) -> tuple[np.ndarray, ...]:
    """For each step played: the action's value, the best, the worst, and whether the best is shared."""
    rows = record.choices.reshape(record.actions.size, -1)
    taken, best = rows[np.arange(len(rows)), record.actions.ravel()], rows.max(axis=1)
    return taken, best, rows.min(axis=1), np.isclose(rows, best[:, None], TIE, TIE).sum(axis=1) > 1


def name_trigger(scenario: Scenario, fails: Callable[[Scenario], bool]) -> Diagnosis | None:
    """Whether exact zeros are to blame: the failure goes away when features move by a thousandth."""
    nudged = replace(scenario, model=rotated(scenario.model, 1e-3))
    text = "It goes wrong when a feature is exactly 0, and not when the features move by 0.001."
    blamed = not scenario.model.features.all() and fails(scenario) and not fails(nudged)
    return Diagnosis(text) if blamed else None
