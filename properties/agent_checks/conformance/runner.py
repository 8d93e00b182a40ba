"""The agent lives in a fresh interpreter, so that it can hang, print or exit without harm."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from linrl.errors import InputError
from properties.agent_checks.conformance import host
from properties.agent_checks.conformance.in_process import play_here
from properties.agent_checks.conformance.parcel import packed
from properties.agent_checks.conformance.playing import Breakage, Script, Transcript
from properties.agent_checks.conformance.recording import Record, script
from properties.agent_checks.conformance.scenarios import Scenario
from properties.harness.declare.importing import AgentFile

IMPORT_TIME = 30.0
"""Loading the agent may take this long, whatever the timeout: it may import a large library."""

_BOOT = f"import sys; sys.path[:] = sys.argv[2:]; from {host.__name__} import serve; serve(sys.argv[1])"

_ENDED = object()

Candidate = AgentFile | Callable[[Any], Any]


class Runner:
    """Plays scenarios. A single call of the agent may take `timeout` seconds."""

    def __init__(self, agent: Candidate, timeout: float) -> None:
        self.agent, self.timeout = agent, timeout
        self.playing = self.loading = 0.0
        """The seconds spent so far on each."""
        self.stays: str | None = None
        """Why the agent cannot go to another process, and so plays in this one."""
        self._process: Any = None
        self._parcel: bytes | None = None

    @property
    def could_stay(self) -> bool:
        return not (self.stays or isinstance(self.agent, AgentFile))

    def play(self, scenario: Scenario, seconds: float = float("inf")) -> Record | Breakage:
        """The record of as many of the scenario's episodes as fit in `seconds`."""
        if failure := self.start():
            return failure
        written, began = script(scenario), time.monotonic()
        answer = self._play(written, seconds)
        self.playing += time.monotonic() - began
        return answer if isinstance(answer, Breakage) else Record(scenario, *answer)

    def start(self) -> Breakage | None:
        """Load the agent, unless it is loaded."""
        if self._process or self.stays:
            return None
        began, answer = time.monotonic(), self._load()
        self.loading += time.monotonic() - began
        if answer is None:
            return None
        self.stop()
        if self.could_stay:
            self.stays = answer.problem if isinstance(answer, Breakage) else str(answer)
            return None
        if isinstance(answer, InputError):
            raise answer
        return answer

    def stop(self) -> None:
        """End the process. The next scenario gets a fresh one."""
        if self._process:
            self._process.kill()
            self._process.wait()
            with suppress(OSError):
                self._process.stdin.close()
            self._pulse.release()
            with suppress(OSError):  # on Windows, a process that the agent started may still hold it
                Path(self._pulse_file).unlink()
            self._process = None

    def _load(self) -> Breakage | InputError | None:
        in_file = isinstance(self.agent, AgentFile)
        if host.INSIDE in os.environ and not in_file:
            return InputError("this process already serves another check")
        try:
            self._parcel = self._parcel or packed(self.agent)
        except Exception as error:  # any object's own __reduce__ may raise anything
            return InputError(str(error))
        descriptor, self._pulse_file = tempfile.mkstemp(prefix="linrl-")
        with os.fdopen(descriptor, "wb") as file:
            file.write(bytes(16))
        self._pulse, self._answers = host.shared_pulse(self._pulse_file), SimpleQueue[Any]()
        command = [sys.executable, "-c", _BOOT, self._pulse_file, *map(str, sys.path)]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, **pipes, stderr=subprocess.DEVNULL)
        threading.Thread(target=_read, args=(self._process.stdout, self._answers), daemon=True).start()
        return self._ask((self._parcel, in_file), max(self.timeout, IMPORT_TIME), "loading the agent's file")

    def _play(self, written: Script, seconds: float) -> Transcript | Breakage:
        if self.stays:
            assert callable(self.agent)
            return play_here(self.agent, written, seconds, self.timeout)
        return self._ask(pickle.dumps((written, seconds)), self.timeout, "the agent")

    def _ask(self, message: object, patience: float, awaited: str) -> Any:
        """A call that is compiling or importing gets as long as loading does."""
        self._send(message)
        calls, since, asked, allowed = self._pulse[0], time.monotonic(), False, patience
        while (waited := time.monotonic() - since) <= allowed + 1 or not asked:
            if waited > allowed and not asked:
                self._send(host.WHERE)
                asked, since = True, time.monotonic() - allowed
            try:
                answer = self._answers.get(timeout=0.1)
            except Empty:
                if self._process.poll() is not None and self._answers.empty():  # its own child holds the pipe
                    return self._ended()
                if self._pulse[0] != calls and not asked:
                    calls, since, allowed = self._pulse[0], time.monotonic(), patience
                continue
            if answer == host.PREPARING and allowed < IMPORT_TIME:
                asked, allowed = False, IMPORT_TIME
            elif not asked:
                return self._ended() if answer is _ENDED else answer
            elif isinstance(answer, Breakage) and answer.hung:
                self.stop()
                return answer.after(allowed)
        stuck = Breakage(f"{awaited} hangs", self._pulse[1], hung=True)
        self.stop()
        return stuck.after(allowed)

    def _send(self, message: object) -> None:
        with suppress(OSError):  # the process has ended, which the reader reports
            host.send(self._process.stdin, message)

    def _ended(self) -> Breakage:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        episode, status = self._pulse[1], self._process.returncode
        self.stop()
        return Breakage(
            f"the agent's process ends in episode {episode}, with status {status}", episode, fatal=True
        )


def _read(pipe: IO[bytes], answers: SimpleQueue[Any]) -> None:
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        if any(line.endswith(host.GREETING) for line in pipe):
            while True:
                answers.put(pickle.load(pipe))
    answers.put(_ENDED)
