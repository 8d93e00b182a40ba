"""A claim sees a run whole where it fits. Where it does not, no verdict may depend on the blocks."""

import numpy as np
import pytest
from hypothesis import strategies as st

from linrl import Bandit, FiniteMDP
from properties.harness import at_least, at_most, equal
from properties.harness.search import draw
from properties.runs import Episodes, runs
from properties.runs import run as run_module
from tests.judging import judged, replays
from tests.properties.runs.test_every_setting import Means, Softmax

COINS = st.just(Bandit([0.25, 0.75]))
LONG = runs(COINS, episodes=450, agent=Softmax)


def earlier_visits(e):
    return equal(e.counts, e.chosen.cumsum(axis=0) - e.chosen)


def total_regret(e):
    return at_most(e.regret.sum(), 60)  # about 0.19 a round: true of any 200 rounds, and false of 450


@pytest.fixture
def no_room(monkeypatch):
    monkeypatch.setattr(run_module, "WHOLE_CELLS", 100)


def test_a_run_that_fits_is_seen_whole():
    assert judged(earlier_visits, LONG, effort=0.05).verdict == "holds"
    result = judged(total_regret, LONG, effort=0.05)
    assert result.verdict == "refuted"
    assert replays(total_regret, result)


def test_so_is_that_of_a_kernel():
    arms = st.just(FiniteMDP(np.ones((1, 2, 1)), [[[0.25, 0.5]]]))
    (fits,), (too_long,) = (draw(runs(arms, episodes=k), 1, seed=0) for k in (200_000, 10**7))
    assert [len(block.k) for block in fits.blocks(None)] == [200_000]
    assert len(next(too_long.blocks(None)).k) < 100_000


@pytest.mark.usefixtures("no_room")
@pytest.mark.parametrize(
    "function",
    [
        earlier_visits,
        total_regret,
        lambda e: at_most(e.regret.cumsum(), 60),
        lambda e: at_most(e.regret.sum(), 60, given=e.final),
        lambda e: at_most(e.regret.cumsum(), 60, given=e.counts.sum(axis=(1, 2, 3)) > 100),
        lambda e: at_most(e.regret[e.k > 100].sum(), 60),
        lambda e: at_most(e.regret, 1, given=e.rewards[:, 0].cumsum() > 5),
    ],
)
def test_an_answer_that_depends_on_the_blocks_is_an_error(function):
    result = judged(function, LONG, effort=0.05)
    assert result.verdict == "error"
    assert "depends on where a block of episodes ends" in result.message


@pytest.mark.usefixtures("no_room")
@pytest.mark.parametrize(
    ("function", "verdict"),
    [
        (lambda e: at_most(e.regret.max(), 0.5), "holds"),
        (lambda e: at_most(e.regret[e.rewards[:, 0] > 0], 0.5), "holds"),
        (lambda e: at_most(e.so_far("regret", e.regret)[-1], 0.5 * e.last), "holds"),
        (lambda e: at_most(e.so_far("regret", e.regret)[-1], 60, given=e.final), "refuted"),
    ],
)
def test_one_that_does_not_is_judged(function, verdict):
    assert judged(function, LONG, effort=0.05).verdict == verdict


@pytest.mark.usefixtures("no_room")
@pytest.mark.parametrize(
    "function",
    [
        lambda e: at_most(np.cumsum(np.ones(len(e.k)))[40:].max(), 200),
        lambda e: [at_most(total, 200) for total in np.cumsum(np.ones(len(e.k)))[::10]],
    ],
    ids=["crashes on a short run", "makes fewer comparisons in a shorter block"],
)
def test_a_false_claim_that_cannot_be_rehearsed_does_not_hold(function):
    result = judged(function, LONG, effort=0.05)
    assert result.verdict == "inconclusive"
    assert "it is not known whether its answer depends on where they end" in result.message


def test_the_so_far_forms_reach_across_blocks(monkeypatch):
    def so_far(e):
        paid = e.rewards[:, 0]
        return e.min_so_far("least", paid), e.max_so_far("most", paid), e.all_so_far("tame", paid < 3.2)

    (run,) = draw(runs(COINS, episodes=450, agent=Means, noise=1.0), 1, seed=0)
    (paid,) = (block.rewards[:, 0] for block in run.blocks(0))
    monkeypatch.setattr(run_module, "WHOLE_CELLS", 100)
    monkeypatch.setattr(run_module, "BLOCK_CELLS", 1)
    least, most, tame = np.concatenate([so_far(block) for block in run.blocks(0)], axis=1)
    assert (least == np.minimum.accumulate(paid)).all()
    assert (most == np.maximum.accumulate(paid)).all()
    assert (tame == (most < 3.2)).all()
    assert 0 < tame.sum() < 400


def test_arrays_that_broadcast_across_episodes_refute_nothing():
    over = runs(COINS, episodes=st.integers(2, 20), agent=Means)
    result = judged(lambda e: equal(e.agent.counts[:, 0, 0], e.counts), over)
    assert result.verdict == "error"
    assert "shape (n, 1, n, 2)" in result.message
    assert judged(lambda e: at_most(e.k[:, None], e.k, axes="i j"), over).verdict == "refuted"
    assert judged(lambda e: at_most(e.k[:, None], e.k, given=e.k[:, None] >= e.k), over).verdict == "refuted"
    assert judged(lambda e: at_most(e.k[:, None], e.k + 20), over, effort=0.1).verdict == "holds"


def test_a_short_run_on_a_large_model_is_rehearsed_too(monkeypatch):
    monkeypatch.setattr(run_module, "WHOLE_CELLS", 1)
    monkeypatch.setattr(run_module, "BLOCK_CELLS", 1)
    monkeypatch.setattr(run_module, "REHEARSAL_WORK", 0)
    short = runs(COINS, episodes=30, agent=Softmax)  # in blocks of 16
    assert judged(lambda e: at_most(np.ones(len(e.k)).cumsum(), 20), short, effort=0.05).verdict == "error"
    assert judged(lambda e: at_most(e.so_far("k", e.k > 0), 30), short, effort=0.05).verdict == "holds"


@pytest.mark.parametrize(
    "function",
    [
        lambda e: at_most(np.cumsum(e.counts.sum(axis=(1, 2, 3)) >= 100), 300),  # false: it reaches 350
        lambda e: at_least(np.cumsum(e.counts.sum(axis=(1, 2, 3)) >= 100), e.k - 100),  # true
    ],
)
def test_a_count_of_events_that_no_short_run_has_is_an_error(function, monkeypatch):
    monkeypatch.setattr(run_module, "WHOLE_CELLS", 600)  # 300 rounds
    result = judged(function, LONG, effort=0.05)
    assert result.verdict == "error"
    assert "depends on where a block of episodes ends" in result.message


@pytest.mark.usefixtures("no_room")
@pytest.mark.parametrize(
    "function",
    [
        lambda e: at_most(e.regret[300:].sum(), 1),
        lambda e: at_most(e.counts[300:, 0], 0),
        lambda e: at_most(np.where(e.k > 0, 1 / np.sqrt(e.taken(e.counts)[:, 0] + 1), 0)[300:].sum(), 1),
        lambda e: at_most(e.agent.counts[300:].sum(), 1),
        lambda e: at_most(e.so_far("regret", e.regret)[:300], 1000),
        lambda e: at_most(e.regret[-300:].sum(), 1000, given=e.final),
    ],
)
def test_a_slice_at_any_episode_is_an_error(function):
    result = judged(function, LONG, effort=0.05)
    assert result.verdict == "error"
    assert "slices its arrays at an episode's index" in result.message


def test_the_forms_that_the_errors_advise_are_judged(monkeypatch):
    monkeypatch.setattr(run_module, "WHOLE_CELLS", 600)

    def late(bound):
        def function(e):
            yield at_most(e.so_far("late", e.k > 300), bound)
            yield at_most(e.largest("regret", e.regret, 100)[0], 0.5)
            yield at_least(e.counts[:, :500].sum(axis=(1, 2, 3)), 300, given=e.k > 300)

        return judged(function, LONG, effort=0.05).verdict

    assert (late(150), late(149)) == ("holds", "refuted")


class Committing(Means):
    """Explores for a share of its K rounds, or only in a long run, and then plays the better arm."""

    def __init__(self, task, least=0):
        super().__init__(task)
        self.explored = task.episodes * 0.6 if task.episodes > least else 0

    def plan(self):
        return [1, 0] if self.counts.sum() < self.explored else [0, 1]


@pytest.mark.parametrize(("least", "room"), [(0, 100), (449, 800)], ids=["at any length", "at full length"])
@pytest.mark.parametrize(
    "function",
    [
        lambda e: at_most(e.regret.sum(), 120),  # it is 135
        lambda e: at_most(e.regret.sum(), 1, given=e.final),
    ],
)
def test_a_sum_whose_terms_all_come_early_is_an_error(function, least, room, monkeypatch):
    monkeypatch.setattr(run_module, "WHOLE_CELLS", room)
    over = runs(COINS, episodes=450, agent=Committing, options={"least": least})
    assert judged(function, over, effort=0.05).verdict == "error"


@pytest.mark.usefixtures("no_room")
def test_so_is_the_worst_of_the_last_block_alone():
    over = runs(COINS, episodes=450, agent=Committing)
    assert judged(lambda e: at_most(e.regret.max(), 0.1, given=e.final), over, effort=0.05).verdict == "error"


@pytest.mark.usefixtures("no_room")
def test_a_claim_whose_slices_cannot_be_watched_does_not_hold():
    def tail(e):
        assert isinstance(e, Episodes)
        return at_most(e.regret[300:].sum(), 1)  # false: about 28

    assert judged(tail, LONG, effort=0.05).verdict == "inconclusive"
