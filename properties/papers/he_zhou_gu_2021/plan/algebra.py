"""The domains on which statements are proved.

Each covers the `whole` of its statement, or a `part`: fixed sizes, or one step of an argument.
"""

import math
from dataclasses import replace
from functools import partial
from typing import Any

from properties.harness import Comparison, Neighbour, Setting, at_most
from properties.harness.compare.mistakes import items
from properties.harness.declare.claim import Claim
from properties.harness.declare.setting import Reading, Scope
from properties.strategies import integers, reals

from .. import LSVI, VTR
from ..bounds import Problem
from ..quantities.subsequences import largest_count
from ..quantities.symbolic import entries
from ..statements import algebra
from ..statements import algebra_steps as steps

EFFORT = 0.05
SIZE, FROM_1, FROM_0, UNIT, REAL = integers(1), reals(1), reals(0), reals(0, 1), reals()


def domain(
    scope: Scope,
    name: str,
    hypotheses: str,
    parameters: dict[str, Any],
    agent: str | None = None,
    reading: Reading = "printed",
) -> Setting:
    return Setting(parameters, name, hypotheses, agent, reading, effort=EFFORT, scope=scope)  # type: ignore[arg-type]


whole, part = partial(domain, "whole"), partial(domain, "part")


def scaled(x: dict[str, Any], name: str, factor: float) -> dict[str, Any]:
    return x | {name: x[name] * factor}


def loosened(claim: Claim, setting: Setting, name: str, factor: float) -> Claim:
    """The claim in the setting, with a neighbour that assumes a few per cent less."""

    def variant(**x: Any) -> list[Comparison]:
        said, looser = (list[Any](items(claim(**values))) for values in (x, scaled(x, name, factor)))
        return [replace(c, given=other.given) for c, other in zip(said, looser, strict=True)]

    return claim.over(
        setting,
        neighbour=Neighbour(f"the hypothesis with {factor} × `{name}`", variant=variant),
        effort=2 * EFFORT,
    )


def with_constant(constant: float) -> Neighbour:
    """The whole step with another constant, at the sizes that need the largest."""

    def variant(episodes: float, rarity: float, weight_bound: float | None, **_: float) -> Comparison:
        p = Problem(1, 1, 1, episodes, 1 / (episodes + 1) / rarity, None if weight_bound is None else 1)
        x = p.scale / p.constant * constant
        return at_most(math.floor(largest_count(p, 0)), x * math.log(x))

    return Neighbour(f"the constant {constant:,}, at d = H = gap_min = 1", variant=variant)


ANY_SIZES = "Every d, H and K from 1, and every gap_min in (0, H]"
PROBLEM = {"d": SIZE, "horizon": SIZE, "episodes": FROM_1, "rarity": FROM_1, "ratio": FROM_1, "x": FROM_1}
LSVI_PROBLEM, VTR_PROBLEM = PROBLEM | {"weight_bound": None}, PROBLEM | {"weight_bound": FROM_1}
C_THETA = "C_θ ≥ 1, which Assumption 5.1 forces"
CHAIN = (
    "It is proved as a chain of inequalities, and the tightness is that of the tightest link. Every link is "
    "machine-checked, but substituting one into the next is not."
)
LOGS = entries("log", FROM_0, 4)
COUNT = {"count": integers(0)} | LOGS | entries("term", REAL, 2)
ANY_COUNT = (
    "Every d, H and K from 1, every K′ from 0 and every 2ⁿ gap_min in (0, H], which covers the levels n < N; "
    "δ in (0, 1/(K+1)], beyond which the lemma says nothing"
)
LOWER = {"horizon": integers(3), "d": SIZE, "ratio": FROM_1}
LOWER_SIZES = "Every H ≥ 3, every d ≥ 1 and every gap_min in (0, 1/(3dH)]."
TWO_STATES = part(
    "fixed sizes S = A = 2, H = 3",
    "Every MDP with two states, two actions and three steps, and every deterministic policy, whose action is "
    "listed first.",
    entries("r", UNIT, 3, 2, 2) | entries("p", UNIT, 3, 2, 2),
)
LEVELS = part(
    "one step of an induction on N",
    "From n levels to n + 1, for any real 2ⁿ ≥ 1, any gap_min and any x₀ ≥ 1.",
    {"x": FROM_1, "gap": FROM_0, "power": FROM_1, "so_far": REAL},
)
BACKUP = {"horizon": SIZE, "r": UNIT, "p": UNIT, "error": REAL, "bonus": FROM_0} | entries("v", REAL, 2)
PLANE = entries("diagonal", FROM_1, 2) | {"corner": REAL} | entries("phi", REAL, 2)

RESTATED = [
    algebra.failure_cost.over(
        [
            whole(
                "all sizes",
                "Every H and K from 1, and every gap_min in (0, H], with the failure probability as printed.",
                {"horizon": SIZE, "episodes": FROM_1, "ratio": FROM_1},
                agent,
            )
            for agent in (LSVI, VTR)
        ]
    ),
    steps.one_step_decomposition.over(TWO_STATES),
    steps.regret_decomposition.over(TWO_STATES),
    algebra.summing_steps.over(
        [
            whole("all sizes", f"{ANY_SIZES}; δ in (0, 1/(K+1)]; C = 60,000. {CHAIN}", LSVI_PROBLEM, LSVI),
            whole(
                "all sizes",
                f"{ANY_SIZES}; δ in (0, 1/(K+1)]; {C_THETA}. {CHAIN}",
                VTR_PROBLEM,
                VTR,
                "repaired",
            ),
        ]
    ),
    steps.optimism.over(
        part(
            "fixed sizes S = 2, one step",
            "One step of the induction, for an action with two next states, for any H and any "
            "bonus. Q^k is capped at H. That the error is within the bonus is assumed.",
            BACKUP | entries("optimal", FROM_0, 2),
            LSVI,
            "repaired",
        ),
    ),
    steps.potential_step.over(
        part(
            "fixed sizes d = 2, one step",
            "One term of the sum, for every 2 × 2 matrix Λ ⪰ I. Adding the terms and bounding the last "
            "determinant are not covered.",
            PLANE | {"square": UNIT},
            LSVI,
            "repaired",
        ),
        neighbour=Neighbour("squared widths up to 2.6", alter=lambda x: scaled(x, "square", 2.6)),
    ),
    steps.overestimate_floor.over(
        part(
            "fixed sizes A = 3, one episode",
            "One term of the sum, at a state with three actions, for any values. Optimism is assumed.",
            {"own": REAL, "threshold": FROM_0} | entries("q", REAL, 3) | entries("optimal", REAL, 3),
            LSVI,
        ),
    ),
    loosened(
        steps.overestimate_recursion,
        part(
            "fixed sizes S = 2",
            "Two next states, any H and any values, with the cap at H. That the error is within the bonus is "
            "assumed.",
            BACKUP | entries("own", FROM_0, 2),
            LSVI,
            "repaired",
        ),
        "bonus",
        1.05,
    ),
    loosened(
        steps.bonus_sum,
        part(
            "one step of an induction on K′",
            "The first inequality, for every K′ and all widths, from K′ to K′ + 1. The second is Lemma 6.6.",
            {"count": integers(0), "total": FROM_0, "squares": FROM_0, "width": FROM_0},
            LSVI,
        ),
        "total",
        0.95,
    ),
    algebra.solving_for_count.over(
        [
            whole(
                "all sizes", f"{ANY_COUNT}; C = 60,000. {CHAIN}", LSVI_PROBLEM | COUNT, LSVI, "repaired"
            ).but(neighbour=with_constant(57_000)),
            whole("all sizes", f"{ANY_COUNT}; {C_THETA}. {CHAIN}", VTR_PROBLEM | COUNT, VTR, "repaired").but(
                neighbour=with_constant(160)
            ),
        ]
    ),
    steps.gap_chain.over(
        part(
            "one step, given the next values",
            "Every H ≥ 3, d ≥ 2, Δ ≥ 0 and number of wrong signs, for any next values of which the goal's is "
            "the larger.",
            {"horizon": integers(3), "d": integers(2), "wrong": SIZE, "delta": FROM_0}
            | {"goal": FROM_0, "onward": FROM_0},
        )
    ),
    steps.weak_gap.over(
        [
            part(
                f"fixed sizes H = {horizon}",
                f"H = {horizon}, with any d and any Δ for which 3(d−1)Δ ≤ 1/H: `edge` is (d−1)Δ, and `lost` is "
                "⟨μ_h, a* − a⟩, anywhere from 2Δ to 2(d−1)Δ.",
                {"horizon": horizon} | dict.fromkeys(("edge", "delta", "lost"), reals(0, 1 / horizon)),
                reading="repaired",
            )
            for horizon in (3, 5, 7)
        ]
    ),
    algebra.side_conditions.over(
        whole("all sizes", LOWER_SIZES, LOWER),
        neighbour=Neighbour("gap_min up to 1.55/(3dH)", alter=lambda x: scaled(x, "ratio", 1 / 1.55)),
    ),
    algebra.substitution.over(whole("all sizes", LOWER_SIZES, LOWER | {"rounding": UNIT})),
    loosened(
        steps.gap_variance,
        part(
            "fixed sizes, three outcomes",
            "Any H², here `most`, and any law of the sum of gaps that has at most three values in [0, H²].",
            {"most": FROM_1} | entries("sum", FROM_0, 3) | entries("p", UNIT, 2),
        ),
        "most",
        1.05,
    ),
    loosened(
        steps.peeled_gap,
        part(
            "fixed sizes N ≤ 10, one episode",
            "One term of the sum, for each N up to 10, any gap_min, and any gap up to 2^N gap_min.",
            {"levels": 10} | dict.fromkeys(("least", "gap", "short"), FROM_0),
            LSVI,
            "repaired",
        ),
        "short",
        1.05,
    ),
    algebra.summing_levels.over(
        [replace(LEVELS, agent=LSVI, reading="repaired"), replace(LEVELS, agent=VTR)]
    ),
    algebra.radius_covers_bound.over(
        whole(
            "all sizes",
            f"Every d, H and k from 1; δ in (0, 1]; {C_THETA}. {CHAIN}",
            {
                "d": SIZE,
                "horizon": SIZE,
                "k": FROM_1,
                "rarity": FROM_1,
                "weight_bound": FROM_1,
                "inner": FROM_0,
            }
            | LOGS,
            VTR,
        )
    ),
    steps.linear_expectation.over(
        part(
            "fixed sizes S = d = 3",
            "Three next states and three features, with any entries.",
            entries("phi", REAL, 3, 3) | entries("theta", REAL, 3) | entries("v", REAL, 3),
            VTR,
        )
    ),
    steps.cauchy_schwarz.over(
        part(
            "fixed sizes d = 2",
            "Every 2 × 2 matrix Σ ⪰ I, and any φ_V, error and β.",
            PLANE | entries("error", REAL, 2) | {"beta": FROM_0},
            VTR,
            "repaired",
        ),
    ),
    loosened(
        steps.value_sandwich,
        part(
            "one step, from (D.3) and (D.4)",
            "Any H, bonus and non-negative backup. The expansion (D.3) and the bound (D.4) are assumed.",
            {"horizon": SIZE, "backup": FROM_0, "error": REAL, "bonus": FROM_0},
            VTR,
            "repaired",
        ),
        "bonus",
        1.05,
    ),
]

INVERTING_FREEDMAN = [
    loosened(
        algebra.peeled_deviation,
        whole(
            "all sizes",
            "Every H ≥ 1, τ ≥ 0 and regret, and any real 2ⁱ ≥ 2.",
            {"horizon": SIZE, "tau": FROM_0, "top": reals(2), "regret": FROM_0},
        ),
        "regret",
        1.05,
    ),
    algebra.freedman_inversion.over(
        whole("all sizes", "Every v, M and τ from 0.", dict.fromkeys(("variance", "largest", "tau"), FROM_0)),
        neighbour=Neighbour(
            "the deviation √(2vτ) + Mτ/3", variant=partial(algebra.freedman_inversion.function, thirds=1)
        ),
    ),
    loosened(
        algebra.root_inequality,
        whole("all reals", "Every x ≥ 0, and all real a and b.", {"x": FROM_0, "a": REAL, "b": REAL}),
        "a",
        1.05,
    ),
    loosened(
        algebra.solving_for_regret,
        whole(
            "all sizes",
            "Every H ≥ 1, and every τ, regret and sum of gaps from 0.",
            {"horizon": SIZE} | dict.fromkeys(("tau", "regret", "gaps"), FROM_0),
        ),
        "tau",
        1.05,
    ),
]
