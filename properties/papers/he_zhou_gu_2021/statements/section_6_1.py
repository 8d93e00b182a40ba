"""Section 6.1: regret as a sum of gaps, and Theorem 4.4 from three lemmas. Appendix B.2 does the same."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from linrl.planning import gaps, occupancy
from properties.harness import Comparison, Figure, at_most, equal
from properties.harness.declare.subject import NotApplicable, require_affordable
from properties.harness.judge.decorators import statement
from properties.runs import Episodes, Run

from .. import by_agent
from ..bounds import SPEAKS_FROM, Problem
from ..instances import FewEpisodes, Misled, Policy, Twins
from ..quantities.lock_in import on_twins, when_misled
from ..quantities.subsequences import Subsequences
from ..quantities.values import MOST_HISTORIES, expected_next, expected_totals, on_policy, shortfall


@statement(
    "one-step-decomposition",
    source="(6.1)",
    formula=r"(V_h^* - V_h^\pi)(s) = \text{gap}_h(s, \pi_h(s)) + [\mathbb{P}_h (V_{h+1}^* - V_{h+1}^\pi)](s, \pi_h(s))",
    uses=["bellman-equation", "bellman-optimality"],
)
def one_step_decomposition(x: Policy) -> Comparison:
    """A policy's shortfall is the gap of its action plus its expected shortfall at the next step. The
    printed π_k is read as π."""
    lost = shortfall(x)
    later = [expected_next(x, h, lost[h + 1]) for h in range(x.model.horizon)]
    return equal(lost[:-1], on_policy(x, gaps(x.model)) + later, trivial=lost[:-1] == 0, axes="h s")


@statement(
    "regret-decomposition",
    source="(6.2)",
    formula=r"V_1^*(s_1) - V_1^\pi(s_1) = \mathbb{E}\sum_{h=1}^H \text{gap}_h(s_h, a_h)",
    uses=[one_step_decomposition],
)
def regret_decomposition(x: Policy) -> Comparison:
    """From any start, a policy falls short of V* by the expected sum of the gaps along its path."""
    require_affordable(4 * x.model.horizon * x.model.states**3)
    lost, gap = shortfall(x)[0], gaps(x.model)
    expected = [(occupancy(x.model, x.actions, start) * gap).sum() for start in np.eye(x.model.states)]
    return equal(lost, expected, trivial=lost == 0, scale=x.model.horizon, axes="s")


@statement(
    "expected-regret",
    source="(6.3)",
    formula=r"\mathbb{E}[\text{Regret}(K)] = \mathbb{E}\sum_{k=1}^K \sum_{h=1}^H \text{gap}_h(s_h^k, a_h^k)",
    uses=[regret_decomposition],
)
def expected_regret(x: FewEpisodes) -> Comparison:
    """An agent's expected regret is the expected sum of the gaps of its actions."""
    run = x.run
    if run.model.states ** ((run.model.horizon + 1) * run.episodes) > MOST_HISTORIES:
        raise NotApplicable(f"The model has more than {MOST_HISTORIES} histories to sum over.")
    regret, gap_sum = expected_totals(run)
    return equal(regret, gap_sum, trivial=regret == 0)


def regret_within_gaps(x: Episodes, factor: float, slack: float) -> Iterator[Comparison]:
    regret, gap_sum = x.so_far("regret", x.regret), x.so_far("gaps", x.taken(x.run.gaps).sum(axis=1))
    trivial = x.model.deterministic or x.last * x.optimal.v.max() <= slack
    yield at_most(regret, factor * gap_sum + slack, given=x.k == x.run.episodes, trivial=trivial)


def _steps(run: Run) -> int:
    return run.episodes * run.model.horizon


@statement(
    "regret-from-gaps",
    source="Lemma 6.1",
    formula=r"\text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h(s_h^k, a_h^k) + \frac{16H^2\tau}{3} + 2",
    uses=[
        "conditional-regret",
        "gap-variance",
        "martingale-floor",
        "regret-peeling",
        "freedman",
        "peeled-deviation",
        "freedman-inversion",
        "solving-for-regret",
    ],
    failure_probability=lambda run: math.ceil(math.log(_steps(run))) * run.delta,
)
def regret_from_gaps(x: Episodes) -> Iterator[Comparison]:
    """With probability 1 − ⌈log T⌉e^(−τ), the regret is at most twice the sum of gaps plus 16H²τ/3 + 2."""
    return regret_within_gaps(x, 2, 16 * x.horizon**2 * math.log(1 / x.run.delta) / 3 + 2)


def _each_step_and_level(run: Run) -> float:
    """The lemmas give a probability for each step and level; all are tested at once."""
    return run.model.horizon * Problem.of(run).levels * (run.episodes + 1) * run.delta


_count_bound = partial(
    statement,
    "count-bound",
    source=by_agent("Lemma 6.2", "Lemma B.4"),
    uses=["count-constraint", "solving-for-count"],
    formula=by_agent(
        r"K'_{h,n} \le x \log x, \quad x = \frac{C d^3 H^4 \log(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
        r"K'_{h,n} \le x \log x, \quad x = \frac{512 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{4^n \text{gap}_{\min}^2}",
    ),
)


@_count_bound(failure_probability=lambda run: run.model.horizon * (run.episodes + 1) * run.delta)
def printed_count_bound(x: Episodes) -> Comparison:
    """For every natural n, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at
    step h."""
    p = Problem.of(x.run)
    level = math.floor(p.iota / math.log(4)) + 1  # the first at which x < 1
    counts = Subsequences(x, np.array([level])).size[..., 0]
    return at_most(counts, p.count_bound(level), given=x.k == x.run.episodes, label=f"n={level}")


@_count_bound()
def printed_first_count_bound(x: Twins) -> Comparison:
    """For some C, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at step h. It is
    tested at the first step and n = 0, a level that the proof of Lemma 6.3 needs."""
    return on_twins("count-bound", x, "suboptimal episodes")


@_count_bound(failure_probability=_each_step_and_level)
def count_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """For n < N, with probability 1 − (K+1)δ, at most x log x episodes are 2ⁿ gap_min short at step h."""
    c = Subsequences(x)
    bounds = c.problem.count_bound(c.levels)
    if x.final:
        yield at_most(c.size[-1], bounds, trivial=[x.last <= bounds], axes="h n")
        yield Figure(SPEAKS_FROM, c.problem.threshold(lambda p: p.count_bound(0), 1))
        yield from (
            Figure("smallest C", c.problem.smallest_constant(c.size[-1, :, n].max(), n=int(n)))
            for n in c.levels
        )


_gap_sum_bound = partial(
    statement,
    "gap-sum-bound",
    source=by_agent("Lemma 6.3", "Lemma B.5"),
    formula=by_agent(
        r"\sum_{k=1}^K \text{gap}_h(s_h^k, a_h^k) \le \frac{4 C d^3 H^4 \log(2dT/\delta)}{\text{gap}_{\min}}\, \iota",
        r"\sum_{k=1}^K \text{gap}_h(s_h^k, a_h^k) \le \frac{2048 C_\theta^2 d^2 H^4 \log^3(2dT/\delta)}{\text{gap}_{\min}}\, \iota",
    ),
    uses=[count_bound, "peeling", "peeled-gap-sum", "summing-levels"],
)


@_gap_sum_bound()
def printed_gap_sum_bound(x: Twins | Misled) -> Comparison:
    """For some C, with probability 1 − 2(K+1) log(H/gap_min) δ, the gaps at step h have a sum logarithmic in T.
    It is tested at the first step."""
    return on_twins("gap-sum-bound", x, "sum of gaps") if isinstance(x, Twins) else when_misled(x)


@_gap_sum_bound(failure_probability=lambda run: 2 * _each_step_and_level(run))
def gap_sum_bound(x: Episodes) -> Iterator[Comparison | Figure]:
    """With probability 1 − 2(K+1)Nδ, the gaps at step h have a sum logarithmic in T."""
    p, sums = Problem.of(x.run), x.so_far("gaps", x.taken(x.run.gaps))[-1]
    if x.final:
        yield at_most(sums, p.gap_sum_bound(), trivial=x.last * x.horizon <= p.gap_sum_bound(), axes="h")
        yield Figure(SPEAKS_FROM, p.threshold(Problem.gap_sum_bound, x.horizon))
        yield Figure("smallest C", p.smallest_constant(sums.max(), 4 * p.gap_min))


@statement(
    "log-delta-step",
    source="Section 6.1",
    formula=r"\text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h(s_h^k, a_h^k) + \frac{16H^2\log\delta}{3} + 2",
    failure_probability=lambda run: math.log(_steps(run)) * run.delta,
)
def printed_log_delta_step(x: Episodes) -> Iterator[Comparison]:
    """With probability 1 − δ log T, the regret is at most twice the sum of gaps plus 16H² log(δ)/3 + 2."""
    return regret_within_gaps(x, 2, 16 * x.horizon**2 * math.log(x.run.delta) / 3 + 2)


@statement(
    "log-delta-step",
    source="Section 6.1",
    formula=r"\text{Regret}(K) \le 2\sum_{k,h} \text{gap}_h(s_h^k, a_h^k) + \frac{16H^2\log(1/\delta)}{3} + 2",
    uses=[regret_from_gaps],
    failure_probability=lambda run: math.ceil(math.log2(_steps(run))) * run.delta,
)
def log_delta_step(x: Episodes) -> Iterator[Comparison]:
    """With probability 1 − δ⌈log₂ T⌉, the regret is at most twice the sum of gaps plus 16H² log(1/δ)/3 + 2."""
    return regret_from_gaps(x)


@statement(
    "summing-steps",
    source=by_agent("Section 6.1", "Appendix B.2"),
    formula=by_agent(
        r"2H \cdot \text{Lemma 6.3} + 2 \le 9 C d^3 H^5 \log(2dT/\delta)\, \iota / \text{gap}_{\min}",
        r"2H \cdot \text{Lemma B.5} + 2 \le 4097 C_\theta^2 d^2 H^5 \log^3(2dT/\delta)\, \iota / \text{gap}_{\min}",
    ),
)
def summing_steps(p: Problem) -> Comparison:
    """If (K+1)δ < 1, twice the bound on the sum of gaps for each step, plus 2, is at most the theorem's first
    term."""
    return at_most(2 * p.horizon * p.gap_sum_bound() + 2, p.leading_term())


@statement(
    "log-delta-slack",
    source=by_agent("Section 6.1", "Appendix B.2"),
    formula=r"2H \cdot \text{the bound on the sum of gaps} + \frac{16H^2\lceil\log(1/\delta)\rceil}{3} + 2 \le "
    r"\text{the theorem's first term} + \frac{16H^2\log\delta}{3}",
)
def log_delta_slack(p: Problem) -> Comparison:
    """If (K+1)δ < 1, what Lemma 6.1 gives at the proof's τ = ⌈log(1/δ)⌉ is within the theorem's bound even
    with the printed log δ. This step is ours: it shows that the sign, and the dropped ceiling, do no harm."""
    proved = 2 * p.horizon * p.gap_sum_bound() + 16 * p.horizon**2 * math.ceil(-math.log(p.delta)) / 3 + 2
    return at_most(proved, p.regret_bound(printed=True))
