"""Stochastic linear bandits with finitely many arms."""

from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from linrl.arrays import Floats, Ints
from properties.harness.compare.codec import record
from properties.strategies.sizes import Size, pick, require_drawable, span
from properties.strategies.vectors import magnitude, vectors


@record
@dataclass(frozen=True, eq=False)
class LinearBandit:
    """Arm x of `arms` (K,d) pays ⟨x, `parameter`⟩ plus Gaussian noise of standard deviation `noise`."""

    arms: Floats
    parameter: Floats
    noise: float = 1.0

    @property
    def means(self) -> Floats:
        return self.arms @ self.parameter

    @property
    def gaps(self) -> Floats:
        return self.means.max() - self.means

    def pull(self, arm: int | Ints, rng: np.random.Generator) -> Floats:
        """The reward of the arm with this index, or independent rewards for an array of indices."""
        return self.means[arm] + self.noise * rng.standard_normal(np.shape(arm))


def linear_bandits(
    *, arms: Size = (2, 6), dimension: Size = (1, 4), noise: float = 1.0
) -> st.SearchStrategy[LinearBandit]:
    """Arms and a parameter in the unit ball. Repeated and nearly equal arms give ties and tiny gaps."""
    counts, dimensions = span("arms", arms), span("dimension", dimension)
    require_drawable("the arms (K,d)", "`arms` or `dimension`", (counts[-1], dimensions[-1]))
    return _bandits(counts, dimensions, magnitude("noise", noise, least=0))


@st.composite
def _bandits(draw: st.DrawFn, counts: range, dimensions: range, noise: float) -> LinearBandit:
    dimension, count = pick(draw, dimensions), pick(draw, counts)
    parameter = draw(vectors(1, dimension))[0]
    return LinearBandit(draw(vectors(count, dimension)), parameter, noise)
