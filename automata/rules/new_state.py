"""The state in which a tiling starts."""

import numpy as np

from automata.jit.records import Array, column
from automata.model.formation import Formation
from automata.model.rules import Rules
from automata.model.tiling import Tiling
from automata.rules import state
from automata.rules.layout import Layout
from automata.rules.state import FROZEN, WALL, Cell, Census, State, Variant
from automata.tables.cut_cache import new_cut_cache
from automata.tables.geometry import build_geometry
from automata.tables.limits import MOST_SHAPES, MOST_SIDES, TABULATED_SIZES
from automata.tables.orientations import ROLES_PER_ORIENTATION
from automata.tables.pair_table import NO_PAIR_TABLE
from automata.tables.shapes import parse_shapes, shapes


def new_state(tiling: Tiling, layout: Layout, rules: Rules, limit: int, keep_going: bool) -> State:
    """Its cells are still to be filled. Until then, a state takes hardly any memory."""
    size = tiling.size
    tiles, shape_count = -(-tiling.squares // size), len(shapes(size))
    cache = None if size in TABULATED_SIZES else new_cut_cache(size, rules.moves, tiles)
    log_fields = len(state.LOG_FIELDS) + shape_count + len(state.LOCAL_LOG_FIELDS)
    return State(
        status=state.Status.new(),
        life=state.Lifecycle.new(limit=limit, keep_going=keep_going),
        census=_census(list(tiling.shapes.values()), tiles),
        forming=state.Forming.new(),
        wandering=state.Wandering.new(),
        placing=state.Placing.new(),
        lists=state.Lists.new(),
        cells=Cell.zeros(layout.length),
        waiting=np.zeros((size, tiling.squares), np.uint32),
        part=np.zeros(tiling.squares, np.uint32),
        # Even on a torus there are at most 3 pairs a tile; a move lists some before it unlists.
        pairs=np.zeros(3 * tiles + 2 * MOST_SIDES, np.uint32),
        pair_slots=np.zeros(2 * layout.length, np.uint32),
        journal=np.zeros((tiling.squares, 2), np.uint32),
        spells=state.Spells.zeros(shape_count),
        steps_by_distinct=np.zeros(shape_count + 1, np.int64),
        geometry=build_geometry(size, layout.width),
        variant=_variant(Formation.of(rules.formation), size),
        folds=layout.folds(),
        table=NO_PAIR_TABLE._replace(cuts=cache.cuts) if cache else NO_PAIR_TABLE,
        cache=cache,
        recorder=state.Recorder.new(),
        trace=np.zeros((3 * tiling.squares + 32, 5), np.int64),
        log=np.zeros((state.LOG_ROWS + 4, log_fields), np.int64),
    )


def fill_cells(state: State, layout: Layout, roles: Array, frozen: Array) -> None:
    """From two grids, by row and column."""
    cells, geometry, on_board = state.cells, state.geometry, roles > 0
    squares, roles = layout.board_of(np.arange(layout.length))[on_board], roles[on_board]
    anchors, orientations = squares - geometry.offset[roles], roles // ROLES_PER_ORIENTATION
    sizes = np.where(frozen[on_board], FROZEN, column(geometry, "size")[0][orientations])
    column(cells, "size")[:] = WALL
    column(cells, "size")[squares], column(cells, "role")[squares] = sizes, roles
    column(cells, "tile")[squares] = anchors if state.folds is None else state.folds[anchors]
    state.lists.pairs_current = False


def _census(copies: list[int], tiles: int) -> Census:
    quota, spare = divmod(tiles, len(copies))
    return Census.new(
        shapes=len(copies),
        quota=quota,
        spare=spare,
        copies=copies + [0] * (MOST_SHAPES - len(copies)),
        distinct=sum(count > 0 for count in copies),
        surplus=sum(max(count - quota, 0) for count in copies),
        shapes_over_quota=sum(count > quota for count in copies),
        missing_tiles=tiles - sum(copies),
    )


def _variant(formation: Formation, size: int) -> Variant:
    variant = Variant.new(any_donor=formation.donor == "any", host_rank=np.arange(WALL + 1))
    if formation.host == "any":
        variant.host_rank[: size + 1] = 0
    elif formation.host == "largest":  # and a full one only if there is no other
        variant.host_rank[:size] = range(size - 1, -1, -1)
    for name in parse_shapes(formation.fragile, size) if formation.fragile else ():
        variant.fragility[list(shapes(size)).index(name)] = formation.p
    return variant
