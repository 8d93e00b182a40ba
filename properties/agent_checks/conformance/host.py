"""The agent's process. It reads pickles from standard input, and answers each on standard output."""

import mmap
import os
import pickle
import sys
import threading
import traceback
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from linrl.errors import InputError
from properties.agent_checks.conformance.playing import Driver

GREETING = b"linrl is listening\n"
"""Whatever the interpreter printed on its way up comes before this."""

WHERE, PREPARING = "where are you?", "compiling or importing"

_PREPARING = ("_compile_for_args", "backend_compile", "_find_and_load")
"""numba's compiler, JAX's, and an import."""

INSIDE = "LINRL_AGENT_PROCESS"
"""Set in this process, so that a module which checks an agent as it is imported starts no endless chain."""


def shared_pulse(path: str) -> memoryview:
    """Two whole numbers that both processes see, even after one of them has crashed."""
    with Path(path).open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("q")


def serve(pulse: str) -> None:
    """The first message is the agent, and each later one a script with its time limit."""
    inward, outward = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    sys.stdout = sys.stderr = Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    outward.write(GREETING)
    outward.flush()
    os.environ[INSIDE], sys.argv[1:] = "1", []
    player, inbox = Driver(shared_pulse(pulse)), SimpleQueue[Any]()
    threading.Thread(target=_listen, args=(inward, outward, inbox, player), daemon=True).start()
    try:
        parcel, in_file = inbox.get()
        agent = pickle.loads(parcel).load() if in_file else pickle.loads(parcel)
    except Exception as error:
        send(
            outward,
            error if isinstance(error, InputError) else InputError(f"{type(error).__name__}: {error}"),
        )
        return
    send(outward, None)
    while True:
        send(outward, player.play(agent, *pickle.loads(inbox.get())))


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _listen(inward: IO[bytes], outward: IO[bytes], inbox: SimpleQueue[Any], player: Driver) -> None:
    """Say where a hung agent is, and end the process when the checker's ends."""
    try:
        while True:
            if (message := pickle.load(inward)) != WHERE:
                inbox.put(message)
                continue
            frames = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
            preparing = not player.doing or any(frame.name in _PREPARING for frame in frames)
            send(outward, PREPARING if preparing else player.hang(frames))
    finally:
        os._exit(0)
