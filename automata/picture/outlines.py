"""The geometry of a drawn tile, in units of one square."""

from collections.abc import Iterable
from functools import lru_cache

from automata.tables.shapes import DIRECTIONS, Square, Squares, neighbours

INSET = 0.04
"""Half the gap between two tiles."""

LOOSE_INSET = 0.15
RADIUS = 0.17

Direction = tuple[int, int]
Corner = tuple[Square, Direction, Direction]
"""A grid point, and the directions in which an outline reaches it and leaves it."""


def outline(squares: Iterable[Square]) -> list[list[Corner]]:
    """The corners of each loop of a region's edge, walked with the region on the right."""
    inside = set(squares)
    edges = set()
    for row, col in inside:
        clockwise = (row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col)
        for point, (down, right) in zip(clockwise, DIRECTIONS, strict=True):
            if (row - right, col + down) not in inside:
                edges.add((point, (down, right)))
    loops = []
    unvisited = set(edges)
    for edge in sorted(edges):
        corners = []
        while edge in unvisited:
            unvisited.remove(edge)
            (row, col), (down, right) = edge
            point = row + down, col + right
            # Turning right first keeps apart two squares that meet only at a corner.
            turns = (right, -down), (down, right), (-right, down)
            edge = next((point, turn) for turn in turns if (point, turn) in edges)
            if edge[1] != (down, right):
                corners.append((point, (down, right), edge[1]))
        if corners:
            loops.append(corners)
    return loops


@lru_cache(maxsize=4096)
def label_square(squares: Squares) -> Square:
    """Where a tile's label looks best: on a square near its middle."""
    inside = set(squares)
    middle_row, middle_col = (sum(axis) / len(squares) for axis in zip(*squares, strict=True))

    def remoteness(square: Square) -> float:
        distance = (square[0] - middle_row) ** 2 + (square[1] - middle_col) ** 2
        joins = len(inside.intersection(neighbours(square)))
        return round(float(distance - joins / 8), 6)  # so that a tie goes the same way anywhere

    return min(squares, key=remoteness)
