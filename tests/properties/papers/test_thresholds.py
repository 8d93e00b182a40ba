"""The bounds that `linrl inspect` uses are those of the results."""

import pytest

from properties.papers.he_zhou_gu_2021.appendix_b import lemma_b_4, lemma_b_5
from properties.papers.he_zhou_gu_2021.section_6 import lemma_6_2, lemma_6_3
from properties.papers.he_zhou_gu_2021.sections_3_to_5 import theorem_4_4, theorem_5_2
from properties.papers.he_zhou_gu_2021.shared.notation import Problem
from properties.papers.he_zhou_gu_2021.thresholds import upper_bounds


@pytest.mark.parametrize(
    ("weight_bound", "theorem", "count", "gap_sum"),
    [(None, theorem_4_4, lemma_6_2, lemma_6_3), (2.0, theorem_5_2, lemma_b_4, lemma_b_5)],
)
def test_they_agree(weight_bound, theorem, count, gap_sum):
    p = Problem(3, 5, 4.0, 7, 0.01, weight_bound)
    expected = [theorem.bound(p), count.bound(p, 0), gap_sum.bound(p)]
    assert [trivial for _, _, trivial in upper_bounds(p)] == [5, 1, 5]
    assert [bound(p) for _, bound, _ in upper_bounds(p)] == pytest.approx(expected, rel=1e-13)
    claims = theorem.regret_bound, count.count_bound, gap_sum.gap_sum_bound
    assert [source for source, _, _ in upper_bounds(p)] == [claim.source for claim in claims]
