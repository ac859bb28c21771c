"""A board argument: a size, a file, standard input or a picture."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.support.files import StrPath, read_standard_input, read_text
from automata.support.shells import quoted
from automata.tables.limits import DEFAULT_SIZE, SIZES
from automata.tables.shapes import check_size
from automata.text.java_xml import is_xml, picture_in_xml
from automata.text.layout import Row, check_area, is_prose, picture_in, rows_of_line
from automata.text.marks import Marks, check_squares
from automata.text.named_boards import NAMED_BOARDS, default_board, named_board

Board = Tiling | StrPath
Check = Callable[[Tiling], object]

_RECTANGLE = re.compile(r"(\d{1,12})\s*[xX×*]\s*(\d{1,12})")
_ATTEMPTED_RECTANGLE = re.compile(r"(?=.*\d)[-\d.,\s]*([xX×][-\d.,\s]*){1,2}|\d{1,3}")
_FROZEN_LINE = re.compile(r'^[ \t"#]*frozen(?:[ \t]*:|(?= +\d))(.*)$', re.IGNORECASE | re.MULTILINE)


def read_board(
    board: Board | None = None,
    size: int | None = None,
    *,
    squares: str | None = None,
    check: Check | None = None,
) -> Tiling:
    """The tiling that a size, a board's or a file's name, `-` or a picture stands for.

    `squares` is the mark of the board in a picture that is to be read as an empty board. `check`
    may refuse the result with an `InputError`, to which is added what would make it pass.
    """
    check = check or (lambda _: None)
    if isinstance(board, Tiling):
        if size not in (None, board.size):
            raise InputError(f"The tiling has tiles of size {board.size}, not {size}.")
        check(board)
        return board
    if size is not None:
        check_size(size)
    if named := named_board(board, size):
        shipped = tiling_of_line(named.line(), size or named.size)
        check(shipped)
        return shipped
    size = size or DEFAULT_SIZE
    if board is None:
        board = default_board(size)
    if not isinstance(board, str | os.PathLike):
        raise InputError(f"A board is a size, a file or a picture, not {board!r}.")
    if isinstance(board, str) and (sides := _RECTANGLE.fullmatch(board.strip())):
        rectangle = _rectangle(int(sides[1]), int(sides[2]), size)
        check(rectangle)
        return rectangle
    rows, frozen = read_picture(board)
    return _interpret(rows, frozen, size, squares, check)


def tiling_of_line(line: str, size: int) -> Tiling:
    """A size, a name or a one-line picture that Pentomata wrote. It never stands for a file."""
    if line in NAMED_BOARDS:
        line = NAMED_BOARDS[line].line()
    if sides := _RECTANGLE.fullmatch(line):
        return _rectangle(int(sides[1]), int(sides[2]), size)
    picture, _, frozen = line.partition(" frozen:")
    return _with_frozen(Marks(list(picture.split("/"))).tiling(size), frozen)


def read_picture(source: StrPath) -> tuple[list[Row], str]:
    """The rows of marks in a file or a picture, and what follows `frozen:`."""
    name = "The picture"
    if source == "-":
        name, text = "Standard input", read_standard_input()
    elif not isinstance(source, str) or _names_a_file(source):
        name, text = f"The file {source}", read_text(Path(source))
    elif "\n" in source:
        text = source.replace("\r", "")
    else:
        picture, _, frozen = source.partition(" frozen:")
        return _rows_of_argument(picture), frozen
    frozen, text = " ".join(_FROZEN_LINE.findall(text)), _FROZEN_LINE.sub("", text)
    rows = picture_in_xml(text) if is_xml(text) else picture_in(text)
    if not rows:
        raise InputError(f"{name} holds no board.")
    return rows, frozen


def _names_a_file(argument: str) -> bool:
    """`../../..` is a picture too. Unlike `Path.exists`, the function here takes any text."""
    return os.path.exists(argument) and not set(argument) <= set("./")  # noqa: PTH110


def _rectangle(rows: int, cols: int, size: int) -> Tiling:
    if rows * cols == 0:
        raise InputError(f"A board of {rows}x{cols} has no squares.")
    check_squares(rows * cols)
    return Tiling.empty(np.ones((rows, cols), bool), size)


def _rows_of_argument(argument: str) -> list[Row]:
    shown = repr(argument if len(argument) <= 80 else argument[:77] + "...")
    if _ATTEMPTED_RECTANGLE.fullmatch(argument) and not set(argument) <= set("01 "):
        raise InputError(f"{shown} is not a board size; write ROWSxCOLS, as in 6x10.")
    rows = rows_of_line(argument)
    # The letters of a misspelt file name would each be read as a tile.
    if not rows or not "".join(rows).strip() or _looks_like_a_name(rows):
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
    padded = ["", *rows, ""]
    words = sum(is_prose(row, padded[i], padded[i + 2]) for i, row in enumerate(rows))
    return 2 * words > len(rows)


def _interpret(
    rows: list[Row], frozen: str, size: int, squares: str | None, check: Check
) -> Tiling:
    marks = Marks(rows)

    def attempt(size: int, squares: str | None) -> Tiling:
        tiling = _with_frozen(marks.tiling(size, squares), frozen)
        check(tiling)
        return tiling

    try:
        tiling = attempt(size, squares)
    except InputError as error:
        hint = next(_hints(rows, marks, size, attempt), "") if squares is None else ""
        raise InputError(f"{str(error).removesuffix('.')}{hint}.") from None
    if marks.doubt:
        logging.getLogger("pentomata").warning(
            "%s stands alone, so it is read as loose.", marks.doubt
        )
    return tiling


def _hints(
    rows: list[Row], marks: Marks, size: int, attempt: Callable[[int, str | None], Tiling]
) -> Iterator[str]:
    """Likely reasons why a picture was refused, the likeliest first."""
    if marks.grid.size > 100_000:
        return
    for other_size in set(SIZES) - {size}:
        with suppress(InputError):
            if attempt(other_size, None).distinct > 1:
                yield f"; if its tiles have {other_size} squares, add --size {other_size}"
    if 2 <= len(marks.names[1:]) <= 3:
        candidates = marks.names[1:]
        with suppress(InputError):
            in_full_tiles = marks.tiling(size).size_grid == size
            candidates = [mark for mark in candidates if not in_full_tiles[marks.where(mark)].all()]
        for mark in sorted(candidates, key=lambda mark: -marks.where(mark).sum()):
            with suppress(InputError):
                attempt(size, mark)
                dots = " (only the dots count)" if set(marks.names) <= set(" #.") else ""
                option = f"--squares {quoted(mark)}"
                yield f"{dots}; if the board is drawn with {mark}, add {option}"
    if odd_row := _odd_row(rows):
        yield f"; {odd_row}"


def _odd_row(rows: list[Row]) -> str | None:
    """One row that differs in length from all the others may be a slip of the hand."""
    lengths = [len(row) for row in rows]
    usual, count = Counter(lengths).most_common(1)[0]
    if count != len(rows) - 1 or count < 2:
        return None
    odd = next(index for index, length in enumerate(lengths) if length != usual)
    return f"row {odd + 1} is {'shorter' if lengths[odd] < usual else 'longer'} than the others"


def _with_frozen(tiling: Tiling, places: str) -> Tiling:
    frozen = np.zeros(tiling.grid.shape, bool)
    for place in re.split(r'[\s;"]+', re.sub(r" ?, ?", ",", places)):
        if place.strip(","):
            numbers = re.fullmatch(r",*(\d{1,9}),(\d{1,9}),*", place)
            if numbers is None:
                raise InputError(
                    f"The frozen line must list squares as ROW,COL, not {place[:20]!r}."
                )
            row, col = int(numbers[1]) - 1, int(numbers[2]) - 1
            inside = 0 <= row < tiling.rows and 0 <= col < tiling.cols
            if not inside or tiling.size_grid[row, col] != tiling.size:
                raise InputError(f"The frozen line names {place}, which is in no full tile.")
            frozen[row, col] = True
    return tiling.with_frozen(frozen) if frozen.any() else tiling
