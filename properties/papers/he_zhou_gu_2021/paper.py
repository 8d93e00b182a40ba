"""`PAPER`: every result, in the paper's order."""

from properties.harness import Paper, claims_of

from . import abstract, appendix_e
from .appendix_b import (
    hard_instance,
    hard_instance_gap,
    lemma_b_1,
    lemma_b_2,
    lemma_b_3,
    lemma_b_4,
    lemma_b_5,
    proof_of_theorem_4_6,
    proof_of_theorem_5_2,
    proof_of_theorem_5_4,
)
from .appendix_c import equations_c_3_to_c_5, proof_of_lemma_6_1, proof_of_lemma_6_3
from .appendix_d import (
    equations_d_2_to_d_4,
    equations_d_5_and_d_6,
    equations_d_8_to_d_12,
    proof_of_lemma_b_1,
    proof_of_lemma_b_4,
    proof_of_lemma_b_5,
)
from .experiments import EXPERIMENTS
from .section_6 import (
    equation_6_10,
    equation_6_11,
    equations_6_1_to_6_3,
    equations_6_4_and_6_5,
    equations_6_6_and_6_7,
    equations_6_8_and_6_9,
    lemma_6_1,
    lemma_6_2,
    lemma_6_3,
    lemma_6_4,
    lemma_6_5,
    lemma_6_6,
    proof_of_theorem_4_4,
)
from .sections_3_to_5 import (
    equation_3_1,
    remark_4_2,
    remark_4_5,
    remark_5_3,
    theorem_4_4,
    theorem_4_6,
    theorem_5_2,
    theorem_5_4,
)

TITLE = (
    "He, Zhou and Gu (2021), Logarithmic Regret for Reinforcement Learning with Linear Function Approximation"
)

RESULTS = (
    abstract,
    equation_3_1,
    remark_4_2,
    theorem_4_4,
    remark_4_5,
    theorem_4_6,
    theorem_5_2,
    remark_5_3,
    theorem_5_4,
    equations_6_1_to_6_3,
    lemma_6_1,
    lemma_6_2,
    lemma_6_3,
    proof_of_theorem_4_4,
    lemma_6_4,
    lemma_6_5,
    lemma_6_6,
    equations_6_4_and_6_5,
    equations_6_6_and_6_7,
    equations_6_8_and_6_9,
    equation_6_10,
    equation_6_11,
    hard_instance,
    hard_instance_gap,
    proof_of_theorem_4_6,
    lemma_b_1,
    lemma_b_2,
    lemma_b_3,
    lemma_b_4,
    lemma_b_5,
    proof_of_theorem_5_2,
    proof_of_theorem_5_4,
    equations_c_3_to_c_5,
    proof_of_lemma_6_1,
    proof_of_lemma_6_3,
    proof_of_lemma_b_1,
    equations_d_2_to_d_4,
    equations_d_5_and_d_6,
    equations_d_8_to_d_12,
    proof_of_lemma_b_4,
    proof_of_lemma_b_5,
    appendix_e,
)

UNCHECKED = {"Remark 4.3": "It is about the cost of estimating the transitions, and states no bound."}

PAPER = Paper("", TITLE, claims_of(*RESULTS), unchecked=UNCHECKED, experiments=EXPERIMENTS)
