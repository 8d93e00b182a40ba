"""The proof graph: one drawing for each theorem, shown in both readings with the same layout."""

import textwrap
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from properties.report.dependence import reach
from properties.report.findings import Statement
from properties.report.html.layout import COLUMN, Point, drawings
from properties.report.outline import Outline

WIDTH, HEIGHT = 100, 44
"""Of a node, in pixels."""
_MARGIN = 10

_LARGE = 100
"""A proof with more statements is drawn once, however many others use it."""


class Node(NamedTuple):
    statement: Statement
    x: float
    y: float


class Edge(NamedTuple):
    user: Statement
    premise: Statement
    path: str


class Proof(NamedTuple):
    title: str
    nodes: list[Node]
    edges: list[Edge]
    width: float
    height: float


def proofs(outline: Outline) -> list[Proof]:
    """A drawing for each theorem, for each long proof of a lemma that theorems share, and for the rest."""
    named = {s.anchor: s for s in outline.statements}
    uses = {s.anchor: [used.anchor for used in outline.uses(s)] for s in outline.statements}
    below = {anchor: reach(anchor, uses.__getitem__) for anchor in uses}
    roots = [theorem.anchor for theorem in outline.theorems]
    roots.sort(key=lambda root: -sum(outline.serious(named[a].results) for a in below[root]))
    users = Counter(anchor for root in roots for anchor in below[root][1:])
    shared = [a for a, count in users.items() if count > 1 and named[a].source.startswith("Lemma")]
    apart = [a for a in shared if a not in roots and 5 < len(below[a]) <= _LARGE]
    direct = Counter(used for anchor in {*roots, *users} for used in uses[anchor])
    large = [a for a, count in users.items() if count > 1 and direct[a] > 1 and len(below[a]) > _LARGE]
    groups, cut = [], {*apart, *large, *(root for root in roots if len(below[root]) > 5)}
    ends = {a: [] if a in cut else uses[a] for a in uses}
    for root in dict.fromkeys(roots + apart + large):
        within = ends | {root: uses[root]}
        title = filter(None, (named[root].source, named[root].claim, outline.origin(named[root].results)))
        links = [(a, b) for a in reach(root, within.__getitem__) for b in within[a]]
        groups.append((", ".join(title), links))
    drawn = {link for _, links in groups for link in links}
    rest = [(a, b) for a in uses for b in uses[a] if (a, b) not in drawn]
    groups.append(("Other statements" if drawn else "All statements", rest))
    return [_draw(title, links, named) for title, links in groups if links]


def caption(statement: Statement) -> list[str]:
    """A node's lines: the source, then the claim's name."""
    source = statement.source.replace("Appendix", "App.")
    name = textwrap.wrap(statement.claim, 17, max_lines=2, placeholder="…")
    return [source if len(source) <= 12 else source[:11] + "…", *name]


def _draw(title: str, links: list[tuple[str, str]], named: dict[str, Statement]) -> Proof:
    """Parts that no edge joins stand side by side, as far as they fit."""
    nodes, edges = [], []
    width = height = left = top = 0.0
    for places, routes in drawings(links):
        points = [*places.values(), *(point for route in routes.values() for point in route)]
        across, down = (max(point[axis] for point in points) for axis in (0, 1))
        if left and left + across > 4 * COLUMN:
            left, top = 0, height
        dx, dy = left + WIDTH / 2 + _MARGIN, top + HEIGHT / 2 + _MARGIN
        nodes += [Node(named[anchor], x + dx, y + dy) for anchor, (x, y) in places.items()]
        for (user, premise), route in routes.items():
            edges.append(Edge(named[user], named[premise], _path([(x + dx, y + dy) for x, y in route[::-1]])))
        width = max(width, left + across + WIDTH + 2 * _MARGIN)
        height = max(height, top + down + HEIGHT + 2 * _MARGIN)
        left += across + COLUMN
    return Proof(title, nodes, edges, round(width), round(height))


def _path(points: list[Point]) -> str:
    """A curve that runs straight through each row, and bends only between rows."""
    half = HEIGHT / 2 if points[0][1] > points[-1][1] else -HEIGHT / 2
    path = f"M{points[0][0]:g} "
    for (x, y), (u, v) in pairwise(points):
        path += f"{y - half:g}C{x:g} {(y + v) / 2:g} {u:g} {(y + v) / 2:g} {u:g} {v + half:g}V"
    return path.removesuffix("V")
