"""(6.11), and the end of Section 6.2: the floor and the ceiling constrain K′, which gives Lemma 6.2."""

import math
from collections.abc import Iterator

import numpy as np

from properties.harness import Comparison, Figure, Neighbour, at_most, claim
from properties.runs import Episodes
from properties.strategies import integers

from ..shared.algorithm_1 import SIGNED_TWINS, Twins
from ..shared.notation import LSVI, LSVI_CONSTANT, VTR_CONSTANT, Problem
from ..shared.settings import LSVI_NUMBERS
from ..shared.symbols import (
    CHAIN,
    LOGS,
    LSVI_PROBLEM,
    REAL,
    Logs,
    Number,
    all_hold,
    array,
    entries,
    logs_are_large,
    whole,
)
from . import lemma_6_2
from .equation_6_10 import LSVI_SLOW, ceiling, last_radius, under_the_ceiling
from .equations_6_4_and_6_5 import Subsequences
from .lemma_6_2 import LevelBound


@claim(
    "count-constraint",
    source="(6.11)",
    formula=r"2^n \text{gap}_{\min} K' \le \sqrt{2K'H^3 \log(1/\delta)} + 2H\beta \sqrt{2K'd \log(K'+1)}",
    uses=["overestimate-floor", "overestimate-ceiling"],
    over=SIGNED_TWINS,
)
def printed_count_constraint(x: Twins) -> Comparison:
    """With probability 1 − (K+1)δ, K′ times the threshold is at most the two bounds together. It is tested at
    the first step and n = 0."""
    p = x.problem
    floor, most = p.gap_min * p.episodes, ceiling(p, p.episodes)
    given = x.never_parted and (p.episodes + 1) * p.delta < 1
    return at_most(floor, most, given=given, trivial=most >= p.horizon * p.episodes, label="gap_min K′")


@claim(
    "count-constraint",
    source="(6.11)",
    formula=printed_count_constraint.formula,
    uses=["overestimate-floor", "overestimate-ceiling"],
    over=LSVI_SLOW,
    reading="repaired",
)
def count_constraint(x: Episodes) -> Comparison:
    """Given the confidence event and Azuma's, K′ times the threshold is at most the two bounds together."""
    c = Subsequences(x)
    return under_the_ceiling(x, c, c.thresholds * c.size, given=c.confident & (c.noise <= c.noise_bound))


def largest_count(p: Problem, n: int) -> float:
    """The largest K′ ≤ K that satisfies (6.11) at level `n`, for the numbers `p`.

    Iterating from K descends to it.
    """
    beta, count, noise = last_radius(p), p.episodes, math.sqrt(2 * p.horizon**3 * math.log(1 / p.delta))
    for _ in range(20):
        bonus = 2 * p.horizon * beta * math.sqrt(2 * p.dimension * math.log1p(count))
        count = min(count, ((noise + bonus) / (2**n * p.gap_min)) ** 2)
    return count


def largest_counts_within(p: Problem, bound: LevelBound) -> Iterator[Comparison | Figure]:
    """Compare the largest K′ of each level with `bound`, for the numbers `p`."""
    levels = np.arange(p.levels)
    counts, bounds = [largest_count(p, int(n)) for n in levels], bound(p, levels)
    yield at_most(counts, bounds, trivial=p.episodes <= bounds, axes="n")
    yield from (Figure("smallest C", p.smallest_constant(count, n=n)) for n, count in enumerate(counts))


@claim(
    "solving-for-count",
    source="Section 6.2",
    formula=r"K' \le x \log x, \quad x = \frac{C d^3 H^4 \log(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
    over=LSVI_NUMBERS,
    reading="repaired",
)
def solving_for_count(p: Problem) -> Iterator[Comparison | Figure]:
    """If (K+1)δ < 1, then at every level n < N any K′ ≤ K that satisfies the constraint is within the bound of the lemma."""
    return largest_counts_within(p, lemma_6_2.bound)


COUNT = {"count": integers(0)} | LOGS | entries("term", REAL, 2)
ANY_COUNT = (
    "Every d, H and K from 1, every K′ from 0 and every 2ⁿ gap_min in (0, H], which covers the levels n < N; "
    "δ in (0, 1/(K+1)], beyond which the lemma says nothing"
)


def with_constant(constant: float) -> Neighbour:
    """The whole step with another `constant`, at the sizes that need the largest."""

    def variant(episodes: float, rarity: float, weight_bound: float | None, **_: float) -> Comparison:
        p = Problem(1, 1, 1, episodes, 1 / (episodes + 1) / rarity, None if weight_bound is None else 1)
        x = p.scale / p.constant * constant
        return at_most(math.floor(largest_count(p, 0)), x * math.log(x))

    return Neighbour(f"the constant {constant:,}, at d = H = gap_min = 1", variant=variant)


def terms_of_constraint(
    d: Number, horizon: Number, weight_bound: Number, logs: Logs, count: Number
) -> tuple[Number, Number]:
    """The two terms on the right of (6.11) at K′ = `count`.

    d, horizon, weight_bound, logs: d, H, C_θ and the logarithms in β.
    """
    bonus = 2 * horizon * logs.radius(d, horizon, weight_bound) * np.sqrt(2 * count * d * np.log(count + 1))
    return np.sqrt(2 * count * horizon**3 * logs.confidence), bonus


@claim(
    "solving-for-count",
    source="Section 6.2",
    formula=solving_for_count.formula,
    over=whole("all sizes", f"{ANY_COUNT}; C = 60,000. {CHAIN}", LSVI_PROBLEM | COUNT, LSVI, "repaired").but(
        neighbour=with_constant(57_000)
    ),
)
def solving_for_count_on_symbols(
    d: Number,
    horizon: Number,
    episodes: Number,
    rarity: Number,
    ratio: Number,
    weight_bound: Number,
    count: Number,
    x: Number,
    **free: Number,
) -> Iterator[Comparison]:
    """If (K+1)δ ≤ 1 and 2ⁿ gap_min ≤ H, any K′ that satisfies the constraint is within the bound of the lemma.
    This takes four links, each for all values that meet what the one before concludes: bounds on the
    logarithms; bounds on x and on the constraint's terms; the constraint in terms of x; and K′ ≤ x log x."""
    # 48,672 = 8 · 78², and 152 > 128 · 32/27, which is the most that the three logs in β_K² can make of log³.
    constant, weight = (LSVI_CONSTANT, 48672) if weight_bound is None else (VTR_CONSTANT, 152)
    potential = np.log(count + 1)

    def ordered(logs: Logs) -> list[Comparison]:
        return [
            *logs_are_large(logs),
            at_most(0, logs.growth, label="sign of log(1 + HK)"),
            at_most(0, logs.union, label="sign of log((K+1)²H/δ)"),
            at_most(logs.growth, logs.sizes, label="log(1 + HK)"),
            at_most(logs.union, logs.sizes + 2 * logs.confidence, label="log((K+1)²H/δ)"),
        ]

    def small(
        noise: Number, bonus: Number, gap: Number, size: Number, given: Number = True
    ) -> list[Comparison]:
        return [
            at_most(1.38 * constant * gap**2, size, given=given, label="x is large"),
            at_most(constant * noise**2, 2 * count * size, given=given, label="noise"),
            at_most(constant * bonus**2, weight * count * size * potential, given=given, label="bonus"),
        ]

    yield from ordered(Logs.of(d, horizon, episodes, (episodes + 1) * rarity))
    logs = Logs(*array(free, "log"))
    terms = terms_of_constraint(d, horizon, weight_bound, logs, count)
    yield from small(*terms, horizon / ratio, logs.scale(d, horizon, weight_bound), all_hold(ordered(logs)))
    # From here the terms are in units of 2ⁿ gap_min, in which the scale is x.
    noise, bonus = array(free, "term")
    large, *bounded = small(noise, bonus, 1, x)
    squares = 601 * noise**2 + 601 / 600 * bonus**2
    yield (squared := at_most(count**2, squares, given=count <= noise + bonus, label="constraint, squared"))
    solved = x * (601 * 2 + 601 / 600 * weight * potential) / constant
    yield (reduced := at_most(count, solved, given=all_hold([*bounded, squared]), label="in terms of x"))
    yield at_most(count, x * np.log(x), given=all_hold([large, reduced]), label="bound")
