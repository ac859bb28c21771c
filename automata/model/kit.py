"""Which pieces are wanted on a board, how many of each, and how they may lie."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from automata.model.arrangement import Arrangement
from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.support.words import count_of
from automata.tables.limits import SET_NAMES
from automata.tables.polyominoes import Motion as Motion, least_orientations, squares_of
from automata.tables.shapes import Squares, normalised, orientations, shape_name, shapes

ANY = 10**9
"""More copies than any board holds."""


@dataclass(frozen=True, order=True, slots=True)
class Piece:
    """A piece in the least of its orientations, and how many copies of it are to be placed."""

    squares: Squares
    least: int
    most: int
    motion: Motion = "flip"

    @classmethod
    def of(cls, squares: Squares, least: int, most: int, motion: Motion = "flip") -> Piece:
        """From any of its orientations."""
        return cls(_ways(normalised(squares), motion)[0], least, most, motion)

    @property
    def size(self) -> int:
        return len(self.squares)

    @property
    def orientations(self) -> tuple[Squares, ...]:
        return _ways(self.squares, self.motion)

    @property
    def name(self) -> str:
        """As in a list of pieces. A prime marks a one-sided piece of the other hand."""
        if self.size not in SET_NAMES:
            return "O1" if self.size == 1 else f"a piece of {self.size} squares"
        name = shape_name(self.squares)
        is_mirrored = self.motion == "turn" and shapes(self.size)[name] not in self.orientations
        return name + str(self.size) * (self.size < 5) + "'" * is_mirrored

    def without(self, copies: int) -> Piece:
        least, most = max(self.least - copies, 0), max(self.most - copies, 0)
        return Piece(self.squares, least, most, self.motion)


class Faults(NamedTuple):
    missing: dict[Piece, int]
    """With the copies that each lacks."""
    surplus: dict[Piece, int]
    """With all the copies that each has."""
    foreign: dict[Piece, int]
    uncovered: int
    """Squares that may not be."""


@dataclass(frozen=True)
class Kit:
    """Runs, the solver and the window all ask this what the goal is.

    A user's list may or may not mean to include the tiles that are on a board: `left_for` decides,
    and `on` settles it for good.
    """

    sets: tuple[Piece, ...] = ()
    """The pieces that were asked for as whole sets."""
    singles: tuple[Piece, ...] = ()
    motion: Motion = "flip"
    gaps: bool = False
    """Whether squares may stay uncovered."""
    is_default: bool = False
    """If so, a board that is too small for the set takes any of its pieces."""
    is_settled: bool = False
    """If so, the counts include the tiles that are on a board."""

    text: str = field(default="", compare=False)
    """The list as it was written, such as `pentominoes,O4`."""
    largest_is_drawn: bool = field(default=False, compare=False)
    """Whether no name stands for a piece of the largest size."""
    letters: Mapping[Squares, str] = field(default_factory=dict, compare=False)
    """By orientation: the marks with which files draw that piece."""
    namesakes: tuple[Kit, ...] = field(default=(), compare=False, repr=False)
    """What the list may have been meant to say."""
    remarks: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """What was read from each file."""

    @staticmethod
    @cache
    def proper(size: int, tiles: int) -> Kit:
        """The kit whose packings are the proper tilings of a board of this many tiles."""
        quota, spare = divmod(tiles, len(shapes(size)))
        every = (Piece.of(shape, quota, quota + (spare > 0)) for shape in shapes(size).values())
        return Kit(tuple(every), is_settled=True, text=SET_NAMES[size])

    @cached_property
    def pieces(self) -> list[Piece]:
        return merged(self.sets + self.singles)

    @property
    def largest(self) -> int:
        return max(piece.size for piece in self.pieces)

    def __str__(self) -> str:
        """Such as `one-sided pentominoes, O4`."""
        manner = {"flip": "", "turn": "one-sided ", "slide": "fixed "}[self.motion]
        return manner + self.text.replace(",", ", ")

    def asks_for_proper(self, board: Tiling) -> bool:
        """Whether its packings are just the proper tilings, so that duplicates measure progress."""
        proper = Kit.proper(board.size, board.squares // board.size)
        return self is proper or (
            board.squares % board.size == 0 and set(self.on(board).pieces) == set(proper.pieces)
        )

    def on(self, board: Tiling) -> Kit:
        """The kit of a run that starts here: what is left to place, and what is in place."""
        left = self.left_for(board)
        pieces = (
            replace(piece, least=piece.least + there, most=piece.most + there)
            for piece, there in zip(left, copies_on(board, left), strict=True)
        )
        return replace(self, sets=(), singles=tuple(pieces), is_default=False, is_settled=True)

    def faults_on(self, board: Arrangement) -> Faults:
        """How a position differs from a solution. Loose squares serve as single ones."""
        there = tiles_on(board, self.motion)
        missing, surplus, spare = {}, {}, board.loose
        for piece in self.pieces:
            copies = there.pop(piece.squares, 0) if piece.size > 1 else min(spare, piece.most)
            spare -= copies * (piece.size == 1)
            if copies < piece.least:
                missing[piece] = piece.least - copies
            elif copies > piece.most:
                surplus[piece] = copies
        foreign = {Piece(squares, 0, 0, self.motion): copies for squares, copies in there.items()}
        return Faults(missing, surplus, foreign, 0 if self.gaps else spare)

    def is_placed_on(self, board: Arrangement) -> bool:
        """Whether a position is a solution. Tiles that are not of the kit count as the board's."""
        faults = self.faults_on(board)
        return not (faults.missing or faults.surplus or faults.uncovered)

    def left_for(self, board: Tiling) -> list[Piece]:
        """A set loses the tiles that are on the board, unless it fills the rest as it is.

        Other pieces lose them only if that is what makes the areas agree.
        """
        if self.is_settled:
            return without_tiles(self.pieces, board)
        sets, whole = merged(self.sets), self.pieces
        if self.is_default and board.squares < required_area(sets):
            whole = sets = [replace(piece, least=0) for piece in sets]
        if board.squares == board.loose or board.loose == required_area(whole):
            return whole
        usual = merged([*without_tiles(sets, board), *self.singles])
        choices = usual, without_tiles(whole, board)
        return next((each for each in choices if _add_up(each, board, self.gaps)), usual)

    def to_choose_from(self, board: Tiling) -> list[Piece]:
        """For covering the most. Counts that leave no choice, or cannot fit, are upper limits."""
        pieces = self.pieces
        if board.loose != required_area(pieces):
            pieces = without_tiles(pieces, board)
        if required_area(pieces) > board.loose or all(each.least == each.most for each in pieces):
            return [replace(piece, least=0) for piece in pieces]
        return pieces

    def check(self, board: Tiling) -> None:
        """Refuse a board that the pieces cannot add up to, with whatever may show the slip."""
        if _add_up(left := self.left_for(board), board, self.gaps):
            return
        clauses = [_mismatch(left, board)]
        if self.singles and (rest := without_tiles(self.pieces, board)) != self.pieces:
            clauses += [f"without those that are on the board they cover {required_area(rest):,}"]
        clauses += [
            f"a letter alone is a pentomino, and the areas agree with {other.text}"
            for other in self.namesakes
            if _add_up(other.left_for(board), board, self.gaps)
        ][:1]
        raise InputError(f"{'; '.join([*clauses, *self.remarks])}.")


def any_tiles(size: int) -> list[Piece]:
    """The pieces whose packings are all the tilings of a board."""
    return [Piece.of(shape, 0, ANY) for shape in shapes(size).values()]


def required_area(pieces: Iterable[Piece]) -> int:
    return sum(piece.least * piece.size for piece in pieces)


def coverable_areas(pieces: Iterable[Piece], largest: int) -> int:
    """A bit for each area, up to `largest`, that some choice of the pieces adds up to."""
    required, optional = 0, Counter[int]()
    for piece in pieces:
        required += piece.least * piece.size
        optional[piece.size] += piece.most - piece.least
    areas = 1 << min(required, largest + 1)
    for size, copies in optional.items():
        areas = spread(areas, size, min(copies, largest // size))
    return areas & (2 << largest) - 1


def spread(bits: int, step: int, times: int) -> int:
    """The bits together with their shifts by 1 to `times` steps."""
    stride = 1
    while times:
        stride = min(stride, times)
        bits, times, stride = bits | bits << stride * step, times - stride, 2 * stride
    return bits


def tiles_on(board: Arrangement, motion: Motion) -> Counter[Squares]:
    """By least orientation. A single square is no tile here, since it looks like a loose one."""
    tiles = Counter[Squares]()
    for size in np.unique(board.size_grid[board.size_grid > 1]).tolist():
        tiles.update(squares_of(least_orientations(board.tiles_of_size(size)[1], motion)))
    return tiles


def copies_on(board: Arrangement, pieces: list[Piece]) -> list[int]:
    """How many tiles of the board each piece accounts for."""
    there = {motion: tiles_on(board, motion) for motion in {piece.motion for piece in pieces}}
    return [there[piece.motion][piece.squares] for piece in pieces]


def without_tiles(pieces: list[Piece], board: Arrangement) -> list[Piece]:
    return list(map(Piece.without, pieces, copies_on(board, pieces)))


def merged(pieces: Iterable[Piece]) -> list[Piece]:
    """Pieces that can lie in the same ways are copies of one piece."""
    by_kind: dict[Squares, Piece] = {}
    for piece in pieces:
        if known := by_kind.get(piece.squares):
            least, most = known.least + piece.least, min(known.most + piece.most, ANY)
            by_kind[piece.squares] = replace(piece, least=least, most=most)
        else:
            by_kind[piece.squares] = piece
    return list(by_kind.values())


def _add_up(pieces: list[Piece], board: Tiling, gaps: bool) -> bool:
    return coverable_areas(pieces, board.loose) >> (0 if gaps else board.loose) != 0


def _mismatch(pieces: list[Piece], board: Tiling) -> str:
    loose, least = board.loose, required_area(pieces)
    most = sum(piece.most * piece.size for piece in pieces)
    areas = coverable_areas(pieces, loose)
    has = f"The board has {count_of(loose, 'loose square' if loose < board.squares else 'square')}"
    sizes = {piece.size for piece in pieces if piece.most}
    if len(sizes) == 1 and loose % min(sizes):
        has += f", which is not a multiple of {min(sizes)}"
    if least > loose:
        return f"{has}, and the pieces cover {'at least ' * (most > least)}{least:,}"
    if areas == 1 and sizes:
        return f"{has}, and the smallest piece has {min(sizes):,}"
    cover = f"{'at most ' * (most > least)}{areas.bit_length() - 1:,}"
    return f"{has}, and the pieces cover {cover} of them, so they need --gaps"


@lru_cache(maxsize=1 << 13)
def _ways(squares: Squares, motion: Motion) -> tuple[Squares, ...]:
    return (squares,) if motion == "slide" else tuple(orientations(squares, flips=motion == "flip"))
