"""`linrl inspect`: a model's sizes and values, and what the paper can say about it."""

from __future__ import annotations

import argparse
import json
import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from linrl.text import printable
from properties.cli import options, units

if TYPE_CHECKING:
    from linrl.inspection import Assumption, Inspection

_DESCRIPTION = """\
Print a model's sizes, V* and gap_min in its own reward units, its smallest
feature dimension, the margins of the paper's assumptions, and the number of
episodes from which each bound is below the trivial one."""

_EPILOGUE = """\
examples:
  linrl inspect gym:FrozenLake-v1 --horizon 20
  linrl inspect linear.npz --json

exit status:
  0    the model was read
  2    bad input"""

_VERDICTS = {True: "holds", False: "fails", None: "undecided"}


def register(subparsers: options.Subparsers) -> None:
    """Add this command and its options to `subparsers`."""
    parser = subparsers.add_parser(
        "inspect",
        help="describe a model, and what the theorems say about it",
        description=_DESCRIPTION,
        epilog=_EPILOGUE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("model", metavar="MODEL", help="a model file, or gym:ID for a Gymnasium environment")
    parser.add_argument("--json", action="store_true", help="print one JSON object and nothing else")
    options.add_model_options(parser)


def execute(args: argparse.Namespace) -> int:
    """Run the command with the parsed `args`, and return its exit status."""
    from linrl.inspection import inspect

    imported = options.read(args)
    model = imported.model
    found = inspect(model)
    gap = None if found.gap_min is None else units.difference(imported, found.gap_min)
    gapped = {"source": "Assumption 3.3", "reading": "printed", "holds": gap is not None, "margin": gap}
    result = {
        "format": 1,
        "kind": found.kind,
        "states": model.states,
        "actions": model.actions,
        "horizon": model.horizon,
        "dimension": found.dimension,
        "rank": found.rank,
        "optimal_value": units.value(imported, found.optimal_value),
        "gap_min": gap,
        "reward_scale": imported.reward_scale,
        "reward_offset": imported.reward_offset,
        "assumptions": [gapped, *map(_plain, found.assumptions)],
        "thresholds": list(_thresholds(found, model.horizon)),
        "notes": list(imported.notes),
    }
    print(json.dumps(result) if args.json else printable(_readable(args.model, result)))
    return 0


def _plain(assumption: Assumption) -> dict[str, object]:
    bounds = [asdict(bound) | {"margin": bound.margin} for bound in assumption.bounds]
    return asdict(assumption) | {"bounds": bounds, "holds": assumption.holds, "margin": assumption.margin}


def _thresholds(found: Inspection, horizon: int) -> Iterator[dict[str, object]]:
    """For each bound whose assumptions hold as printed, its K; None if that is beyond floating point."""
    import numpy as np

    from properties.papers.he_zhou_gu_2021.shared.notation import TOTAL_FAILURE, Problem
    from properties.papers.he_zhou_gu_2021.thresholds import upper_bounds

    for assumption in found.assumptions:
        if found.gap_min is None or assumption.reading != "printed" or not assumption.holds:
            continue
        problem = Problem(
            assumption.dimension, horizon, found.gap_min, 1, TOTAL_FAILURE, assumption.weight_bound
        )
        for source, bound, trivial in upper_bounds(problem):
            try:
                with np.errstate(over="raise"):
                    episodes = float(problem.threshold(bound, trivial))
            except (ArithmeticError, ValueError):
                episodes = math.inf
            finite = episodes if math.isfinite(episodes) else None
            yield {"source": source, "dimension": problem.dimension, "episodes": finite}


def _readable(name: str, result: dict[str, Any]) -> str:
    from properties.papers.he_zhou_gu_2021.shared.notation import TOTAL_FAILURE

    gap, dimension = result["gap_min"], "{dimension} (the smallest as a linear MDP is {rank})"
    if result["kind"] == "tabular":
        dimension = "{rank}, the smallest as a linear MDP"
    facts = {
        "model": "{}: {kind}, S={states}, A={actions}, H={horizon}".format(name, **result),
        "dimension": dimension.format(**result),
        "optimal value": f"{result['optimal_value']:.12g} from the start distribution",
        "gap_min": "none" if gap is None else f"{gap:.12g}",
    }
    lines = [f"{name:<15}{value}" for name, value in facts.items()]
    gapped = "fails: every action is optimal" if gap is None else f"holds by {gap:.6g}"
    lines += ["", f"Assumption 3.3 {gapped}"]
    for assumption in result["assumptions"][1:]:
        verdict = _VERDICTS[assumption["holds"]]
        lines.append("{source}, {reading}: {} at d={dimension} for {features}".format(verdict, **assumption))
        for bound in assumption["bounds"]:
            low, high = f"{bound['attained']:.6g}", f"{bound['at_most']:.6g}"
            value = high if low == high else f"{low} to {high}"
            row = "  {quantity:<18}{:<22}limit {limit:<10.6g}margin {margin:.3g}"
            lines.append(row.format(value, **bound))
    if not result["thresholds"]:
        return "\n".join([*lines, "", "No theorem applies, as its assumptions are not met."])
    chance = 1 - TOTAL_FAILURE
    lines += ["", f"Episodes from which each bound beats the trivial one, with probability {chance:g}:"]
    for row in result["thresholds"]:
        episodes = "beyond floating point" if row["episodes"] is None else f"= {row['episodes']:.2g}"
        lines.append(f"  {row['source']:<13}K {episodes} at d={row['dimension']}")
    lines.append("The lower bounds (Theorems 4.6 and 5.4) have no K: they say that some hard model exists.")
    return "\n".join(lines)
