"""Lists of pieces, such as `pentominoes,O4` or `F=11`."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.support.files import read_text
from automata.support.words import count_of
from automata.tables.limits import LETTERED_SIZES
from automata.tables.shapes import Squares, normalised, orientations, shapes
from tilepack.puzzle.drawings import DrawnPiece, describe_kit, read_kit

ANY = 10**9
"""More copies than any board holds."""

MAX_ORIENTATIONS = 4000

SETS = {
    "dominoes": 2,
    "trominoes": 3,
    "tetrominoes": 4,
    "pentominoes": 5,
    "hexominoes": 6,
    "heptominoes": 7,
    "octominoes": 8,
}

_NUMBERED = {"H": 6, "G": 7, "K": 8}
_YIELDING_TO_FILES = re.compile(r"heptominoes|octominoes|[GK]\d+|V3", re.IGNORECASE)
"""A file of such a name is read as a file. The other names always mean pieces."""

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
    """A list as the user wrote it. What is left to place depends on the board: see `left_for`.

    `files` holds, by name, the text of files that are not to be sought on the disk.
    """

    def __init__(
        self,
        text: str | None,
        one_sided: bool,
        fixed: bool,
        default: str = "pentominoes",
        files: Mapping[str, str] | None = None,
    ) -> None:
        if not isinstance(text, str | None):
            raise InputError(f"Pieces are listed in text such as 'F=2,L,O4', not as {text!r}.")
        self._one_sided, self._fixed, self._is_default = one_sided, fixed, text is None
        self._files = files or {}
        self._from_sets: list[Piece] = []
        self._singles: list[Piece] = []
        self._kits: dict[str, list[DrawnPiece]] = {}
        self._items = list(_items(default if text is None else text, self._files))
        for name, count in self._items:
            self._add(name, *_read_count(count, name))
        pieces = _merged(self._from_sets + self._singles)
        if sum(len(piece.orientations) for piece in pieces) > MAX_ORIENTATIONS:
            raise InputError(f"The pieces can lie in over {MAX_ORIENTATIONS:,} ways, the limit.")
        self.largest = max(piece.size for piece in pieces)

    @property
    def largest_is_drawn(self) -> bool:
        """Whether no name stands for a piece of the largest size."""
        named = (_shapes_named(name) for name, _ in self._items if name not in self._kits)
        return all(len(each[0]) < self.largest for each in named)

    @property
    def letters(self) -> dict[Squares, str]:
        """By orientation: the marks with which the files draw that piece."""
        letters: dict[Squares, str] = {}
        for drawn in (each for kit in self._kits.values() for each in kit):
            for way in self._orientations(drawn.squares):
                letters[way] = letters.get(way, "") + drawn.mark
        return letters

    def left_for(self, board: Tiling, gaps: bool = False) -> list[Piece]:
        """A set loses the tiles that are on the board, unless it fills the rest as it is.

        Other pieces lose them only if that is what makes the areas agree.
        """
        sets = _merged(self._from_sets)
        if self._is_default and board.squares < required_area(sets):
            sets = [replace(piece, least=0) for piece in sets]
        whole = _merged(sets + self._singles)
        if board.squares == board.loose or board.loose == required_area(whole):
            return whole
        usual = _merged(without_tiles(sets, board) + self._singles)
        choices = usual, without_tiles(whole, board)
        return next((each for each in choices if _add_up(each, board, gaps)), usual)

    def to_choose_from(self, board: Tiling) -> list[Piece]:
        """For covering the most. Counts that leave no choice, or cannot fit, are upper limits."""
        pieces = _merged(self._from_sets + self._singles)
        if board.loose != required_area(pieces):
            pieces = without_tiles(pieces, board)
        if required_area(pieces) > board.loose or all(each.least == each.most for each in pieces):
            return [replace(piece, least=0) for piece in pieces]
        return pieces

    def check(self, board: Tiling, gaps: bool) -> None:
        """`check_areas`, with whatever may show the user where the slip is."""
        try:
            check_areas(self.left_for(board, gaps), board, gaps)
        except InputError as error:
            clauses = [str(error).removesuffix("."), *self._doubts(board, gaps)]
            raise InputError(f"{'; '.join(clauses)}.") from None

    def _doubts(self, board: Tiling, gaps: bool) -> Iterator[str]:
        whole = _merged(self._from_sets + self._singles)
        if self._singles and (left := without_tiles(whole, board)) != whole:
            yield f"without those that are on the board they cover {required_area(left):,}"
        yield from islice(self._smaller_namesakes(board, gaps), 1)
        yield from (describe_kit(*each) for each in self._kits.items())

    def _smaller_namesakes(self, board: Tiling, gaps: bool) -> Iterator[str]:
        """Whoever thinks of tetrominoes writes T for T4."""
        letters = [name for name, _ in self._items if len(name) == 1 and name not in self._kits]
        for size in "432":
            meant = {name: f"{name.upper()}{size}" for name in letters}
            meant = {name: other for name, other in meant.items() if other in _named_pieces()}
            items = (f"{meant.get(name, name)}={count}" for name, count in self._items)
            text = ",".join(item.removesuffix("=1") for item in items)
            if meant:
                other = PieceList(text, self._one_sided, self._fixed, files=self._files)
                if _add_up(other.left_for(board, gaps), board, gaps):
                    yield f"a letter alone is a pentomino, and the areas agree with {text}"

    def _add(self, name: str, least: int, most: int) -> None:
        if _names_a_kit(name, self._files):
            kit = self._kits[name] = read_kit(name, self._files.get(name))
            self._singles += [Piece(self._orientations(each.squares), least, most) for each in kit]
        elif name.lower() in SETS:
            every = (each for shape in _shapes_named(name) for each in _ways(shape, True))
            kinds = dict.fromkeys(map(self._orientations, every))
            self._from_sets += [Piece(kind, least, most) for kind in kinds]
        else:
            self._singles.append(Piece(self._orientations(*_shapes_named(name)), least, most))

    def _orientations(self, squares: Squares) -> tuple[Squares, ...]:
        return (squares,) if self._fixed else _ways(squares, not self._one_sided)


def piece_files(text: str) -> dict[str, str]:
    """By name, the text of each file that a list draws pieces from."""
    return {name: read_text(name) for name, _ in _items(text, ()) if _names_a_kit(name, ())}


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
    if _add_up(pieces, board, gaps):
        return
    loose, least = board.loose, required_area(pieces)
    most = sum(piece.most * piece.size for piece in pieces)
    areas = coverable_areas(pieces, loose)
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


def _add_up(pieces: list[Piece], board: Tiling, gaps: bool) -> bool:
    return coverable_areas(pieces, board.loose) >> (0 if gaps else board.loose) != 0


def without_tiles(pieces: list[Piece], board: Tiling) -> list[Piece]:
    on_board = Counter(normalised(tile.squares) for tile in board.tiles if len(tile.squares) > 1)
    return [piece.without(sum(on_board[way] for way in piece.orientations)) for piece in pieces]


def _items(text: str, files: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each name with its count. A plus sign serves as a comma, which a strategy's text lacks."""
    name, equals, count = text.rpartition("=")
    is_whole = _is_file(text, files)
    for separator in ",+":
        if separator in text and not is_whole and not _is_file(name, files):
            for part in text.split(separator):
                yield from _items(part.strip(), files)
            return
    yield (name.strip(), count.strip()) if equals and not is_whole else (text.strip(), "1")


def _is_file(name: str, files: Collection[str]) -> bool:
    return name in files or os.path.exists(name)  # noqa: PTH110 (takes any text)


def _names_a_kit(name: str, files: Collection[str]) -> bool:
    if _YIELDING_TO_FILES.fullmatch(name):
        return name in files or os.path.isfile(name)  # noqa: PTH113
    return _is_file(name, files) and name.lower() not in SETS and not _piece_named(name)


def _read_count(text: str, name: str) -> tuple[int, int]:
    if text.lower() == "any":
        return 0, ANY
    count = _COUNT.fullmatch(text)
    if count is None or int(count[1]) > int(count[2] or count[1]):
        raise InputError(f"The count of {name} must be like 3, 0-1 or any, not {text!r}.")
    return int(count[1]), int(count[2] or count[1])


def _shapes_named(name: str) -> list[Squares]:
    if name.lower() in SETS:
        return list(_shapes(SETS[name.lower()]))
    if piece := _piece_named(name):
        return [piece]
    raise InputError(
        f"{name[:80]!r} is neither a file nor a piece: name a pentomino (F), a smaller piece "
        "(O1 I2 I3 L3 I4 O4 T4 L4 J4 S4 Z4), a larger one (H1 to H35, G1 to G108, K1 to K369) "
        "or a set (dominoes to octominoes)."
    )


def _piece_named(name: str) -> Squares | None:
    name = name.upper()
    if name[1:].isdigit() and name[0] in _NUMBERED:
        return shapes(_NUMBERED[name[0]]).get(name)
    return _named_pieces().get(name)


@cache
def _named_pieces() -> dict[str, Squares]:
    named = {
        f"{name}{size}": each for size in LETTERED_SIZES for name, each in shapes(size).items()
    }
    for mirrored, name in ("J4", "L4"), ("Z4", "S4"):
        named[mirrored] = normalised((row, -col) for row, col in named[name])
    other_names = {"S": named["N5"], "S5": named["N5"], "V3": named["L3"]}
    return named | shapes(5) | other_names | {"O1": ((0, 0),)}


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
