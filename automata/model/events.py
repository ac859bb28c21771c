"""What a run reports: one event for each thing that happens."""

from dataclasses import dataclass
from enum import IntEnum

from automata.model.tiling import Tile
from automata.tables.shapes import Square


class Kind(IntEnum):
    """The kinds of event. Users see their names in lower case."""

    DEFECT = 1  # a square goes over to a host
    DISSOLVE = 2  # tiles fall apart into loose squares
    FORMED = 3  # a formation inside a step is complete
    MOVE = 4  # a pair is recut
    REJECT = 5  # a proposed move is not made
    FREEZE = 6
    THAW = 7
    LEAVE = 8  # a square leaves its tile to wander
    HANDOVER = 9  # a tile takes the wanderer in and gives up another square
    JOIN = 10  # the wanderer joins the short tile
    UNDO = 11  # everything is put back
    GROW = 12  # a piece that is being placed gains a square
    PLACE = 13  # a piece is placed
    REMOVE = 14  # a piece is taken back
    STEP = 15  # only in logs: a step in which nothing happened
    GENERATION = 16  # all the winning bids of a local rule are carried out


KIND_NAMES = {kind.value: kind.name.lower() for kind in Kind}


@dataclass(frozen=True, slots=True)
class Event:
    """One application of a rule.

    Laying `tiles` over the position before the event gives the position after it. For `freeze`
    and `thaw` they are the tiles concerned. `square` is the one that changed hands, if one did.
    `step` is 0 during the first formation.
    """

    kind: str
    step: int
    tiles: tuple[Tile, ...]
    square: Square | None
    distinct: int
    duplicates: int
