"""Deviations of independent draws, judged on their exact laws.

A radius holds at every δ just if each possible deviation t is within it at δ = P(deviation ≥ t). So one
instance covers every δ down to `RAREST`, and tightness is the share of the radius that is needed. A bound on
all n at once has one δ to an instance, and its tightness is the share of δ that is used.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import combinations

import numpy as np
from hypothesis import strategies as st
from scipy.special import gammaln, xlogy

from linrl.arrays import Floats, Ints
from properties.harness import Comparison, Neighbour, Setting, at_most, claim
from properties.strategies import integers, reals

RAREST = 1e-250
MOST_DRAWS, MOST_HISTOGRAMS, LONGEST_SEQUENCE = 200, 3000, 1000

Law = tuple[Floats, Floats]
"""The values of a deviation, and their probabilities."""

Radius = Callable[[Ints, float], Floats]
"""From the numbers of draws and δ to the radius at each."""


@st.composite
def _samples(draw: st.DrawFn, outcomes: int, enumerated: bool) -> dict[str, object]:
    """n draws from the law proportional to `weights`. If `enumerated`, n leaves few enough histograms."""
    m, n = draw(integers(2, outcomes)), draw(integers(1, MOST_DRAWS))
    while enumerated and math.comb(n + m - 1, n) > MOST_HISTOGRAMS:
        n -= 1
    return {"weights": _weights(draw, m), "n": n}


def _weights(draw: st.DrawFn, outcomes: int) -> list[int]:
    weights = [draw(integers(0, 1000)) for _ in range(outcomes)]
    return weights if any(weights) else [1] * outcomes


@st.composite
def _laws(draw: st.DrawFn) -> list[int]:
    return _weights(draw, draw(integers(2, 4)))


MEANS = Setting(
    _samples(4, enumerated=False),
    hypotheses=f"Up to {MOST_DRAWS} draws from a law on two to four evenly spaced points from 0 to 1.",
    parameters=("weights", "n"),
)
HISTOGRAMS = Setting(
    _samples(8, enumerated=True),
    hypotheses=f"Two to eight outcomes; up to {MOST_DRAWS} draws and {MOST_HISTOGRAMS:,} histograms.",
    parameters=("weights", "n"),
)


def within_radius(law: Law, radius: Callable[[Floats], Floats]) -> Comparison:
    """At every δ, a deviation with this `law` exceeds the `radius` with probability at most δ.

    `radius` is a function of log(1/δ). One that no deviation can exceed is trivial.
    """
    order = np.argsort(-law[0])
    deviation, delta = law[0][order], law[1][order].cumsum()
    bound = radius(-np.log(delta.clip(RAREST, 1)))
    return at_most(deviation, bound, given=(delta >= RAREST) & (deviation > 0), trivial=bound >= deviation[0])


def _mean(weights: Sequence[int], n: int) -> Law:
    """The sample's mean less the true one. The numerator is whole, so a deviation of 0 is exact."""
    total, steps = sum(weights), len(weights) - 1
    masses = reduce(np.convolve, [np.divide(weights, total)] * n)
    excess = np.arange(len(masses)) * total - n * np.dot(weights, range(steps + 1))
    return excess / (n * steps * total), masses


@claim(
    "hoeffding",
    source="Hoeffding (1963), Theorem 2",
    formula=r"\Pr\Big[\bar X_n - \mu > \sqrt{\frac{\log(1/\delta)}{2n}}\Big] \le \delta",
    over=MEANS,
    neighbour=Neighbour(
        "n copies of one draw",
        variant=lambda weights, n: within_radius(_mean(weights, 1), lambda log: np.sqrt(log / (2 * n))),
    ),
)
def hoeffding(weights: Sequence[int], n: int) -> Comparison:
    """With probability 1 − δ, the mean of n i.i.d. draws in [0, 1] is at most μ + √(log(1/δ)/2n), where μ is
    their expectation."""
    return within_radius(_mean(weights, n), lambda log: np.sqrt(log / (2 * n)))


def _ever_beyond(weights: Sequence[int], radii: Floats) -> float:
    """The probability that some mean of the first t draws is further from μ than the t-th of the `radii`."""
    law, steps = np.divide(weights, sum(weights)), len(weights) - 1
    t, mean = np.arange(1, len(radii) + 1), law @ np.arange(steps + 1)
    starts = np.ceil(t * (mean - steps * radii)).clip(0).astype(int)
    stops = np.floor(t * (mean + steps * radii)).astype(int) + 1
    inside, escaped = np.ones(1), 0.0  # inside[s]: the draws sum to s steps, and no mean has been too far
    for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
        inside = np.convolve(inside, law)
        escaped += inside[:start].sum() + inside[stop:].sum()
        inside[:start] = 0
        inside[stop:] = 0
    return escaped


def _always_within(weights: Sequence[int], n: int, delta: float, radius: Radius) -> Comparison:
    failure = _ever_beyond(weights, radius(np.arange(1, n + 1), delta))
    return at_most(failure, delta, trivial=failure == 0, scale=0)


def _uniform_radius(t: Ints, delta: float) -> Floats:
    return np.sqrt((1 + 1 / t) * np.log(np.sqrt(t + 1) / delta) / (2 * t))


def _pointwise_radius(t: Ints, delta: float) -> Floats:
    return np.sqrt(np.log(2 / delta) / (2 * t))


@claim(
    "time-uniform-hoeffding",
    source="after Abbasi-Yadkori et al. (2011), Theorem 1",
    formula=r"\Pr\Big[\exists n:\ |\bar X_n - \mu|"
    r" > \sqrt{\frac{1 + 1/n}{2n}\log\frac{\sqrt{n+1}}{\delta}}\Big] \le \delta",
    over=Setting(
        {"weights": _laws(), "n": integers(1, LONGEST_SEQUENCE), "delta": reals(1e-30, 1)},
        hypotheses=f"The exact probability of a failure within up to {LONGEST_SEQUENCE:,} draws from a law "
        "on two to four evenly spaced points from 0 to 1; δ from 10⁻³⁰ to 1.",
    ),
    neighbour=Neighbour(
        "Hoeffding's two-sided radius for a fixed n",
        variant=lambda **x: _always_within(**x, radius=_pointwise_radius),
    ),
)
def time_uniform_hoeffding(weights: Sequence[int], n: int, delta: float) -> Comparison:
    """With probability 1 − δ, for every n at once, the mean of the first n of a sequence of i.i.d. draws in
    [0, 1] is within √((1 + 1/n) log(√(n + 1)/δ)/2n) of their expectation μ."""
    return _always_within(weights, n, delta, _uniform_radius)


def _bernstein(weights: Sequence[int], n: int, linear: float) -> Comparison:
    centred, masses = _mean(weights, 1)
    variance, b = masses @ centred**2, centred[masses > 0].max()
    return within_radius(
        _mean(weights, n), lambda log: np.sqrt(2 * variance * log / n) + linear * b * log / n
    )


@claim(
    "bernstein",
    source="Boucheron, Lugosi and Massart (2013)",
    formula=r"\Pr\Big[\bar X_n - \mu > \sqrt{\frac{2\sigma^2\log(1/\delta)}{n}}"
    r" + \frac{b\log(1/\delta)}{3n}\Big] \le \delta",
    over=MEANS,
    neighbour=Neighbour("without the term in b", variant=lambda **x: _bernstein(**x, linear=0)),
)
def bernstein(weights: Sequence[int], n: int) -> Comparison:
    """With probability 1 − δ, the mean of n i.i.d. draws with expectation μ, variance σ² and X − μ ≤ b is at
    most μ + √(2σ² log(1/δ)/n) + b log(1/δ)/3n."""
    return _bernstein(weights, n, linear=1 / 3)


@lru_cache(512)
def _histograms(m: int, n: int) -> tuple[Ints, Floats]:
    """Every way to count n draws on m outcomes, and the logarithm of its multinomial coefficient."""
    bars = np.array(list(combinations(range(n + m - 1), m - 1)))
    counts = np.diff(bars, prepend=-1, append=n + m - 1) - 1
    return counts, gammaln(n + 1) - gammaln(counts + 1).sum(axis=1)


def _l1(weights: Sequence[int], n: int, events: int) -> Comparison:
    p, (counts, ways) = np.divide(weights, sum(weights)), _histograms(len(weights), n)
    law = abs(counts / n - p).sum(axis=1), np.exp(ways + xlogy(counts, p).sum(axis=1))
    return within_radius(law, lambda log: np.sqrt(2 * (np.log(events) + log) / n))


@claim(
    "l1-deviation",
    source="Weissman et al. (2003), Theorem 2.1",
    formula=r"\Pr\Big[\|\hat p_n - p\|_1 > \sqrt{\frac{2}{n}\log\frac{2^m - 2}{\delta}}\Big] \le \delta",
    over=HISTOGRAMS,
    neighbour=Neighbour("the radius for m = 2", variant=lambda **x: _l1(**x, events=2)),
)
def l1_deviation(weights: Sequence[int], n: int) -> Comparison:
    """With probability 1 − δ, the frequencies p̂ of n independent draws from p on m ≥ 2 outcomes have
    ‖p̂ − p‖₁ ≤ √(2 log((2^m − 2)/δ)/n)."""
    return _l1(weights, n, events=2 ** len(weights) - 2)
