"""A large set as it is laid, and pictures of it. It needs no window."""

import time
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array
from automata.model.tiling import MAX_SQUARES, Tiling
from automata.picture.colouring import colour_numbers
from automata.picture.description import Picture, Style, loose_style
from automata.picture.palette import COLOUR_COUNT, WHITE, mix, nth_colour
from automata.picture.theme import theme
from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.tables.limits import LARGE_SIZES
from automata.text.reading import Board, read_board
from tilepack.api import kit_for
from tilepack.lay.laying import UNCOVERED, Layer
from tilepack.puzzle.packing import Packing
from tilepack.solver import Solver

_LOOSE_KIND = 2 * COLOUR_COUNT


class Progress(NamedTuple):
    laid: int
    regions: Array
    numbers: Array
    """Of the pieces, in the order of laying. Those that were given come long before the first."""
    colours: Array
    finished: Picture | None
    theme: str
    """In which the finished picture is."""

    def picture(self, shown: float, fresh: float) -> Picture:
        """Of the first pieces, the last few of which are lit."""
        kinds = np.where(self.numbers >= shown - fresh, self.colours + COLOUR_COUNT, self.colours)
        kinds[self.numbers >= shown] = _LOOSE_KIND
        colours = [nth_colour(number) for number in range(COLOUR_COUNT)]
        colours += [mix(colour, WHITE, 0.65) for colour in colours]
        styles = dict(enumerate([*map(Style, colours), loose_style()]))
        return Picture(self.regions, styles, kinds=kinds)


class Laying:
    """A board that is finished, or that cannot be, is only shown."""

    def __init__(self, board: Tiling, solver: Solver | None, seed: int | None = None) -> None:
        self.board, self.seed, self._solver = board, checked_seed(seed), solver
        self.layer: Layer | None = None
        if solver:
            self.layer = Layer(solver.position.free, solver.pieces, solver.gaps, self.seed)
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
            given = read_board(board, size, squares=squares, large=True, huge=True)
        except InputError:
            return None
        has_tiles = given.loose < given.squares
        if given.size not in LARGE_SIZES:
            return cls(given, None) if has_tiles and given.squares > MAX_SQUARES else None
        kit = kit_for(given, pieces, one_sided, fixed, kit.gaps or (has_tiles and not pieces))
        try:
            solver = Solver(given, kit)
            if solver.obstacle:
                raise InputError(f"The pieces cannot be placed: {solver.obstacle}.")
        except InputError:
            if pieces or not has_tiles:
                raise
            return cls(given, None)
        return cls(given, solver if any(each.least for each in solver.pieces) else None, seed)

    @property
    def wanted(self) -> int:
        return self.layer.wanted if self.layer else 0

    @property
    def is_done(self) -> bool:
        return not self.layer or self.layer.is_done

    def again(self, seed: int) -> "Laying":
        return Laying(self.board, self._solver, seed)

    def result(self) -> Packing | Tiling:
        return Packing(self.board, tuple(self.layer.pieces())) if self.layer else self.board

    def advance(self) -> Progress:
        """For so long that choosing colours takes only a small part of the time."""
        deadline = time.perf_counter() + 8 * self._painting_seconds
        while self.layer and not self.is_done and time.perf_counter() < deadline:
            self.layer.advance()
        return self.progress()

    def progress(self) -> Progress:
        finished = self.result().picture() if self.is_done else None
        if not self.layer:
            return Progress(
                0, self.board.grid, self.board.grid, self.board.grid, finished, theme.name
            )
        started, grid, board = time.perf_counter(), self.layer.grid(), self.board
        regions = np.where(board.size_grid > 1, board.grid + grid.size, grid)
        colours = colour_numbers(regions, regions).astype(np.int8)
        numbers = np.select([grid == UNCOVERED, grid < 0], [grid.size, -(2**30)], grid)
        regions[grid == UNCOVERED] = 2 * grid.size
        self._painting_seconds = time.perf_counter() - started
        return Progress(
            self.layer.laid, regions, numbers.astype(np.int32), colours, finished, theme.name
        )
