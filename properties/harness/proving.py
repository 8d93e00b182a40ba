"""Judge a claim about numbers by the solvers and the search together. The solvers load only if needed."""

import inspect
from contextlib import suppress
from dataclasses import replace

from properties.harness.attack import attack
from properties.harness.claim import Check, takes_rng
from properties.harness.comparison import ClaimError
from properties.harness.description import describe
from properties.harness.domain import Domain, domain_of
from properties.harness.evidence import Evidence
from properties.harness.options import PROFILES, Options
from properties.harness.result import Result
from properties.harness.setting import Neighbour
from properties.harness.verdict import decide

SHORT_SEARCH = 1e6
"""The most work for the search on a proved claim, which measures its tightness and tests the proof."""


def provable(check: Check) -> Domain | None:
    claim = check.claim
    if claim.statistical or takes_rng(claim.function):
        return None
    return domain_of(check.setting.strategy, next(iter(inspect.signature(claim.function).parameters), "x"))


def prove_or_search(result: Result, check: Check, options: Options, number: int, domain: Domain) -> None:
    """The first round seeks a proof. A later one needs it only if its search says other than `holds`."""
    if number > 1:
        with suppress(ArithmeticError, ValueError, ClaimError):
            decide(later := describe(check), check, attack(check, options, number))
            if later.verdict == "holds":
                vars(result).update(vars(later))
                return
    from properties.harness.proof.agreement import confirmed
    from properties.harness.proof.prover import prove

    attempt = prove(check.claim, domain)
    result.unproved = attempt.unproved
    if not (attempt.proof and attempt.traced):
        evidence = attack(check, options, number)
        if attempt.counterexample is not None and not evidence.counterexample:
            needle = replace(check, setting=check.setting.but(pinned=[attempt.counterexample]))
            evidence = attack(needle, replace(options, pinned=True))
        decide(result, check, evidence)
        if result.verdict == "refuted":
            result.unproved = ""
        elif attempt.false:
            result.verdict, result.message = "inconclusive", attempt.unproved
        return
    effort = min(check.setting.effort, SHORT_SEARCH / PROFILES[options.profile].work)
    try:
        evidence = attack(replace(check, setting=check.setting.but(effort=effort)), options, number)
    except (ArithmeticError, ValueError) as error:
        evidence, overridden = Evidence(), f"In floating point it cannot always be evaluated ({error})."
    else:
        overridden = ""
    if found := evidence.counterexample:
        if not domain.holds(found.instance):
            decide(result, check, evidence)
            return
        if confirmed(check.claim, domain, attempt.traced, found.instance):
            raise ClaimError(
                f"the prover accepts this claim, yet it fails at {found.instance!r} even at high precision: "
                f"{found.violation}. Its function may treat symbols and numbers differently"
            )
        evidence, overridden = Evidence(), f"Only floating point makes it fail, at {found.instance!r}."
    decide(result, check, evidence)
    result.verdict, result.message, result.proof = "holds", "Proved on its whole domain.", attempt.proof
    if overridden:
        result.proof["remark"] = f"{result.proof.get('remark', '')} {overridden}".lstrip()


def solver_refutes(check: Check, neighbour: Neighbour, domain: Domain) -> bool:
    """The solvers are part of what such a check could have caught. They can read a variant function."""
    from properties.harness.proof.prover import prove

    if not neighbour.variant or neighbour != Neighbour(neighbour.description, variant=neighbour.variant):
        return False
    return prove(replace(check.claim, function=neighbour.variant), domain).counterexample is not None
