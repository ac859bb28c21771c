"""Reforming: some tiles dissolve and form again. If they cannot, all is put back."""

from enum import IntEnum

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64
from automata.jit.randomness import random_below
from automata.jit.records import Flag, Int, Record
from automata.model.events import Kind
from automata.rules.formation import begin_formation
from automata.rules.journal import put_back, remember_everything
from automata.rules.lifecycle import end_step, give_up
from automata.rules.recording import NO_SQUARE, log_formation_event, report, report_change
from automata.rules.state import HELD, Activity, State
from automata.rules.tallies import duplicates, has_too_many, shape_of
from automata.rules.tiles import (
    beyond,
    cell_at,
    dissolve,
    end_flood,
    is_anchor,
    is_full,
    mark,
    orientation_at,
    set_apparent_size,
    sides_of,
    tile_at,
)


class Pick(IntEnum):
    EVERYTHING = 0
    DUPLICATES = 1
    PATCH = 2


class Reforming(Record):
    pick: Int
    patch_tiles: Int
    freeze: Flag


@inlined
def begin_reforming(state: State, reforming: Reforming) -> None:
    picked = _list_candidates(state, reforming.pick == Pick.EVERYTHING)
    if picked == 0:
        give_up(state)
        return
    if reforming.pick == Pick.PATCH:
        start = state.part[random_below(state.status.stream, picked)]
        picked = _list_patch(state, start, reforming.patch_tiles)
    remember_everything(state)
    for index in range(picked):
        dissolve(state, state.part[index])
    report_change(state, Kind.DISSOLVE, NO_SQUARE)
    log_formation_event(state)
    if reforming.freeze:
        _resize_all(state, state.geometry.full_size, HELD, Kind.FREEZE)
    begin_formation(state)


@inlined
def end_reforming(state: State, reforming: Reforming) -> None:
    if reforming.freeze:
        _resize_all(state, HELD, state.geometry.full_size, Kind.THAW)
    if state.status.activity == Activity.FORMATION_FAILED:
        put_back(state)
    else:
        report(state, Kind.FORMED, NO_SQUARE)
    state.status.activity = Activity.IDLE
    end_step(state)


@inlined
def _list_candidates(state: State, everything: bool) -> int:
    """Put every tile, or every duplicated tile, in `state.part`."""
    count = 0
    if everything or duplicates(state) > 0:
        for square in range(len(state.cells)):
            shape = shape_of(state, orientation_at(state, square))
            if is_anchor(state, square) and (everything or has_too_many(state, shape)):
                state.part[count] = square
                count += 1
    return count


@inlined
def _list_patch(state: State, start: int, most: int) -> int:
    """Put a patch in `state.part`. The tiles that touch it wait behind it to be chosen."""
    tiles, chosen, seen = state.part, 0, 1
    tiles[0] = start
    mark(state, start, True)
    while chosen < min(seen, most):
        slot = chosen + random_below(state.status.stream, seen - chosen)
        tile = as_int64(tiles[slot])
        tiles[slot], tiles[chosen] = tiles[chosen], tile
        chosen += 1
        orientation = orientation_at(state, tile)
        for side in range(sides_of(state, orientation)):
            neighbour = tile_at(state, beyond(state, tile, orientation, side))
            if is_full(state, neighbour) and not cell_at(state, neighbour).visited:
                mark(state, neighbour, True)
                tiles[seen] = neighbour
                seen += 1
    end_flood(state, seen)
    return chosen


@inlined
def _resize_all(state: State, old_size: int, new_size: int, kind: int) -> None:
    for square in range(len(state.cells)):
        if cell_at(state, square).size == old_size and tile_at(state, square) == square:
            set_apparent_size(state, square, new_size)
    report_change(state, kind, NO_SQUARE)
