"""What goes on in a field, in rows, columns and tiles, for those who show it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from automata.jit.records import Array, column
from automata.local.field import Field
from automata.model.tiling import Tile
from automata.rules.layout import Layout
from automata.tables.orientations import ROLES_PER_ORIENTATION, places
from automata.tables.shapes import Square, neighbours

TileMaker = Callable[[int, int], Tile]
"""From an anchor and an orientation."""


class Offer(NamedTuple):
    """A bid. `square` is the one that would defect, and `after` holds the tiles of a recut."""

    bidder: Tile
    pair: tuple[Tile, Tile]
    kind: str  # defect, dissolve or recut
    square: Square | None
    after: tuple[Tile, ...]
    wins: bool


def squares_of(field: Field, layout: Layout, anchors: Array) -> tuple[Array, Array]:
    down, right, present = places(int(field.geometry.full_size))
    orientations = field.roles[anchors] // ROLES_PER_ORIENTATION
    tiles, indexes = np.nonzero(present[orientations])
    rows, cols = np.divmod(anchors[tiles].astype(np.int64), layout.width)
    roles = orientations[tiles], indexes
    return layout.surface.fold(rows - layout.wall + down[roles], cols + right[roles])


def offers(field: Field, layout: Layout, tile: TileMaker) -> list[Offer]:
    """After the bids have been made, and before they are settled."""
    found, count, claims = [], field.lane.restless, column(field.marks, "claim")
    bids = zip(
        field.restless[:count].tolist(), np.asarray(field.bids)[:count].tolist(), strict=True
    )
    for bidder, (priority, first, second, leading, trailing, shift) in sorted(bids):
        if not priority:
            continue
        pair = _tile_at(field, tile, first), _tile_at(field, tile, second)
        kind, square = "recut", None
        after: tuple[Tile, ...] = ()
        if leading:
            after = tile(first, leading), tile(_folded(layout, first + shift), trailing)
        else:
            inside = field.geometry.inside[field.roles[first] // ROLES_PER_ORIENTATION, shift]
            square = layout.square(_folded(layout, first + int(inside)))
            kind = "dissolve" if pair[1].shape else "defect"
        wins = bool(claims[first] == claims[second] == priority)
        found.append(Offer(_tile_at(field, tile, bidder), pair, kind, square, after, wins))
    return found


def seen_from(
    field: Field, layout: Layout, tile: TileMaker, square: Square
) -> tuple[list[Square], list[Tile]]:
    own = _tile_on(field, layout, tile, square)
    seen, rim = set(own.squares), set(own.squares)
    for _ in range(min(field.terms.sight, layout.surface.rows + layout.surface.cols)):
        rim = {layout.surface.fold(*each) for place in rim for each in neighbours(place)} - seen
        rim = {(r, c) for r, c in rim if 0 <= r < field.terms.rows and 0 <= c < field.terms.cols}
        seen |= rim
    squares = sorted(each for each in seen - set(own.squares) if field.roles[layout.number(each)])
    tiles = {_tile_on(field, layout, tile, each) for each in squares}
    return squares, sorted(each for each in tiles if own.shape and each.shape == own.shape)


def _tile_at(field: Field, tile: TileMaker, anchor: int) -> Tile:
    return tile(anchor, int(field.roles[anchor]) // ROLES_PER_ORIENTATION)


def _tile_on(field: Field, layout: Layout, tile: TileMaker, square: Square) -> Tile:
    number = layout.number(square)
    anchor = number - int(field.geometry.offset[field.roles[number]])
    return _tile_at(field, tile, _folded(layout, anchor))


def _folded(layout: Layout, number: int) -> int:
    row, col = layout.square(number + layout.wall)
    return layout.number((row, col - layout.wall))
