"""Run an audit's units in supervised processes, so that it outlives a claim that aborts, exits or hangs.

Each thread of an audit has one such process.
"""

import json
import os
import signal
import sys
import threading
from dataclasses import replace
from typing import NamedTuple

from linrl.errors import InputError
from properties.campaign.state import UnitState
from properties.campaign.worker import Assignment, advance, prepare
from properties.harness.judge.verdict import explain, places
from properties.isolation.supervisor import ProcessLost, Supervisor
from properties.isolation.watchdog import TimeLimit, overdue

_PATH = list(sys.path)
"""From before any user's folder is put first."""

_supervisors: dict[int, tuple[str, Supervisor]] = {}
"""For each thread, the audit that it serves and its process."""

_released: set[str] = set()
_lock = threading.Lock()


class _Loss(NamedTuple):
    """Why units have no outcome. A death is not `certain`: it may come from outside, or an earlier claim."""

    reason: str
    certain: bool


def supervised(assignment: Assignment, states: list[UnitState]) -> list[UnitState]:
    """Call `advance` with `assignment` and `states` in this thread's process.

    If that is lost, each check is tried alone. One that hangs, or dies twice, comes back as `lost`.
    """
    checks = dict.fromkeys(state.unit.check for state in states)
    for _ in range(2):
        if not isinstance(answer := _attempt(assignment, states), _Loss):
            return answer
        if len(checks) > 1:
            alone = ([state for state in states if state.unit.check == check] for check in checks)
            return [state for own in alone for state in supervised(assignment, own)]
        reason = answer.reason
        if answer.certain:
            break
    return [UnitState(min(state.unit for state in states), lost=reason)]


def release(audit: str) -> None:
    """End the processes that serve `audit`, and start no more."""
    with _lock:
        _released.add(audit)
        for thread, (served, supervisor) in list(_supervisors.items()):
            if served == audit:
                del _supervisors[thread]
                supervisor.stop()


def _attempt(assignment: Assignment, states: list[UnitState]) -> list[UnitState] | _Loss:
    """Loading the claims has no time limit, and nor has an experiment."""
    supervisor = _supervisor(assignment.audit)
    limit = None if states[0].unit.is_experiment else TimeLimit(assignment.timeout)
    try:
        answer = supervisor.call(_prepare, replace(assignment, model=None)) or supervisor.call(
            _advance, assignment, states, limit=limit
        )
    except ProcessLost as lost:
        return _Loss("\n".join([_cause(lost, assignment.timeout), *places(lost.stack)]), certain=lost.hung)
    return answer if isinstance(answer, _Loss) else [UnitState.from_json(each) for each in json.loads(answer)]


def _supervisor(audit: str) -> Supervisor:
    """A Dask worker outlives an audit, and must not judge with the modules that an earlier one imported."""
    with _lock:
        if audit in _released:
            raise InputError("the audit has ended")
        thread = threading.get_ident()
        if thread in _supervisors:
            served, supervisor = _supervisors[thread]
            if served == audit and supervisor.alive:
                return supervisor
            supervisor.stop()
        supervisor = Supervisor(_PATH, environment={"OPENBLAS_NUM_THREADS": "1", **os.environ})
        _supervisors[thread] = audit, supervisor
        return supervisor


def _cause(lost: ProcessLost, timeout: float) -> str:
    if lost.hung:
        return overdue(timeout, "--timeout")
    if lost.status >= 0:
        return f"It ended its process, with exit status {lost.status}."
    number = -lost.status
    ended = f"Its process was ended by signal {number} ({signal.strsignal(number)})"
    return f"{ended}, perhaps for lack of memory." if number == signal.SIGKILL else f"{ended}."


def _prepare(assignment: Assignment) -> _Loss | None:
    """Runs in the supervised process."""
    try:
        prepare(assignment)
    except InputError:
        raise
    except BaseException as error:
        return _Loss(explain(error), certain=True)
    return None


def _advance(assignment: Assignment, states: list[UnitState]) -> str | _Loss:
    """Runs in the supervised process. It answers in JSON, so that a fresh state is like a resumed one."""
    try:
        return json.dumps([state.to_json() for state in advance(assignment, states)])
    except InputError:
        raise
    except BaseException as error:
        return _Loss(explain(error), certain=True)
