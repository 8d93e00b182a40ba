"""Claims in groups: those of a module, and a paper, which has names of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from types import ModuleType
from typing import Protocol, Self, TypeGuard

from properties.harness.declare.claim import Check, Claim
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.place import DECLARED, Place
from properties.harness.records import ExperimentFigure, Omission

MOST_CHECKS = 500
"""The statistical checks that one audit may hold. They share its budget for false alarms equally."""

Experiment = Callable[..., ExperimentFigure]
"""From a seed and a profile to a figure of the report. A long one takes `pausing` too."""


class Suite(tuple[Claim, ...]):
    """Claims that pytest collects from any test module that holds them."""


class Paper(Suite):
    """The `claims` under a `title`, and after them any others that they use, such as standard lemmas.

    A name in `uses` means this paper's claim. `name` begins the id of each check, unless it is empty.
    `unchecked` maps places in the paper to what is not checked there, and why. The report lists them.
    """

    title: str
    experiments: Mapping[str, Experiment]

    def __new__(
        cls,
        name: str,
        title: str,
        claims: Iterable[Claim],
        *,
        unchecked: Mapping[str, str] | None = None,
        experiments: Mapping[str, Experiment] | None = None,
    ) -> Self:
        own = list(claims)
        if not own or not all(isinstance(claim, Claim) for claim in own):
            raise ClaimError(f"the paper {name!r} needs a list of claims, each with its `over`")
        omissions = _omissions(title, {} if unchecked is None else unchecked)
        names = {claim.name for claim in own}
        members = [_within(claim, name, title, omissions) for claim in own]
        for claim in members:  # it grows
            borrowed = [used for used in claim.premises if used.name not in names]
            names |= {used.name for used in borrowed}
            members += borrowed
        distinct_checks(members)
        paper = super().__new__(cls, members)
        paper.title, paper.experiments = title, experiments or {}
        return paper


def _within(claim: Claim, name: str, title: str, omissions: tuple[Omission, ...]) -> Claim:
    """The `claim` as a paper holds it. If its source is among the `omissions`, it is only a part of that."""
    if any(omission["source"] == claim.source for omission in omissions):
        claim = replace(claim, settings=tuple(setting.but(scope="part") for setting in claim.settings))
    return replace(claim, paper=title, prefix=name, omissions=omissions)


def _omissions(title: str, unchecked: Mapping[str, str]) -> tuple[Omission, ...]:
    texts = [*unchecked, *unchecked.values()] if isinstance(unchecked, Mapping) else [None]
    if not all(isinstance(text, str) and text.strip() for text in texts):
        raise ClaimError(
            f"`unchecked` is {unchecked!r:.60}, but should give a reason for each place, "
            'as in {"Lemma 4": "It is quoted."}'
        )
    return tuple(Omission(paper=title, source=source, reason=why) for source, why in unchecked.items())


def claims_of(*modules: ModuleType) -> Suite:
    """The claims that the modules declare, under a name or not, without those that they import."""
    found: dict[Place, Claim] = {}
    for module in modules:
        scope = vars(module)
        for value in (*scope.get(DECLARED, ()), *scope.values()):
            if isinstance(value, Claim) and value.place.module == module.__name__:
                found[value.place] = value
    return Suite(found.values())


def audited(module: ModuleType) -> list[Claim]:
    """What an audit of the `module` runs: its suites, and the claims that it declares or keeps in a list.

    One that a paper there holds is run only as part of that paper.
    """
    values = list(vars(module).values())
    suites = [claim for value in values if isinstance(value, Suite) for claim in value]
    listed = [claim for value in values if _is_list_of_claims(value) for claim in value]
    taken = {claim.place for claim in (*suites, *listed) if claim.paper}
    others = [claim for claim in (*claims_of(module), *listed) if claim.paper or claim.place not in taken]
    return list({id(claim): claim for claim in (*others, *suites)}.values())


def _is_list_of_claims(value: object) -> TypeGuard[Sequence[Claim]]:
    """Such as comes of adding, slicing or filtering suites."""
    return (type(value) is list or type(value) is tuple) and all(isinstance(item, Claim) for item in value)


class Origin(Protocol):
    """Where a claim, or its result, comes from. A built-in one has no file."""

    @property
    def paper(self) -> str | None: ...
    @property
    def file(self) -> str | None: ...


def distance(user: Origin, used: Origin) -> tuple[int, bool]:
    """How far `used` is from `user`. A name in `uses` means the nearest claims that have it.

    The same paper, or else file; then what is built in; then the rest. In each, a paper's comes last.
    """
    same = used.paper == user.paper if user.paper else used.file == user.file
    return 0 if same else 2 if used.file else 1, bool(used.paper)


def _require_clear_uses(claims: Sequence[Claim]) -> None:
    """A report knows a used claim by its name, so that name must lead to the claim that was given."""
    named = defaultdict(list)
    for claim in claims:
        named[claim.name].append(claim)
    for user in (claim for claim in claims if not claim.place.built_in):
        for used in user.premises:
            nearest = min((distance(user, claim) for claim in named[used.name]), default=None)
            meant = [claim for claim in named[used.name] if distance(user, claim) == nearest]
            if other := _mistaken_for(used, meant):
                raise ClaimError(
                    f"{user.name!r} uses the claim {used.name!r} of {_where(used)}, but in this audit that "
                    f"name would stand for the claim of {_where(other)}: give one of them another name"
                )


def _mistaken_for(used: Claim, meant: list[Claim]) -> Claim | None:
    """One of those that a name means which is not `used`, nor its version for another reading or agent."""
    same = [claim for claim in meant if claim.function is used.function]
    own_domain = not used.place.built_in
    if not same or (own_domain and all(claim.place is not used.place for claim in same)):
        return next(iter(meant), None)
    settings = [setting for claim in same for setting in claim.settings]
    for other in (claim for claim in meant if claim.function is not used.function):
        for one, two in product(settings, other.settings):
            if one.reading == two.reading and (one.agent == two.agent or not (one.agent and two.agent)):
                return other
    return None


def _where(claim: Claim) -> str:
    return f"{claim.file or claim.place.module}, line {claim.place.line}"


def distinct_checks(claims: Iterable[Claim]) -> dict[str, Check]:
    """The checks of all the `claims` of one audit, by id."""
    checks: dict[str, Check] = {}
    distinct = list({id(claim): claim for claim in claims}.values())
    for check in (check for claim in distinct for check in claim.checks):
        if check.id in checks and checks[check.id].names != check.names:
            check = replace(check, twin=True)
        if checks.setdefault(check.id, check) is not check:
            raise ClaimError(
                f"two checks are both called {check.id!r}: give the claims or settings other names"
            )
    if sum(check.claim.statistical for check in checks.values()) > MOST_CHECKS:
        raise ClaimError(f"one audit's false-alarm budget covers at most {MOST_CHECKS} statistical checks")
    _require_clear_uses(distinct)
    return _with_related(checks)


def _with_related(checks: dict[str, Check]) -> dict[str, Check]:
    """Each check learns of the others for its source, so that its result can name those that were not run."""
    groups = defaultdict(list)
    for check in checks.values():
        claim = check.claim
        groups[claim.paper or claim.file, check.source, None if check.source else claim.name].append(check)
    informed = dict(checks)
    for group in groups.values():
        related = tuple(check.declaration for check in group)
        informed.update({check.id: replace(check, related=related) for check in group})
    return informed
