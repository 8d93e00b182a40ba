"""From given features to the nearest valid linear MDP."""

from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from linrl.arrays import Floats, require_within, shaped
from linrl.factorisation.polish import ACCURACY, Region, require_accurate, require_distributions, tidy, whiten
from linrl.factorisation.solver import CACHED_SHAPES, FactorisationError, solve
from linrl.models import LinearMDP
from linrl.norms import largest_norm

if TYPE_CHECKING:
    import cvxpy as cp

_MARGIN = 1e-6  # the solver stays this far inside the norm bounds, which leaves room to polish
_VERTEX_STATES = 10  # the exact bound on θ takes 2^(S−1) cones a step: seconds to compile beyond this


def complete_linear(
    features: ArrayLike, transitions: ArrayLike, rewards: ArrayLike, start: ArrayLike | None = None
) -> LinearMDP:
    """The linear MDP with these `features` (S,A,d) that is nearest, in least squares, to the targets.

    The targets `transitions` (H,S,A,S′) and `rewards` (H,S,A) need not be valid. A completion exists just
    when ⟨φ(s,a), w⟩ = 1 everywhere for some ‖w‖ ≤ √d. Beyond 10 states the solver bounds θ coordinate by
    coordinate, which is sound but may exclude a nearer model.

    `start` is the distribution (S,) of the first state, as for a model.
    """
    sizes: dict[str, int] = {}
    phi = shaped("features", features, "SAd", sizes)
    wanted = shaped("transitions", transitions, "HSAS", sizes)
    paid = shaped("rewards", rewards, "HSA", sizes)
    require_within("Assumption 4.1", "‖φ(s,a)‖", np.linalg.norm(phi, axis=-1), "s a", 0, 1)
    horizon, states, dimension = sizes["H"], sizes["S"], sizes["d"]

    # In whitened coordinates, the nearest model is the nearest point.
    basis, back = whiten(phi.reshape(-1, dimension))
    one = _constant_direction(basis, back)
    theta = basis.T @ wanted.reshape(horizon, -1, states)
    theta += (one - theta.sum(axis=-1))[..., None] / states
    theta, mu = theta.reshape(horizon, -1), paid.reshape(horizon, -1) @ basis
    measures, weights = _regions(basis, back, one, states)
    if not (all(x in measures for x in theta) and all(x in weights for x in mu)):
        near_theta, near_mu = _solve(basis, back, one, theta.reshape(horizon, -1, states), mu)
        theta = np.array(list(map(measures.polish, near_theta, theta)))
        mu = np.array(list(map(weights.polish, near_mu, mu)))

    theta, mu = tidy(back @ theta.reshape(horizon, -1, states)), tidy(mu @ back.T)
    require_distributions(phi @ theta[:, None])
    require_accurate("a reward", phi @ mu.T - np.clip(phi @ mu.T, 0, 1))
    return LinearMDP(phi, theta, mu, start)  # type: ignore[arg-type]


def _constant_direction(basis: Floats, back: Floats) -> Floats:
    """The whitened w with ⟨φ, w⟩ = 1, which every θ_h(S) must equal."""
    one = basis.sum(axis=0)
    miss, norm, limit = np.abs(basis @ one - 1).max(), np.linalg.norm(back @ one), np.sqrt(len(back))
    if miss > ACCURACY:
        raise FactorisationError(
            f"probabilities cannot sum to 1 with these features: the nearest ⟨φ(s,a), w⟩ is off by {miss:.3g}"
        )
    if norm > limit * (1 + ACCURACY):
        raise FactorisationError(
            f"these features are too short: probabilities sum to 1 only if ‖θ_h(S)‖ is {norm:.6g}, "
            f"above √d = {limit:.6g}"
        )
    return one


def _regions(basis: Floats, back: Floats, one: Floats, states: int) -> tuple[Region, Region]:
    """Where one step's whitened θ (flattened) and μ may lie."""
    (pairs, rank), limit = basis.shape, np.sqrt(len(back)) * (1 + ACCURACY)
    measures = Region(
        rows=np.kron(basis, np.eye(states)).astype(np.float64),
        floor=np.zeros(pairs * states),
        sums=np.eye(rank).repeat(states, axis=1),
        totals=one,
        bounded=lambda x: bool(largest_norm((back @ x.reshape(rank, states)).T, -1)[1] <= limit),
    )
    weights = Region(
        rows=np.vstack([basis, -basis]),
        floor=np.repeat([0.0, -1.0], pairs),
        sums=np.empty((0, rank)),
        totals=np.empty(0),
        bounded=lambda x: bool(np.linalg.norm(back @ x) <= limit),
    )
    return measures, weights


def _solve(basis: Floats, back: Floats, one: Floats, theta: Floats, mu: Floats) -> tuple[Floats, Floats]:
    horizon, rank, states = theta.shape
    limit = np.sqrt(len(back)) * (1 - _MARGIN)
    found = solve(
        _programme(len(basis), len(back), rank, states, horizon),
        accuracy=1e-11,
        basis=basis,
        back=back,
        ones=np.tile(one[:, None], horizon),
        limit=max(limit, float(np.linalg.norm(back @ one))) if states > _VERTEX_STATES else limit,
        theta_target=np.hstack(list(theta)),
        mu_target=mu.T,
    )
    return found["theta"].reshape(rank, horizon, states).swapaxes(0, 1).reshape(horizon, -1), found["mu"].T


@lru_cache(CACHED_SHAPES)
def _programme(pairs: int, dimension: int, rank: int, states: int, horizon: int) -> "cp.Problem":
    """All steps at once, side by side."""
    import cvxpy as cp
    from scipy import sparse

    def each_step(columns: Floats) -> "sparse.sparray":
        return sparse.kron(sparse.eye_array(horizon), columns, format="csc")

    theta, mu = cp.Variable((rank, horizon * states), name="theta"), cp.Variable((rank, horizon), name="mu")
    basis, back = cp.Parameter((pairs, rank), name="basis"), cp.Parameter((dimension, rank), name="back")
    limit, total = cp.Parameter(name="limit"), each_step(np.ones((states, 1)))
    constraints = [
        basis @ theta >= 0,
        theta @ total == cp.Parameter(mu.shape, name="ones"),
        basis @ mu >= 0,
        basis @ mu <= 1,
    ]
    bounded = [back @ mu]
    if states > _VERTEX_STATES:
        sizes = cp.Variable((dimension, horizon * states), name="sizes")
        constraints.append(cp.abs(back @ theta) <= sizes)
        bounded.append(sizes @ total)
    elif states > 1:
        # The vertices V of the cube, up to sign. V = 1 is left out, as the equality above settles it.
        vertices = np.array([(1.0, *signs) for signs in product((1.0, -1.0), repeat=states - 1)][1:])
        bounded.append(back @ (theta @ each_step(vertices.T)))
    constraints += [cp.SOC(limit * np.ones(columns.shape[1]), columns) for columns in bounded]
    distance = sum(
        cp.sum_squares(x) - 2 * cp.sum(cp.multiply(cp.Parameter(x.shape, name=f"{x.name()}_target"), x))
        for x in (theta, mu)
    )
    return cp.Problem(cp.Minimize(distance), constraints)
