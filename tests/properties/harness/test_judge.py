import importlib
import json
import math
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import assume
from hypothesis import strategies as st

from properties.harness import Erratum, Figure, Neighbour, at_most, claim
from properties.harness.compare.codec import decode, encode
from properties.harness.results.witness import replay
from properties.harness.search import draw
from properties.strategies import integers
from tests.judging import verdict

NUMBERS = st.integers(0, 1000)
KNOWN = Erratum("typo", "problem", "repair")


def judged(function, over=NUMBERS, **options):
    return verdict(claim("test", over=over, **options)(function))


def test_a_true_claim_holds_and_says_how_hard_it_was_tried():
    result = judged(lambda n: [at_most(n, 2000), Figure("n", n)], neighbour=Neighbour("tenth", factor=0.1))
    assert (result.verdict, result.unexpected) == ("holds", False)
    assert result.informative == result.examples > 20
    assert result.tightness == result.figures["n"][1] / 2000
    assert result.neighbour == {"description": "tenth", "refuted": True}


def test_a_false_claim_is_refuted_by_its_simplest_counterexample():
    result = judged(lambda n: at_most(n, 41))
    assert (result.verdict, result.unexpected, result.witness["instance"]) == ("refuted", True, 42)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda n: at_most(n, 1000, trivial=True), "could not have failed"),
        (lambda n: at_most(n, -1, given=False), "hypothesis was never met"),
        (lambda n: assume(False), "hypothesis was never met"),
    ],
)
def test_a_check_that_could_not_fail_is_vacuous(function, message):
    result = judged(function)
    assert (result.verdict, result.informative) == ("vacuous", 0)
    assert message in result.message


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda n: at_most(math.nan, 1), "not a finite number"),
        (lambda n: None, "returned nothing"),
        (lambda n: n < 5, "type bool"),
        (lambda n: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_crash_is_an_error_even_where_a_refutation_is_expected(function, message):
    result = judged(function, erratum=KNOWN)
    assert (result.verdict, result.unexpected) == ("error", True)
    assert message in result.message


def test_a_known_false_claim_accepts_only_a_refutation():
    assert not judged(lambda n: at_most(n, 41), erratum=KNOWN).unexpected
    assert judged(lambda n: at_most(n, 1000), erratum=KNOWN).unexpected


def coin(factor):
    """Fails with probability `factor` times the 0.1 that it allows."""
    return claim("coin", over=NUMBERS, failure_probability=0.1)(
        lambda _, rng: at_most(0.1 * factor, rng.random())
    )


def test_a_false_probability_is_refuted_and_replays():
    false = coin(4)
    result = verdict(false)
    assert result.verdict == "refuted"
    assert replay(false.checks[0], json.loads(json.dumps(result.witness))).reproduced
    assert not replay(coin(0.1).checks[0], result.witness).reproduced


def test_a_probability_of_one_says_nothing():
    assert judged(lambda _, rng: at_most(2, rng.random()), failure_probability=1).verdict == "vacuous"


def test_the_seed_alone_decides_the_instances(tmp_path, monkeypatch):
    before = draw(st.integers(), 200, seed=3)
    (tmp_path / "new_literals.py").write_text("VALUES = [123457, 765431, 999331]")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("new_literals")
    assert draw(st.integers(), 200, seed=3) == before != draw(st.integers(), 200, seed=4)
    assert asdict(verdict(coin(0.5))) == asdict(verdict(coin(0.5)))


class Pair(NamedTuple):
    left: object
    right: object


@dataclass
class Box:
    content: object


def test_instances_survive_json_exactly():
    value = Box(Pair([0.1, -math.inf, None, "x", 2**70], {1: (Fraction(1, 3), {2}, b"\0", 1j)}))
    assert decode(json.loads(json.dumps(encode(value))), {"Box": Box, "Pair": Pair}) == value
    array = np.random.default_rng(0).random((2, 3))
    assert np.array_equal(decode(json.loads(json.dumps(encode(array))), {}), array)
    with pytest.raises(ValueError, match="Box"):
        decode(encode(value), {})


def test_a_pinned_instance_counts_towards_tightness():
    result = judged(lambda x: at_most(x, 1.0), st.floats(0.1, 0.5), pinned=[0.9])
    assert (result.tightness, result.closest["instance"]) == (0.9, 0.9)


def test_a_solver_refutes_a_neighbour_that_the_search_would_miss():
    needle = Neighbour("a needle", variant=lambda n: at_most(1, (n - 7_654_321) ** 2, given=n > 7_000_000))
    flat = Neighbour("no slope", variant=lambda n: at_most(np.where(n == 7_654_321, 2, 0), 1))
    true = Neighbour("not false", variant=lambda n: at_most(n, n + 2))
    found = [
        judged(lambda n: at_most(n, n + 1), {"n": integers(0)}, neighbour=x) for x in (needle, flat, true)
    ]
    assert [result.neighbour["refuted"] for result in found] == [True, True, False]
