import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from linrl import InputError, load_model
from properties.cli import main, plot_file, run

ROOT = Path(__file__).parents[3]
LINEAR, MIXTURE, TABULAR = (ROOT / f"tests/samples/{kind}.npz" for kind in ("linear", "mixture", "tabular"))
FOREST = ROOT / "tests/samples/forest.csv"
MAIN = "import sys; from properties.cli import main; sys.exit(main())"


def arguments(model, *extra):
    algorithm = "ucrl-vtr" if model == MIXTURE else "lsvi-ucb"
    return ["run", str(model), "--algorithm", algorithm, "--episodes", "200", *extra]


@pytest.fixture
def result(capsys):
    def result(model, *extra):
        assert main(arguments(model, "--json", *extra)) == 0
        return json.loads(capsys.readouterr().out)

    return result


@pytest.fixture
def refusal(capsys):
    def refusal(argv):
        assert main(argv) == 2
        out, err = capsys.readouterr()
        assert (out, err.count("\n")) == ("", 1)
        return err

    return refusal


def python(code, *argv, **options):
    return subprocess.run([sys.executable, "-c", code, *argv], cwd=ROOT, check=False, **options)


@pytest.fixture
def bandit(tmp_path):
    path = tmp_path / "bandit.npz"
    np.savez(path, features=np.eye(2)[None], measures=np.ones((1, 2, 1)), reward_weights=[[0.25, 1]])
    return path


def test_a_greedy_agent_that_never_tries_the_better_arm_loses_the_gap_each_episode(result, bandit):
    found = result(bandit, "--beta", "0", "--episodes", "1e3")
    assert (found["episodes"], found["regret"], found["optimal_value"]) == (1000, 750, 1)


@pytest.mark.parametrize("model", [LINEAR, MIXTURE, TABULAR], ids=lambda path: path.stem)
def test_each_kind_of_model_runs_and_the_seed_repeats_the_run(result, model):
    first, again, other = (result(model, "--beta", "1", "--ridge", "2", "--seed", n) for n in "112")
    assert first == again
    assert first["regret"] != other["regret"]
    assert (first["beta"], first["ridge"]) == (1, 2)
    assert (first["checkpoints"][-1], first["curve"][-1]) == (200, first["regret"])


@pytest.mark.parametrize(
    ("model", "horizon", "value", "algorithm", "dimension", "embedding"),
    [
        (FOREST, "5", 9.81, "lsvi-ucb", 4, "true rank"),
        (FOREST, "5", 9.81, "ucrl-vtr", 18, "each (s,a,s′)"),
        ("gym:FrozenLake-v1", "10", 0.041406289692, "lsvi-ucb", 17, "true rank"),
        ("gym:FrozenLake-v1", "10", 0.041406289692, "ucrl-vtr", 208, "each neighbour"),
    ],
)
def test_both_algorithms_run_on_a_user_s_model(
    result, model, horizon, value, algorithm, dimension, embedding
):
    found = result(model, "--horizon", horizon, "--algorithm", algorithm, "--episodes", "5")
    assert found["optimal_value"] == pytest.approx(value, abs=1e-11)
    assert found["dimension"] == dimension
    assert embedding in found["embedding"]
    assert 0 <= found["regret"] <= 5 * found["optimal_value"] * (1 + 1e-12)


def test_regret_is_in_the_file_s_own_units(tmp_path, capsys):
    path = tmp_path / "bandit.npz"
    np.savez(path, transitions=np.ones((1, 2, 1)), rewards=[[-10, 30]])
    argv = arguments(path, "--horizon", "2", "--beta", "0")
    assert main([*argv, "--json"]) == 0
    out, err = capsys.readouterr()
    found = json.loads(out)
    assert (found["optimal_value"], found["regret"], found["curve"][0]) == (60, 200 * 80, 80)
    assert err == f"linrl: note: {found['notes'][0]}\n"
    assert main(argv) == 0
    out = capsys.readouterr().out
    assert "16,000 in 200 episodes" in out
    assert "rescaled" in out
    assert "true rank" in out


def test_the_start_reaches_the_reader(result):
    assert result(FOREST, "--horizon", "1", "--start", "2")["optimal_value"] == pytest.approx(4)


@pytest.fixture
def basis():
    """For the samples' tabular model: each step's kernel, and a uniform one."""
    kernels = load_model(TABULAR).transitions
    return np.concatenate([kernels, np.full_like(kernels[:1], 1 / kernels.shape[-1])])


@pytest.mark.parametrize(("name", "save"), [("basis.npy", np.save), ("basis.npz", np.savez_compressed)])
def test_a_basis_is_used(result, tmp_path, basis, name, save):
    save(tmp_path / name, basis)
    found = result(TABULAR, "--algorithm", "ucrl-vtr", "--basis", str(tmp_path / name))
    assert (found["dimension"], found["embedding"]) == (len(basis), "the basis given")


def test_a_bad_basis_file(refusal, tmp_path, basis, monkeypatch):
    path = tmp_path / "basis.npz"
    argv = arguments(TABULAR, "--algorithm", "ucrl-vtr", "--basis", str(path))
    assert "No such file" in refusal(argv)
    path.write_text("1,2,3")
    assert "not an intact" in refusal(argv)
    np.savez(path, np.array([{}]))
    assert "file of numbers" in refusal(argv)
    np.savez(path, basis, basis)
    assert "one array" in refusal(argv)
    np.savez(path, basis)
    assert "a basis is for ucrl-vtr" in refusal([*argv, "--algorithm", "lsvi-ucb"])
    monkeypatch.setattr("linrl.files.basis.MAX_FEATURES", 100)
    np.savez_compressed(path, np.zeros(10**5))
    assert "too large" in refusal(argv)


def test_delta_and_no_clip_reach_the_agent(result):
    default = result(MIXTURE)
    assert result(MIXTURE, "--delta", "1e-6")["beta"] > default["beta"]
    assert result(MIXTURE, "--no-clip")["regret"] != default["regret"]


def test_the_summary_is_readable(bandit, capsys):
    assert main(arguments(bandit, "--beta", "0")) == 0
    out, err = capsys.readouterr()
    assert "150 in 200 episodes" in out
    assert out.splitlines()[-1].split() == ["200", "150.000", "0.75"]
    assert err == ""


def test_many_runs_are_the_single_runs_of_consecutive_seeds(result):
    options = FOREST, "--horizon", "4", "--beta", "1", "--seed"
    many = result(*options, str(2**64 - 1), "--runs", "3")
    singles = [result(*options, str(seed)) for seed in (2**64 - 1, 0, 1)]
    assert many["regrets"] == [single["regret"] for single in singles]
    assert (singles[0]["regrets"], singles[0]["interval"]) == ([singles[0]["regret"]], None)
    assert many["curve"] == pytest.approx(np.mean([single["curve"] for single in singles], axis=0))
    mean, half = np.mean(many["regrets"]), 4.302653 * np.std(many["regrets"], ddof=1) / 3**0.5
    assert 0 < half < mean
    assert [many["regret"], *many["interval"]] == pytest.approx([mean, mean - half, mean + half])
    assert many["curve_intervals"][-1] == many["interval"]
    assert np.min(many["curve_intervals"]) >= 0


def test_the_summary_names_the_interval_or_says_that_the_runs_agree(result, bandit, capsys):
    assert result(bandit, "--beta", "0", "--runs", "3")["interval"] == [150, 150]
    for model, words in ((bandit, "every run had the same regret"), (LINEAR, "by Student's t")):
        assert main(arguments(model, "--beta", "1", "--runs", "3")) == 0
        out = capsys.readouterr().out
        assert "the mean of 3 runs" in out
        assert words in out


@pytest.mark.parametrize(
    ("name", "runs", "mark"),
    [("a.PNG", "1", b"\x89PNG"), ("a.pdf", "2", b"%PDF"), ("a.svg", "2", rb"on $\x$ &lt;b&gt;.npz")],
)
def test_a_plot_has_the_format_of_its_suffix_and_keeps_names_as_text(result, bandit, name, runs, mark):
    path = bandit.parent / "new" / name
    result(bandit.rename(bandit.with_name(r"$\x$ <b>.npz")), "--runs", runs, "--plot", str(path))
    assert mark in path.read_bytes()
    assert list(path.parent.iterdir()) == [path]
    plot_file.check(path)
    path.write_bytes(path.read_bytes() + b"an edit")
    with pytest.raises(InputError, match="not a plot as linrl left it"):
        plot_file.check(path)


def test_a_plot_replaces_an_empty_file_and_its_own(result, bandit):
    (path := bandit.with_name("a.png")).touch()
    result(bandit, "--plot", str(path))
    first = path.read_bytes()
    result(bandit, "--plot", str(path), "--episodes", "9")
    assert path.read_bytes() != first
    with Image.open(path) as image:
        assert image.text["Comment"].startswith("Written by linrl")


def test_a_plot_never_replaces_the_model_or_another_file(refusal, bandit, monkeypatch):
    model, theirs, link = bandit.rename(bandit.with_name("a.pdf")), *map(bandit.with_name, ("b.svg", "c.png"))
    theirs.write_text("<svg/>")
    link.symlink_to(model)
    monkeypatch.setattr("linrl.engine.run_many", None)
    for path in (model, theirs, link):
        before = path.read_bytes()
        assert "would replace a file" in refusal(arguments(model, "--plot", str(path)))
        with pytest.raises(InputError, match="would replace a file"):
            plot_file.write(path, b"<svg></svg>")
        assert path.read_bytes() == before


@pytest.mark.parametrize("command", [["inspect"], ["run", "--algorithm=lsvi-ucb", "--episodes=1"]])
def test_control_characters_do_not_reach_the_terminal(command, tmp_path, capsys):
    path = tmp_path / "model\x9b2J.csv"
    path.write_text("s,a,s',p,r,\x1b[2J\nA\x07,0,a\x07,1,0,\na\x07,1,\x1b]0;x,1,1,", encoding="utf-8")
    assert main([*command, str(path), "--horizon=2"]) == 0
    shown = "".join(capsys.readouterr())
    assert shown.replace("\n", "").isprintable()
    assert all(escape in shown for escape in (r"\x9b2J", r"\x1b[2J", r"\x07", r"\x1b]0;x"))


def test_the_outcome_and_the_axes_of_rewards_reach_the_reader(result, tmp_path):
    picked = result(FOREST.with_name("two-models.csv"), "--horizon=2", "--outcome=1")
    np.savez(path := tmp_path / "model.npz", transitions=np.full((2, 1, 2), 0.5), rewards=[0, 1])
    on_arrival = result(path, "--horizon=1", "--rewards=next")
    assert [picked["optimal_value"], on_arrival["optimal_value"]] == pytest.approx([0.3125, 0.5])


@pytest.mark.parametrize("name", ["file/a.png", "folder.png", "a" * 300 + ".png"], ids=lambda name: name[:10])
def test_a_plot_that_cannot_be_written_is_refused_before_the_run(refusal, tmp_path, monkeypatch, name):
    (tmp_path / "file").touch()
    (tmp_path / "folder.png").mkdir()
    monkeypatch.setattr("linrl.engine.run_many", None)
    assert f"cannot write {tmp_path / name}" in refusal(arguments(LINEAR, "--plot", str(tmp_path / name)))


def test_progress_is_drawn_on_a_terminal_and_leaves_the_json_alone(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert main(arguments(LINEAR, "--json", "--runs", "3")) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["episodes"] == 200
    assert "100%" in err


def test_a_numerical_breakdown_is_one_message(tmp_path, capsys):
    path = tmp_path / "long.npz"
    np.savez(path, features=np.ones((1, 1, 1, 1)), weights=np.ones((400, 1)), rewards=np.ones((400, 1, 1)))
    assert main(arguments(path, "--algorithm", "ucrl-vtr", "--no-clip", "--json")) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert "broke down" in err


BAD_OPTIONS = {
    "--episodes": ["0", "-5", "1.5", "nan", "inf", "many", "1e400"],
    "--delta": ["0", "1", "-0.1", "nan"],
    "--beta": ["-1", "nan", "inf"],
    "--ridge": ["0", "nan"],
    "--seed": ["-1", "0.5"],
    "--horizon": ["0"],
    "--runs": ["0", "2.5", "10001", "1e18"],
    "--plot": ["regret.jpg", "png", ""],
    "--algorithm": ["q-learning"],
}


@pytest.mark.parametrize(("option", "value"), [(o, value) for o in BAD_OPTIONS for value in BAD_OPTIONS[o]])
def test_a_bad_option_is_named(refusal, option, value):
    assert f"{option}: " in (message := refusal(arguments(LINEAR, option, value)))
    assert value in message


def test_a_missing_or_truncated_model(refusal, tmp_path):
    path = tmp_path / "model.npz"
    assert "No such file" in refusal(arguments(path))
    path.write_bytes(LINEAR.read_bytes()[:300])
    assert "truncated" in refusal(arguments(path))


@pytest.mark.parametrize(
    ("value", "cause"), [(np.nan, "is NaN"), (1.5, "Assumption 4.1 fails at h=0, s=0, a=1")]
)
def test_an_invalid_model(refusal, bandit, value, cause):
    with np.load(bandit) as archive:
        arrays = dict(archive)
    np.savez(bandit, **arrays | {"reward_weights": [[0, value]]})
    assert cause in refusal(arguments(bandit))


@pytest.mark.parametrize(("model", "algorithm"), [(LINEAR, "ucrl-vtr"), (MIXTURE, "lsvi-ucb")])
def test_an_algorithm_that_does_not_fit(refusal, model, algorithm):
    assert f"{algorithm} does not fit" in refusal(arguments(model, "--algorithm", algorithm))


def test_no_clip_is_refused_where_it_would_be_ignored(refusal):
    assert "--no-clip is for ucrl-vtr" in refusal(arguments(LINEAR, "--no-clip"))


def test_a_horizon_that_contradicts_the_file(refusal):
    assert "horizon given is 7" in refusal(arguments(LINEAR, "--horizon", "7"))


def test_a_missing_or_unknown_command(refusal):
    assert "choose a command" in refusal([])
    assert "invalid choice" in refusal(["walk"])


def test_an_interrupt_is_quiet(monkeypatch, capsys):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(run, "execute", interrupt)
    assert main(arguments(LINEAR)) == 130
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("command", [[], ["run"], ["inspect"]])
def test_help_has_examples_and_imports_nothing_heavy(command):
    code = "import sys; from properties.cli import main; main(); print(*sys.modules)"
    out = python(code, *command, "--help", capture_output=True, text=True).stdout
    assert "examples:" in out
    assert "exit status:" in out
    assert not {"numpy", "rich", "pytest", "hypothesis"} & set(out.splitlines()[-1].split())


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = python(MAIN, *arguments(LINEAR), stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_ascii_terminal_gets_escapes(tmp_path):
    path = tmp_path / "β.npz"
    path.write_bytes(LINEAR.read_bytes())
    done = python(MAIN, *arguments(path), capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert rb"\u03b2.npz" in done.stdout
