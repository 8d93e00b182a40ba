"""Algorithms 1 and 2 in interval arithmetic, from the paper's pseudocode. Steps count from 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from properties.exact import Gram, Interval, Vector, dot, enclose, log, maximum, minimum, norm, sqrt

from .model import ExactModel, ExactTable


class ExactRun:
    """The model and the constants, which are those of Theorem 4.4 or 5.2 unless the witness has others."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.model = model = ExactModel(fields["model"])
        self.episodes, self.delta, self._beta = fields["episodes"], enclose(fields["delta"]), fields["beta"]
        self.ridge = fields["ridge"] or (1 if model.linear else model.horizon**2 * model.dimension)
        self.clip = fields["clip"]
        self.phi, self.p, self.r = enclose(model.features), enclose(model.p), enclose(model.r)

    def beta(self, k: int) -> Interval:
        """The radius in episode `k`."""
        d, horizon = self.model.dimension, self.model.horizon
        if self._beta is not None:
            return enclose(self._beta)
        if self.model.linear:
            return 78 * d * horizon * sqrt(log(2 * d * self.episodes * horizon / self.delta))
        logs = log(1 + horizon * k) * log((k + 1) ** 2 * horizon / self.delta) ** 2
        return 4 * enclose(self.model.weight_bound) * horizon * sqrt(d * logs)


@dataclass(frozen=True)
class Episode:
    """A plan and the path that followed it, which stands for `repeats` episodes of Algorithm 1."""

    plan: "ExactPlan"
    states: Sequence[int]
    actions: Sequence[int]
    repeats: int | Interval = 1

    def taken(self, table: ExactTable, h: int) -> Any:
        """The entry of `table` for the state and action of step `h`."""
        return table[h][self.states[h]][self.actions[h]]

    def policy(self, h: int, s: int) -> int:
        """π_k at step `h` and state `s`: the action taken, or off the path the first that may be greedy."""
        return self.actions[h] if s == self.states[h] else self.plan.greedy(h, s)[0]

    @cached_property
    def q_policy(self) -> ExactTable:
        """Q^{π_k}, exactly."""
        return self.plan.model.q_values(self.policy)

    @property
    def so_far(self) -> list["Episode"]:
        """All the episodes up to this one."""
        return [*self.plan.past, self]


class ExactPlan:
    """What the agent computes before episode k, given the episodes before it.

    `regressor` is φ or φ_V, `width` its length in the inverse Gram norm, and `fit` its product with the
    estimate. With Gram matrix LLᵀ and estimate (LLᵀ)⁻¹b, `moment` is L⁻¹b.
    """

    def __init__(self, run: ExactRun, past: Sequence[Episode] = ()) -> None:
        self.run, self.model, self.past = run, run.model, past
        self.k = 1 + sum(episode.repeats for episode in past)
        self.beta = run.beta(self.k)
        self.regressor, self.width, self.fit, self.q = (self.model.table(lambda *_: None) for _ in range(4))
        self.gram: dict[int, Gram] = {}
        self.moment: dict[int, Vector] = {}
        self.v = {self.model.horizon: [enclose(0)] * self.model.states}
        for h in reversed(range(self.model.horizon)):
            self._regress(h)
            self._back_up(h)

    def _regress(self, h: int) -> None:
        """Lines 4 and 5 of Algorithm 1; lines 3, 11 and 12 of Algorithm 2."""
        axes = range(self.model.dimension)
        gram = [[enclose(self.run.ridge if i == j else 0) for j in range(i + 1)] for i in axes]
        b = [enclose(0) for _ in axes]
        for old in self.past:
            x, after = old.taken(old.plan.regressor, h), old.states[h + 1]
            if self.model.linear:
                y = old.taken(self.run.r, h) + self.v[h + 1][after]
            else:
                y = old.plan.v[h + 1][after]
            for i in axes:
                weighted = old.repeats * x[i]
                b[i] += weighted * y
                gram[i] = [entry + weighted * x[j] for j, entry in enumerate(gram[i])]
        self.gram[h] = Gram(gram)
        self.moment[h] = self.gram[h].whiten(b)

    def _back_up(self, h: int) -> None:
        """Line 6 of Algorithm 1; line 5 of Algorithm 2, with V = max_a Q."""
        run, linear, top = self.run, self.model.linear, enclose(self.model.horizon)
        for s, row in enumerate(run.phi):
            for a, phi in enumerate(row):
                x = phi if linear else [dot(axis, self.v[h + 1]) for axis in zip(*phi, strict=True)]
                white = self.gram[h].whiten(x)
                width, fit = norm(white), dot(white, self.moment[h])
                q = fit + self.beta * width
                if linear:
                    q = minimum([q, top])
                else:
                    q += run.r[h][s][a]
                    q = maximum([minimum([q, top]), enclose(0)]) if run.clip else q
                self.regressor[h][s][a], self.width[h][s][a], self.fit[h][s][a] = x, width, fit
                self.q[h][s][a] = q
        self.v[h] = [maximum(row) for row in self.q[h]]

    def radius(self, h: int) -> Interval:
        """‖θ_{k,h} − θ_h‖ at step `h`, in the norm of Σ_h^k. That is ‖L⁻¹b − Lᵀθ_h‖."""
        truth = self.gram[h].stretch(enclose(self.model.weights[h]))
        return norm([x - y for x, y in zip(self.moment[h], truth, strict=True)])

    def greedy(self, h: int, s: int) -> list[int]:
        """The actions that may be the first maximiser of Q at step `h` and state `s`."""
        q = self.q[h][s]
        return [a for a, x in enumerate(q) if not (x < self.v[h][s] or any(x <= y for y in q[:a]))]

    def backup(self, h: int, s: int, a: int) -> Interval:
        """r_h + P_h V_{h+1}^k under the true model, at step `h`, state `s` and action `a`."""
        return self.run.r[h][s][a] + dot(self.run.p[h][s][a], self.v[h + 1])
