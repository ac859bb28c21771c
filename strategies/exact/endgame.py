"""Counting the ways to fill the last 64 cells with pieces that are each used at most once.

Here the free cells fit in one word and the orientations in another. A depth-first search would
spend its time on mispredicted branches, so this one takes a batch of positions off its stack at a
time and gives each one more piece, without branching on the result.
"""

from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.records import Array, Int, Record
from strategies.exact.puzzle import Puzzle

WORD = 64
GAVE_UP = -1

_BATCH = 128
_HIGHEST = _BATCH * (WORD + 2)  # a child has one more piece, and lands at most a batch higher
_MOST_NODES = 1 << 22
_USUAL_BYTES = 3

# A position is three words: a bit for each free cell, a bit for each orientation of each piece
# that is left, and those of them that fit at the first free cell and have not been tried there.
_FREE, _UNUSED, _UNTRIED = range(3)


class Endgame(Record):
    """One record, so that the hot loop needs no registers for addresses and strides."""

    length: Int  # 0 if the puzzle has no such endgame
    cells: Annotated[Array, np.int64, WORD]  # by bit
    covers: Annotated[Array, np.int64, (WORD, WORD)]  # by anchor and orientation
    other_pieces: Annotated[Array, np.int64, WORD]  # by orientation: those of all other pieces
    reach: Int  # in bytes
    # The orientations that fit: by byte of the cells after the anchor, by anchor, and by its value.
    fitting: Annotated[Array, np.int64, (8, WORD, 256)]
    stack: Annotated[Array, np.int64, (_HIGHEST, 3)]
    children: Annotated[Array, np.int64, (_BATCH + 1, 3)]


def new_endgame(puzzle: Puzzle) -> Endgame:
    endgame, ways = Endgame.new(), len(puzzle.orientations)
    if not 0 < ways <= WORD or puzzle.has_copies:
        return endgame
    cells, bits = puzzle.cells[-WORD:], 1 << np.arange(WORD)
    covered = cells[:, None, None] + puzzle.offset_table
    fits = puzzle.is_free[covered].all(axis=2)
    ahead = np.searchsorted(cells, covered) - np.arange(len(cells))[:, None, None]
    ahead *= fits[..., None]
    shapes = np.bitwise_or.reduce(1 << ahead, axis=2) * fits
    endgame.length, endgame.cells[: len(cells)] = len(cells), cells
    endgame.covers[: len(cells), :ways] = shapes << np.arange(len(cells))[:, None]
    endgame.other_pieces[:ways] = (puzzle.piece_of[:, None] != puzzle.piece_of) @ bits[:ways]

    endgame.reach = reach = max(-(-int(ahead.max()) // 8), _USUAL_BYTES)
    after = (shapes >> 1) & (2**63 - 1)  # without the sign that the shift brings in
    # By cell after the anchor, and by anchor: the orientations that need it.
    needing = (after >> np.arange(8 * reach)[:, None, None] & 1) @ bits[:ways]
    fitting = endgame.fitting[:reach, : len(cells)]
    fitting[..., 255] = fits @ bits[:ways]
    for bit in range(8):  # double the filled end of each row, with this cell taken
        first, blocked = 256 - (1 << bit), needing[bit::8, :, None]
        fitting[..., first - (1 << bit) : first] = fitting[..., first:] & ~blocked
    return endgame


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
            free, unused, untried = _get(stack, index)
            kept = _put(stack, kept, free, unused, untried & untried - 1)
            orientation = unsigned(lowest_bit(untried))
            free ^= endgame.covers[unsigned(lowest_bit(free)), orientation]
            unused &= endgame.other_pieces[orientation]
            solutions += free == 0
            born = _put(children, born, free, unused, _options(endgame, free, unused))
        nodes += height - bottom
        for index in range(born):
            _put(stack, kept + index, *_get(children, index))
        height = kept + born
    return solutions, nodes


@inlined
def _options(endgame: Endgame, free: int, unused: int) -> int:
    anchor = lowest_bit(free) & WORD - 1
    ahead = free >> anchor >> 1
    # Written out, since a loop over so few bytes would cost more than looking them up.
    options = _fitting(endgame, anchor, ahead, 0) & _fitting(endgame, anchor, ahead, 1)
    options &= _fitting(endgame, anchor, ahead, 2)
    for byte in range(_USUAL_BYTES, endgame.reach):
        options &= _fitting(endgame, anchor, ahead, byte)
    return options & unused * (free != 0)


@inlined
def _fitting(endgame: Endgame, anchor: int, ahead: int, byte: int) -> int:
    return as_int64(
        endgame.fitting[unsigned(byte), unsigned(anchor), unsigned(ahead >> 8 * byte & 255)]
    )


@inlined
def _get(positions: Array, index: int) -> tuple[int, int, int]:
    row = positions[unsigned(index)]
    return row[_FREE], row[_UNUSED], row[_UNTRIED]


@inlined
def _put(positions: Array, length: int, free: int, unused: int, untried: int) -> int:
    """Append a position, but let the next overwrite it if it has nothing to try."""
    row = positions[unsigned(length)]
    row[_FREE], row[_UNUSED], row[_UNTRIED] = free, unused, untried
    return length + (untried != 0)
