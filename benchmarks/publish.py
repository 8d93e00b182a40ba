"""Finish the published audit: add the seeded faults, and bring the README up to date."""

from pathlib import Path

from linrl.errors import InputError
from linrl.files.atomic import write_atomically
from properties.report import store, words
from properties.report.blocks import Cards, Fact, Item
from properties.report.document import Report
from properties.report.findings import Weight, findings, sources
from properties.report.formats import markdown, plots

ROOT = Path(__file__).parents[1]
START, END = "<!-- findings -->", "<!-- /findings -->"


def gaps(report: Report) -> str:
    """The substantive gaps of `report` in Markdown: what each does, the reading it needs, and its repair."""
    items = []
    for number, gap in enumerate(findings(report), start=1):
        if gap.weight is Weight.SUBSTANTIVE_GAP:
            said = {"Effect": gap.effect, "Reading": gap.reading, "Repair": words.first_sentence(gap.repair)}
            facts = [Fact(label, text) for label, text in said.items() if text]
            place = words.listed(words.first(sources(gap.results), 1))
            items.append(Item(gap.title or gap.problem, facts, place, number))
    return markdown.fragment([Cards(items)])


def with_findings(readme: str, report: Report) -> str:
    """`readme` with the gaps of `report` between its markers. One that is up to date is unchanged."""
    before, _, rest = readme.partition(START)
    _, end, after = rest.partition(END)
    if not end:
        raise InputError(f"the README needs {START} and then {END}")
    return f"{before}{START}\n\n{gaps(report)}\n\n{END}{after}"


if __name__ == "__main__":
    folder, readme = ROOT / "reports" / "audit", ROOT / "README.md"
    report = store.read(folder)
    report.faults = store.read_json(ROOT / "reports" / "faults.json")
    store.write(report, folder)
    write_atomically(folder / "regret.svg", plots.standalone(report.experiments[0]["panels"][1]))
    write_atomically(readme, with_findings(readme.read_text(encoding="utf-8"), report))
