"""Which files in a report's folder linrl wrote, and so may replace.

A page is known by its `seal`. Data has no place for one, and is known by its shape. Either way a folder can
be copied, since only the contents count.
"""

import json
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from linrl.text import file_name, native
from properties.report import seal
from properties.report.pages import PAGES

_UNSEALED = {
    "report.md": rb"(?s)\A# .*\n## Provenance\s.*\blinrl \d\S*, python \d",
    "report.html": rb"(?s)\A<!doctype html>.*<title>[^<]* \xc2\xb7 linrl</title>",
    "report.tex": rb"(?s)\A\\documentclass.*\\section\*\{Provenance\}.*\blinrl\s\d\S*,\spython\s\d",
    "report.json": rb'\A\{\s*"format": ?\d+,\s*"seed": ?\d+,\s*"profile": ?"\w*",\s*"command"',
}
"""How to know a page from a release that sealed none, and a report.json even if it is cut short."""


def in_the_way(folder: Path, names: Iterable[str], listed: Collection[str] = ()) -> Path | None:
    """A file of the user's that writing `names` in `folder` would replace. `listed` is as for `ours`."""
    for name in names:
        path = folder / name
        if os.path.lexists(path.parent) and not path.parent.is_dir():
            return path.parent
        if os.path.lexists(path) and not ours(folder, name, listed):
            return path
    return None


def ours(folder: Path, name: str, listed: Collection[str] = ()) -> bool:
    """Whether linrl wrote the file `name` in `folder`, whose report refers to the files `listed`.

    A witness that was copied to another name is the user's.
    """
    try:
        contents = (folder / name).read_bytes() if (folder / name).is_file() else b""
    except OSError:
        return False
    if name in PAGES and seal.has_seal(contents):
        return seal.is_intact(contents, Path(name).suffix)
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
    """linrl's files among those `listed` by the report in `folder`, and witnesses left by earlier reports."""
    names = {*listed, *(f"witnesses/{path.name}" for path in folder.glob("witnesses/*.json"))}
    return sorted(name for name in names if ours(folder, name, listed))


def _object(contents: bytes) -> dict[str, object]:
    try:
        data = json.loads(contents)
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
