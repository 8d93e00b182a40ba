"""The rlberry adapter is faithful, and rlberry behaves as docs/checking-agents.md says."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from linrl.agents import make_task
from linrl.engine import AgentSimulation
from linrl.models import LinearMDP
from linrl.planning import optimal_values
from properties.harness.declare.importing import import_file

# Not importorskip: rlberry cannot be imported until the example has patched Gymnasium.
pytestmark = pytest.mark.skipif(find_spec("rlberry") is None, reason="rlberry is not installed")

# One state, two actions that pay 0.82 and 0.96, and two steps.
NARROW = LinearMDP(np.eye(2)[None], np.ones((2, 2, 1)), np.tile([0.82, 0.96], (2, 1)))


@pytest.fixture(scope="module")
def example():
    return import_file(Path(__file__).parents[3] / "examples" / "rlberry_agent.py")


@pytest.fixture
def model():
    rng = np.random.default_rng(0)
    features, measures = rng.dirichlet([0.3] * 4, (3, 2)), rng.dirichlet([1] * 3, 4)
    return LinearMDP(features, np.tile(measures, (3, 1, 1)), np.tile(rng.random(4), (3, 1)))


def play(kind, model, episodes, beta, ridge):
    task = replace(make_task(model, "lsvi-ucb", episodes, ridge=ridge), beta=beta)
    agent = kind(task)
    return agent, AgentSimulation(model, task, agent).advance(episodes, ["q", "states", "actions"])


def test_the_adapter_acts_and_learns_as_rlberrys_own_fit(example, model):
    adapter, run = play(example.Rlberry, model, 40, lambda k: 0.7 + 0 * k, 0.5)

    class Replay(example._Script):
        """The run's states, in whole episodes. The actions are left to rlberry."""

        k = -1

        def reset(self, **_):
            self.k, self.h = self.k + 1, 0
            return run.states[self.k, 0], {}

        def step(self, action):
            reward = model.rewards[self.h, run.states[self.k, self.h], action]
            self.h += 1
            return run.states[self.k, self.h], reward, False, False, {}

    features = SimpleNamespace(shape=(4,), map=lambda s, a: model.features[s, a])
    own = example.LSVIUCBAgent(
        Replay(3, 2, (0.0, 1.0)), 3, lambda _: features, bonus_scale_factor=0.7, reg_factor=0.5
    )
    own.env.k = -1  # in case seeding has reset it
    own.fit(40)
    adapter.plan()
    assert set(own.action_hist) == {0, 1}
    assert own.action_hist == run.actions.ravel().tolist()
    np.testing.assert_array_equal(adapter.inner.w_vec, own.w_vec)


@pytest.mark.parametrize(("name", "extras"), [("Capped", 1), ("Textbook", 0)])
def test_q_is_pooled_lsvi_ucb_with_the_tasks_ridge_and_radii(example, model, name, extras):
    _, run = play(getattr(example, name), model, 30, lambda k: 0.1 * np.sqrt(k), 2.0)
    phi, states, actions = model.features, run.states[:-1], run.actions[:-1]
    visited = states[:, :-1].ravel(), actions.ravel()
    inverse = np.linalg.inv(2 * np.eye(4) + phi[visited].T @ phi[visited])
    squares = ((phi @ inverse) * phi).sum(axis=-1)
    bonus = 0.1 * np.sqrt(30 * squares) + extras * 3 * squares
    v = extras * bonus.max(axis=1)  # the value after the last step
    for q in run.q[-1, ::-1]:
        targets = model.rewards[0][visited] + v[states[:, 1:].ravel()]
        np.testing.assert_allclose(q, np.minimum(phi @ inverse @ phi[visited].T @ targets + bonus, 3))
        v = q.max(axis=1)


def test_optimism_fails_with_the_true_reward_range_and_holds_with_the_unit_one(example):
    class Acting(example.Undiscounted):
        reward_range = (0.82, 0.96)

    def margins(kind):
        # With deterministic transitions, β = (H + 1)√(λd) provably suffices.
        _, run = play(kind, NARROW, 200, lambda k: 3 * np.sqrt(2) + 0 * k, 1.0)
        return (run.q - optimal_values(NARROW).q).min(axis=(1, 2, 3))

    assert margins(example.NarrowRange).max() == pytest.approx(0.28 - 1.92)
    assert np.flatnonzero(margins(Acting) < 0).tolist() == list(range(30, 200))
    assert margins(example.Undiscounted).min() > 0
    assert margins(example.Capped).min() > 0
