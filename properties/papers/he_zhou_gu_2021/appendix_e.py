"""Appendix E: three standard lemmas. Their claims are in `properties.lemmas`, and take the paper's numbers here."""

from dataclasses import replace

from properties import lemmas

from .shared.notation import noting

azuma = replace(lemmas.azuma, source="Lemma E.1")
azuma_sampled = replace(lemmas.azuma_sampled, source="Lemma E.1")

_TRANSPOSE = "The paper prints XᵀX in V_t, a number that cannot be added to a matrix; it is read as XXᵀ."
log_det_potential = replace(
    lemmas.log_det_potential,
    source="Lemma E.2",
    settings=tuple(noting(setting, _TRANSPOSE) for setting in lemmas.log_det_potential.settings),
)

freedman = replace(lemmas.freedman, source="Lemma E.3")
