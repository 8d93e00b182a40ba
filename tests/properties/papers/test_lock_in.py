"""The argument against Theorem 5.2: its recheck, against the engine and against the claims."""

import math
from dataclasses import asdict, replace
from itertools import product

import pytest
from flint import ctx

from linrl.engine import Simulation
from properties.harness.compare.codec import encode
from properties.papers.he_zhou_gu_2021.appendix_b import lemma_b_4, lemma_b_5
from properties.papers.he_zhou_gu_2021.rechecks import Unconfirmed, recheck
from properties.papers.he_zhou_gu_2021.rechecks.theorem_5_2 import conflict, lock_in
from properties.papers.he_zhou_gu_2021.sections_3_to_5 import theorem_5_2
from properties.papers.he_zhou_gu_2021.shared.algorithm_2 import LUCKY_GAMBLE, Gamble, gamble
from properties.papers.he_zhou_gu_2021.shared.notation import Problem
from properties.runs import Run
from tests.judging import paper_check, verdict

C, GAMBLE, G = LUCKY_GAMBLE, 1, 1
CLAIMS = {
    name: paper_check(name, "vtr-printed-argument").claim
    for name in ("regret-bound", "gap-sum-bound", "count-bound", "count-constraint")
}


def starts(run, lucky):
    """Whole runs, on the seeds below 100 whose first gamble reaches G, or does not."""
    fields = ["states", "actions", "q", "estimate", "regret"]
    seeds = [
        seed
        for seed in range(100)
        if (Simulation(run.model, run.task(seed), clip=False).advance(1, fields).states[0, 1] == G) == lucky
    ]
    assert len(seeds) >= 3
    return [run.simulation(run.task(seed)).advance(run.episodes, fields) for seed in seeds[:3]]


@pytest.mark.parametrize(("horizon", "delta"), [(5, 1e-9), (7, 1e-6), (10, 1e-21)])
def test_the_argument_encloses_what_the_engine_does(horizon, delta):
    argument, rounding = lock_in(horizon, 3000, delta), 1 + 1e-12
    assert argument.locked
    for block in starts(Run(gamble(horizon), 3000, delta, clip=False), lucky=True):
        values, q = block.q[:, 1, G].max(axis=-1), block.q[:, 0, 0, GAMBLE]
        assert values[0] == pytest.approx(float(argument.first_value))
        assert q[0] == pytest.approx(float(argument.first_q))
        assert horizon - 1 <= values[1:].min() <= values[1:].max() <= float(argument.most_value)
        assert block.estimate[1:, 0].min() * rounding >= float(argument.least_estimate)
        assert q[1:].min() >= float(argument.least_q)
        assert (block.actions[:, 0] == GAMBLE).all()
        assert block.regret.sum() == pytest.approx(1500)


def test_with_the_clip_the_estimate_recovers_from_a_lucky_start():
    assert lock_in(5, 3000, 1e-9).least_estimate > 2
    for block in starts(Run(gamble(5), 3000, 1e-9, clip=True), lucky=True):
        assert block.estimate[-1, 0, 0] < 2


def test_the_bound_on_the_estimate_needs_the_lucky_start():
    for block in starts(Run(gamble(5), 2, 1e-9, clip=False), lucky=False):
        assert block.estimate[1, 0, 0] == 0


@pytest.mark.parametrize("x", [C, Gamble(8, 10**6, 1e-9)])
def test_the_intervals_agree_with_the_bounds_in_floats(x):
    problem = Problem(1, x.horizon, Run(gamble(x.horizon), 1).gap_min, x.episodes, x.delta, 1.0)
    regret, gaps, count, constraint = (conflict(name, **asdict(x)) for name in CLAIMS)
    assert float(regret.bound) == pytest.approx(theorem_5_2.bound(problem))
    assert float(gaps.bound) == pytest.approx(lemma_b_5.bound(problem))
    assert float(count.bound) == pytest.approx(lemma_b_4.bound(problem, 0))
    beta, k = Run(gamble(x.horizon), 1, x.delta).task().beta(float(x.episodes)), float(x.episodes)
    noise = math.sqrt(2 * k * x.horizon**3 * math.log(1 / x.delta))
    assert float(constraint.bound) == pytest.approx(
        noise + 2 * x.horizon * beta * math.sqrt(2 * k * math.log1p(k))
    )
    assert float(regret.allowed) >= problem.failure_probability(printed=True)


@pytest.mark.parametrize("name", CLAIMS)
def test_the_claim_and_its_recheck_agree(name):
    premises = set()
    for horizon, digits, rarity in product(range(2, 25, 2), range(0, 41, 4), (1, 2, 3, 12)):
        x = Gamble(horizon, 10**digits, 1 / 10 ** (digits + rarity))
        claimed, rechecked = CLAIMS[name](x), conflict(name, **asdict(x))
        assert bool(claimed.given) == rechecked.premises, x
        sides = float(rechecked.value), float(rechecked.bound)
        assert (claimed.left, claimed.right) == pytest.approx(sides, rel=1e-12), x
        premises.add(rechecked.premises)
    assert premises == {True, False}


@pytest.mark.parametrize("name", CLAIMS)
@pytest.mark.parametrize(
    "change",
    [{"episodes": 10**9}, {"delta": 1e-17}, {"horizon": 2}, {"episodes": 10**40, "delta": 1e-44}],
    ids=["within the bound", "failure allowed", "too short to compound", "outweighed at last"],
)
def test_the_argument_fails_where_it_should(name, change):
    x = replace(C, **change)
    comparison = CLAIMS[name](x)
    assert not comparison.given or comparison.left < comparison.right
    with pytest.raises(Unconfirmed):
        recheck({"claim": name, "instance": encode(x)})


@pytest.mark.parametrize("name", CLAIMS)
def test_the_witness_is_confirmed_at_any_global_precision(name, monkeypatch):
    monkeypatch.setattr(ctx, "prec", 4)
    assert "not a simulation" in recheck({"claim": name, "instance": encode(C)})
    assert ctx.prec == 4


@pytest.mark.parametrize("name", CLAIMS)
def test_the_search_finds_a_witness(name):
    assert verdict(CLAIMS[name], pinned=False).verdict == "refuted"
