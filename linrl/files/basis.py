"""A user's basis kernels for UCRL-VTR, from an `.npy` file or an `.npz` archive of one array."""

import os
from pathlib import Path

import numpy as np

from linrl.embedding import MAX_FEATURES
from linrl.errors import InputError

__all__ = ["read_basis"]


def read_basis(path: str | os.PathLike[str]) -> np.ndarray:
    """The array at `path`, as stored; `embed` checks it against a model. Nothing is unpickled."""
    try:
        stored = np.load(Path(path), mmap_mode="r", allow_pickle=False)
        if isinstance(stored, np.ndarray):
            return stored
        with stored:
            if len(stored.files) != 1:
                raise InputError(f"{path}: a basis is one array (d,S,A,S′), but the keys are {stored.files}")
            if stored.zip.infolist()[0].file_size > 8 * MAX_FEATURES + 2**16:  # with room for the header
                raise InputError(f"{path}: the basis is too large: the limit is {MAX_FEATURES:,} entries")
            return np.asarray(stored[stored.files[0]])
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot read the basis: {error.strerror or error}") from None
    except Exception:  # zipfile, zlib and numpy's header parser each raise their own
        raise InputError(f"{path}: the basis is not an intact .npy or .npz file of numbers") from None
