"""What a batch can sweep, and extending a folder by further values."""

import shlex
import shutil

import pandas as pd
import pytest

import pentomata
from experiments.batch import folder as folders, writer
from experiments.batch.folder import Folder
from experiments.batch.request import Request
from tests.experiments.folders import PLAIN, contents, manifest, tables
from tests.reference import DATA

SAMPLE = "5x6 ##...#/....../...... --strategy form --strategy metropolis:t=0.2,0.3"
WIDER = "4x5 5x6 ##...#/....../...... --strategy metropolis:t=0.1,0.2,0.3 --strategy form"


@pytest.fixture
def batch(cli):
    def make(words, folder):
        return cli(
            "batch", "--limit", 50, "--seed", 1, "--jobs", 1, "--out", folder, *words.split()
        )

    return make


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(DATA / "batch-format-1", tmp_path / "sample")


@pytest.mark.parametrize(
    ("words", "cases"),
    [
        ("5x6 --formation donor=any:host=smallest,largest --formation fragile=P", 3),
        ("2x9 3x7 --size 3 --wrap tube", 2),
        pytest.param(
            f"#{'......./.' * 7}....... --size 3 --wrap torus",
            1,
            marks=pytest.mark.slow,
        ),
    ],
)
def test_rows_say_which_rule_made_them_and_replay(cli, batch, tmp_path, words, cases):
    assert batch(f"{words} --runs 3", tmp_path).status == 0
    request, rows = Folder.open(tmp_path).request, pentomata.read_batch(tmp_path)
    assert len(rows) == 3 * cases and manifest(tmp_path)["format_version"] == 2
    assert rows == pd.read_csv(tmp_path / "runs.csv").to_dict("records")
    for row, case in zip(rows, request.cases * 3, strict=True):
        result = cli(*shlex.split(request.command("run", case, row["seed"]))[1:], "--json").json()
        assert row == result | request.tiling(result["tiling"]).shapes
        assert "formation" in row or "wrap" in row


def test_cases_have_a_column_for_each_parameter(tmp_path):
    strategies = "form", "metropolis:t=0.2"
    options = {"formation": "fragile=P:p=0.1,0.9", "limit": 9, "out": tmp_path, "jobs": 1}
    rows = pentomata.batch("##...#/....../......", strategies, 1, 1, **options)
    assert [(each["name"], each["t"], each["p"], each["area"]) for each in rows.cases] == [
        ("form", None, 0.1, 15),
        ("form", None, 0.9, 15),
        ("metropolis", 0.2, 0.1, 15),
        ("metropolis", 0.2, 0.9, 15),
    ]
    assert list(pd.read_csv(tmp_path / "cases.csv")) == list(rows.cases[0])


def test_a_named_board_brings_its_size_its_strategy_and_that_its_limit():
    request = Request.of(["heptominoes"], None, 1, 1)
    (case,) = request.cases
    assert (request.size, *case[:2]) == (7, "heptominoes", "balance")
    assert request.limit(case) == pentomata.Run("heptominoes").limit
    both = Request.of(["heptominoes"], ["balance", "uniform"], 1, 1)
    assert [*map(both.limit, both.cases)] == [request.limit(case), 1_000_000]
    assert Request.from_json(both.to_json()) == both and both.format_version == 2


@pytest.mark.parametrize(
    ("words", "files"),
    [(WIDER, PLAIN), (f"{WIDER} --formation= --formation donor=any", PLAIN | {"cases.csv"})],
)
def test_further_values_give_the_bytes_of_a_batch_made_at_once(
    batch, sample, tmp_path, words, files
):
    for folder in sample, tmp_path / "whole":
        assert batch(f"{words} --runs 5", folder).status == 0
    assert tables(sample, files) == tables(tmp_path / "whole", files)
    assert {path.name for path in sample.iterdir()} == files | {"manifest.json"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (SAMPLE.replace("0.2,", "0.4,"), "metropolis:t=0.2 metropolis:t=0.3, which an extension"),
        (SAMPLE.replace("5x6", "4x5"), "other boards"),
        (f"{WIDER} --runs 3", "more than 3 runs"),
    ],
)
def test_an_extension_drops_nothing(batch, sample, words, cause):
    before = contents(sample)
    assert cause in batch(words, sample).refusal() and contents(sample) == before


def test_an_extension_may_stop_at_any_write(batch, sample, tmp_path, monkeypatch):
    """Once the disk has failed nothing more is written, as after a kill."""
    words, real_write = f"{SAMPLE},0.4 --runs 4", writer.Writer._write_whole
    assert batch(words, tmp_path / "whole").status == 0
    states = [pentomata.read_batch(each) for each in (sample, tmp_path / "whole")]
    writes_left, successors = 0, 0

    def check_disk():
        if writes_left < 0:
            raise OSError("the disk has gone")

    def failing_write(self, text):
        nonlocal writes_left
        writes_left -= 1
        real_write(self, text[: None if writes_left >= 0 else len(text) // 2])
        check_disk()

    monkeypatch.setattr(writer.Writer, "_write_whole", failing_write)
    monkeypatch.setattr(writer.os, "fsync", lambda _: check_disk())
    for writes in range(100):
        folder = shutil.copytree(sample, tmp_path / str(writes))
        writes_left = writes
        if batch(words, folder).status == 0:
            break
        assert pentomata.read_batch(folder) in states
        successors += (folder / folders.SUCCESSOR).exists()
        writes_left = 1000
        assert batch(words, folder).status == 0 and tables(folder) == tables(tmp_path / "whole")
    assert 4 < writes < 99 and successors > 0


def test_a_leftover_of_a_finished_extension_is_cleared_away(batch, sample, tmp_path):
    (sample / folders.SUCCESSOR).mkdir(parents=True)
    shutil.copy(sample / "runs.csv", sample / folders.SUCCESSOR)
    for folder in sample, tmp_path / "whole":
        assert batch(f"{SAMPLE},0.4 --runs 4", folder).status == 0
    assert tables(sample) == tables(tmp_path / "whole") and len([*sample.iterdir()]) == 4


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ("0.1..0.5..0.1", "0.1 0.2 0.3 0.4 0.5"),
        ("0.5..1.1..0.25,inf", "0.5 0.75 1 inf"),
        ("30..10..10", "30 20 10"),
        ("0.2..0..-0.1,0.1", "0.2 0.1 0"),
        ("1e-3..2e-3..5e-4\r", "0.001 0.0015 0.002"),
        ("2..2..1", "2"),
    ],
)
def test_ranges(values, expected):
    request = Request.of(
        "5x6", f"boltzmann:t={values}:X=-1", 1, 1, formation="fragile=P:p=0..1..0.5"
    )
    assert request.strategies == tuple(f"boltzmann:t={each}:X=-1" for each in expected.split())
    assert request.formations == tuple(f"fragile=P:p={each}" for each in ("0", "0.5", "1"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("boltzmann:t=0..1..0.001", "1,001 cases"),
        ("boltzmann:t=0..1e99..1e-99", "limit of 1,000"),
        ("boltzmann:t=1..900..1:X=1..900..1:P=1..900..1", "limit of 1,000"),
        ("boltzmann:t=1..600..1 4x5", "1,200 cases"),
        ("boltzmann:t=0.1..0.5..0", "never arrives"),
        ("boltzmann:t=0.1..0.5..-0.1", "never arrives"),
        ("boltzmann:t=0.1..0.2..0.5", "FROM..TO..STEP"),
        ("boltzmann:t=0.1..0.5", "0.1..0.5 is no range; write FROM..TO..STEP"),
    ],
)
def test_ranges_that_are_refused(batch, tmp_path, words, cause):
    assert cause in batch(f"5x6 --strategy {words}", tmp_path / "f").refusal()
    assert not (tmp_path / "f").exists()
