"""How each statement of a report stands, what its proof uses, and which findings bear on it."""

from collections import Counter
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from properties.harness.judge.rounds import severity
from properties.harness.results.result import Result
from properties.harness.results.scope import proving
from properties.report import citation, findings, words
from properties.report.dependence import premises, reach
from properties.report.document import VERDICTS, Report
from properties.report.findings import Finding, Statement

READINGS = ("printed", "repaired")


class Outline:
    """The statements and findings of a report, and the links between them.

    A `reading` is "printed" or "repaired". `readings` are those that the report has, and `labels` name them.
    """

    def __init__(self, report: Report) -> None:
        self.report, results = report, report.results
        self.statements = findings.statements(report)
        self.theorems = [s for s in self.statements if citation.is_theorem(s.source)]
        self.findings = findings.findings(report)
        paper = any(r.paper for r in results) and not report.agent and not report.player
        self.labels = {"printed": "As printed" if paper else "As stated", "repaired": "Repaired"}
        self.readings = READINGS if any(r.reading == "repaired" for r in results) else READINGS[:1]
        self._statements = {id(r): s for s in self.statements for r in s.results}
        self._places = {id(r): n for n, r in enumerate(results)}
        self._premises = {reading: premises(results, reading) for reading in READINGS}
        self.several_origins = len(words.origins(results)) > 1
        known = {(r.claim, bool(r.file)) for r in results}
        self._absent = {
            id(r): names
            for r in results
            if (names := [name for name in r.uses if not {(name, False), (name, bool(r.file))} & known])
        }
        self._states: dict[tuple[str, str], str] = {}
        self._numbers = {r.id: n for n, finding in enumerate(self.findings, 1) for r in finding.results}

    def ours(self, result: Result) -> bool:
        """Whether linrl wrote the sentences of `result`. Those get subscripts; a user's stay as typed."""
        return not (result.file or self.report.agent or result.verdict == "error")

    def origin(self, results: list[Result]) -> str:
        """The paper or file of `results`, if the report has several."""
        return words.listed(words.origins(results)) if self.several_origins else ""

    def distinct(self, results: list[Result]) -> list[Statement]:
        """The statements that `results` test, each once."""
        return list({s.anchor: s for s in (self._statements[id(r)] for r in results)}.values())

    def tested(self, statement: Statement, reading: str) -> list[Result]:
        """The results of `statement` in `reading`, or all its results if it has none in that one."""
        return statement.read(reading) or statement.results

    def uses(self, statement: Statement, reading: str | None = None) -> list[Statement]:
        """The statements that the proof of `statement` uses in `reading`, or in either."""
        used = [
            self.report.results[premise]
            for each in ([reading] if reading else READINGS)
            for result in self.tested(statement, each)
            for premise in self._premises[each][self._places[id(result)]]
        ]
        return [s for s in self.distinct(used) if s is not statement]

    def steps(self, statement: Statement, reading: str) -> list[Statement]:
        """The statements that `statement` rests on in `reading`, directly or not."""
        return [s for s in self.distinct(self._below(statement, reading)) if s is not statement]

    def circle(self, statement: Statement, reading: str) -> list[Statement]:
        """Statements in the proof of `statement` in `reading` that rest on each other, if any do."""
        below = {s.anchor: s for s in (statement, *self.steps(statement, reading))}
        uses = {anchor: [used.anchor for used in self.uses(s, reading)] for anchor, s in below.items()}
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            return [s for anchor, s in below.items() if anchor in error.args[1]]
        return []

    def absent(self, statement: Statement, reading: str) -> list[str]:
        """The claims that `statement` rests on in `reading`, but of which the report has no result."""
        below = self._below(statement, reading) if self._absent else ()
        return sorted({name for r in below for name in self._absent.get(id(r), ())})

    def places(self, finding: Finding) -> list[tuple[str, str]]:
        """Where `finding` shows, each place with the anchor of its first refuted statement."""
        anchors = {s.source or s.claim: s.anchor for s in reversed(self.distinct(finding.results))}
        return [(place, anchors[place]) for place in findings.sources(finding.results)]

    def numbers(self, results: list[Result]) -> list[int]:
        """The numbers of the findings that `results` belong to."""
        return sorted({self._numbers[r.id] for r in results if r.id in self._numbers})

    def fallen(self, result: Result) -> list[int]:
        """The numbers of the findings that refute a statement on which `result` rests."""
        return sorted({self._numbers[name] for name in result.rests_on_refuted if name in self._numbers})

    def serious(self, results: list[Result]) -> bool:
        """Whether any of `results` is refuted by more than a minor slip."""
        causes = self.numbers([r for r in results if r.verdict == "refuted"])
        return any(not self.findings[number - 1].minor for number in causes)

    def verdict(self, statement: Statement, reading: str) -> str:
        """The worst verdict on `statement` in `reading`, or else "proved" or "untested"."""
        if not (results := _judged(statement, reading)):
            return "untested"
        return "proved" if self.proofs(statement, reading) else min(results, key=severity).verdict

    def proofs(self, statement: Statement, reading: str) -> list[Result]:
        """The results that prove all of `statement` in `reading`, or none if it is not proved."""
        results = _judged(statement, reading)
        readings = {reading, *(result.reading for result in results)}
        own = [other for other in statement.left_out if other["claim"] == statement.claim]
        return proving(results, [other for other in own if other["reading"] in readings])

    def domain(self, statement: Statement, reading: str) -> str:
        """Where `statement` is proved in `reading`, such as "for real x ≥ 0; only at H = 3"."""
        return words.domains(self.proofs(statement, reading))

    def state(self, statement: Statement, reading: str) -> str:
        """The verdict on `statement` in `reading`, refined to "minor-slip" or "partly-proved"."""
        if (key := (statement.anchor, reading)) not in self._states:
            state, tested = self.verdict(statement, reading), self.tested(statement, reading)
            if state == "holds" and any(r.proof for r in tested):
                state = "partly-proved"
            self._states[key] = "minor-slip" if state == "refuted" and not self.serious(tested) else state
        return self._states[key]

    def undermined(self, statement: Statement, reading: str) -> bool:
        """Whether `statement` stands in `reading`, but rests on one refuted by more than a minor slip."""
        steps = () if self.state(statement, reading) == "refuted" else self.steps(statement, reading)
        return any(self.state(s, reading) == "refuted" for s in steps)

    @cached_property
    def scaled(self) -> dict[str, set[str]]:
        """In each reading, the anchors of the statements that hold with scaled constants alone, if at all."""
        return {
            reading: {
                s.anchor
                for s in self.statements
                if all(r.constants == "scaled" for r in self.tested(s, reading) if r.verdict == "holds")
            }
            for reading in READINGS
        }

    @property
    def counts(self) -> dict[str, list[int]]:
        """How many statements have each verdict, in each of the readings."""
        counts = [Counter(self.verdict(s, reading) for s in self.statements) for reading in self.readings]
        rows = {name: [count[name] for count in counts] for name in ("proved", *VERDICTS, "untested")}
        return {verdict: row for verdict, row in rows.items() if any(row) or verdict in VERDICTS[:2]}

    def _below(self, statement: Statement, reading: str) -> list[Result]:
        """Its results, and all that they rest on, in the report's order."""
        own, used = [self._places[id(r)] for r in self.tested(statement, reading)], self._premises[reading]
        reached = reach(-1, lambda n: own if n < 0 else used[n])[1:]
        return [self.report.results[n] for n in sorted(reached)]


def _judged(statement: Statement, reading: str) -> list[Result]:
    """The results that decide its verdict in `reading`. With no erratum, the printed ones serve both."""
    results = statement.read(reading)
    if reading == "repaired" and not results and not any(r.erratum for r in statement.results):
        return statement.results
    return results
