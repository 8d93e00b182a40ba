"""The checks as calls for a user's own tests."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypedDict, Unpack

import pytest

from linrl.text import printable
from properties.agent_checks.checker import Checker
from properties.agent_checks.results import name_of, summary
from properties.agent_checks.scenarios import STAGES, Request, Series
from properties.report.words import agent_lines

AgentClass = Callable[[Any], Any]


class CheckOptions(TypedDict, total=False):
    lemmas_only: bool
    stationary: bool
    seed: int
    timeout: float
    budget: float
    k: str


def check_agent(agent: AgentClass, algorithm: str, **options: Unpack[CheckOptions]) -> dict[str, Any]:
    """Do what `linrl check` does, and raise AssertionError with the diagnosis if the agent is faulty.

    Returns the `agent` object of a report, with the `variant` recognised, any `warning`, and what was
    `skipped` for lack of time.
    """
    __tracebackhide__ = True
    return _check(Request(algorithm, **options), STAGES, agent)


def parametrize_with_checks(
    agents: Iterable[AgentClass], algorithm: str, **options: Unpack[CheckOptions]
) -> pytest.MarkDecorator:
    """Parametrise a test over `agent` and `check`, one for each stage. The test calls `check(agent)`."""
    request = Request(algorithm, **options)
    checks = {stage.name.replace(" ", "-"): partial(_check, request, [stage]) for stage in STAGES}
    cases = [
        pytest.param(agent, checks[name], id=f"{name_of(agent)}-{name}")
        for agent in agents
        for name in checks
    ]
    return pytest.mark.parametrize(("agent", "check"), cases)


def _check(request: Request, stages: Sequence[Series], agent: AgentClass) -> dict[str, Any]:
    __tracebackhide__ = True
    with Checker(agent, request) as checker:
        outcome = summary(agent, request, checker.check(stages))
    if not outcome["passed"]:
        raise AssertionError(printable("\n".join(f"{label}: {text}" for label, text in agent_lines(outcome))))
    return outcome
