"""The arguments of ../../theorem-4.4.md, rechecked by putting their models through Algorithm 1 itself."""

from fractions import Fraction
from typing import Any

from .algorithms import Episode, ExactPlan, ExactRun
from .exact import ExactSides, Witness, enclose, log, read, require, show, sqrt
from .histories import chance_of, forced

ARGUED = "An argument in interval arithmetic, not a simulation"
PIECES = 64
"""The counts that a phase goes through are covered by this many intervals."""


def twins(witness: Witness) -> str:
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
    x, half, quarter = read(witness["instance"]), Fraction(1, 2), Fraction(1, 4)
    n, (s, z, g, u) = x["repeats"], range(4)
    features = [[[1, 0, 0], [0, 1, 0]], [[0, 1, 0]] * 2, [[0, 0, 1]] * 2, [[quarter, 0, 3 * quarter]] * 2]
    measures = [[[0, 0, 1, 0], [0, 1, 0, 0], [0, half, half, 0]], [[0, 1, 0, 0]] * 3]
    run = _run(x, 4 * n, features, measures, [[1, 0, 0], [0, 0, 1]], [quarter] * 4, "repaired")
    first = ExactPlan(run)
    past = [Episode(first, path, [0, 0], n) for path in ([z, z, z], [g, g, z], [u, z, z])]
    wrong = Episode(first, [s, z, z], [1, 0])
    require(
        all(chance_of(Episode(first, e.states, e.actions)) for e in [*past, wrong]), "a path is impossible"
    )
    for piece in range(PIECES):
        low, high = (enclose(Fraction(n * end, PIECES)) for end in (piece, piece + 1))
        plan = ExactPlan(run, [*past, Episode(first, wrong.states, wrong.actions, low.union(high))])
        require(plan.greedy(0, s) == [1], "the agent is not shown to keep to the worse action")
    require(run.model.gap_min == run.model.horizon, "the lemma allows some histories to fail")
    sides, _ = _statement(witness["claim"], run, x["constant"], wrong, n)
    return (
        f"{ARGUED}: the measures are non-negative and gap_min = H, so no failure is allowed. But on a "
        f"history of positive probability, {sides.refutation()}."
    )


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
    ceiling = sqrt(-2 * count * h**3 * log(delta)) + 2 * h * run.beta(k) * sqrt(
        2 * count * d * log(count + 1)
    )
    name, value, bound, allowed = {
        "count-constraint": ("gap_min K′", count * model.gap_min, ceiling, per_level),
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
