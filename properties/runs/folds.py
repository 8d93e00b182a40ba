"""Compiled passes over a block, for what numpy does slowly on small trailing axes.

They work from the trajectory and the true model, and share only a matrix product with the engine.
`sizes` holds H, S, A and d, or for `affine` H and the shape of a matrix.
"""

import math
from collections.abc import Sized

import numpy as np

from linrl.arrays import Floats, Ints
from linrl.jit import compiled

Lengths = tuple[Sized, ...]


def sizes(_: int, *numbers: int) -> Lengths:
    return tuple(np.empty(n, dtype=np.int8) for n in numbers)


@compiled
def state_values(sizes: Lengths, q: Floats) -> Floats:
    """max_a Q, shape (n,H+1,S), with a last step of zeros."""
    n, horizon, states, actions = len(q), len(sizes[0]), len(sizes[1]), len(sizes[2])
    v = np.zeros((n, horizon + 1, states))
    for i in range(n):
        for h in range(horizon):
            for s in range(states):
                best = q[i, h, s, 0]
                for a in range(1, actions):
                    best = max(best, q[i, h, s, a])
                v[i, h, s] = best
    return v


@compiled
def affine(sizes: Lengths, offset: Floats, matrix: Floats, vectors: Floats, shift: int) -> Floats:
    """offset[h] + vectors[i, h + shift] @ matrix[h], shape (n,H,X). One matrix may serve every step."""
    horizon, rows, width = len(sizes[0]), len(sizes[1]), len(sizes[2])
    out = np.empty((len(vectors), horizon, width))
    for i in range(len(vectors)):
        for h in range(horizon):
            layer = min(h, len(matrix) - 1)
            for x in range(width):
                out[i, h, x] = offset[h, x]
            for j in range(rows):
                for x in range(width):
                    out[i, h, x] += vectors[i, h + shift, j] * matrix[layer, j, x]
    return out


@compiled
def widths(sizes: Lengths, regressors: Floats, taken: Ints, gram: Floats, lost: Floats) -> Floats:
    """‖φ‖ in the inverse Gram norm, shape (n,H,X), for `regressors` (n,H,d,X) or fixed ones (1,1,d,X).

    After each episode `gram` (H,d,d) gains the regressor that was `taken` (n,H). It is a compensated sum,
    with its rounding error in `lost`, and is factorised afresh each time. Where it is numerically
    singular the widths are 0; its condition number then has those comparisons discarded.
    """
    n, horizon, d, pairs = len(taken), len(sizes[0]), len(sizes[3]), len(sizes[1]) * len(sizes[2])
    out = np.zeros((n, horizon, pairs))
    lower, pivots, solved = np.empty((d, d)), np.empty(d), np.empty((d, pairs))
    for i in range(n):
        for h in range(horizon):
            row, layer = min(i, len(regressors) - 1), min(h, regressors.shape[1] - 1)
            for j in range(d):  # gram = L diag(pivots) Lᵀ, and solved = L⁻¹φ
                for x in range(pairs):
                    solved[j, x] = regressors[row, layer, j, x]
                pivot = gram[h, j, j]
                for m in range(j):
                    total = gram[h, j, m]
                    for p in range(m):
                        total -= lower[j, p] * lower[m, p] * pivots[p]
                    lower[j, m] = factor = total / pivots[m]
                    pivot -= factor * total
                    for x in range(pairs):
                        solved[j, x] -= factor * solved[m, x]
                pivots[j] = pivot
                reciprocal = 1 / pivot if pivot > 0 else 0.0
                for x in range(pairs):
                    out[i, h, x] += reciprocal * solved[j, x] * solved[j, x]
            x = taken[i, h]
            for j in range(d):
                for m in range(j + 1):
                    term = regressors[row, layer, j, x] * regressors[row, layer, m, x] - lost[h, j, m]
                    total = gram[h, j, m] + term
                    lost[h, j, m] = (total - gram[h, j, m]) - term
                    gram[h, j, m] = total
    flat = out.reshape(-1)
    for y in range(len(flat)):
        flat[y] = math.sqrt(flat[y])
    return out


@compiled
def gram_norms(vectors: Floats, played: Floats, gram: Floats) -> Floats:
    """‖vectors‖ (n,H) in the norm of `gram` (H,d,d), which gains `played` (n,H,d) after each episode."""
    n, horizon, d = vectors.shape
    out = np.empty((n, horizon))
    for i in range(n):
        for h in range(horizon):
            total = 0.0
            for j in range(d):
                for m in range(d):
                    total += vectors[i, h, j] * gram[h, j, m] * vectors[i, h, m]
                    gram[h, j, m] += played[i, h, j] * played[i, h, m]
            out[i, h] = math.sqrt(max(total, 0.0))
    return out


@compiled
def columns(regressors: Floats, taken: Ints) -> Floats:
    """The regressor (n,H,d) that was `taken` at each step, with `regressors` as for `widths`."""
    n, horizon = taken.shape
    out = np.empty((n, horizon, regressors.shape[2]))
    for i in range(n):
        for h in range(horizon):
            for j in range(regressors.shape[2]):
                out[i, h, j] = regressors[
                    min(i, len(regressors) - 1), min(h, regressors.shape[1] - 1), j, taken[i, h]
                ]
    return out


@compiled
def radii(errors: Floats, widths: Floats) -> Floats:
    """The largest errors/widths (n,H) over the last axis, leaving out zero widths."""
    out = np.zeros(errors.shape[:2])
    for i in range(errors.shape[0]):
        for h in range(errors.shape[1]):
            best = 0.0
            for x in range(errors.shape[2]):
                if errors[i, h, x] > best * widths[i, h, x] and widths[i, h, x] > 0:
                    best = errors[i, h, x] / widths[i, h, x]
            out[i, h] = best
    return out


@compiled
def greedy_values(q: Floats, rewards: Floats, transitions: Floats) -> Floats:
    """V^π (n,H+1,S) of the first maximiser of each Q, for `transitions` (H or 1,S′,SA)."""
    n, horizon, states, actions = q.shape
    v, policy = np.zeros((n, horizon + 1, states)), np.full((horizon, states), -1)
    for i in range(n):
        moved = False  # whether V^π at the next step may differ from the last episode's
        for h in range(horizon - 1, -1, -1):
            layer, stale = min(h, len(transitions) - 1), moved
            for s in range(states):
                best, choice = q[i, h, s, 0], 0
                for a in range(1, actions):
                    best, choice = (q[i, h, s, a], a) if q[i, h, s, a] > best else (best, choice)
                if choice == policy[h, s] and not stale:
                    v[i, h, s] = v[i - 1, h, s]
                    continue
                total = rewards[h, s * actions + choice]
                for t in range(states):
                    total += transitions[layer, t, s * actions + choice] * v[i, h + 1, t]
                v[i, h, s], policy[h, s], moved = total, choice, True
    return v
