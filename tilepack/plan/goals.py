"""The proper tilings that a plan can aim at."""

from collections import Counter
from collections.abc import Iterator
from math import inf

import numpy as np

from automata.jit.records import Array
from automata.model.kit import Kit
from automata.tables.shapes import shapes
from tilepack.budget import Budget, OutOfRoom
from tilepack.plan.beam import owners
from tilepack.plan.graph import TilingGraph
from tilepack.puzzle.numbering import Puzzle
from tilepack.puzzle.symmetry import symmetries
from tilepack.search.tasks import Tasks

_MOST_GOALS = 200_000
_FEW_TILES = 16
_WORK_FOR_FEW_TILES, _WORK_FOR_MANY = 1 << 24, 1 << 20
_BOARDS_REMEMBERED = 4

_known: dict[object, Array | None] = {}


def proper_tilings(graph: TilingGraph, budget: Budget, most_work: float = inf) -> Iterator[Array]:
    """Blocks of the graph's proper tilings. Raises OutOfRoom if they take more work than this."""
    size, staying = graph.board.size, _staying_shapes(graph)
    wanted = dict(
        zip(shapes(size), Kit.proper(size, graph.board.squares // size).pieces, strict=True)
    )
    if any(staying[name] > piece.most for name, piece in wanted.items()):
        return
    puzzle = Puzzle(graph.free, [piece.without(staying[name]) for name, piece in wanted.items()])
    tasks = Tasks(puzzle, symmetries(puzzle), listing=True)
    for blocks in tasks.run(jobs=1):
        yield from (graph.renumbered(puzzle, block) for block in blocks)
        budget.spend()
        if tasks.work > most_work and tasks.open:
            raise OutOfRoom


def goal_owners(graph: TilingGraph, budget: Budget) -> Array | None:
    """The `owners` of all proper tilings, or None if they are too many or too hard to find.

    The work is not charged to the budget, so that a plan does not depend on what is remembered.
    """
    staying = frozenset(_staying_shapes(graph).items())
    key = graph.board.size, graph.free.shape, graph.free.tobytes(), staying
    found = _known[key] if key in _known else _list_owners(graph, budget)
    if key not in _known and len(_known) >= _BOARDS_REMEMBERED:
        _known.clear()
    _known[key] = found
    return found


def _list_owners(graph: TilingGraph, budget: Budget) -> Array | None:
    most_work = _WORK_FOR_FEW_TILES if graph.tiles <= _FEW_TILES else _WORK_FOR_MANY
    blocks, goals = [owners(graph, np.zeros((0, graph.tiles), np.int32), np.uint8)], 0
    try:
        for block in proper_tilings(graph, budget, most_work):
            blocks.append(owners(graph, block, np.uint8))
            goals += len(block)
            if goals > _MOST_GOALS * min(_FEW_TILES / graph.tiles, 1):
                return None
    except OutOfRoom:
        return None
    return np.concatenate(blocks)


def _staying_shapes(graph: TilingGraph) -> Counter[str | None]:
    return Counter(tile.shape for tile in graph.board.tiles if not graph.free[tile.squares[0]])
