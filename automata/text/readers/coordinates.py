"""Lists of coordinates. They do not say which number is the row, so they are not read."""

import re

from automata.support.errors import InputError
from automata.support.words import count_of
from automata.tables.shapes import connected_groups
from automata.text.layout import lines_in
from automata.text.notes import Notes
from automata.text.rulers import Row
from automata.text.titles import is_prose

_BRACKETED = r"[(\[]-?\d{1,4}, ?-?\d{1,4}[)\]][ ,;]*"
_BARE = r"(?<![\d,])\d{1,4},\d{1,4}(?: +|$)"
_LIST = re.compile(rf"^.{{0,20}}?(?:{_BRACKETED * 2}|{_BARE * 2}).*\n?", re.MULTILINE)
_REFUSAL = "A list of coordinates cannot be read; draw the squares, a row to a line."
_FEWEST_SQUARES = 5


def rewrite(text: str, notes: Notes) -> str:
    """Some solvers print a picture too, and that can be read."""
    if "," not in text:
        return text
    rest, lists = _LIST.subn("", text)
    if not lists:
        return text
    lines = ["".join(line.split()) for line in lines_in(rest)]
    if all(is_prose(line, *lines[max(i - 1, 0) : i]) for i, line in enumerate(lines[:200])):
        raise InputError(_REFUSAL)
    notes.append(f"Left out {count_of(lists, 'line')} of coordinates.")
    return rest


def refuse_table(rows: list[Row]) -> None:
    """A square to a line, perhaps with its tile: no pair twice, and together they form a region."""
    is_table = all(isinstance(row, list) and len(row) in (2, 3) for row in rows)
    if len(rows) < _FEWEST_SQUARES or not is_table:
        return
    for pairs in [row[:2] for row in rows], [row[-2:] for row in rows]:
        if all(mark.isdecimal() and len(mark) < 9 for pair in pairs for mark in pair):
            squares = {(int(one), int(other)) for one, other in pairs}
            if len(squares) == len(rows) and len(connected_groups(squares)) == 1:
                raise InputError(_REFUSAL)
