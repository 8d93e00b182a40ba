"""report.tex: what it says, and that nothing a user writes can act in it or stop it compiling."""

import random
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from properties.harness.compare.codec import encode
from properties.harness.results.result import Result
from properties.report import pages, store
from properties.report.document import Report
from properties.report.formats import latex
from properties.report.formats.latex.formula import maths
from properties.report.formats.latex.text import CHARACTERS, COMMANDS, escape

AUDIT = Path(__file__).parents[3] / "reports" / "audit"
HOSTILE = (
    "[*] \\input{x} ^^5cinput }{ $ & # % ~ _ \\end{document}\n\n\0 ≤ λ β √ ‖ ⁻¹ ₁ ✓ é ế Ж 定理 😄 q\u0301"
)
PIECES = r"""x 1 ^ _ ' { } { } [ ] ( * & \\ \, λ ² 定 \frac \sqrt \hat \mathbf \sum \limits \left( \right)
\big \text{a_b} \operatorname* \begin{cases} \end{cases} \begin{aligned} \end{aligned} \not \dots \pmod"""


def refuted(claim, **fields):
    return Result(claim, claim, "Lemma 1", "printed", "paper", None, "mine.py", verdict="refuted", **fields)


def hostile():
    instance = {f"{HOSTILE}{n}": HOSTILE for n in range(14)} | {"定" * 999: np.full((30, 30), -1.2345e-9)}
    texts = dict.fromkeys(("paper", "statement", "formula", "hypotheses", "message", "witness"), HOSTILE)
    texts |= {"erratum": {"kind": "typo", "repair": "λ" * 20_000}}
    texts["erratum"] |= dict.fromkeys(("problem", "title", "reading", "effect"), HOSTILE)
    found = refuted(HOSTILE, counterexample={"instance": encode(instance), "recheck": HOSTILE}, **texts)
    return Report(0, HOSTILE, HOSTILE, [found, refuted("other")], HOSTILE, notes=[HOSTILE])


def accepted():
    """Every character and maths command, and whatever passes of many random formulas."""
    rng = random.Random(0)
    formulas = ["".join(rng.choices([*PIECES.split(), " "], k=rng.randint(2, 7))) for _ in range(8000)]
    formulas += [r"{\hat x^2}^3", r"\begin{aligned}[a]&=b\\[c]&=d\end{aligned}", *CHARACTERS]
    formulas += [f"{command}(x)" for commands in COMMANDS.values() for command in sorted(commands)]
    codes = [f"${code}$" for code in map(maths, formulas) if code]
    return "\n\n".join([latex.PREAMBLE, *codes, *map(escape, CHARACTERS), r"\end{document}"])


def test_the_audit_gives_each_finding_with_its_formula_witness_and_command():
    report = store.read(AUDIT)
    source = " ".join(pages.latex(report).split())
    for phrase in (
        r"puts no condition on {\ensuremath{\lambda}}",
        r"\emph{Repair.}",
        r"\emph{Resting on it.} Theorem 4.4",
        r"$\displaystyle Q_{h}^{k}(s,a) \ge Q_{h}^{*}(s,a)$",
        r"\textit{Features {\ensuremath{\varphi}}(s,a)}",
        "linrl replay witnesses/elliptical-potential-lemma-6.6-lsvi-ucb-printed-any-ridge.json",
    ):
        assert phrase in source
    assert source.count(r"\subsection*") == report.counts["refuted"]
    assert [r.formula for r in report.results if r.formula and not maths(r.formula)] == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a_b & 5%", r"a{\_}b {\&} 5{\%}"),
        (r"\x{}", r"{\textbackslash}x{\{}{\}}"),
        ("A⁻¹x₁", r"A\textsuperscript{{\ensuremath{-}}1}x\textsubscript{1}"),
        ("e\u0301 定 Ж", r"{\'e} {[U+5B9A]} {[U+0416]}"),
        ("--seed", "-{}-seed"),
    ],
)
def test_text_is_escaped(text, code):
    assert escape(text) == code


@pytest.mark.parametrize(
    "formula",
    [
        *(r"\input{x}", r"\write18{x}", r"\text{\input{x}}", r"\csname input\endcsname", "^^5cinput x"),
        *(r"\end{document}", r"\begin{document}\end{document}", r"x \]", "x$y", "x % y", "#1", "x\\"),
        *("{x", "x}", "}{", r"\left( x", r"x \right)", r"\big x", r"\frac{a}", "x^", "x^a^b", "x'_a^b"),
        *("a & b", r"a \\ b", r"\begin{cases}a&b&c\end{cases}", "{" * 300 + "}" * 300),
    ],
)
def test_a_formula_that_could_act_or_fail_is_shown_as_text(formula):
    source = pages.latex(Report(0, "", "", [refuted("c", formula=formula)]))
    assert rf"\texttt{{{escape(formula)}}}" in source
    assert r"\displaystyle" not in source


def test_a_users_formula_is_typeset():
    formula = r"\left\|x\right\|_2 ≤ \sqrt[3]{λ} \begin{cases} 1 & \text{if 5%} \\ f'^2 \end{cases}"
    source = pages.latex(Report(0, "", "", [refuted("c", formula=formula)]))
    assert r"\leq  \sqrt[{3}]{\lambda } \begin{cases}{} 1 & \text{if 5{\%}}" in source
    assert maths(r"\mathbb{1} \mathbb R") == r"\mathbf{1} \mathbb{R}"


def test_hostile_text_leaves_no_command():
    source = pages.latex(hostile())
    assert source.isascii()
    assert (source.count(r"\end{document}"), r"\input" in source, "^^" in source) == (1, False, False)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on PATH")
@pytest.mark.parametrize(
    "source",
    [lambda: pages.latex(store.read(AUDIT)), lambda: pages.latex(hostile()), accepted],
    ids=["audit", "hostile", "accepted"],
)
def test_it_compiles(tmp_path, source):
    (tmp_path / "report.tex").write_text(source())
    command = ["pdflatex", "-draftmode", "-no-shell-escape", "-interaction=nonstopmode", "report.tex"]
    done = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, errors="replace", timeout=120
    )
    assert done.returncode == 0, done.stdout[done.stdout.find("\n!") :][:2000]
