"""A statement is proved only as far as its declared settings are, whichever of them were run."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import strategies as st

from properties.campaign.audit import Display
from properties.campaign.loading import load
from properties.campaign.saved import SavedAudit, unfinished
from properties.cli import main
from properties.harness import Erratum, Setting, at_most, claim
from properties.harness.declare.comparison import ClaimError
from properties.harness.declare.suite import distinct_checks
from properties.harness.results.description import describe
from properties.report import pages, store
from properties.report.content import summary
from properties.report.formats import latex
from properties.report.outline import Outline
from properties.strategies import integers
from tests.properties.report.test_summary import PROOF, RENDERINGS, report

SMALL = Setting({"n": integers(1, 4)}, "small")
LARGE = Setting({"n": integers(5, 9)}, "large")
TESTED = Setting({"n": st.integers(5, 9)}, "tested")
FALSE = Setting({"n": integers(5, 20)}, "false")
WHOLE, DEEP = SMALL.but(scope="whole"), replace(FALSE, deep_only=True)
KNOWN = Erratum("false statement", "It fails above 10.", "None is known.")


def bounded(*settings, name="bounded", source="Theorem 1", **options):
    @claim(name, source=source, over=settings, **options)
    def square(n):
        """n squared is at most 10n."""
        return at_most(n * n, 10 * n)

    return square


def outline_of(*claims, proof=PROOF):
    """As if only the checks in a setting called "small" had been run, and each had been proved."""
    run = [check for check in distinct_checks(claims).values() if check.setting.name == "small"]
    proved = [replace(describe(check), verdict="holds", unexpected=False, proof=proof) for check in run]
    return Outline(report(*proved))


@pytest.mark.parametrize("source", ["Theorem 1", ""])
@pytest.mark.parametrize(
    ("declared", "state"),
    [
        ([[SMALL]], "proved"),
        ([[SMALL, LARGE]], "partly-proved"),
        ([[SMALL], [LARGE]], "partly-proved"),
        ([[SMALL, LARGE.but(scope="part")]], "partly-proved"),
        ([[SMALL, LARGE.but(scope="whole")]], "partly-proved"),
        ([[WHOLE], [LARGE]], "proved"),
        ([[WHOLE], [FALSE.but(erratum=KNOWN)]], "partly-proved"),
        ([[replace(WHOLE, agent="A"), replace(LARGE, agent="B")]], "partly-proved"),
        ([[SMALL.but(reading="repaired"), FALSE.but(erratum=KNOWN)]], "proved"),
        ([[SMALL, LARGE.but(reading="repaired")]], "partly-proved"),
    ],
)
def test_settings_that_were_not_run_count(declared, state, source):
    outline = outline_of(*(bounded(*settings, source=source) for settings in declared))
    assert outline.state(outline.statements[0], "repaired") == state


def test_a_namesake_at_another_source_is_another_statement():
    outline = outline_of(bounded(SMALL), bounded(LARGE, source="Theorem 2"))
    assert outline.state(outline.statements[0], "printed") == "proved"


def test_a_theorem_is_only_partly_proved_if_another_of_its_claims_was_not_run():
    outline = outline_of(bounded(SMALL, name="step"), bounded(LARGE, name="rest"))
    (theorem,) = summary.theorems(outline)
    assert (theorem.name, theorem.states) == ("Theorem 1 step", {"printed": "partly-proved"})
    assert theorem.left[0][1] == (
        "Partly proved. The proof is of its claim step, for every positive x. "
        "That claim says: n squared is at most 10n. Claims with checks not run: rest."
    )


@pytest.mark.parametrize("render", RENDERINGS)
def test_a_theorems_line_gives_the_claim_its_domain_and_what_was_not_run(render):
    page = " ".join(render(outline_of(bounded(SMALL)).report).split())
    assert "claim bounded is proved for every positive x. That claim says: n squared is at most 10n." in page
    page = " ".join(render(outline_of(bounded(SMALL, LARGE)).report).split())
    assert "of its claim bounded, for every positive x. That claim says: n squared" in page
    assert "is at most 10n. Settings not run: printed, large." in page


def test_a_proved_lemmas_line_gives_its_domain_as_text():
    made = outline_of(bounded(SMALL, source="Lemma 1"), proof=PROOF | {"domain": "<i> & H"}).report
    page = pages.html(made)
    index = page[page.index('<ul class="index">') : page.index("<article")]
    assert "for &lt;i&gt; &amp; H" in index
    assert "<i> &" not in page
    assert "| ✓ proved for &lt;i&gt; &amp; H |" in pages.markdown(made)
    assert latex.escape("for <i> & H") in pages.latex(made)


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ([SMALL, LARGE], "✓ proved"),
        ([TESTED, WHOLE], "✓ proved"),
        ([WHOLE, replace(LARGE, deep_only=True)], "✓ proved"),
        ([SMALL, TESTED], "✓ holds"),
        ([SMALL, DEEP], "✓ holds"),
        ([replace(SMALL, name=""), replace(DEEP, name="")], "✓ holds"),
        ([WHOLE, FALSE], "✗ refuted"),
        ([SMALL.but(scope="part")], "◐ partly proved"),
    ],
)
def test_check_says_proved_only_of_the_whole_statement(settings, shown):
    result = bounded(*settings).check(profile="quick")
    assert repr(result).startswith(f"{shown}:")
    assert bool(result.proof) == ("Proved" in repr(result)) == shown.endswith("proved")


def test_scope_is_a_keyword_of_claim():
    assert [setting.scope for setting in bounded(SMALL, LARGE, scope="part").settings] == ["part", "part"]


@pytest.mark.parametrize("scope", ["all", "Whole", "", True, ["whole"]])
def test_any_other_scope_is_refused(scope):
    with pytest.raises(ClaimError, match="should be 'whole', 'part' or None"):
        Setting({"n": 1}, scope=scope)
    with pytest.raises(ClaimError, match="should be 'whole', 'part' or None"):
        bounded(SMALL, scope=scope)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"kind": "slip"}, "should be one of 'typo'"), ({"substantive": True, "minor": True}, "cannot also be")],
)
def test_an_erratum_without_a_clear_weight_is_refused(fields, cause):
    with pytest.raises(ClaimError, match=cause):
        replace(KNOWN, **fields)


CLAIMS = """
from properties.harness import Erratum, Setting, at_most, claim
from properties.strategies import integers

SMALL, LARGE = Setting({"n": integers(1, 4)}, "all sizes"), Setting({"n": integers(5, 20)}, "large")

@claim("square", source="Theorem 1", over=[SMALL, LARGE])
def square(n): return at_most(n * n, 10 * n)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("test_square.py").write_text(CLAIMS)
    yield
    load.cache_clear()


def assert_only_partly_proved():
    outline = Outline(store.read(Path("reports/latest")))
    assert outline.state(outline.statements[0], "printed") == "partly-proved"
    assert [other["regime"] for other in outline.statements[0].left_out] == ["large"]


@pytest.mark.usefixtures("project")
def test_a_selection_in_pytest_proves_only_a_part():
    command = [sys.executable, "-m", "pytest", "--linrl-profile=quick", "-k", "sizes"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    assert_only_partly_proved()


@pytest.mark.usefixtures("project")
def test_so_does_an_interrupted_audit_and_one_resumed_from_records_that_have_no_scope(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Display, "show", interrupt)
        assert main(["audit", "test_square.py", "-k", "sizes", "--profile", "quick", "--workers", "1"]) == 130
    assert_only_partly_proved()
    saved = SavedAudit.read(*unfinished(Path("reports/latest")))
    (state,) = saved.states.values()
    older = replace(state.outcome, scope=None, left_out=[])  # as a record without those fields is read
    saved.save(replace(state, outcome=older))
    assert main(["audit", "--resume", "--workers", "1"]) == 0
    assert not json.loads(Path("reports/latest/report.json").read_bytes())["interrupted"]
    assert_only_partly_proved()
