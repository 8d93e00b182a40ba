"""The options and argument types that commands share."""

import argparse
import math
import sys
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import TYPE_CHECKING, TypeAlias

from linrl.text import printable

if TYPE_CHECKING:
    from linrl.files import Imported

Subparsers: TypeAlias = "argparse._SubParsersAction"

MODEL_OPTIONS = ("horizon", "start", "axes", "rewards", "outcome")
"""The names under which `add_model_options` stores its values, and `read_model` takes them."""


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add to `parser` the options of every command that reads a model."""
    parser.add_argument(
        "--horizon",
        type=positive_int,
        metavar="H",
        help="steps in an episode, for a model that does not give them itself",
    )
    parser.add_argument(
        "--start",
        metavar="STATE",
        help="the state that starts: as a CSV file writes it, or else its number from 0",
    )
    parser.add_argument(
        "--axes",
        metavar="ORDER",
        help="the axes of an array P of transitions, where its shape leaves them open: ASS, SAS, SSA, "
        "NSA for P[next, state, action], or SA for a table of next states",
    )
    parser.add_argument(
        "--rewards",
        metavar="AXES",
        help="the axes of an array of rewards, where its shape leaves them open: such as SAS or HSA",
    )
    parser.add_argument("--outcome", metavar="ID", help="which model of a CSV file with an idoutcome column")


def read(args: argparse.Namespace) -> "Imported":
    """Read `args.model` with the model options, and print the notes on standard error."""
    from linrl.files import read_model

    imported = read_model(args.model, **{name: getattr(args, name) for name in MODEL_OPTIONS})
    for note in imported.notes:
        print(f"linrl: note: {printable(note)}", file=sys.stderr)
    return imported


def seed(text: str) -> int:
    """The seed in `text`: a whole number from 0 to 2⁶⁴ − 1."""
    return _whole(text, least=0, bits=64)


def positive_int(text: str) -> int:
    """The count in `text`.

    >>> positive_int("1_000_000"), positive_int("1e6")
    (1000000, 1000000)
    """
    return _whole(text, least=1, bits=63)


def positive_float(text: str) -> float:
    """The number in `text`, which must be finite and above 0."""
    return _real(text, lambda value: 0 < value < math.inf, "a finite number above 0")


def non_negative_float(text: str) -> float:
    """The number in `text`, which must be finite and at least 0."""
    return _real(text, lambda value: 0 <= value < math.inf, "a finite number of at least 0")


def probability(text: str) -> float:
    """The number in `text`, which must be strictly between 0 and 1."""
    return _real(text, lambda value: 0 < value < 1, "a number strictly between 0 and 1")


def _real(text: str, valid: Callable[[float], bool], wanted: str) -> float:
    with suppress(ValueError):
        if valid(value := float(text)):
            return value
    raise argparse.ArgumentTypeError(f"{text!r} should be {wanted}")


def _whole(text: str, *, least: int, bits: int) -> int:
    with suppress(InvalidOperation):
        value = Decimal(text)
        if value >= 2**bits:
            raise argparse.ArgumentTypeError(f"{text!r} should be below 2^{bits}")
        if value >= least and value == value.to_integral_value():
            return int(value)
    raise argparse.ArgumentTypeError(f"{text!r} should be a whole number of at least {least}")
