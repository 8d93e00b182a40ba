"""(6.4) and (6.5): the episodes that Lemma 6.2 counts, and a floor under their overestimates."""

from functools import cached_property

import numpy as np

from linrl.arrays import Bools, Floats
from properties.harness import Comparison, at_least, claim
from properties.runs import Episodes
from properties.runs.layout import onwards

from ..shared.algorithm_1 import LSVI_STEPS
from ..shared.notation import LSVI
from ..shared.symbols import FROM_0, REAL, Number, array, entries, largest, part
from .lemma_6_2 import ShortEpisodes

AXES = "k h n"


class Subsequences(ShortEpisodes):
    """The episodes k₁ < k₂ < … of (6.4) and (D.7), with the sums over them that the proofs bound."""

    def sum(self, name: str, terms: Floats) -> Floats:
        """The sum over the subsequence of `terms` (episodes, H), carried between blocks under `name`."""
        return self.x.so_far(name, self._chosen * terms[..., None])

    def sum_onwards(self, name: str, terms: Floats) -> Floats:
        """The same as `sum` of `name` and `terms`, but also over the steps from h on."""
        return self.sum(name, onwards(terms))

    @cached_property
    def confident(self) -> Bools:
        """Whether the confidence event has held, from step h on, in every episode of the subsequence."""
        return self.x.so_far("confident", self.x.confident[..., None] | ~self._chosen, np.logical_and)

    @cached_property
    def overestimate(self) -> Floats:
        """The sum of Q^k − Q^{π_k} at the pairs visited."""
        return self.sum("overestimate", self.x.taken(self.x.q) - self.x.taken(self.x.q_policy))

    @cached_property
    def noise(self) -> Floats:
        """The sum of ε from step h on."""
        return self.sum_onwards("ε", epsilon(self.x))

    @cached_property
    def bonuses(self) -> Floats:
        """The sum of twice the bonus from step h on."""
        return self.sum_onwards("bonuses", 2 * self.x.taken(self.x.bonus))

    @cached_property
    def noise_bound(self) -> Floats:
        """√(2K′H³ log(1/δ))."""
        return np.sqrt(2 * self.size * self.x.horizon**3 * np.log(1 / self.x.run.delta))

    @cached_property
    def bonus_bound(self) -> Floats:
        """2Hβ √(2K′d log(K′+1)), with the β of the last episode."""
        potential = 2 * self.x.dimension * np.log1p(self.size)
        return 2 * self.x.horizon * self.x.beta[:, None, None] * np.sqrt(self.size * potential)


def epsilon(x: Episodes) -> Floats:
    """ε_h^k (episodes, H) in the run `x`: the expected V^k − V^{π_k} at the next state, less the value met."""
    return x.taken(x.backup - x.q_policy) - x.visited(x.v - x.v_policy)[:, 1:]


@claim(
    "overestimate-floor",
    source="(6.5)",
    formula=r"\sum_{i=1}^{K'} (Q_h^{k_i} - Q_h^{\pi_{k_i}})(s_h^{k_i}, a_h^{k_i}) \ge 2^n \text{gap}_{\min} K'",
    uses=["optimism"],
    over=LSVI_STEPS,
)
def overestimate_floor(x: Episodes) -> Comparison:
    """Given the confidence event, the K′ episodes that are 2ⁿ gap_min short each overestimate by that much."""
    c = Subsequences(x)
    return at_least(c.overestimate, c.thresholds * c.size, given=c.confident, trivial=c.size == 0, axes=AXES)


@claim(
    "overestimate-floor",
    source="(6.5)",
    formula=r"(Q_h^k - Q_h^{\pi_k})(s_h^k, a_h^k) \ge 2^n \text{gap}_{\min}",
    uses=["optimism"],
    over=part(
        "fixed sizes A = 3, one episode",
        "One term of the sum, at a state with three actions, for any values. Optimism is assumed.",
        {"own": REAL, "threshold": FROM_0} | entries("q", REAL, 3) | entries("optimal", REAL, 3),
        LSVI,
    ),
)
def overestimate_floor_on_symbols(own: Number, threshold: Number, **x: Number) -> Comparison:
    """If Q^k ≥ Q*, a greedy action whose Q^{π_k} is 2ⁿ gap_min short of V* is overestimated by that much."""
    q, optimal = array(x, "q"), array(x, "optimal")
    given = (q[0] >= largest(q)) & (largest(optimal - q) <= 0) & (largest(optimal) - own >= threshold)
    return at_least(q[0] - own, threshold, given=given)
