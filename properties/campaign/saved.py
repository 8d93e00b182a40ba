"""An unfinished audit on disk: a folder under `campaigns/`, with one record for each unit.

Every record repeats the job and ends in a checksum, so damage to one costs that one alone.
"""

import hashlib
import json
import os
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self
from uuid import uuid4

from linrl.errors import InputError
from linrl.files.atomic import write_atomically
from linrl.text import file_name
from properties.campaign.job import Job, Unit
from properties.campaign.state import Outcome, UnitState
from properties.campaign.versions import code_version
from properties.harness.results.result import Result

FORMAT = 1

RESERVE = 2**18
"""Bytes that are set aside at the start, and given back to save the unit that meets a full disk."""


class _Record(NamedTuple):
    """One file's contents. `code` is a digest of the versions, and the job's own file has no `state`."""

    job: Job
    code: str
    elapsed: float
    state: UnitState | None


@dataclass
class SavedAudit:
    """The audit of `job` that is kept in `folder`.

    `states` is how far each unit has come, and `spent` the seconds before it was resumed. `versions` has a
    digest of each set of versions that wrote to it, and `damaged` the records that cannot be read.
    """

    folder: Path
    job: Job
    states: dict[Unit, UnitState] = field(default_factory=dict)
    spent: float = 0.0
    versions: set[str] = field(default_factory=set)
    damaged: list[Path] = field(default_factory=list)
    _opened: float = field(default_factory=time.monotonic)

    @classmethod
    def new(cls, out: Path, job: Job) -> Self:
        """An audit of `job` with nothing done, to be kept under the report's folder `out`."""
        return cls(out / "campaigns" / f"seed-{job.seed}-{uuid4().hex[:8]}", job)

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """The audit that is kept in `folder`. None if no record is intact."""
        records = {path: _read(path) for path in sorted(folder.glob("*.json"))}
        if not (intact := [record for record in records.values() if record]):
            return None
        found = [record.state for record in intact if record.state]
        return cls(
            folder,
            intact[0].job,
            {state.unit: state for state in found},
            max(record.elapsed for record in intact),
            {record.code for record in intact},
            [path for path, record in records.items() if not record],
        )

    @property
    def elapsed(self) -> float:
        """The seconds that it has run, before and after any resuming."""
        return self.spent + time.monotonic() - self._opened

    @property
    def outcomes(self) -> dict[Unit, Outcome]:
        """What each finished unit came to."""
        return {unit: state.outcome for unit, state in self.states.items() if state.outcome is not None}

    @property
    def contents(self) -> list[tuple[str, str]]:
        """Each file that the results so far came from, with its digest."""
        every = self.job.contents, *(state.imports for state in self.states.values())
        return list(dict.fromkeys(item for each in every for item in each.items()))

    def results(self, check: str) -> list[Result]:
        """Copies of the results of the finished rounds of `check`, in order."""
        outcomes = (self.states[unit].outcome for unit in sorted(u for u in self.states if u.check == check))
        return [replace(outcome) for outcome in outcomes if isinstance(outcome, Result)]

    def open(self) -> None:
        """Make its folder. This fails on one that cannot be written, before any work is done."""
        self._write("job", None)
        write_atomically(self.folder / "reserve", os.urandom(RESERVE))

    def save(self, state: UnitState) -> None:
        """Write `state`. On a full disk, write it in the reserve's place, and raise all the same."""
        name = f"{file_name(state.unit.check)}.{state.unit.round}"
        try:
            self._write(name, state)
        except InputError:
            with suppress(OSError, InputError):
                (self.folder / "reserve").unlink()
                self._write(name, state)
                self.states[state.unit] = state
            raise
        self.states[state.unit] = state

    def remove(self) -> None:
        """Delete its folder, once the report is written."""
        shutil.rmtree(self.folder, ignore_errors=True)
        with suppress(OSError):
            self.folder.parent.rmdir()

    def _write(self, name: str, state: UnitState | None) -> None:
        record = {"format": FORMAT, "job": asdict(self.job), "code": code_version(), "elapsed": self.elapsed}
        record["stage"] = state and state.to_json()
        write_atomically(self.folder / f"{name}.json", json.dumps({**record, "sha256": _checksum(record)}))


def unfinished(out: Path) -> list[Path]:
    """The folders of the campaigns in `out`, from the one last written."""
    folders = [path for path in out.glob("campaigns/seed-*") if path.is_dir()]
    return sorted(folders, key=lambda path: -path.stat().st_mtime_ns)


def _read(path: Path) -> _Record | None:
    """None if the file is damaged."""
    try:
        record = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    if isinstance(version := record.get("format"), int) and version > FORMAT:
        raise InputError(f"{path} has format {version}, which needs a newer linrl; this one reads {FORMAT}")
    if record.pop("sha256", None) != _checksum(record):
        return None
    state = UnitState.from_json(record["stage"]) if record["stage"] else None
    return _Record(Job(**record["job"]), record["code"], record["elapsed"], state)


def _checksum(record: dict[str, object]) -> str:
    return hashlib.sha256(json.dumps(record).encode()).hexdigest()
