"""One whole audit: run the units that its ledger lacks, and assemble the report."""

from contextlib import AbstractContextManager, closing
from itertools import chain, groupby

from rich.console import Console

from properties.campaign import pool
from properties.campaign.job import FAR_BUDGET
from properties.campaign.ledger import Ledger
from properties.campaign.progress import Display
from properties.campaign.worker import Brief, Stage, code_version
from properties.harness.result import Result
from properties.harness.rounds import merge
from properties.report.document import Report, assemble


def run_audit(
    ledger: Ledger, brief: Brief, workers: AbstractContextManager[pool.Pool], log: Console
) -> Report:
    """Every unit is saved as it pauses or ends. Ctrl-C gives a report of those that have ended."""
    job, begun = ledger.job, dict(ledger.stages)
    paused = [stage for stage in begun.values() if stage.outcome is None]
    names = [
        *([unit.check] for unit in job.experiments()),
        *([c.id for c in group] for group in job.groups()),
    ]
    packs = job.packs(lambda: job.budget is not None and ledger.elapsed > job.budget)
    resumed = ([stage for stage in paused if stage.unit.check in group] for group in names)
    fresh = ([Stage(unit) for unit in pack if unit not in begun] for pack in packs)
    work = filter(None, chain(resumed, fresh))
    try:
        with Display(ledger, log) as display, closing(pool.stages(brief, work, workers)) as progress:
            for stages in progress:
                for stage in stages:
                    ledger.save(stage)
                display.show(stages)
    except KeyboardInterrupt:
        return _report(ledger, interrupted=True)
    return _report(ledger, interrupted=False)


def _report(ledger: Ledger, *, interrupted: bool) -> Report:
    job, done = ledger.job, ledger.outcomes
    partial = f"only the checks that match {job.k!r} were run." if job.k else None
    if interrupted:
        partial = f"it was interrupted after {len(done)} rounds of checks."
    by_check = groupby(sorted(unit for unit in done if unit.round), key=lambda unit: unit.check)
    results = [merge([Result(**done[unit]) for unit in rounds]) for _, rounds in by_check]
    report = assemble(results, job.options, "", partial)
    report.interrupted = interrupted
    report.experiments = [done[unit] for unit in job.experiments() if unit in done]
    if job.hurried and not job.files:
        report.notes.append(
            f"Runs of billions of episodes need a budget of {FAR_BUDGET} s, and were left out."
        )
    if ledger.versions - {code_version()}:
        report.notes.append(
            "Some units ran before a change to linrl or its libraries, so a repeat may differ."
        )
    return report
