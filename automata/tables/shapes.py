"""Polyominoes: their orientations, and the names of the shapes of each tile size."""

import re
from collections.abc import Iterable
from functools import cache
from numbers import Integral

from automata.support.errors import InputError
from automata.tables.limits import LARGE_SIZES, SET_NAMES, SIZES

Square = tuple[int, int]
"""A row and a column, counted from 0."""

Squares = tuple[Square, ...]
"""Squares in reading order."""

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))
"""Right, down, left and up: opposite directions are two apart."""

_LETTERED = {
    2: {"I": "xx"},
    3: {"I": "xxx", "L": "x./xx"},
    4: {"I": "xxxx", "L": "x./x./xx", "O": "xx/xx", "S": ".xx/xx.", "T": "xxx/.x."},
    5: {
        "F": ".xx/xx./.x.",
        "I": "xxxxx",
        "L": "x./x./x./xx",
        "N": ".x/.x/xx/x.",
        "P": "xx/xx/x.",
        "T": "xxx/.x./.x.",
        "U": "x.x/xxx",
        "V": "x../x../xxx",
        "W": "x../xx./.xx",
        "X": ".x./xxx/.x.",
        "Y": ".x/xx/.x/.x",
        "Z": "xx./.x./.xx",
    },
}
_OTHER_NAMES = {5: {"S": "N"}}
NUMBERED = {6: "H", 7: "G", 8: "K", 9: "A", 10: "B", 11: "C", 12: "D"}
"""These shapes are numbered in the order of their least orientations. No lettered one begins so."""


def check_size(size: int, may_be_large: bool = False) -> None:
    largest = LARGE_SIZES[-1] if may_be_large else SIZES[-1]
    if not isinstance(size, Integral) or size not in range(SIZES[0], largest + 1):
        advice = f"; solve or watch places the {SET_NAMES[size]}" if size in LARGE_SIZES else ""
        raise InputError(f"The tile size must be from {SIZES[0]} to {largest}, not {size}{advice}.")


def neighbours(square: Square) -> list[Square]:
    row, col = square
    return [(row + down, col + right) for down, right in DIRECTIONS]


def connected_groups(squares: Iterable[Square]) -> list[Squares]:
    """The edge-connected groups among some squares, in reading order."""
    unvisited = set(squares)
    groups = []
    for first in sorted(unvisited):
        if first in unvisited:
            unvisited.remove(first)
            group = [first]
            for square in group:
                reached = unvisited.intersection(neighbours(square))
                unvisited -= reached
                group += reached
            groups.append(tuple(sorted(group)))
    return groups


def normalised(squares: Iterable[Square]) -> Squares:
    """The same squares, slid against the top and left edges."""
    ordered = sorted(squares)
    top, left = ordered[0][0], min(col for _, col in ordered)
    return tuple((row - top, col - left) for row, col in ordered)


def orientations(squares: Iterable[Square], *, flips: bool = True) -> list[Squares]:
    """The different ways that a piece can lie, when turned and, if allowed, flipped."""
    turned = list(squares)
    found = set()
    for _ in range(4):
        turned = [(col, -row) for row, col in turned]
        found.add(normalised(turned))
        if flips:
            found.add(normalised((row, -col) for row, col in turned))
    return sorted(found)


@cache
def fixed_polyominoes(size: int) -> tuple[Squares, ...]:
    """Every orientation of every polyomino with this many squares."""
    if size == 1:
        return (((0, 0),),)
    grown = {
        normalised((*smaller, added))
        for smaller in fixed_polyominoes(size - 1)
        for square in smaller
        for added in neighbours(square)
        if added not in smaller
    }
    return tuple(sorted(grown))


@cache
def shapes(size: int) -> dict[str, Squares]:
    """The shapes of a tile size by name, in the order that counts and columns follow."""
    check_size(size, may_be_large=True)
    if size in _LETTERED:
        return {name: _drawn(picture) for name, picture in _LETTERED[size].items()}
    from automata.tables.polyominoes import squares_of, whole_set

    free = squares_of(whole_set(size))
    return {f"{NUMBERED[size]}{number}": squares for number, squares in enumerate(free, 1)}


def shape_name(squares: Iterable[Square]) -> str:
    """The name of the shape that these squares form, wherever and however it lies."""
    orientation = normalised(squares)
    names = _name_by_orientation(len(orientation))
    return names.get(orientation) or names[orientations(orientation)[0]]


def parse_shapes(text: str, size: int) -> list[str]:
    """The shapes named in text such as `XW` or `h3h12`."""
    other_names = _OTHER_NAMES.get(size, {})
    names = [other_names.get(name, name) for name in re.findall(r"[GHK]\d+|.", text.upper())]
    if not names or not set(names) <= set(shapes(size)):
        raise InputError(
            f"{text!r} does not name shapes of size {size}, which are {shape_choices(size)}."
        )
    return names


def shape_choices(size: int) -> str:
    """The names of a size's shapes, for a message."""
    names = list(shapes(size))
    return "".join(names) if size in _LETTERED else f"{names[0]} to {names[-1]}"


def count_duplicates(counts: Iterable[int], tiles: int) -> int:
    """How many tiles must change shape before a board of `tiles` tiles can be evenly spread.

    `counts` holds the copies of every shape, missing ones included.
    """
    counts = list(counts)
    quota, spare = divmod(tiles, len(counts))
    surpluses = [count - quota for count in counts if count > quota]
    return sum(surpluses) - min(spare, len(surpluses))


@cache
def _name_by_orientation(size: int) -> dict[Squares, str]:
    """Of a large set, only the least orientations."""
    return {
        orientation: name
        for name, squares in shapes(size).items()
        for orientation in ([squares] if size in LARGE_SIZES else orientations(squares))
    }


def _drawn(picture: str) -> Squares:
    return tuple(
        (row, col)
        for row, marks in enumerate(picture.split("/"))
        for col, mark in enumerate(marks)
        if mark == "x"
    )
