"""Telling a picture from the words around it.

A tile's marks come in clumps, while a title's letters and a ruler's numbers mostly differ from all
their neighbours. So do pieces of one square, and a line that could be those is never left out.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import Literal

from automata.support.errors import InputError
from automata.text.notes import some_of
from automata.text.rulers import FEWEST_BARE_LETTERS, Row, counts_up
from automata.text.spelling import EMPTY_CELL, is_spaced

Kind = Literal["board", "wrapped", "pieces"]

_SAMPLE = 200
_BINARY = set("01 ")
_SEPARATORS = re.compile(r'[\s,;|"]')


def is_prose(row: Row, *neighbours: Row) -> bool:
    """Whether at least half of a row's letters and digits have no like mark next to them."""
    return 0 < sum(map(_is_name, row[:_SAMPLE])) <= 2 * len(_lone_marks(row, *neighbours))


def prose_among(rows: Sequence[Row]) -> list[bool]:
    padded = ["", *rows, ""]
    return [is_prose(row, padded[index], padded[index + 2]) for index, row in enumerate(rows)]


def is_lettered_by_us(rows: Sequence[Row]) -> bool:
    """We letter pieces from a on, single squares too. A ruler does so in just one row or column."""
    marks = "".join(dict.fromkeys(mark for row in rows for mark in row))
    small = re.sub("[A-Z.#]", "", marks)
    if not small or not ascii_lowercase.startswith(small) or len(set(map(len, rows))) > 1:
        return False
    columns = list(zip(*rows, strict=True))
    lettered = (sum(not set(small).isdisjoint(each) for each in way) for way in (rows, columns))
    return small == marks or 1 in (len(rows), len(columns)) or min(lettered) > 1


def styles_of(marks: Iterable[str]) -> set[str]:
    """Which of numbers, small letters, capitals and words name tiles here."""
    return {
        "0" if mark.isdecimal() else "word" if len(mark) > 1 else "A" if mark.isupper() else "a"
        for mark in filter(_is_name, marks)
    }


def between_titles(rows: list[Row], kind: Kind) -> slice:
    """The rows of the picture. Words among them are an error."""
    prose = prose_among(rows)
    marks = set().union(*(row for row, is_words in zip(rows, prose, strict=True) if not is_words))
    start = _count_titles(rows, marks, kind)
    end = len(rows) - _count_titles(rows[start:][::-1], marks, kind)
    for index in range(start + 1, end - 1):
        may_cross_a_seam = kind == "wrapped" and len(rows[index]) == len(rows[start])
        if prose[index] and len(set(rows[index])) > 4 and not may_cross_a_seam:
            raise InputError(
                f"Row {index - start + 1} of the picture looks like words, not like tiles."
            )
    return slice(start, end)


def refuse_lost_rows(lines: list[str], rows: list[Row]) -> None:
    """A label or a remark can make the first or last row look like a title."""
    marks = re.escape("".join(set().union(*map("".join, rows))))
    for line in lines:
        if any(_could_adjoin(line, edge, marks) for edge in (rows[0], rows[-1])):
            raise InputError(
                f"The line {some_of([line])} looks like a row of the picture, but has a "
                "remark, or is not spaced out like the others."
            )


def _could_adjoin(line: str, row: Row, marks: str) -> bool:
    """Whether a line holds a run of the picture's marks, or repeats most fields of the row."""
    if _is_row_and_remark(line, row):
        return True
    written, edge = (_SEPARATORS.sub("", "".join(each)) for each in (line, row))
    for run in re.findall(f"[{marks}]{{{max(len(edge), 3)},}}", written):
        is_like = len(run) > 3 and len(set(run)) > 1 and set(run) & set(edge)
        is_row = is_like or (run == written and " " in line.strip())
        if is_row and not run.replace("-", "").isdecimal() and not is_prose(run, edge):
            return True
    repeated = sum(map(str.__eq__, fields := line.split(), row))
    return len(fields) == len(row) < 2 * repeated and not is_spaced(line)


def _is_row_and_remark(line: str, row: Row) -> bool:
    """A run of # begins a heading, though."""
    fields, squares = _SEPARATORS.sub(" ", line).split(), [mark for mark in row if mark != " "]
    count = 1 if isinstance(row, str) else len(squares)
    head = list("".join(fields[:1])) if isinstance(row, str) else fields[:count]
    has_remark = not is_spaced(" ".join(fields[count:]))
    if not (has_remark and len(head) == len(squares) > 2) or set(head) == {"#"}:
        return False
    is_alike = all(mark in squares or _is_name(mark) for mark in head)
    return is_alike and styles_of(head) <= styles_of(squares) and not is_prose(head, squares)


def _is_name(mark: str) -> bool:
    return mark not in ("-1", EMPTY_CELL) and any(map(str.isalnum, mark))


def _lone_marks(row: Row, *neighbours: Row) -> list[str]:
    return [
        mark
        for col, mark in enumerate(row[:_SAMPLE])
        if mark not in row[max(col - 1, 0) : col]
        and mark not in row[col + 1 : col + 2]
        and all(mark not in other[col : col + 1] for other in neighbours)
        and _is_name(mark)
    ]


def _count_titles(rows: list[Row], marks: set[str], kind: Kind) -> int:
    count = 0
    while count + 1 < len(rows) and _is_title(rows[count], rows[count + 1], marks, kind):
        count += 1
        if count + 1 < len(rows) and _is_underline(*rows[count - 1 : count + 2]):
            count += 1
    return count


def _is_underline(title: Row, row: Row, next_row: Row) -> bool:
    """Not if it could be the first row of a picture that is drawn with that mark."""
    marks, below = set(row), set(next_row) - {" "}
    overhang = len(row) - len(next_row)
    could_be_drawn = marks <= below and (overhang == 0 or (overhang > 0 and marks == below))
    return marks in ({"*"}, {"#"}, {"^"}) and len(title) == len(row) > 2 and not could_be_drawn


def _is_title(row: Row, next_row: Row, marks: set[str], kind: Kind) -> bool:
    """Or a footer. `marks` are those of the rows that look drawn."""
    own, fits, lone = set(row) - {" "}, len(row) == len(next_row), _lone_marks(row, next_row)
    if _numbers_the_columns(row, lone, marks, kind):
        return True
    is_word = isinstance(row, str) and re.search("[A-Z][a-z]{3}", row[:_SAMPLE])
    is_sparse = 2 * (row.count(".") + row.count("#")) > len(row) - row.count(" ")
    looks_drawn = (
        not is_prose(row, next_row)
        or (own & set(next_row) and (is_sparse or len(own) <= 2))
        or (own <= {"0", "1"} and (fits or own & marks))
        or (fits and "." in row and " " not in row and not is_word)
        # Across a seam, a row can hold just one square of many a tile.
        or (fits and kind == "wrapped" and styles_of(own) <= styles_of(next_row) - {"0"})
    )
    has_room = fits or (kind == "pieces" and not marks <= _BINARY)
    return not (looks_drawn or (has_room and _are_single_squares(lone, marks, kind)))


def _numbers_the_columns(row: Row, lone: list[str], marks: set[str], kind: Kind) -> bool:
    """Tiles that are numbered in reading order count up too, but go on below."""
    if tuple(row[:2]) not in (("0", "1"), ("1", "2")) or not counts_up(row):
        return False
    if kind != "pieces" or marks <= _BINARY:
        return bool(lone) and not marks | set(row) <= _BINARY
    if marks & set(lone) - {"0"} or (row[0] == "0" and len(lone) > 2):
        return True
    if row[0] == "0" and not isinstance(row, str):
        raise InputError("The row 0, 1, ... could be pieces, or name the columns; add an index.")
    return False


def _are_single_squares(lone: list[str], marks: set[str], kind: Kind) -> bool:
    """We letter them in order, in small letters that start again after z."""
    style, styles = styles_of(lone), styles_of(marks)
    is_ours = kind != "pieces" and style == {"a"} and len(lone) < FEWEST_BARE_LETTERS
    if "word" in style or not styles or not (style <= styles or is_ours):
        return False
    if style == {"0"}:
        return kind == "pieces" and marks & set(lone) <= {"0"}
    if len(set(lone)) <= 2:
        return True
    is_in_order = all((ord(b[0]) - ord(a[0])) % 26 < 5 for a, b in pairwise(lone))
    is_new = marks.isdisjoint(lone) and len(set(lone)) == len(lone)
    if kind == "pieces" and is_new and len(style) == 1 and not is_in_order:
        raise InputError(
            f"{''.join(lone)[:40]!r} could be a title or single squares; end a title with a "
            "colon, or set the squares apart."
        )
    return is_in_order and (is_new or "z" in marks)
