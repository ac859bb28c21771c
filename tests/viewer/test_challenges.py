"""Challenges in the window, by mouse and key events alone."""

import pytest

import pentomata
from automata.model.kit import Kit
from automata.text.reading import read_board
from strategies.challenges import Challenge, ChallengeName
from strategies.running.run import Run
from tests.reference import FIGURES

END_IN_SIGHT = read_board(FIGURES["end_in_sight"]["tiling"])


def play(user, name):
    user.press("V")
    user.enter(name)
    return user.state.setup.challenge


def test_untangling_allows_only_pair_moves_and_counts_them(sit, monkeypatch):
    made = Challenge(
        ChallengeName("untangle", "medium", 0), END_IN_SIGHT, 4, Kit.proper(5, 12), None
    )
    monkeypatch.setattr("viewer.story.editor.make_challenge", lambda *_: made)
    user, run = sit("3x20"), Run(END_IN_SIGHT, seed=1)
    user.click("Challenge")
    user.click("Untangle, medium")
    assert len(user.screen.pointer.badges.shown) == len(run.pairs())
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
