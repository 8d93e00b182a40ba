"""Play an agent that cannot be pickled, such as one that holds a lock or a connection, where it is."""

import os
import signal
import threading
import time
import traceback
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from linrl.protocol import Learner
from properties.agent_checks.playing import Breakage, Player, Script, Transcript


def play_here(agent: Learner, script: Script, seconds: float, timeout: float) -> Transcript | Breakage:
    """On the caller's thread, which what it holds may need. A hang is interrupted as by Ctrl-C."""
    player, done, hung = Player([0, 0]), threading.Event(), threading.Event()

    def watch() -> None:
        calls, since = -1, 0.0
        while not (done.wait(0.1) or hung.is_set()):
            if player.pulse[0] != calls:
                calls, since = player.pulse[0], time.monotonic()
            elif time.monotonic() - since > timeout:
                hung.set()
                if hasattr(signal, "pthread_kill"):
                    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
                else:
                    signal.raise_signal(signal.SIGINT)

    if threading.current_thread() is threading.main_thread():  # no other can be interrupted
        threading.Thread(target=watch, daemon=True).start()
    try:
        with (
            Path(os.devnull).open("w", errors="replace") as void,
            redirect_stdout(void),
            redirect_stderr(void),
        ):
            return player.play(agent, script, seconds)
    except KeyboardInterrupt as error:
        if not hung.is_set():
            raise
        return player.hang(traceback.extract_tb(error.__traceback__)).after(timeout)
    finally:
        done.set()
