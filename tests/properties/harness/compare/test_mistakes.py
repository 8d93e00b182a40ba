"""No slip in writing a claim gives green."""

import random
import threading

import numpy as np
import pytest
from hypothesis import strategies as st

from properties.harness import at_most, claims_of
from properties.harness.declare.importing import import_file
from tests.judging import judged

DIGITS = st.integers(0, 9)
SHARED = np.random.default_rng(0)


def forgets_one(n):
    at_most(n, -1)
    return at_most(n, 9)


def reseeds(n):
    np.random.seed(3)  # noqa: NPY002
    return at_most(np.random.normal(), 2)  # noqa: NPY002


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        (lambda n: at_most(np.random.normal(), 3), {}, "`np.random`"),  # noqa: NPY002
        (lambda n: at_most(random.random(), 0.99), {}, "`random`"),
        (reseeds, {}, "`np.random`"),
        (lambda n, rng: at_most(random.random(), 0.9), {"failure_probability": 0.05}, "`random`"),
        (
            lambda n, rng: at_most(np.random.default_rng(0).random(), 0.7),
            {"failure_probability": 0.05},
            "never draws",
        ),
        (lambda n: at_most(np.random.default_rng().normal(), 9), {}, "parameter `rng`"),
        (lambda n: at_most(SHARED.normal(), 9), {}, "parameter `rng`"),
        (lambda n: at_most(n, -1) and at_most(n, 9), {}, "`and`"),
        (lambda n: at_most(n, 9) or at_most(n, -1), {}, "`or`"),
        (forgets_one, {}, "neither returned nor yielded"),
    ],
)
def test_a_slip_is_an_error_that_names_its_cause(function, options, cause):
    result = judged(function, DIGITS, **options)
    assert result.verdict == "error"
    assert cause in result.message


def test_a_draw_by_another_thread_is_no_slip():
    neighbours = [threading.Thread(target=random.random)]

    def function(n):
        while neighbours:
            neighbours[0].start()
            neighbours.pop().join()
        return at_most(n, 9)

    assert judged(function, DIGITS).verdict == "holds"


def test_what_a_generator_returns_is_checked():
    def function(n):
        yield at_most(n, 9)
        return at_most(n, 5)

    assert judged(function, DIGITS).witness["instance"] == 6


def test_claims_whose_functions_share_a_name_are_all_found(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "twins.py").write_text("""
from hypothesis import strategies as st
from properties.harness import at_most, claim
@claim("first", over=st.none())
def lemma(_): return at_most(1, 0)
@claim("second", over=st.none())
def lemma(_): return at_most(0, 1)
for n in range(2):
    @claim(f"loop-{n}", over=st.none())
    def _(_): return at_most(0, 1)
@claim("shadowed", over=st.none())
def helper(_): return at_most(1, 0)
def helper(): ...
""")
    names = [each.name for each in claims_of(import_file(tmp_path / "twins.py"))]
    assert sorted(names) == ["first", "loop-0", "loop-1", "second", "shadowed"]
