"""What a run prints at its end."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from linrl.text import printable
from properties.harness.results import facts
from properties.harness.results.result import Result
from properties.report import digest, words
from properties.report.document import Report
from properties.report.replaying import replay_command


def console(*, table: bool = True, tty: bool | None = None, **options: Any) -> Console:
    """Standard output, unless `options` say otherwise. What goes to a file or a pipe has a fixed width."""
    tty = Console().is_terminal if tty is None else tty
    return Console(width=None if tty else 144 if table else 100, **options)


def show(
    report: Report, folder: Path, console: Console, *, verbose: bool = False, strict: bool = False
) -> None:
    """Print what was found, then how to repeat the run. `verbose` puts a row for each result before that."""
    report, folder = _printable(report), Path(printable(str(folder)))
    if verbose or report.agent:
        console.print(_table(report, wide=console.width >= 120))
    if report.agent:
        _show_agent(report, folder, console)
    else:
        if verbose:
            _show_details(report, folder, console)
        _show_digest(report, folder, console, strict=strict)
    console.print(Text(f"Seed {report.seed}. To repeat: {report.command}"), soft_wrap=True)
    console.print(Text(f"Report: {folder / 'report.html'}"), soft_wrap=True)


def _printable(value: Any) -> Any:
    """A copy with no control character in any text, made before anything is measured or wrapped."""
    if isinstance(value, Report | Result):
        return replace(value, **_printable(vars(value)))
    if isinstance(value, dict):
        return {_printable(key): _printable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_printable(item) for item in value]
    return printable(value) if isinstance(value, str) else value


def _show_agent(report: Report, folder: Path, console: Console) -> None:
    assert report.agent
    (verdict, sentence), *lines = words.agent_lines(report.agent)
    lines += [("Replay", replay_command(result, folder)) for result in report.results if result.witness]
    console.print()
    colour = {"holds": "green", "refuted": "red", "inconclusive": "yellow"}[
        words.agent_standing(report.agent)
    ]
    console.print(Text(f"{verdict}: {sentence}.", f"bold {colour}"))
    for label, text in lines:
        indented = text.replace("\n", "\n" + " " * 16)
        console.print(Text.assemble((f"  {label:<14}", "bold"), indented), soft_wrap=True)
    console.print()


def _show_details(report: Report, folder: Path, console: Console) -> None:
    """The refuted, inconclusive and proved results, and failed proofs, that the digest leaves out."""
    console.print(Text(f"{words.VERDICTS} {words.MEASURES}", style="dim"), end="\n\n")
    shown = [r for r in report.results if r.verdict in ("refuted", "inconclusive") or facts.proof(r)]
    shown = [r for r in shown if not r.unexpected]
    if shown and len(report.results) > digest.FEW:
        console.print(Text("Details", "bold"))
        lines = [line for result in shown for line in digest.entry(result, folder, console.width)]
        console.print(*lines, sep="\n", end="\n\n", soft_wrap=True)


def _show_digest(report: Report, folder: Path, console: Console, *, strict: bool) -> None:
    for line in digest.lines(report, folder, console.width):
        console.print(line, soft_wrap=True)
    if report.partial:
        console.print(Text(f"Partial run: {report.partial}", style="bold yellow"))
    console.print(Text(words.totals(report), style="bold"))
    if strict and report.unsettled:
        console.print(Text("The run is strict, so a vacuous or inconclusive check fails it.", "bold red"))


def _table(report: Report, *, wide: bool) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    apart = wide or bool(report.agent)
    for name in words.COLUMNS[:4] if apart else ("Claim", "Setting"):
        table.add_column(name, overflow="fold")
    table.add_column("Verdict", no_wrap=True)
    for name in words.COLUMNS[5:] if wide else ("Inform.", "Tight"):
        table.add_column(name, justify="right", no_wrap=True)
    for r in report.results:
        cells = words.row(r)
        names = cells[:4] if apart else [", ".join(filter(None, pair)) for pair in (cells[:2], cells[2:4])]
        star = "*" * (r.verdict != "refuted" and bool(r.rests_on_refuted))
        verdict = Text(cells[4] + star, digest.COLOURS.get(words.standing(r), ""))
        measures = "\n".join(m.replace(" ", "\n", len(m) > 11) for m in facts.measures(r))
        table.add_row(*map(Text, names), verdict, *cells[5 if wide else 7 :], Text(measures))
        if star:
            table.caption, table.caption_justify = "* It rests on a statement that is refuted.", "left"
    return table
