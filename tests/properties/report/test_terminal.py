"""What an audit prints, and when a strict one fails."""

import io
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from rich.console import Console

from properties.campaign import audit
from properties.campaign.loading import load
from properties.cli import main
from properties.harness.results.result import Result
from properties.report import store, terminal
from properties.report.document import Report

PAPER = Path(__file__).parents[3] / "reports" / "audit"
TRIALS = {"runs": 90, "failures": 0, "allowed": 0.01, "upper_bound": 0.05, "confidence": 0.99}
VACUOUS = """
from hypothesis import strategies as st
from properties.harness import at_most, claim

@claim("never", over=st.integers(0, 3))
def never(x): return at_most(x, 9, given=x < 0)
"""


def result(name, verdict="holds", **fields):
    fields = {"verdict": verdict, "unexpected": False, "examples": 200, **fields}
    return Result(name, name, "", "printed", "paper", None, **fields)


def printed(results, width=100, unchecked=(), **options):
    text = io.StringIO()
    report = Report(7, "", "linrl audit", results, unchecked=list(unchecked))
    terminal.show(report, Path("out"), Console(file=text, width=width), **options)
    return text.getvalue()


def joined(text):
    return " ".join(text.split())


@pytest.mark.parametrize("width", [80, 100])
def test_the_papers_audit_stays_short_however_much_is_unsettled(width):
    published = store.read(PAPER)
    results = published.results
    results += [result(f"open-{n}", "inconclusive", trials=TRIALS | {"needed": 230}) for n in range(30)]
    results += [result(f"wide-{n}", tightness=0.01, loose=True) for n in range(30)]
    lines = printed(results, width, published.unchecked).splitlines()
    assert len(lines) <= 80
    assert max(map(len, lines)) <= width
    assert "Require λ ≥ 1." in joined(" ".join(lines))
    assert "30 checks of open-0, open-1, open-2 and 27 more: rate ≤ 0.05" in joined(" ".join(lines))


def test_what_matters_comes_first_and_every_surviving_neighbour_is_named():
    survived = {"description": "halved", "refuted": False}
    results = [result(f"weak-{n}", neighbour=survived) for n in range(13)] + [
        result("big", dropped={"too large": 41}),
        result("open", "inconclusive", trials=TRIALS | {"needed": 230}),
        result("known", "refuted", erratum={"kind": "proof slip", "problem": "It slips.", "repair": ""}),
        result("new", "refuted", unexpected=True, message="3, but should be ≤ 2", witness="w.json"),
        result("broken", "error", unexpected=True, message="NameError: y\nmine.py, line 10"),
    ]
    order = [
        "3, but should be ≤ 2 linrl replay out/w.json",
        "NameError: y mine.py, line 10",
        "known Problem: It slips.",
        "open (printed): rate ≤ 0.05, with 0.01 allowed; about 230 trials would settle it",
        *(f"weak-{n} (printed): its false neighbour survived (halved)" for n in range(13)),
        "big (printed): 41 instances dropped",
        "2 unexpected. Seed 7. To repeat: linrl audit Report: out/report.html",
    ]
    places = list(map(joined(printed(results)).index, order))
    assert places == sorted(places)


def test_a_small_audit_shows_each_check():
    results = [
        result("ratio", tightness=0.72, covered={"model.states": [1, 5]}),
        result("signed", margin=0.25),
        result("chance", trials=TRIALS),
    ]
    text = joined(printed(results))
    assert (
        "✓ holds ratio (printed): 200 instances (model.states 1 to 5) Tightness 0.72: a bound below" in text
    )
    assert "Margin 0.25" in text
    assert "a rate below 0.05 at 99% confidence" in text
    assert "Nothing unexpected." in text


def test_verbose_adds_the_table_and_the_details_before_the_same_ending():
    known = {"erratum": {"kind": "typo", "problem": "", "repair": ""}, "witness": "w.json"}
    results = [result(f"c{n}", margin=0.25) for n in range(12)]
    results += [result("wide", tightness=0.03, loose=True), result("known", "refuted", **known)]
    brief, full = printed(results), printed(results, verbose=True)
    assert full.endswith(brief)
    for phrase in ("margin 0.25", "0.03 loose", "linrl replay out/w.json"):
        assert (phrase in full, phrase in brief) == (True, False)


@pytest.mark.parametrize("verdict", ["vacuous", "inconclusive"])
def test_nothing_unexpected_is_qualified(verdict):
    assert f"Nothing unexpected, but 1 {verdict} check settles nothing." in printed([result("c", verdict)])


@pytest.mark.parametrize("copies", [1, 5])
def test_users_text_stays_text(copies):
    text = "[/b] :smile:"
    erratum = {"kind": "proof slip", "problem": text, "repair": text}
    each = result(
        text, message=text, covered={text: [1, 2]}, neighbour={"description": text, "refuted": False}
    )
    results = [each, replace(each, verdict="refuted", erratum=erratum), replace(each, unexpected=True)]
    shown = printed(results * copies, 144, verbose=True)
    assert f"Repair: {text}" in shown
    assert "😄" not in shown


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("test_never.py").write_text(VACUOUS)
    yield
    load.cache_clear()


@pytest.mark.usefixtures("project")
def test_strictness_belongs_to_the_command_and_not_to_the_campaign(capsys, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    start = ["audit", "test_never.py", "--profile", "quick", "--workers", "1", "--strict"]
    for strict in (0, 1):
        with monkeypatch.context() as patch:
            patch.setattr(audit.Display, "show", interrupt)
            assert main(start) == 130
        assert "linrl audit --resume --strict" in capsys.readouterr().err
        assert main(["audit", "--resume", "--workers", "1", *["--strict", "-v"] * strict]) == strict
        out = capsys.readouterr().out
        assert ["--strict" in out, "is strict" in out, "Verdict" in out] == [bool(strict)] * 3


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize("strict", [0, 1])
def test_under_pytest_a_strict_run_fails_a_vacuous_item(strict):
    command = [sys.executable, "-m", "pytest", "--linrl-profile=quick", *["--linrl-strict", "-v"] * strict]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == strict
    assert [word in done.stdout for word in ("1 failed", "--linrl-strict", "Verdict")] == [bool(strict)] * 3
