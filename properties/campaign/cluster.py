"""Run an audit's units on a Dask cluster. Dask itself gives the work of a lost worker to another."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial

from linrl.errors import InputError
from properties.campaign.pool import Pool
from properties.campaign.process import release, supervised
from properties.campaign.versions import differences
from properties.campaign.worker import Assignment

CONNECT_SECONDS = 10


@contextmanager
def cluster(assignment: Assignment, address: str, tell: Callable[[str], None]) -> Iterator[Pool]:
    """The workers of the scheduler at `address`, as a pool for `assignment`.

    Each must have the same versions as this process. `tell` is given a message while there are none.
    """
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
    idle, vetted = False, set[str]()

    def width() -> int:
        nonlocal idle
        threads = client.nthreads()
        vetted.intersection_update(threads)
        if new := [worker for worker in threads if worker not in vetted]:
            for worker, found in client.run(_probe(), workers=new, on_error="ignore").items():
                _require(f"the Dask worker at {worker}", found, assignment.versions)
                vetted.add(worker)
        if not (threads or idle):
            tell(f"The scheduler has no workers. Waiting for `dask worker {address} --nthreads 1`.")
        idle = not threads
        return sum(threads.values()) + bool(threads)

    try:
        _require(f"the Dask scheduler at {address}", client.run_on_scheduler(_probe()))
        # Dask's own `Executor` would fetch results in a callback, where a lost connection is only logged.
        yield Pool(partial(client.submit, supervised, assignment, pure=False), width)
    except KilledWorker:
        raise InputError("several Dask workers died with one unit; does each have linrl?") from None
    except Exception as error:
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            vetted.clear()
            raise InputError(f"the connection to the Dask scheduler at {address} was lost") from None
        raise
    finally:
        with suppress(Exception):
            if vetted:
                client.run(release, assignment.audit, workers=list(vetted), callback_timeout=CONNECT_SECONDS)
        client.close()


def _probe() -> Callable[[], dict[str, str]]:
    """A function that returns the versions on a worker, or what is missing there."""

    def probe() -> dict[str, str]:
        """A nested function is sent whole, and so runs where linrl is missing."""
        try:
            import properties.campaign.worker  # noqa: F401
            from properties.campaign.versions import versions

            return versions()
        except ImportError as error:
            return {"missing": str(error)}

    return probe


def _require(who: str, found: dict[str, str], ours: dict[str, str] | None = None) -> None:
    if "missing" in found:
        raise InputError(f"{who} cannot import linrl ({found['missing']}): install it there, and restart it")
    if ours and (other := differences(found, ours)):
        raise InputError(f"{who} has {other}: install the same on all")
