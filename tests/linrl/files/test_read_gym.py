import sys
from functools import cache

import gymnasium
import numpy as np
import pytest

from linrl import FiniteMDP, HardInstance, InputError, gap_min, optimal_values, read_model, to_gym


def latest(name):
    return f"{name}-v{gymnasium.envs.registration.find_highest_version(None, name)}"


def values(imported):
    """V* at the first step, in the source's own units."""
    model = imported.model
    return optimal_values(model).v[0] * imported.reward_scale + model.horizon * imported.reward_offset


def planner(table):
    """Backward induction straight on Gymnasium's table, where an episode simply stops."""

    @cache
    def value(state, steps):
        if not steps:
            return 0
        return max(
            sum(p * (reward + (0 if end else value(to, steps - 1))) for p, to, reward, end in outcomes)
            for outcomes in table[state].values()
        )

    return value


class Tabled(gymnasium.Env):
    def __init__(self, table, actions=1):
        self.P, self.initial_state_distrib = table, np.eye(len(table))[0]
        self.observation_space = gymnasium.spaces.Discrete(len(table))
        self.action_space = gymnasium.spaces.Discrete(actions)


@pytest.mark.parametrize(
    ("horizon", "value", "gap"), [(10, 0.041406289692, 1 / 2187), (20, 0.199132700835, 50 / 1594323)]
)
def test_frozen_lake_has_its_known_value_and_gap(horizon, value, gap):
    imported = read_model("gym:FrozenLake-v1", horizon)
    assert (imported.model.states, imported.model.actions, imported.notes) == (16, 4, ())
    assert values(imported)[0] == pytest.approx(value, abs=1e-12)
    assert gap_min(imported.model) == pytest.approx(gap, rel=1e-10)


@pytest.mark.parametrize("horizon", [5, 14, 40])
@pytest.mark.parametrize(
    ("name", "options"),
    [("FrozenLake8x8", {}), ("CliffWalking", {}), ("CliffWalking", {"is_slippery": True}), ("Taxi", {})],
)
def test_values_agree_with_a_planner_that_stops_at_termination(name, options, horizon):
    environment = gymnasium.make(latest(name), **options)
    core, imported = environment.unwrapped, read_model(environment, horizon)
    np.testing.assert_allclose(imported.model.start, core.initial_state_distrib, rtol=1e-14)
    starts, value = np.flatnonzero(core.initial_state_distrib), planner(core.P)
    np.testing.assert_allclose(values(imported)[starts], [value(s, horizon) for s in starts], atol=1e-10)


@pytest.mark.parametrize(("name", "states", "value"), [("CliffWalking", 48, -13), ("Taxi", 500, 7.93)])
def test_nothing_is_paid_after_termination_although_rewards_are_rescaled(name, states, value):
    imported = read_model(f"gym:{latest(name)}", 50)
    assert imported.model.states == states
    assert imported.model.start @ values(imported) == pytest.approx(value)
    assert gap_min(imported.model) * imported.reward_scale == pytest.approx(1)
    assert ["absorbing" in imported.notes[0], "rescaled" in imported.notes[1]] == [True, True]


def test_a_state_in_which_only_some_episodes_end_keeps_its_table():
    table = {0: {0: [(0.5, 1, -2, True), (0.5, 1, -2, False)]}, 1: {0: [(1, 1, 3, False)]}}
    imported = read_model(Tabled(table), 4)
    np.testing.assert_allclose(values(imported), [-2 + 0.5 * 9, 12, 0], atol=1e-12)
    assert any("added state, 2" in note for note in imported.notes)


def test_an_episode_that_starts_at_the_goal_goes_on_as_in_gymnasium():
    imported = read_model(f"gym:{latest('CliffWalking')}", 6, start="47")
    assert imported.model.start @ values(imported) == pytest.approx(-1)


def test_duplicate_next_states_add_up():
    np.testing.assert_allclose(read_model("gym:FrozenLake-v1", 1).model.transitions[0, 0, 0, 0], 2 / 3)


def test_an_id_an_object_and_its_core_are_one_model():
    environment = gymnasium.make("FrozenLake-v1")
    named = read_model("gym:FrozenLake-v1", 3).model
    for source in (environment, environment.unwrapped, "gym:FrozenLake"):
        model = read_model(source, 3).model
        np.testing.assert_array_equal(model.transitions, named.transitions)
        np.testing.assert_array_equal(model.rewards, named.rewards)


def test_a_time_limit_below_the_horizon_is_noted():
    (truncation,) = read_model(gymnasium.make("FrozenLake-v1"), 101).notes
    assert "after 100 steps" in truncation


@pytest.mark.parametrize(
    "model",
    [
        HardInstance(3, 2, 1 / 16, [[1], [-1], [1]]).mixture(),
        FiniteMDP(np.full((2, 3, 2), 0.5), np.full((4, 2, 3), 0.25), [0.25, 0.75]),
    ],
)
def test_our_own_environments_read_back(model):
    environment = gymnasium.wrappers.RecordEpisodeStatistics(to_gym(model))
    for name in ("transitions", "rewards", "start"):
        np.testing.assert_array_equal(getattr(read_model(environment).model, name), getattr(model, name))
    assert read_model(environment, model.horizon, start=1).model.start[1] == 1
    with pytest.raises(InputError, match="horizon given is 9"):
        read_model(environment, 9)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("Nowhere-v1", {}, "`Nowhere` doesn't exist"),
        ("FrozenLake-v0", {}, "FrozenLake-v1"),
        ("CartPole-v1", {}, "no transition table"),
        ("Blackjack-v1", {}, "no transition table"),
        ("FrozenLake-v1", {"horizon": None}, "--horizon"),
        ("FrozenLake-v1", {"start": 16}, "from 0 to 15"),
        ("FrozenLake-v1", {"horizon": 10**6}, "too large"),
    ],
)
def test_an_unusable_id_is_refused_with_the_cause(name, options, cause):
    with pytest.raises(InputError, match=f"gym:{name}: .*{cause}"):
        read_model(f"gym:{name}", **{"horizon": 3} | options)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({}, r"P\[0\]\[0\] is missing"),
        ({0: [(1, 0, 0)]}, "should list"),
        ({0: [(1, -1, 0, False)]}, "leads to state -1"),
        ({0: [(1, 0, np.nan, False)]}, "reward nan"),
        ({0: [(1.5, 0, 0, False), (-0.5, 0, 0, False)]}, "probability 1.5"),
        ({0: [(0.5, 0, 0, False)]}, "s=0, a=0.* is 0.5"),
        ({0: [(0, 0, 0, False)]}, "s=0, a=0.* is 0"),
    ],
)
def test_a_faulty_table_is_refused_with_the_index(row, cause):
    with pytest.raises(InputError, match=f"Tabled: .*{cause}"):
        read_model(Tabled({0: row}), 2)


def test_dynamics_outside_the_table_are_refused():
    with pytest.raises(InputError, match="fickle"):
        read_model(gymnasium.make(latest("Taxi"), fickle_passenger=True), 2)


def test_an_environment_without_a_start_distribution_needs_one():
    environment = Tabled({0: {0: [(1, 0, 1, False)]}})
    del environment.initial_state_distrib
    with pytest.raises(InputError, match="--start"):
        read_model(environment, 2)
    assert values(read_model(environment, 2, start=0)) == [2]


def test_an_id_imports_no_module(tmp_path, monkeypatch):
    (tmp_path / "named_in_an_id.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="cannot name a module"):
        read_model("gym:named_in_an_id:FrozenLake-v1", 2)
    assert "named_in_an_id" not in sys.modules


def test_a_missing_gymnasium_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(InputError, match=r"install linrl\[gym\]"):
        read_model("gym:FrozenLake-v1", 2)
