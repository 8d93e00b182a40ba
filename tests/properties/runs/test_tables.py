"""Sums across blocks, tables of each shape, and the seed that an agent is told."""

import numpy as np
import pytest
from hypothesis import strategies as st

from linrl.models import FiniteMDP
from properties.harness.compare.codec import RECORDS, decode, encode
from properties.harness.declare.comparison import ClaimError
from properties.harness.search import draw
from properties.runs import runs
from properties.runs.agent_run import with_agent
from properties.runs.run import Run

MODEL = FiniteMDP(transitions=np.full((3, 2, 2, 2), 0.5), rewards=np.zeros((3, 2, 2)), start=np.full(2, 0.5))


class Counter:
    def __init__(self, task):
        self.seed, self.visits = task.seed, np.zeros((2, 2))

    def plan(self):
        return np.broadcast_to(-self.visits, (3, 2, 2))

    def observe(self, step, state, action, reward, next_state):
        self.visits[state, action] += 1


def block(seed=0):
    return next(with_agent(Run(MODEL, 7), Counter).blocks(seed))


@pytest.mark.parametrize("kind", [bool, np.int8, np.uint8])
def test_counts_of_a_narrow_type_go_on_from_block_to_block(kind):
    blocks = with_agent(Run(MODEL, 450), Counter).blocks(0)
    sums = [e.before("n", np.ones(len(e.k), kind)) for e in blocks]
    assert len(sums) == 3
    assert np.concatenate(sums).tolist() == list(range(450))


def test_a_table_that_all_steps_share():
    e, table = block(), np.array([[1.0, 2], [3, 4]])
    states = e.states[:, :-1]
    assert (e.taken(table) == table[states, e.actions]).all()
    assert (e.visited(table[0]) == table[0, e.states]).all()
    visits = e.agent.visits
    assert (e.taken(visits[:, None]) == visits[np.arange(7)[:, None], states, e.actions]).all()


@pytest.mark.parametrize("shape", [(7, 2, 2), (3, 2, 3), (7, 4, 2, 2), (3, 2, 1), (2,), (7, 3, 2, 2, 2)])
def test_a_table_of_another_shape_is_refused(shape):
    with pytest.raises(ClaimError, match="`taken` was given the shape"):
        block().taken(np.zeros(shape))


def test_an_agent_is_told_a_seed_that_any_library_takes_except_in_an_older_witness():
    seed, (run,) = 2**47 + 5, draw(runs(st.just(MODEL), episodes=7, agent=Counter), 1, seed=0)
    stored = encode(run)
    assert next(decode(stored, RECORDS, Counter).blocks(seed)).agent.seed[0] == 5
    assert block(seed).agent.seed[0] == 5
    del stored["fields"]["short_seed"]
    older = next(decode(stored, RECORDS, Counter).blocks(seed))
    assert older.agent.seed[0] == seed
    assert (older.states == block(seed).states).all()
