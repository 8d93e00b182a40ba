"""What the terminal and the report show of a counterexample, of a crash, and of a search's end."""

import io
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st
from rich.console import Console

from linrl import FiniteMDP
from properties.harness import at_most
from properties.harness.compare.codec import encode
from properties.harness.results import illustration
from properties.harness.search import draw
from properties.report import store, terminal
from properties.report.document import Report
from properties.strategies import discounted_mdps, linear_bandits, linear_mdps, mixture_mdps, tabular_mdps
from tests.judging import judged

MOVES = np.array([[[1, 0], [0.25, 0.75]], [[0, 1], [1, 0]]])
MODEL = FiniteMDP(np.stack([MOVES] * 3), np.stack([[[0, 0.5], [1, 0.125]]] * 3), np.array([1.0, 0]))

TABLE = """\
    Counterexample:
      FiniteMDP with S = 2, A = 2, H = 3
        At every step:
        s  a  reward  next state (probability)
        0  0  0       0 (1)
        0  1  0.5     0 (0.25), 1 (0.75)
        1  0  1       1 (1)
        1  1  0.125   0 (1)
        start = [1, 0]
"""


def false(_):
    return at_most(2, 1)


@pytest.fixture
def shown(tmp_path):
    """The texts of a result's report by suffix, and under "" what the terminal prints of the stored one."""

    def show(result, width=100):
        store.write(Report(0, "quick", "linrl audit", [result]), tmp_path)
        text = io.StringIO()
        terminal.show(store.read(tmp_path), Path("out"), Console(file=text, width=width))
        pages = {path.suffix: path.read_text(encoding="utf-8") for path in tmp_path.glob("report.*")}
        return pages | {"": text.getvalue()}

    return show


def test_a_small_model_is_printed_as_a_table(shown):
    result = judged(false, st.just(MODEL))
    assert TABLE in shown(result)[""]
    assert "0  1  0.5     0 (0.25), 1 (0.75)" in repr(result)


def test_a_large_model_is_given_by_its_sizes(shown):
    (model,) = draw(tabular_mdps(states=40, actions=3, horizon=4), 1, 0)
    text = shown(judged(false, st.just(model)))[""]
    assert f"FiniteMDP with S = 40, A = 3, H = 4\n      {illustration.REST}" in text


@pytest.mark.parametrize("models", [tabular_mdps, linear_mdps, mixture_mdps, discounted_mdps, linear_bandits])
def test_each_kind_of_model_is_named_and_stays_short(models):
    for model in draw(models(), 5, 0):
        lines = illustration.lines(encode(model))
        assert lines[0].startswith(f"{type(model).__name__} with ")
        assert len(lines) <= illustration.MOST_LINES + 1


@pytest.mark.parametrize(
    ("instance", "expected"),
    [
        (2**60 + 1, "Counterexample: 1152921504606846977"),
        (10**400, "Counterexample: 1e+400"),
        ({"p": Fraction(1, 3), "x": float("inf")}, "p = 1/3, x = inf"),
        (np.array([1 - 2.0**-30, 0.5]), "instance = [0.999999999069, 0.5]"),
        (np.zeros((0, 3)), "instance: shape 0 × 3"),
    ],
    ids=["exact", "beyond floats", "named", "not quite whole", "empty"],
)
def test_other_instances(instance, expected, shown):
    assert expected in shown(judged(false, st.just(instance)))[""]


def test_a_users_text_is_only_text_and_is_wrapped(shown):
    text = shown(judged(false, st.just({f"key {n}": "\x1b[31m[bold]" for n in range(9)})), width=60)[""]
    lines = text.partition("Counterexample:")[2].partition("linrl replay")[0].splitlines()
    assert "\x1b" not in text
    assert text.count("[bold]") == 9
    assert max(map(len, lines)) <= 60


def test_every_rendering_gives_a_crashs_input_and_witness(shown):
    pages = shown(judged(lambda n: at_most(1 / (n - 7), 9), {"n": st.integers(5, 9)}))
    for suffix in ("", ".md", ".html", ".tex"):
        assert "Input: n = 7" in " ".join(pages[suffix].split())
        assert "linrl replay" in pages[suffix]
    assert "Inputs that crash" in pages[".tex"]
    assert "Counterexample" not in pages[""] + pages[".tex"]


def test_a_pass_says_why_its_search_ended(shown):
    pages = shown(judged(lambda x: at_most(x, 2), st.sampled_from([0.5, 1, 1.5])))
    for suffix in ("", ".md", ".html"):
        assert "it had tried every instance" in pages[suffix]
