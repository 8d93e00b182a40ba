"""What is wrong with the statements as printed, and each repair. One erratum is one cause.

A formula that has a meaning as printed is tested as printed. One that has none, since its sizes do not match
or a symbol, index or reference does not fit its place, is tested as it was evidently meant. All slips of that
second sort count as one erratum, `NOTATION`.
"""

from properties.harness import Erratum

NO_EFFECT = "None: no theorem changes."
ONE_CHARACTER = "It rests on one character of a machine-read text, not compared with the typeset paper."

NO_CLIP = Erratum(
    "missing hypothesis",
    "Algorithm 2 neither defines V^k nor bounds it. With V^k = max_a Q^k the bonuses compound from step to "
    "step, and V^k outgrows the bound H that the proofs rely on.",
    "Clip Q^k to [0, H], as Zhou, Gu and Szepesvári (2021) do. That is the repair tested. Defining V^k as "
    "max_a Q^k clipped to [0, H] would also give the bound that the proofs need, and change no printed line of "
    "Algorithm 2.",
    title="Algorithm 2 has no clip",
    reading="V^k, which Algorithm 2 leaves undefined, is read as max_a Q^k, as (D.9) uses it. Appendix D.1 takes "
    "0 ≤ V^k ≤ H for granted, so a clip was probably meant.",
    effect="Theorem 5.2 is false without the clip. With it, the audit finds nothing against the bound or its proof.",
    substantive=True,
)

SIGNED_MEASURES = Erratum(
    "missing hypothesis",
    "Assumption 4.1 bounds ‖θ_h(S)‖ and does not say whether the measures may be signed. If they may, that "
    "limits only their total mass, the true weights μ_h + θ_h V can be arbitrarily long, and the ridge penalty "
    "biases the estimate by more than the bonus. The assumption and Lemmas 6.4 and 6.5 are taken from Jin et "
    "al. (2020).",
    "Require ‖Σ V(s′)θ_h(s′)‖ ≤ √d for every V with ‖V‖∞ ≤ 1. Non-negative measures meet this already, as does "
    "reading θ_h(S) as total variation.",
    title="Signed measures are not bounded",
    reading="The measures θ_h may be signed, as in Jin et al. (2020), and θ_h(S) is their total mass. With "
    "non-negative measures, or total variation, there is no fault.",
    effect="Theorem 4.4 is false for signed measures, whatever its constant. With the repair, the audit finds "
    "nothing against the bound or its proof.",
    substantive=True,
)

ANY_K = Erratum(
    "missing hypothesis",
    "Theorems 4.6 and 5.4 put no condition on K, but no regret exceeds KH. The witness uses the proof's "
    "constant; at a fixed K any other constant fails too as gap_min → 0. The proof does choose K, so only the "
    "statement is at fault.",
    "Require K ≥ 1/(8H gap_min²), the proof's choice. Its construction also needs d ≥ 2, or as a "
    "linear MDP d ≥ 3.",
    title="The lower bounds leave K open",
    reading="The theorems are read as holding at every K. For some K, or for all large K, there is no fault.",
    effect="Theorems 4.6 and 5.4 should state the K that their proof chooses.",
    minor=True,
)

LOG_DELTA = Erratum(
    "typo",
    "Theorems 4.4 and 5.2 and their proofs have log δ, which is negative, where Lemma 6.1 gives log(1/δ). "
    "The ceiling in the proofs' τ = ⌈log(1/δ)⌉ is dropped too.",
    "Write log(1/δ). The slack in the theorems' first terms absorbs the difference.",
    title="log δ for log(1/δ)",
    effect="The last term of Theorems 4.4 and 5.2 changes sign; the rates stay.",
    minor=True,
)

MISSING_CUBE = Erratum(
    "typo",
    "The last line of Remark 5.3 has log T, which the paper's Õ does not hide, but the bound on the line "
    "above it grows like log³T.",
    "Write log³T, as the abstract does.",
    title="log T for log³T in Remark 5.3",
    effect="None: Theorem 5.2 itself has the cube.",
    minor=True,
    harmless=True,
)

ROUNDED_COUNTS = Erratum(
    "proof slip",
    "The failure probabilities have log(H/gap_min) and log T, without the ceilings of the counts of intervals "
    "that they stand for. At gap_min = H there is no interval even with the ceiling, so Lemmas 6.3 and B.5 "
    "allow no failure at all, and one unlucky history refutes Lemma 6.3.",
    "Put N = ⌊log₂(H/gap_min)⌋ + 1 for log(H/gap_min), and ⌈log₂ T⌉ for log T, in the failure probabilities. "
    "The factor 2 is then spare, so the printed first term is already enough once H/gap_min ≥ 4.5.",
    title="Too few intervals in the failure probabilities",
    effect="Only the failure probabilities of Theorems 4.4 and 5.2 change.",
    minor=True,
)

LOG_BASE = Erratum(
    "typo",
    "The proofs of Lemmas 6.1 and 6.3 cover a range by doubling intervals, ⌈log T⌉ and ⌈log(H/gap_min)⌉ of "
    "them. The base is not stated, and with the natural logarithm of the other formulas they are too few.",
    "Read these two logarithms in base 2.",
    title="The base of a logarithm",
    reading="log is read as the natural logarithm throughout. This is a reading and not an error: base 2 is "
    "the usual one for doubling intervals.",
    effect="At most a constant in the failure probabilities changes.",
    minor=True,
)

RANK = Erratum(
    "proof slip",
    "The proof leaves the features to a citation, and the theorem takes their dimension to be d. But each "
    "state of the chain has its own successor, so P_h has rank H + 1, which no smaller dimension can give.",
    "Keep only the states that step h can reach, s_h and the goal. That is a linear MDP of dimension d + 1 "
    "with the same regret.",
    title="The hard instance needs more than d features",
    reading="Assumption 4.1 must hold at every state, even those that a step cannot reach.",
    effect="Only the constant in Theorem 4.6 changes.",
    minor=True,
)

QUOTED_DIMENSION = Erratum(
    "typo",
    "The quoted lower bound grows with d, but actions have d − 1 entries. At d = 1 there is one action and no "
    "regret, while the bound is positive.",
    "Write d − 1 for d, as the proof's next line does.",
    title="d for d − 1 in the quoted lower bound",
    reading="d = 1 is allowed, since no condition excludes it. No failure is known for d ≥ 2.",
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)

BORROWED_RADIUS = Erratum(
    "proof slip",
    "Appendix D.1 uses only that the noise is H-sub-Gaussian, and cites a radius of the form √(d log(…/δ)). "
    "At d = 1 that has log(1/δ) where Gaussian noise needs twice as much. The slip is in the cited theorem, "
    "by Abbasi-Yadkori, Pál and Szepesvári (2011).",
    "Cite the log-determinant form of the same theorem. Values in [0, H] give H/2-sub-Gaussian noise, for "
    "which it implies the printed radius.",
    title="The cited radius is too small at d = 1",
    reading="The radius is read as cited, for any H-sub-Gaussian noise. For the paper's bounded noise it is right.",
    effect="None: Lemma B.1 is untouched.",
    minor=True,
    harmless=True,
)

RANGE_OF_N = Erratum(
    "typo",
    'Lemmas 6.2 and B.4 are stated for "n ∈ N". For all natural numbers they are false, whatever the constant: '
    "the bound x log x turns negative. Read as n ∈ [N], they leave out the n = 0 that the next lemma needs.",
    "Take n ∈ {0, …, N−1}.",
    title="The range of the level n",
    reading='"n ∈ N" is read as every natural number. If it means [N], the lemmas are not refuted here. '
    + ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)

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

V_PI_FOR_V_STAR = Erratum(
    "typo",
    "The second line of (3.1) has V^π where it needs V*.",
    "Write V*.",
    title="V^π for V* in (3.1)",
    reading=ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)

MISSING_MIN = Erratum(
    "typo",
    "The first equality of (6.6) leaves out the min{·, H} of Algorithm 1.",
    "Write ≤ for =.",
    title="= for ≤ in (6.6)",
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)

STRICT = Erratum(
    "typo",
    "At step H − 1 the next values are 1 and 0, so an action with one wrong sign loses exactly 2Δ. The "
    "proof's own conclusion, gap_min = 2Δ, needs that equality.",
    "Write ≥ for >.",
    title="> for ≥ in Appendix B.1",
    reading=ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)

WRONG_POWERS = Erratum(
    "typo",
    "The last line of the proof has H⁴ and log where Theorem 5.2 has H⁵ and log³.",
    "Use the theorem's own right side.",
    title="Wrong powers in Appendix B.2",
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)

SQUARED_GAP = Erratum(
    "typo",
    "The last line of the proof divides by gap_min², where Lemma 6.3 has gap_min. It is false for large gaps.",
    "Divide by gap_min.",
    title="A squared gap in Appendix C.2",
    reading=ONE_CHARACTER,
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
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

NOTATION = Erratum(
    "typo",
    "In Appendix B.1 actions have d − 1 entries, so ⟨μ_h, a⟩ is undefined if μ_h has d. Likewise Lemma E.2 adds "
    "the number XᵀX to a matrix, Lemma B.2 has the φ and Λ of the other algorithm, and Remark 5.3 names "
    "Theorem 4.4. Some indices slip too, such as P_h for P_h′ in (6.6) and (D.9), and k for K′ in (6.8). The "
    "first is checked as printed; the others are read as meant.",
    "Write d − 1 entries, XXᵀ, φ_V and Σ_h, Theorem 5.2, and the indices of the context.",
    title="Sizes and symbols that do not fit",
    effect=NO_EFFECT,
    minor=True,
    harmless=True,
)
