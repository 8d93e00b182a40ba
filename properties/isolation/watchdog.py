"""Tell code that has hung from code that is slow: slow code still gets from one `beat` to the next."""

import _thread
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from time import monotonic
from types import FrameType
from typing import NamedTuple

from properties.isolation._internals import running_modules

LIMIT = 300.0
"""The seconds that a claim may spend on one instance, unless the user gives others."""

_PREPARING = ("numba.core", "jax._src.compiler", "z3", "importlib._bootstrap")
"""The modules that are at work while code is compiled, proved or imported."""

BEATS, EXCUSES, MARK = 0, 1, slice(2, 4)

counters: "list[int] | memoryview" = [0, 0, 0, 0]
"""How often the code has called `beat`, how often it was found preparing, and its last `mark`.

A child process replaces this by memory that its supervisor can read.
"""

_stopping: set[int] = set()
"""The thread that has met Ctrl-C within `interrupting`, until it has left that."""


class Hung(BaseException):
    """Raised in code that is out of time. Hypothesis lets this pass, and does not try to shrink it."""


class TimeLimit(NamedTuple):
    """Code has hung if `seconds` pass without a `beat`.

    Compiling, proving and importing are not counted during the first `grace` seconds after a beat.
    """

    seconds: float
    grace: float = LIMIT

    @property
    def period(self) -> float:
        """The seconds between two looks at the code."""
        return min(self.seconds / 10, 0.1)


def beat() -> None:
    """Start the time limit again: an instance, a block of a run or a call of an agent has been reached."""
    counters[BEATS] += 1
    if _stopping and threading.get_ident() in _stopping:
        raise KeyboardInterrupt


def mark(first: int, second: int) -> None:
    """Say where the code is, by the numbers `first` and `second`. They can be read after a crash."""
    counters[MARK.start], counters[MARK.start + 1] = first, second


def overdue(seconds: float, option: str) -> str:
    """The message for a claim that has hung, at a limit of `seconds` that `option` sets."""
    return f"It spent over {seconds:g} s on one instance, and was stopped. {option} changes that limit."


class Countdown:
    """Runs out when the `watched` counters have shown no progress for `seconds`.

    Before any progress, it allows `head_start` seconds more.
    """

    def __init__(self, seconds: float, watched: "list[int] | memoryview", head_start: float = 0.0) -> None:
        self._seconds, self._watched = seconds, watched
        self._seen = self._progress()
        self._deadline = monotonic() + seconds + head_start

    def runs_out(self) -> bool:
        """Look at the counters. This is true once for each hang."""
        now = monotonic()  # before the counters, so that a delay between the two cannot look like a hang
        if (progress := self._progress()) != self._seen:
            self._seen, self._deadline = progress, monotonic() + self._seconds
        elif now > self._deadline:
            self._deadline = math.inf
            return True
        return False

    def _progress(self) -> int:
        return self._watched[BEATS] + self._watched[EXCUSES]


def excusing(limit: TimeLimit) -> AbstractContextManager[None]:
    """In the block, this thread's compiling, proving and importing count as progress, as `limit` allows."""
    thread = threading.get_ident()
    outside = _preparing_frames(thread)  # the block may itself be part of an import
    beats, since = counters[BEATS], monotonic()

    def look() -> None:
        nonlocal beats, since
        if counters[BEATS] != beats:
            beats, since = counters[BEATS], monotonic()
        if monotonic() - since < limit.grace and _preparing_frames(thread) > outside:
            counters[EXCUSES] += 1

    return _repeating(look, limit.period)


def _preparing_frames(thread: int) -> int:
    """How many functions on the thread's stack are compiling, proving or importing."""
    return sum(module.startswith(_PREPARING) for module in running_modules(thread))


@contextmanager
def _repeating(action: Callable[[], None], period: float) -> Iterator[None]:
    """Another thread calls `action` every `period` seconds, until the block ends."""
    done = threading.Event()

    def repeat() -> None:
        while not done.wait(period):
            action()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def interrupting(limit: TimeLimit, option: str) -> Iterator[None]:
    """Raise `Hung` in the block if it exceeds `limit`. The message names `option` as the way to change that.

    This is for code that cannot go to another process. It works on the main thread only, and compiled code
    that never returns is out of its reach.

    Ctrl-C is raised again at the next `beat` and at the end. The first may have been lost in a finaliser, in
    a callback of numba's compiler, or in a claim's bare `except`.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    countdown, late = Countdown(limit.seconds, counters), threading.Event()
    usual = signal.getsignal(signal.SIGINT)

    def look() -> None:
        if not countdown.runs_out():
            return
        late.set()
        if sys.platform == "win32":
            _thread.interrupt_main()
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def stop(number: int, frame: FrameType | None) -> None:
        if late.is_set():
            late.clear()
            raise Hung(overdue(limit.seconds, option))
        if usual is signal.default_int_handler:
            _stopping.add(threading.get_ident())
        if callable(usual):
            usual(number, frame)

    signal.signal(signal.SIGINT, stop)
    try:
        with _taking_turns(), excusing(limit), _repeating(look, limit.period):
            yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if _stopping:
            _stopping.clear()
            raise KeyboardInterrupt from None  # pytest cannot show every place at which a signal may land


@contextmanager
def _taking_turns() -> Iterator[None]:
    """Arithmetic on huge integers, as in 2**n, lets no other thread run, unless a signal's handler does."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.signal(signal.SIGVTALRM, lambda *_: time.sleep(0.001))
    before = signal.setitimer(signal.ITIMER_VIRTUAL, 0.25, 0.25)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *before)
        signal.signal(signal.SIGVTALRM, usual)


@contextmanager
def no_silent_exit() -> Iterator[None]:
    """`os._exit` raises here, or `os._exit(0)` would pass for success. Forked children keep the real one."""
    real, process = os._exit, os.getpid()
    os._exit = lambda status: sys.exit(status) if os.getpid() == process else real(status)
    try:
        yield
    finally:
        os._exit = real
