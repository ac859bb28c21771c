"""A beam search that covers the tightest corner of the front with each piece that fits.

A position scores the worth of the pieces laid, less the roughness of what is free. The positions
form a tree, and one board is carried from each to the next, so none is ever copied.
"""

from typing import NamedTuple

import numpy as np

from automata.jit.bundles import passed_whole
from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, count_bits, high_product, lowest_bit, unsigned
from automata.jit.records import Array, Int, Record, Records, UInt32, column
from tilepack.lay.ground import Ground, excess_at, lay, supply_of
from tilepack.lay.index import BLOCK, Entry, Index, filled_cells
from tilepack.lay.roughness import (
    MIDDLE,
    NEVER,
    POCKET,
    View,
    bits_at,
    change_by,
    cost_of_pockets,
    look_at,
)

SEARCHING, DEEP_ENOUGH, DEAD, SOLVED = range(4)

OPENING = 16
"""The last few pieces fit only by luck, so for them the beam is so many times as wide."""

_FUEL = 1 << 18
_SIGHT = 13  # in rows and columns
_PLACES_PER_ROOM = 10  # a corner may lie so much later in the order, for each square less of room
_HORIZON = 10  # in places, for each row of a view's reach: all beyond are alike
_GAIN_BY_CONTACT = 29  # the most, but for rare cases, that roughness falls for each cell touched
_COLOURING, _WHIM = 10, 6


class Node(Record):
    score: Int
    rank: Int  # the score, less what the colouring costs
    key: Int  # the same for positions that are alike
    parent: UInt32
    form: UInt32
    cell: UInt32
    cursor: UInt32  # the order's cells before this are covered
    pocket: UInt32  # a cell of one that must be filled first, or 0
    children: UInt32


class Progress(Record):
    outcome: Int
    fuel: Int
    levels: Int  # still to go
    narrow_levels: Int  # still to go, before the beam opens out
    width: Int
    first: Int  # the nodes of this level
    end: Int
    turn: Int  # the node to expand next
    shown: Int  # the node whose position the ground is in
    best: Int
    corner: Int  # the cell that the best node of the level has to cover
    must_fill: Int  # or else it is enough that the required pieces are laid
    tells_pieces_apart: Int  # or else positions with the same front are alike


@passed_whole
class Beam(NamedTuple):
    progress: Progress
    view: View
    order: Array  # of the free cells
    places: Array  # by cell, in that order
    keys: Array  # random, by cell or by piece
    nodes: Records[Node]  # level by level
    kept: Records[Node]  # the best children so far
    worst: Array  # a tournament among them
    slot_of: Array  # by key

    @classmethod
    def of(
        cls, progress: Progress, view: View, route: tuple[Array, Array, Array], width: int
    ) -> "Beam":
        """It begins with a level of one node, which is the ground as it stands."""
        nodes, kept = Node.zeros(progress.levels * width + 1), Node.zeros(width)
        worst, slot_of = np.zeros(2 * width, np.int64), np.zeros(4 * width, np.int64)
        return cls(progress, view, *route, nodes, kept, worst, slot_of)

    def advance(self, ground: Ground, index: Index) -> int:
        """Search for some milliseconds. Returns the work done."""
        self.progress.fuel = _FUEL
        _search(self, ground, index)
        return _FUEL - int(self.progress.fuel)

    def line(self) -> Array:
        """The forms that lead to the position that the ground is in, each with its cell."""
        line, parents = [int(self.progress.shown)], column(self.nodes, "parent")
        while line[-1]:
            line.append(int(parents[line[-1]]))
        nodes = np.asarray(self.nodes)[line[-2::-1]]
        return np.column_stack([nodes["form"], nodes["cell"]])


@kernel
def _search(beam: Beam, ground: Ground, index: Index) -> None:
    """Until the fuel is spent or there is an outcome. Then the ground shows the best node."""
    progress, totals = beam.progress, ground.totals
    while progress.fuel > 0 and progress.outcome == SEARCHING:
        if progress.turn == progress.end:
            _adopt_children(beam)
        if progress.turn == progress.first:
            _begin_tournament(beam)
        _show(beam, ground, progress.turn if progress.outcome == SEARCHING else progress.best)
        if totals.area == 0 and not (progress.must_fill and totals.free):
            progress.outcome = SOLVED
        elif progress.outcome == SEARCHING:
            _expand(beam, ground, index)
            progress.turn += 1


@inlined
def _adopt_children(beam: Beam) -> None:
    """The children become nodes, in the order of their parents, so that each is near the last."""
    progress, nodes, kept = beam.progress, beam.nodes, beam.kept
    for slot in range(progress.width):
        nodes[kept[slot].parent].children += kept[slot].rank > -NEVER
    end, highest = progress.end, -NEVER
    for number in range(progress.first, progress.end):  # each count becomes where they will go
        end, nodes[number].children = end + nodes[number].children, end
    for slot in range(progress.width):
        child, parent = kept[slot], nodes[kept[slot].parent]
        if child.rank > -NEVER:
            if child.rank > highest:
                highest, progress.best = child.rank, parent.children
            nodes[parent.children] = child
            parent.children += 1
    progress.first, progress.end, progress.levels = progress.end, end, progress.levels - 1
    if progress.first == end:
        progress.outcome = DEAD
    elif progress.levels == 0:
        progress.outcome = DEEP_ENOUGH


@inlined
def _begin_tournament(beam: Beam) -> None:
    progress, worst = beam.progress, beam.worst
    width = progress.width = len(beam.kept) // (OPENING if progress.narrow_levels > 0 else 1)
    for slot in range(width):
        beam.kept[slot].rank, worst[width + slot] = -NEVER, slot
    for match in range(width - 1, 0, -1):
        worst[match] = worst[2 * match]
    progress.narrow_levels -= 1
    progress.fuel -= width // 8


@inlined
def _show(beam: Beam, ground: Ground, target: int) -> None:
    """Climb from both nodes until they meet."""
    shown, beam.progress.shown = beam.progress.shown, target
    while shown != target:
        node = beam.nodes[unsigned(max(shown, target))]
        lay(ground, node.form, node.cell, +1 if target > shown else -1)
        if target > shown:
            target = node.parent
        else:
            shown = node.parent


@inlined
def _expand(beam: Beam, ground: Ground, index: Index) -> None:
    progress, node = beam.progress, beam.nodes[beam.progress.turn]
    cell = _tightest_corner(beam, ground, node)
    if progress.turn == progress.best:
        progress.corner = cell
    look_at(beam.view, ground.board, ground.totals.stride, cell)
    near, far = filled_cells(beam.view, 0), filled_cells(beam.view, 1)
    gain, tries = _GAIN_BY_CONTACT + beam.view.channel, 0
    for shelf in range(len(index.by_shelf)):
        if index.by_shelf[shelf] & near:
            continue
        for number in range(shelf * BLOCK, min((shelf + 1) * BLOCK, len(index.blocks))):
            if index.by_block[unsigned(number)] & near:
                continue
            # Roughness falls with each filled cell that a form touches, so few need be judged.
            block, promising = index.blocks[unsigned(number)], 0
            needed = max(_floor(beam) - node.score + _WHIM, -NEVER // 2)
            for each in range(BLOCK):
                fits = block.covers[0, each] & near | block.covers[1, each] & far == 0
                touched = count_bits(block.touches[0, each] & near)
                touched += count_bits(block.touches[1, each] & far)
                promising |= (fits & (block.hopes[each] + gain * touched > needed)) << each
            tries += 1 + count_bits(promising)
            while promising:
                entry = index.entries[unsigned(number * BLOCK + lowest_bit(promising))]
                if supply_of(ground, entry.form).left > 0:
                    _judge(beam, ground, node, entry, cell)
                promising &= promising - 1
    progress.fuel -= 16 + tries // 2


@inlined
def _tightest_corner(beam: Beam, ground: Ground, node: Node) -> int:
    """Near the first free cell of the order. What can go wrong should do so at once."""
    board, stride = ground.board, ground.totals.stride
    if node.pocket:
        return as_int64(node.pocket)
    while not bits_at(board, beam.order[node.cursor]) & 1:
        node.cursor += 1
    chosen, least = beam.order[node.cursor], NEVER
    first = chosen - _SIGHT * stride - _SIGHT - 1
    up, here = bits_at(board, first - stride), bits_at(board, first)
    for _ in range(2 * _SIGHT + 1):
        down = bits_at(board, first + stride)
        corners = here & ~(up & down) & ~(here << 1 & here >> 1) & (4 << 2 * _SIGHT) - 2
        while corners:
            cell = first + lowest_bit(corners)
            room = min(beam.places[unsigned(cell)] - node.cursor, _HORIZON * beam.view.reach)
            if room < least:
                room += _PLACES_PER_ROOM * _room_around(board, stride, cell)
            if room < least:
                chosen, least = cell, room
            corners &= corners - 1
        up, here, first = here, down, first + stride
    return as_int64(chosen)


@inlined
def _room_around(board: Array, stride: int, cell: int) -> int:
    """The free cells within one step, within two and so on to five, added up."""
    free = 0
    for row in range(7):
        free |= (bits_at(board, cell + (row - 3) * stride - 3) & 0x7F) << 8 * row
    reached, room = 1 << 8 * 3 + 3, 0
    for _ in range(5):
        reached = (reached | reached << 1 | reached >> 1 | reached << 8 | reached >> 8) & free
        room += count_bits(reached)
    return room


@inlined
def _floor(beam: Beam) -> int:
    return beam.kept[unsigned(beam.worst[1])].rank


@inlined
def _judge(beam: Beam, ground: Ground, node: Node, entry: Entry, corner: int) -> None:
    view, stride, form = beam.view, ground.totals.stride, ground.rows[entry.form]
    top, left = as_int64(entry.top), as_int64(entry.left)
    change, may_split = change_by(view, form, top, left)
    score = node.score + supply_of(ground, entry.form).worth - change
    score += beam.keys[unsigned(corner + entry.form % 64)] % _WHIM
    if change == NEVER or score - POCKET * may_split <= _floor(beam):
        return
    cell = corner + (top - MIDDLE) * stride + left - MIDDLE
    colouring, view.pocket = _cost_of_colouring(beam, ground, entry, cell), 0
    if colouring == NEVER:
        return
    if may_split:
        beam.progress.fuel -= 3
        pockets = cost_of_pockets(view, form, top, left)
        if pockets == NEVER:
            return
        score -= pockets
    key = node.key + beam.keys[ground.piece_of[entry.form]] * beam.progress.tells_pieces_apart
    for row in range(len(form)):
        bits = as_int64(form[row])
        while bits:
            key += beam.keys[unsigned(cell + row * stride + lowest_bit(bits))]
            bits &= bits - 1
    bucket = high_product(key, len(beam.slot_of))
    slot = beam.slot_of[bucket]
    slot = slot if beam.kept[slot].key == key else beam.worst[1]
    child = beam.kept[slot]
    if score - colouring > child.rank:
        child.score, child.rank, child.key = score, score - colouring, key
        child.parent, child.form, child.cell = beam.progress.turn, entry.form, cell
        pocket = corner + (view.pocket // 64 - MIDDLE) * stride + view.pocket % 64 - MIDDLE
        child.cursor, child.pocket = node.cursor, pocket if view.pocket else 0
        beam.slot_of[bucket] = slot
        _replay_tournament(beam, slot)


@inlined
def _cost_of_colouring(beam: Beam, ground: Ground, entry: Entry, cell: int) -> int:
    """How unlikely the other pieces are to cover the excess that is left. NEVER if they cannot."""
    totals, supply = ground.totals, supply_of(ground, entry.form)
    is_required = supply.left > supply.optional
    slack = totals.free - totals.area - supply.size * (not is_required)
    excess = totals.excess - excess_at(ground, entry.form, cell)
    margin = totals.excesses - supply.excess * is_required + slack - abs(excess)
    is_rigid = slack == 0 and totals.odd == (supply.size & is_required)
    if slack < 0 or margin < 0 or (is_rigid and margin % 4):
        return NEVER
    variance = totals.variance - supply.excess**2 * is_required + slack
    return _COLOURING * excess * excess // (variance + 1)


@inlined
def _replay_tournament(beam: Beam, slot: int) -> None:
    worst, match = beam.worst, (beam.progress.width + slot) // 2
    while match > 0:
        one, other = worst[unsigned(2 * match)], worst[unsigned(2 * match + 1)]
        is_worse = beam.kept[unsigned(one)].rank <= beam.kept[unsigned(other)].rank
        worst[unsigned(match)], match = one if is_worse else other, match // 2
