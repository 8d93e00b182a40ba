"""The columns of a transition list, from text as people and spreadsheets save it."""

import csv
import json
import math
import re
import unicodedata
from array import array
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from linrl.arrays import Floats
from linrl.errors import InputError

TEXT_BYTES = 2**28
_TITLE_LINES = 100

_HEADERS = {
    # Written without letter case, spaces or punctuation; a prime is spelt out.
    "state": "state idstatefrom statefrom fromstate from currentstate source s",
    "action": "action idaction a",
    "next state": "nextstate idstateto stateto tostate to statenext next newstate target stateprime sprime "
    "snext nexts s2",
    "probability": "probability prob transitionprobability p",
    "reward": "reward r",
}
_ROLES = {name: role for role, names in _HEADERS.items() for name in names.split()}
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*((?!\1)[.,]\d*)?")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_ACCOUNTING = re.compile(r"\((\d[^()]*)\)|(\d.*)-")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum):?", re.IGNORECASE)


@dataclass
class Column:
    """Each distinct text once, in order of appearance, and for each row the position of its text."""

    role: str
    texts: dict[str, int] = field(default_factory=dict)
    rows: array = field(default_factory=lambda: array("i"))


@dataclass
class Sheet:
    columns: dict[str, Column]
    lines: array
    delimiter: str
    ignored: list[str]
    totals: list[int] = field(default_factory=list)

    def fault(self, column: Column, text: str, cause: str) -> InputError:
        """The error for the first line on which `column` has `text`."""
        line = self.lines[column.rows.index(column.texts[text])]
        return InputError(f"line {line}: the {column.role} {text[:40]!r} {cause}")

    def numbers(self, role: str) -> Floats:
        """A column's values. 1,234 and 1.234 are read by the decimal mark of the file's other numbers."""
        column, mark, values = self.columns[role], self._decimal_mark(), []
        for text in column.texts:
            signed = _signed(text)
            either = role == "reward" and _EITHER.fullmatch(signed)
            if either and mark is None:
                ungrouped = re.sub("[.,]", "", signed)
                raise self.fault(column, text, f"is ambiguous: write {ungrouped}, or {signed}0 for a decimal")
            value = _number(signed, grouped=role == "reward" and not (either and mark and mark in text))
            if not math.isfinite(value):
                raise self.fault(column, text, "is not a finite number")
            values.append(value)
        return np.array(values)[column.rows]

    def _decimal_mark(self) -> str | None:
        rewards = [_signed(text) for text in self.columns["reward"].texts]
        plain = [text for text in rewards if not _EITHER.fullmatch(text)]
        plain += self.columns["probability"].texts
        last = {text: max(".,", key=text.rfind) for text in plain}
        marks = {mark for text, mark in last.items() if text.count(mark) == 1}
        if not marks and self.delimiter != ";" and not any("," in text for text in rewards):
            return "."
        return marks.pop() if len(marks) == 1 else None


def read_table(path: Path) -> Sheet:
    if path.stat().st_size > TEXT_BYTES:
        raise InputError(f"the file is too large: the limit for text is {TEXT_BYTES >> 20} MiB")
    with path.open("rb") as raw:
        encoding = json.detect_encoding(raw.read(4))
    with path.open(encoding=encoding, errors="backslashreplace") as file:
        line, delimiter, header = _header(file)
        places = {_role(name): place for place, name in enumerate(header) if _role(name)}
        ignored = [name for name in header if name and not _role(name)]
        table = Sheet({role: Column(role) for role in _HEADERS}, array("i"), delimiter, ignored)
        reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
        try:
            for row in reader:
                _add(table, line + reader.line_num, _cells(row), header, places)
        except csv.Error as error:
            raise InputError(f"line {line + reader.line_num}: {error}; is a quote left open?") from None
    if not table.lines:
        raise InputError(f"there are no transitions below the header on line {line}")
    return table


def tidy(text: str) -> str:
    """`text` without padding, and with one spelling of spaces, accents and the minus sign."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")).strip()


def _cells(row: list[str]) -> list[str]:
    cells = [tidy(cell) for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _role(name: str) -> str | None:
    return _ROLES.get(re.sub(r"[\W_]", "", re.sub("['′’]$", "prime", name.casefold())))


def _header(file: TextIO) -> tuple[int, str, list[str]]:
    """The number, delimiter and cells of the first line that names every column."""
    cause = "no header was found"
    for line, text in enumerate(islice(file, _TITLE_LINES), start=1):
        for delimiter in ",;\t| ":
            cells = _cells(next(csv.reader([text[:10_000]], delimiter=delimiter, skipinitialspace=True), []))
            roles = [role for role in map(_role, cells) if role]
            missing = [role for role in _HEADERS if role not in roles]
            if not missing and len(roles) == len(_HEADERS):
                return line, delimiter, cells
            if not missing:
                cause = f"line {line}: the header has two columns for the {max(roles, key=roles.count)}"
            elif len(missing) <= 2:
                cause = f"line {line}: the header has no column for the {' or the '.join(missing)}"
    raise InputError(
        f"{cause}; a model is an .npz file, a .mat file, "
        "or a CSV file with the columns state,action,next_state,probability,reward"
    )


def _add(table: Sheet, line: int, cells: list[str], header: list[str], places: dict[str | None, int]) -> None:
    if not cells or cells == header or (cells[0].startswith(("#", "```")) and len(cells) < len(_HEADERS)):
        return
    if len(cells) > len(header):
        hint = ": quote a number that has a decimal comma" if table.delimiter == "," else ""
        raise InputError(f"line {line} has {len(cells)} cells, but the header has {len(header)}{hint}")
    cells += [""] * (len(header) - len(cells))
    if _TOTAL.fullmatch(cells[0]) and not (cells[places["action"]] or cells[places["next state"]]):
        table.totals.append(line)
        return
    for role, column in table.columns.items():
        if not (text := cells[places[role]]):
            raise InputError(f"line {line}: the {role} is missing")
        column.rows.append(column.texts.setdefault(text, len(column.texts)))
    table.lines.append(line)


def _signed(text: str) -> str:
    """An accountant's (300) or 300- as -300."""
    return f"-{match[1] or match[2]}" if (match := _ACCOUNTING.fullmatch(text)) else text


def _number(text: str, *, grouped: bool) -> float:
    """A decimal, a fraction or a percentage, or else NaN. If `grouped`, it may have thousands separators."""
    if grouped and (match := _THOUSANDS.fullmatch(text)):
        text = text.replace(match[1], "")
    numerator, slash, denominator = re.sub("%$", "/100", text.replace(",", ".")).partition("/")
    try:
        return float(numerator) / float(denominator if slash else 1)
    except (ValueError, ZeroDivisionError):
        return math.nan
