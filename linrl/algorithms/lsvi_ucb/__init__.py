"""LSVI-UCB (Jin et al., 2020), with the constants of He, Zhou and Gu (2021)."""

import math
from functools import partial

import numpy as np

from linrl.algorithms.lsvi_ucb.agent import LSVIUCB
from linrl.algorithms.record import Algorithm, RegressionKind
from linrl.models import LinearMDP
from linrl.protocol import constant_radius


def lsvi_radius(d: int, horizon: int, episodes: float, delta: float) -> float:
    """Theorem 4.4: β = 78 d H √log(2dT/δ), with T = KH.

    d, horizon, episodes, delta: the dimension, H, K and δ.
    """
    return 78 * d * horizon * math.sqrt(math.log(2 * d * horizon * episodes) - math.log(delta))


ALGORITHM = Algorithm(
    name="lsvi-ucb",
    models=LinearMDP,
    needs="a linear MDP",
    agent=LSVIUCB,
    ridge=lambda _: 1,
    radius=lambda m, k, delta: partial(constant_radius, lsvi_radius(m.dimension, m.horizon, k, delta)),
    regression=RegressionKind(
        value_weighted=False,
        refits=True,
        ellipsoid=False,
        truth=lambda m, v: m.reward_weights + np.einsum("hds,nhs->nhd", m.measures, v[:, 1:]),
        truth_bound=lambda m, values: (values + 1) * np.sqrt(m.dimension),
    ),
    clip_optional=False,
    pseudocode="Algorithm 1",
    lines={"planning": 3, "prior": 4, "gram": 4, "targets": 5, "values": 6, "acting": 9},
    kernel=f"{__name__}.kernel",
    usual=True,
)
