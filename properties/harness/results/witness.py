"""Witnesses: counterexamples as data, which replay without Hypothesis."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from types import FunctionType
from typing import Any, cast

from linrl.errors import InputError
from linrl.text import printable
from properties.harness.compare.codec import RECORDS, decode, encode
from properties.harness.compare.crash import ClaimCrashed, error_on, headline
from properties.harness.compare.evaluation import Evaluator, evaluate
from properties.harness.compare.evidence import Counterexample, Decision
from properties.harness.compare.stream import Stream
from properties.harness.compare.totals import Violation
from properties.harness.declare.body import layers
from properties.harness.declare.claim import Check
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.importing import digest_as_run
from properties.harness.declare.options import PROFILES
from properties.harness.records import CrashRecord, FamilyRecord, TrialsToRepeat, ViolationRecord, Witness
from properties.harness.results.facts import ratio_at
from properties.harness.trials.expectation import Means
from properties.harness.trials.generator import by_block, by_hash, by_seed
from properties.harness.trials.probability import Trials
from properties.harness.trials.statistics import SHARES
from properties.harness.trials.tilting import PROPOSALS

PLAIN_FORMAT, TESTED_FORMAT, CRASH_FORMAT, BLOCK_FORMAT, FAMILY_FORMAT, FORMAT = 1, 2, 3, 4, 5, 6
"""A witness has the lowest format that fits: 2 for a statistical test or a user's agent, 3 for a crash, 4 for
plain trials of a claim with an `rng`, 5 for a family, and 6 for a run."""

FORMAT_1_SHARES = 10


def make_witness(check: Check, found: Counterexample) -> Witness:
    """The witness that `found` refutes `check`, with the setting's independent recheck if it has one."""
    version = TESTED_FORMAT if found.trials or check.setting.player else PLAIN_FORMAT
    if found.trials and "proposal" not in found.trials:
        version = BLOCK_FORMAT
    violation = cast(ViolationRecord, asdict(found.violation))
    outcome: Witness = {"violation": violation, "seed": found.seed, "trials": found.trials}
    witness = _witness(check, version, found.instance, outcome)
    if isinstance(found.instance, Stream) and not check.claim.in_expectation:
        witness["history"] = found.instance.sample_path(found.seed, found.violation.at.get("k"))
    witness["recheck"] = _recheck(check, witness)
    return witness


def make_crash_witness(check: Check, crash: ClaimCrashed) -> Witness:
    """The witness that the claim of `check` ends in `crash`. It has `crash` in place of `violation`."""
    raised = CrashRecord(type=type(crash.cause).__name__, message=printable(headline(crash.cause)))
    return _witness(check, CRASH_FORMAT, crash.instance, {"crash": raised, "seed": crash.seed})


def make_family_witness(check: Check, family: FamilyRecord) -> Witness:
    """The witness that this `family` refutes an order of the `check`. Its instance is its last point."""
    instance = decode(family["points"][-1]["instance"], _classes(check), None)
    witness = _witness(check, FAMILY_FORMAT, instance, {"family": family, "seed": None})
    witness["recheck"] = _recheck(check, witness)
    return witness


def _recheck(check: Check, witness: Witness) -> str | None:
    shown = check.setting.recheck(dict(witness)) if check.setting.recheck else None
    if not (shown is None or isinstance(shown, str)):
        raise ClaimError(
            f"the recheck returned {shown!r:.60}, but should return a sentence that says what it showed, "
            "or raise an exception if the witness is wrong"
        )
    return shown


def _witness(check: Check, version: int, instance: Any, outcome: Witness) -> Witness:
    witness: Witness = {
        "format": FORMAT if isinstance(instance, Stream) else version,
        "check": check.id,
        "claim": check.claim.name,
        "source": check.source,
        "agent": check.setting.agent,
        "statement": check.claim.statement,
        "file": check.claim.file,
        "sha256": check.claim.file and digest_as_run(check.claim.file),
        **outcome,
        "instance": encode(instance),
    }
    if player := check.setting.player:
        witness["played_by"] = {
            "file": player.file,
            "class": player.name,
            "algorithm": instance.algorithm,
            "sha256": digest_as_run(player.file),
        }
    return witness


@dataclass(frozen=True)
class Replay:
    """Whether a witness still refutes its claim, and what was seen."""

    reproduced: bool
    lines: list[str]


def replay(check: Check, witness: Witness) -> Replay:
    """Evaluate the claim of `check` on the instance of `witness`, and compare with what that records."""
    if "crash" in witness:
        return _replay_crash(check, witness)
    if "family" in witness:
        return _replay_family(check, witness)
    with _reading():
        instance = _instance(check, witness)
        if witness["violation"] is None:
            raise KeyError("violation")
        recorded, seed, trials = Violation(**witness["violation"]), witness["seed"], witness["trials"]
        lines = [f"Recorded: {recorded}"]
        test = _test(check, instance, trials, witness["format"]) if trials else None
    if test:
        decision = test()
        found = decision.counterexample
        seen, refuted = found.violation if found else decision.total.violation, found is not None
        how_often = [decision.remark or "The trials do not refute the claim."]
    else:
        seen, how_often, refuted = (
            evaluate(check.claim, instance, seed).violation,
            [],
            not check.claim.statistical,
        )
    lines += [f"Replayed: {seen or 'no violation'}", *how_often]
    reproduced = refuted and seen is not None and _agree(seen, recorded)
    return Replay(reproduced, lines + (_rechecked(check, witness) if reproduced else []))


def _rechecked(check: Check, witness: Witness) -> list[str]:
    shown = _recheck(check, witness)
    return [f"Rechecked: {shown}"] if shown else []


def _replay_family(check: Check, witness: Witness) -> Replay:
    """No finite number of points refutes an order, so the growth along the family is proved again."""
    from properties.harness.proof.orders.replaying import replayed

    domain = check.domain
    with _reading():
        lines = [f"Recorded: {witness['family']['text']}"]
        reproduced, samples = replayed(check.claim, domain, witness["family"]) if domain else (False, [])
    lines += [f"Replayed: {ratio_at(encode(instance), ratio)}" for instance, ratio in samples]
    if not reproduced:
        return Replay(False, [*lines, "The ratio is not shown to be unbounded along this family."])
    return Replay(True, [*lines, "Proved again: the ratio is unbounded.", *_rechecked(check, witness)])


def _replay_crash(check: Check, witness: Witness) -> Replay:
    """The same kind of exception counts as the same crash, since its wording depends on Python's version."""
    with _reading():
        instance = _instance(check, witness)
        seed = None if witness["seed"] is None else int(witness["seed"])
        kind, message = witness["crash"]["type"], witness["crash"]["message"]
    error = error_on(check.claim, instance, seed)
    lines = [f"Recorded: {message}", f"Replayed: {'no crash' if error is None else headline(error)}"]
    return Replay(error is not None and type(error).__name__ == kind, lines)


@contextmanager
def _reading() -> Iterator[None]:
    """Turn a missing or malformed field of a witness into an error that names it."""
    try:
        yield
    except (KeyError, TypeError, ValueError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(f"the witness cannot be replayed: {cause}") from None


def _instance(check: Check, witness: Witness) -> Any:
    player = check.setting.player
    return decode(witness["instance"], _classes(check), player and player.agent)


def _test(check: Check, instance: Any, record: TrialsToRepeat, version: int) -> Callable[[], Decision]:
    """The statistical test that a witness records, on the same trials."""
    claim, seed, level, count = (
        check.claim,
        int(record["seed"]),
        float(record["level"]),
        int(record["trials"]),
    )
    if claim.in_expectation:
        formula = by_block if version >= BLOCK_FORMAT else by_seed
        means = Means(Evaluator(claim), claim.in_expectation, PROFILES["standard"], formula)
        return partial(means.test, instance, int(record["entry"]), seed, level, count)
    allowed = claim.failure_probability(instance) if claim.failure_probability else 0.0
    proposal = decode(record.get("proposal"), PROPOSALS)
    formula = by_seed if version == PLAIN_FORMAT else by_hash if version < BLOCK_FORMAT else by_block
    shares = FORMAT_1_SHARES if version == PLAIN_FORMAT else SHARES
    trials = Trials(Evaluator(claim), instance, allowed, seed, level, proposal, formula, shares)
    return lambda: trials.run(lambda done: done < count).decision()


def _agree(seen: Violation, recorded: Violation) -> bool:
    sides = (seen.left, recorded.left), (seen.right, recorded.right)
    return seen.at == recorded.at and all(math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9) for a, b in sides)


def _classes(check: Check) -> dict[str, Any]:
    """This project's record classes, and the classes and functions in the claim's module and its body's."""
    scope = dict(getattr(sys.modules.get(check.claim.place.module), "__dict__", {}))
    for layer in layers(check.claim.function):
        scope = getattr(layer, "__globals__", {}) | scope
    seen = [x for x in scope.values() if isinstance(x, type | FunctionType)]
    return RECORDS | {x.__name__: x for x in seen}
