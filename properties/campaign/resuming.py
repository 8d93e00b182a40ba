"""Find the campaign that `--resume` means."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from linrl.errors import InputError
from properties.campaign.inputs import digest
from properties.campaign.ledger import Ledger, unfinished


def find(out: Path, given: Mapping[str, Any]) -> Ledger:
    """The latest unfinished campaign in `out` that agrees with the options that were given again."""
    reasons = []
    for folder in unfinished(out):
        if not (ledger := Ledger.read(folder)):
            reasons.append(f"every record in {folder} is damaged")
        elif others := [name for name, value in given.items() if getattr(ledger.job, name) != value]:
            name = others[0]
            reasons.append(f"its campaign has {name} = {getattr(ledger.job, name)!r}, not {given[name]!r}")
        else:
            for name, then in ledger.contents:
                if (now := digest(Path(name))) != then:
                    state = "has changed since" if now else "is not where it was when"
                    raise InputError(f"cannot resume: {name} {state} the campaign began")
            return ledger
    reason = reasons[0] if reasons else "it holds no unfinished campaign"
    raise InputError(f"nothing to resume in {out}: {reason}. Leave out --resume to start afresh")
