"""How far one unit of an audit has come. Workers send this back, and a saved audit stores it."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from properties.campaign.job import Unit
from properties.harness.compare.checkpoints import Marks
from properties.harness.records import ExperimentFigure
from properties.harness.results.result import Result

Outcome = Result | ExperimentFigure
"""A round of a check ends in a result, and an experiment in a figure or else in an `error` result."""


@dataclass(frozen=True)
class UnitState:
    """A `unit` that has ended has an `outcome`. One that has paused has `marks`, from which its runs go on.

    `share` is how much of those runs is played, and `seconds` the work so far. `imports` has a digest of each
    of the user's modules and data files that the worker had read by then. `lost` says why its process gave
    no answer: the audit turns that into an outcome, so it is never stored.
    """

    unit: Unit
    outcome: Outcome | None = None
    marks: Marks = field(default_factory=dict)
    share: float = 0.0
    seconds: float = 0.0
    imports: dict[str, str] = field(default_factory=dict)
    lost: str | None = None

    @property
    def paused(self) -> bool:
        """Whether there is more to do."""
        return self.outcome is None and self.lost is None

    @property
    def failed(self) -> bool:
        """Whether it has ended in an error."""
        return isinstance(self.outcome, Result) and self.outcome.verdict == "error"

    def to_json(self) -> dict[str, Any]:
        """The form in which it is sent and stored."""
        return {name: value for name, value in asdict(self).items() if name != "lost"}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """The state whose `to_json` is `data`."""
        outcome = data["outcome"]
        if outcome is not None and "verdict" in outcome:
            outcome = Result(**outcome)
        return cls(**{**data, "unit": Unit(*data["unit"]), "outcome": outcome})
