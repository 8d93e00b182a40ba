"""One step of the natural policy gradient: `linrl audit examples/policy_gradient.py`.

The step and the lemma are those of Agarwal, Kakade, Lee and Mahajan, "On the theory of policy gradient
methods" (2021), Section 5.3, for softmax policies in a discounted MDP.
"""

import numpy as np

from properties.harness import Erratum, at_least, claim
from properties.strategies import discounted_mdps, reals, stationary_policies

STEPS = {
    "model": discounted_mdps(discount=(0, 0.9)),
    "policy": lambda model: stationary_policies(model, stochastic=True),
    "rate": reals(0.01, 1),
}


def improvement(model, policy, rate):
    """What the step π′ ∝ π·exp(ηA/(1 − γ)) gains from the start, and the mean there of log Z."""
    before = model.policy_values(policy)
    weights = policy * np.exp((before.q - before.v[:, None]) * rate / (1 - model.discount))
    normaliser = weights.sum(axis=1)
    after = model.policy_values(weights / normaliser[:, None])
    return model.start @ (after.v - before.v), model.start @ np.log(normaliser)


@claim("improvement", over=STEPS)
def improves(model, policy, rate):
    """V^π′(μ) − V^π(μ) ≥ (1 − γ)/η · E_μ log Z ≥ 0."""
    gained, mean_log = improvement(model, policy, rate)
    yield at_least(gained, (1 - model.discount) / rate * mean_log, label="the gain")
    yield at_least(mean_log, 0, label="the normaliser")


SLIP = Erratum(
    "proof slip",
    "The occupancy is at least (1 − γ)μ, and not μ. (Our slip, on purpose.)",
    "Keep the factor 1 − γ.",
)


@claim("slipped-improvement", over=STEPS, erratum=SLIP)
def slipped(model, policy, rate):
    """V^π′(μ) − V^π(μ) ≥ 1/η · E_μ log Z."""
    gained, mean_log = improvement(model, policy, rate)
    return at_least(gained, mean_log / rate)
