"""Show how far an audit has come, and estimate the time left."""

import time
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from datetime import timedelta
from statistics import fmean, median
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from linrl.text import printable
from properties.campaign.job import Unit
from properties.campaign.saved import SavedAudit
from properties.campaign.state import UnitState
from properties.harness.judge.rounds import merge
from properties.report import words

USUAL_SECONDS, FAR_SECONDS = 2.0, 300.0
"""What a unit and a far run are taken to cost, until some have been measured."""


def work_left(planned: Iterable[Unit], states: dict[Unit, UnitState], far: Container[str] = ()) -> float:
    """The seconds that one worker would need for the `planned` units, from their `states` so far.

    A unit costs what its check's others did, or else what most checks do. `far` names the checks with runs of
    billions of episodes.
    """
    costs, ordinary, left = defaultdict(list), [], 0.0
    for unit, state in states.items():
        whole = state.seconds / state.share if state.paused else state.seconds
        costs[unit.check].append(whole)
        left += whole - state.seconds
        if unit.round == 1 and unit.check not in far:
            ordinary.append(whole)
    usual = median(ordinary or [USUAL_SECONDS])
    for check, count in Counter(unit.check for unit in planned if unit not in states).items():
        left += count * fmean(costs[check] or [FAR_SECONDS if check in far else usual])
    return left


class Display:
    """A bar on a terminal, and elsewhere a line for each unit that ends or pauses."""

    def __init__(self, saved: SavedAudit, log: Console) -> None:
        self._saved, self._log = saved, log
        self._planned = None if saved.job.budget else list(saved.job.units())
        self._far = {check.id for check in saved.job.checks() if check.setting.deep_only}
        self._started, self._worked_before = time.monotonic(), self._worked()
        columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
        self._bar = Progress(*columns, console=log, transient=True, disable=not log.is_terminal)
        total = len(self._planned) if self._planned else None
        self._task = self._bar.add_task("", total=total, completed=len(saved.outcomes))

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._log.is_terminal:
            self._bar.stop()

    def show(self, states: list[UnitState]) -> None:
        """Show the progress after `states`, which have just been saved."""
        done, left = len(self._saved.outcomes), f"about {timedelta(seconds=round(self._left()))} left"
        self._bar.update(self._task, completed=done, description=left)
        for check in dict.fromkeys(state.unit.check for state in states if not self._log.is_terminal):
            own = [state for state in states if state.unit.check == check]
            self._log.print(
                printable(f"[{done}/{len(self._planned or ()) or '?'}, {left}] {self._line(own)}")
            )

    def _line(self, states: list[UnitState]) -> str:
        check, outcomes = states[0].unit.check, self._saved.outcomes
        if paused := [state for state in states if state.paused]:
            return f"checkpoint at {paused[0].share:.0%}: {check}"
        if isinstance(figure := states[0].outcome, dict):
            return f"experiment: {figure.get('title', check)}"
        result = merge(self._saved.results(check))
        unfinished = any(unit.check == check and unit not in outcomes for unit in self._planned or ())
        so_far = " so far" if unfinished and result.verdict != "error" else ""
        return f"{words.verdict(result)}{so_far}: {words.title(result)}"

    def _left(self) -> float:
        if self._planned is None:
            return max((self._saved.job.budget or 0) - self._saved.elapsed, 0)
        pace = (time.monotonic() - self._started) / max(self._worked() - self._worked_before, 1e-9)
        return pace * work_left(self._planned, self._saved.states, self._far)

    def _worked(self) -> float:
        return sum(state.seconds for state in self._saved.states.values())
