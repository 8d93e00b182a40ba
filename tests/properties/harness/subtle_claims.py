"""Statements that random draws judge wrongly. Each `false-*` must be refuted, and each `true-*` must hold."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from properties.harness import at_most, claim, equal
from properties.strategies import integers, reals

UNIT, TOSSES = st.floats(0, 1), st.integers(200, 400)
CHAINS = st.tuples(arrays(float, (4, 4), elements=UNIT), arrays(float, 4, elements=UNIT))


@claim("false-variance-linear-in-horizon", over=CHAINS)
def variance(chain):
    """A 12-step return has variance at most 2H. A toss between two absorbing states gives 30.25."""
    weights, reward = chain[0] + 1e-12, chain[1]
    moves, first, second = weights / weights.sum(axis=1, keepdims=True), np.zeros(4), np.zeros(4)
    for _ in range(12):
        first, second = reward + moves @ first, reward**2 + 2 * reward * (moves @ first) + moves @ second
    return at_most(second - first**2, 24)


@claim("false-carleman", over=arrays(float, 24, elements=st.floats(1e-3, 1)))
def carleman(terms):
    """Carleman's inequality with 1.6 for e. The terms 1/n need 1.71."""
    return at_most(np.exp(np.log(terms).cumsum() / np.arange(1, 25)).sum(), 1.6 * terms.sum())


@claim("false-hilbert", over=arrays(float, 16, elements=UNIT))
def hilbert(x):
    """The 16 × 16 Hilbert matrix, whose norm is 1.86, has one of at most 1.8."""
    matrix = 1 / (np.add.outer(range(16), range(16)) + 1)
    return at_most(x @ matrix @ x, 1.8 * (x @ x), given=x.max() > 0.1)


@claim("false-three-sigma", over=st.just(3), failure_probability=1e-6)
def three_sigma(width, rng):
    """Three standard deviations suffice at δ = 10⁻⁶. The rate is 0.0027."""
    return at_most(abs(rng.normal()), width)


def _hoeffding(n, rng, share, delta):
    return at_most((rng.random(n) < 0.5).mean(), 0.5 + share * np.sqrt(-np.log(delta) / (2 * n)))


@claim("false-small-hoeffding", over=TOSSES, failure_probability=1e-8)
def narrow_hoeffding(n, rng):
    """0.85 of Hoeffding's radius suffices at δ = 10⁻⁸. The rate is about 10⁻⁷."""
    return _hoeffding(n, rng, 0.85, 1e-8)


@claim("true-small-hoeffding", over=TOSSES, failure_probability=1e-4)
def hoeffding(n, rng):
    """All of it suffices at δ = 10⁻⁴."""
    return _hoeffding(n, rng, 1, 1e-4)


@claim("false-no-union-bound", over=st.integers(1, 2000), failure_probability=0.01)
def no_union_bound(n, rng):
    """A walk stays under the bound for one time at every time. The rate reaches 0.029."""
    return at_most(rng.normal(size=n).cumsum(), np.sqrt(2 * np.arange(1, n + 1) * np.log(100)))


@claim("false-surely", over=st.integers(1, 5))
def surely(_, rng):
    """A standard normal never exceeds 1."""
    return at_most(rng.normal(), 1)


@claim("false-tiny", over=st.floats(1e-15, 1e-12))
def tiny(x):
    """2x ≤ x, where both are below any absolute tolerance."""
    return at_most(2 * x, x)


@claim("true-single-precision", over=arrays(np.float32, 9, elements=st.floats(0, 1, width=32)))
def telescope(values):
    """Differences telescope, though not exactly in float32."""
    return equal(np.diff(values).sum(), values[-1] - values[0])


@claim("true-variance-by-moments", over=arrays(float, 5, elements=st.floats(1e6, 1e6 + 1)))
def moments(x):
    """The variance is the second moment less the squared mean, though floats cancel."""
    return equal((x * x).mean() - x.mean() ** 2, x.var())


@claim("false-empirical-bernstein", over={"n": integers(2, 200), "p": reals(0, 1)}, failure_probability=0.05)
def empirical_bernstein(n, p, rng):
    """A second term of 2.5/n suffices. Just above p = 2.5/n, no coin comes up with probability 0.08."""
    mean = rng.binomial(n, p) / n
    return at_most(p - mean, np.sqrt(2 * mean * (1 - mean) * np.log(40) / (n - 1)) + 2.5 / n)
