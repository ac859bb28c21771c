"""Files of drawn pieces."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from automata.support.errors import InputError
from automata.support.files import read_text
from automata.support.words import count_of
from automata.tables.shapes import Square, Squares, connected_groups, normalised, orientations
from automata.text.blocks import blocks_in
from automata.text.layout import Row, is_prose
from automata.text.notes import Notes, left_out, some_of, tell
from automata.text.readers import arrays, frames, java_xml, rows_in
from automata.text.settings import without_settings

MAX_PIECE_SQUARES = 100

_MOST_SHOWN = 40
_MAX_CHARACTERS = 100_000
_NAMES = re.compile(r"\s*+(?:[^\W_]{1,3}+(?:\s++|$))++")
_NAME_IN_FRONT = re.compile(r"^\w{1,12}+:(?= ++\S++ *+$)", re.MULTILINE)
_COUNT = re.compile(r"^[#*. ]*[#*][#*. ]*? (?:[x×] ?\d+|\d+ ?[x×]|\(\d+\)) *$", re.MULTILINE)

Regions = dict[str, list[Squares]]
"""Of one picture, by mark."""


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


def read_kit(path: str, text: str | None = None) -> list[DrawnPiece]:
    """Each connected region of one mark is a piece. Empty lines and headings part pictures."""
    text = read_text(path) if text is None else text
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"{path} is over the limit of {_MAX_CHARACTERS:,} characters for pieces.")
    notes = Notes()
    try:
        pictures = _without_backgrounds(list(map(_regions, _pictures(text, notes))), notes)
    except InputError as error:
        raise InputError(f"Cannot read the pieces in {path}. {error}") from None
    marked = [each for picture in pictures for each in picture.items()]
    pieces = [DrawnPiece(normalised(each), mark) for mark, regions in marked for each in regions]
    if not pieces:
        raise InputError(f"The file {path} holds no pieces.")
    if (largest := max(len(piece.squares) for piece in pieces)) > MAX_PIECE_SQUARES:
        raise InputError(
            f"A piece in {path} has {largest:,} squares; the limit is {MAX_PIECE_SQUARES}."
        )
    if cornered := [mark for mark, regions in marked if _touch_at_a_corner(regions)]:
        notes.append(
            f"Squares marked {some_of(list(dict.fromkeys(cornered)))} touch only at a corner, so "
            "they are read as separate pieces."
        )
    lone = [mark for squares, mark in pieces if len(squares) == 1 and mark.isalnum()]
    if len(set(lone)) > 1:
        notes.append(f"Read {some_of(lone)} as pieces of one square.")
    tell([f"{path}: {note}" for note in notes])
    return _with_own_marks(pieces)


def _pictures(text: str, notes: Notes) -> Iterator[list[Row]]:
    words = []
    texts = java_xml.split(text) or arrays.split(text)
    if texts is None:
        blocks, footers = blocks_in(_with_names_above(without_settings(text)[0]))
        words = [line for block in blocks for line in block.headings] + footers
        texts = [cell for block in blocks for cell in frames.split(block.text) or [block.text]]
    if counted := _COUNT.search(text):
        raise InputError(f"The count in {some_of([counted[0]])} is not read; draw each copy.")
    all_named = _start_with_their_letters(texts)
    for drawing in texts:
        name, _, rest = drawing.partition("\n")
        if all_named or _is_name_of(name, rest):
            words.append(name)
            drawing = rest
        rows = rows_in(drawing, notes)
        if _is_caption(rows):
            words += drawing.splitlines() if rows else []
        else:
            yield rows
    if words:
        notes.append(left_out(words))


def _with_names_above(text: str) -> str:
    """A name may stand before a drawing's first row. If every row has one, they are row numbers."""
    if not re.search(r"^\w+: .*\n +\S", text, re.MULTILINE):
        return text
    return _NAME_IN_FRONT.sub(lambda name: f"{name[0]}\n{' ' * len(name[0])}", text)


def _start_with_their_letters(drawings: list[str]) -> bool:
    """A letter above a piece in that letter can pass for a square of it, but seldom for all."""
    parts = [drawing.partition("\n")[::2] for drawing in drawings]
    if len(parts) < 2 or not all(len(name) == 1 and name in rest for name, rest in parts):
        return False
    return all(name.isalnum() for name, _ in parts) and any(rest[0] != name for name, rest in parts)


def _is_name_of(line: str, drawing: str) -> bool:
    """Such as F or 11 above a drawing in # or *."""
    marks = set(drawing) - set(" \n.")
    is_plain = len(marks) == 1 and (
        marks <= set("#*@xXoO█■") or len(set(line.strip())) > 1 == len(line.split())
    )
    return bool(_NAMES.fullmatch(line)) and is_plain and not marks & set(line)


def _is_caption(rows: list[Row]) -> bool:
    return all(is_prose(row, *rows[:index]) and len(set(row)) > 2 for index, row in enumerate(rows))


def _regions(rows: list[Row]) -> Regions:
    by_mark: dict[str, list[Square]] = {}
    for row, marks in enumerate(rows):
        for col, mark in enumerate(marks):
            by_mark.setdefault(mark, []).append((row, col))
    return {mark: connected_groups(squares) for mark, squares in by_mark.items()}


def _without_backgrounds(pictures: list[Regions], notes: Notes) -> list[Regions]:
    """A mark is the background only if something else is drawn on it."""
    scattered = [
        mark
        for mark in ("0", "-", "_", arrays.EMPTY_CELL)
        if sum(len(picture.get(mark, ())) for picture in pictures) > (mark == "0")
    ]
    for picture in pictures:
        is_binary = picture.keys() <= set(" 01")
        for background in " ", ".", *["0"] * is_binary, *scattered, "#":
            if len(picture) > 1 and background in picture:
                del picture[background]
                if background in scattered and not is_binary:
                    notes.append(f"Read {background!r} as the background.")
    return pictures


def _touch_at_a_corner(regions: list[Squares]) -> bool:
    owners = {square: index for index, region in enumerate(regions) for square in region}
    return any(
        owners.get((row + 1, col + step), owner) != owner
        for (row, col), owner in owners.items()
        for step in (-1, 1)
    )


def _with_own_marks(pieces: list[DrawnPiece]) -> list[DrawnPiece]:
    shapes: dict[str, set[Squares]] = {}
    for squares, mark in pieces:
        shapes.setdefault(mark, set()).add(min(orientations(squares)))
    own = {mark for mark in shapes if len(shapes[mark]) == len(mark) == 1 and mark.isalnum()}
    return [DrawnPiece(squares, mark * (mark in own)) for squares, mark in pieces]
