"""The report as Markdown for a code host. Every text that is not written here goes through `text`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from urllib.parse import quote

from properties.harness.results import facts
from properties.harness.results.result import Result
from properties.report import evidence, summary, weaknesses, witnesses, words
from properties.report.document import FaultMatrix, Report
from properties.report.findings import Finding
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


def fault_matrix(faults: FaultMatrix) -> str:
    checks, rows = faults["checks"], []
    for f in faults["faults"]:
        caught = ["caught" if f["caught"].get(check) else "–" for check in checks]
        rows.append([text(f["algorithm"]), text(f["description"]), *caught, text(f["diagnosis"] or "")])
    totals = [f"**{sum(bool(f['caught'].get(check)) for f in faults['faults'])}**" for check in checks]
    header = ["Algorithm", "Fault", *map(text, checks), "Diagnosis"]
    return table(header, [["", f"**All {len(rows)}**", *totals, ""], *rows])


def description(report: Report) -> str:
    """The findings and the theorems as the report begins with them, without the account of each problem."""
    return "\n\n".join(_description(Outline(report), full=False))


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
    if not report.agent:
        counts = ([verdict, *map(str, row)] for verdict, row in outline.counts.items())
        yield table(["Statements", *(outline.labels[reading] for reading in outline.readings)], counts)
    yield f"{words.VERDICTS} {words.MEASURES}"
    yield table(words.COLUMNS, map(_row, report.results))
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


def _row(result: Result) -> list[str]:
    cells = [*words.row(result), ", ".join(facts.measures(result))]
    if words.standing(result) == "proved":
        cells[words.COLUMNS.index("Verdict")] += f" {words.domains([result])}"
    return [text(cell) for cell in cells]


def _labelled(lines: list[tuple[str, str]]) -> Iterator[str]:
    for label, line in lines:
        verbatim = label in ("Traceback", "To repeat")
        yield f"**{label}:**\n\n{_code(line)}" if verbatim else f"**{label}:** {text(line)}"


def _description(outline: Outline, *, full: bool) -> Iterator[str]:
    groups = summary.groups(outline)
    yield text(summary.lead(outline))
    for group in (group for group in groups if not group.minor):
        yield f"**{group.heading}**"
        yield "\n".join(_finding(number, finding, outline, full=full) for number, finding in group.findings)
    if theorems := summary.theorems(outline):
        yield "**What is left of each theorem**"
        rows = [[text(t.name), *(text(said) for _, said in t.left)] for t in theorems]
        yield table(["Theorem", *(outline.labels[reading] for reading in outline.readings)], rows)
    for group in (group for group in groups if group.minor):
        yield f"**{group.heading}**"
        rows = []
        for number, f in group.findings:
            said = dict(summary.lines(f, full=full))
            slip = [f"{f.title}." * bool(f.title), said.get("Problem", "")]
            cells = [_places(f, outline), " ".join(slip), f.repair, f.reading, *[f.effect] * full]
            rows.append([str(number), *map(text, cells)])
        header = ["No.", "Where", "Slip", "Repair", "Reading", "Effect"]
        used = [n for n in range(len(rows[0])) if any(row[n] for row in rows)]
        yield table([header[n] for n in used], ([row[n] for n in used] for row in rows))


def _finding(number: int, finding: Finding, outline: Outline, *, full: bool) -> str:
    said, places = summary.lines(finding, full=full), text(_places(finding, outline))
    said += [("Resting on it", words.listed(finding.resting))] * bool(full and finding.rests)
    head = f"**{text(finding.title)}**: {places}" if finding.title.strip() else places
    indent = " " * len(f"{number}. ")
    return "\n".join([f"{number}. {head}", *(f"{indent}- *{label}:* {text(line)}" for label, line in said)])


def _places(finding: Finding, outline: Outline) -> str:
    return ", in ".join(filter(None, (finding.places, outline.origin(finding.results))))


def _summary(outline: Outline) -> Iterator[str]:
    yield "## Findings"
    yield from _description(outline, full=True)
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
    lines = [*map(text, r.message.splitlines()), *map(_fact, found.cause + found.facts)]
    yield "\n".join(f"- {line}" for line in lines if line)
    if found.replay:
        yield from ("<details><summary>Witness</summary>", *_tables(found.witness))
        yield f"Replay [the witness](./{quote(str(r.witness))}) from the report's folder:"
        yield from (_code(found.replay, "sh"), "</details>")
    if found.closest:
        yield "<details><summary>Closest instance</summary>"
        yield from (*_tables(found.closest[0]), text(found.closest[1]), "</details>")


def _fact(fact: evidence.Fact) -> str:
    """A finding has no anchor of its own here, so its link leads to all of them."""
    label, said = evidence.plain(fact)
    if address := fact[1][-1][1]:
        return f"{label}: [{text(said)}]({'#findings' if address.startswith('#') else address})"
    return text(f"{label}: {said}")


def _tables(tables: list[witnesses.Table]) -> Iterator[str]:
    for each in tables:
        yield text(each.title)
        yield table([*map(text, each.header)], ([*map(text, row)] for row in each.rows))
