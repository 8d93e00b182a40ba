"""Units run in a child process, so that a claim that aborts, exits or hangs costs that claim alone.

A child serves one thread of one audit. It is sent pickles, and answers each with a line of JSON. As it dies
it writes its stack there instead.
"""

import faulthandler
import json
import os
import pickle
import queue
import re
import signal
import subprocess
import sys
import threading
from contextlib import nullcontext, suppress
from dataclasses import asdict
from functools import partial
from traceback import FrameSummary
from typing import Any, NamedTuple

from linrl.errors import InputError
from properties.campaign.worker import Assignment, UnitState, advance
from properties.harness.judge.verdict import explain, places
from properties.isolation import watchdog

_PATH = list(sys.path)
"""From before any user's folder is put first."""

_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"

_children: dict[int, "_Child"] = {}
_released: set[str] = set()
_lock = threading.Lock()


class Loss(NamedTuple):
    reason: str
    certain: bool
    """False for a death, which may have come from outside or from an earlier claim."""


def supervised(assignment: Assignment, states: list[UnitState]) -> list[UnitState]:
    """`advance`. A check that dies twice on its own, or hangs, has the outcome `{"lost": reason}`."""
    checks = dict.fromkeys(state.unit.check for state in states)
    for _ in range(2):
        if not isinstance(answer := _child(assignment).ask(assignment, states), Loss):
            return answer
        if len(checks) > 1:
            return [
                s for c in checks for s in supervised(assignment, [s for s in states if s.unit.check == c])
            ]
        reason = answer.reason
        if answer.certain:
            break
    return [UnitState(min(state.unit for state in states), {"lost": reason})]


def release(audit: str) -> None:
    """End the audit's children, and start no more."""
    with _lock:
        _released.add(audit)
        for thread in [thread for thread, child in _children.items() if child.audit == audit]:
            _children.pop(thread).end()


def _child(assignment: Assignment) -> "_Child":
    """A Dask worker outlives an audit, and must not judge with the modules that an earlier one imported."""
    with _lock:
        if assignment.audit in _released:
            raise InputError("the audit has ended")
        child = _children.get(thread := threading.get_ident())
        if child and child.audit == assignment.audit and child.process.poll() is None:
            return child
        if child:
            child.end()
        child = _children[thread] = _Child(assignment.audit)
        return child


class _Child:
    def __init__(self, audit: str) -> None:
        self.audit, self._asking = audit, threading.Lock()
        self.process: Any = subprocess.Popen(
            [sys.executable, "-u", "-c", _START, *_PATH],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            start_new_session=True,  # Ctrl-C is for the parent
        )

    def ask(self, assignment: Assignment, states: list[UnitState]) -> list[UnitState] | Loss:
        last_words, answer = b"", None
        with self._asking, suppress(OSError, ValueError):
            pickle.dump((assignment, states), self.process.stdin)
            self.process.stdin.flush()
            for line in self.process.stdout:
                if line.startswith(b"{") and line.endswith(b"}\n"):
                    answer = json.loads(line)
                    break
                last_words += line
        if answer:  # a refusal is a `ValueError` too, and must not be suppressed
            return _understood(answer)
        return _loss(self.process.wait(), last_words.decode(errors="replace"), assignment.timeout)

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        with self._asking, suppress(OSError), self.process:  # which closes its pipes
            pass


def _understood(answer: dict[str, Any]) -> list[UnitState] | Loss:
    if "refused" in answer:
        raise InputError(answer["refused"])
    return Loss(answer["raised"], True) if "raised" in answer else list(map(UnitState.of, answer["stages"]))


def _loss(status: int, last_words: str, timeout: float) -> Loss:
    stack = next((part for part in last_words.split("\n\n") if " in serve" in part), "")
    frames = [
        FrameSummary(file, int(line), "") for file, line in re.findall(r'File "(.*)", line (\d+)', stack)
    ]
    if hung := "Timeout (" in last_words:
        reason = watchdog.overdue(timeout, "--timeout")
    elif status >= 0:
        reason = f"It ended its process, with exit status {status}."
    else:
        memory = ", perhaps for lack of memory" * (-status == signal.SIGKILL)
        reason = f"Its process was ended by signal {-status} ({signal.strsignal(-status)}){memory}."
    return Loss("\n".join([reason, *places(frames[::-1])]), hung)


def serve() -> None:
    """The child's whole life. A claim reads nothing from its standard input, and prints to standard error."""
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform != "win32":  # a claim's own children must not hold the pipe open
        os.register_at_fork(after_in_child=partial(os.dup2, 0, answers.fileno()))
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.enable(answers)
    asked, end = queue.SimpleQueue[tuple[Assignment, list[UnitState]]](), os._exit

    def listen() -> None:
        try:
            while True:
                asked.put(pickle.load(questions))
        finally:
            end(1)  # the parent has gone, even by `kill -9`

    threading.Thread(target=listen, daemon=True).start()
    rewind = partial(faulthandler.dump_traceback_later, exit=True, file=answers)
    while True:
        assignment, states = asked.get()
        limit = watchdog.watching(assignment.timeout, rewind) if states[0].unit.round else nullcontext()
        try:
            answer: dict[str, Any] = {"stages": list(map(asdict, advance(assignment, states, limit)))}
        except InputError as error:
            answer = {"refused": str(error)}
        except BaseException as error:
            answer = {"raised": explain(error)}
        faulthandler.cancel_dump_traceback_later()
        answers.write(f"\n{json.dumps(answer)}\n".encode())
        answers.flush()
