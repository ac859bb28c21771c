"""`local` over Python sets. It draws the same random numbers, and so gives the same generations.

A tile is a frozenset of squares. Lists of sides and of cuts are in the compiled rule's order.
"""

import math
from functools import cache
from itertools import combinations

import numpy as np

from automata.jit.randomness import Random
from automata.rules.layout import Layout
from automata.tables.orientations import orientation_numbers
from automata.tables.shapes import neighbours, normalised
from tests import naive

SPACING, LOW_31 = 0x2545F4914F6CDD1D, 2**31 - 1


def stream_from(number):
    return Random(np.array([number % 2**64], np.uint64))


def below(random, bound):
    return random._bits() * bound >> 64


def pick(random, items):
    return items[below(random, len(items))]


class Twin:
    def __init__(self, start, seed, sight, drift, t, moves="any"):
        self.size, self.surface, self.layout = (
            start.size,
            start.surface,
            Layout.of(start, thick=True),
        )
        self.sight, self.drift, self.t, self.moves = sight, drift, t, moves
        self.tiles, self.frozen = set(naive.position_of(start)), naive.laid_over((), start.frozen())
        self.seed, self.generation = int(Random.seeded(seed).stream[0]), 0
        self.shape = cache(lambda tile: naive.shape(self.whole(tile)))

    def whole(self, tile):
        return self.surface.unfolded(tuple(sorted(tile)))

    def distance(self, one, other):
        ways = (self.surface.shortest_way(a - c, b - d) for a, b in one for c, d in other)
        return min(abs(down) + abs(right) for down, right in ways)

    def twins_of(self, tile, among):
        alike = (each for each in among if each != tile and self.shape(each) == self.shape(tile))
        is_full = len(tile) == self.size
        return [each for each in alike if is_full and self.distance(tile, each) <= self.sight]

    def twin_pairs(self):
        everything = self.tiles | self.frozen
        return len({frozenset({a, b}) for a in self.tiles for b in self.twins_of(a, everything)})

    def restless(self):
        everything = self.tiles | self.frozen
        return {t for t in self.tiles if len(t) < self.size or self.twins_of(t, everything)}

    def sides(self, tile):
        """The square inside each, the place beyond, and the tile there if it takes part."""
        whole, fold = self.whole(tile), self.surface.fold
        outline = [(own, near) for own in whole for near in neighbours(own) if near not in whole]
        return [(fold(*own), near, self.owner.get(fold(*near))) for own, near in outline]

    def other_cuts(self, tile, place, other):
        """By the orientation of the part with the pair's first square."""
        home = self.surface.fold(*place)
        ways = (self.surface.shortest_way(row - home[0], col - home[1]) for row, col in other)
        squares = {
            *self.whole(tile),
            *((place[0] + down, place[1] + right) for down, right in ways),
        }
        cuts = {}
        for part in map(set, combinations(sorted(squares), len(tile))):
            if is_connected(part) and is_connected(squares - part):
                leading = part if min(squares) in part else squares - part
                cut = [frozenset(self.surface.folded(each)) for each in (part, squares - part)]
                is_pair_move = len(tile) == len(other) == self.size
                is_barred = self.moves == "exchange" and len(cut[0] & tile) not in (
                    1,
                    self.size - 1,
                )
                if set(cut) != {tile, other} and not (is_pair_move and is_barred):
                    cuts[orientation_numbers(self.size)[normalised(leading)]] = cut
        return [cuts[each] for each in sorted(cuts)]

    def bid(self, tile, random):
        """The two tiles that it names, and the tiles that they become."""
        if len(tile) == self.size:
            return self.stir(tile, random)
        sides = [side for side in self.sides(tile) if side[2]]
        least = min((len(host) for *_, host in sides), default=0)
        if least < len(tile):
            return None
        square, place, host = pick(random, [side for side in sides if len(side[2]) == least])
        if least < self.size or random.random() >= self.drift:
            grown = {host | {square}} if least < self.size else naive.loose(host | {square})
            return {tile, host}, naive.pieces(tile - {square}) | grown
        cuts = self.other_cuts(tile, place, host)
        return ({tile, host}, pick(random, cuts)) if cuts else self.stir(host, random)

    def stir(self, other, random):
        for _ in range(1 + below(random, 3)):
            tile, sides = other, self.sides(other)
            _, place, other = pick(random, sides)
            if not other:
                if not (sides := [side for side in sides if side[2]]):
                    return None
                _, place, other = pick(random, sides)
        if min(len(tile), len(other)) < self.size or not (
            cuts := self.other_cuts(tile, place, other)
        ):
            return None
        cuts.append(None)  # the present one
        if self.sight == 0:
            cut = pick(random, cuts)
        else:
            rest = (self.tiles | self.frozen) - {tile, other}
            twins = [
                len(self.twins_of(one, rest | {two})) + len(self.twins_of(two, rest))
                for one, two in (cut or (tile, other) for cut in cuts)
            ]
            excess = [each - min(twins) for each in twins]
            totals = np.cumsum([math.exp(-n / self.t) if self.t else n == 0 for n in excess])
            cut = cuts[np.searchsorted(totals, random.random() * totals[-1], "right")]
        return cut and ({tile, other}, cut)

    def step(self):
        """Returns each bidder, with whether it won."""
        self.owner = {square: tile for tile in self.tiles for square in tile}
        key, bids = stream_from(self.seed + self.generation * SPACING)._bits(), {}
        for tile in self.restless():
            anchor = self.layout.number(self.whole(tile)[0])
            if bid := self.bid(tile, stream_from(key + anchor * SPACING)):
                bids[priority(key, anchor)] = tile, *bid
        results = {}
        for own, (bidder, named, after) in bids.items():
            results[bidder] = all(other <= own for other in bids if bids[other][1] & named)
            if results[bidder]:
                self.tiles = self.tiles - named | set(after)
        self.generation += 1
        return results


def priority(key, anchor):
    number = (anchor ^ key) * 0x2C1B3C6D & LOW_31
    number = ((number ^ number >> 15) + (key >> 32)) * 0x297A2D39 & LOW_31
    return (number ^ number >> 14) * 0x2C1B3C6D & LOW_31


def is_connected(squares):
    reached = [min(squares)]
    for square in reached:
        reached += [near for near in neighbours(square) if near in squares and near not in reached]
    return len(reached) == len(squares)
