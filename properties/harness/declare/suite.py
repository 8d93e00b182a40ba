"""Claims in groups: those of a module, and a paper, which has names of its own."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from types import ModuleType
from typing import Any, Self

from properties.harness.declare.claim import Check, Claim
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.place import DECLARED, Place

MOST_CHECKS = 500
"""The statistical checks that one audit may hold. They share its budget for false alarms equally."""

Experiment = Callable[..., dict[str, Any]]
"""From a seed and a profile to a figure of the report. A long one takes `pausing` too."""


class Suite(tuple[Claim, ...]):
    """Claims that pytest collects from any test module that holds them."""


class Paper(Suite):
    """The `claims` under a `title`, and after them any others that they use, such as standard lemmas.

    A name in `uses` means this paper's claim. `name` begins the id of each check, unless it is empty.
    """

    title: str
    experiments: Mapping[str, Experiment]

    def __new__(
        cls,
        name: str,
        title: str,
        claims: Iterable[Claim],
        *,
        experiments: Mapping[str, Experiment] | None = None,
    ) -> Self:
        own = list(claims)
        if not own or not all(isinstance(claim, Claim) and claim.settings for claim in own):
            raise ClaimError(f"the paper {name!r} needs a list of claims, each with its `over`")
        names, members = {c.name for c in own}, [replace(c, paper=title, prefix=name) for c in own]
        for claim in members:  # it grows
            borrowed = [used for used in claim.premises if used.name not in names and used.settings]
            names |= {used.name for used in borrowed}
            members += borrowed
        distinct_checks(members)
        paper = super().__new__(cls, members)
        paper.title, paper.experiments = title, experiments or {}
        return paper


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
    """What an audit of the module runs: its suites, and those of its own claims that no paper there holds."""
    suites = [claim for value in vars(module).values() if isinstance(value, Suite) for claim in value]
    taken = {claim.place for claim in suites if claim.paper}
    return [*(claim for claim in claims_of(module) if claim.place not in taken), *suites]


def distinct_checks(claims: Iterable[Claim]) -> dict[str, Check]:
    """The checks of one audit, by id."""
    checks: dict[str, Check] = {}
    for check in (
        check for claim in {id(claim): claim for claim in claims}.values() for check in claim.checks
    ):
        if check.id in checks and checks[check.id].names != check.names:
            check = replace(check, twin=True)
        if checks.setdefault(check.id, check) is not check:
            raise ClaimError(
                f"two checks are both called {check.id!r}: give the claims or settings other names"
            )
    if sum(check.claim.statistical for check in checks.values()) > MOST_CHECKS:
        raise ClaimError(f"one audit's false-alarm budget covers at most {MOST_CHECKS} statistical checks")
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
