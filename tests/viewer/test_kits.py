"""Kits, the catalogue and drawing a board for a kit, by mouse and key events alone."""

import math
from collections import Counter
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image, ImageDraw

import pentomata
from automata.model.position import Position
from automata.model.roster import list_of, roster_of
from automata.picture.theme import theme
from automata.tables.shapes import shapes
from automata.text.reading import read_board
from tilepack.puzzle.pieces import parse_kit
from viewer.board.looks import looks_for

MIXED = "O1,dominoes,trominoes,P"
SMALL_MIXED = read_board("aa.PP/bbbPP/cc##P/c####")


def choose_kit(user, text):
    user.press("K")
    user.enter(text)


@pytest.mark.parametrize("size", range(2, 9))
def test_without_a_kit_the_roster_is_the_shapes_in_their_order(size):
    assert list(roster_of(size).pieces) == list(shapes(size))


def test_a_position_speaks_of_its_kit():
    roster = roster_of(5, parse_kit(MIXED).on(SMALL_MIXED))
    solved = Position.of_tiling(SMALL_MIXED, roster)
    assert solved.proper and solved.shapes == dict.fromkeys(["O1", "I2", "I3", "L3", "P"], 1)
    assert list_of(SMALL_MIXED.tiles) == "O1,dominoes,trominoes,P"
    lacking = Position.of_tiling(SMALL_MIXED.with_loose(SMALL_MIXED.size_grid == 2), roster)
    assert not lacking.proper and [x for x, left in lacking.left.items() if left] == ["O1", "I2"]


def test_with_gaps_a_position_is_solved_once_no_more_pieces_fit():
    roster = roster_of(5, parse_kit("X=any", gaps=True))
    lines = "......./......./.......", ".X...../XXX..../.X.....", "...X.../..XXX../...X..."
    solved = [Position.of_tiling(read_board(line), roster).proper for line in lines]
    assert solved == [False, False, True]


def test_a_kit_of_no_pieces_is_shown(sit):
    user = sit("4x5")
    choose_kit(user, "dominoes=0")
    assert "20 squares too many" in user.words()


def test_a_one_sided_piece_is_not_flipped_and_not_used_twice(sit):
    user = sit("9x10")
    choose_kit(user, "one-sided pentominoes")
    assert "18 pieces: one-sided pentominoes" in user.words()
    user.click(user.shape("F'"))
    user.press("F")
    assert "may not be flipped" in user.window.notice
    user.click(user.at(4, 4))
    assert (user.position.shapes["F'"], user.position.shapes["F"]) == (1, 0)
    user.click(user.shape("F'"))
    assert "no more of it" in user.window.notice
    user.press("C")
    assert "one_sided=yes" in user.window.dialog.code


@pytest.mark.slow
def test_solve_places_the_kit_of_the_run(sit):
    user = sit("9x10", strategy="backtrack:one_sided=yes")
    user.press("P")
    user.wait(15)
    counts = Counter(user.position.tiling().shapes.values())
    assert user.position.proper and counts == {1: 6, 2: 6}
    assert {name for name, n in user.position.tiling().shapes.items() if n == 2} == set("FLNPYZ")
    assert "Solved" in user.words() and "Not ready" not in user.words()


def test_a_mixed_solution_brings_its_kit_and_every_piece_has_a_colour(sit):
    Path("mixed.txt").write_text(str(SMALL_MIXED))
    user = sit("6x10")
    user.send(pygame.DROPFILE, file="mixed.txt")
    assert user.position.proper and "5 pieces: O1, dominoes, trominoes, P" in user.words()
    table = looks_for(user.position.roster)
    colours = {table.colour_at(user.position, tile.squares[0]) for tile in user.position.tiles}
    assert colours == {user.position.roster.colour(name) for name in user.position.shapes}
    assert len(colours) == 5
    user.drag(user.at(1, 1), user.shape("P"))
    assert not user.position.proper and user.position.left["I3"] == 1
    user.press("ctrl+Z")
    user.press("ctrl+S")
    user.enter("again.txt")
    assert read_board("again.txt") == SMALL_MIXED


def test_watch_opens_a_mixed_solution_without_being_told_its_kit(cli, monkeypatch, tmp_path):
    (file := tmp_path / "mixed.txt").write_text("aa.PP\nbbbPP\ncc##P\nc####\n")
    monkeypatch.setattr("viewer.shell.window.Window.run", lambda window: window.close())
    assert "pieces=O1+dominoes+trominoes+P" in cli("watch", file, "--json").json()["strategy"]


@pytest.mark.parametrize(
    ("line", "more", "is_kept"),
    [
        ("aaaPP/bbcPP/bcccP", (), True),  # its area divides by five, as if it were still forming
        ("aaaPP/bbcPP/bcccP", ("--seed", 1), False),
        ("aaab/aaab/bbbb", (), True),
    ],
)
def test_watch_keeps_a_solution_unless_a_run_is_asked_for(cli, monkeypatch, line, more, is_kept):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    last = cli("watch", line, *more, "--json").json()["tiling"]
    assert (read_board(last, 6) == read_board(line, 6)) == is_kept


def test_a_kit_from_a_file_and_one_that_is_refused(sit):
    Path("kit.txt").write_text("AAA BB\nA   BB\n")
    user = sit(read_board("##../..../..##", 4))
    user.press("K")
    user.click("From a file")
    user.click("kit.txt")
    assert (user.position.size, list(user.position.shapes)) == (4, ["L", "O"])
    choose_kit(user, "Q")
    assert "neither a file nor a piece" in user.window.dialog.error
    assert list(user.position.shapes) == ["L", "O"]


def test_a_whole_set_brings_its_board_but_leaves_ones_own_for_drawing(sit):
    user = sit("6x10")
    choose_kit(user, "hexominoes")
    assert (user.state.setup.board_name, user.state.setup.strategy) == ("hexominoes", "balance")
    user = sit("##......../" + "/".join(["." * 10] * 5) + "/..########")
    user.press("E")
    for col in range(3):
        user.click(user.at(5, 7 + col))
    user.press("E")
    choose_kit(user, "hexominoes")
    assert "153 more squares for this set." in user.words()


def test_half_an_outline_is_mirrored_and_filled(sit):
    user = sit("5x5")
    for key in "E", "delete", "M":
        user.press(key)
    assert "closed outline" in user.why_not("Fill")
    corners = [user.at(*square) for square in ((0, 2), (0, 0), (3, 0), (3, 2))]
    user.drag(*corners)
    assert user.position.tiling().line() == "...../.###./.###./....."
    user.press("F")
    assert user.position == read_board("4x5")
    user.press("right")
    user.press("A")
    assert user.position.tiling().line() == "/".join(["......"] * 4)


def test_the_squares_that_are_marked_mend_the_colouring(sit):
    user = sit(read_board("4x5", 4))
    user.press("E")
    verdict = user.screen.pointer.pencil.verdict
    assert "move 1 square" in " ".join(user.words().split())
    assert (user.pixels(verdict.add[0]) == theme.GOOD).all(axis=-1).any()
    gone, added = user.at(*verdict.remove[0]), user.at(*verdict.add[-1])
    user.click(gone)
    assert "1 more square for this set." in user.words()
    user.click(added)
    dark = np.indices(user.position.roles.shape).sum(axis=0) % 2 == 0
    assert np.count_nonzero(user.position.roles[dark]) in (9, 11)
    assert user.screen.pointer.pencil.verdict.is_good


@pytest.mark.slow
def test_a_drawing_and_a_dropped_picture_are_fitted(sit):
    user = sit("5x5")
    user.press("E")
    user.click("Fit")
    assert user.position.squares == 60 and next(pentomata.solve(user.position.tiling()))
    picture = Image.new("L", (200, 100), 255)
    ImageDraw.Draw(picture).ellipse((10, 10, 190, 90), 0)
    picture.save("egg.png")
    user.send(pygame.DROPFILE, file="egg.png")
    assert user.position.squares == 60 and user.position.cols > 1.5 * user.position.rows


@pytest.mark.slow
def test_save_offers_a_worksheet(sit):
    user = sit("3x20")
    user.press("ctrl+S")
    user.click("Worksheet")
    assert Path("pentomata-1.pdf").read_bytes().startswith(b"%PDF")


def test_the_catalogue_finds_a_shape_on_the_board_and_a_tile_in_its_pages(sit):
    last = shapes(7)["G108"]
    labels = np.arange(49).reshape(7, 7)
    labels[tuple(np.transpose(last))] = 99
    user = sit(pentomata.Tiling(labels, 7), strategy="form")
    user.click("Catalogue")
    assert "G1 " in user.words() and "G108" not in user.words()
    user.click(user.at(*last[0]))
    assert user.spot("G108") and "The board has 1 tile of this shape" in user.words()
    user.press("escape")
    user.click("G108")
    assert set(map(tuple, np.argwhere(user.state.selection).tolist())) == set(last)
    user.click("G107")
    assert user.screen.pointer.hand.shape == "G107"


@pytest.mark.parametrize(
    ("board", "first"), [("6x10", "organise"), ("40x60", "local"), ("hexominoes", "balance")]
)
def test_the_strategy_dialog_leads_with_a_few_that_suit_the_board(sit, board, first):
    user = sit(board, strategy="form")
    user.press("M")
    labels = [spot.action.label for spot in user.window.spots]
    leading = labels[labels.index("Close") + 1 : labels.index("All strategies")]
    assert leading[0] == first and len(leading) in (3, 4)
    user.click("All strategies")
    assert user.spot("boltzmann")


def test_a_whole_set_under_another_strategy_is_offered_balance(sit):
    user = sit("hexominoes", strategy="uniform")
    assert "balance works best" in user.words()
    user.screen.remote.ask(lambda editor: editor.playhead.seek(10_000, math.inf, rate=100))
    user.wait()
    assert user.state.steps and "balance works best" in user.words()
