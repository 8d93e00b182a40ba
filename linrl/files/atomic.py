"""Write a file so that a reader, or a crash, sees the old contents or the new and never a part."""

import os
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from linrl.errors import InputError


def write_atomically(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Replace `path` by `data` (text as UTF-8), creating its folders. A symbolic link is followed."""
    # File names that are not valid Unicode reach text as lone surrogates.
    contents = data.encode("utf-8", "backslashreplace") if isinstance(data, str) else data
    try:
        target = Path(os.path.realpath(path))
    except ValueError:
        raise InputError(f"cannot write {path}: this system or locale does not allow the name") from None
    temporary = target.parent / f".{uuid4().hex}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"cannot write {path}: it is not a regular file")
        with suppress(FileExistsError):  # a file in a folder's place: opening gives the clearer message
            target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            temporary.unlink()
