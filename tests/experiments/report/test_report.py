import csv
import html
import re
import shlex
import shutil
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest

import pentomata
from experiments.batch.request import Request
from experiments.batch.work import Worker
from experiments.batch.writer import writing
from experiments.report import digest
from experiments.report.findings import Findings
from tests.experiments.batch.test_batch import EXAMPLE


def findings_of(folder):
    return Findings.of(folder, lambda *_: None)


def test_the_curve_stops_at_the_limit_and_never_counts_stuck_runs(tmp_path):
    rows = pentomata.batch("5x8", "duplicates:keep=X", 400, 1, limit=60, out=tmp_path, jobs=1)
    assert {row["outcome"] for row in rows} == {"proper", "stuck", "limit"}
    findings = findings_of(tmp_path)
    solved = [row["steps"] for row in rows if row["outcome"] == "proper"]
    assert findings.cases[0].solved_within() == [
        (steps, sum(each <= steps for each in solved) / 400) for steps in sorted(set(solved))
    ]
    assert findings.cases[0].digest.by_duplicates == Counter(row["duplicates"] for row in rows)
    assert "> 60" in findings.tables()["Steps to a solution"].rows[0]


@pytest.mark.parametrize(("board", "size"), [("5x5", 5), ("##...#/....../......", 5), ("4x4", 2)])
def test_solutions_are_counted_up_to_symmetry(tmp_path, board, size):
    rows = pentomata.batch(board, runs=300, seed=1, size=size, limit=999, out=tmp_path, jobs=1)

    def images(row):
        grid = pentomata.read_board(row["tiling"], size).grid
        turned = (np.rot90(each, turns) for each in (grid, grid.T) for turns in range(4))
        return frozenset(pentomata.Tiling(each, size) for each in turned)

    expected = Counter(images(row) for row in rows if row["outcome"] == "proper")
    found = findings_of(tmp_path).cases[0].digest.solutions.values()
    assert sorted(each.runs for each in found) == sorted(expected.values()) != []


def test_runs_that_keep_going_can_end_on_a_solution(tmp_path):
    rows = pentomata.batch("4x5", runs=20, seed=1, limit=99, keep_going=True, out=tmp_path, jobs=1)
    found = findings_of(tmp_path).cases[0].digest.solutions.values()
    assert sum(each.runs for each in found) == sum(row["duplicates"] == 0 for row in rows) > 0


def test_a_list_of_solutions_that_is_cut_short_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(digest, "MOST_SOLUTIONS", 10)
    pentomata.batch("5x6", runs=100, seed=1, out=tmp_path, jobs=1)
    (row,) = findings_of(tmp_path).tables()["Solutions, up to symmetry"].rows
    assert row[2:4] == ["100", "at least 10"]


def test_each_picture_has_the_command_that_replays_it(cli, tmp_path):
    pentomata.batch("5x6", "metropolis", 30, 1, limit=20, moves="exchange", out=tmp_path, jobs=1)
    assert cli("report", tmp_path).status == 0
    page = (tmp_path / "report" / "index.html").read_text()
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    figures = re.findall(r"<figure>(.*?)<figcaption><b>(.*?)</b>.*?<code>(.*?)</code>", page, re.S)
    assert Counter(kind for _, kind, _ in figures) == {"Solution": 3, "Near miss": 3}
    for picture, _, command in figures:
        result = cli("run", *shlex.split(html.unescape(command))[2:], "--json").json()
        assert pentomata.read_board(result["tiling"])._repr_svg_() == picture
    plots = {"solved", "steps", "duplicates", "solutions", "shapes-end", "shapes-steps"}
    for suffix in "png", "svg":
        assert {path.stem for path in tmp_path.glob(f"report/*.{suffix}")} == plots


def test_users_names_stay_text(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board, strategy, folder = "<i>$x^$&.txt", "=1+<b>$^$.py", tmp_path / "<u>"
    (tmp_path / board).write_text("######\n" * 5)
    shutil.copy(EXAMPLE, strategy)
    pentomata.batch(board, f"{strategy}:Greedy", 5, 1, limit=50, out=folder, jobs=1)
    result = cli("report", folder)
    assert board in result.out and strategy in result.out
    page = (folder / "report" / "index.html").read_text()
    assert html.escape(board) in page and not re.search("<i>|<u>|<b>[$]", page)
    for path in folder.glob("report/*.svg"):
        assert not any(each.tag.endswith(("}i", "}b")) for each in ElementTree.parse(path).iter())
    for path in folder.rglob("*.csv"):
        cells = [cell for row in csv.reader(path.read_text().splitlines()) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize("rows", [0, 1, 7])
def test_an_unfinished_batch_says_so(cli, tmp_path, rows):
    request = Request.of(["5x6"], ["form", "uniform"], 10, 1, limit=5)
    with writing(tmp_path, request, seed_given=True) as writer:
        writer.append(Worker(request).work(range(rows)))
    with (tmp_path / "runs.csv").open("a") as runs:
        runs.write("5x6,form,half a r")
    note = f"unfinished: the report covers {rows} of 20 runs"
    assert note in cli("report", tmp_path).out
    assert note in (tmp_path / "report" / "index.html").read_text()


@pytest.mark.slow
def test_reproduce_on_a_small_sample(cli):
    claims = cli("reproduce", "--scale", 0.05, "--json").json()["claims"]
    verdicts = {claim["article"]: claim["verdict"] for claim in claims}
    assert verdicts.pop("sometimes circles in a short loop") == "not seen"  # it takes thousands
    assert list(verdicts.values()) == ["agrees"] * 16
