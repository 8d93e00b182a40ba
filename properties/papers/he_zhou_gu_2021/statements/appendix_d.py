"""Appendix D: UCRL-VTR's confidence set (D.1), and from it the two-sided bound on Q^k (D.2).

(D.3), (D.5) and (D.6) are right for Algorithm 2 as printed. The clip that repairs it adds a min{H, ·} to each.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from linrl.agents import vtr_radius
from linrl.arrays import Floats
from properties.harness import Comparison, Figure, at_least, at_most, equal
from properties.harness.judge.decorators import statement
from properties.runs import Episodes

from ..instances import Constants, GaussianRegression, Regression
from ..quantities.gaussian import chance_beyond, radius_needed


def borrowed_radius(d: int, horizon: int, weight_bound: float, ridge: float, delta: float, k: Any) -> Any:
    """The radius that Appendix D.1 prints."""
    noise = horizon * np.sqrt(d * np.log((horizon + k * horizon**3 / ridge) / delta))
    return noise + np.sqrt(ridge) * weight_bound


RADIUS = r"H\sqrt{d\log\frac{H + kH^3/\lambda}{\delta}} + \sqrt{\lambda}\,C_\theta"


@statement("value-range", source="Appendix D.1", formula=r"0 \le V_{h+1}^k(s) \le H")
def value_range(x: Episodes) -> Iterator[Comparison]:
    """The values of Algorithm 2 lie in [0, H]. The proof takes this for granted, to bound both the noise and
    the features φ_V."""
    later, past_the_end = x.v[:, 1:], [np.arange(x.horizon) == x.horizon - 1]
    yield at_most(later, x.horizon, trivial=past_the_end, axes="k h s", label="upper")
    yield at_least(later, 0, trivial=past_the_end, axes="k h s", label="lower")


def _covers_gaussian_noise(x: GaussianRegression, radius: float) -> Iterator[Comparison | Figure]:
    yield at_most(radius_needed(x), radius, label="radius needed")
    yield Figure("failure probability over δ/H", chance_beyond(x, radius) * x.horizon / x.delta)


@statement("cited-radius", source="Appendix D.1", formula=r"\|\theta^* - \theta_k\|_{\Sigma^k} \le " + RADIUS)
def printed_cited_radius(x: GaussianRegression) -> Iterator[Comparison | Figure]:
    """For any H-sub-Gaussian noise, the ridge estimate is within H√(d log((H + kH³/λ)/δ)) + √λ C_θ of θ* with
    probability 1 − δ/H (Theorem 2 of Abbasi-Yadkori, Pál and Szepesvári, 2011, in its second form)."""
    radius = borrowed_radius(1, x.horizon, x.truth, x.horizon**2, x.delta, x.samples + 1)
    return _covers_gaussian_noise(x, radius)


@statement(
    "cited-radius",
    source="Appendix D.1",
    formula=r"\|\theta^* - \theta_k\|_{\Sigma^k} \le H\sqrt{\log\frac{\det\Sigma^k}{\lambda^d} + 2\log\frac{H}{\delta}}"
    r" + \sqrt{\lambda}\,C_\theta",
)
def cited_radius(x: GaussianRegression) -> Iterator[Comparison | Figure]:
    """For any H-sub-Gaussian noise, the ridge estimate is within H√(log(det Σ/λ^d) + 2 log(H/δ)) + √λ C_θ of θ*
    with probability 1 − δ/H (the same theorem, in its first form)."""
    noise = np.sqrt(np.log1p(x.samples) + 2 * np.log(x.horizon / x.delta))
    return _covers_gaussian_noise(x, x.horizon * (noise + x.truth))


@statement(
    "self-normalised-bound",
    source="Appendix D.1",
    formula=r"\|\theta^* - \theta_k\|_{\Sigma^k} \le " + RADIUS,
    uses=[value_range, cited_radius],
    failure_probability=lambda x: x.delta / x.horizon,
)
def self_normalised_bound(x: Regression, rng: np.random.Generator) -> Comparison:
    """With probability 1 − δ/H, the ridge estimate is within H√(d log((H + kH³/λ)/δ)) + √λ C_θ of θ* in
    every episode k, if the responses lie in [0, H]."""
    k, length = np.arange(1, x.episodes + 1), float(np.linalg.norm(x.truth))
    radius = borrowed_radius(len(x.truth), x.horizon, length, x.ridge, x.delta, k)
    # Noise of size at most H adds at most H√(k−1) to the error, whatever its signs.
    certain = x.horizon * np.sqrt(k - 1) + np.sqrt(x.ridge) * length <= radius
    noiseless = np.isin(x.arms @ x.truth, (0, x.horizon)).all()
    return at_most(x.errors(rng), radius, trivial=certain | noiseless, axes="k")


EPISODES = np.concatenate([np.arange(1, 100), np.geomspace(100, 1e18, 100).round()])


@statement(
    "radius-covers-bound",
    source="Appendix D.1",
    formula=RADIUS + r" \le \beta_k \quad\text{at } \lambda = H^2 d",
)
def radius_covers_bound(x: Constants) -> Iterator[Comparison | Figure]:
    """At λ = H²d, the β_k of Theorem 5.2 is at least the radius of the self-normalised bound."""
    d, horizon = x.dimension, x.horizon
    needed = borrowed_radius(d, horizon, x.weight_bound, horizon**2 * d, x.delta, EPISODES)
    beta = vtr_radius(d, horizon, x.weight_bound, x.delta, EPISODES)
    yield at_most(needed, beta, axes="grid")
    yield Figure("β_k over the radius needed", (beta / needed).max())


def in_the_set(x: Episodes) -> np.ndarray:
    return x.radius <= x.beta[:, None]


def _true_prediction(x: Episodes) -> Floats:
    """⟨φ_V, θ_h⟩."""
    return np.einsum("satd,nht,nhd->nhsa", x.model.features, x.v[:, 1:], x.truth, optimize=True)


@statement(
    "linear-expectation",
    source="(D.2)",
    formula=r"[\mathbb{P}_h V_{h+1}^k](s,a) = \langle \phi_{V_{h+1}^k}(s,a), \theta_h \rangle",
)
def linear_expectation(x: Episodes) -> Comparison:
    """The expected next value is linear in the value-weighted features."""
    return equal(
        x.backup - x.model.rewards, _true_prediction(x), trivial=x.widths == 0, scale=np.abs(x.v).max() + 1
    )


def _unclipped(x: Episodes) -> Floats:
    return x.backup + x.bonus + (x.prediction - x.model.rewards - _true_prediction(x))


@statement(
    "value-expansion",
    source="(D.3)",
    formula=r"Q_h^k = r + \mathbb{P}_h V_{h+1}^k + \beta_k \|\phi_V\|_{\Sigma^{-1}} + \phi_V^\top(\theta_{k,h} - \theta_h)",
    uses=[linear_expectation],
)
def printed_value_expansion(x: Episodes) -> Comparison:
    """Q^k is the true backup plus the bonus plus the estimation error."""
    return equal(x.q, _unclipped(x), trivial=x.widths == 0)


@statement(
    "value-expansion",
    source="(D.3)",
    formula=r"Q_h^k = \text{clip}_{[0,H]}\big(r + \mathbb{P}_h V_{h+1}^k + \beta_k \|\phi_V\|_{\Sigma^{-1}} + \phi_V^\top(\theta_{k,h} - \theta_h)\big)",
    uses=[linear_expectation],
)
def value_expansion(x: Episodes) -> Comparison:
    """Q^k is the true backup plus the bonus plus the estimation error, clipped to [0, H]."""
    return equal(x.q, np.clip(_unclipped(x), 0, x.horizon), trivial=x.widths == 0)


def _error_within_bonus(x: Episodes, middle: Floats) -> Iterator[Comparison]:
    trivial = x.widths == 0
    yield at_most(x.error, middle, trivial=trivial, label="first inequality")
    yield at_most(middle, x.bonus, given=in_the_set(x), trivial=trivial, label="second inequality")


@statement(
    "cauchy-schwarz",
    source="(D.4)",
    formula=r"|\phi_V^\top(\theta_{k,h} - \theta_h)| \le \|\phi_V\|_{\Sigma^{-1}} + \|\theta_{k,h} - \theta_h\|_\Sigma \le \beta_k \|\phi_V\|_{\Sigma^{-1}}",
)
def printed_cauchy_schwarz(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, the error is at most the sum of the two norms, which is at most the bonus."""
    return _error_within_bonus(x, x.widths + x.radius[..., None, None])


@statement(
    "cauchy-schwarz",
    source="(D.4)",
    formula=r"|\phi_V^\top(\theta_{k,h} - \theta_h)| \le \|\phi_V\|_{\Sigma^{-1}} \|\theta_{k,h} - \theta_h\|_\Sigma \le \beta_k \|\phi_V\|_{\Sigma^{-1}}",
    uses=["confidence-set"],
)
def cauchy_schwarz(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, the error is at most the product of the two norms, which is at most the bonus."""
    return _error_within_bonus(x, x.widths * x.radius[..., None, None])


def _sandwiched(x: Episodes, floor: Floats) -> Iterator[Comparison]:
    given, flat, ceiling = in_the_set(x), x.widths == 0, x.backup + 2 * x.bonus
    above_the_clip = x.run.clip & (ceiling >= x.horizon)
    yield at_most(floor, x.q, given=given, trivial=flat, label="lower")
    yield at_most(x.q, ceiling, given=given, trivial=flat | above_the_clip, label="upper")


@statement(
    "value-sandwich",
    source="(D.5)",
    formula=r"r + \mathbb{P}_h V_{h+1}^k \le Q_h^k \le r + \mathbb{P}_h V_{h+1}^k + 2\beta_k \|\phi_V\|_{\Sigma^{-1}}",
    uses=[value_expansion, cauchy_schwarz],
)
def printed_value_sandwich(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, Q^k lies between the true backup and that plus twice the bonus."""
    return _sandwiched(x, x.backup)


@statement(
    "value-sandwich",
    source="(D.5)",
    formula=r"\min\{H,\ r + \mathbb{P}_h V_{h+1}^k\} \le Q_h^k \le r + \mathbb{P}_h V_{h+1}^k + 2\beta_k \|\phi_V\|_{\Sigma^{-1}}",
    uses=[value_expansion, cauchy_schwarz],
)
def value_sandwich(x: Episodes) -> Iterator[Comparison]:
    """In the confidence set, Q^k is at least the true backup or H, and at most the backup plus twice the bonus."""
    return _sandwiched(x, np.minimum(x.backup, x.horizon))


def _excess_at_least(x: Episodes, cap: Floats | float) -> Comparison:
    excess = np.minimum(np.einsum("hsat,nht->nhsa", x.model.transitions, x.v[:, 1:] - x.optimal.v[1:]), cap)
    return at_least(x.q - x.optimal.q, excess, given=in_the_set(x), trivial=x.widths == 0)


@statement(
    "optimism-step",
    source="(D.6)",
    formula=r"Q_h^k - Q_h^* \ge \mathbb{P}_h(V_{h+1}^k - V_{h+1}^*)",
    uses=[value_sandwich, "bellman-optimality"],
)
def printed_optimism_step(x: Episodes) -> Comparison:
    """In the confidence set, Q^k exceeds Q* by at least the expected excess of V^k over V*."""
    return _excess_at_least(x, np.inf)


@statement(
    "optimism-step",
    source="(D.6)",
    formula=r"Q_h^k - Q_h^* \ge \min\{H - Q_h^*,\ \mathbb{P}_h(V_{h+1}^k - V_{h+1}^*)\}",
    uses=[value_sandwich, "bellman-optimality"],
)
def optimism_step(x: Episodes) -> Comparison:
    """In the confidence set, Q^k is H, or exceeds Q* by at least the expected excess of V^k over V*."""
    return _excess_at_least(x, x.horizon - x.optimal.q)
