"""Pipes puzzles as text: a grid over its loose tiles, or a solved grid beside its clues."""

import re
import textwrap
from collections import Counter
from itertools import takewhile

from automata.support.errors import InputError
from edgematch.grid import Square, check_size
from edgematch.lines import Line, split_lines, without_titles
from edgematch.pipes.board import BLANK, BOARD_SIDES, MARKS, TILES, Board, Tile

_OTHER_SPELLINGS = {
    "─│┌┐└┘├┤┬┴┼": "".join(TILES),
    "━┃┏┓┗┛┣┫┳┻╋": "".join(TILES),
    "╭╮╰╯": "╔╗╚╝",
    ".·░▓": BLANK * 4,
}
_SPELLINGS = str.maketrans(
    dict(zip("".join(_OTHER_SPELLINGS), "".join(_OTHER_SPELLINGS.values()), strict=True))
    | {"…": BLANK * 3}  # what a word processor makes of three dots
)
_MARK = re.compile(f"[{BLANK}{''.join(TILES)}]")
_IF_GARBLED = "if a shell's > garbled it, as PowerShell 5 does, save it with -o"


def write_puzzle(board: Board) -> str:
    loose = textwrap.wrap(board.loose_marks(), 60)
    return "\n".join([*board.lines(), *([""] if loose else []), *loose]) + "\n"


def read_puzzle(text: str, source: str) -> Board:
    lines = [
        line._replace(fields=[field.translate(_SPELLINGS) for field in line.fields])
        for line in split_lines(text, source)
    ]
    lines = without_titles(lines, _MARK.match)
    grid = list(takewhile(lambda line: line.fields, lines))
    if not grid:
        advice = "" if text.isascii() else f"; {_IF_GARBLED}"
        raise InputError(f"There is no Pipes puzzle in {source}{advice}.")
    loose = [line for line in without_titles(lines[len(grid) :], _MARK.match) if line.fields]
    rows = [_marks_on(line) for line in grid]
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(grid, rows, strict=True):
        if len(row) != width:
            advice = "; an empty line goes before the loose tiles" * (
                line is grid[-1] and not loose
            )
            raise line.error(f"has {len(row)} squares, but other rows have {width}{advice}")
    if not loose and _is_two_pictures(grid, rows):
        return _from_two_pictures(grid, rows)
    return _with_loose_tiles(grid, rows, loose)


def _marks_on(line: Line) -> str:
    marks = "".join(line.fields)
    if strange := _MARK.sub("", marks):
        place = marks.index(strange[0]) + 1
        raise line.error(
            f"has {strange[0]!r} in place {place}, which is neither a tile nor a blank"
            + f"; {_IF_GARBLED}" * (len(strange) == len(marks))
        )
    return marks


def _placed(rows: list[str]) -> dict[Square, Tile]:
    check_size(len(rows), len(rows[0]), BOARD_SIDES)
    return {
        (row, col): TILES[mark]
        for row, marks in enumerate(rows)
        for col, mark in enumerate(marks)
        if mark != BLANK
    }


def _with_loose_tiles(grid: list[Line], rows: list[str], loose: list[Line]) -> Board:
    placed, tiles = _placed(rows), Counter[Tile]()
    for line in loose:
        if BLANK in (marks := _marks_on(line)):
            raise line.error("has a blank among the loose tiles; an empty line ends the grid")
        tiles.update(TILES[mark] for mark in marks)
    blanks = len(rows) * len(rows[0]) - len(placed)
    if blanks and not loose:
        raise grid[-1].error(f"ends a grid with {blanks} blanks, but no loose tiles follow")
    if tiles.total() != blanks:
        raise loose[0].error(f"starts {tiles.total()} loose tiles, but there are {blanks} blanks")
    return Board(len(rows), len(rows[0]), placed, tiles)


def _is_two_pictures(grid: list[Line], rows: list[str]) -> bool:
    half, odd = divmod(len(rows[0]), 2)
    if odd or half < BOARD_SIDES[0]:
        return False
    if all(list(map(len, line.fields)) == [half, half] for line in grid):
        return True
    # With every square set apart, the gap does not show, but one half is solved and one is not.
    is_spaced = all(len(line.fields) == 2 * half for line in grid)
    left, right = (any(BLANK in row[start:][:half] for row in rows) for start in (0, half))
    return is_spaced and left != right


def _from_two_pictures(grid: list[Line], rows: list[str]) -> Board:
    half = len(rows[0]) // 2
    halves = (_placed([row[start:][:half] for row in rows]) for start in (0, half))
    solved, clues = sorted(halves, key=len, reverse=True)
    board = Board(len(rows), half, solved, Counter())
    if blanks := board.blanks:
        row, col = blanks[0]
        raise grid[row].error(f"has a blank in column {col + 1} of the solved grid")
    for (row, col), tile in clues.items():
        if tile != solved[row, col]:
            raise grid[row].error(
                f"has the clue {MARKS[tile]} in column {col + 1}, "
                f"where the solved grid has {MARKS[solved[row, col]]}"
            )
    return board.keeping(clues)
