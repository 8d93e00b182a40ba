"""Whether the proofs of single checks amount to a proof of their statement."""

from collections.abc import Sequence
from dataclasses import replace

from properties.harness.declare.setting import Declaration
from properties.harness.results.result import Result


def proving(results: Sequence[Result], left_out: Sequence[Declaration]) -> list[Result]:
    """The results whose proofs cover a statement, or none if it is not proved.

    `results` are for the settings that were run, and `left_out` are the statement's other settings.
    """
    if any(map(_casts_doubt, results)) or any(setting["known_false"] for setting in left_out):
        return []
    whole = [result for result in results if result.has_proof and result.scope == "whole"]
    covered = {result.agent for result in whole}
    unproved = {result.agent for result in results if not result.has_proof}
    unproved |= {setting["agent"] for setting in left_out}
    # A setting for one agent is the whole statement about that agent alone.
    if whole and (None in covered or unproved <= covered):
        return whole
    if unproved or all(result.is_part for result in results):
        return []
    return sorted(results, key=lambda result: result.is_part)


def _casts_doubt(result: Result) -> bool:
    """A check that the solvers leave inconclusive may be false at a point that no float shows."""
    left_open = result.verdict == "inconclusive" and bool(result.unproved)
    return result.verdict in ("refuted", "error") or result.erratum is not None or left_open


def representative(results: Sequence[Result], left_out: Sequence[Declaration]) -> Result:
    """One result for all of a claim's settings: a proof of the statement, or else the one that fared worst.

    `results` begin with the worst, and `left_out` are the settings that were not run. The worst result loses
    its proof unless every setting has one, since a script would take that for a proof of the claim.
    """
    if proofs := proving(results, left_out):
        return proofs[0]
    worst = results[0]
    unproved = [result.regime for result in results if not result.has_proof]
    unproved += [setting["regime"] for setting in left_out]
    if not (worst.proof and unproved):
        return worst
    others = ", ".join(name or "one without a name" for name in unproved)
    reason = f"there is a proof for {worst.proof['domain']}, but none for its other settings ({others})"
    return replace(worst, proof=None, unproved=reason, message="No counterexample in what was tried.")
