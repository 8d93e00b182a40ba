"""The audit of Zhou, Gu and Szepesvári (2021) in examples/: its agents, its coverage and its refutations."""

import importlib
import re
import sys
from fractions import Fraction
from itertools import product
from math import log, sqrt
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import linrl
from properties.cli import main
from properties.harness.compare.codec import encode
from properties.harness.declare.suite import distinct_checks
from properties.report import store

FOLDER = Path(__file__).parents[3] / "examples" / "zhou_gu_szepesvari_2021"
PUBLISHED = FOLDER.parents[1] / "reports" / FOLDER.name
MODULES = ["agents", "recheck", "concentration", "bandit", "upper_bound", "lower_bound", "paper"]
NUMBERED = {
    "Theorem": [2, 3, 6, 8],
    "Lemma": [5, 11, 12, 13, 14, 15, 16, 17, 19, 20, 21, 24, 25],
    "Proposition": [10],
    "Remark": [4, 7, 9, 18, 22, 23],
}


@pytest.fixture(scope="module")
def audit():
    """The folder's modules, whose plain names must not outlive these tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(FOLDER)
        for name in MODULES:
            patch.delitem(sys.modules, name, raising=False)
        yield SimpleNamespace(**{name: importlib.import_module(name) for name in MODULES})
        for name in MODULES:
            del sys.modules[name]


def width(x, matrix):
    return sqrt(x @ np.linalg.solve(matrix, x))


@pytest.mark.parametrize("scale", [1, 0.01])
def test_weighted_oful_is_algorithm_1(audit, scale):
    rng = np.random.default_rng(0)
    d, R, B, delta = 3, 0.8, 2.0, 0.1
    sets = rng.uniform(-1, 1, (4, 5, d)) / sqrt(d)
    sigmas, truth = rng.uniform(0.2, R, (4, 5)), rng.uniform(-1, 1, d)
    agent = audit.agents.WeightedOFUL(SimpleNamespace(features=sets, delta=delta), sigmas, R, B, scale)

    ridge = 1 / B**2
    A, c, beta, bars = ridge * np.eye(d), np.zeros(d), 0, []
    for t in range(1, 60):
        s, radius = rng.integers(4), scale * (beta + sqrt(ridge) * B)
        best = [np.linalg.solve(A, c + radius * a / width(a, A)) for a in sets[s]]  # on the edge of C_{t−1}
        indices = [a @ mu for a, mu in zip(sets[s], best, strict=True)]
        np.testing.assert_allclose(agent.plan()[s], indices, rtol=1e-9)
        arm = np.argmax(indices)
        a = sets[s, arm]
        reward = a @ truth + sigmas[s, arm] * rng.choice([-1, 1])
        agent.observe(0, s, arm, reward, s)
        bars.append(max(R / sqrt(d), sigmas[s, arm]))
        beta = 8 * sqrt(d * log(1 + t / (min(bars) ** 2 * d * ridge)) * log(4 * t**2 / delta))
        beta += 4 * R / min(bars) * log(4 * t**2 / delta)
        A, c = A + np.outer(a, a) / bars[-1] ** 2, c + reward * a / bars[-1] ** 2
    assert len(set(bars)) > 1


@pytest.mark.parametrize("scale", [1, 0.01, 0.003])
def test_ucrl_vtr_plus_is_algorithm_2(audit, scale):
    rng = np.random.default_rng(1)
    S, A, H, d, B, delta = 3, 2, 3, 4, 2.0, 0.1
    features = np.moveaxis(rng.dirichlet(np.full(S, 0.3), (d, S, A)), 0, -1) / sqrt(d)
    truth, rewards = sqrt(d) * rng.dirichlet(np.ones(d), H), rng.random((H, S, A))
    task = SimpleNamespace(features=features, rewards=rewards, horizon=H, delta=delta)
    agent = audit.agents.UCRLVTRPlus(task, B, scale)

    def phi(values, s, a):
        return sum(features[s, a, after] * values[after] for after in range(S))

    ridge, weights = 1 / B**2, set()
    hat_gram, tilde_gram = ([ridge * np.eye(d) for _ in range(H)] for _ in range(2))
    hat_b, tilde_b = np.zeros((2, H, d))
    for k in range(1, 40):
        iota, bias = log(4 * k**2 * H / delta), sqrt(ridge) * B
        hat = scale * (8 * sqrt(d * log(1 + k / ridge) * iota) + 4 * sqrt(d) * iota + bias)
        check = scale * (8 * d * sqrt(log(1 + k / ridge) * iota) + 4 * sqrt(d) * iota + bias)
        tilde = scale * (8 * sqrt(d * H**4 * log(1 + k * H**4 / (d * ridge)) * iota) + 4 * H**2 * iota + bias)
        Q, V = np.zeros((H, S, A)), np.zeros((H + 1, S))
        for h in reversed(range(H)):
            for s, a in product(range(S), range(A)):
                x = phi(V[h + 1], s, a)
                mean = np.linalg.solve(hat_gram[h], hat_b[h]) @ x
                Q[h, s, a] = min(max(rewards[h, s, a] + mean + hat * width(x, hat_gram[h]), 0), H)
            V[h] = Q[h].max(axis=1)
        np.testing.assert_allclose(agent.plan(), Q, rtol=1e-9)
        np.testing.assert_allclose([agent.hat, agent.check, agent.tilde], [hat, check, tilde])
        s = 0
        for h in range(H):
            a = Q[h, s].argmax()
            after = rng.choice(S, p=features[s, a] @ truth[h])
            x, x2 = phi(V[h + 1], s, a), phi(V[h + 1] ** 2, s, a)
            variance = min(max(x2 @ np.linalg.solve(tilde_gram[h], tilde_b[h]), 0), H**2)
            variance -= min(max(x @ np.linalg.solve(hat_gram[h], hat_b[h]), 0), H) ** 2
            offset = min(H**2, 2 * H * check * width(x, hat_gram[h]))
            offset += min(H**2, tilde * width(x2, tilde_gram[h]))
            sigma2 = max(H**2 / d, variance + offset)
            shown = [table[h, s, a] for table in (agent.variance, agent.offset, agent.sigma2)]
            np.testing.assert_allclose(shown, [variance, offset, sigma2], atol=1e-8)
            hat_gram[h] = hat_gram[h] + np.outer(x, x) / sigma2
            hat_b[h] += x * V[h + 1, after] / sigma2
            tilde_gram[h] = tilde_gram[h] + np.outer(x2, x2)
            tilde_b[h] += x2 * V[h + 1, after] ** 2
            agent.observe(h, s, a, rewards[h, s, a], after)
            weights.add(sigma2)
            s = after
    assert len(weights) > 1


def test_the_radii_of_lemma_5_are_those_of_theorem_2(audit):
    k, d, H, B, delta = 17, 3, 4, 2.0, 0.1
    noises = [(1, sqrt(d), sqrt(d)), (sqrt(d), sqrt(d), sqrt(d)), (H**2, H**2, H**2)]  # σ, R and L
    expected = [audit.agents.bernstein_radius(k, d, *noise, 1 / B**2, delta / H) + 1 for noise in noises]
    np.testing.assert_allclose(audit.agents.radii(k, d, H, B, delta), expected)


def test_the_hard_instance_is_that_of_page_39():
    H, d, gap = 4, 3, 0.02
    hard = linrl.HardInstance(H, d, gap, [[1, -1], [1, 1], [-1, 1], [-1, -1]])
    alpha, beta = sqrt(1 / (1 + gap * (d - 1))), sqrt(gap / (1 + gap * (d - 1)))
    features, rewards = np.zeros((H + 2, 4, H + 2, d)), np.zeros((H, H + 2, 4))
    for i, a in enumerate(hard.action_vectors):
        for h in range(H):
            features[h, i, h + 1] = alpha * (1 - 1 / H), *(-beta * a)
            features[h, i, H + 1] = alpha / H, *(beta * a)
        features[H, i, H, 0] = features[H + 1, i, H + 1, 0] = alpha
    rewards[:, H + 1] = 1
    weights = np.column_stack([np.full(H, 1 / alpha), gap * hard.signs / beta])
    model = linrl.LinearMixtureMDP(features, weights, rewards)  # which checks (1)
    np.testing.assert_allclose(model.transitions, hard.tabular().transitions, atol=1e-12)
    np.testing.assert_array_equal(model.rewards, hard.tabular().rewards)
    assert model.weight_bound == pytest.approx(1 + gap * (d - 1))


def test_every_numbered_result_is_checked_or_listed(audit):
    checked = {claim.source for claim in audit.paper.PAPER}
    numbered = {f"{kind} {n}" for kind, numbers in NUMBERED.items() for n in numbers}
    assert numbered - checked <= set(audit.paper.UNCHECKED) <= numbered | checked
    assert not any(name.startswith(("Theorem", "Lemma")) for name in numbered - checked)


def test_it_is_short_and_needs_no_private_name():
    files = [path for path in FOLDER.glob("*.py") if not path.name.startswith("recheck")]
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in files) <= 700
    source = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("*.py"))
    imported = set(re.findall(r"^(?:from|import) (?:linrl|properties)\.(\S+)", source, re.MULTILINE))
    assert imported == {"exact", "harness", "runs", "strategies"}


def test_the_published_report_is_of_todays_claims(audit):
    report = store.read(PUBLISHED)
    stated = {check.id: check.claim.statement for check in distinct_checks(audit.paper.PAPER).values()}
    assert {result.id: result.statement for result in report.results} == stated
    assert {each["source"]: each["reason"] for each in report.unchecked} == audit.paper.UNCHECKED
    assert (report.partial, report.unexpected, report.unsettled) == (None, [], [])


@pytest.mark.usefixtures("audit")
@pytest.mark.parametrize("witness", sorted(PUBLISHED.glob("witnesses/*.json")), ids=lambda path: path.stem)
def test_its_witnesses_replay(witness, monkeypatch):
    monkeypatch.chdir(FOLDER.parents[1])
    assert main(["replay", str(witness)]) == 0


def test_each_refutation_is_found_and_rechecked(audit):
    refuted = [
        audit.bandit.printed_theorem_3,
        audit.lower_bound.printed_instance,
        audit.lower_bound.printed_survival,
        audit.lower_bound.printed_divergence,
        audit.lower_bound.printed_display,
        audit.lower_bound.printed_last_step,
        audit.lower_bound.printed_theorem_8,
    ]
    for claim in refuted:
        result = claim.check(profile="quick", seed=0)
        assert result.verdict == "refuted"
        assert result.witness["recheck"].startswith(("In fractions", "In intervals"))


@pytest.mark.parametrize(
    ("name", "instance"),
    [
        ("weight_norm", {"d": 4, "H": 3, "K": 14, "excess": 0.1}),
        ("weight_norm", {"d": 4, "H": 3, "K": 13, "excess": 0.01}),
        ("survival", {"H": 2}),
        ("divergence", {"a": 0.5, "b": 0.25}),
        ("last_display", {"d": 3, "K": 2, "delta": 0.25}),
        ("pool", {"H": 100}),
    ],
)
def test_a_recheck_refuses_what_is_no_counterexample(audit, name, instance):
    with pytest.raises(ValueError, match="does not confirm"):
        getattr(audit.recheck, name)({"instance": encode(instance)})


@pytest.mark.parametrize("R", [1, 1e-3, 1e-6])
def test_the_first_round_of_the_agent_loses_three_halves(audit, R):
    arms = np.array([[[1], [-0.5]]])
    agent = audit.agents.WeightedOFUL(SimpleNamespace(features=arms, delta=0.1), np.full((1, 2), R), R, 1)
    means = -arms[0, :, 0]
    assert means.max() - means[agent.plan()[0].argmax()] == 1.5


def test_the_pooling_algorithm_beats_lemma_25_when_it_is_played(audit):
    """Episodes are drawn whole: by the action that reached the goal, or as one that never did."""
    H, rng = 1013, np.random.default_rng(0)
    K, cube = 8 * H, np.array(list(product([-1, 1], repeat=3)))
    gap = sqrt(1 / (32 * H * K))
    reached = 1 - (1 - 1 / H) ** H
    law = reached * H * (1 / H + gap * cube.sum(axis=1)) / 8
    votes = rng.multinomial(K // 4, [*law, 1 - reached], 20_000)[:, :8] @ cube
    regret = 2 * gap * (3 * K / 8 + 3 * K / 4 * (votes <= 0).sum(axis=1).mean())
    assert regret < 0.6 * audit.lower_bound.bandit_floor(3, K, 1 / H)


def test_the_bayes_regret_is_the_least_over_every_algorithm(audit):
    means = np.array([[0.4, 0.2], [0.2, 0.4]])
    histories = [h for n in range(3) for h in product([0, 1], repeat=n)]
    regrets = []
    for actions in product([0, 1], repeat=len(histories)):
        total = 0
        for mu, (history, action) in product([0, 1], zip(histories, actions, strict=True)):
            played = [means[actions[histories.index(history[:n])], mu] for n in range(len(history))]
            chance = np.prod([p if paid else 1 - p for p, paid in zip(played, history, strict=True)])
            total += chance * (0.4 - means[action, mu]) / 2
        regrets.append(total)
    assert audit.lower_bound.least_regret(np.full(2, 0.5), means, 3) == pytest.approx(min(regrets))


def test_the_first_line_of_76_has_a_term_too_many():
    H, p = 6, Fraction(2, 9)
    for h in range(1, H // 2 + 1):
        later = sum((H - j) * (1 - p) ** (j - h - 1) * p for j in range(h + 1, H + 1))
        assert H - h - later == (1 - (1 - p) ** (H - h)) / p
