"""Grids in brackets, as numpy, Python and JSON print them, and our own `--json` results."""

import json
import re
from contextlib import suppress
from typing import Any

from automata.support.errors import InputError
from automata.text.layout import Row
from automata.text.limits import check_area
from automata.text.notes import Notes, left_out

EMPTY_CELL = "null"

_OPEN, _INSIDE, _CLOSE = r"[\[({]", r"[^\[\](){}:]", r"[\])}]"
_ROW = re.compile(f"{_OPEN}({_INSIDE}*+){_CLOSE}")
_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_GRID = re.compile(
    rf"{_OPEN}\s*+(?:{_OPEN}{_INSIDE}*+{_CLOSE}[\s,.]*+)++{_CLOSE}"  # rows in brackets
    # the same without the outer brackets
    rf"|(?:^[ \t]*+{_OPEN}(?=[^\n, ]++[, ]){_INSIDE}*+{_CLOSE},?[ \t]*+(?:\n|\Z)){{2,}}+"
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
        for results in [text], text.strip().split("\n"):
            with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
                if pictures := [
                    each for result in results for each in _tilings(json.loads(result))
                ]:
                    return pictures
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
    if (
        len(rows) == 1
        and sum(map(grid.count, "[({")) == 1
        and any(len(cell) > 3 for cell in cells[0])
    ):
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
    whole = _WHOLE.fullmatch(cell)
    return whole[1] if whole else _SPELLINGS.get(cell.lower(), cell)
