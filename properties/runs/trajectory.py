"""A block of any agent's run, as arrays whose first axis is the episode."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from linrl import algorithms
from linrl.arrays import Bools, Floats, Ints
from linrl.engine import Block
from linrl.protocol import Task
from properties.harness.comparison import ClaimError
from properties.runs import folds
from properties.runs.folds import Lengths, sizes
from properties.runs.terms import Terms


class Trajectory:
    """Episodes `first` to `last` of `run`. Each quantity is computed when first read."""

    states: Ints  # (n,H+1)
    actions: Ints  # (n,H)
    q: Floats  # (n,H,S,A): Q^k
    beta: Floats  # (n,)
    regret: Floats  # (n,): V*₁(s₁) − V^{π_k}₁(s₁)

    def __init__(
        self, run: Terms, task: Task, block: Block, carried: dict[str, Any], shown: Any = None
    ) -> None:
        """`shown` stands for the agent, unless a kernel has played."""
        vars(self).update(
            {name: getattr(block, name) for name in ("states", "actions", "q", "beta", "regret")}
        )
        self.run, self.model, self.optimal, self.ridge = run, run.model, run.optimal, task.ridge
        self.horizon, self.first, self.last = run.model.horizon, block.first, block.first + len(self.q) - 1
        self.final = self.last == run.episodes
        self.k = np.arange(self.first, self.last + 1)
        self._algorithm = algorithms.find(task.algorithm or run.algorithm)
        self._block, self._carried, self._shown = block, carried, shown

    def taken(self, table: Floats) -> Floats:
        """The entries (n,H) at (s_h^k, a_h^k) of a table of shape (n,H,S,A) or (H,S,A)."""
        if table.ndim == 3:
            return table.ravel()[self._cells]
        return table.ravel()[self._cells + self.q[0].size * np.arange(len(self.k))[:, None]]

    def visited(self, values: Floats) -> Floats:
        """The entries (n,H+1) at s_h^k of state values of shape (n,H+1,S) or (H+1,S)."""
        values = np.broadcast_to(values, (*self.states.shape, self.model.states))
        return np.take_along_axis(values, self.states[..., None], axis=-1)[..., 0]

    def so_far(self, name: str, terms: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        """The sum of `terms` over episodes 1 to k, for each k. `name` tells a run's sums apart."""
        sums = combine.accumulate(terms, axis=0)
        carry = self.carry(f"so far: {name}", list)
        if carry:
            combine(sums, carry[0], out=sums)
        carry[:] = [sums[-1].copy()]
        return sums

    def before(self, name: str, terms: Floats) -> Floats:
        """The sum of `terms` over episodes 1 to k−1, for each k."""
        carry = self.carry(f"before: {name}", lambda: np.zeros_like(terms[0]))
        sums = np.concatenate([carry[None], terms]).cumsum(axis=0)
        carry[...] = sums[-1]
        return sums[:-1]

    def largest(self, name: str, terms: Floats, count: int) -> Floats:
        """The `count` largest of `terms` over episodes 1 to `last`, in falling order."""
        carry = self.carry(f"largest: {name}", lambda: [terms[:0]])
        if len(carry[0]) < count or (terms > carry[0][-1]).any():
            carry[0] = -np.sort(-np.concatenate([carry[0], terms]), axis=0)[:count]
        return carry[0]

    def carry(self, name: str, initial: Callable[[], Any]) -> Any:
        """A mutable value that lives from block to block. It must be asked for once in each."""
        reached, value = self._carried.get(name) or (0, initial())
        if reached != self.first - 1:
            raise ClaimError(f"{name!r} must be computed once in every block of episodes, under no condition")
        self._carried[name] = self.last, value
        return value

    @cached_property
    def v(self) -> Floats:
        """V^k = max_a Q^k, (n,H+1,S)."""
        return folds.state_values(self._sizes, self.q)

    @cached_property
    def backup(self) -> Floats:
        """r_h + P_h V_{h+1}^k under the true model, (n,H,S,A)."""
        return self._affine(self._rewards, self._transitions, self.v, 1).reshape(self.q.shape)

    @cached_property
    def v_policy(self) -> Floats:
        """V^{π_k}, (n,H+1,S)."""
        q = np.where(self.chosen, np.inf, self.q) if self._shown else self.q  # it may break ties its own way
        return folds.greedy_values(q, self._rewards, self._transitions)

    @cached_property
    def q_policy(self) -> Floats:
        """Q^{π_k}, (n,H,S,A)."""
        return self._affine(self._rewards, self._transitions, self.v_policy, 1).reshape(self.q.shape)

    @cached_property
    def chosen(self) -> Bools:
        """Whether (n,H,S,A) each pair is the one played at its step."""
        return (self._pairs[..., None] == np.arange(self.q[0, 0].size)).reshape(self.q.shape)

    @cached_property
    def counts(self) -> Floats:
        """N_h^k(s,a), the visits before episode k, (n,H,S,A)."""
        return self.before("counts", self.chosen.astype(float))

    @property
    def agent(self) -> Any:
        """The agent's own attributes after each `plan()`, with the episode as a first axis."""
        if not self._shown:
            raise ClaimError("`agent` needs a run by a class, as from runs(models, agent=MyAgent)")
        return self._shown

    def _affine(self, offset: Floats, matrix: Floats, vectors: Floats, shift: int) -> Floats:
        return folds.affine(
            sizes(self.first, self.horizon, *matrix.shape[1:]), offset, matrix, vectors, shift
        )

    @cached_property
    def _sizes(self) -> Lengths:
        return sizes(self.first, *self.model.rewards.shape, self.run.featured.dimension)

    @cached_property
    def _pairs(self) -> Ints:
        return self.states[:, :-1] * self.model.actions + self.actions

    @cached_property
    def _cells(self) -> Ints:
        return self._pairs + self.model.rewards[0].size * np.arange(self.horizon)

    @cached_property
    def _rewards(self) -> Floats:
        return np.array(self.model.rewards.reshape(self.horizon, -1), order="C")

    @cached_property
    def _transitions(self) -> Floats:
        """(H,S′,SA), or (1,S′,SA) where the steps share them."""
        layers = self.model.transitions[: 1 if self.model.transitions.strides[0] == 0 else None]
        return np.array(np.moveaxis(layers, -1, 1).reshape(len(layers), self.model.states, -1), order="C")
