"""Labels that count the rows of a picture."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase, ascii_uppercase

from automata.text.spelling import mark_in

Row = Sequence[str]
"""A mark for each square. A blank is a space."""
Lines = dict[int, str]
"""By their place in the text."""

FEWEST_BARE_LETTERS = 5
"""Fewer in a row, from a on, are more likely pieces of one square than a ruler."""

# As in `7: `, `y=7 `, `row 7 `, `7 |`, R's `[7,] ` and a table's `"7",`.
_ROW_NUMBER = re.compile(
    r'\s*+(?:[xyrcij] ?=|(?:row|col)(?: ?=)?|y(?= \d+ ?\|))? ?["\[]?(\d{1,7}+)'
    r'(?:\.0++)?(?:"|,?\]|[:)]|\.(?= ))?(?: *+\||[ \t,;])',
    re.IGNORECASE,
)
_FIELD = re.compile(r'[^\s,;|"]+')


def counts_up(labels: Sequence[str]) -> bool:
    """Or down. Single digits may start again after 9."""
    if all(label.isdecimal() and len(label) < 9 for label in labels):
        steps = {int(after) - int(before) for before, after in pairwise(labels)}
        return steps in ({1}, {-1}, {1, -9})
    return "".join(labels) in (ascii_uppercase[: len(labels)], ascii_lowercase[: len(labels)])


def without_row_numbers(lines: Lines) -> Lines | None:
    """Just the numbered lines, since the others cannot be rows. None if there are no numbers."""
    labels = {at: label for at, line in lines.items() if (label := _ROW_NUMBER.match(line))}
    run = _longest_count(lines, labels)
    if not run:
        return None
    fields = {at: _FIELD.findall(line) for at, line in lines.items()}
    rows = [_FIELD.findall(lines[at][labels[at].end() :]) for at in run]
    heading = re.findall(r"(\d+)(?:\.0+)?", lines.get(run[0] - 1, ""))
    is_table = heading[:1] in (["0"], ["1"]) and counts_up(heading)
    is_table &= len(heading) == max(map(len, rows)) or lines.get(run[0] - 1, "")[:1] in ",;\t"
    is_table &= labels[run[0]][1] in ("0", "1") and 2 * len(run) >= len(labels)
    is_marked = len(run) > 1 and all(re.search("[:=]", labels[at][0]) for at in run)
    if not (is_table or (is_marked and len(run) >= len(labels) - 2)):
        continued = sum(row[:1] == fields[at][:1] for at, row in zip(run, rows, strict=True))
        goes_on = any(
            len(fields[at]) == len(fields[end])
            for at, end in ((run[0] - 1, run[0]), (run[-1] + 1, run[-1]))
            if at in labels and not _has_word(lines[at])
        )
        is_binary = {mark_in(field) for at in run for field in fields[at]} <= {"0", "1"}
        if 2 * continued >= len(run) or 2 * len(run) <= len(lines) or goes_on or is_binary:
            return None
    widest = max(labels[at].end() for at in run)
    is_padded = not any(lines[at][labels[at].end() : widest].strip(" ") for at in run)
    return {at: lines[at][widest if is_padded else labels[at].end() :] for at in run}


def without_number(line: str) -> str:
    label = _ROW_NUMBER.match(line)
    return line[label.end() :] if label else line


def _has_word(line: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", line))


def _longest_count(lines: Lines, labels: dict[int, re.Match[str]]) -> list[int]:
    """Lines whose numbers count up or down. A ruler for the columns starts with a number too."""
    runs: list[list[int]] = []
    for at, label in labels.items():
        last = runs[-1][-2:] if runs and runs[-1][-1] == at - 1 else []
        if last and counts_up([*(labels[each][1] for each in last), label[1]]):
            runs[-1].append(at)
        else:
            runs.append([at])
    run = max(reversed(runs), key=len, default=[])
    for end, inner in ((0, 1), (-1, -2)) if len(run) > 2 else ():
        fields, others = (_FIELD.findall(lines[run[each]]) for each in (end, inner))
        has_empty_cells = re.search(r"[,;\t]([,;\t]|$)", lines[run[end]])
        if counts_up(fields) and len(fields) != len(others) and not has_empty_cells:
            del run[end]
    return run


def without_ruler(rows: list[Row], edge: int) -> list[Row]:
    """A first or last column that only counts. `edge` is 0 for the left and -1 for the right."""
    if len(rows) < 2 or any(len(row) < 2 for row in rows):
        return rows
    labels = [row[edge] for row in rows]
    rest = [row[1:] if edge == 0 else row[:-1] for row in rows]
    continued = sum(label == row[edge] for label, row in zip(labels, rest, strict=True))
    is_bare = all(isinstance(row, str) and row[edge] != " " for row in rest)
    if labels[0] == "a" and is_bare and len(rows) < FEWEST_BARE_LETTERS:
        return rows
    is_ruler = counts_up(labels) and 2 * continued < len(rows)
    is_drawn = all(set(row) != {" "} for row in rest) and not set().union(*rows) <= set("01 ")
    return rest if is_ruler and is_drawn else rows
