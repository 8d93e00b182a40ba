"""A time limit that runs out in `hang` and nowhere else, however busy the machine is."""

import sys
import threading
import time
import traceback


def hang():
    while True:
        time.sleep(0.01)


class PatientTimer(threading.Timer):
    """In place of `threading.Timer`."""

    def run(self):
        while not self.finished.wait(self.interval):
            frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident])
            if any(frame.f_code is hang.__code__ for frame, _ in frames):
                self.function()
                return
