"""Choosing and drawing boards, and what the window shows of them, by events alone."""

import logging
import math
import re
from dataclasses import replace

import numpy as np
import pygame
import pytest

from automata.picture.theme import theme
from automata.text.reading import read_board
from strategies.running.run import Run
from tests.reference import FIGURES
from viewer.board.looks import looks_for

END_IN_SIGHT = read_board(FIGURES["end_in_sight"]["tiling"])


def shows(pixels, colour):
    return bool((pixels == colour).all(axis=-1).any())


def lit(user):
    return [choice.label for choice in user.window.dialog.choices if choice.lit]


@pytest.mark.parametrize(
    ("board", "size", "goal"),
    [
        ("6x10", 5, "all 12 pentominoes, each once"),
        ("4x5", 5, "pentominoes, no two alike"),
        ("10x12", 5, "2 of each of the 12 pentominoes"),
        ("6x8", 4, "2 or 3 of each of the 5 tetrominoes"),
    ],
)
def test_the_goal_is_stated(sit, board, size, goal):
    assert f"Fill the board with {goal}" in sit(read_board(board, size)).words()


def test_formation_counts_defections_and_marks_the_square_that_moved_last(sit):
    user, events = sit("6x10"), iter(Run("6x10", seed=1))
    for count in 1, 2, 3:
        user.press("right")
        user.wait(2)
        assert user.state.scene.moved == (next(events).square,)
        assert f"{count} defection" in user.words() and "0 steps" not in user.words()
    (square,) = user.state.scene.moved
    marked = user.pixels(square)
    user.state.scene = replace(user.state.scene, moved=(), event=None)
    user.point((0, 0))
    assert not np.array_equal(user.pixels(square), marked)


def test_other_screens_are_opened_with_this_board(sit):
    user = sit(END_IN_SIGHT)
    user.press("X")
    user.click("Solutions")
    user.press("I")
    opened = [call.args[0] for call in user.ways.method_calls]
    assert (opened[0].board, opened[1], opened[2]) == (END_IN_SIGHT, END_IN_SIGHT, 5)


def test_accepting_the_board_dialog_keeps_any_board_and_marks_a_listed_one(sit):
    user = sit("6x10")
    user.press("B")
    assert lit(user) == ["6x10"]
    user.click("8x8 with a hole")
    user.press("B")
    assert lit(user) == ["8x8 with a hole"]
    user.press("return")
    assert (user.window.dialog, user.position) == (None, read_board("8x8-centre"))
    user.press("E")
    user.drag(user.at(8, 0), user.at(8, 4))
    drawn = user.position
    user.press("E")
    user.press("B")
    assert lit(user) == []
    user.press("return")
    assert (user.window.dialog, user.position, drawn.squares) == (None, drawn, 65)


def test_the_sheet_stands_still_under_the_pencil_and_can_be_cleared(sit):
    user = sit("2x5")
    user.press("E")
    corner, far = user.at(-1, -1), user.at(1, 4)
    user.click(corner)
    assert (user.at(0, 0), user.at(2, 5)) == (corner, far)
    user.press("ctrl+Z")
    assert (user.at(-1, -1), user.at(1, 4)) == (corner, far)
    user.click("Clear")
    user.press("E")
    assert user.position == read_board("2x5")
    user.press("E")
    user.click("Clear")
    user.drag(user.at(1, -1), user.at(1, 3))
    assert (user.position, user.at(0, 0)) == (read_board("1x5"), (corner[0], far[1]))


@pytest.mark.slow
def test_a_tool_is_lit_exactly_when_it_will_work(sit, no_searches):
    user = sit(END_IN_SIGHT)
    keys = {
        "Freeze": "F",
        "Thaw": "T",
        "Dissolve": "D",
        "Duplicates": "U",
        "Join": "J",
        "Form": "G",
    }
    for square, key in [((0, 0), "F"), ((0, 0), ""), ((1, 5), "D"), ((1, 5), "")]:
        for label, tool in keys.items():
            user.press("escape")
            user.click(user.at(*square))
            is_lit, before = not user.why_not(label), user.state.setup
            user.press(tool)
            assert is_lit == (user.state.setup is not before) == (not user.window.notice), label
            if is_lit:
                user.press("ctrl+Z")
        user.press("escape")
        user.click(user.at(*square))
        user.press(key or "escape")
    assert "10,000 squares" in sit("105x100").why_not("Hint")


def test_many_cuts_leave_the_shapes_in_sight_and_each_has_a_key(sit):
    pairs = (
        (run, pair)
        for run in (Run("6x10", "form", n).finish() for n in range(200))
        for pair in run.pairs()
    )
    run, pair = next((run, pair) for run, pair in pairs if len(pair.moves) >= 6)
    user = sit(run.tiling)
    for tile in pair.tiles:
        user.click(user.at(*tile.squares[0]))
    assert "SHAPES" in user.words() and user.spot("Cut 6")
    user.press("6")
    assert user.position in {run.tiling.with_tiles(move.after) for move in pair.moves}


def test_the_counts_of_a_large_board_are_all_worded_alike(sit):
    tiling = Run("300x300", "form", 1).finish().tiling
    for size in (1280, 720), (700, 450):
        tallies = re.findall(r"×(\d{4}|[\d.]+k)", sit(tiling, size).words())
        assert len(tallies) == sum(count >= 1000 for count in tiling.shapes.values()) > 1
        assert len({tally.endswith("k") for tally in tallies}) == 1


def test_a_slow_request_blames_the_compiler_only_if_that_is_at_work(sit):
    user, excuses = sit("6x10"), []
    user.screen.remote.ask(lambda _: excuses.append(user.screen.remote.excuse), doing="Opening.")
    user.wait()
    assert excuses == ["Opening."]


def test_a_formation_is_chosen_for_a_run_and_by_hand_and_is_in_the_command(sit):
    user = sit("6x10", limit=10)
    user.press("Y")
    user.enter("host=tallest")
    assert "smallest, any or largest" in user.window.dialog.error
    user.press("escape")
    user.press("Y")
    user.enter("fragile=PL:p=1:host=largest")
    user.press("C")
    assert "--formation fragile=PL:p=1:host=largest" in user.window.dialog.code
    user = sit("2x5", formation="fragile=PLNUY:p=1")
    user.press("G")
    user.wait(30)
    assert user.position == read_board("aaaaa/bbbbb")


def test_a_board_without_a_solution_says_why_and_still_runs(sit):
    user = sit(read_board("4x5", 4))
    assert "Out of reach" in user.words() and "chessboard" in user.words()
    user.press("right")
    assert user.state.place == 1


def test_what_a_reader_assumed_is_shown(sit, monkeypatch):
    def doubtful(*_):
        logging.getLogger("pentomata").warning("Only the first picture was read.")
        return END_IN_SIGHT

    monkeypatch.setattr("viewer.story.settings.opened", doubtful)
    user = sit("6x10")
    user.send(pygame.DROPFILE, file="two.txt")
    assert (user.position, user.window.notice) == (END_IN_SIGHT, "Only the first picture was read.")


def test_organise_shows_needs_and_marks_the_restless_tiles(sit):
    user = sit("6x10", strategy="organise")
    user.screen.remote.ask(lambda editor: editor.step(200))
    user.wait(2)
    run = Run("6x10", "organise", 1)
    while run.changes < 200:
        run.advance(1)
    assert user.state.needs == run.needs and "SHAPES AND NEEDS" in user.words()
    restless = (
        user.position.tiling().duplicated()
        if user.position.complete
        else [t for t in user.position.tiles if not t.shape]
    )
    for tile in user.position.tiles:
        assert shows(user.pixels(tile.squares[0]), theme.WARNING) == (tile in restless)


@pytest.mark.slow
def test_a_torus_is_worked_on_across_its_seams(sit):
    user = sit("11x15")
    user.press("B")
    user.click("torus")
    assert "11x15 torus" in user.words() and "flat boards" in user.why_not("Hint")
    user.drag(user.shape("X"), user.at(0, 0))
    assert user.position.tile_at(0, 0).squares == ((0, 0), (0, 1), (0, 14), (1, 0), (10, 0))
    for col in 0, 1, 12, 13, 14:
        user.click(user.at(5, col))
    user.press("J")
    assert user.position.tile_at(5, 0).shape == "I"
    user.press("G")
    user.wait(12)
    run = Run(user.position.tiling(), seed=1)
    crossing = (
        m
        for m in run.moves()
        if any(t.squares != run.tiling.surface.unfolded(t.squares) for t in m.after)
    )
    user.cut(move := next(crossing))
    run.transform(move)
    assert user.position == run.tiling and user.position.wrap == "torus"


@pytest.mark.slow
def test_a_named_set_brings_its_size_and_strategy_and_lists_what_is_missing(sit):
    user = sit("6x10", size=(1280, 720))
    user.press("B")
    user.click("108 heptominoes")
    user.point((0, 0))
    assert (user.position.size, user.state.setup.strategy) == (7, "balance")
    while not user.state.reach_is_end:
        user.screen.remote.ask(lambda editor: editor.playhead.contents.explore(math.inf))
        user.wait()
    user.screen.remote.ask(lambda editor: editor.step(user.state.reach - 1))
    user.wait(2)
    position, words = user.position, user.words()
    missing = [name for name, copies in position.shapes.items() if not copies]
    assert f"Missing: {len(missing)}" in words and f"{missing[0]} " in words
    assert f"Duplicated: {len(position.duplicated_shapes)}" in words
    for tile in position.tiles:
        is_outlined = any(shows(user.pixels(square), theme.WARNING) for square in tile.squares)
        assert is_outlined == (tile.shape in position.duplicated_shapes)
    table = looks_for(position.roster)
    for one, other in position.tiling().graph().edges:
        assert table.colour_at(position, one.squares[0]) != table.colour_at(
            position, other.squares[0]
        )
    user.press("B")
    user.click("6x10")
    assert (user.position.size, user.state.setup.strategy) == (5, "metropolis:t=0.3")


def test_a_slider_hands_the_story_on_to_the_strategy_with_its_new_value(sit):
    user = sit("6x10", limit=100)
    for _ in range(3):
        user.press("right")
    user.press("M")
    track = user.spot("t")
    user.drag(track.center, (9999, track.centery))
    assert user.state.setup.strategy == "metropolis:t=5" and user.state.playing
    assert sum(chapter.length for chapter in user.state.setup.past) == 3


def test_the_shapes_panel_counts_the_letters_that_the_board_shows(sit, monkeypatch):
    user, panels, changes = sit("6x10", strategy="organise"), [], 0
    monkeypatch.setattr(
        "viewer.tiles.side.draw_shapes", lambda *given: panels.append(given[2]) or {}
    )
    monkeypatch.setattr("viewer.board.effects.Effects.follow", lambda *_: None)
    user.screen.remote.ask(lambda editor: editor.step(200))
    for _ in range(6):
        user.wait(1)
        before, old = user.position, user.window.native.get_surface().copy()
        user.screen.remote.ask(lambda editor: editor.step(9))
        user.wait()
        frames = []
        for _ in range(12):
            user.window.frame(0.02)
            frames.append((panels[-1], user.window.native.get_surface().copy()))
        for panel, frame in frames:
            # The board is nearer to the picture of the position that the panel counts.
            view = user.screen.animation.camera.view
            to_old, to_new = (distance(frame, end, view) for end in (old, frames[-1][1]))
            assert panel in (before, user.position)
            assert to_old < 1.3 * to_new if panel == before else to_new < 1.3 * to_old
        changes += frames[0][0].shapes != frames[-1][0].shapes
    assert changes


def distance(one, other, rect):
    first, second = (pygame.surfarray.array3d(each.subsurface(rect)) for each in (one, other))
    return np.abs(first.astype(int) - second).sum()
