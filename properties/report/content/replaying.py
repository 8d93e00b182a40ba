"""The command that replays a result's witness."""

import shlex
from pathlib import Path

from properties.harness.results.result import Result


def replay_command(result: Result, folder: Path | None = None) -> str:
    """The command that replays the witness of `result`. It is empty unless that is stored.

    With the report's `folder`, the command is for the folder in which the audit ran. Without, it is for the
    report's own folder, and the user's files lie outside that. `linrl replay` must be told to run those.
    """
    if not isinstance(result.witness, str):
        return ""
    words = ["linrl", "replay", str(Path(folder or "", result.witness))]
    for option, file, value in _user_files(result):
        if folder is None or Path(file).is_absolute():  # one in the working folder has a relative name
            words += [f"{option}={value}"] if value.startswith("-") else [option, value]
    return shlex.join(words)


def _user_files(result: Result) -> list[tuple[str, str, str]]:
    """Each file that a replay runs, between the option that names it and that option's value."""
    witness, found = result.counterexample or {}, []
    if isinstance(file := witness.get("file", result.file), str):
        found.append(("--file", file, file))
    if isinstance(player := witness.get("played_by"), dict):
        file = str(player.get("file"))
        found.append(("--agent", file, f"{file}:{player.get('class')}"))
    return found
