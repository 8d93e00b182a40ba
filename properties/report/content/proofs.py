"""The proofs in a report: a graph of what each theorem rests on, and what the solvers proved."""

from collections import Counter

from properties.harness.results import facts
from properties.report import citation, words
from properties.report.blocks import (
    AnyBlock,
    Badge,
    Cards,
    Fact,
    GraphNode,
    GraphView,
    Item,
    Paragraph,
    ProofGraph,
)
from properties.report.citation import SourceKind
from properties.report.content.checks import badge
from properties.report.dependence import reach
from properties.report.document import Report
from properties.report.findings import Statement
from properties.report.outline import Outline

_SHORT, _LARGE = 5, 100
"""In statements. A short proof is drawn wherever it is used, and a large one only once."""

_LEGEND = (
    "Each arrow leads from a statement up to one whose proof uses it. A circled number is the finding that "
    "refutes the statement. A dagger marks a gap in the support for a statement, not a counterexample to it. "
    "Every box is a link."
)
_KEY = ("proved", "partly-proved", "holds", "vacuous", "inconclusive", "refuted", "minor-slip")

Links = list[tuple[str, str]]


def graphs(outline: Outline) -> list[AnyBlock]:
    """The pictures of the proofs in `outline`, after their key. It is empty if no statement uses another."""
    named = {statement.anchor: statement for statement in outline.statements}
    pictures = [
        ProofGraph(title, links, [_view(links, named, outline, reading) for reading in outline.readings])
        for title, links in _parts(outline, named)
        if links
    ]
    how = "in this audit of the agent" if outline.report.player else "by more than a minor slip"
    untested = Badge(f"{words.MARKS['untested']} not tested in this reading", "untested")
    key = [*map(badge, _KEY), untested, Badge(f"† rests on a statement refuted {how}", "rests")]
    legend = [Paragraph(f"{_LEGEND} {words.VERDICTS}"), Paragraph(words.joined(key, " "))]
    return [*legend, *pictures] if pictures else []


def attempts(report: Report) -> list[AnyBlock]:
    """Each check of `report` that was proved, or that a solver tried and could not prove."""
    items = []
    for result in report.results:
        if result.proof or (result.unproved and result.verdict != "refuted"):
            said = [("Verdict", words.name_of(words.standing(result))), ("Hypotheses", result.hypotheses)]
            said += [*facts.proof(result), ("Obligations", result.proof_file or "")]
            items.append(Item(words.title(result), [Fact(label, text) for label, text in said if text]))
    return [Cards(items)] if items else []


def _parts(outline: Outline, named: dict[str, Statement]) -> list[tuple[str, Links]]:
    """A picture for each theorem, for each long proof of a lemma that theorems share, and for the rest."""
    uses = {anchor: [used.anchor for used in outline.uses(s)] for anchor, s in named.items()}
    below = {anchor: reach(anchor, uses.__getitem__) for anchor in uses}
    roots = [theorem.anchor for theorem in outline.theorems]
    roots.sort(key=lambda root: -sum(outline.serious(named[a].results) for a in below[root]))
    users = Counter(anchor for root in roots for anchor in below[root][1:])
    shared = [anchor for anchor, count in users.items() if count > 1]
    lemmas = [a for a in shared if citation.kind_of(named[a].source) is SourceKind.LEMMA]
    apart = [a for a in lemmas if _SHORT < len(below[a]) <= _LARGE]
    direct = Counter(used for anchor in {*roots, *users} for used in uses[anchor])
    large = [a for a in shared if direct[a] > 1 and len(below[a]) > _LARGE]
    cut = {*apart, *large, *(root for root in roots if len(below[root]) > _SHORT)}
    ends = {a: [] if a in cut else uses[a] for a in uses}
    parts = []
    for root in dict.fromkeys(roots + apart + large):
        within = ends | {root: uses[root]}
        title = filter(None, (named[root].source, named[root].claim, outline.origin(named[root].results)))
        parts.append((", ".join(title), [(a, b) for a in reach(root, within.__getitem__) for b in within[a]]))
    drawn = {link for _, links in parts for link in links}
    rest = [(a, b) for a in uses for b in uses[a] if (a, b) not in drawn]
    return [*parts, ("Other statements" if drawn else "All statements", rest)]


def _view(links: Links, named: dict[str, Statement], outline: Outline, reading: str) -> GraphView:
    anchors = dict.fromkeys(anchor for link in links for anchor in link)
    nodes = {anchor: _node(named[anchor], outline, reading) for anchor in anchors}
    used = {(a, premise.anchor) for a in anchors for premise in outline.uses(named[a], reading)}
    broken = {link: nodes[link[1]].state == "refuted" for link in links if link in used}
    return GraphView(outline.labels[reading], nodes, broken)


def _node(statement: Statement, outline: Outline, reading: str) -> GraphNode:
    state, undermined = outline.state(statement, reading), outline.undermined(statement, reading)
    description, corner = f"{statement.source} {statement.claim}: {words.name_of(state)}", ""
    if state == "proved":
        description += f" {outline.domain(statement, reading)}"
    if undermined:
        description, corner = f"{description}, but rests on a refuted statement", "†"
    elif state in ("refuted", "minor-slip"):
        corner = "".join(map(str, outline.numbers(outline.tested(statement, reading))[:1]))
    source = citation.shortened(statement.source, 12)
    return GraphNode(source, statement.claim, state, words.MARKS[state], undermined, corner, description)
