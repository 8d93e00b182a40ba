"""The settings whose instances are models, policies or numbers."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from linrl.planning import gap_min
from properties.harness import Setting
from properties.strategies import hard_instances, tabular_mdps

from .. import LSVI, VTR
from ..bounds import Problem
from ..instances import Constants
from ..quantities.learners import Contest
from ..quantities.remarks import at_remark_delta
from ..witnesses import pinned
from . import strategies
from .neighbours import FEWER_EPISODES, TOLD
from .strategies import ANY_MODEL, printed_linear_mdps, with_policy

SHARED = 0.3
"""The effort in a setting that many claims have, so that a whole audit takes minutes."""

PRINTED_LINEAR = "Linear MDPs, some with signed measures of size up to 2²⁹"


def noting(setting: Setting, remark: str) -> Setting:
    return replace(setting, hypotheses=f"{setting.hypotheses} {remark}")


ANY_POLICY = Setting(
    with_policy(ANY_MODEL),
    hypotheses="Any deterministic policy on tabular, deterministic, linear and mixture MDPs.",
    pinned=[pinned.WORST_POLICY],
    effort=SHARED,
)
FEW_POLICIES = Setting(
    with_policy(tabular_mdps(states=(1, 3), actions=2, horizon=(1, 3))),
    "all policies",
    "Tabular MDPs with S, H ≤ 3 and A = 2, so that the supremum in Q* is taken by trying every policy.",
    pinned=[pinned.WORST_POLICY],
    effort=0.2,
)
LINEAR_POLICY = Setting(
    with_policy(printed_linear_mdps()), hypotheses=f"{PRINTED_LINEAR}; any deterministic policy."
)
GAPPED = Setting(
    ANY_MODEL.filter(lambda model: gap_min(model) is not None),
    hypotheses="The gaps of tabular, linear and mixture MDPs. Appendix D.5 has the same step.",
    pinned=[pinned.FAR_APART_GAPS],
    effort=SHARED,
)
HARD = Setting(
    hard_instances(),
    hypotheses="H from 3 to 7, d from 2 to 5, any signs of μ, and Δ over several orders of magnitude with "
    "3(d−1)Δ ≤ 1/H.",
    pinned=[pinned.SMALLEST_HARD],
    effort=SHARED,
)
REGRESSIONS = Setting(
    strategies.regressions(),
    agent=VTR,
    hypotheses="Up to 60 responses in {0, H}, with features of length at most H chosen from the past; "
    "d ≤ 3, H ≤ 4, C_θ = ‖θ*‖ from 1 to 4, and λ = 1/16, 1 or H²d. The radius is slack: such noise is "
    "H/2-sub-Gaussian, and it allows for H.",
    constants="scaled",
)

_RANGES = (
    "d ≤ 1,000, H ≤ 100, gap_min down to 10⁻⁶H, K ≤ 10⁴⁰, and (K+1)δ < 1, beyond which the lemmas say nothing"
)
LSVI_NUMBERS = Setting(
    strategies.problems(LSVI), "any K", f"{_RANGES}; C = 60,000.", agent=LSVI, pinned=[pinned.LARGE_GAP]
).but(effort=SHARED)
VTR_NUMBERS = Setting(
    strategies.problems(VTR), "any K", f"{_RANGES}; C_θ from 1 to 10.", agent=VTR, pinned=[pinned.TWO_STEPS]
).but(effort=SHARED)
VTR_COUNTS = noting(VTR_NUMBERS, "The constant 512 is slack: squaring the bonus term gives only 128.")
STEPS = Setting(
    st.integers(2, 10**9), hypotheses="Any number of steps T from 2 to 10⁹.", pinned=[5], effort=0.5
)
SIZES = Setting(
    strategies.lower_bound_sizes(),
    hypotheses="H from 3 to 100, d from 2 to 100, and gap_min from 1/(3dH) down by four orders of magnitude.",
    pinned=[pinned.TINY_GAP],
)
CONSTANTS = Setting(
    st.builds(
        Constants,
        st.integers(1, 1000),
        st.integers(1, 1000),
        st.floats(1, 1000),
        st.floats(1e-6, 100).map(lambda exponent: float(np.exp(-exponent))),
    ),
    agent=VTR,
    hypotheses="Every k up to 100 and a grid up to 10¹⁸; d, H and C_θ from 1 to 1,000; δ from e⁻¹⁰⁰ to "
    "nearly 1. Assumption 5.1 forces C_θ ≥ 1, since ⟨φ_V, θ*⟩ = 1 and ‖φ_V‖ ≤ 1 at V = 1. "
    "β_k is slack by its factor 4: the ratio is largest, 0.397, at d = H = k = C_θ = 1 as δ → 1.",
)
ARGUMENT = Setting(
    strategies.gambles(),
    "argument",
    "An argument checked in interval arithmetic, not a simulation. Algorithm 2 as printed, with "
    "V^k = max_a Q^k, on a three-state mixture with d = 1 and gap_min = 1/2; H up to 24 and K up to "
    "10⁴⁰. The sides are compared where a lucky first episode provably makes all K episodes suboptimal, "
    "and is more likely than the statement allows a failure to be.",
    agent=VTR,
    effort=3,
)


def remark_numbers(agent: str, least_digits: int) -> Setting:
    def problem(d: int, horizon: int, halvings: int, lead: int, digits: int, bound: float | None) -> Problem:
        return at_remark_delta(Problem(d, horizon, 2.0**-halvings, 1, 1, bound), lead * 10**digits)

    sizes, digits = st.integers(1, 64), st.integers(least_digits, 69)
    bounds = st.none() if agent == LSVI else st.sampled_from([1.0, 2.0, 10.0])
    return Setting(
        st.builds(problem, sizes, sizes, st.integers(0, 20), st.integers(1, 9), digits, bounds),
        "arithmetic",
        "Arithmetic on the theorem's bound as printed, with δ = 1/(2K(K+1)H³); d and H up to 64, gap_min "
        f"from 2⁻²⁰ to 1, and K from {10**least_digits:.0g} to 1e+70.",
        agent=agent,
        pinned=[pinned.HUGE_K] if agent == VTR else (),
    )


def against_learners(
    build: Callable[[int, int, float], Contest], regime: str, *, clip: bool, slack: str
) -> list[Setting]:
    def setting(learner: str, description: str, horizon: int, d: int) -> Setting:
        sizes = st.builds(build, st.integers(3, horizon), st.integers(2, d), st.sampled_from([1, 0.8, 0.6]))
        exact, agent = learner == "uniform", learner if learner in (LSVI, VTR) else None
        average = "exactly" if exact else "by sampling, and given the benefit of a Hoeffding margin"
        return Setting(
            st.builds(
                replace, sizes, learner=st.just(learner), seed=st.integers(0, 2**32), clip=st.just(clip)
            ),
            "" if agent else learner,
            f"{description} Hard instances with H ≤ {horizon}, 2 ≤ d ≤ {d} and {regime}. Regret is averaged "
            f"over μ {average}. This samples “any algorithm” and does not cover it. {slack}",
            agent=agent,
            neighbour=TOLD,
            effort=1 if exact else 0.5,
            costly=not exact,
        )

    paper = "at the paper's λ and β, where the bonus decides every action of so short a run"
    return [
        setting(LSVI, f"LSVI-UCB {paper}, on the reachable part (dimension d + 1).", 3, 3),
        setting(VTR, f"UCRL-VTR, {'clipped' if clip else 'unclipped'}, {paper}.", 3, 3),
        setting("uniform", "Uniformly random actions.", 30, 10),
        setting("greedy", "The action whose signs have gone with reaching the goal.", 5, 3),
        setting("bayes-greedy", "The best action under the exact posterior of μ.", 5, 3),
    ]


QUOTED_LEARNERS = against_learners(
    strategies.under_the_side_conditions,
    "K from d²H/2 to five times that",
    clip=False,
    slack="The constant 1/20 is slack: so few episodes teach a learner little.",
)
LEARNERS = [
    setting if setting.costly else setting.but(neighbour=FEWER_EPISODES)
    for setting in against_learners(
        strategies.at_the_chosen_k,
        "the least K allowed",
        clip=True,
        slack="The constant 1/640 is slack: at this K each learner does about as well as chance, which loses ten times the bound or more.",
    )
]
