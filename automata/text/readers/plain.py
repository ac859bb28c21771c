"""Rows of marks, and an account of the lines that were not taken for rows."""

import re

from automata.support.errors import InputError
from automata.text.layout import Row, lines_in, picture_in
from automata.text.limits import refuse_too_many_marks
from automata.text.notes import Notes, left_out, some_of

_SEPARATORS = re.compile(r'[\s,;|"/]|(?<=\d)[.,]0+(?:[eE]\+?0+)?(?=[\s,;|"]|$)')
_SPACES = str.maketrans("", "", ' \t,;|"/')
_LONGEST_LABEL = 40


def read(text: str, notes: Notes) -> list[Row]:
    refuse_too_many_marks(text)
    lines = lines_in(text)
    rows = picture_in(lines)
    if not rows:
        return rows
    marks = ["".join(row).translate(_SPACES) for row in rows]
    spare, labelled, found = [], 0, 0
    for line in lines:
        written, before = line.translate(_SPACES), found
        if found < len(rows) and marks[found] not in written:
            written = _SEPARATORS.sub("", line)
        while found < len(rows) and marks[found] in written:
            written, found = written.replace(marks[found], "", 1), found + 1
        if found == before:
            spare.append(line)
        labelled += found > before and written.isalnum() and written.strip("0") != ""
    if found == len(rows) and spare:
        _refuse_lost_row(spare, marks)
        notes.append(left_out(spare))
    if 2 * labelled > len(rows):
        notes.append("Left out the labels beside the rows.")
    return rows


def _refuse_lost_row(spare: list[str], marks: list[str]) -> None:
    """A label or a remark can make the first or last row look like a title."""
    known = set().union(*marks)
    for line in spare:
        written = line.translate(_SPACES)
        for row in marks[0], marks[-1]:
            if (
                written.isdecimal()
                or not 4 <= len(row) <= len(written) <= len(row) + _LONGEST_LABEL
            ):
                continue
            for start in range(len(written) - len(row) + 1):
                part = written[start : start + len(row)]
                alike = sum(map(str.__eq__, part, row))
                if 3 * alike >= len(row) > len(set(part)) > 1 and known.issuperset(part):
                    raise InputError(
                        f"The line {some_of([line])} looks like a row of the picture, but is not "
                        "laid out like the others."
                    )
