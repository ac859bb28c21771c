"""From rows of marks to a tiling: what is board, what is loose, and where the tiles are."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from automata.model.regions import connected_regions, place_name
from automata.model.tiling import MAX_SQUARES, OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.tables.shapes import Square, Squares, orientations, parse_shapes, shapes
from automata.text.layout import Row

_SPLIT_TRIES = 100_000
_LABEL = re.compile(r".|[A-Za-z]?\d+|tile .*")


class Marks:
    """A picture as a grid of numbers, one for each different mark."""

    def __init__(self, rows: list[Row]) -> None:
        numbers = {" ": 0}
        self.grid = np.zeros((len(rows), max(map(len, rows))), np.int32)
        for index, row in enumerate(rows):
            for mark in dict.fromkeys(row):
                numbers.setdefault(mark, len(numbers))
            self.grid[index, : len(row)] = list(map(numbers.__getitem__, row))
        self.names = list(numbers)
        self.doubt: str | None = None
        """A mark that was read as a loose square."""

    def where(self, *marks: str) -> NDArray[np.bool_]:
        return np.isin(self.grid, [self.names.index(mark) for mark in marks if mark in self.names])

    def tiling(self, size: int, squares: str | None = None) -> Tiling:
        """`squares` is the mark of the board, if the picture is to be read as an empty one."""
        squares = squares or self._mark_of_empty_board()
        on_board = self.where(squares) if squares else ~self.where(" ", "#")
        if not on_board.any():
            raise InputError(f"The picture has no square marked {squares!r}.")
        check_squares(int(on_board.sum()))
        if squares:
            return Tiling.empty(on_board, size)
        own_numbers = np.arange(self.grid.size).reshape(self.grid.shape)
        loose = self.where(".")
        regions = connected_regions(np.where(on_board & ~loose, self.grid, OUTSIDE))
        self._split_oversized(regions, size)
        tiling = Tiling(np.where(loose, own_numbers, regions), size)
        self._check_lone_marks(tiling.size_grid == 1, on_board & ~loose)
        return tiling

    def _check_lone_marks(self, alone: NDArray[np.bool_], named: NDArray[np.bool_]) -> None:
        """A mark on its own is a tile of one square, but more likely a word or a slip."""
        lone = np.argwhere(alone & named).tolist()
        if len(lone) >= max(named.sum() / 2, 4):
            raise InputError("The picture looks like words, not like tiles.")
        for row, col in lone:
            mark = self.names[self.grid[row, col]]
            self.doubt = f"{mark[:20]!r} at {place_name(row, col)}"
            if not _LABEL.fullmatch(mark):
                raise InputError(f"{self.doubt} is not the mark of a tile.")

    def _mark_of_empty_board(self) -> str | None:
        marks = self.names[1:]
        if sorted(marks) == ["0", "1"]:
            return "1"
        return (
            marks[0] if len(marks) == 1 and len(marks[0]) == 1 and not marks[0].isupper() else None
        )

    def _split_oversized(self, regions: NDArray[np.int64], size: int) -> None:
        cols = regions.shape[1]
        areas = np.bincount(regions[regions != OUTSIDE], minlength=regions.size)
        oversized: dict[int, list[Square]] = {}
        for row, col in np.argwhere((regions != OUTSIDE) & (areas[regions] > size)).tolist():
            oversized.setdefault(int(regions[row, col]), []).append((row, col))
        for region in oversized.values():
            mark = self.names[self.grid[region[0]]]
            for tile in _only_split(region, mark, size):
                for square in tile:
                    regions[square] = tile[0][0] * cols + tile[0][1]


def check_squares(squares: int) -> None:
    if squares > MAX_SQUARES:
        raise InputError(f"The board has {squares:,} squares; the limit is {MAX_SQUARES:,}.")


def _only_split(region: list[Square], mark: str, size: int) -> list[Squares]:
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
