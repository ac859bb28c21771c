"""The walk that takes over where the depth-first search stalls."""

import json
import random
from collections import Counter

import pytest

import pentomata
from automata.tables.shapes import normalised
from tests.tilepack import naive
from tilepack import solver as solving
from tilepack.budget import Budget
from tilepack.lay import patching
from tilepack.puzzle.pieces import parse_kit
from tilepack.race import race
from tilepack.search import tasks


@pytest.fixture
def hasty(monkeypatch):
    """The walk wins even on a tiny board."""
    monkeypatch.setattr(solving, "_HEAD_START", 0)
    monkeypatch.setattr(tasks, "_FUEL", 1)


def assert_solves(packing, text, gaps=False):
    squares = [square for piece in packing.pieces for square in piece]
    loose = naive.loose_squares(packing.board)
    assert len(squares) == len(set(squares))
    assert set(squares) <= loose if gaps else set(squares) == loose
    lying = Counter(map(normalised, packing.pieces))
    for piece in parse_kit(text).left_for(packing.board):
        assert piece.least <= sum(lying.pop(way, 0) for way in piece.orientations) <= piece.most
    assert not lying


@pytest.mark.parametrize(
    ("board", "pieces", "gaps"),
    [
        ("12x10", "O4=6,T4=6,L4=6,I4=6,S4=6", False),
        ("40x40", "L3=any,O1", False),
        ("20x20", "Y=40,P=40", False),
        ("11x11", "tetrominoes=6", True),
    ],
)
def test_many_copies_give_the_same_first_solution_on_any_cores(board, pieces, gaps):
    one, three = (next(pentomata.solve(board, pieces, gaps=gaps, jobs=jobs)) for jobs in (1, 3))
    assert_solves(one, pieces, gaps)
    assert one == three


@pytest.mark.parametrize(
    ("board", "pieces", "gaps"),
    [
        ("4x5", "L4=4,I4", False),
        ("4x4", "L3=any,O1", False),
        ("3x3", "L3=2,I2=0-1", True),
        ("3x3", "I2=any,L3=1-2,O1=0-1", False),
    ],
)
@pytest.mark.parametrize("unique", [False, True])
def test_a_list_holds_the_walked_solution_once(board, pieces, gaps, unique, request, tmp_path):
    searched = list(pentomata.solve(board, pieces, gaps=gaps, unique=unique))
    request.getfixturevalue("hasty")
    options = {"gaps": gaps, "unique": unique, "resume": tmp_path / "list.json"}
    first = next(pentomata.solve(board, pieces, **options))
    assert json.loads(options["resume"].read_text())["walked"]
    options["resume"], resumed = None, list(pentomata.solve(board, pieces, **options))
    assert resumed == list(pentomata.solve(board, pieces, **options))
    assert resumed == [first, *(each for each in searched if each != first)]
    assert len(resumed) == len(searched)


def test_the_search_still_proves_that_there_is_none():
    assert list(pentomata.solve("10x10", "I4=25")) == []


def test_the_search_goes_on_alone_when_the_walk_gives_up(monkeypatch, request):
    searched = list(pentomata.solve("4x5", "L4=4,I4"))
    request.getfixturevalue("hasty")
    monkeypatch.setattr(solving, "_LENGTH_OF_RACE", 0)
    assert list(pentomata.solve("4x5", "L4=4,I4", jobs=2)) == searched != []


def test_the_method_that_needs_least_work_wins_and_a_handicap_costs_nothing():
    started = []

    def method(name, handicap, turns, answer):
        yield handicap
        started.append(name)
        yield from turns
        return answer

    methods = [
        method("slow", 0, [5, 10, 15], "slow"),
        method("quitter", 0, [1], None),
        method("quick", 2, range(3, 12), "quick"),
        method("late", 20, [], "late"),
    ]
    assert race(methods, Budget()) == "quick"
    assert started == ["slow", "quitter", "quick"]
    assert race([method("quitter", 0, [1], None)], Budget()) is None


@pytest.mark.parametrize("seed", range(12))
def test_best_agrees_with_a_naive_search(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr(patching, "_FUEL", rng.choice([1, 1000]))
    board = pentomata.read_board(naive.random_board(rng, 4, 4))
    names = rng.sample(["T4", "S4", "O4", "I3", "X", "U", "W"], 2)
    text = f"{names[0]}={rng.choice(['any', '0-1'])},{names[1]}={rng.choice(['1', '0-2', 'any'])}"
    pieces = [
        (each.orientations, each.least, min(each.most, 9))
        for each in parse_kit(text).left_for(board)
    ]
    covered = [
        sum(map(len, each)) for each in naive.packings(naive.loose_squares(board), pieces, True)
    ]
    best = pentomata.best(board, text)
    assert best.proved and best.uncovered == (board.squares - max(covered) if covered else None)
    if covered:
        assert_solves(best.packing, text, gaps=True)
        assert sum(map(len, best.packing.pieces)) == max(covered)


@pytest.mark.parametrize(
    ("board", "pieces", "uncovered"),
    [
        ("6x6", "T4=any", 4),
        ("6x6", "T4=9", 4),
        ("6x6", "T4=100", 4),
        ("8x8", "F=any", 9),
        ("7x7", None, 4),
        ("8x8", None, 4),
        ("1x3", "O4", 3),
        ("#......./" + "......../" * 6 + ".......#", "I2=any", 2),
    ],
)
def test_known_best_packings(board, pieces, uncovered):
    assert pentomata.best(board, pieces)[1:] == (uncovered, True, uncovered)


def test_best_keeps_a_required_piece_or_says_that_it_cannot():
    assert pentomata.best("4x4", "X,T4=any").uncovered == 7
    assert pentomata.best("2x6", "X,T4=any") == (None, None, True, 0)


def test_best_knows_that_the_hexominoes_fill_no_rectangle(monkeypatch):
    monkeypatch.setattr("tilepack.lay.best_cover._WORK_WITHOUT_PROGRESS", 0)
    assert pentomata.best("14x15", "hexominoes").at_least == 6


def test_best_says_when_it_is_not_proved(monkeypatch):
    monkeypatch.setattr("tilepack.lay.best_cover._WORK_WITHOUT_PROGRESS", 1000)
    best = pentomata.best("30x30", "W=any")
    assert not best.proved and best.at_least < best.uncovered
    assert_solves(best.packing, "W=any", gaps=True)
