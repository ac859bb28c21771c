"""A local rule of your own, in which like seeks like, and the board sorts itself into patches.

pentomata watch 200x200 --wrap torus --strategy examples/flock.py:Flock
"""

import math

import pentomata

P = 4  # shapes are numbered in the order FILNPTUVWXYZ


class Flock(pentomata.LocalRule):
    sight = 1
    t = 0.6
    company = 4  # the twins that make a tile content
    tax = 2.5  # on each new P, which fits anywhere and would take over

    def is_restless(self, tile):  # type: ignore[no-untyped-def]
        return tile.twins < self.company or tile.shape == P

    def bid(self, tile):  # type: ignore[no-untyped-def]
        if tile.shape < 0:  # unfinished
            return tile.usual_bid()
        side = tile.random.randrange(tile.sides)
        if tile.shape_beside(side) < 0 or tile.cuts(side) == 0:
            return None
        bid = tile.recut(side, tile.random.randrange(tile.cuts(side)))
        one, other = tile.shapes_after(bid)
        more = (one == P) + (other == P) - (tile.shape == P) - (tile.shape_beside(side) == P)
        gain = tile.gain_in_twins(bid) - self.tax * more
        return bid if tile.random.random() < math.exp(gain / max(self.t, 0.01)) else None
