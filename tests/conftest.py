"""Every test draws the same examples, whichever tests ran before it. The hooks only save time."""

import gc
from functools import partial
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from properties.harness.room import with_room

settings.register_profile("repeatable", derandomize=True, deadline=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _repeatable():
    """For the tests' own `@given`, which would draw on the literals of whichever modules are imported."""
    with mock.patch.multiple(providers, _get_local_constants=providers.Constants, CONSTANTS_CACHE={}):
        yield


SHARING = {"audit", "campaign", "experiments", "page", "recheck", "seeded", "strategies"}
"""The tests in each of these modules share something costly, so one xdist worker takes them all."""


def pytest_itemcollected(item):
    item.runtest = partial(with_room, item.runtest)
    if (name := item.path.stem.removeprefix("test_")) in SHARING:
        item.add_marker(pytest.mark.xdist_group(name))


def pytest_collection_finish():
    """Spare the garbage collector its passes over the imported libraries and the collected tests."""
    gc.freeze()
