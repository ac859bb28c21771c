"""Grids in brackets, as numpy, Python and JSON print them, and our own `--json` results."""

import json
import re
from contextlib import suppress

from automata.support.errors import InputError
from automata.text.layout import Row
from automata.text.limits import check_area
from automata.text.notes import Notes, left_out

EMPTY_CELL = "null"

_ROW = re.compile(r"[\[(]([^\[\]()]*+)[\])]")
_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_GRID = re.compile(
    rf"\[\s*+(?:[\[(][^\[\]()]*+[\])][\s,.]*+)++\]"  # rows in brackets
    rf"|(?:^[ \t]*+\[[^\[\]\n, ]++[, ][^\[\]\n]*+\],?[ \t]*+(?:\n|\Z)){{2,}}+"  # a row to a line
    rf"|\[\s*+(?:(?:{_STRING})[\s,]*+){{2,}}+\]",  # a string for each row
    re.MULTILINE,
)
_CELL = re.compile(rf"b?(?:{_STRING})|[^\s,]+")
_WHOLE = re.compile(r"(-?\d+)\.0*")
_WRAPPING = re.compile(r"(?:np\.)?array|dtype=[^)\n]*")
_SPELLINGS = {"true": "1", "false": "0"} | dict.fromkeys(["", "none", "null", "nan"], EMPTY_CELL)


def split(text: str) -> list[str] | None:
    """The text of each grid."""
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            result = json.loads(text)
            lines = result.get("tilings", [result.get("tiling")])
            if isinstance(lines, list) and lines and all(isinstance(each, str) for each in lines):
                wrap = f"wrap: {result['wrap']}\n" if "wrap" in result else ""
                return [line.replace("/", "\n") + f"\n{wrap}" for line in lines]
    grids = _grids(text)
    return grids if len(grids) > 1 else None


def read(text: str, notes: Notes) -> list[Row] | None:
    grids = _grids(text)
    if not grids:
        return None
    grid = grids[0]
    rest = _WRAPPING.sub("", text.replace(grid, "\n", 1)).split("\n")
    if words := [line for line in rest if any(map(str.isalnum, line))]:
        notes.append(left_out(words))
    cells = [_CELL.findall(row) for row in _ROW.findall(grid)]
    if "..." in re.sub(_STRING, "", grid):
        raise InputError("This array was printed with ... for a part of it; print it whole.")
    rows: list[Row] = [list(map(_mark, row)) for row in cells if row]
    if len(rows) == 1 and grid.count("[") == 1 and any(len(cell) > 3 for cell in cells[0]):
        rows = [cell[1:-1] for cell in cells[0]]
    check_area(len(rows), max(map(len, rows), default=0))
    return rows if any(mark != " " for row in rows for mark in row) else []


def _grids(text: str) -> list[str]:
    """Brackets in a title or a remark make no array."""
    grids = _GRID.findall(text) if "[" in text else []
    is_json = text.lstrip().startswith("{")
    return grids if is_json or 2 * sum(map(len, grids)) > len(text) else []


def _mark(cell: str) -> str:
    if cell[-1] in "'\"":
        cell = cell.removeprefix("b")[1:-1].strip()
    whole = _WHOLE.fullmatch(cell)
    return whole[1] if whole else _SPELLINGS.get(cell.lower(), cell)
