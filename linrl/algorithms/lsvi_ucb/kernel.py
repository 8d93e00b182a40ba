"""LSVI-UCB compiled for speed. A state and an action are one index, x = sA + a."""

import math
from typing import Any, NamedTuple

import numpy as np

from linrl.arrays import Floats
from linrl.episode import Batch, World, choose, walk
from linrl.jit import inlined, kernel
from linrl.lanes import Table, add_product, add_tile, anywhere, everywhere, hypot, tables, where
from linrl.protocol import Task

REFRESH = 1024
"""Statistics are rebuilt from counts at each power of two, and at each multiple of this episode number."""

STEEP = 16.0
"""They are also rebuilt in place of an update with a larger φᵀΛ⁻¹φ, which would cancel too many digits."""

VAST = 1e5
"""And for as long as Λ⁻¹ has a larger entry, as only a tiny λ allows: Λ⁻¹φ would cancel likewise."""


class LSVIGiven(NamedTuple):
    """What the algorithm is told. It never changes."""

    phi: Table  # (d,SA)
    rewards: Table  # (H,SA)
    ridge: Table  # (1,)


class LSVIMemory(NamedTuple):
    """What the algorithm has learned so far."""

    counts: Table  # (H,SA,S′)
    inverse: Table  # (H,d,d): Λ⁻¹
    squares: Table  # (H,SA): φᵀΛ⁻¹φ
    fit: Table  # (H,d,S+1): w = fit @ (V, 1)


class LSVIScratch(NamedTuple):
    """Working space, since a kernel can make no array."""

    v: Table
    q: Table
    u: Table
    w: Table
    surprise: Table
    r: Table
    row: Table
    root: Table


def prepare(task: Task, rewards: Floats, clip: bool) -> tuple[LSVIGiven, LSVIMemory, LSVIScratch]:
    """One run's arrays before its first episode, for a `task` and the model's `rewards` (H,S,A).

    `clip` is not read, since LSVI-UCB always clips.
    """
    horizon, (size, choices, d) = task.horizon, task.features.shape
    pairs, width = size * choices, d + size + 1
    with np.errstate(over="ignore"):  # the kernel reports it
        inverse = np.tile(np.eye(d) / task.ridge, (horizon, 1, 1))
        squares = np.tile(np.square(task.features).sum(axis=-1).ravel() / task.ridge, (horizon, 1))
    return (
        LSVIGiven(
            task.features.reshape(pairs, d).T, rewards.reshape(horizon, pairs), np.full(1, task.ridge, float)
        ),
        LSVIMemory(
            np.zeros((horizon, pairs, size), np.int64), inverse, squares, np.zeros((horizon, d, size + 1))
        ),
        LSVIScratch(*map(np.zeros, (size, pairs, d, d, size + 1, (d, width), width, (d, d)))),
    )


@kernel
def play(
    first: int, n: int, world: World, batch: Batch, given: LSVIGiven, memory: LSVIMemory, scratch: LSVIScratch
) -> int:
    """Play `n` episodes, from number `first`, into `batch`. Returns how many could be played.

    world: the true model, to draw states from.
    given, memory, scratch: the arrays of `prepare`.
    """
    world, batch, given = tables(world), tables(batch), tables(given)
    memory, scratch = tables(memory), tables(scratch)
    (_, horizon, _, choices), d, tiny = batch.q.shape, len(given.phi), given.ridge[0] * VAST < 1
    for i in range(n):
        for back in range(horizon):
            h = horizon - 1 - back
            _plan(given.phi, memory.squares[h], memory.fit[h], batch.beta[i], back, scratch)
            if not choose(scratch.q, -math.inf, 1.0 * horizon, scratch.v, batch, i, h):
                return i
            for j in range(d if len(batch.estimate) else 0):
                batch.estimate[i, h, j] = scratch.w[j]
        walk(world, batch, i)
        k = first + i
        for h in range(horizon):
            here, arrival = batch.states[i, h] * choices + batch.actions[i, h], batch.states[i, h + 1]
            memory.counts[h, here, arrival] += 1
            afresh = (memory.squares[h, here] > STEEP) | (k % REFRESH == 0 or k & (k - 1) == 0)
            for j in range(d if anywhere(tiny) else 0):
                afresh |= tiny & (memory.inverse[h, j, j] > VAST)
            if not everywhere(afresh):
                _update(given, memory, scratch, h, here, arrival)
            if anywhere(afresh):
                _rebuild(given, memory, scratch, h, afresh)
    return n


@inlined
def _plan(phi: Table, squares: Table, fit: Table, beta: Any, later_steps: int, scratch: LSVIScratch) -> None:
    """From the next step's `v`, this one's `w`, and its `q` before the clip."""
    v, w, q = scratch.v, scratch.w, scratch.q
    for j in range(len(w)):
        w[j] = fit[j, len(v)]
    for t in range(len(v) if later_steps else 0):
        for j in range(len(w)):
            w[j] += fit[j, t] * v[t]
    for top in range(0, len(phi), phi.tile):
        for x in range(len(q)):
            q[x] = add_tile(q[x] if top else beta * math.sqrt(squares[x]), w, phi, top, x)


@inlined
def _update(
    given: LSVIGiven, memory: LSVIMemory, scratch: LSVIScratch, h: int, here: Any, arrival: Any
) -> None:
    """Recursive least squares, with w = −φ and u = Λ⁻¹φ."""
    phi, inverse, squares, fit = given.phi, memory.inverse[h], memory.squares[h], memory.fit[h]
    u, w, cross, surprise = scratch.u, scratch.w, scratch.q, scratch.surprise
    d, size, gain = len(u), len(scratch.v), 1 / (1 + squares[here])
    for j in range(d):
        w[j], u[j] = -phi[j, here], 0.0
    for m in range(d):
        for j in range(d):
            u[j] -= inverse[m, j] * w[m]
    for top in range(0, d, phi.tile):
        for x in range(len(cross)):
            total = add_tile(cross[x] if top else -0.0, u, phi, top, x)
            if top + phi.tile < d:
                cross[x] = total
            else:
                left = squares[x] - gain * total * total
                squares[x] = where(left < 0, 0.0, left)
    for t in range(size):
        surprise[t] = where(arrival == t, 1.0, 0.0)
    surprise[size] = given.rewards[h, here]
    add_product(surprise, w, fit)
    for t in range(size + 1):
        surprise[t] *= gain
    for j in range(d):
        for t in range(size + 1):
            fit[j, t] += u[j] * surprise[t]
        for m in range(d):
            inverse[j, m] -= gain * (u[j] * u[m])


@inlined
def _rebuild(given: LSVIGiven, memory: LSVIMemory, scratch: LSVIScratch, h: int, afresh: Any) -> None:
    """Recompute one step's statistics from its counts, in the lanes that are to be made `afresh`.

    Λ = RᵀR is never formed, for that would square its condition number: Givens rotations fold each row
    √n (φ | mean targets) into (R | R fit).
    """
    phi, counts, inverse, squares, fit = (
        given.phi,
        memory.counts[h],
        memory.inverse[h],
        memory.squares[h],
        memory.fit[h],
    )
    r, row, root = scratch.r, scratch.row, scratch.root
    (d, pairs), size, width = phi.shape, len(scratch.v), len(row)
    for j in range(d):
        for m in range(width):
            r[j, m] = where(m == j, math.sqrt(given.ridge[0]), 0.0)
    for x in range(pairs):
        visits = 0
        for t in range(size):
            visits += counts[x, t]
        if not anywhere(visits > 0):
            continue
        weight = math.sqrt(1.0 * visits)
        for j in range(d):
            row[j] = weight * phi[j, x]
        for t in range(size):
            row[d + t] = counts[x, t] / where(visits > 0, weight, 1.0)
        row[d + size] = weight * given.rewards[h, x]
        for j in range(d):
            turning = row[j] != 0
            if anywhere(turning):
                length = hypot(r[j, j], row[j])
                cos, sin = where(turning, r[j, j] / length, 1.0), where(turning, row[j] / length, 0.0)
                for m in range(j, width):
                    r[j, m], row[m] = cos * r[j, m] + sin * row[m], cos * row[m] - sin * r[j, m]
    for j in range(d):  # root = R⁻¹
        for m in range(j, d):
            total = 1.0 if m == j else 0.0
            for n in range(j, m):
                total -= root[j, n] * r[n, m]
            root[j, m] = total / r[m, m]
    for j in range(d):
        for m in range(d):
            total = 0.0
            for n in range(max(j, m), d):
                total += root[j, n] * root[m, n]
            inverse[j, m] = where(afresh, total, inverse[j, m])
        for t in range(size + 1):
            total = 0.0
            for n in range(j, d):
                total += root[j, n] * r[n, d + t]
            fit[j, t] = where(afresh, total, fit[j, t])
    for x in range(pairs):
        square = 0.0
        for m in range(d):
            total = 0.0
            for j in range(m + 1):
                total += phi[j, x] * root[j, m]
            square += total * total
        squares[x] = where(afresh, square, squares[x])
