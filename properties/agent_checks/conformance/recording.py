"""A scenario as a script for the agent's process, and the record that comes back."""

from dataclasses import dataclass

import numpy as np

from linrl.arrays import Floats, Ints
from linrl.engine.chance import fill_uniforms, thresholds
from properties.agent_checks.conformance.playing import Script
from properties.agent_checks.conformance.scenarios import Scenario


@dataclass(frozen=True, eq=False)
class Record:
    """The episodes that were played, which are fewer than the scenario's if time ran out."""

    scenario: Scenario
    q: Floats  # (K,H,S,A)
    states: Ints  # (K,H+1)
    actions: Ints  # (K,H)
    estimate: Floats | None  # (K,H,d)

    @property
    def complete(self) -> bool:
        """Whether every episode was played."""
        return len(self.q) == self.scenario.episodes

    @property
    def choices(self) -> Floats:
        """The values of the actions in each state that was visited, (K,H,A)."""
        return np.take_along_axis(self.q, self.states[:, :-1, None, None], axis=2)[:, :, 0]


def script(scenario: Scenario) -> Script:
    """`scenario` with the engine's own draws, so that the agent meets the history of a simulation."""
    model = scenario.model
    draws = np.empty((scenario.episodes, model.horizon + 1, 1))
    fill_uniforms(np.array([scenario.seed], dtype=np.uint64), 1, draws)
    start, moves = thresholds(model.start), thresholds(model.transitions)
    return Script(scenario.task(scenario.agent_seed), model.rewards, start, moves, draws[..., 0])
