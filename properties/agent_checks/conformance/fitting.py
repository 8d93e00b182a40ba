"""Fit an agent's own λ, one for a whole run, to the values that no clip has touched."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from linrl.arrays import Bools, Floats, Ints
from properties.agent_checks.conformance.formula import Formula
from properties.agent_checks.conformance.recording import Record

_GRID = np.log(10) * np.arange(-9, 7.1, 0.5)
"""The logarithms of the λ from which a fit may start."""


class View(NamedTuple):
    """The values that are compared, in the episodes `rows`. `blind` (k,H,SA,SA) takes out what is ignored."""

    rows: Ints
    mask: Bools  # (k,H,S,A)
    blind: Floats | None = None

    @classmethod
    def of(cls, mask: Bools, most: int = 16, *, early: bool = False) -> "View":
        """A view of the values in `mask`, in up to `most` episodes that have two of them in one step.

        Those are the first such episodes if `early`, and otherwise are spaced ever more widely.
        """
        rows = np.flatnonzero((mask.sum(axis=(2, 3)) > 1).any(axis=1))
        if len(rows) > most:
            rows = (
                rows[:most]
                if early
                else rows[np.unique(np.geomspace(1, len(rows), most).round().astype(int) - 1)]
            )
        return cls(rows, mask[rows])

    def ignoring(self, columns: Floats) -> "View":
        """Blind to any multiples of `columns` (K,H,S,A,n), chosen anew in each episode and step."""
        kept = self._flat(np.moveaxis(columns[self.rows], -1, 0) * self.mask)
        basis = np.moveaxis(kept, 0, -1)
        return self._replace(blind=np.eye(basis.shape[-2]) - basis @ np.linalg.pinv(basis, 1e-10))

    def seen(self, values: Floats) -> Floats:
        """The part of `values` (…,k,H,S,A) that is compared, as (…,k,H,SA)."""
        flat = self._flat(values * self.mask)
        return flat if self.blind is None else (self.blind @ flat[..., None])[..., 0]

    def _flat(self, values: Floats) -> Floats:
        return values.reshape(*values.shape[:-2], self.mask.shape[-2] * self.mask.shape[-1])


def off_the_clip(record: Record) -> Bools:
    """Which values of `record` are at no correct cap or floor."""
    horizon = record.q.shape[1]
    return (record.q != 0) & (record.q != horizon) & (record.q != horizon - np.arange(horizon)[:, None, None])


def residuals(formula: Formula, view: View, ridges: Any) -> Floats:
    """How far the agent's values in `view` are from those of `formula` at each of `ridges`, (…,k,H,SA).

    If β is fitted, it is here by least squares, and may have either sign.
    """
    rows, conditions = view.rows, formula.conditions
    mean = formula.known() + formula.weight() * formula.for_mean.rows(rows).fitted(ridges)
    widths = formula.width(formula.for_bonus.rows(rows).squares(ridges, formula.power))
    lift, widths = view.seen(formula.record.q[rows] - mean), view.seen(widths)
    if conditions.fits_radius:
        beta = (lift * widths).sum(axis=-1) / ((widths**2).sum(axis=-1) + 1e-26)
    elif conditions.beta and conditions.beta.uses & {"ridge", "logdet"} and np.ndim(ridges):
        beta = np.array([formula.at(ridge).beta[rows] for ridge in ridges])
    else:
        beta = formula.beta[rows]
    return lift - beta[..., None] * widths


def excess(formula: Formula, view: View, errors: Floats) -> float:
    """The largest of `errors` in `view`, in units of the rounding that `formula` allows."""
    allowed = formula.relative[view.rows] * (
        1 + np.abs(formula.record.q[view.rows]).max(axis=(2, 3), initial=0)
    )
    return float((np.abs(errors) / allowed[..., None]).max(initial=0))


def doubt(formula: Formula, view: View) -> float:
    """By what share the λ of `formula` could change before the values in `view` would show it."""
    change = np.diff(residuals(formula, view, formula.ridge * np.array([1, 1.01])), axis=0)
    return 0.01 / max(excess(formula, view, change), 1e-9)


def descend(errors: Callable[[Floats], Floats], start: Floats) -> tuple[Floats, float]:
    """The point and its loss after Gauss–Newton steps from `start`, taken while they gain fast.

    `errors` maps points (m,n) to errors (m,…).
    """
    point, best, steps = start, (start, np.inf), np.vstack([np.zeros(len(start)), 1e-5 * np.eye(len(start))])
    for _ in range(12):
        values = errors(point + steps).reshape(len(steps), -1)
        loss, last = float(values[0] @ values[0]), best[1]
        best = (point, loss) if loss < last else best
        if not (1e-27 < loss < 0.8 * last and np.isfinite(values).all()):
            break
        point = point - np.clip(1e-5 * np.linalg.lstsq((values[1:] - values[0]).T, values[0])[0], -1.2, 1.2)
    return best


def best_ridge(formula: Formula, view: View, starts: int = 1) -> float:
    """The λ at which `formula` fits the values in `view` best, searched from `starts` points of a grid.

    Later episodes count for less, as they have gathered more rounding.
    """
    if formula.recursive:
        view = view._replace(mask=view.mask & (formula.steps == formula.last)[:, None, None])
    weights = (8 + formula.k[view.rows, None, None] / 4) ** -2.0 * 64

    def errors(logarithms: Floats) -> Floats:
        return weights * residuals(formula, view, np.exp(logarithms[:, 0]))

    losses = np.pad((errors(_GRID[:, None]) ** 2).sum(axis=(1, 2, 3)), 1, constant_values=np.inf)
    dips = np.flatnonzero((losses[1:-1] <= losses[:-2]) & (losses[1:-1] <= losses[2:]))
    found = [descend(errors, _GRID[[dip]]) for dip in dips[np.argsort(losses[dips + 1])][:starts]]
    return float(np.exp(min(found, key=lambda each: each[1])[0][0])) if found else formula.ridge


def candidates(formula: Formula, guesses: Iterable[float] = ()) -> Iterator[Formula]:
    """`formula` at each λ that may be the agent's: `guesses`, the task's, and two fitted ones.

    The second fit uses only the first episodes, so that a late fault cannot spoil it.
    """
    if not formula.conditions.fits_ridge:
        yield formula
        return
    formula.for_bonus, formula.for_mean  # noqa: B018  (solved once for them all)
    yield from map(formula.at, dict.fromkeys([*guesses, formula.scenario.ridge]))
    mask = off_the_clip(formula.record)
    for view in (View.of(mask), View.of(mask, 5, early=True)):
        yield formula.at(best_ridge(formula, view, starts=3))


def settled(formula: Formula) -> float:
    """The `doubt` of the λ of `formula`: 0 unless it is fitted, and 1 if too few values bear on it."""
    if not formula.conditions.fits_ridge:
        return 0.0
    view = View.of(off_the_clip(formula.record))
    values = np.where(view.mask, formula.record.q[view.rows], -np.inf)[:, : formula.last + 1]
    spare = values[np.isfinite(values) & (values < values.max(axis=(2, 3), keepdims=True, initial=-np.inf))]
    return min(doubt(formula, view), 1.0) if len(np.unique(spare.round(9))) > 3 else 1.0
