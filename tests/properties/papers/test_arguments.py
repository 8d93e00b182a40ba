"""The arguments about LSVI-UCB and the exact laws, against the engine, sampling and near misses."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import brentq

from linrl.agents import LSVIUCB
from linrl.models import LinearMDP
from properties.harness.compare.codec import encode
from properties.papers.he_zhou_gu_2021.appendix_b.proof_of_theorem_4_6 import SMALLEST_ONE_ACTION
from properties.papers.he_zhou_gu_2021.appendix_d.proof_of_lemma_b_1 import (
    GaussianRegression,
    borrowed_radius,
    chance_beyond,
    radius_needed,
)
from properties.papers.he_zhou_gu_2021.rechecks import Unconfirmed, recheck
from properties.papers.he_zhou_gu_2021.section_6.equation_6_10 import Pooled, pooled_floor
from properties.papers.he_zhou_gu_2021.section_6.lemma_6_3 import LONG_MISLED, Misled, stays_misled
from properties.papers.he_zhou_gu_2021.shared.algorithm_1 import CLOSE_TWINS, Twins, twin_actions
from properties.runs import Run
from tests.judging import paper_check, verdict

NAMES = ("regret-bound", "gap-sum-bound", "count-bound", "count-constraint")
TWINS = {name: paper_check(name, "signed-measures-argument") for name in NAMES}
MISLED = paper_check("largest-gap-argument")
POOLED = paper_check("overestimate-ceiling", "signed-measures-argument")
GAUSSIAN = paper_check("cited-radius", "printed")
ONE_ACTION = paper_check("one-action")


def refutes(check, x):
    """Whether `x` refutes the claim, once its recheck is found to agree."""
    c = check.claim(x)
    c = c if hasattr(c, "left") else next(c)
    refuted = bool(c.given and (c.left > c.right if c.relation == "≤" else c.left < c.right))
    witness = {"claim": check.claim.name, "instance": encode(x)}
    if refuted:
        assert recheck(witness)
    else:
        with pytest.raises(Unconfirmed):
            recheck(witness)
    return refuted


def first_actions(model, episodes, **constants):
    run = Run(model, episodes, **constants)
    return run.simulation(run.task()).advance(episodes, ["actions"]).actions[:, 0]


@pytest.mark.parametrize("beta", [None, 1.0], ids=["at the clip", "off the clip"])
def test_the_engine_keeps_to_the_first_twin_as_argued(beta):
    assert Twins(2.0**-10, 2047, 0.05, 1).never_parted
    assert not first_actions(twin_actions(2.0**-10).model, 2047, beta=beta).any()


def test_the_engine_parts_the_twins_within_about_twice_the_episodes_argued():
    assert not Twins(2.0**-10, 2048, 0.05, 1).never_parted
    assert first_actions(twin_actions(2.0**-10).model, 4200, beta=1.0).argmax() >= 2047


def test_ties_to_the_better_twin_escape_at_once():
    model = twin_actions(2.0**-10).model
    swapped = replace(model, features=model.features[:, ::-1])
    assert Run(swapped, 1).gaps[0, 0, first_actions(swapped, 100)].max() == 0


@pytest.mark.parametrize("name", NAMES)
def test_the_twins_refute_up_to_the_last_episode_that_is_argued(name):
    last = replace(CLOSE_TWINS, episodes=2**44 - 1)
    assert refutes(TWINS[name], last)
    assert not refutes(TWINS[name], replace(last, episodes=2**44))


@pytest.mark.parametrize(("name", "allowed"), list(zip(NAMES, (8, 4, 1, 1), strict=True)))
def test_the_twins_refute_only_while_some_run_must_succeed(name, allowed):
    edge = 1 / (allowed * CLOSE_TWINS.episodes)
    assert refutes(TWINS[name], replace(CLOSE_TWINS, delta=0.999 * edge))
    assert not refutes(TWINS[name], replace(CLOSE_TWINS, delta=1.001 * edge))


@pytest.mark.parametrize(
    ("check", "x", "field"),
    [*((check, CLOSE_TWINS, "episodes") for check in TWINS.values()), (MISLED, LONG_MISLED, "repeats")],
    ids=[*NAMES, "misled"],
)
def test_the_claim_and_its_recheck_cross_the_bound_together(check, x, field):
    def excess(count):
        c = check.claim(replace(x, **{field: round(count)}))
        return c.left - c.right

    crossing = brentq(excess, 1e6, getattr(x, field))
    assert refutes(check, replace(x, **{field: round(crossing * 1.00001)}))
    assert not refutes(check, replace(x, **{field: round(crossing * 0.99999)}))


def test_a_larger_constant_only_delays_the_failure():
    for check, x, later in (
        (TWINS["regret-bound"], CLOSE_TWINS, Twins(2.0**-130, 10**39, 1e-41, 1e25)),
        (MISLED, LONG_MISLED, Misled(10**39, 1e-41, 1e25)),
    ):
        assert not refutes(check, replace(x, constant=1e25))
        assert refutes(check, later)


def test_too_short_a_history_misleads_nobody_even_where_the_bound_is_passed():
    x = Misled(10**5, 0.01, 1e-3)
    assert MISLED.claim(x).left > MISLED.claim(x).right
    assert not refutes(MISLED, x)


@pytest.mark.parametrize(("after_u", "action"), [(1, 1), (2, 0)], ids=["unlucky", "lucky"])
def test_the_agent_is_misled_as_argued(after_u, action):
    n, beta, (s, z, g, u) = 400, 1.0, range(4)
    features = np.array([[[1, 0, 0], [0, 1, 0]], [[0, 1, 0]] * 2, [[0, 0, 1]] * 2, [[0.25, 0, 0.75]] * 2])
    measures = np.array([[[0, 0, 1, 0], [0, 1, 0, 0], [0, 0.5, 0.5, 0]], [[0, 1, 0, 0]] * 3])
    model = LinearMDP(features, measures, np.array([[1, 0, 0], [0, 0, 1]]))
    run = Run(model, 4 * n, beta=beta)
    agent = LSVIUCB(run.task())
    assert run.gap_min == model.horizon
    assert stays_misled(n, beta)
    for first, second in np.repeat([(z, z), (g, g), (u, after_u), (s, (g, z)[action])], n, axis=0):
        chosen = agent.plan()[0, s].argmax() if first == s else 0
        assert first != s or chosen == action
        agent.observe(0, first, chosen, model.rewards[0, first, chosen], second)
        agent.observe(1, second, 0, model.rewards[1, second, 0], z)


def test_the_agent_pools_two_states_as_argued():
    n, beta, (s, z, g, a) = 256, 1.0, range(4)
    features = np.array(
        [[[1, 0, 0], [0, 0, 1]], [[1, 0, 0]] * 2, [[0, 0, 1]] * 2, [[1 - 1 / n, 1 / n, 0]] * 2]
    )
    measures = np.array([[[0, 1, 0, 0], [0, 1 - n, n, 0], [0, 1, 0, 0]], [[0, 1, 0, 0]] * 3])
    model = LinearMDP(features, measures, np.array([[0, 0, 0.25], [0, 0, 1]]), measure_bound="printed")
    agent, values = LSVIUCB(Run(model, 3 * n, beta=beta).task()), []
    for first, second in np.repeat([(g, z), (a, g), (s, z)], n, axis=0):
        values.append(agent.plan()[0, s])
        agent.observe(0, first, 0, model.rewards[0, first, 0], second)
        agent.observe(1, second, 0, model.rewards[1, second, 0], z)
    bad, good = np.transpose(values[-n:])
    assert good.max() <= 1 / 4 + 2 * beta / np.sqrt(n) < pooled_floor(n) <= bad.min() < 0.65


@pytest.mark.parametrize(
    ("x", "refuted"),
    [
        (Pooled(10**13, 3.3e-14), True),
        (Pooled(10**13, 3.4e-14), False),
        (Pooled(3 * 10**11, 1e-15), True),
        (Pooled(5 * 10**10, 1e-15), False),
        (Pooled(10**6, 1e-15), False),
    ],
)
def test_pooling_refutes_only_past_the_bound_and_while_some_run_must_succeed(x, refuted):
    assert refutes(POOLED, x) == refuted


def test_the_gaussian_law_is_that_of_sampled_ridge_regressions():
    x = GaussianRegression(horizon=3, samples=4, delta=0.3)
    responses = 3 * x.truth + 3 * np.random.default_rng(0).standard_normal((200_000, 4))
    gram = 9 + 4 * 9
    errors = np.abs(3 * responses.sum(axis=1) / gram - x.truth) * np.sqrt(gram)
    assert (errors > 2).mean() == pytest.approx(chance_beyond(x, 2), abs=0.005)
    assert (errors > radius_needed(x)).mean() == pytest.approx(0.1, abs=0.003)


@pytest.mark.parametrize(("horizon", "truth"), [(1, 0.0), (1, 1.0), (7, 1.0)])
def test_the_cited_radius_fails_from_the_same_delta_in_floats_and_intervals(horizon, truth):
    def at(digits):
        return GaussianRegression(horizon, 100, 10**-digits, truth)

    def excess(digits):
        return radius_needed(at(digits)) - borrowed_radius(1, horizon, truth, horizon**2, 10**-digits, 101)

    crossing = brentq(excess, 1, 40)
    assert refutes(GAUSSIAN, at(crossing + 0.001))
    assert not refutes(GAUSSIAN, at(crossing - 0.001))


@pytest.mark.parametrize(
    ("change", "refuted"),
    [
        ({}, True),
        ({"episodes": 1666}, True),
        ({"episodes": 1667}, False),
        ({"episodes": 1}, False),
        ({"dimension": 2}, False),
    ],
)
def test_one_action_refutes_the_quoted_bound_where_it_applies_and_is_positive(change, refuted):
    assert refutes(ONE_ACTION, replace(SMALLEST_ONE_ACTION, **change)) == refuted


@pytest.mark.parametrize(
    "check", [*TWINS.values(), MISLED, POOLED, GAUSSIAN, ONE_ACTION], ids=lambda check: check.id
)
def test_the_search_finds_a_witness(check):
    result = verdict(check, pinned=False)
    assert result.verdict == "refuted"
    assert result.witness["recheck"]
