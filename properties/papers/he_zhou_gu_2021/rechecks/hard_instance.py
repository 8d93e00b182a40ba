"""Witnesses about the hard instance and the lower bounds, in rational arithmetic."""

from fractions import Fraction
from itertools import product
from typing import Any

from properties.exact import Witness, dot, rank, read, require

Instance = dict[str, Any]


def strict_gap(witness: Witness) -> str:
    """Confirm that the action which `witness` names loses no more than 2Δ."""
    x, at = _instance(witness), witness["violation"]["at"]
    step, state, action = at["h"], at["s"], _actions(x)[at["a"]]
    best = tuple(x["signs"][step])
    require(
        step < x["horizon"] - 1 and state < x["horizon"] and action != best, "the claim exempts this case"
    )
    values, actions = [Fraction(0)] * (x["horizon"] + 2), _actions(x)
    for h in range(x["horizon"] - 1, step, -1):
        values = [max(dot(_row(x, h, s, a), values) for a in actions) for s in range(len(values))]
        values[-1] += 1  # only the goal pays
    loss = dot(_row(x, step, state, best), values) - dot(_row(x, step, state, action), values)
    require(loss <= 2 * x["delta"], "the action loses more than 2Δ")
    return f"In rational arithmetic the action loses exactly {loss / x['delta']}Δ, which is not more than 2Δ."


def parameter(witness: Witness) -> str:
    """Confirm that an action of the instance in `witness` does not have d entries."""
    x = _instance(witness)
    entries = len(_actions(x)[0])
    require(entries == witness["violation"]["left"] != x["dimension"], "an action has another length")
    return f"By counting, d = {x['dimension']} but an action has length {entries}."


def linear(witness: Witness) -> str:
    """Confirm that the P_h which `witness` names has a rank above d."""
    x, step = _instance(witness), witness["violation"]["at"]["h"]
    found = rank([_row(x, step, s, a) for s in range(x["horizon"] + 2) for a in _actions(x)])
    require(found > x["dimension"], f"the rank is only {found}")
    return f"By elimination in rational arithmetic P_h has rank {found}, above d = {x['dimension']}."


def lower_bound(witness: Witness) -> str:
    """Confirm that at the sizes of `witness` the lower bound is above KH, which no regret exceeds."""
    x = read(witness["instance"])
    horizon, d, gap = x["horizon"], x["dimension"], x["gap"]
    # At the boundary, gap_min is a float that may have been rounded upward.
    gap_limit = Fraction(1, 3 * d * horizon)
    require(horizon >= 3 and 0 < gap <= gap_limit * (1 + Fraction(1, 2**52)), "the hypotheses are not met")
    most, bound = x["episodes"] * horizon, horizon * (d - 1) / (640 * gap)
    require(most < bound, "the bound does not exceed KH")
    return f"In rational arithmetic the bound, about {float(bound):.6g}, exceeds KH = {most}."


def quoted_lower_bound(witness: Witness) -> str:
    """Confirm that at the sizes of `witness` there is no regret, but the quoted bound is positive."""
    x = read(witness["instance"])
    horizon, episodes, delta = x["horizon"], x["episodes"], x["gap"] / 2
    require(len(_actions(x)) == 1, "there is more than one action, so the regret need not be 0")
    require(horizon >= 3 and delta > 0 and 2 * episodes >= horizon, "the hypotheses are not met")
    learnt = 2 * episodes * delta**2 * horizon
    require(learnt < 1, "the bound is not positive")
    return (
        "By counting, d = 1 leaves one action and no regret. In rational arithmetic 2KΔ²/δ, about "
        f"{float(learnt):.6g}, is below 1, so the bound is positive."
    )


def _instance(witness: Witness) -> Instance:
    x: Instance = read(witness["instance"])
    require(0 < (x["dimension"] - 1) * x["delta"] <= Fraction(1, x["horizon"]), "Δ gives no probabilities")
    return x


def _actions(x: Instance) -> list[tuple[int, ...]]:
    return list(product((-1, 1), repeat=x["dimension"] - 1))


def _row(x: Instance, step: int, state: int, action: tuple[int, ...]) -> list[Fraction]:
    """P_h(· | s, a). The goal is the last state."""
    row = [Fraction(0)] * (x["horizon"] + 2)
    if state >= x["horizon"]:
        row[state] = Fraction(1)
    else:
        agreement = sum(sign * entry for sign, entry in zip(x["signs"][step], action, strict=True))
        row[-1] = Fraction(1, x["horizon"]) + x["delta"] * agreement
        row[state + 1] = 1 - row[-1]
    return row
