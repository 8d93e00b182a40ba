"""What the statements are about, besides models and runs. Witnesses store each class under its name."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from linrl.agents import LSVIUCB, Doubling, Task, lsvi_radius
from linrl.arrays import Floats, Ints
from linrl.engine import AgentSimulation
from linrl.models import MDP
from linrl.protocol import Learner
from properties.harness.compare.codec import record
from properties.runs import Run
from properties.runs.agent_run import with_agent

from .bounds import Problem, Sizes

record(Problem)  # here, so that the bounds can be imported without the harness
record(Sizes)


@record
class Policy(NamedTuple):
    """A model, and an action (H,S) for each step and state."""

    model: MDP
    actions: Ints


@record
class FewEpisodes(NamedTuple):
    """A run as a whole, for a claim about all of its histories rather than one."""

    run: Run

    @property
    def algorithm(self) -> str:
        return self.run.algorithm

    def played_by(self, agent: Learner) -> "FewEpisodes":
        return FewEpisodes(with_agent(self.run, agent))


@record
@dataclass(frozen=True, eq=False)
class DoubledRun(Run):
    """LSVI-UCB inside `Doubling`. β starts at `beta`, and grows with the guess as the paper's does."""

    first: int = 2
    schedule: str = "square"
    agent: Learner | None = None

    def played_by(self, agent: Learner) -> "DoubledRun":
        return replace(self, agent=agent)

    def radius(self, guess: int) -> float:
        assert self.beta is not None
        sizes = self.model.dimension, self.model.horizon
        return (
            self.beta * lsvi_radius(*sizes, guess, self.delta) / lsvi_radius(*sizes, self.first, self.delta)
        )

    def simulation(self, task: Task) -> AgentSimulation:
        agent = Doubling(
            task, self.agent or LSVIUCB, beta=self.radius, first=self.first, schedule=self.schedule
        )
        return AgentSimulation(self.model, task, agent)


@record
@dataclass(frozen=True)
class Gamble:
    """K episodes of unclipped UCRL-VTR on `pinned.gamble(horizon)`, at the paper's λ and β_k."""

    horizon: int
    episodes: int
    delta: float


@record
@dataclass(frozen=True)
class Twins:
    """K episodes of LSVI-UCB on `pinned.witness_l(epsilon)`, at the paper's λ and β. `constant` is C."""

    epsilon: float
    episodes: int
    delta: float
    constant: float


@record
@dataclass(frozen=True)
class Misled:
    """The four phases of theorem-4.4.md, each `repeats` long, at the paper's λ and β. `constant` is C."""

    repeats: int
    delta: float
    constant: float


@record
@dataclass(frozen=True)
class Pooled:
    """The three phases of theorem-4.4.md's argument against (6.10), each `repeats` long."""

    repeats: int
    delta: float


@record
@dataclass(frozen=True)
class GaussianRegression:
    """Ridge regression at d = 1 and λ = H², with every feature H, N(0, H²) noise, and θ* = C_θ = `truth`."""

    horizon: int
    samples: int
    delta: float
    truth: float = 1.0


@record
@dataclass(frozen=True, eq=False)
class Regression:
    """Ridge regression on responses that are 0 or H, the noisiest that a value in [0, H] can be.

    Each feature is one of `arms` (n,d), chosen from the past: the one whose mean is the most uncertain, or
    the one whose mean is the most wrongly estimated.
    """

    horizon: int
    ridge: float
    delta: float
    truth: Floats
    arms: Floats
    choice: Literal["uncertain", "wrong"]
    episodes: int

    def errors(self, rng: np.random.Generator) -> Floats:
        """‖θ* − θ_k‖ in the Σ^k norm, for k from 1."""
        gram, moment = self.ridge * np.eye(len(self.truth)), np.zeros(len(self.truth))
        errors = []
        for level in self.horizon * rng.random(self.episodes):
            inverse = np.linalg.inv(gram)
            error = inverse @ moment - self.truth
            errors.append(error @ gram @ error)
            wrong = self.choice == "wrong"
            scores = np.abs(self.arms @ error) if wrong else (self.arms @ inverse * self.arms).sum(axis=1)
            arm = self.arms[scores.argmax()]
            gram += arm[:, None] * arm
            moment += arm * self.horizon * (level < arm @ self.truth)
        return np.sqrt(errors)


@record
@dataclass(frozen=True)
class Constants:
    """What the radius of Theorem 5.2 depends on, besides k."""

    dimension: int
    horizon: int
    weight_bound: float
    delta: float
