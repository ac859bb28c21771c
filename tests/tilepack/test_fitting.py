"""A fitted board is checked against its shape and its kit by code that `fit` does not use."""

import threading
from collections import Counter
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

import pentomata
from automata.support.errors import InputError
from automata.tables.shapes import connected_groups, orientations
from tilepack.budget import Budget, OutOfBudget
from tilepack.fit import NAMES
from tilepack.fit.boards import Designer
from tilepack.fit.fitting import fit_kit
from tilepack.fit.framing import mirrors_to_keep
from tilepack.fit.masks import chessboard, on_the_rim
from tilepack.fit.mending import mending_squares, squares_lacking
from tilepack.fit.shapes import read_shape
from tilepack.fit.trimming import Goal, trimmed
from tilepack.puzzle.obstacles import find_obstacle
from tilepack.puzzle.pieces import parse_kit


def squares_of(mask):
    return [tuple(each) for each in np.argwhere(mask).tolist()]


def holes_in(mask):
    return connected_groups(squares_of(~np.pad(mask, 1)))[1:]


def proved(found, pieces):
    """The board, once its solution has been seen to hold just the kit."""
    board = found.board.grid >= 0
    assert sorted(square for each in found.solution.pieces for square in each) == squares_of(board)
    wanted = {orientations(each.squares)[0]: each.least for each in parse_kit(pieces).pieces}
    assert Counter(orientations(each)[0] for each in found.solution.pieces) == wanted
    return board


def test_the_overlap_is_that_with_the_picture(tmp_path):
    picture = Image.new("L", (300, 200), 255)
    ImageDraw.Draw(picture).ellipse((0, 0, 299, 199), 0)
    picture.save(tmp_path / "oval.png")
    found = pentomata.fit(tmp_path / "oval.png")
    board = proved(found, "pentominoes")
    assert (board == board[::-1]).all() and (board == board[:, ::-1]).all()
    fine = np.pad(board, 2).repeat(20, 0).repeat(20, 1)
    y, x = (np.indices(fine.shape) + 0.5 - np.reshape(fine.shape, (2, 1, 1)) / 2) / 20
    ovals = (np.hypot(x / 1.5, y) < np.sqrt(area / 1.5 / np.pi) for area in np.arange(55, 65, 0.2))
    best = max((fine & oval).sum() / (fine | oval).sum() for oval in ovals)
    assert best - 0.015 < found.overlap < best + 0.003


@pytest.mark.parametrize("shape", [*NAMES, "text:HI"])
def test_the_pentominoes_fill_each_named_shape(shape):
    board = proved(pentomata.fit(shape), "pentominoes")
    assert shape == "text:HI" or (board == board[:, ::-1]).all()
    assert len(holes_in(board)) == (shape == "ring")
    assert len(connected_groups(squares_of(board))) == 1 + (shape == "text:HI")


@pytest.mark.parametrize(
    ("pieces", "holes"), [("hexominoes", 0), ("heptominoes", 1), ("octominoes", 6)]
)
@pytest.mark.parametrize("name", ["heart", "circle"])
def test_every_board_offered_is_symmetric_and_passes_both_arguments(name, pieces, holes):
    kit, (shape,) = parse_kit(pieces).pieces, read_shape(name)
    designer = Designer(kit, 0.9, 0, Budget())
    assert (np.fliplr,) in mirrors_to_keep(shape.mask)
    offered = next(designer.rounds(shape, (np.fliplr,)))
    assert offered
    for board, overlap in offered:
        assert overlap >= 0.9 and board.sum() == sum(each.size for each in kit)
        assert (board == board[:, ::-1]).all() and find_obstacle(board, kit) is None
        assert holes <= len(holes_in(board)) <= holes + (holes > 0)


def test_a_small_feature_breaks_a_symmetry_but_an_unsteady_edge_does_not():
    y, x = np.mgrid[-100:101, -100:101]
    wobbly = np.hypot(x, y) < 99 + np.sin(x / 3 + y / 5)
    assert len(mirrors_to_keep(wobbly)[0]) == 4
    assert mirrors_to_keep(wobbly & (np.hypot(x - 50, y - 20) > 9)) == [()]


def test_a_drawn_board_that_suits_comes_back_as_it_is():
    board = pentomata.read_board("8x8-centre").grid >= 0
    found = pentomata.fit(board)
    assert np.array_equal(proved(found, "pentominoes"), board) and found.overlap > 0.99


def test_a_rectangle_gets_holes_and_never_a_notch():
    assert pentomata.fit("rectangle").board.line() == "/".join(["." * 10] * 6)
    assert pentomata.fit("rectangle", "tetrominoes").board.line().count("#") in (1, 4, 5)


def test_a_kit_of_ones_own_gets_a_hole_of_the_form_that_a_piece_needs(tmp_path):
    (tmp_path / "kit.txt").write_text("aaaa\na..a\naaaa\n")
    pieces = f"{tmp_path / 'kit.txt'},L3=8,P=6"
    holes = holes_in(proved(pentomata.fit("circle", pieces), pieces))
    assert {len(each) for each in holes} == {2}
    assert not holes_in(proved(pentomata.fit("circle", f"{pieces},I2"), f"{pieces},I2"))


def test_a_seed_fixes_the_board():
    first, again = (pentomata.fit("star", seed=3) for _ in range(2))
    assert first == again


@pytest.mark.parametrize(
    ("shape", "options", "message"),
    [
        (np.tri(2, 9, 7, bool), {"pieces": "X,V,W"}, "filled no board"),
        (np.eye(400, dtype=bool), {}, "too thin"),
        (np.tri(3, 5, 2, bool), {"overlap": 0.99}, r"--overlap 0\.9"),
        ("heart", {"overlap": 85}, "from 0 to 1"),
        ("heart", {"pieces": "L=any"}, "cover 0 squares"),
        ("heart", {"pieces": "I2=9999999"}, "fit takes 1 to"),
        (np.zeros((3, 3), bool), {}, "blank"),
        (7, {}, "A shape is"),
    ],
)
def test_what_cannot_be_fitted_is_refused(shape, options, message):
    with pytest.raises(InputError, match=message):
        pentomata.fit(shape, **options)


def test_it_can_be_cancelled():
    (cancel := threading.Event()).set()
    with pytest.raises(OutOfBudget):
        fit_kit("heart", parse_kit("hexominoes"), Budget(cancel=cancel))


@pytest.mark.parametrize("seed", range(5))
def test_trimming_finds_the_cheapest_changes(seed):
    random, board = np.random.default_rng(seed), np.pad(np.ones((4, 5), bool), 2)
    places = random.permutation(np.flatnonzero(on_the_rim(board)))[:9]
    costs = np.full(board.shape, np.inf)
    costs.flat[places] = random.uniform(0, 1, 9)
    prices = [np.inf]
    for chosen in product([False, True], repeat=9):
        other = board.copy()
        other.flat[places] ^= chosen
        if other.sum() == 22 and chessboard(board)[other].sum() == 2:
            prices.append(costs[other ^ board].sum())
    found = trimmed(board, costs, Goal(22, 1, lambda excess: 0 if excess == 2 else np.inf), ())
    assert (np.inf if found is None else costs[found ^ board].sum()) == pytest.approx(min(prices))


def test_the_squares_lacking_lead_to_an_area_that_the_pieces_cover():
    def lacking(area, pieces):
        return squares_lacking(np.ones((1, area), bool), parse_kit(pieces).pieces)

    assert [lacking(area, "hexominoes") for area in (57, 210, 213)] == [153, 0, -3]
    assert [lacking(area, "X,L3=any") for area in (1, 5, 6, 8)] == [4, 0, 2, 0]


def test_any_marked_move_mends_the_colouring():
    board, pieces = np.pad(np.ones((4, 5), bool), 1), parse_kit("tetrominoes").pieces
    remove, add, moves = mending_squares(board, pieces)
    assert moves == 1 and remove.any() and add.any()
    for taken, given in product(squares_of(remove), squares_of(add)):
        other = board.copy()
        other[taken], other[given] = False, True
        assert find_obstacle(other, pieces) is None and mending_squares(other, pieces) is None


def test_the_command_saves_what_it_reports(cli, tmp_path):
    solved, empty = tmp_path / "solved.txt", tmp_path / "empty.txt"
    facts = cli("fit", "heart", "-o", solved, "--board", empty, "--json").json()
    assert list(facts) == ["board", "tiling", "overlap"]
    assert pentomata.read_board(empty).line() == facts["board"]
    assert pentomata.read_board(solved).proper
    assert solved.read_text().split() == facts["tiling"].split("/")
    assert "is an input" in cli("fit", empty, "--board", empty).refusal()
    assert "cannot both" in cli("fit", "heart", "-o", empty, "--board", empty).refusal()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "pieces"),
    [
        *product([*NAMES, "text:OK"], ["hexominoes", "heptominoes"]),
        ("heart", "octominoes"),
        ("text:LOVE", "octominoes"),
        ("heart", "nonominoes"),
        ("star", "tetrominoes,pentominoes,hexominoes"),
    ],
)
def test_large_sets_come_close(shape, pieces):
    found = pentomata.fit(shape, pieces)
    board = proved(found, pieces)
    assert found.overlap >= 0.9 and (shape.startswith("text") or (board == board[:, ::-1]).all())
