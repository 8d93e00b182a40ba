"""A claim says what is asserted and over which instances. A check is a claim in one of its settings."""

import hashlib
import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

from properties.harness.declare.body import docstring, without_cache
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.domain import Domain, domain_of
from properties.harness.declare.importing import shortest
from properties.harness.declare.place import Place, enrol, here
from properties.harness.declare.setting import Declaration, Expectations, Over, Setting, settings_of
from properties.harness.records import Omission


class About(TypedDict, total=False):
    """The keywords of `claim` that describe the statement."""

    source: str
    uses: Iterable["str | Claim"]
    formula: str
    failure_probability: float | Callable[..., float] | None
    in_expectation: tuple[float, float] | Callable[..., tuple[float, float]] | None


class Keywords(About, Expectations, total=False):
    """All the keywords of `claim`: those about the statement, and those that it passes to its settings."""


@dataclass(frozen=True)
class Check:
    """One claim in one setting: the unit that gets a verdict.

    It is a `twin` if an earlier check has the same id under other names, such as "Q ≤ H" and "q ≥ h".
    `related` are all the checks that its paper or file has for the same source, or with none, the same name.
    """

    claim: "Claim"
    setting: Setting
    twin: bool = False
    related: tuple[Declaration, ...] = field(default=(), compare=False, repr=False)

    @property
    def source(self) -> str:
        return self.claim.source

    @property
    def formula(self) -> str:
        return self.claim.formula

    @property
    def names(self) -> tuple[str, ...]:
        """What its id is made from, as typed."""
        claim, setting = self.claim, self.setting
        return claim.prefix, claim.name, self.source, setting.agent or "", setting.reading, setting.name

    @property
    def variant(self) -> str:
        """What tells this check from the claim's others."""
        mark = hashlib.sha256(ascii(self.names[1:]).encode()).hexdigest()[:8] if self.twin else ""
        return "-".join(filter(None, (_slug("-".join(self.names[2:])), mark)))

    @property
    def id(self) -> str:
        """The name by which reports and witnesses know this check."""
        return f"{_slug(f'{self.claim.prefix} {self.claim.name}')}-{self.variant}"

    @property
    def keywords(self) -> set[str]:
        """What `-k` matches against."""
        return {self.id, self.claim.name, self.source, self.setting.constants}

    @property
    def declaration(self) -> Declaration:
        """What a result stores about how this check was declared."""
        return Declaration(
            id=self.id,
            claim=self.claim.name,
            reading=self.setting.reading,
            agent=self.setting.agent,
            regime=self.setting.name,
            known_false=self.setting.erratum is not None,
        )

    @property
    def domain(self) -> Domain | None:
        """The domain over which it might be proved, or None if it is random or not about numbers."""
        function = self.claim.function
        if self.claim.statistical or takes_rng(function):
            return None
        return domain_of(self.setting.strategy, next(iter(inspect.signature(function).parameters), "x"))

    def runs_in(self, profile: str) -> bool:
        """Whether an audit with the `profile` of this name includes the check."""
        return profile == "deep" or not self.setting.deep_only


@dataclass(frozen=True)
class Claim:
    """A statement as a function from an instance to comparisons. Calling it calls the function."""

    function: Callable[..., Any]
    name: str
    source: str
    settings: tuple[Setting, ...]
    uses: tuple[str, ...]
    formula: str
    failure_probability: Callable[[Any], float] | None
    in_expectation: Callable[[Any], tuple[float, float]] | None = None
    premises: tuple["Claim", ...] = ()
    paper: str | None = None
    prefix: str = ""
    omissions: tuple[Omission, ...] = field(default=(), compare=False, repr=False)
    """What its paper leaves unchecked."""
    place: Place = field(default_factory=here, compare=False, repr=False)
    out_of_reach: Callable[[Any], bool] | None = field(default=None, compare=False, repr=False)
    """Whether the function would never return from an instance. The judge learns this from its trace."""

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise ClaimError(f"{self.name!r} needs a function, not {self.function!r:.60}")
        if self.failure_probability and self.in_expectation:
            raise ClaimError(
                f"{self.name!r} can have `failure_probability` or `in_expectation`, but not both"
            )
        signature, rng = inspect.signature(self.function), {"rng": None} if takes_rng(self.function) else {}
        for names in (setting.parameters for setting in self.settings):
            wanted = f"({', '.join(names)}), as `over` names them" if self.named else "one instance"
            hint = "" if self.named else ". To draw several values, give `over` a dict"
            try:
                signature.bind(*(() if self.named else ["instance"]), **dict.fromkeys(names), **rng)
            except TypeError:
                raise ClaimError(
                    f"{self.name!r} takes ({', '.join(signature.parameters)}), but should take {wanted}, and "
                    f"`rng` if it is random{hint}"
                ) from None

    @classmethod
    def declaring(
        cls, name: str, *, over: Over, **options: Unpack[Keywords]
    ) -> Callable[[Callable[..., Any]], Self]:
        """The decorator behind `claim`, whose docstring describes `name`, `over` and the `options`."""
        if unknown := options.keys() - Keywords.__optional_keys__ - {each.name for each in fields(Setting)}:
            raise ClaimError(f"{name!r} has the keyword `{min(unknown)}`, which `claim` does not know")
        if not isinstance(name, str) or not name:
            raise ClaimError('a claim needs a name: write @claim("my-lemma", over=...)')
        overrides: dict[str, Any] = {
            key: x for key, x in options.items() if key not in About.__optional_keys__
        }
        uses = list(options.get("uses", ()))
        settings = tuple(setting.but(**overrides) for setting in settings_of(name, over))
        parameters = settings[0].parameters

        def declare(function: Callable[..., Any]) -> Any:
            made = cls(
                function=without_cache(function),
                name=name,
                source=options.get("source", ""),
                settings=settings,
                uses=tuple(used.name if isinstance(used, Claim) else used for used in uses),
                formula=options.get("formula", ""),
                failure_probability=_by_name(_of_instance(options.get("failure_probability")), parameters),
                in_expectation=_by_name(_of_instance(options.get("in_expectation")), parameters),
                premises=tuple(used for used in uses if isinstance(used, Claim)),
            )
            enrol(made)
            return made

        return declare

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    @property
    def named(self) -> bool:
        """Whether an instance is a dict, whose values the function takes by name."""
        return any(setting.parameters for setting in self.settings)

    @property
    def statistical(self) -> bool:
        """Whether it is about a probability or a mean, so that trials decide it."""
        return bool(self.failure_probability or self.in_expectation)

    @property
    def statement(self) -> str:
        """The claim in words, which is its function's docstring."""
        return docstring(self.function)

    @property
    def file(self) -> str | None:
        """The user's file that declares the claim, or None if it ships with this project."""
        return None if self.place.built_in else shortest(Path(self.place.file))

    @property
    def checks(self) -> list[Check]:
        """One check for each of its settings."""
        return [Check(self, setting) for setting in self.settings]


def takes_rng(function: Callable[..., Any]) -> bool:
    """Whether the `function` has a parameter `rng`, through which it gets its randomness."""
    return "rng" in inspect.signature(function).parameters


def _of_instance(value: Any) -> Any:
    return value if value is None or callable(value) else lambda _: value


def _by_name(function: Any, parameters: Sequence[str]) -> Any:
    """A function of the instance may instead take those of its named parameters that it needs."""
    if not (function and parameters):
        return function
    signature = inspect.signature(function)
    kinds = {each.kind for each in signature.parameters.values()}
    names = [name for name in parameters if name in signature.parameters]
    if not names and inspect.Parameter.VAR_POSITIONAL in kinds:
        return function
    if inspect.Parameter.VAR_KEYWORD in kinds:
        names = list(parameters)
    try:
        signature.bind(**dict.fromkeys(names))
    except TypeError:  # it needs something else, which is the instance
        return function
    return lambda instance: function(**{name: instance[name] for name in names})


def _slug(text: str) -> str:
    return re.sub(r"[^\w.]+", "-", text.lower()).strip("-.")
