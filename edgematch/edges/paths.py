"""The order in which a search fills the squares, and the mismatches that it may make on the way."""

import re
from collections.abc import Callable, Iterable
from numbers import Integral

from automata.support.errors import InputError
from edgematch.edges.board import Board, square_name
from edgematch.grid import Square

GivenPath = str | Iterable[str]
Slips = str | Iterable[int]

_LISTED = re.compile(r"[^\s,;]+")


def _rowscan(board: Board) -> list[Square]:
    return sorted(board.squares, key=lambda square: (-square[0], square[1]))


def _colscan(board: Board) -> list[Square]:
    return sorted(board.squares, key=lambda square: (square[1], -square[0]))


def _spiral_in(board: Board) -> list[Square]:
    left = [[(row, col) for col in range(board.cols)] for row in range(board.rows)]
    path: list[Square] = []
    while left:  # peel off the top row, and turn the rest anticlockwise
        path += left[0]
        left = [list(column) for column in zip(*left[1:], strict=True)][::-1]
    return path


NAMED_PATHS: dict[str, Callable[[Board], list[Square]]] = {
    "rowscan": _rowscan,
    "colscan": _colscan,
    "spiral_in": _spiral_in,
}


def short_scan(board: Board) -> str:
    """Short lines meet their constraints soonest."""
    return "rowscan" if board.cols <= board.rows else "colscan"


def trace_path(board: Board, path: GivenPath) -> list[Square]:
    """Every square once: first those with a piece, then the others as the path visits them."""
    if isinstance(path, str) and path in NAMED_PATHS:
        squares = NAMED_PATHS[path](board)
    else:
        squares = _listed_squares(board, _LISTED.findall(path) if isinstance(path, str) else path)
    return sorted(board.placed) + [square for square in squares if square not in board.placed]


def _listed_squares(board: Board, names: Iterable[str]) -> list[Square]:
    squares: list[Square] = []
    for name in names:
        if not squares and not re.search(r"\d", str(name)):
            raise InputError(
                f"There is no path {name!r}; choose {', '.join(NAMED_PATHS)}, or list squares."
            )
        if (square := board.square_named(name)) in squares:
            raise InputError(f"The path visits {square_name(square)} twice.")
        squares.append(square)
    if missed := set(board.squares).difference(squares, board.placed):
        others = f" and {len(missed) - 1} more" if len(missed) > 1 else ""
        raise InputError(f"The path misses the empty square {square_name(min(missed))}{others}.")
    return squares


def allowances(board: Board, slips: Slips) -> list[int]:
    """How many inner joins may be mismatched once 1, 2, 3... pieces lie on the board."""
    last = board.rows * board.cols
    depths = []
    for slip in _LISTED.findall(slips) if isinstance(slips, str) else slips:
        is_number = isinstance(slip, Integral) or re.fullmatch("[0-9]{1,9}", str(slip))
        if not is_number or not 1 <= int(slip) <= last:
            raise InputError(f"A slip is a depth from 1 to {last}, not {slip!r}.")
        depths.append(int(slip))
    return [min(board.joins, sum(slip <= depth for slip in depths)) for depth in range(1, last + 1)]
