"""Wrappers with dynamics of their own, and environments that hold arrays."""

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers import (
    Autoreset,
    RecordEpisodeStatistics,
    TimeLimit,
    TransformAction,
    TransformObservation,
    TransformReward,
)
from scipy import sparse

from linrl import InputError, read_model, to_gym

# Action 0 stays, and action 1 moves one state on with probability 1/2.
MOVES = np.stack([np.eye(3), [[0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0, 1]]], axis=1)
PAY = np.array([0.0, 0, 1])


def lake():
    return gymnasium.make("FrozenLake-v1", is_slippery=False)


def holding(environment, **attributes):
    return type("Holder", (gymnasium.Wrapper,), attributes)(environment)


def scaled(environment, factor):
    table = environment.get_wrapper_attr("P")
    rows = {
        s: [[(p, t, factor * r, end) for p, t, r, end in row] for row in table[s].values()] for s in table
    }
    return holding(environment, P={s: dict(enumerate(row)) for s, row in rows.items()})


class Matrices(gymnasium.Env):
    action_space = gymnasium.spaces.Discrete(2)
    transition_matrix, reward_matrix, initial_state_dist, horizon = MOVES, PAY, np.eye(3)[0], None

    def initial_state(self):
        return self.np_random.choice(3, p=self.initial_state_dist)

    def reward(self, state, action, to):
        return self.reward_matrix[(state, action, to)[: np.ndim(self.reward_matrix)]]

    def transition(self, state, action):
        return self.np_random.choice(3, p=self.transition_matrix[state, action])


def matrices(**attributes):
    return type("Custom", (Matrices,), attributes)()


def said(imported):
    return "\n".join(imported.notes)


def test_the_outermost_table_counts_at_any_depth(value):
    environment = RecordEpisodeStatistics(scaled(TimeLimit(scaled(lake(), 2), 50), 3))
    imported = read_model(environment, 6)
    assert value(imported) == 6


def free_step(self, action):
    return 0, 1.0, False, False, {}


def patched(inner):
    outer = gymnasium.Wrapper(inner)
    outer.step = lambda action: free_step(outer, action)
    return outer


@pytest.mark.parametrize(
    "wrap",
    [
        lambda inner: TransformReward(inner, abs),
        lambda inner: TransformObservation(inner, lambda state: 0, inner.observation_space),
        lambda inner: TransformAction(inner, lambda action: 0, inner.action_space),
        Autoreset,
        patched,
        lambda inner: type("TimeLimit", (gymnasium.Wrapper,), {"step": free_step})(inner),
        lambda inner: holding(inner, P=copy.deepcopy(inner.get_wrapper_attr("P")), step=free_step),
        lambda inner: holding(inner, P=np.eye(2), step=free_step),
        lambda inner: holding(inner, reset=lambda self: (14, {})),
    ],
)
def test_a_wrapper_that_may_change_an_episode_is_refused_by_name(wrap):
    wrapper = wrap(scaled(lake(), 2))
    for environment in (wrapper, RecordEpisodeStatistics(wrapper)):
        with pytest.raises(InputError, match=f"leave out what {type(wrapper).__name__} may do"):
            read_model(environment, 6)


def test_a_wrapper_that_changes_nothing_is_passed_over(value):
    assert value(read_model(holding(scaled(lake(), 2), P=np.eye(2), label="mine"), 6)) == 2


def test_a_subclass_that_replaces_the_step_is_refused():
    subclass = type("Generous", (type(lake().unwrapped),), {"step": free_step})
    with pytest.raises(InputError, match="Generous replaces the step"):
        read_model(subclass(), 6)
    with pytest.raises(InputError, match="Generous replaces the step"):
        read_model(scaled(subclass(), 2), 6)


@pytest.mark.parametrize(("method", "cause"), [("step", "replaces the step"), ("reset", "has a reset")])
def test_so_is_a_subclass_of_our_own_environment(method, cause):
    model = read_model(lake(), 6).model
    subclass = type("Generous", (type(to_gym(model)),), {method: free_step})
    with pytest.raises(InputError, match=f"Generous {cause}"):
        read_model(subclass(model), 6)


def test_a_copy_of_the_start_does_not_vouch_for_a_reset(value):
    start, reset = lake().unwrapped.initial_state_distrib.copy(), lambda self: (14, {})
    wrapper = holding(lake(), initial_state_distrib=start, reset=reset)
    subclass = type("Late", (type(lake().unwrapped),), {"reset": reset})
    for environment, name in (wrapper, "Holder"), (holding(subclass(), initial_state_distrib=start), "Late"):
        with pytest.raises(InputError, match=f"{name} has a reset"):
            read_model(environment, 1)
    assert value(read_model(wrapper, 1, start=14)) == 1
    assert value(read_model(holding(lake(), initial_state_distrib=np.eye(16)[14], reset=reset), 1)) == 1


def test_a_wrapper_may_change_the_start_and_the_states(value):
    assert value(read_model(holding(lake(), initial_state_distrib=np.eye(16)[14]), 1)) == 1
    small = holding(lake(), P=[[[(1, 1, 0, False)]], [[(1, 1, 1, False)]]])
    with pytest.raises(InputError, match="has 16 states, but the model has 2: give a start"):
        read_model(small, 3)
    assert value(read_model(small, 3, start=0)) == 2
    restarted = holding(lake(), P=scaled(lake(), 2).P, reset=lambda self: (14, {}))
    with pytest.raises(InputError, match=r"Holder has a reset\(\) of its own"):
        read_model(restarted, 3)
    assert value(read_model(restarted, 3, start=14)) == 2


@pytest.mark.parametrize(
    ("attributes", "wanted"),
    [
        ({}, 0.25),
        ({"reward_matrix": np.array([[0.25, 0], [0, 0], [0, 0]])}, 0.75),
        ({"reward_matrix": np.broadcast_to(PAY, (3, 2, 3))}, 0.75),
        ({"initial_state_dist": [0, 0.5, 0.5]}, 2.125),
        ({"transition_matrix": MOVES.swapaxes(0, 1)}, 0.25),
        ({"transition_matrix": [sparse.csr_array(MOVES[:, action]) for action in (0, 1)]}, 0.25),
        ({"transition_matrix": np.stack([MOVES] * 3)}, 0.25),
        ({"horizon": np.inf}, 0.25),
        ({"initial_state": lambda self: 2}, 3),
    ],
)
def test_arrays_on_an_environment(attributes, wanted, value):
    assert value(read_model(TimeLimit(matrices(**attributes), 9), 3)) == wanted


def test_the_horizon_and_the_reading_of_rewards_by_state(value):
    environment = matrices(horizon=3)
    assert value(read_model(environment)) == 0.25  # its reward() says which state pays
    assert value(read_model(environment, rewards="next")) == 0.75
    with pytest.raises(InputError, match="--rewards next"):
        read_model(holding(environment, reward_matrix=4 * PAY))
    assert value(read_model(holding(environment, reward_matrix=4 * PAY), rewards="S")) == 1
    assert "after 2 steps" in said(read_model(TimeLimit(environment, 2)))


def test_equal_sizes_need_the_order(value):
    moves, pay = np.tile([[0.75, 0.25], [1, 0]], (2, 1, 1)), np.broadcast_to([0.0, 1], (2, 2, 2))
    environment = matrices(transition_matrix=moves, reward_matrix=pay, initial_state_dist=[0, 1])
    with pytest.raises(InputError, match=r"give --axes SAS .* or ASS"):
        read_model(environment, 2)
    assert value(read_model(environment, 2, axes="SAS")) == 0.5
    assert value(read_model(environment, 2, axes="ASS")) == 0.25


@pytest.mark.parametrize(
    "attributes",
    [
        {"terminal": lambda self, state, steps: state == 1 or steps >= 3},
        {"is_terminal": lambda self, state: state == 1},
        {"terminal_states": {1}},
        {"terminal_states": np.array([False, True, False])},
    ],
)
def test_nothing_is_paid_after_a_terminal_state(attributes, value):
    assert value(read_model(matrices(reward_matrix=-np.ones((3, 2)), **attributes), 3)) == -1.75


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"horizon": 5}, "horizon given is 3, but the model's is 5"),
        ({"goal_cell": (0, 2)}, "may end early, by goal_cell"),
        ({"terminal": lambda self, state, steps: steps == 2}, "by their number of steps"),
        ({"reward": lambda self, *_: 0}, r"own reward\(\) pays 0 at s=2"),
        ({"transition": lambda self, *_: 0}, r"own transition\(\)"),
        ({"observation_matrix": np.ones((3, 1))}, "look alike"),
        ({"reward_matrix": None}, "no reward_matrix"),
        ({"reward_matrix": np.zeros(7)}, r"reward_matrix has shape \(7,\)"),
        ({"transition_matrix": np.eye(3)}, r"transition_matrix has shape \(3, 3\)"),
        ({"transition_matrix": MOVES[:, :1]}, "has 2 actions"),
        ({"transition_matrix": MOVES / 2}, "is 0.5"),
        ({"initial_state_dist": None}, "--start"),
        ({"initial_state": lambda self: self.np_random.integers(2)}, r"own initial_state\(\)"),
        ({"terminal_states": [0]}, "start in a terminal state"),
    ],
)
def test_unusable_arrays_are_refused(attributes, cause):
    with pytest.raises(InputError, match=f"Custom: .*{cause}"):
        read_model(matrices(**attributes), 3)
