"""Lemma B.3: the elliptical potential of UCRL-VTR, as in Lemma 6.6. As printed it fails by `NO_CLIP`."""

from dataclasses import replace

from properties.harness import Neighbour, Setting, claim
from properties.runs import runs
from properties.strategies import mixture_mdps

from ..section_6 import lemma_6_6
from ..shared.algorithm_1 import RADII
from ..shared.algorithm_2 import TOO_LARGE_VALUES, VTR_SHORT
from ..shared.notation import SHARED_EFFORT, VTR

HALF_THE_RIDGE = Neighbour("half the paper's λ", alter=lambda run: replace(run, ridge=run.task().ridge / 2))

VTR_PAPERS_RIDGE = Setting(
    runs(mixture_mdps(horizon=(2, 4)), beta=RADII),
    "small radius",
    "Mixture MDPs, Q^k clipped to [0, H]; up to 200 episodes at the paper's λ, β from 0.25 to 6.",
    agent=VTR,
    reading="repaired",
    effort=SHARED_EFFORT,
    constants="scaled",
    neighbour=HALF_THE_RIDGE,
)


elliptical_potential = claim(
    "elliptical-potential",
    source="Lemma B.3",
    formula=r"\sum_{i=1}^k \|\phi_{V}^{c_i}\|^2_{(\Sigma_h^{c_i})^{-1}} \le 2d\log(1 + k)",
    uses=["value-range", "log-det-potential"],
    over=[TOO_LARGE_VALUES, VTR_SHORT, VTR_PAPERS_RIDGE],
)(lemma_6_6.elliptical_potential.function)
