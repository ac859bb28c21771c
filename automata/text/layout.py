"""Finding the picture in a text, and cutting it into squares.

People save a board under a title, in a frame, with rulers, spaced out or from a spreadsheet. One
observation tells a picture from the words around it: a tile's marks come in clumps, while a
title's letters and a ruler's numbers mostly differ from all their neighbours.
"""

import csv
import math
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from automata.support.errors import InputError
from automata.text.limits import check_area

Row = Sequence[str]
"""A mark for each square. A blank is a space."""

_LOOKALIKES = {"\u00b7": "."} | dict.fromkeys("│┃║", "|") | dict.fromkeys("\u200b\ufeff\x1a\f", "")
_BOXED_MARK = re.compile(r"\[(.)\]")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+(?:[eE]\+?0+)?|(\d)[eE]\+?0+")
_RULE = re.compile(r"[\s:|+]*[-=_~\u2500-\u257f][-=_~\u2500-\u257f\s:|+]*|\s*```\w*\s*|\s*sep=.\s*")
_FRAMED = re.compile(r"\s*(?:\d+|[A-Za-z])?\s*\|(.*)\|\s*(?:\d+|[A-Za-z])?\s*")
_NUMBERED = re.compile(r"\s*(\d{1,7})(?:[:)]|\.(?= ))?[ \t|]")
_SPACED_MARK = re.compile(r"\S|[A-Za-z]?\d{1,7}")
_DELIMITERS = "\t;,|"
_SAMPLE = 200


def lines_in(text: str) -> list[str]:
    """In plain characters, and without empty or ruled lines."""
    text = unicodedata.normalize("NFKC", COLOUR_CODE.sub("", text))
    text = _BOXED_MARK.sub(lambda box: f"{box[1].strip() or '.'}  ", text)
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    lines = [line.rstrip() for line in text.split("\n") if line.strip(_DELIMITERS + ' "')]
    return [line for line in lines if not _RULE.fullmatch(line)]


def picture_in(lines: list[str]) -> list[Row]:
    """The rows of marks, without titles, footers, frames, rulers or indentation."""
    rows = [row for row in _cut_into_squares(_unframed(lines)) if any(mark != " " for mark in row)]
    rows = _without_captions(rows)
    rows = _without_row_ruler(_without_row_ruler(rows, 0), -1)
    for number, row in enumerate(rows[1:-1], 2):
        if is_prose(row, rows[number - 2], rows[number]) and len(set(row)) > 4:
            raise InputError(f"Row {number} of the picture looks like words, not like tiles.")
    indent = min((next(i for i, mark in enumerate(row) if mark != " ") for row in rows), default=0)
    return [row[indent : _length(row)] for row in rows]


def rows_of_line(line: str) -> list[str] | None:
    """The rows of a picture in one line, or None if they are not of equal length."""
    rows = line.strip("/").split("/") if "/" in line else line.split()
    if len({len(row) for row in rows}) > 1:
        rows = [row.strip() for row in rows]
    return rows if len({len(row) for row in rows}) == 1 else None


def is_prose(row: Row, *neighbours: Row) -> bool:
    """Whether at least half of a row's letters and digits have no like mark next to them."""
    named = lone = 0
    for col, mark in enumerate(row[:_SAMPLE]):
        if any(map(str.isalnum, mark)):
            near = [*row[max(col - 1, 0) : col], *row[col + 1 : col + 2]]
            named += 1
            lone += mark not in near and all(
                mark not in other[col : col + 1] for other in neighbours
            )
    return 0 < named <= 2 * lone


def _unframed(lines: list[str]) -> list[str]:
    framed = [match[1] for line in lines if "|" in line and (match := _FRAMED.fullmatch(line))]
    return framed if framed and len(framed) >= sum("|" in line for line in lines) - 1 else lines


def _cut_into_squares(lines: list[str]) -> Sequence[Row]:
    lines = _unfolded(lines)
    sample = [line.strip(_DELIMITERS + " ") for line in lines[:_SAMPLE]]
    delimiter = max(_DELIMITERS, key=lambda each: sum(each in line for line in sample))
    drawn = sum(bool(re.fullmatch(r"[^\s,;|]*([^\s,;|\d])\1\1[^\s,;|]*", line)) for line in sample)
    spaced = sum(" " in line and _is_spaced(line) for line in sample)
    delimited = sum(delimiter in line for line in sample)
    # One line with commas or spaces may be a title, unless it is the only one with two marks.
    convincing = min(2, sum(len(line) > 1 for line in sample) / 2)
    if delimited > drawn and delimited >= max(spaced, convincing):
        return _fields(lines, delimiter)
    lines = _unnumbered([line.expandtabs().rstrip(",;") for line in lines])
    if not drawn and spaced >= max(convincing, 1) and not _is_drawn_in_digits(sample):
        return _spaced_out(lines)
    check_area(len(lines), max(map(len, lines), default=0))
    return [re.sub(r'^(\s*)"(.*)"$', r"\1\2", line) if '"' in line else line for line in lines]


def _unfolded(lines: list[str]) -> list[str]:
    """The rows of a picture that is written in one line, perhaps under a title."""
    for line in lines if len(lines) <= 4 else ():
        rows = rows_of_line(line.strip()) if not set(_DELIMITERS) & set(line.strip()) else None
        if rows and len(rows) > 1 and ("/" in line or not _is_spaced(line) or len(rows[0]) > 2):
            others = [other for other in lines if other is not line]
            if all(is_prose(other, *others) or is_prose(other) for other in others) and not (
                others and (("/" not in line and len(rows) < 3) or is_prose(rows[0], rows[1]))
            ):
                return rows
    return lines


def _fields(lines: list[str], delimiter: str) -> list[Row]:
    check_area(len(lines), max(line.count(delimiter) for line in lines))
    try:
        records = [
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines
        ]
    except csv.Error as error:
        raise InputError(f"The picture is not a readable table: {error}.") from error
    return [[_mark_in(field.strip()) for field in record] for record in records]


def _mark_in(field: str) -> str:
    """Spreadsheets may write the number 1 as 1.0."""
    number = _WHOLE_NUMBER.fullmatch(field) if len(field) > 2 else None
    return number[1] or number[2] if number else field or " "


def _is_spaced(line: str) -> bool:
    return all(map(_SPACED_MARK.fullmatch, line[: 8 * _SAMPLE].split()))


def _is_drawn_in_digits(sample: list[str]) -> bool:
    """In `111 22`, the numbers are too large to name tiles of so small a picture."""
    words = [word for line in sample if _is_spaced(line) for word in line.split()]
    return len(words) < 100 and any(len(word) > 2 and len(set(word)) <= 2 for word in words)


def _spaced_out(lines: list[str]) -> list[Row]:
    """Squares set apart by spaces. If they stand in columns, a gap in a column is a hole."""
    spaced = [index for index, line in enumerate(lines) if _is_spaced(line)]
    marks = set().union(*(lines[index] for index in spaced[:_SAMPLE]))
    for line in {*lines[: spaced[0]], *lines[spaced[-1] + 1 :]} if spaced else ():
        if marks.issuperset(line):  # so it is no title
            raise InputError(f"The row {line[:40]!r} is not spaced out like the others.")
    lines = lines[spaced[0] : spaced[-1] + 1] if spaced else []
    check_area(len(lines), max((len(line.split()) for line in lines), default=0))
    words = [list(re.finditer(r"\S+", line)) for line in lines]
    for edge in re.Match.end, re.Match.start:
        edges = {edge(word) for row in words for word in row}
        left = min(edges, default=0)
        pitch = math.gcd(*(each - left for each in edges))
        if pitch > 1:
            check_area(len(lines), (max(edges) - left) // pitch + 1)
            by_col = [{(edge(word) - left) // pitch: word[0] for word in row} for row in words]
            return [[row.get(col, " ") for col in range(max(row, default=0) + 1)] for row in by_col]
    return [[word[0] for word in row] for row in words]


def _unnumbered(lines: list[str]) -> list[str]:
    """Blank out row numbers that stand apart from the picture."""
    found = {index: match for index, line in enumerate(lines) if (match := _NUMBERED.match(line))}
    # A column ruler starts with a number too, and a tile's number is followed by itself.
    labels = {i: m for i, m in found.items() if lines[i][m.end() :].split()[:1] != [m[1]]}
    if len(labels) > 2 and not _counts_up([m[1] for m in labels.values()][:2]):
        del labels[min(labels)]
    if 2 * len(labels) <= len(lines) or not _counts_up([match[1] for match in labels.values()]):
        return lines
    if any(min(labels) < index < max(labels) and index not in labels for index in found):
        return lines
    ends = {index: match.end() for index, match in labels.items()}
    return [
        " " * ends.get(index, 0) + line[ends.get(index, 0) :] for index, line in enumerate(lines)
    ]


def _without_captions(rows: list[Row]) -> list[Row]:
    for _ in range(2):
        first = 0
        while first + 1 < len(rows) and _is_caption(rows[first], rows[first + 1]):
            first += 1
            if first + 1 < len(rows) and _is_underline(*rows[first - 1 : first + 2]):
                first += 1
        rows = rows[first:][::-1]
    return rows


def _is_underline(title: Row, row: Row, next_row: Row) -> bool:
    return set(row) in ({"*"}, {"#"}, {"^"}) and len(title) == len(row) and row != next_row


def _is_caption(row: Row, next_row: Row) -> bool:
    """A title, a footer or a column ruler."""
    marks = set(row) - {" "}
    if marks <= {"0", "1"} or (len(row) == len(next_row) and "." in row and " " not in row):
        return False
    if 2 * (row.count(".") + row.count("#")) > len(row) - row.count(" ") and marks & set(next_row):
        return False
    return is_prose(row, next_row) and (len(marks) > 2 or not marks & set(next_row))


def _without_row_ruler(rows: list[Row], edge: int) -> list[Row]:
    """`edge` is 0 for the left and -1 for the right."""
    if len(rows) < 2 or any(len(row) < 2 for row in rows):
        return rows
    rest = [row[1:] if edge == 0 else row[:-1] for row in rows]
    continued = sum(row[edge] == others[edge] for row, others in zip(rows, rest, strict=True))
    is_ruler = _counts_up([row[edge] for row in rows]) and 2 * continued < len(rows)
    if is_ruler and all(map(_length, rest)) and not set().union(*rows) <= {"0", "1", " "}:
        return rest
    return rows


def _counts_up(labels: list[str]) -> bool:
    if all(label.isdecimal() and len(label) < 9 for label in labels):
        steps = {int(after) - int(before) for before, after in pairwise(labels)}
        return steps in ({1}, {-1}, {1, -9})
    return "".join(labels) in (ascii_uppercase[: len(labels)], ascii_lowercase[: len(labels)])


def _length(row: Row) -> int:
    """Without trailing blanks."""
    return next((end for end in range(len(row), 0, -1) if row[end - 1] != " "), 0)
