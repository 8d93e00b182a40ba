"""A transition list's further columns: ends, truncation, several models, row names and unknown ones."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest

from linrl import InputError, read_model

SAMPLES = Path(__file__).parents[2] / "samples"
HEADER = "state,action,next_state,probability,reward"
ROWS = ("start,go,near,1,-1", "near,go,goal,1,-1", "goal,go,goal,1,-1")
ENDED, ENDLESS = -2, -10


@pytest.fixture
def read(tmp_path):
    def read(*lines, horizon=10, **options):
        (path := tmp_path / "model.csv").write_text("\n".join(lines), encoding="utf-8")
        return read_model(path, horizon, **options)

    return read


@pytest.fixture
def walk(read):
    """Two steps to a goal that the table goes on from, with further cells in each line."""
    return lambda *cells: read(*map(",".join, zip((HEADER, *ROWS), cells, strict=True)))


def said(imported):
    return "\n".join(imported.notes)


@pytest.mark.parametrize(
    "name",
    [
        *("done", "Done", "dones", "is_done", "done?", "episode_done", "terminated", "TERMINATED"),
        *("terminal", "is_terminal", "isTerminal", "is.terminal", "next_state_terminal", "termination"),
    ],
)
def test_the_usual_names_end_an_episode(name, walk, value):
    imported = walk(name, "False", "True", "True")
    assert value(imported) == ENDED
    assert "column" not in said(imported)


@pytest.mark.parametrize("name", ["end", "is_final", "absorbing", "game_over", "d"])
def test_a_name_with_other_meanings_counts_only_above_flags_and_is_noted(name, walk, value):
    flags, other = walk(name, "0", "1", "1"), walk(name, "0", "1", "2")
    assert (value(flags), value(other)) == (ENDED, ENDLESS)
    assert f"{name!r} was read as 'terminated'" in said(flags)
    assert f"ignored columns: {name}" in said(other)


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        *[("FALSE", "TRUE"), ("false", "true"), ("F", "T"), ("0", "1"), ("0.0", "1.0"), ("No", "Yes")],
        *[("n", "y"), ("", "x"), ("NA", "1"), ("0e+00", "1e+00"), ("FALSCH", "WAHR"), ('"0,0"', '"1,0"')],
    ],
)
def test_spellings_of_true_and_false(no, yes, walk, value):
    assert value(walk("done", no, yes, yes)) == ENDED
    assert value(walk("done", no, no, no)) == ENDLESS


def test_a_negated_name_is_read_the_other_way(walk, value):
    assert value(walk("not_done", "1", "0", "0")) == ENDED


def test_a_blank_beside_false_is_noted_and_another_word_is_refused(walk):
    assert "no value, as on line 4" in said(walk("done", "False", "True", ""))
    with pytest.raises(InputError, match=r"line 3: .* 'maybe' is neither true nor false"):
        walk("done", "False", "maybe", "True")


def test_truncation_is_no_end(walk, value):
    cut = walk("truncated", "False", "True", "False")
    assert (value(cut), "'truncated' ends no episode" in said(cut)) == (ENDLESS, True)
    assert "truncated" not in said(walk("terminated,truncated", "0,0", "1,0", "1,0"))
    assert value(walk("done,terminated,truncated", "1,0,1", "1,1,0", "1,1,0")) == ENDED
    with pytest.raises(InputError, match="line 2: the columns 'done' and 'terminated' disagree"):
        walk("done,terminated", "1,0", "1,1", "1,1")


def test_marks_on_a_states_own_rows_pay_once_with_a_note(walk, value):
    imported = walk("terminal", "0", "0", "1")
    assert (value(imported), "line 4 pays once" in said(imported)) == (-3, True)


def test_no_unknown_column_goes_unmentioned(read, walk):
    assert "'reached' holds true and false" in said(walk("reached", "False", "True", "True"))
    assert "ignored columns: column 6, remark" in said(walk(",remark", "0,a", "1,b", "1,c"))
    assert "'column 1' holds true" in said(read(f",{HEADER}", *map(",".join, zip("011", ROWS, strict=True))))
    with pytest.raises(InputError, match="sum to 2, not 1; rows are not told apart by step"):
        read(f"step,{HEADER}", "0,0,0,0,1,1", "1,0,0,0,1,0")


WRITERS = {
    # the header's first cell, each row's, the delimiter, and how a name and a flag are written
    "pandas": ([""], "{}".format, ",", str, str),
    "write.csv": (['""'], lambda n: f'"{n + 1}"', ",", '"{}"'.format, lambda flag: str(flag).upper()),
    "write.table": ([], lambda n: f'"{n + 1}"', " ", '"{}"'.format, lambda flag: str(flag).upper()),
}


@pytest.mark.parametrize("name", ["CliffWalking", "FrozenLake", "Taxi"])
def test_a_dumped_table_is_the_environments_model(name, read):
    version = gymnasium.envs.registration.find_highest_version(None, name)
    core = gymnasium.make(f"{name}-v{version}").unwrapped
    wanted = read_model(core, 1)
    rows = [(s, a, *outcome) for s in core.P for a in core.P[s] for outcome in core.P[s][a]]
    for corner, index, delimiter, text, flag in WRITERS.values():
        header = [*corner, *map(text, ["state", "action", "prob", "next_state", "reward", "done"])]
        lines = [[index(n), *map(str, row[:-1]), flag(row[-1])] for n, row in enumerate(rows)]
        found = read(*map(delimiter.join, [header, *lines]), horizon=1, start=core.initial_state_distrib)
        for array in ("transitions", "rewards", "start"):
            assert np.array_equal(getattr(found.model, array), getattr(wanted.model, array))
        assert (found.reward_scale, found.reward_offset) == (wanted.reward_scale, wanted.reward_offset)
        assert "ignored" not in said(found)


def test_the_start_decides_whether_an_end_needs_a_state_of_its_own(value):
    from_hall, from_garden = (read_model(SAMPLES / "corridor.csv", 9, start=s) for s in ("hall", "garden"))
    assert (from_hall.model.states, value(from_hall)) == (3, -2)
    assert (from_garden.model.states, value(from_garden)) == (4, -1)


def test_row_names_without_a_header_cell_are_noted_and_must_be_names(read, value):
    imported = read(f"{HEADER},done", f"a,{ROWS[0]},", f"b,{ROWS[1]},TRUE", f"c,{ROWS[2]},")
    assert (value(imported), "first cell was read as its name" in said(imported)) == (ENDED, True)
    for rows in (["1,0,0,0,1,1", "1,0,1,0,1,1"], ["1,0,0,0,1,1", "0,1,0,1,1"]):
        with pytest.raises(InputError, match="line 2 has 6 cells, but the header has 5: name every"):
            read(HEADER, *rows)


@pytest.mark.parametrize(("outcome", "wanted"), [(0, 0.75), ("1", 0.3125), ("1.0", 0.3125)])
def test_one_of_several_models_is_picked(outcome, wanted, value):
    assert value(read_model(SAMPLES / "two-models.csv", 2, outcome=outcome)) == wanted


@pytest.mark.parametrize(
    ("name", "outcome", "cause"),
    [
        ("two-models.csv", None, "2 models, told apart by idoutcome: 0, 1. Pick one with --outcome"),
        ("two-models.csv", 2, "the choices of idoutcome are 0, 1"),
        ("forest.csv", 0, "no idoutcome column"),
        ("tabular.npz", 0, "--outcome is for a CSV file"),
    ],
)
def test_a_missing_or_impossible_pick_is_refused(name, outcome, cause):
    with pytest.raises(InputError, match=cause):
        read_model(SAMPLES / name, 3, outcome=outcome)


def test_one_outcome_or_outcomes_that_add_up_need_no_pick(read, value):
    assert read(f"{HEADER},idoutcome", "0,0,0,1,1,7").notes == ()
    coin = read(f"{HEADER},outcome", "0,0,0,0.25,1,win", "0,0,0,0.75,0,lose")
    assert (value(coin), "add up to one model" in said(coin)) == (2.5, True)


def test_a_picked_model_has_its_own_rows_alone(read, value):
    lines = f"{HEADER},idoutcome,done", "0,0,1,1,0,0,0", "1,0,1,1,1,0,0", "1,0,1,1,0.5,1,1"
    imported = read(*lines, outcome=1)
    assert (value(imported), "as for state 0, action 0 on line 2" in said(imported)) == (0.5, True)


@pytest.mark.parametrize(("one", "other"), [("01", "001"), ("1", "1.0"), ("Low", "low"), ("s2", "s²")])
def test_labels_that_merge_are_named(one, other, read):
    imported = read(HEADER, f"{one},0,{other},1,1")
    assert imported.notes == (f"the states {one!r} and {other!r} were read as one",)
    with pytest.raises(InputError, match=f"sum to 2, not 1; the actions {one!r} and {other!r} were read as"):
        read(HEADER, f"0,{one},0,1,1", f"0,{other},0,1,0")


def test_many_merges_are_one_note(read):
    (note,) = read(HEADER, *(f"{s},0,{s}.0,1,1" for s in range(50))).notes
    assert note.endswith("'3' and '3.0' and 46 more")
