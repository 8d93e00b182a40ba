"""Call functions in a child process, and stop it if one of them hangs."""

import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from traceback import FrameSummary
from typing import IO, TypeVar

from linrl.errors import InputError
from properties.isolation import child
from properties.isolation.watchdog import MARK, Countdown, TimeLimit

T = TypeVar("T")

_START = f"import sys; sys.path[:] = sys.argv[2:]; from {child.__name__} import serve; serve(sys.argv[1])"

_POLL_SECONDS = 0.1

_DYING_SECONDS = 5.0
"""How long a process may take to write its stack and end, before it is killed."""


@dataclass(eq=False)
class ProcessLost(Exception):
    """The child process has ended during a call.

    If `hung`, it was stopped at its time limit. `status` is its exit status, or minus the signal that ended
    it. `stack` ends with the line that it had reached, and is empty if that is unknown. `mark` is what it
    last gave `watchdog.mark`.
    """

    hung: bool
    status: int
    stack: list[FrameSummary]
    mark: tuple[int, ...]


class Supervisor:
    """One fresh interpreter, which keeps its state from one call to the next. `stop` must be called.

    It imports from the folders in `path`, and has the variables in `environment`, by default this process's.
    What it prints goes to standard error, or nowhere if `quiet`. It never outlives this process.

    >>> supervisor = Supervisor(sys.path)
    >>> supervisor.call(pow, 2, 10, limit=TimeLimit(600))
    1024
    >>> supervisor.stop()
    """

    def __init__(
        self, path: Sequence[str], *, environment: Mapping[str, str] | None = None, quiet: bool = False
    ) -> None:
        try:
            descriptor, self._status_path = tempfile.mkstemp(prefix="linrl-")
            self._status = os.fdopen(descriptor, "r+b", buffering=0)
            self._status.write(bytes(child.COUNTER_BYTES))
            self._counters = child.shared_counters(self._status)
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-c", _START, self._status_path, *map(str, path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if quiet else None,
                env=environment,
                start_new_session=True,  # Ctrl-C is for this process
            )
        except OSError as error:
            raise InputError(f"cannot start a process, or make its temporary file: {error}") from None
        assert self._process.stdin
        self._calls, self._calling = self._process.stdin, threading.Lock()
        self._answers = SimpleQueue[child.Answer | None]()
        threading.Thread(target=_read, args=(self._process.stdout, self._answers), daemon=True).start()

    @property
    def alive(self) -> bool:
        """Whether the process is still there to be called."""
        return self._process.poll() is None

    def call(self, function: Callable[..., T], *arguments: object, limit: TimeLimit | None = None) -> T:
        """What `function(*arguments)` returns in the child. All three must pickle.

        An `InputError` is raised here too. Any other exception ends the child. If it ends, or exceeds
        `limit`, this raises `ProcessLost`.
        """
        # Pickled twice, so that the child's listening thread imports nothing.
        message = pickle.dumps(pickle.dumps(child.Call(function, arguments, limit)))
        with self._calling:
            if self._status.closed:
                raise ProcessLost(False, self._process.wait(), [], (0, 0))
            countdown = Countdown(limit.seconds, self._counters, limit.grace) if limit else None
            with suppress(OSError, ValueError):  # the process has ended, which is noticed below
                self._calls.write(message)
                self._calls.flush()
            answer = self._await(countdown)
        if answer.refusal is not None:
            raise InputError(answer.refusal)
        return answer.value

    def stop(self) -> None:
        """End the process. A call that another thread is making raises `ProcessLost`."""
        self._process.kill()
        self._process.wait()
        with self._calling:
            for close in (self._calls.close, self._counters.release, self._status.close):
                with suppress(OSError):
                    close()
        with suppress(OSError):  # the child has removed it, except on Windows
            Path(self._status_path).unlink()

    def _await(self, countdown: Countdown | None) -> child.Answer:
        while True:
            try:
                answer = self._answers.get(timeout=_POLL_SECONDS)
            except Empty:
                if self.alive and not (countdown and countdown.runs_out()):
                    continue
                answer = None
                if self.alive:
                    self._demand_stack()
                    raise self._lost(hung=True) from None
            if answer is None:
                raise self._lost(hung=False)
            return answer

    def _demand_stack(self) -> None:
        """Either way, the child writes its stack and ends."""
        if sys.platform == "win32":
            self._calls.close()
        else:
            self._process.send_signal(signal.SIGUSR2)

    def _lost(self, *, hung: bool) -> ProcessLost:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_DYING_SECONDS)
        self._process.kill()
        status = self._process.wait()
        self._status.seek(child.COUNTER_BYTES)
        stack = _main_stack(self._status.read().decode(errors="replace"))
        return ProcessLost(hung, status, stack, tuple(self._counters[MARK]))


def _read(pipe: IO[bytes], answers: SimpleQueue[child.Answer | None]) -> None:
    """Pass on each answer, and then None."""
    with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
        if any(line.endswith(child.GREETING) for line in pipe):
            while True:
                answers.put(pickle.load(pipe))
    answers.put(None)


def _main_stack(dump: str) -> list[FrameSummary]:
    """The main thread's frames in `dump`, which faulthandler wrote: a dying process can give only that text.

    It has a paragraph for each thread, the main one last, and in each the innermost frame first.
    """
    frame = re.compile(r'^  File "(.*)", line (\d+) in (.*?)\r?$', re.MULTILINE)
    threads = [found for paragraph in re.split(r"\n\r?\n", dump) if (found := frame.findall(paragraph))]
    frames = reversed(threads[-1]) if threads else []
    return [FrameSummary(_unescaped(file), int(line), _unescaped(name)) for file, line, name in frames]


def _unescaped(text: str) -> str:
    """faulthandler escapes each character that is not ASCII, but not a backslash in a path."""
    if os.path.exists(text):  # noqa: PTH110  (unlike pathlib, this never raises)
        return text
    escape = r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U000[0-9a-f]{5})"
    return re.sub(escape, lambda match: chr(int(match[0][2:], 16)), text)
