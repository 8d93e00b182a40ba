import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from linrl import (
    FiniteMDP,
    HardInstance,
    InputError,
    embed,
    embedding,
    optimal_values,
    read_model,
)
from linrl.factorisation import FactorisationError, rank
from linrl.inspection import inspect

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def tabular(seed, states, actions, horizon, stationary=True, support=2, kinds=None):
    """Each pair copies one of `kinds` rows, which has up to `support` next states."""
    rng, kinds = np.random.default_rng(seed), kinds or states * actions
    rows = np.zeros((1 if stationary else horizon, kinds, states))
    for row in rows.reshape(-1, states):
        np.add.at(row, rng.integers(states, size=support), rng.dirichlet(np.ones(support)))
    kind = rng.permutation(states * actions).reshape(states, actions) % kinds
    rewards = rng.integers(5, size=(horizon, kinds))[:, kind] / 4
    return FiniteMDP(rows[0, kind] if stationary else rows[:, kind], rewards, rng.dirichlet(np.ones(states)))


models = st.builds(
    tabular,
    seed=st.integers(0, 2**32),
    states=st.integers(1, 10),
    actions=st.integers(1, 3),
    horizon=st.integers(1, 4),
    stationary=st.booleans(),
    support=st.sampled_from([1, 2, 12]),
    kinds=st.none() | st.integers(1, 8),
)


def assert_same(embedded, model):
    assert_allclose(embedded.transitions, model.transitions, rtol=0, atol=1e-12)
    assert_allclose(embedded.rewards, model.rewards, rtol=0, atol=1e-12)
    assert_array_equal(embedded.start, model.start)
    assert_allclose(optimal_values(embedded).v, optimal_values(model).v, rtol=0, atol=1e-10)


def span(mixture):
    return np.linalg.matrix_rank(mixture.features.reshape(-1, mixture.dimension))


@seeded
@given(models)
def test_the_factorisation_is_the_same_model_at_its_rank(model):
    linear = embed(model, "lsvi-ucb")
    assert_same(linear, model)
    assert linear.dimension == rank(model)


@seeded
@given(models)
def test_one_hot_features_give_the_same_model(model):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(embedding, "SOLVER_ROWS", 0)
        linear, description = embedding.embedding(model, "lsvi-ucb")
    assert_same(linear, model)
    assert "one-hot" in description
    assert (np.sort(linear.features, axis=-1) == np.eye(linear.dimension)[-1]).all()


def test_a_solver_that_fails_leaves_one_hot_features(monkeypatch):
    def fail(_):
        raise FactorisationError("stalled")

    monkeypatch.setattr(embedding, "factorise", fail)
    assert embed(tabular(0, 4, 3, 2, kinds=7), "lsvi-ucb").dimension == 7


@seeded
@given(models)
def test_the_transition_basis_gives_the_same_model_and_no_next_state_away(model):
    mixture = embed(model, "ucrl-vtr")
    assert_same(mixture, model)
    assert span(mixture) == mixture.dimension
    assert (mixture.features.any(axis=-1).sum(axis=-1) >= min(2, model.states)).all()


def test_the_transition_basis_does_not_say_which_action_leads_where():
    model = tabular(0, 12, 3, 2, support=1)
    swapped = FiniteMDP(model.transitions[:, :, ::-1], model.rewards)
    assert_array_equal(embed(model, "ucrl-vtr").features, embed(swapped, "ucrl-vtr").features)


@seeded
@given(models)
def test_inspection_predicts_the_norms_of_both_embeddings(model):
    measured = [a for name in ("lsvi-ucb", "ucrl-vtr") for a in inspect(embed(model, name)).assumptions]
    for predicted, real in zip(inspect(model).assumptions, measured, strict=True):
        assert (predicted.dimension, predicted.holds, real.holds) == (real.dimension, True, True)
        for bracket, norm in zip(predicted.bounds, real.bounds, strict=True):
            assert bracket.limit == pytest.approx(norm.limit)
            assert bracket.attained - 1e-9 <= norm.attained <= norm.at_most <= bracket.at_most + 1e-9


@seeded
@given(st.integers(0, 2**32), st.integers(2, 20), st.lists(st.sampled_from([-3, 0.01, 1, 50]), min_size=2))
def test_a_user_s_basis_gives_the_same_model_whatever_its_scale(seed, states, scales):
    rng = np.random.default_rng(seed)
    kernels = rng.dirichlet(np.ones(states), (len(scales), states, 2))
    transitions = np.tensordot(rng.dirichlet(np.ones(len(scales)), 3), kernels, 1)
    model = FiniteMDP(transitions, rng.random((3, states, 2)))
    basis = np.concatenate([kernels * np.reshape(scales, (-1, 1, 1, 1)), np.zeros_like(kernels[:1])])
    mixture = embed(model, "ucrl-vtr", basis)
    assert_same(mixture, model)
    assert_allclose(
        mixture.features * np.abs(basis).max() / np.abs(mixture.features).max(), np.moveaxis(basis, 0, -1)
    )


SMALL = tabular(0, 3, 2, 2)
TRUE = SMALL.transitions[0]


@pytest.mark.parametrize(
    ("basis", "cause"),
    [
        ([TRUE], "true kernel alone"),
        ([TRUE, 2 * TRUE], "true kernel alone"),
        ([np.ones_like(TRUE), np.zeros_like(TRUE)], r"not a mixture of the basis.* at h=0, s=\d"),
        (TRUE, r"should be \(d, S=3, A=2, S=3\)"),
        ([TRUE, TRUE * np.nan], "NaN"),
        (np.zeros((0, 3, 2, 3)), "empty"),
        ("uniform", "real numbers"),
    ],
)
def test_a_bad_basis_is_refused(basis, cause):
    with pytest.raises(InputError, match=cause):
        embed(SMALL, "ucrl-vtr", basis)


def test_a_model_with_features_keeps_them():
    hard = HardInstance(horizon=3, dimension=2, delta=1 / 16, signs=[[1], [-1], [1]])
    for model, algorithm in [(hard.linear(), "lsvi-ucb"), (hard.mixture(), "ucrl-vtr")]:
        assert embed(model, algorithm) is model
        with pytest.raises(InputError, match="a basis is for ucrl-vtr on a tabular model"):
            embed(model, algorithm, [TRUE])


@pytest.mark.parametrize(
    ("name", "horizon", "algorithm", "basis", "cause"),
    [
        ("Taxi", 200, "lsvi-ucb", None, "H·S·A·S′ is 300,000,000"),
        ("Taxi", 20, "lsvi-ucb", None, r"one-hot .* H·d²·\(d\+S·A\) is .* shorten the horizon"),
        ("Taxi", 20, "ucrl-vtr", None, "d is 11,310.* give a basis"),
        ("Taxi", 2, "ucrl-vtr", np.broadcast_to(0.0, (100, 500, 6, 500)), "S·A·S′·d is 150,000,000"),
        ("FrozenLake8x8", 20, "ucrl-vtr", None, r"at d=924: H·d²·\(d\+S·A\)"),
    ],
)
def test_a_model_past_a_limit_is_refused_before_its_arrays_exist(name, horizon, algorithm, basis, cause):
    model = read_model(f"gym:{name}", horizon).model
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            embed(model, algorithm, basis)
        assert tracemalloc.get_traced_memory()[1] < 5 * model.transitions[0].nbytes
    finally:
        tracemalloc.stop()
