"""A wrapped board as we write it. Its outer rows can hold just one square of many a tile, and so
look like titles."""

import re
from itertools import groupby

from automata.text.layout import COLOUR_CODE, Row
from automata.text.limits import check_area, refuse_too_many_marks
from automata.text.notes import Notes, left_out

_ROW = re.compile(r"[A-Za-z.#]++|[A-Za-z.#](?: [A-Za-z.#])++")


def read(text: str, notes: Notes) -> list[Row] | None:
    refuse_too_many_marks(text)
    lines = [line.strip() for line in COLOUR_CODE.sub("", text).split("\n") if line.strip()]
    runs = [
        (width, list(run))
        for width, run in groupby(lines, lambda line: len(line) if _ROW.fullmatch(line) else 0)
    ]
    pictures = [run for width, run in runs if width]
    if len(pictures) != 1 or 2 * len(pictures[0]) < len(lines) - 3:
        return None
    if words := [line for width, run in runs if not width for line in run]:
        if not all(re.search("[a-z]{3}.*[ :]|[ :].*[a-z]{3}", line[:200]) for line in words):
            return None
        notes.append(left_out(words))
    check_area(len(pictures[0]), len(pictures[0][0]))
    return [row.replace(" ", "") for row in pictures[0]]
