"""(6.1) to (6.3): regret is an expected sum of gaps."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st

from linrl import algorithms
from linrl.agents import UCRLVTR
from linrl.arrays import Floats
from linrl.models import MDP
from linrl.planning import gaps, occupancy
from linrl.protocol import Learner
from properties.harness import Comparison, Setting, claim, equal
from properties.harness.compare.codec import record
from properties.harness.declare.subject import NotApplicable, require_affordable
from properties.runs import Run, runs
from properties.runs.agent_run import with_agent

from ..shared.settings import ANY_POLICY, ANY_RADIUS, BOTH_AGENTS, clipped_or_not, learnable
from ..shared.symbols import UNIT, Number, array, entries, largest, mean, part
from ..shared.values import Policy, expected_next, on_policy, shortfall

TWO_STATES = part(
    "fixed sizes S = A = 2, H = 3",
    "Every MDP with two states, two actions and three steps, and every deterministic policy, whose action is "
    "listed first.",
    entries("r", UNIT, 3, 2, 2) | entries("p", UNIT, 3, 2, 2),
)


def gaps_and_shortfalls(rewards: np.ndarray, chances: np.ndarray) -> tuple[list[Any], list[Any]]:
    """The gaps (H,S) of action 0, and V* − V^π (H+1,S) if π always takes it, in an MDP with two states.

    rewards, chances: for each step, state and action, the reward and the probability of the second state.
    """
    best, own, gaps, lost = [0, 0], [0, 0], list[Any](), [[0, 0]]
    for reward, chance in zip(rewards[::-1], chances[::-1], strict=True):
        q = [[r + mean(p, best) for r, p in zip(reward[s], chance[s], strict=True)] for s in (0, 1)]
        best, own = [largest(row) for row in q], [reward[s, 0] + mean(chance[s, 0], own) for s in (0, 1)]
        gaps.insert(0, [best[s] - q[s][0] for s in (0, 1)])
        lost.insert(0, [best[s] - own[s] for s in (0, 1)])
    return gaps, lost


@claim(
    "one-step-decomposition",
    source="(6.1)",
    formula=r"(V_h^* - V_h^\pi)(s) = \text{gap}_h(s, \pi_h(s)) + [\mathbb{P}_h (V_{h+1}^* - V_{h+1}^\pi)](s, \pi_h(s))",
    uses=["bellman-equation", "bellman-optimality"],
    over=ANY_POLICY,
)
def one_step_decomposition(x: Policy) -> Comparison:
    """A policy's shortfall is the gap of its action plus its expected shortfall at the next step. The
    printed π_k is read as π."""
    lost = shortfall(x)
    later = [expected_next(x, h, lost[h + 1]) for h in range(x.model.horizon)]
    return equal(lost[:-1], on_policy(x, gaps(x.model)) + later, trivial=lost[:-1] == 0, axes="h s")


@claim(
    "one-step-decomposition",
    source="(6.1)",
    formula=one_step_decomposition.formula,
    uses=["bellman-equation", "bellman-optimality"],
    over=TWO_STATES,
)
def one_step_decomposition_on_symbols(**x: Number) -> Iterator[Comparison]:
    """A policy's shortfall is the gap of its action plus its expected shortfall at the next step."""
    p = array(x, "p")
    gaps, lost = gaps_and_shortfalls(array(x, "r"), p)
    for h, s in np.ndindex(p.shape[:2]):
        yield equal(lost[h][s], gaps[h][s] + mean(p[h, s, 0], lost[h + 1]), label=f"h={h + 1} s={s}")


@claim(
    "regret-decomposition",
    source="(6.2)",
    formula=r"V_1^*(s_1) - V_1^\pi(s_1) = \mathbb{E}\sum_{h=1}^H \text{gap}_h(s_h, a_h)",
    uses=["one-step-decomposition"],
    over=ANY_POLICY,
)
def regret_decomposition(x: Policy) -> Comparison:
    """From any start, a policy falls short of V* by the expected sum of the gaps along its path."""
    require_affordable(4 * x.model.horizon * x.model.states**3)
    lost, gap = shortfall(x)[0], gaps(x.model)
    expected = [(occupancy(x.model, x.actions, start) * gap).sum() for start in np.eye(x.model.states)]
    return equal(lost, expected, trivial=lost == 0, scale=x.model.horizon, axes="s")


@claim(
    "regret-decomposition",
    source="(6.2)",
    formula=regret_decomposition.formula,
    uses=["one-step-decomposition"],
    over=TWO_STATES,
)
def regret_decomposition_on_symbols(**x: Number) -> Iterator[Comparison]:
    """From any start, a policy falls short of V* by the expected sum of the gaps along its path."""
    p = array(x, "p")
    gaps, lost = gaps_and_shortfalls(array(x, "r"), p)
    for start in (0, 1):
        chance, total = start, 0
        for h, gap in enumerate(gaps):
            chance, total = mean(chance, p[h, :, 0]), total + mean(chance, gap)
        yield equal(lost[0][start], total, label=f"s={start}")


MOST_HISTORIES = 1000


@record
class FewEpisodes(NamedTuple):
    """A run as a whole, for a claim about all of its histories rather than one."""

    run: Run

    @property
    def algorithm(self) -> str:
        """The algorithm that plays, for which a user's agent may stand in."""
        return self.run.algorithm

    def played_by(self, agent: Learner) -> "FewEpisodes":
        """The same, played by a user's `agent`."""
        return FewEpisodes(with_agent(self.run, agent))


EVERY_HISTORY = Setting(
    clipped_or_not(runs(learnable(states=2, horizon=2), episodes=st.integers(2, 3), beta=ANY_RADIUS)).map(
        FewEpisodes
    ),
    "every history",
    f"{BOTH_AGENTS}; S = H = 2 and K ≤ 3, so that the expectations are sums over every history.",
    constants="scaled",
    effort=0.1,
)


def _paths(model: MDP, policy: np.ndarray) -> list[tuple[float, list[int]]]:
    """Every sequence of H + 1 states that the policy can visit, with its probability."""
    paths = [(p, [s]) for s, p in enumerate(model.start) if p]
    for h in range(model.horizon):
        moves = model.transitions[h, np.arange(model.states), policy[h]]
        paths = [(p * q, [*path, s]) for p, path in paths for s, q in enumerate(moves[path[-1]]) if q]
    return paths


def expected_totals(run: Run, past: tuple[list[int], ...] = ()) -> Floats:
    """The expected regret and the expected sum of gaps of `run`, over every history that begins with `past`."""
    usual = algorithms.find(run.algorithm).agent if run.clip else partial(UCRLVTR, clip=False)
    agent = getattr(run, "agent", usual)(run.task())
    policy, totals = np.argmax(agent.plan(), axis=-1), np.zeros(2)
    for path in past:
        for h, (s, arrival) in enumerate(pairwise(path)):
            agent.observe(h, s, int(policy[h, s]), float(run.model.rewards[h, s, policy[h, s]]), arrival)
        policy = np.argmax(agent.plan(), axis=-1)
    lost = shortfall(Policy(run.model, policy))[0]
    for probability, path in _paths(run.model, policy):
        gaps = sum(run.gaps[h, s, policy[h, s]] for h, s in enumerate(path[:-1]))
        later = expected_totals(run, (*past, path)) if len(past) + 1 < run.episodes else 0
        totals += probability * (np.array([lost[path[0]], gaps]) + later)
    return totals


@claim(
    "expected-regret",
    source="(6.3)",
    formula=r"\mathbb{E}[\text{Regret}(K)] = \mathbb{E}\sum_{k=1}^K \sum_{h=1}^H \text{gap}_h(s_h^k, a_h^k)",
    uses=["regret-decomposition"],
    over=EVERY_HISTORY,
)
def expected_regret(x: FewEpisodes) -> Comparison:
    """An agent's expected regret is the expected sum of the gaps of its actions."""
    run = x.run
    if run.model.states ** ((run.model.horizon + 1) * run.episodes) > MOST_HISTORIES:
        raise NotApplicable(f"The model has more than {MOST_HISTORIES} histories to sum over.")
    regret, gap_sum = expected_totals(run)
    return equal(regret, gap_sum, trivial=regret == 0)
