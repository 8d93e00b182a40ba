"""The evidence for one result, as the page, the Markdown and the LaTeX all give it."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from properties.harness.results import facts
from properties.harness.results.result import Result
from properties.report import witnesses, words
from properties.report.outline import Outline
from properties.report.replaying import replay_command

Fact = tuple[str, list[tuple[str, str]]]
"""A label, and a text in pieces, each with the address that it links to or with ""."""


class Account(NamedTuple):
    """`cause` links to the result's finding."""

    setting: str
    flags: list[str]
    cause: list[Fact]
    facts: list[Fact]
    witness: list[witnesses.Table]
    replay: str
    closest: tuple[list[witnesses.Table], str] | None


def describe(result: Result, outline: Outline) -> Account:
    report, cause = outline.report, []
    if result.verdict == "refuted" and report.erratum(result):
        cause = [("Cause", [(f"finding {n}", f"#finding-{n}") for n in outline.numbers([result])])]
    lines = [*facts.facts(result), ("Recheck", str((result.counterexample or {}).get("recheck") or ""))]
    found = [(label, [(text, "")]) for label, text in lines if text] + _fallen(result, outline)
    if file := result.proof_file:
        found.append(("Obligations", [(file, f"./proofs/{quote(Path(file).name)}")]))
    reading = "" if report.agent else outline.labels[result.reading]
    return Account(
        ", ".join(filter(None, (reading, words.regime(result)))),
        ["unexpected"] * (result.unexpected and not report.agent) + facts.flags(result),
        cause,
        found,
        witnesses.tables(result.counterexample, ours=not result.file),
        replay_command(result),
        witnesses.closest(result.closest, ours=not result.file) if result.closest else None,
    )


def plain(fact: Fact) -> tuple[str, str]:
    return fact[0], "".join(text for text, _ in fact[1])


def _fallen(result: Result, outline: Outline) -> list[Fact]:
    """The findings that refute a statement on which `result` rests."""
    numbers = outline.fallen(result)
    shown = words.first([str(n) for n in numbers], words.MOST_LISTED)
    links = [piece for n in shown for piece in ((", ", ""), (n, f"#finding-{n}" * n.isdigit()))][1:]
    opening = f"see finding{'s' * (len(numbers) > 1)} "
    return [("Rests on refuted", [(opening, ""), *links])] if numbers else []
