"""Find the saved audit that `--resume` means."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from linrl.errors import InputError
from properties.campaign.inputs import digest
from properties.campaign.saved import SavedAudit, unfinished


def find(out: Path, given: Mapping[str, Any]) -> SavedAudit:
    """The latest unfinished audit under `out` that agrees with the options that were `given` again."""
    reasons = []
    for folder in unfinished(out):
        if not (saved := SavedAudit.read(folder)):
            reasons.append(f"every record in {folder} is damaged")
        elif others := [name for name, value in given.items() if getattr(saved.job, name) != value]:
            name = others[0]
            reasons.append(f"its campaign has {name} = {getattr(saved.job, name)!r}, not {given[name]!r}")
        else:
            for name, then in saved.contents:
                if (now := digest(Path(name))) != then:
                    state = "has changed since" if now else "is not where it was when"
                    raise InputError(f"cannot resume: {name} {state} the campaign began")
            return saved
    reason = reasons[0] if reasons else "it holds no unfinished campaign"
    raise InputError(f"nothing to resume in {out}: {reason}. Leave out --resume to start afresh")
