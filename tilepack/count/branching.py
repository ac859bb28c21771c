"""For many partial packings at once: every way to cover the first free square of each.

A packing is a row of words with a bit for each free square. The bits run along diagonals, so the
last pieces go into a compact corner: in a strip, far more packings would lead nowhere. Diagonals
lie `stride` bits apart, with a blocked square between them, and blocked words surround the board.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from automata.jit.bundles import passed_whole
from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import count_bits, lowest_bit, unsigned
from automata.jit.records import Array
from automata.model.regions import connected_regions
from tilepack.puzzle.numbering import Puzzle

WORD = 64
TRAITS = 7
"""How many numbers describe the outline of the free squares: see `_describe`."""

_BLOCKS = 2  # the trait that counts free 2x2 blocks
_MOST_HOLES = 48  # more share their bits
_MARGIN = 5  # words, which hold two diagonals of the widest board


@passed_whole
class Layout(NamedTuple):
    stride: int
    free: Array  # on the empty board
    rims: Array  # by square: a bit for each hole of the board that it touches
    sizes: Array  # by piece
    optional: Array  # by piece: the copies beyond its least
    first_way: Array  # by piece, and one more
    piece_of: Array  # by way to lie
    offsets: Array  # by way: from its first square to each
    masks: Array  # by way: the same as bits, over all the words whose traits it can change


@passed_whole
class Packings(NamedTuple):
    """All cover the same area."""

    free: Array
    left: Array  # by piece: the copies that may still be placed
    slack: Array  # the squares that are left for optional copies
    touched: Array  # a bit for each hole that a piece touches
    keys: Array  # equal for packings that can be finished in the same ways
    log_weights: Array  # of how many packings each stands for

    def taken(self, which: Array | slice) -> "Packings":
        return Packings(*(field[which] for field in self))


@passed_whole
class Branches(NamedTuple):
    """What `branch` writes."""

    anchors: Array  # by packing
    traits: Array
    parents: Array  # by branch
    ways: Array
    gains: Array  # in the worth of the outline
    window: Array  # scratch
    described: Array


def layout_of(puzzle: Puzzle) -> Layout:
    stride = puzzle.width + 1
    ways = [
        (piece, sorted((row + col) * stride + col for row, col in squares))
        for piece, squares in zip(puzzle.piece_of.tolist(), puzzle.orientations, strict=True)
        if max(col for _, col in squares) < puzzle.width
    ]
    piece_of = np.array([piece for piece, _ in sorted(ways)], np.int64)
    sizes = np.array([piece.size for piece in puzzle.pieces], np.int64)
    offsets = np.zeros((len(ways), sizes.max(initial=1)), np.int64)
    for row, (_, own) in zip(offsets, sorted(ways), strict=True):
        row[: len(own)] = np.subtract(own, own[0])
    words = int(offsets.max(initial=0) + 3 * stride + 2) // WORD + 1
    rows, cols = np.divmod(puzzle.cells, puzzle.stride)
    cells = _MARGIN * WORD + (rows - 1 + cols) * stride + cols
    free = _as_bits(cells[None], cells.max(initial=0) // WORD + words + 2 * _MARGIN)[0]
    return Layout(
        stride,
        free=free,
        rims=np.bincount(cells, _rims(rows, cols), len(free) * WORD).astype(np.int64),
        sizes=sizes,
        optional=np.array([min(p.most, puzzle.area) - p.least for p in puzzle.pieces], np.int64),
        first_way=np.searchsorted(piece_of, np.arange(len(sizes) + 1)),
        piece_of=piece_of,
        offsets=offsets,
        masks=_as_bits(offsets, words),
    )


def new_branches(layout: Layout, packings: int) -> Branches:
    room, window = packings * len(layout.piece_of), layout.masks.shape[1] + 2 * _MARGIN
    return Branches(
        np.empty(packings, np.int64),
        np.empty((packings, TRAITS)),
        np.empty(room, np.int32),
        np.empty(room, np.int16),
        np.empty(room, np.float32),
        np.zeros(window, np.uint64),
        np.empty(TRAITS),
    )


@kernel
def branch(layout: Layout, packings: Packings, worth: Array, out: Branches) -> int:
    """Returns the number of branches. `worth` is that of each trait."""
    window, words, found = out.window, layout.masks.shape[1], 0
    for parent in range(len(packings.free)):
        board, touched, first = packings.free[parent], packings.touched[parent], _MARGIN
        while board[first] == 0:
            first += 1
        anchor = out.anchors[parent] = first * WORD + lowest_bit(board[first])
        _describe(board, first, len(board) - _MARGIN, layout.stride, out.traits[parent])
        out.traits[parent, _BLOCKS] -= count_bits(touched)
        for word in range(words):
            window[_MARGIN + word] = _bits_from(board, anchor + word * WORD)
        before = _worth_of_window(layout, out, worth)
        for piece in range(len(layout.sizes)):
            copies, size = packings.left[parent, piece], layout.sizes[piece]
            if copies == 0 or (size > packings.slack[parent] and copies <= layout.optional[piece]):
                continue
            for way in range(layout.first_way[piece], layout.first_way[piece + 1]):
                if _fits(window, layout.masks[unsigned(way)]):
                    _toggle(window, layout.masks[unsigned(way)])
                    holes = count_bits(_holes_at(layout, anchor, way, size) & ~touched)
                    after = _worth_of_window(layout, out, worth) - holes * worth[_BLOCKS]
                    out.gains[found] = after - before
                    _toggle(window, layout.masks[unsigned(way)])
                    out.parents[found], out.ways[found] = parent, way
                    found += 1
    return found


@kernel
def lay(layout: Layout, packings: Packings, anchors: Array, ways: Array, keys: Array) -> None:
    """Add a piece to each packing. `keys` has a random number for each square, then each piece."""
    for index in range(len(ways)):
        piece, free = layout.piece_of[ways[index]], packings.free[index]
        for offset in layout.offsets[ways[index], : layout.sizes[piece]]:
            square = anchors[index] + offset
            free[square // WORD] ^= unsigned(1) << unsigned(square % WORD)
            packings.keys[index] += keys[square]
            packings.touched[index] |= layout.rims[square]
        is_optional = packings.left[index, piece] <= layout.optional[piece]
        packings.slack[index] -= layout.sizes[piece] * is_optional
        packings.left[index, piece] -= 1
        packings.keys[index] += keys[len(layout.rims) + piece]


@inlined
def _fits(window: Array, mask: Array) -> bool:
    for word in range(len(mask)):
        if mask[unsigned(word)] & ~window[unsigned(_MARGIN + word)]:
            return False
    return True


@inlined
def _holes_at(layout: Layout, anchor: int, way: int, size: int) -> int:
    holes = 0
    for square in range(size):
        holes |= layout.rims[unsigned(anchor + layout.offsets[unsigned(way), unsigned(square)])]
    return holes


@inlined
def _toggle(window: Array, mask: Array) -> None:
    for word in range(len(mask)):
        window[unsigned(_MARGIN + word)] ^= mask[unsigned(word)]


@inlined
def _worth_of_window(layout: Layout, out: Branches, worth: Array) -> float:
    _describe(out.window, _MARGIN, len(out.window) - _MARGIN, layout.stride, out.described)
    total = 0.0
    for trait in range(TRAITS):
        total += worth[trait] * out.described[trait]
    return total


@inlined
def _describe(free: Array, first: int, end: int, stride: int, traits: Array) -> None:
    """Count small free figures. By Euler's formula, the first three also count the pockets."""
    across = along = blocks = lone = inner = wide = tall = 0
    for word in range(first, end):
        at, here = word * WORD, free[unsigned(word)]
        left, right = _bits_from(free, at - stride - 1), _bits_from(free, at + stride + 1)
        up, down = _bits_from(free, at - stride), _bits_from(free, at + stride)
        block = here & right & down & _bits_from(free, at + 2 * stride + 1)
        across += count_bits(here & right)
        along += count_bits(here & down)
        blocks += count_bits(block)
        lone += count_bits(here & ~(left | right | up | down))
        inner += count_bits(here & left & right & up & down)
        wide += count_bits(block & left & _bits_from(free, at - 1))
        tall += count_bits(block & up & _bits_from(free, at + 1))
    traits[0], traits[1], traits[2] = across, along, blocks
    traits[3], traits[4], traits[5], traits[6] = lone, inner, wide, tall


@inlined
def _bits_from(words: Array, at: int) -> np.uint64:
    word, shift = at >> 6, unsigned(at & 63)
    higher = words[unsigned(word + 1)] << unsigned(1) << unsigned(63) - shift
    bits: np.uint64 = words[unsigned(word)] >> shift | higher
    return bits


def _rims(rows: Array, cols: Array) -> Array:
    """To Euler's formula, first touching a hole is like cutting off a pocket. This undoes that."""
    is_free = np.zeros((rows.max(initial=1) + 2, cols.max(initial=0) + 3), int)
    is_free[rows, cols + 1] = 1
    # Doubled and thickened, holes that meet at a corner are one.
    thin = sliding_window_view(is_free.repeat(2, 0).repeat(2, 1), (2, 2)).min(axis=(2, 3))
    holes = np.unique(connected_regions(-thin)[::2, ::2], return_inverse=True)[1] - 2
    bits = np.where(holes >= 0, 1 << holes % _MOST_HOLES, 0)
    around = sliding_window_view(bits, (3, 3))[rows - 1, cols]
    return np.asarray(np.bitwise_or.reduce(around, axis=(1, 2)))


def _as_bits(places: Array, words: int) -> Array:
    bits = np.zeros((len(places), words * WORD), bool)
    bits[np.arange(len(places))[:, None], places] = True
    return np.packbits(bits, axis=1, bitorder="little").view("<u8")
