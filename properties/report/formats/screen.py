"""Blocks on a terminal, in colour, and wrapped so that their indentation is kept."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import assert_never

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from properties.report import blocks as b

_COLOURS = {
    "proved": "bold green",
    "partly-proved": "green",
    "holds": "green",
    "refuted": "red",
    "minor-slip": "blue",
    "vacuous": "yellow",
    "inconclusive": "yellow",
    "error": "bold red",
}
_TONES = {"aside": "dim", "strong": "bold", "warning": "bold yellow", "alarm": "bold red"}

_LABEL = 14
"""The width of a column of labels."""


def show(blocks: Sequence[b.AnyBlock], console: Console) -> None:
    """Print `blocks` on `console`. Only a verbatim line may be longer than the console is wide."""
    for part in _blocks(blocks, console.width, ""):
        console.print(part, soft_wrap=isinstance(part, Text))


def _blocks(blocks: Sequence[b.AnyBlock], width: int, indent: str) -> Iterator[Text | Table]:
    for block in blocks:
        yield from _block(block, width, indent)


def _block(block: b.AnyBlock, width: int, indent: str) -> Iterator[Text | Table]:
    match block:
        case b.Paragraph(line, tone):
            yield from (
                _wrap(each, width, indent, style=_TONES.get(tone, "")) for each in b.plain(line).splitlines()
            )
            if tone == "aside":
                yield Text()
        case b.Verbatim(content, command):
            yield Text(textwrap.indent(content, indent), "dim" if command else "")
        case b.Mathematics(latex):
            yield _wrap(latex, width, indent)
        case b.Facts(facts, headed=True):
            yield from _headed(facts, width, indent)
        case b.Facts(facts):
            yield from (_wrap(_said(fact), width, indent) for fact in facts)
        case b.Cards(items):
            yield from (line for item in items for line in _card(item, width, indent))
        case b.Listing(_, items):
            yield from (_row(item, width, indent) for item in items)
        case b.Table():
            yield _table(block)
        case b.Conclusion():
            yield from _conclusion(block, width)
        case b.Section(title, blocks, minor=True):
            note = f" ({block.note})" if block.note else ""
            yield Text.assemble((indent + title, _COLOURS.get(block.state, "")), note)
            yield from _blocks(blocks, width, indent)
        case b.Section(title, blocks):
            yield Text(indent + title, f"bold {_COLOURS.get(block.state, '')}".strip())
            yield from (*_blocks(blocks, width, indent + "  "), Text())
        case b.Article(source, claim, _, margin, blocks):
            yield from _block(b.Section(f"{source} {claim}".strip(), [*margin, *blocks]), width, indent)
        case b.Account(heading, state, blocks):
            head = _wrap(b.plain(heading), width, indent, indent + "  ")
            head.stylize(_COLOURS.get(state, ""), len(indent), len(indent + b.plain(b.pieces(heading)[0])))
            yield from (head, *_blocks(blocks, width, indent + "  "))
        case b.Inset(_, blocks):
            yield from _blocks(blocks, width, indent)
        case b.Index() | b.Closeness() | b.Plots() | b.ProofGraph():
            pass  # a terminal has no links, and cannot draw
        case _:
            assert_never(block)


def _wrap(text: str, width: int, first: str, rest: str | None = None, style: str = "") -> Text:
    """With `first` before the first line, and `rest` or as many spaces before the others."""
    rest = rest or " " * len(first)
    filled = textwrap.fill(text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
    return Text(filled, style)


def _said(fact: b.Fact) -> str:
    return f"{fact.label}: {b.plain(fact.line)}"


def _headed(facts: Sequence[b.Fact], width: int, indent: str) -> Iterator[Text]:
    """The labels in a column of their own, where one that is repeated is left blank."""
    previous = None
    for fact in facts:
        label, previous = "" if fact.label == previous else fact.label, fact.label
        first = f"{indent}{label:<{_LABEL}}"
        line = _wrap(b.plain(fact.line), width, first, " " * (len(first) + 2))
        line.stylize("yellow", 0, len(first))
        yield line


def _conclusion(block: b.Conclusion, width: int) -> Iterator[Text]:
    """Its facts are not wrapped, since they hold commands, tracebacks and options to copy."""
    yield Text()
    yield _wrap(f"{block.word}: {block.sentence}", width, "", style=f"bold {_COLOURS[block.state]}")
    for fact in block.facts.facts:
        label = f"  {fact.label:<{_LABEL}}"
        yield Text.assemble((label, "bold"), b.plain(fact.line).replace("\n", "\n" + " " * len(label)))
    yield Text()


def _card(item: b.Item, width: int, indent: str) -> Iterator[Text]:
    title, where = b.plain(item.title), b.plain(item.where)
    number, below = f"{indent}{item.number or '':>2}  ", indent + " " * 6
    yield _wrap(f"{title} ({where})" if where else title, width, number, below)
    yield from (_wrap(_said(fact), width, " " * len(number), below) for fact in item.facts)


def _row(item: b.Item, width: int, indent: str) -> Text:
    """One paragraph, in which each fact goes on from its label in lower case."""
    title = b.plain(item.title)
    texts = [(fact.label, text) for fact in item.facts if (text := b.plain(fact.line))]
    said = " ".join(f"{label}: {text[0].lower()}{text[1:]}" for label, text in texts)
    line = _wrap(f"{title}. {said}", width, indent, indent + " " * 4)
    line.stylize("bold", len(indent), len(indent + title))
    return line


def _table(block: b.Table) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    table.title, table.caption = (Text(each) if each else None for each in (block.title, block.note))
    table.caption_justify = "left"
    for n, name in enumerate(block.header):
        if n < block.wrapping:
            table.add_column(Text(name), overflow="fold")
        else:
            badges = any(isinstance(row[n], b.Badge) for row in block.rows)
            table.add_column(Text(name), justify="left" if badges else "right", no_wrap=True)
    for row in block.rows:
        table.add_row(*map(_cell, row))
    return table


def _cell(line: b.Line) -> Text:
    return Text(b.plain(line), _COLOURS.get(line.state, "") if isinstance(line, b.Badge) else "")
