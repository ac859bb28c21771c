import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import pentomata
from experiments.batch.request import Request
from experiments.batch.writer import writing
from experiments.statistics import Share
from tests.commands import PENTOMATA
from tests.experiments.folders import MEASURED, contents, manifest, tables, with_defaults
from tests.reference import DATA, FIGURES

SWEEP = ["5x6", "##...#/....../......", "--strategy", "form", "--strategy", "metropolis:t=0.2,0.3"]
EXAMPLE = Path(__file__).parents[3] / "examples" / "greedy.py"


@pytest.fixture
def batch(cli):
    def make(folder, *arguments, runs=20):
        return cli(*with_defaults([*SWEEP, *arguments], limit=50, runs=runs, jobs=1, out=folder))

    return make


@pytest.fixture
def folder(batch, tmp_path):
    assert batch(tmp_path / "made", "--seed", 5).status == 0
    return tmp_path / "made"


def test_every_row_replays(cli, folder):
    rows = pd.read_csv(folder / "runs.csv").to_dict("records")
    assert rows == pentomata.read_batch(folder) and len(rows) == 20 * 2 * 3
    assert [row["seed"] for row in rows[::6]] == list(range(5, 25))
    for row in rows[::7]:
        flags = "--strategy", row["strategy"], "--seed", row["seed"], "--limit", 50
        result = cli("run", row["board"], *flags, "--json").json()
        assert row == result | pentomata.read_board(result["tiling"]).shapes


def test_the_folder_alone_replays_a_board_file_with_frozen_tiles(cli, tmp_path):
    (tmp_path / "b.txt").write_text(
        FIGURES["near_miss"]["tiling"].replace("/", "\n") + "\nfrozen: 1,3"
    )
    rows = pentomata.batch(
        tmp_path / "b.txt", runs=3, jobs=1, limit=99, dissolve="P", out=tmp_path / "f"
    )
    (tmp_path / "b.txt").unlink()
    request = json.loads((tmp_path / "f" / "manifest.json").read_text())["request"]
    assert request["options"]["dissolve"] == ["P"]
    result = cli(
        "run",
        *request["boards"],
        "--dissolve",
        "P",
        "--limit",
        99,
        "--seed",
        request["seed"] + 2,
        "--json",
    )
    assert result.json()["tiling"] == rows[2]["tiling"]


def test_statistics_agree_with_the_rows(folder):
    runs, shapes, distinct = (
        pd.read_csv(folder / f"{name}.csv") for name in ("runs", "shapes", "distinct")
    )
    cases = runs.groupby(["board", "strategy"])
    for row in shapes.itertuples():
        case = cases.get_group((row.board, row.strategy))
        tiles = case[list("FILNPTUVWXYZ")].sum().sum()
        assert row.end_share == pytest.approx(case[row.shape].sum() / tiles, rel=1e-5)
        assert row.end_missing == pytest.approx((case[row.shape] == 0).mean())
        assert row.end_duplicated == pytest.approx((case[row.shape] > 1).mean())
    for row in distinct.itertuples():
        assert (
            row.runs == (cases.get_group((row.board, row.strategy)).distinct == row.distinct).sum()
        )
    assert distinct.steps.sum() == runs.steps.sum()


def test_jobs_do_not_change_the_bytes(batch, folder, tmp_path):
    assert batch(tmp_path / "two", "--seed", 5, "--jobs", 2).status == 0
    assert tables(tmp_path / "two") == tables(folder)


def test_more_runs_extend_a_folder_and_keep_its_seed(batch, folder, tmp_path):
    assert (
        batch(folder, runs=33).status == batch(tmp_path / "whole", "--seed", 5, runs=33).status == 0
    )
    assert tables(folder) == tables(tmp_path / "whole")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seed", 6], "seed 5"),
        (["--limit", 51], "limit 50"),
        (["--moves", "exchange"], "moves any"),
        (["--formation", "donor=any"], "formations ''"),
        (["--measure"], "no --measure"),
        (["--runs", 19], "more than 19 runs"),
    ],
)
def test_another_request_is_refused(batch, folder, arguments, cause):
    before = contents(folder)
    assert cause in batch(folder, *arguments).refusal()
    assert contents(folder) == before


def edit(name, change):
    return lambda folder: (folder / name).write_bytes(change((folder / name).read_bytes()))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (edit("runs.csv", lambda data: data[:-5]), "runs.csv has been cut short"),
        (edit("runs.csv", lambda data: data + b"more\n"), "runs.csv has been changed"),
        (
            edit("runs.csv", lambda data: data.replace(b"tiled", b"stuck")),
            "runs.csv has been changed",
        ),
        (lambda folder: (folder / "runs.csv").unlink(), "runs.csv cannot be read"),
        (edit("manifest.json", lambda data: data[:50]), "not valid JSON"),
        (
            edit("manifest.json", lambda data: data.replace(b'"seed": 5', b'"seed": 6')),
            "has been changed",
        ),
        (
            edit("manifest.json", lambda data: data.replace(b'"request"', b'"r"')),
            "has been changed",
        ),
        (
            edit("manifest.json", lambda data: data.replace(b'_version": 1', b'_version": 4')),
            "newer format 4",
        ),
        (edit("manifest.json", lambda _: b'{"name": "a web app"}'), "not Pentomata's"),
        (edit("manifest.json", lambda _: b"[]"), "not Pentomata's"),
        (lambda folder: (folder / "manifest.json").unlink(), "no "),
    ],
)
def test_a_damaged_or_foreign_folder_is_left_untouched(cli, batch, folder, damage, cause):
    damage(folder)
    before = contents(folder)
    assert cause in batch(folder).refusal() and cause in cli("report", folder).refusal()
    assert contents(folder) == before and not (folder / "report").exists()


def test_a_second_batch_is_kept_out(batch, tmp_path):
    request = Request.of(["5x6"], ["form"], 1, 1)
    with writing(tmp_path, request, seed_given=True):
        assert "Another batch is writing" in batch(tmp_path).refusal()


def test_a_folder_that_cannot_be_written(batch, tmp_path):
    (tmp_path / "file").touch()
    assert "not a folder" in batch(tmp_path / "file").refusal()
    assert "Cannot write" in batch(tmp_path / "file" / "below").refusal()


def test_bad_input_makes_no_folder(batch, tmp_path):
    for arguments in (
        ["7x7"],
        ["--strategy", "metropolis:t=0.3,-1"],
        ["--runs", 0],
        ["--moves", "x"],
    ):
        batch(tmp_path / "new", *arguments).refusal()
    assert list(tmp_path.iterdir()) == []


def test_the_sample_of_format_1_opens_extends_and_reports(cli, batch, tmp_path):
    sample = shutil.copytree(DATA / "batch-format-1", tmp_path / "sample")
    assert len(pentomata.read_batch(sample)) == 4 * 6
    assert cli("report", sample).status == 0
    assert batch(sample, runs=6).status == batch(tmp_path / "new", "--seed", 1, runs=6).status == 0
    assert tables(sample) == tables(tmp_path / "new")


def test_a_request_that_format_1_can_hold_is_written_in_it(batch, tmp_path):
    def lasting(folder):
        saved = manifest(folder)
        totals = [each | {"seconds": 0} for each in saved["progress"]["totals"]]
        return [*saved], saved["format_version"], json.dumps([saved["request"], totals])

    assert batch(tmp_path, "--seed", 1, runs=4).status == 0
    assert lasting(tmp_path) == lasting(DATA / "batch-format-1")
    assert tables(tmp_path) == tables(DATA / "batch-format-1")


@pytest.fixture
def tube(cli, tmp_path, monkeypatch):
    """Copies a sample, and gives the command that made it."""
    monkeypatch.chdir(tmp_path)

    def copy(version):
        sample = shutil.copytree(DATA / f"batch-format-{version}", tmp_path / "sample")
        Path("mine.py").write_text(manifest(sample)["request"]["code"]["mine.py"])
        words = "batch 2x9 --size 3 --wrap tube --formation host=smallest,largest --limit 12"
        words += " --burn-in 4 --observe mine.py:corner --observe-every 2 --seed 1 --jobs 1"
        return sample, lambda *more: cli(*words.split(), *more).status

    return copy


def test_the_sample_of_format_2_opens_resumes_and_extends(cli, tube):
    sample, batch = tube(2)
    old, before = pd.read_csv(sample / "measures.csv"), contents(sample, "*.csv")
    assert batch("--runs", 2, "--out", sample) == 0 and manifest(sample)["format_version"] == 2
    del before["measures.csv"]  # its tau was wrong
    assert before.items() <= contents(sample).items()
    assert old.drop(columns="tau").equals(pd.read_csv(sample / "measures.csv").drop(columns="tau"))
    assert "kept no moments" in cli("report", sample).out

    for folder in "new", sample:
        assert batch("--runs", 5, "--formation", "host=any", "--out", folder) == 0
    extended, new = pentomata.read_batch(sample), pentomata.read_batch("new")
    assert all(one.items() < other.items() for one, other in zip(extended, new, strict=True))
    for name in MEASURED - {"runs.csv", "moments.csv"}:
        assert (sample / name).read_bytes() == Path("new", name).read_bytes()
    assert [row["runs"] for row in extended.moments[::7]] == [3, 3, 5]


def test_the_sample_of_format_3_opens_and_extends(tube):
    sample, batch = tube(3)
    files, more = MEASURED | {"sectors.csv", "arrays.csv"}, ("--observe", "mine.py:top", "--out")
    for runs in 2, 5:
        assert batch("--runs", runs, *more, "new") == batch("--runs", runs, *more, sample) == 0
        expected = tables(DATA / "batch-format-3" if runs == 2 else Path("new"), files)
        assert tables(sample, files) == tables(Path("new"), files) == expected
    assert manifest(sample)["format_version"] == 3


def test_a_users_file_called_strategies_py_runs_in_two_processes(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "strategies.py")
    words = "batch --strategy strategies.py:Greedy:shake=0.1,0.5 --runs 4 --limit 30 --seed 1"
    assert cli(*words.split(), "--jobs", 1, "--out", 1).status == 0
    subprocess.run([*PENTOMATA, *words.split(), "--jobs", "2", "--out", "2"], check=True)
    assert tables(tmp_path / "1") == tables(tmp_path / "2")

    hidden = subprocess.run(
        [sys.executable, "-c", "import pentomata; pentomata.Run"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "strategies.py hides Pentomata's own package" in hidden.stderr


def test_reading_a_folder_runs_no_strategy_and_a_changed_one_is_refused(cli, tmp_path):
    source, trace = tmp_path / "mine.py", tmp_path / "ran"
    source.write_text(EXAMPLE.read_text() + f"\nopen({str(trace)!r}, 'w').close()\n")
    flags = "--strategy", f"{source}:Greedy", "--runs", "2", "--limit", "5", "--out", tmp_path / "f"
    subprocess.run([*PENTOMATA, "batch", *flags, "--jobs", "1"], check=True)
    trace.unlink()
    assert cli("report", tmp_path / "f").status == 0 and not trace.exists()
    source.write_text(EXAMPLE.read_text())
    assert "another version of the strategy" in cli("batch", *flags).refusal()


def test_a_script_needs_no_main_guard_and_can_pass_its_own_class(tmp_path):
    script = EXAMPLE.read_text() + (
        "\nrows = [pentomata.batch('6x10', Greedy, 4, 1, limit=9, jobs=jobs) for jobs in (1, 2)]"
        "\nprint(rows[0] == rows[1], rows[0][0]['strategy'])"
    )
    (tmp_path / "script.py").write_text(script)
    assert (
        subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True)
        == "True Greedy\n"
    )


def test_an_error_in_a_worker_names_the_strategy(cli, tmp_path):
    source = tmp_path / "mine.py"
    source.write_text(
        "import os, pentomata\nclass Bad(pentomata.Strategy):\n"
        f"    def step(self, run):\n        assert os.getpid() == {os.getpid()}, 'far away'\n"
    )
    result = cli("batch", "--strategy", f"{source}:Bad", "--runs", 50, "--limit", 1, "--jobs", 2)
    assert (
        result.status == 1
        and "mine.py:Bad failed in step 1" in result.err
        and "far away" in result.err
    )


def test_wilson_intervals():
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert Share(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert str(Share(999_999, 1_000_000)).startswith("99.99990%")
