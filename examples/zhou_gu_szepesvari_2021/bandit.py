"""Theorem 3, the regret of Weighted OFUL, and its proof in Appendix B.2."""

from functools import partial

import numpy as np
import recheck
from agents import WeightedOFUL, bernstein_radius, norm
from concentration import FIVEFOLD, POSITIVE, potential, theorem_2

from properties.harness import Erratum, Neighbour, Setting, at_most, claim, order_at_most
from properties.runs import runs
from properties.strategies import integers, linear_mdps, reals


def told(model):
    """One step of a linear MDP is a bandit with changing decision sets. A coin of mean m has σ² ≤ m."""
    sigma, B = np.sqrt(model.rewards[0].clip(0)), np.sqrt(model.dimension)
    return {"sigma": sigma, "R": 1, "B": B, "scale": reals(0, 0.03)}


PLAYED = runs(linear_mdps(horizon=1), agent=WeightedOFUL, noise="bernoulli", options=told)
RUNS = Setting(PLAYED, agent="Weighted OFUL", constants="scaled", effort=0.3)
OUTSIDE = Neighbour("outside the confidence sets too", unconditional=True)


def capped_bonus(e) -> np.ndarray:
    """Twice the t-th term of the sum in (42)."""
    return 2 * np.minimum(1, e.agent.radius * e.taken(e.agent.width)[:, 0])


@claim("round-regret", source="(42)", over=RUNS, uses=[theorem_2], neighbour=OUTSIDE)
def round_regret(e):
    """If μ* is in C_{t−1}, round t loses at most 2 min(1, (β̂_{t−1} + √λB)‖a_t‖), in the A_{t−1}⁻¹ norm."""
    inside = norm(e.agent.estimate - e.model.reward_weights[0], e.agent.gram) <= e.agent.radius
    return at_most(e.regret, capped_bonus(e), given=inside, trivial=capped_bonus(e) >= 1)


@claim("bonus-sum", source="(47)", over=RUNS, uses=[round_regret, potential], neighbour=FIVEFOLD)
def bonus_sum(e):
    """The terms of (42) sum to at most 2√(2dι Σ (β̂_{t−1} + √λB)²σ̄_t²) + 4dι, for the log ι of (44)."""
    d, sigma_bar = e.dimension, e.taken(e.agent.sigma_bar)[:, 0]
    volume = 2 * d * np.log1p(e.k / (d * e.agent.ridge * e.min_so_far("least", sigma_bar) ** 2))
    bound = 2 * np.sqrt(volume * e.so_far("radii", (e.agent.radius * sigma_bar) ** 2)) + 2 * volume
    return at_most(e.so_far("bonus", capped_bonus(e)), bound, trivial=bound >= 2 * e.k)


LOST_TERM = Erratum(
    "proof slip",
    "The last line on page 27 drops the term 4d·log(…) of (47). What is left tends to 0 with the noise, but "
    "the first round is played blind, and loses as much at any noise.",
    "Add d to the bound (7).",
    title="Theorem 3 lacks an additive d",
    reading="The constant in Õ does not depend on R, as page 3 defines it. At a fixed R, (7) stands.",
    effect="It matters only if R√T is below √d. Theorem 6 does not use Theorem 3.",
    minor=True,
)


@claim("bandit-regret", source="Theorem 3", over={"R": POSITIVE}, erratum=LOST_TERM, recheck=recheck.blind)
def printed_theorem_3(R):
    """Regret(T) = Õ(R√(dT) + d√Σσ_t²). It is tested at d = T = B = 1 and σ_1 = R, with the arms 1 and −½ and
    μ* = −1. Whatever R is, Weighted OFUL first plays the longer arm, and so loses 3/2."""
    return order_at_most(3 / 2, R + R, logs=R + 1 / R)


def assembled(d, T, R, V, AB, delta, repaired=True):
    """(47) by (48) and (49), against (7). V is Σσ_t², and AB is the product of the two norm bounds."""
    volume = 2 * d * np.log(1 + T * AB**2 / R**2)
    radius = bernstein_radius(T, d, 1, np.sqrt(d), np.sqrt(d) * AB / R, 1, delta) + 1
    regret = 2 * np.sqrt(volume) * radius * np.sqrt(T * R**2 / d + V) + 2 * volume
    claimed = R * np.sqrt(d * T) + d * np.sqrt(V) + (d if repaired else 0)
    return order_at_most(regret, claimed, logs=T * (1 + AB / R) / delta)


DELTAS = reals(0, 1, exclude_low=True, exclude_high=True)
SIZES = Setting(
    {"d": integers(1), "T": integers(1), "R": POSITIVE, "V": reals(0), "AB": POSITIVE, "delta": DELTAS},
    neighbour=Neighbour("without the added d", variant=partial(assembled, repaired=False)),
    scope="part",
)


@claim("bandit-regret", source="Theorem 3", over=SIZES, reading="repaired", uses=[bonus_sum])
def theorem_3(d, T, R, V, AB, delta):
    """The bound (47) is Õ(R√(dT) + d√Σσ_t² + d)."""
    return assembled(d, T, R, V, AB, delta)
