"""Files of drawn pieces."""

import re
from itertools import pairwise
from typing import NamedTuple

from automata.support.errors import InputError
from automata.support.files import read_text
from automata.support.words import count_of
from automata.tables.shapes import Square, Squares, connected_groups, normalised, orientations
from automata.text.blocks import blocks_in
from automata.text.notes import Notes, left_out, some_of, tell
from automata.text.readers import arrays, frames, java_xml, rows_in
from automata.text.rulers import Row
from automata.text.settings import without_settings
from automata.text.spelling import EMPTY_CELL, plainly_spelt
from automata.text.titles import is_prose, styles_of

MAX_PIECE_SQUARES = 100

_MOST_SHOWN = 40
_MAX_CHARACTERS = 100_000
_INKS = set("#*@xXoO█■")
_NAMES = re.compile(r"\s*+(?:[^\W_]{1,3}+(?:\s++|$))++")
_NAME_IN_FRONT = re.compile(r"(?<!\S)(?:[^\W\d_][a-z]{2,12}+ )?\w{1,12}+:(?= ++\S)")
_MARKED_NAME = re.compile(r"(?:#++|//) \w++|\[\w++\]|\(\w++\)")
_ONE_WORD_TITLE = re.compile(r"\A[A-Z](?:([a-z])(?!\1)){2,}$", re.MULTILINE)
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
    text = plainly_spelt(read_text(path) if text is None else text)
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


def _pictures(text: str, notes: Notes) -> list[list[Row]]:
    words, pictures = [], []
    texts = java_xml.split(text) or arrays.split(text)
    if texts is None:
        titled = _ONE_WORD_TITLE.sub(r"\g<0>:", without_settings(text)[0])
        blocks, footers = blocks_in(_with_names_above(titled))
        words = [line for block in blocks for line in block.headings] + footers
        texts = [cell for block in blocks for cell in frames.split(block.text) or [block.text]]
    if counted := _COUNT.search(text):
        raise InputError(f"The count in {some_of([counted[0]])} is not read; draw each copy.")
    all_named = _all_start_with_a_name(texts)
    for drawing in texts:
        name, _, rest = drawing.partition("\n")
        if all_named or _is_name_of(name, rest):
            words.append(name)
            drawing = rest
        rows = rows_in(drawing, notes, "pieces")
        if len(texts) > 1 and _starts_with_a_name(rows):
            words.append(rows.pop(0)[0])
        pictures.append((drawing, rows))
    drawn = [rows for _, rows in pictures if not _is_caption(rows)]
    styles = styles_of(mark for rows in drawn for row in rows for mark in row)
    kept = []
    for drawing, rows in pictures:
        are_squares = not re.search(r"\w\w", drawing) and styles_of(drawing) <= styles
        if rows in drawn or (rows and are_squares):
            kept.append(rows)
        elif rows:
            words += drawing.splitlines()
    if words:
        notes.append(left_out(words))
    return kept


def _with_names_above(text: str) -> str:
    """A name may stand before a drawing's first row. Numbers before every row count the rows."""
    if re.search(r"^ *\d+: .*\n *\d+: ", text, re.M) and not re.search(r"\n +[^\s\d]", text):
        return text
    lines = text.split("\n")
    for index, (line, below) in enumerate(pairwise([*lines, ""])):
        names = _NAME_IN_FRONT.findall(line)
        if not names or not line.lstrip().startswith(names[0]):
            continue
        drawing = _NAME_IN_FRONT.sub(lambda name: " " * len(name[0]), line)
        marks = set(drawing) - set(" .-_0" if "1" in drawing else " .-_")
        goes_on = below.startswith(" " * len(names[0])) and ":" not in below
        is_remark = any(map(str.isalnum, marks)) and len(names[0]) > 4 and not goes_on
        if len(marks) <= len(names) and not is_remark:
            lines[index] = f"{' '.join(names).replace(': ', ' ')[-40:]}\n{drawing}"
    return "\n".join(lines)


def _all_start_with_a_name(drawings: list[str]) -> bool:
    """`L` or `# L` above a piece in that letter can pass for a row of it, but seldom for all."""
    parts = [drawing.partition("\n")[::2] for drawing in drawings]
    if len(parts) > 2 and all(_MARKED_NAME.fullmatch(name) and rest for name, rest in parts):
        return True
    if len(parts) < 2 or not all(len(name) == 1 and name in rest for name, rest in parts):
        return False
    return all(name.isalnum() for name, _ in parts) and any(rest[0] != name for name, rest in parts)


def _starts_with_a_name(rows: list[Row]) -> bool:
    """Where each piece has a picture to itself, a lone mark above one is no other piece."""
    marks = set().union(*rows[1:]) - set(" .")
    return len(marks) == 1 == len(rows[0]) and rows[0][0].isalnum() and rows[0][0] not in marks


def _is_name_of(line: str, drawing: str) -> bool:
    """Such as F or 11 above a drawing in # or *, or L4 or #1 above one without digits."""
    if re.fullmatch(r"[A-Z#]\d{1,3}", line) and drawing and not re.search(r"\d", drawing):
        return True
    marks = set(drawing) - set(" \n.")
    marks = marks - {"0"} if marks & _INKS else marks
    if _MARKED_NAME.fullmatch(line) and len(marks - {"0"}) == 1 and re.search(r"\S\S", drawing):
        return True  # in a drawing with spaces between its squares, `# L` is a row
    is_plain = len(marks) == 1 and (
        marks <= _INKS or len(set(line.strip())) > 1 == len(line.split())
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
        for mark in ("0", "-", "_", "-1", EMPTY_CELL)
        if sum(len(picture.get(mark, ())) for picture in pictures) > (mark == "0")
    ]
    for picture in pictures:
        is_binary = picture.keys() <= set(" 01")
        has_background = bool(picture.keys() & {" ", ".", "#", *scattered})
        for background in " ", ".", *["0"] * is_binary, *scattered, "#":
            if len(picture) > 1 and background in picture:
                del picture[background]
                if background == "#":
                    _refuse_names_for_pieces(picture)
                if background in (*scattered, "#") and not is_binary:
                    notes.append(f"Read {background!r} as the background.")
        if "0" in picture and len(picture) > 1 and not has_background:
            is_piece = _are_zeros_a_piece(picture)
            notes.append(f"Read the zeros as {'a piece' if is_piece else 'the background'}.")
            if not is_piece:
                del picture["0"]
    return pictures


def _refuse_names_for_pieces(picture: Regions) -> None:
    """What is left of `L = ###` or `##/#.` once # is taken for the background."""
    sizes = [len(region) for regions in picture.values() for region in regions]
    if "/" in picture or 2 * sizes.count(1) >= sum(sizes):
        raise InputError(
            f"Either # or {some_of(list(picture))} could be the pieces; draw a row to a line, "
            "and put a name before it as in `L:`."
        )


def _are_zeros_a_piece(picture: Regions) -> bool:
    """Of zeros in one region. Only if pieces are numbered from 0 can they be one."""
    (zeros,) = picture["0"]
    sizes = {len(region) for mark in picture.keys() - {"0"} for region in picture[mark]}
    if sizes == {len(zeros)} and (len(picture) > 5 or (0, 0) in zeros):
        return True
    if len(zeros) > 2 * max(sizes) or "1" not in picture:
        return False
    raise InputError("The zeros could be a piece or the background; use another mark for them.")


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
