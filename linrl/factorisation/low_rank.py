"""From any finite MDP to a linear MDP of the least dimension, inside the norm bounds.

Take features whose smallest enclosing centred ellipsoid is the unit ball. By the theorem of Kiefer and
Wolfowitz some distribution π over them has Σ π φφᵀ = I/d, so that ‖x‖² = d Σ π ⟨φ, x⟩² for every x. Hence
‖μ_h‖ and ‖Σ V(s′)θ_h(s′)‖ are at most √d, the latter with equality at V = 1. Also ⟨θ_h(s), θ_h(s′)⟩ =
d Σ π P(s)P(s′) ≥ 0, so the bound by Gram entries in `linrl.norms` is exact, however many states there are.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from linrl.arrays import Bools, Floats, Ints
from linrl.factorisation.polish import ACCURACY, require_accurate, tidy
from linrl.factorisation.solver import CACHED_SHAPES, FactorisationError, solve
from linrl.models import MDP, LinearMDP

if TYPE_CHECKING:
    import cvxpy as cp

_SOLVER_RANK = 16  # the semidefinite programme costs about d⁶; beyond this, Newton's method starts unaided
_NEWTON_STEPS = 200


def kernels(model: MDP) -> Floats:
    """The transitions (H,S,A,S′) of `model`, or (1,S,A,S′) if one array serves every step."""
    return model.transitions[:1] if model.transitions.strides[0] == 0 else model.transitions


def rank(model: MDP) -> int:
    """The least d at which `model` is a linear MDP: the rank of all steps' P and r, with a row per (s,a)."""
    return int(_significant(np.linalg.svdvals(distinct_outcomes(model)[0])).sum())


def factorise(model: MDP) -> LinearMDP:
    """`model` as a linear MDP of dimension `rank(model)`, with the same P and r to 1e-12."""
    outcomes, row_of = distinct_outcomes(model)
    left, values, _ = np.linalg.svd(outcomes, full_matrices=False)
    points = left[:, _significant(values)]
    count, dimension = points.shape
    features = np.eye(count) if count == dimension else _in_unit_ball(points)
    factors = tidy(np.linalg.lstsq(features, outcomes)[0].astype(np.float64))
    require_accurate("a probability or a reward", features @ factors - outcomes)
    measures = factors[:, : -model.horizon].reshape(dimension, -1, model.states).swapaxes(0, 1)
    measures = np.broadcast_to(measures, (model.horizon, dimension, model.states))
    features = features[row_of].reshape(model.states, model.actions, dimension)
    return LinearMDP(features, measures, factors[:, -model.horizon :].T, model.start)


def distinct_outcomes(model: MDP) -> tuple[Floats, Ints]:
    """The distinct rows of `model`, in order of appearance, and each (s,a)'s row.

    A row is P_h(·|s,a) for each h (once, if the steps share it), then r_h(s,a) for each h.
    """
    pairs = model.states * model.actions
    moves = np.moveaxis(kernels(model), 0, 2).reshape(pairs, -1)
    rows = np.hstack([moves, model.rewards.reshape(-1, pairs).T])
    seen: dict[bytes, int] = {}
    row_of = np.array([seen.setdefault(row.tobytes(), len(seen)) for row in rows])
    return rows[np.unique(row_of, return_index=True)[1]], row_of


def _significant(values: Floats) -> Bools:
    return values > max(ACCURACY / 2, 8 * np.finfo(float).eps * values[0])


def _in_unit_ball(points: Floats) -> Floats:
    """`points` in coordinates where the smallest ellipsoid around ±points is the unit ball."""
    from scipy.linalg import qr

    count, dimension = points.shape
    design = np.full(count, 1 / count)
    if 1 < dimension <= _SOLVER_RANK:
        outers = _outer_products(points * np.sqrt(count))
        proposed = solve(_programme(count, dimension), accuracy=1e-4, outers=outers)["design"]
        design = np.maximum(proposed, 0) + 1e-9
    design, rounded = _polish(points, design / design.sum())
    # Any rotation would do. This one lays the points that hold the ellipsoid along the axes, where it can.
    axes, triangle, _ = qr(rounded.T * np.sqrt(design), mode="economic", pivoting=True)
    features = rounded @ axes * np.sign(np.diag(triangle))
    return tidy(features / np.linalg.norm(features, axis=1).max())


def _polish(points: Floats, design: Floats) -> tuple[Floats, Floats]:
    """The optimal design π, and the points whitened by it, whose largest squared norm is then d.

    The bound on θ has no slack to absorb a solver's error, so Newton's method removes it. In whitened
    coordinates a step minimises ‖Σ π (φφᵀ − 2I)‖ over the simplex, which is non-negative least squares.
    """
    from scipy.optimize import nnls

    count, dimension = points.shape
    identity = np.eye(dimension).reshape(-1, 1)
    for _ in range(_NEWTON_STEPS):
        values, vectors = np.linalg.eigh(points.T * design @ points)
        if not values[0] > 0:
            break
        points = points @ vectors / np.sqrt(values)
        if (points**2).sum(axis=1).max() <= dimension * (1 + ACCURACY):
            return design, points
        outers = _outer_products(points)
        system = np.vstack([(outers - 2 * identity) / np.sqrt(dimension), np.ones(count)])
        try:
            best = nnls(system, np.append(np.zeros(dimension**2), 1), maxiter=50 * count)[0]
        except RuntimeError:
            break
        step = best / best.sum() - design
        decrement = np.linalg.norm(outers @ step)
        design = design + step / (1 if decrement < 0.25 else 1 + decrement)
    raise FactorisationError("the smallest ellipsoid around the features could not be found accurately")


def _outer_products(points: Floats) -> Floats:
    return np.einsum("ni,nj->ijn", points, points).reshape(-1, len(points))


@lru_cache(CACHED_SHAPES)
def _programme(count: int, dimension: int) -> "cp.Problem":
    """The D-optimal design, which is dual to the smallest enclosing ellipsoid."""
    import cvxpy as cp

    design = cp.Variable(count, name="design")
    outers = cp.Parameter((dimension**2, count), name="outers")
    information = cp.reshape(outers @ design, (dimension, dimension), order="C")
    return cp.Problem(cp.Maximize(cp.log_det(information)), [design >= 0, cp.sum(design) == 1])
