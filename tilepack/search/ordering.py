"""The order in which the endgame covers its cells, chosen for the board at hand.

Row by row is poor where the rows grow wide or fall apart, and may cost ten times the nodes. Neither
the solutions nor their order depend on the choice, since the endgame only counts.
"""

from collections.abc import Iterator

import numpy as np

from automata.jit.records import Array
from tilepack.puzzle.numbering import ORIENTATION_MASK, Puzzle
from tilepack.search.covering import NO_LEAD
from tilepack.search.endgame import WORD, new_endgame

_MOST_CELLS = 2 * WORD
_SAMPLES = 1000


def best_order(puzzle: Puzzle, leads: list[int]) -> Array | None:
    """The last cells in the order that promises the fewest nodes. None if there is no endgame."""
    if puzzle.area > _MOST_CELLS or not new_endgame(puzzle).length:
        return None
    early, last = puzzle.cells[:-WORD], puzzle.cells[-WORD:]
    orders = [last, _tightest_first(puzzle, early, last), *_round_the_middle(puzzle, last)]
    return min(
        (order for order in orders if new_endgame(puzzle, order).length),
        key=lambda order: estimate_nodes(puzzle, np.concatenate([early, order]), leads),
    )


def estimate_nodes(puzzle: Puzzle, cells: Array, leads: list[int]) -> float:
    """Follow the search cell by cell, with a sample of its positions standing for all of them.

    Single random paths, as in Knuth's estimate, nearly all end early and so mislead.
    """
    pieces, covered = puzzle.placements_within(cells)
    firsts = covered.min(axis=1)
    placements = _as_bits(puzzle, pieces, covered)
    positions = np.zeros((len(placements), 1), np.uint64)
    if leads != [NO_LEAD]:
        anchors, orientations = np.divmod(leads, ORIENTATION_MASK + 1)
        lying = puzzle.places_of(cells)[anchors[:, None] + puzzle.offset_table[orientations]]
        positions = _as_bits(puzzle, puzzle.piece_of[orientations], lying)
    random, nodes, weight = np.random.default_rng(0), 0.0, 1.0
    for place in range(len(cells)):
        is_covered = positions[place // WORD] >> place % WORD & 1 == 1
        parents, options = positions[:, ~is_covered], placements[:, firsts == place]
        parent, option = np.nonzero(~(parents[:, :, None] & options[:, None]).any(axis=0))
        nodes += weight * len(parent)
        positions = np.hstack([positions[:, is_covered], parents[:, parent] | options[:, option]])
        if (spacing := positions.shape[1] / _SAMPLES) > 1:
            kept = (np.arange(_SAMPLES) + random.random()) * spacing
            positions, weight = positions[:, kept.astype(np.int64)], weight * spacing
    return nodes


def _as_bits(puzzle: Puzzle, pieces: Array, covered: Array) -> Array:
    """By word and placement: a bit for each cell that it covers, and then one for its piece."""
    bits = np.zeros((len(pieces), -(-(puzzle.area + len(puzzle.pieces)) // WORD) * WORD), bool)
    bits[np.arange(len(pieces))[:, None], np.column_stack([covered, puzzle.area + pieces])] = True
    return np.packbits(bits, axis=1, bitorder="little").view("<u8").T


def _tightest_first(puzzle: Puzzle, early: Array, last: Array) -> Array:
    """Of the cells beside those before, always the one that the fewest placements still cover."""
    _, covered = puzzle.placements_within(last)
    covers = np.zeros((len(covered), len(last)), bool)
    covers[np.arange(len(covered))[:, None], covered] = True
    is_done, order = puzzle.places_of(early) >= 0, []
    for _ in last:
        is_far = ~is_done[last[:, None] + puzzle.steps].any(axis=1)
        place = np.lexsort((covers.sum(axis=0), is_far, is_done[last]))[0]
        order.append(last[place])
        is_done[last[place]], covers = True, covers[~covers[:, place]]
    return np.array(order)


def _round_the_middle(puzzle: Puzzle, last: Array) -> Iterator[Array]:
    """Like the hand of a clock, either way, which keeps to one front on a ring."""
    rows, cols = np.divmod(puzzle.cells, puzzle.stride)
    down, right = (rows - rows.mean())[-len(last) :], (cols - cols.mean())[-len(last) :]
    for turn in 1, -1:
        yield last[np.lexsort((-np.hypot(down, right), np.arctan2(turn * right, down)))]
