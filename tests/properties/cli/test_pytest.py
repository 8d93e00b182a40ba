"""The report of a pytest run that leaves claims out, or cannot use its folder."""

import sys
import tempfile
from pathlib import Path

import pytest

from properties import plugin
from properties.report import store
from tests.properties.cli.test_own_claims import HEADER, project

__all__ = ["project"]

OUT = Path("reports/latest")
CLAIM = '@claim("{0}", over=st.just(1))\ndef {0}(x): return at_most(x, {1})\n'


@pytest.fixture(autouse=True)
def claims(project):
    Path("test_a.py").write_text(HEADER + CLAIM.format("first", 2) + CLAIM.format("second", 0))
    marked = "import pytest\npytestmark = pytest.mark.filterwarnings('default')\n"
    Path("test_b.py").write_text(HEADER + marked + CLAIM.format("third", 2) + "def test_plain(): ...")


@pytest.fixture(autouse=True)
def _only_this_plugin(monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")


def run(*arguments):
    flags = ["-p", "linrl_pytest", "-p", "no:unraisableexception", "-s", "--linrl-profile=quick"]
    try:
        return pytest.main([*flags, *arguments])
    finally:
        for name in ("test_a", "test_b"):
            sys.modules.pop(name, None)


def ran(folder=OUT):
    return [result.claim for result in store.read(folder).results]


@pytest.mark.parametrize(
    ("arguments", "claims_run"),
    [
        (["test_a.py::second[printed]"], ["second"]),
        (["test_b.py::third[printed]"], ["third"]),
        (["--deselect", "test_a.py::first"], ["second", "third"]),
        (["-m", "filterwarnings"], ["third"]),
        (["--ignore=test_b.py"], ["first", "second"]),
        (["--lf"], ["second"]),
    ],
)
def test_a_selection_is_marked_and_keeps_the_complete_report(capsys, arguments, claims_run):
    run()
    run(*arguments)
    assert (ran(), ran(OUT / "last-complete")) == (claims_run, ["first", "second", "third"])
    assert store.read(OUT).partial in " ".join(capsys.readouterr().out.split())
    assert arguments == ["--lf"] or arguments[-1] in store.read(OUT).command


def test_a_file_that_does_not_import_makes_the_run_partial():
    Path("test_b.py").write_text("import nonesuch")
    run("--continue-on-collection-errors")
    assert store.read(OUT).partial == "pytest could not collect every file."


def test_stepwise_goes_on_from_the_claim_that_failed():
    run()
    run("--sw")
    assert ran(OUT / "partial") == ["first", "second"]
    run("--sw")
    assert (ran(OUT / "partial"), store.read(OUT).partial) == (["second"], None)


@pytest.mark.parametrize("flags", [["--no-summary"], ["-p", "no:terminal"]])
def test_the_report_needs_no_summary_and_no_ordinary_test(flags):
    assert run(*flags, "--deselect=test_b.py::test_plain") == 1
    assert (len(ran()), store.read(OUT).partial) == (3, None)


def test_a_users_file_stops_the_run_before_a_claim_is_judged(capsys, monkeypatch):
    monkeypatch.setattr(plugin, "judge_together", None)
    Path("report.md").write_text("Mine.")
    assert run("--linrl-out=.", "-k", "plain") == 0
    assert run("--linrl-out=.") == 2
    printed = capsys.readouterr().out
    assert ("report.md was not written by linrl" in printed, "failed" in printed) == (True, False)
    assert Path("report.md").read_text() == "Mine."


def test_a_folder_that_fails_at_the_end_loses_no_result(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    Path("test_b.py").write_text("def test_block(): open('reports', 'w').close()")
    assert run() == 2
    (spare,) = tmp_path.glob("linrl-*")
    assert (ran(spare), f"Report: {spare}" in capsys.readouterr().out) == (["first", "second"], True)
    assert (spare / "witnesses/second-printed.json").is_file()


def test_a_module_is_scanned_once(monkeypatch):
    scanned, scan = [], plugin.audited
    monkeypatch.setattr(plugin, "audited", lambda module: scanned.append(module.__name__) or scan(module))
    assert (run("--collect-only"), scanned) == (0, ["test_a", "test_b"])
