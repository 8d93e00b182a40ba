"""How close the two sides came, as the points of a small plot."""

import math
from typing import NamedTuple

from properties.harness.results.phrases import number


class Plot(NamedTuple):
    """Closeness against quantile, in a box of 200 by 80."""

    points: str
    equality: float
    floor: str
    ceiling: str
    scale: str


def plot(closeness: list[float]) -> Plot | None:
    """The plot of the quantiles `closeness`, or None if there are none.

    Its scale is logarithmic if they are positive and span more than two decades.
    """
    if not closeness:
        return None
    low, high = min(*closeness, 1), max(*closeness, 1)
    logarithmic = low > 0 and high > 100 * low
    floor = low if logarithmic else min(low, 0)
    scale = math.log if logarithmic else lambda value: value / max(high, -floor)

    def height(value: float) -> float:
        return round(62 - 52 * (scale(value) - scale(floor)) / (scale(high) - scale(floor)), 1)

    values = closeness * 2 if len(closeness) == 1 else closeness
    points = " ".join(f"{4 + 130 * n / (len(values) - 1):.0f},{height(v):g}" for n, v in enumerate(values))
    ends = number(floor) if height(1) < 52 else "", number(high) if height(1) > 20 else ""
    return Plot(points, height(1), *ends, "log scale" if logarithmic else "linear")
