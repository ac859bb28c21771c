"""Tables that answer every question about the form of a tile, so that no rule has to search.

A tile is an *orientation* (see `all_orientations`) laid with its first square, the *anchor*, on a
square of the grid. A *side* is a piece of its outline, and a *seam* is the line between two squares
of the grid. A square owns two seams: twice its number to its right, and the next number below it.
"""

from functools import cache, lru_cache
from typing import Annotated

import numpy as np

from automata.jit.records import Array, Int, Record, column
from automata.tables.limits import MOST_ORIENTATIONS, MOST_SIDES
from automata.tables.orientations import (
    ROLES_PER_ORIENTATION,
    find_roles,
    places,
    shape_by_orientation,
)
from automata.tables.shapes import DIRECTIONS

LOOSE = 1
"""The orientation of a loose square."""

_ROLES = MOST_ORIENTATIONS * ROLES_PER_ORIENTATION
_MAX_FRAGMENTS = 4
_STEPS = np.array(DIRECTIONS)


class Geometry(Record):
    """The tables for one tile size. Offsets are distances in a flat grid of one width."""

    full_size: Int
    width: Int
    step: Annotated[Array, np.int32, len(DIRECTIONS)]

    # By orientation:
    size: Annotated[Array, np.uint8, MOST_ORIENTATIONS]
    shape: Annotated[Array, np.uint16, MOST_ORIENTATIONS]
    sides: Annotated[Array, np.uint8, MOST_ORIENTATIONS]

    # By orientation and side, with offsets from the anchor:
    inside: Annotated[Array, np.int32, (MOST_ORIENTATIONS, MOST_SIDES)]
    outside: Annotated[Array, np.int32, (MOST_ORIENTATIONS, MOST_SIDES)]
    seam: Annotated[Array, np.int32, (MOST_ORIENTATIONS, MOST_SIDES)]
    outward: Annotated[Array, np.uint8, (MOST_ORIENTATIONS, MOST_SIDES)]
    sides_of_square: Annotated[Array, np.uint32, (MOST_ORIENTATIONS, MOST_SIDES)]  # as a bit mask

    # By role: the square's offset from the anchor, and the same in rows and columns.
    offset: Annotated[Array, np.uint32, _ROLES]
    down: Annotated[Array, np.int8, _ROLES]
    right: Annotated[Array, np.int8, _ROLES]

    # By role and direction: the role of a square that joins the tile, moving that way to this one.
    joining_role: Annotated[Array, np.uint32, (_ROLES, len(DIRECTIONS))]

    # By role: the tiles that are left when this square goes, with their anchors' offsets from it.
    fragments: Annotated[Array, np.uint8, _ROLES]
    fragment: Annotated[Array, np.uint16, (_ROLES, _MAX_FRAGMENTS)]
    fragment_offset: Annotated[Array, np.int32, (_ROLES, _MAX_FRAGMENTS)]


@lru_cache(maxsize=16)
def build_geometry(full_size: int, width: int) -> Geometry:
    geometry = Geometry.new(full_size=full_size, width=width, step=_STEPS @ (width, 1))
    table = {name: column(geometry, name)[0] for name in Geometry.__annotations__}
    down, right, present = places(full_size + 1)
    offsets = (down * width + right).ravel()
    shapes = shape_by_orientation(full_size).clip(min=0)  # read for full tiles only
    table["size"][: len(present)], table["shape"][: len(shapes)] = present.sum(axis=1), shapes
    table["down"][: down.size], table["right"][: right.size] = down.ravel(), right.ravel()
    # Only in an orientation too wide for the board does a square come before its anchor.
    table["offset"][: offsets.size] = offsets.clip(min=0)

    role, direction, joining_role = _sides(full_size)
    orientation = role // ROLES_PER_ORIENTATION
    side = _place_in_group(orientation)
    inside, outside = offsets[role], offsets[role] + table["step"][direction]
    np.add.at(table["sides"], orientation, 1)
    table["inside"][orientation, side], table["outside"][orientation, side] = inside, outside
    table["seam"][orientation, side] = 2 * np.minimum(inside, outside) + direction % 2
    table["outward"][orientation, side] = direction
    table["sides_of_square"][orientation, side] = np.bincount(role, 1 << side)[role]
    table["joining_role"][role, direction ^ 2] = joining_role

    role, anchor_role, fragment = _fragments(full_size + 1)
    np.add.at(table["fragments"], role, 1)
    table["fragment"][role, _place_in_group(role)] = fragment
    table["fragment_offset"][role, _place_in_group(role)] = offsets[anchor_role] - offsets[role]
    return geometry


@cache
def _sides(largest: int) -> tuple[Array, Array, Array]:
    """For every side: the role inside, the way out, and the role of a square that joins there."""
    down, right, present = places(largest)
    orientation, index, direction = np.nonzero(
        present[..., None] & ~_neighbours(largest).any(axis=-1)
    )
    beyond = np.transpose([down[orientation, index], right[orientation, index]]) + _STEPS[direction]
    sides, members = np.nonzero(present[orientation])
    grown_roles = find_roles(
        np.append(np.arange(len(beyond)), sides),
        np.append(beyond[:, 0], down[orientation[sides], members]),
        np.append(beyond[:, 1], right[orientation[sides], members]),
        largest + 1,
    )
    return orientation * ROLES_PER_ORIENTATION + index, direction, grown_roles[: len(beyond)]


@cache
def _fragments(largest: int) -> tuple[Array, Array, Array]:
    """For every fragment: the role that leaves, the role that becomes its anchor, and its form."""
    down, right, present = places(largest)
    indexes = np.arange(ROLES_PER_ORIENTATION)
    bits = (1 << indexes).astype(np.int16)
    # By orientation, leaving square and staying square: the squares that this one can reach.
    reach = (_neighbours(largest).any(axis=2) @ bits | bits)[:, None, :] & ~bits[:, None]
    for via in indexes:  # Warshall's closure: whoever reaches `via` reaches all that it does
        reach |= np.where(reach >> via & 1, reach[..., via, None], 0)
    stays = present[:, :, None] & present[:, None, :] & (indexes[:, None] != indexes)
    orientation, leaving, index = np.nonzero(stays)
    first = np.bitwise_count((reach & -reach)[stays] - 1)
    first_role = orientation * ROLES_PER_ORIENTATION
    tiles = (first_role + leaving) * ROLES_PER_ORIENTATION + first
    forms = find_roles(tiles, down[orientation, index], right[orientation, index], largest)
    found = np.array([first_role + leaving, first_role + index, forms // ROLES_PER_ORIENTATION])
    role, anchor_role, fragment = found[:, first == index]
    return role, anchor_role, fragment


def _neighbours(largest: int) -> Array:
    """By orientation, square, direction and other square: whether the other lies that way."""
    down, right, present = places(largest)
    row = 2 * ROLES_PER_ORIENTATION
    squares, steps = (down * row + right).astype(np.int16), (_STEPS @ (row, 1)).astype(np.int16)
    lies_there = squares[:, :, None, None] + steps[:, None] == squares[:, None, None, :]
    return np.asarray(lies_there & present[:, None, None, :])


def _place_in_group(groups: Array) -> Array:
    """0, 1, 2 and so on along each stretch of equal numbers in a sorted array."""
    return np.asarray(np.arange(len(groups)) - np.searchsorted(groups, groups))
