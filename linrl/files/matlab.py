"""MATLAB `.mat` files with the MDPtoolbox's variables P and R, measured before they are loaded."""

import math
import os
import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from linrl.errors import InputError
from linrl.files.limits import require_entries, require_unpacked
from linrl.files.tabular import Imported, ReadOptions
from linrl.files.toolbox import from_toolbox

_NAMES = ("P", "R")
_HEADER_BYTES = 128
_CHUNK = 2**14

# The codes of the MAT-file format, level 5: data types, array classes and an array flag.
_NUMBER_TYPES, _COMPRESSED = {1, 2, 3, 4, 5, 6, 7, 9, 12, 13}, 15
_CELL, _SPARSE, _NUMERIC = 1, 5, range(5, 16)
_COMPLEX = 0x800


def read_mat(path: Path, request: ReadOptions) -> Imported:
    """The model in the MATLAB file at `path`, read as `request` says."""
    with path.open("rb") as file:
        try:
            variables = _variables(file)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # scipy's parser and zlib raise many kinds
            raise InputError(
                f"not a MATLAB file, or a truncated or damaged one ({error}): save('-v7', …) writes one"
            ) from None
    imported = from_toolbox(variables["P"], variables["R"], request, matlab=True)
    if isinstance(start := request.start, int):
        return imported.noting(f"states count from 0, so the start is MATLAB's state {start + 1}")
    return imported


def _variables(file: BinaryIO) -> dict[str, Any]:
    from scipy.io import matlab

    version, _ = matlab.matfile_version(file)
    if version == 2:
        raise InputError("MATLAB's v7.3 format is not read: write it with save('model.mat', 'P', 'R', '-v7')")
    listing = matlab.whosmat(file)
    names = [name for name, _, _ in listing]
    if not set(names).issuperset(_NAMES):
        raise InputError(f"a MATLAB model needs the variables P and R, but the file has {names}")
    for name, shape, _ in listing:
        if name in _NAMES:
            require_entries(f"{name}, of shape {shape},", math.prod(shape))
    if version == 1:
        _measure(file, names)
    return matlab.loadmat(file, variable_names=_NAMES, spmatrix=False)


def _measure(file: BinaryIO, names: list[str]) -> None:
    """A cell array's shape says nothing of its contents, but each variable's tag gives its bytes."""
    file.seek(_HEADER_BYTES - 2)
    order = "<" if file.read(2) == b"IM" else ">"
    total = 0
    for name in names:
        kind, size = struct.unpack(order + "II", file.read(8))
        if name not in _NAMES:
            file.seek(size, os.SEEK_CUR)
            continue
        require_unpacked(total + size)
        body = memoryview(file.read(size))
        if kind == _COMPRESSED:
            _, size = struct.unpack(order + "II", zlib.decompressobj().decompress(body[:_CHUNK], 8))
            require_unpacked(total + size)
            body = memoryview(zlib.decompressobj().decompress(body, 8 + size))[8:]
        total += size
        _require_matrix(name, body, order)


def _require_matrix(name: str, body: memoryview, order: str, *, in_cell: bool = False) -> None:
    """Check what scipy trusts: it allocates whatever a header claims, and crashes on an unknown type."""
    if not body:
        raise InputError(f"{name} is empty")
    parts = _elements(body, order)
    (_, flags), (_, dimensions), _ = islice(parts, 3)
    (flags_word,) = struct.unpack_from(order + "I", flags)
    kind, shape = flags_word & 0xFF, struct.unpack(f"{order}{len(dimensions) // 4}i", dimensions)
    require_entries(f"{name}, of shape {shape},", entries := math.prod(shape))
    arrays = 3 if kind == _SPARSE else 1  # a sparse matrix has its row and column indices too
    if kind == _CELL and not in_cell:
        cells = 0
        for cells, (_, cell) in enumerate(parts, start=1):
            _require_matrix(f"{name}{{{cells}}}", cell, order, in_cell=True)
        if cells != entries:
            raise ValueError(f"{name} has {cells} of its {entries} cells")
    elif kind not in _NUMERIC or flags_word & _COMPLEX:
        raise InputError(f"{name} must hold real numbers")
    elif [stored in _NUMBER_TYPES for stored, _ in islice(parts, 4)] != [True] * arrays:
        raise ValueError(f"the numbers of {name} cannot be read")


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """The type and bytes of each data element. One of up to four bytes shares its eight with its tag."""
    while data:
        kind, size = struct.unpack_from(order + "II", data)
        kind, size, first = (kind & 0xFFFF, kind >> 16, 4) if kind >> 16 else (kind, size, 8)
        if first + size > len(data):
            raise ValueError("an array is shorter than its header says")
        yield kind, data[first : first + size]
        data = data[(first + size + 7) // 8 * 8 :]
