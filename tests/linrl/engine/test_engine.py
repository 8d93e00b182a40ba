"""Blocks, regret, randomness, saved states and whole runs."""

import math
import tracemalloc
from types import SimpleNamespace

import numba.core.caching
import numpy as np
import pytest
from numpy.testing import assert_allclose

from linrl.engine import FIELDS, AgentSimulation, Simulation, base, run
from linrl.engine.chance import fill_uniforms, thresholds
from linrl.errors import InputError
from linrl.jit import compiled
from linrl.models import FiniteMDP
from linrl.planning import optimal_values, policy_values
from tests.linrl.engine.test_engine_models import both, known, linear, mixture, task_for


def scripted(plan, **extras):
    return SimpleNamespace(plan=plan, observe=lambda *_: None, **extras)


def assert_exact_regret(model, block):
    best = optimal_values(model).v[0]
    for q, states, actions, regret in zip(block.q, block.states, block.actions, block.regret, strict=True):
        policy = q.argmax(axis=-1)
        policy[np.arange(model.horizon), states[:-1]] = actions
        assert regret == pytest.approx((best - policy_values(model, policy).v[0])[states[0]], abs=1e-13)
    assert len(set(block.regret)) > model.states  # so the policy changed


@pytest.mark.parametrize(("build", "beta"), [(linear, 2), (mixture, 20)])  # wide enough to explore
def test_regret_is_that_of_the_planner(build, beta):
    model = build(actions=3)
    block = Simulation(model, task_for(model, beta=beta)).advance(300, FIELDS)
    assert_exact_regret(model, block)
    history = block.states, (block.actions + 1) % 3
    replay = Simulation(model, task_for(model, beta=beta)).advance(300, FIELDS, history)
    assert np.array_equal(replay.actions, history[1])
    assert_exact_regret(model, replay)


def test_an_agents_own_actions_are_taken_and_charged():
    source, rng = linear(), np.random.default_rng(0)
    model = FiniteMDP(source.transitions[0], source.rewards, source.start)  # one layer for every step
    agent = scripted(lambda: rng.random((3, 4, 2)).tolist(), act=lambda step, state: (step + state) % 2)
    block = AgentSimulation(model, task_for(source), agent).advance(200, FIELDS)
    assert np.array_equal(block.actions, (np.arange(3) + block.states[:, :-1]) % 2)
    assert block.estimate is None
    played = policy_values(model, (np.arange(3)[:, None] + np.arange(4)) % 2)
    errors = block.regret - (optimal_values(model).v - played.v)[0, block.states[:, 0]]
    assert abs(errors.mean()) < 4 * errors.std() / np.sqrt(200) < 0.1
    replay = AgentSimulation(model, task_for(source), agent).advance(
        200, FIELDS, (block.states, block.actions)
    )
    assert_exact_regret(model, replay)


@both
def test_the_total_regret_is_correctly_rounded(build):
    model = build()
    simulation = Simulation(model, task_for(model))
    regrets = simulation.advance(100_000, ["regret"]).regret
    assert simulation.regret == math.fsum(regrets) != regrets.cumsum()[-1]


@both
@pytest.mark.parametrize("beta", [None, 1.5])
def test_cutting_and_restoring_a_run_changes_no_bit(build, beta, tmp_path):
    model = build()
    task = task_for(model, beta=beta, seed=5)
    uncut, cut = Simulation(model, task), Simulation(model, task)
    whole = uncut.advance(9000, FIELDS)
    for n, fields in [(1, FIELDS), (0, FIELDS), (6, ()), (1017, FIELDS), (3000, ["q"]), (4976, FIELDS)]:
        done = cut.episodes
        block = cut.advance(n, fields)
        assert block.first == done + 1
        for name in FIELDS:
            expected = getattr(whole, name)[done : done + n] if name in fields else None
            assert np.array_equal(getattr(block, name), expected)
        np.savez(tmp_path / "state.npz", **cut.state())
        cut = Simulation(model, task)
        cut.advance(3)
        with np.load(tmp_path / "state.npz") as state:
            cut.restore(state)
    for name, array in uncut.state().items():
        assert np.array_equal(cut.state()[name], array)


def test_a_state_of_format_1_still_restores():
    model = known([[[1], [1]]], [[1, 0]], 2)
    sample = {"format": 1, "episodes": 5, "regret": [2, 0], "sums": [[[9], [5]], [[4], [0]]]}
    sample["errors"] = np.zeros((2, 2, 1))
    simulation = Simulation(model, task_for(model, beta=1))
    simulation.restore(sample)
    block = simulation.advance(1, ["q"])
    assert (block.first, simulation.regret) == (6, 2)
    assert block.q[0, 0, 0, 1] == pytest.approx(5 / 9 + 1 / 3)
    with pytest.raises(InputError, match="format is 2"):
        simulation.restore(sample | {"format": 2})
    with pytest.raises(InputError, match="another kind of run"):
        Simulation(linear(), task_for(linear())).restore(sample)


def test_the_draws_are_splitmix64_for_ever():
    def splitmix(seed, index):
        z = (seed + index * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    assert splitmix(0, 1) == 0xE220A8397B1DCDAF
    for seed, first in [(0, 1), (2**64 - 1, 10**12)]:
        draws = np.empty((3, 4))
        fill_uniforms(np.array([seed], dtype=np.uint64), first, draws[..., None])
        for (i, step), draw in np.ndenumerate(draws):
            assert draw == (splitmix(splitmix(splitmix(seed, 1), first + i), step + 1) >> 11) / 2**53


def test_no_draw_picks_a_state_of_probability_zero():
    cuts = thresholds(np.array([0, 0.3, 0, 0.7 - 1e-11, 0]))
    assert [(cuts <= u).sum() for u in (0, cuts[1], 1 - 2**-53)] == [1, 3, 3]


@both
def test_states_are_drawn_with_the_models_probabilities(build):
    model, n = build(), 200_000
    block = Simulation(model, task_for(model, beta=30)).advance(n, ["states", "actions"])
    counts = np.zeros(model.transitions.shape)
    np.add.at(counts, (np.arange(3), block.states[:, :-1], block.actions, block.states[:, 1:]), 1)
    for seen, p in [(counts, model.transitions), (np.bincount(block.states[:, 0]), model.start)]:
        mean = seen.sum(axis=-1, keepdims=True) * p
        assert (np.abs(seen - mean) <= 6 * np.sqrt(mean) + 12).all()  # Bernstein: 3e-8 for each cell


def test_a_run_summarises_its_simulation():
    model, calls = mixture(), []
    options = {"delta": 0.2, "ridge": 2.0, "seed": 3}
    summary = run(model, "ucrl-vtr", 5000, clip=False, progress=calls.append, **options)
    block = Simulation(model, task_for(model, **options), clip=False).advance(5000, ["regret", "beta"])
    assert (summary.episodes, summary.ridge, summary.beta) == (5000, 2, block.beta[-1])
    assert (summary.checkpoints[0], summary.checkpoints[-1], summary.curve[-1]) == (1, 5000, summary.regret)
    assert_allclose(summary.curve, block.regret.cumsum()[summary.checkpoints - 1], rtol=1e-12)
    assert calls == sorted(set(calls))
    assert calls[-1] == 5000
    assert run(model, "ucrl-vtr", 1).checkpoints.tolist() == [1]


@pytest.mark.parametrize(("build", "algorithm"), [(linear, "lsvi-ucb"), (mixture, "ucrl-vtr")])
def test_memory_is_flat_in_the_number_of_episodes(build, algorithm, monkeypatch):
    monkeypatch.setattr(base, "RADII", 2**10)  # so that the shorter run fills this buffer too

    def peak(episodes):
        tracemalloc.start()
        try:
            run(build(), algorithm, episodes)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    run(build(), algorithm, 1)
    assert peak(1_000_000) < 1.1 * peak(100_000)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((-1,), "number of episodes"),
        ((1, ["gram"]), "'gram' is not a field"),
        ((2, (), ([[0] * 4], [[0] * 3])), "shape"),
        ((1, (), ([[0, 0, 0, 4]], [[0] * 3])), "states must be"),
        ((1, (), ([[0] * 4], [[0, -1, 0]])), "actions must be"),
    ],
)
def test_a_bad_request_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        Simulation(linear(), task_for(linear())).advance(*arguments)


@pytest.mark.parametrize("other", [mixture(), linear(states=3), linear(horizon=2)])
def test_a_task_for_another_model_is_refused(other):
    with pytest.raises(InputError, match="another kind or size"):
        Simulation(linear(), task_for(other))


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        (scripted(lambda: np.zeros((4, 2))), "shape"),
        (scripted(lambda: "high"), "not an array"),
        (scripted(lambda: np.full((3, 4, 2), np.nan)), "NaN"),
        (scripted(lambda: np.zeros((3, 4, 2)), act=lambda *_: -1), "act"),
    ],
)
def test_a_malformed_answer_is_refused(agent, message):
    with pytest.raises(InputError, match=f"episode 1 .*{message}"):
        AgentSimulation(linear(), task_for(linear()), agent).advance(1)


def test_compiling_needs_no_writable_directory(monkeypatch):
    def refuse(_):
        raise PermissionError

    def double(x):
        return 2 * x

    monkeypatch.setattr(numba.core.caching._CacheLocator, "ensure_cache_path", refuse)
    kernel = compiled(double)
    assert (kernel(21), kernel.stats.cache_path) == (42, None)
