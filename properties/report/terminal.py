"""Printing a report at the end of a run."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from linrl.text import printable
from properties.harness.results.result import Result
from properties.report.content import editions
from properties.report.document import Report
from properties.report.formats import screen


def console(*, table: bool = True, tty: bool | None = None, **options: Any) -> Console:
    """A console on standard output, unless `options`, which go to rich, say otherwise.

    tty: whether it is a terminal, if the caller knows. What goes to a file or a pipe has a fixed width.
    table: that width must have room for the table of checks.
    """
    if Console().is_terminal if tty is None else tty:
        return Console(width=None, **options)
    return Console(width=144 if table else 100, **options)


def show(
    report: Report, folder: Path, console: Console, *, verbose: bool = False, strict: bool = False
) -> None:
    """Print on `console` what `report` found, how to repeat the run, and that it is stored in `folder`.

    verbose: begin with a row for each result.
    strict: say so if a vacuous or inconclusive check fails the run.
    """
    report, folder = _printable(report), Path(printable(str(folder)))
    screen.show(editions.on_screen(report, folder, console.width, verbose=verbose, strict=strict), console)


def _printable(value: Any) -> Any:
    """A copy with no control character in any text, made before anything is measured or wrapped."""
    if isinstance(value, Report | Result):
        return replace(value, **_printable(vars(value)))
    if isinstance(value, dict):
        return {_printable(key): _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    return printable(value) if isinstance(value, str) else value
