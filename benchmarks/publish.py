"""Finish the published audit: add the seeded faults, drop stale files, draw the README's picture."""

from pathlib import Path

from linrl.files.atomic import write_atomically
from properties.report import plots, store

REPORTS = Path(__file__).parents[1] / "reports"

if __name__ == "__main__":
    folder = REPORTS / "audit"
    report = store.read(folder)
    report.faults = store.read_json(REPORTS / "faults.json")
    store.write(report, folder)
    stored = {path for kind in ("witnesses", "closest", "proofs") for path in folder.glob(f"{kind}/*")}
    for path in stored - {folder / name for name in store.attachments(report)}:
        path.unlink()
    write_atomically(folder / "regret.svg", plots.standalone(report.experiments[0]["panels"][1]))
