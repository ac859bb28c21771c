"""From rows of marks to a tiling: what is board, what is loose, and where the tiles are."""

import re
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from automata.model.regions import connected_regions, place_name
from automata.model.tiling import OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.support.shells import quoted_here
from automata.support.words import count_of
from automata.tables.limits import LARGE_SIZES
from automata.tables.shapes import Square, shape_name, shapes
from automata.text.limits import check_squares
from automata.text.notes import Notes, some_of
from automata.text.rulers import Row
from automata.text.spelling import EMPTY_CELL
from automata.text.splitting import only_split
from automata.text.titles import is_lettered_by_us

HOLE_MARKS = {*"-*_~@█■░▒▓", "-1", EMPTY_CELL}
"""Among letters, numbers or dots, these stand for holes."""
BLANK_MARKS = {"0", *HOLE_MARKS}
"""People draw empty squares with these too."""

LABEL = re.compile(r".|[A-Za-z]?\d+|tile .*")
_MANY_TILES = 20

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int64]


class Marks:
    """A picture as a grid of numbers, one for each different mark."""

    def __init__(self, rows: list[Row], wrap: str = "none") -> None:
        numbers = {" ": 0}
        self.grid = np.zeros((len(rows), max(map(len, rows))), np.int32)
        for index, row in enumerate(rows):
            for mark in dict.fromkeys(row):
                numbers.setdefault(mark, len(numbers))
            self.grid[index, : len(row)] = list(map(numbers.__getitem__, row))
        self.names, self._numbers, self._rows, self._wrap = list(numbers), numbers, rows, wrap
        self._counts = np.bincount(self.grid.ravel(), minlength=len(numbers))
        self.notes = Notes()
        """What the last call of `tiling` assumed."""

    def where(self, *marks: str) -> Mask:
        return np.isin(self.grid, [self._numbers[mark] for mark in marks if mark in self._numbers])

    def count(self, mark: str) -> int:
        return int(self._counts[self._numbers[mark]]) if mark in self._numbers else 0

    def tile_areas(self) -> Numbers:
        """For each square, the area of its region of one mark, or 0 if that is no tile's mark."""
        return _areas(self._regions(~self.where(" ", "#", "."), self._wrap))

    def large_size(self) -> int | None:
        """The size of the tiles, if many of them show that it is one of a large set."""
        squares = np.bincount(self.tile_areas().ravel(), minlength=2)
        size = int(squares[1:].argmax()) + 1
        return size if size in LARGE_SIZES and squares[size] >= _MANY_TILES * size else None

    def empty_mark(self) -> str | None:
        """The mark of the board, if the picture shows an empty one."""
        marks = self.names[1:]
        if sorted(marks) == ["0", "1"]:
            return "1"
        is_plain = len(marks) == 1 and (marks[0] in HOLE_MARKS or len(marks[0]) == 1)
        return marks[0] if is_plain and not marks[0].isupper() else None

    def tiling(self, size: int, squares: str | None = None) -> Tiling:
        """`squares` is the mark of the loose squares, if that is no dot."""
        self.notes = []
        if squares:
            loose, named = self.where(squares), self.where(*self._placed_among(squares, size))
        elif squares := self.empty_mark():
            loose, named = self.where(squares), self.where()
        else:
            loose, named = self.where("."), ~self.where(" ", "#", ".", *self._holes(size))
        if not (loose if squares else loose | named).any():
            raise InputError(f"The picture has no square marked {squares!r}.")
        check_squares(int((loose | named).sum()))
        if not named.any():
            return Tiling.empty(loose, size, self._wrap)
        own_numbers = np.arange(self.grid.size).reshape(self.grid.shape)
        tiling = Tiling(
            np.where(loose, own_numbers, self._tiles(named, size)), size, wrap=self._wrap
        )
        self._check_lone_marks(tiling.size_grid == 1, named)
        self._note_doubts(tiling, named)
        return tiling

    def _regions(self, named: Mask, wrap: str) -> Numbers:
        return connected_regions(np.where(named, self.grid, OUTSIDE), wrap)

    def _tiles(self, named: Mask, size: int) -> Numbers:
        """Marks meet across a seam only if they make a tile, since the picture may be flat."""
        regions = self._regions(named, self._wrap)
        oversized = _areas(regions) > size
        if self._wrap != "none":
            flat = self._regions(named, "none")
            regions = np.where(oversized, flat, regions)
            oversized &= _areas(flat) != size
        members: dict[int, list[Square]] = {}
        for row, col in np.argwhere(oversized).tolist():
            members.setdefault(int(regions[row, col]), []).append((row, col))
        for region in members.values():
            mark = self.names[self.grid[region[0]]]
            if len(region) < size:
                raise InputError(
                    f"The {mark[:20]} region at {place_name(*region[0])} is larger than a tile, "
                    "with its part across the seam; give its tiles different marks."
                )
            for tile in only_split(region, mark, size):
                for square in tile:
                    regions[square] = tile[0][0] * regions.shape[1] + tile[0][1]
        return regions

    def _holes(self, size: int) -> list[str]:
        doubtful = [mark for mark in self.names if mark in HOLE_MARKS]
        tiles = set(self.names) - HOLE_MARKS - set(" #.") if doubtful else set()
        has_dots = "." in self.names
        if not (doubtful and (tiles or has_dots) and all(mark[0].isalnum() for mark in tiles)):
            return []
        areas, holes = self.tile_areas(), []
        for mark in doubtful:
            own = areas[self.where(mark)]
            if len(mark) > 1:  # -1 and null never name a tile
                is_hole = bool(tiles) or own.max() <= size
            elif not tiles:  # a large region among dots may be the board
                is_hole = own.max() <= size and own.min() < size
            elif size >= 4 and len(tiles) == len(shapes(size)):  # no piece is left to go there
                is_hole = True
            else:
                is_hole = (own != size).any() if has_dots else (own % size).any()
            if is_hole:
                holes.append(mark)
                squares = count_of(self.count(mark), "square")
                self.notes.append(
                    f"Read {mark!r} as a hole ({squares}); if it is an empty square, add "
                    f"--squares {quoted_here(mark)}."
                )
        return holes

    def _placed_among(self, squares: str, size: int) -> list[str]:
        """The marks of placed tiles. Any other is outside the board."""
        others = [mark for mark in self.names[1:] if mark != squares and mark[0].isalnum()]
        if not others or (squares.isupper() and self.count(squares) <= size):  # one tile, cut out
            return []
        areas = self.tile_areas()
        unfit = set(self.grid[(areas < 2) | (areas > size)].tolist())
        placed = [mark for mark in others if self._numbers[mark] not in unfit]
        if len(placed) == 1 and not self._is_surely_a_tile(placed[0], areas, size):
            placed = []
        for mark in set(others) & set(shapes(size)) - set(placed):
            if areas[self.where(mark)].min() >= size and areas[self.where(mark)].max() > size:
                with suppress(InputError):
                    self._tiles(self.where(mark), size)
                    placed += [mark] * bool(placed)
        if holes := sorted(set(others) - set(placed) - {"0", "1"}):
            self.notes.append(f"Read {some_of(holes)} as outside the board.")
        return placed

    def _is_surely_a_tile(self, mark: str, areas: Numbers, size: int) -> bool:
        """With no other tile around, a mark that people draw holes with is taken for that."""
        if (areas[self.where(mark)] != size).any() or mark in ("0", "1", "x", "o"):
            return False
        squares = [(row, col) for row, col in np.argwhere(self.where(mark)).tolist()]
        is_one = len(squares) == size and self._wrap == "none"
        return mark not in ("X", "O") or (is_one and shape_name(squares) == mark)

    def _check_lone_marks(self, alone: Mask, named: Mask) -> None:
        """A mark on its own is a tile of one square, but more likely a word or a slip."""
        lone = np.argwhere(alone & named).tolist()
        if len(lone) >= max(named.sum() / 2, 4) and not is_lettered_by_us(self._rows):
            raise InputError("The picture looks like words, not like tiles.")
        for row, col in lone:
            mark = self.names[self.grid[row, col]]
            doubt = f"{mark[:20]!r} at {place_name(row, col)}"
            if not LABEL.fullmatch(mark):
                raise InputError(f"{doubt} is not the mark of a tile.")
        if lone:
            more = f", like {count_of(len(lone) - 1, 'other mark')}" * (len(lone) > 1)
            self.notes.append(f"{doubt} stands alone, so it is read as loose{more}.")

    def _note_doubts(self, tiling: Tiling, named: Mask) -> None:
        if not self.grid.any(axis=0).all():
            self.notes.append("Read the parts that stand side by side as one board.")
        # These marks are more often meant as holes or as empty squares.
        for mark in sorted({"X", *BLANK_MARKS}.intersection(self.names)):
            areas = tiling.size_grid[self.where(mark) & named]
            is_odd = mark in HOLE_MARKS or (areas < tiling.size).any()
            if (
                is_odd
                and (areas > 1).any()
                and any(map(str.isalnum, self.names)) | ("." in self.names)
            ):
                self.notes.append(
                    f"Read {mark!r} as a tile; draw holes as # and empty squares as dots."
                )


def _areas(regions: Numbers) -> Numbers:
    areas = np.bincount(regions[regions != OUTSIDE], minlength=regions.size)
    return np.where(regions == OUTSIDE, 0, areas[regions])
