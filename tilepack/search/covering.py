"""The depth-first search: cover the first free cell in every way that the pieces allow."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, count_bits, lowest_bit, unsigned
from automata.jit.records import Array, Flag, Int, Real, Record, Records, column
from automata.model.kit import coverable_areas
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK, Puzzle
from tilepack.search.endgame import GAVE_UP, WORD, Endgame, count_endings

NO_LEAD = -1

_NO_OPTION = -1
_LARGEST_POCKET = 24
_NARROWEST_WITH_POCKETS = 7  # in shorter rows the search meets a pocket soon enough by itself
_ENDGAME_NODES_PER_NODE = 16  # so much quicker are they
_LISTED_CELLS = 1 << 16


class Stock(Record):
    """One piece."""

    size: Int
    least: Int
    most: Int
    placed: Int


class Level(Record):
    """One choice on the way down."""

    anchor: Int
    orientation: Int
    share: Real  # of the whole search, for each of its options


class Counters(Record):
    listing: Flag
    depth: Int
    free: Int
    slack: Int
    endgame_cells: Int  # with more free cells than this, the endgame would take too long
    stamp: Int
    # What one call has achieved:
    fuel: Int
    solutions: Int
    share_done: Real


class Search(NamedTuple):
    counters: Counters
    stock: Records[Stock]
    levels: Records[Level]
    is_free: Array
    unused: Array  # in words, a bit for each orientation of a piece that has copies left
    untried: Array  # the same by level, for those that fit and are still to be tried
    found: Array  # when listing: a row of placements for each solution, padded with zeros
    stamps: Array  # by cell: the last flood fill that reached it
    pocket: Array

    piece_of: Array
    offsets: Array
    orientations_of: Array  # by piece, in words
    reach: Array  # every offset that some orientation covers
    needing: Array  # by word and place in `reach`: the orientations that cover it
    steps: Array  # to a cell's neighbours
    unfillable: int  # a bit for each area of pocket that no pieces add up to


def new_stock(puzzle: Puzzle) -> Records[Stock]:
    stock = Stock.zeros(len(puzzle.pieces))
    for field in "size", "least", "most":
        column(stock, field)[:] = [getattr(piece, field) for piece in puzzle.pieces]
    return stock


def new_search(puzzle: Puzzle, listing: bool) -> Search:
    pieces, words = puzzle.pieces, max(-(-len(puzzle.orientations) // WORD), 1)
    sizes = [piece.size for piece in pieces] or [1]
    offsets = puzzle.offset_table
    reach = np.unique(offsets)
    needing = np.zeros((len(reach), words * WORD), bool)
    needing[np.searchsorted(reach, offsets), np.arange(len(offsets))[:, None]] = True
    owning = np.zeros((len(pieces), words * WORD), bool)
    owning[puzzle.piece_of, np.arange(len(puzzle.piece_of))] = True
    fillable = coverable_areas([replace(piece, least=0) for piece in pieces], _LARGEST_POCKET)
    unfillable = ~fillable & (1 << _LARGEST_POCKET) - 1
    depth = puzzle.area // min(sizes) + 1
    return Search(
        counters=Counters.new(listing=listing, endgame_cells=WORD),
        stock=new_stock(puzzle),
        levels=Level.zeros(depth + 1),
        is_free=puzzle.is_free.copy(),
        unused=np.zeros(words, np.int64),
        untried=np.zeros((depth + 1, words), np.int64),
        found=np.zeros((_LISTED_CELLS // depth if listing else 0, depth), np.int32),
        stamps=np.zeros(len(puzzle.is_free), np.int64),
        pocket=np.zeros(_LARGEST_POCKET + 4, np.int64),
        piece_of=puzzle.piece_of,
        offsets=offsets,
        orientations_of=_in_words(owning),
        reach=reach,
        needing=_in_words(needing).T.copy(),
        steps=puzzle.steps,
        unfillable=unfillable if puzzle.width >= _NARROWEST_WITH_POCKETS else 0,
    )


def clear(search: Search, puzzle: Puzzle) -> None:
    search.is_free[:] = puzzle.is_free
    search.unused[:] = np.bitwise_or.reduce(search.orientations_of)
    column(search.stock, "placed")[:] = 0
    counters = search.counters
    counters.free, counters.slack = puzzle.area, puzzle.slack
    counters.solutions, counters.share_done = 0, 0.0


@kernel
def explore(search: Search, endgame: Endgame, lead: int, path: Array, floor: int) -> None:
    """Place `lead`, follow `path` and search on, never changing the first `floor` choices.

    A path holds orientations, and its last is the lowest that is still to be tried at its level.
    If the fuel runs out, the levels down to `depth` hold the path from which to go on.
    """
    counters, levels = search.counters, search.levels
    if lead != NO_LEAD:
        _lay(search, lead >> ORIENTATION_BITS, lead & ORIENTATION_MASK, +1)
    depth, arriving, known = 0, True, len(path)
    while arriving or depth >= floor:
        level = levels[unsigned(depth)]
        if not arriving:
            _lay(search, level.anchor, level.orientation, -1)
        elif depth < known:
            _open_level(search, depth, path[depth])
        elif _settle(search, endgame, lead, depth) or not _open_level(search, depth, 0):
            counters.share_done += _share(search, depth)
            depth, arriving = depth - 1, False
            continue
        if depth + 1 >= known:
            known = 0  # the path has been retraced, and all from here on is new
        level.orientation = _next_option(search, depth)
        if level.orientation == _NO_OPTION:
            depth, arriving = depth - 1, False
        elif counters.fuel <= 0 and known == 0:
            break
        else:
            counters.fuel -= known == 0
            _lay(search, level.anchor, level.orientation, +1)
            depth, arriving = depth + 1, True
    counters.depth = depth


@inlined
def _share(search: Search, depth: int) -> float:
    return search.levels[depth - 1].share if depth else 1.0


@inlined
def _settle(search: Search, endgame: Endgame, lead: int, depth: int) -> bool:
    """Deal with a position without branching, if it is solved, hopeless or an endgame."""
    counters = search.counters
    if counters.slack < 0:
        return True
    if counters.free == 0:
        _record(search, lead, depth)
        return True
    if counters.free <= counters.endgame_cells and counters.slack in (0, counters.free):
        free = 0
        for bit in range(endgame.length):
            free |= as_int64(search.is_free[endgame.cells[bit]]) << bit
        if count_bits(free) == counters.free:
            return _play_endgame(search, endgame, free)
    return search.unfillable != 0 and depth > 0 and _cuts_off_pocket(search, depth - 1)


@inlined
def _play_endgame(search: Search, endgame: Endgame, free: int) -> bool:
    """The endgame cannot list solutions, but it can tell where there are none."""
    counters, low, high = search.counters, 0, 0
    for piece in range(len(search.stock)):
        stock = search.stock[piece]
        if stock.placed == 0 and (counters.slack > 0 or stock.least > 0):
            low, high = low | endgame.ways_of[0, piece], high | endgame.ways_of[1, piece]
    if endgame.wide:
        solutions, nodes = count_endings(endgame, free, (low, high), True, counters.listing)
    else:
        solutions, nodes = count_endings(endgame, free, (low, 0), False, counters.listing)
    counters.fuel -= nodes // _ENDGAME_NODES_PER_NODE
    if solutions == GAVE_UP:
        counters.endgame_cells = counters.free - 1
        return False
    if not counters.listing:
        counters.solutions += solutions
    return solutions == 0 or not counters.listing


@inlined
def _record(search: Search, lead: int, depth: int) -> None:
    counters = search.counters
    if counters.listing:
        row = search.found[counters.solutions]
        for index in range(len(row)):
            level = search.levels[index]
            row[index] = (level.anchor << ORIENTATION_BITS | level.orientation) * (index < depth)
        row[depth] = max(lead, 0)
        if counters.solutions + 1 == len(search.found):
            counters.fuel = 0
    counters.solutions += 1


@inlined
def _open_level(search: Search, depth: int, lowest: int) -> bool:
    """Find the first free cell and what fits there. Returns whether anything does."""
    anchor = search.levels[depth - 1].anchor if depth else 0
    while not search.is_free[unsigned(anchor)]:
        anchor += 1
    search.levels[depth].anchor = anchor
    options = 0
    for word in range(len(search.unused)):
        fitting, needing = search.unused[word], search.needing[word]
        for index in range(len(search.reach)):
            is_free = search.is_free[unsigned(anchor + search.reach[unsigned(index)])]
            fitting &= ~needing[unsigned(index)] | -as_int64(is_free)
        options += count_bits(fitting)
        tried = lowest - word * WORD
        search.untried[depth, word] = 0 if tried >= WORD else fitting & -1 << max(tried, 0)
    search.levels[depth].share = _share(search, depth) / max(options, 1)
    return options > 0


@inlined
def _next_option(search: Search, depth: int) -> int:
    untried = search.untried[depth]
    for word in range(len(untried)):
        bits = untried[word]
        if bits != 0:
            untried[word] = bits & bits - 1
            return as_int64(word * WORD + lowest_bit(bits))
    return _NO_OPTION


@inlined
def _lay(search: Search, anchor: int, orientation: int, change: int) -> None:
    """Place a piece (+1) or take it back (-1)."""
    piece = unsigned(search.piece_of[unsigned(orientation)])
    stock, offsets = search.stock[piece], search.offsets[unsigned(orientation)]
    for index in range(stock.size):
        search.is_free[unsigned(anchor + offsets[unsigned(index)])] = change < 0
    copy = stock.placed + (change > 0)
    stock.placed += change
    search.counters.free -= change * stock.size
    search.counters.slack -= change * stock.size * (copy > stock.least)
    for word in range(len(search.unused)):
        search.unused[word] ^= search.orientations_of[piece, word] * (copy == stock.most)


@inlined
def _cuts_off_pocket(search: Search, depth: int) -> bool:
    """Whether the piece at this level borders on a small region that no pieces can fill."""
    level, first_stamp = search.levels[depth], search.counters.stamp + 1
    for index in range(search.stock[search.piece_of[level.orientation]].size):
        for side in range(4):
            cell = level.anchor + search.offsets[level.orientation, index] + search.steps[side]
            is_new = search.is_free[unsigned(cell)] and search.stamps[unsigned(cell)] < first_stamp
            if is_new and search.unfillable >> _pocket_area(search, cell, first_stamp) & 1:
                return True
    return False


@inlined
def _pocket_area(search: Search, start: int, first_stamp: int) -> int:
    """A fill that grows too large, or meets one that did, stops early."""
    search.counters.stamp += 1
    stamp = search.stamps[start] = search.counters.stamp
    search.pocket[0], done, area = start, 0, 1
    while done < area < _LARGEST_POCKET:
        for side in range(4):
            cell = unsigned(search.pocket[unsigned(done)] + search.steps[side])
            if search.is_free[cell] and search.stamps[cell] != stamp:
                if search.stamps[cell] >= first_stamp:
                    return _LARGEST_POCKET
                search.stamps[cell], search.pocket[unsigned(area)] = stamp, cell
                area += 1
        done += 1
    search.counters.fuel -= done // 4
    return area


def _in_words(bits: Array) -> Array:
    return np.packbits(bits, axis=1, bitorder="little").view("<i8")
