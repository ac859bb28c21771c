"""The strokes that a laser follows. Inner ones come first, since a part that is free may shift."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import sqrt

import networkx as nx
import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from automata.picture.outlines import outline
from automata.tables.shapes import Square, Squares
from tilepack.paper.shelves import shelves

Stroke = list[tuple[float, float]]
"""Points as (x, y). It is closed if the last is the first."""

_GAP = 2.0
"""Of material between two separate parts."""


def shared_strokes(
    board: Squares, pieces: Sequence[Squares], square: float, tray: float | None
) -> list[Stroke]:
    """The pieces as they lie in the solution, within the frame, and the base beside that."""
    rims = [[point for point, _, _ in (*loop, loop[0])] for loop in outline(board)]
    inner = set().union(*map(_edges, pieces)) - _edges(board)
    strokes = [
        [(col * square, row * square) for row, col in line]
        for line in [*_trails(inner), *rims[::-1]]
    ]
    if tray:
        base = _base(_area(board, square), tray)
        beside = translate(base, base.bounds[2] - base.bounds[0] + _GAP)
        strokes += [*_rings(base), *_rings(beside)]
    return strokes


def separate_strokes(
    board: Squares, pieces: Sequence[Squares], square: float, tray: float | None, kerf: float
) -> list[Stroke]:
    """Each part apart. The beam runs half its width outside, so the part keeps its true size."""
    parts = [_area(piece, square) for piece in pieces]
    parts.sort(key=lambda part: part.bounds[1] - part.bounds[3])
    if tray:
        base = _base(opening := _area(board, square), tray)
        parts = [base - opening, base, *parts]
    parts = [part.buffer(kerf / 2, join_style="mitre") for part in parts]
    corners = shapely.bounds(parts).reshape(-1, 2, 2)
    sizes = corners[:, 1] - corners[:, 0]
    room = (sizes[:2, 0] + _GAP).sum() if tray else 1.3 * sqrt((sizes + _GAP).prod(axis=1).sum())
    strokes, top = list[Stroke](), 0.0
    for shelf in shelves(sizes.tolist(), room, _GAP):
        for number, left in shelf.lefts.items():
            strokes += _rings(translate(parts[number], *((left, top) - corners[number, 0])))
        top += shelf.height + _GAP
    return strokes


def _area(squares: Iterable[Square], square: float) -> BaseGeometry:
    union = shapely.union_all([shapely.box(col, row, col + 1, row + 1) for row, col in squares])
    return shapely.transform(union.simplify(0), lambda points: points * square)


def _base(opening: BaseGeometry, tray: float) -> BaseGeometry:
    return opening.envelope.buffer(tray, join_style="mitre")


def _rings(part: BaseGeometry) -> list[Stroke]:
    rings = shapely.get_rings(shapely.get_parts(part))
    return [list(ring.coords) for ring in sorted(rings, key=lambda ring: ring.envelope.area)]


def _edges(squares: Squares) -> set[tuple[Square, Square]]:
    """Those sides of the squares that only one of them has, each between two grid points."""
    edges = set[tuple[Square, Square]]()
    for row, col in squares:
        first, right, below, last = (row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)
        edges ^= {(first, right), (first, below), (right, last), (below, last)}
    return edges


def _trails(edges: set[tuple[Square, Square]]) -> Iterator[list[Square]]:
    """The fewest lines that take each edge once, by their corners.

    A line must end wherever an odd number of edges meet. Join those points to one that is nowhere,
    and Euler's circuit through all the edges falls into the lines wherever it passes that.
    """
    nowhere, graph = (-1, -1), nx.Graph(sorted(edges))
    graph.add_edges_from([(nowhere, point) for point, degree in graph.degree if degree % 2])
    for points in nx.connected_components(graph):
        steps = nx.eulerian_circuit(graph.subgraph(points), min(points))
        for is_jump, line in groupby([min(points), *(to for _, to in steps)], nowhere.__eq__):
            if not is_jump:
                yield _corners(list(line))


def _corners(line: list[Square]) -> list[Square]:
    turns = [before != after for before, after in pairwise(np.diff(line, axis=0).tolist())]
    return [point for point, turn in zip(line, [True, *turns, True], strict=True) if turn]
