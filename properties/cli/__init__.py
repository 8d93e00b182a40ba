"""The `linrl` command.

Each command is a module with `register(subparsers)`, which adds its parser, and `execute(args)`, which
returns the exit status. A command imports what it needs inside `execute`, so that `--help` is instant.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from linrl import InputError, __version__
from linrl.text import printable
from properties.cli import audit, check, inspect, replay, report, run

__all__ = ["main"]

_DESCRIPTION = """\
Search for counterexamples to lemmas of reinforcement-learning theory, and for
bugs in agents: your own, or those of He, Zhou and Gu (ICML 2021)."""

_EPILOGUE = """\
examples:
  linrl audit --profile quick
  linrl check my_agent.py:MyAgent --algorithm lsvi-ucb
  linrl inspect gym:FrozenLake-v1 --horizon 10
  linrl run model.npz --algorithm lsvi-ucb --episodes 1e6
  linrl replay WITNESS.json

exit status:
  0    nothing unexpected
  1    an unexpected verdict, a faulty agent, or a witness that does not reproduce;
       with `audit --strict`, also a vacuous or inconclusive check
  2    bad input
  130  interrupted

`linrl COMMAND --help` describes a command."""


class _Parser(argparse.ArgumentParser):
    """Reports a mistake as one message, without the usage text."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command in `argv`, by default this process's arguments, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # not every terminal has Greek letters
    try:
        status = _execute(argv)
        sys.stdout.flush()
    except InputError as error:
        print(printable(f"linrl: error: {error}"), file=sys.stderr)
        return 2
    except MemoryError:
        print("linrl: error: the input is too large for this machine's memory", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has left; the interpreter's last flush must not complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


def _execute(argv: Sequence[str] | None) -> int:
    parser = _Parser(
        prog="linrl",
        description=_DESCRIPTION,
        epilog=_EPILOGUE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"linrl {__version__}")
    subparsers = parser.add_subparsers(dest="command", title="commands")
    commands = (audit, check, inspect, run, replay, report)
    for command in commands:
        command.register(subparsers)
    named = dict(zip(subparsers.choices, commands, strict=True))
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # --help or --version has been printed
        return 0
    if args.command is None:
        parser.error(f"choose a command: {', '.join(named)}")
    return named[args.command].execute(args)
