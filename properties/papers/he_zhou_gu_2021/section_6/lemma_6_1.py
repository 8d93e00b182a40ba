"""Lemma 6.1: with high probability, the regret is at most about twice the sum of gaps."""

import math
from collections.abc import Iterator

from properties.harness import Comparison, Neighbour, at_most, claim
from properties.runs import Episodes, Run

from ..shared.settings import LONGER_RUNS


def regret_within_gaps(x: Episodes, factor: float, slack: float) -> Iterator[Comparison]:
    """Compare the regret of the run `x` with `factor` times its sum of gaps, plus `slack`."""
    regret, gap_sum = x.so_far("regret", x.regret), x.so_far("gaps", x.taken(x.run.gaps).sum(axis=1))
    trivial = x.model.deterministic or x.last * x.optimal.v.max() <= slack
    yield at_most(regret, factor * gap_sum + slack, given=x.k == x.run.episodes, trivial=trivial)


def total_steps(run: Run) -> int:
    """T = KH, for `run`."""
    return run.episodes * run.model.horizon


NO_SLACK = Neighbour("regret at most the sum of gaps", variant=lambda x: regret_within_gaps(x, 1, 0))


@claim(
    "regret-from-gaps",
    source="Lemma 6.1",
    formula=r"\text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h(s_h^k, a_h^k) + \frac{16H^2\tau}{3} + 2",
    uses=[
        "conditional-regret",
        "gap-variance",
        "martingale-floor",
        "regret-peeling",
        "freedman",
        "peeled-deviation",
        "freedman-inversion",
        "solving-for-regret",
    ],
    failure_probability=lambda run: math.ceil(math.log(total_steps(run))) * run.delta,
    over=LONGER_RUNS,
    neighbour=NO_SLACK,
)
def regret_from_gaps(x: Episodes) -> Iterator[Comparison]:
    """With probability 1 − ⌈log T⌉e^(−τ), the regret is at most twice the sum of gaps plus 16H²τ/3 + 2."""
    return regret_within_gaps(x, 2, 16 * x.horizon**2 * math.log(1 / x.run.delta) / 3 + 2)
