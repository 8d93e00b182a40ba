"""Lemma 6.4: the confidence event. It is stated with its probability, and as a core that holds at any β."""

from collections.abc import Iterator

import numpy as np

from properties.harness import Comparison, Figure, at_most, claim
from properties.runs import Episodes

from ..shared.algorithm_1 import LSVI_LARGER, LSVI_LONG, LSVI_SHARP, LSVI_SHORT, SIGNED_RUNS
from ..shared.notation import with_remark


@claim(
    "confidence-set",
    source="Lemma 6.4",
    formula=r"|\langle\phi, w_h^k\rangle - r_h - \mathbb{P}_h V_{h+1}^k| \le \beta \|\phi\|_{(\Lambda_h^k)^{-1}}",
    uses=["value-range", "linear-expectation", "self-normalised-bound", "radius-covers-bound"],
    failure_probability=lambda run: run.delta,
    over=[
        SIGNED_RUNS,
        LSVI_SHORT,
        with_remark(
            LSVI_LONG, "The radius is slack, by the constant 78 and because it allows for noise of size H."
        ),
        LSVI_LARGER,
    ],
)
def confidence_set(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − δ, the estimate is within the confidence radius at every step of every episode.
    The 78 in LSVI-UCB's β is never derived: Jin et al. (2020) show only that some constant will do."""
    # The policy π of Lemma 6.4 cancels: Q^π + P(V^k − V^π) = r + PV^k.
    sides = (x.error, x.bonus) if x.linear else (x.radius, x.beta[:, None])
    yield at_most(*sides, trivial=x.settled)
    yield Figure("radius needed", x.radius.max())
    yield Figure("radius used", x.beta[-1])


@claim(
    "confidence-set",
    source="Lemma 6.4",
    formula=r"\beta_{\text{needed}} \le \Big\|\sum_{i<k} \phi^i \eta^i\Big\|_{\Lambda^{-1}} + \sqrt{\lambda}\,\|\bar w\|_2",
    over=LSVI_SHARP,
    reading="repaired",
)
def confidence_given_noise(x: Episodes) -> Comparison:
    """The confidence event holds at any β that covers the self-normalised noise plus the ridge bias."""
    bias = np.sqrt(x.ridge) * np.linalg.norm(x.truth, axis=-1)
    return at_most(x.radius, x.noise + bias, trivial=(x.k == 1) | (x.radius.max(1) == 0))
