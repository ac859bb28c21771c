"""Whether tiles agree with the rim and with their neighbours."""

from collections.abc import Iterator

from edgematch.grid import SIDES, Square, is_inside, neighbour, opposite
from edgematch.pipes.board import Board, Tile, has_pipe


def fits(board: Board, square: Square, tile: Tile) -> bool:
    """Whatever lies on the square itself is ignored."""
    return all(_wanted(board, square, side) in (None, has_pipe(tile, side)) for side in SIDES)


def leaks(board: Board) -> Iterator[tuple[Square, int]]:
    """Each square and side on which a pipe leaves the grid, or meets a tile without one."""
    for square, tile in sorted(board.placed.items()):
        for side in SIDES:
            if has_pipe(tile, side) and _wanted(board, square, side) is False:
                yield square, side


def _wanted(board: Board, square: Square, side: int) -> bool | None:
    """Whether there must be a pipe on this side, or None beside a blank."""
    other = neighbour(square, side)
    if other in board.placed:
        return has_pipe(board.placed[other], opposite(side))
    return None if is_inside(other, board.rows, board.cols) else False
