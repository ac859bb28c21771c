"""A set of pieces, and where some of them lie."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from automata.support.errors import InputError
from edgematch.edges.pieces import BORDER, Piece, relabellings, turned
from edgematch.grid import SIDES, Square, is_inside, joins_of, neighbour, opposite, squares_of

BOARD_SIDES = range(2, 27)  # each row has a letter

_SQUARE_NAME = re.compile(r"([A-Za-z])([0-9]{1,3})")


class Placement(NamedTuple):
    """A piece by its number, from 1, and its quarter turns clockwise."""

    piece: int
    rotation: int

    def turned(self, turns: int) -> "Placement":
        return Placement(self.piece, (self.rotation + turns) % 4)

    def __str__(self) -> str:
        return f"{self.piece}/{self.rotation}"


class Score(NamedTuple):
    """The joins between two placed pieces. Two borders that meet count as neither."""

    matches: int
    mismatches: int


def row_letter(row: int) -> str:
    return chr(ord("A") + row)


def square_name(square: Square) -> str:
    return f"{row_letter(square[0])}{square[1] + 1}"


@dataclass(frozen=True)
class Board:
    """A position. It never changes, so searches and undo histories can keep it."""

    pieces: tuple[Piece, ...]
    rows: int
    cols: int
    placed: Mapping[Square, Placement] = field(default_factory=dict)

    @property
    def size(self) -> str:
        return f"{self.rows}x{self.cols}"

    @property
    def squares(self) -> list[Square]:
        return squares_of(self.rows, self.cols)

    @property
    def joins(self) -> int:
        """The highest score."""
        return 2 * self.rows * self.cols - self.rows - self.cols

    @property
    def is_full(self) -> bool:
        return len(self.placed) == self.rows * self.cols

    def square_named(self, name: str) -> Square:
        parts = _SQUARE_NAME.fullmatch(name) if isinstance(name, str) else None
        square = (ord(parts[1].upper()) - ord("A"), int(parts[2]) - 1) if parts else (-1, -1)
        if not is_inside(square, self.rows, self.cols):
            last = square_name((self.rows - 1, self.cols - 1))
            raise InputError(f"There is no square {name!r}; they run from A1 to {last}.")
        return square

    def with_placed(self, placed: Mapping[Square, Placement]) -> "Board":
        """The same pieces in another position."""
        return replace(self, placed=placed)

    def without(self, square: Square) -> "Board":
        return self.with_placed({at: each for at, each in self.placed.items() if at != square})

    def loose(self) -> list[int]:
        """The numbers of the pieces that are not on the board."""
        used = {placement.piece for placement in self.placed.values()}
        return [number for number in range(1, len(self.pieces) + 1) if number not in used]

    def loose_pieces(self) -> list[Piece]:
        return [self.pieces[number - 1] for number in self.loose()]

    def shown(self, placement: Placement) -> Piece:
        return turned(self.pieces[placement.piece - 1], placement.rotation)

    def is_rim(self, square: Square, side: int) -> bool:
        """Whether this side of a square faces out of the board."""
        return not is_inside(neighbour(square, side), self.rows, self.cols)

    def rim_of(self, square: Square) -> tuple[bool, ...]:
        return tuple(self.is_rim(square, side) for side in SIDES)

    def is_frame_join(self, square: Square, side: int) -> bool:
        """Whether the join on this side links two squares along the rim."""
        return self.is_rim(square, (side + 1) % 4) or self.is_rim(square, (side - 1) % 4)

    def wanted(self, square: Square, side: int) -> int | None:
        """The colour that a piece must show here, if the rim or a neighbour decides it."""
        if self.is_rim(square, side):
            return BORDER
        other = self.placed.get(neighbour(square, side))
        return self.shown(other)[opposite(side)] if other else None

    def suits_rim(self, square: Square, placement: Placement) -> bool:
        """Whether the piece would show the border where the board ends, and nowhere else."""
        return tuple(colour == BORDER for colour in self.shown(placement)) == self.rim_of(square)

    def fits(self, square: Square, placement: Placement) -> bool:
        shown = self.shown(placement)
        matches = all(self.wanted(square, side) in (None, shown[side]) for side in SIDES)
        return matches and self.suits_rim(square, placement)

    def misplaced(self) -> list[Square]:
        """The squares whose pieces do not suit the rim."""
        return [at for at, each in sorted(self.placed.items()) if not self.suits_rim(at, each)]

    def mismatched_joins(self) -> list[tuple[Square, int]]:
        return [join for join, (one, other) in self._meetings().items() if one != other]

    def score(self) -> Score:
        meetings = self._meetings().values()
        matches = sum(one == other != BORDER for one, other in meetings)
        return Score(matches, sum(one != other for one, other in meetings))

    def symmetry_factor(self) -> int:
        turns_of_board = 1 if self.placed else 4 if self.rows == self.cols else 2
        return relabellings(self.loose_pieces()) * turns_of_board

    def _meetings(self) -> dict[tuple[Square, int], tuple[int, int | None]]:
        """The two colours of each join between placed pieces."""
        return {
            (square, side): (self.shown(self.placed[square])[side], self.wanted(square, side))
            for square, side in joins_of(self.rows, self.cols)
            if square in self.placed and neighbour(square, side) in self.placed
        }


def placement_problem(board: Board, placement: Placement) -> str | None:
    """Why this cannot be added to the board, whatever the square."""
    if not 1 <= placement.piece <= len(board.pieces):
        return f"the pieces are numbered from 1 to {len(board.pieces)}"
    if not 0 <= placement.rotation <= 3:
        return "a rotation is 0, 1, 2 or 3"
    for square, other in board.placed.items():
        if other.piece == placement.piece:
            return f"piece {placement.piece} is already on {square_name(square)}"
    return None
