"""The command that replays a result's witness."""

import shlex
from pathlib import Path

from properties.harness.result import Result


def replay_command(result: Result, folder: Path = Path()) -> str:
    """Empty unless the witness is stored. `folder` is that of the report."""
    if not isinstance(result.witness, str):
        return ""
    return shlex.join(["linrl", "replay", str(folder / result.witness)])
