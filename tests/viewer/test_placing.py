"""Placing pieces, and a solve by hand as one story, by mouse and key events alone."""

import pygame
import pytest
from PIL import Image

from automata.text.reading import read_board
from strategies.running.run import Run
from tests.reference import FIGURES
from tilepack.plan.planning import move_between

END_IN_SIGHT = read_board(FIGURES["end_in_sight"]["tiling"])
SMALL_SOLUTION = read_board("UUFPP/UFFPP/UUFFP")


def test_a_shape_is_dragged_from_the_panel_and_turned_on_the_way(sit):
    user = sit("6x10")
    user.point(user.shape("I"))
    user.send(pygame.MOUSEBUTTONDOWN, pos=user.shape("I"), button=pygame.BUTTON_LEFT)
    user.drag(user.at(2, 3), button=pygame.BUTTON_RIGHT)
    user.send(pygame.MOUSEBUTTONUP, pos=user.at(2, 3), button=pygame.BUTTON_LEFT)
    assert user.position.tiling().line() == "/".join(["...I......"] * 5 + [".........."])
    user.drag(user.at(0, 3), user.at(1, 7))
    assert user.position.tiling().line() == "/".join([".........."] + [".......I.."] * 5)
    user.drag(user.at(3, 7), user.shape("X"))
    assert (user.position.loose, user.state.moves) == (60, 3)


def test_a_piece_that_does_not_fit_stays_in_hand(sit):
    user = sit("6x10")
    user.drag(user.shape("X"), user.at(1, 1))
    placed = user.position
    for square in (1, 2), (0, 5):
        user.drag(user.shape("X"), user.at(*square))
        user.press("return")
        assert "on no other piece" in user.window.notice
        assert (user.screen.pointer.hand.shape, user.position) == ("X", placed)
        user.press("escape")
    assert user.screen.pointer.hand.shape is None


def test_a_piece_is_placed_by_the_keyboard_alone(sit):
    user = sit("6x10")
    for key in "tab", "tab", "tab", "F", "R", *["left"] * 12, "right", *["up"] * 9, "down":
        user.press(key)
    assert user.screen.pointer.hand.shape == "L"
    carried = user.screen.pointer.hand.squares
    user.press("down")
    user.press("return")
    (tile,) = [tile for tile in user.position.tiles if tile.shape]
    assert (tile.shape, tile.squares) == ("L", tuple((row + 1, col) for row, col in carried))
    assert max(col for _, col in tile.squares) <= 2 < len({row for row, _ in tile.squares})


def test_a_full_board_is_cleared_with_the_piece_still_in_hand(sit):
    user = sit(END_IN_SIGHT)
    user.click(user.shape("X"))
    assert "The board is full" in user.words()
    user.click("Clear")
    user.click(user.at(2, 2))
    assert (user.position.loose, user.position.tile_at(2, 2).shape) == (55, "X")


def test_selected_loose_squares_are_joined_if_they_make_one_tile(sit):
    user = sit("6x10")
    user.drag(user.at(0, 0), user.at(3, 0))
    user.click(user.at(3, 2))
    assert "must touch" in user.why_not("Join")
    user.click(user.at(3, 1))
    assert "at most 5" in user.why_not("Join")
    user.click(user.at(3, 2))
    user.press("J")
    assert user.position.tile_at(0, 0).shape == "L"


def test_a_solve_by_hand_is_counted_replayed_and_recorded(sit):
    user, passed = sit("3x5", size=(800, 500)), []
    for tile in SMALL_SOLUTION.tiles:
        passed.append(user.position)
        user.place(tile)
    assert user.position == SMALL_SOLUTION
    assert all(words in user.words() for words in ("Solved", "3 moves by hand", "event 3 of 3"))
    assert [sample.full_tiles for sample in user.state.samples][-1] == 3
    for position in reversed(passed):
        user.press("left")
        assert user.position == position
    user.drag(user.spot("Timeline").center, (9999, 0))
    user.click("Replay")
    seen = []
    while user.state.playing:
        seen.append(user.position)
        user.wait(0.2)
    assert list(dict.fromkeys(seen)) == passed and user.position == SMALL_SOLUTION
    user.press("ctrl+S")
    user.enter("solve.gif")
    with Image.open("solve.gif") as gif:
        assert gif.n_frames > 20


def test_a_move_by_hand_keeps_the_run_before_it_and_the_strategy_goes_on_after_it(sit):
    user, run = sit("6x10", limit=50), Run("6x10", "form", 1).finish()
    while user.state.formed_at is None:
        user.wait(0.1)
    user.screen.remote.ask(lambda editor: editor.step(run.changes))
    user.wait(1)
    user.cut(move := run.moves()[0])
    run.transform(move)
    assert (user.position, user.state.place, user.state.reach) == (run.tiling, *[run.changes] * 2)
    user.press("right")
    assert user.state.place == run.changes + 1 and user.state.steps > 0
    user.drag(user.spot("Timeline").center, (0, 0))
    assert user.position.loose == 60


def test_a_move_in_the_past_replaces_what_followed_until_it_is_undone(sit):
    user = sit("6x10")
    for col in 1, 4, 7:
        user.drag(user.shape("X"), user.at(1, col))
    three = user.position
    user.press("left")
    user.press("left")
    user.drag(user.shape("I"), user.at(5, 5))
    assert (user.state.reach, user.position.shapes["X"]) == (2, 1)
    for _ in range(3):
        user.press("ctrl+Z")
    assert (user.state.reach, user.position) == (3, three)


def test_forming_by_hand_obeys_the_speed_and_can_be_paused(sit):
    user = sit("6x10")
    user.press("down")
    user.press("up")
    user.press("up")
    user.press("G")
    user.wait(3)
    user.press("space")
    paused_at = user.state.place
    user.wait(2)
    assert (user.state.speed, user.state.place) == (10, paused_at) and 28 <= paused_at <= 32
    for _ in range(5):
        user.press("up")
    user.press("space")
    user.wait(2)
    assert user.position.complete and not user.state.playing
    assert (user.state.moves, user.state.steps) == (1, 0)


def test_a_badge_previews_its_move_and_a_click_makes_it(sit):
    user = sit(END_IN_SIGHT)
    move = Run(END_IN_SIGHT, seed=1).moves()[-1]
    user.cut(move)
    assert {*move_between(END_IN_SIGHT, user.position.tiling()).after} == {*move.after}
    assert user.screen.pointer.badges.move is None


@pytest.mark.slow
def test_the_solutions_left_are_counted_and_hints_lead_out_of_a_dead_end(sit):
    user = sit("6x10")
    user.wait(3)
    assert "9,356" in user.words()
    user.drag(user.shape("I"), user.at(0, 2))
    user.wait(1)
    holding_it = user.screen.remote.adviser.remaining(user.position)
    assert 0 < holding_it.solutions < 9356 and holding_it.complete
    user.drag(user.shape("X"), user.at(4, 1))  # this walls in a corner
    assert "None holds these tiles" in user.words()
    user.press("H")
    assert "Take X off" in user.words()
    user.press("P")
    user.wait(12)
    assert user.position.proper and user.position.tile_at(0, 0).squares[-1] == (0, 4)
