"""Challenges in the window, by mouse and key events alone."""

import shlex

import pytest

import pentomata
from automata.model.kit import Kit
from automata.text.reading import read_board
from strategies.games.challenges import Challenge, ChallengeName
from strategies.running.run import Run
from tests.reference import FIGURES
from viewer.shell.window import Window

END_IN_SIGHT = read_board(FIGURES["end_in_sight"]["tiling"])


def play(user, name):
    user.press("V")
    user.enter(name)
    return user.state.setup.challenge


def test_untangling_allows_only_pair_moves_and_counts_them(sit, monkeypatch):
    made = Challenge(
        ChallengeName("untangle", "medium", 0),
        END_IN_SIGHT,
        4,
        Kit.proper(5, 12),
        read_board("6x10"),
    )
    monkeypatch.setattr("viewer.story.editor.make_challenge", lambda *_: made)
    user, run = sit("3x20"), Run(END_IN_SIGHT, seed=1)
    user.click("Challenge")
    user.click("Untangle, medium")
    assert len(user.screen.pointer.badges.shown) == len(run.pairs())
    assert "PIECES TO PLACE" not in user.words()
    user.click(user.at(0, 0))
    for key in "D", "U", "W", "tab", "E", "space":
        user.press(key)
    user.drag(user.shape("X"), user.at(2, 2))
    assert user.position == END_IN_SIGHT and not user.state.playing
    user.cut(run.moves()[0])
    assert "1 move  ·  par 4" in user.words()
    user.press("R")
    assert (user.position, user.state.moves, user.state.playing) == (END_IN_SIGHT, 0, False)
    user.press("C")
    assert user.window.dialog.code == "pentomata watch --challenge untangle:medium:0"
    user.press("escape")
    user.press("L")
    user.press("U")
    assert user.state.setup.challenge is None and user.position.loose > 0


def test_a_name_that_is_none_keeps_the_dialog_open(sit):
    user = sit("6x10")
    assert play(user, "untangle:fiendish") is None
    assert "easy, medium or hard" in user.window.dialog.error


@pytest.mark.slow
def test_a_tangle_is_undone_in_par_and_a_new_game_follows(sit):
    user = sit("6x10")
    challenge = play(user, "untangle:medium:5")
    for move in pentomata.plan(challenge.start).moves:
        user.cut(move)
    user.wait(3)
    assert "In 4 moves: par" in user.words()
    user.click("New game")
    assert user.state.setup.challenge.name[:2] == challenge.name[:2]
    assert user.state.moves == 0 and not user.position.proper
    user.click("Solve")
    user.wait(8)
    assert "In 4 moves, with help" in user.words()


@pytest.mark.slow
def test_a_position_is_finished_by_hand_with_a_move_to_spare(sit):
    user = sit("6x10")
    start = play(user, "finish:easy:5").start
    (solution,) = pentomata.solve(start)
    missing = sorted(set(solution.tiling.tiles) - set(start.tiles))
    given = start.frozen()[0].squares[0]
    user.drag(user.at(*given), (0, 0))
    assert user.position == start
    user.place(missing[0])
    user.drag(user.at(*missing[0].squares[0]), user.shape(missing[0].shape))
    for tile in missing:
        user.place(tile)
    user.wait(3)
    assert user.position.proper and "In 6 moves, 2 over par" in user.words()


def test_a_small_game_shows_only_what_it_uses_and_undo_stays_in_it(sit):
    user = sit(END_IN_SIGHT)
    challenge = play(user, "small:3:17")
    user.press("ctrl+Z")
    assert user.state.setup.challenge is challenge
    labels = {spot.action.label for spot in user.window.spots}
    assert labels.isdisjoint({"Play", "Faster", "Race", "Solutions", "Join", "Form"})
    assert "events" not in user.words().replace("no events yet", "")
    user.click("Rules")
    assert "Drag a piece" in user.window.dialog.words
    user.press("escape")
    for tile in challenge.solution.tiles:
        user.place(tile)
    assert "In 3 moves: par" in user.words()
    user.press("L")
    assert user.position.proper
    user.press("ctrl+Z")
    assert user.position == END_IN_SIGHT


@pytest.mark.slow
def test_a_game_on_ones_own_board_and_kit_is_named_by_its_command(sit, cli, monkeypatch):
    user = sit("9x9", strategy="backtrack:pieces=O1+tetrominoes+pentominoes")
    challenge = play(user, "finish:easy:3")
    given = user.position
    assert given.frozen_grid[given.size_grid > 1].all() and given.rows == 9
    user.press("P")
    user.wait(5)
    assert user.position.proper and "In 4 moves, with help" in user.words()
    started = []

    def look(window):
        while window.screen.busy:
            window.frame(0.01)
        started.append(window.screen.remote.state.setup.challenge.start)

    monkeypatch.setattr(Window, "run", look)
    cli(*shlex.split(user.state.setup.command())[1:])
    assert started == [challenge.start]
