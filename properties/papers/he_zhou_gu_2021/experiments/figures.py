"""Measurements in the form of the report's schema."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from linrl.errors import InputError
from properties.harness.records import AxisScale, Panel, PanelAxis, PanelSeries, SeriesKind

T = TypeVar("T")


def sized(profile: str, **sizes: T) -> T:
    """The one of `sizes` that is named by `profile`."""
    if profile not in sizes:
        raise InputError(f"the profile is {profile!r}, but should be one of {', '.join(sizes)}")
    return sizes[profile]


def seeds(seed: int, count: int) -> list[int]:
    """`count` seeds for runs, derived from `seed`."""
    return np.random.SeedSequence(seed).generate_state(count).tolist()


def panel(title: str, x: tuple[str, AxisScale], y: tuple[str, AxisScale], series: list[PanelSeries]) -> Panel:
    """One plot of `series` under a `title`. The axes `x` and `y` are each a label and a scale."""
    across, up = (PanelAxis(label=label, scale=scale) for label, scale in (x, y))
    return {"title": title, "x": across, "y": up, "series": series}


def measured(label: str, x: ArrayLike, runs: ArrayLike, kind: SeriesKind = "line") -> PanelSeries:
    """A series called `label` over `x`, drawn as this `kind`: the mean of `runs`, which are one to a row.

    If there are several, it has a band from the least to the greatest.
    """
    runs = np.asarray(runs)
    series = PanelSeries(label=label, kind=kind, x=_rounded(x), y=_rounded(runs.mean(axis=0)))
    if len(runs) > 1:
        series["low"], series["high"] = _rounded(runs.min(axis=0)), _rounded(runs.max(axis=0))
    return series


def reference(label: str, x: ArrayLike, y: ArrayLike) -> PanelSeries:
    """A series called `label` that shows a formula and not a measurement: `y` over `x`."""
    return measured(label, x, np.asarray(y)[None], "reference")


def exponent(x: ArrayLike, y: ArrayLike) -> float:
    """The p of the least-squares fit of `y` = c·`x`^p on logarithmic axes. Zero throughout has p = 0."""
    x, y = np.asarray(x), np.asarray(y)
    if (y > 0).sum() < 2:
        return 0.0
    return round(float(np.polyfit(np.log(x[y > 0]), np.log(y[y > 0]), 1)[0]), 2) + 0.0  # never −0


def number(value: float) -> str:
    """The `value` to three digits, for a caption."""
    return f"{float(f'{value:.3g}'):,.12g}"


def _rounded(values: ArrayLike) -> list[float]:
    return [float(f"{value:.4g}") for value in np.ravel(values)]
