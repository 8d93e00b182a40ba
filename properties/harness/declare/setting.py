"""Where a claim is tried, and what is expected of it there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypedDict, Unpack, get_args

from hypothesis.strategies import SearchStrategy

from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.parameters import strategy_of
from properties.harness.records import ErratumKind

Reading = Literal["printed", "repaired"]
Scope = Literal["whole", "part"]
Recheck = Callable[[dict[str, Any]], str | None]


@dataclass(frozen=True)
class Erratum:
    """One cause for which statements are false. The audit then accepts nothing but their refutation.

    title: the cause in a few words.
    reading: how the source must be read for this to be a fault, if it can be read otherwise.
    effect: what it does to the main theorems.
    substantive: a main theorem needs a new hypothesis or another algorithm.
    minor: it is a minor slip. With neither this nor `substantive`, the report lists it under its kind.
    harmless: no theorem changes, so it is listed after the others of its weight.
    """

    kind: ErratumKind
    problem: str
    repair: str
    title: str = ""
    reading: str = ""
    effect: str = ""
    substantive: bool = False
    minor: bool = False
    harmless: bool = False

    def __post_init__(self) -> None:
        if self.kind not in get_args(ErratumKind):
            kinds = ", ".join(map(repr, get_args(ErratumKind)))
            raise ClaimError(f"an erratum's `kind` is {self.kind!r:.60}, but should be one of {kinds}")
        if self.substantive and (self.minor or self.harmless):
            raise ClaimError("an erratum that is `substantive` cannot also be `minor` or `harmless`")


@dataclass(frozen=True)
class Neighbour:
    """A deliberately false variant of a claim. Refuting it shows that the check could have failed.

    factor: multiplies the side that should be the larger one (the right side of an identity).
    unconditional: drops the `given` of each comparison.
    alter: changes each instance, to break a hypothesis.
    variant: a function to evaluate in place of the claim's.
    """

    description: str
    factor: float = 1.0
    unconditional: bool = False
    alter: Callable[[Any], Any] | None = None
    variant: Callable[..., Any] | None = None


class Player(NamedTuple):
    """A user's agent, which plays a setting's runs in place of the built-in algorithm."""

    file: str
    name: str
    agent: Any


class Declaration(TypedDict):
    """What is known of a check without running it. It is `known_false` if it has an erratum."""

    id: str
    claim: str
    reading: Reading
    agent: str | None
    regime: str
    known_false: bool


class Expectations(TypedDict, total=False):
    """The fields of a `Setting` that `claim` also takes, to set them in all of its settings."""

    reading: Reading
    erratum: Erratum | None
    pinned: Sequence[Any]
    recheck: Recheck | None
    neighbour: Neighbour | None
    effort: float
    scope: Scope | None


@dataclass(frozen=True)
class Setting:
    """The instances that a claim is quantified over. A claim has one result for each of its settings.

    strategy: a Hypothesis strategy, or a dict that names the claim's parameters.
    name, hypotheses: a short name for the regime, and a sentence that says which instances it holds.
    agent, reading, constants: as in the report.
    erratum: marks the claim as false here.
    pinned: instances to try before searching.
    recheck: verifies a witness by independent means; returns what it showed, or None if it cannot tell.
    effort: scales the instances and the work that the profile gives to the search.
    costly: instances take seconds, so a few are drawn and none is shrunk.
    parameters: the keys, if a dict of strategies was given as the strategy.
    player: a user's agent that plays the runs in place of the algorithm.
    deep_only: an instance takes minutes, so only the deep profile has this check, in `deep_rounds` rounds.
    scope: "whole" if it covers the whole statement, so that a proof here proves that; "part" if it is less.
    """

    strategy: SearchStrategy[Any] | Any  # it may be given as a dict, but is always read as a strategy
    name: str = ""
    hypotheses: str = ""
    agent: str | None = None
    reading: Reading = "printed"
    constants: Literal["paper", "scaled"] = "paper"
    erratum: Erratum | None = None
    pinned: Sequence[Any] = ()
    recheck: Recheck | None = None
    neighbour: Neighbour | None = None
    effort: float = 1.0
    costly: bool = False
    deep_only: bool = False
    parameters: tuple[str, ...] = ()
    player: Player | None = None
    deep_rounds: int = 1
    scope: Scope | None = None

    def __post_init__(self) -> None:
        if not (self.scope is None or (isinstance(self.scope, str) and self.scope in get_args(Scope))):
            raise ClaimError(f"`scope` is {self.scope!r:.60}, but should be 'whole', 'part' or None")
        if isinstance(given := self.strategy, Mapping):
            vars(self).update(strategy=strategy_of(given), parameters=tuple(given))

    def but(self, **changes: Unpack[Expectations]) -> "Setting":
        """A copy of this setting with `changes` to its fields, as in `setting.but(erratum=...)`."""
        return replace(self, **changes)


Over = SearchStrategy[Any] | Mapping[str, Any] | Setting | Sequence[Setting]


def settings_of(name: str, over: Any) -> Sequence[Setting]:
    """The settings that `over` stands for. `name` is the claim's, for the error if it stands for none."""
    settings = Setting(over) if isinstance(over, SearchStrategy | Mapping) and over != {} else over
    settings = [settings] if isinstance(settings, Setting) else settings
    if not (isinstance(settings, Sequence) and settings and all(isinstance(s, Setting) for s in settings)):
        hint = " Call it first." if callable(over) else ""
        raise ClaimError(
            f"`over` of {name!r} must be a Hypothesis strategy, a dict of them or settings, "
            f"not {over!r:.60}.{hint}"
        )
    return settings
