"""Select checks by an expression such as "optimism and not long", as pytest's `-k` does."""

import ast
import re
from collections.abc import Callable, Iterable

from linrl.errors import InputError

_WORD = re.compile(r"(?<![^\s()])(?!(?:and|or|not)(?![^\s()]))[^\s()]+")


def matcher(expression: str) -> Callable[[Iterable[str]], bool]:
    """A test of keywords by that `expression`. A word is true if some keyword contains it, in either case."""
    words = [word.lower() for word in _WORD.findall(expression)]
    numbers = iter(range(len(words)))

    def value(node: ast.expr, text: str) -> bool:
        match node:
            case ast.Constant(int(number)):
                return words[number] in text
            case ast.UnaryOp(ast.Not(), operand):
                return not value(operand, text)
            case ast.BoolOp(operator, operands):
                values = [value(operand, text) for operand in operands]
                return all(values) if isinstance(operator, ast.And) else any(values)
        raise SyntaxError

    try:
        tree = ast.parse(
            " ".join(_WORD.sub(lambda _: str(next(numbers)), expression).split()), mode="eval"
        ).body
        value(tree, "")
    except (SyntaxError, RecursionError, MemoryError):
        raise InputError(
            f"-k {expression!r} is not a valid expression: join words by `and`, `or`, `not` and brackets"
        ) from None
    return lambda keywords: value(tree, " ".join(keywords).lower())
