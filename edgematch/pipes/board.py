"""Tiles, and a grid with its loose tiles."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from edgematch.grid import Square, squares_of

Tile = int
"""A bit for each side that has a pipe, in the order of `SIDES`."""

BOARD_SIDES = range(2, 51)
BLANK = "▒"
TILES: dict[str, Tile] = {
    "═": 0b1010,
    "║": 0b0101,
    "╔": 0b1001,
    "╗": 0b0011,
    "╚": 0b1100,
    "╝": 0b0110,
    "╠": 0b1101,
    "╣": 0b0111,
    "╦": 0b1011,
    "╩": 0b1110,
    "╬": 0b1111,
}
MARKS = {tile: mark for mark, tile in TILES.items()}


def has_pipe(tile: Tile, side: int) -> bool:
    return bool(tile >> side & 1)


@dataclass(frozen=True)
class Board:
    """There are just as many loose tiles as blanks."""

    rows: int
    cols: int
    placed: Mapping[Square, Tile]
    loose: Counter[Tile]

    @property
    def squares(self) -> list[Square]:
        return squares_of(self.rows, self.cols)

    @property
    def blanks(self) -> list[Square]:
        return [square for square in self.squares if square not in self.placed]

    def lines(self) -> list[str]:
        marks = {square: MARKS[tile] for square, tile in self.placed.items()}
        return [
            "".join(marks.get((row, col), BLANK) for col in range(self.cols))
            for row in range(self.rows)
        ]

    def loose_marks(self) -> str:
        return "".join(mark * self.loose[tile] for mark, tile in TILES.items())

    def keeping(self, clues: Iterable[Square]) -> "Board":
        """With the tiles of all other squares lifted."""
        placed = {square: self.placed[square] for square in clues}
        lifted = Counter(tile for square, tile in self.placed.items() if square not in placed)
        return Board(self.rows, self.cols, placed, self.loose + lifted)
