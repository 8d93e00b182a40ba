import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from linrl import LinearMDP, save_model
from properties.cli import main
from properties.papers.he_zhou_gu_2021.shared.notation import Problem
from properties.papers.he_zhou_gu_2021.thresholds import upper_bounds

SAMPLES = Path(__file__).parents[2] / "samples"
FOREST = SAMPLES / "forest.csv"


@pytest.fixture
def result(capsys):
    def result(model, *extra):
        assert main(["inspect", str(model), "--json", *extra]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return result


@pytest.fixture
def text(capsys):
    def text(model, *extra):
        assert main(["inspect", str(model), *extra]) == 0
        return capsys.readouterr().out

    return text


@pytest.fixture
def bandit(tmp_path):
    def bandit(*rewards):
        np.savez(tmp_path / "bandit.npz", transitions=np.ones((1, len(rewards), 1)), rewards=[rewards])
        return tmp_path / "bandit.npz", "--horizon", "3"

    return bandit


@pytest.mark.parametrize(
    ("model", "sizes", "value", "gap"),
    [
        ("gym:FrozenLake-v1", (16, 4, 10, 17), 0.041406289692, 1 / 2187),
        ("gym:FrozenLake-v1", (16, 4, 20, 17), 0.199132700835, 50 / 1594323),
        ("gym:Taxi", (500, 6, 20, 501), 7.93, 1),
        (FOREST, (3, 2, 5, 4), 9.81, 0.9),
    ],
)
def test_known_values_in_the_source_s_own_units(result, model, sizes, value, gap):
    found = result(model, "--horizon", str(sizes[2]))
    assert tuple(found[key] for key in ("states", "actions", "horizon", "dimension")) == sizes
    assert found["optimal_value"] == pytest.approx(value, abs=1e-12)
    assert found["gap_min"] == pytest.approx(gap, rel=1e-10)


def test_each_threshold_is_where_its_bound_crosses_the_trivial_one(result):
    found = result(FOREST, "--horizon", "5")
    episodes = {row["source"]: row["episodes"] for row in found["thresholds"]}
    linear = Problem(4, 5, 0.9 / 4, 1, 0.05)  # the theorems speak of rewards in [0, 1]
    mixture = Problem(18, 5, 0.9 / 4, 1, 0.05, np.sqrt(3 * (3 + 3 * 0.82)))
    for problem in (linear, mixture):
        for source, bound, trivial in upper_bounds(problem):
            before, after = 0.999 * episodes[source], 1.001 * episodes[source]
            assert bound(problem.at(before)) > trivial * before
            assert bound(problem.at(after)) < trivial * after


@pytest.mark.parametrize(("kind", "theorem"), [("linear", "Theorem 4.4"), ("mixture", "Theorem 5.2")])
def test_a_model_with_features_is_judged_on_them(result, kind, theorem):
    found = result(SAMPLES / f"{kind}.npz")
    with np.load(SAMPLES / f"{kind}.npz") as arrays:
        assert (found["kind"], found["dimension"]) == (kind, arrays["features"].shape[-1])
    assert all(assumption["holds"] for assumption in found["assumptions"])
    assert [row["source"] for row in found["thresholds"] if "Theorem" in row["source"]] == [theorem]


def test_the_readings_of_the_measure_bound_are_told_apart(result, text, tmp_path):
    path = tmp_path / "model.npz"
    features = np.tile([[0.8, 0.1], [0.8, -0.1]], (2, 1, 1))
    save_model(LinearMDP(features, [[[0.625, 0.625], [4, -4]]], [[0.5, 1]], measure_bound="printed"), path)
    _, printed, repaired = result(path)["assumptions"]
    assert (printed["holds"], repaired["holds"]) == (True, False)
    assert printed["margin"] == pytest.approx(2**0.5 - 1.25)
    assert repaired["margin"] == pytest.approx(2**0.5 - 8)
    assert "Assumption 4.1, repaired: fails" in text(path)


def test_no_gap_means_no_theorem(result, text, bandit):
    found = result(*bandit(-2, -2))
    assert (found["optimal_value"], found["gap_min"], found["thresholds"]) == (-6, None, [])
    assert found["assumptions"][0]["holds"] is False
    assert "No theorem applies" in text(*bandit(-2, -2))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("gap", [1e-149, 1e-155, 1e-200])
def test_a_threshold_beyond_floating_point_is_null(result, text, bandit, gap):
    episodes = {row["source"]: row["episodes"] for row in result(*bandit(0, gap))["thresholds"]}
    assert episodes["Lemma 6.2"] is None
    assert "beyond floating point" in text(*bandit(0, gap))


def test_a_value_beyond_floating_point_is_refused(bandit, capsys):
    assert main(["inspect", "--json", *map(str, bandit(0, 1e308))]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "overflows" in err


def test_the_manual_shows_the_real_output(text, monkeypatch):
    monkeypatch.chdir(SAMPLES.parents[1])
    assert text("tests/samples/forest.csv", "--horizon", "5") in Path("docs/your-mdp.md").read_text("utf-8")


def test_no_solver_is_imported_and_notes_go_to_standard_error():
    code = "import sys; from properties.cli import main; main(); print(*sys.modules)"
    argv = [sys.executable, "-c", code, "inspect", str(FOREST), "--horizon", "5", "--json"]
    done = subprocess.run(argv, capture_output=True, text=True, check=True)
    found, modules = done.stdout.splitlines()
    assert done.stderr == f"linrl: note: {json.loads(found)['notes'][0]}\n"
    assert not {"cvxpy", "scipy.optimize", "numba", "hypothesis"} & set(modules.split())
