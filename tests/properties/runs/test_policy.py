"""The regret of an agent whose `act` is not the first maximiser of its Q."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy import stats

from linrl import FiniteMDP
from linrl.engine import AgentSimulation
from properties.harness import at_most, claim
from properties.harness.declare.comparison import UnknownPolicyError
from properties.harness.declare.setting import Player
from properties.runs import runs
from properties.runs.agent_run import AgentRun
from tests.judging import judged, verdict

H, S, A = 3, 5, 2
REWARDS = np.zeros((H, S, A))
REWARDS[1:, :, 0] = 0.5
MODEL = FiniteMDP(np.full((H, S, A, S), 1 / S), REWARDS)
"""Action 1 costs ½ at each step but the first."""


class Plain:
    def __init__(self, task):
        self.rng, self.shape = np.random.default_rng(task.seed), (task.horizon, *task.features.shape[:2])

    def plan(self):
        return np.zeros(self.shape)

    def observe(self, *_):
        pass


class Uniform(Plain):
    def act(self, step, state):
        return self.rng.integers(A)


class Sticky(Plain):
    """One coin, at the first step, serves the whole episode."""

    def act(self, step, state):
        if step == 0:
            self.action = self.rng.integers(A)
        return self.action


class Echo(Plain):
    """It has no randomness, but looks back."""

    def act(self, step, state):
        return int(step > 0 and self.last > 2)

    def observe(self, step, state, *_):
        self.last = state


class OddStates(Plain):
    def act(self, step, state):
        return state % 2


class Drawn(Plain):
    def plan(self):
        self.policy = self.rng.integers(A, size=(H, S))
        return super().plan()

    def act(self, step, state):
        return self.policy[step, state]


class Perturbed(Plain):
    """Its `act` draws too, but has no tie to break."""

    def plan(self):
        self.q = self.rng.random(self.shape)
        return self.q

    def act(self, step, state):
        return self.rng.choice(np.flatnonzero(self.q[step, state] == self.q[step, state].max()))


def blocks(agent, model=MODEL):
    return AgentRun(model, 450, agent=agent).blocks(0)


def test_a_fixed_policy_has_its_exact_regret_in_any_block():
    later = list(blocks(OddStates))[1:]
    for e in (*later, later[0]):
        assert e.regret == pytest.approx(0.4)
        assert e.v_policy[:, 0] == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("agent", "policy"), [(Drawn, lambda e: e.agent.policy), (Perturbed, lambda e: e.q.argmax(axis=-1))]
)
def test_a_policy_that_is_drawn_in_plan_has_its_exact_regret(agent, policy):
    for e in blocks(agent):
        assert e.regret == pytest.approx(policy(e)[:, 1:].mean(axis=(1, 2)))


@pytest.mark.parametrize("name", ["regret", "v_policy", "q_policy"])
@pytest.mark.parametrize("agent", [Uniform, Sticky, Echo])
def test_an_unknown_policy_is_not_guessed(agent, name):
    with pytest.raises(UnknownPolicyError, match=agent.__name__):
        getattr(next(blocks(agent)), name)


def test_where_moves_are_certain_any_agent_has_a_regret():
    e = next(blocks(Uniform, FiniteMDP(np.ones((H, 1, A, 1)), REWARDS[:, :1])))
    assert e.regret == pytest.approx(e.actions[:, 1:].mean(axis=1))


@pytest.mark.parametrize(
    ("agent", "expected"), [(Uniform, 0.5), (Sticky, 0.5), (Echo, 0.2), (OddStates, 0.4)]
)
def test_the_engine_gives_any_agent_the_right_expectation(agent, expected):
    task = AgentRun(MODEL, 1, agent=agent).task()
    simulation = AgentSimulation(MODEL, task, agent(task))
    regret = simulation.advance(2000, ["regret"]).regret
    assert abs(regret.mean() - expected) < 4 * stats.sem(regret) < 0.05
    assert simulation.regret == pytest.approx(regret.sum())


def test_a_claim_on_it_is_an_error_whose_advice_works():
    over, options = runs(st.just(MODEL), episodes=20, agent=Uniform), {"in_expectation": (0, 20)}
    result = judged(lambda e: at_most(e.regret.sum(), 4), over, **options)
    assert (result.verdict, "e.taken(e.run.gaps)" in result.message) == ("error", True)
    result = judged(lambda e: at_most(e.taken(e.run.gaps).sum(), 4), over, "standard", effort=0.02, **options)
    assert result.verdict == "refuted"
    assert result.mean["low"] < 10 < result.mean["high"]


def test_a_claim_for_another_agent_does_not_apply():
    over = runs(st.just(MODEL), episodes=20, agent=Uniform)
    (check,) = claim("c", over=over)(lambda e: at_most(e.regret, 1)).checks
    player = Player(agent=Uniform, file=__file__, name="Uniform")
    result = verdict(replace(check, setting=replace(check.setting, player=player)))
    assert (result.verdict, result.unexpected) == ("not-applicable", False)
