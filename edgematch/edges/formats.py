"""Piece files and `.et2` boards, in the formats of Eternity2Puzzles.jl."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from automata.support.errors import InputError
from edgematch.edges.board import BOARD_SIDES, Board, Placement, placement_problem, square_name
from edgematch.edges.columns import OUR_ORDER, evident_order, named_order, reordered
from edgematch.edges.pieces import BORDER, MAX_COLOURS, MAX_PIECES, Piece, colour_ranks
from edgematch.grid import SIZE, Square, check_size, read_size
from edgematch.lines import Line, quoted, split_lines, without_titles

_NUMBER = re.compile(r"\+?([0-9]{1,9})(\.0*)?")  # a spreadsheet may add decimals
_SCIENTIFIC = re.compile(r"[0-9](\.[0-9]{1,20})?[eE]\+?0{0,2}[0-8]")  # as numpy saves them
_COLUMN_NAME = re.compile(r"[^\W\d][\w.]*")
_ENTRY = re.compile(r"(-?[0-9]{1,9})/(-?[0-9]{1,9})|-+/-+")
_EMPTY_ENTRY = "---/-"

_tell = logging.getLogger("pentomata").warning


def write_pieces(board: Board) -> str:
    lines = [(board.rows, board.cols), *board.pieces]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def read_pieces(text: str, source: str, size: str | None = None, in_order: bool = False) -> Board:
    """An empty board. Its size is `size`, or else the file's, or else what the pieces fill.

    With `in_order`, the columns are known to be ours.
    """
    everything = split_lines(text, source)
    lines = [line for line in without_titles(everything, _is_number_or_size) if line.fields]
    stated_size = _size_on(lines) if lines else None
    if stated_size:
        lines = without_titles(lines[1:], _is_number_or_size)
    wanted_size = stated_size if size is None else read_size(size, BOARD_SIDES)
    lines = _without_numbering(_without_header(lines, wanted_size))
    if not lines:
        raise InputError(f"There are no pieces in {source}.")
    if len(lines) > MAX_PIECES:
        raise lines[MAX_PIECES].error(f"passes the limit of {MAX_PIECES} pieces")
    board = _empty_board(list(map(_piece_on, lines)), wanted_size, source)
    titles = [line.fields for line in everything if line.number < lines[0].number]
    order = OUR_ORDER if in_order else named_order(titles) or evident_order(board, source)
    return replace(board, pieces=reordered(board.pieces, order))


def _empty_board(pieces: Sequence[Piece], size: tuple[int, int] | None, source: str) -> Board:
    if not (size := size or _size_filled_by(pieces)):
        raise InputError(
            f"No board takes exactly the {len(pieces)} pieces of {source}, {_on_rim(pieces)} of "
            "them with a border; if none is missing, give the size with --board ROWSxCOLS."
        )
    rows, cols = size
    check_size(rows, cols, BOARD_SIDES)
    if len(pieces) < rows * cols:
        raise InputError(
            f"A {rows}x{cols} board needs {rows * cols} pieces, "
            f"but {source} has only {len(pieces)}."
        )
    if (colours := len(colour_ranks(pieces)) - 1) > MAX_COLOURS:
        raise InputError(f"There are {colours} colours in {source}; the limit is {MAX_COLOURS}.")
    return Board(tuple(pieces), rows, cols)


def write_et2(board: Board) -> str:
    return "".join(
        "".join(f"{board.placed.get((row, col), _EMPTY_ENTRY)!s:>6}" for col in range(board.cols))
        + "\n"
        for row in range(board.rows)
    )


def read_et2(text: str, source: str, board: Board) -> Board:
    """The pieces of `board`, in the position that the text gives."""
    lines = without_titles(split_lines(text, source), _ENTRY.fullmatch)
    lines = [line for line in lines if line.fields]
    if not lines:
        raise InputError(f"There is no board in {source}.")
    placed: dict[Square, Placement] = {}
    for row, line in enumerate(lines):
        entries = [_entry(line, field) for field in line.fields]
        if len(entries) != board.cols:
            raise line.error(f"has {len(entries)} entries, but the board is {board.size}")
        if row == board.rows:
            raise line.error(f"is row {row + 1} of {len(lines)}, but the board is {board.size}")
        for col, placement in enumerate(entries):
            if placement is None:
                continue
            if problem := placement_problem(board.with_placed(placed), placement):
                raise line.error(f"puts {placement} on {square_name((row, col))}, but {problem}")
            placed[row, col] = placement
    if len(lines) < board.rows:
        raise lines[-1].error(f"ends after row {len(lines)}, but the board is {board.size}")
    return board.with_placed(placed)


def _entry(line: Line, field: str) -> Placement | None:
    entry = _ENTRY.fullmatch(field)
    if entry is None:
        raise line.error(f"has {quoted(field)}, which is neither PIECE/ROTATION nor {_EMPTY_ENTRY}")
    return Placement(int(entry[1]), int(entry[2])) if entry[1] else None


def _is_number_or_size(field: str) -> object:
    return _number(field) is not None or SIZE.fullmatch(field)


def _size_on(lines: list[Line]) -> tuple[int, int] | None:
    """Of the first line: both sides, or a square's one. Counts of colours may follow both."""
    first, *rest = lines
    if size := SIZE.fullmatch(" ".join(first.fields)):
        return int(size[1]), int(size[2])
    if len(first.fields) == 1 and (side := _number(first.fields[0])):
        return side, side
    if len(first.fields) < 2 or not _number(first.fields[0]):
        return None
    is_no_piece = len(first.fields) == 3 or (_are_numbered(rest) and not _are_numbered(lines))
    if len(first.fields) == 2 or is_no_piece:
        rows, cols, *colours = _numbers_on(first)
        if not colours or rows * cols == len(rest) or _lack_borders(rest):
            return rows, cols
    return None


def _without_header(lines: list[Line], size: tuple[int, int] | None) -> list[Line]:
    """Drop the names of the columns: V1 to V4 from R, 0 to 3 from pandas, or a user's own."""
    if len(lines) < 2 or len(lines[0].fields) < 4:
        return lines
    header, *rest = lines
    if all(_COLUMN_NAME.fullmatch(field) for field in header.fields):
        return rest
    if list(map(_number, header.fields[-4:])) not in ([0, 1, 2, 3], [1, 2, 3, 4]):
        return lines
    if len(header.fields) < len(rest[0].fields) or _number(header.fields[0]) is None:
        return rest
    if len(header.fields) > 4:
        return lines
    # These numbers could be a piece too, so the count decides.
    is_header = _fills_a_board(rest, size) and not _fills_a_board(lines, size)
    if is_header:
        _tell("Line %d of %s is read as the names of the columns.", header.number, header.source)
    elif not _fills_a_board(lines, size):
        advice = "delete it if it names the columns"
        _tell("Line %d of %s is read as a piece; %s.", header.number, header.source, advice)
    return rest if is_header else lines


def _fills_a_board(lines: list[Line], size: tuple[int, int] | None) -> bool:
    if size:
        return len(lines) == size[0] * size[1]
    return _size_filled_by(list(map(_piece_on, lines))) is not None


def _without_numbering(lines: list[Line]) -> list[Line]:
    """Drop a first column that only counts the lines, and supply the borders that they lack."""
    if _lack_borders(lines):
        _tell("The pieces of %s leave out their border sides, which are added.", lines[0].source)
    elif not (all(len(line.fields) == 5 for line in lines) and _are_numbered(lines)):
        return lines
    return [line._replace(fields=[*line.fields, "0", "0"][1:5]) for line in lines]


def _are_numbered(lines: list[Line]) -> bool:
    labels = [_number(line.fields[0].rstrip(".:")) for line in lines if line.fields]
    return any(labels == list(range(first, first + len(lines))) for first in (0, 1))


def _lack_borders(lines: list[Line]) -> bool:
    """Numbered rows, in which the four corners have two colours and the other rim pieces three."""
    colours = [len(line.fields) - 1 for line in lines]
    return colours.count(2) == 4 and set(colours) <= {2, 3, 4} and _are_numbered(lines)


def _piece_on(line: Line) -> Piece:
    colours = _numbers_on(line)
    if len(colours) != 4:
        raise line.error(f"should have the 4 colours of a piece, but has {len(colours)}")
    return tuple(colours)


def _numbers_on(line: Line) -> list[int]:
    numbers = []
    for field in line.fields:
        if (number := _number(field)) is None:
            raise line.error(f"has {quoted(field)} where a whole number from 0 up belongs")
        numbers.append(number)
    return numbers


def _number(field: str) -> int | None:
    number = _NUMBER.fullmatch(str(float(field)) if _SCIENTIFIC.fullmatch(field) else field)
    return int(number[1]) if number else None


def _size_filled_by(pieces: Sequence[Piece]) -> tuple[int, int] | None:
    for rows in BOARD_SIDES:
        cols, spare = divmod(len(pieces), rows)
        if not spare and cols >= rows and _on_rim(pieces) == 2 * (rows + cols) - 4:
            return rows, cols
    return None


def _on_rim(pieces: Sequence[Piece]) -> int:
    return sum(BORDER in piece for piece in pieces)
