"""UCRL-VTR (Jia et al., 2020; Ayoub et al., 2020), with the constants of He, Zhou and Gu (2021)."""

import math
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linrl.algorithms.record import Algorithm, RegressionKind
from linrl.algorithms.ucrl_vtr.agent import UCRLVTR
from linrl.models import LinearMixtureMDP


def vtr_radius(d: int, horizon: int, weight_bound: float, delta: float, k: ArrayLike) -> Any:
    """Theorem 5.2: β_k = 4 C_θ H √(d log(1 + Hk) log²((k+1)² H/δ)), a float or an array as `k` is.

    d, horizon, weight_bound, delta: the dimension, H, C_θ and δ.
    """
    k = np.asarray(k, dtype=np.float64)
    union = 2 * np.log(k + 1) + (math.log(horizon) - math.log(delta))
    radius = 4 * weight_bound * horizon * np.sqrt(d * np.log(1 + horizon * k)) * union
    return radius if k.ndim else float(radius)


ALGORITHM = Algorithm(
    name="ucrl-vtr",
    models=LinearMixtureMDP,
    needs="a linear mixture MDP",
    agent=UCRLVTR,
    ridge=lambda m: m.horizon**2 * m.dimension,
    radius=lambda m, _, delta: partial(vtr_radius, m.dimension, m.horizon, m.weight_bound, delta),
    regression=RegressionKind(
        value_weighted=True,
        refits=False,
        ellipsoid=True,
        truth=lambda m, v: np.broadcast_to(m.weights, (len(v), *m.weights.shape)),
        truth_bound=lambda m, _: m.weight_bound,
    ),
    clip_optional=True,
    pseudocode="Algorithm 2",
    lines={"prior": 1, "planning": 4, "values": 5, "acting": 9, "gram": 11, "targets": 12},
    kernel=f"{__name__}.kernel",
    usual=True,
)
