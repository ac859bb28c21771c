"""Golly's run-length encoding. Its live cells are the board."""

import re

from automata.support.errors import InputError
from automata.text.layout import Row
from automata.text.limits import check_area
from automata.text.notes import Notes

_HEADER = re.compile(r"^[ \t]*x *= *\d+ *, *y *= *\d+.*", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_BARE = re.compile(r"[\dbo\s]*+\$[\dbo$\s]*+!\s*")
_RUN = re.compile(r"(\d{0,9})(\D)")


def read(text: str, notes: Notes) -> list[Row] | None:
    header = _HEADER.search(text) if "!" in text or "$" in text else None
    if not header and not _BARE.fullmatch(text):
        return None
    runs, end, _ = _COMMENT.sub("", text[header.end() if header else 0 :]).partition("!")
    runs = "".join(runs.split())
    if not end or not re.fullmatch(r"(?:\d{0,9}+[bo$])*+", runs):
        raise InputError("Golly's RLE can be read only if it has just b and o, and ends in !.")
    rows, width = [""], 1
    for run in _RUN.finditer(runs):
        length = int(run[1] or 1)
        if run[2] == "$":
            check_area(len(rows) + length, width)
            rows += [""] * length
        else:
            check_area(len(rows), width := max(width, len(rows[-1]) + length))
            rows[-1] += ("." if run[2] == "o" else " ") * length
    notes.append("Read Golly's RLE, with its live cells as the board.")
    drawn = "\n".join(rows).rstrip()
    return list(drawn.split("\n")) if drawn else []
