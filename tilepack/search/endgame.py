"""Counting the ways to fill the last 64 cells with pieces that are each used at most once.

Here the free cells fit in one word. A placement belongs to the first cell that it covers, and is
one of its piece's *ways* there; the ways of all pieces fit in another word or two. A depth-first
search would spend its time on mispredicted branches, so this one takes a batch of positions off its
stack at a time and gives each one more piece, without branching on the result.

`wide` tells whether the second word is in use. It is a constant where these functions are inlined,
so a puzzle that needs one word pays nothing for the other.
"""

from typing import Annotated

import numpy as np

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, lowest_bit, unsigned
from automata.jit.records import Array, Flag, Int, Record
from tilepack.puzzle.numbering import Puzzle

WORD = 64
GAVE_UP = -1

_WAYS = 2 * WORD
_BATCH = 128
_HIGHEST = _BATCH * (WORD + 2)  # a child has one more piece, and lands at most a batch higher
_MOST_NODES = 1 << 22
_USUAL_BYTES = 3

Ways = tuple[int, int]
"""A bit for each way: the first 64, and the rest."""

# A position is a bit for each free cell, the ways of each piece that is left, and those of them
# that fit at the first free cell and have not been tried there.
_FREE, _UNUSED, _UNTRIED, _MORE_UNUSED, _MORE_UNTRIED = range(5)


class Endgame(Record):
    """One record, so that the hot loop needs no registers for addresses and strides."""

    length: Int  # 0 if the puzzle has no such endgame
    wide: Flag
    prunes: Flag  # whether to drop a position in which a free cell has no free neighbour
    cells: Annotated[Array, np.int64, WORD]  # by bit
    covers: Annotated[Array, np.int64, (WORD, _WAYS)]  # by first cell and way
    ways_of: Annotated[Array, np.int64, (2, _WAYS)]  # by word and piece
    other_pieces: Annotated[Array, np.int64, (2, _WAYS)]  # by word and way: those of other pieces
    reach: Int  # in bytes
    # The ways that fit: by word, by byte of the cells after the first, by that cell and by value.
    fitting: Annotated[Array, np.int64, (2, 8, WORD, 256)]
    beside: Annotated[Array, np.int64, (8, 256)]  # by byte of the cells and value: their neighbours
    stack: Annotated[Array, np.int64, (_HIGHEST, 5)]
    children: Annotated[Array, np.int64, (_BATCH + 1, 5)]


def may_have_endgame(puzzle: Puzzle) -> bool:
    return 0 < len(puzzle.orientations) <= _WAYS and not puzzle.has_copies


def new_endgame(puzzle: Puzzle, order: Array | None = None) -> Endgame:
    """An `order` of the last cells is for a long search, which also repays the cost of pruning."""
    endgame, cells = Endgame.new(), puzzle.cells[-WORD:] if order is None else order
    if not may_have_endgame(puzzle):
        return endgame
    pieces, covered = puzzle.placements_within(cells)
    first = covered.min(axis=1)
    ways, piece_of = _numbered_ways(pieces, first, len(puzzle.pieces))
    if len(piece_of) > _WAYS:
        return endgame
    endgame.length, endgame.cells[: len(cells)] = len(cells), cells
    endgame.wide = len(piece_of) > WORD
    endgame.covers[first, ways] = np.bitwise_or.reduce(1 << covered, axis=1)
    endgame.reach = max(-(-int(np.ptp(covered, axis=1).max(initial=0)) // 8), _USUAL_BYTES)
    for word in range(1 + endgame.wide):
        own = slice(word * WORD, min((word + 1) * WORD, len(piece_of)))
        bits = 1 << np.arange(own.stop - own.start)
        ways_of = (np.arange(len(puzzle.pieces))[:, None] == piece_of[own]) @ bits
        endgame.ways_of[word, : len(ways_of)] = ways_of
        endgame.other_pieces[word, : len(piece_of)] = ~ways_of[piece_of]
        _fill_fitting(endgame.fitting[word, : endgame.reach], endgame.covers[:, own], bits)
    if (order is not None or endgame.wide) and min(piece.size for piece in puzzle.pieces) > 1:
        near = puzzle.places_of(cells)[cells[:, None] + puzzle.steps]
        beside = np.zeros(WORD, np.int64)
        beside[: len(cells)] = np.where(near >= 0, 1 << near, 0).sum(axis=1)
        in_value = np.arange(256)[:, None] >> np.arange(8) & 1
        endgame.beside[:] = np.bitwise_or.reduce(beside.reshape(8, 1, 8) * in_value, axis=2)
        endgame.prunes = True
    return endgame


def _numbered_ways(pieces: Array, first: Array, piece_count: int) -> tuple[Array, Array]:
    """The way of each placement, and the piece of each way."""
    groups = pieces * WORD + first
    order = np.argsort(groups, stable=True)
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    counts = np.zeros(piece_count, np.int64)
    np.maximum.at(counts, pieces, ranks + 1)
    return (np.cumsum(counts) - counts)[pieces] + ranks, np.arange(piece_count).repeat(counts)


def _fill_fitting(fitting: Array, covers: Array, bits: Array) -> None:
    after = (covers.view(np.uint64) >> np.arange(WORD, dtype=np.uint64)[:, None] >> 1).view("i8")
    # By cell after the first, and by first cell: the ways that need it.
    needing = (after >> np.arange(8 * len(fitting))[:, None, None] & 1) @ bits
    fitting[..., 255] = (covers != 0) @ bits
    for bit in range(8):  # double the filled end of each row, with this cell taken
        first, blocked = 256 - (1 << bit), needing[bit::8, :, None]
        fitting[..., first - (1 << bit) : first] = fitting[..., first:] & ~blocked


@inlined
def count_endings(
    endgame: Endgame, free: int, unused: Ways, wide: bool, one_is_enough: bool
) -> tuple[int, int]:
    """The number of solutions, or GAVE_UP if they take too long, and the nodes that it took."""
    stack, children = endgame.stack, endgame.children
    height = _put(stack, 0, free, unused, _options(endgame, free, unused, wide), wide)
    solutions = nodes = 0
    while height > 0 and not (one_is_enough and solutions):
        if nodes > _MOST_NODES:
            return GAVE_UP, nodes
        bottom = kept = max(height - _BATCH, 0)
        born = 0
        for index in range(bottom, height):
            free, unused, untried = _get(stack, index, wide)
            way, untried = _take_first(untried, wide)
            kept = _put(stack, kept, free, unused, untried, wide)
            free ^= endgame.covers[unsigned(lowest_bit(free)), unsigned(way)]
            others = endgame.other_pieces[:, unsigned(way)]
            unused = unused[0] & others[0], unused[1] & others[1]
            solutions += free == 0
            born = _put(children, born, free, unused, _options(endgame, free, unused, wide), wide)
        nodes += height - bottom
        if endgame.prunes:
            born = _drop_hopeless(endgame, born, wide)
        for index in range(born):
            free, unused, untried = _get(children, index, wide)
            _put(stack, kept + index, free, unused, untried, wide)
        height = kept + born
    return solutions, nodes


@inlined
def _drop_hopeless(endgame: Endgame, born: int, wide: bool) -> int:
    """Keep the children in which every free cell has a free neighbour. Returns their number."""
    kept = 0
    for index in range(born):
        free, unused, (low, high) = _get(endgame.children, index, wide)
        beside = 0
        for byte in range(8):
            beside |= endgame.beside[byte, unsigned(free >> 8 * byte & 255)]
        hopeful = free & ~beside == 0
        kept = _put(endgame.children, kept, free, unused, (low * hopeful, high * hopeful), wide)
    return kept


@inlined
def _take_first(ways: Ways, wide: bool) -> tuple[int, Ways]:
    low, high = ways
    is_high = as_int64(wide & (low == 0))
    return lowest_bit(low) + lowest_bit(high) * is_high, (low & low - 1, high & high - is_high)


@inlined
def _options(endgame: Endgame, free: int, unused: Ways, wide: bool) -> Ways:
    low = _fitting(endgame, 0, free) & unused[0]
    return low, _fitting(endgame, 1, free) & unused[1] if wide else 0


@inlined
def _fitting(endgame: Endgame, word: int, free: int) -> int:
    anchor = lowest_bit(free) & WORD - 1
    ahead, by_byte = free >> anchor >> 1, endgame.fitting[word]
    # Written out, since a loop over so few bytes would cost more than looking them up.
    ways = _look_up(by_byte, anchor, ahead, 0) & _look_up(by_byte, anchor, ahead, 1)
    ways &= _look_up(by_byte, anchor, ahead, 2)
    for byte in range(_USUAL_BYTES, endgame.reach):
        ways &= _look_up(by_byte, anchor, ahead, byte)
    return ways * (free != 0)


@inlined
def _look_up(by_byte: Array, anchor: int, ahead: int, byte: int) -> int:
    return as_int64(by_byte[unsigned(byte), unsigned(anchor), unsigned(ahead >> 8 * byte & 255)])


@inlined
def _get(positions: Array, index: int, wide: bool) -> tuple[int, Ways, Ways]:
    row = positions[unsigned(index)]
    unused = row[_UNUSED], row[_MORE_UNUSED] * wide
    return row[_FREE], unused, (row[_UNTRIED], row[_MORE_UNTRIED] * wide)


@inlined
def _put(positions: Array, length: int, free: int, unused: Ways, untried: Ways, wide: bool) -> int:
    """Append a position, but let the next overwrite it if it has nothing to try."""
    row = positions[unsigned(length)]
    row[_FREE], row[_UNUSED], row[_UNTRIED] = free, unused[0], untried[0]
    if wide:
        row[_MORE_UNUSED], row[_MORE_UNTRIED] = unused[1], untried[1]
    return length + (untried[0] | untried[1] != 0)
