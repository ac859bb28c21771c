"""`solve` and `count`: every way to place given pieces on a board's loose squares."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple
from numbers import Integral
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.regions import check_formable
from automata.model.tiling import Tiling
from automata.support.cores import available_cores
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.tables.limits import DEFAULT_SIZE, SIZES
from automata.text.reading import Board, read_board
from strategies.exact.budget import Budget, OutOfRoom
from strategies.exact.checkpoint import Checkpoint
from strategies.exact.counting import count_by_sweep
from strategies.exact.packing import Packing
from strategies.exact.pieces import PieceList
from strategies.exact.puzzle import Puzzle, check_area
from strategies.exact.symmetry import symmetries
from strategies.exact.tasks import Tasks

_WORK_BEFORE_DOUBTING = 1 << 26


class Count(NamedTuple):
    solutions: int
    unique: int | None
    """Up to the symmetries of the puzzle. None if working that out would take too much memory."""


def solve(
    board: Board,
    pieces: str | None = None,
    *,
    one_sided: bool = False,
    fixed: bool = False,
    gaps: bool = False,
    unique: bool = False,
    jobs: int | None = None,
    resume: StrPath | None = None,
) -> Iterator[Packing]:
    """The solutions, found as they are asked for. `unique` gives one of each symmetric family."""
    solver = Solver(board, PieceList(pieces, one_sided, fixed), gaps, jobs=jobs, resume=resume)
    return solver.solutions(unique)


def count(
    board: Board,
    pieces: str | None = None,
    *,
    one_sided: bool = False,
    fixed: bool = False,
    gaps: bool = False,
    jobs: int | None = None,
    resume: StrPath | None = None,
) -> Count:
    """How many solutions there are, in all and up to symmetry."""
    return Solver(
        board, PieceList(pieces, one_sided, fixed), gaps, jobs=jobs, resume=resume
    ).count()


class Solver:
    def __init__(
        self,
        board: Board,
        pieces: PieceList,
        gaps: bool,
        *,
        size: int | None = None,
        squares: str | None = None,
        jobs: int | None = None,
        resume: StrPath | None = None,
    ) -> None:
        def check(tiling: Tiling) -> None:
            check_area(tiling)
            if tiling.loose == 0:  # most likely a slip in drawing a tiling
                check_formable(tiling)
            pieces.check(tiling, gaps)

        if jobs is not None and (not isinstance(jobs, Integral) or jobs < 1):
            raise InputError(f"The number of jobs must be 1 or more, not {jobs!r}.")
        largest = min(max(pieces.largest, SIZES[0]), SIZES[-1])
        reading_size = size if isinstance(board, Tiling) else size or max(largest, DEFAULT_SIZE)
        given = read_board(board, reading_size, squares=squares, check=check)
        self.board = Tiling(given.grid, max(size or 0, largest, int(given.size_grid.max())))
        self.puzzle = Puzzle(given.size_grid == 1, pieces.left_for(given, gaps), gaps)
        self.group = symmetries(self.puzzle, given)
        self.budget, self._jobs, self._resume = Budget(), jobs or available_cores(), resume

    def count(self) -> Count:
        tasks, checkpoint = self._start(listing=False)
        has_begun = tasks.share_done > 0 or not tasks.open
        if not has_begun and (swept := self._sweep()) is not None:
            tasks.solutions, tasks.share_done, tasks.open = swept, 1.0, []
            checkpoint.update([])
        for _ in self._search(tasks, checkpoint):
            pass
        try:
            # Burnside's lemma: the families number as many as a symmetry leaves alone, on average.
            others = self.group[1:] if tasks.solutions else []
            unchanged = sum(count_by_sweep(self.puzzle, each, self.budget) for each in others)
        except OutOfRoom:
            return Count(tasks.solutions, None)
        return Count(tasks.solutions, (tasks.solutions + unchanged) // len(self.group))

    def solutions(self, unique: bool) -> Iterator[Packing]:
        blocks = self._search(*self._start(listing=True))
        kept = map(self._least_of_their_families, blocks) if unique else blocks
        return (self._packing(row) for block in kept for row in block.tolist())

    def _start(self, listing: bool) -> tuple[Tasks, Checkpoint]:
        tasks = Tasks(self.puzzle, self.group, listing)
        puzzle = self._resume and [self.board.grid.tolist(), list(map(astuple, self.puzzle.pieces))]
        return tasks, Checkpoint(self._resume, tasks, puzzle)

    def _search(self, tasks: Tasks, checkpoint: Checkpoint) -> Iterator[Array]:
        yield from checkpoint.found.copy()
        has_doubted = not tasks.listing
        for blocks in tasks.run(self._jobs):
            if not has_doubted and not tasks.solutions and tasks.work > _WORK_BEFORE_DOUBTING:
                has_doubted = True
                if self._sweep() == 0:
                    return
            checkpoint.update(blocks)
            self.budget.status = (
                f"Searching: about {tasks.share_done:.2%} done, {tasks.solutions:,} found"
            )
            yield from blocks

    def _sweep(self) -> int | None:
        """Merging partial packings pays only where copies of a piece make many of them alike."""
        if self.puzzle.has_copies:
            with suppress(OutOfRoom):
                return count_by_sweep(self.puzzle, self.group[0], self.budget)
        return None

    def _least_of_their_families(self, solutions: Array) -> Array:
        for symmetry in self.group[1:]:
            difference = np.sort(np.where(solutions, symmetry(solutions), 0)) - solutions
            first = (difference != 0).argmax(axis=1)
            solutions = solutions[difference[np.arange(len(solutions)), first] >= 0]
        return solutions

    def _packing(self, placements: list[int]) -> Packing:
        pieces = (each for each in placements if each and not self.puzzle.is_gap(each))
        return Packing(self.board, tuple(sorted(map(self.puzzle.squares_of, pieces))))
