"""Finish the published audit: add the seeded faults, and bring the README up to date."""

from pathlib import Path

from linrl.errors import InputError
from linrl.files.atomic import write_atomically
from properties.report import markdown, plots, store
from properties.report.document import Report

ROOT = Path(__file__).parents[1]
START, END = "<!-- findings -->", "<!-- /findings -->"


def with_findings(readme: str, report: Report) -> str:
    """`readme` with the report's description between its markers. One that is up to date is unchanged."""
    before, _, rest = readme.partition(START)
    _, end, after = rest.partition(END)
    if not end:
        raise InputError(f"the README needs {START} and then {END}")
    return f"{before}{START}\n\n{markdown.description(report)}\n\n{END}{after}"


if __name__ == "__main__":
    folder, readme = ROOT / "reports" / "audit", ROOT / "README.md"
    report = store.read(folder)
    report.faults = store.read_json(ROOT / "reports" / "faults.json")
    store.write(report, folder)
    write_atomically(folder / "regret.svg", plots.standalone(report.experiments[0]["panels"][1]))
    write_atomically(readme, with_findings(readme.read_text(encoding="utf-8"), report))
