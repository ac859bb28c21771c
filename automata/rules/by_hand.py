"""The rules as Python calls them, one at a time. The caller has checked that each is allowed."""

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import as_int64
from automata.jit.randomness import random_below
from automata.jit.records import Array
from automata.model.events import Kind
from automata.rules import formation, pair_moves, tiles, wander
from automata.rules.recording import NO_SQUARE, log_formation_event, report_change
from automata.rules.state import Activity, State
from automata.rules.tallies import count_tile

MOVE_FIELDS = 11


@kernel
def dissolve(state: State, anchors: Array) -> None:
    for index in range(len(anchors)):
        tiles.dissolve(state, anchors[index])
    report_change(state, Kind.DISSOLVE, NO_SQUARE)


@kernel
def set_apparent_size(state: State, anchors: Array, size: int) -> None:
    for index in range(len(anchors)):
        tiles.set_apparent_size(state, anchors[index], size)
    report_change(state, Kind.THAW if size == state.geometry.full_size else Kind.FREEZE, NO_SQUARE)


@kernel
def overwrite(state: State, anchors: Array, orientations: Array, kind: int) -> None:
    for index in range(len(anchors)):
        tiles.overwrite(state, anchors[index], orientations[index])
    report_change(state, kind, NO_SQUARE)


@kernel
def begin_formation(state: State) -> None:
    formation.begin_formation(state)


def end_formation(state: State) -> bool:
    """Whether it succeeded."""
    activity, state.status.activity = state.status.activity, Activity.IDLE
    return bool(activity == Activity.FORMED)


@kernel
def defect(state: State, square: int, direction: int) -> None:
    if tiles.is_full(state, square):
        count_tile(state, tiles.orientation_at(state, square), -1)
    for index in range(state.geometry.fragments[tiles.cell_at(state, square).role]):
        tiles.lay_fragment(state, square, index)
    host = formation.go_over(state, square, direction)
    excess = tiles.cell_at(state, host).size - state.geometry.full_size
    if excess > 0 or (excess == 0 and formation.breaks(state, host, state.variant)):
        formation.burst(state, host)
        log_formation_event(state)
    state.lists.pairs_current = False


@kernel
def find_wanderer(state: State, square: int) -> int:
    """This square, or for NO_SQUARE a random one; NO_SQUARE if it cannot leave its tile."""
    if square == NO_SQUARE:
        return wander.choose_wanderer(state)
    return square if wander.can_leave(state, square) else NO_SQUARE


@kernel
def begin_wander(state: State, square: int) -> None:
    wander.begin_wander(state, square)


@kernel
def continue_wander(state: State) -> None:
    while state.status.fuel > 0 and state.status.activity == Activity.WANDERING:
        wander.continue_wander(state)


@kernel
def count_moves(state: State) -> int:
    pair_moves.list_pairs(state)
    moves = 0
    for slot in range(state.lists.pairs):
        moves += pair_moves.cuts_of(state, state.pairs[slot])[1]
    return moves


@kernel
def count_pairs(state: State) -> int:
    pair_moves.list_pairs(state)
    return state.lists.pairs


@kernel
def list_moves(state: State, rows: Array) -> None:
    listed = 0
    for slot in range(state.lists.pairs):
        seam = as_int64(state.pairs[slot])
        for nth in range(pair_moves.cuts_of(state, seam)[1]):
            _describe_move(state, seam, nth, rows[listed])
            listed += 1


@kernel
def random_move(state: State, row: Array) -> bool:
    """Draw a move as `uniform` does, if there is any."""
    pair_moves.list_pairs(state)
    if state.lists.pairs > 0:
        seam = pair_moves.random_pair(state)
        nth = random_below(state.status.stream, pair_moves.cuts_of(state, seam)[1])
        _describe_move(state, seam, nth, row)
    return state.lists.pairs > 0


@kernel
def transform(state: State, seam: int, nth: int) -> None:
    pair_moves.list_pairs(state)
    pair_moves.transform(state, pair_moves.Recut(seam, pair_moves.cuts_of(state, seam)[0] + nth))


@inlined
def _describe_move(state: State, seam: int, nth: int, row: Array) -> None:
    """Its seam, its place among the pair's moves, its gain, then four anchors and orientations."""
    recut = pair_moves.Recut(seam, pair_moves.cuts_of(state, seam)[0] + nth)
    first, other = pair_moves.tiles_in_order(state, seam)
    cut = state.table.cuts[recut.cut]
    second = tiles.moved(state, first, cut.down * state.geometry.width + cut.right)
    row[0], row[1], row[2] = seam, nth, -pair_moves.increase_in_duplicates(state, recut)
    row[3], row[4] = first, tiles.orientation_at(state, first)
    row[5], row[6] = other, tiles.orientation_at(state, other)
    row[7], row[8], row[9], row[10] = first, cut.first, second, cut.second
