"""Beam search: breadth first, but keeping only the most promising tilings of each layer.

If the beam is never too narrow, its plan is a shortest one, and finding none is a proof.
"""

from typing import NamedTuple

import numpy as np

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.randomness import random_below
from automata.jit.records import Array, Records
from automata.tables.shapes import shapes
from tilepack.budget import Budget
from tilepack.plan.graph import Edge, MoveTable, TilingGraph, list_edges
from tilepack.plan.tiling_set import TilingSet, add_neighbour, capacity_within, new_set, path_to
from tilepack.puzzle.numbering import ORIENTATION_BITS, ORIENTATION_MASK

_MEMORY = 400 << 20
_MOST_TILES_IN_A_LAYER = 1 << 19
_LAYERS_PER_TILE = 24
_COST_OF_DUPLICATE = 8
_TIE_BREAKS = 1 << 24


class Aim(NamedTuple):
    """How far a tiling seems to be from the goal: 0 at the goal, and only there."""

    shape_of: Array
    fixed_copies: Array  # of each shape, among the tiles that stay
    copies: Array
    rarity: Array  # what it costs to lack a shape
    quota: int
    spare: int
    offsets: Array
    target: Array  # by cell: its tile in the tiling to reach; empty if any proper one will do


class BeamResult(NamedTuple):
    path: list[Array] | None
    at_least: int
    """No plan is shorter than this."""
    unreachable: bool = False


def new_aim(graph: TilingGraph, target: Array | None) -> Aim:
    board, names = graph.board, list(shapes(graph.board.size))
    fixed = board.shape_grid[~graph.free & (board.shape_grid >= 0)]
    # A shape that few cuts make is hard to get back, so it is dear to lack.
    made = np.bincount(
        graph.shape_of[graph.table.cuts & ORIENTATION_MASK].ravel(), None, len(names)
    )
    rarity = [
        ((int(made.max()) + 1) ** 3 // (each + 1) ** 3).bit_length() for each in made.tolist()
    ]
    return Aim(
        graph.shape_of,
        np.bincount(fixed, minlength=len(names)) // board.size,
        np.zeros(len(names), np.int64),
        np.array(rarity),
        *divmod(board.squares // board.size, len(names)),
        np.array(graph.puzzle.offsets),
        np.zeros(0, np.int64) if target is None else owners(graph, target[None], np.int64)[0],
    )


def owners(graph: TilingGraph, tilings: Array, dtype: type) -> Array:
    """By tiling and cell: the place in that tiling of the tile that covers the cell."""
    offsets = np.array(graph.puzzle.offsets, np.int32)[tilings & ORIENTATION_MASK]
    cells = (tilings >> ORIENTATION_BITS)[..., None] + offsets
    found: Array = np.zeros((len(tilings), graph.puzzle.cells[-1] + 1), dtype)
    found[np.arange(len(tilings))[:, None, None], cells] = np.arange(graph.tiles)[:, None]
    return found


def widest_beam(graph: TilingGraph) -> int:
    return _MOST_TILES_IN_A_LAYER // graph.tiles


def beam_search(
    graph: TilingGraph, aim: Aim, start: Array, width: int, longest: float, budget: Budget
) -> BeamResult:
    """Look for a plan of at most `longest` moves from a tiling that is not a goal."""
    capacity = min(width * _LAYERS_PER_TILE * graph.tiles, capacity_within(_MEMORY, graph.tiles))
    tilings, edges, stream = new_set(capacity, start), graph.new_edges(), np.ones(1, np.uint64)
    room = width * graph.most_edges
    options = _Options(Edge.zeros(room), np.empty(room, np.int64), np.empty(room, np.int64))
    layer_start = depth = whole_layers = 0
    while depth < longest and layer_start < tilings.length[0] <= capacity - width:
        count = _rate_options(graph.table, aim, tilings, layer_start, edges, options, stream)
        budget.spend(count + graph.tiles)
        layer_start, order = int(tilings.length[0]), np.argsort(options.costs[:count], stable=True)
        took_all = _take_options(tilings, options, order, width)
        if count and options.costs[order[0]] < _TIE_BREAKS:
            return BeamResult(path_to(tilings, layer_start), whole_layers + 1)
        whole_layers += took_all and whole_layers == depth
        depth += 1
    exhausted = whole_layers == depth and layer_start == tilings.length[0]
    return BeamResult(None, whole_layers + 1, exhausted)


class _Options(NamedTuple):
    edges: Records[Edge]
    parents: Array
    costs: Array


@kernel
def _rate_options(
    table: MoveTable,
    aim: Aim,
    tilings: TilingSet,
    layer_start: int,
    edges: Records[Edge],
    options: _Options,
    stream: Array,
) -> int:
    count = 0
    for parent in range(layer_start, tilings.length[0]):
        tiling, misfit = tilings.rows[parent], 0
        for shape in range(len(aim.copies)):
            aim.copies[shape] = aim.fixed_copies[shape]
        for placement in tiling:
            misfit += _add_tile(aim, placement, +1)
        for index in range(list_edges(table, tiling, edges, 0)):
            edge = options.edges[count] = edges[index]
            cost = misfit + _trade(aim, tiling, edge, +1) + _cost_of_shapes(aim)
            _trade(aim, tiling, edge, -1)
            options.costs[count] = cost * _TIE_BREAKS + random_below(stream, _TIE_BREAKS)
            options.parents[count] = parent
            count += 1
    return count


@kernel
def _take_options(tilings: TilingSet, options: _Options, order: Array, width: int) -> bool:
    """Add the best `width` new tilings. Returns whether no option was left out."""
    end = tilings.length[0] + width
    for option in order:
        length, parent = tilings.length[0], options.parents[option]
        if length == end:
            return False
        if add_neighbour(tilings, tilings.rows[parent], options.edges[option]) == length:
            tilings.notes[length] = parent
    return True


@inlined
def _trade(aim: Aim, tiling: Array, edge: Edge, sign: int) -> int:
    lost = _add_tile(aim, tiling[edge.one], -sign) + _add_tile(aim, tiling[edge.other], -sign)
    return lost + _add_tile(aim, edge.first, sign) + _add_tile(aim, edge.second, sign)


@inlined
def _add_tile(aim: Aim, placement: int, sign: int) -> int:
    """Count a tile in or out. Returns the change in how many extra target tiles are overlapped."""
    orientation = unsigned(placement & ORIENTATION_MASK)
    aim.copies[unsigned(aim.shape_of[orientation])] += sign
    if len(aim.target) == 0:
        return 0
    anchor, misfit = placement >> ORIENTATION_BITS, 0
    offsets = aim.offsets[orientation]
    for index in range(1, len(offsets)):
        is_new = True
        for earlier in range(index):
            is_new &= aim.target[anchor + offsets[index]] != aim.target[anchor + offsets[earlier]]
        misfit += is_new
    return sign * misfit


@inlined
def _cost_of_shapes(aim: Aim) -> int:
    if len(aim.target) != 0:
        return 0
    surplus = over_quota = lack = 0
    for shape in range(len(aim.copies)):
        extra = as_int64(aim.copies[unsigned(shape)]) - aim.quota
        surplus += max(extra, 0)
        over_quota += extra > 0
        lack += max(-extra, 0) * aim.rarity[unsigned(shape)]
    return (surplus - min(aim.spare, over_quota)) * _COST_OF_DUPLICATE + lack
