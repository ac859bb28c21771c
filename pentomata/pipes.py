"""Pipes puzzles.

>>> from pentomata import pipes
>>> pipes.Puzzle.generate("6x6", unique=True, seed=1).solve(count=True).solutions
1
"""

from pentomata._shadowing import check_nothing_hides_our_packages

check_nothing_hides_our_packages()

from edgematch.pipes.puzzle import Puzzle  # noqa: E402
from experiments.pipes.measuring import bench  # noqa: E402

__all__ = ["Puzzle", "bench"]
