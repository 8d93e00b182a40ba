"""A run as data: enough to repeat it exactly."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from linrl.engine import FIELDS, AgentSimulation, Block, Breakdown, Simulation
from linrl.engine.simulation import simulate
from linrl.protocol import Task
from properties.harness.bookmarks import Bookmark
from properties.harness.codec import record
from properties.harness.stream import DiscardedError, Stream
from properties.harness.subject import has_subject, require_affordable
from properties.runs.episodes import Episodes
from properties.runs.terms import Terms

BLOCK_CELLS = 150_000
"""A block holds about this many Q-values, so that its arrays stay in the processor's cache. With a power of
two, their rows would compete for the same lines of it."""

FEWEST_EPISODES = 5

PRINTED_EPISODES = 50
"""A witness spells out a history up to this length. A longer one is known by its seed."""


@record
@dataclass(frozen=True, eq=False)
class Run(Terms, Stream):
    """The model's usual algorithm, on its kernel."""

    axes, longest_block = "k h s a", BLOCK_CELLS

    @property
    def work(self) -> float:
        model = self.featured
        return 900 + self.episodes * model.rewards.size * (0.05 + 0.004 * model.dimension * model.states)

    @property
    def certain(self) -> bool:
        return self.model.deterministic

    def simulation(self, task: Task) -> Simulation | AgentSimulation:
        return simulate(self.featured, task, clip=self.clip)

    def view(
        self, simulation: Simulation | AgentSimulation, block: Block, carried: dict[str, Any]
    ) -> Episodes:
        return Episodes(self, simulation.task, block, carried)

    def blocks(self, seed: int | None, bookmark: Bookmark | None = None) -> Iterator[Episodes]:
        task, size = self.task(seed), min(max(16, BLOCK_CELLS // self.model.rewards.size), self.longest_block)
        simulation, saved = self.simulation(task), bookmark.state if bookmark else {}
        carried: dict[str, Any] = saved.setdefault("carried", {})
        if isinstance(simulation, Simulation) and "engine" in saved:
            simulation.restore(saved["engine"])
        while simulation.episodes < self.episodes:
            before = simulation.episodes
            try:
                block = simulation.advance(min(size, self.episodes - before), FIELDS)
            except Breakdown as breakdown:
                # The episodes before the breakdown are sound, and may hold a violation.
                if sound := breakdown.episode - 1 - before:
                    simulation = self.simulation(task)
                    simulation.advance(before)
                    yield self.view(simulation, simulation.advance(sound, FIELDS), carried)
                raise DiscardedError from breakdown
            yield self.view(simulation, block, carried)
            if bookmark and bookmark.due and isinstance(simulation, Simulation):
                bookmark.pause(simulation.episodes / self.episodes, engine=simulation.state())

    def sample_path(self, seed: int | None, episodes: int | None) -> dict[str, Any] | None:
        episodes = episodes or self.episodes
        if episodes > PRINTED_EPISODES:
            return None
        fields = ("states", "actions")
        block = self.simulation(self.task(seed)).advance(episodes, fields)
        return {name: getattr(block, name).tolist() for name in fields}


def affordable(run: Run, operations: float = 2e8) -> Run:
    """On a model that the user gave, which may be large, the run cut to about that much arithmetic."""
    if not has_subject():
        return run
    model, d = run.model, run.featured.dimension
    each = model.rewards.size * d * (d + model.states) + model.horizon * d**3
    require_affordable(FEWEST_EPISODES * each)
    return replace(run, episodes=min(run.episodes, max(FEWEST_EPISODES, int(operations / each))))
