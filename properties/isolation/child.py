"""The main loop of a supervised process: read a call from the supervisor, make it, and send back the answer.

Calls and answers are pickles, on what were standard input and output. The two processes also share a status
file. It begins with the watchdog's counters, and gains this process's stack if it crashes or is stopped.
"""

import faulthandler
import io
import mmap
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from linrl.errors import InputError
from properties.isolation import watchdog

GREETING = b"linrl is listening\n"
"""Whatever the interpreter printed as it started comes before this, and the answers after it."""

COUNTER_BYTES = 8 * len(watchdog.counters)


class Call(NamedTuple):
    """A function to call, with its arguments and its time limit."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]
    limit: watchdog.TimeLimit | None


class Answer(NamedTuple):
    """What a call returned, or else the message of the `InputError` that it raised."""

    value: Any = None
    refusal: str | None = None


def shared_counters(status: IO[bytes]) -> memoryview:
    """The counters in the open file `status`, as whole numbers that both processes see."""
    return memoryview(mmap.mmap(status.fileno(), COUNTER_BYTES)).cast("q")


def serve(path: str) -> None:
    """Answer calls until the supervisor has gone. `path` names the status file."""
    calls, answers = _take_streams()
    status = Path(path).open("a+b")  # noqa: SIM115  (open for as long as the process lives)
    with suppress(OSError):  # where an open file can be removed, not even `kill -9` leaves it behind
        Path(path).unlink()
    watchdog.counters = shared_counters(status)
    faulthandler.enable(status)
    if sys.platform != "win32":  # this handler works even in compiled code that holds the interpreter's lock
        faulthandler.register(signal.SIGUSR2, status, chain=True)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.argv[1:] = []
    inbox, end = SimpleQueue[bytes](), os._exit  # taken now, as `no_silent_exit` replaces it

    def listen() -> None:
        try:
            while True:
                inbox.put(pickle.load(calls))
        finally:
            with suppress(OSError):
                faulthandler.dump_traceback(status)
            end(1)

    threading.Thread(target=listen, daemon=True).start()
    try:
        answers.write(GREETING)
        while True:
            answers.flush()
            answers.write(pickle.dumps(_answer(pickle.loads(inbox.get()))))
    except BaseException:
        traceback.print_exc()
    finally:
        end(1)  # without waiting for any thread that the user's code has started


def _answer(call: Call) -> Answer:
    watchdog.beat()
    try:
        with watchdog.excusing(call.limit) if call.limit else nullcontext():
            return Answer(call.function(*call.arguments))
    except InputError as error:
        return Answer(refusal=str(error))


def _take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep standard input and output from the user's code: it reads nothing, and prints to standard error."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.platform != "win32":  # a process that the user's code forks must not answer
        os.register_at_fork(after_in_child=partial(os.dup2, 0, answers.fileno()))
    return calls, answers
