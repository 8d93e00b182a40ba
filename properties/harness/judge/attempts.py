"""What every round of attempts on a check has in common: pinned instances, a search, and the evidence."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import nullcontext
from functools import partial
from typing import Any

from hypothesis import strategies as st
from hypothesis.errors import HypothesisException

from properties.harness.compare import mistakes
from properties.harness.compare.checkpoints import Pausing
from properties.harness.compare.crash import ClaimCrashed, Raised, TrackingEvaluator, as_crash
from properties.harness.compare.evidence import Decision, Evidence, Probed
from properties.harness.compare.passes import ClaimOnRun
from properties.harness.compare.stream import Stream
from properties.harness.compare.totals import Totals
from properties.harness.declare.claim import Check
from properties.harness.declare.options import PROFILES, Options
from properties.harness.declare.seeds import derive_seed
from properties.harness.declare.setting import Neighbour
from properties.harness.search import Budget, Extension, Found, draw, search
from properties.harness.trials import statistics

UNREHEARSED = (
    "Its runs come in blocks, and it is not known whether its answer depends on where they end: on a short "
    "run it crashes, or makes another number of comparisons when that run is cut. Pick episodes with "
    "`given=` and `e.k`, not by their index, or use runs that are short enough to be seen whole."
)

FIRST = 8
"""The first instances are all metered and looked at twice. After them, one in `METERED` is metered.

A run knows its own cost, so it is metered only to see that the claim repeats."""

METERED = 128

THOROUGH_ROUNDS = 4
"""In so many rounds, a user's claim on runs that come in blocks is also rehearsed at length."""

NUMBER_WORK = 0.05
"""For each number in an instance, which has to be made and checked."""

Drawn = tuple[Any, int | None]
"""An instance, and the seed for its `rng` if that is drawn with it."""


class Attack(ABC):
    """One round on one check: its pinned instances first, and then a search, or one draw if it is costly."""

    def __init__(
        self, check: Check, options: Options, round_number: int, neighbour: Neighbour | None, pausing: Pausing
    ) -> None:
        self.check, self.round, self.neighbour = check, round_number, neighbour
        self.profile = PROFILES[options.profile].times(check.setting.effort)
        self.pinned = check.setting.pinned if options.pinned and round_number == 1 and not neighbour else ()
        self.seed = derive_seed(options.seed, check.id, round_number)
        self.common = derive_seed(options.seed, round_number)  # so that costly checks can share their runs
        self.evaluator, self.evidence = TrackingEvaluator(check.claim, neighbour, pausing), Evidence()
        self.strategy = check.setting.strategy
        if neighbour and neighbour.alter:
            self.strategy = self.strategy.map(neighbour.alter)
        self._tests = 0
        self._rehearsals: list[bool] = []  # for each, whether the claim's answers could be compared
        self._chance = False  # whether any instance is seen to have it
        self._crash: Raised | None = None

    def run(self) -> Evidence:
        """Make the attempts, and return what they show."""
        try:
            return self._gather()
        except (Exception, SystemExit) as error:
            if not (raised := self.evaluator.blame(error)):
                raise
        if isinstance(raised.error, HypothesisException):
            mistakes.require_storable(raised.instance, "an instance is needed after the search that drew it")
        raise self._crashed(raised)

    def plan(self) -> list[ClaimOnRun]:
        """A statement that is known to be false is expected to fail on a pinned instance, if it has any."""
        if self.check.claim.in_expectation:  # its trials read a run whole
            return []
        wanted = [(instance, self._first_seed(instance, pinned=True)) for instance in self.pinned]
        if not (self.pinned and self.check.setting.erratum):
            wanted += [(x, self._first_seed(x, pinned=False)) for x in draw(self.strategy, 1, self.common)]
        runs = (self.evaluator.planned(x, seed) for x, seed in wanted if isinstance(x, Stream))
        return [run for run in runs if run.open]

    def _crashed(self, raised: Raised) -> ClaimCrashed:
        """A crash that took so much work to meet should come again within ten times as much."""
        work = min(10 * self.evaluator.work + self.profile.work, self.profile.trial_work)
        return as_crash(self.check.claim, raised, math.ceil(work / self.evaluator.each(raised.instance)))

    def _gather(self) -> Evidence:
        for instance in self.pinned:
            self._rehearse(instance)
            with self.evaluator.watched(instance, None):
                if self._record(instance, self._given(instance)):
                    return self.evidence
        if self.check.setting.costly:
            for instance in draw(self.strategy, 1, self.common):
                self._rehearse(instance)
                with self.evaluator.watched(instance, None):
                    self._record(instance, self._costly(instance))
                self.evidence.ended = "sampled"
        else:
            self._search()
        if self.evaluator.random or self.check.claim.statistical:
            self.evidence.trials = self.evaluator.trials
        if self.check.claim.failure_probability and self.evidence.closest and not self._chance:
            self.evidence.nothing_random = self.evidence.closest[0].repeats()
        self.evidence.doubt = self.evidence.doubt or self.evaluator.doubt
        if self._rehearsals and not any(self._rehearsals):
            self.evidence.doubt = self.evidence.doubt or UNREHEARSED
        return self.evidence

    @abstractmethod
    def _first_seed(self, instance: Any, *, pinned: bool) -> int | None:
        """That of the first realisation of a costly instance to be tried."""

    @abstractmethod
    def _given(self, instance: Any) -> Decision: ...

    @abstractmethod
    def _costly(self, instance: Any) -> Decision: ...

    @abstractmethod
    def _search(self) -> None: ...

    @abstractmethod
    def _probe(self, drawn: Drawn, shrinking: bool) -> Probed: ...

    def _optimise(
        self, strategy: st.SearchStrategy[Drawn], seed: int, extended: Extension | None = None
    ) -> Found[Drawn]:
        budget = Budget(self.profile.work, self.profile.examples, self.profile.restarts)
        shrinks = 0 if self.neighbour else self.profile.shrinks
        fails = partial(self._try, shrinking=True)
        found = search(
            strategy, self._try, budget, shrinks=shrinks, seed=seed, fails=fails, extended=extended
        )
        if self._crash:
            raise self._crashed(self._crash)
        self.evidence.dropped = dict(Counter(self.evidence.dropped) + found.dropped)
        self.evidence.ended = found.ended
        return found

    def _try(self, drawn: Drawn, shrinking: bool = False) -> Probed:
        """A crash counts as a failure, so that it is shrunk. From then on, only a crash of its kind does."""
        before, count = self.evaluator.work, len(self.evidence.instances)
        self._rehearse(drawn[0])
        try:
            with self.evaluator.watched(*drawn) if count < FIRST or count % FIRST == 0 else nullcontext():
                failed, scores, _ = self._probe(drawn, shrinking)
            failed = failed and not self._crash
        except (Exception, SystemExit) as error:
            if not (raised := self.evaluator.blame(error)):
                raise
            failed, scores = not self._crash or type(error) is type(self._crash.error), {}
            if failed:
                self._crash = raised
        return Probed(failed, scores, self.evaluator.work - before)

    def _rehearse(self, instance: Any) -> None:
        """Of the runs that come in blocks, the first few show whether the claim can take that."""
        most = 1 if self.check.setting.player else FIRST  # a player's claims were written for kernels
        if isinstance(instance, Stream) and len(self._rehearsals) < most and instance.in_blocks:
            thorough = self.round <= THOROUGH_ROUNDS and not self.check.claim.place.built_in
            compared = instance.require_same_in_blocks(self.evaluator.function, thorough=thorough)
            self._rehearsals.append(compared)

    def _meter(self, instance: Any, seed: int | None) -> bool:
        """Returns whether this is among the first instances."""
        count = len(self.evidence.instances)
        if count < (2 if isinstance(instance, Stream) else FIRST) or count % METERED == 0:
            self.evaluator.meter(instance, seed)
        self.evaluator.magnitude = min(self.evidence.total.size, 1) if count >= FIRST else 1
        return count < FIRST

    def _count(self, instance: Any, total: Totals) -> None:
        self.evidence.total.absorb(total)
        self.evidence.instances.append(total)
        self._chance = self._chance or not isinstance(instance, Stream) or instance.random_world
        self.evaluator.work += NUMBER_WORK * self.evidence.coverage.add(instance)

    def _record(self, instance: Any, decision: Decision) -> bool:
        """Returns whether the claim is refuted."""
        if decision.counterexample and isinstance(instance, Stream):
            instance.require_aligned(self.evaluator.function)
        self.evidence.decided.add(len(self.evidence.instances))
        self._count(instance, decision.total)
        self.evidence.decision, self.evidence.closest = decision, (instance, None)
        return decision.counterexample is not None

    def _level(self) -> float:
        """The false-alarm budget of one more test."""
        self._tests += 1
        return statistics.level(self.round, self._tests)
