"""The built-in audit that is committed under reports/, and the stored witnesses."""

import json
from pathlib import Path

import pytest

from benchmarks.publish import with_findings
from properties.cli import main
from properties.report import store
from tests.judging import CHECKS

ROOT = Path(__file__).parents[3]
FOLDER = ROOT / "reports" / "audit"


def distinct(paths):
    """One witness for each check and instance."""
    found = {path: json.loads(path.read_text(encoding="utf-8")) for path in sorted(paths)}
    return [
        *{
            json.dumps([w["check"], w["instance"], w.get("trials")]): path for path, w in found.items()
        }.values()
    ]


WITNESSES = distinct([*FOLDER.glob("witnesses/*.json"), *ROOT.glob("tests/samples/witness-1/*.json")])


@pytest.mark.parametrize("witness", WITNESSES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_its_witnesses_replay_and_so_do_those_of_the_first_release(witness):
    assert main(["replay", str(witness)]) == 0


def test_it_is_complete_and_covers_todays_checks():
    report = store.read(FOLDER)
    assert {result.id for result in report.results} == set(CHECKS)
    assert (report.partial, report.unexpected) == (None, [])
    assert all((FOLDER / r.witness).is_file() for r in report.results if r.verdict == "refuted")
    assert report.faults
    assert report.experiments


def test_the_readme_has_its_gaps():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert with_findings(readme, store.read(FOLDER)) == readme


@pytest.mark.parametrize(
    "witness", sorted(ROOT.glob("tests/samples/witness-[246]/*.json")), ids=lambda p: p.stem
)
def test_a_witness_with_trials_replays(witness, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(["replay", str(witness)]) == 0
