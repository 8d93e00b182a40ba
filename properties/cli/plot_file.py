"""The file of `linrl run --plot`. It carries its own digest, by which a later run knows that it may go."""

import hashlib
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from tempfile import TemporaryFile

from linrl import InputError

SUFFIXES = (".png", ".svg", ".pdf")
_LARGEST = 2**24
"""More bytes than any plot has."""


def check(path: Path) -> None:
    """Refuse a `path` that cannot be written, or that holds a file of the user's, and leave it as it is."""
    target = Path(os.path.realpath(path))
    try:
        with suppress(FileNotFoundError):
            found = target.stat()
            if not S_ISREG(found.st_mode):
                raise InputError(f"cannot write {path}: it is not a regular file")
            if found.st_size and (found.st_size > _LARGEST or not _ours(target.read_bytes())):
                raise InputError(
                    f"cannot write {path}: it would replace a file that is not a plot as linrl left it. "
                    "Remove that, or give --plot another name"
                )
        target.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=target.parent).close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


def write(path: Path, image: bytes) -> None:
    """Write `image` to `path`, marked as linrl's."""
    from linrl.files import write_atomically

    check(path)  # a file may have come during the run
    mark = _mark(image, hashlib.sha256(image).hexdigest().encode())
    # Before a PNG's last chunk, and after everything to which a PDF has an offset.
    place = {b"\x89PNG": len(image) - 12, b"%PDF": image.rfind(b"startxref")}.get(image[:4], len(image))
    write_atomically(path, image[:place] + mark + image[place:])


def _mark(image: bytes, digest: bytes) -> bytes:
    """A comment in the image's format."""
    text = b"Written by linrl: " + digest
    if image.startswith(b"\x89PNG"):
        chunk = b"tEXtComment\0" + text
        return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return (b"%% %s\n" if image.startswith(b"%PDF") else b"<!-- %s -->\n") % text


def _ours(contents: bytes) -> bool:
    return any(
        hashlib.sha256(contents.replace(_mark(contents, digest), b"")).hexdigest().encode() == digest
        for digest in re.findall(rb"Written by linrl: ([0-9a-f]{64})", contents)[-1:]
    )
