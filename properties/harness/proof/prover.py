"""From a claim's trace to a proof, a counterexample, or the reason why there is neither."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import z3

from properties.harness._internals.rounding_mode import directed
from properties.harness.compare.evaluation import evaluate
from properties.harness.declare.claim import Claim
from properties.harness.declare.domain import Domain
from properties.harness.proof import points
from properties.harness.proof.agreement import Agreement
from properties.harness.proof.binding import series_in
from properties.harness.proof.intervals import Point, at
from properties.harness.proof.orders.bounding import Bound
from properties.harness.proof.orders.prover import OrderProver, explicit, order_of
from properties.harness.proof.questions import Questions
from properties.harness.proof.record import record
from properties.harness.proof.series import arguing
from properties.harness.proof.terms import FALSE, TRUE, NoProofError, Term, magnitude, nodes, some
from properties.harness.proof.tracing.calls import Entry, Trace, trace, within_reach
from properties.harness.records import FamilyRecord, ProofRecord

CLEAR = Fraction(1, 10**6)
"""A violation by this share of the sides is one that floats can show."""


@dataclass
class Attempt:
    """`proof` and `unproved` are as in a result.

    claim: the claim, kept from the instances that its trace shows to be out of reach.
    counterexample: an instance on which the claim's own function fails.
    suspect: an instance on which the function and its trace differ.
    false: the claim fails at some real point, whether or not floats can show it.
    family: instances along which one of its orders is proved to fail.
    improper: an instance at which no constant can serve one of its orders.
    """

    claim: Claim
    proof: ProofRecord | None = None
    unproved: str = ""
    counterexample: Any = None
    suspect: Any = None
    false: bool = False
    family: FamilyRecord | None = None
    improper: Any = None
    agreement: Agreement | None = None

    def contradicted(self, instances: list[Any]) -> bool:
        """Whether the function differs from its trace at one of `instances`, which ends the proof."""
        assert self.agreement
        if (found := self.agreement.first_difference(instances)) is not None:
            self.suspect = found
            self.give_up(self.agreement.difference(found))
        return found is not None

    def give_up(self, reason: str) -> None:
        """Drop any proof, and keep `reason` as the sentence that says why there is none."""
        self.proof, self.unproved = None, f"{reason[0].upper()}{reason[1:]}."


def prove(claim: Claim, domain: Domain) -> Attempt:
    """Try to prove the `claim` on the whole `domain`, or else to find where it fails."""
    attempt = Attempt(claim)
    try:
        traced = trace(claim, domain)
        attempt.claim = within_reach(claim, domain, traced)
        attempt.proof = _Prover(attempt.claim, domain, traced, attempt).prove()
    except NoProofError as reason:
        attempt.give_up(str(reason))
    except (RecursionError, z3.Z3Exception, OverflowError, ValueError) as error:
        attempt.give_up(f"it is too large for the prover ({type(error).__name__})")
    return attempt


class _Prover:
    """After an obstacle to a proof it goes on, since it may still find a counterexample."""

    def __init__(self, claim: Claim, domain: Domain, traced: Trace, attempt: Attempt) -> None:
        self.claim, self.domain, self.traced, self.attempt = claim, domain, traced, attempt
        self.ask = Questions(traced.ends, traced.inside)
        self.agreement = attempt.agreement = Agreement(claim, domain, traced)
        self.bounds: list[Bound] = []
        self.orders = None
        if any(entry.order for entry in traced.entries):
            self.orders = OrderProver(domain, traced, self.agreement, self.ask)
            self.orders.add_samples()

    def prove(self) -> ProofRecord:
        doubt = self.traced.doubt or self._disagreement()
        obstacles = [doubt or self._undefined()]
        if self.orders and not obstacles[0]:
            self.orders.assume(self.traced.defined)
        for entry in {entry.fails: entry for entry in self.traced.entries if not entry.order}.values():
            obstacles.append(self._exclude(entry, trusted=not doubt))
        for entry in {order_of(entry): entry for entry in self.traced.entries if entry.order}.values():
            obstacles.append(doubt or self._settle(entry))
        if obstacle := next(filter(None, obstacles), "") or self._vacuity() or self._unconfirmed():
            raise NoProofError(obstacle)
        return self._record()

    def _record(self) -> ProofRecord:
        """One constant and one power serve all of a claim's orders, which from here on are read with them."""
        ask, traced, by_sizes = self.ask, self.traced, self.orders.region.scripts if self.orders else []
        proof = record(
            self.domain,
            traced.readings,
            ask.solver.scripts,
            bisected=ask.bisected,
            conditional=any(entry.given is not TRUE for entry in traced.entries),
            orders=bool(self.bounds),
            by_sizes=by_sizes,
            of_sums=ask.methods,
        )
        if self.bounds:
            bound = Bound(*map(max, zip(*self.bounds, strict=True)))
            proof["constant"], proof["power"] = map(float, bound)
            traced.entries = [explicit(entry, bound) for entry in traced.entries]
        return proof

    def _settle(self, entry: Entry) -> str:
        """Why the order in the entry is not proved, if it is not. One that is false ends the attempt."""
        assert self.orders
        bound, self.attempt.family, improper = self.orders.settle(entry)
        if self.attempt.family:
            raise NoProofError("its ratio is unbounded")
        if improper:
            self.attempt.false, self.attempt.improper = True, points.instance_at(self.domain, improper)
            where = points.place(improper)
            raise NoProofError(f"its bound is not positive at {where}. Exclude that by `given=`")
        if self.domain.is_compact:
            return "its ranges are closed and bounded, where some constant serves any positive bound"
        if not bound:
            return "neither a constant nor a family that refutes it was found"
        self.bounds.append(bound)
        return ""

    def _disagreement(self) -> str:
        instances = [points.instance_at(self.domain, point) for point in self.ask.samples]
        return self._differs([*instances, *points.corners(self.domain, self.ask.samples[0])])

    def _differs(self, instances: list[Any]) -> str:
        self.attempt.suspect = found = self.agreement.first_difference(instances)
        return "" if found is None else self.agreement.difference(found)

    def _unconfirmed(self) -> str:
        """The function must agree with the trace in each case, and somewhere that it compares anything."""
        entries = self.traced.entries
        for formula in dict.fromkeys(entry.path & entry.given for entry in entries):
            if any(self.ask.meets(formula, point) for point in self.ask.samples):
                continue
            point = next(self.ask.solver.points(self.traced.inside & formula, ""), None)
            if point and (
                reason := self._differs([*points.instances_near(self.domain, self.ask.full(point))])
            ):
                return reason
        if not self.agreement.evaluated:
            return "it cannot be evaluated in floats, to confirm what it says on symbols"
        return ""

    def _undefined(self) -> str:
        outside = ~self.traced.defined
        title = "No root, log, quotient or power leaves its domain."
        if outside is FALSE or (self.orders and self.orders.region.by_sizes(self.traced.defined, title)):
            return ""
        for point in arguing.candidates(self.ask, outside, title):
            if point is None:
                if series_in(outside):
                    return "a sum was not shown to have whole ends, a value for each term, and a finite total"
                return f"a root, log, quotient or power was not shown to have a value before {self.ask.limit}"
            if self.ask.meets(outside, point):
                sides = nodes(*(t for e in self.traced.entries for t in (e.path, e.given, e.left, e.right)))
                culprit = next((t.text(3) for t in sides if at(t.condition, point) is False), "an operation")
                where = points.place(point)
                return f"{culprit} has no value at {where}. Narrow the range, or exclude that by `given=`"
        return ""

    def _vacuity(self) -> str:
        entries = self.traced.entries
        for number in sorted({e.number for e in entries if e.path & e.given is not FALSE}):
            if not self.ask.possible(some(e.path & e.given for e in entries if e.number == number)):
                return f"no point was found that meets the hypothesis of comparison {number + 1}"
        if not self.ask.possible(some(e.path & e.given & ~e.trivial for e in entries)):
            return "no point was found at which it compares anything that is not trivial"
        return ""

    def _exclude(self, entry: Entry, *, trusted: bool) -> str:
        """Why the entry is not proved, if it is not. One that is false ends the attempt."""
        fails = entry.fails & entry.given.defined & entry.conclusion.defined
        last = None
        for point in arguing.candidates(self.ask, fails, f"Comparison {entry.number + 1} cannot fail."):
            if point is None:
                break
            last = point
            self._try(fails, point)
            if self.ask.meets(fails, point):
                break
        else:
            return ""
        if not (last and (self.ask.meets(fails, last) or self.ask.satisfiable(fails))):
            reason = f"neither a proof nor a counterexample was found before {self.ask.limit}"
            return reason + arguing.advice(self.ask, fails)
        size = (magnitude(entry.left) + magnitude(entry.right)) * CLEAR
        for point in filter(
            None, arguing.candidates(self.ask, fails & (magnitude(entry.left - entry.right) > size), "")
        ):
            self._try(fails, point)
        for instance in [*points.instances_near(self.domain, last), points.in_fractions(self.domain, last)]:
            self._confirm(instance)
        where = points.place(last)
        reason = f"it is false in exact arithmetic, though floats do not show it. Look near {where}"
        if not trusted:
            return reason
        self.attempt.false = True
        raise NoProofError(reason)

    def _try(self, fails: Term, point: Point) -> None:
        """The instances near a candidate at which the trace fails."""
        for instance in points.instances_near(self.domain, point):
            if self.ask.meets(fails, points.point_of(self.domain, self.traced.ends, instance)):
                self._confirm(instance)

    def _confirm(self, instance: Any) -> None:
        """A counterexample must fail through the claim's own function."""
        point = points.point_of(self.domain, self.traced.ends, instance)
        if not all(self.domain.variables[x.detail[0]].contains(value) for x, value in point.items()):
            return
        try:
            with directed(0):
                violation = evaluate(self.claim, instance, None).violation
        except Exception:  # then it is no counterexample, and there is still no proof
            return
        if violation:
            self.attempt.counterexample = instance
            raise NoProofError(f"it fails at {points.place(point)}")
