"""The state that the rules work on: a flat grid with a wall around it, and a few lists."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.code_generation import passed_whole
from automata.jit.records import Array, Flag, Int, Record, Records, UInt8, UInt16, UInt32, column
from automata.model.tiling import OUTSIDE, Tiling
from automata.tables.geometry import ROLES_PER_ORIENTATION, Geometry, build_geometry
from automata.tables.limits import MOST_SHAPES, MOST_SIDES, SIZES
from automata.tables.pair_table import NO_PAIR_TABLE, PairTable
from automata.tables.shapes import shapes

# Squares that take no part pose as tiles too large for any rule to choose.
FROZEN = 8
HELD = 9  # frozen by a strategy, until its step ends
WALL = 10

LOG_ROWS = 4096
LOG_FIELDS = ("step", "event", "distinct", "duplicates")


class Activity(IntEnum):
    """The rule that is part of the way through. Any of them can pause between two events."""

    IDLE = 0
    FORMING = 1
    FORMED = 2
    FORMATION_FAILED = 3
    WANDERING = 4
    PLACING = 5


class Stage(IntEnum):
    UNSTARTED = 0
    FIRST_FORMATION = 1
    STEPPING = 2


class Cell(Record):
    """One square of the grid."""

    tile: UInt32  # the anchor of its tile, which serves as the tile's name
    role: UInt16
    size: UInt8  # of its tile, or FROZEN, HELD or WALL
    slot: UInt32  # at an anchor: the tile's place in `waiting`
    visited: Flag  # during a flood fill
    remembered: Flag  # whether the journal holds its tile


class Status(Record):
    """What every rule needs, and what has happened."""

    stream: Annotated[Array, np.uint64, (1,)]
    fuel: Int  # work left before compiled code must return; an event costs 1
    activity: Int
    last_event: Int
    changes: Int
    defections: Int
    dissolves: Int


class Lifecycle(Record):
    stage: Int
    outcome: Int
    limit: Int
    keep_going: Flag
    steps: Int
    proper_visits: Int


class Census(Record):
    """The shapes on the board. An even spread has `quota` of each, and one more of `spare`."""

    shapes: Int
    quota: Int
    spare: Int
    distinct: Int
    surplus: Int  # copies beyond the quota
    shapes_over_quota: Int
    missing_tiles: Int  # full tiles still to be made
    copies: Annotated[Array, np.int64, MOST_SHAPES]


class Forming(Record):
    waiting: Annotated[Array, np.uint32, SIZES[-1] + 1]  # by size
    next_square: Int
    part_size: Int
    tries_left: Int
    defections_left: Int


class Wandering(Record):
    wanderer: Int
    short_tile: Int
    tile_just_left: Int
    handovers: Int
    choices: Annotated[Array, np.uint32, 4 * SIZES[-1]]


class Placing(Record):
    cursor: Int
    laps: Int
    choices: Annotated[Array, np.uint32, MOST_SIDES]


class Lists(Record):
    """How much of `State.pairs` and `State.journal` is in use."""

    pairs: Int
    pairs_current: Flag
    journal: Int


class Recorder(Record):
    """Who is looking. It has no effect on a run, and so is no part of a snapshot."""

    tracing: Flag
    trace_length: Int
    log_every: Int
    log_length: Int
    formation_events: Int


@passed_whole
class State(NamedTuple):
    status: Status
    life: Lifecycle
    census: Census
    forming: Forming
    wandering: Wandering
    placing: Placing
    lists: Lists
    cells: Records[Cell]

    waiting: Array  # by size: the tiles of the forming part that are not yet full
    part: Array  # the squares that the last flood fill reached
    pairs: Array  # the first seam of each movable pair
    pair_slots: Array  # by seam: 1 + its place in `pairs`, or 0
    journal: Array  # anchors and orientations of tiles as they were
    steps_with: Array  # by number of copies and shape: see `tallies.count_tile`
    steps_by_distinct: Array
    excused_steps: Array  # by shape: over its quota, yet with no duplicates

    geometry: Geometry
    table: PairTable
    recorder: Recorder
    trace: Array
    log: Array


CHANGING_FIELDS = State._fields[: State._fields.index("geometry")]
"""Copying these copies a run."""

STARTING_FIELDS = State._fields[: State._fields.index("waiting")]
"""Copying these is enough before a run has begun."""


def new_state(tiling: Tiling, limit: int, keep_going: bool) -> State:
    # One column of wall serves as both the right edge of a row and the left edge of the next.
    width = tiling.cols + 1
    cells = Cell.zeros((tiling.rows + 2) * width)
    on_board = tiling.grid != OUTSIDE
    rows, cols = np.nonzero(on_board)
    squares = (rows + 1) * width + cols
    anchor_rows, anchor_cols = np.divmod(tiling.grid[on_board], tiling.cols)
    anchors = (anchor_rows + 1) * width + anchor_cols
    geometry = build_geometry(tiling.size, width)
    first_roles = tiling.orientation_grid[on_board] * ROLES_PER_ORIENTATION
    offsets = geometry.offset[first_roles[:, None] + np.arange(tiling.size)]
    column(cells, "size")[:] = WALL
    column(cells, "size")[squares] = np.where(tiling.frozen_grid, FROZEN, tiling.size_grid)[
        on_board
    ]
    column(cells, "tile")[squares] = anchors
    column(cells, "role")[squares] = first_roles + (squares - anchors == offsets.T).argmax(axis=0)

    tiles, shape_count = -(-tiling.squares // tiling.size), len(shapes(tiling.size))
    return State(
        status=Status.new(),
        life=Lifecycle.new(limit=limit, keep_going=keep_going),
        census=_census(list(tiling.shapes.values()), tiles),
        forming=Forming.new(),
        wandering=Wandering.new(),
        placing=Placing.new(),
        lists=Lists.new(),
        cells=cells,
        waiting=np.zeros((tiling.size, tiling.squares), np.uint32),
        part=np.zeros(tiling.squares, np.uint32),
        # Tiles form a planar graph, so under 3 pairs each; a move lists some before it unlists.
        pairs=np.zeros(3 * tiles + 2 * MOST_SIDES, np.uint32),
        pair_slots=np.zeros(2 * len(cells), np.uint32),
        journal=np.zeros((tiling.squares, 2), np.uint32),
        steps_with=np.zeros((tiles + 1, shape_count), np.int64),
        steps_by_distinct=np.zeros(shape_count + 1, np.int64),
        excused_steps=np.zeros(shape_count, np.int64),
        geometry=geometry,
        table=NO_PAIR_TABLE,
        recorder=Recorder.new(),
        trace=np.zeros((3 * tiling.squares + 32, 5), np.int64),
        log=np.zeros((LOG_ROWS + 4, len(LOG_FIELDS) + shape_count), np.int64),
    )


def tiling_of(state: State) -> Tiling:
    width = int(state.geometry.width)
    tiles, sizes = (
        column(state.cells, field).reshape(-1, width)[1:-1, :-1] for field in ("tile", "size")
    )
    return Tiling(
        np.where(sizes == WALL, OUTSIDE, tiles.astype(np.int32)),
        int(state.geometry.full_size),
        (sizes == FROZEN) | (sizes == HELD),
    )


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
