"""Each statement in full: its wording, and for each of its checks the evidence and the witness."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from properties.harness.results import facts, sizes
from properties.harness.results.result import Result
from properties.report import words
from properties.report.blocks import (
    Account,
    AnyBlock,
    Article,
    Badge,
    Closeness,
    Fact,
    Facts,
    Index,
    Inset,
    Line,
    Mathematics,
    Paragraph,
    Piece,
    Span,
    Table,
    Verbatim,
)
from properties.report.content import checks, growth, witnesses
from properties.report.content.checks import badge
from properties.report.content.replaying import replay_command
from properties.report.findings import Statement
from properties.report.outline import Outline

_MOST_RANGES = 6
"""With more than so many ranges covered, a format may fold all but the first few."""

_MOST_BANDS = 8
"""The most rows for one size in a table."""


def verdict_counts(outline: Outline, *, pictures: bool) -> list[AnyBlock]:
    """How many statements of `outline` have each verdict, what the words mean, and a row for each check.

    With `pictures`, it also explains the small plots.
    """
    report = outline.report
    if not report.results:
        return []
    blocks: list[AnyBlock] = []
    if not report.agent:
        header = ["Statements", *(outline.labels[reading] for reading in outline.readings)]
        rows: list[list[Line]] = [[badge(state), *map(str, row)] for state, row in outline.counts.items()]
        blocks.append(Table("", header, rows, kind="counts"))
    legend = [words.MEASURES]
    if pictures:
        legend.append("The small plots show the tightness of every instance.")
    if any(result.constants == "scaled" for result in report.results):
        legend.append(words.SCALED)
    blocks += [Paragraph(words.VERDICTS), Paragraph(" ".join(legend))]
    return [*blocks, Inset("A row for each check", [checks.table(outline)])]


def articles(outline: Outline, *, pictures: bool) -> list[AnyBlock]:
    """An index of the statements of `outline`, and then each one. With `pictures`, a check has its plot."""
    if not outline.statements:
        return []
    index = Index([_index_line(statement, outline) for statement in outline.statements])
    return [index, *(_article(statement, outline, pictures=pictures) for statement in outline.statements)]


def standing_alone(result: Result, outline: Outline) -> Account:
    """`result` of `outline` under its statement's name and wording, to be read without the others."""
    name = " · ".join(filter(None, (f"{result.source} {result.claim}".strip(), _setting(result, outline))))
    blocks = [*_wording(result, outline), *_evidence(result, outline), *_witness(result)]
    return Account(words.opening(name), result.verdict, blocks)


def _index_line(statement: Statement, outline: Outline) -> Line:
    reading = "printed" if statement.read("printed") else "repaired"
    name: list[Piece] = [" ", _link(statement), " (repaired)" if reading == "repaired" else ""]
    return [badge(outline.state(statement, reading)), *name, *_domain(statement, reading, outline)]


def _article(statement: Statement, outline: Outline, *, pictures: bool) -> Article:
    """A wording that its checks do not all share goes under each check, so that it has the right verdict."""
    shared = len({(result.statement, result.formula) for result in statement.results}) == 1
    blocks = _wording(statement.results[0], outline) if shared else []
    for result in statement.results:
        said = [*(() if shared else _wording(result, outline)), *_evidence(result, outline)]
        if pictures and result.closeness:
            said.append(Closeness(result.closeness))
        slip = result.verdict == "refuted" and not outline.serious([result])
        state = "minor-slip" if slip else words.standing(result)
        insets = [*_witness(result), *growth.plots(result), *_by_size(result), *_closest(result)]
        blocks.append(Account(_heading(result, outline), state, [*said, *insets]))
    return Article(statement.source, statement.claim, statement.anchor, _margin(statement, outline), blocks)


def _margin(statement: Statement, outline: Outline) -> list[AnyBlock]:
    """Where it is from, how it stands in each reading, what of it is not checked, and what it uses."""
    blocks: list[AnyBlock] = []
    if origin := outline.origin(statement.results):
        blocks.append(Paragraph(origin, "aside"))
    for reading, label in outline.labels.items():
        if statement.read(reading):
            opening: list[Piece] = [] if outline.report.agent else [Span(label, "aside"), " "]
            state = badge(outline.state(statement, reading))
            blocks.append(Paragraph([*opening, state, *_domain(statement, reading, outline)]))
    for omission in outline.report.unchecked:
        if statement.is_at(omission["paper"], omission["source"]):
            blocks.append(Paragraph(f"Checked in part. {omission['reason']}", "aside"))
    if used := outline.uses(statement):
        blocks.append(Paragraph(["Uses ", *words.joined([_link(each) for each in used]), "."], "aside"))
    return blocks


def _link(statement: Statement) -> Span:
    return Span(f"{statement.source} {statement.claim}".strip(), link=f"#{statement.anchor}")


def _domain(statement: Statement, reading: str, outline: Outline) -> list[Piece]:
    domain = outline.domain(statement, reading)
    return [" ", Span(domain, "aside")] if domain else []


def _wording(result: Result, outline: Outline) -> list[AnyBlock]:
    blocks: list[AnyBlock] = []
    if result.statement:
        blocks.append(Paragraph(Span(result.statement, scripts=outline.ours(result))))
    if result.formula.strip():
        blocks.append(Mathematics(result.formula, trusted=not result.file))
    return blocks


def _heading(result: Result, outline: Outline) -> Line:
    flags = facts.flags(result)
    if result.unexpected and not outline.report.agent:
        flags.insert(0, "unexpected")
    parts: list[Piece] = [badge(words.standing(result)), _setting(result, outline)]
    return [part for part in parts if part] + [Badge(flag, "flag") for flag in flags]


def _setting(result: Result, outline: Outline) -> str:
    reading = "" if outline.report.agent else outline.labels[result.reading]
    return ", ".join(filter(None, (reading, words.regime(result))))


def _evidence(result: Result, outline: Outline) -> list[AnyBlock]:
    """Its message, and then its facts."""
    ours = outline.ours(result)
    found: list[Fact] = []

    def add(lines: list[tuple[str, str]]) -> None:
        found.extend(Fact(label, Span(text, scripts=ours)) for label, text in lines)

    if result.verdict == "refuted" and outline.report.erratum(result):
        causes = [Span(f"finding {n}", link=f"#finding-{n}") for n in outline.numbers([result])]
        found.append(Fact("Cause", words.joined(causes)))
    add(facts.attempt(result))
    for label, text in facts.coverage(result):  # names from the instance, which never get subscripts
        ranges = facts.covered(result)
        short = "; ".join(words.first(ranges, 3)) if len(ranges) > _MOST_RANGES else ""
        found.append(Fact(label, Span(text, short=short)))
    add(facts.observations(result))
    if result.counterexample and (recheck := result.counterexample.get("recheck")):
        add([("Recheck", str(recheck))])
    if numbers := outline.fallen(result):
        found.append(Fact("Rests on refuted", _see_findings(numbers)))
    if file := result.proof_file:
        found.append(Fact("Obligations", Span(file, link=_address("proofs", file))))
    message = [Paragraph(Span(result.message, scripts=ours), "message")] if result.message else []
    return [*message, Facts(found)]


def _see_findings(numbers: list[int]) -> Line:
    names = words.first([str(n) for n in numbers], words.MOST_LISTED)
    links = [Span(name, link=f"#finding-{name}") if name.isdigit() else name for name in names]
    return ["see findings " if len(numbers) > 1 else "see finding ", *words.joined(links)]


def _witness(result: Result) -> list[AnyBlock]:
    blocks = _tables(witnesses.tables(result.counterexample, ours=not result.file), result)
    if isinstance(result.witness, str):
        link = Span("the witness", link=_address("witnesses", result.witness))
        blocks.append(Paragraph(["Replay ", link, " from the report's folder:"], "aside"))
        blocks.append(Verbatim(replay_command(result), command=True))
    return [Inset("Witness", blocks, open=True)] if blocks else []


def _by_size(result: Result) -> list[AnyBlock]:
    rows: list[list[Line]] = [
        [name if band is bands[0] else "", sizes.values(band), f"{band['instances']:,}", sizes.outcome(band)]
        for name, bands in sizes.varying(result, _MOST_BANDS).items()
        for band in bands
    ]
    table = Table("", ["Size", "Values", "Instances", "Tightness"], rows, wrapping=1)
    return [Inset("Tightness by size", [table])] if rows and not facts.only_orders(result) else []


def _closest(result: Result) -> list[AnyBlock]:
    if not result.closest:
        return []
    tables, whereabouts = witnesses.closest(result.closest, ours=not result.file)
    title = "Neediest instance" if facts.only_orders(result) else "Closest instance"
    return [Inset(title, [*_tables(tables, result), Paragraph(whereabouts, "aside")])]


def _tables(tables: list[Table], result: Result) -> list[AnyBlock]:
    return [replace(table, scripts=not result.file) for table in tables]


def _address(folder: str, file: str) -> str:
    """A link that stays in that folder of the report, whatever path the JSON gives."""
    return f"./{folder}/{quote(Path(file).name)}"
