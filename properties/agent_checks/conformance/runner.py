"""Play scenarios against an agent, in a process of its own if it can be sent to one."""

import os
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from linrl.errors import InputError
from properties.agent_checks.conformance import playing
from properties.agent_checks.conformance.playing import (
    AgentCaller,
    AgentPosition,
    Breakage,
    Script,
    Transcript,
)
from properties.agent_checks.conformance.recording import Record, script
from properties.agent_checks.conformance.scenarios import Scenario
from properties.harness.declare.importing import AgentFile
from properties.isolation.shipping import pickled_by_value
from properties.isolation.supervisor import ProcessLost, Supervisor
from properties.isolation.watchdog import Hung, TimeLimit, interrupting

IMPORT_TIME = 30.0
"""Loading the agent, importing or compiling may take this long, whatever the timeout."""

_INSIDE = "LINRL_AGENT_PROCESS"
"""Set in the agent's process, so that a module that checks an agent on import starts no endless chain."""

Candidate = AgentFile | Callable[[Any], Any]


class Runner:
    """Plays scenarios against `agent`, a single call of which may take `timeout` seconds."""

    def __init__(self, agent: Candidate, timeout: float) -> None:
        self.agent, self.limit = agent, TimeLimit(timeout, grace=IMPORT_TIME)
        self.playing = self.loading = 0.0
        """The seconds spent so far on each."""
        self.stays: str | None = None
        """Why the agent cannot go to another process, and so plays in this one."""
        self._supervisor: Supervisor | None = None
        self._pickled: bytes | None = None

    @property
    def could_stay(self) -> bool:
        """Whether the agent is an object of this process, and is not yet played here."""
        return not (self.stays or isinstance(self.agent, AgentFile))

    def play(self, scenario: Scenario, seconds: float = float("inf")) -> Record | Breakage:
        """The record of as many of the episodes of `scenario` as fit in `seconds`."""
        if failure := self.start():
            return failure
        written, began = script(scenario), time.monotonic()
        answer = self._play_here(written, seconds) if self.stays else self._play_there(written, seconds)
        self.playing += time.monotonic() - began
        return answer if isinstance(answer, Breakage) else Record(scenario, *answer)

    def start(self) -> Breakage | None:
        """Load the agent, unless it is loaded. An object that fails to load elsewhere stays here."""
        if self._supervisor or self.stays:
            return None
        began = time.monotonic()
        try:
            failure = self._load()
        except InputError as error:
            self.stop()
            if not self.could_stay:
                raise
            failure = Breakage(str(error))
        self.loading += time.monotonic() - began
        if failure and self.could_stay:
            self.stays = failure.problem
            return None
        return failure

    def stop(self) -> None:
        """End the agent's process. The next scenario gets a fresh one."""
        if self._supervisor:
            self._supervisor.stop()
            self._supervisor = None

    def _load(self) -> Breakage | None:
        in_file = isinstance(self.agent, AgentFile)
        if _INSIDE in os.environ and not in_file:
            raise InputError("this process already serves another check")
        self._pickled = self._pickled or pickled_by_value(self.agent)
        self._supervisor = Supervisor(sys.path, environment={**os.environ, _INSIDE: "1"}, quiet=True)
        limit = TimeLimit(max(self.limit.seconds, IMPORT_TIME), grace=0)
        try:
            self._supervisor.call(playing.load, self._pickled, in_file, limit=limit)
        except ProcessLost as lost:
            self.stop()
            return (
                playing.hang(AgentPosition(), lost.stack, limit.seconds)
                if lost.hung
                else _death(0, lost.status)
            )
        return None

    def _play_there(self, written: Script, seconds: float) -> Transcript | Breakage:
        assert self._supervisor
        try:
            return self._supervisor.call(playing.play_loaded, written, seconds, limit=self.limit)
        except ProcessLost as lost:
            self.stop()
            position = AgentPosition(*lost.mark)
            if lost.hung:
                return playing.hang(position, lost.stack, self.limit.seconds)
            return _death(position.episode, lost.status)

    def _play_here(self, written: Script, seconds: float) -> Transcript | Breakage:
        """On the caller's thread, which a lock or a connection that the agent holds may need."""
        assert callable(self.agent)
        caller = AgentCaller()
        try:
            with (
                Path(os.devnull).open("w", errors="replace") as void,
                redirect_stdout(void),
                redirect_stderr(void),
                interrupting(self.limit, "--timeout"),
            ):
                return caller.play(self.agent, written, seconds)
        except Hung as error:
            return playing.hang(
                caller.position, traceback.extract_tb(error.__traceback__), self.limit.seconds
            )


def _death(episode: int, status: int) -> Breakage:
    return Breakage(
        f"the agent's process ends in episode {episode}, with status {status}", episode, fatal=True
    )
