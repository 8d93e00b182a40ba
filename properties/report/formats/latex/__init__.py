"""Blocks as a LaTeX document. It defines no macro, so any part of it can be pasted elsewhere."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from properties.report import blocks as b
from properties.report.formats.latex.formula import maths
from properties.report.formats.latex.text import escape

__all__ = ["render"]

PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=25mm]{geometry}
\usepackage{amsmath,amssymb,booktabs,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\raggedright
\begin{document}"""

_WIDEST_CELL = 40
_NEW_LINE = "\\\\\n"


def render(document: b.Document) -> str:
    """`document` as the text of a file for pdflatex, all in ASCII."""
    parts = [PREAMBLE, rf"{{\Large\bfseries {escape(document.title)}\par}}", escape(document.subtitle)]
    if document.warning:
        parts.append(_labelled(document.warning))
    return "\n\n".join(filter(None, [*parts, *_blocks(document.blocks), r"\end{document}"])) + "\n"


def _blocks(blocks: Sequence[b.AnyBlock]) -> Iterator[str]:
    """Tables that follow each other stand side by side, as far as they fit."""
    for tables, run in groupby(blocks, lambda block: isinstance(block, b.Table)):
        parts = [part for block in run for part in _block(block)]
        if tables:
            yield "{\\small\\setlength{\\lineskip}{1em}\n" + "\\quad\n".join(parts) + "\\par}"
        else:
            yield from parts


def _block(block: b.AnyBlock) -> Iterator[str]:
    match block:
        case b.Paragraph(line):
            yield _line(line)
        case b.Verbatim(content):
            yield _typed(content)
        case b.Mathematics(latex):
            code = maths(latex)
            shown = rf"$\displaystyle {code}$" if code else rf"\texttt{{{escape(latex)}}}"
            yield f"\\begin{{center}}\n{shown}\n\\end{{center}}"
        case b.Facts(facts, headed=True):
            yield from map(_labelled, facts)
        case b.Facts(facts):
            yield "{\\small\n" + _NEW_LINE.join(map(_labelled, facts)) + "\\par}"
        case b.Cards(items) | b.Listing(_, items):
            yield from map(_item, items)
        case b.Table():
            yield _table(block)
        case b.Conclusion():
            yield _labelled(b.Fact(block.word, block.sentence))
            yield from _block(block.facts)
        case b.Section(title, blocks):
            yield from (rf"\section*{{{escape(title)}}}", escape(block.note), *_blocks(blocks))
        case b.Article(source, claim, _, margin, blocks):
            yield from _block(b.Section(f"{source} {claim}".strip(), [*margin, *blocks]))
        case b.Account(heading, _, blocks):
            yield rf"\subsection*{{{' '.join(map(_line, b.pieces(heading)))}}}"
            yield from _blocks(blocks)
        case b.Inset(_, blocks):
            yield from _blocks(blocks)
        case b.Index() | b.Closeness() | b.Plots() | b.ProofGraph():
            pass  # the file has no links, and needs no other file for its pictures
        case _:
            assert_never(block)


def _line(line: b.Line) -> str:
    """A long line is broken where one of its pieces ends in a space, since TeX's buffer is small."""
    code = ""
    for piece in b.pieces(line):
        if code.endswith(" ") and len(code.rpartition("\n")[2]) > 90:
            code = code[:-1] + "\n"
        code += _piece(piece)
    return code


def _piece(piece: b.Piece) -> str:
    words = b.plain(piece)
    code = escape(words, scripts=isinstance(piece, b.Span) and piece.scripts)
    if words[-1:].isspace() and not code.endswith(" "):  # wrapping drops it
        code += " "
    return rf"\textbf{{{code}}}" if isinstance(piece, b.Span) and piece.look == "strong" else code


def _typed(text: str) -> str:
    return rf"{{\small\ttfamily {escape(text)}}}"


def _labelled(fact: b.Fact) -> str:
    code = _typed(b.plain(fact.line)) if fact.verbatim else _line(fact.line)
    return rf"\textbf{{{escape(fact.label)}.}} {code}"


def _item(item: b.Item) -> str:
    number = "" if item.number is None else f"{item.number}. "
    head = rf"\textbf{{{number}{_line(item.title)}}}"
    if b.plain(item.where):
        head += f": {_line(item.where)}"
    facts = [fact for fact in item.facts if b.plain(fact.line)]
    return _NEW_LINE.join([head, *(rf"\emph{{{escape(f.label)}.}} {_line(f.line)}" for f in facts)])


def _table(table: b.Table) -> str:
    """Shrunk to the width of the page if need be."""
    rows = [[b.plain(cell) for cell in row] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(table.header, *rows, strict=False)]
    columns = "".join("p{8cm}" if width > _WIDEST_CELL else "l" for width in widths)
    title = escape(table.title, scripts=table.scripts)
    lines = [
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}[t]{{{columns}}}",
        rf"\multicolumn{{{len(widths)}}}{{l}}{{\textit{{{title}}}}}\\ \toprule",
        " & ".join(escape(cell, scripts=table.scripts) for cell in table.header) + r"\\ \midrule",
        *(" & ".join(map(_cell, row)) + r"\\" for row in rows),
        r"\bottomrule\end{tabular}}",
    ]
    return "\n".join(lines)


def _cell(text: str) -> str:
    """A number gets a minus sign rather than a hyphen."""
    return escape("−" + text[1:] if text.startswith("-") and text[1:2].isdigit() else text)
