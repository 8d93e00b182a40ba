"""A formula is typeset only if it parses as maths made of known commands, so it can neither act nor fail."""

import re
from collections import deque

from properties.report.formats.latex.text import CHARACTERS, COMMANDS, escape

_TOKEN = re.compile(
    r"\\(?:text|textrm|mbox)\{[^\\{}$]*\}|\\(?:begin|end)\{\w+\}|\\operatorname\*|\\[a-zA-Z]+|\\.|'+\^?|.",
    re.S,
)
_PLAIN = re.compile(r"[a-zA-Z0-9+\-*/=<>()\[\]|.,;:!?~]|\\[ ,;:!{}|%#&_$]")
_DELIMITERS = {*"()[]|./<>", r"\{", r"\}", r"\|", *COMMANDS["delimiter"]}
_COLUMNS = {"cases": 2} | dict.fromkeys(("aligned", "matrix", "pmatrix", "bmatrix", "vmatrix"), 10)
_CAPITALS_ONLY = {r"\mathbb": r"\mathbf", r"\mathcal": r"\mathit"}
"""Fonts that would print another symbol for a digit or a small letter, and what stands in for each."""
_LONGEST, _DEEPEST = 2000, 8

Tokens = deque[str]


def maths(latex: str) -> str | None:
    """The formula `latex` as it may stand between dollars, or None if it is not safe to typeset."""
    if len(latex) > _LONGEST:
        return None
    tokens = deque(_TOKEN.findall(re.sub(r"\s+", " ", latex)))
    try:
        code = _sequence(tokens, 0)
    except (ValueError, IndexError):
        return None
    return None if tokens else code


def _sequence(tokens: Tokens, depth: int, stop: str = "") -> str:
    """Atoms and their scripts, up to whatever ends a group, a cell or a row."""
    code, scripts = "", ""
    while (
        tokens and tokens[0] not in ("}", "&", r"\\", r"\right", stop) and not tokens[0].startswith(r"\end{")
    ):
        token = tokens[0]
        if token in (" ", r"\limits", r"\nolimits"):
            code += " " if tokens.popleft() == " " else ""
        elif token[0] in "^_'":
            side = "_" if tokens.popleft() == "_" else "^"
            _require(side not in scripts)
            scripts += side
            code += token + ("" if token.endswith("'") else _argument(tokens, depth))
        else:
            code, scripts = code + _atom(tokens, depth), ""
    return code


def _atom(tokens: Tokens, depth: int) -> str:
    _require(depth <= _DEEPEST)
    if tokens[0] == "{":
        return _argument(tokens, depth)
    token = tokens.popleft()
    if _PLAIN.fullmatch(token):
        return token
    if token in COMMANDS["symbol"] | COMMANDS["delimiter"]:
        before_letter = tokens and tokens[0][0].isalpha()
        return f"{token} " if before_letter else token
    if token == r"\sqrt" and _next(tokens) == "[":
        tokens.popleft()
        index = _sequence(tokens, depth + 1, "]")
        _require(tokens.popleft() == "]")
        return rf"\sqrt[{{{index}}}]{_argument(tokens, depth)}"
    if token in _CAPITALS_ONLY:
        letters = _argument(tokens, depth)
        return (token if re.fullmatch("[A-Z {}]*", letters) else _CAPITALS_ONLY[token]) + letters
    if token in COMMANDS["unary"] | COMMANDS["binary"]:
        return token + "".join(_argument(tokens, depth) for _ in range(1 + (token in COMMANDS["binary"])))
    if token in COMMANDS["size"]:
        return token + _delimiter(tokens)
    if token == r"\left":
        code = token + _delimiter(tokens) + _sequence(tokens, depth + 1)
        _require(tokens.popleft() == r"\right")
        return code + r"\right" + _delimiter(tokens)
    if token.startswith(r"\begin{") and token[7:-1] in _COLUMNS:
        return _environment(token[7:-1], tokens, depth + 1)
    if words := re.fullmatch(r"\\(?:text|textrm|mbox)\{(.*)\}", token):
        return rf"\text{{{escape(words[1])}}}"
    _require(len(token) == 1 and not token.isascii())
    symbol = re.fullmatch(r"\\ensuremath\{(\\[a-zA-Z]+)\}", CHARACTERS.get(token, ""))
    return f"{symbol[1]} " if symbol and symbol[1] in COMMANDS["symbol"] else rf"\text{{{escape(token)}}}"


def _argument(tokens: Tokens, depth: int) -> str:
    if _next(tokens) != "{":
        code = _atom(tokens, depth + 1)
    else:
        _require(depth < _DEEPEST)
        tokens.popleft()
        code = _sequence(tokens, depth + 1)
        _require(tokens.popleft() == "}")
    # TeX drops the braces round a lone accent, whose scripts would then clash with those of the group.
    lone = any(token in COMMANDS["unary"] for token in _TOKEN.findall(code.lstrip())[:1])
    if lone and re.search("[_^']", code):
        code = "{}" + code
    return "{" + code + "}"


def _environment(name: str, tokens: Tokens, depth: int) -> str:
    code, column = rf"\begin{{{name}}}{{}}" + _sequence(tokens, depth), 1
    while (token := tokens.popleft()) != rf"\end{{{name}}}":
        column = column + 1 if token == "&" else 1
        _require(token in ("&", r"\\") and column <= _COLUMNS[name])
        code += (token if token == "&" else token + "{}") + _sequence(tokens, depth)
    return code + token


def _delimiter(tokens: Tokens) -> str:
    _require(_next(tokens) in _DELIMITERS)
    return tokens.popleft() + " "


def _next(tokens: Tokens) -> str:
    while tokens[0] == " ":
        tokens.popleft()
    return tokens[0]


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("this is not known to be safe")
