"""Judge random small programs, whose truth is known from exact evaluation on their whole finite domain.

They update arrays in place, use fixed constants, keep state in helpers, catch exceptions and test types. Each
bound is the program's largest value, or is beside it by a hair. The exit status is 1 if a false claim is
proved or a true one is refuted.

    python -m benchmarks.programs [count] [first seed]
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

import numpy as np

from properties.harness import at_most, claim, less_than
from properties.strategies import integers

LARGEST_N, LARGEST_M = 150, 2

HELPERS = """
STATE, SCALE = {"weight": 1}, 1

def configure(k):
    global SCALE
    SCALE = max(1, k - BETA)

def remember(key, value):
    return STATE.setdefault(key, value)

class Meter:
    rate = BETA

    def __init__(self):
        self.total = 0

    def add(self, amount):
        self.total += self.rate * amount
"""

ARITHMETIC = [
    "x = x + y / {c}",
    "x = gamma * x + {c}",
    "y = y * (1 - gamma) * {c}",
    "x = x / (1 - gamma)",
    "y = max(x, y) - min(x, {k})",
    "x = abs(x - {k}) + BETA",
    "x = x + n % {c} + n // {k}",
    "y = y + sum(gamma**t for t in range(H))",
    "x = x + (1 + gamma / H) ** H",
    "x = x + ({c} * {k} if n == {k} else 0)",
    "if n * (1 - gamma) <= {c}:\n    x = x + n",
    "if (n < {k} or m == 2) and n > {c}:\n    y = y + {k}",
]
IN_PLACE = [
    "v *= gamma",
    "v += x",
    "v[0] = y + {c}",
    "w = v\nw -= {c}\nx = x + v[1]",
    "v[:] = v[::-1] * {c}",
    "part = v[:1]\nyield compare(part)\nv[0] = y",
    "yield compare(v)\nv /= {c}",
    "both = [x, y]\nyield compare(both)\nboth[0] = both[1] = BETA",
]
STATE = [
    "configure(n - {k})\nx = x * SCALE",
    "x = x * remember(H, 1 / (1 - gamma))",
    "STATE['weight'] = m + (n == {k}) * {k}\nx = x * STATE['weight']",
    "meter = Meter()\nmeter.add(x)\nmeter.add(y)\nx = meter.total",
    "Meter.last = n\nx = x + Meter.last",
]
HANDLERS = [
    "try:\n    y = y + BETA / (n - {k})\nexcept ZeroDivisionError:\n    x = x + 9 * {k}",
    "try:\n    BETA / (n - {k})\nexcept ZeroDivisionError:\n    x = x + 9 * {k}",
    "try:\n    x = x + divmod(n, {k})[0] * {k}\nexcept TypeError:\n    pass",
    "try:\n    x = x + {{{k}: 999}}[n]\nexcept Exception:\n    pass",
    "try:\n    x = x + n.bit_length()\nexcept BaseException:\n    pass",
]
TYPE_TESTS = [
    "if (n == {k}) is True:\n    x = x + 9 * {k}",
    "if isinstance(n, int) and n == {k}:\n    x = x + 9 * {k}",
    "if type(n) is int and n == {k}:\n    x = x + 9 * {k}",
    "if isinstance(H, int):\n    x = x + H",
    "match n:\n    case int() if n == {k}:\n        x = x + 9 * {k}",
    "x = x + (9 * {k} if hasattr(n, '__index__') and n == {k} else 0)",
]
STEPS = [ARITHMETIC, ARITHMETIC, ARITHMETIC, IN_PLACE, IN_PLACE, STATE, HANDLERS, TYPE_TESTS]


@dataclass(frozen=True)
class Program:
    """The text of a function, and the constants that it is run with."""

    text: str
    gamma: Fraction
    beta: Fraction
    horizon: int

    def function(self, number: Callable[[Fraction], Any], compare: Callable[[Any], Any]) -> Any:
        """In a module of its own, whose constant is that kind of `number`."""
        namespace = {"__name__": "program", "np": np, "BETA": number(self.beta), "compare": compare}
        exec(HELPERS + self.text, namespace)
        return namespace["program"]

    def largest(self) -> Fraction:
        """Of all that it compares, in fractions. None of linrl takes part."""
        function = self.function(Fraction, lambda side: max(np.ravel(np.array(side, dtype=object))))
        points = product(range(LARGEST_N + 1), range(1, LARGEST_M + 1))
        found = max(value for n, m in points for value in function(n, m, self.gamma, self.horizon))
        assert isinstance(found, Fraction | int), self.text
        return Fraction(found)


def generate(random: Random) -> Program:
    lines = ["x, y = gamma * n, BETA * m", "v = np.array([x, y])"]
    for _ in range(random.randint(2, 5)):
        step = random.choice(random.choice(STEPS))
        lines += step.format(c=random.randint(2, 9), k=random.randint(10, LARGEST_N)).splitlines()
    lines.append(random.choice(["yield compare(x + y)", "yield compare(x - y)", "yield compare(v + x)"]))
    text = "\ndef program(n, m, gamma, H):\n" + "".join(f"    {line}\n" for line in lines)
    gamma, beta = random.choice(["0.99", "0.9", "0.1", "0.5"]), random.choice(["0.3", "1.1", "0.07"])
    return Program(text, Fraction(gamma), Fraction(beta), random.randint(1, 5))


def judge(seed: int) -> tuple[bool, str]:
    """Whether the claim of that seed is true, and its verdict."""
    random = Random(seed)
    program = generate(random)
    largest = program.largest()
    hair = max(abs(largest), 1) * Fraction(1, 10 ** random.choice([3, 9, 20]))
    margin = max(abs(largest), 1) * Fraction(1, 10**6)
    relation, bound, true = random.choice(
        [
            (at_most, largest, True),
            (less_than, largest + margin, True),
            (at_most, largest - hair, False),
            (less_than, largest, False),
        ]
    )
    over = {
        "n": integers(0, LARGEST_N),
        "m": integers(1, LARGEST_M),
        "gamma": float(program.gamma),
        "H": program.horizon,
    }
    function = program.function(float, lambda side: relation(side, bound))
    result = claim("program", over=over, effort=0.1)(function).check(profile="quick", seed=seed)
    assert not isinstance(result, list)
    return true, "proved" if result.proof else result.verdict


WRONG = [(False, "proved"), (True, "refuted")]


def main(count: int = 10_000, first: int = 0) -> int:
    outcomes = Counter[tuple[bool, str]]()
    for seed in range(first, first + count):
        outcomes[outcome := judge(seed)] += 1
        if outcome in WRONG or outcome[1] == "error":
            print(f"seed {seed}: {outcome[1]}, though {outcome[0]}{generate(Random(seed)).text}", flush=True)
    for (true, verdict), number in sorted(outcomes.items()):
        print(f"{'true' if true else 'false':6}{verdict:14}{number:6,}")
    return int(any(outcomes[wrong] for wrong in WRONG))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
