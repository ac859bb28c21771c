"""`solve`, `count` and `best`: exact search, with the `balance` walk for whole sets."""

import logging
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from numbers import Integral

import numpy as np

from automata.model.kit import Kit, without_tiles
from automata.model.tiling import Tiling
from automata.support.checks import check_time
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.support.words import count_of
from automata.tables.limits import DEFAULT_SIZE, LARGE_SIZES, SIZES
from automata.tables.shapes import Squares
from automata.text.named_boards import named_board
from automata.text.reading import Board
from strategies.running.run import Run
from strategies.walking import first_solution
from tilepack.budget import Budget, OutOfBudget
from tilepack.lay.best_cover import Best, Coverer
from tilepack.lay.patching import Patcher
from tilepack.puzzle.drawings import DrawnPiece
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.pieces import parse_kit
from tilepack.race import SECOND, Method
from tilepack.solver import Count, Solver

_SMALLEST_WALKED = 6
_SMALLEST_UNCOUNTABLE = 7
_MOST_COUNTABLE_SHAPES = 35
_SHORT_WALK = 2_000_000
_WORK_PER_STEP = 8

_log = logging.getLogger("pentomata")


class Solutions(Iterator[Packing]):
    """Found as they are asked for."""

    def __init__(self, solver: Solver, packings: Iterator[Packing]) -> None:
        self._solver, self._packings = solver, packings
        self.obstacle = solver.obstacle
        """Why there is no solution, if that needed no search."""

    @property
    def complete(self) -> bool:
        """False once the time has run out, so that solutions may be missing."""
        return not self._solver.stopped

    def __next__(self) -> Packing:
        return next(self._packings)

    def close(self) -> None:
        self._packings = iter(())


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
    limit: int | None = None,
    time: float | None = None,
    hint: bool = False,
    letters: bool = False,
) -> Solutions:
    """The solutions, or the first `limit`. `unique` gives one of each symmetric family.

    `hint` gives just the board with one piece of the first solution.
    """
    kit, budget = kit_for(board, pieces, one_sided, fixed, gaps), budget_of(time)
    solver = SetSolver(board, kit, letters=letters, jobs=jobs, resume=resume, budget=budget)
    return Solutions(solver, _with_warning(solver, solver.listing(unique, limit, hint)))


def count(
    board: Board,
    pieces: str | None = None,
    *,
    one_sided: bool = False,
    fixed: bool = False,
    gaps: bool = False,
    jobs: int | None = None,
    resume: StrPath | None = None,
    time: float | None = None,
) -> Count:
    """How many solutions there are, in all and up to symmetry."""
    kit, budget = kit_for(board, pieces, one_sided, fixed, gaps), budget_of(time)
    solver = SetSolver(board, kit, jobs=jobs, resume=resume, budget=budget)
    counted = solver.count()
    if not counted.complete:
        _log.warning(solver.shortfall(counted.solutions))
    return counted


def best(
    board: Board,
    pieces: str | None = None,
    *,
    one_sided: bool = False,
    fixed: bool = False,
    time: float | None = None,
    letters: bool = False,
) -> Best:
    """The packing that covers the most squares, and whether that is proved."""
    kit, budget = kit_for(board, pieces, one_sided, fixed), budget_of(time)
    return Coverer(board, kit, letters=letters, budget=budget).search()


def kit_for(
    board: Board,
    text: str | None,
    one_sided: bool,
    fixed: bool,
    gaps: bool = False,
    size: int | None = None,
) -> Kit:
    """The default is a named board's own set, or that of a large size, or the pentominoes."""
    named = named_board(board)
    size = size or (board.size if isinstance(board, Tiling) else 0)
    if size < _SMALLEST_UNCOUNTABLE:
        size = named.size if named else DEFAULT_SIZE
    gaps = gaps or bool(named and named.size in LARGE_SIZES)
    return parse_kit(text, one_sided, fixed, gaps, size=size)


def budget_of(time: float | None) -> Budget:
    if time is None:
        return Budget()
    check_time(time)
    _compile()
    return Budget(time)


class SetSolver(Solver):
    """It knows that a search is hopeless for a large set, and that a walk is not."""

    @cached_property
    def obstacle(self) -> str | None:
        """A search sees at once that a piece fits nowhere, but a walk never would."""
        found = super().obstacle
        return found or (
            self._piece_without_room() if self._is_vast and not self.unsearchable else None
        )

    def count(self) -> Count:
        self.check_listable()
        return super().count()

    def listing(self, unique: bool, limit: int | None, hint: bool) -> Iterator[Packing]:
        if limit is not None and (not isinstance(limit, Integral) or limit < 1):
            raise InputError(f"The limit must be 1 or more solutions, not {limit!r}.")
        if unique or (limit or 1) > 1:
            self.check_listable()
        if self.obstacle or not self._is_vast or not self._is_whole_set:
            packings = self.solutions(unique)
        elif self.resume:
            raise InputError("A whole set is placed by a walk, which keeps no checkpoint.")
        else:
            packings = self._walked_solution()
        if hint:
            return map(self._hint_from, islice(packings, 1))
        return islice(packings, limit)

    def rivals(self) -> list[Method[list[Squares]]]:
        return super().rivals() + [self._short_walk()] * self._is_whole_set

    def check_listable(self) -> None:
        if self.unsearchable and not self._is_vast and not self.obstacle:
            raise InputError(self.unsearchable)
        if self._is_vast and not self.obstacle:
            raise InputError(
                "With so many large shapes the solutions can be neither counted nor listed; ask "
                "for the first alone."
            )

    def shortfall(self, found: int) -> str:
        """What is known when the time has run out."""
        if not found:
            return "The time ran out before a solution was found, but there may be one."
        return (
            f"The time ran out after {count_of(found, 'solution')}, with roughly "
            f"{self.share_done:.2%} of the search done."
        )

    @property
    def _is_vast(self) -> bool:
        large = sum(each.least > 0 and each.size >= _SMALLEST_UNCOUNTABLE for each in self.pieces)
        return large > _MOST_COUNTABLE_SHAPES

    @property
    def _is_whole_set(self) -> bool:
        """Whether the solutions are the proper tilings that hold the board's tiles."""
        board, size = self.position.board, max(piece.size for piece in self.pieces)
        if size < _SMALLEST_WALKED or size not in SIZES:
            return False
        if not np.isin(board.size_grid, [0, 1, size]).all() or board.squares % size:
            return False
        return set(self.pieces) == set(
            without_tiles(Kit.proper(size, board.squares // size).pieces, board)
        )

    def _hint_from(self, solution: Packing) -> Packing:
        """A single square would read back as a loose one, so those come last, and all at once."""
        larger = [piece for piece in solution.pieces if len(piece) > 1]
        return self.position.packing(larger[:1] or solution.pieces)

    def _piece_without_room(self) -> str | None:
        puzzle = self.puzzle
        for number, piece in enumerate(puzzle.pieces):
            ways = np.flatnonzero(puzzle.piece_of == number).tolist()
            if piece.least and not any(len(puzzle.placements_of(way)) for way in ways):
                return f"the piece {DrawnPiece(piece.orientations[0], '')} fits nowhere"
        return None

    def _short_walk(self) -> Method[list[Squares]]:
        yield SECOND // 4
        run = self._started_run()
        while run.outcome is None:
            run.advance()
            yield run.steps * _WORK_PER_STEP
        return self._new_pieces(run.tiling) if run.tiling.proper else None

    def _started_run(self) -> Run:
        start = Tiling(self.position.board.grid, self.pieces[0].size)
        with self.budget.pause():  # for compiling
            run = Run(start.with_frozen(start.size_grid > 1), "balance", 0, limit=_SHORT_WALK)
            run.advance(1)
        return run

    def _new_pieces(self, tiling: Tiling) -> list[Squares]:
        return [tile.squares for tile in tiling.tiles if self.position.free[tile.squares[0]]]

    def _walked_solution(self) -> Iterator[Packing]:
        try:
            found = first_solution(self._started_run().board, self.budget, self.jobs)
        except OutOfBudget:
            self.stopped = True
            return
        if found is None:
            yield from self.solutions()
            return
        yield self.position.packing(self._new_pieces(found))
        self.check_listable()


def _with_warning(solver: SetSolver, packings: Iterator[Packing]) -> Iterator[Packing]:
    """An iterator that just ends would pass for a complete list."""
    found = 0
    for found, packing in enumerate(packings, 1):  # noqa: B007
        yield packing
    if solver.stopped:
        _log.warning(solver.shortfall(found))


@cache
def _compile() -> None:
    """Run the kernels once on a tiny board, so that compiling uses up nobody's time."""
    solver = Solver("1x2", parse_kit("I2"), jobs=1)
    solver.count()
    Patcher(solver.puzzle).advance(0)
