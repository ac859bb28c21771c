"""Golly's run-length encoding. Its live cells are the board."""

import re

from automata.support.errors import InputError
from automata.text.limits import check_area
from automata.text.notes import Notes
from automata.text.rulers import Row

_HEADER = re.compile(r"^[ \t]*x *= *\d+ *, *y *= *(?P<rows>\d{1,9})[^:\n]*(?P<grid>:.*)?", re.M)
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_BARE = re.compile(r"[\dbo.A\s]*+\$[\dbo.A$\s]*+!\s*|[\dbo]*+\$[\dbo$]*+\s*")
_RUNS = re.compile(r"(?:\d{0,9}+[bo.A$])*+")
_RUN = re.compile(r"(\d{0,9})(\D)")


def read(text: str, notes: Notes) -> list[Row] | None:
    header = _HEADER.search(text) if "=" in text else None
    if not header and not (_BARE.fullmatch(text) and text.strip("$ \n")):
        return None
    runs, end, _ = _COMMENT.sub("", text[header.end() if header else 0 :]).partition("!")
    if not end and "$" not in runs and not re.fullmatch(r"\s*[\dbo.A]*?(?:o|\dA)\S*\s*", runs):
        return None  # a picture under such a title
    if not _RUNS.fullmatch(runs := "".join(runs.split())):
        raise InputError("Golly's RLE can be read only with two states: b and o, or . and A.")
    rows, width = [""], 1
    for run in _RUN.finditer(runs):
        length = int(run[1] or 1)
        if run[2] == "$":
            check_area(len(rows) + length, width)
            rows += [""] * length
        else:
            check_area(len(rows), width := max(width, len(rows[-1]) + length))
            rows[-1] += ("." if run[2] in "oA" else " ") * length
    if header and not end and len(rows) < int(header["rows"]):
        raise InputError(f"This RLE ends after {len(rows)} of its {header['rows']} rows.")
    notes.append("Read Golly's RLE, with its live cells as the board.")
    if header and header["grid"]:
        notes.append(f"Left out the rule's grid {header['grid'].strip()[:20]}; see --wrap.")
    drawn = "\n".join(rows).rstrip()
    return list(drawn.split("\n")) if drawn else []
