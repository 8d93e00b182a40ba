"""The toolboxes' arrays, round trips through every format, and the size limits."""

import io
import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.io import savemat

from linrl import InputError, gap_min, optimal_values, read_model, save_model

# The forest of the MDP toolboxes, with three states: wait or cut.
P = np.array([[[0.1, 0.9, 0], [0.1, 0, 0.9], [0.1, 0, 0.9]], [[1, 0, 0]] * 3])
R = np.array([[0.0, 0], [0, 1], [4, 2]])
BY_TRANSITION = np.repeat(R.T[:, :, None], 3, axis=2)


def cell(matrices):
    cells = np.empty(len(matrices), dtype=object)
    for index, matrix in enumerate(matrices):
        cells[index] = matrix
    return cells


def sparse_cell(matrices):
    return cell([sparse.csc_matrix(matrix) for matrix in matrices])


def matlab_order(array):
    return array.transpose(1, 2, 0)


def mat_bytes(**variables):
    savemat(buffer := io.BytesIO(), variables)
    return buffer.getvalue()


def assert_forest(imported):
    assert optimal_values(imported.model).v[0, 0] * imported.reward_scale == pytest.approx(9.81, abs=1e-12)
    assert gap_min(imported.model) * imported.reward_scale == pytest.approx(0.9, abs=1e-12)


@pytest.fixture
def mat(tmp_path):
    return tmp_path / "model.mat"


@pytest.mark.parametrize("p", [P, P.tolist(), list(P), list(map(sparse.csr_array, P)), sparse_cell(P)])
@pytest.mark.parametrize("r", [R, sparse.csr_array(R), BY_TRANSITION, sparse_cell(BY_TRANSITION)])
def test_the_forest_from_pymdptoolbox(p, r):
    assert_forest(read_model((p, r), 5))


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize("p", [matlab_order(P), cell(P), sparse_cell(P)])
@pytest.mark.parametrize(
    "r", [R, R.astype(np.uint8), sparse.csc_array(R), matlab_order(BY_TRANSITION), sparse_cell(BY_TRANSITION)]
)
def test_the_forest_from_matlab(p, r, compressed, mat):
    savemat(mat, {"about": {"title": "forest"}, "P": p, "discount": 0.9, "R": r}, do_compression=compressed)
    assert_forest(read_model(mat, 5))


@pytest.mark.parametrize("p", [P[0], cell(P[:1])])
def test_matlab_drops_the_axis_of_a_single_action(p, mat):
    savemat(mat, {"P": p, "R": np.eye(3)})
    np.testing.assert_allclose(read_model(mat, 1).model.rewards[0, :, 0], [0.1, 0, 0.9])


def test_an_unusual_order_that_alone_fits_is_noted():
    imported = read_model((matlab_order(P), R), 5)
    assert_forest(imported)
    assert "(S,S′,A)" in imported.notes[0]


def test_an_ambiguous_order_is_asked_for(mat):
    p, r = np.array([np.eye(2), np.eye(2)[::-1]]) * 0.5 + [[[0.5, 0]], [[0, 0.5]]], np.eye(2)
    savemat(mat, {"P": p, "R": r})
    for source in [(p, r), mat]:
        with pytest.raises(InputError, match=r"ambiguous: give --axes ASS .* or SAS"):
            read_model(source, 2)
        np.testing.assert_array_equal(read_model(source, 2, axes="SAS").model.transitions[0], p)
        np.testing.assert_array_equal(
            read_model(source, 2, axes="ASS").model.transitions[0], p.swapaxes(0, 1)
        )


def test_float32_is_renormalised_with_a_note():
    imported = read_model((P.astype(np.float32), R / 4), 5)
    np.testing.assert_allclose(imported.model.transitions.sum(axis=-1), 1, rtol=1e-15)
    assert ["renormalised" in note for note in imported.notes] == [True]


@pytest.mark.parametrize(
    ("p", "r", "axes", "cause"),
    [
        (P * [[[1], [1], [1]], [[1], [1], [0.9]]], R, None, "s=2, a=1.* is 0.9"),
        (P * [[[1], [0], [1]], [[1], [1], [1]]], R, None, "s=1, a=0.* is 0"),
        (P + np.array([-0.2, 0.2, 0]), R, None, "s=0, a=0, s′=0.* is -0.1"),
        (P, R * [1, np.nan], None, r"\[0, 1\] is NaN"),
        (P, R.T, None, r"R has shape \(2, 3\)"),
        (P[:, :, :1], R, None, "P has shape"),
        ([P[0], np.eye(2)], R, None, "one .* matrix for each action"),
        (P, R, "SSA", r"not \(S,S′,A\)"),
        (P, R, "XYZ", "should be ASS"),
        ([sparse.csr_array(([1.0], [7], [0, 1]), shape=(1, 1))], [0], None, "damaged sparse"),
    ],
)
def test_real_errors_are_refused_with_their_index(p, r, axes, cause):
    with pytest.raises(InputError, match=cause):
        read_model((p, r), 5, axes=axes)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (mat_bytes(T=P, R=R), r"needs the variables P and R, but the file has \['T', 'R'\]"),
        (mat_bytes(P="text", R=R), "P must hold real numbers"),
        (mat_bytes(P=P * 1j, R=R), "P must hold real numbers"),
        (mat_bytes(P=cell([P[0], cell(P)]), R=R), r"P\{2\} must hold real numbers"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM", "-v7"),
        (b"state,action", "not a MATLAB file"),
    ],
    ids=range(6),
)
def test_a_mat_file_without_a_model_is_refused(contents, cause, mat):
    mat.write_bytes(contents)
    with pytest.raises(InputError, match=cause):
        read_model(mat, 5)


def test_a_damaged_mat_file_is_refused_or_still_a_model(mat):
    whole, refused = mat_bytes(P=sparse_cell(P), R=R), 0
    for place in range(128, len(whole)):
        mat.write_bytes(whole[:place])
        with pytest.raises(InputError):
            read_model(mat, 5)
        mat.write_bytes(whole[:place] + bytes([whole[place] ^ 0x7F]) + whole[place + 1 :])
        try:
            assert read_model(mat, 5).model.states == 3
        except InputError:
            refused += 1
    assert refused


@st.composite
def tables(draw):
    """P (A,S,S′) with exact zeros, and R (S,A) in any units."""
    states, actions = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    weights = draw(arrays(int, (actions, states, states), elements=st.integers(0, 7), fill=st.nothing()))
    weights[..., 0] += weights.sum(axis=-1) == 0
    elements = draw(st.sampled_from([st.floats(0, 1), st.floats(-1e4, 1e4)]))
    rewards = draw(arrays(float, (states, actions), elements=elements, fill=st.nothing()))
    return weights / weights.sum(axis=-1, keepdims=True), rewards


def as_csv(p, r, path, draw):
    label, comma = draw(st.sampled_from([str, lambda n: str(n + 1), "x{}".format])), draw(st.booleans())
    rows = [
        f"{label(s)},{label(a)},{label(t)},{float(p[a, s, t])!r},{float(r[s, a])!r}\n"
        for a, s, t in np.argwhere(p)
    ]
    text = "state,action,next_state,probability,reward\n" + "".join(rows)
    path.write_text(text.replace(",", ";").replace(".", ",") if comma else text)
    return path, None


def as_mat(p, r, path, draw):
    layouts = st.sampled_from([matlab_order, cell, sparse_cell])
    if draw(st.booleans()):
        r = draw(layouts)(np.broadcast_to(r.T[:, :, None], p.shape))
    with path.open("wb") as file:
        savemat(file, {"P": draw(layouts)(p), "R": r}, do_compression=draw(st.booleans()))
    return path, "SSA" if len(p) == p.shape[1] else None


def as_pair(p, r, path, draw):
    layout = draw(st.sampled_from([np.array, list, sparse_cell]))
    return (layout(p), r), "ASS" if layout is np.array and len(p) == p.shape[1] else None


def as_npz(p, r, path, draw):
    with path.open("wb") as file:
        np.savez(file, transitions=p.swapaxes(0, 1), rewards=r)
    return path, None


@pytest.mark.parametrize("write", [as_csv, as_mat, as_pair, as_npz])
@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(table=tables(), horizon=st.integers(1, 4), data=st.data())
def test_what_is_written_is_read_back(write, tmp_path_factory, table, horizon, data):
    (p, r), path = table, tmp_path_factory.getbasetemp() / write.__name__
    source, axes = write(p, r, path, data.draw)
    imported = read_model(source, horizon, axes=axes, rewards="SA" if write is as_npz else None)
    model = imported.model
    assert (model.horizon, model.start[0]) == (horizon, 1)
    np.testing.assert_allclose(model.transitions[-1], p.swapaxes(0, 1), rtol=1e-15)
    # A reward within 1e-10 of [0, 1] is clipped to it.
    rewards = imported.reward_offset + imported.reward_scale * model.rewards[-1]
    np.testing.assert_allclose(rewards, r, rtol=0, atol=1e-10)
    save_model(model, path)
    for name in ("transitions", "rewards", "start"):
        np.testing.assert_array_equal(getattr(read_model(path).model, name), getattr(model, name))


HUGE = 112_000  # HUGE² float64 take 100 GB


def npz_claiming(shape, unpacked=None):
    header, buffer = io.BytesIO(), io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": shape})
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("transitions.npy", "rewards.npy"):
            archive.writestr(name, header.getvalue())
            archive.getinfo(name).file_size = unpacked or header.tell()
    return buffer.getvalue()


def mat_claiming(p, shape, claimed):
    old, new = (struct.pack("<IIii", 5, 8, *dimensions) for dimensions in (shape, claimed))
    return mat_bytes(P=p, R=R).replace(old, new)


def mat_unpacking_to(size):
    whole = mat_bytes(P=cell(P))
    packed = zlib.compress(struct.pack("<II", 14, size) + whole[136:])
    return whole[:128] + struct.pack("<II", 15, len(packed)) + packed + mat_bytes(R=R)[128:]


def chain(states):
    return b"s,a,s',p,r\n" + b"".join(b"%d,0,%d,1,0\n" % (state, state) for state in states)


OVERSIZED = {
    "state 10^9": (chain([0, 10**9]), "line 3: the state '1000000000' is too large"),
    "12,000 states": (chain(range(12_000)), "S=12,000, A=1 is too large"),
    "npz header": (npz_claiming((HUGE, 1, HUGE)), "too large"),
    "npz directory": (npz_claiming((1, 1, 1), 10**11), "unpacks to over"),
    "npz without its data": (npz_claiming((10**4, 1, 10**4)), "shorter than its header"),
    "mat header": (mat_claiming(P[0], (3, 3), (HUGE, HUGE)), "P, .* too large"),
    "mat header in a cell": (mat_claiming(cell(P), (3, 3), (HUGE, HUGE)), r"P\{1\}, .* too large"),
    "mat without its cells": (mat_claiming(cell(P), (1, 2), (1, 10**8)), "2 of its 100000000 cells"),
    "mat compressed": (mat_unpacking_to(2**32 - 8), "unpacks to over"),
    "mat sparse": (mat_bytes(P=cell([sparse.csc_array((HUGE, HUGE))]), R=R), "too large"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_a_model_past_the_limits_is_refused_before_it_is_allocated(name, tmp_path):
    contents, cause = OVERSIZED[name]
    (path := tmp_path / "model").write_bytes(contents)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            read_model(path, 5)
        assert tracemalloc.get_traced_memory()[1] < 2**25
    finally:
        tracemalloc.stop()


def test_sparse_matrices_past_the_limits_are_not_made_dense():
    with pytest.raises(InputError, match="P is too large"):
        read_model(([sparse.eye_array(HUGE)], np.zeros((HUGE, 1))), 5)


def test_nothing_is_unpickled(tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "unpickled").touch, ()

    np.savez(tmp_path / "model.npz", P=np.array([Marker()]), R=R)
    with pytest.raises(InputError, match="pickles are never loaded"):
        read_model(tmp_path / "model.npz", 5)
    assert not (tmp_path / "unpickled").exists()
