"""Files of drawn pieces."""

import re

from automata.support.errors import InputError
from automata.support.files import read_text
from automata.tables.shapes import Square, Squares, connected_groups, normalised
from automata.text.layout import Row, is_prose
from automata.text.reading import read_picture

MAX_PIECE_SQUARES = 100

_MAX_CHARACTERS = 100_000
_EMPTY_LINE = re.compile(r'^[ \t,;"\u00a0]*$|^[ \t]*[-=_]{3,}[ \t]*$', re.MULTILINE)


def read_drawn_pieces(path: str) -> list[Squares]:
    """Each connected region of one mark is a piece. Empty lines set pictures apart."""
    text = read_text(path)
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
    if (largest := max(map(len, pieces))) > MAX_PIECE_SQUARES:
        raise InputError(
            f"A piece in {path} has {largest:,} squares; the limit is {MAX_PIECE_SQUARES}."
        )
    return pieces


def _is_caption(rows: list[Row]) -> bool:
    return all(is_prose(row, *rows[:index]) and len(set(row)) > 2 for index, row in enumerate(rows))


def _pieces_in(rows: list[Row]) -> list[Squares]:
    by_mark: dict[str, list[Square]] = {}
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            by_mark.setdefault(mark, []).append((row, col))
    # Each of these is the background only if something else is drawn on it.
    for background in " ", ".", *(["0"] if by_mark.keys() <= set(" 01") else []), "#":
        if len(by_mark) > 1:
            by_mark.pop(background, None)
    return [normalised(each) for squares in by_mark.values() for each in connected_groups(squares)]
