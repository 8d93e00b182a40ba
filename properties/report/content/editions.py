"""Which sections a report has, and in what order: in full, for a review, and on a screen."""

from pathlib import Path

from properties.report import words
from properties.report.blocks import AnyBlock, Document, Fact, Facts, Paragraph, Section, Verbatim
from properties.report.content import checks, growth, measurements, overview, proofs, statements
from properties.report.content.replaying import replay_command
from properties.report.document import Report
from properties.report.outline import Outline

FEW = 12
"""On a screen, an audit of at most this many checks shows each of them."""


def whole(report: Report, *, pictures: bool) -> Document:
    """Everything that `report` has to say. Without `pictures`, it has only the plots that have files."""
    outline = Outline(report)
    weak = [] if report.agent else overview.weak_spots(report)
    sections = [
        Section(
            "Findings",
            [
                *overview.findings(outline, slips_in_brief=True),
                *_filled(
                    Section("Not checked", overview.unchecked(outline), minor=True),
                    Section("Weak spots", weak, minor=True),
                ),
            ],
            "summary",
        ),
        Section("Proof graph", proofs.graphs(outline) if pictures else [], "proofs"),
        Section("Experiments", measurements.experiments(report, pictures=pictures), "experiments"),
        Section("Seeded faults", measurements.faults(report.faults) if report.faults else [], "faults"),
        Section("Results", statements.verdict_counts(outline, pictures=pictures), "results"),
        Section("Statements", statements.articles(outline, pictures=pictures), "statements"),
    ]
    return _document(report, _filled(*sections))


def for_review(report: Report) -> Document:
    """What `report` found wrong, what it proved, and the witnesses, without the checks that only passed."""
    outline = Outline(report)
    opening, *findings = overview.findings(outline, slips_in_brief=False)
    caution = [] if report.agent else [Paragraph("A statement that was not refuted is not thereby proved.")]
    faulty = [result for finding in outline.findings for result in finding.results]
    refuted = [result for result in faulty if result.verdict == "refuted"]
    crashed = [result for result in faulty if result.verdict == "error" and result.witness]
    sections = [
        Section("Not checked", overview.unchecked(outline)),
        Section("Proofs", proofs.attempts(report)),
        Section("Measured orders", growth.in_words(report)),
        Section("Counterexamples", [statements.standing_alone(result, outline) for result in refuted]),
        Section("Inputs that crash", [statements.standing_alone(result, outline) for result in crashed]),
    ]
    return _document(report, [opening, *caution, *findings, *_filled(*sections)])


def on_screen(report: Report, folder: Path, width: int, *, verbose: bool, strict: bool) -> list[AnyBlock]:
    """What matters most in `report`, for a screen of `width` characters. It is stored in `folder`.

    verbose: begin with a row for each result, and the details of those that a long audit passes over.
    strict: say so if a vacuous or inconclusive check fails the run.
    """
    blocks: list[AnyBlock] = [checks.table_on_screen(report, width)] if verbose or report.agent else []
    if report.agent:
        commands = [replay_command(result, folder) for result in report.results if result.witness]
        blocks.append(overview.conclusion(report.agent, commands))
    else:
        blocks += _audit_on_screen(report, folder, width, verbose=verbose)
        if report.partial:
            blocks.append(Paragraph(f"Partial run: {report.partial}", "warning"))
        blocks.append(Paragraph(words.totals(report), "strong"))
        if strict and report.unsettled:
            blocks.append(
                Paragraph("The run is strict, so a vacuous or inconclusive check fails it.", "alarm")
            )
    repeat = f"Seed {report.seed}. To repeat: {report.command}"
    return [*blocks, Verbatim(repeat), Verbatim(f"Report: {folder / 'report.html'}")]


def _audit_on_screen(report: Report, folder: Path, width: int, *, verbose: bool) -> list[AnyBlock]:
    outline, few = Outline(report), len(report.results) <= FEW
    expected = [result for result in report.results if not result.unexpected]
    details = [result for result in expected if checks.is_notable(result)] if verbose and not few else []
    sections = [
        Section("Details", checks.accounts(details, folder, width)),
        Section("Unexpected", checks.accounts(report.unexpected, folder, width), state="refuted"),
        Section("Findings", overview.findings_on_screen(outline, width, few=few)),
        Section("Theorems", overview.theorems(outline)),
        Section(
            "Other checks" if report.unexpected else "Checks",
            checks.accounts(expected if few else [], folder, width),
        ),
        Section("Weak spots", overview.weak_spots_on_screen(outline)),
    ]
    legend = [Paragraph(f"{words.VERDICTS} {words.MEASURES}", "aside")] if verbose else []
    return [*legend, *_filled(*sections)]


def _filled(*sections: Section) -> list[AnyBlock]:
    return [section for section in sections if section.blocks]


def _document(report: Report, blocks: list[AnyBlock]) -> Document:
    """The blocks between the report's heading and its provenance."""
    facts = [
        Fact("To repeat", report.command, verbatim=True),
        Fact("Seed", str(report.seed)),
        Fact("Profile", report.profile),
        Fact("Finished", report.created),
        Fact("Versions", ", ".join(map(" ".join, report.versions.items()))),
        *(Fact("Note", note) for note in report.notes),
    ]
    provenance = Section("Provenance", [Facts([f for f in facts if f.line], headed=True)], "provenance")
    warning = None
    if report.partial or report.interrupted:
        warning = Fact("Interrupted run" if report.interrupted else "Partial run", report.partial or "")
    return Document(words.heading(report), [*blocks, provenance], words.scope(report), warning)
