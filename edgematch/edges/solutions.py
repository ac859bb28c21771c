"""Finding one solution, or counting all of them."""

from automata.jit.randomness import Random
from edgematch.edges.backtracker import PORTION, Backtracker, obstacle
from edgematch.edges.board import Board
from edgematch.edges.paths import GivenPath, Slips, allowances, short_scan, trace_path
from edgematch.edges.pieces import relabellings
from edgematch.searching import Search

FIRST_RESTART = 1_000_000


class Solver(Search):
    """Backtracking. `solution` is the first that it finds."""

    def __init__(
        self,
        board: Board,
        seed: int,
        *,
        count: bool = False,
        path: GivenPath | None = None,
        slips: Slips = (),
    ) -> None:
        allowed = allowances(board, slips)
        if path is None:  # the depths of slips mean the same here as in the estimate
            path = "rowscan" if allowed[-1] else short_scan(board)
        squares = trace_path(board, path)
        self.solutions = 0
        self.solution: Board | None = None
        self.obstacle = obstacle(board, allowed[-1])
        self._board, self._count, self._random = board, count, Random.seeded(seed)
        if self.obstacle or board.is_full:
            self.finished = True
            if not self.obstacle:
                self.solutions, self.solution = 1, board
            return
        # If every piece gets used, each solution in kinds stands for as many in numbered pieces.
        merge_equal = not count or len(board.pieces) == len(squares)
        self._weight = relabellings(board.loose_pieces()) if count and merge_equal else 1
        self._backtracker = Backtracker(board, squares, merge_equal=merge_equal)
        self._backtracker.allow(allowed)
        self._backtracker.restart(self._random)
        self._patience = self._restart_at = FIRST_RESTART

    def advance(self, placements: int = PORTION) -> None:
        backtracker = self._backtracker
        if not self._count:
            if self.nodes == self._restart_at:  # an early mistake can hide in a huge subtree
                backtracker.restart(self._random)
                self._patience += self._patience // 2
                self._restart_at += self._patience
            placements = min(placements, self._restart_at - self.nodes)
        backtracker.explore(placements, stop_at_solution=self.solution is None)
        progress = backtracker.progress
        self.nodes, self.solutions = backtracker.nodes, int(progress.solutions) * self._weight
        if self.solutions and self.solution is None:
            self.solution = backtracker.position()
        self.finished = bool(progress.is_exhausted or (self.solutions and not self._count))

    def position(self) -> Board:
        """The board as the search has it now."""
        return (self.solution or self._board) if self.finished else self._backtracker.position()
