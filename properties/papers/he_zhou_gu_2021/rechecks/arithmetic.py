"""Statements that involve no history: (3.1), the peelings, and the arithmetic of the upper bounds."""

from typing import Any

from properties.exact import IN_INTERVALS, ExactSides, Interval, Witness, enclose, log, read, require, show

from .model import ExactModel

CONSTANT = 60_000
"""The C at which the audit tests "there exists a constant C"."""


def bellman_optimality(witness: Witness) -> str:
    """Confirm a `witness` against the second line of (3.1), whose right side is Q^π."""
    instance, (h, s, a) = read(witness["instance"]), _cell(witness)
    model = ExactModel(instance["model"])
    q_policy = model.q_values(lambda h, s: instance["actions"][h][s])
    sides = ExactSides("Q*", model.q_star[h][s][a], "r + PV^π", q_policy[h][s][a])
    return f"In exact arithmetic, {sides.refutation()}."


def peeling(witness: Witness) -> str:
    """Confirm a `witness` against Appendix C.2: a gap of at least 2^N gap_min, where the intervals end."""
    model, (h, s, a) = ExactModel(read(witness["instance"])), _cell(witness)
    count = _ceiling_of_log(model.horizon / model.gap_min)
    gap, top = model.gaps[h][s][a], 2**count * model.gap_min
    require(gap >= top, f"the statement holds here: the gap {show(gap)} is below {show(top)}")
    return (
        f"In exact arithmetic, gap_min = {show(model.gap_min)}, so N = {count} and the intervals stop short "
        f"of {show(top)}; but there is a gap of {show(gap)}."
    )


def regret_peeling(witness: Witness) -> str:
    """Confirm a `witness` against Appendix C.1: a T that ⌈log T⌉ doubling intervals do not reach."""
    steps = witness["instance"]
    sides = ExactSides("T", steps, "2^⌈ln T⌉", 2 ** _ceiling_of_log(steps))
    return f"In exact arithmetic, {sides.refutation()}."


def count_bound(witness: Witness) -> str:
    """Confirm that the bound of Lemma 6.2 or B.4 is negative at the level n that `witness` names."""
    run, n = read(witness["instance"]), int(witness["violation"]["label"].removeprefix("n="))
    model = ExactModel(run["model"])
    sizes = {"dimension": model.dimension, "horizon": model.horizon, "weight_bound": model.weight_bound}
    x = _scale(run | sizes) / enclose(4**n * model.gap_min**2)
    sides = ExactSides("the least possible count", 0, "x log x", x * log(x))
    allowed = witness["trials"]["allowed"]
    require(allowed < 1, "the lemma allows every run to fail")
    return (
        f"{IN_INTERVALS}, {sides.refutation()} at n = {n}, so the lemma fails with probability 1 > the "
        f"{show(allowed)} allowed."
    )


def summing_levels(witness: Witness) -> str:
    """Confirm a `witness` against the last inequality of Appendix C.2, with N = ⌊log₂(H/gap_min)⌋ + 1."""
    p = read(witness["instance"])
    scale, gap = _scale(p), enclose(p["gap_min"])
    levels = range(1, int(p["horizon"] / p["gap_min"]).bit_length() + 1)
    total = sum(4 * scale / (2**i * gap) * log(scale / (4 ** (i - 1) * gap**2)) for i in levels)
    last_line = 4 * scale / gap**2 * log(scale / gap**2)
    sides = ExactSides(f"the sum over i ≤ {len(levels)}", total, "the last line", last_line)
    return f"{IN_INTERVALS}, {sides.refutation()}."


def summing_steps(witness: Witness) -> str:
    """Confirm a `witness` against the last inequality of Appendix B.2, without the terms in log δ."""
    p = read(witness["instance"])
    gap, cubed, plain = enclose(p["gap_min"]), _scale(p), _scale(p, power=1)
    lemma = 2048 * cubed / (512 * gap) * log(cubed / gap**2)
    last_line = 4097 * plain / (512 * gap) * log(plain / gap**2)
    sides = ExactSides("2H × Lemma B.5's bound + 2", 2 * p["horizon"] * lemma + 2, "the last line", last_line)
    return f"{IN_INTERVALS}, {sides.refutation()}."


def _scale(p: dict[str, Any], power: int = 3) -> Interval:
    """C d³ H⁴ log(2dT/δ); or, where there is a C_θ, 512 C_θ² d² H⁴ log^power(2dT/δ)."""
    d, horizon = p["dimension"], p["horizon"]
    logarithm = log(2 * d * p["episodes"] * horizon / p["delta"])
    if p["weight_bound"] is None:
        return CONSTANT * d**3 * horizon**4 * logarithm
    return 512 * enclose(p["weight_bound"]) ** 2 * d**2 * horizon**4 * logarithm**power


def _ceiling_of_log(x: Any) -> int:
    count = log(x).ceil().unique_fmpz()
    require(count is not None, f"ln {show(x)} is too near a whole number")
    return int(count)


def _cell(witness: Witness) -> tuple[int, int, int]:
    at = witness["violation"]["at"]
    return at["h"], at["s"], at["a"]
