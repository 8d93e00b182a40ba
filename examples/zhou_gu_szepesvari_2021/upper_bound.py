"""Theorem 6, the regret of UCRL-VTR⁺, and its proof in Appendix D."""

from functools import partial

import numpy as np
from agents import UCRLVTRPlus, norm, radii
from bandit import DELTAS, OUTSIDE
from concentration import TWOFOLD, azuma, freedman, freedman_bound, potential, theorem_2

from properties import lemmas
from properties.harness import Neighbour, Setting, at_least, at_most, claim, order_at_most
from properties.runs import runs
from properties.strategies import integers, mixture_mdps, reals


def told(model):
    return {"B": model.weight_bound, "scale": reals(0, 0.05)}


RUNS = Setting(
    runs(mixture_mdps(horizon=(2, 4)), episodes=integers(1, 60), agent=UCRLVTRPlus, options=told),
    hypotheses="Up to 60 episodes at λ = 1/B², with each radius cut to 5% or less.",
    agent="UCRL-VTR⁺",
    constants="scaled",
)
SIZES = {"d": integers(1), "H": integers(1), "K": integers(1)}
EPISODES = Setting({"H": integers(1), "K": integers(1), "log": reals(0)}, scope="part", neighbour=TWOFOLD)


def misses(e) -> np.ndarray:
    """The distances of θ̂ and θ̃ from θ*, each in the norm of its own Gram matrix, (2,n,H)."""
    return norm(e.agent.theta - e.model.weights, e.agent.gram).swapaxes(0, 1)


def variance_error(e) -> np.ndarray:
    return abs(e.taken(e.agent.variance - e.variance(e.v)))


def confident(e) -> np.ndarray:
    """Whether θ*_h is in Ĉ_{k,h} at every step of episode k."""
    return misses(e)[0].max(axis=1) <= e.agent.hat


@claim("variance-error", source="Lemma 15", over=RUNS, neighbour=TWOFOLD)
def lemma_15(e):
    """The variance estimate errs by at most each regression's width times its distance from θ*, capped."""
    H, (first, second) = e.horizon, misses(e)
    bound = np.minimum(H**2, 2 * H * e.taken(e.agent.width[:, 0]) * first)
    bound += np.minimum(H**2, e.taken(e.agent.width[:, 1]) * second)
    return at_most(variance_error(e), bound, trivial=bound >= 2 * H**2)


@claim("variance-offset", source="Lemma 5", over=RUNS, uses=[lemma_15, theorem_2], neighbour=OUTSIDE)
def lemma_5(e):
    """If θ* is within β̌_k of θ̂ and β̃_k of θ̃, the variance estimate errs by at most E_{k,h}."""
    first, second = misses(e)
    inside = (first <= e.agent.check[:, None]) & (second <= e.agent.tilde[:, None])
    offset = e.taken(e.agent.offset)
    return at_most(variance_error(e), offset, given=inside, trivial=offset >= 2 * e.horizon**2)


@claim("optimism", source="Lemma 19", over=RUNS, uses=[lemma_5], neighbour=OUTSIDE)
def lemma_19(e):
    """If θ* is in the confidence sets of episode k, then Q_k ≥ Q*, and so V_k ≥ V*."""
    return at_least(e.q, e.optimal.q, given=confident(e), trivial=e.q >= e.horizon)


@claim("overestimate", source="Lemma 20", over=RUNS, uses=[lemma_19, potential, azuma], neighbour=TWOFOLD)
def lemma_20(e):
    """In the confidence sets, if 2β̂_k ≥ √d, then V_k − V^π exceeds its next mean by at most 2β̂_k min(σ̄, w),
    for the width w: (59). Those terms sum to at most 2β̂_K √(Σσ̄²) √(2Hd log(1 + K/λ)): (63)."""
    H, d, hat, excess = e.horizon, e.dimension, e.agent.hat, e.v - e.v_policy
    sigma2 = e.taken(e.agent.sigma2)
    terms = 2 * hat[:, None] * np.minimum(np.sqrt(sigma2), e.taken(e.agent.width[:, 0]))
    growth = e.visited(excess)[:, :-1] - e.taken(e.expected(excess))
    yield at_most(growth, terms, given=confident(e) & (4 * hat**2 >= d), trivial=terms >= H, label="(59)")
    volume = 2 * H * d * np.log1p(e.k * e.agent.B**2)
    bound = 2 * hat * np.sqrt(e.so_far("weights", sigma2.sum(axis=1)) * volume)
    yield at_most(e.so_far("terms", terms.sum(axis=1)), bound, label="(63)")


@claim("variance-sum", source="Lemma 17", over=EPISODES, uses=[lemmas.total_variance_bound, freedman])
def lemma_17(H, K, log):
    """An episode's variances sum to at most H³, and to at most H² in the mean. So Freedman's bound on K of
    them is at most 3(HT + H³ log(1/δ)). The paper quotes the lemma; this route to it is ours."""
    return at_most(K * H**2 + freedman_bound(K * H**5, H**3, log), 3 * (K * H**2 + H**3 * log))


@claim("weight-sum", source="Lemma 21", over=RUNS, uses=[lemma_17, lemma_19, potential], neighbour=TWOFOLD)
def lemma_21(e):
    """On the event of Lemma 5, σ̄² ≤ H²/d + Var V^π + 2H·P(V_k − V^π) + 2E at each step: (65). If β̃ ≥ H² and
    2β̌ ≥ √d, as at the paper's constants, then 2ΣE is at most the lemma's last two terms."""
    H, d, agent, offset = e.horizon, e.dimension, e.agent, e.taken(e.agent.offset)
    bound = H**2 / d + e.taken(e.variance(e.v_policy) + 2 * H * e.expected(e.v - e.v_policy)) + 2 * offset
    event = confident(e)[:, None] & (variance_error(e) <= offset)
    yield at_most(e.taken(agent.sigma2), bound, given=event, trivial=bound >= 3 * H**2, label="(65)")
    wide = e.all_so_far("wide", (agent.tilde >= H**2) & (4 * agent.check**2 >= d))
    first = 7 * agent.check * H**2 * np.sqrt(2 * d * H * np.log1p(e.k * agent.B**2))
    second = 2 * agent.tilde * np.sqrt(2 * d * H * np.log1p(e.k * H**4 * agent.B**2 / d))
    total = 2 * e.so_far("offsets", offset.sum(axis=1))
    yield at_most(total, np.sqrt(e.k * H) * (first + second), given=wide, label="I₂")


def radius_orders(d, H, K, B, delta, exponent=1):
    orders = [np.sqrt(d), d**exponent, np.sqrt(d) * H**2]
    for radius, order in zip(radii(K, d, H, B, delta), orders, strict=True):
        yield order_at_most(radius, order, logs=K * H * B / delta, power=1)


AS_NARROW = Neighbour("√d for β̌_K too", variant=partial(radius_orders, exponent=0.5))


@claim("radii", source="Appendix D.2", over=SIZES | {"B": reals(1), "delta": DELTAS}, neighbour=AS_NARROW)
def radius_sizes(d, H, K, B, delta):
    """Page 38: at λ = 1/B², the radii β̂_K, β̌_K and β̃_K are Õ(√d), Õ(d) and Õ(√d·H²)."""
    return radius_orders(d, H, K, B, delta)


def rate(d, H, T):
    """The order (16)."""
    return np.sqrt(d**2 * H**2 + d * H**3) * np.sqrt(T) + d**2 * H**3 + d**3 * H**2


def assembled(d, H, K, log, claimed=rate):
    """Lemmas 20 and 21 give Σσ̄² ≤ a√(Σσ̄²) + b, so Σσ̄² ≤ a² + 2b. That goes back into Lemma 20."""
    T, hat, check, tilde = K * H, np.sqrt(d) * log, d * log, np.sqrt(d) * H**2 * log
    root, noise = np.sqrt(2 * d * H * log), 4 * H * np.sqrt(2 * T * log)
    a = 4 * H**2 * hat * root
    b = H**2 * T / d + 3 * (H * T + H**3 * log) + 2 * H**2 * noise
    b += (2 * tilde + 7 * check * H**2) * np.sqrt(T) * root
    return order_at_most(2 * hat * root * np.sqrt(a**2 + 2 * b) + noise, claimed(d, H, T) * log**3)


SHORTER = partial(assembled, claimed=lambda d, H, T: d * H * np.sqrt(T) + d**2 * H**3 + d**3 * H**2)
ASSEMBLY = Setting(
    SIZES | {"log": reals(1)}, scope="part", neighbour=Neighbour("without √(dH³T)", variant=SHORTER)
)


@claim("regret", source="Theorem 6", over=ASSEMBLY, uses=[lemma_20, lemma_21, radius_sizes])
def theorem_6(d, H, K, log):
    """Lemmas 20 and 21 give O((√(d²H² + dH³)√T + d²H³ + d³H²)·log³), where one number, log, bounds each
    logarithm in them, and each radius over its order."""
    return assembled(d, H, K, log)


@claim("leading-term", source="Remark 7", over=SIZES, neighbour=Neighbour("at any size", unconditional=True))
def remark_7(d, H, K):
    """If d ≥ H and T ≥ d⁴H² + d³H³, the order (16) is O(dH√T)."""
    T = K * H
    return order_at_most(rate(d, H, T), d * H * np.sqrt(T), given=(d >= H) & (T >= d**4 * H**2 + d**3 * H**3))
