"""The holes that pieces need, spread over a board and mirrored with it."""

from collections import Counter
from itertools import product

import numpy as np

from automata.model.kit import Piece
from automata.tables.shapes import Squares, connected_groups, normalised
from tilepack.fit.framing import Mirrors, orbits
from tilepack.fit.masks import Mask, depths
from tilepack.puzzle.obstacles import cavities

Holes = Counter[frozenset[Squares]]
"""How many are needed of each kind. A kind is the ways in which one piece's cavities can lie."""

ONE_SQUARE = frozenset([((0, 0),)])


def holes_needed(pieces: list[Piece]) -> Holes:
    """But for the cavities that another piece fills."""
    needed = Holes()
    for piece in pieces:
        if cavities(piece.squares):
            needed[frozenset(map(_enclosed, piece.orientations))] += piece.least
    largest = max((len(min(kind)) for kind in needed), default=0)
    return needed - Holes(
        {frozenset(each.orientations): each.least for each in pieces if each.size <= largest}
    )


def place_holes(
    board: Mask, needed: Holes, mirrors: Mirrors, random: np.random.Generator
) -> Mask | None:
    """Each goes far from the edge and from the others. Mirrors may make them more than needed."""
    rows, cols = np.mgrid[: board.shape[0], : board.shape[1]]
    room, holes = 1.5 * depths(board), np.zeros_like(board)
    numbers = orbits(np.arange(board.size).reshape(board.shape), mirrors)
    images = np.bincount(numbers.ravel())[numbers]
    for mirror in mirrors:  # a hole must keep away from its own images too
        apart = np.hypot(rows - mirror(rows), cols - mirror(cols))
        room = np.where(apart > 0, np.minimum(room, apart), room)
    for kind, lacking in needed.items():
        stencil = np.array(min(kind))
        while lacking > 0:
            appeal = room * random.uniform(0.7, 1, room.shape) / np.maximum(images - lacking + 1, 1)
            appeal[room < 2 + 1.5 * ((stencil.max() + 1) // 2)] = 0
            if not appeal.any():
                return None
            place = np.unravel_index(appeal.argmax(), board.shape)
            made = np.isin(numbers, numbers[tuple((stencil - stencil.max(axis=0) // 2 + place).T)])
            # On a mirror, a hole may run into its own image and so lose its form.
            if len(stencil) > 1 and made.sum() != len(stencil) * images[place]:
                room[place] = 0
                continue
            holes |= made
            lacking -= images[place]
            for row, col in np.argwhere(made):
                room = np.minimum(room, np.hypot(rows - row, cols - col))
    return holes


def _enclosed(squares: Squares) -> Squares:
    rows, cols = (range(-1, max(each) + 2) for each in zip(*squares, strict=True))
    _outside, *inner = connected_groups(set(product(rows, cols)) - set(squares))
    return normalised(each for cavity in inner for each in cavity)
