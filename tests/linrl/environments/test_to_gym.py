import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from scipy.stats import binom

from linrl import FiniteMDP, InputError, read_model, to_gym

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "horizon"),
    [
        ("linear.npz", None),
        ("mixture.npz", None),
        ("tabular.npz", None),
        ("forest.csv", 5),
        ("forest.csv", 1),
    ],
)
def test_gymnasium_s_checker_has_no_complaint(name, horizon):
    check_env(to_gym(read_model(SAMPLES / name, horizon).model))


def test_episodes_follow_the_model_s_law():
    rng = np.random.default_rng(0)
    transitions = rng.dirichlet(np.ones(3), (2, 3, 2))
    transitions[1, 0, 1] = [0, 0, 1]
    model = FiniteMDP(transitions, rng.random((2, 3, 2)), [0.2, 0.5, 0.3])
    environment, starts, moves = to_gym(model), np.zeros(3), np.zeros(transitions.shape)
    environment.reset(seed=0)
    for actions in rng.integers(2, size=(10_000, 2)):
        state, info = environment.reset()
        starts[state] += 1
        for step, action in enumerate(actions):
            assert info == {"step": step}
            arrival, reward, terminated, truncated, info = environment.step(action)
            assert (reward, terminated, truncated) == (model.rewards[step, state, action], step == 1, False)
            moves[step, state, action, arrival] += 1
            state = arrival
    for counts, law in [(starts, model.start), (moves, transitions)]:
        low, high = binom.interval(1 - 1e-8, counts.sum(axis=-1, keepdims=True), law)
        assert ((low <= counts) & (counts <= high)).all()


def test_only_a_model_whose_steps_are_alike_has_a_table():
    table = to_gym(read_model(SAMPLES / "forest.csv", 5).model).P
    assert table[1] == {0: [(0.1, 0, 0, False), (0.9, 2, 0, False)], 1: [(1, 0, 0.25, False)]}
    assert not hasattr(to_gym(read_model(SAMPLES / "tabular.npz").model), "P")
    assert not hasattr(to_gym(FiniteMDP(np.ones((1, 1, 1)), [[[0]], [[1]]])), "P")


def test_misuse_is_refused():
    environment = to_gym(read_model(SAMPLES / "forest.csv", 1).model)
    with pytest.raises(gymnasium.error.ResetNeeded):
        environment.step(0)
    environment.reset()
    with pytest.raises(InputError, match="from 0 to 1"):
        environment.step(-1)
    environment.step(0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        environment.step(0)
    with pytest.raises(InputError, match="not a str"):
        to_gym("forest.csv")


def test_a_missing_gymnasium_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    with pytest.raises(InputError, match=r"linrl\[gym\]"):
        to_gym(read_model(SAMPLES / "tabular.npz").model)
