"""Tables that answer every question about the form of a tile, so that no rule has to search.

A tile is an *orientation* (see `all_orientations`) laid with its first square, the *anchor*, on a
square of the grid. Each of its squares plays a *role*: which square of which orientation it is.
A *side* is a piece of its outline, and a *seam* is the line between two squares of the grid.
"""

from functools import lru_cache
from typing import Annotated

import numpy as np

from automata.jit.records import Array, Int, Record, column
from automata.tables.limits import MOST_SIDES, SIZES
from automata.tables.orientations import orientation_numbers, shape_by_orientation
from automata.tables.shapes import (
    DIRECTIONS,
    Square,
    Squares,
    connected_groups,
    neighbours,
    normalised,
)

ROLES_PER_ORIENTATION = 8
"""A role is `orientation * 8 + i`, for the tile's i-th square in reading order."""

LOOSE = 1
"""The orientation of a loose square."""

_ORIENTATIONS = {6: 1068}[SIZES[-1]]  # with those of tiles that have one square too many
_ROLES = _ORIENTATIONS * ROLES_PER_ORIENTATION
_MAX_FRAGMENTS = 4


class Geometry(Record):
    """The tables for one tile size. Offsets are distances in a flat grid of one width."""

    full_size: Int
    width: Int
    step: Annotated[Array, np.int32, len(DIRECTIONS)]

    # By orientation:
    size: Annotated[Array, np.uint8, _ORIENTATIONS]
    shape: Annotated[Array, np.uint8, _ORIENTATIONS]
    sides: Annotated[Array, np.uint8, _ORIENTATIONS]

    # By orientation and side, with offsets from the anchor:
    inside: Annotated[Array, np.int32, (_ORIENTATIONS, MOST_SIDES)]
    outside: Annotated[Array, np.int32, (_ORIENTATIONS, MOST_SIDES)]
    seam: Annotated[Array, np.int32, (_ORIENTATIONS, MOST_SIDES)]
    outward: Annotated[Array, np.uint8, (_ORIENTATIONS, MOST_SIDES)]
    sides_of_square: Annotated[Array, np.uint16, (_ORIENTATIONS, MOST_SIDES)]  # as a bit mask

    # By role: the square's offset from the anchor.
    offset: Annotated[Array, np.uint32, _ROLES]

    # By role and direction: the role of a square that joins the tile, moving that way to this one.
    joining_role: Annotated[Array, np.uint16, (_ROLES, len(DIRECTIONS))]

    # By role: the tiles that are left when this square goes, with their anchors' offsets from it.
    fragments: Annotated[Array, np.uint8, _ROLES]
    fragment: Annotated[Array, np.uint16, (_ROLES, _MAX_FRAGMENTS)]
    fragment_offset: Annotated[Array, np.int32, (_ROLES, _MAX_FRAGMENTS)]


def sides_of(squares: Squares) -> list[tuple[int, int]]:
    """A tile's outline: the index of the square inside each side, and the direction out."""
    return [
        (index, direction)
        for index, square in enumerate(squares)
        for direction, neighbour in enumerate(neighbours(square))
        if neighbour not in squares
    ]


def seam_between(square: int, neighbour: int) -> int:
    """A square owns two seams: twice its number to its right, and the next number below it."""
    return 2 * min(square, neighbour) + (abs(square - neighbour) != 1)


@lru_cache(maxsize=16)
def build_geometry(full_size: int, width: int) -> Geometry:
    numbers = orientation_numbers(full_size + 1)
    geometry = Geometry.new(full_size=full_size, width=width)
    table = {name: column(geometry, name)[0] for name in Geometry.__annotations__}

    def flat(square: Square) -> int:
        return square[0] * width + square[1]

    table["step"][:] = [flat(direction) for direction in DIRECTIONS]
    shape_numbers = shape_by_orientation(full_size).clip(min=0)  # read for full tiles only
    table["shape"][: len(shape_numbers)] = shape_numbers
    for squares, orientation in numbers.items():
        first_role = orientation * ROLES_PER_ORIENTATION
        table["size"][orientation] = len(squares)
        for role, square in enumerate(squares, first_role):
            # Only in an orientation too wide for the board does a square come before its anchor.
            table["offset"][role] = max(flat(square) - flat(squares[0]), 0)
            fragments = connected_groups(set(squares) - {square})
            table["fragments"][role] = len(fragments)
            for index, fragment in enumerate(fragments):
                table["fragment"][role, index] = numbers[normalised(fragment)]
                table["fragment_offset"][role, index] = flat(fragment[0]) - flat(square)
        if len(squares) > full_size:
            continue
        sides = sides_of(squares)
        table["sides"][orientation] = len(sides)
        for side, (index, direction) in enumerate(sides):
            table["sides_of_square"][orientation, side] = sum(
                1 << other for other, (other_index, _) in enumerate(sides) if other_index == index
            )
            newcomer = neighbours(squares[index])[direction]
            inside, outside = (flat(each) - flat(squares[0]) for each in (squares[index], newcomer))
            inward = (direction + 2) % 4
            table["inside"][orientation, side] = inside
            table["outside"][orientation, side] = outside
            table["seam"][orientation, side] = seam_between(inside, outside)
            table["outward"][orientation, side] = direction
            grown = sorted((*squares, newcomer))
            table["joining_role"][first_role + index, inward] = numbers[
                normalised(grown)
            ] * ROLES_PER_ORIENTATION + grown.index(newcomer)
    return geometry
