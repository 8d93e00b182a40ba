"""From given features to the nearest valid linear mixture MDP."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from linrl.arrays import Floats, shaped
from linrl.factorisation.polish import ACCURACY, Region, require_distributions, tidy, whiten
from linrl.factorisation.solver import CACHED_SHAPES, FactorisationError, solve
from linrl.models import LinearMixtureMDP

if TYPE_CHECKING:
    import cvxpy as cp


def complete_mixture(
    features: ArrayLike, transitions: ArrayLike, rewards: ArrayLike, start: ArrayLike | None = None
) -> LinearMixtureMDP:
    """The mixture with these `features` (S,A,S′,d) that is nearest, in least squares, to the targets.

    The targets `transitions` (H,S,A,S′) and `rewards` (H,S,A) need not be valid. A mixture's rewards are
    free, so they are only clipped to [0, 1].

    `start` is the distribution (S,) of the first state, as for a model.
    """
    sizes: dict[str, int] = {}
    phi = shaped("features", features, "SASd", sizes)
    wanted = shaped("transitions", transitions, "HSAS", sizes)
    paid = shaped("rewards", rewards, "HSA", sizes)
    pairs = sizes["S"] * sizes["A"]

    # In whitened coordinates, the nearest model is the nearest point.
    basis, back = whiten(phi.reshape(-1, sizes["d"]))
    sums = basis.reshape(pairs, sizes["S"], basis.shape[1]).sum(axis=1)
    theta = wanted.reshape(sizes["H"], -1) @ basis
    theta += np.linalg.lstsq(sums, 1 - sums @ theta.T, rcond=1e-11)[0].T
    miss = np.abs(sums @ theta[0] - 1).max()
    if miss > ACCURACY * max(1, np.abs(wanted).max()):
        raise FactorisationError(
            f"probabilities cannot sum to 1 with these features: the nearest sum is off by {miss:.3g}"
        )
    possible = basis[phi.any(axis=-1).ravel()]  # a constraint 0 ≥ 0 would leave the solver no interior
    region = Region(possible, np.zeros(len(possible)), sums, np.ones(pairs))
    if not all(x in region for x in theta):
        theta = np.array(list(map(region.polish, _solve(region, theta), theta)))

    theta = tidy(theta @ back.T)
    require_distributions(np.moveaxis(phi @ theta.T, -1, 0))
    return LinearMixtureMDP(phi, theta, np.clip(paid, 0, 1), start)  # type: ignore[arg-type]


def _solve(region: Region, theta: Floats) -> Floats:
    """Move each row of `theta` into the region, along the directions that keep every sum at 1."""
    _, values, directions = np.linalg.svd(region.sums)
    free = directions[(values > 1e-11 * values[0]).sum() :]
    if not len(free):
        raise FactorisationError("no valid model has these features: sums of 1 force a negative probability")
    # Slack constraints pad the rows to a power of two, so that fewer programmes are compiled.
    padding = ((0, 2 ** (len(region.rows) - 1).bit_length() - len(region.rows)), (0, 0))
    slopes = np.pad(region.rows @ free.T, padding)
    offsets = np.pad(region.rows @ theta.T, padding, constant_values=1)
    found = solve(_programme(*slopes.shape, len(theta)), accuracy=1e-11, slopes=slopes, offsets=offsets)
    return theta + found["move"].T @ free


@lru_cache(CACHED_SHAPES)
def _programme(entries: int, free: int, horizon: int) -> "cp.Problem":
    """All steps at once, one in each column."""
    import cvxpy as cp

    move = cp.Variable((free, horizon), name="move")
    slopes = cp.Parameter((entries, free), name="slopes")
    offsets = cp.Parameter((entries, horizon), name="offsets")
    return cp.Problem(cp.Minimize(cp.sum_squares(move)), [offsets + slopes @ move >= 0])
