"""The shapes of an archive's rewards."""

import zipfile
from itertools import product

import numpy as np
import pytest

from linrl import FiniteMDP, InputError, ModelWarning, load_model, read_model, save_model

AXES = {"HSA": "hsa", "SA": "sa", "SAS": "sat", "HSAS": "hsat", "S": "s", "next": "t", "SS": "st", "HS": "hs"}
AXES |= {"AS": "as", "ASS": "ast", "SSA": "sta"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.npz"


def saved(path, layout, sizes, *, stepped=False):
    """Save random rewards in a layout, and return their means (H,S,A), summed term by term."""
    rng, sizes = np.random.default_rng(0), dict(zip("hsat", (*sizes, sizes[1]), strict=True))
    shape = tuple(sizes.values())
    transitions = rng.dirichlet(np.ones(shape[1]), shape[:3] if stepped else shape[1:3])
    rewards, means = rng.random([sizes[axis] for axis in AXES[layout]]), np.zeros(shape[:3])
    np.savez(path, transitions=transitions, rewards=rewards)
    for index, probability in np.ndenumerate(np.broadcast_to(transitions, shape)):
        means[index[:3]] += probability * rewards[tuple(index["hsat".index(axis)] for axis in AXES[layout])]
    return means


@pytest.mark.parametrize("stepped", [False, True])
@pytest.mark.parametrize("layout", [layout for layout in AXES if layout not in ("S", "next")])
def test_a_shape_that_fits_one_layout_is_read(layout, stepped, path):
    means = saved(path, layout, (4, 3, 2), stepped=stepped)
    imported = read_model(path, None if stepped or layout.startswith("HSA") else 4)
    np.testing.assert_allclose(imported.model.rewards, means)
    assert bool(imported.notes) == (layout not in ("HSA", "SA", "SAS", "HSAS"))


@pytest.mark.parametrize("layout", AXES)
def test_any_layout_can_be_named_where_all_sizes_agree(layout, path):
    means = saved(path, layout, (2, 2, 2))
    imported = read_model(path, 2, rewards=layout)
    np.testing.assert_allclose(imported.model.rewards, means)
    assert imported.notes == ()


@pytest.mark.parametrize(
    ("layout", "horizon", "advice"),
    [
        ("HSA", 2, "--rewards SAS"),
        ("HSA", None, "--rewards SAS"),
        ("SAS", 5, "--rewards ASS"),
        ("SA", 5, "--rewards SS"),
        ("S", 5, "--rewards next"),
    ],
)
def test_a_shape_that_fits_two_layouts_is_refused_with_the_option(layout, horizon, advice, path):
    means = saved(path, layout, (horizon or 2, 2, 2))
    with pytest.raises(InputError, match=f"ambiguous: give --rewards {layout} .*{advice} "):
        read_model(path, horizon)
    np.testing.assert_allclose(read_model(path, horizon, rewards=layout).model.rewards, means)


def test_a_saved_model_is_not_ambiguous(path):
    means = saved(path, "HSA", (2, 2, 2))
    save_model(read_model(path, rewards="HSA").model, path)
    np.testing.assert_allclose(read_model(path).model.rewards, means)
    assert read_model(path).notes == ()
    with pytest.raises(InputError, match="horizon given is 5"):
        read_model(path, 5)


@pytest.mark.parametrize("stepped", [False, True])
@pytest.mark.parametrize("sizes", list(product((1, 2, 3), repeat=3)))
def test_what_was_saved_opens_at_any_sizes_even_without_its_comment(sizes, stepped, path):
    rng = np.random.default_rng(0)
    model = FiniteMDP(rng.dirichlet(np.ones(sizes[1]), sizes[1 - stepped :]), rng.random(sizes))
    save_model(model, path)
    for comment in (None, b""):
        with zipfile.ZipFile(path, "a") as archive:
            archive.comment = archive.comment if comment is None else comment
        opened = load_model(path)
        np.testing.assert_allclose(opened.transitions, model.transitions, rtol=1e-15)
        np.testing.assert_array_equal(opened.rewards, model.rewards)


def test_load_model_warns_of_each_note(path):
    np.savez(path, transitions=np.ones((1, 2, 1)), rewards=[[0, 5]])
    with pytest.warns(ModelWarning, match="rescaled") as caught:
        load_model(path, 3)
    assert [warning.filename for warning in caught] == [__file__]


def test_readings_that_agree_need_no_note_and_a_last_axis_of_one_is_dropped(path, value):
    np.savez(path, transitions=np.full((2, 2, 2), 0.5), rewards=np.full((2, 2, 2), 0.25))
    assert read_model(path, 2).notes == ()
    np.savez(path, transitions=np.full((2, 3, 2), 0.5), rewards=[[1], [0]])
    assert value(read_model(path, 2, rewards="S")) == 1.5


@pytest.mark.parametrize(
    ("rewards", "axes", "cause"),
    [
        (np.zeros(5), None, r"shape \(5,\), but should be .*\(S,A,S′\).* S=3 and A=2"),
        (np.eye(3), None, "ambiguous: give --rewards SS .* or --rewards HS"),
        (np.zeros((3, 2)), "SAS", r"should be \(S,A,S′\), with"),
        (np.zeros((3, 2)), "XYZ", "should be one of HSA"),
        (np.zeros((4, 3, 2, 3)), None, "horizon given is 3, but the model's is 4"),
        (np.full((3, 2, 3), np.nan), None, r"rewards\[0, 0, 0\] is NaN"),
    ],
)
def test_other_shapes_are_refused(rewards, axes, cause, path):
    np.savez(path, transitions=np.full((3, 2, 3), 1 / 3), rewards=rewards)
    with pytest.raises(InputError, match=cause):
        read_model(path, 3, rewards=axes)


def test_the_option_is_refused_where_it_would_be_ignored():
    for source in ("gym:FrozenLake-v1", (np.ones((1, 1, 1)), [0])):
        with pytest.raises(InputError, match="--rewards is for"):
            read_model(source, 3, rewards="S")
