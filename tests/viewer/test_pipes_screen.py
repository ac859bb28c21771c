"""`pipes play`, driven through the window's events."""

import pygame
import pytest

from edgematch.pipes.board import TILES
from edgematch.pipes.generator import generate
from edgematch.pipes.solvers import Solver
from edgematch.pipes.text import read_puzzle, write_puzzle
from tests.viewer.driving import User
from viewer.puzzles.game import Deal
from viewer.puzzles.pipes.hand import SLOTS
from viewer.puzzles.pipes.screen import PipesScreen
from viewer.shell.window import Window

SOLUTION = "╔╗╔╗", "║║║║", "╠╝╚╣", "╚══╝"
START = read_puzzle("╔...\n....\n.╝..\n.═..\n\n═║║║║╔╗╗╚╚╝╠╣", "the test")


class Player(User):
    def __init__(self):
        self.screen = PipesScreen(Deal("test", START, START))
        self.game = self.screen.game
        super().__init__(self.screen)

    def square(self, row, col):
        return self.screen.hand.board.rect(row, col).center

    def pile(self, mark):
        return self.screen.hand.tray.rect(*SLOTS[TILES[mark]]).center


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = Player()
    yield player
    player.window.close()


def test_a_whole_game_by_hand(player):
    for row, col in START.blanks:
        assert not player.game.is_solved
        player.drag(player.pile(SOLUTION[row][col]), player.square(row, col))
    assert player.game.is_solved and tuple(player.game.board.lines()) == SOLUTION
    player.drag(player.square(0, 1), player.square(1, 1))
    assert player.game.board.lines()[:2] == ["╔║╔╗", "║╗║║"]
    assert not player.game.is_solved and player.screen.facts()[1] == "4 leaks"


def test_tiles_are_never_lost_and_clues_never_move(player):
    player.click(player.square(0, 3))
    assert player.screen.hand.fitting_tiles() == {TILES["╗"]}
    player.click(player.pile("╣"))
    player.drag(player.pile("╗"), player.square(0, 3))
    assert (player.game.board.lines()[0], player.game.board.loose[TILES["╣"]]) == ("╔▒▒╗", 1)
    player.drag(player.square(0, 3), player.square(0, 0))
    assert "is a clue" in player.window.notice
    player.drag(player.square(0, 3), button=pygame.BUTTON_RIGHT)
    assert player.game.board == START


@pytest.mark.parametrize("method", ["smart", "direct"])
def test_the_search_is_watched_placement_by_placement(player, method):
    if method == "direct":
        player.press("M")
    player.press("space")
    filled = set()
    while player.screen.watcher.is_running:
        player.window.frame(0.03)
        board = player.game.board
        assert len(board.placed) + board.loose.total() == 16
        filled.add(len(board.placed))
    assert len(filled) > 2 and player.game.is_solved
    assert player.screen.watcher.nodes == Solver(START, method).run().nodes
    player.press("ctrl+Z")
    assert player.game.board == START


def test_a_new_puzzle_is_named_by_its_seed_and_can_be_undone(player):
    player.drag(player.pile("╗"), player.square(0, 3))
    before = player.game.board
    player.press("N")
    player.enter("1x1")
    assert "2 to 50" in player.window.dialog.error
    player.press("ctrl+A")
    player.enter("5x7, seed 12")
    assert player.game.board == generate("5x7", 30, True, 12)
    player.press("ctrl+Z")
    assert (player.game.start, player.game.board) == (START, before)


def test_a_new_puzzle_does_not_replace_the_one_in_a_file(cli, tmp_path, monkeypatch):
    def play(window):
        window.screen.game.begin(window.screen.deal("5x5", 1))
        window.close()

    monkeypatch.setattr(Window, "run", play)
    (file := tmp_path / "mine.txt").write_text(write_puzzle(START), "utf-8")
    cli("pipes", "play", file, "-o", file)
    assert file.read_text("utf-8") == write_puzzle(START)
    assert cli("pipes", "play", "--json").json()["grid"].count("/") == 4
