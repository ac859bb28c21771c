"""`edges play`, driven through the window's events."""

import time

import pygame
import pytest

from edgematch.edges.formats import write_et2
from edgematch.edges.generator import generate
from edgematch.edges.opening import open_set
from tests.viewer.driving import User
from viewer.puzzles.edges.screen import EdgesScreen
from viewer.puzzles.game import Deal
from viewer.shell.window import Window

SOLVED = generate("4x4", None, None, 1)
GIVEN = 3, 3
START = SOLVED.with_placed({GIVEN: SOLVED.placed[GIVEN]})


class Player(User):
    def __init__(self):
        self.screen = EdgesScreen(Deal("test", START, START), 1)
        self.game = self.screen.game
        super().__init__(self.screen, (1000, 720))

    def square(self, row, col):
        return self.screen.table.board.rect(row, col).center

    def slot(self, square):
        """Of the piece that belongs on this square."""
        return self.screen.table.slot(SOLVED.placed[square].piece).center

    def turn(self, square):
        self.drag(self.square(*square), button=pygame.BUTTON_RIGHT)

    def press(self, *keys):
        for key in keys:
            super().press(key)

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            self.window.frame(0.05)
            time.sleep(0.002)


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = Player()
    yield player
    player.window.close()


def test_a_whole_game_by_hand(player):
    player.press("h")
    for square, (_, rotation) in SOLVED.placed.items():
        if square != GIVEN:
            assert not player.game.is_solved
            player.drag(player.slot(square), player.square(*square))
            for _ in range(rotation):
                player.turn(square)
    assert player.game.board == SOLVED and player.game.is_solved


def test_swapping_taking_off_undoing_and_resetting(player):
    game, (one, other) = player.game, (SOLVED.placed[1, col].piece for col in (1, 2))
    player.drag(player.slot((1, 1)), player.square(1, 1))
    player.drag(player.slot((1, 2)), player.square(2, 2))
    player.drag(player.square(1, 1), player.square(2, 2))
    assert (game.square_of(one), game.square_of(other)) == ((2, 2), (1, 1))
    swapped = game.board
    player.drag(player.square(1, 1), player.slot((0, 0)))
    assert game.square_of(other) is None
    player.press("ctrl+Z")
    assert game.board == swapped
    player.press("r")
    assert game.board == START
    player.press("ctrl+Z", "ctrl+Y", "ctrl+Z")
    assert game.board == swapped


def test_a_given_piece_stays(player):
    player.drag(player.square(*GIVEN), player.square(0, 0))
    player.turn(GIVEN)
    player.drag(player.slot((0, 0)), player.square(*GIVEN))
    assert player.game.board == START and "D4 is given" in player.window.notice


def test_what_fits_is_highlighted_and_turns_into_place(player):
    corners = [(0, 0), (0, 3), (3, 0)]
    piece, hand = SOLVED.placed[0, 3], player.screen.hand
    assert hand.fitting_squares(piece) == corners
    player.click(player.square(0, 3))
    assert hand.fitting_pieces() == {SOLVED.placed[corner].piece for corner in corners}
    player.click(player.slot((0, 3)))
    assert player.game.board.placed[0, 3] == piece and hand.fitting_pieces() is None


def test_the_solver_is_watched_paused_and_undone(player):
    watcher = player.screen.watcher
    player.press("space")
    player.wait_until(lambda: watcher.nodes >= 3)
    player.press("space")
    paused, nodes = player.game.board, watcher.nodes
    player.wait(0.5)
    assert player.game.board is paused and not paused.is_full
    player.press("up", "up", "up", "space")
    assert watcher.nodes >= nodes
    player.wait_until(lambda: not watcher.is_running)
    assert player.game.is_solved and "Solved in" in player.window.notice
    player.press("ctrl+Z", "ctrl+Z")
    assert player.game.board == START


def test_the_solver_names_a_piece_that_is_in_its_way(player):
    player.drag(player.slot((0, 0)), player.square(1, 1))
    player.press("space")
    player.wait_until(lambda: not player.screen.watcher.is_running)
    assert "B2" in player.window.notice and len(player.game.board.placed) == 2


def test_opening_and_saving(player, tmp_path):
    (tmp_path / "solved.et2").write_text(write_et2(SOLVED))
    player.send(pygame.DROPFILE, file="solved.et2")
    assert player.game.is_solved
    player.press("ctrl+S")
    player.press("return")
    assert (tmp_path / "edges-1.et2").read_text() == write_et2(SOLVED)
    player.press("r")
    player.press("ctrl+S")
    player.enter("solved.et2")
    assert (tmp_path / "solved.et2").read_text() == write_et2(SOLVED)
    player.click("Replace")
    assert (tmp_path / "solved.et2").read_text() == write_et2(START)
    player.send(pygame.DROPFILE, file="missing.et2")
    assert "Cannot read" in player.window.notice


def test_the_command_saves_the_last_position(cli, tmp_path, monkeypatch):
    def play(window):
        window.screen.game.load(tmp_path / "s.et2")
        window.close()

    monkeypatch.setattr(Window, "run", play)
    cli("edges", "generate", "3x3", "-o", tmp_path / "p.txt", "--solution", tmp_path / "s.et2")
    result = cli("edges", "play", tmp_path / "p.txt", "-o", tmp_path / "last.et2", "--json").json()
    assert result["matches"] == 12
    assert (tmp_path / "last.et2").read_text() == (tmp_path / "s.et2").read_text()


def test_a_new_puzzle_can_be_solved_saved_and_undone(player, tmp_path):
    player.press("n")
    player.enter("3x5 seed 2")
    player.wait_until(lambda: not player.screen.busy)
    assert player.game.board == generate("3x5", None, None, 2).with_placed({})
    player.press("ctrl+s")
    player.click("Pieces")
    assert open_set(tmp_path / "edges-1.txt", None, True, False) == player.game.board
    player.press("up", "up", "up", "space")
    player.wait_until(lambda: player.game.is_solved)
    player.press("ctrl+z", "ctrl+z")
    assert player.game.board == START


def test_play_needs_no_argument(cli, monkeypatch):
    monkeypatch.setattr(Window, "run", Window.close)
    result = cli("edges", "play", "--seed", "5", "--json").json()
    assert result["board"] == write_et2(generate("4x4", None, None, 5).with_placed({}))
