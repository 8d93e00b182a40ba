"""Zhou, Gu and Szepesvári (COLT 2021), in its own numbering. Run `linrl audit paper.py` in this folder."""

import bandit
import concentration
import lower_bound
import upper_bound

from properties.harness import Paper, claims_of

TITLE = "Zhou, Gu and Szepesvári (2021), Nearly Minimax Optimal RL for Linear Mixture MDPs"

UNCHECKED = {
    "Theorem 2": "Its probability is tested only at d = 1. Adaptive features test (35) and (38).",
    "Theorem 3": "Its steps are tested at small radii, and summed as an order. No run tests (7) itself.",
    "Remark 4": "It compares (7) with another paper's bound.",
    "Lemma 5": "Its bound E is tested, given that θ* is in the confidence sets. That event is not tested.",
    "Theorem 6": "Its steps are tested at small radii, and summed as an order. No run tests (16) itself.",
    "Theorem 8": "No check reduces an algorithm for the MDP to one for a bandit.",
    "Remark 9": "It sets Theorems 6 and 8 side by side. Remark 7, which says when they meet, is checked.",
    "Proposition 10": "It is quoted from Faury et al. for a comparison, and no theorem uses it.",
    "Lemma 11": "It is tested on independent coins, and on no other martingale.",
    "Lemma 13": "Freedman's bound is shown to be below the stated one. The probability is not tested.",
    "Lemma 14": "As for Lemma 13.",
    "Lemma 16": "As for Lemma 11.",
    "Lemma 17": "As for Lemma 13.",
    "Remark 18": "It states no bound.",
    "Lemma 20": "(59) and (63) are tested, but not their sum with the martingale terms.",
    "Lemma 21": "(65) and the bound on I₂ are tested, but not their sum with the martingale terms.",
    "Remark 22": "It is about rewards that are bounded only in their sum, which the runs do not draw.",
    "Remark 23": "linrl's built-in audit checks such a linear MDP, as hard-instance-linear.",
    "(77)": "Only its last inequality is checked.",
    "Lemma 25": "It is tested on every algorithm, but only at d ≤ 2 and K ≤ 7.",
}

PAPER = Paper("zhou", TITLE, claims_of(concentration, bandit, upper_bound, lower_bound), unchecked=UNCHECKED)
