"""The tables that numpy derives, against the same facts found square by square."""

import random
import zlib

import pytest

from automata.tables import limits
from automata.tables.geometry import build_geometry
from automata.tables.orientations import ROLES_PER_ORIENTATION, all_orientations
from automata.tables.shapes import fixed_polyominoes, normalised, shapes
from tests import naive

WIDTH = 30


def test_the_limits_are_what_the_shapes_give():
    for size in limits.SIZES:
        assert limits.SHAPE_COUNTS[size] == len(shapes(size))
    for size in range(1, limits.MOST_SQUARES + 1):
        assert limits.ORIENTATION_COUNTS[size] == len(fixed_polyominoes(size))


@pytest.mark.parametrize("size", [2, 5, 8])
def test_joining_and_leaving(size):
    geometry, orientations = build_geometry(size, WIDTH), all_orientations(size + 1)
    numbers = range(1, len(orientations))
    for number in random.Random(1).sample(numbers, min(len(numbers), 400)):
        tile = orientations[number]
        for role, square in enumerate(tile, number * ROLES_PER_ORIENTATION):
            left = sorted(map(sorted, naive.pieces(set(tile) - {square})))
            count = geometry.fragments[role]
            assert [orientations[each] for each in geometry.fragment[role, :count]] == [
                normalised(each) for each in left
            ]
            assert geometry.fragment_offset[role, :count].tolist() == [
                (each[0][0] - square[0]) * WIDTH + each[0][1] - square[1] for each in left
            ]
            for way, (down, right) in enumerate([(0, 1), (1, 0), (0, -1), (-1, 0)]):
                newcomer = square[0] - down, square[1] - right
                if newcomer not in tile and len(tile) <= size:
                    grown, index = divmod(geometry.joining_role[role, way], ROLES_PER_ORIENTATION)
                    assert orientations[grown] == normalised([*tile, newcomer])
                    assert sorted([*tile, newcomer])[index] == newcomer


@pytest.mark.parametrize(("size", "count"), [(6, 0), (7, 1), (8, 6)])
def test_the_shapes_with_holes(size, count):
    box = {(row, col) for row in range(-1, size + 1) for col in range(-1, size + 1)}
    assert sum(len(naive.pieces(box - set(each))) > 1 for each in shapes(size).values()) == count


def test_the_names_of_large_shapes_never_change():
    text = repr([shapes(7), shapes(8)]).encode()
    assert zlib.crc32(text) == 3538311835
