"""Lemma 6.5: optimism. It is stated with its probability, and as a core that holds at any β."""

from collections.abc import Callable
from typing import Any

import numpy as np

from properties.harness import Comparison, Neighbour, at_least, claim
from properties.runs import Episodes

from ..shared.algorithm_1 import LSVI_LARGER, LSVI_LONG, LSVI_SHARP, LSVI_SHORT, SIGNED_RUNS
from ..shared.notation import LSVI
from ..shared.symbols import BACKUP, FROM_0, Number, array, entries, largest, mean, part


def wider_event(function: Callable[[Episodes], Any]) -> Neighbour:
    """The claim `function`, given a confidence event whose radius is a quarter larger."""

    def variant(x: Episodes) -> Any:
        x.radius = x.radius / 1.25
        return function(x)

    return Neighbour("given the confidence event at 1.25β only", variant=variant)


@claim(
    "optimism",
    source="Lemma 6.5",
    formula=r"Q_h^k(s,a) \ge Q_h^*(s,a)",
    uses=["confidence-set", "optimism-step"],
    failure_probability=lambda run: run.delta,
    over=[SIGNED_RUNS, LSVI_SHORT, LSVI_LONG, LSVI_LARGER],
)
def optimism(x: Episodes) -> Comparison:
    """With probability 1 − δ, Q^k ≥ Q* at every step, state and action of every episode."""
    trivial = (x.q == x.horizon) | (x.widths == 0) | x.settled[..., None, None]
    return at_least(x.q, x.optimal.q, trivial=trivial)


@claim(
    "optimism",
    source="Lemma 6.5",
    formula=r"\text{confidence event} \implies Q_h^k(s,a) \ge Q_h^*(s,a)",
    over=LSVI_SHARP,
    reading="repaired",
    neighbour=wider_event(lambda x: optimism_given_confidence(x)),
)
def optimism_given_confidence(x: Episodes) -> Comparison:
    """At any β, Q^k ≥ Q* wherever the confidence event holds from that step on."""
    trivial = (x.q == x.horizon) | (x.widths == 0)
    return at_least(x.q, x.optimal.q, given=x.confident, trivial=trivial)


@claim(
    "optimism",
    source="Lemma 6.5",
    formula=r"V_{h+1}^k \ge V_{h+1}^* \implies Q_h^k \ge Q_h^*",
    uses=["confidence-set", "optimism-step"],
    over=part(
        "fixed sizes S = 2, one step",
        "One step of the induction, for an action with two next states, for any H and any "
        "bonus. Q^k is capped at H. That the error is within the bonus is assumed.",
        BACKUP | entries("optimal", FROM_0, 2),
        LSVI,
        "repaired",
    ),
)
def optimism_on_symbols(
    horizon: Number, r: Number, p: Number, error: Number, bonus: Number, **x: Number
) -> Comparison:
    """If V^k ≥ V* at the next step, where V* ≤ H − 1, and the prediction errs by at most the bonus, then Q^k ≥ Q*."""
    v, optimal = array(x, "v"), array(x, "optimal")
    given = (largest(optimal - v) <= 0) & (largest(optimal) <= horizon - 1) & (abs(error) <= bonus)
    return at_least(np.minimum(r + mean(p, v) + error + bonus, horizon), r + mean(p, optimal), given=given)
