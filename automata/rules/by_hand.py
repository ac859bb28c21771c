"""The rules as Python calls them, one at a time. The caller has checked that each is allowed."""

from automata.jit.compiled import kernel
from automata.jit.intrinsics import as_int64
from automata.jit.records import Array
from automata.model.events import Kind
from automata.rules import formation, pair_moves, tiles, wander
from automata.rules.recording import NO_SQUARE, report_change
from automata.rules.state import Activity, State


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
def begin_wander(state: State, square: int) -> None:
    """Send off this square, or for NO_SQUARE a random one. Nothing happens if it cannot go."""
    if square == NO_SQUARE:
        square = wander.choose_wanderer(state)
    if wander.can_leave(state, square):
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
def list_moves(state: State, moves: Array) -> None:
    """A row for each move: seam, cut, gain, and each old tile's anchor and orientation."""
    listed = 0
    for slot in range(state.lists.pairs):
        seam = as_int64(state.pairs[slot])
        one, other = pair_moves.tiles_across(state, seam)
        first, second = min(one, other), max(one, other)
        first_cut, cuts = pair_moves.cuts_of(state, seam)
        for cut in range(first_cut, first_cut + cuts):
            row = moves[listed]
            row[0], row[1] = seam, cut
            row[2] = -pair_moves.increase_in_duplicates(state, pair_moves.Recut(seam, cut))
            row[3], row[4] = first, tiles.orientation_at(state, first)
            row[5], row[6] = second, tiles.orientation_at(state, second)
            listed += 1


@kernel
def transform(state: State, seam: int, cut: int) -> None:
    pair_moves.list_pairs(state)
    pair_moves.transform(state, pair_moves.Recut(seam, cut))
