"""The β or λ that a user says the agent should have: a number, a formula or a function."""

import ast
import inspect
import math
import operator
from collections.abc import Callable
from functools import reduce
from numbers import Real
from typing import Any

import numpy as np

from linrl.arrays import Floats, Ints
from linrl.errors import InputError

Constant = float | str | Callable[..., float]

VARIABLES = {"λ": ("H", "d", "S", "A"), "β": ("k", "h", "H", "d", "S", "A", "ridge", "logdet")}

_SYNONYMS = {"episode": "k", "step": "h", "horizon": "H", "dimension": "d", "states": "S", "actions": "A"}
_SYNONYMS |= {"λ": "ridge", "lam": "ridge"}
_NUMBERS = {"pi": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    name: getattr(np, name)
    for name in ("sqrt", "log", "log2", "log10", "log1p", "exp", "abs", "ceil", "floor")
} | {"ln": np.log}
_EXTREMES = {"min": np.minimum, "max": np.maximum}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}

Values = dict[str, int | float | Ints | Floats]
"""The value of each variable, as a number or an array."""


class Stated:
    """`uses` are the variables that it depends on. A formula is never run as Python: a witness holds it."""

    def __init__(self, symbol: str, given: Constant) -> None:
        self.symbol, self.uses = symbol, set[str]()
        if callable(given):
            self.text, self._evaluate = "the function given", self._from_function(given)
        elif isinstance(given, str | Real):
            self.text = given if isinstance(given, str) else repr(float(given))
            try:
                self._evaluate = self._from_node(
                    ast.parse(self.text.strip().replace("^", "**"), mode="eval").body
                )
            except (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError) as error:
                if isinstance(error, InputError):
                    raise
                raise self._refusal("is no formula, such as 0.3*sqrt(log(20*k*H))") from None
        else:
            raise InputError(f"{symbol} is {given!r}, but should be a number, a formula or a function")
        if not self.uses:
            self.checked({})

    def __call__(self, values: Values) -> Floats:
        """NaN outside its domain."""
        self._raised = ""
        with np.errstate(all="ignore"):
            return np.asarray(self._evaluate(values), dtype=np.float64)

    def checked(self, values: Values) -> Floats:
        """The constant at the variables' `values`. Raises `InputError` where it is no valid β or λ."""
        result = self(values)
        if self._raised:
            raise self._refusal(self._raised)
        if (bad := ~(np.isfinite(result) & (result >= 0 if self.symbol == "β" else result > 0))).any():
            at = [
                f"{name} = {np.broadcast_to(values[name], bad.shape)[bad][0]:g}" for name in sorted(self.uses)
            ]
            where = f" at {', '.join(at)}" if at else ""
            least = "at least" if self.symbol == "β" else "above"
            raise self._refusal(f"is {result[bad][0]:g}{where}, but should be finite and {least} 0")
        return result

    def _refusal(self, why: str) -> InputError:
        return InputError(f"the stated {self.symbol}, {self.text[:200]}, {why}")

    def _variable(self, spelling: str) -> str:
        if (name := _SYNONYMS.get(spelling, spelling)) not in VARIABLES[self.symbol]:
            raise self._refusal(f"uses {spelling}, but may use only {', '.join(VARIABLES[self.symbol])}")
        self.uses.add(name)
        return name

    def _from_function(self, function: Callable[..., float]) -> Callable[[Values], Any]:
        """Its parameters are known by name, but a lone one of β is the episode under any other name."""
        parameters = inspect.signature(function).parameters.values()
        needed = [
            p for p in parameters if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        ]
        known = [*_SYNONYMS, *VARIABLES["β"]]
        lone = self.symbol == "β" and len(needed) == 1 and needed[0].name not in known
        names = [self._variable("k" if lone else p.name) for p in needed]
        keywords = [p.name for p in needed if p.kind is p.KEYWORD_ONLY]

        def call(*arguments: object) -> float:
            bare = len(arguments) - len(keywords)
            try:
                return float(
                    function(*arguments[:bare], **dict(zip(keywords, arguments[bare:], strict=True)))
                )
            except Exception as error:
                at = ", ".join(f"{name} = {value}" for name, value in zip(names, arguments, strict=True))
                self._raised = self._raised or f"raises {type(error).__name__} at {at or 'once'}: {error}"
                return math.nan

        return lambda values: np.frompyfunc(call, len(names), 1)(*(values[name] for name in names))

    def _from_node(self, node: ast.expr) -> Callable[[Values], Any]:
        match node:
            case ast.Constant(int(number) | float(number)):
                constant = np.float64(number)
                return lambda _: constant
            case ast.Name(name) | ast.Attribute(ast.Name("np" | "math"), name) if name in _NUMBERS:
                return lambda _: np.float64(_NUMBERS[name])
            case ast.Name(spelling):
                variable = self._variable(spelling)
                return lambda values: np.asarray(values[variable], dtype=np.float64)
            case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
                return self._applied(_OPERATORS[type(op)], [operand])
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._applied(_OPERATORS[type(op)], [left, right])
            case ast.Call(
                ast.Name(name) | ast.Attribute(ast.Name("np" | "math"), name), [_, *more] as args, []
            ):
                if name in _EXTREMES and more:
                    return self._applied(lambda *each: reduce(_EXTREMES[name], each), args)
                if name in _FUNCTIONS and not more:
                    return self._applied(_FUNCTIONS[name], args)
        allowed = f"numbers, + - * / ^, and {', '.join([*_FUNCTIONS, *_EXTREMES])}"
        raise self._refusal(f"has {ast.unparse(node)[:80]}, but may have only variables, {allowed}")

    def _applied(self, function: Callable[..., Any], nodes: list[ast.expr]) -> Callable[[Values], Any]:
        parts = [self._from_node(node) for node in nodes]
        return lambda values: function(*(part(values) for part in parts))
