"""The compiled search. A set of tiles is a mask, with bit t for tile t."""

from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, count_bits, lowest_bit, unsigned
from automata.jit.records import Array, Flag, Int, Record, Records
from edgematch.grid import SIDES, opposite
from edgematch.pipes.board import MARKS, has_pipe

NO_TILE = 0
OUTSIDE = 16
"""What lies around the grid: a tile without pipes."""


def _partners(neighbour: int, side: int) -> int:
    """The tiles that can have this neighbour on this side."""
    pipe = has_pipe(neighbour, opposite(side))
    return sum(1 << tile for tile in MARKS if neighbour == NO_TILE or has_pipe(tile, side) == pipe)


_PARTNERS = np.array([[_partners(tile, side) for side in SIDES] for tile in range(OUTSIDE + 1)])


class Blank(Record):
    square: Int  # in the grid, which has a ring of `OUTSIDE`
    untried: Int


class Progress(Record):
    is_smart: Flag
    width: Int
    stock: Annotated[Array, np.int64, OUTSIDE]
    in_stock: Int
    depth: Int  # the blanks before this one are filled, in the order of filling
    is_begun: Flag
    is_exhausted: Flag
    nodes: Int
    solutions: Int


@kernel
def explore(
    grid: Array, blanks: Records[Blank], progress: Progress, fuel: int, stop_at_solution: bool
) -> None:
    """Go on until about `fuel` squares have been examined."""
    if not progress.is_begun:
        progress.is_begun = True
        _choose_blank(grid, blanks, progress)
    while fuel > 0:
        blank = blanks[unsigned(progress.depth)]
        _lift(grid, progress, blank.square)
        if blank.untried == 0:
            if progress.depth == 0:
                progress.is_exhausted = True
                return
            progress.depth -= 1
            continue
        _lay(grid, progress, blank.square, lowest_bit(blank.untried))
        blank.untried &= blank.untried - 1
        fuel -= 1
        if progress.depth < len(blanks) - 1:
            progress.depth += 1
            fuel -= _choose_blank(grid, blanks, progress)
        else:
            progress.solutions += 1
            if stop_at_solution:
                return


@inlined
def _choose_blank(grid: Array, blanks: Records[Blank], progress: Progress) -> int:
    """Bring the next blank to the present depth. Returns how many were examined."""
    blank = blanks[unsigned(progress.depth)]
    blank.untried = _options(grid, progress, blank.square)
    examined = 1
    if progress.is_smart:
        chosen = blank
        for index in range(progress.depth + 1, len(blanks)):
            if blank.untried == 0:
                break
            other = blanks[unsigned(index)]
            options = _options(grid, progress, other.square)
            surplus = count_bits(options) - count_bits(blank.untried)
            if surplus < 0 or (surplus == 0 and other.square < chosen.square):
                chosen, blank.untried = other, options
            examined += 1
        blank.square, chosen.square = chosen.square, blank.square
    return examined


@inlined
def _options(grid: Array, progress: Progress, square: int) -> int:
    """The loose tiles that agree with the rim and with every neighbour."""
    return as_int64(
        progress.in_stock
        & _PARTNERS[grid[unsigned(square + progress.width)], 0]
        & _PARTNERS[grid[unsigned(square - 1)], 1]
        & _PARTNERS[grid[unsigned(square - progress.width)], 2]
        & _PARTNERS[grid[unsigned(square + 1)], 3]
    )


@inlined
def _lay(grid: Array, progress: Progress, square: int, tile: int) -> None:
    grid[unsigned(square)] = tile
    progress.stock[unsigned(tile)] -= 1
    progress.in_stock &= ~((progress.stock[unsigned(tile)] == 0) << tile)
    progress.nodes += 1


@inlined
def _lift(grid: Array, progress: Progress, square: int) -> None:
    tile = as_int64(grid[unsigned(square)])
    if tile != NO_TILE:
        grid[unsigned(square)] = NO_TILE
        progress.stock[unsigned(tile)] += 1
        progress.in_stock |= 1 << tile
