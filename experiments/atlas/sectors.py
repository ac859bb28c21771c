"""Sets of tilings that no move leaves, because of the way that they wind around holes.

Slit the board from a hole to the edge, and count the squares that tiles carry across the slit.
Modulo the tile size, a move can change that *flux* only if its pair reaches right round the hole.
Nothing rests on this argument: a flux is used only if every move on the board is seen to keep it.
"""

from itertools import islice

import numpy as np

from automata.jit.compiled import kernel
from automata.jit.records import Array
from automata.model.regions import connected_regions
from tilepack.count.diagram import Diagram, Paths
from tilepack.plan.graph import MoveTable, TilingGraph, cuts_between
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK, Puzzle

_MOST_HOLES_TRIED = 8
_MOST_FLUXES = 2


class Sectors:
    """A tiling's sector is a number with a digit for each flux. Without holes it is 0."""

    def __init__(self, graph: TilingGraph, diagram: Diagram) -> None:
        self._size, puzzle = graph.board.size, graph.puzzle
        holes = _holes(puzzle)[:_MOST_HOLES_TRIED] if diagram.total < 2**63 else []
        every = range(len(puzzle.offsets))
        placements = np.sort(np.concatenate([puzzle.placements_of(each) for each in every]))
        fluxes = (_flux(puzzle, placements, hole) for hole in holes)
        kept = (each for each in fluxes if _is_kept(graph.table, placements, each, self._size))
        self._fluxes = list(islice(kept, _MOST_FLUXES))
        self.tilings = self._count(diagram) if self._fluxes else [diagram.total]
        """By sector."""

    def of(self, tilings: Array) -> Array:
        sectors = np.zeros(len(tilings), np.int64)
        for flux in self._fluxes:
            carried = flux[tilings >> ORIENTATION_BITS, tilings & ORIENTATION_MASK].sum(axis=1)
            sectors = sectors * self._size + carried % self._size
        return sectors

    def _count(self, diagram: Diagram) -> list[int]:
        shape = (self._size,) * len(self._fluxes)
        digits = np.indices(shape).reshape(len(shape), -1)
        sums = np.ravel_multi_index(tuple(digits[:, None] + digits[..., None]), shape, mode="wrap")
        ways = np.zeros((len(diagram.completions), len(sums)), np.int64)
        ways[-1, 0] = 1
        _count_paths(diagram.paths, self.of(diagram.paths.placements[:, None]), sums, ways)
        return list(ways[0].tolist())


def _holes(puzzle: Puzzle) -> list[int]:
    """The first cell of each. The cells around the board are the region that starts at 0."""
    rows = len(puzzle.is_free) // puzzle.stride
    is_free = puzzle.is_free[: rows * puzzle.stride].reshape(rows, -1)
    walled = np.pad(is_free, ((0, 0), (1, 0)))
    firsts = np.unique(connected_regions(np.where(walled, -1, 0)))
    return [first - first // walled.shape[1] - 1 for first in firsts.tolist() if first > 0]


def _flux(puzzle: Puzzle, placements: Array, hole: int) -> Array:
    """By anchor and orientation. The slit runs along the top of the cells left of the hole."""
    below_slit = range(hole - hole % puzzle.stride, hole)
    flux = np.zeros((len(puzzle.is_free), len(puzzle.offsets)), np.int8)
    anchors, reach = placements >> ORIENTATION_BITS, len(puzzle.offsets[0]) * puzzle.stride
    for placement in placements[(hole - reach < anchors) & (anchors < hole)].tolist():
        cells = puzzle.cells_of(placement).tolist()
        crossings = {cells[0]: 0}
        reached = cells[:1]
        for cell in reached:
            for step in 1, -1, puzzle.stride, -puzzle.stride:
                if cell + step in cells and cell + step not in crossings:
                    crosses = abs(step) > 1 and max(cell, cell + step) in below_slit
                    crossings[cell + step] = crossings[cell] + crosses * (1 if step > 0 else -1)
                    reached.append(cell + step)
        flux[cells[0], placement & ORIENTATION_MASK] = sum(crossings.values())
    return flux


@kernel
def _is_kept(table: MoveTable, placements: Array, flux: Array, size: int) -> bool:
    """Whether every cut of two of these placements has their flux."""
    for index, one in enumerate(placements):
        anchor = one >> ORIENTATION_BITS
        for other in placements[index + 1 :]:
            if other >> ORIENTATION_BITS >= anchor + len(table.nearness):
                break
            old = flux[anchor, one & ORIENTATION_MASK]
            old += flux[other >> ORIENTATION_BITS, other & ORIENTATION_MASK]
            first, count = cuts_between(table, one, other)
            for cut in range(first, first + count):
                second = table.cuts[cut, 1]
                new = flux[anchor, table.cuts[cut, 0]]
                new += flux[anchor + (second >> ORIENTATION_BITS), second & ORIENTATION_MASK]
                if (new - old) % size != 0:
                    return False
    return True


@kernel
def _count_paths(paths: Paths, arc_sectors: Array, sums: Array, ways: Array) -> None:
    for node in range(len(ways) - 2, -1, -1):
        for arc in range(paths.first_arc[node], paths.first_arc[node + 1]):
            for sector in range(len(sums)):
                ways[node, sums[arc_sectors[arc], sector]] += ways[paths.children[arc], sector]
