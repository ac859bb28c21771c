"""A large set as it is laid, and pictures of it. It needs no window."""

import time
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import MAX_SQUARES, OUTSIDE, Tiling
from automata.picture.colouring import colour_numbers
from automata.picture.description import Picture, Style, loose_style
from automata.picture.palette import COLOUR_COUNT, WHITE, mix, nth_colour
from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.tables.limits import LARGE_SIZES
from automata.text.reading import Board, read_board
from strategies.solving import kit_for
from tilepack.lay.laying import Layer
from tilepack.puzzle.packing import Packing
from tilepack.solver import Solver

_UNCOVERED = 2 * COLOUR_COUNT


class Progress(NamedTuple):
    laid: int
    numbers: Array
    """Of the pieces, in the order of laying. Those that were given are less than 0."""
    colours: Array
    finished: Picture | None = None

    def picture(self, shown: float, fresh: float) -> Picture:
        """Of the first pieces, the last few of which are lit."""
        kinds = np.where(self.numbers >= shown - fresh, self.colours + COLOUR_COUNT, self.colours)
        kinds[self.numbers >= shown] = _UNCOVERED
        colours = [nth_colour(number) for number in range(COLOUR_COUNT)]
        colours += [mix(colour, WHITE, 0.65) for colour in colours]
        styles = dict(enumerate([*map(Style, colours), loose_style()]))
        return Picture(np.where(kinds < 0, OUTSIDE, self.numbers & 0x7FFFFFFF), styles, kinds=kinds)


class Laying:
    """A board that is finished, or that cannot be, is only shown."""

    def __init__(self, board: Tiling, solver: Solver | None, seed: int | None = None) -> None:
        self.board, self.seed, self._solver = board, checked_seed(seed), solver
        self.layer = solver and Layer(solver.position.free, solver.pieces, solver.gaps, self.seed)
        self._painting_seconds = 0.01

    @classmethod
    def of(
        cls,
        board: Board | None,
        seed: int | None = None,
        pieces: str | None = None,
        one_sided: bool = False,
        fixed: bool = False,
        gaps: bool = False,
        size: int | None = None,
        squares: str | None = None,
    ) -> "Laying | None":
        """None unless the tiles, or the board, are too large for a run."""
        try:
            kit = kit_for(board or "", pieces, one_sided, fixed, gaps, size)
            size = kit.largest if kit.largest in LARGE_SIZES else size
            given = read_board(board, size, squares=squares, large=True)
        except InputError:
            return None
        has_tiles = given.loose < given.squares
        if given.size not in LARGE_SIZES:
            return cls(given, None) if has_tiles and given.squares > MAX_SQUARES else None
        kit = kit_for(given, pieces, one_sided, fixed, kit.gaps or (has_tiles and not pieces))
        with suppress(*[InputError] * (has_tiles and not pieces)):
            solver = Solver(given, kit)
            if solver.obstacle:
                raise InputError(f"The pieces cannot be placed: {solver.obstacle}.")
            return cls(given, solver if any(each.least for each in solver.pieces) else None, seed)
        return cls(given, None)

    @property
    def wanted(self) -> int:
        return self.layer.wanted if self.layer else 0

    @property
    def is_done(self) -> bool:
        return not self.layer or self.layer.is_done

    def again(self) -> "Laying":
        return Laying(self.board, self._solver)

    def result(self) -> Packing | Tiling:
        return Packing(self.board, tuple(self.layer.pieces())) if self.layer else self.board

    def advance(self, seconds: float | None = None) -> Progress:
        """By default for so long that choosing colours takes only a small part of the time."""
        deadline = time.perf_counter() + (
            8 * self._painting_seconds if seconds is None else seconds
        )
        while self.layer and not self.is_done and time.perf_counter() < deadline:
            self.layer.advance()
        return self.progress()

    def progress(self) -> Progress:
        finished = self.result().picture() if self.is_done else None
        if not self.layer:
            return Progress(0, np.zeros(0, int), np.zeros(0, int), finished)
        started, grid, board = time.perf_counter(), self.layer.grid(), self.board
        is_given, is_outside = board.size_grid > 1, board.grid == OUTSIDE
        regions = np.where(is_given, board.grid + self.wanted + grid.size, grid)
        colours = np.where(is_outside, OUTSIDE, colour_numbers(regions, regions)).astype(np.int8)
        numbers = np.where(is_given | is_outside, -2 - board.grid - grid.size, grid)
        numbers[(regions < 0) & ~is_outside] = grid.size
        self._painting_seconds = time.perf_counter() - started
        return Progress(self.layer.laid, numbers, colours, finished)
