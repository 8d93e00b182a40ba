"""Judge the judge: false alarms over many seeds, what the search finds alone, and the tests' power.

python benchmarks/judge.py seeds | search | neighbours | alarms | power | boundary
"""

import argparse
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, product, repeat

from hypothesis import strategies as st
from scipy import stats

from properties.campaign import pool
from properties.campaign.job import Job, Unit
from properties.campaign.state import UnitState
from properties.campaign.worker import Assignment
from properties.harness import at_most, claim
from properties.harness.declare.claim import Check
from properties.harness.declare.options import Options
from properties.harness.declare.suite import distinct_checks
from properties.harness.judge.checks import judge
from properties.harness.results.result import Result
from properties.papers import default

CHECKS = [check for check in distinct_checks(default()).values() if check.runs_in("standard")]
SEARCHED = ("elliptical-potential", "confidence-set", "optimism", "hard-instance-strict-gap")

LAWS = {
    "uniform": (lambda rng: rng.random(), 0.95, 0.05),
    "normal": (lambda rng: abs(rng.normal()), 4, 2 * stats.norm.sf(4)),
    "exponential": (lambda rng: rng.exponential(), 20, math.exp(-20)),
    "coins": (lambda rng: (rng.random(100) < 0.5).sum(), 72.5, stats.binom.sf(72, 100, 0.5)),
    "indicator": (lambda rng: float(rng.random() < 1.5e-4), 0.5, 1.5e-4),
}
"""A statistic, a limit, and the exact chance that it exceeds it. An indicator cannot be tilted."""


def first_rounds(checks: list[Check], options: Options, workers: int) -> list[Result]:
    assignment = Assignment(Job(options.seed, options.profile, no_pinned=not options.pinned))
    work = [[UnitState(Unit(check.id, 1))] for check in checks]
    return [state.outcome for (state,) in pool.run(work, pool.local(assignment, workers))]


def seeds(count: int, workers: int) -> None:
    """The quick profile at each seed. Witness L's long runs hold no randomness, so they are made once."""
    verdicts: Counter[str] = Counter()
    for seed in range(count):
        checks = [
            c for c in CHECKS if not (seed and c.setting.name == "signed measures" and c.setting.costly)
        ]
        results = first_rounds(checks, Options(seed, "quick"), workers)
        verdicts.update("UNEXPECTED" if result.unexpected else result.verdict for result in results)
        for result in results:
            if result.unexpected:
                print(f"seed {seed}: {result.id}: {result.verdict}: {result.message}")
        print(f"{seed + 1} seeds: {dict(verdicts)}", flush=True)


def search(count: int, workers: int) -> None:
    """The standard profile with pinned witnesses off."""
    checks = [c for c in CHECKS if c.claim.name in SEARCHED and c.setting.erratum and not c.setting.costly]
    sizes: dict[str, list[int]] = {check.id: [] for check in checks}
    for seed in range(count):
        for result in first_rounds(checks, Options(seed, "standard", pinned=False), workers):
            if result.verdict == "refuted":
                fields = result.witness["instance"]["fields"]
                model = fields.get("model", {}).get("fields")
                sizes[result.id].append(model["features"]["shape"][0] if model else fields["horizon"] + 2)
    for name, states in sizes.items():
        print(f"{name}: refuted in {len(states)} of {count} seeds, shrunk to {sorted(states)} states")


def neighbours(count: int, workers: int) -> None:
    """How often the standard profile refutes each false neighbour."""
    checks = [check for check in CHECKS if check.setting.neighbour]
    missed: Counter[str] = Counter()
    for seed in range(count):
        results = first_rounds(checks, Options(seed), workers)
        missed.update(r.id for r in results if not (r.neighbour and r.neighbour["refuted"]))
        print(f"{seed + 1} seeds of {len(checks)} neighbours, missed: {dict(missed)}", flush=True)


def _with_rate(kind: str, excess: float) -> Check:
    """A claim that fails at exactly `excess` times the rate that it allows."""
    statistic, limit, rate = LAWS[kind]
    declare = claim(kind, over=st.none(), failure_probability=rate / excess)
    return declare(lambda _, rng: at_most(statistic(rng), limit)).checks[0]


def _verdict(kind: str, excess: float, options: Options) -> tuple[str, str]:
    return kind, judge(_with_rate(kind, excess), options).verdict


def _tries(kinds: list[str], excess: float, profile: str, count: int, workers: int) -> None:
    options = [Options(seed, profile) for seed in range(count)]
    with ProcessPoolExecutor(workers) as executor:
        found = Counter(executor.map(_verdict, cycle(kinds), repeat(excess), options))
    print(*(f"{kind}: {number} {verdict}" for (kind, verdict), number in sorted(found.items())), sep="\n")


def alarms(count: int, workers: int) -> None:
    """Rates of exactly δ. All but the first are rare enough to be tilted."""
    _tries([kind for kind in LAWS if kind != "indicator"], 1, "quick", count, workers)


def power(count: int, workers: int) -> None:
    """Rates of 1.5δ, in the standard profile."""
    _tries(list(LAWS), 1.5, "standard", count * len(LAWS), workers)


def _coin_verdict(allowed: float, excess: float, seed: int) -> str:
    declare = claim("coin", over=st.none(), failure_probability=allowed)
    check = declare(lambda _, rng: at_most(rng.random(), 1 - excess * allowed)).checks[0]
    return judge(check, Options(seed)).verdict


def boundary(count: int, workers: int) -> None:
    """Rates of δ, which should hold, and of 1.15δ, which should not, in the standard profile."""
    with ProcessPoolExecutor(workers) as executor:
        for allowed, excess in product((0.5, 0.05, 0.01), (1, 1.15)):
            found = Counter(executor.map(partial(_coin_verdict, allowed, excess), range(count)))
            print(f"δ = {allowed}, a rate of {excess}δ: {dict(found)}", flush=True)


if __name__ == "__main__":
    parts = {"seeds": (seeds, 50), "search": (search, 10), "neighbours": (neighbours, 3), "power": (power, 3)}
    parts |= {"alarms": (alarms, 1000), "boundary": (boundary, 10)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seeds", type=int)
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    part, default = parts[args.part]
    part(args.seeds or default, args.workers)
