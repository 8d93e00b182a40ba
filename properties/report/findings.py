"""From results to what a reader asks: how each statement fared, and what is wrong, most serious first."""

import re
from dataclasses import dataclass

from properties.harness.result import Result
from properties.harness.rounds import severity
from properties.report.document import Report
from properties.report.words import listed

SURPRISES = ("error", "failed by the agent", "new refutation", "missed refutation")
KINDS = (*SURPRISES, "false statement", "missing hypothesis", "proof slip", "expected refutation", "typo")
"""From the most serious."""


@dataclass(frozen=True)
class Statement:
    """One claim at one place in one paper or file, with its verdict in each reading that was tested."""

    claim: str
    source: str
    anchor: str
    results: list[Result]
    printed: str | None
    repaired: str | None


@dataclass(frozen=True)
class Finding:
    """One fault, the results that show it, and the sources of the other statements that rest on those."""

    kind: str
    title: str
    problem: str
    repair: str
    results: list[Result]
    unexpected: bool
    rests: list[str]


def statements(report: Report) -> list[Statement]:
    groups: dict[tuple[str, str, str | None, str | None], list[Result]] = {}
    for result in report.results:
        groups.setdefault((result.claim, result.source, result.paper, result.file), []).append(result)
    found: dict[str, Statement] = {}
    for (claim, source, *_), results in groups.items():
        anchor = "claim-" + re.sub(r"[^a-z0-9]+", "-", f"{claim} {source}".lower()).strip("-")
        anchor += f"-{len(found)}" * (anchor in found)
        printed, repaired = _verdict(results, "printed"), _verdict(results, "repaired")
        found[anchor] = Statement(claim, source, anchor, results, printed, repaired)
    return list(found.values())


def findings(report: Report) -> list[Finding]:
    """Refutations that share an erratum are one finding. Within a kind, the widest leads."""
    groups: dict[tuple[str, ...], list[Result]] = {}
    for r in report.results:
        if r.verdict == "refuted" and (erratum := report.erratum(r)):
            key = (erratum["kind"], erratum["problem"], erratum["repair"], r.paper or r.file or "")
            groups.setdefault(key, []).append(r)
        elif r.unexpected or r.verdict in ("refuted", "error"):
            kind = {"error": "error", "refuted": "new refutation"}.get(r.verdict, "missed refutation")
            if r.verdict == "refuted" and report.player and r.agent:
                kind = "failed by the agent" if r.unexpected else "expected refutation"
            groups[kind, r.message, "", r.id] = [r]
    found = []
    for (kind, problem, repair, *_), results in groups.items():
        ids, own = {r.id for r in results}, {(r.source or r.claim, r.paper or r.file) for r in results}
        users = [r for r in report.results if ids.intersection(r.rests_on_refuted)]
        rests = sources([r for r in users if (r.source or r.claim, r.paper or r.file) not in own])
        title = listed(sources(results))
        found.append(Finding(kind, title, problem, repair, results, kind in SURPRISES, rests))
    return sorted(found, key=lambda f: (KINDS.index(f.kind), -len(f.results), -len(f.rests)))


def sources(results: list[Result]) -> list[str]:
    return list(dict.fromkeys(result.source or result.claim for result in results))


def _verdict(results: list[Result], reading: str) -> str | None:
    worst = min((r for r in results if r.reading == reading), key=severity, default=None)
    return worst.verdict if worst else None
