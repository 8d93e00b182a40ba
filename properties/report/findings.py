"""From results to what a reader asks: how each statement fared, and what is wrong, most serious first."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from properties.harness.declare.setting import Declaration
from properties.harness.records import ErratumRecord
from properties.harness.results.result import Result
from properties.report.document import Report
from properties.report.words import MOST_LISTED, first, listed

SURPRISES = ("error", "failed by the agent", "new refutation", "missed refutation")
MINOR = ("minor slip", "typo")
UNCLASSIFIED = ("false statement", "missing hypothesis", "proof slip", "expected refutation")
WEIGHTS = (*SURPRISES, "substantive gap", *UNCLASSIFIED, *MINOR)
"""From the most serious. An erratum that says nothing of its weight goes by its kind."""


@dataclass(frozen=True)
class Statement:
    """One claim at one place in one paper or file."""

    claim: str
    source: str
    anchor: str
    results: list[Result]

    def read(self, reading: str) -> list[Result]:
        return [result for result in self.results if result.reading == reading]

    @property
    def left_out(self) -> list[Declaration]:
        """The checks that were not run: its own, and those of other claims for its source."""
        return list({other["id"]: other for result in self.results for other in result.left_out}.values())


@dataclass(frozen=True)
class Finding:
    """One cause, the results that show it, and the sources of the other statements that rest on those."""

    weight: str
    results: list[Result]
    rests: list[str]
    problem: str
    repair: str = ""
    title: str = ""
    reading: str = ""
    effect: str = ""
    harmless: bool = False

    @property
    def places(self) -> str:
        return listed(sources(self.results))

    @property
    def resting(self) -> list[str]:
        """`rests`, as it is shown."""
        return first(self.rests, MOST_LISTED)

    @property
    def unexpected(self) -> bool:
        return self.weight in SURPRISES

    @property
    def minor(self) -> bool:
        return self.weight in MINOR


def statements(report: Report) -> list[Statement]:
    groups: dict[tuple[str, str, str | None, str | None], list[Result]] = {}
    for result in report.results:
        groups.setdefault((result.claim, result.source, result.paper, result.file), []).append(result)
    found: dict[str, Statement] = {}
    for (claim, source, *_), results in groups.items():
        anchor = "claim-" + re.sub(r"[^a-z0-9]+", "-", f"{claim} {source}".lower()).strip("-")
        while anchor in found:
            anchor += f"-{len(found)}"
        found[anchor] = Statement(claim, source, anchor, results)
    return list(found.values())


def findings(report: Report) -> list[Finding]:
    """Refutations that share an erratum are one finding."""
    groups: dict[tuple[Any, ...], list[Result]] = {}
    for r in report.results:
        if r.verdict == "refuted" and (erratum := report.erratum(r)):
            texts = (erratum.get(name, "") for name in ("problem", "repair", "title", "reading", "effect"))
            cause = (r.paper or r.file or "", _weight(erratum), *texts, bool(erratum.get("harmless")))
            groups.setdefault(cause, []).append(r)
        elif r.unexpected or r.verdict in ("refuted", "error"):
            weight = {"error": "error", "refuted": "new refutation"}.get(r.verdict, "missed refutation")
            if r.verdict == "refuted" and report.player and r.agent:
                weight = "failed by the agent" if r.unexpected else "expected refutation"
            groups[r.id, weight, r.message] = [r]
    found, resting = [], defaultdict(list)
    for n, r in enumerate(report.results):
        for name in r.rests_on_refuted:
            resting[name].append(n)
    for (_, weight, *said), results in groups.items():
        own = {(r.source or r.claim, r.paper or r.file) for r in results}
        users = [report.results[n] for n in sorted({n for r in results for n in resting[r.id]})]
        rests = sources([r for r in users if (r.source or r.claim, r.paper or r.file) not in own])
        found.append(Finding(weight, results, rests, *said))
    return sorted(found, key=_rank)


def sources(results: list[Result]) -> list[str]:
    """Their places, the theorems first."""
    places = dict.fromkeys(result.source or result.claim for result in results)
    return sorted(places, key=lambda place: not is_theorem(place))


def is_theorem(source: str) -> bool:
    return source.startswith("Theorem")


def _weight(erratum: ErratumRecord) -> str:
    if erratum.get("substantive"):
        return "substantive gap"
    return "minor slip" if erratum.get("minor") else erratum["kind"]


def _rank(finding: Finding) -> tuple[int, ...]:
    """By weight and effect, then the theorems that it refutes, those that rest on it, and all it reaches."""
    refuted, rests = sources(finding.results), finding.rests
    theorems = (-sum(map(is_theorem, places)) for places in (refuted, rests))
    return WEIGHTS.index(finding.weight), finding.harmless, *theorems, -len(refuted + rests)
