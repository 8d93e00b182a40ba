"""Run every seeded fault against each check, and every correct variant for false alarms.

python benchmarks/faults.py [--seed N] [--workers N] [--out DIR]
"""

import argparse
import json
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

from linrl.agents import Task, make_task
from linrl.files.atomic import write_atomically
from linrl.planning import optimal_values
from properties.agent_checks.conformance.playing import Breakage
from properties.agent_checks.conformance.request import CheckRequest
from properties.agent_checks.conformance.runner import Runner
from properties.agent_checks.conformance.scenarios import Scenario
from properties.agent_checks.diagnosis.wording import Diagnosis
from properties.harness.search import draw
from properties.strategies import linear_mdps, mixture_mdps
from tests.seeded import FAULTS, VARIANTS
from tests.seeded.base import Learner
from tests.seeded.bench import examine

CHECKS = ("conformance", "greedy-actions", "lemmas-only", "naive")
NAIVE_MODELS, NAIVE_EPISODES = 24, 200

Row = dict[str, Any]


class AtPaperConstants(Scenario):
    """The λ and β of Theorem 4.4 or 5.2, in place of the scenario's own."""

    def task(self, seed: int) -> Task:
        return make_task(self.model, self.algorithm.name, self.episodes, seed=seed)


@cache
def naive_scenarios(algorithm: str, seed: int) -> list[Scenario]:
    models = draw((linear_mdps if algorithm == "lsvi-ucb" else mixture_mdps)(), NAIVE_MODELS, seed)
    return [AtPaperConstants(model, NAIVE_EPISODES, 1, 1, seed=i) for i, model in enumerate(models)]


def fails_naive_test(agent: type[Learner], seed: int) -> bool:
    """Whether Q^k is ever below Q* at the paper's constants. A crash counts too."""
    runner = Runner(agent, timeout=600)
    try:
        for scenario in naive_scenarios(agent.algorithm, seed):
            played = runner.play(scenario)
            if isinstance(played, Breakage) or (played.q < optimal_values(scenario.model).q - 1e-6).any():
                return True
        return False
    finally:
        runner.stop()


def heading(agent: type[Learner]) -> Row:
    return {"name": agent.__name__, "algorithm": agent.algorithm, "description": agent.__doc__}


def fault_row(seed: int, agent: type[Learner]) -> Row:
    """Conformance is all of the default check, of which greedy actions are a part."""
    found, lemmas = (examine(agent, lemmas_only=mode, seed=seed) for mode in (False, True))
    greedy = found.failure and found.failure.criterion == "greedy-actions"
    caught = map(bool, (found.failure, greedy, lemmas.failure, fails_naive_test(agent, seed)))
    diagnosis = found.diagnosis or Diagnosis("", named=False)
    told = {"diagnosis": diagnosis.text or None, "named": diagnosis.named}
    return heading(agent) | {"caught": dict(zip(CHECKS, caught, strict=True))} | told


def variant_row(seed: int, agent: type[Learner]) -> Row:
    """Within the default time budget, as an agent that loops over its history cannot finish the long runs."""
    found, lemmas = (
        examine(agent, lemmas_only=mode, seed=seed, budget=CheckRequest.budget) for mode in (False, True)
    )
    alarms = [name for name, each in (("conformance", found), ("lemmas-only", lemmas)) if each.failure]
    return heading(agent) | {"recognised": found.variant or "", "false_alarms": alarms}


def shown(rows: Iterable[Row]) -> list[Row]:
    """Collect the rows, and print each as it comes."""
    done = []
    for row in rows:
        outcome = row.get("false_alarms", [check for check, hit in row.get("caught", {}).items() if hit])
        print(f"{row['name']}: {', '.join(outcome) or 'passes'}", file=sys.stderr)
        done.append(row)
    return done


def totals(faults: list[Row], variants: list[Row]) -> list[str]:
    counts = {f"caught by {check}": sum(row["caught"][check] for row in faults) for check in CHECKS}
    counts["named"] = sum(row["named"] for row in faults)
    counts["only located"] = sum(bool(row["diagnosis"]) and not row["named"] for row in faults)
    lines = [f"Faults {what}: {n} of {len(faults)} ({n / len(faults):.0%})" for what, n in counts.items()]
    alarms = sum(bool(row["false_alarms"]) for row in variants)
    return [*lines, f"Correct variants with a false alarm: {alarms} of {len(variants)}"]


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def markdown(seed: int, faults: list[Row], variants: list[Row]) -> str:
    matrix = [
        [row["name"], row["description"], *("✓" * row["caught"][c] for c in CHECKS), row["diagnosis"] or ""]
        for row in faults
    ]
    passes = [
        [row["name"], row["description"], row["recognised"], ", ".join(row["false_alarms"]) or "none"]
        for row in variants
    ]
    blocks = [
        "# Seeded faults",
        f"From `python benchmarks/faults.py --seed {seed}`; docs/checking-agents.md gives the method.",
        "\n".join(f"- {line}" for line in totals(faults, variants)),
        table(["Fault", "What is wrong", *CHECKS, "Diagnosis"], matrix),
        "## Correct variants",
        table(["Variant", "How it differs", "Recognised as", "False alarms"], passes),
    ]
    return "\n\n".join(blocks) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--out", type=Path, default=Path("reports"))
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers) as pool:
        faults = shown(pool.map(partial(fault_row, options.seed), FAULTS))
        variants = shown(pool.map(partial(variant_row, options.seed), VARIANTS))
    report = {"format": 1, "seed": options.seed, "checks": CHECKS, "faults": faults, "variants": variants}
    write_atomically(options.out / "faults.json", json.dumps(report, indent=1, ensure_ascii=False) + "\n")
    write_atomically(options.out / "faults.md", markdown(options.seed, faults, variants))
    print("\n".join(totals(faults, variants)))


if __name__ == "__main__":
    main()
