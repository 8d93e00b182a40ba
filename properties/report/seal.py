"""The mark on a page or a plot that linrl wrote: a comment that holds the digest of the rest of the file.

linrl replaces such a file only while the digest is right. Once the user has edited it, it is theirs.
"""

import hashlib
import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

_WORDS = b"Written by linrl: "
_SEAL = re.compile(_WORDS + rb"([0-9a-f]{16,64})")


def _exact_digest(contents: bytes) -> bytes:
    return hashlib.sha256(contents).hexdigest().encode()


def _digest_of_words(contents: bytes) -> bytes:
    """White space is left out, since editors and version control change it unasked."""
    return _exact_digest(b"".join(contents.split()))[:16]


def _png_comment(text: bytes) -> bytes:
    chunk = b"tEXtComment\0" + text
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


def _last_line(contents: bytes) -> int:
    return contents.rstrip(b"\n").rfind(b"\n") + 1


class _Sealing(NamedTuple):
    """For one kind of file: how a text becomes a comment, where that goes, and which digest it holds."""

    comment: Callable[[bytes], bytes]
    place: Callable[[bytes], int]
    digest: Callable[[bytes], bytes]


_BY_SUFFIX = {
    ".md": _Sealing(lambda text: b"\n<!-- %s -->\n" % text, len, _digest_of_words),
    ".html": _Sealing(lambda text: b"<!-- %s -->\n" % text, _last_line, _digest_of_words),
    ".tex": _Sealing(lambda text: b"%% %s\n" % text, _last_line, _digest_of_words),
    ".svg": _Sealing(lambda text: b"<!-- %s -->\n" % text, len, _exact_digest),
    # After everything to which a PDF has an offset, and before a PNG's last chunk.
    ".pdf": _Sealing(lambda text: b"%% %s\n" % text, lambda pdf: pdf.rfind(b"startxref"), _exact_digest),
    ".png": _Sealing(_png_comment, lambda png: len(png) - 12, _exact_digest),
}


def sealed(contents: bytes, suffix: str) -> bytes:
    r"""`contents` with a seal, for a file whose name ends in `suffix`.

    >>> page = sealed(b"# Audit\n", ".md")
    >>> is_intact(page, ".md"), is_intact(page + b"My remark.", ".md")
    (True, False)
    """
    comment, place, digest = _BY_SUFFIX[suffix.lower()]
    at = place(contents)
    return contents[:at] + comment(_WORDS + digest(contents)) + contents[at:]


def has_seal(contents: bytes) -> bool:
    """Whether `contents` were ever sealed, edited since or not."""
    return bool(_SEAL.search(contents))


def is_intact(contents: bytes, suffix: str) -> bool:
    """Whether `contents`, of a file whose name ends in `suffix`, have a seal and are unedited."""
    comment, _, digest = _BY_SUFFIX[suffix.lower()]
    if not (seals := _SEAL.findall(contents)):
        return False
    mark = comment(_WORDS + seals[-1])
    if mark not in contents:  # the line endings may have changed
        mark = mark.strip()
    before, found, after = contents.rpartition(mark)
    return bool(found) and digest(before + after) == seals[-1]
