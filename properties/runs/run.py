"""A run as data: enough to repeat it exactly."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from linrl.engine import FIELDS, LANES, AgentSimulation, Block, Breakdown, Lockstep, Simulation
from linrl.engine.simulation import simulate, worth_compiling
from linrl.protocol import Task
from properties.harness._internals.heap import keep_freed_memory
from properties.harness.compare.codec import record
from properties.harness.compare.stream import Carried, DiscardedError, Member, StartingPoint, Stream
from properties.harness.declare.subject import has_subject, require_affordable
from properties.harness.records import HistoryRecord
from properties.runs.episodes import Episodes
from properties.runs.reader import Reader
from properties.runs.setup import RunSetup

BLOCK_CELLS = 150_000
"""A block holds about this many Q-values, so that its arrays stay in the processor's cache. With a power of
two, their rows would compete for the same lines of it."""

FEWEST_EPISODES = 5

PRINTED_EPISODES = 50
"""A witness spells out a history up to this length. A longer one is known by its seed."""


@record
@dataclass(frozen=True, eq=False)
class Run(RunSetup, Stream):
    """A run of the model's usual algorithm, on its compiled kernel. `RunSetup` has the parameters.

    >>> from linrl import FiniteMDP
    >>> arms = FiniteMDP([[[1.0], [1.0]]], [[[0.0, 1.0]]])
    >>> (block,) = Run(arms, episodes=3).blocks(seed=0)
    >>> block.k.tolist(), block.regret.tolist()
    ([1, 2, 3], [1.0, 1.0, 1.0])
    """

    axes, lanes, longest_block = "k h s a", LANES, BLOCK_CELLS
    reader = Reader

    @property
    def work(self) -> float:
        """About how many microseconds a claim takes on the whole run."""
        model = self.featured
        return 900 + self.episodes * model.rewards.size * (0.05 + 0.004 * model.dimension * model.states)

    @property
    def certain(self) -> bool:
        """Whether every seed gives the same run."""
        return self.model.deterministic

    def simulation(self, task: Task) -> Simulation | AgentSimulation:
        """A simulation of `task` that has not begun."""
        return simulate(self.featured, task, clip=self.clip)

    def view(self, simulation: Simulation | AgentSimulation, block: Block, carried: Carried) -> Episodes:
        """A `block` of `simulation` as a claim gets it. `carried` holds the sums over earlier blocks."""
        return Episodes(self, simulation.task, block, carried)

    def blocks(self, seed: int | None, place: StartingPoint | None = None) -> Iterator[Episodes]:
        """Play the run of `seed`, or with None its own, a block at a time.

        It goes on from `place`, if it was paused there.
        """
        keep_freed_memory()
        task, size, place = self.task(seed), self._block_size, place or StartingPoint()
        simulation, carried = self.simulation(task), place.carried
        if isinstance(simulation, Simulation):
            place.save = simulation.state
            if place.engine:
                simulation.restore(place.engine)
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
            place.share = simulation.episodes / self.episodes
            yield self.view(simulation, block, carried)

    @property
    def _block_size(self) -> int:
        return min(max(16, BLOCK_CELLS // self.model.rewards.size), self.longest_block)

    @property
    def kin(self) -> Hashable | None:
        """Runs for which this is equal, and not None, can be played `together`."""
        task = self.task()
        if type(self) is Run and worth_compiling(self.featured, task, self.episodes):
            return self.algorithm, self.clip, task.horizon, task.features.shape
        return None

    @staticmethod
    def together(members: Sequence[Member]) -> Iterator[list[Episodes | None]]:
        """Play `members` in lockstep. Each step gives a block of each, or None for one that has ended."""
        keep_freed_memory()
        runs: list[Run] = [member.stream for member in members]
        tasks, places = [run.task(seed) for run, seed, _ in members], [member.place for member in members]
        pack = Lockstep([run.featured for run in runs], tasks, clip=runs[0].clip)
        if places[0].engine:
            pack.restore([place.engine for place in places])
        for lane, place in enumerate(places):
            place.save = partial(lambda lane: pack.states()[lane], lane)
        while left := max(run.episodes for run in runs) - pack.episodes:
            views, blocks = [], pack.advance(min(runs[0]._block_size, left), FIELDS)
            for run, task, place, block in zip(runs, tasks, places, blocks, strict=True):
                place.share, rows = pack.episodes / run.episodes, run.episodes + 1 - block.first
                own = Block(block.first, *(getattr(block, name)[:rows] for name in FIELDS))
                views.append(Episodes(run, task, own, place.carried) if rows > 0 else None)
            yield views

    def sample_path(self, seed: int | None, episodes: int | None) -> HistoryRecord | None:
        """The states and actions of the first `episodes` at `seed`, or None if they are too many to print."""
        episodes = episodes or self.episodes
        if episodes > PRINTED_EPISODES:
            return None
        block = self.simulation(self.task(seed)).advance(episodes, ("states", "actions"))
        assert block.states is not None
        assert block.actions is not None
        return {"states": block.states.tolist(), "actions": block.actions.tolist()}


def affordable(run: Run, operations: float = 2e8) -> Run:
    """`run`, cut to about so many `operations` if it is on a model that the user gave, which may be large."""
    if not has_subject():
        return run
    model, d = run.model, run.featured.dimension
    each = model.rewards.size * d * (d + model.states) + model.horizon * d**3
    require_affordable(FEWEST_EPISODES * each)
    return replace(run, episodes=min(run.episodes, max(FEWEST_EPISODES, int(operations / each))))
