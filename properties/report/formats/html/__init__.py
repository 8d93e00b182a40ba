"""Blocks as one self-contained page, which needs neither a network nor JavaScript.

templates/blocks.html has a macro for each kind of block, named as its class is.
"""

from functools import cache
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from properties.harness.records import Panel
from properties.report import blocks as b
from properties.report.formats.html import closeness, graph, mathematics

__all__ = ["render"]

_LOOKS = {
    "plain": Markup("{}"),
    "strong": Markup("<b>{}</b>"),
    "aside": Markup('<span class="aside">{}</span>'),
}


def render(document: b.Document) -> str:
    """`document` as the text of an HTML file."""
    return _environment().get_template("page.html").render(document=document)


def _line(line: b.Line) -> Markup:
    return Markup().join(map(_piece, b.pieces(line)))


def _piece(piece: b.Piece) -> Markup:
    if isinstance(piece, str):
        return escape(piece)
    if isinstance(piece, b.Badge):
        return Markup('<span class="badge {}">{}</span>').format(piece.state, piece.text)
    if isinstance(piece, b.Mark):
        return Markup('<span class="badge {}" aria-hidden="true">{}</span> ').format(
            piece.state, piece.symbol
        )
    code = mathematics.scripts(piece.text, piece.scripts)
    if piece.link:
        code = Markup('<a href="{}">{}</a>').format(piece.link, code)
    if piece.short:
        code = Markup("<details><summary>{}</summary>{}</details>").format(piece.short, code)
    return _LOOKS[piece.look].format(code)


def _panel(panel: Panel) -> Markup:
    from properties.report.formats import plots

    return Markup(plots.svg(panel))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    style = Markup(resources.files(__name__).joinpath("page.css").read_text(encoding="utf-8"))
    environment.globals |= {"style": style, "graph": graph, "closeness": closeness}
    environment.filters |= {"line": _line, "pieces": b.pieces, "plain": b.plain, "panel": _panel}
    environment.filters |= {"mathml": mathematics.typeset, "scripts": mathematics.scripts}
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment
