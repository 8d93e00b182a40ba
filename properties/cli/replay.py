"""`linrl replay`: check a witness afresh."""

import argparse
import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from linrl.errors import InputError
from linrl.text import native, printable
from properties.cli import options

if TYPE_CHECKING:
    from properties.harness.declare.claim import Check
    from properties.harness.declare.importing import AgentFile
    from properties.harness.records import PlayedBy, Witness
    from properties.harness.results.witness import Replay


def register(subparsers: options.Subparsers) -> None:
    """Add this command and its options to `subparsers`."""
    parser = subparsers.add_parser(
        "replay",
        help="check that a witness still refutes its claim",
        description="Rebuild the instance in a witness and evaluate its claim again, without any search. "
        "A witness for your own claim or agent runs the Python file that it names: the command says "
        "which, and whether it has changed. A file outside the working folder is run only if --file or "
        "--agent names it. "
        "The exit status is 0 if the violation reproduces, and 1 if it does not.",
    )
    parser.add_argument(
        "witness", type=Path, metavar="WITNESS.json", help="a file from a report's witnesses/"
    )
    parser.add_argument(
        "--file", metavar="FILE.py", help="run this file in place of the one that the witness names"
    )
    parser.add_argument("--agent", metavar="FILE.py:CLASS", help="replay against this agent instead")


def execute(args: argparse.Namespace) -> int:
    """Run the command with the parsed `args`, and return its exit status."""
    witness = _read(args.witness)

    from properties.harness.results.witness import FORMAT

    if witness["format"] > FORMAT:
        raise InputError(f"{args.witness} has format {witness['format']}, which needs a newer linrl")
    if "class" in witness and witness.get("file"):
        from properties.agent_checks import results

        outcome = results.replay(_agent(witness, args.file, args), witness)
    else:
        outcome = _replay_claim(witness, args)
    _say(
        *outcome.lines, "The witness reproduces." if outcome.reproduced else "The witness does not reproduce."
    )
    return int(not outcome.reproduced)


def _replay_claim(witness: "Witness", args: argparse.Namespace) -> "Replay":
    from properties.campaign.loading import load
    from properties.harness.judge.verdict import explain
    from properties.harness.results.witness import replay

    by, own = witness.get("played_by"), bool(witness.get("file"))
    by = by if isinstance(by, dict) else None
    if args.agent and not by:
        raise InputError(f"--agent needs a witness against an agent of yours, and {args.witness} is not")
    if args.file and not (own or by):
        raise InputError(f"--file needs a witness that names a Python file, and {args.witness} names none")
    files = (_announce(witness, _choose(witness, args.file, args.witness)),) if own else ()
    if by:
        agent = _agent(by, None if own else args.file, args)
        checks = load(files, f"{agent.file}:{agent.name}", str(by.get("algorithm")), "standard").checks
    else:
        checks = load(files).checks
    if (check := _check(checks, witness)) is None:
        raise InputError(f"{files[0] if files else 'the paper'} has no check called {witness['check']!r}")
    _say(f"{check.source or check.claim.name}: {check.claim.statement}")
    try:
        return replay(check, witness)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"the claim fails to run on the witness: {explain(error)}") from None


def _check(checks: dict[str, "Check"], witness: "Witness") -> "Check | None":
    """The claim's own file may hold neither the paper whose name begins the id, nor the check's twin."""
    wanted = witness["check"]
    named = [c for c in checks.values() if witness.get("file") and c.claim.name == witness.get("claim")]
    ids = [(c, each.id) for c in named for each in (c, replace(c, twin=not c.twin))]
    exact = (c for c, name in ids if wanted == name)
    endings = (c for c, name in ids if wanted.endswith(f"-{name.lstrip('-')}"))
    if checks.get(wanted) in named:
        return checks[wanted]
    return next(exact, None) or checks.get(wanted) or next(endings, None)


def _agent(record: "Witness | PlayedBy", file: str | None, args: argparse.Namespace) -> "AgentFile":
    """The agent that `record` names, in `file` if that is given; or else the one of --agent."""
    from properties.harness.declare.importing import AgentFile

    if file and args.agent:
        raise InputError("--file and --agent both name the agent's file: give one of them")
    given = AgentFile.parse(args.agent) if args.agent else AgentFile(file or "", str(record.get("class")))
    return replace(given, file=_announce(record, _choose(record, given.file, args.witness)))


def _choose(record: "Witness | PlayedBy", given: str | None, witness: Path) -> str:
    """The file to run. One outside the working folder must be `given`, as a witness may be anyone's."""
    named = native(str(record.get("file")))
    if given:
        return (Path(given) == Path(named) and _find(named, witness)) or given
    if (file := _find(named, witness)) is None:
        raise InputError(f"cannot read {named}: no such file. Say where it is now with {_option(record)}")
    if not (real := Path(file).resolve()).is_relative_to(Path.cwd().resolve()):
        raise InputError(
            f"{witness} would run {real}, which is outside the working folder. "
            f"If you trust that file, add {_option(record, str(real))}"
        )
    return file


def _option(record: "Witness | PlayedBy", file: str = "FILE.py") -> str:
    """What names the file of a witness, or of its `played_by`."""
    words = ["--file", file] if "check" in record else ["--agent", f"{file}:{record.get('class')}"]
    return shlex.join(words)


def _announce(record: "Witness | PlayedBy", file: str) -> str:
    """Say which file is run, and whether it is the one that made the witness."""
    from properties.harness.declare.importing import digest

    if not (now := digest(Path(file))):
        raise InputError(f"cannot read {file}: no such file, or no permission")
    if not record.get("sha256"):
        _say(f"Running {file}. The witness has no digest, so this may not be the file that made it.")
    elif record["sha256"] != now:
        _say(f"Running {file}, which differs from the file that made the witness.")
    else:
        _say(f"Running {file}, the file that made the witness.")
    return file


def _say(*lines: str) -> None:
    print(printable("\n".join(lines)), flush=True)


def _read(path: Path) -> "Witness":
    from properties.report.store import read_json

    witness = read_json(path)
    kinds = {"format": int, "check": str}
    if not (isinstance(witness, dict) and all(isinstance(witness.get(k), kind) for k, kind in kinds.items())):
        raise InputError(f"{path} is not a witness: it should be an object with `format` and `check`")
    return cast("Witness", witness)


def _find(file: str, witness: Path) -> str | None:
    """A relative path is tried from the working folder, and then from each folder above the witness."""
    candidates = [Path(file), *(folder / file for folder in witness.resolve().parents)]
    return next((str(path) for path in candidates if os.path.isfile(path)), None)  # noqa: PTH113
