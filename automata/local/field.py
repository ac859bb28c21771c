"""What a local rule works on: a few flat grids with thick walls, and a list of restless tiles.

A tile is named by its anchor. On a wrapped board the walls mirror the squares across the edge, so
a tile can read all that is near it at fixed offsets, and only names and writes need folding.
"""

from typing import Annotated, NamedTuple

import numpy as np

from automata.jit.bundles import passed_whole
from automata.jit.records import Array, Flag, Int, Real, Record, Records, UInt8, UInt16, UInt32
from automata.tables.cut_cache import MOST_CUTS
from automata.tables.cut_search import Finder
from automata.tables.geometry import Geometry
from automata.tables.limits import MOST_ORIENTATIONS, MOST_SHAPES

SIZES_IN_KIND = 16
"""A square's *kind* is its tile's size, or FROZEN or WALL, plus this times (1 + any shape)."""

EVERYWHERE = 1 << 32
CALM, LISTED, NEW = range(3)

MOST_SEEN = 20_000
"""The squares that a tile can have in sight."""

BATCH = 32
"""So many tiles take each stage of their bids together, and so wait for memory together."""

WINDOW_WORDS, WINDOW_ROW = 4, 32
CUT_SLOT_BITS, STORED_CUTS = 18, 1 << 19

Offset = Annotated[int, np.int32]


class Mark(Record):
    """What is kept of a tile, at its anchor."""

    claim: UInt32  # the highest priority of a bid for it; 0 between generations
    twins: UInt16
    tally: UInt16  # its part of `Changes.twins`: frozen twins count double, as they keep no mark
    listing: UInt8  # CALM, LISTED or NEW


class Cut(Record):
    """Two orientations. The first has the anchor of the pair, and the other lies `shift` on."""

    leading: UInt16
    trailing: UInt16
    shift: Offset


class Bid(Record):
    """A recut is as in `Cut`. In a defection `leading` is 0, and `shift` a side of `first`."""

    priority: UInt32  # 0 if the tile makes no bid
    first: UInt32
    second: UInt32
    leading: UInt16
    trailing: UInt16
    shift: Offset


class Slot(Record):
    """In the hash table of the pairs whose cuts are known."""

    pair: Int
    start: UInt32
    count: UInt32


class Terms(Record):
    """What holds for all tiles in a generation."""

    rows: Int
    cols: Int
    wall: Int
    shapes: Int
    per_width: Int  # 2^64 / width, rounded up: multiplying is faster than dividing
    joins_rows: Flag
    joins_cols: Flag
    key: Int  # from the seed and the generation
    drift: Real
    sight: Int
    uses_windows: Flag
    weights: Annotated[Array, np.float64, 4096]  # by the twins that a cut has beyond the fewest
    orientation_of: Annotated[Array, np.uint16, MOST_SHAPES]  # any one of each shape

    # By orientation:
    kind: Annotated[Array, np.uint16, MOST_ORIENTATIONS]
    window_start: Annotated[Array, np.int32, MOST_ORIENTATIONS]  # see `sight.py`
    window_words: Annotated[Array, np.uint8, MOST_ORIENTATIONS]
    window: Annotated[Array, np.int64, (MOST_ORIENTATIONS, WINDOW_WORDS)]


class Changes(Record):
    """Since they were last entered in the run's books."""

    wins: Int
    defections: Int
    dissolves: Int
    twins: Int  # each pair twice
    copies: Annotated[Array, np.int64, MOST_SHAPES + 1]  # by 1 + shape


class Lane(Record):
    """One thread's counters and scratch."""

    stream: Annotated[Array, np.uint64, (1,)]
    tile: Int  # whose turn it is, under a user's rule
    restless: Int
    candidates: Int
    own_start: Int  # the squares on which this thread alone may lay claims
    own_stop: Int
    put_off: Int  # bids that reach beyond those; their indexes are in `candidates` meanwhile
    stored_pairs: Int
    stored_cuts: Int
    waiting: Annotated[Array, np.int64, 2 * BATCH + 1]  # the bids that need their cuts
    streams: Annotated[Array, np.uint64, BATCH]
    looks: Int
    seen_in_look: Annotated[Array, np.int64, WINDOW_ROW * WINDOW_ROW]
    twins_by_cut: Annotated[Array, np.int64, MOST_CUTS]
    seen: Annotated[Array, np.int32, MOST_SEEN]


@passed_whole
class Field(NamedTuple):
    roles: Array
    kinds: Array
    marks: Records[Mark]
    terms: Terms
    geometry: Geometry
    finders: Records[Finder]  # by size

    # Each thread has its own:
    lane: Lane
    changes: Changes
    restless: Array
    bids: Records[Bid]  # one for each restless tile
    candidates: Array  # the tiles that may be restless in the next generation
    slots: Records[Slot]
    cuts: Records[Cut]
