"""The arguments of ../theorem-4.4.md, rechecked by putting their models through Algorithm 1 itself."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from properties.exact import ExactSides, Interval, Witness, enclose, log, read, require, show, sqrt

from .algorithms import Episode, ExactPlan, ExactRun
from .histories import chance_of, forced

ARGUED = "An argument in interval arithmetic, not a simulation"
PIECES = 64
"""The counts that a phase goes through are covered by this many intervals."""


def twins(witness: Witness) -> str:
    """Confirm a `witness` whose instance is `Twins`: every episode takes the worse of two close actions."""
    x = read(witness["instance"])
    e, count = Fraction(x["epsilon"]), x["episodes"]
    features = [[[1, 0, 0], [1 - e, e, 0]], [[0, 0, 1]] * 2]
    measures = [[1, 0], [1 - 1 / e, 1 / e], [0, 1]]
    run = _run(x, count, features, [measures] * 2, [[0, 0, 1]] * 2, [1, 0], "printed")
    last = forced(run, count)
    require(last is not None, "the agent is not shown to keep to the first action")
    assert last is not None
    sides, allowed = _statement(witness["claim"], run, x["constant"], last, count)
    require(allowed < 1, "the statement allows every run to fail")
    return (
        f"{ARGUED}: the model meets Assumption 4.1 as printed, and with ties to the first action every "
        f"episode takes it. So {sides.refutation()} with probability 1 > the {show(allowed)} allowed."
    )


def misled(witness: Witness) -> str:
    """Confirm a `witness` whose instance is `Misled`: on one history, a phase takes the worse action."""
    x, half, quarter = read(witness["instance"]), Fraction(1, 2), Fraction(1, 4)
    n, (s, z, g, u) = x["repeats"], range(4)
    features = [[[1, 0, 0], [0, 1, 0]], [[0, 1, 0]] * 2, [[0, 0, 1]] * 2, [[quarter, 0, 3 * quarter]] * 2]
    measures = [[[0, 0, 1, 0], [0, 1, 0, 0], [0, half, half, 0]], [[0, 1, 0, 0]] * 3]
    run = _run(x, 4 * n, features, measures, [[1, 0, 0], [0, 0, 1]], [quarter] * 4, "repaired")
    wrong = Episode(ExactPlan(run), [s, z, z], [1, 0])
    _last_phase([[z, z, z], [g, g, z], [u, z, z]], wrong, n)
    require(run.model.gap_min == run.model.horizon, "the lemma allows some histories to fail")
    sides, _ = _statement(witness["claim"], run, x["constant"], wrong, n)
    return (
        f"{ARGUED}: the measures are non-negative and gap_min = H, so no failure is allowed. But on a "
        f"history of positive probability, {sides.refutation()}."
    )


def pooled(witness: Witness) -> str:
    """Confirm a `witness` whose instance is `Pooled`: a whole phase overestimates the worse action."""
    x = read(witness["instance"])
    n, (s, z, g, a), quarter = x["repeats"], range(4), Fraction(1, 4)
    features = [
        [[1, 0, 0], [0, 0, 1]],
        [[1, 0, 0]] * 2,
        [[0, 0, 1]] * 2,
        [[1 - Fraction(1, n), Fraction(1, n), 0]] * 2,
    ]
    measures = [[[0, 1, 0, 0], [0, 1 - n, n, 0], [0, 1, 0, 0]], [[0, 1, 0, 0]] * 3]
    run = _run(x, 3 * n, features, measures, [[0, 0, quarter], [0, 0, 1]], [quarter] * 4, "printed")
    wrong, model = Episode(ExactPlan(run), [s, z, z], [0, 0]), run.model
    require(all(1 in model.p[h][t][b] for h, t, b in model.cells), "a transition is left to chance")
    require(wrong.taken(model.gaps, 0) >= model.gap_min, "the action is optimal")
    values = _last_phase([[g, z, z], [a, g, z]], wrong, n)
    least = n * (sum(q.lower() for q in values) / PIECES - enclose(wrong.taken(model.q_star, 0)))
    sides = ExactSides("a lower bound on Σ(Q^k − Q^π)", least, "the bound", _ceiling(run, n))
    allowed = (run.episodes + 1) * run.delta
    require(allowed < 1, "the statement allows every run to fail")
    return (
        f"{ARGUED}: the model meets Assumption 4.1 as printed, and for one sequence of initial states "
        f"{sides.refutation()} with probability 1 > the {show(allowed)} allowed."
    )


def _last_phase(paths: list[list[int]], wrong: Episode, n: int) -> list[Interval]:
    """After n episodes on each path, the next n are all `wrong`. Returns its first Q^k in each piece."""
    past = [Episode(wrong.plan, path, [0, 0]) for path in paths]
    require(all(map(chance_of, [*past, wrong])), "a path is impossible")
    past, values = [replace(episode, repeats=n) for episode in past], []
    for piece in range(PIECES):
        low, high = (enclose(Fraction(n * end, PIECES)) for end in (piece, piece + 1))
        plan = ExactPlan(wrong.plan.run, [*past, replace(wrong, repeats=low.union(high))])
        kept = plan.greedy(0, wrong.states[0]) == [wrong.actions[0]]
        require(kept, "the agent is not shown to keep to the worse action")
        values.append(wrong.taken(plan.q, 0))
    return values


def _ceiling(run: ExactRun, count: int) -> Interval:
    """The right side of (6.10) and (6.11) at K′ = `count`."""
    d, h, beta = run.model.dimension, run.model.horizon, run.beta(run.episodes)
    return sqrt(-2 * count * h**3 * log(run.delta)) + 2 * h * beta * sqrt(2 * count * d * log(count + 1))


def _run(
    x: dict[str, Any], episodes: int, phi: Any, theta: Any, mu: Any, start: Any, measure_bound: str
) -> ExactRun:
    model = {"features": phi, "measures": theta, "reward_weights": mu, "start": start}
    fields = {name: _fractions(value) for name, value in model.items()} | {"measure_bound": measure_bound}
    papers = {"beta": None, "ridge": None, "clip": True}
    return ExactRun({"model": fields, "episodes": episodes, "delta": x["delta"], **papers})


def _fractions(x: Any) -> Any:
    return [_fractions(item) for item in x] if isinstance(x, list) else Fraction(x)


def _statement(
    claim: str, run: ExactRun, constant: Any, wrong: Episode, count: int
) -> tuple[ExactSides, Any]:
    """The sides after `count` episodes like `wrong`, at the first step and n = 0, and the failures allowed.

    The paper's other slips are read in its favour: log(1/δ) in the last term, and peeling in base 2.
    """
    model, k, delta = run.model, run.episodes, run.delta
    d, h, gap, lost = model.dimension, model.horizon, enclose(model.gap_min), wrong.taken(model.gaps, 0)
    require(lost >= model.gap_min, "the action is optimal")
    scale = enclose(constant) * d**3 * h**4 * log(2 * d * k * h / delta)
    iota, per_level = log(scale / gap**2), (k + 1) * delta
    per_step = 2 * int(h / model.gap_min).bit_length() * per_level
    name, value, bound, allowed = {
        "count-constraint": ("gap_min K′", count * model.gap_min, _ceiling(run, count), per_level),
        "count-bound": ("K′", count, scale * iota / gap**2, per_level),
        "gap-sum-bound": ("the sum of gaps", count * lost, 4 * scale * iota / gap, per_step),
        "regret-bound": (
            "Regret(K)",
            count * lost,
            9 * h * scale * iota / gap - 16 * h**2 * log(delta) / 3,
            h * per_step + (k * h - 1).bit_length() * delta,
        ),
    }[claim]
    return ExactSides(name, value, "the bound", bound), allowed
