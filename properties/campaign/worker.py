"""Work on a pack of an audit's units, until they end or pause. A worker does this, and writes no file."""

import inspect
import time
from contextlib import AbstractContextManager, chdir, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from linrl.errors import InputError
from linrl.models import MDP
from properties.campaign.inputs import Inputs
from properties.campaign.job import Job, Unit
from properties.campaign.state import Outcome, UnitState
from properties.campaign.versions import differences, versions
from properties.harness.compare.checkpoints import Marks, Paused, Pausing
from properties.harness.declare.subject import Subject
from properties.harness.judge.checks import Round, judge_rounds
from properties.isolation import watchdog

_inputs: dict[str, Inputs] = {}
"""For each audit whose claims this process has imported from the user's files, what they have read."""


@dataclass(frozen=True)
class Assignment:
    """What every worker of one audit needs to know.

    A run pauses after `interval` seconds, and a claim has hung after `timeout` on one instance. `folder` is
    where the user's files are, and `audit` is new for each start of the command.
    """

    job: Job
    model: MDP | None = None
    interval: float = float("inf")
    timeout: float = watchdog.LIMIT
    folder: Path = field(default_factory=Path.cwd)
    versions: dict[str, str] = field(default_factory=versions)
    audit: str = field(default_factory=lambda: uuid4().hex)


def prepare(assignment: Assignment) -> None:
    """Load the claims of `assignment`. Refuse if this worker's versions or files are not the audit's."""
    if other := differences(versions(), assignment.versions):
        raise InputError(f"a worker has {other}: install the same on all")
    if assignment.job.sources and not assignment.folder.is_dir():
        raise InputError(f"a worker has no folder {assignment.folder}, from which it must read the claims")
    with _in_folder(assignment):
        _load(assignment)


def advance(assignment: Assignment, states: list[UnitState]) -> list[UnitState]:
    """Go on from `states`, as `assignment` says, and return each unit's state at its end or pause."""
    prepare(assignment)
    started, share = time.monotonic(), 0.0
    marks, outcomes = {state.unit: dict(state.marks) for state in states}, dict[Unit, Outcome]()
    with _in_folder(assignment):
        try:
            _work(assignment, marks, outcomes)
        except Paused as pause:
            share = pause.share
    each = (time.monotonic() - started) / len(states)
    imports = _inputs[assignment.audit].digests() if assignment.job.sources else {}
    return [
        UnitState(s.unit, outcomes[s.unit], seconds=s.seconds + each, imports=imports)
        if s.unit in outcomes
        else UnitState(s.unit, None, marks[s.unit], max(share, s.share), s.seconds + each, imports)
        for s in states
    ]


def _in_folder(assignment: Assignment) -> AbstractContextManager[object]:
    return chdir(assignment.folder) if assignment.job.sources else nullcontext()


def _work(assignment: Assignment, marks: dict[Unit, Marks], outcomes: dict[Unit, Outcome]) -> None:
    """Fill in `outcomes`. If this raises `Paused`, the other units' `marks` say where to go on."""
    job, unit = assignment.job, next(iter(marks))
    if unit.is_experiment:
        experiment, pausing = job.loaded().experiments[unit.check], Pausing(marks[unit], assignment.interval)
        long = "pausing" in inspect.signature(experiment).parameters
        outcomes[unit] = experiment(job.seed, job.scope, **{"pausing": pausing} if long else {})
        return
    rounds = {unit: Round(job.loaded().checks[unit.check], unit.round, marks[unit]) for unit in marks}
    try:
        judge_rounds(
            [*rounds.values()],
            job.options,
            Subject(assignment.model) if assignment.model else None,
            assignment.interval,
        )
    finally:
        outcomes |= {unit: each.result for unit, each in rounds.items() if each.result}


def _load(assignment: Assignment) -> None:
    job = assignment.job
    if job.sources and assignment.audit not in _inputs:
        found = job.digests()
        if changed := [name for name in job.sources if found.get(name) != job.contents.get(name)]:
            raise InputError(f"a worker's {changed[0]} is not the file with which the audit began")
        inputs = Inputs(assignment.folder)
        job.loaded()
        inputs.digests()  # of the modules as they were imported
        _inputs[assignment.audit] = inputs
    job.loaded()
