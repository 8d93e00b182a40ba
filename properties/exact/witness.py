"""Reading a stored counterexample without rounding, and refusing one that is not borne out."""

from fractions import Fraction
from typing import Any

Witness = dict[str, Any]
"""A counterexample, as it is stored in JSON."""

ROUNDING = Fraction(1, 10**10)
"""How far a model, whose numbers are floats, may stray from the paper's assumptions."""


class Unconfirmed(ArithmeticError):
    """Exact arithmetic contradicts a witness, or cannot separate its two sides."""


def require(condition: bool, problem: str) -> None:
    """Raise `Unconfirmed`, with `problem` as its message, unless `condition` is true."""
    if not condition:
        raise Unconfirmed(problem)


def read(data: Any) -> Any:
    """The JSON `data` of an instance, with records as dicts, arrays as lists and floats as exact fractions.

    >>> read({"type": "Sizes", "fields": {"horizon": 3, "gap": 0.25}})
    {'horizon': 3, 'gap': Fraction(1, 4)}
    """
    if isinstance(data, list):
        return [read(item) for item in data]
    if not isinstance(data, dict):
        return Fraction(data) if isinstance(data, float) else data
    if "fields" in data:
        return {name: read(item) for name, item in data["fields"].items()}
    if data["type"] == "dict" and all(isinstance(key, str) for key, _ in data["value"]):
        return {key: read(item) for key, item in data["value"]}
    return Fraction(data["value"]) if data["type"] == "Fraction" else read(data["value"])
