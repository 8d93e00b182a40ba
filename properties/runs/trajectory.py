"""A block of any agent's run, as arrays whose first axis is the episode."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from linrl import algorithms
from linrl.arrays import Bools, Floats, Ints
from linrl.engine import Block
from linrl.protocol import Task
from properties.harness.compare.stream import Carried
from properties.harness.declare.comparison import ClaimError, UnknownPolicyError
from properties.runs import loops
from properties.runs.layout import by_episode, lanes
from properties.runs.setup import RunSetup


class Trajectory:
    """Episodes `first` to `last` of `run`. Each quantity is computed when first read."""

    states: Ints  # (n,H+1)
    actions: Ints  # (n,H)
    q: Floats  # (n,H,S,A): Q^k
    beta: Floats  # (n,)

    def __init__(
        self,
        run: RunSetup,
        task: Task,
        block: Block,
        carried: Carried,
        shown: Any = None,
        policies: Callable[[], Ints | None] | None = None,
    ) -> None:
        """`shown` stands for the agent, unless a kernel has played. `policies` may give its own (n,H,S)."""
        vars(self).update({name: getattr(block, name) for name in ("states", "actions", "q", "beta")})
        self.run, self.model, self.optimal, self.ridge = run, run.model, run.optimal, task.ridge
        self._arena, self._mdp = run.arena, run.arena.episode
        self.horizon, self.first, self.last = self._mdp.horizon, block.first, block.first + len(self.q) - 1
        self.final = self.last == run.episodes
        self.k = np.arange(self.first, self.last + 1)
        self._algorithm = algorithms.find(task.algorithm or run.algorithm)
        self._block, self._carried, self._shown = block, carried, shown
        self._ask_policies, self._skipped = policies, 0

    def renumber(self, skipped: int) -> None:
        """Number the episodes as if the run had begun after so many `skipped` ones. It is for a rehearsal."""
        self.first, self.last, self.k = self.first + skipped, self.last + skipped, self.k + skipped
        self._skipped = skipped

    def taken(self, table: Floats) -> Floats:
        """The entries (n,H) at (s_h^k, a_h^k) of a `table` of shape (n,H,S,A), (H,S,A) or (S,A).

        If H = 1 it may be (n,S,A), and if S = 1 too, (n,A) or (A,).
        """
        table = np.asarray(table)
        if self.horizon == 1 and table.ndim == 3 and len(table) > 1:
            table = table[:, None]
        elif self.horizon == self._mdp.states == 1 and table.ndim in (1, 2):
            table = table[:, None, None] if table.ndim == 2 and len(table) > 1 else table.reshape(1, -1)
        table = _spread("taken", table, self.q.shape, "(n,H,S,A), (H,S,A) or (S,A)", own_axes=2)
        if table.ndim == 3:
            return table.take(self._cells).T
        return lanes(table).take(self._own_cells).T

    def visited(self, values: Floats) -> Floats:
        """The entries (n,H+1) at s_h^k of state `values` of shape (n,H+1,S), (H+1,S) or (S,)."""
        places = self.states.T + self._mdp.states * np.arange(self.horizon + 1)[:, None]
        values = self._state_values("visited", values)
        if values.ndim == 2:
            return np.take(values, places).T
        return lanes(values).take(self._own(places)).T

    def expected(self, values: Floats) -> Floats:
        """P_h V_{h+1} (n,H,S,A) under the true model, without any discount. `values` are as for `visited`."""
        return sum(chance * later for chance, later in self._outcomes("expected", values))  # type: ignore[return-value]

    def variance(self, values: Floats) -> Floats:
        """The variance (n,H,S,A) of V_{h+1} at the next state. `values` are as for `visited`."""
        outcomes = self._outcomes("variance", values)
        mean = self.expected(values)
        return sum(chance * (later - mean) ** 2 for chance, later in outcomes)  # type: ignore[return-value]

    def _state_values(self, method: str, values: Floats) -> Floats:
        """The `values` that were given to a `method`, as (n,H+1,S) or (H+1,S)."""
        shape = (*self.states.shape, self._mdp.states)
        return _spread(method, values, shape, "(n,H+1,S), (H+1,S) or (S,)", own_axes=1)

    def _outcomes(self, method: str, values: Floats) -> Iterator[tuple[Floats, Floats]]:
        """For each next state, its probability and its value. That is 0 where it cannot be reached."""
        values = self._state_values(method, values)
        later = np.broadcast_to(values, (len(self.k), *values.shape[-2:]))[:, 1:, None, None]
        pairs = zip(np.moveaxis(self._mdp.transitions, -1, 0), np.moveaxis(later, -1, 0), strict=True)
        return ((chance, np.where(chance > 0, value, 0.0)) for chance, value in pairs)

    def so_far(self, name: str, terms: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        """The sum of `terms` over episodes 1 to k, for each k.

        `name` tells a run's sums apart, and `combine` may take the place of addition.
        """
        sums = combine.accumulate(terms, axis=0)
        carry = self.carry(f"so far: {name}", list)
        if carry:
            combine(sums, carry[0], out=sums)
        carry[:] = [sums[-1].copy()]
        return sums

    def all_so_far(self, name: str, truths: Bools) -> Bools:
        """Whether `truths` held in all of episodes 1 to k, for each k. `name` is as for `so_far`."""
        return self.so_far(name, np.asarray(truths, dtype=bool), np.logical_and)

    def min_so_far(self, name: str, terms: Floats) -> Floats:
        """The least of `terms` over episodes 1 to k, for each k. `name` is as for `so_far`."""
        return self.so_far(name, terms, np.minimum)

    def max_so_far(self, name: str, terms: Floats) -> Floats:
        """The greatest of `terms` over episodes 1 to k, for each k. `name` is as for `so_far`."""
        return self.so_far(name, terms, np.maximum)

    def before(self, name: str, terms: Floats) -> Floats:
        """The sum of `terms` over episodes 1 to k−1, for each k. `name` tells a run's sums apart."""
        if (terms := np.asarray(terms)).dtype.kind in "biu":  # the sums would not fit a narrower type
            terms = terms.astype(np.int64)
        carry = self.carry(f"before: {name}", lambda: np.zeros_like(terms[0]))
        sums = by_episode(np.concatenate([carry[..., None], lanes(terms)], axis=-1).cumsum(axis=-1))
        np.copyto(carry, sums[-1], casting="same_kind")
        return sums[:-1]

    def largest(self, name: str, terms: Floats, count: int) -> Floats:
        """The `count` largest of `terms` over episodes 1 to `last`, in falling order.

        `name` tells a run's lists apart.
        """
        carry = self.carry(f"largest: {name}", lambda: [terms[:0]])
        if len(carry[0]) < count or (terms > carry[0][-1]).any():
            carry[0] = -np.sort(-np.concatenate([carry[0], terms]), axis=0)[:count]
        return carry[0]

    def carry(self, name: str, initial: Callable[[], Any]) -> Any:
        """A mutable value that lives from block to block, and is `initial()` in the first.

        It must be asked for by its `name` once in each.
        """
        reached, value = self._carried.get(name) or (self._skipped, initial())
        if reached != self.first - 1:
            raise ClaimError(f"{name!r} must be computed once in every block of episodes, under no condition")
        self._carried[name] = self.last, value
        return value

    @cached_property
    def rewards(self) -> Floats:
        """The rewards (n,H), as they were received."""
        return self.taken(self._mdp.rewards) if self._block.rewards is None else self._block.rewards

    @cached_property
    def v(self) -> Floats:
        """V^k = max_a Q^k, (n,H+1,S). After the last step it is 0, or without resets the same again."""
        v = np.empty((self.horizon + 1, self._mdp.states, len(self.k)))
        np.maximum.reduce(lanes(self.q), axis=2, out=v[:-1])
        v[-1] = 0 if self._arena.resets else v[0]
        return by_episode(v)

    @cached_property
    def backup(self) -> Floats:
        """r_h + P_h V_{h+1}^k under the true model, (n,H,S,A). With a discount it is r + γPV^k."""
        if self._shown and np.isinf(self.v).any():  # a state that cannot be reached adds nothing
            discount = 1 if self._arena.discount is None else self._arena.discount
            later = discount * self.expected(self.v) if discount else np.zeros(self.q.shape)  # 0·∞ is NaN
            return self._mdp.rewards + later
        table = self._table(self._affine(self._rewards, self._transitions, self._next_values))
        return table if len(table) == len(self.k) else np.broadcast_to(table, self.q.shape)

    @cached_property
    def regret(self) -> Floats:
        """The exact regret (n,) of each episode. `Arena.regrets` says what that is for each kind of model."""
        if self._arena.regret_needs_policy and not self._arena.forced and self._policies is not None:
            return self._arena.regrets(self.policy, self.states, self.actions)
        assert self._block.regret is not None
        return self._block.regret

    @cached_property
    def policy(self) -> Floats:
        """π_k, as the probability (n,H,S,A) of each action."""
        if self._block.chances is not None:
            return self._block.chances
        return self._as_played if self._policies is None else np.eye(self._mdp.actions)[self._policies]

    @cached_property
    def _as_played(self) -> Floats:
        """The policy that takes the actions played, and is greedy elsewhere."""
        actions = self.q.argmax(axis=-1)
        np.put_along_axis(actions, self.states[:, :-1, None], self.actions[..., None], axis=-1)
        return np.eye(self._mdp.actions)[actions]

    @cached_property
    def v_policy(self) -> Floats:
        """V^{π_k}, (n,H+1,S)."""
        return self._policy_values[0]

    @cached_property
    def q_policy(self) -> Floats:
        """Q^{π_k}, (n,H,S,A)."""
        return self._policy_values[1]

    @cached_property
    def chosen(self) -> Bools:
        """Whether (n,H,S,A) each pair is the one played at its step."""
        return self._table(self._pairs[:, None] == np.arange(self.q[0, 0].size)[:, None])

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

    def _affine(self, offset: Floats, matrix: Floats, vectors: Floats) -> Floats:
        """`offset` (H,X) plus `vectors` (n,H,R) times `matrix` (H or 1,R,X), as (H,X,n)."""
        out = np.empty((*offset.shape, len(vectors)))
        loops.affine(out, offset, matrix, lanes(vectors))
        return out

    def _table(self, array: np.ndarray) -> np.ndarray:
        """(H,SA,n) as (n,H,S,A)."""
        return array.reshape(*self.q.shape[1:], -1).transpose(3, 0, 1, 2)

    def _own(self, places: Ints) -> Ints:
        """Flat places (…,n) in one table, as places in the lanes of a table for each episode."""
        return places * len(self.k) + np.arange(len(self.k))

    @cached_property
    def _next_values(self) -> Floats:
        """V_{h+1}^k, (n,H,S); or (1,H,S) if it is the same throughout a long block, as at the clip."""
        v = self.v[:, 1:]
        steady = len(v) > loops.CHUNK and (v[-1] == v[0]).all() and (v == v[0]).all()
        return v[:1] if steady else v

    @cached_property
    def _policies(self) -> Ints | None:
        return self._ask_policies() if self._ask_policies else None

    @cached_property
    def _policy_values(self) -> tuple[Floats, Floats]:
        if self._shown:
            try:
                return self._arena.policy_values(self.policy)
            except UnknownPolicyError:
                if not self._arena.forced:
                    raise
                return self._arena.policy_values(self._as_played)
        q = lanes(self.q)  # a kernel is greedy, and its long runs need the faster loops
        horizon, states, _, n = q.shape
        v, values, best = np.zeros((horizon + 1, states, n)), np.empty(q.shape), np.empty(n)
        rows, moves = values.reshape(horizon, 1, -1, n), self._transitions[:, None]
        for h in reversed(range(horizon)):
            loops.affine(rows[h], self._rewards[h : h + 1], moves[h % len(moves)], v[h + 1 :])
            loops.greedy(v[h], best, q[h], values[h])
        return by_episode(v), by_episode(values)

    @cached_property
    def _pairs(self) -> Ints:
        """(H,n)."""
        return lanes(self.states[:, :-1] * self._mdp.actions + self.actions)

    @cached_property
    def _cells(self) -> Ints:
        return self._pairs + np.arange(0, self.q[0].size, self.q[0, 0].size)[:, None]

    @cached_property
    def _own_cells(self) -> Ints:
        return self._own(self._cells)

    @cached_property
    def _rewards(self) -> Floats:
        return np.array(self._mdp.rewards.reshape(self.horizon, -1), order="C")

    @cached_property
    def _transitions(self) -> Floats:
        """(H,S′,SA), or (1,S′,SA) where the steps share them, times any discount."""
        layers = self._mdp.transitions[: 1 if self._mdp.transitions.strides[0] == 0 else None]
        if self._arena.discount is not None:
            layers = layers * self._arena.discount
        return np.array(layers.transpose(0, 3, 1, 2).reshape(len(layers), self._mdp.states, -1), order="C")


def _spread(method: str, table: Floats, shape: tuple[int, ...], allowed: str, own_axes: int) -> Floats:
    """The table in that shape, less the episode if it has none. Its last `own_axes` must be there in full."""
    table = np.asarray(table)
    wanted = shape if table.ndim >= len(shape) else shape[1:]
    if table.shape == wanted:
        return table
    if table.shape[-own_axes:] == shape[-own_axes:]:
        with suppress(ValueError):
            return np.broadcast_to(table, wanted)
    raise ClaimError(
        f"`{method}` was given the shape {table.shape}, but needs {allowed}, the first of which is {shape} "
        "here. If there is a table for each episode that all steps share, pass `table[:, None]`"
    )
