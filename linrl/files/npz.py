"""Models as `.npz` archives, told apart by their keys, measured before unpacking and never pickled."""

import io
import math
import os
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy

from linrl.arrays import real, whole
from linrl.errors import InputError
from linrl.files.atomic import write_atomically
from linrl.files.limits import require_entries, require_size, require_unpacked
from linrl.files.next_states import from_next_states
from linrl.files.orders import distribution_rows
from linrl.files.rewards import mean_rewards
from linrl.files.tabular import Imported, ReadOptions, agreed_horizon, from_arrays, start_distribution
from linrl.files.toolbox import from_toolbox
from linrl.models import MDP, FiniteMDP, LinearMDP, LinearMixtureMDP

FORMAT = 1

_KEYS = {
    # kind: its required keys, its optional keys
    "linear": (("features", "measures", "reward_weights"), ("start", "measure_bound")),
    "mixture": (("features", "weights", "rewards"), ("start", "weight_bound")),
    "tabular": (("transitions", "rewards"), ("start",)),
    "pymdptoolbox": (("P", "R"), ("start",)),
}
_CLASSES: dict[str, type[MDP]] = {"linear": LinearMDP, "mixture": LinearMixtureMDP, "tabular": FiniteMDP}
_HEADER_BYTES = 2**14
_COMMENT = b"linrl.save_model"
"""The archive's comment, which says that its rewards are (H,S,A) whatever else their shape fits."""
_SAVED_KEYS = ["format.npy", "transitions.npy", "rewards.npy", "start.npy"]
"""Some tabular files of format 1 have no comment. `save_model` compressed these members, in this order."""


def read_npz(path: Path, request: ReadOptions) -> Imported:
    """The model in the archive at `path`, read as `request` says."""
    horizon = request.horizon
    kind, arrays, ours = _unpack(path, horizon)
    start = arrays.pop("start", None) if request.start is None else request.start
    if kind == "pymdptoolbox":
        return from_toolbox(arrays["P"], arrays["R"], replace(request, start=start))
    if kind == "tabular":
        return _tabular(arrays["transitions"], arrays["rewards"], replace(request, start=start), saved=ours)
    request.allow()
    if "measure_bound" in arrays:
        arrays["measure_bound"] = arrays["measure_bound"].tolist()
    if start is not None and arrays["features"].ndim:
        arrays["start"] = start_distribution(start, len(arrays["features"]))
    model = _CLASSES[kind](**arrays)
    agreed_horizon(horizon, model.horizon)
    return Imported(model)


def _tabular(stored: np.ndarray, rewards: np.ndarray, request: ReadOptions, *, saved: bool) -> Imported:
    """The transitions have a fixed order. So have the rewards, if `save_model` wrote them."""
    request.allow("rewards")
    transitions = real("transitions", stored)
    if transitions.ndim == 2:
        square = transitions.shape[0] == transitions.shape[1]
        if square and transitions.dtype.kind not in "iu" and distribution_rows(transitions).all():
            raise InputError(
                f"transitions has shape {transitions.shape} and rows that sum to 1: for the probabilities of "
                "one action, save it as (S,1,S′); for a table of next states, save it as integers"
            )
        return from_next_states("transitions", transitions, rewards, request)
    notes: list[str] = []
    # Malformed transitions are left for `from_arrays` to name.
    if transitions.size and transitions.ndim in (3, 4) and transitions.shape[-3] == transitions.shape[-1]:
        layout = request.rewards
        if layout is None and saved and rewards.shape[1:] == transitions.shape[-3:-1]:
            layout = "HSA"
        rewards, notes = mean_rewards("rewards", rewards, transitions, request.horizon, layout)
    return from_arrays(transitions, rewards, request.start, request.horizon).noting(*notes)


def save_model(model: MDP, path: str | os.PathLike[str]) -> None:
    """Write `model` to exactly `path`, atomically."""
    keys = [_KEYS[name][0] for name, kind in _CLASSES.items() if isinstance(model, kind)]
    if not keys:
        raise InputError(f"cannot save a {type(model).__name__}: it is not a tabular, linear or mixture MDP")
    arrays = {key: getattr(model, key) for key in (*keys[0], "start")}
    if isinstance(model, FiniteMDP) and model.transitions.strides[0] == 0:
        arrays["transitions"] = model.transitions[0]
    if isinstance(model, LinearMDP) and model.measure_bound != "repaired":
        arrays["measure_bound"] = model.measure_bound
    if isinstance(model, LinearMixtureMDP):
        arrays["weight_bound"] = model.weight_bound
    buffer = io.BytesIO()
    np.savez_compressed(buffer, format=FORMAT, **arrays)
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.comment = _COMMENT
    write_atomically(path, buffer.getvalue())


def _unpack(path: Path, horizon: int | None) -> tuple[str, dict[str, Any], bool]:
    """The kind of model, its arrays if their headers show that they fit, and whether linrl saved them."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {member.filename.removesuffix(".npy"): member for member in archive.infolist()}
            require_unpacked(sum(member.file_size for member in members.values()))
            if "format" in members:
                _shape(archive, members["format"])
                _require_format(_array(archive, members.pop("format")))
            kind = _kind(set(members))
            shapes = {key: _shape(archive, member) for key, member in members.items()}
            _require_model_size(kind, shapes, horizon)
            arrays = {key: _array(archive, member) for key, member in members.items()}
            return kind, arrays, _was_saved(archive)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib and numpy's header parser each raise their own
        raise InputError(f"the .npz archive is truncated or damaged ({error})") from None


def _was_saved(archive: zipfile.ZipFile) -> bool:
    compressed = all(member.compress_type == zipfile.ZIP_DEFLATED for member in archive.infolist())
    return archive.comment == _COMMENT or (compressed and archive.namelist() == _SAVED_KEYS)


def _shape(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> tuple[int, ...]:
    # zipfile bounds what it unpacks at a time only for the two methods that numpy writes.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{member.filename} is not compressed as numpy.savez_compressed does it")
    with archive.open(member) as file:
        head = io.BytesIO(file.read(_HEADER_BYTES))
    read_header = npy.read_array_header_1_0 if npy.read_magic(head) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(head)
    if dtype.hasobject:
        raise InputError("it holds an array of Python objects, and pickles are never loaded")
    require_entries(f"{member.filename}, of shape {shape},", math.prod(shape))
    if math.prod(shape) * dtype.itemsize > member.file_size:
        raise ValueError(f"{member.filename} is shorter than its header says")
    return shape


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> np.ndarray:
    with archive.open(member) as file:
        return npy.read_array(file, allow_pickle=False)


def _require_format(stored: np.ndarray) -> None:
    version = whole("format", stored.item() if stored.ndim == 0 else stored, least=1)
    if version > FORMAT:
        raise InputError(f"the file has format {version}, but this linrl reads up to {FORMAT}: upgrade linrl")


def _require_model_size(kind: str, shapes: dict[str, tuple[int, ...]], horizon: int | None) -> None:
    """Small factors can multiply out to a huge model. Malformed shapes are left for the model to name."""
    match kind, shapes:
        case "linear", {"features": (states, actions, _), "measures": (steps, _, _)}:
            require_size(states, actions, steps, stationary=False)
        case "mixture", {"features": (states, actions, _, _), "weights": (steps, _)}:
            require_size(states, actions, steps, stationary=False)
        case "tabular", {"transitions": (*stepped, states, actions, _)}:
            require_size(states, actions, stepped[0] if stepped else horizon, stationary=not stepped)


def _kind(keys: set[str]) -> str:
    for name, (required, optional) in _KEYS.items():
        if keys.issuperset(required):
            if unknown := sorted(keys.difference(required, optional)):
                raise InputError(
                    f"unknown keys {unknown}: a {name} model has {', '.join(required)} "
                    f"and optionally {', '.join(optional)}"
                )
            return name
    wanted = "; ".join(f"a {name} model needs {', '.join(required)}" for name, (required, _) in _KEYS.items())
    raise InputError(f"the keys {sorted(keys)} are not those of a model: {wanted}")
