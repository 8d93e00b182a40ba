"""Which files in a report's folder linrl wrote. Each is known by its contents, so a folder can be copied."""

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from linrl.text import file_name, native

PAGES = ("report.md", "report.html", "report.tex")

_SEAL = re.compile(rb"(?:<!--|%) Written by linrl: ([0-9a-f]{16})(?: -->)?")
_UNSEALED = {
    "report.md": rb"(?s)\A# .*\n## Provenance\s.*\blinrl \d\S*, python \d",
    "report.html": rb"(?s)\A<!doctype html>.*<title>[^<]* \xc2\xb7 linrl</title>",
    "report.tex": rb"(?s)\A\\documentclass.*\\section\*\{Provenance\}.*\blinrl\s\d\S*,\spython\s\d",
    "report.json": rb'\A\{\s*"format": ?\d+,\s*"seed": ?\d+,\s*"profile": ?"\w*",\s*"command"',
}
"""How to know a page from a release that sealed none, and a report.json even if it is cut short."""


def sealed(name: str, page: str) -> str:
    """The page with a comment that holds its digest, so that an edited one counts as the user's."""
    mark = f"Written by linrl: {_digest(page.encode())}"
    if name == "report.md":
        return f"{page}\n<!-- {mark} -->\n"
    body, _, last = page.rstrip("\n").rpartition("\n")
    return f"{body}\n{f'% {mark}' if name == 'report.tex' else f'<!-- {mark} -->'}\n{last}\n"


def in_the_way(folder: Path, names: Iterable[str], listed: Collection[str] = ()) -> Path | None:
    """A file of the user's that writing these would replace. `listed` are those of the folder's report."""
    for name in names:
        path = folder / name
        if os.path.lexists(path.parent) and not path.parent.is_dir():
            return path.parent
        if os.path.lexists(path) and not ours(folder, name, listed):
            return path
    return None


def ours(folder: Path, name: str, listed: Collection[str] = ()) -> bool:
    """A witness that was copied to another name is the user's."""
    try:
        contents = (folder / name).read_bytes() if (folder / name).is_file() else b""
    except OSError:
        return False
    if name in PAGES and (seals := list(_SEAL.finditer(contents))):
        seal = seals[-1]
        return seal[1].decode() == _digest(contents[: seal.start()] + contents[seal.end() :])
    if name in _UNSEALED and re.match(_UNSEALED[name], contents):
        return True
    if name.startswith("proofs/"):
        return bool(contents) if name in listed else b"; Each obligation is proved by" in contents[:200]
    data = _object(contents) if name.endswith(".json") else {}
    if name == "report.json":
        return {"format", "results"} <= data.keys() and "'linrl'" in str(data.get("versions"))
    if name.startswith("closest/"):
        return data.keys() == {"instance", "seed"}
    check = str(data.get("check"))
    names = (f"witnesses/{stem}.json" for stem in (file_name(check), native(check)))
    return "instance" in data and (name in listed or name in names)


def attached(folder: Path, listed: Collection[str]) -> list[str]:
    """The attachments of the folder's report, and witnesses that earlier reports have left there."""
    names = {*listed, *(f"witnesses/{path.name}" for path in folder.glob("witnesses/*.json"))}
    return sorted(name for name in names if ours(folder, name, listed))


def _digest(contents: bytes) -> str:
    """White space is left out, since editors and version control change it unasked."""
    return hashlib.sha256(b"".join(contents.split())).hexdigest()[:16]


def _object(contents: bytes) -> dict[str, Any]:
    try:
        data = json.loads(contents)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
