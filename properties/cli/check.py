"""`linrl check`: test an implementation of one of the algorithms."""

import argparse
import shlex
from dataclasses import fields
from pathlib import Path

from linrl import algorithms
from properties.cli import options

_EPILOGUE = """\
The class needs no import from linrl:

  class MyAgent:
      def __init__(self, task): ...  # .features .horizon .ridge .beta(k) .seed .rewards
      def plan(self): ...            # before each episode: Q, shape (H, S, A)
      def observe(self, step, state, action, reward, next_state): ...
      def act(self, step, state): ...  # optional

A formula for --beta may use k (the episode, from 1), h (the step, from 0), H,
d, S, A, ridge and logdet (of the Gram matrix), and one for --ridge H, d, S, A:

  --own-constants --beta "0.3*sqrt(log(20*k*H))"

The exit status is 1 if the agent is faulty, crashes or hangs. A check that runs
out of time is inconclusive, which with --strict is status 1 too."""


def register(subparsers: options.Subparsers) -> None:
    """Add this command and its options to `subparsers`."""
    parser = subparsers.add_parser(
        "check",
        help="find what is wrong with your own agent",
        description="Run an agent on many tasks, and say that it is right or where it first goes wrong.",
        epilog=_EPILOGUE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add, seconds = parser.add_argument, options.positive_float
    add("agent", metavar="FILE.py:CLASS")
    add("--algorithm", required=True, choices=algorithms.NAMES)
    add("--lemmas-only", action="store_true", help="ask only for what the analysis needs of the agent")
    add("--stationary", action="store_true", help="only models that are the same at every step")
    add(
        "--own-constants",
        action="store_true",
        help="the agent has its own beta and lambda: fit and show them",
    )
    add("--beta", metavar="FORMULA", help="the beta that the agent is meant to have")
    add("--ridge", metavar="FORMULA", help="the lambda that the agent is meant to have")
    add(
        "--horizon",
        type=options.positive_int,
        metavar="H",
        help="only tasks of H steps: 1 for a bandit's agent",
    )
    add("--tabular", action="store_true", help="only tasks with one-hot features")
    add("--strict", action="store_true", help="an inconclusive check fails")
    add("-k", metavar="EXPR", help="only the criteria that match, as in pytest")
    add("--timeout", type=seconds, default=10.0, metavar="S", help="a call that takes longer has hung (10)")
    add("--budget", type=seconds, default=15.0, metavar="S", help="the agent's time for all the runs (15)")
    add("--seed", type=options.seed, default=0, metavar="N", help="chooses the tasks (0)")
    add("--out", type=Path, default=Path("reports/latest"), metavar="DIR", help="default: reports/latest")


def execute(args: argparse.Namespace) -> int:
    """Run the command with the parsed `args`, and return its exit status."""
    from rich.console import Console

    from properties.agent_checks.checker import Checker
    from properties.agent_checks.conformance.request import CheckRequest
    from properties.agent_checks.results import results, summary
    from properties.harness.declare.importing import AgentFile
    from properties.harness.declare.options import Options
    from properties.report import store, terminal
    from properties.report.document import assemble

    agent = AgentFile.parse(args.agent)
    request = CheckRequest(**{option.name: getattr(args, option.name) for option in fields(CheckRequest)})
    seen = store.prepare(args.out)
    log = Console(stderr=True, highlight=False, markup=False)
    with Checker(agent, request) as checker:
        findings = checker.check(progress=lambda stage: log.print(f"… {stage}", style="dim"))
    command = ["linrl", "check", args.agent]
    switches = ("lemmas_only", "stationary", "own_constants", "tabular", "strict")
    command += [f"--{name.replace('_', '-')}" for name in switches if getattr(args, name)]
    command += ["-k", args.k] if args.k else []
    valued = ("horizon", "beta", "ridge", "algorithm", "timeout", "budget", "seed")
    command += [f"--{name}={getattr(args, name)}" for name in valued if getattr(args, name) is not None]
    partial = args.k and f"only the criteria that match {args.k!r} were applied."
    report = assemble(results(agent, request, findings), Options(args.seed), shlex.join(command), partial)
    report.agent = summary(agent, request, findings)
    terminal.show(report, store.write(report, args.out, seen), terminal.console())
    return int(findings.verdict == "faulty" or (args.strict and findings.verdict != "passed"))
