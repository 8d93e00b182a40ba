"""The one trick on CPython that isolation needs. It cannot be the harness's, which imports this package."""

import sys
import traceback


def running_modules(thread: int) -> list[str]:
    """The module of each function on the stack of the `thread` with this id, from the inside out.

    Compilers and imports announce nothing, so only the stack tells them from a hang.
    """
    frames = traceback.walk_stack(sys._current_frames()[thread])
    return [str(frame.f_globals.get("__name__")) for frame, _ in frames]
