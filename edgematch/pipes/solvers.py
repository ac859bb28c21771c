"""Finding and counting the solutions of a Pipes puzzle."""

from collections import Counter

import numpy as np

from automata.jit.records import column
from automata.model.regions import place_name
from automata.support.errors import InputError
from edgematch.grid import is_inside, neighbour
from edgematch.pipes.backtracking import NO_TILE, OUTSIDE, Blank, Progress, explore
from edgematch.pipes.board import Board
from edgematch.pipes.fitting import leaks
from edgematch.searching import Search

METHODS = ("direct", "smart")

_PORTION = 1_000_000  # examined squares, which take some milliseconds


def obstacle(board: Board) -> str | None:
    """Why the clues alone rule out a solution."""
    for square, side in leaks(board):
        is_at_rim = not is_inside(neighbour(square, side), board.rows, board.cols)
        fault = "leaves the grid" if is_at_rim else "meets no pipe"
        return f"the pipe at {place_name(*square)} {fault}"
    return None


class Solver(Search):
    """`found` holds the first `keep` solutions. Without `count`, the search ends with them."""

    def __init__(self, board: Board, method: str, *, count: bool = False, keep: int = 1) -> None:
        if method not in METHODS:
            raise InputError(f"The method is {' or '.join(METHODS)}, not {method!r}.")
        self.obstacle, blanks = obstacle(board), board.blanks
        self.found: list[Board] = [] if self.obstacle or blanks else [board]
        self.solutions, self.finished = len(self.found), bool(self.obstacle) or not blanks
        self._board, self._count, self._keep = board, count, keep

        width = board.cols + 2
        self._grid = np.full((board.rows + 2, width), OUTSIDE, np.uint8)
        self._grid[1:-1, 1:-1] = NO_TILE
        for (row, col), tile in board.placed.items():
            self._grid[row + 1, col + 1] = tile
        self._blanks = Blank.zeros(len(blanks))
        column(self._blanks, "square")[:] = np.flatnonzero(self._grid == NO_TILE)
        self._progress = Progress.new(
            is_smart=method == "smart",
            width=width,
            stock=[board.loose[tile] for tile in range(OUTSIDE)],
            in_stock=sum(1 << tile for tile in +board.loose),
        )

    def advance(self, placements: int = _PORTION) -> None:
        """Make at least one placement, and at most this many."""
        progress, is_keeping = self._progress, len(self.found) < self._keep
        explore(self._grid.ravel(), self._blanks, progress, placements, is_keeping)
        self.nodes, self.solutions = int(progress.nodes), int(progress.solutions)
        if is_keeping and self.solutions > len(self.found):
            self.found.append(self._on_grid())
        has_enough = len(self.found) == self._keep and not self._count
        self.finished = bool(progress.is_exhausted) or has_enough

    def position(self) -> Board:
        """The board as the search has it now."""
        return next(iter(self.found), self._board) if self.finished else self._on_grid()

    def _on_grid(self) -> Board:
        tiles = zip(self._board.squares, self._grid[1:-1, 1:-1].ravel().tolist(), strict=True)
        placed = {square: tile for square, tile in tiles if tile != NO_TILE}
        loose = +Counter(dict(enumerate(self._progress.stock.tolist())))
        return Board(self._board.rows, self._board.cols, placed, loose)
