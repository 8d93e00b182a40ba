"""Findings as results for a report, and the witness of a failure."""

import inspect
from dataclasses import asdict
from pathlib import Path
from typing import cast

from linrl import algorithms
from linrl.errors import InputError
from linrl.models import LinearMDP, LinearMixtureMDP
from properties.agent_checks.checker import Checker, Findings
from properties.agent_checks.conformance.constants import sizes
from properties.agent_checks.conformance.criteria import criteria
from properties.agent_checks.conformance.playing import Breakage
from properties.agent_checks.conformance.request import CheckRequest
from properties.agent_checks.conformance.runner import Candidate
from properties.agent_checks.conformance.scenarios import Scenario
from properties.agent_checks.conformance.session import Failure
from properties.harness.compare.codec import decode, encode
from properties.harness.compare.totals import Tally
from properties.harness.declare.importing import AgentFile, digest, shortest
from properties.harness.records import ViolationRecord, Witness
from properties.harness.results.result import Result
from properties.harness.results.witness import PLAIN_FORMAT, Replay
from properties.report.document import AgentConstants, AgentOutcome

UNCLIPPED = (
    "Q is not clipped. That is Algorithm 2 as printed, for which Lemmas B.1–B.5 and Theorem 5.2 are false: "
    "the values outgrow H, the estimate leaves its confidence set, and the regret can be linear. "
    "Clip Q to [0, H]."
)

SATURATED = (
    "Too few of its values were below the cap, and moved by the data, to tell whether it learns rightly. "
    "Check it at a smaller β."
)

_SYMBOLS = {"beta": "β", "ridge": "λ"}
_AXES = {"k": "episode", "h": "step", "s": "state", "a": "action"}


def name_of(agent: Candidate) -> str:
    return agent.name if isinstance(agent, AgentFile) else getattr(agent, "__name__", type(agent).__name__)


def results(agent: Candidate, request: CheckRequest, findings: Findings) -> list[Result]:
    """One result for each criterion. The check stops at a failure, so the others are then inconclusive."""
    failure, rows = findings.failure, []
    clipped = algorithms.find(request.algorithm).clip_optional and not findings.unclipped
    for name in dict.fromkeys([*findings.totals, *([failure.criterion] if failure else [])]):
        if name == "bounded-values" and findings.unclipped:
            continue
        criterion, total = criteria(request.algorithm)[name], Tally()
        for each in findings.totals.get(name, []):
            total.absorb(each)
        result = Result(
            id=f"agent-{name}",
            claim=name,
            source=criterion.source,
            reading="repaired" if clipped else "printed",
            constants="scaled",
            agent=name_of(agent),
            statement=criterion.statement,
            formula=criterion.formula,
            verdict="holds",
            unexpected=False,
            message="No fault in what was tried.",
            episodes=total.episodes,
            examples=len(findings.totals.get(name, [])),
            comparisons=total.comparisons,
            informative=total.informative,
            discarded=total.discarded,
        )
        if failure and failure.criterion == name:
            result.verdict = "error" if isinstance(failure.what, Breakage) else "refuted"
            result.unexpected, result.message = True, describe(failure)
            result.witness = _witness(agent, request, failure)
        elif failure:
            result.verdict, result.message = "inconclusive", "The check stopped at the first failure."
        elif findings.skipped:
            result.verdict, result.message = "inconclusive", "No fault so far, but the time ran out."
        elif findings.saturated and name == "conformance":
            result.verdict, result.message = "inconclusive", SATURATED
        elif not total.informative:
            result.verdict, result.message = "vacuous", "Nothing that was tried could have failed."
        rows.append(result)
    return rows


def summary(agent: Candidate, request: CheckRequest, findings: Findings) -> AgentOutcome:
    """The `agent` object of report.json."""
    failure, diagnosis = findings.failure, findings.diagnosis
    loading = failure and isinstance(failure.what, Breakage) and failure.what.loading
    traceback = failure.what.traceback if failure and isinstance(failure.what, Breakage) else ""
    algorithm = algorithms.find(request.algorithm)
    line = criteria(algorithm.name)[failure.criterion].source if failure else None
    if diagnosis and (numbers := sorted({algorithm.lines[name] for name in diagnosis.lines})):
        line = f"{algorithm.pseudocode}, line{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
    warnings = [UNCLIPPED] * findings.unclipped + [SATURATED] * (findings.saturated and not findings.skipped)
    if findings.stays:
        warnings.append(f"It ran in the caller's process, as it cannot run in another: {findings.stays}.")
    return {
        "name": name_of(agent),
        "algorithm": request.algorithm,
        "mode": "lemmas only" if request.lemmas_only else "conformance",
        "verdict": findings.verdict,
        "passed": findings.verdict == "passed",
        "variant": findings.variant,
        "warning": " ".join(warnings) or None,
        "skipped": findings.skipped,
        "failure": describe(failure) if failure else None,
        "scenario": _describe_scenario(failure.scenarios[-1], request) if failure and not loading else None,
        "line": line,
        "diagnosis": diagnosis.text if diagnosis else None,
        "traceback": traceback or None,
        "parts": list(diagnosis.parts) if diagnosis else [],
        "hint": findings.hint,
        "constants": cast(AgentConstants | None, findings.constants),
        "unchecked": [] if failure else _unchecked(request, findings),
    }


def _unchecked(request: CheckRequest, findings: Findings) -> list[str]:
    """What the options have left out."""
    constants = findings.constants or {}
    own = [name for name, c in constants.items() if c["source"] == "fitted" and c["text"] != "the task's"]
    found = [f"that {_SYMBOLS[name]} is the one you meant (state it with --{name})" for name in own]
    found += ["that the constants are large enough for the theory"] * bool(findings.constants)
    found += ["the cap, which no value reached"] * findings.cap_unreached
    found += [f"horizons other than {request.horizon}"] * bool(request.horizon)
    return found + ["features that are not one-hot"] * request.tabular


def describe(failure: Failure) -> str:
    what = failure.what
    if isinstance(what, Breakage):
        return what.problem
    place = ", ".join(f"{_AXES[axis]} {index}" for axis, index in what.at.items())
    quantity = {"greedy-actions": "the Q of the action taken", "confidence-set": "the estimate's error"}
    return f"{place}: {quantity.get(failure.criterion, 'Q')} is {what.sides}".replace("be = ", "be ")


def _describe_scenario(scenario: Scenario, request: CheckRequest) -> str:
    growth = f"(1 + {scenario.growth:g} log₂(k+1))" if scenario.growth else ""
    constants = f"λ = {scenario.ridge:g}, β = {scenario.beta:.4g}{growth}"
    scaled = f", features times {scenario.scale:.3g}" * (scenario.scale < 1)
    return f"{sizes(scenario)}{scaled}, " + "the task's " * request.other_constants + constants


def _witness(agent: Candidate, request: CheckRequest, failure: Failure) -> Witness:
    file = agent.file if isinstance(agent, AgentFile) else getattr(inspect.getmodule(agent), "__file__", "")
    played, shown = failure.record, min(failure.episode, 50)
    return {
        "format": PLAIN_FORMAT,
        "check": f"agent-{failure.criterion}",
        "statement": criteria(request.algorithm)[failure.criterion].statement,
        "file": shortest(Path(file)),
        "sha256": digest(Path(file)),
        "class": name_of(agent),
        "request": asdict(request),
        "message": describe(failure),
        "violation": None
        if isinstance(failure.what, Breakage)
        else cast(ViolationRecord, asdict(failure.what)),
        "instance": encode(failure.scenarios[-1]),
        "before": encode(failure.scenarios[:-1]),
        "history": {"states": played.states[:shown].tolist(), "actions": played.actions[:shown].tolist()}
        if played
        else None,
    }


def replay(agent: AgentFile, witness: Witness) -> Replay:
    """Play the witness's scenarios against the agent as it is now."""
    classes = {kind.__name__: kind for kind in (Scenario, LinearMDP, LinearMixtureMDP)}
    try:
        request, recorded = CheckRequest(**witness["request"]), witness["message"]
        trials = decode([*witness["before"], witness["instance"]], classes)
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"the witness cannot be replayed: {type(error).__name__}: {error}") from None
    with Checker(agent, request) as checker:
        hang = checker.session.calibrate()
        checker.runner.stop()
        failure = hang if hang and getattr(hang.what, "hung", False) else checker.session.attempt(trials)
    seen = describe(failure) if failure else f"{agent.name} passes"
    return Replay(failure is not None, [f"Recorded: {recorded}", f"Replayed: {seen}"])
