"""The agent lives in a process of its own, so that it can hang, print or exit without harm."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from linrl.errors import InputError
from properties.agent_checks.recording import Breakage, Record, record
from properties.agent_checks.scenarios import Scenario
from properties.harness.importing import AgentFile

IMPORT_TIME = 30.0
"""Loading the agent's file may take this long, whatever the timeout: it may import a large library."""

# Forking lets the agent be any class, even one defined inside a test.
_CONTEXT: Any = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")


Candidate = AgentFile | Callable[[Any], Any]


class Worker:
    """Plays scenarios. A single call of the agent may take `timeout` seconds."""

    def __init__(self, agent: Candidate, timeout: float) -> None:
        self.agent, self.timeout = agent, timeout
        self._process: Any = None

    def play(self, scenario: Scenario, seconds: float = float("inf")) -> Record | Breakage:
        """The record of as many of the scenario's episodes as fit in `seconds`."""
        if self._process is None and (failure := self._start()):
            return failure
        self._pipe.send((scenario, seconds))
        return self._answer(self.timeout, "the agent")

    def stop(self) -> None:
        """End the process. The next scenario gets a fresh one."""
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None

    def _start(self) -> Breakage | None:
        self._pipe, theirs = _CONTEXT.Pipe()
        self._pulse = _CONTEXT.RawArray("q", 2)  # calls so far, and the episode
        self._process = _CONTEXT.Process(target=_serve, args=(self.agent, theirs, self._pipe, self._pulse))
        self._process.start()
        theirs.close()
        answer = self._answer(max(self.timeout, IMPORT_TIME), "loading the agent's file")
        if isinstance(answer, InputError):
            raise answer
        return answer

    def _answer(self, patience: float, awaited: str) -> Any:
        calls, since, hung = -1, 0.0, False
        while not self._pipe.poll(0.1) and self._process.is_alive() and not hung:
            if self._pulse[0] != calls:
                calls, since = self._pulse[0], time.monotonic()
            elif hung := time.monotonic() - since > patience:
                os.kill(self._process.pid, signal.SIGINT)  # so that it says where it is
        answer: Any = None
        with suppress(EOFError, OSError):
            if self._pipe.poll(1):
                answer = self._pipe.recv()
                if not hung:
                    return answer
        self._process.join(0 if hung else 1)
        episode, status = self._pulse[1], self._process.exitcode
        self.stop()
        if not hung:
            return Breakage(f"the agent's process ends in episode {episode}, with status {status}", episode)
        stuck = answer if isinstance(answer, Breakage) and answer.hung else Breakage(f"{awaited} hangs")
        problem = f"{stuck.problem}: no answer in {patience:g} s (--timeout)"
        return Breakage(problem, episode, stuck.traceback, hung=True)


def _serve(candidate: Candidate, pipe: Connection, parents_end: Connection, pulse: Any) -> None:
    parents_end.close()  # so that this process ends when the parent does
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.stdout = sys.stderr = silence = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    for descriptor in (1, 2):
        os.dup2(silence.fileno(), descriptor)

    def beat(episode: int) -> None:
        pulse[0], pulse[1] = pulse[0] + 1, episode

    try:
        agent = candidate.load() if isinstance(candidate, AgentFile) else candidate
    except InputError as error:
        pipe.send(error)
        return
    pipe.send(None)
    with suppress(EOFError, OSError):
        while True:
            scenario, seconds = pipe.recv()
            deadline = time.monotonic() + seconds
            pipe.send(record(agent, scenario, beat, lambda: time.monotonic() > deadline))  # noqa: B023
