"""An audit on one screen: surprises, findings, theorems and weak spots, and each check if there are few."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from rich.text import Text

from properties.harness.results import facts
from properties.harness.results.result import Result
from properties.report import findings, summary, words
from properties.report.document import Report
from properties.report.outline import Outline
from properties.report.replaying import replay_command
from properties.report.weaknesses import weak_spots

COLOURS = {
    "proved": "bold green",
    "partly-proved": "green",
    "holds": "green",
    "refuted": "red",
    "vacuous": "yellow",
    "inconclusive": "yellow",
    "error": "bold red",
}

FEW = 12
"""An audit of at most this many checks shows each of them."""


def lines(report: Report, folder: Path, width: int) -> Iterator[Text]:
    """Wrapped to `width`, except for commands."""
    few, outline = len(report.results) <= FEW, Outline(report)
    others = [line for r in report.results if few and not r.unexpected for line in entry(r, folder, width)]
    sections = {
        "Unexpected": [line for result in report.unexpected for line in entry(result, folder, width)],
        "Findings": list(_findings(outline, width, few=few)),
        "Theorems": list(_theorems(outline, width)),
        "Other checks" if report.unexpected else "Checks": others,
        "Weak spots": list(_weak_spots(report, width)),
    }
    for heading, body in sections.items():
        if body:
            yield from (Text(heading, "bold red" if heading == "Unexpected" else "bold"), *body, Text())


def entry(result: Result, folder: Path, width: int) -> Iterator[Text]:
    """One check: its verdict, why, and the evidence."""
    verdict, refuted = words.verdict(result), result.verdict == "refuted"
    kind = result.erratum["kind"] if result.erratum and refuted else ""
    tried = words.many(result.examples, "instance") if result.examples else ""
    about = ", ".join(filter(None, (kind, tried)))
    line = f"{verdict} {words.title(result)}" + f": {about}" * bool(about)
    if result.covered and not refuted:
        line += f" ({_covered(result, width - len(line) - 5)})"
    head = wrap(line, width, "  ", "    ")
    head.stylize(COLOURS.get(words.standing(result), ""), 2, 2 + len(verdict))
    yield head
    if result.unexpected or result.verdict != "holds":
        yield from (wrap(line, width) for line in result.message.splitlines())
    yield from (Text(f"    {line}") for line in facts.counterexample(result, width - 4))
    shown = [] if refuted else facts.proof(result)  # a refutation's message has both sides, and any bound
    if result.verdict == "holds":
        shown += facts.outcome(result)
        shown += [] if result.proof else facts.ending(result)
    for label, text in shown:
        yield wrap(f"{label}{':' * (label not in ('Tightness', 'Margin'))} {text}", width)
    if result.witness:
        yield Text(f"    {replay_command(result, folder)}", "dim")


def wrap(text: str, width: int, first: str = "    ", rest: str | None = None) -> Text:
    """With `first` before the first line, and `rest` or as many spaces before the others."""
    rest = rest or " " * len(first)
    filled = textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
    return Text(filled)


def _covered(result: Result, room: int) -> str:
    """As many ranges as fit in `room` characters, but at least two."""
    ranges = facts.covered(result)
    texts = ["; ".join(words.first(ranges, most)) for most in range(max(len(ranges), 2), 1, -1)]
    return next((text for text in texts if len(text) <= room), texts[-1])


def _findings(outline: Outline, width: int, *, few: bool) -> Iterator[Text]:
    """The surprises have a section of their own. In a large audit, a minor slip gets its place and repair."""
    known = [group for group in summary.groups(outline) if not group.findings[0][1].unexpected]
    if known:
        yield wrap(summary.lead(outline), width, "  ")
    for group in known:
        brief = group.minor and not few
        starred = brief and any(finding.reading for _, finding in group.findings)
        note = " (* only in one reading, which the report gives)" * starred
        yield Text.assemble((f"  {group.heading}", "blue" if group.minor else "red"), note)
        for number, finding in group.findings:
            places = words.listed(words.first(findings.sources(finding.results), 1))
            said = [f"{label}: {text}" for label, text in summary.lines(finding, full=few)]
            head = f"{finding.title} ({places})" if finding.title else places
            if brief:
                repair = re.split(r"\. (?=[A-Z])", finding.repair or finding.problem)[0]
                head, said = f"{places}{'*' * bool(finding.reading)}: {repair.removesuffix('.')}.", []
            elif not few and not finding.title:
                said = [words.opening(line, width - 6) for line in said]
            yield wrap(head, width, f"  {number:>2}  ", " " * 8)
            yield from (wrap(line, width, " " * 6, " " * 8) for line in said)


def _theorems(outline: Outline, width: int) -> Iterator[Text]:
    for theorem in summary.theorems(outline):
        said = " ".join(f"{outline.labels[x]}: {text[0].lower()}{text[1:]}" for x, text in theorem.left)
        line = wrap(f"{theorem.name}. {said}", width, "  ", " " * 6)
        line.stylize("bold", 2, 2 + len(theorem.name))
        yield line


def _weak_spots(report: Report, width: int) -> Iterator[Text]:
    for label, spots in groupby(weak_spots(report, most=3), key=lambda spot: spot[0]):
        for number, (_, text) in enumerate(spots):
            line = wrap(text, width, f"  {'' if number else label:<14}", " " * 18)
            line.stylize("yellow", 0, 16)
            yield line
