"""(D.2) to (D.4): Q^k is the true backup, plus the bonus, plus an error that the bonus covers.

(D.3) is right for Algorithm 2 as printed. The clip that repairs the algorithm changes it.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linrl.arrays import Floats
from properties.harness import Comparison, Erratum, Neighbour, at_most, claim, equal
from properties.runs import Episodes

from ..rechecks import recheck
from ..section_6.lemma_6_5 import wider_event
from ..shared.algorithm_2 import VTR_SHARP, VTR_UNCLIPPED, overconfident
from ..shared.notation import NO_EFFECT, ONE_CHARACTER, VTR
from ..shared.symbols import (
    FROM_0,
    PLANE,
    REAL,
    Number,
    array,
    determinant,
    entries,
    form,
    part,
    squared_width,
)

SUM_FOR_PRODUCT = Erratum(
    "typo",
    "The two norms are added where Cauchy–Schwarz multiplies them.",
    "Write × for +.",
    title="+ for × in (D.4)",
    reading=ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)


WITH_THE_CLIP = Neighbour("the same with Q^k clipped", alter=lambda run: replace(run, clip=True))


def in_the_set(x: Episodes) -> np.ndarray:
    """Whether θ_h is in the confidence set, for each episode of `x` and each step."""
    return x.radius <= x.beta[:, None]


def _true_prediction(x: Episodes) -> Floats:
    """⟨φ_V, θ_h⟩."""
    return np.einsum("satd,nht,nhd->nhsa", x.model.features, x.v[:, 1:], x.truth, optimize=True)


@claim(
    "linear-expectation",
    source="(D.2)",
    formula=r"[\mathbb{P}_h V_{h+1}^k](s,a) = \langle \phi_{V_{h+1}^k}(s,a), \theta_h \rangle",
    over=VTR_UNCLIPPED,
)
def linear_expectation(x: Episodes) -> Comparison:
    """The expected next value is linear in the value-weighted features."""
    return equal(
        x.backup - x.model.rewards, _true_prediction(x), trivial=x.widths == 0, scale=np.abs(x.v).max() + 1
    )


@claim(
    "linear-expectation",
    source="(D.2)",
    formula=linear_expectation.formula,
    over=part(
        "fixed sizes S = d = 3",
        "Three next states and three features, with any entries.",
        entries("phi", REAL, 3, 3) | entries("theta", REAL, 3) | entries("v", REAL, 3),
        VTR,
    ),
)
def linear_expectation_on_symbols(**x: Number) -> Comparison:
    """The expected next value is linear in the value-weighted features."""
    phi, theta, v = array(x, "phi"), array(x, "theta"), array(x, "v")
    return equal((phi @ theta) @ v, (v @ phi) @ theta)


def _unclipped(x: Episodes) -> Floats:
    return x.backup + x.bonus + (x.prediction - x.model.rewards - _true_prediction(x))


@claim(
    "value-expansion",
    source="(D.3)",
    formula=r"Q_h^k = r + \mathbb{P}_h V_{h+1}^k + \beta_k \|\phi_V\|_{\Sigma^{-1}} + \phi_V^\top(\theta_{k,h} - \theta_h)",
    uses=["linear-expectation"],
    over=VTR_UNCLIPPED,
    neighbour=WITH_THE_CLIP,
)
def printed_value_expansion(x: Episodes) -> Comparison:
    """Q^k is the true backup plus the bonus plus the estimation error."""
    return equal(x.q, _unclipped(x), trivial=x.widths == 0)


@claim(
    "value-expansion",
    source="(D.3)",
    formula=r"Q_h^k = \text{clip}_{[0,H]}\big(r + \mathbb{P}_h V_{h+1}^k + \beta_k \|\phi_V\|_{\Sigma^{-1}} + \phi_V^\top(\theta_{k,h} - \theta_h)\big)",
    uses=["linear-expectation"],
    over=VTR_SHARP,
    neighbour=Neighbour("without the clip on the right", variant=printed_value_expansion.function),
)
def value_expansion(x: Episodes) -> Comparison:
    """Q^k is the true backup plus the bonus plus the estimation error, clipped to [0, H]."""
    return equal(x.q, np.clip(_unclipped(x), 0, x.horizon), trivial=x.widths == 0)


def _error_within_bonus(x: Episodes, middle: Floats) -> Iterator[Comparison]:
    trivial = x.widths == 0
    yield at_most(x.error, middle, trivial=trivial, label="first inequality")
    yield at_most(middle, x.bonus, given=in_the_set(x), trivial=trivial, label="second inequality")


@claim(
    "cauchy-schwarz",
    source="(D.4)",
    formula=r"|\phi_V^\top(\theta_{k,h} - \theta_h)| \le \|\phi_V\|_{\Sigma^{-1}} + \|\theta_{k,h} - \theta_h\|_\Sigma \le \beta_k \|\phi_V\|_{\Sigma^{-1}}",
    over=VTR_UNCLIPPED.but(
        erratum=SUM_FOR_PRODUCT, pinned=[replace(overconfident(), episodes=1)], recheck=recheck
    ),
)
def printed_cauchy_schwarz(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, the error is at most the sum of the two norms, which is at most the bonus."""
    return _error_within_bonus(x, x.widths + x.radius[..., None, None])


@claim(
    "cauchy-schwarz",
    source="(D.4)",
    formula=r"|\phi_V^\top(\theta_{k,h} - \theta_h)| \le \|\phi_V\|_{\Sigma^{-1}} \|\theta_{k,h} - \theta_h\|_\Sigma \le \beta_k \|\phi_V\|_{\Sigma^{-1}}",
    uses=["confidence-set"],
    over=VTR_SHARP,
    neighbour=wider_event(lambda x: cauchy_schwarz(x)),
)
def cauchy_schwarz(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, the error is at most the product of the two norms, which is at most the bonus."""
    return _error_within_bonus(x, x.widths * x.radius[..., None, None])


@claim(
    "cauchy-schwarz",
    source="(D.4)",
    formula=cauchy_schwarz.formula,
    uses=["confidence-set"],
    over=part(
        "fixed sizes d = 2",
        "Every 2 × 2 matrix Σ ⪰ I, and any φ_V, error and β.",
        PLANE | entries("error", REAL, 2) | {"beta": FROM_0},
        VTR,
        "repaired",
    ),
)
def cauchy_schwarz_on_symbols(beta: Number, **x: Number) -> Iterator[Comparison]:
    """In the confidence set, the error is at most the product of the two norms, which is at most the bonus."""
    (a, b), c, phi, error = array(x, "diagonal"), x["corner"], array(x, "phi"), array(x, "error")
    gram = np.array([[a, c], [c, b]])
    width, distance = squared_width(gram, phi), form(gram, error)
    definite = determinant(gram) >= 1
    yield at_most((phi @ error) ** 2, width * distance, given=definite, label="first inequality, squared")
    yield at_most(
        width * distance,
        beta**2 * width,
        given=definite & (distance <= beta**2),
        label="second inequality, squared",
    )
