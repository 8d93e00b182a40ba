"""A report: results, and what is needed to repeat the run that gave them."""

import platform
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib import metadata
from typing import Literal, NotRequired, TypedDict

from linrl import __version__
from properties.harness.declare.options import Options
from properties.harness.records import ErratumRecord, ExperimentFigure, Omission
from properties.harness.results.result import Result
from properties.report import citation
from properties.report.dependence import premises, reach

FORMAT = 2

VERDICTS = ("holds", "refuted", "vacuous", "inconclusive", "not-applicable", "error")

UNSETTLED = ("vacuous", "inconclusive")
"""The verdicts that are evidence for neither side, and fail a strict run."""


class AgentConstant(TypedDict, total=False):
    """An agent's β or λ: where it came from, the range that was fitted, and both in words."""

    source: Literal["task", "stated", "fitted"]
    least: float | None
    most: float | None
    text: str


class AgentConstants(TypedDict, total=False):
    """The two constants that an agent may choose for itself."""

    beta: AgentConstant
    ridge: AgentConstant


class AgentOutcome(TypedDict):
    """What `linrl check` found."""

    name: str
    algorithm: str
    mode: Literal["conformance", "lemmas only"]
    verdict: NotRequired[Literal["passed", "faulty", "inconclusive"]]
    passed: bool
    variant: str | None
    warning: str | None
    skipped: list[str]
    failure: str | None
    scenario: str | None
    line: str | None
    diagnosis: str | None
    traceback: str | None
    parts: NotRequired[list[str]]
    hint: NotRequired[str | None]
    constants: NotRequired[AgentConstants | None]
    unchecked: NotRequired[list[str]]


class SeededAgent(TypedDict):
    """An agent that was written to test the checker."""

    name: str
    algorithm: str
    description: str


class SeededFault(SeededAgent):
    """An agent with one deliberate mistake, and whether each check caught it."""

    caught: dict[str, bool]
    diagnosis: str | None


class SeededVariant(SeededAgent):
    """A correct agent, and the checks that wrongly rejected it."""

    false_alarms: list[str]


class FaultMatrix(TypedDict):
    """How the checks of `linrl check` fared on the seeded agents."""

    checks: list[str]
    faults: list[SeededFault]
    variants: list[SeededVariant]


@dataclass
class Report:
    """The contents of report.json. report.schema.json describes each field."""

    seed: int
    profile: str
    command: str
    results: list[Result]
    partial: str | None = None
    versions: dict[str, str] = field(default_factory=dict)
    created: str = ""
    interrupted: bool = False
    notes: list[str] = field(default_factory=list)
    agent: AgentOutcome | None = None
    experiments: list[ExperimentFigure] = field(default_factory=list)
    faults: FaultMatrix | None = None
    played_by: str | None = None
    unchecked: list[Omission] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        """The number of results with each verdict that occurs."""
        counts = Counter(str(result.verdict) for result in self.results)
        return {verdict: counts[verdict] for verdict in VERDICTS if counts[verdict]}

    @property
    def unexpected(self) -> list[Result]:
        """The results that fail a run, strict or not."""
        return [result for result in self.results if result.unexpected]

    @property
    def unsettled(self) -> list[Result]:
        """The results that are evidence for neither side."""
        return [result for result in self.results if result.verdict in UNSETTLED]

    @property
    def player(self) -> str | None:
        """`played_by`, if that agent played every check that has one. The audit is then of the agent."""
        agents = {result.agent for result in self.results if result.agent}
        return self.played_by if agents == {(self.played_by or "").rpartition(":")[2]} else None

    def erratum(self, result: Result) -> ErratumRecord | None:
        """The erratum of `result`, unless a user's agent played: its faults are not the source's."""
        return None if self.player and result.agent else result.erratum


def assemble(
    results: Iterable[Result],
    options: Options,
    command: str,
    partial: str | None,
    omissions: Iterable[Omission] = (),
) -> Report:
    """The report of a run with `options`. Its order depends on `results` alone, not on when they arrived.

    command: what repeats the run.
    partial: why the run does not cover everything, if it does not.
    omissions: what the papers leave unchecked. One may come many times.
    """
    ordered = sorted(results, key=_order)
    _inherit_uses(ordered)
    used = {reading: premises(ordered, reading) for reading in {result.reading for result in ordered}}
    refuted = {n: r.id for n, r in enumerate(ordered) if r.verdict == "refuted" and r.constants == "paper"}
    present = {result.id for result in ordered}
    for n, result in enumerate(ordered):
        result.left_out = [other for other in result.left_out if other["id"] not in present]
        below = reach(n, used[result.reading].__getitem__)[1:]
        result.rests_on_refuted = sorted({refuted[each] for each in below if each in refuted})
    versions = {"linrl": __version__, "python": platform.python_version()}
    versions |= {name: metadata.version(name) for name in ("hypothesis", "numpy", "scipy", "numba", "cvxpy")}
    created = datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC")
    distinct = {(each["paper"], each["source"]): each for each in omissions}
    unchecked = sorted(distinct.values(), key=lambda each: each["paper"])
    return Report(
        options.seed, options.profile, command, ordered, partial, versions, created, unchecked=unchecked
    )


def _inherit_uses(results: list[Result]) -> None:
    """If no repair of a statement names any `uses`, its repairs rest on what the printed statement does."""
    statements = defaultdict(list)
    for result in results:
        statements[result.paper or result.file, result.claim, result.source].append(result)
    for versions in statements.values():
        repairs = [result for result in versions if result.reading == "repaired"]
        if not any(result.uses for result in repairs):
            for repair in repairs:
                repair.uses = list(dict.fromkeys(name for result in versions for name in result.uses))


def _order(result: Result) -> tuple[object, ...]:
    """By paper or file, and then by the source's place in it."""
    origin = not result.paper, result.paper or result.file or ""
    return (
        *origin,
        *citation.place(result.source),
        result.claim,
        result.agent or "",
        result.reading,
        result.id,
    )
