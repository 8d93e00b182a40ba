"""How many of a theorist's scalar steps are proved, and whether any nearly true false twin is.

Run it as `python -m benchmarks.steps`. A step takes a factor t: it is true at 1, and false at `twin`.
"""

import math
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from properties.harness import at_least, at_most, claim
from properties.harness.declare.claim import Claim
from properties.harness.declare.domain import domain_of
from properties.harness.proof.prover import Attempt, prove
from properties.strategies import integers, reals


class Step(NamedTuple):
    function: Callable[..., Any]
    over: dict[str, Any]
    twin: float = 0.999

    def claim(self, t: float) -> Claim:
        return claim("step", over=self.over | {"t": t})(self.function)

    def attempt(self, t: float) -> Attempt:
        made = self.claim(t)
        return prove(made, domain_of(made.settings[0].strategy))


def bernstein(v, b, level, t):
    radius = t * (np.sqrt(2 * v * level) + 2 * b * level / 3)
    return at_least(radius**2 / (2 * v + 2 * b * radius / 3), level, given=radius > 0)


R = reals(0)
TYPICAL = {
    "x ≤ a√x + b gives x ≤ a² + 2b": Step(
        lambda x, a, b, t: at_most(x, a * a + 2 * t * b, given=x <= a * np.sqrt(x) + b),
        dict.fromkeys("xab", R),
    ),
    "x ≤ a log x gives x ≤ 2a log a": Step(
        lambda x, a, t: at_most(x, 2 * t * a * np.log(a), given=x <= a * np.log(x)),
        {"x": reals(1), "a": reals(1)},
        0.79,
    ),
    "min(1, x) ≤ 2 log(1 + x)": Step(
        lambda x, t: at_most(min(1, x), 2 * t * math.log(1 + x)), {"x": R}, 0.721
    ),
    "inverting Bernstein": Step(bernstein, {"v": R, "b": R, "level": R}),
    "√(a + b) ≤ √a + √b": Step(
        lambda a, b, t: at_most(np.sqrt(a + b), t * np.sqrt(a) + np.sqrt(b)), {"a": R, "b": R}
    ),
    "1 − x ≤ exp(−x)": Step(lambda x, t: at_most(1 - x, t * np.exp(-x)), {"x": reals()}),
    "x/(1 + x) ≤ log(1 + x)": Step(
        lambda x, t: at_most(x / (1 + x), t * np.log1p(x), given=x > -1), {"x": reals()}
    ),
    "ab ≤ a²/2ε + εb²/2": Step(
        lambda a, b, e, t: at_most(a * b, t * a**2 / (2 * e) + e * b**2 / 2, given=e > 0),
        {"a": reals(), "b": reals(), "e": R},
    ),
    "(1 + 1/H)^H ≤ e": Step(lambda h, t: at_most((1 + 1 / h) ** h, t * np.e), {"h": integers(1)}),
    "√(k + 1) − √k ≥ 1/(2√(k + 1))": Step(
        lambda k, t: at_least(t * (np.sqrt(k + 1) - np.sqrt(k)), 1 / (2 * np.sqrt(k + 1))), {"k": integers(0)}
    ),
}
UNIT = reals(0, 1)


def pinsker(p, q, t):
    divergence = p * np.log(p / q) + (1 - p) * np.log((1 - p) / (1 - q))
    return at_least(t * divergence, 2 * (p - q) ** 2, given=(p > 0) & (p < 1) & (q > 0) & (q < 1))


HELD_OUT = {
    "exp(x) ≤ 1 + x + x² up to 1": Step(
        lambda x, t: at_most(np.exp(x), t * (1 + x + x * x)), {"x": reals(None, 1)}
    ),
    "log(1 + x) ≤ √x": Step(lambda x, t: at_most(np.log1p(x), t * np.sqrt(x)), {"x": R}, 0.8),
    "γ^H ≤ ε from H ≥ log(1/ε)/(1 − γ)": Step(
        lambda g, e, h, t: at_most(g**h, t * e, given=(g < 1) & (e > 0) & (h >= np.log(1 / e) / (1 - g))),
        {"g": UNIT, "e": UNIT, "h": integers(1)},
    ),
    "Bennett's function ≥ x²/(2 + 2x/3)": Step(
        lambda x, t: at_least(t * ((1 + x) * np.log1p(x) - x), x**2 / (2 + 2 * x / 3)), {"x": R}
    ),
    "cosh x ≤ exp(x²/2)": Step(lambda x, t: at_most(np.cosh(x), t * np.exp(x**2 / 2)), {"x": reals()}),
    "Pinsker for two coins": Step(pinsker, {"p": UNIT, "q": UNIT}),
    "inverting Hoeffding": Step(
        lambda n, e, d, t: at_most(
            2 * np.exp(-2 * n * e**2), t * d, given=(e > 0) & (d > 0) & (n >= np.log(2 / d) / (2 * e**2))
        ),
        {"n": integers(1), "e": R, "d": UNIT},
    ),
    "2^⌈log₂ x⌉ ≤ 2x": Step(lambda x, t: at_most(2 ** np.ceil(np.log2(x)), 2 * t * x), {"x": reals(1)}),
    "min(a, b) ≤ √(ab)": Step(lambda a, b, t: at_most(min(a, b), t * np.sqrt(a * b)), {"a": R, "b": R}),
    "(1 − p)^n ≥ 1 − np": Step(
        lambda p, n, t: at_least(t * (1 - p) ** n, 1 - n * p), {"p": UNIT, "n": integers(1)}
    ),
}
"""Written after the prover, whose lemmas have not been fitted to them."""

SETS = {"typical": TYPICAL, "held-out": HELD_OUT}


def outcome(step: Step, t: float) -> tuple[str, float]:
    start, attempt = time.process_time(), step.attempt(t)
    word = "proved" if attempt.proof else "unproved" if attempt.counterexample is None else "refuted"
    return word, time.process_time() - start


if __name__ == "__main__":
    for title in sys.argv[1:] or SETS:
        rows = []
        for name, step in SETS[title].items():
            rows.append((*outcome(step, 1), *outcome(step, step.twin)))
            print("{:48} {:9}{:5.2f} s   twin {:9}{:5.2f} s".format(name, *rows[-1]), flush=True)
        proved, twins = (sum(row[n] == "proved" for row in rows) for n in (0, 2))
        print(f"{title}: {proved} of {len(rows)} proved, and {twins} of their false twins\n")
