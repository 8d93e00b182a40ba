"""Hold a trace and a proof against the claim's own function."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from properties.harness import rounding
from properties.harness.claim import Claim
from properties.harness.comparison import Comparison
from properties.harness.domain import Domain
from properties.harness.evaluation import Evaluator
from properties.harness.precise import Arithmetic
from properties.harness.proof.intervals import Point, at, enclose, fraction, rational
from properties.harness.proof.terms import NoProofError, nodes, some
from properties.harness.proof.tracing import Trace
from properties.harness.tally import leading

AGREEMENT = 1e-6


def instance_at(domain: Domain, point: Point) -> Any:
    return domain.instance({x.detail[0]: (round if x.detail[1] else float)(v) for x, v in point.items()})


def point_of(domain: Domain, traced: Trace, instance: Any) -> Point:
    values = domain.values(instance)
    return {x: Fraction(values[x.detail[0]]) for x in traced.ends}


def _rows(claim: Claim, instance: Any) -> list[tuple[float, float, bool, float, str]]:
    """Of each entry: its sides, its hypothesis, the difference of its sides and its relation."""
    rows: list[Any] = []
    for c in Evaluator(claim).items(instance, None):
        if isinstance(c, Comparison):
            s = rounding.Sides.of(c)
            given = leading(np.asarray(c.given, dtype=bool), s.left.shape)
            each = zip(s.left.flat, s.right.flat, given.flat, s.difference.flat, strict=True)
            rows += [(*row, c.relation) for row in each]
    return rows


def require_agreement(claim: Claim, domain: Domain, traced: Trace, points: list[Point]) -> None:
    """The points must be ordinary ones, at which rounding seldom matters. It may spoil a fifth of them."""
    order = nodes(*(t for e in traced.entries for t in (e.path, e.left, e.right, e.given)))
    agreed = []
    for point in points:
        with suppress(ArithmeticError, TypeError, ValueError), rounding.directed(0):
            rows = _rows(claim, instance_at(domain, point))
            found = enclose(order, {x: (rational(value),) * 2 for x, value in point.items()})
            if any(found[e.path] is None for e in traced.entries):
                continue
            entries = [e for e in traced.entries if found[e.path]]
            same = len(entries) == len(rows)
            for e, (left, right, given, *_) in zip(entries, rows, strict=False):
                same &= found[e.given] in (None, given)
                for side, ends in ((left, found[e.left]), (right, found[e.right])):
                    if ends and math.isfinite(side):
                        same &= math.isclose(side, fraction(ends[0]), rel_tol=AGREEMENT, abs_tol=AGREEMENT)
            agreed.append(same)
    if not agreed:
        raise NoProofError("it cannot be evaluated in floats, to confirm what it says on symbols")
    if agreed.count(False) > len(agreed) / 5:
        raise NoProofError(
            "it says one thing on symbols and another on numbers, as it may through ~ on a Python bool (use "
            "np.logical_not), a test of a type, overflow or heavy rounding"
        )


def confirmed(claim: Claim, domain: Domain, traced: Trace, instance: Any) -> bool:
    """Whether the trace fails there in exact arithmetic, or the function at 700 digits however it rounds."""
    point = point_of(domain, traced, instance)
    if not at(traced.inside, point):
        return False
    if at(some(e.fails for e in traced.entries), point):
        return True
    for direction in (0, 1, -1):
        arithmetic, rows = Arithmetic(direction), []
        with suppress(Exception), rounding.directed(direction):
            values = domain.values(instance).items()
            precise = {name: arithmetic.result(arithmetic.mp.mpf(value)) for name, value in values}
            rows = _rows(claim, domain.instance(precise))
        excesses = [
            {"≥": -difference, "=": abs(difference)}.get(relation, difference) / max(abs(left), abs(right), 1)
            for left, right, given, difference, relation in rows
            if given
        ]
        if not arithmetic.pure or max(excesses, default=0) <= 1e-12:
            return False
    return True
