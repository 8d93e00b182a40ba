"""Whether an agent that has failed is one for a narrower class of tasks, or has constants of its own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from properties.agent_checks.conformance.criteria import Examiner
from properties.agent_checks.conformance.playing import Breakage
from properties.agent_checks.conformance.probes import BOLD, MILD
from properties.agent_checks.conformance.recording import Record
from properties.agent_checks.conformance.request import CheckRequest, Conditions
from properties.agent_checks.conformance.scenarios import Scenario
from properties.agent_checks.conformance.session import Session, judge

_HORIZONS = (*range(1, 13), 20, 15, 16, 25, 30, 32, 40, 50, 60, 64, 100)
"""An agent that raises is tried at all of these, and any other at the first thirteen."""


class _Tasks(NamedTuple):
    """A narrower class of tasks: with one-hot features, with one horizon, or both."""

    tabular: bool = False
    horizon: int | None = None


class _Trial:
    """A few probes in one class of tasks. Each is played once, and only if it is needed."""

    def __init__(self, session: Session, tasks: _Tasks) -> None:
        request = session.conditions.request
        tabular, horizon = tasks.tabular or request.tabular, tasks.horizon or request.horizon
        self.session, self.request = session, replace(request, tabular=tabular, horizon=horizon)
        self.conditions = session.scaled(self._conditions(self.request), session.left() / 20)
        self.played: dict[int, tuple[Scenario, Record | Breakage]] = {}

    def runs(self) -> bool:
        return all(isinstance(played, Record) for _, played in self._each())

    def passes(self, *, fitted: bool = False) -> bool:
        examiner = Examiner(
            self._conditions(replace(self.request, own_constants=True) if fitted else self.request)
        )
        informative = 0
        for scenario, played in self._each():
            failure, totals = judge(scenario, played, examiner)
            if failure:
                return False
            informative += totals["conformance"].informative if "conformance" in totals else 1
        return informative > 0

    def _conditions(self, request: CheckRequest) -> Conditions:
        return Conditions.of(request)._replace(single_precision=self.session.conditions.single_precision)

    def _each(self) -> Iterator[tuple[Scenario, Record | Breakage]]:
        for number, probe in enumerate((*BOLD, *MILD)):
            if number not in self.played:
                scenario = probe._replace(episodes=8).scenario(self.conditions)
                self.played[number] = scenario, self.session.play(scenario, 0.1)
            yield self.played[number]


def hint(session: Session, *, looks_ahead: bool, own_constants: bool) -> str | None:
    """A sentence that suggests options under which the agent of `session` may pass, if there are any.

    `looks_ahead` rules out a bandit's agent. `own_constants` says that β or λ was found to differ.
    """
    request, wide = session.conditions.request, _Trial(session, _Tasks())
    may_fit, stated = not request.own_constants, session.conditions.beta or session.conditions.ridge
    if wide.passes():
        return None
    if may_fit and wide.passes(fitted=True):
        return (
            "Fitting β and λ explains this failure. If the agent sets its own, check it with --own-constants."
        )
    if own_constants and stated and not may_fit:
        return None  # a slip in a constant may well vanish at one horizon
    raises = not wide.runs()
    for narrowed in _classes(request, raises=raises, looks_ahead=looks_ahead):
        trial = _Trial(session, narrowed)
        flags = ["--tabular"] if narrowed.tabular else []
        traits = ["one-hot features"] if narrowed.tabular else []
        if horizon := narrowed.horizon:
            flags, traits = [*flags, f"--horizon {horizon}"], [*traits, f"H = {horizon}"]
        tasks = f"tasks with {' and '.join(traits)}"
        if trial.passes():
            finding = f"fails only outside {tasks}"
        elif may_fit and trial.passes(fitted=True):
            finding, flags = (
                f"fails only outside {tasks}, once β and λ are fitted",
                [*flags, "--own-constants"],
            )
        elif raises and trial.runs():
            finding = f"runs only on {tasks}"
        else:
            continue
        return f"In a short trial it {finding}. If it is meant for those, check it with {' '.join(flags)}."
    return (
        "If the agent sets its own β or λ, check it with --own-constants."
        if own_constants and may_fit
        else None
    )


def _classes(request: CheckRequest, *, raises: bool, looks_ahead: bool) -> Iterator[_Tasks]:
    tried = () if request.horizon or looks_ahead else _HORIZONS[: None if raises else 13]
    horizons = [horizon for horizon in tried if horizon >= request.shortest_horizon]
    if not request.tabular:
        yield _Tasks(tabular=True)
    yield from (_Tasks(horizon=horizon) for horizon in horizons)
    if not request.tabular:
        yield from (_Tasks(tabular=True, horizon=horizon) for horizon in horizons[: 13 if raises else 1])
