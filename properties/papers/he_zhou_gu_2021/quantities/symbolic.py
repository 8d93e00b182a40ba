"""Quantities in plain arithmetic, so that they can be computed on symbols as well as on numbers."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np

from ..bounds import LSVI_CONSTANT, VTR_CONSTANT

Number = Any
"""A number, or a symbol that stands for one."""


def entries(name: str, each: Any, *shape: int) -> dict[str, Any]:
    """A parameter for each entry of an array, such as `r_01`."""
    return {f"{name}_{''.join(map(str, index))}": each for index in np.ndindex(shape)}


def array(x: Mapping[str, Number], name: str) -> np.ndarray:
    """The array whose `entries` are among the parameters."""
    keys = sorted(key for key in x if key.startswith(f"{name}_"))
    return np.array([x[key] for key in keys]).reshape([int(i) + 1 for i in keys[-1].split("_")[-1]])


def largest(values: Iterable[Number]) -> Number:
    return reduce(np.maximum, values)


def mean(chance: Number, values: Any) -> Number:
    """The mean of two values, of which the second has this chance."""
    return (1 - chance) * values[0] + chance * values[1]


def gaps_and_shortfalls(rewards: np.ndarray, chances: np.ndarray) -> tuple[list[Any], list[Any]]:
    """In an MDP with two states, the gaps (H,S) of action 0, and V* − V^π (H+1,S) if π always takes it."""
    best, own, gaps, lost = [0, 0], [0, 0], list[Any](), [[0, 0]]
    for reward, chance in zip(rewards[::-1], chances[::-1], strict=True):
        q = [[r + mean(p, best) for r, p in zip(reward[s], chance[s], strict=True)] for s in (0, 1)]
        best, own = [largest(row) for row in q], [reward[s, 0] + mean(chance[s, 0], own) for s in (0, 1)]
        gaps.insert(0, [best[s] - q[s][0] for s in (0, 1)])
        lost.insert(0, [best[s] - own[s] for s in (0, 1)])
    return gaps, lost


def chain_value(horizon: int, edge: Number, goal: Number, onward: Number) -> Number:
    """Q* in the hard instance's chain, from ⟨μ_h, a⟩ and the values of the two next states."""
    return onward + (1 + horizon * edge) * (goal - onward) / horizon


def form(matrix: Any, x: Any) -> Number:
    """xᵀMx."""
    return x @ matrix @ x


def determinant(m: np.ndarray) -> Number:
    return m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0]


def squared_width(m: np.ndarray, x: np.ndarray) -> Number:
    """xᵀM⁻¹x in two dimensions, if det M ≥ 1."""
    return form(m, np.array([x[1], -x[0]])) / np.maximum(determinant(m), 1)


class Logs(NamedTuple):
    """log(2dT), log(1/δ), log(1 + HK) and log((K+1)²H/δ)."""

    sizes: Number
    confidence: Number
    growth: Number
    union: Number

    @classmethod
    def of(cls, d: Number, horizon: Number, episodes: Number, rarity: Number) -> Self:
        """At δ = 1/`rarity`."""
        union = np.log((episodes + 1) * horizon) + np.log(episodes + 1) + np.log(rarity)
        return cls(np.log(2 * d * horizon * episodes), np.log(rarity), np.log(1 + horizon * episodes), union)

    def scale(self, d: Number, horizon: Number, weight_bound: Number | None) -> Number:
        """`Problem.scale`."""
        log = self.sizes + self.confidence
        if weight_bound is None:
            return LSVI_CONSTANT * d**3 * horizon**4 * log
        return VTR_CONSTANT * weight_bound**2 * d**2 * horizon**4 * log**3

    def radius(self, d: Number, horizon: Number, weight_bound: Number | None) -> Number:
        """The β of Theorem 4.4, or the β_K of Theorem 5.2."""
        if weight_bound is None:
            return 78 * d * horizon * np.sqrt(self.sizes + self.confidence)
        return 4 * weight_bound * horizon * np.sqrt(d * self.growth) * self.union
