"""The ways to finish a part-filled board: the solutions that hold all the pieces that are on it.

Each kit here is settled, so its counts include those pieces. Other tiles count as loose squares.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from automata.model.kit import Kit, copies_on
from automata.model.tiling import Tile, Tiling
from automata.support.errors import InputError
from automata.tables.shapes import normalised
from tilepack.api import SetSolver
from tilepack.budget import Budget
from tilepack.solver import Count


def finishes(position: Tiling, kit: Kit, budget: Budget, most: int = 1) -> Iterator[Tiling]:
    """Raises `OutOfBudget` if there may be more than were found."""
    if kit.is_placed_on(position):
        yield position
    elif solver := _solver(position, kit, budget):
        for packing in solver.listing(False, most, False):
            yield solver.position.given.with_tiles(map(Tile, packing.pieces))
        if solver.stopped:
            budget.spend()


def count_finishes(position: Tiling, kit: Kit, budget: Budget) -> Count:
    solver = _solver(position, kit, budget)
    return solver.count() if solver else Count(int(kit.is_placed_on(position)), None)


def nearest_finish(
    position: Tiling, kit: Kit, movable: Sequence[Tile], budget: Budget
) -> Tiling | None:
    """A solution that keeps as many of the first `movable` tiles as can be, and all others."""
    loose = np.zeros(position.grid.shape, bool)
    for tile in None, *reversed(movable):
        if tile:
            loose[tile.squares[0]] = True
        for solution in finishes(position.with_loose(loose), kit, budget):
            return solution
        budget.spend()
    return None


def _solver(position: Tiling, kit: Kit, budget: Budget) -> SetSolver | None:
    """None if no square is free, or if the pieces that are left cannot be the right ones."""
    ways = {way for piece in kit.pieces for way in piece.orientations}
    strays = np.zeros(position.grid.shape, bool)
    for tile in position.tiles:
        strays[tile.squares[0]] = len(tile.squares) > 1 and normalised(tile.squares) not in ways
    board = position.with_loose(strays)
    copies = zip(kit.pieces, copies_on(board, kit.pieces), strict=True)
    if not board.loose or any(there > piece.most for piece, there in copies):
        return None
    try:
        kit.check(board)
    except InputError:
        return None
    return SetSolver(board, kit, size=board.size, jobs=1, budget=budget)
