"""Try what the optimiser proposes, and let Hypothesis shrink what fails."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, errors
from hypothesis.internal.conjecture.providers import AVAILABLE_PROVIDERS
from hypothesis.strategies import SearchStrategy

from properties.harness.search.drafting import drafting
from properties.harness.search.genome import Backend, Expression, Genome
from properties.harness.search.moves import Genes
from properties.harness.search.optimiser import Budget, Optimiser, Plan, Scores, Tried

T = TypeVar("T")

CASE_WORK, SPAN_WORK, GENE_WORK = 600, 25, 5
"""The work of drawing an instance: for each one, for each nested draw, and for each choice."""

LEAST_SHRINKING = 5e5

ALMOST = -0.1, -0.002
"""A search whose best score is between these, near the boundary but not at equality, gets twice the work."""

MOST_REPEATS = 150
"""After this many proposals in a row that were tried before, the strategy is taken to be exhausted."""

FILTERED, FILTERED_EACH = 458, 100
"""As in Hypothesis, a search gives up after dropping so many instances, and so many for each one kept."""

FEWEST = 8
"""However costly they are, a search proposes this many instances, and a quarter of its budget's examples."""


class Probed(NamedTuple):
    """Whether an instance fails, how near it comes, and the work that it took to tell."""

    failed: bool
    scores: Scores
    work: float = 0.0


@dataclass
class Found(Generic[T]):
    """The instances that failed, from the first found to the simplest, and how many were never tried."""

    failures: list[T] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)


class _FoundError(Exception):
    """Tells Hypothesis that an instance is worth shrinking."""


class _Stop(BaseException):
    """Leaves Hypothesis at once; it would shrink an ordinary exception."""


def search(
    strategy: SearchStrategy[T],
    probe: Callable[[T], Probed],
    budget: Budget,
    *,
    shrinks: int,
    seed: int,
    fails: Callable[[T], Probed] | None = None,
) -> Found[T]:
    """Probe instances until one fails or the optimiser stops.

    `fails`, or else `probe`, is then called at most `shrinks` times to simplify the failure, within as much
    work again. Whatever they raise ends the search and is raised here.
    """
    random = Random(seed)
    session = _Session(Optimiser(random, budget).plan(), random, budget, probe, fails or probe, shrinks)
    session.run(strategy, seed)
    return session.found


def draw(strategy: SearchStrategy[T], count: int, seed: int) -> list[T]:
    """Up to `count` different instances, drawn evenly and without steering."""
    drawn: list[T] = []
    simplest: list[T] = []  # Hypothesis's own, and the only one if the strategy makes no choice

    def plan() -> Plan[None]:
        for _ in range(100 * count):
            if len(drawn) < count:
                yield Genome()

    def keep(instance: T) -> Probed:
        (drawn if session.current else simplest).append(instance)
        return Probed(False, {})

    session = _Session(plan(), Random(seed), Budget(math.inf, count, 0), keep, keep, 0)
    session.run(strategy, seed)
    return drawn or simplest[:1]


class _Session(Generic[T]):
    """One run of Hypothesis. It begins with the simplest instance, which is not the optimiser's.

    When Hypothesis asks for a second, the session tries genomes by itself, and hands over one that fails.
    """

    def __init__(
        self,
        plan: Plan[None],
        random: Random,
        budget: Budget,
        probe: Callable[[T], Probed],
        fails: Callable[[T], Probed],
        shrinks: int,
    ) -> None:
        self.random, self.found = random, Found[T]()
        self.current: Expression | None = None
        self._plan, self._probe, self._fails, self._shrinks = plan, probe, fails, shrinks
        work, self._fewest = budget.work, max(FEWEST, budget.examples // 4)
        self._work, self._shrinking_work = work, max(work, LEAST_SHRINKING)
        self._extra, self._best = work, -math.inf
        self._seen: dict[int, Scores] = {}
        self._last: Expression | None = None
        self._scores: Scores | None = None
        self._repeats = self._proposed = self._kept = 0
        self._handing_over = self._claim_drew = False

    def run(self, strategy: SearchStrategy[T], seed: int) -> None:
        name = f"linrl-{id(self)}"
        express = staticmethod(partial(self._hunt, strategy))
        AVAILABLE_PROVIDERS[name] = type("Backend", (Backend,), {"express": express})
        settings = hypothesis.settings(
            backend=name,
            max_examples=10**9,
            phases=[Phase.generate, Phase.shrink],
            database=None,
            deadline=None,
            derandomize=False,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
            print_blob=False,
        )

        def test(instance: Any) -> None:
            known, self._handing_over = self._handing_over, False
            if known and self._claim_drew:  # Hypothesis must see those choices too
                _guarded(self._fails, instance)
            if known or self._attempt(instance):
                raise _FoundError

        try:
            # A failure that Hypothesis cannot repeat, such as one too large for it, stays as it was found.
            with suppress(_FoundError, errors.Unsatisfiable, errors.FlakyFailure):
                hypothesis.seed(seed)(settings(hypothesis.given(strategy)(test)))()
        except _Stop as stop:
            if stop.__cause__:
                raise stop.__cause__ from None
        finally:
            del AVAILABLE_PROVIDERS[name]

    def _hunt(self, strategy: SearchStrategy[T]) -> Expression:
        """The first genome that fails, or at which the strategy raises, to be drawn again by Hypothesis."""
        while True:
            self.current = current = self._express()
            self._handing_over = False
            try:
                with drafting(current) as data:
                    self._handing_over = self._attempt(data.draw(strategy))
                if self._handing_over:
                    break
            except (errors.UnsatisfiedAssumption, errors.StopTest):
                if self.found.dropped.total() >= FILTERED + FILTERED_EACH * self._kept:
                    raise _Stop from None
            except Exception:
                break
        self.current = None
        return Expression(replace(current.genome, genes=current.used), self.random)

    def _express(self) -> Expression:
        """Tell the optimiser what came of its last genome, and begin the next."""
        tried, last = None, self._last
        if last:
            self._work -= _drawing(last)
            if self._scores is None:
                self.found.dropped["too large" if last.too_large else "filtered out"] += 1
            tried = Tried(replace(last.genome, genes=last.used), self._scores or {})
        self._proposed += 1
        self._best = max(self._best, next(iter((self._scores or {}).values()), -math.inf))
        spent = self._work < -self._extra * (ALMOST[0] < self._best < ALMOST[1])
        if (spent and self._proposed > self._fewest) or self._repeats > MOST_REPEATS:
            raise _Stop
        try:
            genome = self._plan.send(tried)  # type: ignore[arg-type]
            while genome.genes and (key := _key(genome.genes)) in self._seen:  # no need even to draw it
                self._work -= GENE_WORK * len(genome.genes)
                genome = self._plan.send(Tried(genome, self._seen[key]))
        except StopIteration:
            raise _Stop from None
        self._last, self._scores = Expression(genome, self.random), None
        return self._last

    def _attempt(self, instance: T) -> bool:
        """Returns whether it fails."""
        current, failures = self.current, self.found.failures
        key = _key(current.used) if current else 0
        size = len(current.used) if current else 0
        self._repeats = self._repeats + 1 if key in self._seen else 0
        if self._repeats:
            self._scores, self._kept = self._seen[key], self._kept + 1
            return False
        if failures and (self._shrinks <= 0 or self._shrinking_work < 0):
            raise _Stop
        failed, scores, work = _guarded(self._fails if failures else self._probe, instance)
        self._kept += 1
        if failures:
            self._shrinks -= 1
            self._shrinking_work = self._shrinking_work - work - 2 * _drawing(self._last)
        elif current:
            self._work, self._scores = self._work - work, scores
            self._claim_drew = size != len(current.used)  # as with `st.data()`
            if not self._claim_drew:
                self._seen[key] = scores
        if failed:
            failures.append(instance)
        return failed


def _guarded(probe: Callable[[T], Probed], instance: T) -> Probed:
    try:
        return probe(instance)
    except errors.UnsatisfiedAssumption:
        raise
    except (Exception, SystemExit) as error:
        raise _Stop from error


def _drawing(drawn: Expression | None) -> float:
    return CASE_WORK + (SPAN_WORK * drawn.spans + GENE_WORK * len(drawn.used) if drawn else 0)


def _key(genes: Genes) -> int:
    """By their text, since Python hashes −1 and −2 alike."""
    return hash(repr([gene.value for gene in genes.values()]))
