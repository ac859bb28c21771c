"""Tiles of one shape that touch, and so show as one region of that shape's letter."""

from collections.abc import Iterator

from automata.model.regions import place_name
from automata.support.errors import InputError
from automata.tables.shapes import Square, Squares, orientations, parse_shapes, shapes

_SPLIT_TRIES = 100_000


def only_split(region: list[Square], mark: str, size: int) -> list[Squares]:
    name = f"The {mark[:20]} region at {place_name(*region[0])}"
    try:
        (shape,) = parse_shapes(mark, size)
    except ValueError:
        raise InputError(f"{name} has {len(region):,} squares, but a tile has {size}.") from None
    splits = _splits(region, shapes(size)[shape], name)
    first = next(splits, None) if len(region) % size == 0 else None
    if first is None:
        raise InputError(
            f"{name} has {len(region):,} squares and does not split into {shape} tiles."
        )
    if next(splits, None):
        raise InputError(f"{name} splits in more than one way; give its tiles different marks.")
    return first


def _splits(region: list[Square], shape: Squares, name: str) -> Iterator[list[Squares]]:
    """Backtracking with a stack of its own, since a region can be deeper than Python's."""
    uncovered, ways = set(region), orientations(shape)
    laid: list[tuple[int, int, Squares]] = []
    position = way = 0
    for _ in range(_SPLIT_TRIES + 4 * len(region)):
        while position < len(region) and region[position] not in uncovered:
            position += 1
        if position < len(region) and way < len(ways):
            top, left = region[position]
            tile = tuple((top + row, left + col - ways[way][0][1]) for row, col in ways[way])
            way += 1
            if uncovered.issuperset(tile):
                uncovered.difference_update(tile)
                laid.append((position, way, tile))
                way = 0
            continue
        if not uncovered:
            yield [tile for _, _, tile in laid]
        if not laid:
            return
        position, way, tile = laid.pop()
        uncovered.update(tile)
    raise InputError(f"{name} is too large to split; give its tiles different marks.")
