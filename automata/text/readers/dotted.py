"""Dots between the squares, as in `.U.U.U.P.`, where they would be read as loose squares."""

import re

from automata.text.notes import Notes

_ROW = re.compile(r"[^\s.]*+\.\S++")
_TWINS = re.compile(r"(\w)\.\1")


def rewrite(text: str, notes: Notes) -> str:
    if not _TWINS.search(text):
        return text
    lines = text.split("\n")
    places = [index for index, line in enumerate(lines) if _ROW.fullmatch(line.strip())]
    if not places:
        return text
    rows = [line.strip() for line in lines[places[0] : places[-1] + 1] if line.strip()]
    as_wide = [line for line in map(str.strip, lines) if len(line) == len(rows[0])]
    if sum(" " not in line for line in as_wide) > len(rows):
        return text  # the picture goes on without dots
    for first in 0, 1:
        if all(set(row[1 - first :: 2]) == {"."} for row in rows):
            if not _has_lone_mark(rows):  # upright bars, with loose squares between them
                return text
            if first and len(rows) > 2 and set(rows[0] + rows[-1]) == {"."}:
                rows = rows[1:-1]
            if len(rows) > 1 and set("".join(rows[1::2])) == {"."}:
                rows = rows[::2]
            notes.append("Left out the dots that stand between and around the squares.")
            squares = [row[first::2] for row in rows]
            return "\n".join(lines[: places[0]] + squares + lines[places[-1] + 1 :])
    return text


def _has_lone_mark(rows: list[str]) -> bool:
    padded = ["", *rows, ""]
    return any(
        mark.isalnum() and mark not in above[col : col + 1] + below[col : col + 1]
        for above, row, below in zip(padded, rows, padded[2:], strict=False)
        for col, mark in enumerate(row)
    )
