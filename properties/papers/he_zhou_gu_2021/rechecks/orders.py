"""Families that refute an order: that of Remark 5.3, and the lower bounds at a fixed K.

Points alone refute no order. So each recheck knows why its ratio is unbounded as one number moves and the
rest stay fixed. It confirms that the family is of that kind, and that each stored ratio is right.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from properties.exact import IN_INTERVALS, ROUNDING, Interval, Witness, enclose, log, read, require, show

from .remark_5_3 import expected_bound

Numbers = dict[str, Fraction]

TO_INFINITY, TO_ZERO = "t", ["/", "1", "t"]
"""How a family stores t and 1/t, where t grows without bound."""


def expected_regret(witness: Witness) -> str | None:
    """Confirm that along the family of `witness`, the bound of Remark 5.3 over its order exceeds log²T."""

    def ratio(x: Numbers) -> Interval:
        d, horizon, gap, episodes = x["d"], x["horizon"], x["gap"], x["episodes"]
        require(min(d, horizon, x["weight_bound"]) >= 1 and 0 < gap <= horizon, "the hypotheses are not met")
        bound, _ = expected_bound(*map(enclose, (d, horizon, gap, episodes, x["weight_bound"])))
        logarithm = log(episodes * horizon)
        found = bound / (enclose((x["weight_bound"] * d) ** 2 * horizon**5 / gap) * logarithm)
        require(found > logarithm**2, "the ratio is not shown to be above log²T")
        return found

    if not (ratios := _ratios(witness, "episodes", TO_INFINITY, ratio)):
        return None
    return (
        f"{IN_INTERVALS}, the ratios are {ratios}, and each is above log²T. That is so at every K, since "
        "log(2dT/δ) ≥ 3 log T. Only K moves, so no more than powers of log log T are hidden."
    )


def lower_bound(witness: Witness) -> str | None:
    """Confirm that along the family of `witness`, Hd/gap_min outgrows KH, which no regret exceeds."""

    def ratio(x: Numbers) -> Interval:
        d, horizon, gap, episodes = x["d"], x["horizon"], x["gap"], x["episodes"]
        allowed = horizon >= 3 and min(d, episodes) >= 1 and 0 < 3 * d * horizon * gap <= 1
        require(allowed, "the hypotheses are not met")
        return enclose(horizon * d / gap / (episodes * horizon))

    if not (ratios := _ratios(witness, "gap", TO_ZERO, ratio)):
        return None
    return (
        f"In rational arithmetic, the ratios of Hd/gap_min to KH are {ratios}. That is d/(K gap_min), which "
        "is unbounded since only gap_min moves, towards 0."
    )


def _ratios(witness: Witness, moving: str, way: Any, ratio: Callable[[Numbers], Interval]) -> str | None:
    """The `ratio` at each point, as text. None unless the number `moving` alone moves, in that `way`."""
    resting = dict(witness["family"]["values"])
    if resting.pop(moving) != way or any(x == TO_INFINITY or isinstance(x, list) for x in resting.values()):
        return None
    shown = []
    for point in witness["family"]["points"]:
        x = {name: Fraction(value) for name, value in read(point["instance"]).items()}
        on_it = all(abs(x[name] - Fraction(value)) <= ROUNDING * x[name] for name, value in resting.items())
        require(on_it, "a point is not on the family")
        found = ratio(x)
        require(abs(found / point["ratio"] - 1) < enclose(ROUNDING), f"a ratio should be {show(found)}")
        shown.append(show(found))
    return ", ".join(shown)
