"""What an audit is asked to do, and the independent units into which that splits."""

import math
from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from properties.campaign import inputs, loading
from properties.harness.declare.claim import Check
from properties.harness.declare.importing import AgentFile
from properties.harness.declare.options import Options
from properties.harness.judge.rounds import PACK, planned_rounds, sharing

FAR_BUDGET = 3600
"""With a time budget of fewer seconds, a deep audit leaves out its runs of billions of episodes."""


class Unit(NamedTuple):
    """One round of one check, or as round 0 an experiment. Its outcome depends on the job alone."""

    check: str
    round: int

    @property
    def is_experiment(self) -> bool:
        """Whether `check` names an experiment."""
        return self.round == 0


@dataclass(frozen=True)
class Job:
    """The options of `linrl audit` that its results depend on, under their names there.

    `contents` holds a digest of each file that they name.
    """

    seed: int
    profile: str = "standard"
    files: Sequence[str] = ()
    k: str | None = None
    budget: float | None = None
    no_pinned: bool = False
    model: str | None = None
    horizon: int | None = None
    start: str | None = None
    axes: str | None = None
    rewards: str | None = None
    outcome: str | None = None
    agent: str | None = None
    algorithm: str | None = None
    contents: dict[str, str] = field(default_factory=dict)

    @property
    def options(self) -> Options:
        """What the judge needs of it."""
        return Options(self.seed, self.profile, not self.no_pinned)

    @property
    def hurried(self) -> bool:
        """Whether it is a deep audit with too small a budget for the longest runs."""
        return self.profile == "deep" and self.budget is not None and self.budget < FAR_BUDGET

    @property
    def scope(self) -> str:
        """The profile that decides which checks run, and how large the experiments are."""
        return "standard" if self.hurried else self.profile

    @property
    def sources(self) -> list[str]:
        """The user's Python files."""
        return [*self.files, *([AgentFile.parse(self.agent).file] if self.agent else [])]

    def loaded(self) -> loading.Loaded:
        """Its claims and experiments. The files are imported once in each process."""
        return loading.load(
            tuple(self.files), *([self.agent, self.algorithm, self.profile] if self.agent else [])
        )

    def checks(self) -> list[Check]:
        """The checks that its profile and its `k` choose."""
        checks = [c for c in self.loaded().checks.values() if c.runs_in(self.scope)]
        return loading.select(checks, self.k) if self.k else checks

    def experiments(self) -> list[Unit]:
        """A unit for each experiment. An audit of one model, or of some checks, has none."""
        return [] if self.model or self.k else [Unit(name, 0) for name in self.loaded().experiments]

    def groups(self) -> list[list[Check]]:
        """The checks that share their runs, the costly first so that the workers end together."""
        return sharing(sorted(self.checks(), key=lambda c: (not c.setting.deep_only, not c.setting.costly)))

    def units(self) -> Iterator[Unit]:
        """Every unit. With a budget, there is no end to them."""
        return chain.from_iterable(self.packs())

    def packs(self, expired: Callable[[], bool] = bool, failed: Container[str] = ()) -> Iterator[list[Unit]]:
        """The units, as one worker takes them: a single one, or rounds of a group that shares its runs.

        With a budget, every check gets its first round, and further rounds until it has `expired`.
        A check that has `failed` gets no more.
        """
        yield from ([unit] for unit in self.experiments())
        waiting = deque((group, 1) for group in self.groups())
        while waiting:
            group, first = waiting.popleft()
            if first > 1 and expired():
                return
            costly, fixed = group[0].setting.costly, self.budget is None
            group = [check for check in group if check.id not in failed]
            rounds = range(first, first + (PACK if costly and (fixed or first > 1) else 1))
            if pack := [Unit(c.id, number) for number in rounds for c in group if number <= self._rounds(c)]:
                yield pack
                (waiting.appendleft if costly and fixed else waiting.append)((group, rounds.stop))

    def _rounds(self, check: Check) -> float:
        endless = self.budget is not None and not (check.setting.erratum or check.setting.deep_only)
        return math.inf if endless else planned_rounds(check, self.options)

    def digests(self) -> dict[str, str]:
        """What `contents` should be, as the files are now."""
        found = {name: inputs.digest(Path(name)) for name in (*self.sources, self.model) if name}
        return {name: digest for name, digest in found.items() if digest}
