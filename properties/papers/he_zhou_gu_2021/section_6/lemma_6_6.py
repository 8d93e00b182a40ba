"""Lemma 6.6: the elliptical potential, along any subset of the episodes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from linrl.arrays import Floats
from properties.harness import Comparison, Erratum, Neighbour, Setting, at_most, claim, equal
from properties.runs import Episodes, runs

from ..rechecks import recheck
from ..shared.algorithm_1 import LINEAR_RUNS, PRINTED_LINEAR, RADII, printed_linear_mdps, small_ridge
from ..shared.notation import LSVI, SHARED_EFFORT
from ..shared.symbols import PLANE, UNIT, Number, array, determinant, part, scaled, squared_width

SMALL_RIDGE = Erratum(
    "missing hypothesis",
    "Lemma 6.6 puts no condition on λ, but its proof calls Lemma E.2, which needs λ ≥ 1. For small λ a "
    "single term, 1/λ, exceeds the bound.",
    "Require λ ≥ 1.",
    title="Lemma 6.6 needs λ ≥ 1",
    reading="λ is read as free, since the lemma's bound is written in terms of it.",
    effect="None: Theorem 4.4 sets λ = 1.",
    minor=True,
    harmless=True,
)


THIRD_OF_THE_RIDGE = Neighbour("λ = 1/3", alter=lambda run: replace(run, ridge=1 / 3))

ANY_RIDGE = Setting(
    runs(printed_linear_mdps(), ridge=st.integers(-2, 6).map(lambda n: 2.0**-n)),
    "any ridge",
    f"{PRINTED_LINEAR}; up to 200 episodes at the paper's β, with λ from 1/64 to 4.",
    agent=LSVI,
    constants="scaled",
)

RIDGE_AT_LEAST_1 = Setting(
    runs(printed_linear_mdps(), beta=RADII, ridge=st.sampled_from([1.0, 1.5, 2.0, 8.0])),
    "ridge at least 1",
    f"{PRINTED_LINEAR}; up to 200 episodes with λ from 1 to 8. The lemma does not involve β; a small one "
    "makes the agent vary its actions.",
    agent=LSVI,
    reading="repaired",
    constants="scaled",
    neighbour=THIRD_OF_THE_RIDGE,
    pinned=LINEAR_RUNS,
    effort=SHARED_EFFORT,
)


LARGEST_SUBSET = 256
"""Every subset of up to this many episodes is covered; of larger ones, the initial segments."""


@claim(
    "elliptical-potential",
    source="Lemma 6.6",
    formula=r"\sum_{i=1}^k \|\phi_h^{c_i}\|^2_{(\Lambda_h^{c_i})^{-1}} \le 2d\log\frac{\lambda + k}{\lambda}",
    uses=["value-range", "log-det-potential"],
    over=[ANY_RIDGE.but(erratum=SMALL_RIDGE, pinned=[small_ridge()], recheck=recheck), RIDGE_AT_LEAST_1],
)
def elliptical_potential(x: Episodes) -> Iterator[Comparison]:
    """At each step, the squared widths of any k of the episodes sum to at most 2d log(1 + k/λ), or for
    UCRL-VTR 2d log(1 + k)."""

    def compare(sums: Floats, size: np.ndarray, axes: str) -> Comparison:
        bound = 2 * x.dimension * np.log1p(size / x.ridge if x.linear else size)
        return at_most(sums, bound[:, None], trivial=sums == 0, axes=axes)

    squares = x.taken(x.widths) ** 2
    yield compare(x.so_far("squares", squares), x.k, "k h")
    largest = x.largest("squares", squares, LARGEST_SUBSET)
    if x.final:  # the worst subset of each size holds the largest terms
        sums = np.cumsum(np.insert(largest, 0, 0, axis=0), axis=0)
        yield compare(sums, np.arange(len(sums)), "size h")


@claim(
    "elliptical-potential",
    source="Lemma 6.6",
    formula=r"\|\phi\|_{\Lambda^{-1}}^2 \le 2\log\frac{\det(\Lambda + \phi\phi^\top)}{\det\Lambda}",
    uses=["value-range", "log-det-potential"],
    over=part(
        "fixed sizes d = 2, one step",
        "One term of the sum, for every 2 × 2 matrix Λ ⪰ I. Adding the terms and bounding the last "
        "determinant are not covered.",
        PLANE | {"square": UNIT},
        LSVI,
        "repaired",
    ),
    neighbour=Neighbour("squared widths up to 2.6", alter=lambda x: scaled(x, "square", 2.6)),
)
def potential_step_on_symbols(**x: Number) -> Iterator[Comparison]:
    """Adding φφᵀ to Λ multiplies its determinant by 1 + w, for the squared width w, and w ≤ 2 log(1 + w) if w ≤ 1."""
    (a, b), c, phi = array(x, "diagonal"), x["corner"], array(x, "phi")
    gram = np.array([[a, c], [c, b]])
    width = squared_width(gram, phi)
    before, after = determinant(gram), determinant(gram + np.outer(phi, phi))
    yield equal(after, before * (1 + width), given=before >= 1, label="determinant")
    yield at_most(x["square"], 2 * np.log(1 + x["square"]), label="any squared width up to 1")
