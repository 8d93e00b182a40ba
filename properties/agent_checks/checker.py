"""Run an agent through the stages, and follow up its first failure."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from itertools import cycle
from typing import NamedTuple

import numpy as np

from linrl import algorithms
from properties.agent_checks.criteria import Examiner, left_out
from properties.agent_checks.diagnosis import Diagnosis, name_choice, name_formula, name_trigger
from properties.agent_checks.formula import Formula, clips
from properties.agent_checks.recording import Breakage, Record, record
from properties.agent_checks.scenarios import (
    MIDDLING,
    SMALL,
    STAGES,
    Request,
    Scenario,
    Series,
    rotated,
    scenarios,
)
from properties.agent_checks.worker import Candidate, Worker
from properties.harness.search import Budget, Probed, draw, search
from properties.harness.statistics import derive_seed
from properties.harness.tally import Tally, Violation

SHRINKING_TIME, DIAGNOSIS_TIME = 4.0, 3.0


class Failure(NamedTuple):
    """The criterion that fails on the last of `scenarios`; the others narrow down how the agent clips."""

    criterion: str
    what: Violation | Breakage
    scenarios: list[Scenario]
    record: Record | None = None

    @property
    def episode(self) -> int:
        return max(1, self.what.episode if isinstance(self.what, Breakage) else self.what.at["k"])


@dataclass
class Findings:
    """What a check of an agent came to."""

    totals: dict[str, list[Tally]] = field(default_factory=dict)
    failure: Failure | None = None
    diagnosis: Diagnosis | None = None
    variant: str | None = None
    unclipped: bool = False
    skipped: list[str] = field(default_factory=list)


class Checker(AbstractContextManager["Checker"]):
    """Use it in a `with` block, which ends the agent's process."""

    def __init__(self, agent: Candidate, request: Request) -> None:
        self.request, self.worker = request, Worker(agent, request.timeout)
        self.algorithm, self.single_precision = algorithms.find(request.algorithm), False
        left_out(request)  # refuses a `k` that matches nothing, before the agent is run

    def __exit__(self, *_: object) -> None:
        self.worker.stop()

    def check(self, stages: Sequence[Series] = STAGES, progress: Callable[[str], object] = str) -> Findings:
        findings = Findings(failure=self.calibrate())
        examiner, started = Examiner(self.request, self.single_precision), time.monotonic()
        for stage in stages:
            if not findings.failure:
                progress(stage.name)
                deadline = started + self.request.budget * stage.share / stages[-1].share
                self._run(stage, examiner, findings, deadline)
        if findings.failure:
            progress("shrinking and diagnosing the failure")
            self._follow_up(findings, findings.failure)
        elif "conformance" in findings.totals:
            precision = "single" if self.single_precision else "double"
            findings.variant = f"{examiner.clips[0]}; {precision} precision"
        findings.unclipped = examiner.unclipped and not findings.failure
        return findings

    def calibrate(self) -> Failure | None:
        """Tell the precision from a few early episodes, so that a late fault cannot pass for rounding."""
        probes = [replace(probe, episodes=5) for probe in self._probes(2)]
        # Playing once here loads the compiled code for every process that is forked later.
        record(self.algorithm.agent, probes[0], lambda _: None, bool)
        for probe in probes:
            played = self.worker.play(probe, self.request.budget / 10)
            if isinstance(played, Breakage):
                return Failure("protocol", played, [probe])
            formula, inexact = Formula(played), played.q[played.q != np.round(played.q, 3)]
            error = min(np.abs(formula.q(clip) - played.q).max() for clip in clips(self.algorithm))
            if 1e-9 < error < 1e-4 or (inexact.size >= 10 and (inexact.astype(np.float32) == inexact).all()):
                self.single_precision = True
        return None

    def attempt(self, trials: Sequence[Scenario], seconds: float = float("inf")) -> Failure | None:
        """The first failure on these scenarios alone."""
        examiner = Examiner(self.request, self.single_precision)
        failures = (self._judge(trial, examiner, Findings(), seconds)[0] for trial in trials)
        return next(filter(None, failures), None)

    def _judge(
        self, scenario: Scenario, examiner: Examiner, findings: Findings, seconds: float
    ) -> tuple[Failure | None, int]:
        """A failure if there is one, and the number of episodes played."""
        played, earlier = self.worker.play(scenario, seconds), list(examiner.evidence)
        if isinstance(played, Breakage):
            return Failure("protocol", played, [scenario]), 0
        episodes, failures = len(played.q), []
        totals = {"protocol": Tally(episodes, episodes, 0, episodes)} | examiner.examine(played)
        for name, total in totals.items():
            findings.totals.setdefault(name, []).append(total)
            if total.violation:
                failures.append(Failure(name, total.violation, [*earlier, scenario], played))
        return min(failures, key=lambda failure: failure.episode, default=None), episodes

    def _run(self, stage: Series, examiner: Examiner, findings: Findings, deadline: float) -> None:
        completed = longest = 0
        for scenario in self._draw(stage):
            if (left := deadline - time.monotonic()) < 0 and completed:
                break
            findings.failure, episodes = self._judge(scenario, examiner, findings, left)
            if findings.failure:
                return
            longest = max(longest, episodes)
            if episodes < scenario.episodes:
                break
            completed += 1
        if completed < stage.runs:
            progress = f"{completed} of {stage.runs} finished, to episode {longest:,}"
            findings.skipped.append(f"{stage.name}: {progress}")

    def _draw(self, stage: Series) -> Iterator[Scenario]:
        strategy = scenarios(self.request, stage.episodes, stage.sizes, self.single_precision)
        for number in range(stage.runs):
            yield from draw(strategy, 1, derive_seed(self.request.seed, stage.name, number))

    def _probes(self, count: int) -> list[Scenario]:
        """Scenarios with nothing special about them, on which different formulas give different numbers."""
        strategy = scenarios(replace(self.request, lemmas_only=False), 30, {**MIDDLING, "actions": (3, 4)})
        drawn = [draw(strategy, 1, seed)[0] for seed in range(count)]
        return [
            replace(probe, model=rotated(probe.model), ridge=ridge, beta=beta, growth=0.11)
            for probe, (ridge, beta) in zip(drawn, cycle([(1.7, 0.37), (0.6, 0.83), (2.3, 2.9)]))
        ]

    def _follow_up(self, findings: Findings, failure: Failure) -> None:
        if isinstance(failure.what, Breakage) and failure.what.hung:
            return
        original = failure = _truncated(failure)
        if len(failure.scenarios) > 1 and self._only_the_second_fails(failure.scenarios[-1:]):
            failure = failure._replace(scenarios=failure.scenarios[-1:])
        self.worker.stop()
        if not self.attempt(failure.scenarios):  # it needs an earlier instance of the class, or it is random
            self.worker.stop()
            if not self.attempt(failure.scenarios) and (again := self.attempt(failure.scenarios)):
                findings.failure = again._replace(scenarios=failure.scenarios * 2)
                if self._only_the_second_fails(failure.scenarios):
                    findings.diagnosis = Diagnosis(
                        "Instances share state: the first passes, and a second fails on the same task."
                    )
            return
        findings.failure = failure = self._shrink(failure)
        findings.diagnosis = self._diagnose(failure, original)

    def _only_the_second_fails(self, trials: list[Scenario]) -> bool:
        for _ in range(5):
            self.worker.stop()
            if self.attempt(trials) or not self.attempt(trials):
                return False
        return True

    def _shrink(self, failure: Failure) -> Failure:
        """Search small models for the same criterion's failure, each in a fresh process if need be."""
        found, deadline = [failure], time.monotonic() + SHRINKING_TIME

        def probe(scenario: Scenario) -> Probed:
            if (left := deadline - time.monotonic()) < 0:
                raise TimeoutError
            other = self.attempt([scenario], left)
            same = other is not None and other.criterion == failure.criterion
            found[:0] = [_truncated(other)] if other and same else []  # the most shrunk first
            return Probed(same, {})

        strategy = scenarios(self.request, max(failure.episode, 5), SMALL, self.single_precision)
        with suppress(TimeoutError):
            search(strategy, probe, Budget(float("inf"), 100, 0), shrinks=150, seed=self.request.seed)
        for candidate in sorted(found, key=lambda f: (len(f.scenarios), f.scenarios[-1].size))[:3]:
            self.worker.stop()
            if again := self.attempt(candidate.scenarios):
                return again._replace(scenarios=candidate.scenarios)
        return failure

    def _diagnose(self, failure: Failure, original: Failure) -> Diagnosis | None:
        def records(trials: list[Scenario]) -> list[Record]:
            played = [self.worker.play(trial, DIAGNOSIS_TIME / len(trials)) for trial in trials]
            return [each for each in played if isinstance(each, Record)]

        own, probes = [f.record for f in (failure, original) if f.record], self._probes(9)
        if failure.criterion == "greedy-actions":
            trials = [replace(probe, episodes=100) for probe in probes]
            trials += [replace(trial, beta=4 * trial.beta) for trial in trials]
            played = records(trials)
            reseeded = records([replace(each.scenario, agent_seed=2**20) for each in played[:3]])
            return name_choice(played, reseeded) if played else None
        if self.request.lemmas_only:
            return None
        if own and (named := name_formula(own + records(probes), self.single_precision)):
            return named
        # A model that is small and on a grid has zeros, whatever the fault. So the probes must pass, too.
        if self.attempt([probe for probe in probes if probe.model.features.all()]):
            return None
        return name_trigger(failure.scenarios[-1], lambda scenario: self.attempt([scenario]) is not None)


def _truncated(failure: Failure) -> Failure:
    """Without the episodes after the failure."""
    *earlier, last = failure.scenarios
    return failure._replace(scenarios=[*earlier, replace(last, episodes=failure.episode)])
