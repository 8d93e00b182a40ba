"""The report as one self-contained page, which needs neither a network nor JavaScript."""

from functools import cache
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from properties.harness.records import Panel
from properties.harness.results import facts
from properties.report import evidence, summary, weaknesses, words
from properties.report.document import Report
from properties.report.html import closeness, graph, mathematics
from properties.report.outline import Outline

__all__ = ["render"]


def render(report: Report) -> str:
    outline, page = Outline(report), _environment().get_template("page.html")
    return page.render(report=report, outline=outline, proofs=graph.proofs(outline))


def _panel(panel: Panel) -> Markup:
    from properties.report import plots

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
    environment.globals |= {"style": style, "words": words, "evidence": evidence, "graph": graph}
    environment.globals |= {"facts": facts, "weak_spots": weaknesses.weak_spots, "plot": closeness.plot}
    environment.globals |= {"summary": summary}
    environment.filters |= {"mathml": mathematics.typeset, "prose": mathematics.scripts, "panel": _panel}
    return environment
