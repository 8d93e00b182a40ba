"""A claim is about whole numbers of any size, whatever numpy's integers can hold."""

import math

import numpy as np
import pytest
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy import sqrt

from properties.harness import at_least, at_most, equal
from tests.judging import judged, replays

LARGE, VAST = st.integers(10**5, 10**15), st.integers(10**80, 10**90)
COUNTS = arrays(np.int64, 3, elements=st.integers(10**6, 10**9))


def bonus(n):
    return sqrt(n**4)


def running_product(counts):
    product = 1
    for count in counts:
        product *= count
    return product


TRUE_AT_ONE = {
    "sqrt": (LARGE, lambda n, c: at_most(c * np.sqrt(n**4), n**2)),
    "sqrt, in a helper": (LARGE, lambda n, c: at_most(c * bonus(n), n**2)),
    "sqrt, past floats": (VAST, lambda n, c: at_most(c * np.sqrt(n**4), n**2)),
    "log": (LARGE, lambda n, c: equal(c * np.log(n**5), 5 * np.log(n))),
    "log, past floats": (VAST, lambda n, c: equal(c * np.log(n**5), 5 * np.log(n))),
    "log of a list": (LARGE, lambda n, c: equal(c * np.log([n, n**5]), np.array([1, 5]) * np.log(n))),
    "minimum": (LARGE, lambda n, c: equal(c * np.minimum(n**5, n**6), n**5)),
    "ceil": (LARGE, lambda n, c: equal(c * np.ceil(np.log2(2**70 * n)), 70 + math.ceil(math.log2(n)))),
    "sides past floats": (VAST, lambda n, c: at_most(n**5 * round(1000 * c), 1000 * n**5)),
    "multiply": (LARGE, lambda n, c: equal(c * np.multiply(n, n), n * n)),
    "power": (LARGE, lambda n, c: equal(c * np.power(n, 4), n**4)),
    "powers of a range": (
        st.integers(20, 30),
        lambda n, c: equal(c * np.sum(2 * 9 ** np.arange(n)), (9**n - 1) / 4),
    ),
    "factorial": (
        st.integers(21, 40),
        lambda n, c: equal(c * np.prod(np.arange(1, n + 1)), math.factorial(n)),
    ),
    "cubes": (COUNTS, lambda v, c: at_least((v**3).sum(), c * int(v.min()) ** 3 * 3)),
    "product": (COUNTS, lambda v, c: equal(c * v.prod(), math.prod(map(int, v)))),
    "product of entries": (COUNTS, lambda v, c: equal(c * running_product(v), math.prod(map(int, v)))),
    "root of a wrapped number": (COUNTS, lambda v, c: equal(c * np.sqrt(v**4), v**2)),
}


@pytest.mark.parametrize(("over", "function"), TRUE_AT_ONE.values(), ids=TRUE_AT_ONE)
def test_large_integers_neither_crash_nor_refute(over, function):
    def twin(x):
        return function(x, 1.001)

    true, false = judged(lambda x: function(x, 1), over), judged(twin, over)
    assert (true.verdict, false.verdict) == ("holds", "refuted"), true.message
    assert replays(twin, false)


WRAPPED = {
    "always": (st.integers(22, 25), lambda n: at_most(np.max(10 ** np.arange(n)), 10**19)),
    "only at large sizes": (st.integers(1, 25), lambda n: at_most(np.max(10 ** np.arange(n)), 10**19)),
    "far from tight": (st.integers(1, 40), lambda n: at_most(np.prod(np.arange(1, n + 1)), 10**40)),
    "a product": (COUNTS, lambda v: at_most(v.prod(), 10**25)),
}


@pytest.mark.parametrize(("over", "function"), WRAPPED.values(), ids=WRAPPED)
def test_wrapping_round_hides_no_counterexample(over, function):
    result = judged(function, over)
    assert result.verdict == "refuted", result.message
    assert replays(function, result)


def test_an_array_that_outgrows_its_type_in_place_is_an_error():
    def function(v):
        v *= 10**15
        return at_least(v, 0)

    result = judged(function, COUNTS)
    assert (result.verdict, "changed in place" in result.message) == ("error", True)


def test_a_crash_that_is_the_claims_own_is_shown():
    result = judged(lambda n: at_most(np.sqrt(n**4) + None, n), LARGE)
    assert (result.verdict, "NoneType" in result.message) == ("error", True)


def test_the_claims_module_is_left_as_it_was():
    before = dict(globals())
    judged(lambda n: at_most(bonus(n), np.square(n) - 1), LARGE)
    assert all(globals()[name] is value for name, value in before.items())
