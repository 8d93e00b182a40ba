"""A few trials of an instance, to steer a search. Each instance gets one, and those that promise get more."""

import math
from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Hashable
from functools import partial

from properties.harness.compare.totals import Totals

GROWTH, MOST = 4, 64
"""A pilot grows by this factor at a time, to at most so many trials."""

FREE_WORK = 400
"""Trials that together cost no more than this, which is about the drawing of an instance, are always made."""

RECENT, PROMOTED = 40, 0.2
"""A pilot grows if it has a score among this share of the best of so many recent ones of its size."""

SCOUTING, KEPT_SCOUTS = 1 / 8, 16
"""Scouts are at most this share of the pilots' trials. So many are kept for pilots that do not vary."""

LEAST_INFORMATIVE = -2.0
"""A lower score says that nothing could have failed."""


class Pilot(ABC):
    """What the trials of one instance show so far.

    scores: those of a sure claim, over the trials that matter most, and one more for the chance of failing.
    promise: how likely a test is to refute the instance. It is 0 at the boundary, and ranks pilots in a race.
    failing: the share of a full pilot's trials that it has seen fail, over the share that is allowed.
    failed: whether it is worth a test of its own at once.
    varies: whether its trials differ from each other.
    """

    def __init__(self) -> None:
        self.total = Totals()
        self.scores: dict[Hashable, float] = {}
        self.count, self.promise, self.failing = 0, -math.inf, 0.0
        self.failed, self.varies = False, False

    @abstractmethod
    def extend(self, count: int) -> None:
        """Make trials until there are `count` in all. A run without chance gets only one."""

    def scout(self, count: int, number: int) -> bool:
        """Whether any of `count` trials fails, on seeds that only the pilot with this `number` has.

        If so, the pilot goes on from those trials.
        """
        return False

    @property
    def alarming(self) -> bool:
        """Whether the claim would be false if all trials went like these."""
        return False


class Ladder:
    """Successive halving, for pilots that come one after another. None may take more than this `work`."""

    def __init__(self, work: float) -> None:
        self._work = work
        self._recent: dict[tuple[int, Hashable], deque[float]] = defaultdict(partial(deque, maxlen=RECENT))
        self._reached = Counter[int]()
        self._pilots, self._scouts = 0, 0.0  # how many there have been, and how many may yet be made
        self._noise: dict[Hashable, float] = defaultdict(float)  # about each score's deviation in one trial

    def cuts_short(self, each: float) -> bool:
        """Whether trials that take the work `each` are too costly for a pilot of full size."""
        return MOST * each > self._work

    def climb(self, pilot: Pilot, each: float) -> dict[Hashable, float]:
        """Extend a new `pilot`, whose trials take the work `each`, for as long as it promises.

        It returns the scores, each less its standard error. Otherwise a search would learn one trial's luck.
        """
        self._grow(pilot, each)
        self._scout(pilot, each)
        if pilot.count > 1 and not pilot.varies:
            return pilot.scores
        return {
            name: max(score - self._noise[name] / math.sqrt(pilot.count), min(score, LEAST_INFORMATIVE))
            for name, score in pilot.scores.items()
        }

    def _grow(self, pilot: Pilot, each: float) -> None:
        size = 1
        while size * GROWTH <= MOST and size * GROWTH * each <= FREE_WORK:
            size *= GROWTH
        pilot.extend(size)
        while not pilot.failed and size < MOST and (size == 1 or size * GROWTH * each <= self._work):
            self._reached[size] += 1
            spare = self._reached[size * GROWTH] < PROMOTED / 2 * self._reached[size]
            if not (self._promises(pilot, size, spare) or pilot.alarming):
                return
            before, count = pilot.scores, pilot.count
            looking = size == 1 and not (spare or pilot.alarming)
            pilot.extend(2 if looking else size * GROWTH)
            settled = looking and not pilot.varies
            if looking and pilot.varies:
                pilot.extend(GROWTH)
            self._measure(before, pilot.scores, count)
            if settled:
                return
            size *= GROWTH
        self._reached[size] += 1

    def _scout(self, pilot: Pilot, each: float) -> None:
        """Pilots share their seeds, so every instance may hide the same rare outcome. A pilot that has seen
        no failure therefore gets a few trials of its own, and grows as far as it may if one fails.

        Those whose trials all go one way have no other sign of it, so some scouts are kept for them.
        """
        self._pilots += 1
        self._scouts += SCOUTING * pilot.count
        count = min(int(self._scouts) - (KEPT_SCOUTS if pilot.varies else 0), GROWTH)
        if pilot.failing or count <= 0 or not pilot.total.informative:
            return
        self._scouts -= count
        if pilot.scout(count, self._pilots):
            pilot.extend(max(min(int(self._work / each), MOST), GROWTH))

    def _measure(self, before: dict[Hashable, float], after: dict[Hashable, float], count: int) -> None:
        """How far more trials moved the scores of the first `count`."""
        for name, score in before.items():
            if min(score, later := after.get(name, -math.inf)) >= LEAST_INFORMATIVE:
                self._noise[name] += (abs(later - score) * math.sqrt(count) - self._noise[name]) / RECENT

    def _promises(self, pilot: Pilot, size: int, spare: bool) -> bool:
        """Scores may all be equal, as an indicator's are. Then it promises if there are trials to `spare`."""
        above = level = False
        for name, score in pilot.scores.items():
            recent = self._recent[size, name]
            recent.append(score)
            bar = sorted(recent)[int((1 - PROMOTED) * (len(recent) - 1))]
            above, level = above or score > bar, level or score == bar
        return (above and (pilot.varies or size == 1)) or (spare and (level or above))
