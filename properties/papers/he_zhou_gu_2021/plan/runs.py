"""The settings whose instances are runs."""

from dataclasses import replace
from typing import Any

from hypothesis import strategies as st

from linrl.doubling import SCHEDULES
from linrl.environments import HardInstance
from properties.harness import Setting
from properties.harness.declare.subject import subject_or
from properties.runs import Run, runs
from properties.strategies import hard_instances, large_measure_mdps, linear_mdps, mixture_mdps
from properties.strategies.subject import as_linear, as_mixture

from .. import LSVI, VTR
from ..bounds import Problem
from ..instances import DoubledRun, FewEpisodes
from ..witnesses import pinned
from . import extremes, neighbours
from .settings import PRINTED_LINEAR, SHARED, noting
from .strategies import (
    above_the_bias,
    also,
    clipped_or_not,
    halved,
    learnable,
    past_the_clip,
    printed_linear_mdps,
    terminating,
    unclipped,
    with_small_delta,
)

RADII = st.sampled_from([1.0, 0.5, 2.0, 0.25, 1.5, 3.0, 4.0, 6.0])
ANY_RADIUS = RADII | st.none()
RIDGES = st.sampled_from([1.0, 0.25, 0.5, 2.0, 4.0])


def with_gap(setting: Setting) -> Setting:
    """The runs of `setting` that meet Assumption 3.3."""
    kept = [run for run in setting.pinned if run.gap_min is not None]
    return replace(
        setting, strategy=setting.strategy.filter(lambda run: run.gap_min is not None), pinned=kept
    )


def rarely_failing(setting: Setting) -> Setting:
    """With δ so small that the failure probabilities of all steps and levels sum to `TOTAL_FAILURE`."""
    adjusted = [with_small_delta(run) for run in setting.pinned]
    return replace(setting, strategy=setting.strategy.map(with_small_delta), pinned=adjusted)


_IOTA: dict[str | None, str] = {LSVI: "Cd³H⁴ log(2dT/δ)/gap_min²", VTR: "512 C_θ²d²H⁴ log³(2dT/δ)/gap_min²"}


def at_five_percent(setting: Setting) -> Setting:
    """With a gap, and the δ at which the theorem fails with probability 0.05."""

    def adjusted(run: Run) -> Run:
        return replace(run, delta=Problem.of(run).at(run.episodes).delta)

    gapped = with_gap(setting)
    constant = "The paper leaves C open; it is set to 60,000 here. " if setting.agent == LSVI else ""
    return replace(
        gapped,
        strategy=gapped.strategy.map(adjusted),
        pinned=[adjusted(run) for run in gapped.pinned],
        hypotheses=f"{gapped.hypotheses} δ gives the theorem 95% confidence. {constant}ι is the log of {_IOTA[setting.agent]}.",
    )


_BOTH = (
    "Both agents, UCRL-VTR with and without a clip and LSVI-UCB also on large signed measures, at the paper's "
    "β or one from 0.25 to 6"
)
ANY_RUN = Setting(
    clipped_or_not(runs(learnable(), beta=ANY_RADIUS)),
    hypotheses=f"{_BOTH}, for up to 200 episodes. The statement involves neither λ nor β.",
    constants="scaled",
    effort=SHARED,
)
LONGER_RUNS = replace(
    ANY_RUN,
    strategy=st.builds(
        lambda run, delta: replace(run, episodes=10 * run.episodes, delta=delta),
        ANY_RUN.strategy,
        st.sampled_from([0.005, 0.01, 0.02]),
    ),
    hypotheses=f"{_BOTH}, for up to 2,000 episodes; δ = e^(−τ) from 0.005 to 0.02. The statement involves neither λ nor β. "
    "Its factor 2 is slack, since the regret and the sum of gaps have the same mean.",
    effort=0.5,
)
AS_PRINTED = Setting(
    runs(learnable(), episodes=st.integers(1, 2000), delta=0.005).map(unclipped),
    hypotheses="Both algorithms as printed, for up to 2,000 episodes at the paper's λ and β.",
    effort=0.5,
)
EVERY_HISTORY = Setting(
    clipped_or_not(runs(learnable(states=2, horizon=2), episodes=st.integers(2, 3), beta=ANY_RADIUS)).map(
        FewEpisodes
    ),
    "every history",
    f"{_BOTH}; S = H = 2 and K ≤ 3, so that the expectations are sums over every history.",
    constants="scaled",
    effort=0.1,
)
DOUBLED = Setting(
    st.builds(
        DoubledRun,
        printed_linear_mdps(),
        st.integers(5, 30),
        beta=RADII,
        seed=st.integers(0, 2**16),
        first=st.integers(2, 4),
        schedule=st.sampled_from(SCHEDULES),
    ),
    "small radius",
    f"{PRINTED_LINEAR}; up to 30 episodes of LSVI-UCB under either schedule, with a first β from 0.25 to 6.",
    agent=LSVI,
    constants="scaled",
    effort=0.1,
)

# At the paper's constants.
LSVI_SHORT = Setting(
    runs(linear_mdps()),
    "short run",
    "Linear MDPs with the repaired bound on θ; up to 200 episodes at the paper's λ and β.",
    agent=LSVI,
    reading="repaired",
    pinned=pinned.LINEAR_RUNS,
    effort=0.25,
)
VTR_SHORT = Setting(
    runs(mixture_mdps(horizon=(2, 4))),
    "short run",
    "Mixture MDPs, Q^k clipped to [0, H]; up to 200 episodes at the paper's λ and β_k.",
    agent=VTR,
    reading="repaired",
    pinned=pinned.CLIPPED_RUNS,
    effort=0.25,
)
LSVI_LONG = Setting(
    subject_or(linear_mdps(states=2, actions=2, horizon=2, dimension=2).map(halved), as_linear).map(
        past_the_clip
    ),
    "long run",
    "Linear MDPs with the repaired bound on θ and S = A = H = d = 2; the paper's λ and β, for the millions "
    "of episodes that Q^k needs to leave the clip.",
    agent=LSVI,
    reading="repaired",
    costly=True,
)
VTR_LONG = Setting(
    subject_or(mixture_mdps(states=2, actions=2, horizon=2, dimension=(1, 2)).map(halved), as_mixture).map(
        past_the_clip
    ),
    "long run",
    "Mixture MDPs with S = A = H = 2 and d ≤ 2, Q^k clipped to [0, H]; the paper's λ and β_k, for the "
    "millions of episodes that Q^k needs to leave the clip.",
    agent=VTR,
    reading="repaired",
    costly=True,
)
VTR_TWO_BONUSES = replace(
    VTR_LONG,
    strategy=subject_or(
        mixture_mdps(states=2, actions=2, horizon=2, dimension=1).map(halved), as_mixture
    ).map(lambda model: past_the_clip(model, times=2)),
    hypotheses="Mixture MDPs with S = A = H = 2 and d = 1, Q^k clipped to [0, H]; the paper's λ and β_k, for the "
    "millions of episodes that twice the bonus needs to fall below the clip. At d = 2 that takes up to 10⁸.",
)


def larger(setting: Setting, models: st.SearchStrategy[Any], kind: str) -> Setting:
    """For the deep profile. A run takes a minute, so there are too few to bound the failure rate."""
    small_rewards = models.map(halved).map(halved)
    return replace(
        setting,
        strategy=small_rewards.map(past_the_clip),
        name="long run, larger models",
        hypotheses=f"{kind}, S = 5, A = d = H = 3 and rewards up to 1/4; the paper's λ and β, for the tens of "
        "millions of episodes that Q^k needs to leave the clip.",
        deep_only=True,
        deep_rounds=4,
    )


_LARGER: dict[str, Any] = {"states": 5, "actions": 3, "horizon": 3, "dimension": 3}
LSVI_LARGER = larger(LSVI_LONG, linear_mdps(**_LARGER), "Linear MDPs with the repaired bound on θ")
VTR_LARGER = larger(VTR_LONG, mixture_mdps(**_LARGER), "Mixture MDPs with Q^k clipped to [0, H]")
VTR_UNCLIPPED = Setting(
    runs(
        subject_or(
            mixture_mdps(states=(2, 4), horizon=(2, 7)).map(terminating)
            | mixture_mdps(states=(1, 4), horizon=(2, 7)),
            as_mixture,
        ),
        episodes=st.integers(1, 20),
        clip=False,
    ),
    "no clip",
    "Mixture MDPs, half with a terminal state; Algorithm 2 as printed, with V^k = max_a Q^k; up to 20 episodes at the paper's λ and β_k.",
    agent=VTR,
    pinned=pinned.UNCLIPPED_RUNS,
    effort=SHARED,
)
LSVI_SIGNED = Setting(
    st.integers(20, 30).map(lambda digits: pinned.witness_l(2.0**-digits)),
    "signed measures",
    "Linear MDPs that meet Assumption 4.1 as printed, with measures of size 1/ε; the paper's λ and β for "
    "K = 5 × 10⁷.",
    agent=LSVI,
    costly=True,
)

# At a small β, where the steps that hold at any β are sharp.
LSVI_SHARP = Setting(
    runs(linear_mdps(), beta=RADII, ridge=RIDGES),
    "small radius",
    "Linear MDPs; up to 200 episodes with β from 0.25 to 6 and λ from 0.25 to 4, where Q^k is off the clip.",
    agent=LSVI,
    reading="repaired",
    constants="scaled",
    effort=SHARED,
)
VTR_SHARP = Setting(
    runs(mixture_mdps(horizon=(2, 4)), beta=RADII, ridge=RIDGES),
    "small radius",
    "Mixture MDPs, Q^k clipped to [0, H]; up to 200 episodes with β from 0.25 to 6 and λ from 0.25 to 4.",
    agent=VTR,
    reading="repaired",
    constants="scaled",
    effort=SHARED,
)
LSVI_STEPS = with_gap(
    Setting(
        runs(printed_linear_mdps(), beta=st.sampled_from([1.0, 0.5, 1.5, 2.0, 3.0, None])),
        "small radius",
        f"{PRINTED_LINEAR}; up to 200 episodes at the paper's λ, with its β or one from 0.5 to 3.",
        agent=LSVI,
        constants="scaled",
        effort=SHARED,
    )
)
VTR_STEPS = with_gap(
    Setting(
        runs(mixture_mdps(horizon=(2, 4)), beta=st.sampled_from([1.1, 0.25, 1.25, 2.0])).map(above_the_bias),
        "small radius",
        "Mixture MDPs, Q^k clipped to [0, H]; up to 200 episodes at the paper's λ, with β up to 2√λ C_θ.",
        agent=VTR,
        reading="repaired",
        constants="scaled",
        effort=SHARED,
    )
)
UNCLIPPED_STEPS = with_gap(VTR_UNCLIPPED)


def _with_extremes(steps: Setting, special: st.SearchStrategy[Run]) -> Setting:
    widened = replace(steps, strategy=also(steps.strategy, special))
    return noting(
        widened, "Some runs are at the paper's β on three-state models built to come near the bound."
    )


UNCLIPPED_FLOOR = _with_extremes(UNCLIPPED_STEPS, extremes.TEMPTING_DETOURS)
VTR_BONUSES = _with_extremes(VTR_STEPS, extremes.LONG_DETOURS)
LSVI_NOISE, VTR_NOISE = (
    noting(
        rarely_failing(_with_extremes(steps, special)),
        "The bound is slack: it allows every step noise of size H, and pays for a union over episodes.",
    )
    for steps, special in ((LSVI_STEPS, extremes.COINS), (VTR_STEPS, extremes.RISKY_DETOURS))
)

# The two bounds together fall below the trivial K′H only after thousands of suboptimal episodes.
_HARD, _MANY = hard_instances(horizon=3, dimension=2), st.sampled_from([40_000, 20_000, 60_000])
_SLOW = (
    "Models that are slow to learn, among them hard instances with H = 3 and d = 2; up to 60,000 episodes at "
    "the paper's λ, with {}. The bound is slack: it beats the trivial K′H only once K′ is in the hundreds or "
    "thousands, where its factor 2√(2 log K′) is near 8."
)
_SLOW_LINEAR = subject_or(_HARD.map(HardInstance.linear) | large_measure_mdps(states=2, horizon=2), as_linear)
_SLOW_MIXTURES = subject_or(_HARD.map(HardInstance.mixture), as_mixture)
SLOW_LEARNERS = [
    with_gap(replace(steps, strategy=strategy, hypotheses=_SLOW.format(radius), effort=0.2))
    for steps, strategy, radius in (
        (LSVI_STEPS, also(runs(_SLOW_LINEAR, episodes=_MANY, beta=3.0), extremes.SLOW_TIES), "β = 3"),
        (
            VTR_STEPS,
            also(runs(_SLOW_MIXTURES, episodes=_MANY, beta=0.8), extremes.SLOW_DETOURS).map(above_the_bias),
            "β near √λ C_θ and Q^k clipped",
        ),
    )
]

# For the elliptical potential, which depends on λ.
ANY_RIDGE = Setting(
    runs(printed_linear_mdps(), ridge=st.integers(-2, 6).map(lambda n: 2.0**-n)),
    "any ridge",
    f"{PRINTED_LINEAR}; up to 200 episodes at the paper's β, with λ from 1/64 to 4.",
    agent=LSVI,
    constants="scaled",
)
RIDGE_AT_LEAST_1 = Setting(
    runs(printed_linear_mdps(), beta=RADII, ridge=st.sampled_from([1.0, 1.5, 2.0, 8.0])),
    "ridge at least 1",
    f"{PRINTED_LINEAR}; up to 200 episodes with λ from 1 to 8. The lemma does not involve β; a small one "
    "makes the agent vary its actions.",
    agent=LSVI,
    reading="repaired",
    constants="scaled",
    neighbour=neighbours.THIRD_OF_THE_RIDGE,
    pinned=pinned.LINEAR_RUNS,
    effort=SHARED,
)
VTR_PAPERS_RIDGE = Setting(
    runs(mixture_mdps(horizon=(2, 4)), beta=RADII),
    "small radius",
    "Mixture MDPs, Q^k clipped to [0, H]; up to 200 episodes at the paper's λ, β from 0.25 to 6.",
    agent=VTR,
    reading="repaired",
    effort=SHARED,
    constants="scaled",
    neighbour=neighbours.HALF_THE_RIDGE,
)


def with_slack_radius(setting: Setting) -> Setting:
    """For the confidence lemmas, says why a long run stays far inside the paper's radius."""
    if setting.name != LSVI_LONG.name:
        return setting
    cause = "the constant 78" if setting.agent == LSVI else "the factor 4 and the extra logarithm"
    return noting(setting, f"The radius is slack, by {cause} and because it allows for noise of size H.")


def far_run(episodes: int) -> Setting:
    """The cheapest run on which a bound says something: `episodes` is about a tenth past its threshold."""
    hypotheses = (
        f"One run of {episodes:,} episodes at the paper's λ and β, on two arms that pay 0 and 1 (d = 2, H = 1). "
        "Nothing in it is random. Ties go to the worse arm."
    )
    only = st.just(Run(pinned.two_arms(), episodes))
    return at_five_percent(
        replace(LSVI_LONG, strategy=only, name="far run", hypotheses=hypotheses, deep_only=True)
    )


# For the upper bounds. The deep profile goes past the K at which LSVI-UCB's start to speak.
LSVI_RUNS = at_five_percent(LSVI_SHORT)
VTR_RUNS = at_five_percent(VTR_SHORT)
LSVI_EVERY_N = replace(LSVI_RUNS, name="every n", reading="printed")
VTR_EVERY_N = replace(at_five_percent(VTR_UNCLIPPED), name="every n")
FAR_COUNT = far_run(400_000_000)
FAR_GAP_SUM, FAR_REGRET = far_run(1_700_000_000), far_run(4_000_000_000)
