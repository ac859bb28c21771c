"""Finding the picture in a text, and cutting it into squares.

People save a board under a title, in a frame, with rulers, spaced out or from a spreadsheet.
"""

import csv
import math
import re
import unicodedata

import numpy as np

from automata.model.regions import connected_regions
from automata.support.errors import InputError
from automata.text.limits import check_area, refuse_too_many_marks
from automata.text.notes import Notes, left_out
from automata.text.rulers import Lines, Row, without_row_numbers, without_ruler
from automata.text.spelling import COLOUR_CODE, is_spaced, mark_in
from automata.text.titles import Kind, between_titles, is_lettered_by_us, is_prose, refuse_lost_rows

_LOOKALIKES = str.maketrans("│┃║", "|||", "\u200b\ufeff\x1a\f")
_BOXED_MARK = re.compile(r"\[(.)\]")
_RULE = re.compile(r"[\s:|+]*[-=_~\u2500-\u257f][-=_~\u2500-\u257f\s:|+]*|\s*```\w*\s*|\s*sep=.\s*")
_FRAMED = re.compile(r"\s*(?:\d+|[A-Za-z])?\s*\|(.*)\|\s*(?:\d+|[A-Za-z])?\s*")
_SHORTENED = re.compile(r"\d ++\d++ ++\.\.\. ++\d++ ++\d|^\d++  .*+\n\.\.++ ++\.\.[. ]*+\n\d", re.M)
_DRAWN = re.compile(r"[^\s,;|]*([^\s,;|\d])\1\1[^\s,;|]*")
_DELIMITERS = "\t;,|"
_SAMPLE = 200


def lines_in(text: str) -> list[str]:
    """In plain characters, and without empty or ruled lines."""
    text = unicodedata.normalize("NFKC", COLOUR_CODE.sub("", text)).translate(_LOOKALIKES)
    text = _BOXED_MARK.sub(lambda box: f"{box[1].strip() or '.'}  ", text)
    lines = [line.rstrip() for line in text.split("\n") if line.strip(_DELIMITERS + ' "')]
    return [line for line in lines if not _RULE.fullmatch(line)]


def picture_in(text: str, notes: Notes, kind: Kind) -> list[Row]:
    """The rows of marks, without titles, footers, frames, rulers or indentation."""
    refuse_too_many_marks(text)
    if " .." in text and _SHORTENED.search(text):
        raise InputError("This table was printed with ... for a part of it; save it whole.")
    written = lines_in(text)
    if is_lettered_by_us(written):
        return list(written)
    if folded := _folded(written):
        notes += (
            [left_out(spare)] if (spare := [each for each in written if each != folded]) else []
        )
        written = folded_rows(folded) or []
    lines = _unframed(dict(enumerate(written)))
    numbered = without_row_numbers(lines)
    cut = {
        at: row for at, row in _cut_into_squares(numbered or lines, kind).items() if _length(row)
    }
    kept = list(cut)[between_titles(list(cut.values()), kind)]
    if not kept:
        return []
    rows = whole = [cut[at] for at in kept]
    if kind != "wrapped" or rows[0][0] not in "aA":
        rows = without_ruler(rows if numbered else without_ruler(rows, 0), -1)
    if spare := written[: kept[0]] + written[kept[-1] + 1 :]:
        refuse_lost_rows(spare, rows)
        notes.append(left_out(spare))
    if numbered or rows is not whole:
        notes.append("Left out the labels beside the rows.")
    indent = min(next(col for col, mark in enumerate(row) if mark != " ") for row in rows)
    return [row[indent : _length(row)] for row in rows]


def rows_of_line(line: str) -> list[str] | None:
    """The rows of a picture in one line, or None if they are not of equal length."""
    rows = line.strip("/").split("/") if "/" in line else line.split()
    if len({len(row) for row in rows}) > 1:
        rows = [row.strip() for row in rows]
    return rows if len({len(row) for row in rows}) == 1 else None


def folded_rows(line: str) -> list[str] | None:
    """As `rows_of_line`, if the line is no single row of a table."""
    line = line.strip()
    rows = None if set(_DELIMITERS) & set(line) else rows_of_line(line)
    if not rows or len(rows) < 2:
        return None
    is_one_row = is_spaced(line) and (len(rows[0]) <= 2 or mark_in(rows[0]) != rows[0])
    return None if is_one_row and "/" not in line else rows


def is_outline(rows: list[Row]) -> bool:
    """Whether the picture is a thin line in one mark that encloses blanks, corner to corner."""
    if len(set().union(*rows) - {" "}) != 1:
        return False
    drawn = np.zeros((len(rows) + 2, max(map(len, rows)) + 2), bool)
    for index, row in enumerate(rows, 1):
        drawn[index, 1 : len(row) + 1] = [mark != " " for mark in row]
    is_thick = (drawn[1:, 1:] & drawn[1:, :-1] & drawn[:-1, 1:] & drawn[:-1, :-1]).any()
    if is_thick or connected_regions(-drawn.astype(int)).max() == 0:
        return False
    return len(np.unique(connected_regions(drawn - 1)[drawn])) > 1


def _folded(lines: list[str]) -> str | None:
    """A picture may be written in one line, perhaps under a title."""
    for index, line in enumerate(lines if len(lines) <= 4 else ()):
        others = lines[:index] + lines[index + 1 :]
        if (rows := folded_rows(line)) and all(map(is_prose, others)):
            is_title = ("/" not in line and len(rows) < 3) or is_prose(rows[0], rows[1])
            if not (others and is_title):
                return line
    return None


def _unframed(lines: Lines) -> Lines:
    barred = {at: line for at, line in lines.items() if "|" in line}
    framed = {at: match[1] for at, line in barred.items() if (match := _FRAMED.fullmatch(line))}
    if not framed or len(framed) < len(barred) - 1:
        return lines
    return {at: framed.get(at, lines[at]) for at in range(min(framed), max(framed) + 1)}


def _cut_into_squares(lines: Lines, kind: Kind) -> dict[int, Row]:
    sample = [line.strip(_DELIMITERS + " ") for line in lines.values()][:_SAMPLE]
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line for line in sample))
    drawn = sum(bool(_DRAWN.fullmatch(line)) and not is_prose(line) for line in sample)
    spaced = sum(" " in line and is_spaced(line) for line in sample)
    delimited = sum(delimiter in line for line in sample)
    # One line with commas or spaces may be a title, unless it is the only one with two marks.
    convincing = min(2, sum(len(line) > 1 for line in sample) / 2)
    if delimited > drawn and delimited >= max(spaced, convincing):
        return _fields(lines, delimiter)
    lines = {at: line.expandtabs().rstrip(",;") for at, line in lines.items()}
    if kind == "pieces":  # side by side, with a row in which each has just one square
        drawn += sum(not is_spaced(line) and not is_prose(line) for line in sample)
    is_spaced_out = not drawn and spaced >= max(convincing, 1) and not _is_drawn_in_digits(sample)
    if is_spaced_out and (rows := _spaced_out(lines)):
        return rows
    check_area(len(lines), max(map(len, lines.values()), default=0))
    return {at: re.sub(r'^(\s*)"(.*)"$', r"\1\2", line) for at, line in lines.items()}


def _fields(lines: Lines, delimiter: str) -> dict[int, Row]:
    check_area(len(lines), max(line.count(delimiter) for line in lines.values()))

    def row_of(line: str) -> Row:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        return [mark_in(field.strip()) or " " for field in fields]

    try:
        return {at: row_of(line) for at, line in lines.items()}
    except csv.Error as error:
        raise InputError(f"The picture is not a readable table: {error}.") from error


def _is_drawn_in_digits(sample: list[str]) -> bool:
    """In `111 22`, the numbers are too large to name tiles of so small a picture."""
    words = [word for line in sample if is_spaced(line) for word in line.split()]
    numbers = [word for word in words if word.isdecimal() and len(word) > 2]
    return len(words) < 100 and any(len(set(each)) <= 2 or len(each) > 4 for each in numbers)


def _spaced_out(lines: Lines) -> dict[int, Row] | None:
    """Squares set apart by spaces. If they stand in columns, a gap in a column is a hole."""
    spaced = [at for at, line in lines.items() if is_spaced(line)]
    if not spaced:
        return None
    words = {at: list(re.finditer(r"\S+", lines[at])) for at in range(spaced[0], spaced[-1] + 1)}
    check_area(len(words), max(map(len, words.values())))
    longest = max(len(word[0]) for row in words.values() for word in row)
    for edge in re.Match.end, re.Match.start:
        edges = {edge(word) for row in words.values() for word in row}
        left = min(edges, default=0)
        if (pitch := math.gcd(*(each - left for each in edges))) > longest:
            check_area(len(words), (max(edges) - left) // pitch + 1)
            rows: dict[int, Row] = {}
            for at, row in words.items():
                marks = {(edge(word) - left) // pitch: mark_in(word[0]) for word in row}
                rows[at] = [marks.get(col, " ") for col in range(max(marks, default=0) + 1)]
            return rows
    if is_outline([line for line in lines.values() if not is_prose(line)] or [""]):
        return None
    return {at: [mark_in(word[0]) for word in row] for at, row in words.items()}


def _length(row: Row) -> int:
    """Without trailing blanks."""
    return next((end for end in range(len(row), 0, -1) if row[end - 1] != " "), 0)
