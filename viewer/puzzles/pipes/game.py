"""What a player can do with the tiles. It needs no window."""

from collections import Counter

from automata.model.regions import place_name
from automata.support.errors import InputError
from edgematch.grid import Square
from edgematch.pipes.board import Board, Tile
from edgematch.pipes.fitting import leaks
from viewer.puzzles.game import Game


class PipesGame(Game[Board]):
    @property
    def is_solved(self) -> bool:
        return not self.board.loose.total() and not any(leaks(self.board))

    def check_movable(self, square: Square | None) -> None:
        if square is not None and square in self.start.placed:
            raise InputError(f"The tile at {place_name(*square)} is a clue, and stays as it is.")

    def move(self, tile: Tile, origin: Square | None, target: Square | None) -> None:
        board = self.board
        placed = self._moved(board.placed, tile, origin, target)
        loose = board.loose + Counter(board.placed.values()) - Counter(placed.values())
        self.change(Board(board.rows, board.cols, placed, loose))
