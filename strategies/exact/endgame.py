"""Counting the ways to fill the last 64 cells with pieces that are each used at most once.

Here the free cells fit in one word and the orientations in another. A depth-first search would
spend its time on mispredicted branches, so this one takes a batch of positions off its stack at a
time and gives each one more piece, without branching on the result.
"""

from typing import NamedTuple

import numpy as np

from automata.compiled import inlined
from automata.intrinsics import lowest_bit, unsigned
from automata.records import Array, Int, Record, Records
from strategies.exact.puzzle import ORIENTATION_BITS, Puzzle

WORD = 64
GAVE_UP = -1

_BATCH = 128
_MOST_NODES = 1 << 22


class Position(Record):
    free: Int  # a bit for each cell
    unused: Int  # a bit for each orientation of each piece that is left
    untried: Int  # those of them that fit at the first free cell and have not been tried there


class Endgame(NamedTuple):
    cells: Array  # by bit; none if the puzzle has no such endgame
    covers: Array  # by anchor and orientation: the cells covered
    fitting: Array  # by anchor, and by number and value of a byte of the cells after it
    other_pieces: Array  # by orientation: the orientations of all other pieces
    stack: Records[Position]
    children: Records[Position]


def new_endgame(puzzle: Puzzle) -> Endgame:
    applies = len(puzzle.orientations) <= WORD and not puzzle.has_copies
    cells = puzzle.cells[-WORD:] if applies else puzzle.cells[:0]
    covers, other_pieces = np.zeros((WORD, WORD), np.uint64), np.zeros(WORD, np.uint64)
    bits = np.uint64(1) << np.arange(WORD, dtype=np.uint64)
    for orientation, offsets in enumerate(puzzle.offsets if applies else []):
        anchors = puzzle.placements_of(orientation, cells) >> ORIENTATION_BITS
        covered = np.searchsorted(cells, anchors[:, None] + offsets)
        covers[covered[:, 0], orientation] = bits[covered].sum(axis=1)
        others = np.flatnonzero(puzzle.piece_of != puzzle.piece_of[orientation])
        other_pieces[orientation] = bits[others].sum()

    ahead = covers >> np.arange(WORD, dtype=np.uint64)[:, None] >> np.uint64(1)
    reach = max(-(-int(ahead.max()).bit_length() // 8), 1)
    # By anchor, byte and bit: the orientations that need that cell.
    needing = ((ahead[:, None, :] & bits[: 8 * reach, None]) != 0) @ bits
    needing = needing.reshape(WORD, reach, 8)
    fitting = np.broadcast_to(((covers != 0) @ bits)[:, None, None], (WORD, reach, 1))
    for bit in range(8):
        fitting = np.concatenate([fitting & ~needing[:, :, bit, None], fitting], axis=2)
    return Endgame(cells, _signed(covers), _signed(fitting), _signed(other_pieces), *new_stacks())


def _signed(words: Array) -> Array:
    """Compiled code would turn a mixture of signed and unsigned words into floats."""
    return np.ascontiguousarray(words).view(np.int64)


def new_stacks() -> tuple[Records[Position], Records[Position]]:
    # A child lands at most one batch above its parent, and has one more piece.
    return Position.zeros(_BATCH * (WORD + 2)), Position.zeros(_BATCH + 1)


@inlined
def count_endings(endgame: Endgame, free: int, unused: int, one_is_enough: bool) -> tuple[int, int]:
    """The number of solutions, or GAVE_UP if they take too long, and the nodes that it took."""
    stack, children = endgame.stack, endgame.children
    height = _put(stack, 0, free, unused, _options(endgame, free, unused))
    solutions = nodes = 0
    while height > 0 and not (one_is_enough and solutions):
        if nodes > _MOST_NODES:
            return GAVE_UP, nodes
        bottom = kept = max(height - _BATCH, 0)
        born = 0
        for index in range(bottom, height):
            parent = stack[unsigned(index)]
            free, unused, untried = parent.free, parent.unused, parent.untried
            kept = _put(stack, kept, free, unused, untried & untried - 1)
            orientation = unsigned(lowest_bit(untried))
            free ^= endgame.covers[unsigned(lowest_bit(free)), orientation]
            unused &= endgame.other_pieces[orientation]
            solutions += free == 0
            born = _put(children, born, free, unused, _options(endgame, free, unused))
        nodes += height - bottom
        for index in range(born):
            child = children[unsigned(index)]
            _put(stack, kept + index, child.free, child.unused, child.untried)
        height = kept + born
    return solutions, nodes


@inlined
def _options(endgame: Endgame, free: int, unused: int) -> int:
    anchor = lowest_bit(free) & WORD - 1
    ahead = free >> anchor >> 1
    options = unused * (free != 0)
    for byte in range(endgame.fitting.shape[1]):
        options &= endgame.fitting[unsigned(anchor), unsigned(byte), unsigned(ahead & 255)]
        ahead >>= 8
    return options


@inlined
def _put(positions: Records[Position], length: int, free: int, unused: int, untried: int) -> int:
    """Append a position, but let the next overwrite it if it has nothing to try."""
    position = positions[unsigned(length)]
    position.free, position.unused, position.untried = free, unused, untried
    return length + (untried != 0)
