"""The exact law of the error of a ridge estimate under Gaussian noise."""

import math

from ..instances import GaussianRegression


def chance_beyond(x: GaussianRegression, radius: float) -> float:
    """Pr[‖θ* − θ_k‖_Σ > radius]. After n samples that norm is H |√n Z − θ*|/√(n+1), with Z ~ N(0, 1)."""
    edge, spread = radius / x.horizon * math.sqrt(x.samples + 1), math.sqrt(2 * x.samples)
    return (math.erfc((edge - x.truth) / spread) + math.erfc((edge + x.truth) / spread)) / 2


def radius_needed(x: GaussianRegression) -> float:
    """The radius that the error exceeds with probability δ/H."""
    from scipy.optimize import brentq

    allowed = x.delta / x.horizon
    enough = x.horizon * (x.truth + math.sqrt(2 * math.log(2 / allowed)))
    return float(brentq(lambda radius: math.log(chance_beyond(x, radius) / allowed), 0, enough))
