"""Tell a claim that has hung from one that is slow: a slow one still gets from one instance to the next."""

import _thread
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

LIMIT = 300.0
"""The seconds that a claim may spend on one instance, unless the user gives others."""

_UNCOUNTED = ("numba.core", "z3")
"""Compiling and proving are not the claim's time, and end by themselves."""

_beats = 0

_stopping: set[int] = set()
"""The thread that has met Ctrl-C within `interrupting`, until it has left that."""


class Hung(BaseException):
    """Raised in a claim that is out of time. Hypothesis lets this pass, and does not try to shrink it."""


def beat() -> None:
    """An instance, or a block of a run, has been reached."""
    global _beats
    _beats += 1
    if _stopping and threading.get_ident() in _stopping:
        raise KeyboardInterrupt


def _beats_so_far() -> int:
    return _beats


def overdue(seconds: float, option: str) -> str:
    return f"It spent over {seconds:g} s on one instance, and was stopped. {option} changes that limit."


@contextmanager
def watching(
    seconds: float, rewind: Callable[[float], object], progress: Callable[[], int] = _beats_so_far
) -> Iterator[None]:
    """Whenever this thread has got on, another calls `rewind` with the time after which it has hung.

    It has got on if the count that `progress` gives has changed.
    """
    period, done, watched = min(seconds / 10, 1), threading.Event(), threading.get_ident()
    allowed = min(seconds + period, threading.TIMEOUT_MAX / 2)

    def excused() -> bool:
        frames = traceback.walk_stack(sys._current_frames()[watched])
        return any(str(frame.f_globals.get("__name__")).startswith(_UNCOUNTED) for frame, _ in frames)

    def watch(last: tuple[int, int]) -> None:
        while not done.wait(period):
            if last != (last := (progress(), len(sys.modules))) or excused():
                rewind(allowed)

    rewind(allowed)
    (thread := threading.Thread(target=watch, args=[(progress(), len(sys.modules))], daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def interrupting(seconds: float, option: str, progress: Callable[[], int] = _beats_so_far) -> Iterator[None]:
    """Raise `Hung` in the main thread. Compiled code that never returns is out of its reach.

    Ctrl-C is raised again at the next `beat` and at the end. The first may have been lost in a finaliser, in
    a callback of numba's compiler, or in a claim's bare `except`.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    timer, late, usual = threading.Timer(0, int), threading.Event(), signal.getsignal(signal.SIGINT)

    def interrupt() -> None:
        late.set()
        if sys.platform == "win32":
            _thread.interrupt_main()
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def rewind(allowed: float) -> None:
        nonlocal timer
        timer.cancel()
        (timer := threading.Timer(allowed, interrupt)).start()

    def stop(number: int, frame: FrameType | None) -> None:
        if late.is_set():
            late.clear()
            raise Hung(overdue(seconds, option))
        if usual is signal.default_int_handler:
            _stopping.add(threading.get_ident())
        if callable(usual):
            usual(number, frame)

    signal.signal(signal.SIGINT, stop)
    try:
        with _taking_turns(), watching(seconds, rewind, progress):
            yield
    finally:
        timer.cancel()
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
