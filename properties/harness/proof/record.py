"""Say what was proved and how, as a result keeps it."""

from collections.abc import Iterable, Sequence

import flint
import z3

from properties.harness.declare.domain import Domain, Numbers
from properties.harness.records import ProofRecord

HEADER = "; Each obligation is proved by the answer unsat. To check them all: z3 FILE\n\n"
BISECTED = "; The other obligations were settled by interval bisection.\n"


def record(
    domain: Domain,
    readings: Iterable[str],
    scripts: list[str],
    *,
    bisected: bool,
    conditional: bool = False,
    orders: bool = False,
    by_sizes: Sequence[str] = (),
    of_sums: Sequence[str] = (),
) -> ProofRecord:
    """What a result stores about a proof over `domain`.

    `readings` say how floats were read as real numbers, `scripts` are the obligations that z3 settled by
    real algebra, `by_sizes` are those of orders, and `bisected` says whether interval bisection settled any.
    `of_sums` are the methods by which sums and products were bounded.
    The claim is `conditional` if a comparison has a hypothesis, and may state `orders`.
    """
    used = [("linear arithmetic on logarithms", "z3", z3.get_version_string())] if by_sizes else []
    if scripts or not (bisected or by_sizes):
        bounds = any("; log(" in script or "; exp(" in script for script in scripts)
        method = "real algebra with bounds on log and exp" if bounds else "real algebra"
        used.append((method, "z3", z3.get_version_string()))
    if bisected:
        used.append(("interval bisection", "Arb", f"python-flint {flint.__version__}"))
    method, solver, version = (" and ".join(dict.fromkeys(words)) for words in zip(*used, strict=True))
    if ways := " and ".join(filter(None, dict.fromkeys(of_sums))):
        method = f"{ways}, then {method}"
    where = _domain(domain, conditional=conditional, orders=orders)
    proof = ProofRecord(method=method, domain=where, solver=solver, version=version)
    if words := ", ".join(filter(None, readings)):
        proof["remark"] = f"It reads {words}."
    if obligations := [*by_sizes, *scripts]:
        proof["smtlib"] = (BISECTED if bisected else "") + HEADER + "\n(reset)\n\n".join(obligations)
    return proof


def _domain(domain: Domain, *, conditional: bool, orders: bool) -> str:
    """The ranges, and then all that makes the proof less than those suggest."""
    ranges = ", ".join(_range(name, numbers) for name, numbers in domain.variables.items())
    parts = [f"{ranges}, under the claim's hypotheses" if conditional else ranges]
    if fixed := ", ".join(f"{name} = {value!r:.40}" for name, value in domain.constants.items()):
        parts.append(f"only at {fixed}")
    if orders and (closed := [name for name, numbers in domain.variables.items() if numbers.is_compact]):
        parts.append(f"the constant may hide any dependence on {', '.join(closed)}")
    return "; ".join(parts)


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
