"""(D.5) and (D.6): the two-sided bound on Q^k, and from it one step of optimism.

Both are right for Algorithm 2 as printed. The clip that repairs the algorithm adds a minimum to each.
"""

from collections.abc import Iterator

import numpy as np

from linrl.arrays import Floats
from properties.harness import Comparison, at_least, at_most, claim
from properties.runs import Episodes

from ..section_6.lemma_6_5 import wider_event
from ..shared.algorithm_2 import VTR_SHARP, VTR_UNCLIPPED
from ..shared.notation import VTR
from ..shared.symbols import FROM_0, REAL, SIZE, SYMBOLIC_EFFORT, Number, loosened, part
from .equations_d_2_to_d_4 import WITH_THE_CLIP, in_the_set


def _sandwiched(x: Episodes, floor: Floats) -> Iterator[Comparison]:
    given, flat, ceiling = in_the_set(x), x.widths == 0, x.backup + 2 * x.bonus
    above_the_clip = x.run.clip & (ceiling >= x.horizon)
    yield at_most(floor, x.q, given=given, trivial=flat, label="lower")
    yield at_most(x.q, ceiling, given=given, trivial=flat | above_the_clip, label="upper")


@claim(
    "value-sandwich",
    source="(D.5)",
    formula=r"r + \mathbb{P}_h V_{h+1}^k \le Q_h^k \le r + \mathbb{P}_h V_{h+1}^k + 2\beta_k \|\phi_V\|_{\Sigma^{-1}}",
    uses=["value-expansion", "cauchy-schwarz"],
    over=VTR_UNCLIPPED,
    neighbour=WITH_THE_CLIP,
)
def printed_value_sandwich(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, Q^k lies between the true backup and that plus twice the bonus."""
    return _sandwiched(x, x.backup)


@claim(
    "value-sandwich",
    source="(D.5)",
    formula=r"\min\{H,\ r + \mathbb{P}_h V_{h+1}^k\} \le Q_h^k \le r + \mathbb{P}_h V_{h+1}^k + 2\beta_k \|\phi_V\|_{\Sigma^{-1}}",
    uses=["value-expansion", "cauchy-schwarz"],
    over=VTR_SHARP,
    neighbour=wider_event(lambda x: value_sandwich(x)),
)
def value_sandwich(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, Q^k is at least the true backup or H, and at most the backup plus twice the bonus."""
    return _sandwiched(x, np.minimum(x.backup, x.horizon))


@claim(
    "value-sandwich",
    source="(D.5)",
    formula=value_sandwich.formula,
    uses=["value-expansion", "cauchy-schwarz"],
    over=part(
        "one step, from (D.3) and (D.4)",
        "Any H, bonus and non-negative backup. The expansion (D.3) and the bound (D.4) are assumed.",
        {"horizon": SIZE, "backup": FROM_0, "error": REAL, "bonus": FROM_0},
        VTR,
        "repaired",
    ),
    neighbour=loosened(lambda **x: value_sandwich_on_symbols(**x), "bonus", 1.05),
    effort=2 * SYMBOLIC_EFFORT,
)
def value_sandwich_on_symbols(
    horizon: Number, backup: Number, error: Number, bonus: Number
) -> Iterator[Comparison]:
    """If the prediction errs by at most the bonus, the clipped Q^k is at least the true backup or H, and at most
    the backup plus twice the bonus."""
    q, given = np.minimum(np.maximum(backup + bonus + error, 0), horizon), abs(error) <= bonus
    yield at_least(q, np.minimum(backup, horizon), given=given, label="lower")
    yield at_most(q, backup + 2 * bonus, given=given, label="upper")


def _excess_at_least(x: Episodes, cap: Floats | float) -> Comparison:
    excess = np.minimum(np.einsum("hsat,nht->nhsa", x.model.transitions, x.v[:, 1:] - x.optimal.v[1:]), cap)
    return at_least(x.q - x.optimal.q, excess, given=in_the_set(x), trivial=x.widths == 0)


@claim(
    "optimism-step",
    source="(D.6)",
    formula=r"Q_h^k - Q_h^* \ge \mathbb{P}_h(V_{h+1}^k - V_{h+1}^*)",
    uses=["value-sandwich", "bellman-optimality"],
    over=VTR_UNCLIPPED,
    neighbour=WITH_THE_CLIP,
)
def printed_optimism_step(x: Episodes) -> Comparison:
    """In the confidence set, Q^k exceeds Q* by at least the expected excess of V^k over V*."""
    return _excess_at_least(x, np.inf)


@claim(
    "optimism-step",
    source="(D.6)",
    formula=r"Q_h^k - Q_h^* \ge \min\{H - Q_h^*,\ \mathbb{P}_h(V_{h+1}^k - V_{h+1}^*)\}",
    uses=["value-sandwich", "bellman-optimality"],
    over=VTR_SHARP,
    neighbour=wider_event(lambda x: optimism_step(x)),
)
def optimism_step(x: Episodes) -> Comparison:
    """In the confidence set, Q^k is H, or exceeds Q* by at least the expected excess of V^k over V*."""
    return _excess_at_least(x, x.horizon - x.optimal.q)
