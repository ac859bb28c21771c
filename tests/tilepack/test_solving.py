import random
from itertools import islice

import pytest

import pentomata
from automata.tables.shapes import fixed_polyominoes, orientations, shapes
from tests.reference import FIGURES, REFERENCE
from tests.tilepack import naive
from tilepack.count import sweep as counting
from tilepack.puzzle.pieces import parse_kit
from tilepack.search import tasks
from tilepack.solver import Solver

DRAWN = {"O1": ((0, 0),), "P": shapes(5)["P"], "U": shapes(5)["U"]} | {
    f"{name}{size}": squares for size in (2, 3, 4) for name, squares in shapes(size).items()
}
COUNTS = {"1": (1, 1), "2": (2, 2), "0-1": (0, 1), "1-2": (1, 2), "any": (0, 99)}


def as_sets(packing):
    return frozenset(map(frozenset, packing.pieces))


@pytest.mark.parametrize(
    "entry", REFERENCE["solve"], ids=lambda e: e["board"] + e.get("options", "")
)
def test_reference_counts(cli, entry):
    counted = cli("solve", entry["board"], *entry.get("options", "").split(), "--count", "--json")
    expected = {key: entry[key] for key in ("solutions", "unique") if key in entry}
    assert counted.json().items() >= expected.items()


@pytest.mark.parametrize(
    "seed", [*range(30), *(pytest.param(n, marks=pytest.mark.slow) for n in range(30, 150))]
)
def test_agrees_with_a_naive_solver(seed, monkeypatch):
    rng = random.Random(seed)
    expected = []
    while not expected or len(expected) > 2000:
        rows, cols = rng.choice([(3, 3), (2, 6), (3, 4), (4, 3), (4, 4)])
        board = pentomata.read_board(naive.random_board(rng, rows, cols))
        counts = rng.choice([list(COUNTS), ["1", "0-1"], ["0-1"]])
        chosen = {name: rng.choice(counts) for name in rng.sample(list(DRAWN), rng.randint(1, 5))}
        options = {
            "one_sided": rng.random() < 0.3,
            "gaps": board.squares < 13 and rng.random() < 0.3,
        }
        pieces = [
            (orientations(DRAWN[name], flips=not options["one_sided"]), *COUNTS[count])
            for name, count in chosen.items()
        ]
        if chosen.get("O1") != "any":
            expected = list(naive.packings(naive.loose_squares(board), pieces, options["gaps"]))
    text = ",".join(f"{name}={count}" for name, count in chosen.items())
    monkeypatch.setattr(tasks, "_FUEL", rng.choice([3, 1000]))
    listed = list(map(as_sets, pentomata.solve(board, text, jobs=rng.choice([1, 3]), **options)))
    assert len(listed) == len(expected) and set(listed) == set(expected)

    counted = pentomata.count(board, text, **options)
    assert counted.solutions == len(expected)
    assert counted.unique == len(list(pentomata.solve(board, text, unique=True, **options)))
    if not options["one_sided"]:
        assert counted.unique == naive.families(expected, naive.loose_squares(board))

    monkeypatch.setattr(Solver, "_swept", lambda _: None)
    assert pentomata.count(board, text, **options) == counted


def test_pruning_pockets_loses_no_solution():
    by_search = sum(1 for _ in pentomata.solve("7x8", "L3=any,I4=8,O4=3"))
    assert by_search == pentomata.count("7x8", "L3=any,I4=8,O4=3").solutions > 0


def test_more_orientations_than_fit_in_a_word():
    pieces = [(fixed_polyominoes(6), 0, 3)]
    expected = naive.packings(naive.loose_squares(pentomata.read_board("3x6")), pieces)
    assert set(map(as_sets, pentomata.solve("3x6", "hexominoes=any"))) == set(expected)


def test_order_does_not_depend_on_the_cores(monkeypatch):
    monkeypatch.setattr(tasks, "_FUEL", 200)
    one, three = ([each.pieces for each in pentomata.solve("4x15", jobs=jobs)] for jobs in (1, 3))
    assert one == three and len(set(one)) == 1472


def test_counts_pass_64_bits():
    fibonacci = [1, 1]
    for _ in range(199):
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert pentomata.count("2x200", "I2=any").solutions == fibonacci[200]
    assert pentomata.count("14x14", "I2=any").solutions == 112202208776036178000000  # OEIS A004003


def test_states_wider_than_a_word(monkeypatch):
    monkeypatch.setattr(counting, "_SAFE_BITS", 10)
    assert pentomata.count("5x6", "pentominoes=any").solutions == 27950


def test_a_flip_may_exchange_one_sided_pieces():
    assert pentomata.count("3x30", one_sided=True) == (184, 46)
    assert pentomata.count("2x4", "L4=2", one_sided=True) == (1, 1)
    assert pentomata.count("2x4", "L4=0-2,J4=0-2", one_sided=True) == (2, 1)


def test_fixed_pieces_do_not_turn():
    assert pentomata.count("2x4", "I2=4", fixed=True).solutions == 1
    assert pentomata.count("2x4", "dominoes=any", fixed=True).solutions == 5
    assert len(parse_kit("pentominoes", False, True).left_for(pentomata.read_board())) == 63


def test_one_shape_under_two_names_is_one_piece():
    assert pentomata.count("2x4", "L4,J4") == pentomata.count("2x4", "L4=2") == (2, 1)


@pytest.mark.parametrize("pieces", ["pentominoes=any", "L4=100", "L=40,P=40", "hexominoes=any,O4"])
def test_boards_of_400_squares(pieces):
    found = next(pentomata.solve("20x20", pieces))
    assert sorted(square for piece in found.pieces for square in piece) == sorted(
        naive.loose_squares(found.board)
    )


def test_a_hopeless_search_is_ended_by_counting(monkeypatch):
    monkeypatch.setattr("tilepack.solver._WORK_BEFORE_DOUBTING", 1000)
    solutions = pentomata.solve("6x102", "I4=any")
    assert list(solutions) == [] and solutions.obstacle is None


def test_tiles_on_the_board_stay_and_leave_the_set():
    start = "".join(mark if mark in "UXV/" else "." for mark in FIGURES["solution_3x20"])
    found = [each.line() for each in pentomata.solve(start)]
    assert FIGURES["solution_3x20"] in found
    assert all(pentomata.read_board(line).proper for line in found)
    assert pentomata.count(start) == (len(found), len(found))
    assert pentomata.count(start, "F,I,L,N,P,T,W,Y,Z").solutions == len(found)


def test_a_full_board_has_one_solution():
    assert pentomata.count(FIGURES["solution_3x20"]) == (1, 1)
    assert [each.pieces for each in pentomata.solve(FIGURES["solution_3x20"])] == [()]


@pytest.mark.parametrize(
    ("board", "pieces", "gaps"),
    [
        ("8x8", "pentominoes,O4", False),
        ("8x8", "F=11", True),
        ("4x4", "T4=4", False),
        ("1x5", "I", 0),
    ],
)
def test_pictures_read_back(board, pieces, gaps):
    for found in islice(pentomata.solve(board, pieces, gaps=gaps), 30):
        assert pentomata.read_board(f"{found}\n", found.board.size) == found.tiling
