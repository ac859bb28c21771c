"""`--start uniform`: every way to tile what is unfinished is equally likely."""

from functools import lru_cache

import numpy as np

from automata.jit.randomness import Random
from automata.model.regions import connected_regions, place_name
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.errors import InputError
from strategies.exact.budget import Budget, OutOfRoom
from strategies.exact.diagram import Diagram
from strategies.exact.pieces import any_tiles
from strategies.exact.puzzle import Puzzle, check_area

_WIDEST_RECTANGLE = {2: 22, 3: 15, 4: 12, 5: 8, 6: 8}
"""By tile size. A wider rectangle is refused at once, since its counts cannot fit in memory."""


def draw_tiles(tiling: Tiling, random: Random) -> list[Tile]:
    """Full tiles for all squares that are not yet in one."""
    return [
        Tile.of(puzzle.squares_of(placement), tiling.size)
        for puzzle, diagram in counted_parts(tiling)
        for placement in diagram.solution(random.randrange(diagram.total)).tolist()
    ]


@lru_cache(maxsize=4)
def counted_parts(tiling: Tiling) -> list[tuple[Puzzle, Diagram]]:
    """The tilings of each connected unfinished part. Refuses a part with none or too many."""
    check_area(tiling)
    unfinished = (tiling.size_grid > 0) & (tiling.size_grid < tiling.size)
    parts = connected_regions(np.where(unfinished, 0, OUTSIDE))
    counted = []
    for first in np.unique(parts[unfinished]).tolist():
        name = f"The part of the board at {place_name(*divmod(first, tiling.cols))}"
        puzzle = Puzzle(parts == first, any_tiles(tiling.size))
        try:
            if puzzle.area == puzzle.width * max(puzzle.sides) and (
                puzzle.width > _WIDEST_RECTANGLE[tiling.size]
            ):
                raise OutOfRoom
            diagram = Diagram(puzzle, Budget())
        except OutOfRoom:
            raise InputError(
                f"{name} is too large for --start uniform to count its tilings."
            ) from None
        if diagram.total == 0:
            raise InputError(f"{name} has no tiling, so none can be drawn for --start uniform.")
        counted.append((puzzle, diagram))
    return counted
