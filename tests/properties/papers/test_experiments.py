import json
import math
import re
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

import jsonschema
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linrl.agents import lsvi_radius
from linrl.errors import InputError
from linrl.models import LinearMDP
from properties.papers.he_zhou_gu_2021.experiments import EXPERIMENTS, clip, figures
from properties.report.formats.plots import standalone, svg

SCHEMA = json.loads(files("properties.report").joinpath("report.schema.json").read_text("utf-8"))


@cache
def quick(name):
    return EXPERIMENTS[name](0, "quick")


def sample(text="a"):
    series = [figures.measured(text, [1, 2], [[1, 2], [3, 4]], kind) for kind in ("line", "points")]
    return figures.panel(text, (text, "log"), (text, "sqrt"), series)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_experiment_fits_the_schema_and_draws(name):
    experiment = json.loads(json.dumps(quick(name), allow_nan=False))
    jsonschema.validate([experiment], SCHEMA["properties"]["experiments"] | {"$defs": SCHEMA["$defs"]})
    assert experiment["id"] == name
    assert re.search(r"\d seeds", experiment["caption"])
    for panel in experiment["panels"]:
        assert len(svg(panel)) < 40_000
        for series in panel["series"]:
            low, y, high = (np.array(series.get(key, series["y"])) for key in ("low", "y", "high"))
            assert len(series["x"]) == len(y) > 1
            assert ((low <= y) & (y <= high)).all()
            assert all(value == float(f"{value:.4g}") for value in y)


def test_the_seed_decides_the_data():
    assert EXPERIMENTS["radius-needed"](0, "quick") == quick("radius-needed")
    assert EXPERIMENTS["radius-needed"](1, "quick")["panels"] != quick("radius-needed")["panels"]


def test_an_unknown_profile_is_named():
    with pytest.raises(InputError, match="'huge'"):
        EXPERIMENTS["regret-gap"](0, "huge")


def test_scaled_runs_are_labelled_and_a_small_radius_locks_in():
    panels = quick("regret-scaled")["panels"]
    assert all("scaled" in series["label"] for panel in panels for series in panel["series"])
    for series in panels[-1]["series"]:
        assert figures.exponent(series["x"][-20:], series["y"][-20:]) == pytest.approx(1, abs=0.02)
    assert "exponent 1.00" in quick("regret-scaled")["caption"]


def test_two_arms_lose_the_gap_until_the_worse_arm_leaves_the_clip():
    series = quick("regret-paper")["panels"][0]["series"][0]
    pulls = (lsvi_radius(2, 1, series["x"][-1], 0.05) / (1 - 0.1)) ** 2
    assert series["y"] == pytest.approx(0.8 * np.minimum(series["x"], pulls), rel=2e-3)


def test_mean_regret_is_above_the_lower_bound():
    for panel in quick("regret-gap")["panels"]:
        *agents, bound = panel["series"]
        assert bound["y"] == pytest.approx(3 * np.array(bound["x"]) / 640, rel=1e-3)
        assert all((np.array(agent["y"]) > bound["y"]).all() for agent in agents)


def test_the_first_radius_needed_by_ucrl_vtr_is_the_bias_of_its_prior():
    needed, *_ = quick("radius-needed")["panels"][1]["series"]
    assert needed["y"][0] == pytest.approx(math.sqrt(18 * (2 + 2 / 12**2)), rel=1e-3)  # √λ ‖θ‖


def test_one_unpaid_arm_leaves_the_clip_when_its_bonus_does():
    model = LinearMDP(np.ones((1, 1, 1)), np.ones((1, 1, 1)), np.zeros((1, 1)))
    beta = lsvi_radius(1, 1, clip.EPISODES, clip.DELTA)
    assert clip.first_unclipped(model, 0) == math.floor(beta**2) + 1  # the first k with β/√k < 1


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_the_exponent_of_a_power(power):
    assert figures.exponent([1, 10, 100], 3 * np.array([1, 10, 100]) ** power) == power


def test_svg_is_repeatable_themed_and_self_contained():
    text = svg(sample())
    assert text == svg(sample())
    assert "width" not in ElementTree.fromstring(text).attrib
    assert all(part in text for part in ("currentColor", "var(--series-1, #", "var(--series-2, #"))
    assert not any(part in text for part in ("http", "<style", "metadata"))
    ids = set(re.findall(r' id="(\w+)"', text))
    assert set(re.findall(r'(?:href="|url\()#(\w+)', text)) <= ids
    assert ids.isdisjoint(re.findall(r' id="(\w+)"', svg(sample("b"))))


def test_standalone_needs_no_page():
    text = standalone(sample())
    assert ElementTree.fromstring(text).find("{http://www.w3.org/2000/svg}rect").get("fill") == "#fff"
    assert "var(" not in text
    assert "currentColor" not in text


@pytest.mark.parametrize("label", ["<script>&</script>", r"$\frac$", "_hidden", "#0072b2 1.23456", "漢字"])
def test_labels_stay_text(label):
    assert [node.text for node in ElementTree.fromstring(svg(sample(label))).iter("text")].count(label) == 5


NUMBERS = st.lists(st.floats() | st.integers(-3, 3) | st.just(10**400), max_size=4)
AXES = st.fixed_dictionaries({"label": st.text(), "scale": st.sampled_from(["linear", "log", "sqrt"])})
KINDS = st.sampled_from(["line", "points", "reference"])
SERIES = st.fixed_dictionaries(
    {"label": st.text(), "kind": KINDS, "x": NUMBERS, "y": NUMBERS},
    optional={"low": NUMBERS, "high": NUMBERS},
)


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.fixed_dictionaries({"title": st.text(), "x": AXES, "y": AXES, "series": st.lists(SERIES, max_size=6)})
)
def test_any_panel_draws(panel):
    assert ElementTree.fromstring(svg(panel).encode()).tag == "svg"
