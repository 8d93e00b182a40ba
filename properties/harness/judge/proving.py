"""Judge a claim about numbers by the solvers and the search together. The solvers load only if needed."""

import inspect
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from hypothesis.errors import UnsatisfiedAssumption

from properties.harness.compare.crash import ClaimCrashed
from properties.harness.compare.evaluation import CRASHES, Evaluator
from properties.harness.compare.evidence import Evidence
from properties.harness.declare.claim import Check, Claim, takes_rng
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.domain import Domain, domain_of
from properties.harness.declare.options import PROFILES, Options
from properties.harness.declare.seeds import derive_seed
from properties.harness.declare.setting import Neighbour
from properties.harness.judge.attack import attack
from properties.harness.judge.verdict import decide
from properties.harness.results.result import Result
from properties.harness.search import draw

if TYPE_CHECKING:
    from properties.harness.proof.prover import Attempt

SHORT_SEARCH = 1e6
"""The most work for the search on a proved claim, which measures its tightness and tests the proof."""

MOST_SWEPT = 5000

SPARE_INSTANCES = 200
"""So many are drawn to test a proof, if floats stop its search early."""


def provable(check: Check) -> Domain | None:
    claim = check.claim
    if claim.statistical or takes_rng(claim.function):
        return None
    return domain_of(check.setting.strategy, next(iter(inspect.signature(claim.function).parameters), "x"))


def prove_or_search(result: Result, check: Check, options: Options, number: int, domain: Domain) -> None:
    from properties.harness.judge.planted_proofs import require_working_prover
    from properties.harness.proof.prover import prove

    require_working_prover()
    attempt = prove(check.claim, domain)
    if attempt.proof:
        _test_proof(result, check, options, number, domain, attempt)
    if not attempt.proof:
        _search(result, check, options, number, domain, attempt)


def _search(
    result: Result, check: Check, options: Options, number: int, domain: Domain, attempt: "Attempt"
) -> None:
    """The ordinary search, and then any instance that the prover or a sweep has pointed at."""
    evidence = attack(check, options, number)
    if not evidence.counterexample:
        found = (attempt.counterexample, attempt.suspect, _first_failure(check.claim, domain))
        if leads := [instance for instance in found if instance is not None]:
            needle = replace(check, setting=check.setting.but(pinned=leads))
            second = attack(needle, replace(options, pinned=True))
            evidence = second if second.counterexample or second.doubt else evidence
    decide(result, check, evidence)
    if result.verdict != "refuted":
        result.unproved = attempt.unproved
        if attempt.false or attempt.counterexample is not None:
            result.verdict, result.message = "inconclusive", attempt.unproved


def _first_failure(claim: Claim, domain: Domain) -> Any:
    """Of a small finite domain, whose every instance is tried while the work lasts. None if there is none."""
    evaluator = Evaluator(claim)
    for number, instance in enumerate(domain.every_instance(MOST_SWEPT)):
        try:
            if number == 0:
                evaluator.meter(instance, None)
            if evaluator(instance, None).violation:
                return instance
        except UnsatisfiedAssumption:
            continue
        except (Exception, SystemExit):  # the search meets it again, and reports it
            return instance
        if evaluator.work > SHORT_SEARCH:
            break
    return None


def _test_proof(
    result: Result, check: Check, options: Options, number: int, domain: Domain, attempt: "Attempt"
) -> None:
    """Hold the proof against a short search. It fills in the result, unless the attempt must be given up."""
    assert attempt.proof
    assert attempt.agreement
    tried = [each for each in check.setting.pinned if domain.holds(each)]
    try:
        evidence = attack(_short_and_recorded(check, options, domain, tried), options, number)
        failure = evidence.counterexample
        if failure and not domain.holds(failure.instance):
            decide(result, check, evidence)
            return
        stopped_at, crash = failure and failure.instance, None
    except ClaimCrashed as crashed:
        if not (isinstance(crashed.cause, CRASHES) and domain.holds(crashed.instance)):
            raise
        failure, stopped_at, crash = None, crashed.instance, crashed

    if stopped_at is not None:
        tried += draw(check.setting.strategy, SPARE_INSTANCES, derive_seed(options.seed, check.id, number))
    for instances in ([stopped_at] if stopped_at is not None else [], tried):
        if attempt.contradicted(instances):
            return
    if failure and attempt.agreement.fails_exactly(failure.instance):
        raise ClaimError(
            f"the prover accepts this claim, yet it fails at {failure.instance!r} in exact arithmetic: "
            f"{failure.violation}. That is a fault of linrl, so please report it"
        )
    if failure and not attempt.agreement.explains(failure.instance):
        decide(result, check, Evidence())
        result.verdict = "inconclusive"
        result.message = (
            f"The solvers accept it, but it fails in floating point at {failure.instance!r}, and that could "
            f"not be shown to be rounding: {failure.violation}."
        )
        return

    decide(result, check, evidence if stopped_at is None else Evidence())
    result.verdict, result.message, result.proof = "holds", "Proved on its whole domain.", attempt.proof
    remarks = [attempt.proof.get("remark")]
    if crash:
        remarks.append(f"In floating point it cannot be evaluated at {crash.input} ({crash.cause}).")
    if failure:
        remarks.append(f"Only floating point makes it fail, at {failure.instance!r}.")
    if remark := " ".join(filter(None, remarks)):
        result.proof["remark"] = remark


def _short_and_recorded(check: Check, options: Options, domain: Domain, tried: list[Any]) -> Check:
    """Pinned instances outside the domain come first, since the proof says nothing of them."""

    def record(instance: Any) -> Any:
        tried.append(instance)
        return instance

    setting = check.setting
    effort = min(setting.effort, SHORT_SEARCH / PROFILES[options.profile].work)
    pinned = sorted(setting.pinned, key=domain.holds)
    strategy = setting.strategy.map(record)
    return replace(check, setting=replace(setting, strategy=strategy, effort=effort, pinned=pinned))


def solver_refutes(check: Check, neighbour: Neighbour, domain: Domain) -> bool:
    """The solvers are part of what such a check could have caught. They can read a variant function."""
    from properties.harness.proof.prover import prove

    if not neighbour.variant or neighbour != Neighbour(neighbour.description, variant=neighbour.variant):
        return False
    return prove(replace(check.claim, function=neighbour.variant), domain).counterexample is not None
