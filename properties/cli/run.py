"""`linrl run`: one agent on one model, once or many times, with its exact regret."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from linrl import InputError, algorithms
from linrl.text import printable
from properties.cli import options, plot_file, units

if TYPE_CHECKING:
    from linrl.arrays import Floats
    from properties.harness.records import Panel, PanelSeries

_DESCRIPTION = """\
Run one of the algorithms on a model and print the regret of Definition 3.1,
computed exactly from the policy of each episode. The ridge and the radius
default to the paper's, which explore for millions of episodes. A tabular model
is first given features. Values and regret are in the model's own reward units.
With --runs the regret is a mean over runs, with Student's 95% t interval."""

_EPILOGUE = """\
examples:
  linrl run linear.npz --algorithm lsvi-ucb --episodes 1e7
  linrl run mixture.npz --algorithm ucrl-vtr --episodes 5000 --beta 1 --json
  linrl run linear.npz --algorithm lsvi-ucb --episodes 1e5 --runs 64 --plot regret.png
  linrl run gym:FrozenLake-v1 --horizon 10 --algorithm lsvi-ucb --episodes 1e5 --beta 1
  linrl run forest.csv --horizon 5 --algorithm ucrl-vtr --episodes 1e4 --basis basis.npy

exit status:
  0    the run finished
  1    a run broke down numerically, as it can with --no-clip or a tiny ridge
  2    bad input
  130  interrupted"""

MAX_RUNS = 10_000
_CURVE_ROWS = 8


class _Regrets(TypedDict):
    """Each run's regret, and their mean at each checkpoint and at the end, with its 95% interval."""

    regret: float
    interval: list[float] | None
    regrets: list[float]
    curve: list[float]
    curve_intervals: list[list[float]] | None


class _Output(_Regrets):
    """What `--json` prints."""

    format: int
    algorithm: str
    episodes: int
    runs: int
    states: int
    actions: int
    horizon: int
    dimension: int
    embedding: str
    optimal_value: float
    reward_scale: float
    reward_offset: float
    ridge: float
    beta: float
    delta: float
    clip: bool
    seed: int
    checkpoints: list[int]
    notes: list[str]


def register(subparsers: options.Subparsers) -> None:
    """Add this command and its options to `subparsers`."""
    parser = subparsers.add_parser(
        "run",
        help="run an agent on a model and print its exact regret",
        description=_DESCRIPTION,
        epilog=_EPILOGUE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("model", metavar="MODEL", help="a model file, or gym:ID for a Gymnasium environment")
    add(
        "--algorithm", required=True, choices=algorithms.NAMES, help="it must fit the model, or a tabular one"
    )
    add("--episodes", required=True, type=options.positive_int, metavar="K", help="how many, as 5000 or 1e6")
    add("--beta", type=options.non_negative_float, metavar="B", help="a constant confidence radius")
    add("--ridge", type=options.positive_float, metavar="L", help="the regularisation, lambda")
    add(
        "--delta",
        type=options.probability,
        default=0.05,
        metavar="D",
        help="the failure probability in the paper's radius (default: %(default)s)",
    )
    add("--no-clip", dest="clip", action="store_false", help="run it as printed, if that leaves Q unclipped")
    add(
        "--basis",
        metavar="FILE",
        help="kernels (d,S,A,S') that a tabular model is a mixture of, as .npy or .npz",
    )
    add("--seed", type=options.seed, default=0, metavar="N", help="repeats a run (default: %(default)s)")
    add(
        "--runs",
        type=_runs,
        default=1,
        metavar="N",
        help=f"independent runs, on consecutive seeds (default: %(default)s, at most {MAX_RUNS:,})",
    )
    add("--plot", type=_plot, metavar="FILE", help="draw regret against episodes, as .png, .svg or .pdf")
    add("--json", action="store_true", help="print one JSON object and nothing else")
    options.add_model_options(parser)


def _runs(text: str) -> int:
    if (runs := options.positive_int(text)) > MAX_RUNS:
        raise argparse.ArgumentTypeError(f"{text!r} should be at most {MAX_RUNS:,}")
    return runs


def _plot(text: str) -> Path:
    if Path(text).suffix.lower() not in plot_file.SUFFIXES:
        raise argparse.ArgumentTypeError(f"{text!r} should end in one of {', '.join(plot_file.SUFFIXES)}")
    return Path(text)


def execute(args: argparse.Namespace) -> int:
    """Run the command with the parsed `args`, and return its exit status."""
    from linrl import optimal_values
    from linrl.embedding import embedding
    from linrl.files.basis import read_basis

    if not (args.clip or algorithms.find(args.algorithm).clip_optional):
        others = " or ".join(name for name in algorithms.NAMES if algorithms.find(name).clip_optional)
        raise InputError(f"--no-clip is for {others}: {args.algorithm} clips Q as printed")
    imported = options.read(args)
    basis = None if args.basis is None else read_basis(args.basis)
    model, features = embedding(imported.model, args.algorithm, basis)
    if args.plot:
        plot_file.check(args.plot)

    from linrl.engine import Breakdown, run_many  # after the model, so that a bad one is refused at once

    try:
        with _progress(args.algorithm, args.runs * args.episodes) as progress:
            summaries = run_many(
                model,
                args.algorithm,
                args.episodes,
                args.runs,
                beta=args.beta,
                ridge=args.ridge,
                progress=progress,
                delta=args.delta,
                clip=args.clip,
                seed=args.seed,
            )
    except Breakdown as error:
        print(f"linrl: {error}", file=sys.stderr)
        return 1
    summary = summaries[0]
    result: _Output = {
        "format": 1,
        "algorithm": args.algorithm,
        "episodes": int(summary.episodes),
        "runs": args.runs,
        **_regrets([each.curve for each in summaries], partial(units.difference, imported)),
        "states": model.states,
        "actions": model.actions,
        "horizon": model.horizon,
        "dimension": model.dimension,
        "embedding": features,
        "optimal_value": units.value(imported, model.start @ optimal_values(imported.model).v[0]),
        "reward_scale": imported.reward_scale,
        "reward_offset": imported.reward_offset,
        "ridge": float(summary.ridge),
        "beta": float(summary.beta),
        "delta": args.delta,
        "clip": args.clip,
        "seed": args.seed,
        "checkpoints": [int(episode) for episode in summary.checkpoints],
        "notes": list(imported.notes),
    }
    print(json.dumps(result) if args.json else printable(_readable(args, result)))
    if args.plot:  # last, so that a full disk does not lose the figures
        from properties.report.formats.plots import image

        plot_file.write(args.plot, image(_panel(args, result), args.plot.suffix[1:].lower()))
    return 0


def _regrets(curves: list[Floats], in_units: Callable[[float], float]) -> _Regrets:
    """Each run's regret, and the mean curve with its 95% t interval, of which one run has none."""
    import numpy as np

    excess = np.array(curves) - curves[0]  # so that runs which agree have exactly their mean, and no spread
    mean, runs = curves[0] + excess.mean(axis=0), len(curves)
    band = None
    if runs > 1:
        from scipy.special import stdtrit

        half = stdtrit(runs - 1, 0.975) * excess.std(axis=0, ddof=1) / runs**0.5
        ends = zip(np.maximum(mean - half, 0), mean + half, strict=True)
        band = [[in_units(low), in_units(high)] for low, high in ends]
    return {
        "regret": in_units(mean[-1]),
        "interval": band[-1] if band else None,
        "regrets": [in_units(curve[-1]) for curve in curves],
        "curve": [in_units(regret) for regret in mean],
        "curve_intervals": band,
    }


def _panel(args: argparse.Namespace, result: _Output) -> Panel:
    series: PanelSeries = {
        "kind": "line",
        "label": f"seed {args.seed}",
        "x": [0, *result["checkpoints"]],
        "y": [0, *result["curve"]],
    }
    if intervals := result["curve_intervals"]:
        series["label"] = f"mean of {args.runs:,} runs, with 95% t intervals"
        series["low"], series["high"] = map(list, zip((0, 0), *intervals, strict=True))
    return {
        "title": f"{args.algorithm} on {Path(args.model).name}",
        "x": {"label": "episodes", "scale": "linear"},
        "y": {"label": "regret", "scale": "linear"},
        "series": [series],
    }


@contextmanager
def _progress(label: str, episodes: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error if that is a terminal. It is erased at the end."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=episodes)
        yield lambda done: bar.update(task, completed=done)


def _readable(args: argparse.Namespace, result: _Output) -> str:
    ridge = "the paper's" if args.ridge is None else "given"
    beta = f"the paper's at the last episode, delta = {args.delta:g}" if args.beta is None else "given"
    facts = {
        "model": "{}: S={states}, A={actions}, H={horizon}, d={dimension}".format(args.model, **result),
        "embedding": result["embedding"],
        "algorithm": args.algorithm + ("" if args.clip else ", unclipped"),
        "ridge": f"{result['ridge']:.6g} ({ridge})",
        "beta": f"{result['beta']:.6g} ({beta})",
        "seed": str(args.seed),
        "optimal value": f"{result['optimal_value']:.6g} an episode",
        "regret": f"{result['regret']:,.8g} in {result['episodes']:,} episodes",
    }
    if interval := result["interval"]:
        facts["seed"] = f"{args.seed} to {(args.seed + args.runs - 1) % 2**64}, one for each run"
        facts["regret"] += f", the mean of {args.runs:,} runs"
        facts["95% interval"] = (
            "{:,.8g} to {:,.8g} for the mean, by Student's t".format(*interval)
            if len(set(result["regrets"])) > 1
            else "no spread: every run had the same regret"
        )
    if (result["reward_scale"], result["reward_offset"]) != (1, 0):
        facts["units"] = "the model's own; the agent, its ridge and its beta see rewards rescaled to [0, 1]"
    lines = [f"{name:<15}{value}" for name, value in facts.items()]
    heading = "mean regret" if args.runs > 1 else "regret"
    lines += ["", f"{'episodes':>15}{heading:>17}{'an episode':>14}"]
    points = list(zip(result["checkpoints"], result["curve"], strict=True))
    stride = -(-len(points) // _CURVE_ROWS)
    lines += [f"{k:>15,}{regret:>17,.3f}{regret / k:>14.4g}" for k, regret in points[::-stride][::-1]]
    return "\n".join(lines)
