from dataclasses import replace

import pytest

from properties.harness import at_most
from properties.harness.judge.rounds import merge
from properties.strategies import reals
from tests.judging import judged


@pytest.mark.parametrize("place", range(3))
def test_a_proof_stands_only_if_every_round_has_it(place):
    proved = judged(lambda x: at_most(x * x, x), reals(0, 1))
    rounds = [proved] * 3
    assert merge(rounds).has_proof
    rounds[place] = replace(proved, proof=None, unproved="The trace differs.", message="No counterexample.")
    merged = merge(rounds)
    assert (merged.verdict, merged.proof, merged.unproved) == ("holds", None, "The trace differs.")
    assert merged.message.startswith("No counterexample")
