"""Eternity II style puzzles.

>>> from pentomata import edges
>>> puzzle = edges.Puzzle.generate("4x4", seed=1)
>>> puzzle.reset()
>>> puzzle.solve().solutions, puzzle.score()
(1, Score(matches=24, mismatches=0))
"""

from pentomata._shadowing import check_nothing_hides_our_packages

check_nothing_hides_our_packages()

from edgematch.edges.puzzle import Puzzle  # noqa: E402
from edgematch.edges.sets import download  # noqa: E402

__all__ = ["Puzzle", "download"]
