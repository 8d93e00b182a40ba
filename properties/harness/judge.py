"""From evidence to a verdict."""

import inspect
import math
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from properties.harness.attack import attack
from properties.harness.bookmarks import NEVER, Marks, Pausing
from properties.harness.claim import Check, takes_rng
from properties.harness.codec import encode
from properties.harness.comparison import ClaimError
from properties.harness.domain import Domain, domain_of
from properties.harness.evidence import Evidence
from properties.harness.instances import Coverage
from properties.harness.options import PROFILES, Options
from properties.harness.passes import Fold, play_together
from properties.harness.result import Result, Verdict
from properties.harness.rounds import PACK, merge, planned_rounds, quantiles
from properties.harness.search import MOST_CHOICES, draw
from properties.harness.setting import Neighbour
from properties.harness.subject import NotApplicable, Subject, auditing, has_subject
from properties.harness.tally import NotANumberError
from properties.harness.witness import make_witness

ONE_MODEL = 0.05
"""The effort on a given subject, where only policies, seeds and parameters are left to search."""

SHORT_SEARCH = 1e6
"""The most work for the search on a proved claim, which measures its tightness and tests the proof."""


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
        judge_rounds([each for own in rounds for each in own[start : start + PACK]], options)
    return [merge([each.result for each in own if each.result]) for own in rounds]


def judge_rounds(
    rounds: Sequence[Round], options: Options, subject: Subject | None = None, seconds: float = math.inf
) -> None:
    """Give each round its result, unless `Paused` is raised after about that many `seconds`.

    A costly round goes on until it needs a run. The runs that all need are played together, and each round
    starts again, to find that outcome in its marks. If there is none, it plays its runs itself.
    """
    deadline, alone = time.monotonic() + seconds, set[int]()
    while waiting := [each for each in rounds if each.result is None]:
        folds = {}
        for each in waiting:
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
    """
    result = describe(check)
    try:
        with auditing(subject):
            if subject:
                options = replace(options, pinned=False)
                check = replace(check, setting=check.setting.but(effort=min(check.setting.effort, ONE_MODEL)))
                draw(check.setting.strategy, 1, options.seed)
                if not subject.used:
                    raise NotApplicable("This claim is not about the given model.")
            if domain := _provable(check):
                _prove_or_search(result, check, options, number, domain)
            else:
                _decide(result, check, attack(check, options, number, None, pausing))
            if (
                number == 1
                and result.verdict in ("holds", "vacuous", "inconclusive")
                and (neighbour := check.setting.neighbour)
            ):
                caught = attack(check, options, 1, neighbour, pausing).counterexample is not None
                caught = caught or bool(domain and _solver_refutes(check, neighbour, domain))
                result.neighbour = {"description": neighbour.description, "refuted": caught}
    except NotApplicable as reason:
        result.verdict, result.message = "not-applicable", str(reason)
    except (Exception, SystemExit) as error:
        result.verdict, result.message, result.witness = "error", _explain(error), None
        result.proof, result.unproved = None, ""
    refuted, known = result.verdict == "refuted", check.setting.erratum is not None
    missed = known and not refuted and subject is None and not check.setting.player
    result.unexpected = result.verdict == "error" or (refuted and not known) or missed
    if missed and result.verdict != "error":
        result.message = f"This is marked as false, but no refutation was found. {result.message}"
    return result


def _provable(check: Check) -> Domain | None:
    claim = check.claim
    if claim.statistical or takes_rng(claim.function):
        return None
    return domain_of(check.setting.strategy, next(iter(inspect.signature(claim.function).parameters), "x"))


def _prove_or_search(result: Result, check: Check, options: Options, number: int, domain: Domain) -> None:
    """The first round seeks a proof. A later one needs it only if its search says other than `holds`."""
    if number > 1:
        with suppress(ArithmeticError, ValueError, ClaimError):
            _decide(later := describe(check), check, attack(check, options, number))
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
        _decide(result, check, evidence)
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
            _decide(result, check, evidence)
            return
        if confirmed(check.claim, domain, attempt.traced, found.instance):
            raise ClaimError(
                f"the prover accepts this claim, yet it fails at {found.instance!r} even at high precision: "
                f"{found.violation}. Its function may treat symbols and numbers differently"
            )
        evidence, overridden = Evidence(), f"Only floating point makes it fail, at {found.instance!r}."
    _decide(result, check, evidence)
    result.verdict, result.message, result.proof = "holds", "Proved on its whole domain.", attempt.proof
    if overridden:
        result.proof["remark"] = f"{result.proof.get('remark', '')} {overridden}".lstrip()


def _solver_refutes(check: Check, neighbour: Neighbour, domain: Domain) -> bool:
    """The solvers are part of what such a check could have caught. They can read a variant function."""
    from properties.harness.proof.prover import prove

    if not neighbour.variant or neighbour != Neighbour(neighbour.description, variant=neighbour.variant):
        return False
    return prove(replace(check.claim, function=neighbour.variant), domain).counterexample is not None


def describe(check: Check) -> Result:
    """A result that says what the check is, and nothing yet of how it fared."""
    claim, setting = check.claim, check.setting
    return Result(
        id=check.id,
        claim=claim.name,
        source=check.source,
        reading=setting.reading,
        constants=setting.constants,
        agent=setting.player.name if setting.player else setting.agent,
        file=claim.file,
        paper=claim.paper,
        regime=setting.name,
        statement=claim.statement,
        formula=check.formula,
        hypotheses=setting.hypotheses,
        uses=list(claim.uses),
        erratum=asdict(setting.erratum) if setting.erratum else None,
    )


def _decide(result: Result, check: Check, evidence: Evidence) -> None:
    total, decision = evidence.total, evidence.decision
    result.verdict, result.message = _verdict(evidence)
    result.examples, result.episodes = len(evidence.instances), total.episodes
    result.comparisons, result.informative = total.comparisons, total.informative
    result.discarded = total.discarded
    result.tightness, result.closeness = evidence.tightness or None, quantiles(evidence.approaches)
    for name in total.figures:
        values = [each.figures[name] for each in evidence.instances if name in each.figures]
        result.figures[name] = [min(values), max(values)]
    margin = min((each.margin for each in evidence.instances), default=math.inf)
    result.margin = margin if math.isfinite(margin) and (total.signed or not result.tightness) else None
    result.covered, result.dropped = evidence.coverage.ranges, evidence.dropped
    if total.informative:
        result.trials, result.mean = decision.trials, decision.mean
    if result.trials and has_subject():
        result.trials["given_model"] = True
    if evidence.counterexample:
        result.witness = make_witness(check, evidence.counterexample)
    elif evidence.closest and total.informative and not _large_subject(evidence.closest[0]):
        result.closest = {"instance": encode(evidence.closest[0]), "seed": evidence.closest[1]}


def _large_subject(instance: object) -> bool:
    """A user's large model is not copied into every result."""
    return has_subject() and Coverage().add(instance) > 20_000


def _verdict(evidence: Evidence) -> tuple[Verdict, str]:
    total, found, remark = evidence.total, evidence.counterexample, evidence.decision.remark
    if found:
        return "refuted", str(found.violation) + (f". {remark}" if remark else "")
    if remark:
        return "inconclusive", remark
    if large := evidence.dropped.get("too large"):
        return "inconclusive", f"{large:,} instances were dropped: each took over {MOST_CHOICES:,} choices."
    if total.informative:
        return "holds", "No counterexample in what was tried."
    if total.comparisons:
        return "vacuous", "A trivial bound settles every comparison, so this check could not have failed."
    if total.discarded:
        return "vacuous", "Every comparison was discarded as too ill-conditioned to judge."
    return "vacuous", "Nothing was compared: the claim's hypothesis was never met."


def _explain(error: BaseException) -> str:
    """The error, with the frames of the claim but none of the harness's or of Hypothesis's."""
    if isinstance(error, ClaimError | NotANumberError):
        return str(error)
    hidden = (str(Path(__file__).parent), "hypothesis")
    frames = [
        f"{Path(frame.filename).name}, line {frame.lineno}: {frame.line}"
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(hidden[0]) and hidden[1] not in Path(frame.filename).parts
    ]
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, AssertionError):
        cause = f"an `assert` failed, which refutes nothing: return a comparison, like at_most(x, y). {cause}"
    return "\n".join([cause, *frames[-4:]])
