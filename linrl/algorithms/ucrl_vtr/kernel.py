"""UCRL-VTR compiled for speed. A state and an action are one index, x = sA + a."""

import math
from typing import Any, NamedTuple

import numpy as np

from linrl.arrays import Floats
from linrl.episode import Batch, World, choose, walk
from linrl.jit import inlined, kernel
from linrl.lanes import Table, add_tile, anywhere, everywhere, tables, where
from linrl.protocol import Task

SINGULAR = 1e-12
"""A pivot below this share of its diagonal entry has under four correct digits, and ends the run."""


class VTRGiven(NamedTuple):
    """What the algorithm is told. It never changes."""

    phi: Table  # (d,S′,SA)
    rewards: Table  # (H,SA)
    limits: Table  # (2,): those of the clip


class VTRMemory(NamedTuple):
    """What the algorithm has learned so far."""

    sums: Table  # (H,d+1,d): Σ's lower triangle, with b below
    errors: Table  # their rounding


class VTRScratch(NamedTuple):
    """Working space, since a kernel can make no array."""

    v: Table
    seen: Table  # (H,S′): the next V for which `regressors` (H,d,SA) holds φ_V
    regressors: Table
    lower: Table
    scaled: Table
    z: Table
    q: Table
    squares: Table
    row: Table


def prepare(task: Task, rewards: Floats, clip: bool) -> tuple[VTRGiven, VTRMemory, VTRScratch]:
    """One run's arrays before its first episode, for a `task` and the model's `rewards` (H,S,A).

    With `clip`, Q is kept in [0, H].
    """
    horizon, (size, choices, _, d) = task.horizon, task.features.shape
    pairs, limits = size * choices, [0.0, horizon] if clip else [-math.inf, math.inf]
    sums = np.tile(task.ridge * np.eye(d + 1, d), (horizon, 1, 1))
    shapes = (horizon + 1, size), (horizon, size), (horizon, d, pairs), (d + 1, d), (d + 1, d), (d, pairs)
    return (
        VTRGiven(task.features.reshape(pairs, size, d).T, rewards.reshape(horizon, pairs), np.array(limits)),
        VTRMemory(sums, np.zeros_like(sums)),
        VTRScratch(*map(np.zeros, (*shapes, pairs, pairs, d + 1))),
    )


@kernel
def play(
    first: int, n: int, world: World, batch: Batch, given: VTRGiven, memory: VTRMemory, scratch: VTRScratch
) -> int:
    """Play `n` episodes, from number `first`, into `batch`. Returns how many could be played.

    world: the true model, to draw states from.
    given, memory, scratch: the arrays of `prepare`.
    """
    world, batch, given = tables(world), tables(batch), tables(given)
    memory, scratch = tables(memory), tables(scratch)
    (horizon, _, choices), d, q, row = batch.q.shape[1:], len(given.phi), scratch.q, scratch.row
    for i in range(n):
        for back in range(horizon):
            h, sound = horizon - 1 - back, True
            for x in range(len(q)):
                q[x] = given.rewards[h, x]
            if back:  # at the last step V = 0, so φ_V = 0 and θ = 0 for ever
                _weigh(given.phi, scratch.v[h + 1], scratch.seen[h], scratch.regressors[h])
                sound = _factorise(memory.sums[h], scratch.lower, scratch.scaled)
                sound &= _predict(
                    scratch.regressors[h], scratch.lower, batch.beta[i], scratch.z, scratch.squares, q
                )
            if not (choose(q, given.limits[0], given.limits[1], scratch.v[h], batch, i, h) and sound):
                return i
            for j in range(d - 1 if len(batch.estimate) else -1, -1, -1):
                total = where(back > 0, scratch.lower[d, j], 0.0)
                for m in range(j + 1, d if back else 0):
                    total -= scratch.lower[m, j] * batch.estimate[i, h, m]
                batch.estimate[i, h, j] = total
        walk(world, batch, i)
        for h in range(horizon - 1):
            sums, errors = memory.sums[h], memory.errors[h]
            for j in range(d):
                row[j] = scratch.regressors[h, j, batch.states[i, h] * choices + batch.actions[i, h]]
            row[d] = scratch.v[h + 1, batch.states[i, h + 1]]
            for j in range(d):
                for m in range(j, d + 1):  # Kahan's summation
                    term = row[m] * row[j] - errors[m, j]
                    total = sums[m, j] + term
                    errors[m, j], sums[m, j] = (total - sums[m, j]) - term, total
    return n


@inlined
def _weigh(phi: Table, v: Table, seen: Table, regressors: Table) -> None:
    """Bring φ_V up to date, if V has changed in any lane."""
    moved = False
    for t in range(len(v)):
        moved |= v[t] != seen[t]
        seen[t] = v[t]
    for j in range(len(phi) if anywhere(moved) else 0):
        for top in range(0, len(v), v.tile):
            for x in range(regressors.shape[1]):
                regressors[j, x] = add_tile(regressors[j, x] if top else 0.0, v, phi[j], top, x)


@inlined
def _factorise(sums: Table, lower: Table, scaled: Table) -> Any:
    """Whether Σ = LDLᵀ is sound. `lower` gets L, with D⁻¹ on its diagonal and D⁻¹L⁻¹b as a last row."""
    d, sound = sums.shape[1], True
    for j in range(d):
        for m in range(j, d + 1):
            total = sums[m, j]
            for n in range(j):
                total -= scaled[m, n] * lower[j, n]
            scaled[m, j] = total
        sound &= (SINGULAR * sums[j, j] < scaled[j, j]) & (scaled[j, j] < math.inf)
        lower[j, j] = 1 / scaled[j, j]
        for m in range(j + 1, d + 1):
            lower[m, j] = scaled[m, j] * lower[j, j]
    return everywhere(sound)


@inlined
def _predict(regressors: Table, lower: Table, beta: Any, z: Table, squares: Table, q: Table) -> None:
    """Add ⟨φ_V, θ⟩ and the bonus to `q`, by way of z = L⁻¹φ_V."""
    d, pairs = z.shape
    strip = 1 if z.tile == d > 1 else pairs  # a short z stays in registers; a long one goes a row at a time
    for left in range(0, pairs, strip):
        for j in range(d):
            for x in range(strip):
                z[j, left + x] = regressors[j, left + x]
            for n in range(d - 1):
                for x in range(strip if n < j else 0):
                    z[j, left + x] -= lower[j, n] * z[n, left + x]
            for x in range(left, left + strip):
                q[x] += lower[d, j] * z[j, x]
                squares[x] = (squares[x] if j else 0.0) + lower[j, j] * z[j, x] * z[j, x]
    sound = True
    for x in range(pairs):
        q[x] += beta * math.sqrt(squares[x])
        sound &= q[x] < math.inf
    return everywhere(sound)
