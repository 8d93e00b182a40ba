"""The report as Markdown for a code host. Every text that is not written here goes through `text`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any
from urllib.parse import quote

from properties.harness import facts
from properties.harness.result import Result
from properties.report import evidence, weaknesses, witnesses, words
from properties.report.document import Report
from properties.report.outline import Outline


def render(report: Report) -> str:
    """Blocks are separated by blank lines."""
    return "\n\n".join(filter(None, _blocks(report))) + "\n"


def text(value: object) -> str:
    """On one line, with nothing left that Markdown, HTML or a host's mathematics would act on."""
    line = " ".join(str(value).split())
    line = escape(re.sub(r"([\\*_\[\]~#!$|`@])", r"\\\1", line), quote=False)
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", line) if re.match(r"[-+=]|\d+[.)]( |$)", line) else line


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The cells must be escaped already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def fault_matrix(faults: dict[str, Any]) -> str:
    checks, rows = faults["checks"], []
    for f in faults["faults"]:
        caught = ["caught" if f["caught"].get(check) else "–" for check in checks]
        rows.append([text(f["algorithm"]), text(f["description"]), *caught, text(f["diagnosis"] or "")])
    totals = [f"**{sum(bool(f['caught'].get(check)) for f in faults['faults'])}**" for check in checks]
    header = ["Algorithm", "Fault", *map(text, checks), "Diagnosis"]
    return table(header, [["", f"**All {len(rows)}**", *totals, ""], *rows])


def _code(content: str, language: str = "text") -> str:
    fence = "`" * max([2, *map(len, re.findall("`+", content))]) + "`"
    return f"{fence}{language}\n{content}\n{fence}"


def _blocks(report: Report) -> Iterator[str]:
    outline = Outline(report)
    yield f"# {text(words.heading(report))}"
    yield text(words.scope(report))
    if report.partial:
        yield f"> **Partial run:** {text(report.partial)}"
    yield from _labelled(words.agent_lines(report.agent)) if report.agent else _summary(outline)
    yield "## Results"
    yield words.MEASURES
    rows = ([*map(text, words.row(r)), text(", ".join(facts.measures(r)))] for r in report.results)
    yield table(words.COLUMNS, rows)
    yield "## Claims"
    for statement in outline.statements:
        yield f"### {text(': '.join(filter(None, (statement.source, statement.claim))))}"
        yield text(outline.origin(statement.results))
        said = None
        for result in statement.results:
            if said != (said := (result.statement, result.formula)):
                yield from (text(result.statement), _formula(result))
            yield from _evidence(result, evidence.describe(result, outline))
    if report.experiments:
        yield "## Experiments"
        yield "The plots are in [report.html](report.html)."
        yield from (f"**{text(each['title'])}.** {text(each['caption'])}" for each in report.experiments)
    if report.faults:
        yield "## Seeded faults"
        yield fault_matrix(report.faults)
    yield "## Provenance"
    yield from _labelled(words.provenance(report))


def _labelled(lines: list[tuple[str, str]]) -> Iterator[str]:
    for label, line in lines:
        verbatim = label in ("Traceback", "To repeat")
        yield f"**{label}:**\n\n{_code(line)}" if verbatim else f"**{label}:** {text(line)}"


def _summary(outline: Outline) -> Iterator[str]:
    yield text(outline.lead)
    rows = ([verdict, *map(str, row)] for verdict, row in outline.counts.items())
    yield table(["Statements", *(outline.labels[reading] for reading in outline.readings)], rows)
    yield words.VERDICTS
    if outline.findings:
        yield "## Findings, the most serious first"
        yield "\n".join(
            f"{number}. **{f.kind.capitalize()}: {text(f.title)}.** {text(f.problem)}"
            + (f" *In:* {text(origin)}." if (origin := outline.origin(f.results)) else "")
            + (f" *Repair:* {text(f.repair)}" if f.repair else "")
            + (f" *Resting on it:* {text(words.listed(f.rests))}." if f.rests else "")
            for number, f in enumerate(outline.findings, start=1)
        )
    if spots := weaknesses.weak_spots(outline.report):
        yield "## Weak spots"
        yield "\n".join(f"- **{label}:** {text(line)}" for label, line in spots)


def _formula(result: Result) -> str:
    """Only the project's own LaTeX is handed to the host's renderer."""
    if not result.formula:
        return ""
    return _code(result.formula) if result.file else _code(result.formula.replace("<", r"\lt "), "math")


def _evidence(r: Result, found: evidence.Account) -> Iterator[str]:
    yield " · ".join(filter(None, (f"**{words.verdict(r)}**", text(found.setting), *found.flags)))
    lines = [r.message, *(": ".join(evidence.plain(fact)) for fact in found.cause + found.facts)]
    yield "\n".join(f"- {text(line)}" for line in lines if line)
    if found.replay:
        yield from ("<details><summary>Witness</summary>", *_tables(found.witness))
        yield f"Replay [the witness](./{quote(r.witness)}) from the report's folder:"
        yield from (_code(found.replay, "sh"), "</details>")
    if found.closest:
        yield "<details><summary>Closest instance</summary>"
        yield from (*_tables(found.closest[0]), text(found.closest[1]), "</details>")


def _tables(tables: list[witnesses.Table]) -> Iterator[str]:
    for each in tables:
        yield text(each.title)
        yield table([*map(text, each.header)], ([*map(text, row)] for row in each.rows))
