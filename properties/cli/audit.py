"""`linrl audit`: judge the paper's claims, or a user's."""

import argparse
import secrets
import shlex
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from linrl import algorithms
from linrl.errors import InputError
from properties.cli import options
from properties.isolation import watchdog

if TYPE_CHECKING:
    from properties.campaign.job import Job
    from properties.campaign.saved import SavedAudit

_VALUED = ("k", "agent", "algorithm", "model", *options.MODEL_OPTIONS, "profile", "budget", "seed")

_EPILOGUE = """\
examples:
  linrl audit --profile quick
  linrl audit -k "optimism and lsvi" --seed 7
  linrl audit --agent my_agent.py:MyAgent --algorithm lsvi-ucb
  linrl audit --model model.npz --out reports/mine
  linrl audit --profile deep --scheduler tcp://127.0.0.1:8786
  linrl audit --resume

The exit status is 1 if a verdict is unexpected: a new refutation, a known
one that was missed, or an error. With --strict, it is also 1 if a check is
vacuous or inconclusive."""


def register(subparsers: options.Subparsers) -> None:
    """Add this command and its options to `subparsers`."""
    parser = subparsers.add_parser(
        "audit",
        help="try to refute the paper's claims, or your own",
        description="Search for counterexamples to each claim, print the verdicts and write a report.",
        epilog=_EPILOGUE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="CLAIMS.py", help="files of your own claims (default: the paper's)")
    add("-k", metavar="EXPR", help="only the checks that match, as in pytest")
    add("--profile", choices=("quick", "standard", "deep"), help="how hard to try (default: standard)")
    add(
        "--budget",
        type=options.positive_float,
        metavar="SECONDS",
        help="start further rounds for this long, in place of the profile's number",
    )
    add("--seed", type=options.seed, metavar="N", help="repeat the run that printed this seed")
    add("--agent", metavar="FILE.py:CLASS", help="have this class play the runs of --algorithm")
    add("--algorithm", choices=algorithms.NAMES, help="the algorithm that --agent implements")
    add("--model", metavar="MODEL", help="test on this model in place of generated ones")
    options.add_model_options(parser)
    add("--no-pinned", action="store_true", help="leave known counterexamples for the search to find")
    add("--strict", action="store_true", help="exit 1 if a check is vacuous or inconclusive")
    add("-v", "--verbose", action="store_true", help="also print a row for each check, and each refutation")
    add("--workers", type=options.positive_int, metavar="N", help="processes (default: one a usable core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's workers, in place of local ones")
    add("--resume", action="store_true", help="finish the interrupted audit in DIR, with its own options")
    add(
        "--checkpoint",
        type=options.positive_float,
        default=20.0,
        metavar="SECONDS",
        help="save a long run this often (default: 20)",
    )
    add(
        "--timeout",
        type=options.positive_float,
        default=watchdog.LIMIT,
        metavar="SECONDS",
        help="a claim that spends longer on one instance has hung (default: %(default).0f)",
    )
    add("--out", type=Path, default=Path("reports/latest"), metavar="DIR", help="default: reports/latest")


def execute(args: argparse.Namespace) -> int:
    """Run the command with the parsed `args`, and return its exit status."""
    from rich.console import Console

    from properties.campaign import loading, pool
    from properties.campaign.audit import run_audit
    from properties.campaign.cluster import cluster
    from properties.campaign.worker import Assignment
    from properties.report import store, terminal, words

    log = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
    loading.load.cache_clear()
    seen, saved = store.prepare(args.out), _open(args)
    job = saved.job
    flags = ["--strict"] if args.strict else []
    if args.timeout != watchdog.LIMIT:
        flags += ["--timeout", f"{args.timeout:g}"]
    resume = shlex.join(["linrl", "audit", "--resume", *flags, "--out", str(args.out)])
    imported = options.read(argparse.Namespace(**vars(job))) if job.model else None
    model, notes = (imported.model, imported.notes) if imported else (None, ())
    log.print(f"{words.many(len(job.checks()), 'check')}, {job.profile} profile, seed {job.seed}")
    for path in saved.damaged:
        log.print(f"linrl: note: {path} is damaged, so what it held is computed again")
    if args.resume:
        log.print(f"Resuming with {len(saved.outcomes)} units finished.")
    count = min(args.workers or pool.usable_cores(), len(list(islice(job.packs(), 1024))))
    assignment = Assignment(job, model, args.checkpoint, args.timeout)
    workers = (
        cluster(assignment, args.scheduler, log.print) if args.scheduler else pool.local(assignment, count)
    )
    try:
        saved.open()
        report = run_audit(saved, workers, log)
        report.command = shlex.join([*_command(job), *flags])
        report.notes, report.played_by = [*report.notes, *notes], job.agent
        folder = store.write(report, args.out, seen)
    except InputError as error:
        if not saved.states:
            saved.remove()
            raise
        raise InputError(f"{error}. {len(saved.outcomes)} units are saved; `{resume}` goes on") from None
    if not report.interrupted:
        saved.remove()
    terminal.show(
        report, folder, terminal.console(table=args.verbose), verbose=args.verbose, strict=args.strict
    )
    if report.interrupted:
        log.print(f"To finish the audit: {resume}")
    return 130 if report.interrupted else int(bool(report.unexpected or (args.strict and report.unsettled)))


def _open(args: argparse.Namespace) -> "SavedAudit":
    """The audit to resume, or a new one."""
    from properties.campaign import resuming
    from properties.campaign.job import Job
    from properties.campaign.saved import SavedAudit

    names = ("files", "no_pinned", *_VALUED)
    given = {
        name: value
        for name in names
        if (value := getattr(args, name)) not in (None, []) and value is not False
    }
    if args.scheduler and args.workers:
        raise InputError(
            "--workers is for local processes: with --scheduler, start workers with `dask worker`"
        )
    if args.resume:
        return resuming.find(args.out, given)
    if not args.model and (stray := [name for name in options.MODEL_OPTIONS if name in given]):
        raise InputError(f"--{stray[0]} needs --model")
    if bool(args.agent) != bool(args.algorithm):
        raise InputError("--agent needs --algorithm" if args.agent else "--algorithm needs --agent")
    job = Job(**{"seed": secrets.randbelow(10**6), **given})
    return SavedAudit.new(args.out, replace(job, contents=job.digests()))


def _command(job: "Job") -> list[str]:
    """The command that repeats this job."""
    words = ["linrl", "audit", *job.files]
    if job.no_pinned:
        words.append("--no-pinned")
    for name in _VALUED:
        if (value := getattr(job, name)) is not None:
            words += ["-k" if name == "k" else f"--{name}", str(value)]
    return words
