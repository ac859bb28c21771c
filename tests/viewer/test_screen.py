"""The editor in a window, used by mouse and key events alone."""

import random
from itertools import combinations

import numpy as np
import pygame
import pytest
from PIL import Image

from automata.text.reading import read_board
from strategies.running.run import Run
from tests import naive
from tests.reference import FIGURES
from tilepack.fit import NAMES
from viewer.draw.text import shortened
from viewer.shell.controls import Canvas
from viewer.story.advice import NO_SOLUTION

END_IN_SIGHT = read_board(FIGURES["end_in_sight"]["tiling"])

# Four moves to a proper tiling: a square of each tile of the pair, and which cut to click.
WAY_OUT = [((0, 5), (1, 6), 1), ((0, 8), (2, 5), 2), ((0, 5), (0, 8), 3), ((0, 8), (2, 5), 1)]


def test_clicks_lead_from_the_articles_position_to_a_proper_tiling_and_back(sit):
    user, passed = sit(END_IN_SIGHT), []
    for first, second, cut in WAY_OUT:
        passed.append(user.position)
        user.click(user.at(*first))
        user.click(user.at(*second))
        user.click(f"Cut {cut}")
    assert user.position.proper
    for position in reversed(passed):
        user.press("ctrl+Z")
        assert user.position == position
    assert user.position == END_IN_SIGHT


def test_a_drag_selects_and_frozen_tiles_outlast_formation_and_a_strategy(sit, no_searches):
    user = sit(END_IN_SIGHT, limit=100)
    user.drag(user.at(0, 0), user.at(5, 0))
    user.click("Freeze")
    frozen = user.position.tiling().frozen()
    assert [tile.shape for tile in frozen] == ["L", "F", "V"]
    user.drag(user.at(5, 9), user.at(0, 9), user.at(0, 7))
    user.press("D")
    assert user.position.loose == 20
    user.press("G")
    user.wait(8)
    assert user.position.complete and user.position.tiling().frozen() == frozen
    user.click("Strategy")
    user.click("All strategies")
    user.click("uniform")
    user.wait(4)
    user.click(user.at(3, 5))
    state = user.screen.remote.state
    assert state.steps > 3 and not state.playing and user.position.tiling().frozen() == frozen


def test_the_timeline_scrubs_to_the_end_and_back(sit):
    user = sit("6x10")
    while not user.screen.remote.state.reach_is_end:
        user.wait(0.1)
    track = user.spot("Timeline")
    user.drag(track.center, track.midright)
    assert user.position == Run("6x10", seed=1).finish().tiling
    user.drag(track.center, (0, 0))
    assert user.position.loose == 60


def test_a_refused_setting_keeps_its_dialog_open(sit):
    user = sit("6x10")
    user.click("Board")
    user.enter("7x7")
    assert "not a multiple of 5" in user.window.dialog.error
    user.click("3x20")
    assert (user.window.dialog, user.position) == (None, read_board("3x20"))


def test_a_position_is_saved_with_its_frozen_tiles_and_opened_by_a_drop(sit, no_searches, tmp_path):
    user = sit(END_IN_SIGHT, limit=2)
    user.click(user.at(1, 5))
    user.press("F")
    saved = user.position
    for kind in "Position", "PNG", "SVG", "GIF of the run":
        user.click("Save")
        user.click(kind)
    names = ["pentomata-1.txt", "pentomata-2.png", "pentomata-3.svg", "pentomata-4.gif"]
    assert sorted(path.name for path in tmp_path.iterdir()) == names
    with Image.open(names[-1]) as gif:
        assert gif.n_frames > 2
    user.press("T")
    user.press("ctrl+S")
    user.enter(names[0])
    assert user.window.dialog.title == "Replace?"
    user.send(pygame.DROPFILE, file=str(tmp_path / names[0]))
    assert user.position == saved and len(saved.tiling().frozen()) == 1
    (tmp_path / names[1]).rename("picture.bin")
    user.send(pygame.DROPFILE, file="picture.bin")
    assert "not a text file" in user.window.notice


def test_the_pencil_draws_and_erases(sit):
    user = sit("2x5")
    user.click("Draw board")
    user.drag(user.at(2, 0), user.at(2, 4))
    user.click(user.at(1, 2))
    assert user.position.tiling().line() == "...../..#../....."
    user.click("Play")
    assert "14 squares" in user.window.notice


def test_zooming_keeps_the_square_under_the_pointer(sit):
    user = sit("40x60")
    place = user.at(20, 25)
    user.point(place)
    for _ in range(5):
        user.send(pygame.MOUSEWHEEL, y=1)
    user.wait(1)
    assert user.screen.animation.camera.square_at(place) == (20, 25)
    x, y = user.at(20, 25)
    user.drag(place, (place[0] + 50, place[1]), button=pygame.BUTTON_RIGHT)
    assert user.at(20, 25) == (x + 50, y)


def test_a_paused_window_comes_to_rest(sit):
    user = sit(END_IN_SIGHT)
    user.point(user.at(1, 5))
    user.wait(8)
    assert not any(user.window.frame(0.05) for _ in range(50))


@pytest.mark.parametrize("size", [(640, 480), (800, 600), (1280, 720), (700, 1000), (2560, 1440)])
def test_every_action_has_a_button_and_nothing_overlaps_or_is_cut_off(sit, size, monkeypatch):
    user = sit(END_IN_SIGHT, size)
    cut_off, draw_text = set(), Canvas.text

    def spy(canvas, text, rect, size=14, *colour, **style):
        if shortened(text, canvas.px(size), rect.w, style.get("bold", False)) != text:
            cut_off.add(text)
        return draw_text(canvas, text, rect, size, *colour, **style)

    monkeypatch.setattr(Canvas, "text", spy)
    labels = {spot.action.label for spot in user.window.spots} | {"Story pace"}
    assert {action.label for action in user.screen.actions()} <= labels
    for square in WAY_OUT[0][:2]:
        user.click(user.at(*square))
    rects = [user.screen.animation.camera.view, *(spot.rect for spot in user.window.spots)]
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects)
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))
    for key in "?", "B", "K", "M", "Y", "V", "Z", "C", "ctrl+S", "ctrl+O":
        user.press(key)
        user.press("escape")
    for key in "escape", "tab", "escape", "E":
        user.press(key)
        user.words()
    assert not cut_off


@pytest.mark.slow
def test_a_hint_counts_the_moves_left_and_the_plan_plays(sit):
    user = sit(END_IN_SIGHT)
    user.click("Hint")
    hint = user.screen.remote.hint
    assert (hint.remaining, hint.shortest) == (FIGURES["end_in_sight"]["moves"], True)
    square = hint.before[0].squares[-1]
    hinted = user.pixels(square)
    user.click("Hide hint")
    user.click(user.at(*square))
    user.wait(1)
    green, white = (96, 240, 150), (255, 255, 255)
    rings = [
        [(pixels == colour).all(axis=-1).any() for colour in (green, white)]
        for pixels in (hinted, user.pixels(square))
    ]
    assert rings == [[True, False], [False, True]]
    user.press("escape")
    user.click("Solve")
    user.wait(7)
    assert user.position.proper


@pytest.mark.slow
def test_frozen_tiles_that_are_part_of_no_solution_are_reported(sit):
    user = sit(END_IN_SIGHT)
    user.click(user.at(1, 5))
    user.press("F")
    assert user.window.notice == ""
    user.drag(user.at(0, 0))
    user.click(user.at(0, 8))
    user.press("F")
    assert user.window.notice == NO_SOLUTION
    user.press("U")
    user.press("H")
    assert user.window.notice == NO_SOLUTION


def use_at_random(user, seed, actions, avoided):
    chance = random.Random(seed)
    typed = ["", "7x7", "4x5", "6x6", "uniform", "wander", "-1", "12", "é\0/", "a.png", "..#/..."]
    typed += [] if "backtrack" in avoided else ["plan:nodes=5000"]
    for _ in range(actions):
        width, height = user.window.native.size
        anywhere = [(chance.randrange(-9, width + 9), chance.randrange(height)) for _ in range(3)]
        keyed = [*user.screen.actions(), *user.window.common_actions()]
        keys = [key for action in keyed if action.label not in avoided for key in action.keys]
        spots = [spot.rect.center for spot in user.window.spots]
        kind = chance.randrange(20)
        if kind < 11:
            places = anywhere[: chance.randint(1, 3)] if kind < 6 else [chance.choice(spots)]
            under = {s.action.label for s in user.window.spots if s.rect.collidepoint(places[0])}
            if not under & avoided:
                user.drag(*places, button=chance.choice([1, 1, 1, 1, 3]))
        elif kind < 16:
            user.press(chance.choice([*keys, "escape", "backspace", "ctrl+V"]))
        elif kind == 16:
            user.enter(chance.choice(typed))
        elif kind == 17:
            user.send(pygame.MOUSEWHEEL, y=chance.randint(-3, 3))
        elif kind == 18:
            user.window.native.size = chance.randint(640, 1100), chance.randint(480, 800)
            user.send(pygame.WINDOWRESIZED)
        user.wait(chance.choice([0, 0.05, 0.2]))
        position = user.position
        board = user.state.setup.board
        assert np.array_equal(position.grid < 0, board.grid < 0)
        for tile in position.tiles:
            # Its squares are grouped by the anchors that their roles point to, one by one.
            assert len(naive.pieces(tile.squares)) == 1
            assert {position.tile_at(*square) for square in tile.squares} == {tile}
            frozen = {bool(position.frozen_grid[square]) for square in tile.squares}
            assert frozen == {False} or (frozen == {True} and tile.shape)


HEAVY = {"200x200", "40x60", "20x30", "GIF of the run", "12x15", "tube", "torus"}
HEAVY |= {"35 hexominoes", "108 heptominoes", "369 octominoes", "7", "8", "Worksheet"}
HEAVY |= {"60 one-sided hexominoes", "All 47 of sizes 5 and 6", "local", "Fit", *NAMES}


def test_some_random_use_leaves_a_valid_board(sit, no_searches):
    searching = {"Hint", "Solve", "Challenge", "plan", "backtrack", "Kit"}
    use_at_random(sit("6x10", (800, 600), limit=200), 0, 120, HEAVY | searching)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_much_random_use_leaves_a_valid_board(sit, seed, monkeypatch):
    monkeypatch.setattr("viewer.story.advice._PLANNING_SECONDS", 0.2)
    monkeypatch.setattr("viewer.story.advice._COUNTING_SECONDS", 0.02)
    use_at_random(sit(END_IN_SIGHT, (800, 600), limit=200), seed, 600, HEAVY | {"plan"})
