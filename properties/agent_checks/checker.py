"""Run an agent through the stages, and follow up its first failure."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Any

from properties.agent_checks.constants import constants
from properties.agent_checks.criteria import Examiner, left_out
from properties.agent_checks.diagnosis import Diagnosis
from properties.agent_checks.follow_up import FollowUp
from properties.agent_checks.request import Request, Terms
from properties.agent_checks.scenarios import STAGES, Scenario, Series, scenarios
from properties.agent_checks.session import Failure, Session, judge
from properties.agent_checks.worker import Candidate, Worker
from properties.harness.compare.totals import Tally
from properties.harness.declare.seeds import derive_seed
from properties.harness.search import draw

ENOUGH = 100
"""The informative comparisons that a pass needs, where β or λ is not the task's."""


@dataclass
class Findings:
    """What a check of an agent came to. `stays` is why the agent had no process of its own."""

    totals: dict[str, list[Tally]] = field(default_factory=dict)
    failure: Failure | None = None
    diagnosis: Diagnosis | None = None
    hint: str | None = None
    variant: str | None = None
    unclipped: bool = False
    skipped: list[str] = field(default_factory=list)
    constants: dict[str, Any] | None = None
    cap_unreached: bool = False
    saturated: bool = False
    stays: str | None = None

    @property
    def verdict(self) -> str:
        return "faulty" if self.failure else "inconclusive" if self.skipped or self.saturated else "passed"


class Checker(AbstractContextManager["Checker"]):
    """Use it in a `with` block, which ends the agent's process."""

    worker_class, follow_up_class = Worker, FollowUp

    def __init__(self, agent: Candidate, request: Request) -> None:
        left_out(request)  # refuses a `k` that matches nothing, before the agent is run
        self.request, self.worker = request, self.worker_class(agent, request.timeout)
        self.session = Session(self.worker, Terms.of(request))

    def __exit__(self, *_: object) -> None:
        self.worker.stop()

    def check(self, stages: Sequence[Series] = STAGES, progress: Callable[[str], object] = str) -> Findings:
        findings = Findings(failure=self.session.calibrate())
        terms = self.session.terms
        examiner = Examiner(terms)
        if not findings.failure:
            self._run(stages, examiner, findings, progress)
        if findings.failure:
            progress("diagnosing and shrinking the failure")
            follow_up = self.follow_up_class(self.session, findings.failure)
            follow_up.run()
            findings.failure, findings.diagnosis, findings.hint = (
                follow_up.failure,
                follow_up.diagnosis,
                follow_up.hint,
            )
        elif totals := findings.totals.get("conformance"):
            findings.variant = (
                f"{examiner.clips[0]}; {'single' if terms.single_precision else 'double'} precision"
            )
            if self.request.other_constants:
                findings.constants = constants(terms, examiner.fits)
                findings.saturated = sum(total.informative for total in totals) < ENOUGH
                findings.cap_unreached = not (examiner.capped or examiner.unclipped or findings.saturated)
        findings.unclipped, findings.stays = examiner.unclipped and not findings.failure, self.worker.stays
        return findings

    def _run(
        self,
        stages: Sequence[Series],
        examiner: Examiner,
        findings: Findings,
        progress: Callable[[str], object],
    ) -> None:
        """Each stage's early turn, and then all that is left. Only the agent's own time is counted."""
        began, done, longest = self.worker.playing, [0] * len(stages), [0] * len(stages)
        turns = [
            (n, min(stage.early, stage.runs), stage.share)
            for n, stage in enumerate(stages)
            if len(stages) > 1
        ]
        for n, runs, share in [*turns, *((n, stage.runs, 1) for n, stage in enumerate(stages))]:
            if done[n] < runs and not longest[n]:
                progress(stages[n].name)
            while done[n] < runs:
                left = share * self.request.budget - (self.worker.playing - began)
                if left <= 0 and any(longest):
                    break
                scenario = self._draw(stages[n], done[n])
                findings.failure, totals = judge(scenario, self.worker.play(scenario, left), examiner)
                for name, total in totals.items():
                    findings.totals.setdefault(name, []).append(total)
                if findings.failure:
                    return
                longest[n] = max(longest[n], episodes := totals["protocol"].episodes)
                if episodes < scenario.episodes:
                    break
                done[n] += 1
        for stage, count, episodes in zip(stages, done, longest, strict=True):
            if count < stage.runs:
                reach = f", to episode {episodes:,}" * bool(episodes)
                findings.skipped.append(f"{stage.name}: {count} of {stage.runs} finished{reach}")

    def _draw(self, stage: Series, number: int) -> Scenario:
        """The run that a slow agent spends most of its time on has a bonus that leaves its values in view."""
        strategy = scenarios(self.session.terms, stage.episodes, stage.sizes)
        scenario = draw(strategy, 1, derive_seed(self.request.seed, stage.name, number))[0]
        if stage.early == 1 and number == 0 and not self.request.lemmas_only:
            return replace(scenario, beta=float(f"{0.25 * scenario.ridge**0.5:.2g}"))
        return scenario
