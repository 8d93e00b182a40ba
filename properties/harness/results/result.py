"""The outcome of one check, as report.json holds it."""

from dataclasses import dataclass, field
from typing import Any, Literal

from linrl.text import printable
from properties.harness.compare.evidence import SearchEnd
from properties.harness.declare.setting import Declaration, Scope

Verdict = Literal["holds", "refuted", "vacuous", "inconclusive", "not-applicable", "error"]


@dataclass(repr=False)
class Result:
    """report.schema.json describes each field. `witness` is the witness itself until a report stores it."""

    id: str
    claim: str
    source: str
    reading: str
    constants: str
    agent: str | None
    file: str | None = None
    paper: str | None = None
    regime: str = ""
    statement: str = ""
    formula: str = ""
    hypotheses: str = ""
    uses: list[str] = field(default_factory=list)
    erratum: dict[str, Any] | None = None
    verdict: Verdict = "error"
    unexpected: bool = True
    message: str = ""
    episodes: int = 0
    examples: int = 0
    comparisons: int = 0
    informative: int = 0
    discarded: int = 0
    tightness: float | None = None
    margin: float | None = None
    loose: bool = False
    covered: dict[str, list[float]] = field(default_factory=dict)
    dropped: dict[str, int] = field(default_factory=dict)
    closest: dict[str, Any] | None = None
    closeness: list[float] = field(default_factory=list)
    figures: dict[str, list[float]] = field(default_factory=dict)
    trials: dict[str, Any] | None = None
    mean: dict[str, Any] | None = None
    neighbour: dict[str, Any] | None = None
    rests_on_refuted: list[str] = field(default_factory=list)
    witness: Any = None
    counterexample: dict[str, Any] | None = None
    proof: dict[str, Any] | None = None
    unproved: str = ""
    search_ended: SearchEnd | None = None
    scope: Scope | None = None
    left_out: list[Declaration] = field(default_factory=list)

    @property
    def has_proof(self) -> bool:
        return self.verdict == "holds" and bool(self.proof)

    @property
    def is_part(self) -> bool:
        """Whether its setting is declared to be less than the statement. Scaled constants are, by default."""
        return self.scope == "part" or (self.scope is None and self.constants == "scaled")

    def __repr__(self) -> str:
        from properties.harness.results.facts import summary

        return printable(summary(self))
