"""Whole sets, obstacles, limits and hints, in Python and in the command."""

import threading
from collections import Counter

import pytest

import pentomata
from automata.tables.shapes import orientations
from tests.reference import DATA
from tests.tilepack import naive
from tilepack import api
from tilepack.budget import Budget
from tilepack.puzzle.pieces import parse_kit
from tilepack.search import tasks
from tilepack.solver import Solver

CARD, KIT = DATA / "puzzles" / "card.txt", DATA / "puzzles" / "kit.txt"
NARROW = "/".join(["." * 253, ".#.#.#".ljust(253, "."), "." * 253])


def assert_holds_each_shape_once(packing, shapes):
    squares = Counter(square for piece in packing.pieces for square in piece)
    assert squares == Counter(naive.loose_squares(packing.board))
    tiles = [tile.squares for tile in packing.board.tiles if tile.shape] + list(packing.pieces)
    assert len({orientations(each)[0] for each in tiles}) == len(tiles) == shapes


@pytest.fixture
def time_runs_out(monkeypatch):
    """At the third look at the clock."""
    monkeypatch.setattr(tasks, "_FUEL", 3000)
    monkeypatch.setattr(api, "Budget", lambda seconds=None: _Counted(seconds, work=2))


class _Counted(Budget):
    def spend(self, work=0):
        super().spend(1)


@pytest.mark.parametrize(
    ("board", "pieces", "reason"),
    [
        ("14x15", "hexominoes", "chessboard"),
        ("27x28", "heptominoes", "hole"),
        (NARROW, "heptominoes", "fits nowhere"),
    ],
    ids=["colours", "holes", "room"],
)
def test_an_obstacle_is_an_answer(cli, board, pieces, reason):
    solutions, counted = pentomata.solve(board, pieces), pentomata.count(board, pieces)
    assert list(solutions) == [] and reason in solutions.obstacle
    assert counted == (0, 0) and counted.complete and counted.obstacle == solutions.obstacle
    command = "solve", board, "--pieces", pieces
    for flags in [], ["--count"], ["--all"]:
        assert cli(*command, *flags)[:2] == (0, f"There is no solution: {counted.obstacle}.\n")
    assert cli(*command, "--json").json() == {"tilings": [], "obstacle": counted.obstacle}
    assert cli(*command, "--count", "--json").json()["obstacle"] == counted.obstacle


def test_the_heptominoes_are_placed_alike_on_any_cores(cli):
    solutions = pentomata.solve("heptominoes", jobs=1)
    found = next(solutions)
    assert_holds_each_shape_once(found, 108)
    assert cli("solve", "heptominoes", "--jobs", 2).out == f"{found}\n"
    assert pentomata.read_board(f"{found}\n", 7) == found.tiling
    with pytest.raises(pentomata.InputError, match="neither counted nor listed"):
        next(solutions)

    for kept in 40, 104:  # by laying, and by the search
        begun = found.board.with_tiles(map(pentomata.Tile, found.pieces[:kept]))
        assert_holds_each_shape_once(next(pentomata.solve(begun)), 108)
    assert pentomata.count(begun).solutions >= 1


@pytest.mark.parametrize("flags", [["--count"], ["--all"], ["--unique"], ["--limit", 2]])
def test_the_large_sets_are_neither_counted_nor_listed(cli, flags):
    assert "neither counted nor listed" in cli("solve", "heptominoes", *flags).refusal()


def test_large_shapes_on_a_small_board_are_counted():
    pieces = [(each.orientations, 0, 1) for each in parse_kit("heptominoes").sets]
    expected = list(naive.packings(naive.loose_squares(pentomata.read_board("2x7")), pieces))
    assert pentomata.count("2x7", "heptominoes=0-1").solutions == len(expected)
    assert pentomata.count("2x7", "heptominoes=any").solutions > len(expected)


def test_a_kit_with_large_pieces(cli, tmp_path):
    kit = tmp_path / "kit.txt"
    kit.write_text("pppp  qqqq\nppp.  qqqq\n\nr\n")
    solved = cli("solve", "4x4", "--pieces", kit, "--letters").out
    assert Counter(solved) == {"p": 7, "q": 8, "r": 1, "\n": 4}
    assert next(pentomata.solve("4x4", str(kit))).board.size == 6
    assert pentomata.count("zzzz/zzzz/..../....", str(kit)).solutions == 4


def test_the_letters_of_a_kit(cli):
    assert cli("solve", CARD, "--pieces", KIT).out.startswith("UUU")
    rows = cli("solve", CARD, "--pieces", KIT, "--letters").out.split()
    assert [row[:3] for row in rows[:3]] == ["iii", "imi", "mmm"]
    assert Counter("".join(rows)) == Counter(filter(str.isalpha, KIT.read_text()))
    assert "file of pieces" in cli("solve", "6x10", "--letters").refusal()


def test_copies_with_one_letter_stay_apart(tmp_path):
    (tmp_path / "kit.txt").write_text("aa\n")
    for found in pentomata.solve("2x4", f"{tmp_path / 'kit.txt'}=4", letters=True):
        assert "a" in str(found) and pentomata.read_board(f"{found}\n", 2) == found.tiling


def test_hints_lead_to_a_solution(cli, tmp_path):
    board, loose = CARD, [pentomata.read_board(CARD).loose]
    while loose[-1]:
        assert cli("solve", board, "--pieces", KIT, "--hint", "-o", tmp_path / "a.txt").status == 0
        board = tmp_path / "a.txt"
        loose.append(pentomata.read_board(board).loose)
    assert len(loose) == 1 + len(next(pentomata.solve(CARD, str(KIT))).pieces)
    assert [len(each.pieces) for each in pentomata.solve("6x10", hint=True)] == [1]


def test_limit(cli):
    every = list(pentomata.solve("3x20"))
    assert list(pentomata.solve("3x20", limit=3)) == every[:3]
    assert cli("solve", "3x20", "--limit", 3).out.endswith("\n3 solutions; there may be more.\n")
    assert cli("solve", "3x20", "--limit", 9).out == cli("solve", "3x20", "--all").out
    assert len(cli("solve", "3x20", "--unique", "--limit", 1, "--json").json()["tilings"]) == 1
    for limit in 0, 1.5, "2":
        with pytest.raises(pentomata.InputError, match="limit"):
            pentomata.solve("3x20", limit=limit)


@pytest.mark.usefixtures("time_runs_out")
def test_time_stops_a_search_and_says_what_is_known(cli, tmp_path):
    counted = pentomata.count("6x10", time=100, jobs=1, resume=tmp_path / "count.json")
    assert not counted.complete and 0 < counted.solutions < 9356 and counted.unique is None
    assert "complete=False" in repr(counted)
    assert Solver("6x10", parse_kit(None), resume=tmp_path / "count.json").count() == (9356, 2339)
    solutions = pentomata.solve("6x10", time=100, jobs=1)
    assert len(list(solutions)) < 9356 and not solutions.complete

    command = "solve", "6x10", "--time", 100, "--jobs", 1
    assert f"ran out after {counted.solutions:,} solutions" in cli(*command, "--count").out
    assert cli(*command, "--all").out.endswith("the time ran out.\n")
    for flag in "--all", "--count":
        assert cli(*command, flag, "--json").json()["complete"] is False
    assert cli("solve", "3x5", "--time", 100, "--json").json()["complete"] is True
    assert pentomata.count("20x20", "I2=any", time=100).solutions > 0
    assert "there may be one" in cli("solve", "10x10", "--pieces", "I4=25", "--time", 100).out


def test_a_search_can_be_cancelled():
    cancel = threading.Event()
    cancel.set()
    solver = Solver("8x8", parse_kit("pentominoes,O4"), budget=Budget(cancel=cancel))
    assert not solver.count().complete and solver.stopped


def test_best_in_the_command(cli):
    command = "solve", "6x6", "--pieces", "T4=any"
    assert cli(*command, "--gaps").out.count(".") == 8
    picture, verdict = cli(*command, "--best").out.split("\n\n")
    assert picture.count(".") == 4 and "4 squares uncovered, which is proved" in verdict
    facts = {"uncovered": 4, "proved": True, "at_least": 4}
    assert (
        cli(*command, "--best", "--json").json() == {"tilings": ["/".join(picture.split())]} | facts
    )


@pytest.mark.parametrize(
    "flags", [["--best", "--count"], ["--hint", "--all"], ["--best", "--unique"], ["--time", 0]]
)
def test_requests_that_make_no_sense(cli, flags):
    assert flags[0].strip("-") in cli("solve", "6x10", *flags).refusal()
