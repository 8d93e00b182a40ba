"""Lemma B.1: the confidence event of UCRL-VTR, as in Lemma 6.4. As printed it fails by `NO_CLIP`."""

from properties.harness import claim

from ..section_6 import lemma_6_4
from ..shared.algorithm_2 import NOT_OPTIMISTIC, VTR_LARGER, VTR_LONG, VTR_SHARP, VTR_SHORT
from ..shared.notation import with_remark

confidence_set = claim(
    "confidence-set",
    source="Lemma B.1",
    formula=r"\|\theta_{k,h} - \theta_h\|_{\Sigma_h^k} \le \beta_k",
    uses=["value-range", "linear-expectation", "self-normalised-bound", "radius-covers-bound"],
    failure_probability=lambda run: run.delta,
    over=[
        NOT_OPTIMISTIC.but(effort=15),  # few models lose optimism
        VTR_SHORT,
        with_remark(
            VTR_LONG,
            "The radius is slack, by the factor 4 and the extra logarithm and because it allows for noise of size H.",
        ),
        VTR_LARGER,
    ],
)(lemma_6_4.confidence_set.function)


confidence_given_noise = claim(
    "confidence-set",
    source="Lemma B.1",
    formula=r"\beta_{\text{needed}} \le \Big\|\sum_{i<k} \phi^i \eta^i\Big\|_{\Lambda^{-1}} + \sqrt{\lambda}\,\|\bar w\|_2",
    over=VTR_SHARP,
    reading="repaired",
)(lemma_6_4.confidence_given_noise.function)
