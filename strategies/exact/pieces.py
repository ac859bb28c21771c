"""Lists of pieces, such as `pentominoes,O4` or `F=11`."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.support.words import count_of
from automata.tables.limits import LETTERED_SIZES
from automata.tables.shapes import Squares, normalised, orientations, shapes
from strategies.exact.drawings import read_drawn_pieces

ANY = 10**9
"""More copies than any board holds."""

MAX_ORIENTATIONS = 4000

SETS = {"dominoes": 2, "trominoes": 3, "tetrominoes": 4, "pentominoes": 5, "hexominoes": 6}

_COUNT = re.compile(r"(\d{1,8})(?:\s*-\s*(\d{1,8}))?")


@dataclass(frozen=True, order=True)
class Piece:
    """The ways in which a piece may lie, and how many copies of it are to be placed."""

    orientations: tuple[Squares, ...]
    least: int
    most: int

    @property
    def size(self) -> int:
        return len(self.orientations[0])

    def without(self, copies: int) -> "Piece":
        return replace(self, least=max(self.least - copies, 0), most=max(self.most - copies, 0))

    def copies_on(self, board: Tiling) -> int:
        tiles = (tile for tile in board.tiles if len(tile.squares) == self.size > 1)
        return sum(normalised(tile.squares) in self.orientations for tile in tiles)


class PieceList:
    """A list as the user wrote it. What is left to place depends on the board: see `left_for`."""

    def __init__(
        self, text: str | None, one_sided: bool, fixed: bool, default: str = "pentominoes"
    ) -> None:
        if not isinstance(text, str | None):
            raise InputError(f"Pieces are listed in text such as 'F=2,L,O4', not as {text!r}.")
        self._one_sided, self._fixed, self._is_default = one_sided, fixed, text is None
        self._from_sets: list[Piece] = []
        self._singles: list[Piece] = []
        for item in _items(default if text is None else text):
            name, count = item.rsplit("=", 1) if "=" in item and not _is_file(item) else (item, "1")
            self._add(name.strip(), *_read_count(count.strip(), name))
        pieces = _merged(self._from_sets + self._singles)
        if sum(len(piece.orientations) for piece in pieces) > MAX_ORIENTATIONS:
            raise InputError(f"The pieces can lie in over {MAX_ORIENTATIONS:,} ways, the limit.")
        self.largest = max(piece.size for piece in pieces)

    def left_for(self, board: Tiling) -> list[Piece]:
        """A set loses the tiles that are on the board, unless it fills the rest as it is."""
        from_sets = _merged(self._from_sets)
        if self._is_default and board.squares < required_area(from_sets):
            from_sets = [replace(piece, least=0) for piece in from_sets]
        if board.squares > board.loose != required_area(from_sets + self._singles):
            from_sets = [piece.without(piece.copies_on(board)) for piece in from_sets]
        return _merged(from_sets + self._singles)

    def _add(self, name: str, least: int, most: int) -> None:
        if name.lower() in SETS:
            every = (each for shape in _shapes(SETS[name.lower()]) for each in _ways(shape, True))
            kinds = dict.fromkeys(map(self._orientations, every))
            self._from_sets += [Piece(kind, least, most) for kind in kinds]
        else:
            drawn = _drawings_of(name)
            self._singles += [Piece(self._orientations(each), least, most) for each in drawn]

    def _orientations(self, squares: Squares) -> tuple[Squares, ...]:
        return (squares,) if self._fixed else _ways(squares, not self._one_sided)


def any_tiles(size: int) -> list[Piece]:
    """The pieces whose packings are all the tilings of a board."""
    return [Piece(_ways(shape, True), 0, ANY) for shape in _shapes(size)]


def proper_tiles(size: int, tiles: int) -> list[Piece]:
    """The pieces whose packings are the proper tilings of a board of this many tiles."""
    quota, spare = divmod(tiles, len(shapes(size)))
    return [replace(piece, least=quota, most=quota + (spare > 0)) for piece in any_tiles(size)]


def required_area(pieces: Iterable[Piece]) -> int:
    return sum(piece.least * piece.size for piece in pieces)


def coverable_areas(pieces: Iterable[Piece], largest: int) -> int:
    """A bit for each area, up to `largest`, that some choice of the pieces adds up to."""
    areas, wanted = 1, (2 << largest) - 1
    for piece in pieces:
        areas = (areas << min(piece.least * piece.size, largest + 1)) & wanted
        for _ in range(min(piece.most - piece.least, largest // piece.size)):
            areas, before = (areas | areas << piece.size) & wanted, areas
            if areas == before:
                break
    return areas


def check_areas(pieces: list[Piece], board: Tiling, gaps: bool) -> None:
    """Refuse pieces that cannot add up to the board's loose squares."""
    loose, least = board.loose, required_area(pieces)
    most = sum(piece.most * piece.size for piece in pieces)
    areas = coverable_areas(pieces, loose)
    if areas >> loose or (gaps and areas):
        return
    has = f"The board has {count_of(loose, 'loose square' if loose < board.squares else 'square')}"
    sizes = {piece.size for piece in pieces if piece.most}
    if len(sizes) == 1 and loose % min(sizes):
        has += f", which is not a multiple of {min(sizes)}"
    if least > loose:
        raise InputError(f"{has}, and the pieces cover {'at least ' * (most > least)}{least:,}.")
    if areas == 1 and sizes:
        raise InputError(f"{has}, and the smallest piece has {min(sizes):,}.")
    cover = f"{'at most ' * (most > least)}{areas.bit_length() - 1:,}"
    raise InputError(f"{has}, and the pieces cover {cover} of them, so they need --gaps.")


def _items(text: str) -> Iterator[str]:
    """A plus sign serves as a comma, which a strategy's text cannot hold."""
    for separator in ",+":
        if separator in text and not _is_file(text) and not _is_file(text.rpartition("=")[0]):
            for part in text.split(separator):
                yield from _items(part.strip())
            return
    yield text


def _is_file(name: str) -> bool:
    return os.path.exists(name)  # noqa: PTH110 (takes any text)


def _read_count(text: str, name: str) -> tuple[int, int]:
    if text.lower() == "any":
        return 0, ANY
    count = _COUNT.fullmatch(text)
    if count is None or int(count[1]) > int(count[2] or count[1]):
        raise InputError(f"The count of {name} must be like 3, 0-1 or any, not {text!r}.")
    return int(count[1]), int(count[2] or count[1])


def _drawings_of(name: str) -> list[Squares]:
    if name.upper() in _named_pieces():
        return [_named_pieces()[name.upper()]]
    if not _is_file(name):
        raise InputError(
            f"{name[:80]!r} is neither a file nor a piece: name a pentomino (F), a smaller piece "
            "(O1 I2 I3 L3 I4 O4 T4 L4 J4 S4 Z4), a hexomino (H1 to H35) or a set (pentominoes)."
        )
    return read_drawn_pieces(name)


@cache
def _named_pieces() -> dict[str, Squares]:
    named = {
        f"{name}{size}": each for size in LETTERED_SIZES for name, each in shapes(size).items()
    }
    for mirrored, name in ("J4", "L4"), ("Z4", "S4"):
        named[mirrored] = normalised((row, -col) for row, col in named[name])
    return named | shapes(5) | shapes(6) | {"S": named["N5"], "S5": named["N5"], "O1": ((0, 0),)}


def _shapes(size: int) -> Iterable[Squares]:
    return shapes(size).values()


@cache
def _ways(squares: Squares, flips: bool) -> tuple[Squares, ...]:
    return tuple(orientations(squares, flips=flips))


def _merged(pieces: list[Piece]) -> list[Piece]:
    """Pieces that can lie in the same ways are copies of one piece."""
    by_kind: dict[tuple[Squares, ...], Piece] = {}
    for piece in pieces:
        known = by_kind.get(piece.orientations, Piece(piece.orientations, 0, 0))
        least, most = known.least + piece.least, min(known.most + piece.most, ANY)
        by_kind[piece.orientations] = Piece(piece.orientations, least, most)
    return list(by_kind.values())
