"""The checks as calls for a user's own tests."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypedDict, Unpack

import pytest

from linrl.text import printable
from properties.agent_checks.checker import Checker
from properties.agent_checks.conformance.request import CheckRequest
from properties.agent_checks.conformance.scenarios import STAGES, Series
from properties.agent_checks.conformance.stated import Constant
from properties.agent_checks.results import name_of, summary
from properties.report.document import AgentOutcome
from properties.report.words import agent_lines

AgentClass = Callable[[Any], Any]


class CheckOptions(TypedDict, total=False):
    """The options of `linrl check` as keywords. docs/checking-agents.md describes each."""

    lemmas_only: bool
    stationary: bool
    seed: int
    timeout: float
    budget: float
    k: str
    own_constants: bool
    horizon: int | None
    tabular: bool
    beta: Constant | None
    ridge: Constant | None


class InconclusiveWarning(UserWarning):
    """A check found no fault, but ran out of time or saw too little to pass the agent."""


def check_agent(
    agent: AgentClass, algorithm: str, *, strict: bool = False, **options: Unpack[CheckOptions]
) -> AgentOutcome:
    """Check that the class `agent` implements `algorithm`, as `linrl check` does with these `options`.

    Raises AssertionError with the diagnosis if the agent is faulty. An inconclusive check gives an
    `InconclusiveWarning`, or raises too if `strict`. Returns the `agent` object of a report, with the
    `verdict`, the `variant` recognised and the `constants` fitted.

    >>> class Quitter:
    ...     def __init__(self, task):
    ...         import os
    ...
    ...         os._exit(3)
    >>> check_agent(Quitter, "lsvi-ucb")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    AssertionError: ...the agent's process ends in episode 0, with status 3...
    """
    __tracebackhide__ = True
    return _check(CheckRequest(algorithm, **options), STAGES, strict, agent)


def parametrize_with_checks(
    agents: Iterable[AgentClass], algorithm: str, *, strict: bool = False, **options: Unpack[CheckOptions]
) -> pytest.MarkDecorator:
    """Parametrise a test over `agent` and `check`: each of `agents` with each stage of the check.

    The test calls `check(agent)`. `algorithm`, `strict` and `options` are as for `check_agent`.
    """
    request = CheckRequest(algorithm, **options)
    checks = {stage.name.replace(" ", "-"): partial(_check, request, [stage], strict) for stage in STAGES}
    cases = [
        pytest.param(agent, checks[name], id=f"{name_of(agent)}-{name}")
        for agent in agents
        for name in checks
    ]
    return pytest.mark.parametrize(("agent", "check"), cases)


def _check(request: CheckRequest, stages: Sequence[Series], strict: bool, agent: AgentClass) -> AgentOutcome:
    __tracebackhide__ = True
    with Checker(agent, request) as checker:
        outcome = summary(agent, request, checker.check(stages))
    message = printable("\n".join(f"{label}: {text}" for label, text in agent_lines(outcome)))
    if outcome["verdict"] == "faulty" or (strict and not outcome["passed"]):
        raise AssertionError(message)
    if not outcome["passed"]:
        warnings.warn(message, InconclusiveWarning, stacklevel=3)
    return outcome
