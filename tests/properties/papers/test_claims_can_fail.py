"""Each headline claim refutes a wrong agent, model or constant."""

from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import strategies as st

from linrl.agents import LSVIUCB, UCRLVTR
from linrl.engine import AgentSimulation
from linrl.environments import HardInstance
from properties.harness.search import draw
from properties.papers.he_zhou_gu_2021.section_6 import equations_6_1_to_6_3
from properties.runs import Run
from tests.judging import CHECKS, over, paper_check, verdict


def played_by(check, build, **changes):
    """The check, with `build(plain agent's class, task)` as the agent."""

    class Played(Run):
        def simulation(self, task):
            plain = LSVIUCB if self.algorithm == "lsvi-ucb" else UCRLVTR
            return AgentSimulation(self.model, task, build(plain, task))

    def convert(run):
        return Played(
            **{each.name: getattr(run, each.name) for each in fields(run)}
            | {"episodes": min(run.episodes, 20)}
        )

    return over(check, check.setting.strategy.map(convert), **changes)


def without_bonus(plain, task):
    return plain(replace(task, beta=lambda k: 0.0))


def with_tenfold_ridge(plain, task):
    return plain(replace(task, ridge=10 * task.ridge))


@pytest.mark.parametrize("agent", ["lsvi", "vtr"])
@pytest.mark.parametrize(
    ("name", "regime", "build"),
    [
        ("optimism", "small-radius", without_bonus),
        ("optimism", "short-run", without_bonus),
        ("confidence-set", "small-radius", with_tenfold_ridge),
    ],
)
def test_a_wrong_agent_is_refuted_and_the_right_one_is_not(agent, name, regime, build):
    check = paper_check(f"{name}-lemma", agent, regime)
    assert verdict(played_by(check, build)).verdict == "refuted"
    assert verdict(played_by(check, lambda plain, task: plain(task))).verdict in ("holds", "vacuous")


@pytest.mark.parametrize("agent", ["lsvi", "vtr"])
@pytest.mark.parametrize("name", ["optimism", "confidence-set"])
def test_a_long_run_with_too_small_a_radius_is_refuted(agent, name):
    check = paper_check(name, agent, "long-run")
    strategy = check.setting.strategy.map(lambda run: replace(run, beta=0.01))
    assert verdict(over(check, strategy, effort=4 / 48), "standard").verdict == "refuted"  # four runs


@pytest.mark.parametrize("agent", ["lsvi", "vtr"])
def test_a_short_run_at_the_papers_radius_is_vacuous(agent):
    assert verdict(paper_check("optimism", agent, "short-run")).verdict == "vacuous"


def test_the_potential_bound_refutes_too_small_a_ridge():
    check = paper_check("elliptical-potential", "ridge-at-least-1")
    assert (
        verdict(over(check, check.setting.strategy.map(lambda r: replace(r, ridge=0.01)))).verdict
        == "refuted"
    )


def test_the_decomposition_refutes_gaps_taken_from_the_wrong_step(monkeypatch):
    gaps = equations_6_1_to_6_3.gaps
    monkeypatch.setattr(equations_6_1_to_6_3, "gaps", lambda model: np.roll(gaps(model), 1, axis=0))
    assert verdict(paper_check("regret-decomposition")).verdict == "refuted"


def test_the_gap_refutes_an_instance_built_with_the_wrong_delta():
    class Wrong(HardInstance):
        def tabular(self):
            return HardInstance(self.horizon, self.dimension, self.delta / 2, self.signs).tabular()

    wrong = st.just(Wrong(3, 2, 0.01, np.ones((3, 1))))
    assert verdict(over(paper_check("hard-instance-gap-appendix"), wrong)).verdict == "refuted"


def test_the_potential_bound_is_met_as_closely_as_it_can_be():
    result = verdict(paper_check("elliptical-potential", "ridge-at-least-1"), "standard")
    assert result.tightness == pytest.approx(1 / (2 * np.log(2)))


@pytest.mark.parametrize(
    "check", [c for c in CHECKS.values() if c.setting.costly], ids=lambda check: check.id
)
def test_a_claim_about_long_runs_does_not_depend_on_their_blocks(check):
    """Some are too long for any test to play, and an audit would end them in an error."""
    for run in [*check.setting.pinned, *draw(check.setting.strategy, 2, seed=0)]:
        if isinstance(run, Run):
            assert run.require_same_in_blocks(check.claim.function, thorough=True)
