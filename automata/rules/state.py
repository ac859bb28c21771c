"""The state that the rules work on: a flat grid with a wall around it, and a few lists."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.bundles import passed_whole
from automata.jit.records import Array, Flag, Int, Record, Records, UInt8, UInt32, column
from automata.model.tiling import OUTSIDE, Tiling
from automata.rules.layout import Layout
from automata.tables.cut_cache import CutCache
from automata.tables.geometry import Geometry
from automata.tables.limits import MOST_SHAPES, MOST_SIDES, MOST_SQUARES, SIZES
from automata.tables.pair_table import PairTable

# Squares that take no part pose as tiles too large for any rule to choose.
FROZEN = MOST_SQUARES + 1
HELD = FROZEN + 1  # frozen by a strategy, until its step ends
WALL = HELD + 1

LOG_ROWS = 4096
LOG_FIELDS = ("step", "event", "distinct", "duplicates")
LOCAL_LOG_FIELDS = ("unfinished", "twins")
"""The copies of each shape come between the two."""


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
    role: UInt32
    slot: UInt32  # at an anchor, the tile's place in `waiting`; in placement, see there
    size: UInt8  # of its tile, or FROZEN, HELD or WALL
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
    unfinished: Int  # squares, and pairs of twins: only a local rule counts these
    twins: Int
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
    # By flood, in the test of the regions around a piece:
    merged_into: Annotated[Array, np.int64, MOST_SIDES]
    area: Annotated[Array, np.int64, MOST_SIDES]
    unexplored: Annotated[Array, np.int64, MOST_SIDES]


class Lists(Record):
    """How much of `State.pairs` and `State.journal` is in use."""

    pairs: Int
    pairs_current: Flag
    journal: Int


class Spells(Record):
    """Sums over the steps so far, for one shape: see `tallies.count_tile`."""

    copies: Int
    missing: Int
    too_many: Int
    excused: Int  # too many, yet the board had no duplicates


class Variant(Record):
    """The options of formation."""

    any_donor: Flag
    host_rank: Annotated[Array, np.uint8, WALL + 1]  # by size: a host is one of the lowest
    fragility: Annotated[Array, np.float64, MOST_SHAPES]


class Recorder(Record):
    """Who is looking. It has no effect on a run, and so is no part of a snapshot."""

    tracing: Flag
    trace_length: Int
    log_every: Int
    log_length: Int
    formation_events: Int
    skipped_event: Int  # of the latest row, if the log left that out
    skipped_step: Int
    pause_below: Int  # this many duplicates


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
    spells: Records[Spells]  # by shape
    steps_by_distinct: Array

    geometry: Geometry
    variant: Variant
    folds: Array | None  # see `Layout`; a flat board's kernels are compiled without them
    table: PairTable
    cache: CutCache | None  # likewise, for the sizes that have no table
    recorder: Recorder
    trace: Array
    log: Array


CHANGING_FIELDS = State._fields[: State._fields.index("geometry")]
"""Copying these copies a run."""

STARTING_FIELDS = State._fields[: State._fields.index("waiting")]
"""Copying these is enough before a run has begun."""


def tiling_of(state: State, layout: Layout) -> Tiling:
    tiles, sizes = (layout.board_of(column(state.cells, field)) for field in ("tile", "size"))
    return Tiling(
        np.where(sizes == WALL, OUTSIDE, tiles.astype(np.int32)),
        int(state.geometry.full_size),
        (sizes == FROZEN) | (sizes == HELD),
        layout.surface.wrap,
    )
