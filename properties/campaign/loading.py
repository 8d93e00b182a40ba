"""Find the claims of an audit: the paper's, or those in a user's files."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from linrl.errors import InputError
from properties import papers
from properties.harness.declare.claim import Check
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.importing import AgentFile, import_file, shortest
from properties.harness.declare.keywords import matcher
from properties.harness.declare.setting import Player
from properties.harness.declare.suite import Experiment, Paper, audited, distinct_checks
from properties.isolation.watchdog import no_silent_exit


class Loaded(NamedTuple):
    """The checks and the experiments of an audit, by id."""

    checks: dict[str, Check]
    experiments: dict[str, Experiment]


@cache
@no_silent_exit()
def load(files: tuple[str, ...], agent: str | None = None, algorithm: str = "", profile: str = "") -> Loaded:
    """What `files` hold; with no files, the default paper.

    An `agent`, as FILE.py:CLASS, plays the runs of `algorithm`, at the sizes of `profile`.
    """
    if agent:
        return Loaded(_played(load(files).checks, AgentFile.parse(agent), algorithm, profile), {})
    claims, own = ([], []) if files else (list(papers.default()), [papers.default()])
    for file in dict.fromkeys(files):
        if not (found := audited(module := import_file(Path(file)))):
            raise InputError(f"{file} has no claims: decorate a function with @claim(name, over=strategy)")
        claims += found
        own += [value for value in vars(module).values() if isinstance(value, Paper) and value[0].file]
    try:
        return Loaded(distinct_checks(claims), {k: v for paper in own for k, v in paper.experiments.items()})
    except ClaimError as error:
        raise InputError(str(error)) from None


def _played(checks: dict[str, Check], agent: AgentFile, algorithm: str, profile: str) -> dict[str, Check]:
    from properties.runs.players import played

    player = Player(shortest(Path(agent.file)), agent.name, agent.load())
    if not (found := {check.id: check for check in played(checks.values(), algorithm, player, profile)}):
        raise InputError(f"no claim is about runs of {algorithm}")
    return found


def select(checks: Sequence[Check], expression: str) -> list[Check]:
    """Those of `checks` that match `expression`, which is in the language of pytest's `-k`."""
    matches = matcher(expression)
    if not (chosen := [check for check in checks if matches(check.keywords)]):
        names = ", ".join(dict.fromkeys(check.claim.name for check in checks))
        raise InputError(f"no check matches -k {expression!r}; the claims are {names}")
    return chosen
