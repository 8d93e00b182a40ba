"""What the claims on symbols are written with: plain arithmetic, and domains that a solver can cover.

`weight_bound` is C_θ for UCRL-VTR, and None for LSVI-UCB. Where there is a `rarity` or a `ratio` of at least 1,
δ or gap_min is its largest value over that. An array comes entry by entry.

A step that is too much for the solver at once is a chain of comparisons. Each link is proved for all values
that meet what the links before it conclude; putting one link's terms into the next is left to the reader.
"""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial, reduce
from typing import Any, NamedTuple, Self

import numpy as np

from properties.harness import Comparison, Neighbour, Setting, at_most
from properties.harness.compare.mistakes import items
from properties.harness.declare.setting import Reading, Scope
from properties.strategies import integers, reals

from .notation import LSVI_CONSTANT, VTR_CONSTANT

Number = Any
"""A number, or a symbol that stands for one."""


def entries(name: str, each: Any, *shape: int) -> dict[str, Any]:
    """A parameter such as `r_01`, with the range `each`, for each entry of the array `name` of this `shape`."""
    return {f"{name}_{''.join(map(str, index))}": each for index in np.ndindex(shape)}


def array(x: Mapping[str, Number], name: str) -> np.ndarray:
    """The array `name`, put together from its `entries` among the parameters `x`."""
    keys = sorted(key for key in x if key.startswith(f"{name}_"))
    return np.array([x[key] for key in keys]).reshape([int(i) + 1 for i in keys[-1].split("_")[-1]])


def largest(values: Iterable[Number]) -> Number:
    """The largest of `values`."""
    return reduce(np.maximum, values)


def mean(chance: Number, values: Any) -> Number:
    """The mean of two `values`, of which the second has this `chance`."""
    return (1 - chance) * values[0] + chance * values[1]


def form(matrix: Any, x: Any) -> Number:
    """xᵀMx, for the `matrix` M and the vector `x`."""
    return x @ matrix @ x


def determinant(m: np.ndarray) -> Number:
    """The determinant of the 2 × 2 matrix `m`."""
    return m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0]


def squared_width(m: np.ndarray, x: np.ndarray) -> Number:
    """xᵀM⁻¹x for a vector `x`, and a 2 × 2 matrix `m` whose determinant is at least 1."""
    return form(m, np.array([x[1], -x[0]])) / np.maximum(determinant(m), 1)


class Logs(NamedTuple):
    """log(2dT), log(1/δ), log(1 + HK) and log((K+1)²H/δ)."""

    sizes: Number
    confidence: Number
    growth: Number
    union: Number

    @classmethod
    def of(cls, d: Number, horizon: Number, episodes: Number, rarity: Number) -> Self:
        """The logarithms at `d`, H = `horizon`, K = `episodes` and δ = 1/`rarity`."""
        union = np.log((episodes + 1) * horizon) + np.log(episodes + 1) + np.log(rarity)
        return cls(np.log(2 * d * horizon * episodes), np.log(rarity), np.log(1 + horizon * episodes), union)

    def scale(self, d: Number, horizon: Number, weight_bound: Number | None) -> Number:
        """`Problem.scale` at `d`, H = `horizon` and C_θ = `weight_bound`."""
        log = self.sizes + self.confidence
        if weight_bound is None:
            return LSVI_CONSTANT * d**3 * horizon**4 * log
        return VTR_CONSTANT * weight_bound**2 * d**2 * horizon**4 * log**3

    def radius(self, d: Number, horizon: Number, weight_bound: Number | None) -> Number:
        """The β of Theorem 4.4 or the β_K of 5.2, at `d`, H = `horizon` and C_θ = `weight_bound`."""
        if weight_bound is None:
            return 78 * d * horizon * np.sqrt(self.sizes + self.confidence)
        return 4 * weight_bound * horizon * np.sqrt(d * self.growth) * self.union


def all_hold(shown: list[Comparison]) -> Number:
    """The condition that each `at_most` in `shown` holds."""
    return reduce(operator.and_, (np.less_equal(c.left, c.right) for c in shown))


def logs_are_large(logs: Logs) -> list[Comparison]:
    """The links which say that the first two `logs` are at least about log 2."""
    return [at_most(0.69, logs.sizes, label="log(2dT)"), at_most(0.69, logs.confidence, label="log(1/δ)")]


SYMBOLIC_EFFORT = 0.05
"""The effort of the search on a domain that is proved anyway."""

SIZE, FROM_1, FROM_0, UNIT, REAL = integers(1), reals(1), reals(0), reals(0, 1), reals()
POSITIVE = reals(0, exclude_low=True)


def domain(
    scope: Scope | None,
    name: str,
    hypotheses: str,
    parameters: dict[str, Any],
    agent: str | None = None,
    reading: Reading = "printed",
) -> Setting:
    """A setting on which a claim can be proved. `parameters` gives the range of each, by name.

    scope: "whole" if it covers the statement, and "part" for fixed sizes or one step of an argument. A
        statement that is known to be false has None.
    name, hypotheses, agent, reading: as for `Setting`.
    """
    return Setting(parameters, name, hypotheses, agent, reading, effort=SYMBOLIC_EFFORT, scope=scope)


whole, part = partial(domain, "whole"), partial(domain, "part")


def scaled(x: dict[str, Any], name: str, factor: float) -> dict[str, Any]:
    """The parameters `x`, with the one called `name` multiplied by `factor`."""
    return x | {name: x[name] * factor}


def loosened(function: Callable[..., Any], name: str, factor: float) -> Neighbour:
    """The claim `function` under the weaker hypothesis that it has at `factor` times the parameter `name`."""

    def variant(**x: Any) -> list[Comparison]:
        said, looser = (list[Any](items(function(**values))) for values in (x, scaled(x, name, factor)))
        return [replace(c, given=other.given) for c, other in zip(said, looser, strict=True)]

    return Neighbour(f"the hypothesis with {factor} × `{name}`", variant=variant)


ANY_SIZES = "Every d, H and K from 1, and every gap_min in (0, H]"
PROBLEM = {"d": SIZE, "horizon": SIZE, "episodes": FROM_1, "rarity": FROM_1, "ratio": FROM_1, "x": FROM_1}
LSVI_PROBLEM, VTR_PROBLEM = PROBLEM | {"weight_bound": None}, PROBLEM | {"weight_bound": FROM_1}
C_THETA = "C_θ ≥ 1, which Assumption 5.1 forces"
CHAIN = (
    "It is proved as a chain of inequalities, and the tightness is that of the tightest link. Every link is "
    "machine-checked, but substituting one into the next is not."
)

LOGS = entries("log", FROM_0, 4)
BACKUP = {"horizon": SIZE, "r": UNIT, "p": UNIT, "error": REAL, "bonus": FROM_0} | entries("v", REAL, 2)
PLANE = entries("diagonal", FROM_1, 2) | {"corner": REAL} | entries("phi", REAL, 2)
