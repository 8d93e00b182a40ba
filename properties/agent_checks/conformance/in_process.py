"""Play an agent that cannot be pickled, such as one that holds a lock or a connection, where it is."""

import os
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from linrl.protocol import Learner
from properties.agent_checks.conformance.playing import Breakage, Driver, Script, Transcript
from properties.isolation import watchdog


def play_here(agent: Learner, script: Script, seconds: float, timeout: float) -> Transcript | Breakage:
    """On the caller's thread, which what it holds may need. Only on the main thread is a hang interrupted."""
    player = Driver([0, 0], interruptions=(KeyboardInterrupt, watchdog.Hung))
    try:
        with (
            Path(os.devnull).open("w", errors="replace") as void,
            redirect_stdout(void),
            redirect_stderr(void),
            watchdog.interrupting(timeout, "--timeout", lambda: player.pulse[0]),
        ):
            return player.play(agent, script, seconds)
    except watchdog.Hung as error:
        frames = traceback.extract_tb(error.__traceback__)
        frames.pop()  # the watchdog's own
        return player.hang(frames).after(timeout)
