"""A board argument: a size, a name, a file, standard input or a picture."""

import os
import re
from collections.abc import Callable
from difflib import get_close_matches

import numpy as np

from automata.model.tiling import MAX_SQUARES, Tiling
from automata.support.errors import InputError
from automata.support.files import StrPath
from automata.tables.limits import DEFAULT_SIZE, LARGE_SIZES
from automata.tables.shapes import check_size
from automata.text.hints import hints
from automata.text.huge import huge_tiling
from automata.text.layout import is_outline, rows_of_line
from automata.text.limits import check_area, check_huge, check_squares
from automata.text.marks import Marks
from automata.text.named_boards import NAMED_BOARDS, default_board, named_board
from automata.text.notes import Notes, tell
from automata.text.rulers import Row
from automata.text.settings import Settings, settled_wrap, with_frozen, without_settings
from automata.text.sources import picture_from, source_of
from automata.text.spelling import plainly_spelt
from automata.text.titles import is_lettered_by_us, prose_among

Board = Tiling | StrPath
Check = Callable[[Tiling], object]

_RECTANGLE = re.compile(r"(\d{1,12})\s*[xX×*]\s*(\d{1,12})")
_ATTEMPTED_RECTANGLE = re.compile(r"(?=.*\d)[-\d.,\s]*([xX×][-\d.,\s]*){1,2}|\d{1,3}")


def read_board(
    board: Board | None = None,
    size: int | None = None,
    *,
    squares: str | None = None,
    wrap: str | None = None,
    check: Check | None = None,
    large: bool = False,
    huge: bool = False,
) -> Tiling:
    """The tiling that a size, a board's or a file's name, `-` or a picture stands for.

    `FILE#2` is a file's second picture. `squares` is the mark of the empty squares, if that is no
    dot. `size` and `wrap` are by default the board's own. `check` may refuse the result with an
    `InputError`, to which is added what would make it pass. `large` admits tiles of 9 to 12
    squares, which no run takes, and `huge` over a million squares, which only a local rule does.
    """
    check = check or (lambda _: None)
    if size is not None:
        check_size(size, large)
    huge = huge and size not in LARGE_SIZES
    if tiling := _without_reading(board, size, wrap, huge):
        check_size(tiling.size, large)
        check(tiling)
        return tiling
    if not isinstance(board, str | os.PathLike):
        raise InputError(f"A board is a size, a file or a picture, not {board!r}.")
    if not isinstance(squares, str | None):
        raise InputError(f"The mark of the squares is a text such as '0', not {squares!r}.")
    notes = Notes()
    if source := source_of(board):
        is_as_saved = huge and squares is None and source.pick in (None, 1)
        if is_as_saved and (tiling := huge_tiling(source.text, size or DEFAULT_SIZE, wrap)):
            check(tiling)
            return tiling
        rows, settings = picture_from(source, size or DEFAULT_SIZE, wrap, notes)
        if squares is None and is_outline(rows):
            raise InputError(
                f"{source.name} draws a hollow outline; fill it in, or let pentomata fit do so."
            )
    else:
        line, settings = _split_line(plainly_spelt(str(board)))
        rows = _rows_of_argument(line, is_saved=any(settings))
    settings = settings._replace(wrap=settled_wrap(settings.wrap, wrap))
    marks, squares = Marks(rows, settings.wrap), squares and plainly_spelt(squares)
    try:
        return _interpret(rows, marks, settings, size or DEFAULT_SIZE, squares, check, notes)
    except InputError:
        if size or not (size := marks.large_size()):
            raise
    check_size(size, large)
    return _interpret(rows, marks, settings, size, squares, check, notes)


def tiling_of_line(line: str, size: int, wrap: str | None = None, huge: bool = False) -> Tiling:
    """A size, a name or a one-line picture that Pentomata wrote. It never stands for a file."""
    line, settings = _split_line(line)
    wrap = settled_wrap(settings.wrap, wrap)
    if line in NAMED_BOARDS:
        line = NAMED_BOARDS[line].line()
    if sides := _RECTANGLE.fullmatch(line):
        tiling = _rectangle(int(sides[1]), int(sides[2]), size, wrap, huge)
    else:
        tiling = Marks(list(line.split("/")), wrap).tiling(size)
    return with_frozen(tiling, settings.frozen)


def _without_reading(
    board: object, size: int | None, wrap: str | None, huge: bool
) -> Tiling | None:
    """The board, if it is a tiling already, or has a size or a name."""
    if isinstance(board, Tiling):
        if size not in (None, board.size):
            raise InputError(f"The tiling has tiles of size {board.size}, not {size}.")
        wrap = settled_wrap(board.wrap, wrap)
        return (
            board if wrap == board.wrap else Tiling(board.grid, board.size, board.frozen_grid, wrap)
        )
    if named := named_board(board, size):
        line = named.line() if named.holes else f"{named.rows}x{named.cols}"
        return tiling_of_line(line, size or named.size, wrap)
    board = default_board(size) if board is None else board
    if (
        isinstance(board, str)
        and len(board) < 100
        and _RECTANGLE.fullmatch(_split_line(board.strip())[0])
    ):
        return tiling_of_line(board.strip(), size or DEFAULT_SIZE, wrap, huge)
    return None


def _split_line(line: str) -> tuple[str, Settings]:
    picture, settings = without_settings(line)
    return picture.rstrip("\n"), settings


def _rectangle(rows: int, cols: int, size: int, wrap: str, huge: bool) -> Tiling:
    if rows * cols == 0:
        raise InputError(f"A board of {rows}x{cols} has no squares.")
    if huge and rows * cols > MAX_SQUARES:
        check_huge(rows, cols)
    else:
        check_squares(rows * cols)
    return Tiling.empty(np.ones((rows, cols), bool), size, wrap)


def _rows_of_argument(argument: str, is_saved: bool) -> list[Row]:
    shown = repr(argument if len(argument) <= 80 else argument[:77] + "...")
    if _ATTEMPTED_RECTANGLE.fullmatch(argument) and not set(argument) <= set("01 "):
        raise InputError(f"{shown} is not a board size; write ROWSxCOLS, as in 6x10.")
    rows = rows_of_line(argument)
    # The letters of a misspelt file name would each be read as a tile.
    if not rows or not "".join(rows).strip() or (not is_saved and _looks_like_a_name(rows)):
        close = get_close_matches(argument[:80].lower(), NAMED_BOARDS, 1, 0.7)
        raise InputError(
            f"There is no file {shown}, and it is neither a size such as 6x10, a board's name "
            f"such as {close[0] if close else 'heptominoes'}, nor a picture with rows of equal "
            "length."
        )
    check_area(len(rows), len(rows[0]))
    return list(rows)


def _looks_like_a_name(rows: list[str]) -> bool:
    if set("".join(rows)) <= set("01") or len(set("".join(rows)) - {" "}) == 1:
        return False
    is_saved = len(rows) > 1 and is_lettered_by_us(rows)
    return 2 * sum(prose_among(rows)) > len(rows) and not is_saved


def _interpret(
    rows: list[Row],
    marks: Marks,
    settings: Settings,
    size: int,
    squares: str | None,
    check: Check,
    notes: Notes,
) -> Tiling:
    def attempt(size: int, squares: str | None) -> Tiling:
        tiling = with_frozen(marks.tiling(size, squares), settings.frozen)
        check(tiling)
        return tiling

    try:
        tiling = attempt(size, squares)
    except InputError as error:
        hint = next(hints(rows, marks, size, attempt), "") if squares is None else ""
        raise InputError(f"{str(error).removesuffix('.')}{hint}.") from None
    tell(notes + marks.notes)
    return tiling
