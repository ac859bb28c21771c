"""A walk towards a packing: lift a patch of pieces beside a fault, and lay it again no worse.

The depth-first search can spend for ever on the last rows after an early mistake. Here holes are
drawn to each other until they close. A piece may stand in for another of its size meanwhile, since
that fault can be mended wherever a copy lies. A patch has at most 64 cells, so that it is one word.

The walk proves nothing, but its seed is fixed and its numbers whole, so it is the same everywhere.
"""

from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, count_bits, lowest_bit, unsigned
from automata.jit.randomness import Random, Stream, random_below
from automata.jit.records import Array, Int, Record, Records
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK, Puzzle
from tilepack.search.covering import Stock, new_stock
from tilepack.search.endgame import WORD

_HOLE, _WALL, _NO_BIT = 0, -1, -1
_FUEL = 1 << 18
_NODES_PER_PATCH = 500
_LEAST_ROOM = 16
_ONE_PATCH_ANYWHERE_IN = 10
_PATIENCE_PER_CELL = 50

# For each cell. A hole also costs 1 for each step of its distance from another fault.
_COST_OF_HOLE, _COST_OF_MISSING, _COST_OF_EXCESS = 384, 64, 64


class Faults(Record):
    """In cells."""

    holes: Int
    missing: Int  # of required copies that are not placed
    excess: Int  # of copies beyond the most


class Patch(Record):
    length: Int
    cells: Annotated[Array, np.int64, WORD]  # by bit
    distances: Annotated[Array, np.int64, WORD]  # by bit: how much farther than the nearest
    options: Annotated[Array, np.int64, WORD]  # by bit: how many placements start there
    pieces: Int
    filling: Annotated[Array, np.int64, WORD]  # the placements of the best way to fill it so far
    # By depth:
    free: Annotated[Array, np.int64, WORD + 1]
    tried: Annotated[Array, np.int64, WORD + 1]
    chosen: Annotated[Array, np.int64, WORD + 1]


class Clock(Record):
    fuel: Int
    patience: Int  # steps until a patch is left empty, unless things improve


class Walk(NamedTuple):
    clock: Clock
    patch: Patch
    faults: Faults
    record: Faults  # of the best packing so far, whose excess copies count as holes
    stream: Stream
    stock: Records[Stock]
    left: Array  # by size: how many more pieces of it there are
    owners: Array  # by cell: the placement that covers it
    record_owners: Array
    bit_of: Array  # by cell
    order: Array  # of the orientations
    masks: Array  # by first bit and option
    placements: Array  # likewise

    cells: Array
    piece_of: Array
    offsets: Array
    steps: Array


class Patcher:
    """Seeks a packing with every required piece and few holes. A gap counts as a hole."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.work = puzzle, 0
        ways = len(puzzle.orientations) - puzzle.has_gaps
        missing, owners = puzzle.area - puzzle.slack, np.where(puzzle.is_free, _HOLE, _WALL)
        left = np.zeros(1 + puzzle.offset_table.shape[1], np.int64)
        for piece in puzzle.pieces[: len(puzzle.pieces) - puzzle.has_gaps]:
            left[piece.size] += piece.most
        self._walk = Walk(
            clock=Clock.new(patience=_PATIENCE_PER_CELL * puzzle.area),
            patch=Patch.new(),
            faults=Faults.new(holes=puzzle.area, missing=missing),
            record=Faults.new(holes=puzzle.area, missing=missing),
            stream=Random.seeded(0).stream,
            stock=new_stock(puzzle),
            left=left,
            owners=owners,
            record_owners=owners.copy(),
            bit_of=np.full(len(owners), _NO_BIT),
            order=np.arange(ways),
            masks=np.zeros((WORD, ways), np.int64),
            placements=np.zeros((WORD, ways), np.int64),
            cells=puzzle.cells,
            piece_of=puzzle.piece_of,
            offsets=puzzle.offset_table,
            steps=puzzle.steps,
        )

    @property
    def holes(self) -> int | None:
        """In the best packing so far. None until one has held every required piece."""
        record = self._walk.record
        return None if record.missing else int(record.holes)

    def placements(self) -> list[int]:
        """Of the best packing so far."""
        owners, left = self._walk.record_owners, [piece.most for piece in self.puzzle.pieces]
        kept = []
        for placement in np.unique(owners[owners > _HOLE]).tolist():
            piece = self.puzzle.piece_of[placement & ORIENTATION_MASK]
            kept += [placement] * (left[piece] > 0)
            left[piece] -= 1
        return kept

    def advance(self, enough_holes: int) -> None:
        """Walk for some milliseconds, or until a packing is this good."""
        clock = self._walk.clock
        clock.fuel = _FUEL
        _take_steps(self._walk, enough_holes)
        self.work += _FUEL - int(clock.fuel)


@kernel
def _take_steps(walk: Walk, enough_holes: int) -> None:
    clock, patch, faults, record = walk.clock, walk.patch, walk.faults, walk.record
    while clock.fuel > 0 and (record.missing > 0 or record.holes > enough_holes):
        cost, target = _cost(faults, 0), _pick_cell(walk)
        _shuffle_orientations(walk)
        _lift_patch(walk)
        clock.patience -= 1
        if clock.patience >= 0:
            _list_options(walk)
            _fill(walk, cost + _measure_distances(walk, target))
            for placement in patch.filling[: patch.pieces]:
                _lay(walk, placement, +1)
        for cell in patch.cells[: patch.length]:
            walk.bit_of[cell] = _NO_BIT
        if clock.patience < 0 or _cost(faults, 0) < cost:
            clock.patience = _PATIENCE_PER_CELL * len(walk.cells)
        if (faults.missing, faults.holes + faults.excess) < (record.missing, record.holes):
            record.missing, record.holes = faults.missing, faults.holes + faults.excess
            for cell in walk.cells:
                walk.record_owners[cell] = walk.owners[cell]


@inlined
def _cost(faults: Faults, undecided: int) -> int:
    """The least that it can come to, if so many of the holes may yet be covered."""
    holes, missing = faults.holes - undecided, max(faults.missing - undecided, 0)
    return _COST_OF_HOLE * holes + _COST_OF_MISSING * missing + _COST_OF_EXCESS * faults.excess


@inlined
def _pick_cell(walk: Walk) -> int:
    """Mostly a hole or, if there is none, a cell of a piece that is used too often."""
    cells, index = walk.cells, random_below(walk.stream, len(walk.cells))
    has_faults = walk.faults.holes + walk.faults.excess > 0
    if has_faults and random_below(walk.stream, _ONE_PATCH_ANYWHERE_IN) > 0:
        while not _is_faulty(walk, walk.owners[unsigned(cells[unsigned(index)])]):
            index = (index + 1) * (index + 1 < len(cells))
    walk.clock.fuel -= len(cells) // WORD
    return as_int64(cells[index])


@inlined
def _is_faulty(walk: Walk, owner: int) -> bool:
    if walk.faults.holes > 0:
        return owner == _HOLE
    return _stock_of(walk, owner).placed > _stock_of(walk, owner).most


@inlined
def _shuffle_orientations(walk: Walk) -> None:
    """Pieces that have been left over come first, or the awkward ones would stay so."""
    order, wanted = walk.order, 0
    for last in range(len(order)):
        other = random_below(walk.stream, last + 1)
        order[last], order[other] = order[other], order[last]
    for index in range(len(order)):
        stock = _stock_of(walk, order[index])
        if stock.placed < stock.least:
            order[wanted], order[index] = order[index], order[wanted]
            wanted += 1


@inlined
def _lift_patch(walk: Walk) -> None:
    """Grow it piece by piece. What lay there is its filling until the search finds another."""
    patch, done = walk.patch, 0
    patch.length = patch.pieces = 0
    room = _LEAST_ROOM + random_below(walk.stream, WORD + 1 - _LEAST_ROOM)
    _lift(walk, _pick_cell(walk), WORD)
    while done < patch.length:
        for step in walk.steps:
            _lift(walk, patch.cells[done] + step, room)
        done += 1
    _sort_patch(walk)


@inlined
def _lift(walk: Walk, cell: int, room: int) -> None:
    patch, owner = walk.patch, walk.owners[cell]
    if owner == _WALL or walk.bit_of[cell] != _NO_BIT:
        return
    if owner == _HOLE:
        if patch.length < room:
            _add_to_patch(walk, cell)
    elif patch.length + _stock_of(walk, owner).size <= room:
        _lay(walk, owner, -1)
        patch.filling[patch.pieces] = owner
        patch.pieces += 1
        for index in range(_stock_of(walk, owner).size):
            _add_to_patch(walk, _cell_of(walk, owner, index))


@inlined
def _add_to_patch(walk: Walk, cell: int) -> None:
    patch = walk.patch
    patch.cells[patch.length], walk.bit_of[cell] = cell, patch.length
    patch.length += 1


@inlined
def _sort_patch(walk: Walk) -> None:
    """By rows or by columns, from a random corner, so that the search favours no direction."""
    cells, stride = walk.patch.cells, walk.steps[0]
    major, minor = len(walk.owners) * _random_sign(walk), _random_sign(walk)
    by_row, by_col = (major, minor) if _random_sign(walk) > 0 else (minor, major)
    keys = walk.patch.distances  # not yet in use
    for last in range(walk.patch.length):
        cell, place = cells[last], last
        key = cell // stride * by_row + cell % stride * by_col
        while place > 0 and keys[place - 1] > key:
            cells[place], keys[place] = cells[place - 1], keys[place - 1]
            place -= 1
        cells[place], keys[place] = cell, key
    for bit in range(walk.patch.length):
        walk.bit_of[cells[bit]] = bit


@inlined
def _random_sign(walk: Walk) -> int:
    return 2 * random_below(walk.stream, 2) - 1


@inlined
def _measure_distances(walk: Walk, target: int) -> int:
    """Returns their sum over the holes of the present filling."""
    patch, stride, nearest, total = walk.patch, walk.steps[0], len(walk.owners), 0
    for bit in range(patch.length):
        cell = patch.cells[bit]
        down, right = cell // stride - target // stride, cell % stride - target % stride
        patch.distances[bit] = abs(down) + abs(right)
        nearest = min(nearest, patch.distances[bit])
    for bit in range(patch.length):
        patch.distances[bit] -= nearest
        total += patch.distances[bit]
    for placement in patch.filling[: patch.pieces]:
        for index in range(_stock_of(walk, placement).size):
            total -= patch.distances[walk.bit_of[_cell_of(walk, placement, index)]]
    return total


@inlined
def _list_options(walk: Walk) -> None:
    patch = walk.patch
    patch.options[:] = 0
    for orientation in walk.order:
        offsets = walk.offsets[orientation, : _stock_of(walk, orientation).size]
        for anchor in patch.cells[: patch.length]:
            mask = 0
            for offset in offsets:
                bit = walk.bit_of[unsigned(anchor + offset)]
                if bit == _NO_BIT:
                    break
                mask |= 1 << bit
            else:
                first = lowest_bit(mask)
                option = patch.options[first]
                walk.masks[first, option] = mask
                walk.placements[first, option] = anchor << ORIENTATION_BITS | orientation
                patch.options[first] += 1
    walk.clock.fuel -= (1 + len(walk.order)) * (1 + patch.length // 8)


@inlined
def _fill(walk: Walk, most_cost: int) -> None:
    """Cover the first free bit in every way, or leave it a hole, for a limited number of nodes."""
    patch, depth, distance, nodes = walk.patch, 0, 0, 0
    patch.free[0], patch.tried[0] = -1 if patch.length == WORD else (1 << patch.length) - 1, 0
    while depth >= 0:
        free, mask = patch.free[depth], 0
        cost = _cost(walk.faults, count_bits(free)) + distance
        if cost <= most_cost and free == 0:
            _keep_filling(patch, depth)
            most_cost = cost - 1
        elif cost <= most_cost and nodes < _NODES_PER_PATCH:
            mask = _next_option(walk, depth)
        if mask != 0:
            distance += _choose(walk, depth, +1)
            depth, nodes = depth + 1, nodes + 1
            patch.free[depth], patch.tried[depth] = free ^ mask, 0
        else:
            depth -= 1
            distance -= _choose(walk, depth, -1) if depth >= 0 else 0
    walk.clock.fuel -= nodes


@inlined
def _next_option(walk: Walk, depth: int) -> int:
    """Pick what comes next at this depth, and return its bits, or 0 if all has been tried."""
    patch, free = walk.patch, walk.patch.free[depth]
    first = unsigned(lowest_bit(free))
    options = patch.options[first]
    for option in range(patch.tried[depth], options):
        mask = as_int64(walk.masks[first, unsigned(option)])
        if mask & ~free == 0:
            placement = walk.placements[first, unsigned(option)]
            if walk.left[unsigned(_stock_of(walk, placement).size)] > 0:
                patch.tried[depth], patch.chosen[depth] = option + 1, placement
                return mask
    if patch.tried[depth] > options:
        return 0
    patch.tried[depth], patch.chosen[depth] = options + 1, _HOLE
    return as_int64(free & -free)


@inlined
def _choose(walk: Walk, depth: int, change: int) -> int:
    """Make (+1) or undo (-1) the choice at this depth. Returns its distance, if it is a hole."""
    patch = walk.patch
    if patch.chosen[depth] == _HOLE:
        return as_int64(patch.distances[lowest_bit(patch.free[depth])])
    _take_from_stock(walk, patch.chosen[depth], change)
    return 0


@inlined
def _keep_filling(patch: Patch, depth: int) -> None:
    patch.pieces = 0
    for placement in patch.chosen[:depth]:
        patch.filling[patch.pieces] = placement
        patch.pieces += placement != _HOLE


@inlined
def _lay(walk: Walk, placement: int, change: int) -> None:
    """Place a piece (+1) or take it back (-1)."""
    for index in range(_stock_of(walk, placement).size):
        walk.owners[_cell_of(walk, placement, index)] = placement if change > 0 else _HOLE
    _take_from_stock(walk, placement, change)


@inlined
def _take_from_stock(walk: Walk, placement: int, change: int) -> None:
    stock, faults = _stock_of(walk, placement), walk.faults
    copy, area = stock.placed + (change > 0), change * stock.size
    stock.placed += change
    walk.left[unsigned(stock.size)] -= change
    faults.holes -= area
    faults.missing -= area * (copy <= stock.least)
    faults.excess += area * (copy > stock.most)


@inlined
def _stock_of(walk: Walk, placement: int) -> Stock:
    return walk.stock[unsigned(walk.piece_of[unsigned(placement & ORIENTATION_MASK)])]


@inlined
def _cell_of(walk: Walk, placement: int, index: int) -> int:
    offset = as_int64(walk.offsets[unsigned(placement & ORIENTATION_MASK), unsigned(index)])
    return (placement >> ORIENTATION_BITS) + offset
