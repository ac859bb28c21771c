"""A strategy of your own: `pentomata watch --strategy examples/greedy.py:Greedy:shake=0.1`."""

import pentomata


class Greedy(pentomata.Strategy):
    """Make one of the best moves in sight, and now and then shake the board up."""

    shake = 0.2  # every plain attribute is an option

    def step(self, run: pentomata.Run) -> None:
        moves = run.moves()
        best = max((move.gain for move in moves), default=0)
        if best <= 0 and run.random.random() < self.shake:
            run.transform(run.random.choice(moves))
        else:
            run.transform(run.random.choice([move for move in moves if move.gain == best]))
