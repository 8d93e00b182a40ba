"""Every test draws the same examples, whichever tests ran before it. The hooks only save time."""

import gc
import warnings
from concurrent.futures import Future
from contextlib import nullcontext
from dataclasses import replace
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers
from hypothesis.internal.entropy import deterministic_PRNG

from properties.campaign import pool
from properties.campaign.worker import advance

settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _repeatable():
    """For the tests' own `@given`, which would draw on the literals of whichever modules are imported."""
    with warnings.catch_warnings(action="ignore"), deterministic_PRNG():
        pass  # on Python 3.14, Hypothesis warns as it registers its own generator
    with mock.patch.multiple(providers, _get_local_constants=providers.Constants, CONSTANTS_CACHE={}):
        yield


@pytest.fixture(scope="session", autouse=True)
def _one_worker_is_this_process():
    """A child takes a second to start. Audits with more workers, and those run as commands, keep theirs."""
    real = pool.local

    def local(assignment, workers):
        def submit(states):
            (future := Future()).set_result([replace(s, imports={}) for s in advance(assignment, states)])
            return future

        return real(assignment, workers) if workers > 1 else nullcontext(pool.Pool(submit, lambda: 1))

    with mock.patch.object(pool, "local", local):
        yield


SHARING = {"audit", "campaign", "experiments", "page", "recheck", "seeded", "strategies"}
"""The tests in each of these modules share something costly, so one xdist worker takes them all."""


def pytest_itemcollected(item):
    if (name := item.path.stem.removeprefix("test_")) in SHARING:
        item.add_marker(pytest.mark.xdist_group(name))


def pytest_collection_finish():
    """Spare the garbage collector its passes over the imported libraries and the collected tests."""
    gc.freeze()
