"""Pieces side by side, each in a frame of its own."""

import re
from itertools import groupby

_BAR = re.compile("[|│┃║]")
_EDGE = re.compile(r"\s*[+\u250c-\u254b\u2554-\u256c][-=+\u2500-\u257f]++\s*")


def split(text: str) -> list[str] | None:
    """What each frame holds. In a ruled table, a cell holds just one square, in one line."""
    lines = text.splitlines()
    shelves = [
        [_BAR.split(line)[1:-1] for line in shelf]
        for is_edge, shelf in groupby(lines, lambda line: bool(_EDGE.fullmatch(line)))
        if not is_edge
    ]
    if not shelves or not _EDGE.fullmatch(lines[0]):
        return None
    if any(len({len(cells) for cells in shelf}) > 1 or not shelf[0] for shelf in shelves):
        return None
    cells = [cell.strip() for shelf in shelves for row in shelf for cell in row]
    if all(len(shelf) == 1 for shelf in shelves) or all(
        len(cell) < 2 or cell.isdecimal() for cell in cells
    ):
        return None
    return ["\n".join(frame) + "\n" for shelf in shelves for frame in zip(*shelf, strict=True)]
