"""Drawing a board: changing its squares, and how far it is from suiting its kit."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from automata.model.position import Position, squares_under
from automata.model.tiling import MAX_SQUARES, OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.support.words import count_of
from automata.tables.shapes import Square
from tilepack.fit.masks import beyond
from tilepack.fit.mending import mending_squares, squares_lacking
from tilepack.puzzle.numbering import MAX_AREA
from viewer.story.setup import Setup


class Verdict(NamedTuple):
    """The squares are those of which some should go, and those where they should come instead."""

    words: str
    is_good: bool = False
    remove: Collection[Square] = ()
    add: Collection[Square] = ()


def verdict_on(setup: Setup) -> Verdict:
    """First the area, then the colouring, then the holes. None of them proves a solution."""
    free, kit = np.pad(setup.board.grid != OUTSIDE, 1), setup.whole_kit
    what = (
        "this set" if len({each.size for each in kit.sets}) == 1 and not kit.singles else "this kit"
    )
    lacking = squares_lacking(free, kit.pieces)
    if lacking > 0:
        return Verdict(f"{count_of(lacking, 'more square')} for {what}.")
    if lacking < 0 and not kit.gaps:
        return Verdict(f"{count_of(-lacking, 'square')} too many for {what}.")
    is_checked = free.size <= 2 * MAX_AREA and setup.board.wrap == "none" and not kit.gaps
    if mending := is_checked and mending_squares(free, kit.pieces):
        words = (
            "The area is right, but not the chessboard colouring: move "
            f"{count_of(mending.moves, 'square')} from a minus to a plus."
        )
        remove, add = ([(r - 1, c - 1) for r, c in squares_under(x)] for x in mending[:2])
        return Verdict(words, False, remove, add)
    if setup.obstacle:
        return Verdict(f"The area is right, but {setup.obstacle}.")
    return Verdict(f"The area and the colouring are right for {what}.", True)


def enclosed(position: Position) -> list[Square]:
    """The empty places that the board's squares wall in."""
    return squares_under((position.roles == 0) & ~beyond(position.roles > 0))


def with_squares(
    tiling: Tiling, squares: Collection[Square], present: bool
) -> tuple[Tiling, Square]:
    """Add squares, even beyond the board's edges, or erase them and dissolve their tiles.

    Returns the new board, and where its top left corner lies on the old one.
    """
    places = np.array(list(squares))
    before = np.maximum(-places.min(axis=0), 0)
    after = np.maximum(places.max(axis=0) + 1 - tiling.grid.shape, 0)
    padding = np.transpose([before, after])
    labels = np.pad(tiling.grid, padding, constant_values=OUTSIDE)
    touched = np.zeros(labels.shape, bool)
    touched[tuple((places + before).T)] = True
    padded = Tiling(labels, tiling.size, np.pad(tiling.frozen_grid, padding))
    if present:
        unused = labels.size + np.arange(labels.size).reshape(labels.shape)
        labels = np.where(touched & (labels == OUTSIDE), unused, padded.grid)
    else:
        padded = padded.with_loose(touched)
        labels = np.where(touched, OUTSIDE, padded.grid)
    rows, cols = np.nonzero(labels != OUTSIDE)
    if len(rows) == 0:
        raise InputError("A board needs at least one square.")
    box = slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1)
    if labels[box].size > MAX_SQUARES:
        raise InputError(f"A board can have at most {MAX_SQUARES:,} squares.")
    board = Tiling(labels[box], tiling.size, padded.frozen_grid[box], tiling.wrap)
    if tiling.wrap != "none" and (padding.any() or board.grid.shape != tiling.grid.shape):
        board = board.with_loose(board.grid != OUTSIDE)  # the seams have moved
    return board, (int(rows.min() - before[0]), int(cols.min() - before[1]))
