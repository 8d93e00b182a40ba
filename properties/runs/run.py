"""A run as data: enough to repeat it exactly."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from numbers import Integral
from typing import Any, cast

from linrl.engine import FIELDS, LANES, AgentSimulation, Block, Breakdown, Lockstep, Simulation
from linrl.engine.simulation import simulate, worth_compiling
from linrl.errors import InputError
from linrl.models import MDP
from linrl.protocol import Task
from properties.harness._internals.heap import keep_freed_memory
from properties.harness.compare.codec import OPTIONAL, record
from properties.harness.compare.stream import Carried, DiscardedError, Member, StartingPoint, Stream
from properties.harness.declare.subject import has_subject, require_affordable
from properties.harness.records import HistoryRecord
from properties.runs import rehearsal
from properties.runs.episodes import Episodes
from properties.runs.reader import Reader
from properties.runs.setup import RunSetup

BLOCK_CELLS = 150_000
"""A block holds about this many Q-values, so that its arrays stay in the processor's cache. With a power of
two, their rows would compete for the same lines of it."""

WHOLE_CELLS = 2**21
"""A run fits in memory if its Q-values, and its Gram matrices, are at most so many numbers."""

FEWEST_EPISODES = 5

REHEARSED = (37, 41, 43, 47, 53, 59, 61, 67, 71)
"""A rehearsal has the first of these lengths that is no size of the model."""

REHEARSED_BRIEFLY = (13, 17, 19, 23, 29, 31)
"""Its lengths if it would otherwise cost more than both its run and `REHEARSAL_WORK`."""

REHEARSAL_WORK = 1e5

SMALL_BLOCKS = (5, 4, 7)
"""A rehearsal is also cut into blocks of the first of these sizes whose last has several episodes."""


@record
@dataclass(frozen=True, eq=False)
class Run(RunSetup, Stream):
    """A run of the model's usual algorithm, on its compiled kernel. `RunSetup` has the parameters.

    With `whole`, a claim sees it in one block if that fits in memory.

    >>> from linrl import FiniteMDP
    >>> arms = FiniteMDP([[[1.0], [1.0]]], [[[0.0, 1.0]]])
    >>> (block,) = Run(arms, episodes=3).blocks(seed=0)
    >>> block.k.tolist(), block.regret.tolist()
    ([1, 2, 3], [1.0, 1.0, 1.0])
    """

    whole: bool = field(default=False, kw_only=True, metadata=OPTIONAL)

    axes, lanes, longest_block = "k h s a", LANES, BLOCK_CELLS
    reader = Reader

    def __post_init__(self) -> None:
        if not isinstance(self.arena.model, MDP):
            raise InputError(
                f"no built-in algorithm plays a {type(self.model).__name__}: LSVI-UCB and UCRL-VTR need an "
                "episodic MDP. Give `runs` an `agent`"
            )

    @property
    def work(self) -> float:
        """About how many microseconds a claim takes on the whole run."""
        model = self.featured
        return 900 + self.episodes * model.rewards.size * (0.05 + 0.004 * model.dimension * model.states)

    @property
    def certain(self) -> bool:
        """Whether every seed gives the same run."""
        return self.arena.episode.deterministic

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
        return self._blocks(seed, place or StartingPoint(), self._block_size)

    def require_same_in_blocks(self, function: Callable[..., Any], *, thorough: bool) -> bool:
        """As that of `Stream`, for a claim's `function`. If `thorough`, its own start is rehearsed too."""
        length = self._short_length
        sizes = length, 2 * length // 3, next(size for size in SMALL_BLOCKS if length % size > 1)
        rehearsals = [[self._shortened(size, late=late) for size in sizes] for late in (False, True)]
        watched = True
        if thorough:
            watched = rehearsal.require_unsliced(function, self._shortened(length))
            if (fitting := min(WHOLE_CELLS // self._cells, self.episodes)) > REHEARSED[-1]:
                size = min(self._block_size, fitting // 2)
                count = fitting // size
                rehearsals.append([self._start(1, count * size), self._start(count, size)])
        compared = [rehearsal.require_same_in_blocks(function, *each) for each in rehearsals]
        return watched and all(compared)

    def require_aligned(self, function: Callable[..., Any]) -> None:
        """As that of `Stream`, for a claim's `function`."""
        rehearsal.require_aligned(function, self._shortened(self._short_length))

    @cached_property
    def _short_length(self) -> int:
        model = self.featured
        sizes = (*model.rewards.shape, model.horizon + 1, model.dimension)
        costly = replace(self, episodes=REHEARSED[0]).work > max(self.work, REHEARSAL_WORK)
        return next(n for n in (REHEARSED_BRIEFLY if costly else REHEARSED) if n not in sizes)

    def _shortened(self, size: int, *, late: bool = False) -> Iterator[Episodes]:
        """A short version of the run, in blocks of this `size`.

        If `late`, its episodes are numbered as the run's last ones, for a claim that waits for a burn-in.
        """
        short = replace(self, episodes=self._short_length)
        for block in short._blocks(None, StartingPoint(), size):
            block.renumber(max(self.episodes - short.episodes, 0) if late else 0)
            yield block

    def _start(self, count: int, size: int) -> Iterator[Episodes]:
        """The first `count` blocks of this `size`. The agent is told the run's real length."""
        return islice(self._blocks(None, StartingPoint(), size), count)

    def _blocks(self, seed: int | None, place: StartingPoint, size: int) -> Iterator[Episodes]:
        keep_freed_memory()
        task, fields = self.task(seed), self._fields_played
        simulation, carried = self.simulation(task), place.carried
        if isinstance(simulation, Simulation):
            place.save = simulation.state
            if place.engine:
                simulation.restore(place.engine)
        while simulation.episodes < self.episodes:
            before = simulation.episodes
            try:
                block = simulation.advance(min(size, self.episodes - before), fields)
            except Breakdown as breakdown:
                # The episodes before the breakdown are sound, and may hold a violation.
                if sound := breakdown.episode - 1 - before:
                    simulation = self.simulation(task)
                    simulation.advance(before)
                    yield self.view(simulation, simulation.advance(sound, fields), carried)
                raise DiscardedError from breakdown
            place.share = simulation.episodes / self.episodes
            yield self.view(simulation, block, carried)

    @property
    def _fields_played(self) -> tuple[str, ...]:
        return FIELDS

    @property
    def _block_size(self) -> int:
        if self.whole and self.fits:
            return self.episodes
        return min(max(16, BLOCK_CELLS // self.arena.episode.rewards.size), self.longest_block)

    @property
    def fits(self) -> bool:
        """Whether the whole run fits in memory."""
        return self.episodes * self._cells <= WHOLE_CELLS

    @property
    def _cells(self) -> int:
        """The entries, for each episode, of the largest array that a claim is offered."""
        model = self.featured
        return max(model.rewards.size, model.horizon * model.dimension**2)

    @property
    def in_blocks(self) -> bool:
        """Whether a claim sees it in more than one block."""
        return self._block_size < self.episodes

    @property
    def kin(self) -> Hashable | None:
        """Runs for which this is equal, and not None, can be played `together`."""
        task = self.task()
        if type(self) is Run and not self.whole and worth_compiling(self.featured, task, self.episodes):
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
        if episodes > self._printed_episodes:
            return None
        fields = [name for name in ("states", "actions", "rewards") if name in self._fields_played]
        block = self.simulation(self.task(seed)).advance(episodes, fields)
        return cast(HistoryRecord, {name: getattr(block, name).tolist() for name in fields})

    @property
    def _printed_episodes(self) -> int:
        """A witness spells out a history up to this length. A longer one is known by its seed."""
        return 50


def seen_whole(run: Run) -> Run:
    """`run`, such that a claim sees it in one block if it fits in memory."""
    return replace(run, whole=True) if _is_length(run.episodes) and run.in_blocks and run.fits else run


def _is_length(episodes: object) -> bool:
    return isinstance(episodes, Integral)  # the task refuses anything else, by name


def affordable(run: Run, operations: float = 2e8) -> Run:
    """`run`, cut to about so many `operations` if it is on a model that the user gave, which may be large."""
    if not has_subject():
        return run
    model, d = run.featured, run.featured.dimension
    each = model.rewards.size * d * (d + model.states) + model.horizon * d**3
    require_affordable(FEWEST_EPISODES * each)
    return replace(run, episodes=min(run.episodes, max(FEWEST_EPISODES, int(operations / each))))
