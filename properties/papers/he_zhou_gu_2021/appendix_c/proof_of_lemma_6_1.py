"""The end of Appendix C.1: Lemma 6.1 from Freedman's inequality, on doubling intervals of the regret."""

import math

import numpy as np
from hypothesis import strategies as st

from properties.harness import Comparison, Erratum, Neighbour, Setting, at_least, at_most, claim
from properties.strategies import reals

from ..rechecks import recheck
from ..shared.symbols import FROM_0, REAL, SIZE, SYMBOLIC_EFFORT, Number, loosened, whole

LOG_BASE = Erratum(
    "typo",
    "The proofs of Lemmas 6.1 and 6.3 cover a range by doubling intervals, ⌈log T⌉ and ⌈log(H/gap_min)⌉ of "
    "them. The base is not stated, and with the natural logarithm of the other formulas they are too few.",
    "Read these two logarithms in base 2.",
    title="The base of a logarithm",
    reading="log is read as the natural logarithm throughout. This is a reading and not an error: base 2 is "
    "the usual one for doubling intervals.",
    effect="At most a constant in the failure probabilities changes.",
    minor=True,
)


STEPS = Setting(
    st.integers(2, 10**9), hypotheses="Any number of steps T from 2 to 10⁹.", pinned=[5], effort=0.5
)


@claim(
    "regret-peeling",
    source="Appendix C.1",
    formula=r"T \le 2^m, \quad m = \lceil \ln T \rceil",
    over=STEPS.but(erratum=LOG_BASE, pinned=[5], recheck=recheck),
)
def printed_regret_peeling(steps: int) -> Comparison:
    """⌈ln T⌉ doubling intervals cover (1, T]."""
    return at_most(steps, 2 ** math.ceil(math.log(steps)))


@claim(
    "regret-peeling",
    source="Appendix C.1",
    formula=r"T \le 2^m, \quad m = \lceil \log_2 T \rceil",
    over=STEPS,
    reading="repaired",
)
def regret_peeling(steps: int) -> Comparison:
    """⌈log₂ T⌉ doubling intervals cover (1, T]."""
    return at_most(steps, 2 ** math.ceil(math.log2(steps)))


@claim(
    "peeled-deviation",
    source="Appendix C.1",
    formula=r"2^{i-1} < \text{Regret}(K) \implies \sqrt{2^{i+1} H^2 \tau} \le 2\sqrt{H^2 \tau\, \text{Regret}(K)}",
    over=whole(
        "all sizes",
        "Every H ≥ 1, τ ≥ 0 and regret, and any real 2ⁱ ≥ 2.",
        {"horizon": SIZE, "tau": FROM_0, "top": reals(2), "regret": FROM_0},
    ),
    neighbour=loosened(lambda **x: peeled_deviation(**x), "regret", 1.05),
    effort=2 * SYMBOLIC_EFFORT,
)
def peeled_deviation(horizon: Number, tau: Number, top: Number, regret: Number) -> Comparison:
    """If the regret is in the interval whose top is 2ⁱ, its random deviation is at least that level's fixed one."""
    fixed = np.sqrt(2 * top * horizon**2 * tau)
    return at_most(fixed, 2 * np.sqrt(horizon**2 * tau * regret), given=top < 2 * regret)


@claim(
    "freedman-inversion",
    source="Appendix C.1",
    formula=r"\frac{a^2}{2v + 2aM/3} \ge \tau, \quad a = \sqrt{2v\tau} + \frac{2M\tau}{3},\ v = 2^i H^2,\ M = H^2",
    uses=["freedman"],
    over=whole(
        "all sizes", "Every v, M and τ from 0.", dict.fromkeys(("variance", "largest", "tau"), FROM_0)
    ),
    neighbour=Neighbour("the deviation √(2vτ) + Mτ/3", variant=lambda **x: freedman_inversion(**x, thirds=1)),
)
def freedman_inversion(variance: Number, largest: Number, tau: Number, thirds: int = 2) -> Comparison:
    """At the deviation √(2vτ) + 2Mτ/3, Freedman's bound is at most e^(−τ)."""
    deviation = np.sqrt(2 * variance * tau) + thirds * largest * tau / 3
    return at_least(deviation**2, tau * (2 * variance + 2 * deviation * largest / 3))


@claim(
    "root-inequality",
    source="Appendix C.1",
    formula=r"x \le a\sqrt{x} + b \implies x \le a^2 + 2b",
    over=whole("all reals", "Every x ≥ 0, and all real a and b.", {"x": FROM_0, "a": REAL, "b": REAL}),
    neighbour=loosened(lambda **x: root_inequality(**x), "a", 1.05),
    effort=2 * SYMBOLIC_EFFORT,
)
def root_inequality(x: Number, a: Number, b: Number) -> Comparison:
    """x ≤ a√x + b gives x ≤ a² + 2b."""
    return at_most(x, a**2 + 2 * b, given=x <= a * np.sqrt(x) + b)


@claim(
    "solving-for-regret",
    source="Appendix C.1",
    formula=r"\sum_k X_k \ge -2\sqrt{H^2\tau\,\text{Regret}(K)} - \frac{2H^2\tau}{3} - 1 \implies \text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h + \frac{16H^2\tau}{3} + 2",
    uses=["root-inequality"],
    over=whole(
        "all sizes",
        "Every H ≥ 1, and every τ, regret and sum of gaps from 0.",
        {"horizon": SIZE} | dict.fromkeys(("tau", "regret", "gaps"), FROM_0),
    ),
    neighbour=loosened(lambda **x: solving_for_regret(**x), "tau", 1.05),
    effort=2 * SYMBOLIC_EFFORT,
)
def solving_for_regret(horizon: Number, tau: Number, regret: Number, gaps: Number) -> Comparison:
    """If the sum of gaps less the regret is above the floor that peeling gives, the bound of Lemma 6.1 follows."""
    floor = -2 * np.sqrt(horizon**2 * tau * regret) - 2 * horizon**2 * tau / 3 - 1
    return at_most(regret, 2 * gaps + 16 * horizon**2 * tau / 3 + 2, given=gaps - regret >= floor)
