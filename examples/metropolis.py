"""One rule, as a strategy in Python and as a compiled one.

pentomata watch --strategy examples/metropolis.py:Metropolis:t=0.25
pentomata batch 6x10 --runs 1000 --strategy examples/metropolis.py:FastMetropolis:t=0.2,0.3
"""

import math

import pentomata


class Metropolis(pentomata.Strategy):
    """Make a random move, but seldom one that adds duplicates."""

    t = 0.3

    def step(self, run: pentomata.Run) -> None:
        move = run.random_move()
        if move.gain >= 0 or run.random.random() < math.exp(move.gain / self.t):
            run.transform(move)


class FastMetropolis(pentomata.FastStrategy):
    t = 0.3

    def choose(self, run):  # type: ignore[no-untyped-def]
        move = run.random_move()
        if move.gain >= 0 or run.random.random() < math.exp(move.gain / self.t):
            return move
        return None
