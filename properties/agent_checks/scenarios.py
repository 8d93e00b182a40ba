"""The tasks that an agent is run on."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from scipy.linalg import expm

from linrl import algorithms
from linrl.algorithms.record import Algorithm
from linrl.embedding import one_hot
from linrl.models import FiniteMDP, LinearMDP, LinearMixtureMDP
from linrl.protocol import Task, make_task
from properties.strategies import deterministic_mdps, linear_mdps, mixture_mdps, simplex_mdps
from properties.strategies.sizes import Size, pick, span

Model = LinearMDP | LinearMixtureMDP

FAILURE = 1e-10
"""The chance, in a scenario with random transitions, that `safe_radius` is too small for a correct agent."""


@dataclass(frozen=True, eq=False)
class Scenario:
    """A task on a model, with β_k = `beta` · (1 + `growth` · log₂(k + 1)). `name` is the algorithm's."""

    model: Model
    episodes: int
    ridge: float
    beta: float
    growth: float = 0.0
    seed: int = 0
    agent_seed: int = 0
    name: str | None = None

    @property
    def algorithm(self) -> Algorithm:
        return algorithms.find(self.name) if self.name else algorithms.usual(self.model)

    @property
    def size(self) -> tuple[int, int]:
        return self.model.rewards.size * self.model.dimension, self.episodes

    def radius(self, k: Any) -> Any:
        radius = self.beta * (1 + self.growth * np.log2(np.add(k, 1)))
        return radius if np.ndim(k) else float(radius)

    def task(self, seed: int) -> Task:
        task = make_task(self.model, self.algorithm.name, 1, ridge=self.ridge, seed=seed)
        return replace(task, beta=self.radius)


class Series(NamedTuple):
    """`runs` scenarios of these sizes. `share` of the time budget may be gone by its end."""

    name: str
    runs: int
    episodes: Size
    sizes: dict[str, Size]
    share: float


SMALL: dict[str, Size] = {"states": (1, 4), "actions": (2, 4), "horizon": (1, 4)}
LARGE: dict[str, Size] = {"states": (4, 12), "actions": (2, 7), "horizon": (2, 9), "dimension": (2, 9)}
MIDDLING: dict[str, Size] = {"states": (2, 4), "actions": (2, 3), "horizon": (2, 3)}

STAGES = (
    Series("short runs", 120, (1, 25), SMALL, 0.35),
    Series("large models", 16, (5, 40), LARGE, 0.5),
    Series("medium runs", 8, (100, 400), MIDDLING, 0.6),
    Series("long runs", 3, (1100, 2200), MIDDLING, 0.9),
    Series("a very long run", 1, 10_500, {"states": 3, "actions": 2, "horizon": 2}, 1.0),
)


@dataclass(frozen=True)
class Request:
    """What to check, and for how long. docs/checking-agents.md describes each option."""

    algorithm: str
    lemmas_only: bool = False
    stationary: bool = False
    seed: int = 0
    timeout: float = 10.0
    budget: float = 15.0
    k: str | None = None

    def __post_init__(self) -> None:
        algorithms.find(self.algorithm)


@st.composite
def scenarios(
    draw: st.DrawFn, request: Request, episodes: Size, sizes: dict[str, Size], single_precision: bool = False
) -> Scenario:
    """Shrinks to a small model on a grid, with λ = 1 and a constant β.

    Models have no twists, as telling one formula from another takes good conditioning and real gaps.
    """
    counts = span("episodes", episodes)
    count, seed = pick(draw, counts), draw(st.integers(0, 2**16))
    algorithm = algorithms.find(request.algorithm)
    model: Model
    if request.lemmas_only and pick(draw, [True, True, counts[-1] < 100]):
        certain = deterministic_mdps(states=(1, 4), actions=(2, 4), horizon=sizes["horizon"], twists=0)
        model = (one_hot if algorithm.models is LinearMDP else _kernel_for_each_step)(draw(certain))
    elif algorithm.models is LinearMDP:  # the solver is slow on large models, and rotation gives them signs
        family = simplex_mdps if sizes == LARGE else linear_mdps
        model = draw(family(**{"dimension": (2, 4)} | sizes, twists=0))
    else:
        model = draw(mixture_mdps(**sizes, twists=0))
    model = _stationary(model) if request.stationary else model
    model = _with_rewards_in(model, *pick(draw, [(0, 1), (0, 1), (0, 1), (0, 0.25), (0.82, 0.96), (0.5, 1)]))
    if change := pick(draw, [None, None, None, _with_idle_feature, rotated, rotated]):
        model = change(model)
    ridges = [1.0, 2.0, 0.5, 0.3, 4.0, 1.0, 25.0, 0.1]
    if request.lemmas_only:  # the radius shrinks with √λ, and the lemmas sharpen with it
        ridge = pick(draw, ridges + ([] if single_precision else [1e-2, 1e-4, 1e-6] * 2))
        beta, growth = safe_radius(algorithm, model, ridge, count), 0.0
    else:
        # In the first episode the bonus is about β/√λ times the next value. Without a clip that compounds.
        ridge, boldness = pick(draw, ridges), pick(draw, [0.5, 0.25, 1.0, 2.0, 0.05, 0.7, 4.0, 0.0])
        boldness = min(boldness, 30 ** (1 / model.horizon) - 1) if algorithm.clip_optional else boldness
        beta, growth = float(f"{boldness * math.sqrt(ridge):.2g}"), pick(draw, [0.0, 0.125, 0.0, 0.25])
    return Scenario(model, count, ridge, beta, growth, seed, seed, algorithm.name)


def safe_radius(algorithm: Algorithm, model: Model, ridge: float, episodes: int) -> float:
    """A β at which the confidence event provably holds for an agent whose values lie in [0, H].

    The ridge bias is at most √λ times the norm of what is estimated. Deterministic transitions add nothing.
    Random ones add the self-normalised bound of Abbasi-Yadkori et al. (2011) for (H/2)-sub-Gaussian noise,
    united over the steps and, where the targets are refitted, over the 2^S corners of [0, H]^S.
    """
    d, horizon, regression = model.dimension, model.horizon, algorithm.regression
    norm, length = float(regression.truth_bound(model, horizon)), regression.length(horizon)
    events = horizon * (2**model.states if regression.refits else 1)
    if (model.transitions.max(axis=-1) > 1 - 1e-12).all():
        return math.sqrt(ridge) * norm
    information = 2 * math.log(events / FAILURE) + d * math.log1p(episodes * length**2 / (ridge * d))
    return math.sqrt(ridge) * norm + horizon / 2 * math.sqrt(information)


def rotated(model: Model, angle: float = 1.0) -> Model:
    """The same MDP in other coordinates, in which features have both signs and no exact zeros."""
    skew = np.sin(np.arange(model.dimension**2).reshape(model.dimension, -1) ** 2)
    turn = expm(angle * (skew - skew.T))
    if isinstance(model, LinearMixtureMDP):
        return replace(model, features=model.features @ turn, weights=model.weights @ turn)
    measures, weights = turn.T @ model.measures, model.reward_weights @ turn
    return replace(model, features=model.features @ turn, measures=measures, reward_weights=weights)


def _with_idle_feature(model: Model) -> Model:
    """One more feature, which is always 0."""
    features = np.insert(model.features, 0, 0, axis=-1)
    if isinstance(model, LinearMixtureMDP):
        return replace(model, features=features, weights=np.insert(model.weights, 0, 0, axis=1))
    measures, weights = (np.insert(array, 0, 0, axis=1) for array in (model.measures, model.reward_weights))
    return replace(model, features=features, measures=measures, reward_weights=weights)


def _with_rewards_in(model: Model, low: float, high: float) -> Model:
    if isinstance(model, LinearMixtureMDP):
        return replace(model, rewards=low + (high - low) * model.rewards)
    constant = model.measures.sum(axis=-1)  # its product with every feature is 1
    return replace(model, reward_weights=low * constant + (high - low) * model.reward_weights)


def _stationary(model: Model) -> Model:
    """Every step is like the last."""
    names = ("measures", "reward_weights") if isinstance(model, LinearMDP) else ("weights", "rewards")
    return replace(model, **{name: getattr(model, name)[[-1] * model.horizon] for name in names})


def _kernel_for_each_step(model: FiniteMDP) -> Model:
    root = math.sqrt(model.horizon)
    kernels = np.moveaxis(model.transitions, 0, -1) / root
    return LinearMixtureMDP(kernels, root * np.eye(model.horizon), model.rewards, model.start)
