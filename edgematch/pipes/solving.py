"""Finding and counting the solutions of a Pipes puzzle."""

from collections import Counter

import numpy as np

from automata.jit.records import column
from automata.model.regions import place_name
from automata.support.errors import InputError
from edgematch.grid import SIDES, is_inside, neighbour, opposite
from edgematch.pipes.backtracking import NO_TILE, OUTSIDE, Blank, Progress, explore
from edgematch.pipes.board import Board, has_pipe
from edgematch.searching import Search

METHODS = ("direct", "smart")

_PORTION = 1_000_000  # examined squares, which take some milliseconds


def obstacle(board: Board) -> str | None:
    """Why the clues alone rule out a solution."""
    for square, tile in sorted(board.placed.items()):
        for side in (side for side in SIDES if has_pipe(tile, side)):
            other = neighbour(square, side)
            place = place_name(*square)
            if not is_inside(other, board.rows, board.cols):
                return f"the pipe at {place} leaves the grid"
            if other in board.placed and not has_pipe(board.placed[other], opposite(side)):
                return f"the pipe at {place} meets no pipe"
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

    def advance(self) -> None:
        progress, is_keeping = self._progress, len(self.found) < self._keep
        explore(self._grid.ravel(), self._blanks, progress, _PORTION, is_keeping)
        self.nodes, self.solutions = int(progress.nodes), int(progress.solutions)
        if is_keeping and self.solutions > len(self.found):
            tiles = self._grid[1:-1, 1:-1].ravel().tolist()
            placed = dict(zip(self._board.squares, tiles, strict=True))
            self.found.append(Board(self._board.rows, self._board.cols, placed, Counter()))
        has_enough = len(self.found) == self._keep and not self._count
        self.finished = bool(progress.is_exhausted) or has_enough
