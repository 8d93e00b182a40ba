"""The proof graph's layout, and reports of long proofs."""

import random
from itertools import combinations, pairwise

import pytest

from properties.report import pages
from properties.report.blocks import ProofGraph
from properties.report.content import proofs
from properties.report.formats.html import graph
from properties.report.formats.html.layout import COLUMN, drawings
from properties.report.outline import Outline
from tests.properties.report.test_report import report, result


def crossings(drawing):
    segments = [segment for route in drawing.routes.values() for segment in pairwise(route)]
    return sum(
        a[1] == c[1] and (a[0] - c[0]) * (b[0] - d[0]) < 0 for (a, b), (c, d) in combinations(segments, 2)
    )


@pytest.mark.parametrize("circular", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_edges_join_their_ends_and_nothing_covers_a_node(seed, circular):
    chance = random.Random(seed)
    pairs = [chance.sample("abcdefghijklmno", 2) for _ in range(18)]
    links = list(dict.fromkeys(tuple(pair if circular else sorted(pair)) for pair in pairs))
    found = list(drawings(links))
    assert sorted(link for drawing in found for link in drawing.routes) == sorted(links)
    for places, routes in found:
        for (x, y), (u, v) in combinations(places.values(), 2):
            assert y != v or abs(x - u) >= COLUMN - 1
        for (a, b), (start, *bends, end) in routes.items():
            assert (start, end) == (places[a], places[b])
            assert circular or start[1] < end[1]
            assert all(y != v or abs(x - u) > graph.WIDTH / 2 for x, y in bends for u, v in places.values())


def test_a_tree_has_no_crossings_and_no_long_edges_in_whatever_order_it_is_given():
    links = [(str(n // 3), str(n + 1)) for n in range(30)]
    random.Random(0).shuffle(links)
    (drawing,) = drawings(links)
    assert (crossings(drawing), set(map(len, drawing.routes.values()))) == (0, {2})


def test_a_chain_of_a_thousand_renders():
    steps = [result(f"c{n}", source="", uses=[f"c{n - 1}", "c0"]) for n in range(1, 1000)]
    chain = report(result("c0", verdict="refuted"), *steps)
    assert all(step.rests_on_refuted == ["c0"] for step in steps)
    page = pages.html(chain)
    assert (page.count('class="node holds rests"'), page.count('<path class="edge')) == (999, 1997)
    assert len(page) < 2_000_000


def test_a_chain_of_theorems_is_not_repeated_for_each():
    steps = [result(f"c{n}", source=f"Theorem {n}", uses=[f"c{n - 1}"], verdict="refuted") for n in range(80)]
    for step in steps:
        step.unexpected = True
    chain = report(*steps)
    pictures = [block for block in proofs.graphs(Outline(chain)) if isinstance(block, ProofGraph)]
    assert len(steps) <= sum(len(picture.views[0].nodes) for picture in pictures) < 3 * len(steps)
    assert "and 19 more" in pages.markdown(chain)
