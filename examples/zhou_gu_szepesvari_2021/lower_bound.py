"""Theorem 8, the lower bound, and its proof in Appendix E. Here δ is a probability of reaching the goal."""

from functools import partial
from itertools import product

import numpy as np
import recheck
from bandit import DELTAS
from concentration import FIVEFOLD, POSITIVE, TWOFOLD

from linrl import optimal_values, policy_values
from properties.harness import Erratum, Neighbour, Setting, at_least, at_most, claim, equal, order_at_least
from properties.strategies import hard_instances, integers, mixture_mdps, policies, reals

Harmless = partial(Erratum, minor=True, harmless=True)

MISSING_SQUARE = Erratum(
    "missing hypothesis",
    "The hard instance has ‖θ_h‖ = 1 + (d − 1)Δ, which the condition on K does not keep below B (page 40). "
    "No other instance would serve: as B → 1, the features alone nearly fix θ_h.",
    "Require K ≥ (d − 1)²/(32H(B − 1)²).",
    title="Theorem 8's condition on K lacks two squares",
    reading="The constant in Ω does not depend on B, as page 3 defines it, and B may be near 1.",
    effect="Nothing changes if B ≥ 1 + 1/(4H), where the other condition on K is enough.",
)
EXPONENT = Harmless(
    "typo",
    "In (77), (1 − 4δ/3)^H is below e^(−4/3) < ⅓ for every H. But the product has fewer than H/2 factors.",
    "Write H/2 for the exponent.",
    title="The exponent in (77)",
    effect="Lemma 24 stands.",
)
FACTORS = Harmless(
    "proof slip",
    "A wrong sign costs 2Δ, not the Δ of (78), and (79) with (80) gives 2√2, not the √2 of the last display "
    "on page 44. As printed, that display equates ¾ with 1.",
    "Write 2Δ and 2√2, and the display is exact.",
    title="Two factors of 2 in the proof of Lemma 25",
    effect="Lemma 25 stands, with its constant.",
)
SMALL_MEAN = Harmless(
    "missing hypothesis",
    "Page 44 bounds KL(a, b) by 2(a − b)²/a whenever a ≤ ½ and a + b ≤ 1, but KL is unbounded as b → 0.",
    "Also require b ≥ a/2, which holds where the bound is used.",
    title="The bound on the divergence of two coins",
    reading="The bound is read as stated, for any two coins.",
    effect="(80) and Lemma 25 stand.",
)
SUP_INF = Harmless(
    "proof slip",
    "The last step on page 45 needs a μ_h that is hard whatever the other steps' parameters are. Lemma 25 "
    "gives one for each choice of those. If they all equal μ_h, an algorithm can pool the steps.",
    "Average over μ in place of the supremum and infimum. The proof of Lemma 25 bounds that average.",
    title="A supremum and an infimum change places",
    reading="The infimum is inside the supremum, as printed.",
    effect="The repair gives Theorem 8 with the same constant.",
)


def spacing(delta, K):
    """Δ."""
    return np.sqrt(delta / K) / (4 * np.sqrt(2))


def bandit_floor(d, K, delta):
    """The bound of Lemma 25."""
    return d * np.sqrt(K * delta) / (8 * np.sqrt(2))


def allowed(d, H, K, excess, power=1):
    """Theorem 8's conditions on K, where `excess` is B − 1. The repair has `power` = 2."""
    return (2 * K >= (d - 1) ** 2 * H) & (32 * H * K * excess**power >= (d - 1) ** power)


SIZES = Setting({"d": integers(4), "H": integers(3), "K": integers(1), "excess": POSITIVE}, scope="part")


@claim("instance", source="Appendix E.1", over=SIZES, erratum=MISSING_SQUARE, recheck=recheck.weight_norm)
def printed_instance(d, H, K, excess):
    """Under the conditions of Theorem 8, ‖θ_h‖ = 1 + (d − 1)Δ is at most B. The excess is B − 1."""
    return at_most((d - 1) * spacing(1 / H, K), excess, given=allowed(d, H, K, excess))


@claim("instance", source="Appendix E.1", over=SIZES, reading="repaired", neighbour=TWOFOLD)
def instance(d, H, K, excess):
    """With the squares, ‖θ_h‖ ≤ B. Also 3(d − 1)Δ ≤ δ, as Lemma 24 needs."""
    slope, given = (d - 1) * spacing(1 / H, K), allowed(d, H, K, excess, power=2)
    yield at_most(slope, excess, given=given, label="‖θ_h‖ − 1")
    yield at_most(3 * slope, 1 / H, given=given, label="Lemma 24")


@claim("survival", source="(77)", over={"H": integers(3, 10**6)}, erratum=EXPONENT, recheck=recheck.survival)
def printed_survival(H):
    """For H ≥ 3, (1 − 4/(3H))^H ≥ ⅓."""
    return at_least((1 - 4 / (3 * H)) ** H, 1 / 3)


@claim("survival", source="(77)", over={"H": integers(3)}, reading="repaired", neighbour=TWOFOLD)
def survival(H):
    """For H ≥ 3, (1 − 4/(3H))^(H/2) ≥ ⅓, in logarithms."""
    return at_most(-H / 2 * np.log1p(-4 / (3 * H)), np.log(3))


POLICIES = {"hard": hard_instances(), "policy": lambda hard: policies(hard.tabular(), stochastic=True)}


@claim("reduction", source="Lemma 24", over=POLICIES, uses=[survival], effort=0.2, neighbour=FIVEFOLD)
def lemma_24(hard, policy):
    """A policy loses at least H/10 times the bandit regret of its mean actions in the first ⌊H/2⌋ steps."""
    model, steps = hard.tabular(), np.arange(hard.horizon // 2)
    means = hard.delta * hard.signs[steps] @ hard.action_vectors.T
    regret = (means.max(axis=1) - (policy[steps, steps] * means).sum(axis=1)).sum()
    loss = optimal_values(model).v[0, 0] - policy_values(model, policy).v[0, 0]
    return at_least(loss, hard.horizon / 10 * regret)


COINS = {"a": reals(0, 0.5, exclude_low=True), "b": DELTAS}
ANY_MEAN = Neighbour("at any b", unconditional=True)


def divergence_bound(a, b, given):
    return at_most(a * np.log(a / b) + (1 - a) * np.log((1 - a) / (1 - b)), 2 * (a - b) ** 2 / a, given=given)


@claim("divergence", source="Page 44", over=COINS, erratum=SMALL_MEAN, recheck=recheck.divergence)
def printed_divergence(a, b):
    """If a ≤ ½ and a + b ≤ 1, then KL(a, b) ≤ 2(a − b)²/a."""
    return divergence_bound(a, b, given=a + b <= 1)


@claim("divergence", source="Page 44", over=COINS, reading="repaired", neighbour=ANY_MEAN)
def divergence(a, b):
    """If a ≤ ½, a + b ≤ 1 and b ≥ a/2, then KL(a, b) ≤ 2(a − b)²/a."""
    return divergence_bound(a, b, given=(a + b <= 1) & (2 * b >= a))


BANDITS = Setting({"d": integers(1), "K": integers(1), "delta": reals(0, 1 / 3, exclude_low=True)})


def last_display(d, K, delta, factor):
    gap = spacing(delta, K)
    twice_regret = factor * gap * d * K * (1 - factor * np.sqrt(2 * K / delta) * gap)
    return equal(twice_regret, 2 * bandit_floor(d, K, delta), given=2 * delta * K >= d**2)


@claim("last-display", source="Appendix E.2", over=BANDITS, erratum=FACTORS, recheck=recheck.last_display)
def printed_display(d, K, delta):
    """Δd(K − √2 K^(3/2)Δ/√δ) = d√(Kδ)/(4√2)."""
    return last_display(d, K, delta, factor=1)


@claim("last-display", source="Appendix E.2", over=BANDITS, reading="repaired", neighbour=TWOFOLD)
def display(d, K, delta):
    """2Δd(K − 2√2 K^(3/2)Δ/√δ) = d√(Kδ)/(4√2)."""
    return last_display(d, K, delta, factor=2)


def least_regret(belief: np.ndarray, means: np.ndarray, rounds: int) -> np.ndarray:
    """The Bayes regret, by backward induction over every history. `means` is (action, μ); `belief` (…, μ)."""
    regret = belief @ (means.max(axis=0) - means).T
    if rounds > 1:
        later = belief[..., None, None, :] * np.stack([means, 1 - means], axis=1)
        regret += least_regret(later, means, rounds - 1).sum(axis=-1)
    return regret.min(axis=-1)


SHORT = Setting({"d": integers(1, 2), "K": integers(2, 7), "delta": reals(1 / 14, 1 / 3)}, effort=0.3)


@claim("bandit-floor", source="Lemma 25", over=SHORT, uses=[divergence, display], neighbour=TWOFOLD)
def lemma_25(d, K, delta):
    """If δ ≤ ⅓ and K ≥ d²/(2δ), every algorithm loses d√(Kδ)/(8√2) or more on average over μ."""
    cube = np.array(list(product([-1, 1], repeat=d)))
    regret = least_regret(np.full(2**d, 0.5**d), delta + spacing(delta, K) * cube @ cube.T, K)
    return at_least(regret, bandit_floor(d, K, delta), given=2 * delta * K >= d**2)


@claim("sup-inf", source="Appendix E.2", over={"H": integers(3, 2000)}, erratum=SUP_INF, recheck=recheck.pool)
def printed_last_step(H):
    """For any algorithm, sup over μ_h of inf over the other steps of step h's regret is at least the bound of
    Lemma 25. It is tested at d = 4 and K = 8H, on one that plays at random for K/4 episodes, and then the
    signs of the sum of the actions that reached the goal. Cantelli bounds its error if all μ_h agree."""
    K, reached = 8 * H, 1 - (1 - 1 / H) ** H
    gap = spacing(1 / H, K)
    wrong = 1 / (1 + K / 4 * (gap * H) ** 2 * reached)  # each term has mean ΔH·reached, and E X² = reached
    return at_least(2 * gap * 3 * K * (1 / 8 + 3 / 4 * wrong), bandit_floor(3, K, 1 / H))


MIXTURES = Setting(mixture_mdps(horizon=(2, 4)), effort=0.3)


@claim("known-weights", source="Our lemma", over=MIXTURES, neighbour=TWOFOLD)
def known_weights(model):
    """In a B-bounded mixture, u = Σ_s′ φ(s′|s,a) is within √(B² − 1) of each θ_h."""
    u = model.features[0, 0].sum(axis=0)
    return at_most(((model.weights - u) ** 2).sum(axis=1), model.weight_bound**2 - 1)


@claim("no-learning", source="Our lemma", over=MIXTURES, uses=[known_weights], neighbour=FIVEFOLD)
def no_learning(model):
    """Planning with u for θ_h needs no data, and loses at most H(H − 1) max ‖θ_h − u‖."""
    H, u = model.horizon, model.features[0, 0].sum(axis=0)
    policy, v = np.zeros((H, model.states), dtype=int), np.zeros(model.states)
    for h in reversed(range(H)):
        q = np.clip(model.rewards[h] + model.features @ u @ v, 0, H - h)
        policy[h], v = q.argmax(axis=1), q.max(axis=1)
    loss = optimal_values(model).v[0] - policy_values(model, policy).v[0]
    bound = H * (H - 1) * np.linalg.norm(model.weights - u, axis=1).max()
    return at_most(loss, bound, trivial=bound >= H)


NEAR_ONE = SIZES.but(erratum=MISSING_SQUARE, recheck=recheck.no_learning)


@claim("lower-bound", source="Theorem 8", over=NEAR_ONE, uses=[no_learning])
def printed_theorem_8(d, H, K, excess):
    """Under its conditions, every algorithm has a regret of Ω(dH√T) on some B-bounded mixture. It is tested
    on the planner that never learns, whose regret is at most KH²√(B² − 1) on all. The excess is B − 1."""
    most = K * H**2 * np.sqrt(excess * (2 + excess))
    return order_at_least(most, d * H * np.sqrt(K * H), given=allowed(d, H, K, excess))


def assembled(d, H, K, excess, power=1):
    regret = H / 10 * np.floor(H / 2) * bandit_floor(d - 1, K, 1 / H)
    return order_at_least(regret, d * H**power * np.sqrt(K * H), given=allowed(d, H, K, excess, power=2))


SQUARED = SIZES.but(
    reading="repaired", neighbour=Neighbour("dH^1.5√T", variant=partial(assembled, power=1.5))
)


@claim("lower-bound", source="Theorem 8", over=SQUARED, uses=[instance, lemma_24, lemma_25])
def theorem_8(d, H, K, excess):
    """With the squares, Lemma 24 and the average of Lemma 25 at each of ⌊H/2⌋ steps give Ω(dH√T)."""
    return assembled(d, H, K, excess)
