"""The arithmetic that any paper's rechecks may use."""

import doctest
from fractions import Fraction

import pytest

from properties.exact import rank, sides, witness


@pytest.mark.parametrize("module", [sides, witness])
def test_the_examples_run(module):
    results = doctest.testmod(module)
    assert results.attempted
    assert not results.failed


def test_the_rank_sees_a_difference_that_floats_would_lose():
    one, tiny = Fraction(1), Fraction(1, 10**40)
    assert rank([[one, one], [one, one + tiny]]) == 2
    assert rank([[one, tiny], [2 * one, 2 * tiny]]) == 1
