"""Lemma B.2: Q^k is optimistic, as in Lemma 6.5, but not by much. As printed both parts fail by `NO_CLIP`."""

from dataclasses import replace

import numpy as np

from properties.harness import Comparison, Neighbour, at_most, claim
from properties.harness.declare.subject import subject_or
from properties.runs import Episodes
from properties.runs.adjusting import halved
from properties.strategies import mixture_mdps
from properties.strategies.subject import as_mixture

from ..section_6 import lemma_6_5
from ..section_6.lemma_6_5 import wider_event
from ..shared.algorithm_1 import past_the_clip
from ..shared.algorithm_2 import NOT_OPTIMISTIC, VTR_LARGER, VTR_LONG, VTR_SHARP, VTR_SHORT

optimism = claim(
    "optimism",
    source="Lemma B.2",
    formula=r"Q_h^k(s,a) \ge Q_h^*(s,a)",
    uses=["confidence-set", "optimism-step"],
    failure_probability=lambda run: run.delta,
    over=[NOT_OPTIMISTIC.but(effort=15), VTR_SHORT, VTR_LONG, VTR_LARGER],
)(lemma_6_5.optimism.function)


optimism_given_confidence = claim(
    "optimism",
    source="Lemma B.2",
    formula=r"\text{confidence event} \implies Q_h^k(s,a) \ge Q_h^*(s,a)",
    over=VTR_SHARP,
    reading="repaired",
    neighbour=wider_event(lemma_6_5.optimism_given_confidence),
)(lemma_6_5.optimism_given_confidence.function)

VTR_TWO_BONUSES = replace(
    VTR_LONG,
    strategy=subject_or(
        mixture_mdps(states=2, actions=2, horizon=2, dimension=1).map(halved), as_mixture
    ).map(lambda model: past_the_clip(model, times=2)),
    hypotheses="Mixture MDPs with S = A = H = 2 and d = 1, Q^k clipped to [0, H]; the paper's λ and β_k, for the "
    "millions of episodes that twice the bonus needs to fall below the clip. At d = 2 that takes up to 10⁸.",
)


@claim(
    "estimation-error",
    source="Lemma B.2",
    formula=r"Q_h^k - Q_h^{\pi_k} \le \mathbb{P}_h(V_{h+1}^k - V_{h+1}^{\pi_k}) + 2\beta_k \|\phi_V\|_{(\Sigma_h^k)^{-1}}",
    uses=["confidence-set", "value-sandwich", "bellman-equation"],
    failure_probability=lambda run: run.delta,
    over=[
        NOT_OPTIMISTIC,
        VTR_TWO_BONUSES.but(
            neighbour=Neighbour("without the bonus", variant=lambda x: at_most(x.q, x.backup))
        ),
    ],
)
def estimation_error(x: Episodes) -> Comparison:
    """With probability 1 − δ, Q^k overestimates Q^{π_k} by at most the expected overestimate at the next step
    plus twice the bonus. The lemma prints φ and Λ₁, which Algorithm 2 does not have, for φ_V and Σ_h."""
    # π_k cancels, as in Lemma 6.4.
    ceiling = x.backup + 2 * x.bonus
    clip = x.horizon if x.bounded else np.inf
    trivial = (x.widths == 0) | x.settled[..., None, None] | (ceiling >= clip)
    return at_most(x.q, ceiling, trivial=trivial)
