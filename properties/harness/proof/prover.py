"""From a claim's trace to a proof, a counterexample, or the reason why there is neither."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

import flint
import z3

from properties.harness import rounding
from properties.harness.claim import Claim
from properties.harness.domain import Domain, Numbers
from properties.harness.evaluation import evaluate
from properties.harness.proof.agreement import instance_at, point_of, require_agreement
from properties.harness.proof.algebra import Solver
from properties.harness.proof.intervals import Point, at, bisect, fraction
from properties.harness.proof.terms import FALSE, NoProofError, Term, magnitude, nodes, some
from properties.harness.proof.tracing import Entry, Trace, trace

SAMPLES, MOST_BISECTIONS = 24, 2

CLEAR = Fraction(1, 10**6)
"""A violation by this share of the sides is one that floats can show."""

HEADER = "; Each obligation is proved by the answer unsat. To check them all: z3 FILE\n\n"


@dataclass
class Attempt:
    """`proof` and `unproved` are as in a result.

    counterexample: an instance on which the claim's own function fails.
    false: the claim fails at some real point, whether or not floats can show it.
    """

    proof: dict[str, Any] | None = None
    unproved: str = ""
    counterexample: Any = None
    false: bool = False
    traced: Trace | None = None


def prove(claim: Claim, domain: Domain) -> Attempt:
    attempt = Attempt()
    try:
        attempt.traced = trace(claim, domain)
        attempt.proof = _Prover(claim, domain, attempt.traced, attempt).prove()
    except NoProofError as reason:
        attempt.unproved = f"{str(reason)[0].upper()}{str(reason)[1:]}."
    except (RecursionError, z3.Z3Exception, OverflowError, ValueError) as error:
        attempt.unproved = f"It is too large for the prover ({type(error).__name__})."
    return attempt


class _Prover:
    def __init__(self, claim: Claim, domain: Domain, traced: Trace, attempt: Attempt) -> None:
        self.claim, self.domain, self.traced, self.attempt = claim, domain, traced, attempt
        self.solver, self.samples = Solver(), _samples(traced)
        self.bisections, self.bisected = MOST_BISECTIONS, False

    def prove(self) -> dict[str, Any]:
        traced, entries = self.traced, self.traced.entries
        require_agreement(self.claim, self.domain, traced, self.samples)
        for point in self._points(~traced.defined, "No root, log, quotient or power leaves its domain."):
            if point is None or self._meets(~traced.defined, point):
                raise NoProofError(self._undefined(point))
        for entry in {entry.fails: entry for entry in entries}.values():
            self._exclude(entry)
        for number in sorted({e.number for e in entries if e.path & e.given is not FALSE}):
            if not self._possible(some(e.path & e.given for e in entries if e.number == number)):
                raise NoProofError(f"no point was found that meets the hypothesis of comparison {number + 1}")
        if not self._possible(some(e.path & e.given & ~e.trivial for e in entries)):
            raise NoProofError("no point was found at which it compares anything that is not trivial")
        return self._record()

    def _points(self, formula: Term, title: str) -> Iterator[Point | None]:
        """Candidates for a point that meets the formula. They end in None unless there is none."""
        if formula is FALSE:
            return
        formula = self.traced.inside & formula
        yield from (point for point in self.samples if at(formula, point))
        for point in self.solver.points(formula, title):
            if point is not None:
                yield {x: point.get(x, self.samples[0][x]) for x in self.traced.ends}
                continue
            self.bisections -= 1
            left = list(bisect(formula, self.traced.ends)) if self.bisections >= 0 else [None]
            self.bisections += not left
            self.bisected |= not left
            yield from [*left, None] if left else ()

    def _meets(self, formula: Term, point: Point) -> bool:
        whole = all(value.denominator == 1 for x, value in point.items() if x.detail[1])
        return whole and bool(at(self.traced.inside & formula, point))

    def _exclude(self, entry: Entry) -> None:
        fails = entry.fails & entry.given.defined & entry.conclusion.defined
        candidates = []
        for point in self._points(fails, f"Comparison {entry.number + 1} cannot fail."):
            if point is None:
                break
            candidates.append(point)
            self._try(fails, point)
            if self._meets(fails, point):
                break
        else:
            return
        if not (candidates and (self._meets(fails, candidates[-1]) or self._satisfiable(fails))):
            how = "z3 ran out of time" if self.solver.interrupted else "the solvers reached their limits"
            raise NoProofError(f"neither a proof nor a counterexample was found before {how}")
        self.attempt.false, gap = True, entry.left - entry.right
        size = (magnitude(entry.left) + magnitude(entry.right)) * CLEAR
        for point in filter(None, self._points(fails & (magnitude(gap) > size), "")):
            self._try(fails, point)
        place = _place(candidates[-1])
        raise NoProofError(
            f"it is false in exact arithmetic, though floats do not show it. Look near {place}"
        )

    def _try(self, fails: Term, point: Point) -> None:
        """A counterexample must fail both in exact arithmetic and through the claim's own function."""
        for instance in self._near(point):
            with suppress(ArithmeticError, TypeError, ValueError), rounding.directed(0):
                exact = point_of(self.domain, self.traced, instance)
                if self._meets(fails, exact) and evaluate(self.claim, instance, None).violation:
                    self.attempt.counterexample = instance
                    raise NoProofError(f"it fails at {_place(exact)}")

    def _near(self, point: Point) -> Iterator[Any]:
        """The nearest instance, and those at the next float or integer in each variable."""
        with suppress(OverflowError):
            yield instance_at(self.domain, point)
            for x, value in list(point.items())[:8]:
                for way in (-1, 1):
                    moved = round(value) + way if x.detail[1] else math.nextafter(value, way * math.inf)
                    yield instance_at(self.domain, point | {x: Fraction(moved)})

    def _possible(self, formula: Term) -> bool:
        """Whether some point is known to meet it."""
        formula &= formula.defined
        if any(self._meets(formula, point) for point in self.samples) or self._satisfiable(formula):
            return True
        return any(point and self._meets(formula, point) for point in self._points(formula, ""))

    def _satisfiable(self, formula: Term) -> bool:
        """Whether z3 has a model that rests on no relaxation, and so is a point, perhaps irrational."""
        order = nodes(inside := self.traced.inside & formula)
        if any(t.op in ("log", "exp", "constant") for t in order):
            return False
        return self.solver.solve([inside], "", whole=any(t.whole for t in order))[0] == "sat"

    def _undefined(self, point: Point | None) -> str:
        if point is None:
            return "it could not be shown that every root, log, quotient and power stays in its domain"
        sides = nodes(*(t for e in self.traced.entries for t in (e.path, e.given, e.left, e.right)))
        culprit = next((t.text(3) for t in sides if at(t.condition, point) is False), "an operation")
        return f"{culprit} has no value at {_place(point)}. Narrow the range, or exclude that by `given=`"

    def _record(self) -> dict[str, Any]:
        scripts, domain = self.solver.scripts, self.domain
        used = [("real algebra", "z3", z3.get_version_string())] * (bool(scripts) or not self.bisected)
        used += [("interval bisection", "Arb", f"python-flint {flint.__version__}")] * self.bisected
        method, solver, version = (" and ".join(words) for words in zip(*used, strict=True))
        if any("; log(" in script or "; exp(" in script for script in scripts):
            method = method.replace("algebra", "algebra with bounds on log and exp")
        where = ", ".join(_range(name, numbers) for name, numbers in domain.variables.items())
        if fixed := ", ".join(f"{name} = {value!r:.40}" for name, value in domain.constants.items()):
            where += f"; only at {fixed}"
        proof = {"method": method, "domain": where, "solver": solver, "version": version}
        if self.traced.readings:
            proof["remark"] = f"It reads {', '.join(self.traced.readings)}."
        if scripts:
            rest = "; The other obligations were settled by interval bisection.\n" * self.bisected
            proof["smtlib"] = rest + HEADER + "\n(reset)\n\n".join(scripts)
        return proof


def _samples(traced: Trace) -> list[Point]:
    """Points of the domain whose coordinates are floats of moderate size, where it has such."""
    random, points = Random(0), [Point() for _ in range(SAMPLES)]
    for x, ends in traced.ends.items():
        low, high = (float(fraction(at(end, {})[0])) if end else None for end in ends)
        for point in points:
            reach = 10 ** random.uniform(0, 1.5)
            centre = min(max(0, -math.inf if low is None else low), math.inf if high is None else high)
            reach = max(reach, abs(centre) * reach / 10)
            a = centre - reach if low is None else max(low, centre - reach)
            b = centre + reach if high is None else min(high, centre + reach)
            point[x] = Fraction(round(random.uniform(a, b)) if x.detail[1] else random.uniform(a, b))
    return points


def _place(point: Point) -> str:
    return ", ".join(f"{x.detail[0]} = {v if len(str(v)) < 20 else _short(v)}" for x, v in point.items())


def _short(value: Fraction) -> str:
    return flint.arb(flint.fmpq(value.numerator, value.denominator)).str(10, radius=False)


def _range(name: str, numbers: Numbers) -> str:
    low, high = (x if x is None else str(x).removesuffix(".0") for x in (numbers.low, numbers.high))
    kind = "integer" if numbers.whole else "real"
    if low and high:
        opening, closing = "(" if numbers.exclude_low else "[", ")" if numbers.exclude_high else "]"
        return f"{kind} {name} in {opening}{low}, {high}{closing}"
    if low:
        return f"{kind} {name} {'>' if numbers.exclude_low else '≥'} {low}"
    if high:
        return f"{kind} {name} {'<' if numbers.exclude_high else '≤'} {high}"
    return f"{kind} {name}"
