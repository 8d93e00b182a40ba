"""The findings as a LaTeX document. It defines no macro, so any part of it can be pasted elsewhere."""

from collections.abc import Iterator

from properties.harness.results import facts
from properties.harness.results.result import Result
from properties.report import evidence, summary, words
from properties.report.document import Report
from properties.report.findings import Finding
from properties.report.latex.formula import maths
from properties.report.latex.text import escape
from properties.report.outline import Outline
from properties.report.witnesses import Table

__all__ = ["render"]

PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=25mm]{geometry}
\usepackage{amsmath,amssymb,booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\raggedright
\begin{document}"""

_WIDEST_CELL = 40


def render(report: Report) -> str:
    return "\n\n".join(filter(None, (PREAMBLE, *_blocks(Outline(report)), r"\end{document}"))) + "\n"


def _blocks(outline: Outline) -> Iterator[str]:
    report = outline.report
    yield rf"{{\Large\bfseries {escape(words.heading(report))}\par}}"
    yield escape(words.scope(report))
    yield _labelled("Partial run", report.partial or "")
    if report.agent:
        yield from (_labelled(*line) for line in words.agent_lines(report.agent))
    else:
        yield escape(f"{summary.lead(outline)} A statement that was not refuted is not thereby proved.")
    groups = summary.groups(outline)
    yield from (block for group in groups if not group.minor for block in _group(group, outline))
    if theorems := [] if report.agent else summary.theorems(outline):
        yield r"\section*{What is left of each theorem}"
    for theorem in theorems:
        said = (rf"\emph{{{outline.labels[reading]}.}} {escape(text)}" for reading, text in theorem.left)
        yield "\\\\\n".join([rf"\textbf{{{escape(theorem.name)}}}", *said])
    yield from (block for group in groups if group.minor for block in _group(group, outline))
    yield from _proofs(outline)
    every = [(result, finding) for finding in outline.findings for result in finding.results]
    sections = {
        "Counterexamples": [(r, finding) for r, finding in every if r.verdict == "refuted"],
        "Inputs that crash": [(r, finding) for r, finding in every if r.verdict == "error" and r.witness],
    }
    for heading, shown in sections.items():
        if any(result.witness for result, _ in shown):
            yield rf"\section*{{{heading}}}"
            yield escape("Run replay commands from the report's folder.")
        for result, finding in shown:
            yield from _witnessed(result, finding, outline)
    yield r"\section*{Provenance}"
    yield from (_labelled(*line) for line in words.provenance(report))


def _group(group: summary.Group, outline: Outline) -> Iterator[str]:
    yield rf"\section*{{{group.heading}}}"
    for number, finding in group.findings:
        ours = outline.ours(finding.results[0])
        said = [("Where", finding.places if finding.title else ""), ("In", outline.origin(finding.results))]
        said += [*summary.lines(finding, full=True), ("Resting on it", words.listed(finding.resting))]
        title = rf"\textbf{{{number}. {escape(finding.title or finding.places, ours)}}}"
        lines = [rf"\emph{{{label}.}} {escape(text, ours)}" for label, text in said if text]
        yield (" " if group.minor else "\\\\\n").join([title, *lines])


def _proofs(outline: Outline) -> Iterator[str]:
    """Each check that was proved, or that a solver tried and could not prove."""
    if tried := [r for r in outline.report.results if r.proof or (r.unproved and r.verdict != "refuted")]:
        yield r"\section*{Proofs}"
    for r in tried:
        said = [
            ("Verdict", words.verdict(r)[2:]),
            ("Hypotheses", r.hypotheses),
            *facts.proof(r),
            ("Obligations", r.proof_file),
        ]
        lines = [rf"\emph{{{escape(label)}.}} {escape(text)}" for label, text in said if text]
        yield "\\\\\n".join([rf"\textbf{{{escape(words.title(r))}}}", *lines])


def _witnessed(result: Result, finding: Finding, outline: Outline) -> Iterator[str]:
    found, ours = evidence.describe(result, outline), outline.ours(result)
    name = " · ".join(filter(None, (f"{result.source} {result.claim}".strip(), found.setting)))
    yield rf"\subsection*{{{escape(words.opening(name))}}}"
    yield escape(result.statement, ours)
    if result.formula.strip():
        code = maths(result.formula)
        shown = rf"$\displaystyle {code}$" if code else rf"\texttt{{{escape(result.formula)}}}"
        yield f"\\begin{{center}}\n{shown}\n\\end{{center}}"
    yield _labelled("Violation", result.message if result.message != finding.problem else "", ours)
    said = map(evidence.plain, found.cause + found.facts)
    if lines := [_labelled(label, text, ours and label != "Covered") for label, text in said]:
        yield "{\\small\n" + "\\\\\n".join(lines) + "\\par}"
    if tables := [_table(table, ours) for table in found.witness]:
        yield "{\\small\\setlength{\\lineskip}{1em}\n" + "\\quad\n".join(tables) + "\\par}"
    yield _labelled("Replay", found.replay)


def _labelled(label: str, text: str, ours: bool = False) -> str:
    code = escape(text, ours)
    if label in ("Replay", "To repeat", "Traceback"):
        code = rf"{{\small\ttfamily {code}}}"
    return rf"\textbf{{{escape(label)}.}} {code}" if text else ""


def _table(table: Table, ours: bool) -> str:
    """Shrunk to the width of the page if need be."""
    widths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=False)]
    columns = "".join("p{8cm}" if width > _WIDEST_CELL else "l" for width in widths)
    lines = [
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}[t]{{{columns}}}",
        rf"\multicolumn{{{len(widths)}}}{{l}}{{\textit{{{escape(table.title, ours)}}}}}\\ \toprule",
        " & ".join(escape(cell, ours) for cell in table.header) + r"\\ \midrule",
        *(" & ".join(map(_cell, row)) + r"\\" for row in table.rows),
        r"\bottomrule\end{tabular}}",
    ]
    return "\n".join(lines)


def _cell(text: str) -> str:
    """A number gets a minus sign rather than a hyphen."""
    return escape("−" + text[1:] if text.startswith("-") and text[1:2].isdigit() else text)
