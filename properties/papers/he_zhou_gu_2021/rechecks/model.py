"""A witness's model in rational arithmetic, checked against Assumption 4.1 or 5.1."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any

from properties.exact import ROUNDING, Vector, dot, require

ExactTable = list[list[list[Any]]]
"""Indexed by h, s and a."""

MOST_STATES, MOST_PLANNING = 10, 30_000
"""With features, the norm bounds take 2^S steps to check, and one plan about H·S·A·(S + d)·d + H·d³."""


class TooLarge(Exception):
    """Exact arithmetic on this model would take minutes."""


class ExactModel:
    """A tabular, linear or mixture MDP. Rounding within `ROUNDING` is taken out of P and r."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.linear, self.features = "measures" in fields, fields.get("features", [])
        self.weights, self.weight_bound = fields.get("weights", []), fields.get("weight_bound")
        if self.features:
            size, d = len(self.features), self.dimension
            step = size * len(self.features[0]) * (size + d) * d + d**3
            if size > MOST_STATES or len(self.weights or fields["measures"]) * step > MOST_PLANNING:
                raise TooLarge
        if self.linear:
            transitions, rewards = _linear(self.features, fields)
        elif self.weights:
            transitions, rewards = _mixture(self.features, fields), fields["rewards"]
        else:
            transitions, rewards = fields["transitions"], fields["rewards"]
        self.horizon, self.states, self.actions = len(rewards), len(rewards[0]), len(rewards[0][0])
        self.cells = list(product(range(self.horizon), range(self.states), range(self.actions)))
        self.p = self.table(lambda h, s, a: _distribution(transitions[h][s][a]))
        self.r = self.table(lambda h, s, a: _in_unit_interval(rewards[h][s][a], "a reward"))
        self.start = _distribution(fields["start"])

    @property
    def dimension(self) -> int:
        """d."""
        return len(self.features[0][0] if self.linear else self.weights[0])

    def table(self, entry: Callable[[int, int, int], Any]) -> ExactTable:
        """The table whose value at each h, s and a is `entry` of them."""
        states, actions = range(self.states), range(self.actions)
        return [[[entry(h, s, a) for a in actions] for s in states] for h in range(self.horizon)]

    def q_values(self, policy: Callable[[int, int], int] | None = None) -> ExactTable:
        """Q^π by backward induction, where `policy` gives the action at h and s. Without one, Q*."""
        q: ExactTable = []
        v = [Fraction(0)] * self.states
        for h in reversed(range(self.horizon)):
            rows = zip(self.r[h], self.p[h], strict=True)
            q.insert(0, [[r + dot(p, v) for r, p in zip(*row, strict=True)] for row in rows])
            v = [row[policy(h, s)] if policy else max(row) for s, row in enumerate(q[0])]
        return q

    @cached_property
    def q_star(self) -> ExactTable:
        """Q*."""
        return self.q_values()

    @cached_property
    def gaps(self) -> ExactTable:
        """V* − Q*."""
        return self.table(lambda h, s, a: max(self.q_star[h][s]) - self.q_star[h][s][a])

    @cached_property
    def gap_min(self) -> Fraction:
        """Definition 3.2. A difference within `ROUNDING` is a tie."""
        gaps = [gap for step in self.gaps for row in step for gap in row if gap > ROUNDING]
        require(bool(gaps), "Assumption 3.3 fails: the model has no gap")
        return min(gaps)


def _linear(phi: ExactTable, fields: dict[str, Any]) -> tuple[ExactTable, ExactTable]:
    thetas, mus, d = fields["measures"], fields["reward_weights"], len(phi[0][0])
    for x in (x for row in phi for x in row):
        _bounded(x, 1, "Assumption 4.1 fails: ‖φ‖ > 1")
    for theta, mu in zip(thetas, mus, strict=True):
        _bounded(mu, d, "Assumption 4.1 fails: ‖μ‖ > √d")
        _bounded([sum(row) for row in theta], d, "Assumption 4.1 fails: ‖θ(S)‖ > √d")
        if fields["measure_bound"] == "repaired":
            for v in product((-1, 1), repeat=len(phi)):  # a norm is largest at a vertex
                _bounded([dot(row, v) for row in theta], d, "Assumption 4.1, repaired, fails: ‖θV‖ > √d")
    columns = [list(zip(*theta, strict=True)) for theta in thetas]
    transitions = [[[[dot(x, to) for to in step] for x in row] for row in phi] for step in columns]
    return transitions, [[[dot(x, mu) for x in row] for row in phi] for mu in mus]


def _mixture(phi: ExactTable, fields: dict[str, Any]) -> ExactTable:
    for theta in fields["weights"]:
        _bounded(theta, fields["weight_bound"] ** 2, "Assumption 5.1 fails: ‖θ‖ > C_θ")
    for terms in (terms for row in phi for terms in row):
        vertices = [[0] * len(terms[0])]
        for term in filter(any, terms):
            vertices += [[x + y for x, y in zip(vertex, term, strict=True)] for vertex in vertices]
        for vertex in vertices:
            _bounded(vertex, 1, "Assumption 5.1 fails: ‖φ_V‖ > 1")
    return [[[[dot(x, theta) for x in terms] for terms in row] for row in phi] for theta in fields["weights"]]


def _bounded(x: Vector, square: Fraction | int, problem: str) -> None:
    require(dot(x, x) <= square * (1 + ROUNDING) ** 2, problem)


def _in_unit_interval(x: Fraction, what: str) -> Fraction:
    require(-ROUNDING <= x <= 1 + ROUNDING, f"{what} is {float(x):g}, outside [0, 1]")
    return min(max(x, Fraction(0)), Fraction(1))


def _distribution(row: Vector) -> list[Fraction]:
    require(abs(sum(row) - 1) <= ROUNDING, f"probabilities sum to {float(sum(row)):g}")
    clipped = [_in_unit_interval(p, "a probability") for p in row]
    total = sum(clipped)
    return [p / total for p in clipped]
