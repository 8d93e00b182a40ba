"""The shapes of the data that a result, a witness and a figure hold.

Each is a plain dict, so it is stored as JSON just as it is, and a script reads `result.trials["runs"]`.
properties/report/report.schema.json says what each field means, and a test holds it to these types.
"""

from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

ErratumKind = Literal["typo", "missing hypothesis", "proof slip", "false statement"]
AxisScale = Literal["linear", "log", "sqrt"]
SeriesKind = Literal["line", "points", "reference"]
Trend = Literal["levelled", "growing", "unclear", "narrow"]

LARGEST_NEED = 1e300
"""The constant that an order needs is recorded up to this."""

Encoded = Any
"""An instance as JSON data, in the form that `compare.codec.encode` gives it."""


class Dropped(StrEnum):
    """Why an instance does not count as tested. The values are the keys of a result's `dropped`."""

    TOO_LARGE = "too large"  # it took too many choices to draw
    FILTERED = "filtered out"
    OUT_OF_REACH = "with integers too long to compute"
    TRIVIAL = "that could not have failed"


class Omission(TypedDict):
    """A place in a paper that its audit leaves unchecked, wholly or in part."""

    paper: str
    source: str
    reason: str


class RateSummary(TypedDict):
    """How often a claim failed on fresh trials, and the confidence bounds on its failure rate."""

    runs: int
    failures: int
    allowed: float
    upper_bound: float
    confidence: float
    lower_bound: NotRequired[float | None]
    weighted: NotRequired[bool]
    exact: NotRequired[bool]
    unjudged: NotRequired[int]
    needed: NotRequired[int | None]
    given_model: NotRequired[bool]
    pooled: NotRequired[bool]
    nothing_random: NotRequired[bool]


class MeanSummary(TypedDict):
    """The sample mean of a claim in expectation, and the confidence bounds on that expectation."""

    runs: int
    mean: float
    relation: Literal["≤", "≥", "<", "="]
    claimed: float
    low: NotRequired[float | None]
    high: NotRequired[float | None]
    confidence: float


class SizeBand(TypedDict):
    """The instances whose size lay in one band. `low` and `high` are the least and the greatest they had."""

    low: int
    high: int
    instances: int
    informative: bool
    tightness: float | None


class SizeRecord(TypedDict):
    """How one size was tried. `stated` has the ends of its range, and `untried` those of each part missed."""

    bands: list[SizeBand]
    stated: NotRequired[list[int]]
    untried: NotRequired[list[list[int]]]


class GrowthPoint(TypedDict):
    """The constant that is `needed` `at` one place on a scale, and bounds on it. None is no bound at all."""

    at: float
    needed: float
    low: float
    high: float | None


class ScaleGrowth(TypedDict):
    """How the constant that an order needs varies along one scale, such as T or 1/δ.

    If it is growing, it does so from one point of `rise` to the other, like the scale to the `exponent`.
    """

    name: str
    trend: Trend
    range: list[float]
    points: list[GrowthPoint]
    rise: NotRequired[list[GrowthPoint]]
    exponent: NotRequired[float]


class OrderGrowth(TypedDict):
    """What was measured of one order: the most that it `needed`, which is None if it was never compared."""

    name: str
    needed: float | None
    statistic: Literal["largest", "quantile", "mean"]
    unstated_power: bool
    scales: list[ScaleGrowth]
    runs_needed: NotRequired[int]


class ProofRecord(TypedDict):
    """Where and how a claim was proved. A report moves the obligations from `smtlib` into a `file`.

    An order is proved with a `constant`, and that `power` of its logarithm.
    """

    method: str
    domain: str
    solver: str
    version: str
    remark: NotRequired[str]
    smtlib: NotRequired[str]
    file: NotRequired[str]
    constant: NotRequired[float]
    power: NotRequired[float]


class ErratumRecord(TypedDict):
    """The fields of an `Erratum`. An older report may have only the first three."""

    kind: ErratumKind
    problem: str
    repair: str
    title: NotRequired[str]
    reading: NotRequired[str]
    effect: NotRequired[str]
    substantive: NotRequired[bool]
    minor: NotRequired[bool]
    harmless: NotRequired[bool]


class NeighbourRecord(TypedDict):
    """A deliberately false variant of a claim, and whether the same search refuted it."""

    description: str
    refuted: bool


class ClosestInstance(TypedDict, total=False):
    """The instance that came nearest to failing, and its seed. A report moves a large one into a `file`."""

    instance: Encoded
    seed: int | None
    file: str


class ViolationRecord(TypedDict):
    """The fields of a `Violation`: where a comparison failed, and its two sides."""

    label: str
    at: dict[str, int]
    left: float
    relation: Literal["≤", "≥", "<", "="]
    right: float


class CrashRecord(TypedDict):
    """The name of the exception that a claim raised, and its message."""

    type: str
    message: str


class TrialsToRepeat(TypedDict, total=False):
    """The statistical test that refuted a claim, from which a replay runs the same trials.

    A test of a mean has the `entry` that it tested. A test of a rate has `allowed`, `failures` and
    `rejected`, and a `proposal` if its trials were importance-sampled.
    """

    trials: int
    seed: int
    level: float
    entry: int
    allowed: float
    failures: int
    rejected: bool
    proposal: Encoded


class HistoryRecord(TypedDict):
    """The states and the actions of a failing run, with a list for each episode.

    If an agent played it, it has the rewards too.
    """

    states: list[list[int]]
    actions: list[list[int]]
    rewards: NotRequired[list[list[float]]]


class FamilyPoint(TypedDict):
    """An instance of a family, and the ratio there of an order's smaller side to its larger."""

    instance: Encoded
    ratio: float


class FamilyRecord(TypedDict):
    """Instances along which the order in a claim's `comparison` of that number fails, as `text` says.

    `values` gives each variable as a formula in a whole number t. The ratio grows at least as fast as the
    powers of t, log t and log log t in `rate`.
    """

    comparison: int
    text: str
    values: dict[str, Encoded]
    rate: list[str]
    points: list[FamilyPoint]


PlayedBy = TypedDict("PlayedBy", {"file": str, "class": str, "algorithm": str, "sha256": str | None})
"""The user's agent that played a witness's run."""

Witness = TypedDict(
    "Witness",
    {
        "format": int,
        "check": str,
        "claim": str,
        "source": str,
        "agent": str | None,
        "statement": str,
        "file": str | None,
        "sha256": str | None,
        "instance": Encoded,
        "seed": int | None,
        "violation": ViolationRecord | None,
        "crash": CrashRecord,
        "trials": TrialsToRepeat | None,
        "history": HistoryRecord | None,
        "recheck": str | None,
        "played_by": PlayedBy,
        "family": FamilyRecord,
        # Only from `linrl check`:
        "class": str,
        "request": dict[str, Any],
        "message": str,
        "before": Encoded,
        # Only in a report's copy, in place of a large instance:
        "shown": list[str],
    },
    total=False,
)
"""A counterexample or a crash, as `linrl replay` reads it. docs/audits.md describes each field."""


class PanelAxis(TypedDict):
    """One axis of a plot."""

    label: str
    scale: AxisScale


class PanelSeries(TypedDict):
    """One line or set of points in a plot, within a band from `low` to `high` if it has those."""

    label: str
    kind: SeriesKind
    x: list[float]
    y: list[float]
    low: NotRequired[list[float]]
    high: NotRequired[list[float]]


class Panel(TypedDict):
    """One plot."""

    title: str
    x: PanelAxis
    y: PanelAxis
    series: list[PanelSeries]


class ExperimentFigure(TypedDict):
    """A figure of the report, measured on real runs."""

    id: str
    title: str
    caption: str
    panels: list[Panel]
