"""What every kernel does alike in an episode: choosing greedily, and walking through the model."""

import math
from typing import Any, NamedTuple

from linrl.jit import inlined
from linrl.lanes import Table, everywhere, where


class World(NamedTuple):
    """The `thresholds` of the first state (S,), and of the next (H or 1,S,A,S′)."""

    start: Table
    moves: Table


class Batch(NamedTuple):
    """n episodes to be played. `q` and `estimate` have no rows if unwanted, and `draws` none in a replay."""

    draws: Table  # (n,H+1)
    beta: Table  # (n,)
    states: Table  # (n,H+1)
    actions: Table  # (n,H)
    policies: Table  # (n,H,S)
    q: Table  # (n,H,S,A)
    estimate: Table  # (n,H,d)
    regret: Table  # (n,)


@inlined
def choose(q: Table, floor: Any, cap: Any, v: Table, batch: Batch, i: int, h: int) -> bool:
    """Choose the greedy actions at step `h` of episode `i` of `batch`. False if Q holds NaN or −∞.

    q: the step's Q (SA,), which is read as clipped to [`floor`, `cap`]. A tie goes to the first action.
    v: receives the step's values (S,).
    """
    (_, _, size, choices), total = batch.q.shape, 0.0  # a sum shows either, and sooner than a test of each
    for s in range(size):
        best, choice, part = -math.inf, 0, -0.0
        for a in range(choices):
            part += q[s * choices + a]
            value = _clipped(q[s * choices + a], floor, cap)
            better = value > best if a else True
            best, choice = where(better, value, best), where(better, a, choice)
        v[s], batch.policies[i, h, s], total = best, choice, total + part
    for s in range(size if len(batch.q) else 0):
        for a in range(choices):
            batch.q[i, h, s, a] = _clipped(q[s * choices + a], floor, cap)
    return everywhere(total > -math.inf)


@inlined
def _clipped(value: Any, floor: Any, cap: Any) -> Any:
    value = where(floor > value, floor, value)
    return where(value < cap, value, cap)


@inlined
def walk(world: World, batch: Batch, i: int) -> None:
    """Draw the states and actions of episode `i` of `batch` from `world`.

    In a replay, put the actions that were taken into the episode's policy instead.
    """
    states, actions, policy = batch.states[i], batch.actions[i], batch.policies[i]
    horizon, size = policy.shape
    if not len(batch.draws):
        for h in range(horizon):
            policy[h, states[h]] = actions[h]
        return
    s = 0
    for t in range(size - 1):
        s += where(world.start[t] <= batch.draws[i, 0], 1, 0)
    states[0] = s
    for h in range(horizon):
        moves, a, arrival = world.moves[h if len(world.moves) > 1 else 0], policy[h, s], 0
        for t in range(size - 1):
            arrival += where(moves[s, a, t] <= batch.draws[i, h + 1], 1, 0)
        actions[h], states[h + 1], s = a, arrival, arrival
