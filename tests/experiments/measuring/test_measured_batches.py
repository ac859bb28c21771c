"""Measuring as users ask for it: its files, its options and their own quantities."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pentomata
from tests.experiments.folders import MEASURED, contents, tables, with_defaults
from tests.reference import DATA

OBSERVERS = """
def corner(tiling):
    return tiling.tile_at(0, 0).shape == "P"
def odd(tiling):
    return tiling.distinct / 7
def wordy(tiling):
    return "P"
def endless(tiling):
    return float("nan")
def broken(tiling):
    return 1 / 0
def proper(tiling):
    return 1
"""


@pytest.fixture
def batch(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(OBSERVERS)

    def make(words):
        return cli(*with_defaults(["5x6", *words.split()], limit=300, seed=1, runs=6, jobs=1))

    return make


def test_the_files_hold_what_python_and_json_give(batch):
    result = batch("--measure --burn-in 50 --observe mine.py:corner --out f --json")
    rows = pentomata.read_batch("f")
    for name in "cases", "measures", "moments", "series", "duplicates", "transitions", "heat":
        saved = pd.read_csv(f"f/{name}.csv")
        assert list(saved)[:2] == ["board", "strategy"]
        pd.testing.assert_frame_equal(saved, pd.DataFrame(getattr(rows, name)), check_dtype=False)
    (case,) = result.json()["cases"]
    assert case["measures"]["corner"]["mean"] == rows.measures[-1]["mean"]
    assert case["measures"]["corner"]["binder"] == rows.moments[-1]["binder"]
    assert case["specific_heat"] == rows.moments[0]["specific_heat"]
    assert case["warnings"] and all(each in result.err for each in case["warnings"])


def test_the_bytes_do_not_depend_on_jobs_or_on_stops(batch):
    words = "--burn-in 50 --observe mine.py:odd --observe-every 60 --strategy metropolis:t=0.3"
    assert batch(f"{words},1 --jobs 2 --out whole").status == 0
    for more in " --runs 1", " --runs 4", ",1":
        assert batch(f"{words}{more} --out parts").status == 0
    assert tables(Path("parts"), MEASURED) == tables(Path("whole"), MEASURED)


def test_an_observer_sees_every_nth_position_after_the_burn_in():
    options = {"limit": 100, "burn_in": 15, "observe_every": 20, "jobs": 1}
    rows = pentomata.batch("5x6", "uniform", 3, 1, observe=lambda t: t.grid.sum(), **options)
    seen = [
        [
            pentomata.Run("5x6", "uniform", seed, limit=step, keep_going=True)
            .finish()
            .tiling.grid.sum()
            for step in (35, 55, 75, 95)
        ]
        for seed in (1, 2, 3)
    ]
    found = rows.measures[-1]
    assert found["quantity"] == "lambda" and found["mean"] == pytest.approx(np.mean(seen))
    assert found["error"] == pytest.approx(np.std(np.mean(seen, 1), ddof=1) / 3**0.5)
    series = [row["mean"] for row in rows.series if row["quantity"] == "lambda"]
    assert series == pytest.approx(np.mean(seen, 0))


def test_an_observer_of_every_step_agrees_with_the_meter():
    def own(tiling):
        return tiling.duplicates

    options = {"limit": 400, "observe": own, "observe_every": 1, "jobs": 1}
    built_in, *_, observed = pentomata.batch("5x6", "uniform", 2, 1, **options).measures
    assert observed == pytest.approx(built_in | {"quantity": "own"}, nan_ok=True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--burn-in 300", "nothing to measure"),
        ("--burn-in -1", "0 or more"),
        ("--observe mine.py", "as in mine.py:corners"),
        ("--observe gone.py:corner", "Cannot read gone.py"),
        ("--observe mine.py:absent", "no function absent"),
        ("--observe mine.py:proper", "a quantity proper already"),
        ("--observe mine.py:odd --observe-every 0", "1 or more"),
        ("--observe mine.py:odd --observe-every 301", "only 300 steps"),
        ("--observe-every 5", "only with --observe"),
    ],
)
def test_bad_options_make_no_folder(batch, words, cause):
    assert cause in batch(f"{words} --out f").refusal() and not Path("f").exists()


@pytest.mark.parametrize(
    ("name", "cause"), [("wordy", "not str"), ("endless", "finite"), ("broken", "mine.py, line 11")]
)
def test_an_observer_that_fails_is_named(batch, name, cause):
    result = batch(f"--observe mine.py:{name}")
    assert result.status == 1 and f"{name} failed in step 2 with seed 1" in result.err
    assert cause in result.err


def test_a_folder_keeps_its_burn_in_and_its_observers(batch):
    assert batch("--burn-in 5 --observe mine.py:odd --out f").status == 0
    before = contents(Path("f"))
    for words in "--burn-in 6 --observe mine.py:odd", "--burn-in 5", "--keep-going":
        assert "--burn-in 5 --observe mine.py:odd" in batch(f"{words} --out f").refusal()
    Path("mine.py").write_text(OBSERVERS.replace("7", "8"))
    refusal = batch("--burn-in 5 --observe mine.py:odd --out f").refusal()
    assert "another version of the observer" in refusal and contents(Path("f")) == before


def test_the_tau_of_an_observer_is_at_least_its_interval():
    options = {"limit": 64_000, "observe": lambda t: t.grid[2, 3], "observe_every": 500, "jobs": 1}
    assert 500 <= pentomata.batch("4x5", "uniform", 2, 1, **options).measures[-1]["tau"] < 1000


@pytest.mark.slow
def test_the_study_in_the_manual(cli, tmp_path, monkeypatch):
    """Its command, on the smallest board and for the first temperature in its table."""
    monkeypatch.chdir(tmp_path)
    study = (DATA.parents[1] / "docs" / "known.md").read_text("utf-8").partition("transition?")[2]
    t, figure = re.search(r"\| `t=(.*?)` \| (.*?) \|", study).groups()
    command = re.search(r"pentomata (batch.*?)\npentomata", study, re.S)[1].replace("\\", "")
    command = re.sub(r"t=\S+", f"t={t}", command.replace("30x40 60x80 120x160", ""))
    assert figure in cli(*command.split()).out
    assert pentomata.read_batch("transition").warnings == []
