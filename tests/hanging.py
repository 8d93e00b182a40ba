"""A clock for the watchdog that moves only while some code hangs, however busy the machine is."""

import os
import sys
import threading
import time
import traceback
from pathlib import Path


def hang():
    while True:
        time.sleep(0.01)


class HeldClock:
    """In place of `watchdog.monotonic`. It gains a minute at each reading that `hanging()` allows."""

    def __init__(self, hanging):
        self.now, self.hanging = 0.0, hanging

    def __call__(self):
        if self.hanging():
            self.now += 60
        return self.now


def main_thread_hangs():
    frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident])
    return any(frame.f_code is hang.__code__ for frame, _ in frames)


def child_hangs(flag):
    """Whether a process that has written its id to the file `flag` still runs."""
    try:
        os.kill(int(Path(flag).read_text()), 0)  # sends nothing
    except (OSError, ValueError):
        return False
    return True
