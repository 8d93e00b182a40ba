"""The columns of a transition list, from text as people and spreadsheets save it."""

import csv
import json
import math
import re
import unicodedata
from array import array
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TextIO

import numpy as np

from linrl.arrays import Bools, Floats
from linrl.errors import InputError
from linrl.files.transition_list.headers import REQUIRED, tidy
from linrl.files.transition_list.headers import role as role_of

TEXT_BYTES = 2**28
_TITLE_LINES = 100
_SAMPLE = 8

_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*((?!\1)[.,]\d*)?")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_ACCOUNTING = re.compile(r"\((\d[^()]*)\)|(\d.*)-")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum):?", re.IGNORECASE)


@dataclass(eq=False)
class Column:
    """Each distinct text once, in order of appearance, and for each row the position of its text.

    An unknown column has no role and no rows, and keeps its first few texts only.
    """

    role: str | None
    name: str
    texts: dict[str, int] = field(default_factory=dict)
    rows: array = field(default_factory=lambda: array("i"))

    def add(self, text: str) -> None:
        """Add a row whose cell is `text`. An unknown column keeps only a sample of its cells."""
        if self.role:
            self.rows.append(self.texts.setdefault(text, len(self.texts)))
        elif len(self.texts) < _SAMPLE:
            self.texts.setdefault(text, len(self.texts))

    def only(self, kept: Bools) -> "Column":
        """The column with the rows for which `kept` is true."""
        if not self.role:
            return self
        column, texts = Column(self.role, self.name), list(self.texts)
        for position in np.array(self.rows)[kept]:
            column.add(texts[position])
        return column


@dataclass
class Sheet:
    """The five columns that every model has, by role, and the others."""

    columns: dict[str, Column]
    extras: list[Column]
    lines: array
    delimiter: str
    totals: list[int] = field(default_factory=list)
    row_names: str = ""
    """A note, if the rows have a first cell that the header lacks."""

    def only(self, kept: Bools) -> "Sheet":
        """The sheet with the rows for which `kept` is true."""
        return replace(
            self,
            columns={role: column.only(kept) for role, column in self.columns.items()},
            extras=[column.only(kept) for column in self.extras],
            lines=array("i", np.array(self.lines)[kept]),
        )

    def line(self, column: Column, text: str) -> int:
        """The first line on which `column` has `text`."""
        return self.lines[column.rows.index(column.texts[text])]

    def fault(self, column: Column, text: str, cause: str) -> InputError:
        """The error for a cell of `column` that holds `text`. It gives the line and the `cause`."""
        return InputError(f"line {self.line(column, text)}: the {column.role} {text[:40]!r} {cause}")

    def numbers(self, role: str) -> Floats:
        """The values of the column with this `role`.

        Cells such as 1,234 and 1.234 are read by the decimal mark of the file's other numbers.
        """
        column, mark, values = self.columns[role], self._decimal_mark(), []
        for text in column.texts:
            signed = _signed(text)
            either = role == "reward" and _EITHER.fullmatch(signed)
            if either and mark is None:
                ungrouped = re.sub("[.,]", "", signed)
                raise self.fault(column, text, f"is ambiguous: write {ungrouped}, or {signed}0 for a decimal")
            value = number(signed, grouped=role == "reward" and not (either and mark and mark in text))
            if not math.isfinite(value):
                raise self.fault(column, text, "is not a finite number")
            values.append(value)
        return np.array(values)[column.rows]

    def _decimal_mark(self) -> str | None:
        rewards = [_signed(text) for text in self.columns["reward"].texts]
        plain = [text for text in rewards if not _EITHER.fullmatch(text)]
        plain += map(tidy, self.columns["probability"].texts)
        last = {text: max(".,", key=text.rfind) for text in plain}
        marks = {mark for text, mark in last.items() if text.count(mark) == 1}
        if not marks and self.delimiter != ";" and not any("," in text for text in rewards):
            return "."
        return marks.pop() if len(marks) == 1 else None


class _LongRow(InputError):
    """A row has more cells than the header."""


def read_table(path: Path) -> Sheet:
    """The columns of the text file at `path`."""
    if path.stat().st_size > TEXT_BYTES:
        raise InputError(f"the file is too large: the limit for text is {TEXT_BYTES >> 20} MiB")
    try:
        return _read(path, named_rows=False)
    except _LongRow as error:
        cause = str(error)
    try:  # R's write.table gives the row names no cell in the header
        table = _read(path, named_rows=True)
    except _LongRow:
        raise InputError(cause) from None
    count, _, advice = cause.partition(": ")
    table.row_names = f"{count}, so each row's first cell was read as its name (if it is not, {advice})"
    return table


def _read(path: Path, *, named_rows: bool) -> Sheet:
    with path.open("rb") as raw:
        encoding = json.detect_encoding(raw.read(4))
    with path.open(encoding=encoding, errors="backslashreplace") as file:
        first, delimiter, whole_header = _header(file)
        header = _cells(whole_header)
        columns = [Column(role_of(name), name or f"column {n}") for n, name in enumerate(header, start=1)]
        index = next(place for place, name in enumerate(header) if name)  # of pandas, or R's write.csv
        required = {str(column.role): column for column in columns if column.role in REQUIRED}
        extras = [column for column in columns[index:] if column.role not in REQUIRED]
        table, names = Sheet(required, extras, array("i"), delimiter), set()
        reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
        try:
            for row in reader:
                cells = _cells(row)
                if (
                    not cells
                    or cells == header
                    or (cells[0].startswith(("#", "```")) and len(cells) < len(REQUIRED))
                ):
                    continue
                if named_rows:
                    if len(row) <= len(whole_header) or cells[0] in names:
                        raise _LongRow
                    names.add(cells.pop(0))
                _add(table, first + reader.line_num, cells, columns)
        except csv.Error as error:
            raise InputError(f"line {first + reader.line_num}: {error}; is a quote left open?") from None
    if not table.lines:
        raise InputError(f"there are no transitions below the header on line {first}")
    repeating = [c for c in columns[:index] if len(c.texts) < min(_SAMPLE, len(table.lines))]  # no row names
    table.extras = [c for c in repeating + extras if any(c.texts) or c.name in header]
    return table


def _cells(row: list[str]) -> list[str]:
    cells = [(cell if cell.isascii() else unicodedata.normalize("NFC", cell)).strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _header(file: TextIO) -> tuple[int, str, list[str]]:
    """The number, delimiter and cells of the first line that names every column."""
    cause = "no header was found"
    for line, text in enumerate(islice(file, _TITLE_LINES), start=1):
        for delimiter in ",;\t| ":
            cells = next(csv.reader([text[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            roles = [role for role in map(role_of, cells) if role in REQUIRED]
            missing = [role for role in REQUIRED if role not in roles]
            if not missing and len(roles) == len(REQUIRED):
                return line, delimiter, cells
            if not missing:
                cause = f"line {line}: the header has two columns for the {max(roles, key=roles.count)}"
            elif len(missing) <= 2:
                cause = f"line {line}: the header has no column for the {' or the '.join(missing)}"
    raise InputError(
        f"{cause}; a model is an .npz file, a .mat file, "
        "or a CSV file with the columns state,action,next_state,probability,reward"
    )


def _add(table: Sheet, line: int, cells: list[str], columns: list[Column]) -> None:
    if len(cells) > len(columns):
        hint = ", and quote a number that has a decimal comma" if table.delimiter == "," else ""
        count = f"line {line} has {len(cells)} cells, but the header has {len(columns)}"
        raise _LongRow(f"{count}: name every column{hint}")
    cells += [""] * (len(columns) - len(cells))
    if "" in cells:
        missing = [c.role for c, text in zip(columns, cells, strict=True) if not text and c.role in REQUIRED]
        if {"action", "next state"} <= set(missing) and _TOTAL.fullmatch(cells[0]):
            table.totals.append(line)
            return
        if missing:
            raise InputError(f"line {line}: the {missing[0]} is missing")
    for column, text in zip(columns, cells, strict=True):
        column.add(text)
    table.lines.append(line)


def _signed(text: str) -> str:
    """An accountant's (300) or 300- as -300."""
    text = tidy(text)
    return f"-{match[1] or match[2]}" if (match := _ACCOUNTING.fullmatch(text)) else text


def number(text: str, *, grouped: bool = False) -> float:
    """`text` as a decimal, a fraction or a percentage, or else NaN.

    If `grouped`, it may have thousands separators.
    """
    if grouped and (match := _THOUSANDS.fullmatch(text)):
        text = text.replace(match[1], "")
    numerator, slash, denominator = re.sub("%$", "/100", text.replace(",", ".")).partition("/")
    try:
        return float(numerator) / float(denominator if slash else 1)
    except (ValueError, ZeroDivisionError):
        return math.nan
