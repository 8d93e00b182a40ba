"""The regret of some algorithms on the hard instance, averaged over μ, for the lower bounds."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from hypothesis import strategies as st

from linrl.agents import Task, make_task
from linrl.arrays import Floats, Ints
from linrl.engine import AgentSimulation, Simulation
from linrl.environments import HardInstance
from linrl.models import MDP
from linrl.protocol import Learner
from properties.harness import Comparison, Figure, Neighbour, Setting, at_least
from properties.harness.compare.codec import record
from properties.harness.trials import statistics

from .notation import LSVI, VTR

MOST_ESTIMATES = 10_000
LOG_ODDS = -math.log(statistics.level(1, 1) / MOST_ESTIMATES)
"""An upper confidence bound is wrong with probability exp(−LOG_ODDS): one check's budget, shared out."""


@record
@dataclass(frozen=True)
class Contest:
    """K episodes of `learner` on the hard instance with this gap_min, for a μ drawn uniformly.

    The learner is one of the paper's algorithms, "uniform", "greedy", "bayes-greedy", or "told μ".
    """

    horizon: int
    dimension: int
    gap: float
    episodes: int
    learner: str = "uniform"
    seed: int = 0
    agent: Learner | None = None
    clip: bool = True

    @property
    def algorithm(self) -> str:
        """The algorithm that plays, for which a user's agent may stand in."""
        return self.learner

    def played_by(self, agent: Learner) -> "Contest":
        """The same, played by a user's `agent`."""
        return replace(self, agent=agent)

    def instance(self, signs: Floats | None = None) -> HardInstance:
        """The hard instance whose μ has these `signs`, or by default only positive ones."""
        signs = np.ones((self.horizon, self.dimension - 1)) if signs is None else signs
        return HardInstance(self.horizon, self.dimension, self.gap / 2, signs)

    def regret(self, resolution: float) -> tuple[float, float]:
        """The average regret, and an upper confidence bound on its expectation.

        Enough runs are made for that bound to be below `resolution` if the learner has no regret.
        """
        if self.learner == "uniform":  # Exact: its chance of the goal is 1/H at every step, whatever μ is.
            exact = self.episodes * float(self._loss(np.zeros(self.horizon)))
            return exact, exact
        most = self.episodes * float(self._loss(np.full(self.horizon, -self._edge)))
        runs = math.ceil(LOG_ODDS * most / resolution)
        rng, vectors = np.random.default_rng(self.seed), self.instance().action_vectors
        truths = rng.integers(len(vectors), size=(runs, self.horizon))
        play = self._engine if self.learner in ("lsvi-ucb", "ucrl-vtr") else self._baseline
        mean = float(play(truths, vectors, rng).mean())
        return mean, most * upper_mean(mean / most, runs)

    @property
    def _edge(self) -> float:
        """⟨μ_h, a*⟩."""
        return (self.dimension - 1) * self.gap / 2

    def _loss(self, edges: Floats) -> Floats:
        """V* − V^π, where π has ⟨μ_h, a_h⟩ = `edges` (…, H)."""

        def value(edges: Floats) -> Floats:
            return (1 - np.cumprod(1 - 1 / self.horizon - edges[..., :-1], axis=-1)).sum(axis=-1)

        return value(np.full(self.horizon, self._edge)) - value(edges)

    def _engine(self, truths: Ints, vectors: Floats, rng: np.random.Generator) -> Floats:
        @cache
        def setup(truth: tuple[int, ...]) -> tuple[MDP, Task]:
            hard = self.instance(vectors[list(truth)])
            model = hard.linear() if self.learner == "lsvi-ucb" else hard.mixture()
            return model, make_task(model, self.learner, self.episodes)

        regrets = []
        for truth in truths.tolist():
            model, task = setup(tuple(truth))
            task = replace(task, seed=int(rng.integers(2**63)))
            simulation = (
                AgentSimulation(model, task, self.agent(task))
                if self.agent
                else Simulation(model, task, clip=self.clip or self.learner == "lsvi-ucb")
            )
            simulation.advance(self.episodes)
            regrets.append(simulation.regret)
        return np.array(regrets)

    def _baseline(self, truths: Ints, vectors: Floats, rng: np.random.Generator) -> Floats:
        """All the runs at once. A baseline scores each value of μ_h by summing evidence over its visits."""
        edges, base = self.gap / 2 * vectors @ vectors.T, 1 / self.horizon
        policies: dict[str, tuple[Floats, Callable[[Floats], Ints]]] = {
            "greedy": (np.array([-base * edges, (1 - base) * edges]), lambda scores: scores.argmax(axis=-1)),
            "bayes-greedy": (
                np.log([1 - base - edges, base + edges]),
                lambda scores: (np.exp(scores - scores.max(axis=-1, keepdims=True)) @ edges).argmax(axis=-1),
            ),
            "told μ": (np.zeros((2, *edges.shape)), lambda _: truths),
        }
        evidence, choose = policies[self.learner]
        scores, regrets = np.zeros((*truths.shape, len(vectors))), np.zeros(len(truths))
        for _ in range(self.episodes):
            actions = choose(scores)
            regrets += self._loss(edges[truths, actions])
            won = (rng.random(truths.shape) < base + edges[truths, actions]).astype(int)
            on_chain = won.cumsum(axis=1) == won
            scores += on_chain[..., None] * evidence[won, actions]
        return regrets


def upper_mean(mean: float, runs: int) -> float:
    """The largest expectation in [0, 1] that Hoeffding's inequality allows, given the `mean` of so many `runs`.

    It uses the relative-entropy form of the inequality.
    """
    from scipy.optimize import brentq
    from scipy.special import rel_entr

    def surplus(expected: float) -> float:
        return float(runs * (rel_entr(mean, expected) + rel_entr(1 - mean, 1 - expected)) - LOG_ODDS)

    mean, top = min(max(mean, 0), 1), 1 - 1e-12
    return float(brentq(surplus, mean, top)) if mean < top and surplus(top) > 0 else 1.0


TOLD_THE_ANSWER = Neighbour("an agent that is told μ", alter=lambda x: replace(x, learner="told μ"))


def against_learners(
    build: Callable[[int, int, float], Contest], regime: str, *, clip: bool, slack: str
) -> list[Setting]:
    """One setting for each learner that stands in for "any algorithm".

    build: makes an instance from H, d and a share of the largest gap allowed.
    regime, slack: words for the hypotheses, on the range of K and on how loose the bound is.
    clip: whether UCRL-VTR clips Q^k.
    """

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
            neighbour=TOLD_THE_ANSWER,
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


def regret_at_least(x: Contest, bound: float) -> Iterator[Comparison | Figure]:
    # Some μ is at least as bad as the average, and the average is what the quoted proof bounds.
    """Compare the expected regret in `x` with the lower `bound`."""
    average, upper = x.regret(resolution=0.8 * bound)
    yield at_least(upper, bound, scale=0, label="expected regret")
    yield Figure("average regret", average)
    yield Figure("lower bound", bound)
