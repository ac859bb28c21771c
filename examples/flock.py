"""A local rule of your own, in which like seeks like, and the board sorts itself into patches.

pentomata watch 200x200 --wrap torus --strategy examples/flock.py:Flock
"""

import math

import pentomata


class Flock(pentomata.LocalRule):
    sight = 1
    company = 3  # the twins that make a tile content
    t = 0.3

    def is_restless(self, tile):  # type: ignore[no-untyped-def]
        return tile.twins < self.company

    def bid(self, tile):  # type: ignore[no-untyped-def]
        if tile.shape < 0:  # unfinished
            return tile.usual_bid()
        side = tile.random.randrange(tile.sides)
        if tile.shape_beside(side) < 0 or tile.cuts(side) == 0:
            return None
        bid = tile.recut(side, tile.random.randrange(tile.cuts(side)))
        return bid if tile.random.random() < math.exp(tile.gain_in_twins(bid) / self.t) else None
