"""Where the boxes and arrows of a proof graph go. Every reading of a proof has the same layout."""

import textwrap
from itertools import pairwise
from typing import NamedTuple

from properties.report.formats.html.layout import COLUMN, Link, Point, drawings

WIDTH, HEIGHT = 100, 44
"""Of a node, in pixels."""
_MARGIN = 10


class GraphLayout(NamedTuple):
    """The centre of each node, the SVG path of each link, and the size of the whole, in pixels."""

    centres: dict[str, Point]
    paths: dict[Link, str]
    width: float
    height: float


def laid_out(links: list[Link]) -> GraphLayout:
    """The layout of the graph with these `links`. Parts that no link joins stand side by side if they fit."""
    centres, paths = {}, {}
    width = height = left = top = 0.0
    for places, routes in drawings(links):
        points = [*places.values(), *(point for route in routes.values() for point in route)]
        across, down = (max(point[axis] for point in points) for axis in (0, 1))
        if left and left + across > 4 * COLUMN:
            left, top = 0, height
        dx, dy = left + WIDTH / 2 + _MARGIN, top + HEIGHT / 2 + _MARGIN
        for anchor, (x, y) in places.items():
            centres[anchor] = x + dx, y + dy
        for link, route in routes.items():
            paths[link] = _path([(x + dx, y + dy) for x, y in route[::-1]])
        width = max(width, left + across + WIDTH + 2 * _MARGIN)
        height = max(height, top + down + HEIGHT + 2 * _MARGIN)
        left += across + COLUMN
    return GraphLayout(centres, paths, round(width), round(height))


def caption(name: str) -> list[str]:
    """A claim's `name` in the lines that fit its box."""
    return textwrap.wrap(name, 17, max_lines=2, placeholder="…")


def _path(points: list[Point]) -> str:
    """A curve that runs straight through each row, and bends only between rows."""
    half = HEIGHT / 2 if points[0][1] > points[-1][1] else -HEIGHT / 2
    path = f"M{points[0][0]:g} "
    for (x, y), (u, v) in pairwise(points):
        path += f"{y - half:g}C{x:g} {(y + v) / 2:g} {u:g} {(y + v) / 2:g} {u:g} {v + half:g}V"
    return path.removesuffix("V")
