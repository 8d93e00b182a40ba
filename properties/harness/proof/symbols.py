"""Numbers that record what is done to them, and refuse whatever a term cannot express."""

import dis
import operator
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from types import CodeType, FrameType
from typing import Any, NoReturn

import numpy as np

from properties.harness.proof import floats
from properties.harness.proof.terms import (
    FALSE,
    LOGICAL,
    ONE,
    TRUE,
    ZERO,
    NoProofError,
    Term,
    exp,
    floor,
    log,
    magnitude,
    term,
    where,
)

MOST_OPERATIONS = 20_000


@dataclass
class Path:
    """One call of a claim. `and`, `or` and chained comparisons take the `choices` in turn, and then True.

    taken: what those choices assume. required: what must hold for the call to go as it did.
    refusal: kept here, since the claim may catch the exception.
    """

    choices: list[bool]
    readings: dict[str, None]
    taken: Term = TRUE
    required: Term = TRUE
    decided: dict[Term, bool] = field(default_factory=dict)
    refusal: str = ""
    operations: int = 0
    start: FrameType | None = None

    def decide(self, test: Term) -> bool:
        if test not in self.decided:
            self.choices += [True] * (len(self.decided) == len(self.choices))
            self.decided[test] = choice = self.choices[len(self.decided)]
            self.required &= self.taken.implies(test.defined)
            self.taken &= test if choice else ~test
        return self.decided[test]


PATH: ContextVar[Path] = ContextVar("path")


def refuse(reason: str) -> NoReturn:
    path = PATH.get()
    path.refusal = path.refusal or reason
    raise NoProofError(reason)


def lift(value: Any) -> Term:
    if type(value) is Symbol:
        return value.term
    if isinstance(value, bool | np.bool_):
        return TRUE if value else FALSE
    if isinstance(value, int | np.integer | Fraction):
        return term(value if isinstance(value, Fraction) else int(value))
    if not isinstance(value, float) or not np.isfinite(value):
        refuse(f"it computes with {value!r:.40}, which is not a finite float, an integer or a fraction")
    found, words = floats.read(float(value))
    PATH.get().readings[words] = None
    return found


def real(value: Any) -> Term:
    return where(found, ONE, ZERO) if (found := lift(value)).op in LOGICAL else found


def truth(value: Any) -> Term:
    return found if (found := lift(value)).op in LOGICAL else ~found.equals(0)


def _logical(value: Any) -> Term:
    if (found := lift(value)).op not in LOGICAL:
        refuse("it applies &, | or ~ to a number. Put each comparison in brackets")
    return found


def _maximum(a: Term, b: Term) -> Term:
    return where(a >= b, a, b)


_ARITHMETIC: dict[str, Callable[..., Term]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
    "float_power": operator.pow,
    "negative": operator.neg,
    "positive": lambda x: x,
    "conjugate": lambda x: x,
    "square": lambda x: x**2,
    "sqrt": lambda x: x ** Fraction(1, 2),
    "hypot": lambda x, y: (x**2 + y**2) ** Fraction(1, 2),
    "absolute": magnitude,
    "fabs": magnitude,
    "sign": lambda x: where(x > 0, ONE, where(x < 0, -ONE, ZERO)),
    "maximum": _maximum,
    "minimum": lambda a, b: where(a <= b, a, b),
    "clip": lambda x, low, high: where(_maximum(x, low) <= high, _maximum(x, low), high),
    "log": log,
    "log1p": lambda x: log(1 + x),
    "log2": lambda x: log(x) / log(term(2)),
    "log10": lambda x: log(x) / log(term(10)),
    "exp": exp,
    "expm1": lambda x: exp(x) - 1,
    "exp2": lambda x: term(2) ** x,
    "cosh": lambda x: (exp(x) + exp(-x)) / 2,
    "sinh": lambda x: (exp(x) - exp(-x)) / 2,
    "tanh": lambda x: 1 - term(2) / (exp(2 * x) + 1),
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "floor_divide": lambda a, b: floor(a / b),
    "remainder": lambda a, b: a - b * floor(a / b),
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
    "equal": Term.equals,
    "not_equal": lambda a, b: ~a.equals(b),
}
OPERATIONS: dict[str, tuple[Callable[..., Term], Callable[[Any], Term]]] = {
    **{name: (function, real) for name, function in _ARITHMETIC.items()},
    "bitwise_and": (operator.and_, _logical),
    "bitwise_or": (operator.or_, _logical),
    "invert": (operator.invert, _logical),
    "logical_and": (operator.and_, truth),
    "logical_or": (operator.or_, truth),
    "logical_not": (operator.invert, truth),
    "where": (lambda test, yes, no: where(truth(Symbol(test)), real(Symbol(yes)), real(Symbol(no))), lift),
}
"""By numpy's name, the term that each makes and how it takes its operands."""


def apply(name: str, *operands: Any) -> "Symbol":
    path, (function, take) = PATH.get(), OPERATIONS[name]
    path.operations += 1
    if path.operations > MOST_OPERATIONS:
        refuse(f"it takes over {MOST_OPERATIONS:,} operations")
    if name in ("add", "subtract") and all(lift(x).op in LOGICAL for x in operands):
        refuse("it adds truth values, which Python and numpy do differently. Write np.where(test, 1, 0)")
    found = function(*map(take, operands))
    if found.defined is not TRUE and any(_catches(frame.f_code) for frame in _callers(path)):
        path.required &= path.taken.implies(found.defined)
    return Symbol(found)


def _callers(path: Path) -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame and frame is not path.start:
        if not frame.f_globals.get("__name__", "").startswith("properties.harness."):
            yield frame
        frame = frame.f_back


@cache
def _catches(code: CodeType) -> bool:
    """Whether it has a handler, which may take another way when an operation leaves its domain."""
    return any(step.opname == "PUSH_EXC_INFO" for step in dis.get_instructions(code))


def _branches(frame: FrameType) -> bool:
    """Whether it is at an `if` or a `while`. The jumps of `and` and `or` keep a copy of their operand."""
    steps = [s for s in dis.get_instructions(frame.f_code) if s.opname not in ("TO_BOOL", "EXTENDED_ARG")]
    at = next(n for n, step in enumerate(steps) if step.offset >= frame.f_lasti)
    if steps[at].opname == "COMPARE_OP":
        at += 1
    return steps[at].opname.startswith("POP_JUMP") and steps[at - 1].opname != "COPY"


def objects(value: Any) -> np.ndarray:
    if type(value) is Symbol:
        boxed = np.empty((), dtype=object)
        boxed[()] = value
        return boxed
    array = np.asarray(value)
    if array.dtype.kind == "f" and array.dtype != float:
        refuse(f"it computes in {array.dtype}")
    return np.asarray(value, dtype=object)


def symbolic(value: Any) -> Any:
    return value.view(Symbols) if type(value) is np.ndarray and value.dtype == object else value


def elementwise(name: str, *operands: Any) -> Any:
    return symbolic(np.frompyfunc(partial(apply, name), len(operands), 1)(*map(objects, operands)))


def _ufunc(_: Any, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
    name = ufunc.__name__
    if name not in OPERATIONS and name != "matmul":
        refuse(f"it uses np.{name}, which the prover does not know")
    if method == "at" or options.pop("dtype", None) not in (None, object):
        refuse(f"it uses np.{name} in place or with a dtype")
    out = options.pop("out", None)
    if out and (out[0].dtype != object or options.get("where", True) is not True):
        refuse("it stores a variable in an array of floats. Build the array with np.array([...])")
    if name != "matmul":
        identity = ufunc.identity if ufunc.nin == 2 else None
        ufunc = np.frompyfunc(partial(apply, name), ufunc.nin, 1, identity=identity)
    found = getattr(ufunc, method)(*map(objects, inputs), **options)
    if out:
        out[0][...] = found
    return out[0] if out else symbolic(found)


class Symbols(np.ndarray):
    """An array of symbols, whose comparisons and maxima are symbols too."""

    __array_ufunc__ = _ufunc


def _method(name: str, *, swap: bool = False) -> Any:
    def method(*operands: Any) -> Any:
        arrays = any(type(x) is not Symbol and isinstance(x, np.ndarray | list | tuple) for x in operands)
        return (elementwise if arrays else apply)(name, *(operands[::-1] if swap else operands))

    return method


def _both(name: str) -> tuple[Any, Any]:
    return _method(name), _method(name, swap=True)


def _refusing(reason: str) -> Any:
    return lambda *_, **__: refuse(reason)


class Symbol:
    __slots__ = ("term",)

    __add__, __radd__ = _both("add")
    __sub__, __rsub__ = _both("subtract")
    __mul__, __rmul__ = _both("multiply")
    __truediv__, __rtruediv__ = _both("divide")
    __floordiv__, __rfloordiv__ = _both("floor_divide")
    __mod__, __rmod__ = _both("remainder")
    __pow__, __rpow__ = _both("power")
    __and__, __rand__ = _both("bitwise_and")
    __or__, __ror__ = _both("bitwise_or")
    __lt__, __gt__ = _both("less")
    __le__, __ge__ = _both("less_equal")
    __eq__, __ne__ = _method("equal"), _method("not_equal")
    __neg__, __pos__, __abs__ = _method("negative"), _method("positive"), _method("absolute")
    __floor__, __ceil__, __invert__ = _method("floor"), _method("ceil"), _method("invert")
    __array_ufunc__ = _ufunc

    __float__ = __complex__ = _refusing(
        "it casts a variable to a float, as float(), an array of floats and most libraries do. "
        "Use np.sqrt, np.log, np.exp and np.array([...])"
    )
    __int__ = __trunc__ = __round__ = _refusing("it casts a variable to an integer. Use np.floor or np.ceil")
    __index__ = _refusing("it uses a variable as a size or an index. Give that one a fixed value in `over`")
    __hash__ = _refusing("it uses a variable as a key, as a set, a dict or a cache does")
    __str__ = __format__ = _refusing("it turns a variable into text")

    def __init__(self, term: Term) -> None:
        self.term = term

    def __repr__(self) -> str:
        return str(self) if PATH.get(None) else self.term.text()

    def __bool__(self) -> bool:
        if (test := truth(self)).op == "truth":
            return test is TRUE
        if _branches(sys._getframe(1)):
            refuse(
                "it branches on a value. Use np.where, np.minimum or np.maximum, or `given=` for a hypothesis"
            )
        return PATH.get().decide(test)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` asks for this. A fraction asks only to leave the operation to its other operand."""
        if path := PATH.get(None):
            frame = sys._getframe(1)
            frame = frame.f_back or frame if frame.f_globals.get("__name__") == "abc" else frame
            if not frame.f_globals.get("__name__", "").startswith(("fractions", "properties.harness.")):
                path.refusal = path.refusal or "it asks for the type of a variable"
        return Symbol

    def __getattr__(self, name: str) -> Any:
        """numpy applies a function to an object by calling its method of that name."""
        if name in OPERATIONS:
            return partial(apply, name, self)
        if name.startswith("_") or not PATH.get(None):
            raise AttributeError(name)
        refuse(f"it uses `{name}`, which the prover does not know")
