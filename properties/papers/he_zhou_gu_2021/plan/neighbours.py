"""False variants of the statements. Refuting one shows that its check could have failed."""

from dataclasses import replace
from typing import Any

import numpy as np

from properties.harness import Comparison, Neighbour, at_most, equal
from properties.harness.declare.claim import Claim
from properties.runs import Episodes

from ..instances import Regression
from ..quantities.remarks import fresh_values
from ..statements.appendix_d import printed_value_expansion
from ..statements.section_4 import doubling_price
from ..statements.section_6_1 import regret_within_gaps


def without_the_log(x: Regression, rng: np.random.Generator) -> Comparison:
    bias = np.sqrt(x.ridge) * np.linalg.norm(x.truth)
    return at_most(x.errors(rng), x.horizon / 2 * np.sqrt(len(x.truth)) + bias)


def wider_event(statement: Claim) -> Neighbour:
    def variant(x: Episodes) -> Any:
        x.radius = x.radius / 1.25
        return statement(x)

    return Neighbour("given the confidence event at 1.25β only", variant=variant)


LARGER_DELTA = Neighbour("δ = 1/(2(K+1)H³)", alter=lambda x: replace(x, delta=x.delta * x.episodes))
PLAIN_DOUBLING = Neighbour("K → 2K in place of K → K²", variant=lambda x: doubling_price(x, "double"))
FIRST_BETA = Neighbour(
    "every restart keeps the first β",
    variant=lambda x: equal(x.q, fresh_values(x, lambda run, _: run.radius(run.first))),
)
NO_SLACK = Neighbour("regret at most the sum of gaps", variant=lambda x: regret_within_gaps(x, 1, 0))
ANY_ACTION = Neighbour("the inequality for a* too", unconditional=True)
ANYWHERE = Neighbour("at every step and state", unconditional=True)
LARGER_GAP = Neighbour("gap_min up to 2/(3dH)", alter=lambda x: replace(x, gap=2 * x.gap))
TOLD = Neighbour("an agent that is told μ", alter=lambda x: replace(x, learner="told μ"))
NO_BONUS = Neighbour("without the bonus", variant=lambda x: at_most(x.q, x.backup))
NO_LOG = Neighbour("H√d/2 as the term for the noise", variant=without_the_log)
FEWER_EPISODES = Neighbour(
    "a twelfth of the least K", alter=lambda x: replace(x, episodes=max(x.episodes // 12, 1))
)
THIRD_OF_THE_RIDGE = Neighbour("λ = 1/3", alter=lambda run: replace(run, ridge=1 / 3))
HALF_THE_RIDGE = Neighbour("half the paper's λ", alter=lambda run: replace(run, ridge=run.task().ridge / 2))
WITH_THE_CLIP = Neighbour("the same with Q^k clipped", alter=lambda run: replace(run, clip=True))
CLIP_ON_ONE_SIDE = Neighbour("without the clip on the right", variant=printed_value_expansion.function)
