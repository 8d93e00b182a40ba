"""What a report measures beside its checks: the experiments, and the seeded faults."""

from properties.report.blocks import (
    AnyBlock,
    Badge,
    Fact,
    Facts,
    Line,
    Paragraph,
    Piece,
    Plots,
    Section,
    Span,
    Table,
)
from properties.report.document import FaultMatrix, Report, SeededFault, SeededVariant

_LEGEND = (
    "Each row is an agent with one deliberate mistake. ● marks a check that caught it, ○ one that did not, "
    "and – one that was not run."
)


def experiments(report: Report, *, pictures: bool) -> list[AnyBlock]:
    """Each experiment of `report` with its caption. Without `pictures`, a link stands for the plots."""
    ours = not any(result.file for result in report.results)
    blocks: list[AnyBlock] = []
    if report.experiments and not pictures:
        blocks.append(Paragraph(["The plots are in ", Span("report.html", link="report.html"), "."]))
    for figure in report.experiments:
        plots = [Plots(figure["panels"])] if pictures else []
        caption = Paragraph(Span(figure["caption"], scripts=ours))
        blocks.append(Section(figure["title"], [*plots, caption]))
    return blocks


def faults(matrix: FaultMatrix) -> list[AnyBlock]:
    """Which check of `matrix` caught each faulty agent, and whether any rejected a correct one."""
    checks, seeded = matrix["checks"], matrix["faults"]
    totals = [str(sum(bool(fault["caught"].get(check)) for fault in seeded)) for check in checks]
    rows: list[list[Line]] = [[Span(f"All {len(seeded)}", "strong"), *totals, ""]]
    rows += [[_name(f), *(_mark(f, check) for check in checks), f["diagnosis"] or ""] for f in seeded]
    blocks: list[AnyBlock] = [
        Paragraph(_LEGEND),
        Table("", ["Fault", *checks, "Diagnosis"], rows, kind="matrix"),
    ]
    if variants := [_variant(variant) for variant in matrix["variants"]]:
        blocks.append(Section("Correct variants, which no check should reject", [Facts(variants)]))
    return blocks


def _name(fault: SeededFault) -> Line:
    missed: list[Piece] = [] if any(fault["caught"].values()) else [Badge("✗ missed", "refuted"), " "]
    name = Span(fault["name"], "strong")
    return [name, f" ({fault['algorithm']}) ", *missed, Span(fault["description"], "aside")]


def _mark(fault: SeededFault, check: str) -> Piece:
    if check not in fault["caught"]:
        return "–"
    return Badge("●", "holds") if fault["caught"][check] else "○"


def _variant(variant: SeededVariant) -> Fact:
    outcome: list[Piece] = [Badge("✓ no false alarm", "holds")]
    if alarms := variant["false_alarms"]:
        outcome = [Badge("✗ false alarm", "refuted"), f" {', '.join(map(str, alarms))}"]
    return Fact(f"{variant['name']} ({variant['algorithm']})", [f"{variant['description']} ", *outcome])
