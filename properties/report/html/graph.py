"""The proof graph: one drawing for each theorem, shown in both readings with the same layout."""

import textwrap
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from fast_sugiyama import from_edges

from properties.report.dependence import reach
from properties.report.findings import Statement
from properties.report.outline import Outline

WIDTH, HEIGHT = 100, 44
"""Of a node, in pixels."""
_COLUMN, _ROW, _MARGIN, _LANE = 108, 68, 10, 12

Point = tuple[float, float]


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
    apart = [a for a in shared if a not in roots and len(below[a]) > 5]
    groups = []
    for root in roots + apart:
        within = {a: uses[a] if a == root or a not in apart else [] for a in uses}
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
    anchors = list(dict.fromkeys(anchor for link in links for anchor in link))
    pairs = [(anchors.index(user), anchors.index(used)) for user, used in links]
    # The library can hang on a circular argument, so it gets every edge pointing to the lesser reach.
    uses = {a: [used for user, used in links if user == a] for a in anchors}
    rank = [(-len(reach(a, uses.__getitem__)), n) for n, a in enumerate(anchors)]
    acyclic = list(dict.fromkeys((a, b) if rank[a] < rank[b] else (b, a) for a, b in pairs if a != b))
    nodes, edges = [], []
    width = height = left = top = 0.0
    for positions, _, _, segments in from_edges(acyclic, vertex_spacing=_COLUMN, dummy_size=0.1):
        at = _compact({int(n): point for n, point in positions}, len(anchors))
        across, down = (max(point[axis] for point in at.values()) for axis in (0, 1))
        if left and left + across > 4 * _COLUMN:
            left, top = 0, height
        at = {n: (x + left + WIDTH / 2 + _MARGIN, y + top + HEIGHT / 2 + _MARGIN) for n, (x, y) in at.items()}
        nodes += [Node(named[anchors[n]], *at[n]) for n in sorted(at) if n < len(anchors)]
        for route in _routes(sorted((int(a), int(b)) for a, b in segments or ()), len(anchors)):
            route = route if (route[0], route[-1]) in pairs else route[::-1]
            user, premise = (named[anchors[n]] for n in (route[0], route[-1]))
            edges.append(Edge(user, premise, _path([at[n] for n in reversed(route)])))
        width = max(width, left + across + WIDTH + 2 * _MARGIN)
        height = max(height, top + down + HEIGHT + 2 * _MARGIN)
        left += across + _COLUMN
    return Proof(title, nodes, edges, round(width), round(height))


def _compact(at: dict[int, Point], real: int) -> dict[int, Point]:
    """Keep the library's rows and their order, but squeeze them into the width of the fullest row.

    Vertices from `real` on are the bends of long edges, and need only a narrow lane.
    """
    levels = sorted({y for _, y in at.values()}, reverse=True)
    rows = [sorted((n for n in at if at[n][1] == y), key=lambda n: (at[n][0], n)) for y in levels]
    size = {n: _COLUMN if n < real else _LANE for n in at}
    low, high = min(x for x, _ in at.values()), max(x for x, _ in at.values())
    room = max(max(sum(size[n] for n in row) for row in rows), min(high - low + _COLUMN, 5 * _COLUMN))
    placed = {}
    for depth, row in enumerate(rows):
        edge, needed = 0.0, sum(size[n] for n in row)
        for n in row:
            wanted = (at[n][0] - low) / (high - low or 1) * (room - _COLUMN) + (_COLUMN - size[n]) / 2
            start = min(max(wanted, edge), room - needed)
            placed[n] = (round(start + (size[n] - _COLUMN) / 2), depth * _ROW)
            edge, needed = start + size[n], needed - size[n]
    shift = min(0, *(x for x, _ in placed.values()))
    return {n: (x - shift, y) for n, (x, y) in placed.items()}


def _routes(segments: list[tuple[int, int]], real: int) -> list[list[int]]:
    """Each edge as its two ends, with its bends between them."""
    onward = dict(segments)
    routes = [list(segment) for segment in segments if segment[0] < real]
    for route in routes:
        while route[-1] >= real:
            route.append(onward[route[-1]])
    return routes


def _path(points: list[Point]) -> str:
    """A curve that runs straight through each row, and bends only between rows."""
    half = HEIGHT / 2 if points[0][1] > points[-1][1] else -HEIGHT / 2
    path = f"M{points[0][0]:g} "
    for (x, y), (u, v) in pairwise(points):
        path += f"{y - half:g}C{x:g} {(y + v) / 2:g} {u:g} {(y + v) / 2:g} {u:g} {v + half:g}V"
    return path.removesuffix("V")
