"""(6.6) and (6.7): an overestimate is at most the noise and the bonuses of the later steps."""

from collections.abc import Iterator

import numpy as np

from properties.harness import Comparison, Erratum, at_most, claim, equal
from properties.runs import Episodes

from ..rechecks import recheck
from ..shared.algorithm_1 import LSVI_SHARP, LSVI_SHORT, LSVI_STEPS, ONE_EPISODE
from ..shared.notation import LSVI, NO_EFFECT
from ..shared.symbols import BACKUP, FROM_0, SYMBOLIC_EFFORT, Number, array, entries, loosened, mean, part
from .equations_6_4_and_6_5 import AXES, Subsequences, epsilon

MISSING_MIN = Erratum(
    "typo",
    "The first equality of (6.6) leaves out the min{·, H} of Algorithm 1.",
    "Write ≤ for =.",
    title="= for ≤ in (6.6)",
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)


@claim(
    "value-before-clip",
    source="(6.6)",
    formula=r"Q_h^k(s_h^k, a_h^k) = \langle \phi, w_h^k \rangle + \beta \|\phi\|_{(\Lambda_h^k)^{-1}}",
    over=LSVI_SHORT.but(erratum=MISSING_MIN, pinned=[ONE_EPISODE], recheck=recheck),
    reading="printed",
)
def printed_value_before_clip(x: Episodes) -> Comparison:
    """At the pair visited, Q^k equals the prediction plus the bonus."""
    return equal(x.taken(x.q), x.taken(x.prediction + x.bonus))


@claim(
    "value-before-clip",
    source="(6.6)",
    formula=r"Q_h^k(s_h^k, a_h^k) \le \langle \phi, w_h^k \rangle + \beta \|\phi\|_{(\Lambda_h^k)^{-1}}",
    over=LSVI_SHARP,
    reading="repaired",
)
def value_before_clip(x: Episodes) -> Comparison:
    """At the pair visited, Q^k is at most the prediction plus the bonus."""
    return at_most(x.taken(x.q), x.taken(x.prediction + x.bonus))


@claim(
    "overestimate-recursion",
    source="(6.6)",
    formula=r"(Q_h^k - Q_h^{\pi_k})(s_h^k, a_h^k) \le (Q_{h+1}^k - Q_{h+1}^{\pi_k})(s_{h+1}^k, a_{h+1}^k) + \epsilon_h^k + 2\beta \|\phi\|_{\Lambda^{-1}}",
    uses=["confidence-set", "value-before-clip", "estimation-error"],
    over=LSVI_STEPS,
)
def overestimate_recursion(x: Episodes) -> Comparison:
    """Given the confidence event, a step's overestimate is at most the next one's, plus ε and two bonuses.
    The printed P_h is read as that of the step in question."""
    over, bonus = x.taken(x.q - x.q_policy), x.taken(x.bonus)
    later = np.pad(over[:, 1:], ((0, 0), (0, 1)))
    given = x.radius <= x.beta[:, None]
    return at_most(over, later + epsilon(x) + 2 * bonus, given=given, trivial=bonus == 0)


@claim(
    "overestimate-recursion",
    source="(6.6)",
    formula=overestimate_recursion.formula,
    uses=["confidence-set", "value-before-clip", "estimation-error"],
    over=part(
        "fixed sizes S = 2",
        "Two next states, any H and any values, with the cap at H. That the error is within the bonus is "
        "assumed.",
        BACKUP | entries("own", FROM_0, 2),
        LSVI,
        "repaired",
    ),
    neighbour=loosened(lambda **x: overestimate_recursion_on_symbols(**x), "bonus", 1.05),
    effort=2 * SYMBOLIC_EFFORT,
)
def overestimate_recursion_on_symbols(
    horizon: Number, r: Number, p: Number, error: Number, bonus: Number, **x: Number
) -> Iterator[Comparison]:
    """If the prediction errs by at most the bonus, a step's overestimate is at most the next one's, plus ε and
    two bonuses, whichever state comes next."""
    v, own = array(x, "v"), array(x, "own")
    q = np.minimum(r + mean(p, v) + error + bonus, horizon)
    for s, later in enumerate(v - own):
        noise = mean(p, v - own) - later
        yield at_most(
            q - (r + mean(p, own)), later + noise + 2 * bonus, given=abs(error) <= bonus, label=f"s′={s}"
        )


@claim(
    "overestimate-sum",
    source="(6.7)",
    formula=r"\sum_{i=1}^{K'} (Q_h^{k_i} - Q_h^{\pi_{k_i}}) \le \sum_{i=1}^{K'} \sum_{h'=h}^H \big(\epsilon_{h'}^{k_i} + 2\beta \|\phi_{h'}^{k_i}\|_{\Lambda^{-1}}\big)",
    uses=["overestimate-recursion"],
    over=LSVI_STEPS,
)
def overestimate_sum(x: Episodes) -> Comparison:
    """Given the confidence event, the overestimates sum to at most the noise plus twice the bonuses."""
    c = Subsequences(x)
    return at_most(c.overestimate, c.noise + c.bonuses, given=c.confident, trivial=c.size == 0, axes=AXES)
