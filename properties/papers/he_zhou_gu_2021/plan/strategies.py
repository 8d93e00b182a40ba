"""Drawing instances, and adjusting those drawn."""

import math
from dataclasses import replace
from typing import TypeVar

import numpy as np
from hypothesis import strategies as st

from linrl.models import MDP, LinearMDP, LinearMixtureMDP
from properties.harness.declare.subject import has_subject, subject_or
from properties.lemmas.potential import rows
from properties.runs import Run
from properties.runs.run import affordable
from properties.strategies import (
    deterministic_mdps,
    large_measure_mdps,
    linear_mdps,
    mixture_mdps,
    policies,
    tabular_mdps,
)
from properties.strategies.subject import as_linear

from .. import LSVI
from ..bounds import TOTAL_FAILURE, Problem, Sizes, chosen_episodes
from ..instances import Gamble, Policy, Regression
from ..quantities.learners import Contest
from ..statements.section_6_2 import union_over_episodes

Model = TypeVar("Model", LinearMDP, LinearMixtureMDP)


def printed_linear_mdps(**sizes: int) -> st.SearchStrategy[LinearMDP]:
    """Assumption 4.1 as printed, which allows signed measures of any size."""
    return subject_or(linear_mdps(**sizes) | large_measure_mdps(**sizes), as_linear)


ANY_MODEL: st.SearchStrategy[MDP] = subject_or(
    st.one_of(tabular_mdps(), deterministic_mdps(), printed_linear_mdps(), mixture_mdps()),
    lambda model: model,
)


def with_policy(models: st.SearchStrategy[MDP]) -> st.SearchStrategy[Policy]:
    return models.flatmap(lambda model: st.builds(Policy, st.just(model), policies(model)))


def _as_learnable(model: MDP) -> LinearMDP | LinearMixtureMDP:
    return model if isinstance(model, LinearMixtureMDP) else as_linear(model)


def learnable(**sizes: int) -> st.SearchStrategy[LinearMDP | LinearMixtureMDP]:
    """Models for either agent."""
    return subject_or(printed_linear_mdps(**sizes) | mixture_mdps(**sizes), _as_learnable)


def unclipped(run: Run) -> Run:
    """Algorithm 2 as printed. Algorithm 1 has its clip in print."""
    return replace(run, clip=run.algorithm == LSVI)


def clipped_or_not(strategy: st.SearchStrategy[Run]) -> st.SearchStrategy[Run]:
    return st.builds(lambda run, clip: run if clip else unclipped(run), strategy, st.booleans())


@st.composite
def also(draw: st.DrawFn, general: st.SearchStrategy[Run], special: st.SearchStrategy[Run]) -> Run:
    """Either kind of run, unless the audit is of a given model."""
    return draw(general if has_subject() else general | special)


def halved(model: Model) -> Model:
    name = "reward_weights" if isinstance(model, LinearMDP) else "rewards"
    return replace(model, **{name: getattr(model, name) / 2})


def terminating(model: LinearMixtureMDP) -> LinearMixtureMDP:
    """The last state absorbs and pays nothing, as in tasks that end early, and the first one starts."""
    features, rewards = model.features.copy(), model.rewards.copy()
    features[-1], rewards[:, -1] = 0, 0
    features[-1, :, -1] = model.features[0, 0].sum(axis=0)  # its product with every θ_h is 1
    return LinearMixtureMDP(features, model.weights, rewards)


def past_the_clip(model: LinearMDP | LinearMixtureMDP, times: int = 1) -> Run:
    """A run a fifth longer than it takes for `times` the bonuses along a path to fall below H − V*.

    Q^k then leaves the clip. After k episodes some pair at each step has a squared width of at most d/k, and
    at the first step also of about 1/(pk), where p is the chance of the likeliest start.
    """
    run, d = Run(model, 10**7), model.dimension
    steps = model.horizon if isinstance(model, LinearMDP) else model.horizon - 1
    widths = math.sqrt(min(d, 1 / model.start.max())) + (steps - 1) * math.sqrt(d)
    room = max(model.horizon - run.optimal.v.max(), model.horizon / 2)
    needed = (times * widths * run.task().beta(run.episodes) / room) ** 2
    return affordable(replace(run, episodes=math.ceil(max(1.2 * needed, 1))), operations=4e9)


def above_the_bias(run: Run) -> Run:
    """UCRL-VTR's confidence event needs β ≥ √λ‖θ‖, so its small radii are multiples of that."""
    assert isinstance(run.model, LinearMixtureMDP)
    return replace(run, beta=run.beta * np.sqrt(run.task().ridge) * run.model.weight_bound)


def with_small_delta(run: Run) -> Run:
    return replace(run, delta=run.delta * TOTAL_FAILURE / union_over_episodes(run))


@st.composite
def problems(draw: st.DrawFn, agent: str) -> Problem:
    dimension, horizon = (
        draw(st.integers(1, 8) | st.integers(1, 1000)),
        draw(st.integers(1, 4) | st.integers(1, 100)),
    )
    gap = horizon * draw(st.sampled_from([1, 0.75, 0.6])) / 2 ** draw(st.integers(0, 20))
    episodes = 10.0 ** draw(st.integers(0, 40))
    delta = 0.99 / (episodes + 1) / 10 ** draw(st.integers(0, 6))
    bound = None if agent == LSVI else draw(st.sampled_from([1.0, 2.0, 10.0]))
    return Problem(dimension, horizon, gap, episodes, delta, bound)


@st.composite
def gambles(draw: st.DrawFn) -> Gamble:
    """The statements promise nothing unless Kδ < 1, so δ is drawn as a fraction of 1/K."""
    horizon, digits = draw(st.integers(2, 24)), draw(st.integers(0, 40))
    return Gamble(horizon, 10**digits, 1 / 10 ** (digits + draw(st.integers(1, 12))))


@st.composite
def lower_bound_sizes(draw: st.DrawFn) -> Sizes:
    horizon, d = draw(st.integers(3, 100)), draw(st.integers(2, 100))
    return Sizes(horizon, d, 1 / (3 * d * horizon * draw(st.integers(1, 10**4))), draw(st.integers(1, 1000)))


def at_the_chosen_k(horizon: int, d: int, share: float) -> Contest:
    """Regret grows with K, so the least K that the repair allows is the hardest case."""
    contest = Contest(horizon, d, share / (3 * d * horizon), 1)
    return replace(contest, episodes=math.ceil(chosen_episodes(contest)))


def under_the_side_conditions(horizon: int, d: int, share: float) -> Contest:
    """From the least K allowed, with Δ small enough for the bound to be positive."""
    episodes = math.ceil(d**2 * horizon / 2 / share**3)
    delta = min(1 / (3 * (d - 1) * horizon), share**4 / 2 / math.sqrt(2 * episodes * horizon))
    return Contest(horizon, d, 2 * delta, episodes)


@st.composite
def regressions(draw: st.DrawFn) -> Regression:
    """θ* lies along the first axis, which loses nothing as the bound is invariant under rotation."""
    d, horizon, length = draw(st.integers(1, 3)), draw(st.integers(1, 4)), draw(st.sampled_from([1, 2, 4]))
    arms = draw(rows(d, 1, 4))
    arms[:, 0] = [draw(st.sampled_from([0.5, 0.25, 0.75, 0.0625, 1, 0])) / length for _ in arms]
    arms *= horizon / np.maximum(1, np.linalg.norm(arms, axis=1, keepdims=True))
    ridge = draw(st.sampled_from([1 / 16, 1, horizon**2 * d]))
    delta, choice = draw(st.sampled_from([0.05, 0.01, 0.3])), draw(st.sampled_from(["wrong", "uncertain"]))
    truth = length * np.eye(d)[0]
    return Regression(horizon, ridge, delta, truth, arms, choice, draw(st.sampled_from([20, 5, 60])))  # type: ignore[arg-type]
