"""A drawing of the walls between tiles, in `+-|` or in box characters."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np

from automata.model.regions import connected_regions
from automata.support.errors import InputError
from automata.text.limits import check_area
from automata.text.notes import Notes, left_out
from automata.text.rulers import Row

_WALL = re.compile(r"[-+|\u2500-\u257f]")
_TOP = re.compile(r"^[ \t]*+[+\u250c-\u250f\u2554\u256d][-+\u2500-\u257f ]++$", re.MULTILINE)
_UNDERSCORES = re.compile(r"\s*_[_ ]*\n[_| \n]*+")
_MAX_CHARACTERS = 4_000_000


def read(text: str, notes: Notes) -> list[Row] | None:
    if "|" in text and _UNDERSCORES.fullmatch(text):
        raise InputError("Walls drawn with _ and | cannot be read; draw them with +, - and |.")
    if len(text) > _MAX_CHARACTERS or not _TOP.search(text):
        return None
    every = [line.rstrip() for line in text.expandtabs().split("\n") if line.strip()]
    lines = [line for line in every if _WALL.match(line.lstrip())]
    rows = _Drawing(lines).rows() if lines else None
    if rows is None:
        return None
    if len(every) > len(lines):
        notes.append(left_out([line for line in every if not _WALL.match(line.lstrip())]))
    sizes = Counter(mark for row in rows for mark in row if len(mark) > 1).values()
    if len(set(sizes)) + any("." in row for row in rows) > 1:
        notes.append("All that the walls enclose is read as board; put a # inside each hole.")
    return rows


class _Drawing:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        places = [(y, x, mark) for y, line in enumerate(lines) for x, mark in enumerate(line)]
        self._ys = _lattice(y for y, _, mark in places if _reaches(mark, "RIGHT"))
        self._xs = _lattice(x for _, x, mark in places if _reaches(mark, "DOWN"))
        self._labels = [each for each in places if each[2] != " " and not _WALL.match(each[2])]

    def rows(self) -> list[Row] | None:
        """None for a frame or a ruled table, whose marks tell the tiles."""
        ys, xs = self._ys, self._xs
        if (len(ys) - 1) * (len(xs) - 1) < 2 or ys[-1] < len(self._lines) - 1:
            return None
        if any(y in ys or x in xs or not xs[0] < x < xs[-1] for y, x, _ in self._labels):
            return None
        regions = self._regions()
        labels: dict[tuple[int, int], str] = {}
        for y, x, mark in self._labels:
            square = (y - ys.start) // ys.step, (x - xs.start) // xs.step
            labels[square] = labels.get(square, "") + mark
        named = {regions[square]: label for square, label in labels.items()}
        areas = np.bincount(regions.ravel())
        if labels and (areas[1:].max(initial=0) < 2 or len(set(labels.values())) > len(named)):
            return None
        if any(named[regions[square]] != label for square, label in labels.items()):
            return None

        def mark_of(region: int) -> str:
            if region == 0 or named.get(region) == "#":
                return " "
            return "." if areas[region] == 1 or named.get(region) == "." else f"tile {region}"

        return [list(map(mark_of, row)) for row in regions.tolist()] if regions.any() else None

    def _regions(self) -> np.ndarray:
        """A number for each square, with 0 for what is open to the outside."""
        ys, xs = self._ys, self._xs
        check_area(len(ys), len(xs))
        # Corners and walls get places of their own between the squares, within an open margin.
        blocked = np.zeros((2 * len(ys) + 1, 2 * len(xs) + 1), bool)
        blocked[1::2, 1::2] = True
        for row, y in enumerate(ys):
            for col, x in enumerate(xs):
                right, below = self._at(y, x + (xs.step > 1)), self._at(y + (ys.step > 1), x)
                blocked[2 * row + 1, 2 * col + 2] = x < xs[-1] and _reaches(right, "RIGHT")
                blocked[2 * row + 2, 2 * col + 1] = y < ys[-1] and _reaches(below, "DOWN")
        return connected_regions(-blocked.astype(np.int8))[2:-1:2, 2:-1:2]

    def _at(self, y: int, x: int) -> str:
        return self._lines[y][x : x + 1] if y < len(self._lines) else ""


def _lattice(places: Iterable[int]) -> range:
    found = set(places)
    first = min(found, default=0)
    return range(first, max(found, default=0) + 1, math.gcd(*(p - first for p in found)) or 1)


@cache
def _reaches(mark: str, way: str) -> bool:
    """Whether a character has an arm that points RIGHT or DOWN."""
    straight, plain = ("HORIZONTAL", "-") if way == "RIGHT" else ("VERTICAL", "|")
    name = unicodedata.name(mark) if "\u2500" <= mark <= "\u257f" else ""
    return mark in (plain, "+") or way in name or straight in name
