"""The rules, written as plainly as possible, as oracles for the compiled ones.

A position is a frozenset of tiles, and a tile a frozenset of squares. Frozen tiles are left out.
A random rule returns each position that it can lead to, with its probability.
"""

from collections import Counter
from contextlib import contextmanager
from itertools import combinations

_joined = [None, None]


@contextmanager
def on_surface(tiling):
    """Within this block, squares touch across the edges that a tiling joins."""
    _joined[:] = tiling.rows * (tiling.wrap == "torus"), tiling.cols * (tiling.wrap != "none")
    try:
        yield
    finally:
        _joined[:] = None, None


def around(square):
    row, col = square
    places = (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
    rows, cols = _joined
    return {(row % rows if rows else row, col % cols if cols else col) for row, col in places}


def touches(one, other):
    return any(around(square) & other for square in one)


def pieces(squares):
    """The connected pieces of a set of squares."""
    found = set()
    for square in squares:
        joined = {piece for piece in found if around(square) & piece}
        found = found - joined | {frozenset({square}).union(*joined)}
    return found


def loose(squares):
    return {frozenset({square}) for square in squares}


def position_of(tiling):
    return frozenset(frozenset(tile.squares) for tile in set(tiling.tiles) - set(tiling.frozen()))


def laid_over(position, tiles):
    """What an event does: its tiles replace every tile that they overlap."""
    new = {frozenset(tile.squares) for tile in tiles}
    covered = frozenset().union(*new)
    return frozenset({tile for tile in position if not tile & covered} | new)


def shape(tile):
    """The same value for all orientations of a tile."""
    forms = []
    for _ in range(4):
        tile = [(col, -row) for row, col in tile]
        for squares in tile, [(row, -col) for row, col in tile]:
            top, left = (min(axis) for axis in zip(*squares, strict=True))
            forms.append(tuple(sorted((row - top, col - left) for row, col in squares)))
    return min(forms)


def duplicates(counts):
    """The definition, for a complete tiling."""
    tiles = sum(counts)
    quota, spare = divmod(tiles, len(counts))
    return tiles - sum(min(c, quota) for c in counts) - min(spare, sum(c > quota for c in counts))


def smallest(tiles):
    return [tile for tile in tiles if len(tile) == min(map(len, tiles))]


def unformed_squares(position, size):
    return {square for tile in position if len(tile) != size for square in tile}


def defections(position, part, size=None, donor="smallest", host="smallest"):
    """Within one connected part of the board. The host may become too large."""
    results = Counter()
    tiles = [tile for tile in position if tile <= part]
    donors = smallest(tiles) if donor == "smallest" else [t for t in tiles if len(t) < size]
    for giver in donors:
        hosts = [tile for tile in position - {giver} if touches(tile, giver)]
        if host == "smallest":
            hosts = smallest(hosts)
        elif host == "largest" and (unfinished := [t for t in hosts if len(t) < size]):
            hosts = [tile for tile in unfinished if len(tile) == max(map(len, unfinished))]
        for taker in hosts:
            squares = [square for square in giver if around(square) & taker]
            for square in squares:
                after = defected(position, square, taker)
                results[after] += 1 / len(donors) / len(hosts) / len(squares)
    return results


def defected(position, square, host):
    (donor,) = (tile for tile in position if square in tile)
    return position - {donor, host} | {host | {square}} | pieces(donor - {square})


def moves(position, size, exchange=False):
    """Each movable pair, with the set of its other cuts."""
    found = {}
    for one, other in combinations([tile for tile in position if len(tile) == size], 2):
        if touches(one, other):
            halves = {frozenset({min(one | other)})}
            for _ in range(size - 1):
                halves = {
                    half | {added}
                    for half in halves
                    for added in set().union(*map(around, half)) & (one | other) - half
                }
            cuts = {
                frozenset({half, (one | other) - half})
                for half in halves
                if half not in (one, other)
                and len(pieces((one | other) - half)) == 1
                and (not exchange or len(half & one) in (1, size - 1))
            }
            if cuts:
                found[frozenset({one, other})] = cuts
    return found


def transformations(position, size, chances):
    """`chances` gives the probability of each pair."""
    results = Counter()
    for pair, cuts in moves(position, size).items():
        for cut in cuts:
            results[position - pair | cut] += chances[pair] / len(cuts)
    return +results


def departures(position):
    """The squares that can start a wander."""
    board = frozenset().union(*position)
    return {
        square
        for tile in position
        for square in tile
        if around(square) & (board - tile) and len(pieces(tile - {square})) == 1
    }


def handovers(position, wanderer, just_left, size):
    board = frozenset().union(*position)
    results = set()
    for tile in position - {just_left}:
        if len(tile) == size and around(wanderer) & tile:
            for square in tile:
                after = tile - {square} | {wanderer}
                if around(square) & (board - tile - {wanderer}) and len(pieces(after)) == 1:
                    results.add(position - {tile} - loose([wanderer]) | {after} | loose([square]))
    return results


def growths(position, piece):
    """One more square for a piece that is being placed."""
    free = {square for tile in position - {piece} if len(tile) == 1 for square in tile}
    pairs = [added for square in piece for added in around(square) & free]
    results = Counter()
    for added in pairs:
        results[position - {piece} - loose([added]) | {piece | {added}}] += 1 / len(pairs)
    return results


def patches(position, patch, tiles):
    """The ways in which a patch can grow to this many tiles."""
    touching = [tile for tile in position - patch if any(touches(tile, each) for each in patch)]
    if len(patch) == tiles or not touching:
        return Counter({patch: 1.0})
    results = Counter()
    for tile in touching:
        for grown, chance in patches(position, patch | {tile}, tiles).items():
            results[grown] += chance / len(touching)
    return results
