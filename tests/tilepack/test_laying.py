"""Laying large kits along a front. Solutions are checked here with plain sets."""

import json
import random
from collections import Counter

import numpy as np
import pytest

import pentomata
from automata.model.tiling import Tiling
from automata.tables.limits import SET_NAMES
from automata.tables.shapes import neighbours
from tests.reference import DATA
from tests.tilepack import naive
from tests.tilepack.test_large_sets import least_image, naive_set
from tilepack import api
from tilepack.budget import Budget
from tilepack.lay import roughness
from tilepack.lay.forms import Forms
from tilepack.lay.holes import holes_of
from tilepack.lay.lanes import lane_order
from tilepack.lay.laying import NOT_FREE, UNCOVERED, Layer
from tilepack.puzzle.pieces import parse_kit
from tilepack.solver import Solver

CHANNEL = 3
EVERY_SIZE = "O1,dominoes,trominoes,tetrominoes,pentominoes,hexominoes,heptominoes"


def rectangles(rows, cols, holes=(), copies=1):
    grid = np.full((rows, cols), ".")
    for hole in holes:
        grid[hole] = "#"
    return "/".join("#".join(["".join(row)] * copies) for row in grid)


def least_way(squares, motion):
    ways = []
    for _ in range(1 if motion == "slide" else 4):
        for way in [squares, [(col, row) for row, col in squares]][: 1 + (motion == "flip")]:
            top, left = map(min, zip(*way, strict=True))
            ways.append(sorted([(row - top, col - left) for row, col in way]))
        squares = [(col, -row) for row, col in squares]
    return tuple(min(ways))


def assert_solves(pieces, solver):
    squares = Counter(square for piece in pieces for square in piece)
    free = Counter(map(tuple, np.argwhere(solver.position.free).tolist()))
    assert squares <= free if solver.gaps else squares == free
    laid = Counter(least_way(piece, solver.kit.motion) for piece in pieces)
    for piece in solver.pieces:
        assert piece.least <= laid.pop(least_way(piece.squares, piece.motion), 0) <= piece.most
    assert not laid


def laid_by(solver, most_work, seed=0):
    layer = Layer(solver.position.free, solver.pieces, solver.gaps, seed)
    while not layer.is_done and layer.work < most_work:
        layer.advance()
    return layer


def regions(squares):
    squares, found = set(squares), []
    while squares:
        region = [squares.pop()]
        for square in region:
            region += (beside := squares.intersection(neighbours(square)))
            squares -= beside
        found.append(set(region))
    return found


def naive_roughness(free, within):
    total = 0
    for row, col in free & within:
        across = sum((row, col + step) not in free for step in (-1, 1))
        along = sum((row + step, col) not in free for step in (-1, 1))
        is_corner = across > 0 and along > 0
        total += roughness._EDGE * (across + along) + roughness._CORNER * is_corner
        total += CHANNEL * (2 in (across, along))
        total += (roughness._DEAD_END + CHANNEL) * (across + along > 2)
    return total


def squares_in(rows):
    return {(row, col) for row, bits in enumerate(rows) for col in range(32) if bits >> col & 1}


def test_roughness_and_holes_agree_with_sets():
    rows = Forms.of(parse_kit("octominoes,trominoes").pieces, False).rows
    measured, holes = np.zeros(len(rows), np.int64), holes_of(rows)
    roughness.measure_alone(roughness.View.new(channel=CHANNEL), rows, measured)
    plane, within = ({(r - n, c - n) for r, c in np.ndindex(8 + 2 * n, 8 + 2 * n)} for n in (2, 1))
    for form in {*range(0, len(rows), 25), *np.flatnonzero(holes.any(1))}:
        free = plane - squares_in(rows[form])
        assert measured[form] == naive_roughness(free, within)
        enclosed = [region for region in regions(free) if (-2, -2) not in region]
        assert squares_in(holes[form]) == set().union(*enclosed)
    assert holes.any(1).sum() == 1 + 5 * 8  # the ring, and five with a tail


def test_the_order_leaves_the_rest_in_one_piece_and_keeps_to_a_short_front():
    is_free = np.pad(np.ones((60, 70), bool), 1)
    order = [divmod(cell, 72) for cell in lane_order(is_free).tolist()]
    assert sorted(order) == list(map(tuple, np.argwhere(is_free).tolist()))
    assert all(len(regions(order[start:])) == 1 for start in range(0, len(order), 300))
    spans = [np.ptp(order[start : start + 50], axis=0).max() for start in range(0, 4200, 50)]
    assert np.median(spans) < 15


@pytest.mark.parametrize("seed", range(40))
def test_it_solves_a_small_puzzle_exactly_if_a_naive_search_does(seed):
    rng = random.Random(seed)
    board = pentomata.read_board(naive.random_board(rng, 4, 4))
    names = rng.sample(["O1", "I2", "L3", "T4", "S4", "L4", "P", "U"], 3)
    text = ",".join(f"{name}={rng.choice(['any', '0-2', '1', '1-3'])}" for name in names)
    kit = parse_kit(text, rng.random() < 0.3, rng.random() < 0.2, rng.random() < 0.3)
    try:
        solver = Solver(board, kit)
    except pentomata.InputError:
        solver = Solver(board, parse_kit("L3=any,I2=0-1,O1=0-2"))
    pieces = [(each.orientations, each.least, min(each.most, 16)) for each in solver.pieces]
    packings = naive.packings(naive.loose_squares(board), pieces, solver.gaps)
    layer = laid_by(solver, 200_000)
    assert layer.is_done == (next(iter(packings), None) is not None)
    if layer.is_done:
        assert_solves(layer.pieces(), solver)


@pytest.mark.parametrize(
    ("board", "pieces", "options"),
    [
        ("10x76", "heptominoes,O1=4", {}),
        ("5x211", EVERY_SIZE, {}),
        ("28x28", "heptominoes,O1=2", {"gaps": True}),
        ("21x30", "heptominoes=0-1", {}),
        ("20x21", "hexominoes=2", {}),
        ("36x36", "hexominoes", {"fixed": True}),
        (rectangles(25, 55, [(12, 10), (12, 27), (12, 44)]), "heptominoes", {"one_sided": True}),
        ("51x111", "octominoes", {"one_sided": True, "gaps": True}),
        (rectangles(11, 23, [(5, 11)], copies=3), "heptominoes", {}),
        (rectangles(29, 34, [(14, 10), (14, 23)], copies=3), "octominoes", {}),
        (rectangles(11, 30, copies=9), "octominoes", {"gaps": True}),
        (rectangles(15, 22, copies=9), "octominoes,O1=18", {}),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_large_kits_of_every_kind(board, pieces, options):
    solver = api.SetSolver(board, parse_kit(pieces, **options), budget=Budget(work=1 << 25))
    assert_solves(next(solver.solutions()).pieces, solver)


@pytest.mark.parametrize(("pieces", "least"), [("X=3,T4=any", 120), ("X=3,T4=0-5", 35)])
def test_optional_pieces_are_laid_although_gaps_would_do(pieces, least):
    solver = Solver("12x12", parse_kit(pieces, gaps=True))
    laid = laid_by(solver, 1 << 24).pieces()
    assert_solves(laid, solver)
    assert sum(map(len, laid)) >= least


@pytest.mark.parametrize(
    ("board", "pieces"),
    [("30x31", "O4=60,hexominoes=any"), ("20x20", "K149=2,octominoes=0-3,O1=any")],
)
def test_smooth_required_pieces_are_not_crowded_out_by_rough_optional_ones(board, pieces):
    solver = Solver(board, parse_kit(pieces))
    assert_solves(laid_by(solver, 1 << 25).pieces(), solver)


def test_rectangles_that_cannot_share_a_set_are_an_obstacle():
    solutions = pentomata.solve(rectangles(17, 29, [(8, 14)], copies=6), "octominoes")
    assert "492 squares, which is not a multiple of 8" in solutions.obstacle


def test_a_board_that_is_full_already_is_its_own_solution():
    assert next(pentomata.solve("aa/bb", "I2=2", seed=1)).pieces == ()


def test_a_piece_goes_in_the_hole_of_another(tmp_path):
    (tmp_path / "ring.txt").write_text("####\n#..#\n####\n")
    solver = Solver("12x12", parse_kit(f"{tmp_path / 'ring.txt'}=6,I2=6,L3=24"))
    assert_solves(laid_by(solver, 1 << 24).pieces(), solver)


def test_a_piece_that_is_too_long_for_the_front_is_left_to_the_search(tmp_path):
    (tmp_path / "rod.txt").write_text("#" * 40 + "\n")
    assert len(next(pentomata.solve("2x40", f"{tmp_path / 'rod.txt'},I2=20", seed=1)).pieces) == 21


@pytest.mark.parametrize("board", ["6x10", "heptominoes"])
def test_a_seed_gives_another_solution_and_the_jobs_do_not(cli, board):
    one, again, other = (
        next(pentomata.solve(board, seed=seed, jobs=jobs))
        for seed, jobs in [(1, 1), (1, 3), (2, 1)]
    )
    assert one == again != other
    assert cli("solve", board, "--seed", 2).out == f"{other}\n"
    assert "seed" in cli("solve", board, "--seed", -1).refusal()


def test_a_seed_changes_only_the_order_of_a_list():
    seeded, plain = (list(map(str, pentomata.solve("3x20", seed=seed))) for seed in (5, None))
    assert sorted(seeded) == sorted(plain) and len(plain) == 8


def test_the_grid_holds_the_best_position_so_far():
    solver = Solver("octominoes", parse_kit("octominoes"))
    layer = laid_by(solver, 1 << 20)
    grid = layer.grid()
    assert 0 < layer.laid < layer.wanted == 369 and not layer.is_done
    assert ((grid == NOT_FREE) == ~solver.position.free).all() and (grid == UNCOVERED).any()
    assert np.bincount(grid[grid >= 0]).tolist() == [8] * layer.laid


def test_a_search_that_is_cut_short_gives_its_best_and_claims_nothing(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(api, "Budget", lambda seconds: Budget(seconds, work=1 << 18))
    solutions = pentomata.solve("octominoes", time=1000)
    assert list(solutions) == [] and not solutions.complete
    best, command = solutions.best_so_far, ["solve", "octominoes", "--time", 1000]
    assert 0 < len({least_way(piece, "flip") for piece in best.pieces}) == len(best.pieces) < 369
    out = cli(*command, "-o", tmp_path / "part.txt").out
    assert out.startswith(f"{best}\n") and out.endswith("there may be one.\n")
    assert pentomata.read_board(tmp_path / "part.txt", 8) == best.tiling
    facts = {"tilings": [], "complete": False, "best_so_far": best.line()}
    assert cli(*command, "--json").json() == facts
    assert "best so far" not in cli(*command, "--hint").out
    (own := tmp_path / "own.txt").write_text(text := str(best.board))
    out = cli("solve", own, "--pieces", "octominoes", "--time", 1000, "-o", own).out
    assert "best so far" in out and own.read_text() == text


def test_ctrl_c_keeps_the_best_so_far(cli, monkeypatch):
    def advance(layer, advance=Layer.advance):
        if layer.laid:
            raise KeyboardInterrupt
        advance(layer)

    monkeypatch.setattr(Layer, "advance", advance)
    stopped = cli("solve", "octominoes")
    assert stopped.status == 130 and "This is the best so far" in stopped.out
    assert json.loads(cli("solve", "octominoes", "--json").out)["best_so_far"] == "/".join(
        stopped.out.split("\n\n")[0].split()
    )


def test_the_nonominoes_go_round_the_holes_of_a_board():
    holes = [(8 + 14 * (hole // 7), 8 + 14 * (hole % 7)) for hole in range(37)]
    board = rectangles(101, 115, [*holes, (8, 9), *((0, col) for col in range(12))])
    solver = api.SetSolver(board, parse_kit("nonominoes"), budget=Budget(work=1 << 26))
    assert_solves(next(solver.solutions()).pieces, solver)


@pytest.mark.slow
@pytest.mark.parametrize("size", [9, 10, 11, 12])
def test_each_large_set_fills_its_board(size):
    found = next(pentomata.solve(SET_NAMES[size]))
    squares = [square for piece in found.pieces for square in piece]
    assert len(set(squares)) == len(squares)
    assert np.min(squares) == 0 and (np.max(squares, axis=0) < found.board.grid.shape).all()
    assert sorted(map(least_image, found.pieces)) == sorted(naive_set(size))


@pytest.mark.slow
def test_a_position_that_leaves_awkward_pieces_is_finished():
    solver = Solver(DATA / "puzzles" / "heptominoes-34-left.csv", parse_kit("heptominoes"))
    assert_solves(next(solver.solutions()).pieces, solver)


@pytest.mark.slow
def test_the_decominoes_fill_a_board_whose_holes_are_crowded():
    kit = parse_kit("decominoes", gaps=True)
    is_free = laid_by(Solver("decominoes", kit), 1 << 28).grid() >= 0
    solver = Solver(Tiling.empty(is_free), parse_kit("decominoes"))
    assert_solves(laid_by(solver, 1 << 28, seed=1).pieces(), solver)
