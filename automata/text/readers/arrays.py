"""Grids in brackets, as numpy, Python and JSON print them, and our own `--json` results."""

import json
import re
from contextlib import suppress
from typing import Any

from automata.support.errors import InputError
from automata.text.limits import check_area
from automata.text.notes import Notes, left_out
from automata.text.rulers import Row
from automata.text.spelling import EMPTY_CELL, mark_in

_OPEN, _INSIDE, _CLOSE = r"[\[({]", r"[^\[\](){}:]", r"[\])}]"
_ROW = re.compile(f"{_OPEN}({_INSIDE}*+){_CLOSE}")
_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_ROW_END = r""",?[ \t]*+(?:\n(?:\n++(?!.["'][^"']{2}))?|\Z)"""  # or the next lists whole rows
_BARE_ROWS = rf"(?:^[ \t]*+{_OPEN}(?=[^\n, ]++[, ]){_INSIDE}*+{_CLOSE}{_ROW_END}){{2,}}+"
_GRID = re.compile(
    rf"{_OPEN}\s*+(?:{_OPEN}{_INSIDE}*+{_CLOSE}[\s,.]*+)++{_CLOSE}"  # rows in brackets
    rf"|{_BARE_ROWS}"  # the same without the outer brackets
    rf"|\[\s*+(?:(?:{_STRING})[\s,]*+){{2,}}+\]",  # a string for each row
    re.MULTILINE,
)
_CELL = re.compile(rf"b?(?:{_STRING})|[^\s,]+")
_WRAPPING = re.compile(r"(?:np\.)?array|dtype=[^)\n]*")


def split(text: str) -> list[str] | None:
    """The text of each grid."""
    if text.lstrip().startswith("{"):
        for results in [text], filter(str.strip, text.split("\n")):
            with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
                if found := [each for result in results for each in _tilings(json.loads(result))]:
                    return found
    grids = _grids(text)
    if not grids or re.fullmatch(_BARE_ROWS, grids[0], re.M):  # empty lines may part those
        return None
    return grids if len(grids) > 1 else [text]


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
    is_flat = len(rows) == 1 and sum(map(grid.count, "[({")) == 1
    if is_flat and any(len(cell) > 3 for cell in cells[0]):  # a string for each row
        rows = [cell[1:-1] for cell in cells[0]]
    check_area(len(rows), max(map(len, rows), default=0))
    return rows if any(mark != " " for row in rows for mark in row) else []


def _tilings(result: dict[str, Any]) -> list[str]:
    lines = result["tilings"] if "tilings" in result else [result["tiling"]]
    wrap = f"wrap: {result['wrap']}\n" if "wrap" in result else ""
    return [line.replace("/", "\n") + f"\n{wrap}" for line in lines]


def _grids(text: str) -> list[str]:
    """Brackets in a title or a remark make no array."""
    grids = _GRID.findall(text) if any(bracket in text for bracket in "[({") else []
    is_json = text.lstrip().startswith("{")
    return grids if is_json or 2 * sum(map(len, grids)) > len(text) else []


def _mark(cell: str) -> str:
    if cell[-1] in "'\"":
        cell = cell.removeprefix("b")[1:-1].strip()
    return mark_in(cell) or EMPTY_CELL
