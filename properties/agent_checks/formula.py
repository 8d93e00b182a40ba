"""Each Q_h^k recomputed from the agent's own Q_{h+1}^k and its own history.

Nothing here depends on how the agent breaks ties, and an error at one step does not spread to the next. Each
small method is one part of the algorithm, so that a known fault is a subclass that changes one of them.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from linrl.algorithms.record import Algorithm
from linrl.arrays import Floats
from properties.agent_checks.recording import Record


class Clip(NamedTuple):
    """One correct way to bound Q: `cap` is "H", "the remaining horizon" or None."""

    cap: str | None
    floor: bool

    def __str__(self) -> str:
        cap = f"capped at {self.cap}" if self.cap else "as printed, with no cap"
        return f"{cap}, {'with a' if self.floor else 'no'} floor at 0"


def clips(algorithm: Algorithm) -> list[Clip]:
    """The usual one first."""
    optional = algorithm.clip_optional
    caps = ["H", "the remaining horizon", *[None] * optional]
    return [Clip(cap, usual == (optional and bool(cap))) for cap in caps for usual in (True, False)]


class Formula:
    """Arrays have the episode and the step as their first two axes."""

    def __init__(self, record: Record) -> None:
        self.record, self.scenario, self.model = record, record.scenario, record.scenario.model
        self.regression = record.scenario.algorithm.regression
        self.k, self.steps = np.arange(1, len(record.q) + 1), np.arange(self.model.horizon)
        self.visited = (self.k[:, None] - 1, self.steps, record.states[:, :-1], record.actions)

    def ridge(self) -> float:
        return self.scenario.ridge

    def beta(self) -> Floats:
        return self.scenario.radius(self.k)

    def state_values(self) -> Floats:
        return self.record.q.max(axis=-1)

    def next_values(self) -> Floats:
        """V_{h+1}^k, (K,H,S)."""
        return np.pad(self.state_values()[:, 1:], ((0, 0), (0, 1), (0, 0)))

    def rewards(self) -> Floats:
        return self.model.rewards

    def features(self) -> Floats:
        return self.model.features

    def past(self, terms: Floats) -> Floats:
        """The sum of each step's terms over the earlier episodes."""
        return np.concatenate([np.zeros_like(terms[:1]), terms[:-1].cumsum(axis=0)])

    def gram(self) -> Floats:
        outer = self.played[..., :, None] * self.played[..., None, :]
        return self.ridge() * np.eye(self.model.dimension) + self.past(outer)

    def bonus_gram(self) -> Floats:
        return self.gram()

    def moments(self) -> Floats:
        """Σ φ · target, (K,H,d)."""
        if not self.regression.refits:
            return self.past(self.played * self.values_met()[..., None])
        arrivals = np.eye(self.model.states)[self.record.states[:, 1:]]
        refitted = self.past(self.played[..., None] * arrivals[..., None, :]) @ self.next_values()[..., None]
        return self.past(self.played * self.rewards()[self.visited[1:]][..., None]) + refitted[..., 0]

    def values_met(self) -> Floats:
        return np.take_along_axis(self.next_values(), self.record.states[:, 1:, None], axis=-1)[..., 0]

    def bonus(self, beta: Floats, squares: Floats) -> Floats:
        return beta * np.sqrt(squares)

    def combine(self, fitted: Floats, bonus: Floats) -> Floats:
        return fitted + bonus + (self.rewards() if self.regression.value_weighted else 0)

    def cap(self, clip: Clip) -> Floats | float:
        """One number, or one for each step."""
        horizon = self.model.horizon
        return np.inf if clip.cap is None else horizon if clip.cap == "H" else horizon - self.steps * 1.0

    def q(self, clip: Clip) -> Floats:
        floored = np.maximum(self.unclipped, 0) if clip.floor else self.unclipped
        return np.minimum(floored, np.reshape(self.cap(clip), (-1, 1, 1)))

    @cached_property
    def regressors(self) -> Floats:
        """φ or φ_V, (K,H,S,A,d)."""
        if not self.regression.value_weighted:
            return np.broadcast_to(self.features(), (*self.record.q.shape, self.model.dimension))
        return np.tensordot(self.next_values(), self.features(), axes=(2, 2))

    @cached_property
    def played(self) -> Floats:
        return self.regressors[self.visited]

    @cached_property
    def fitted(self) -> Floats:
        estimate = np.linalg.solve(self.gram(), self.moments()[..., None])[..., 0]
        return np.einsum("khsad,khd->khsa", self.regressors, estimate)

    @cached_property
    def bonuses(self) -> Floats:
        solved = self.regressors @ np.linalg.inv(self.bonus_gram())[:, :, None]
        return self.bonus(self.beta()[:, None, None, None], np.abs((solved * self.regressors).sum(axis=-1)))

    @cached_property
    def unclipped(self) -> Floats:
        return self.combine(self.fitted, self.bonuses)

    def tolerance(self, single_precision: bool) -> Floats:
        """How far rounding can take a correct agent from `q`; infinite where it can take it anywhere.

        A running sum or a Sherman–Morrison inverse gathers an error that grows with the episodes, and the
        condition number magnifies it.
        """
        spectrum = np.linalg.eigvalsh(self.gram())
        conditioning = np.maximum.accumulate(spectrum[..., -1] / np.maximum(spectrum[..., 0], 1e-300), axis=0)
        unit = np.finfo(np.float32 if single_precision else np.float64).eps
        relative = 1e-7 + unit * (8 + self.k[:, None] / 4) * conditioning
        ahead = np.abs(self.next_values()).max(axis=-1)[..., None, None]
        size = 1 + ahead + np.abs(self.fitted) + np.abs(self.bonuses)
        return np.where(relative < 0.05, relative, np.inf)[..., None, None] * size
