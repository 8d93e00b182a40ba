"""Appendix E: three standard lemmas. They are those of `properties.lemmas`, under the paper's numbers."""

from properties import lemmas
from properties.harness import claim

from .shared.notation import with_remark

azuma = claim(
    "azuma",
    source="Lemma E.1",
    formula=lemmas.azuma.formula,
    over=lemmas.azuma.settings,
)(lemmas.azuma.function)


azuma_sampled = claim(
    "azuma",
    source="Lemma E.1",
    formula=azuma.formula,
    failure_probability=lambda x: x.delta,
    over=lemmas.azuma_sampled.settings,
)(lemmas.azuma_sampled.function)


_TRANSPOSE = "The paper prints XᵀX in V_t, a number that cannot be added to a matrix; it is read as XXᵀ."
log_det_potential = claim(
    "log-det-potential",
    source="Lemma E.2",
    formula=lemmas.log_det_potential.formula,
    over=[with_remark(setting, _TRANSPOSE) for setting in lemmas.log_det_potential.settings],
)(lemmas.log_det_potential.function)


freedman = claim(
    "freedman",
    source="Lemma E.3",
    formula=lemmas.freedman.formula,
    over=lemmas.freedman.settings,
)(lemmas.freedman.function)
