"""Take checks through their rounds."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from properties.harness.compare.checkpoints import NEVER, Marks, Pausing
from properties.harness.compare.crash import ClaimCrashed
from properties.harness.compare.passes import Fold, play_together
from properties.harness.declare.claim import Check
from properties.harness.declare.comparison import ClaimError, UnknownPolicyError
from properties.harness.declare.options import Options
from properties.harness.declare.subject import NotApplicable, Subject, auditing
from properties.harness.judge.attack import attack
from properties.harness.judge.planted import BrokenJudgeError, require_working_judge
from properties.harness.judge.proving import provable, prove_or_search, solver_refutes
from properties.harness.judge.rounds import PACK, merge, planned_rounds
from properties.harness.judge.verdict import decide, explain, record_crash
from properties.harness.results.description import describe
from properties.harness.results.result import Result
from properties.harness.search import draw
from properties.isolation.watchdog import Hung

ONE_MODEL = 0.05
"""The effort on a given subject, where only policies, seeds and parameters are left to search."""


@dataclass
class Round:
    """A round of a check in progress, with the `marks` of its long runs."""

    check: Check
    number: int
    marks: Marks = field(default_factory=dict)
    result: Result | None = None


def judge(check: Check, options: Options) -> Result:
    """The result of all the check's rounds."""
    return judge_together([check], options)[0]


def judge_together(checks: Sequence[Check], options: Options) -> list[Result]:
    """`judge` of each. Those of one costly setting make their runs once."""
    rounds = [[Round(check, n + 1) for n in range(planned_rounds(check, options))] for check in checks]
    for start in range(0, max(map(len, rounds)), PACK):
        judge_rounds([each for own in rounds for each in own[: start + PACK]], options)
    return [merge([each.result for each in own if each.result]) for own in rounds]


def judge_rounds(
    rounds: Sequence[Round], options: Options, subject: Subject | None = None, seconds: float = math.inf
) -> None:
    """Give each round its result, unless `Paused` is raised after about that many `seconds`.

    A costly round goes on until it needs a run. The runs that all need are played together, and each round
    starts again, to find that outcome in its marks. If there is none, it plays its runs itself.
    A round that ends in an error ends its check's later ones.
    """
    deadline, alone = time.monotonic() + seconds, set[int]()
    while waiting := [each for each in rounds if each.result is None]:
        folds = {}
        for each in waiting:
            earlier = (r.result for r in rounds if r.check is each.check and r.number < each.number)
            if failure := next((result for result in earlier if result and result.verdict == "error"), None):
                each.result = failure
                continue
            sharing = len(rounds) > 1 and each.check.setting.costly and id(each) not in alone
            pausing = Pausing(each.marks, deadline - time.monotonic(), sharing)
            try:
                each.result = judge_round(each.check, options, each.number, subject, pausing)
            except Fold as fold:
                folds[id(each)] = fold
        with auditing(subject):
            play_together(list(folds.values()))
        alone |= {key for key, fold in folds.items() if fold.open}


def judge_round(
    check: Check, options: Options, number: int, subject: Subject | None = None, pausing: Pausing = NEVER
) -> Result:
    """Attack the check and say what came of it. A crash becomes the verdict `error`.

    On a user's `subject` or agent, a known-false statement may be refuted but does not have to be.
    A process that cannot refute a planted claim raises `BrokenJudgeError`, and gives no verdict.
    """
    result = describe(check)
    try:
        require_working_judge(check.claim)
        with auditing(subject):
            if subject:
                options = replace(options, pinned=False)
                check = replace(check, setting=check.setting.but(effort=min(check.setting.effort, ONE_MODEL)))
                draw(check.setting.strategy, 1, options.seed)
                if not subject.used:
                    raise NotApplicable("This claim is not about the given model.")
            try:
                _settle(result, check, options, number, pausing)
            except ClaimCrashed as crash:
                record_crash(result, check, crash)
    except BrokenJudgeError:
        raise
    except NotApplicable as reason:
        result.verdict, result.message = "not-applicable", str(reason)
    except UnknownPolicyError as reason:  # no mistake in a claim that was written for another agent
        result.verdict, result.message = "not-applicable" if check.setting.player else "error", str(reason)
    except (Exception, SystemExit, Hung) as error:
        result.verdict, result.message, result.witness = "error", explain(error), None
    if result.verdict == "error":
        result.proof, result.unproved, result.search_ended = None, "", None
    refuted, known = result.verdict == "refuted", check.setting.erratum is not None
    missed = known and not refuted and subject is None and not check.setting.player
    result.unexpected = result.verdict == "error" or (refuted and not known) or missed
    if missed and result.verdict != "error":
        result.message = f"This is marked as false, but no refutation was found. {result.message}"
    return result


def _settle(result: Result, check: Check, options: Options, number: int, pausing: Pausing) -> None:
    """Fill in the verdict, and whether the same means catch the check's false neighbour."""
    if domain := provable(check):
        prove_or_search(result, check, options, number, domain)
    else:
        decide(result, check, attack(check, options, number, None, pausing))
    neighbour = check.setting.neighbour
    if neighbour and number == 1 and result.verdict in ("holds", "vacuous", "inconclusive"):
        try:
            caught = attack(check, options, 1, neighbour, pausing).counterexample is not None
        except ClaimCrashed as crash:  # no witness: a replay evaluates the claim, and not its variant
            raise ClaimError(
                f"the false variant {neighbour.description!r} crashed: {explain(crash)}"
            ) from None
        caught = caught or bool(domain and solver_refutes(check, neighbour, domain))
        result.neighbour = {"description": neighbour.description, "refuted": caught}
