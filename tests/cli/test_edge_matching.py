"""The `edges` and `pipes` commands."""

import csv
import io
import sys
from pathlib import Path

import pytest
from PIL import Image

from pentomata import pipes


@pytest.fixture(autouse=True)
def puzzles(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("edges", "generate", "4x5", "--seed", 1, "-o", "p.txt", "--solution", "s.et2")
    cli("pipes", "generate", "5x5", "--seed", 1, "--unique", "-o", "q.txt")


def pipe_in(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


def test_generate_show_solve_and_estimate(cli):
    shown = cli("edges", "show", "p.txt", "--load", "s.et2", "--json").json()
    assert (shown["matches"], shown["mismatches"], shown["symmetry"]) == (31, 0, 1)
    assert "Symmetry factor: 2." in (described := cli("edges", "show", "p.txt").out)
    assert "pieces placed.\n0 of 31 joins match" in described
    solved = cli("edges", "solve", "p.txt", "-o", "t.et2", "--json").json()
    assert solved["board"] == Path("t.et2").read_text() and solved["solutions"] == 1
    assert cli("edges", "solve", "p.txt", "--seed", solved["seed"], "--json").json() == solved
    assert "31 of 31 joins match" in cli("edges", "best", "p.txt").out
    estimate = cli("edges", "estimate", "p.txt", "--verbose", "--json").json()
    assert sum(estimate["by_square"].values()) == pytest.approx(estimate["nodes"])
    assert len(cli("edges", "estimate", "p.txt", "--verbose").out.splitlines()) == 25


def test_what_is_printed_reads_back(cli, monkeypatch):
    Path("t.et2").write_text(cli("edges", "solve", "p.txt").out)
    pipe_in(monkeypatch, cli("edges", "generate", "4x5", "--seed", 1).out)
    assert cli("edges", "show", "-", "--load", "t.et2", "--json").json()["matches"] == 31
    pipe_in(monkeypatch, cli("pipes", "generate", "5x5", "--seed", 1, "--unique").out)
    solved = cli("pipes", "solve", "-", "--count", "-o", "r.txt", "--json").json()
    assert solved["solutions"] == 1 and pipes.Puzzle("r.txt").grid == solved["grid"].split("/")


def test_a_search_that_runs_out_of_time_says_so_and_saves_nothing(cli):
    cli("edges", "generate", "14x14", "-o", "big.txt")
    assert "Stopped after" in cli("edges", "solve", "big.txt", "--time", 0.01, "-o", "b.et2").out
    assert not Path("b.et2").exists()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("edges show nothing", "no file 'nothing', and the named sets are eternity2"),
        ("edges show p.txt --hints", "Only eternity2"),
        ("edges show p.txt --board 5x5", "needs 25 pieces"),
        ("edges show p.txt --board 4x4 --load s.et2", "Line 1 of s.et2 has 5 entries"),
        ("edges solve p.txt -o p.txt", "must end in .et2"),
        ("edges solve p.txt --time 0", "above 0"),
        ("edges best p.txt -o missing/b.et2", "Cannot write"),
        ("edges estimate p.txt --path A1,A1", "visits A1 twice"),
        ("edges generate 4x4 -o s.et2", "use --solution"),
        ("edges download --mirror here", "starts with http"),
        ("pipes generate 4x4 --clues 101", "from 0 to 100"),
        ("pipes generate 1x4", "2 to 50 rows"),
        ("pipes solve q.txt --method clever", "direct or smart"),
        ("pipes solve p.txt", "Line 1 of p.txt"),
        ("pipes bench --samples 0", "1 to 10,000 samples"),
        ("pipes bench --clues a", "percentages"),
        ("pipes bench --out q.txt", "it is a file, not a folder"),
    ],
)
def test_refusals(cli, command, message):
    assert message in cli(*command.split()).refusal()


def test_bench(cli):
    arguments = "pipes", "bench", "4x4", "6x6", "--clues", "20,50", "--samples", 3, "--seed", 1
    cells = cli(*arguments, "--out", "out", "--json").json()["cells"]
    with Path("out/pipes.csv").open() as stream:
        rows = list(csv.DictReader(stream))
    assert rows == [{key: str(value) for key, value in cell.items()} for cell in cells]
    assert [(cell["board"], cell["clues"]) for cell in cells][1:3] == [("4x4", 50), ("6x6", 20)]
    for cell in cells:
        assert cell["most_solutions"] >= cell["median_solutions"] >= 1
        assert cell["node_ratio"] == cell["direct_nodes"] / cell["smart_nodes"]
    assert cells[2]["median_solutions"] > cells[3]["median_solutions"]
    with Image.open("out/pipes.png") as plot:
        assert plot.width > 1000


def test_bench_shows_a_dash_where_time_runs_out(cli):
    table = cli("pipes", "bench", "12x12", "--clues", 5, "--time", 0.02, "--out", "out").out
    assert table.splitlines()[3].split() == ["12x12", "5%", *"-" * 8]
