"""Call a claim on symbols, to learn what it says."""

import sys
import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from properties.harness import slips
from properties.harness.claim import Claim
from properties.harness.comparison import Comparison
from properties.harness.domain import Domain
from properties.harness.proof import floats
from properties.harness.proof.spellings import respelled
from properties.harness.proof.symbols import PATH, Path, Symbol, objects, real, truth
from properties.harness.proof.terms import NoProofError, Term, every, make, term
from properties.harness.tally import leading

MOST_PATHS = 64

RELATIONS = {"≤": Term.__le__, "≥": Term.__ge__, "<": Term.__lt__, "=": Term.equals}


class Entry(NamedTuple):
    """One entry of the claim's comparison of that `number`, which is made where `path` holds."""

    number: int
    path: Term
    left: Term
    relation: str
    right: Term
    given: Term
    trivial: Term

    @property
    def conclusion(self) -> Term:
        return RELATIONS[self.relation](self.left, self.right)

    @property
    def defined(self) -> Term:
        """The sides may rely on the hypothesis for their values, but it may not rely on itself."""
        return self.path.implies(self.given.defined & self.given.implies(self.conclusion.defined))

    @property
    def fails(self) -> Term:
        return self.path & self.given & ~self.conclusion


@dataclass(frozen=True)
class Trace:
    """`inside` says that the variables lie between their `ends`, and `defined` that all has a value."""

    ends: dict[Term, tuple[Term | None, Term | None]]
    inside: Term
    defined: Term
    entries: list[Entry]
    readings: list[str]


def trace(claim: Claim, domain: Domain) -> Trace:
    slips.require_no_lost_comparison(claim.function)
    readings: dict[str, None] = {}

    def end(value: Any) -> Term:
        value = int(value) if isinstance(value, np.integer) else value
        found, words = (
            floats.read(float(value)) if isinstance(value, float | np.floating) else (term(value), "")
        )
        readings[words] = None
        return found

    ends = {
        make("variable", detail=(name, numbers.whole)): (
            None if numbers.low is None else end(numbers.low),
            None if numbers.high is None else end(numbers.high),
        )
        for name, numbers in domain.variables.items()
    }
    spans = list(zip(ends.items(), domain.variables.values(), strict=True))
    inside = every(x > low if span.exclude_low else x >= low for (x, (low, _)), span in spans if low)
    inside &= every(x < high if span.exclude_high else x <= high for (x, (_, high)), span in spans if high)
    instance = domain.instance({x.detail[0]: Symbol(x) for x in ends})
    function, choices, entries, required = respelled(claim.function, {}), list[bool](), [], []
    for _ in range(MOST_PATHS):
        path = Path(choices, readings)
        entries += _follow(path, lambda: function(**instance) if claim.named else function(instance))
        required.append(path.required)
        while choices and not choices[-1]:
            choices.pop()
        if not choices:
            defined = every(dict.fromkeys([*required, *(entry.defined for entry in entries)]))
            return Trace(ends, inside, defined, entries, [words for words in readings if words])
        choices[-1] = False
    raise NoProofError(
        f"it has over {MOST_PATHS} cases. Use & and | for `and` and `or`, and np.maximum for max"
    )


def _follow(path: Path, call: Any) -> list[Entry]:
    token, path.start, entries = PATH.set(path), sys._getframe(), []
    try:
        with warnings.catch_warnings(action="ignore"):
            said = [item for item in slips.items(call()) if isinstance(item, Comparison)]
        for number, c in enumerate(said):
            left, right = np.broadcast_arrays(objects(c.left), objects(c.right))
            given, trivial = (leading(objects(x), left.shape) for x in (c.given, c.trivial))
            for a, b, g, t in zip(left.flat, right.flat, given.flat, trivial.flat, strict=True):
                entries.append(Entry(number, path.taken, real(a), c.relation, real(b), truth(g), truth(t)))
    except Exception as error:
        path.refusal = path.refusal or f"it cannot be called on symbols ({type(error).__name__}: {error})"
    finally:
        PATH.reset(token)
    if path.refusal:
        raise NoProofError(path.refusal)
    return entries
