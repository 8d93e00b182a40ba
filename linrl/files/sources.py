"""Read a model from a file, a Gymnasium environment or a pair of arrays, by the reader for each."""

import os
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from linrl.arrays import whole
from linrl.errors import InputError, ModelWarning
from linrl.files.matlab import read_mat
from linrl.files.npz import read_npz
from linrl.files.tabular import Imported, ReadOptions, Start
from linrl.files.toolbox import from_toolbox
from linrl.files.transition_list.reader import read_csv
from linrl.models import MDP
from linrl.text import printable


def read_model(
    source: object,
    horizon: int | None = None,
    *,
    start: Start = None,
    axes: str | None = None,
    rewards: str | None = None,
    outcome: str | int | None = None,
) -> Imported:
    """Read and validate a model, with notes on whatever had to change.

    `source` is a path (.npz, .mat or CSV), "gym:ID", a Gymnasium environment or a pymdptoolbox pair
    (P, R). `horizon` is needed if the source has none, and else must agree with it. `start` is a state or
    a distribution. `axes` is the order of P's axes in a toolbox model: "ASS", "SAS", "SSA", "NSA", or "SA"
    for a table of next states. `rewards` names the axes of an array of rewards, such as "SAS". Arrays that
    fit two layouts with different results are refused without them. `outcome` picks a CSV file's model.
    """
    if horizon is not None:
        horizon = whole("the horizon", horizon, least=1)
    request = ReadOptions(horizon, start, axes, rewards, outcome)
    if hasattr(source, "unwrapped") or (isinstance(source, str) and source.startswith("gym:")):
        from linrl.files.gym.reader import from_gym

        environment = source.removeprefix("gym:") if isinstance(source, str) else source
        return from_gym(environment, _numbered(request))
    if isinstance(source, tuple | list) and len(source) == 2:
        return from_toolbox(source[0], source[1], _numbered(request))
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"cannot read a model from a {type(source).__name__}: "
            "give a path, 'gym:ID', a Gymnasium environment or a pair (P, R)"
        )
    try:
        return _read_file(Path(source), request)
    except OSError as error:
        raise InputError(f"{source}: cannot read the model: {error.strerror or error}") from None
    except MemoryError:
        raise InputError(f"{source}: the model does not fit in this machine's memory") from None
    except InputError as error:
        raise type(error)(f"{source}: {error}") from None


def load_model(
    source: object,
    horizon: int | None = None,
    *,
    start: Start = None,
    axes: str | None = None,
    rewards: str | None = None,
    outcome: str | int | None = None,
) -> MDP:
    """The model of `read_model`, without its reward units. Each note is issued as a `ModelWarning`.

    source, horizon, start, axes, rewards, outcome: as for `read_model`.

    A toolbox pair (P, R), with two states and three actions:

    >>> stay, swap = [[1, 0], [0, 1]], [[0, 1], [1, 0]]
    >>> model = load_model(([stay, swap, stay], [[0, 0, 0], [1, 0, 0.5]]), horizon=4)
    >>> model.horizon, model.states, model.actions
    (4, 2, 3)
    """
    imported = read_model(source, horizon, start=start, axes=axes, rewards=rewards, outcome=outcome)
    for note in imported.notes:
        warnings.warn(printable(note), ModelWarning, stacklevel=2)
    return imported.model


def _read_file(path: Path, request: ReadOptions) -> Imported:
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise InputError("not a regular file: save the model to one first")
    with path.open("rb") as file:
        head = file.read(16)
    if not head:
        raise InputError("the file is empty")
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        raise InputError("workbooks are not read: save the sheet as CSV")
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_npz(path, _numbered(request))
    if suffix in (".npz", ".npy"):
        raise InputError("not an .npz archive; write a model with numpy.savez or linrl.save_model")
    if suffix == ".mat" or head.startswith((b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT")):
        return read_mat(path, _numbered(request))
    return read_csv(path, request)


def _numbered(request: ReadOptions) -> ReadOptions:
    """With the start's number as the command line gives it, for the sources whose states have no names."""
    with suppress(ValueError):
        return replace(request, start=int(request.start)) if isinstance(request.start, str) else request
    return request
