"""The geometry of a drawn tile, in units of one square."""

from collections.abc import Iterable
from functools import lru_cache

from automata.tables.shapes import DIRECTIONS, Square, Squares, neighbours
from automata.tables.surface import joined_axes

INSET = 0.04
"""Half the gap between two tiles."""

LOOSE_INSET = 0.15
RADIUS = 0.17
SEAM_MARGIN, SEAM_WIDTH = 0.45, 0.04

Direction = tuple[int, int]
Corner = tuple[Square, Direction, Direction]
"""A grid point, and the directions in which an outline reaches it and leaves it."""


def seam_marks(rows: int, cols: int, wrap: str) -> list[list[tuple[float, float]]]:
    """Lines through (x, y) points just outside a board. Joined edges wear the same arrows.

    They reach `SEAM_MARGIN` times `seam_scale` from the board.
    """
    scale = seam_scale(rows, cols)
    gap, wing = 0.2 * scale, 0.13 * scale

    def edge(length: int, across: float, arrows: int) -> list[list[tuple[float, float]]]:
        tips = (length / 2 + (2 * arrow + 2 - arrows) * wing for arrow in range(arrows))
        heads = [
            [(tip - 1.5 * wing, across - wing), (tip, across), (tip - 1.5 * wing, across + wing)]
            for tip in tips
        ]
        return [[(0, across), (length, across)], *heads]

    top_to_bottom, left_to_right = joined_axes(wrap)
    upright = [*edge(rows, -gap, 1), *edge(rows, cols + gap, 1)] * left_to_right
    level = [*edge(cols, -gap, 2), *edge(cols, rows + gap, 2)] * top_to_bottom
    return [[(x, y) for y, x in line] for line in upright] + level


def seam_scale(rows: int, cols: int) -> float:
    """The marks grow with a large board, or they would vanish."""
    return max(max(rows, cols) / 14, 1)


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
