"""`linrl inspect`: a model's sizes and values, and what the paper can say about it."""

from __future__ import annotations

import argparse
import json
import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from linrl.text import printable
from properties.cli import options, units

if TYPE_CHECKING:
    from linrl.files import Imported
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


class _Threshold(NamedTuple):
    """The K from which the bound of `source` beats the trivial one. None if that is beyond floating point."""

    source: str
    dimension: int
    episodes: float | None


class _Description(NamedTuple):
    """What is printed. `optimal_value` and `gap` are in the model's own reward units."""

    imported: Imported
    found: Inspection
    optimal_value: float
    gap: float | None
    thresholds: list[_Threshold]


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
    found = inspect(imported.model)
    gap = None if found.gap_min is None else units.difference(imported, found.gap_min)
    value = units.value(imported, found.optimal_value)
    description = _Description(imported, found, value, gap, list(_thresholds(found, imported.model.horizon)))
    print(_json(description) if args.json else printable(_readable(args.model, description)))
    return 0


def _json(description: _Description) -> str:
    imported, found, optimal_value, gap, thresholds = description
    model = imported.model
    gapped = {"source": "Assumption 3.3", "reading": "printed", "holds": gap is not None, "margin": gap}
    result = {
        "format": 1,
        "kind": found.kind,
        "states": model.states,
        "actions": model.actions,
        "horizon": model.horizon,
        "dimension": found.dimension,
        "rank": found.rank,
        "optimal_value": optimal_value,
        "gap_min": gap,
        "reward_scale": imported.reward_scale,
        "reward_offset": imported.reward_offset,
        "assumptions": [gapped, *map(_plain, found.assumptions)],
        "thresholds": [threshold._asdict() for threshold in thresholds],
        "notes": list(imported.notes),
    }
    return json.dumps(result)


def _plain(assumption: Assumption) -> dict[str, object]:
    bounds = [asdict(bound) | {"margin": bound.margin} for bound in assumption.bounds]
    return asdict(assumption) | {"bounds": bounds, "holds": assumption.holds, "margin": assumption.margin}


def _thresholds(found: Inspection, horizon: int) -> Iterator[_Threshold]:
    """For each bound whose assumptions hold as printed, its K."""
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
            yield _Threshold(source, problem.dimension, episodes if math.isfinite(episodes) else None)


def _readable(name: str, description: _Description) -> str:
    from properties.papers.he_zhou_gu_2021.shared.notation import TOTAL_FAILURE

    imported, found, optimal_value, gap, thresholds = description
    model = imported.model
    dimension = f"{found.dimension} (the smallest as a linear MDP is {found.rank})"
    if found.kind == "tabular":
        dimension = f"{found.rank}, the smallest as a linear MDP"
    facts = {
        "model": f"{name}: {found.kind}, S={model.states}, A={model.actions}, H={model.horizon}",
        "dimension": dimension,
        "optimal value": f"{optimal_value:.12g} from the start distribution",
        "gap_min": "none" if gap is None else f"{gap:.12g}",
    }
    lines = [f"{name:<15}{value}" for name, value in facts.items()]
    gapped = "fails: every action is optimal" if gap is None else f"holds by {gap:.6g}"
    lines += ["", f"Assumption 3.3 {gapped}"]
    for each in found.assumptions:
        verdict = _VERDICTS[each.holds]
        lines.append(f"{each.source}, {each.reading}: {verdict} at d={each.dimension} for {each.features}")
        for bound in each.bounds:
            low, high = f"{bound.attained:.6g}", f"{bound.at_most:.6g}"
            value = high if low == high else f"{low} to {high}"
            lines.append(
                f"  {bound.quantity:<18}{value:<22}limit {bound.limit:<10.6g}margin {bound.margin:.3g}"
            )
    if not thresholds:
        return "\n".join([*lines, "", "No theorem applies, as its assumptions are not met."])
    chance = 1 - TOTAL_FAILURE
    lines += ["", f"Episodes from which each bound beats the trivial one, with probability {chance:g}:"]
    for row in thresholds:
        episodes = "beyond floating point" if row.episodes is None else f"= {row.episodes:.2g}"
        lines.append(f"  {row.source:<13}K {episodes} at d={row.dimension}")
    lines.append("The lower bounds (Theorems 4.6 and 5.4) have no K: they say that some hard model exists.")
    return "\n".join(lines)
