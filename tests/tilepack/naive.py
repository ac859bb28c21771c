"""Slow and obvious twins of the exact tools. A tiling is a frozenset of frozensets of squares."""

from functools import cache
from itertools import combinations, product

import networkx as nx

from automata.tables.shapes import (
    connected_groups,
    count_duplicates,
    fixed_polyominoes,
    shape_name,
    shapes,
)


def random_board(random, rows, cols, multiple_of=1):
    """A picture with a few holes."""
    holes = random.randrange(3)
    holes += (rows * cols - holes) % multiple_of
    marks = ["."] * (rows * cols - holes) + ["#"] * holes
    random.shuffle(marks)
    return "/".join("".join(marks[row * cols : (row + 1) * cols]) for row in range(rows))


def loose_squares(tiling):
    return frozenset(tile.squares[0] for tile in tiling.tiles if len(tile.squares) == 1)


def as_sets(tiling):
    return frozenset(frozenset(tile.squares) for tile in tiling.tiles)


def packings(squares, pieces, gaps=False):
    """`pieces` is a list of (orientations, least, most)."""
    if not squares:
        if all(least <= 0 for _, least, _ in pieces):
            yield frozenset()
        return
    top, left = min(squares)
    for index, (ways, least, most) in enumerate(pieces):
        rest = [*pieces[:index], (ways, least - 1, most - 1), *pieces[index + 1 :]]
        for way in ways if most else ():
            tile = frozenset((top + row, left + col - way[0][1]) for row, col in way)
            if tile <= squares:
                yield from (each | {tile} for each in packings(squares - tile, rest, gaps))
    if gaps:
        yield from packings(squares - {(top, left)}, pieces, gaps)


@cache
def tilings(squares, size):
    return list(packings(squares, [(fixed_polyominoes(size), 0, len(squares))]))


def families(solutions, squares):
    """How many solutions differ by more than a motion that maps the set of them to itself."""

    def move(square, transpose, down, right):
        row, col = square[::-1] if transpose else square
        return down * row, right * col

    images = []
    for motion in product((False, True), (1, -1), (1, -1)):
        moved = {square: move(square, *motion) for square in squares}
        shift = [a - b for a, b in zip(min(squares), min(moved.values()), strict=True)]
        moved = {square: (row + shift[0], col + shift[1]) for square, (row, col) in moved.items()}
        image = {s: frozenset(frozenset(map(moved.get, tile)) for tile in s) for s in solutions}
        if set(moved.values()) == squares and set(image.values()) == set(solutions):
            images.append(image)
    return len({frozenset(image[solution] for image in images) for solution in solutions})


def neighbours(tiling, size, moves="any"):
    for one, other in combinations(tiling, 2):
        for cut in _cuts(one | other, size):
            if one not in cut and (moves == "any" or any(len(one - t) == 1 for t in cut)):
                yield tiling - {one, other} | cut


@cache
def _cuts(squares, size):
    return tilings(squares, size) if len(connected_groups(squares)) == 1 else []


def graph(squares, size, moves="any"):
    found = nx.Graph()
    found.add_nodes_from(tilings(squares, size))
    found.add_edges_from((t, n) for t in tilings(squares, size) for n in neighbours(t, size, moves))
    return found


def is_proper(tiling, size):
    names = [shape_name(tile) for tile in tiling]
    return count_duplicates([names.count(name) for name in shapes(size)], len(tiling)) == 0


def assert_legal(path, moves="any"):
    """Each `Tiling` is one move from the one before."""
    for before, after in zip(path, path[1:], strict=False):  # noqa: RUF007
        assert as_sets(after) in set(neighbours(as_sets(before), before.size, moves))
