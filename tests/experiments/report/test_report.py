import csv
import html
import re
import shlex
import shutil
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import pentomata
from experiments.batch.request import Request
from experiments.batch.work import Worker
from experiments.batch.writer import writing
from experiments.report import digest
from experiments.report.figures import style
from experiments.report.files import save
from experiments.report.findings import Findings
from experiments.report.finite_size import finite_size_plots
from experiments.report.sweeps import sweeps
from tests.commands import on_unix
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
    assert "> 60" in findings.tables["Steps to a solution"][0].rows[0]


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
    (row,) = findings_of(tmp_path).tables["Solutions, up to symmetry"][0].rows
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


@on_unix("file names with < or >")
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
        chunk = Worker(request).work(range(rows))
        writer.append(chunk.text, chunk.totals)
    with (tmp_path / "runs.csv").open("a") as runs:
        runs.write("5x6,form,half a r")
    note = f"unfinished: the report covers {rows} of 20 runs"
    assert note in cli("report", tmp_path).out
    assert note in (tmp_path / "report" / "index.html").read_text()


def test_solutions_on_a_tube_are_counted_up_to_shifts_too(tmp_path):
    options = {"size": 3, "wrap": "tube", "limit": 99, "out": tmp_path, "jobs": 1}
    rows = pentomata.batch("3x8", runs=200, seed=1, **options)

    def images(row):
        grid = pentomata.read_board(row["tiling"], 3, wrap="tube").grid
        flipped = grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]
        shifted = (np.roll(each, cols, 1) for each in flipped for cols in range(8))
        return frozenset(pentomata.Tiling(each, 3, wrap="tube") for each in shifted)

    expected = Counter(images(row) for row in rows if row["outcome"] == "proper")
    found = findings_of(tmp_path).cases[0].digest.solutions.values()
    assert sorted(each.runs for each in found) == sorted(expected.values()) != []


def test_each_board_has_its_own_bins_of_duplicates(tmp_path):
    pentomata.batch(["6x10", "20x20", "60x60"], "form", 30, 1, out=tmp_path, jobs=1)
    tables = findings_of(tmp_path).tables["Duplicates at the end of runs"]
    assert len(tables) == 3
    for (row,) in (table.rows for table in tables):
        assert sum(cell != "0%" for cell in row[2:]) >= 4


def test_returns_to_a_solution_are_not_called_solutions(cli):
    words = "batch", "5x6", "--runs", 5, "--limit", 99, "--jobs", 1
    assert "steps/solution" in cli(*words).out
    walking = cli(*words, "--keep-going").out
    assert "steps/visit" in walking and "/solution" not in walking


def test_each_swept_parameter_gets_lines_along_which_only_it_changes(tmp_path):
    strategies = ["uniform", "metropolis:t=0.2,0.4"]
    pentomata.batch(["4x5", "5x6"], strategies, 2, 1, limit=5, out=tmp_path, jobs=1)
    findings = findings_of(tmp_path)
    found = {
        each.name: {name: [*line] for name, line in each.lines.items()}
        for each in sweeps(findings.folder.request, findings.cases)
    }
    rules = ["uniform", "metropolis:t=0.2", "metropolis:t=0.4"]
    assert found == {
        "area": {rule: ["20", "30"] for rule in rules},
        "t": {board: ["0.2", "0.4"] for board in ("4x5", "5x6")},
        "strategy": dict.fromkeys(("4x5", "5x6"), rules),
    }


@pytest.mark.slow
def test_a_measured_sweep_is_plotted_with_its_text_as_text(cli, tmp_path):
    options = {"limit": 300, "burn_in": 20, "out": tmp_path, "jobs": 1}
    pentomata.batch("5x6", "boltzmann:t=0.5,inf", 3, 1, **options)
    result = cli("report", tmp_path)
    assert "too short" in result.out and "tau of duplicates" in result.out
    for name, text in {
        "sweep-t": "inf",
        "sweep-t-shapes": "share of X",
        "series-1": "boltzmann:t=0.5",
        "transitions": "5x6, boltzmann:t=inf",
        "heat-2": "5x6, boltzmann:t=inf",
    }.items():
        assert text in ElementTree.parse(tmp_path / "report" / f"{name}.svg").getroot().itertext()
    assert (tmp_path / "report" / "cases.csv").read_text() == (tmp_path / "cases.csv").read_text()


def test_the_finite_size_figure_has_its_data_beside_it(tmp_path):
    options = {"limit": 300, "burn_in": 20, "out": tmp_path, "jobs": 1}
    rows = pentomata.batch(["5x6", "4x5"], "boltzmann:t=0.5..1..0.5", 3, 1, **options)
    findings = findings_of(tmp_path)
    request = findings.folder.request
    with style():
        (plot,) = (
            p for s in sweeps(request, findings.cases) for p in finite_size_plots(request, s)
        )
        save(plot, tmp_path)
    data = pd.read_csv(tmp_path / "finite-size-t.csv")
    assert [*zip(data.tiles, data.t, strict=True)] == [(4, 0.5), (4, 1), (6, 0.5), (6, 1)]
    point, moments = data.iloc[2], rows.moments[0]
    assert point.mean_per_tile_error == pytest.approx(rows.measures[0]["error"] / 6)
    for axes, key in zip(
        plot.figure.axes, ("mean_per_tile", "specific_heat", "binder"), strict=True
    ):
        assert axes.lines[-1].get_ydata() == pytest.approx(data[key][2:])
        assert point[key] == pytest.approx(moments.get(key, rows.measures[0]["mean"] / 6))
    assert "4x5 (4 tiles)" in (tmp_path / "finite-size-t.svg").read_text()
    assert b"/Type3" not in (tmp_path / "finite-size-t.pdf").read_bytes()


@pytest.mark.slow
def test_hundreds_of_shapes_leave_the_tables_narrow(cli, tmp_path):
    rows = pentomata.batch("14x14", runs=2, seed=1, size=7, limit=200, measure=True, out=tmp_path)
    assert "G108" in rows[0] and len(rows.measures) == 4 + 108
    tables = [each for section in findings_of(tmp_path).tables.values() for each in section]
    assert max(len(table.header) for table in tables) <= 14
    assert cli("report", tmp_path).status == 0


@pytest.mark.slow
def test_reproduce_on_a_small_sample(cli):
    claims = cli("reproduce", "--scale", 0.05, "--json").json()["claims"]
    verdicts = {claim["article"]: claim["verdict"] for claim in claims}
    assert verdicts.pop("sometimes circles in a short loop") == "not seen"  # it takes thousands
    assert verdicts.pop("does either within a few thousand moves") == "differs"
    assert list(verdicts.values()) == ["agrees"] * 16


def test_the_finite_size_figure_is_for_options_and_keeps_its_curves_beside_infinity(tmp_path):
    strategies = ["boltzmann:t=0.5,1,inf", "uniform"]
    pentomata.batch(["4x5", "5x6"], strategies, 2, 1, limit=50, measure=True, out=tmp_path, jobs=1)
    findings = findings_of(tmp_path)
    request = findings.folder.request
    (plot,) = (p for s in sweeps(request, findings.cases) for p in finite_size_plots(request, s))
    assert plot.figure.axes[0].lines[-1].get_xdata().tolist() == [0.5, 1]
    assert sum("inf" in row for row in plot.data) == 2
