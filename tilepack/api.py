"""`solve`, `count`, `estimate` and `best`, for the command and for Python."""

import logging
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from math import gcd
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from automata.model.kit import Kit
from automata.model.regions import connected_regions, place_name
from automata.model.tiling import Tiling
from automata.support.checks import check_time, checked_seed
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.support.words import count_of
from automata.tables.limits import DEFAULT_SIZE, LARGE_SIZES
from automata.text.named_boards import named_board
from automata.text.reading import Board
from tilepack.budget import Budget
from tilepack.lay.best_cover import Best, Coverer
from tilepack.lay.laying import Layer
from tilepack.lay.patching import Patcher
from tilepack.puzzle.drawings import DrawnPiece
from tilepack.puzzle.packing import Packing
from tilepack.puzzle.pieces import parse_kit
from tilepack.solver import SMALLEST_UNCOUNTABLE, Count, Solver

if TYPE_CHECKING:
    from tilepack.count.estimate import Estimate, Estimator

ESTIMATING_SECONDS = 10.0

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

    @property
    def best_so_far(self) -> Packing | None:
        """If the search was stopped before a solution: the fullest position that it reached."""
        return self._solver.best_so_far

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
    seed: int | None = None,
) -> Solutions:
    """The solutions, or the first `limit`. `unique` gives one of each symmetric family.

    `hint` gives just the board with one piece of the first solution. A `seed` gives another first.
    """
    kit, budget = kit_for(board, pieces, one_sided, fixed, gaps), budget_of(time)
    solver = SetSolver(
        board, kit, letters=letters, jobs=jobs, resume=resume, budget=budget, seed=seed
    )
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


def estimate(
    board: Board,
    pieces: str | None = None,
    *,
    one_sided: bool = False,
    fixed: bool = False,
    gaps: bool = False,
    jobs: int | None = None,
    time: float = ESTIMATING_SECONDS,
    seed: int | None = None,
) -> "Estimate":
    """The logarithm of the number of solutions, with its standard error."""
    check_time(time)
    solver = SetSolver(board, kit_for(board, pieces, one_sided, fixed, gaps), jobs=jobs)
    estimated = solver.estimator(seed).run(Budget(time), solver.jobs)
    if estimated.error is None and not estimated.exact:
        _log.warning(estimated)
    return estimated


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
    if size < SMALLEST_UNCOUNTABLE:
        size = named.size if named else DEFAULT_SIZE
    gaps = gaps or bool(named and named.size in LARGE_SIZES)
    return parse_kit(text, one_sided, fixed, gaps, size=size)


def budget_of(time: float | None, will_search: bool = True) -> Budget:
    if time is None:
        return Budget()
    check_time(time)
    if will_search:
        _compile()
    return Budget(time)


class SetSolver(Solver):
    """It refuses what is hopeless for a large set, and words the results."""

    @cached_property
    def obstacle(self) -> str | None:
        """A search soon meets these faults, but laying would go on for ever."""
        if (found := super().obstacle) or not (self.is_vast or self.unsearchable):
            return found
        return self._uneven_region() or (None if self.unsearchable else self._piece_without_room())

    def count(self) -> Count:
        self.check_listable()
        return super().count()

    def listing(self, unique: bool, limit: int | None, hint: bool) -> Iterator[Packing]:
        if limit is not None and (not isinstance(limit, Integral) or limit < 1):
            raise InputError(f"The limit must be 1 or more solutions, not {limit!r}.")
        if unique or (limit or 1) > 1:
            self.check_listable()
        packings = self._first_alone() if self.is_vast else self.solutions(unique)
        if hint:
            return map(self._hint_from, islice(packings, 1))
        return islice(packings, limit)

    def check_listable(self) -> None:
        if self.unsearchable and not self.is_vast and not self.obstacle:
            raise InputError(self.unsearchable)
        if self.is_vast and not self.obstacle:
            raise InputError(
                "With so many large shapes the solutions can be neither counted nor listed; ask "
                "for the first alone."
            )

    def estimator(self, seed: int | None) -> "Estimator":
        from tilepack.count.estimate import Estimator

        return Estimator(self.puzzle, checked_seed(seed), bool(self.obstacle))

    def shortfall(self, found: int) -> str:
        """What is known when the time has run out."""
        if not found:
            return "The time ran out before a solution was found, but there may be one."
        return (
            f"The time ran out after {count_of(found, 'solution')}, with roughly "
            f"{self.share_done:.2%} of the search done."
        )

    def _first_alone(self) -> Iterator[Packing]:
        for packing in self.solutions():
            yield packing
            self.check_listable()

    def _hint_from(self, solution: Packing) -> Packing:
        """A single square would read back as a loose one, so those come last, and all at once."""
        larger = [piece for piece in solution.pieces if len(piece) > 1]
        return self.position.packing(larger[:1] or solution.pieces)

    def _uneven_region(self) -> str | None:
        step = gcd(*(piece.size for piece in self.pieces if piece.most))
        if self.gaps or step < 2:
            return None
        regions = connected_regions(self.position.free - 1)
        areas = np.bincount(regions[regions >= 0])
        if not (uneven := np.flatnonzero(areas % step).tolist()):
            return None
        place = place_name(*divmod(uneven[0], regions.shape[1]))
        area = count_of(int(areas[uneven[0]]), "square")
        return f"the region at {place} has {area}, which is not a multiple of {step}"

    def _piece_without_room(self) -> str | None:
        puzzle = self.puzzle
        for number, piece in enumerate(puzzle.pieces):
            ways = np.flatnonzero(puzzle.piece_of == number).tolist()
            if piece.least and not any(len(puzzle.placements_of(way)) for way in ways):
                return f"the piece {DrawnPiece(piece.orientations[0], '')} fits nowhere"
        return None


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
    ring = Solver(".../.#./...", parse_kit("K149"))
    layer = Layer(ring.position.free, ring.pieces, gaps=False)
    while not layer.is_done:
        layer.advance()
