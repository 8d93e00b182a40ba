"""The orders of P's axes, and tables of next states."""

from itertools import product

import numpy as np
import pytest
from scipy.io import savemat

from linrl import InputError, read_model

FROM_USUAL = {"SAS": (0, 1, 2), "ASS": (1, 0, 2), "SSA": (0, 2, 1), "NSA": (2, 0, 1)}


@pytest.mark.parametrize("order", FROM_USUAL)
@pytest.mark.parametrize("permutations", [False, True])
def test_any_order_is_read_rightly_or_asked_for(order, permutations):
    rng, unasked = np.random.default_rng(0), 0
    for states, actions in product((1, 2, 3, 4), repeat=2):
        moves = rng.dirichlet(np.ones(states), (states, actions))
        if permutations:  # their columns sum to 1 too
            moves = np.stack([rng.permutation(np.eye(states)) for _ in range(actions)], axis=1)
        pay = rng.random(moves.shape)
        source = moves.transpose(FROM_USUAL[order]), pay.transpose(FROM_USUAL[order])
        models = [read_model(source, 2, axes=order).model]
        try:
            models.append(read_model(source, 2).model)
            unasked += 1
        except InputError as error:
            assert f"{order} for" in str(error)  # noqa: PT017
        for model in models:
            np.testing.assert_allclose(model.transitions[0], moves)
            np.testing.assert_allclose(model.rewards[0], (moves * pay).sum(axis=-1))
    assert unasked


def test_a_ring_could_turn_either_way(value):
    p = np.stack([np.eye(3), np.roll(np.eye(3), 1, axis=1).T], axis=-1), [[0, 0], [1, 1], [0, 0]]
    with pytest.raises(InputError, match=r"--axes SSA .* or NSA"):
        read_model(p, 2)
    assert (value(read_model(p, 2, axes="NSA")), value(read_model(p, 2, axes="SSA"))) == (1, 0)


def test_a_table_of_next_states(tmp_path, value):
    table, rewards, path = [[0, 1], [-1, 0]], [[0.25, 0], [1, 0]], tmp_path / "model.npz"
    np.savez(path, transitions=table, rewards=rewards)
    for source in (path, (table, rewards)):
        assert [value(read_model(source, horizon)) for horizon in (1, 2, 3)] == [0.25, 1, 1.25]
    assert value(read_model((table, [[-1, -1], [-1, -1]]), 5)) == -2
    savemat(mat := tmp_path / "model.mat", {"P": table, "R": rewards})
    with pytest.raises(InputError, match="MATLAB counts from 1"):
        read_model(mat, 2)
    assert value(read_model(mat, 2, axes="SA")) == 1


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ([[0, 2], [1, 0]], r"P\[0, 1\] is 2"),
        ([[0, -2], [1, 0]], r"P\[0, 1\] is -2"),
        ([[0, 0.5, 1], [1, 0, 1]], r"P\[0, 1\] is 0.5"),
        ([[0, 1], [1, 0]], "ambiguous: .* SA for a table"),
    ],
)
def test_a_doubtful_table_is_refused(table, cause):
    with pytest.raises(InputError, match=cause):
        read_model((table, [0, 1]), 2)
