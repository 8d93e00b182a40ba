"""Hand units to workers: this process, local processes, or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Any, NamedTuple

from linrl.errors import InputError
from properties.campaign.worker import Brief, Stage, advance

CONNECT_SECONDS = 10


class Pool(NamedTuple):
    """Workers, and how many stages to give them at a time."""

    executor: Executor
    width: Callable[[], int]


def stages(
    brief: Brief, work: Iterable[list[Stage]], workers: AbstractContextManager[Pool]
) -> Generator[list[Stage], None, None]:
    """Take each pack of units to its end, yielding it whenever it pauses and when it has finished."""
    waiting = iter(work)
    running: set[Future[list[Stage]]] = set()
    with workers as (executor, width):
        while True:
            for pack in islice(waiting, max(width() - len(running), 0)):
                running.add(executor.submit(advance, brief, pack))
            if not running:
                return
            done, running = wait(running, timeout=5, return_when=FIRST_COMPLETED)
            # What has succeeded comes out first, so that a failure loses none of it.
            for future in sorted(done, key=lambda f: f.cancelled() or f.exception() is not None):
                yield (pack := future.result())
                if paused := [stage for stage in pack if stage.outcome is None]:
                    running.add(executor.submit(advance, brief, paused))


@contextmanager
def local(workers: int) -> Iterator[Pool]:
    if workers == 1:
        yield Pool(_Inline(), lambda: 1)
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent) as executor:
        try:
            yield Pool(executor, lambda: workers + 1)
        except BrokenProcessPool:
            raise InputError("a worker process died, perhaps for lack of memory") from None
        finally:
            for worker in multiprocessing.active_children():
                worker.terminate()


@contextmanager
def cluster(address: str, tell: Callable[[str], None]) -> Iterator[Pool]:
    """Dask itself gives the work of a lost worker to another."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    for name in ("distributed", "distributed.client"):  # they log tracebacks for what is raised below
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    idle = False

    def width() -> int:
        nonlocal idle
        threads = sum(client.nthreads().values())
        if not (threads or idle):
            tell(f"The scheduler has no workers. Waiting for `dask worker {address} --nthreads 1`.")
        idle = not threads
        return threads + 1

    try:
        yield Pool(client.get_executor(pure=False), width)
    except KilledWorker:
        raise InputError("one unit was running on several workers as they died") from None
    except Exception as error:
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise InputError(f"the connection to the Dask scheduler at {address} was lost") from None
        raise
    finally:
        client.close()


class _Inline(Executor):
    def submit(self, function: Callable[..., Any], /, *args: object) -> Future[Any]:  # type: ignore[override]
        future: Future[Any] = Future()
        future.set_result(function(*args))
        return future


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even by `kill -9`."""

    def watch() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
