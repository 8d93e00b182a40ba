"""The settings in which an argument or an exact law gives the sides, where no run could."""

from hypothesis import strategies as st

from properties.harness import Setting

from .. import LSVI, VTR
from ..bounds import LSVI_CONSTANT, Sizes
from ..instances import GaussianRegression, Misled, Pooled, Twins


@st.composite
def _numbers(draw: st.DrawFn) -> tuple[int, float, float]:
    """K, a δ below 1/K, and a C no smaller than the one that the repaired statements are tested at."""
    digits = draw(st.integers(0, 40))
    return (
        10**digits,
        1 / 10 ** (digits + draw(st.integers(1, 12))),
        LSVI_CONSTANT * 10 ** draw(st.integers(0, 20)),
    )


def _twins(numbers: tuple[int, float, float], halvings: int) -> Twins:
    return Twins(0.5 ** max(numbers[0].bit_length() + halvings, 1), *numbers)


_ARGUMENT = "An argument checked in interval arithmetic, not a simulation."
_ANY_C = "C from 6 × 10⁴ to 6 × 10²⁴, and any other fails too at a larger K"

TWINS = Setting(
    st.builds(_twins, _numbers(), st.integers(-3, 3)),
    "signed measures argument",
    f"{_ARGUMENT} Two actions whose features differ by ε, and signed measures of size 1/ε that meet Assumption "
    f"4.1 as printed; d = 3, H = 2, gap_min = 1, K up to 10⁴⁰, {_ANY_C}. The sides are compared where "
    "ε ≤ 2/(K+1), so that every episode surely takes the worse action. Algorithm 1 leaves ties open; here they "
    "go to the first action, and the argument needs that while Q^k is at the clip.",
    agent=LSVI,
)
POOLED = Setting(
    _numbers().map(lambda numbers: Pooled(*numbers[:2])),
    "signed measures argument",
    f"{_ARGUMENT} Two states whose features differ by 3/K, and signed measures of size K/3 that meet Assumption 4.1 "
    "as printed; d = 3, H = 2, gap_min = 1/4 and K up to 3 × 10⁴⁰. The initial states, on which the paper puts no "
    "condition, come in a chosen order. Nothing is random, and no tie matters.",
    agent=LSVI,
)
MISLED = Setting(
    _numbers().map(lambda numbers: Misled(*numbers)),
    "largest gap argument",
    f"{_ARGUMENT} A four-state linear MDP with non-negative measures, d = 3 and gap_min = H = 2, where the lemma "
    f"allows no failure; K up to 4 × 10⁴⁰, {_ANY_C}. The sides are those of one history, whose probability is "
    "minute but positive. No tie matters.",
    agent=LSVI,
)
GAUSSIAN = Setting(
    st.builds(
        GaussianRegression,
        st.integers(1, 100),
        st.integers(0, 9).map(lambda digits: 10**digits),
        st.integers(1, 100).map(lambda digits: 10.0**-digits),
    ),
    "Gaussian noise",
    "The exact law of the error in one episode, under N(0, H²) noise; d = θ* = C_θ = 1, λ = H², every feature H; "
    "H ≤ 100, up to 10⁹ samples, and δ from 10⁻¹⁰⁰ to 0.1.",
    agent=VTR,
)
ONE_ACTION = Setting(
    st.builds(
        Sizes, st.integers(3, 30), st.just(1), st.integers(2, 20).map(lambda n: 0.5**n), st.integers(2, 1000)
    ),
    "one action",
    "Hard instances with d = 1, and so one action; H ≤ 30, K ≤ 1,000 and Δ from 2⁻²¹ to 1/8.",
)
