"""Which column of a piece file holds which side."""

import logging
from collections import Counter
from collections.abc import Sequence

from automata.support.errors import InputError
from edgematch.edges.board import Board
from edgematch.edges.pieces import BORDER, Piece, count_sides
from edgematch.grid import SIDES

Order = tuple[int, ...]
"""The columns of the bottom, left, top and right sides."""

OUR_ORDER: Order = (0, 1, 2, 3)
# Turning or mirroring every piece gives the same puzzle, so only two other orders differ.
_OTHER_ORDERS: dict[Order, str] = {
    (1, 2, 0, 3): "north, south, west, east",
    (3, 1, 0, 2): "north, west, east, south",
}
_SIDE_NAMES = [
    "bottom left top right",
    "south west north east",
    "down left up right",
    "s w n e",
    "b l t r",
    "d l u r",
]


def reordered(pieces: Sequence[Piece], order: Order) -> tuple[Piece, ...]:
    return tuple(tuple(piece[column] for column in order) for piece in pieces)


def named_order(titles: list[list[str]]) -> Order | None:
    """As a header gives it."""
    for title in reversed(titles):
        words = dict.fromkeys(word.lower() for word in title)
        for names in map(str.split, _SIDE_NAMES):
            if len(columns := [word for word in words if word in names]) == len(SIDES):
                return tuple(map(columns.index, names))
    return None


def evident_order(board: Board, source: str) -> Order:
    """Ours, unless the borders show that another is meant."""
    sense = {order: _sense(reordered(board.pieces, order)) for order in (OUR_ORDER, *_OTHER_ORDERS)}
    best = [order for order in sense if sense[order] == max(sense.values())]
    has_spares = len(board.pieces) > board.rows * board.cols
    is_plausible = sense[OUR_ORDER] and (has_spares or len(best) > 1)
    if is_plausible or (best[0] == OUR_ORDER and (sense[OUR_ORDER] or has_spares)):
        return OUR_ORDER
    if len(best) > 1:
        raise InputError(
            f"A piece of {source} has borders on opposite sides, so its columns cannot be bottom, "
            "left, top and right; name them in a header such as north,south,west,east."
        )
    logging.getLogger("pentomata").warning(
        "The columns of %s are read as %s: only then do its borders make a frame.",
        source,
        _OTHER_ORDERS[best[0]],
    )
    return best[0]


def _sense(pieces: Sequence[Piece]) -> int:
    """0 if borders lie opposite each other, 2 if the rim has colours of its own that pair up."""
    if any(piece[side] == piece[side + 2] == BORDER for piece in pieces for side in (0, 1)):
        return 0
    before, after = (
        Counter(piece[side - step] for piece in pieces for side in SIDES if piece[side] == BORDER)
        for step in (1, 3)
    )
    frame, inner = count_sides(pieces)
    return 2 if before == after and frame.keys().isdisjoint(inner) else 1
