"""The interface of an instance that is too long to hold in memory, such as a run of an agent."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np

from linrl.arrays import Floats
from properties.harness.compare.entrywise import SOLVE_ERROR
from properties.harness.compare.totals import MODEL_ERROR, Totals, totals_of
from properties.harness.declare.comparison import Comparison, leading
from properties.harness.records import HistoryRecord

GROSS = 0.01
"""A failure by this share of the sides is never passed over, however ill-conditioned the run."""

Carried = dict[str, tuple[int, Any]]
"""What lives from block to block, by name: the last episode that it covers, and its value."""


class Stretch(Protocol):
    """Consecutive episodes, counted from 1."""

    @property
    def first(self) -> int:
        """The number of its first episode."""

    @property
    def last(self) -> int:
        """The number of its last episode."""

    @property
    def final(self) -> bool:
        """Whether the run ends with it."""

    @property
    def conditioning(self) -> Floats:
        """One for each episode, for comparisons that state no tolerance of their own."""


def conditioned(c: Comparison, block: Stretch) -> Comparison:
    """The comparison `c` with the tolerance of the `block`, unless it states its own.

    That is each episode's if the sides have one entry for each, and otherwise the last episode's.
    """
    each = block.conditioning
    return c if c.stated else c.but(conditioning=each if by_episode(c, len(each)) else each[-1])


def with_doubts(c: Comparison, found: Totals) -> Totals:
    """What was `found` of the comparison `c` at a block's tolerance, which is no more than a cautious bound.

    A gross failure among the entries that it set aside is a doubt. So is a strict inequality that holds in
    floats, but by less than the tolerance.
    """
    if (failure := found.violation) and failure.relation == "<" and failure.left < failure.right:
        return replace(found, violation=None, doubtful=1)
    if found.discarded and not failure:
        size = np.maximum(np.maximum(np.abs(c.left), np.abs(c.right)), 1)
        tolerance = np.minimum(SOLVE_ERROR * leading(c.conditioning, size.shape) + MODEL_ERROR, GROSS)
        if totals_of(c.but(conditioning=None), slack=tolerance * size).violation:
            return replace(found, doubtful=1)
    return found


def by_episode(c: Comparison, episodes: int) -> bool:
    """Whether the first axis of the comparison `c` is that of a block of so many `episodes`."""
    widest = max(np.shape(c.left), np.shape(c.right), key=lambda shape: (len(shape), shape))
    return c.axes.split()[:1] in ([], ["k"]) and widest[:1] == (episodes,)


@dataclass
class StartingPoint:
    """Where a realisation goes on from. A stream that can pause sets `save`, which gives an `engine`."""

    carried: Carried = field(default_factory=dict)
    engine: Any = None
    save: Callable[[], Any] | None = None
    share: float = 0.0


class Member(NamedTuple):
    """One of several runs that are played together: its stream, its seed and where it goes on from."""

    stream: Any
    seed: int | None
    place: StartingPoint


class Stream(ABC):
    """An instance too long to hold in memory. A claim about it is applied to each block in turn."""

    axes: ClassVar[str]
    """The default names for the axes of a comparison."""

    lanes: ClassVar[int]
    """How many are best played `together`."""

    @abstractmethod
    def blocks(self, seed: int | None, place: StartingPoint | None = None) -> Iterator[Stretch]:
        """The blocks of one realisation: that of `seed`, or with None the instance's own.

        With `place`, they go on from where an earlier reading stopped.
        """

    @property
    @abstractmethod
    def kin(self) -> Hashable | None:
        """Streams for which this is equal, and not None, can be played `together`."""

    @staticmethod
    @abstractmethod
    def together(members: Sequence[Member]) -> Iterator[Sequence[Any]]:
        """The same blocks, one of each of `members` at a time; None for a member that has ended."""

    @staticmethod
    @abstractmethod
    def reader(block: Any, carried: Carried) -> Any:
        """`block` for one of several claims, which keeps in `carried` what it takes to the next block."""

    @property
    @abstractmethod
    def work(self) -> float:
        """About how many microseconds a claim takes on one realisation."""

    @property
    @abstractmethod
    def in_blocks(self) -> bool:
        """Whether a realisation comes in more than one block."""

    @abstractmethod
    def require_same_in_blocks(self, function: Callable[..., Any], *, thorough: bool) -> bool:
        """Raise `ClaimError` if the answer of a claim's `function` is seen to depend on where blocks end.

        Returns False if the claim's answers could not be compared, as when it crashes on a short run.
        A `thorough` look may cost twice as much as a realisation.
        """

    @abstractmethod
    def require_aligned(self, function: Callable[..., Any]) -> None:
        """Raise `ClaimError` if a claim's `function` is seen to pair the episodes by mistake."""

    @property
    def certain(self) -> bool:
        """Whether every seed gives the same realisation."""
        return False

    @property
    def random_world(self) -> bool:
        """Whether the model or its rewards have chance in them."""
        return not self.certain

    def repeats(self) -> bool:
        """Whether different seeds are seen to give the same realisation."""
        return self.certain

    def sample_path(self, seed: int | None, episodes: int | None) -> HistoryRecord | None:
        """What happened with `seed` in the first `episodes`, or in all; None if too long to print."""
        return None


class DiscardedError(Exception):
    """A realisation broke down numerically. It refutes nothing, and is counted as discarded."""


def certain(instance: Any) -> bool:
    """Whether the `instance` is a run that goes the same way under every seed."""
    return isinstance(instance, Stream) and instance.certain
