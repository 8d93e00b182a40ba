"""The ridge regression that both plain agents share."""

import numpy as np

from linrl.arrays import Floats


def widths(features: Floats, gram: Floats) -> Floats:
    """√(φᵀ Λ⁻¹ φ) for each φ along the last axis of `features`, where Λ is `gram`.

    It goes by Cholesky, so rounding cannot make it imaginary.
    """
    whiten = np.linalg.inv(np.linalg.cholesky(gram))
    return np.linalg.norm(features @ whiten.T, axis=-1)
