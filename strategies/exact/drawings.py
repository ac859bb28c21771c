"""Files of drawn pieces."""

import re
from typing import NamedTuple

from automata.support.errors import InputError
from automata.support.files import read_text
from automata.support.words import count_of
from automata.tables.shapes import Square, Squares, connected_groups, normalised, orientations
from automata.text.layout import Row, is_prose
from automata.text.reading import read_picture

MAX_PIECE_SQUARES = 100

_MOST_SHOWN = 40
_MAX_CHARACTERS = 100_000
_EMPTY_LINE = re.compile(r'^[ \t,;"\u00a0]*$|^[ \t]*[-=_]{3,}[ \t]*$', re.MULTILINE)


class DrawnPiece(NamedTuple):
    squares: Squares
    mark: str
    """The letter or digit that the kit gives to this shape alone, or else nothing."""

    def __str__(self) -> str:
        rows, cols = (range(max(axis) + 1) for axis in zip(*self.squares, strict=True))
        marks = dict.fromkeys(self.squares, self.mark or "#")
        return "/".join("".join(marks.get((row, col), ".") for col in cols) for row in rows)


def describe_kit(path: str, pieces: list[DrawnPiece]) -> str:
    """What was read, for the end of a sentence."""
    shown = ", ".join(map(str, pieces[:_MOST_SHOWN])) + " and more" * (len(pieces) > _MOST_SHOWN)
    return f"{path} holds {count_of(len(pieces), 'piece')}: {shown}"


def read_drawn_pieces(path: str) -> list[Squares]:
    return [piece.squares for piece in read_kit(path)]


def read_kit(path: str, text: str | None = None) -> list[DrawnPiece]:
    """Each connected region of one mark is a piece. Empty lines set pictures apart."""
    text = read_text(path) if text is None else text
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"{path} is over the limit of {_MAX_CHARACTERS:,} characters for pieces.")
    pieces = []
    for block in filter(str.strip, _EMPTY_LINE.split(text)):
        try:
            rows, _ = read_picture(f"{block}\n")
        except InputError as error:
            raise InputError(f"Cannot read the pieces in {path}. {error}") from None
        if not _is_caption(rows):
            pieces += _pieces_in(rows)
    if not pieces:
        raise InputError(f"The file {path} holds no pieces.")
    if (largest := max(len(piece.squares) for piece in pieces)) > MAX_PIECE_SQUARES:
        raise InputError(
            f"A piece in {path} has {largest:,} squares; the limit is {MAX_PIECE_SQUARES}."
        )
    return _with_own_marks(pieces)


def _with_own_marks(pieces: list[DrawnPiece]) -> list[DrawnPiece]:
    shapes: dict[str, set[Squares]] = {}
    for squares, mark in pieces:
        shapes.setdefault(mark, set()).add(min(orientations(squares)))
    own = {mark for mark in shapes if len(shapes[mark]) == len(mark) == 1 and mark.isalnum()}
    return [DrawnPiece(squares, mark * (mark in own)) for squares, mark in pieces]


def _is_caption(rows: list[Row]) -> bool:
    return all(is_prose(row, *rows[:index]) and len(set(row)) > 2 for index, row in enumerate(rows))


def _pieces_in(rows: list[Row]) -> list[DrawnPiece]:
    by_mark: dict[str, list[Square]] = {}
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            by_mark.setdefault(mark, []).append((row, col))
    # Each of these is the background only if something else is drawn on it.
    for background in " ", ".", *(["0"] if by_mark.keys() <= set(" 01") else []), "#":
        if len(by_mark) > 1:
            by_mark.pop(background, None)
    return [
        DrawnPiece(normalised(each), mark)
        for mark, squares in by_mark.items()
        for each in connected_groups(squares)
    ]
