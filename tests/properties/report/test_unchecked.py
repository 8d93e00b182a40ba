"""What a paper leaves unchecked is in every rendering, and keeps a statement from being called proved."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from properties.cli import main
from properties.harness import Paper
from properties.harness.declare.comparison import ClaimError
from properties.report import pages, store, words
from properties.report.content import summary
from properties.report.outline import Outline
from tests.properties.report.test_scope import SMALL, bounded, outline_of
from tests.properties.report.test_summary import PROOF, SLIP, report, result, screen

OMISSIONS = [
    {"paper": "P", "source": "Theorem 1", "reason": "Only its last step is checked."},
    {"paper": "P", "source": "Lemma 9", "reason": "Freedman proved it."},
]
FILE = """
from hypothesis import strategies as st
from properties.harness import Paper, at_most, claim

@claim("small", source="Theorem 1", over=st.integers(0, 3))
def small(n): return at_most(n, 3)

@claim("smaller", source="Lemma 2", over=st.integers(0, 2))
def smaller(n): return at_most(n, 2)

UNCHECKED = {"Theorem 1": "Only its last step is checked.", "Lemma 9": "Freedman proved it."}
PAPER = Paper("p", "P", [small, smaller], unchecked=UNCHECKED)
"""


def audit(unchecked=OMISSIONS):
    theorem = result("main", "Theorem 1", proof=PROOF, statement="The last step.")
    return replace(report(theorem), unchecked=unchecked)


@pytest.mark.parametrize("render", [pages.html, pages.markdown, pages.latex])
def test_every_page_gives_the_reasons_and_whole_statements_first(render):
    page = " ".join(render(audit()).split())
    phrases = [
        "Left out, wholly or in part: 2 places.",
        "Lemma 9",
        "Freedman proved it.",
        "Theorem 1, in part",
    ]
    places = [page.index(phrase) for phrase in (*phrases, "Only its last step is checked.")]
    assert places == sorted(places)
    assert "Not checked" not in render(audit(unchecked=[]))


@pytest.mark.parametrize("render", [pages.html, pages.markdown])
def test_a_statement_has_its_own_reason_beside_its_verdict(render):
    assert render(audit()).count("Checked in part. Only its last step is checked.") == 1
    assert "Checked in part. Freedman" not in render(audit())


def test_the_screen_names_the_places():
    assert "Not checked Lemma 9 Only in part Theorem 1" in " ".join(screen(audit()).split())


def test_a_listed_statement_is_only_partly_proved_and_says_what_was():
    def standings(unchecked):
        (claim,) = Paper("p", "P", [bounded(SMALL.but(scope="whole"))], unchecked=unchecked)
        (theorem,) = summary.theorems(outline := outline_of(claim))
        assert theorem.left[0][1].endswith("That claim says: n squared is at most 10n.")
        return theorem.states["printed"], words.standing(outline.report.results[0])

    assert standings({"Theorem 1": "Only its last step."}) == ("partly-proved", "partly-proved")
    assert standings({"Theorem 2": "It is quoted."}) == ("proved", "proved")


@pytest.mark.parametrize(
    ("source", "paper", "label"),
    [("Lemma 9(a)", "P", "Only in part"), ("Lemma 91", "P", "Not checked"), ("Lemma 9", "Q", "Not checked")],
)
def test_a_place_is_checked_in_part_if_its_paper_has_a_claim_within_it(source, paper, label):
    made = replace(report(result("a", source, paper=paper)), unchecked=OMISSIONS[1:])
    assert f"{label} Lemma 9" in " ".join(screen(made).split())


def test_only_a_theorem_that_rests_on_a_finding_has_a_repaired_reading():
    made = report(
        result("sound", "Theorem 1"),
        result("mended", "Theorem 2", uses=["step"]),
        result("step", verdict="refuted", erratum=SLIP),
        result("step", reading="repaired"),
    )
    sound, mended = (dict(theorem.left)["repaired"] for theorem in summary.theorems(Outline(made)))
    assert sound == "The same: no repair bears on it."
    assert mended.startswith("Tested, and not refuted. It rests on 1 step")


@pytest.mark.parametrize(
    "unchecked", [["Lemma 9"], {"Lemma 9": ""}, {9: "why"}, {"Lemma 9": None}, "Lemma 9"]
)
def test_a_place_needs_a_reason(unchecked):
    with pytest.raises(ClaimError, match="should give a reason for each place"):
        Paper("p", "P", [bounded(SMALL)], unchecked=unchecked)


@pytest.mark.slow
def test_the_command_and_pytest_store_the_same(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("test_listed.py").write_text(FILE)
    assert main(["audit", "test_listed.py", "--profile=quick", "--workers=1", "--out=command"]) == 0
    options = ["-n2", "--linrl-profile=quick", "--linrl-out=plugin"]
    subprocess.run([sys.executable, "-m", "pytest", *options], check=True, capture_output=True)
    assert store.read(Path("command")).unchecked == store.read(Path("plugin")).unchecked == OMISSIONS
