"""Batches among odd names, files that change or are held open, and disks without locks."""

import csv
import errno
import os
import shutil
import sys
import zlib
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pentomata
from automata.support import files
from experiments.batch.folder import Folder
from experiments.batch.request import Request
from experiments.batch.writer import writing
from tests.experiments.batch.test_batch import EXAMPLE
from tests.experiments.folders import contents, tables

SMALL = "batch", "5x6", "--limit", 20, "--seed", 1, "--jobs", 1, "--out", "f"
PIECES = "batch", "2x4", "--strategy", "backtrack:pieces=set.txt=2", "--jobs", 1, "--out", "f"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rewrite(path, change_request, change_rows=lambda data: data):
    """Leave a folder as the first version could have written it."""
    folder, data = Folder.open(path), change_rows((path / "runs.csv").read_bytes())
    (path / "runs.csv").write_bytes(data)
    changes = {"request": change_request(folder.request), "length": len(data)}
    (path / "manifest.json").write_text(replace(folder, crc=zlib.crc32(data), **changes).manifest())


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="others refuse such names")
def test_any_name_reaches_every_file_safely(cli):
    odd = os.fsdecode(b'a\r\n\x01\x1b"\xff') + "\ufffe\u2028é"
    Path(f"{odd}.txt").write_text("######\n" * 5)
    source = odd.replace("\n", "") + ".py"
    shutil.copy(EXAMPLE, source)
    Path(f"{odd}o.py").write_text("def one(tiling):\n    return 1\n")
    flags = "--strategy", f"{source}:Greedy", "--observe", f"{odd}o.py:one", "--limit", 4
    made = cli("batch", f"{odd}.txt", *flags, "--runs", 2, "--jobs", 1, "--out", odd)
    report = cli("report", odd)
    assert made.status == report.status == 0
    assert [row["strategy"] for row in pentomata.read_batch(odd)] == [f"{source}:Greedy"] * 2
    for text in made.out, made.err, report.out, Path(odd, "report/index.html").read_text("utf-8"):
        assert r"a\r\n\x01\x1b" in text and not set(text) & set("\r\x01\x1b\ufffe")
    for path in Path(odd).rglob("*.csv"):
        with path.open(encoding="utf-8", newline="") as stream:
            assert len({len(row) for row in csv.reader(stream)}) == 1
    texts = [ElementTree.parse(each).getroot().itertext() for each in Path(odd).rglob("*.svg")]
    assert any(r"a\r\n\x01" in "".join(each) for each in texts)


@pytest.mark.parametrize(("end", "quote"), [("\r", ""), ("\r\n", '"')])
def test_a_line_end_in_a_strategy_is_dropped_and_a_folder_with_one_opens(cli, end, quote):
    clean, stray = "metropolis:t=0.3", f"metropolis:t=0.3{end}"
    assert cli(*SMALL, "--runs", 3, "--strategy", stray).status == 0
    rows = pentomata.read_batch("f")
    assert rows[0]["strategy"] == clean
    rewrite(
        Path("f"),
        lambda request: replace(request, strategies=(stray,), limits={("5x6", stray): 20}),
        lambda data: data.replace(clean.encode(), f"{quote}{stray}{quote}".encode()),
    )
    assert cli("report", "f").status == 0
    assert cli(*SMALL, "--runs", 5, "--strategy", stray).status == 0
    resumed = pentomata.read_batch("f")
    assert len(resumed) == 5 and resumed[:3] == [row | {"strategy": stray} for row in rows]


def test_an_option_is_no_formula():
    Path("mine.py").write_text(
        "import pentomata\nclass A(pentomata.Strategy):\n"
        "    area = ''\n    def step(self, run): pass\n"
    )
    options = {"formation": "donor=any", "limit": 1, "out": "f", "jobs": 1}
    pentomata.batch("5x6", "mine.py:A:area=-1.5,@SUM(1),-A1", 1, **options)
    rows = [*csv.DictReader(Path("f/cases.csv").read_text().splitlines())]
    assert [row["strategy_area"] for row in rows] == ["-1.5", "'@SUM(1)", "'-A1"]


def test_a_file_of_pieces_is_part_of_the_request(cli):
    Path("set.txt").write_text("aaaa\n")
    assert cli(*PIECES, "--runs", 1).status == 0
    Path("set.txt").write_text("aa\naa\n")
    before = contents(Path("f"))
    assert "another version of the strategy's set.txt" in cli(*PIECES, "--runs", 2).refusal()
    assert contents(Path("f")) == before

    Path("set.txt").write_text("aaaa\n")
    rewrite(Path("f"), lambda request: replace(request, code={}))
    assert cli(*PIECES, "--runs", 2).status == 0
    Path("set.txt").unlink()
    request = Folder.open(Path("f")).request  # as a worker elsewhere gets it
    run = pentomata.Run("2x4", request.strategy(request.strategies[0])).finish()
    assert run.tiling.line() == pentomata.read_batch("f")[0]["tiling"]


@pytest.fixture
def held(monkeypatch):
    """The names of files that cannot be replaced, as on Windows while a program has them open."""
    names, replace_file = set(), Path.replace

    def refusing(scratch, target):
        if target.name in names:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace_file(scratch, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    return names


def test_a_derived_file_that_is_held_open_waits(cli, held):
    assert cli(*SMALL, "--runs", 2).status == 0
    held.add("shapes.csv")
    result = cli(*SMALL, "--runs", 4)
    assert result.status == 0 and "shapes.csv" in result.err and "out of date" in result.err
    assert len(pentomata.read_batch("f")) == 4
    held.clear()
    assert cli(*SMALL, "--runs", 4).status == cli(*SMALL[:-1], "g", "--runs", 4).status == 0
    assert tables(Path("f")) == tables(Path("g"))


def test_a_manifest_that_stays_held_is_an_error_and_loses_nothing(cli, held):
    assert cli(*SMALL, "--runs", 2).status == 0
    held.add("manifest.json")
    assert "manifest.json" in cli(*SMALL, "--runs", 4).refusal()
    assert len(pentomata.read_batch("f")) == 2
    held.clear()
    assert cli(*SMALL, "--runs", 2).status == 0


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_file_system_without_locks(cli, monkeypatch, code):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    result = cli(*SMALL, "--runs", 2)
    assert result.status == 0 and "cannot be locked" in result.err


def test_a_batch_that_could_not_write_its_first_manifest_resumes(cli, held):
    held.add("manifest.json")
    assert cli(*SMALL, "--runs", 2, "--measure").status != 0 and Path("f/cases.csv").exists()
    held.clear()
    assert cli(*SMALL, "--runs", 2, "--measure").status == 0


def test_somebody_elses_table_is_not_taken_for_such_a_batch(cli):
    Path("f").mkdir()
    Path("f/cases.csv").write_text("mine")
    assert "holds other files" in cli(*SMALL).refusal()


def test_the_lock_is_not_on_the_rows():
    fcntl = pytest.importorskip("fcntl")
    with (
        writing(Path("f"), Request.of("5x6", "form", 1, 1), seed_given=True),
        Path("f/runs.csv").open() as rows,
    ):
        fcntl.flock(rows, fcntl.LOCK_EX | fcntl.LOCK_NB)
        assert rows.readline().startswith("board,")
