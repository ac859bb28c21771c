"""The rules of both puzzles, written for clarity. Nothing here uses the product's code."""

import os
from collections import Counter

import pytest

needs_sets = pytest.mark.skipif(
    not os.environ.get("PENTOMATA_SETS"), reason="PENTOMATA_SETS names no folder of piece sets"
)

STEPS = [(1, 0), (0, -1), (-1, 0), (0, 1)]  # bottom, left, top, right


def look(piece, rotation):
    return [piece[(side - rotation) % 4] for side in range(4)]


def parse_et2(text):
    return {
        (row, col): tuple(map(int, entry.split("/")))
        for row, line in enumerate(text.splitlines())
        for col, entry in enumerate(line.split())
        if entry != "---/-"
    }


def score_full_board(pieces, text):
    """Matches and mismatches, after checking that it is full, framed and has no piece twice."""
    placed = parse_et2(text)
    rows, cols = len(text.splitlines()), len(text.splitlines()[0].split())
    assert len({number for number, _ in placed.values()}) == rows * cols
    shown = {at: look(pieces[number - 1], rotation) for at, (number, rotation) in placed.items()}
    sides = Counter()
    for (row, col), colours in shown.items():
        for side, (down, right) in enumerate(STEPS):
            other = shown.get((row + down, col + right))
            assert (colours[side] == 0) == (other is None)
            if other:
                sides[colours[side] == other[(side + 2) % 4]] += 1
    return sides[True] // 2, sides[False] // 2


def rowscan(rows, cols):
    return [(row, col) for row in reversed(range(rows)) for col in range(cols)]


def search(pieces, rows, cols, path, placed=None, slips=()):
    """Solutions and placements, trying every numbered piece in every rotation."""
    placed = placed or {}
    shown = {at: look(pieces[number - 1], rotation) for at, (number, rotation) in placed.items()}
    free = set(range(1, len(pieces) + 1)) - {number for number, _ in placed.values()}
    path = [square for square in path if square not in placed]
    totals = Counter()

    def on_rim(row, col):
        return row in (0, rows - 1) or col in (0, cols - 1)

    def mismatches_made(row, col, colours):
        made = 0
        for side, (down, right) in enumerate(STEPS):
            there = row + down, col + right
            if (colours[side] != 0) != (0 <= there[0] < rows and 0 <= there[1] < cols):
                return None
            if there in shown and shown[there][(side + 2) % 4] != colours[side]:
                if on_rim(row, col) and on_rim(*there):
                    return None
                made += 1
        return made

    def extend(index, mismatches):
        if index == len(path):
            totals["solutions"] += 1
            return
        allowed = sum(slip <= len(shown) + 1 for slip in slips)
        for number in sorted(free):
            for rotation in range(4):
                colours = look(pieces[number - 1], rotation)
                made = mismatches_made(*path[index], colours)
                if made is not None and mismatches + made <= allowed:
                    totals["nodes"] += 1
                    shown[path[index]] = colours
                    free.remove(number)
                    extend(index + 1, mismatches + made)
                    free.add(number)
                    del shown[path[index]]

    extend(0, 0)
    return totals["solutions"], totals["nodes"]


PIPES = {
    "═": "lr",
    "║": "ud",
    "╔": "dr",
    "╗": "dl",
    "╚": "ur",
    "╝": "ul",
    "╠": "udr",
    "╣": "udl",
    "╦": "dlr",
    "╩": "ulr",
    "╬": "udlr",
}
_WAYS = {"u": (-1, 0, "d"), "d": (1, 0, "u"), "l": (0, -1, "r"), "r": (0, 1, "l")}


def pipes_meet(grid):
    """Blanks agree with anything."""
    marks = {(row, col): mark for row, line in enumerate(grid) for col, mark in enumerate(line)}
    for (row, col), mark in marks.items():
        for way in PIPES.get(mark, ""):
            down, right, back = _WAYS[way]
            other = marks.get((row + down, col + right))
            if other is None or back not in PIPES.get(other, back):
                return False
    return True


def count_pipes(grid, loose):
    if not pipes_meet(grid):
        return 0
    text = "/".join(grid)
    if not loose:
        return 1
    return sum(
        count_pipes(text.replace("▒", mark, 1).split("/"), loose.replace(mark, "", 1))
        for mark in set(loose)
    )
