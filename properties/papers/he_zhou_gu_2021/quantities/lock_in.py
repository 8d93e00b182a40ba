"""Where an agent keeps to a worse action for longer than any run could go: arguments, not simulations.

../theorem-5.2.md derives the one about UCRL-VTR, and ../theorem-4.4.md those about LSVI-UCB.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from linrl.agents import lsvi_radius
from properties.harness import Comparison, at_most

from ..bounds import LSVI_CONSTANT, Problem
from ..instances import Gamble, Misled, Pooled, Twins
from ..rechecks.theorem_5_2 import conflict


def when_locked_in(name: str, x: Gamble, per_episode: int, label: str) -> Comparison:
    found = conflict(name, x.horizon, x.episodes, x.delta)
    value, bound = float(found.value), float(found.bound)
    return at_most(value, bound, given=found.premises, trivial=bound >= per_episode * x.episodes, label=label)


@dataclass(frozen=True)
class _AnyConstant(Problem):
    constant: float = LSVI_CONSTANT


def _ceiling(count: float, episodes: float, delta: float) -> float:
    """The right side of (6.10) and (6.11) at K′ = `count`. Every model here has d = 3 and H = 2."""
    d, h = 3, 2
    bonuses = 2 * h * lsvi_radius(d, h, episodes, delta) * math.sqrt(2 * count * d * math.log1p(count))
    return math.sqrt(-2 * count * h**3 * math.log(delta)) + bonuses


def never_parted(x: Twins) -> bool:
    """Whether the first action is a maximiser in all K episodes."""
    return Fraction(x.epsilon) * (x.episodes + 1) <= 2


def on_twins(name: str, x: Twins, label: str) -> Comparison:
    """Each episode adds 1 to the left side. The paper's other slips are read in its favour."""
    k = float(x.episodes)
    p = _AnyConstant(3, 2, 1.0, k, x.delta, constant=x.constant)
    per_level = (k + 1) * x.delta
    bound, allowed = {
        "count-constraint": (_ceiling(k, k, x.delta), per_level),
        "count-bound": (p.count_bound(0), per_level),
        "gap-sum-bound": (p.gap_sum_bound(), 2 * p.levels * per_level),
        "regret-bound": (p.regret_bound(), p.failure_probability()),
    }[name]
    return at_most(k, bound, given=never_parted(x) and allowed < 1, trivial=bound >= 2 * k, label=label)


def pooled_floor(repeats: float) -> float:
    """The least prediction for the worse action, which is worth 0, in the last phase."""
    return repeats * (repeats - 1) / (repeats + 1) ** 2 * repeats / (2 * repeats + 1)


def when_pooled(x: Pooled) -> Comparison:
    n = float(x.repeats)
    locked = pooled_floor(n) > 1 / 4 + 2 * lsvi_radius(3, 2, 3 * n, x.delta) / math.sqrt(n)
    given, bound = locked and (3 * n + 1) * x.delta < 1, _ceiling(n, 3 * n, x.delta)
    return at_most(n * pooled_floor(n), bound, given=given, trivial=bound >= 2 * n, label="overestimates")


def stays_misled(repeats: int, beta: float) -> bool:
    """Whether the worse action has the larger Q^k throughout the last phase."""
    return 9 * beta / math.sqrt(repeats) + 543 / repeats < 2


def when_misled(x: Misled) -> Comparison:
    """Each episode of the last phase adds H = 2 to the first step's sum of gaps."""
    p = _AnyConstant(3, 2, 2.0, 4.0 * x.repeats, x.delta, constant=x.constant)
    given, bound = stays_misled(x.repeats, lsvi_radius(3, 2, p.episodes, x.delta)), p.gap_sum_bound()
    trivial, label = bound >= p.horizon * p.episodes, "sum of gaps on one history"
    return at_most(2.0 * x.repeats, bound, given=given, trivial=trivial, label=label)
