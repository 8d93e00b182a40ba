"""One whole audit: run the units that are not yet saved, and assemble the report."""

from contextlib import AbstractContextManager, closing
from dataclasses import replace
from itertools import chain
from pathlib import Path

from rich.console import Console

from linrl.errors import InputError
from properties.campaign import pool
from properties.campaign.inputs import digest
from properties.campaign.job import FAR_BUDGET, Job
from properties.campaign.progress import Display
from properties.campaign.saved import SavedAudit
from properties.campaign.state import UnitState
from properties.campaign.versions import code_version
from properties.harness.judge.rounds import merge
from properties.harness.results.description import describe
from properties.harness.results.result import Result
from properties.report.document import Report, assemble


def run_audit(saved: SavedAudit, workers: AbstractContextManager[pool.Pool], log: Console) -> Report:
    """Have `workers` run the units that `saved` lacks, show their progress on `log`, and return the report.

    Every unit is saved as it pauses or ends. Ctrl-C gives a report of those that have ended.
    """
    job, begun, files = saved.job, dict(saved.states), dict(saved.contents)
    failed = {unit.check for unit, state in begun.items() if state.failed}
    paused = [state for state in begun.values() if state.paused and state.unit.check not in failed]
    names = [
        *([unit.check] for unit in job.experiments()),
        *([c.id for c in group] for group in job.groups()),
    ]
    packs = job.packs(lambda: job.budget is not None and saved.elapsed > job.budget, failed)
    resumed = ([state for state in paused if state.unit.check in group] for group in names)
    fresh = ([UnitState(unit) for unit in pack if unit not in begun] for pack in packs)
    work = filter(None, chain(resumed, fresh))
    try:
        with Display(saved, log) as display, closing(pool.run(work, workers)) as progress:
            for answered in progress:
                states = [_loss_as_error(state, job) for state in answered]
                for state in states:
                    _require_same_inputs(state, files)
                    saved.save(state)
                    if state.failed:
                        failed.add(state.unit.check)
                display.show(states)
    except KeyboardInterrupt:
        return _report(saved, interrupted=True)
    return _report(saved, interrupted=False)


def _require_same_inputs(state: UnitState, files: dict[str, str]) -> None:
    """`files` gains each file as this machine has it, when a worker first reports it."""
    for name, found in state.imports.items():
        if name not in files:
            files[name] = digest(Path(name)) or found
        if files[name] != found:
            raise InputError(f"{name} changed during the audit, or a worker has another version of it")


def _loss_as_error(state: UnitState, job: Job) -> UnitState:
    """A unit that was lost with its process has the verdict `error`."""
    if state.lost is None:
        return state
    name, number = state.unit
    blank = (
        describe(job.loaded().checks[name]) if number else Result(name, name, "", "printed", "paper", None)
    )
    return replace(state, outcome=replace(blank, message=state.lost), lost=None)


def _declared(result: Result, job: Job) -> Result:
    """Scope and severity as the check declares them, since a result in an older record has neither."""
    if not (check := job.loaded().checks.get(result.id)):
        return result
    declared = describe(check)
    return replace(result, scope=declared.scope, left_out=declared.left_out, erratum=declared.erratum)


def _report(saved: SavedAudit, *, interrupted: bool) -> Report:
    job, done = saved.job, saved.outcomes
    partial = f"only the checks that match {job.k!r} were run." if job.k else None
    if interrupted:
        partial = f"it was interrupted after {len(done)} rounds of checks."
    checks = sorted({unit.check for unit, outcome in done.items() if isinstance(outcome, Result)})
    results = [_declared(merge(saved.results(check)), job) for check in checks]
    omissions = [each for check in job.checks() for each in check.claim.omissions]
    report = assemble(results, job.options, "", partial, omissions)
    report.interrupted = interrupted
    figures = (done.get(unit) for unit in job.experiments())
    report.experiments = [figure for figure in figures if isinstance(figure, dict) and "title" in figure]
    if job.hurried and not job.files:
        report.notes.append(
            f"Runs of billions of episodes need a budget of {FAR_BUDGET} s, and were left out."
        )
    if saved.versions - {code_version()}:
        report.notes.append(
            "Some units ran before a change to linrl, its libraries or Python, so a repeat may differ."
        )
    return report
