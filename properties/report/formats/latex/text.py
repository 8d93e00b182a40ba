"""Any text as LaTeX that pdflatex prints and does not act on."""

import re
import textwrap
import unicodedata
from importlib import resources
from itertools import groupby

from pylatexenc.latexencode import get_builtin_uni2latex_dict  # type: ignore[import-untyped]

from properties.report.blocks import SCRIPT

COMMANDS = {
    kind: {f"\\{name}" for name in names}
    for block in resources.files(__package__).joinpath("commands.txt").read_text("ascii").split("\n\n")
    for kind, *names in [block.split()]
}
"""What LaTeX, amsmath and amssymb define: maths by what follows each command, and the commands of `text`."""

_DEFINED = set().union(*COMMANDS.values())
CHARACTERS = {
    chr(point): code
    for point, code in get_builtin_uni2latex_dict().items()
    if set(re.findall(r"\\(?:[a-zA-Z]+|.)", code)) <= (_DEFINED if "ensuremath" in code else COMMANDS["text"])
    and unicodedata.category(chr(point))[0] not in "CM"
    and not re.search(r"\\mathbb\{[^A-Z]", code)
} | {
    **{character: character for character in "[]*"},  # in braces, so that no command takes them for options
    '"': r"\textquotedbl",
    "'": r"\textquotesingle",
    "`": r"\textasciigrave",
    "′": r"\ensuremath{'}",
    "√": r"\ensuremath{\surd}",
    "✓": r"\ensuremath{\checkmark}",
    "✗": r"\ensuremath{\times}",
}
"""pylatexenc's table, less what needs other packages or fonts."""

_SCRIPTS = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
_LONGEST_WORD = 80


def escape(text: str, *, scripts: bool = False) -> str:
    """`text` as one paragraph, in ASCII. With `scripts`, those in V^k and gap_min are raised or lowered."""
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFC", text))
    code, done = "", 0
    for match in SCRIPT.finditer(text) if scripts else ():
        script = _SCRIPTS["<super>" if match[1] == "^" else "<sub>"]
        code += f"{_words(text[done : match.start()])}{script}{{{_words(match[2] or match[3] or match[4])}}}"
        done = match.end()
    code += _words(text[done:])
    return (
        code if len(code) < 110 else textwrap.fill(code, 110, break_long_words=False, break_on_hyphens=False)
    )


def _words(text: str) -> str:
    """A very long word may break anywhere, and -- and ,, are kept from becoming ligatures."""
    pieces = re.split(rf"(\S{{{_LONGEST_WORD},}})", text)
    for n, piece in enumerate(pieces):
        pieces[n] = r"\allowbreak ".join(map(_run, textwrap.wrap(piece, 8))) if n % 2 else _run(piece)
    return re.sub(r"([-,])(?=\1)", r"\1{}", "".join(pieces))


def _run(text: str) -> str:
    code = ""
    for script, run in groupby(text, lambda c: _SCRIPTS.get(unicodedata.decomposition(c).split(" ")[0])):
        plain = "".join(run)
        letters = "".join(map(_character, unicodedata.normalize("NFKC", plain) if script else plain))
        code += f"{script}{{{letters}}}" if script else letters
    return code


def _character(character: str) -> str:
    """One that has no glyph is shown by its code point."""
    if character in CHARACTERS:
        return f"{{{CHARACTERS[character]}}}"
    return character if " " <= character <= "~" else f"{{[U+{ord(character):04X}]}}"
