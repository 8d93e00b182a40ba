"""From results to what a reader asks: how each statement fared, and what is wrong, most serious first."""

import re
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from properties.harness.declare.setting import Declaration
from properties.harness.records import ErratumRecord
from properties.harness.results.result import Result
from properties.report.citation import is_theorem, is_within
from properties.report.document import Report
from properties.report.words import MOST_LISTED, first, listed


class Weight(StrEnum):
    """How serious a finding is, from the most serious. The value is its name in a report.

    An erratum that is neither substantive nor minor has the weight of its kind.
    """

    ERROR = "error"
    FAILED_BY_AGENT = "failed by the agent"
    NEW_REFUTATION = "new refutation"
    MISSED_REFUTATION = "missed refutation"
    SUBSTANTIVE_GAP = "substantive gap"
    FALSE_STATEMENT = "false statement"
    MISSING_HYPOTHESIS = "missing hypothesis"
    PROOF_SLIP = "proof slip"
    EXPECTED_REFUTATION = "expected refutation"
    MINOR_SLIP = "minor slip"
    TYPO = "typo"

    @property
    def plural(self) -> str:
        """Its name for several findings."""
        irregular = {Weight.MISSING_HYPOTHESIS: "missing hypotheses", Weight.FAILED_BY_AGENT: self.value}
        return irregular.get(self, f"{self}s")


_SURPRISES = (Weight.ERROR, Weight.FAILED_BY_AGENT, Weight.NEW_REFUTATION, Weight.MISSED_REFUTATION)


@dataclass(frozen=True)
class Statement:
    """One claim at one place in one paper or file."""

    claim: str
    source: str
    anchor: str
    results: list[Result]

    def read(self, reading: str) -> list[Result]:
        """Its results in `reading`, which is "printed" or "repaired"."""
        return [result for result in self.results if result.reading == reading]

    def is_at(self, paper: str, source: str) -> bool:
        """Whether it stands at this `source`, or a part of it, in the `paper` of this title."""
        return self.results[0].paper == paper and is_within(self.source, source)

    @property
    def left_out(self) -> list[Declaration]:
        """The checks that were not run: its own, and those of other claims for its source."""
        return list({other["id"]: other for result in self.results for other in result.left_out}.values())


@dataclass(frozen=True)
class Finding:
    """One cause, the results that show it, and the sources of the other statements that rest on those."""

    weight: Weight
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
        """The sources of its results, as in a sentence."""
        return listed(sources(self.results))

    @property
    def resting(self) -> list[str]:
        """`rests`, cut to a length that can be read."""
        return first(self.rests, MOST_LISTED)

    @property
    def unexpected(self) -> bool:
        """Whether no erratum foretold it."""
        return self.weight in _SURPRISES

    @property
    def minor(self) -> bool:
        """Whether it is too slight to count against the statements that rest on it."""
        return self.weight in (Weight.MINOR_SLIP, Weight.TYPO)


def statements(report: Report) -> list[Statement]:
    """The statements that the results of `report` are about, each with an anchor of its own."""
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
    """What is wrong in `report`, the most serious first. Refutations with one erratum are one finding."""
    causes: dict[tuple[object, ...], Finding] = {}
    for result in report.results:
        if result.verdict == "refuted" and (erratum := report.erratum(result)):
            finding = _from_erratum(erratum)
            key = (result.paper or result.file or "", repr(finding))
            causes.setdefault(key, finding).results.append(result)
        elif result.unexpected or result.verdict in ("refuted", "error"):
            weight = _weight_without_erratum(result, report)
            causes[result.id, weight, result.message] = Finding(weight, [result], [], result.message)
    resting = defaultdict(list)
    for n, result in enumerate(report.results):
        for name in result.rests_on_refuted:
            resting[name].append(n)
    for finding in causes.values():
        own = {_place(result) for result in finding.results}
        users = [report.results[n] for n in sorted({n for r in finding.results for n in resting[r.id]})]
        finding.rests.extend(sources([user for user in users if _place(user) not in own]))
    return sorted(causes.values(), key=_rank)


def sources(results: list[Result]) -> list[str]:
    """The source of each of `results`, or else its claim's name, with the theorems first."""
    places = dict.fromkeys(result.source or result.claim for result in results)
    return sorted(places, key=lambda place: not is_theorem(place))


def _place(result: Result) -> tuple[str, str | None]:
    return result.source or result.claim, result.paper or result.file


def _from_erratum(erratum: ErratumRecord) -> Finding:
    """A finding that has no results yet."""
    if erratum.get("substantive"):
        weight = Weight.SUBSTANTIVE_GAP
    else:
        weight = Weight.MINOR_SLIP if erratum.get("minor") else Weight(erratum["kind"])
    return Finding(
        weight,
        results=[],
        rests=[],
        problem=erratum["problem"],
        repair=erratum["repair"],
        title=erratum.get("title", ""),
        reading=erratum.get("reading", ""),
        effect=erratum.get("effect", ""),
        harmless=erratum.get("harmless", False),
    )


def _weight_without_erratum(result: Result, report: Report) -> Weight:
    if result.verdict == "error":
        return Weight.ERROR
    if result.verdict != "refuted":
        return Weight.MISSED_REFUTATION
    if report.player and result.agent:
        return Weight.FAILED_BY_AGENT if result.unexpected else Weight.EXPECTED_REFUTATION
    return Weight.NEW_REFUTATION


def _rank(finding: Finding) -> tuple[int, ...]:
    """By weight and effect, then the theorems that it refutes, those that rest on it, and all it reaches."""
    refuted, rests = sources(finding.results), finding.rests
    theorems = (-sum(map(is_theorem, places)) for places in (refuted, rests))
    return list(Weight).index(finding.weight), finding.harmless, *theorems, -len(refuted + rests)
