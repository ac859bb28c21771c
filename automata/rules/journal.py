"""Putting everything back: the journal holds tiles as they were before a step changed them."""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64
from automata.model.events import Kind
from automata.rules.recording import NO_SQUARE, charge_for_scan, report_change
from automata.rules.state import State
from automata.rules.tiles import cell_at, is_anchor, orientation_at, overwrite, size_of, square_of
from automata.tables.orientations import ROLES_PER_ORIENTATION


@inlined
def remember(state: State, tile: int) -> None:
    """Enter a tile, unless its squares have been entered in their earlier tiles."""
    if not cell_at(state, tile).remembered:
        entry = state.journal[state.lists.journal]
        entry[0], entry[1] = tile, orientation_at(state, tile)
        _mark(state, state.lists.journal, True)
        state.lists.journal += 1


@inlined
def remember_everything(state: State) -> None:
    forget(state)
    for square in range(len(state.cells)):
        if is_anchor(state, square):
            remember(state, square)
    charge_for_scan(state, len(state.cells))


@inlined
def forget(state: State) -> None:
    for index in range(state.lists.journal):
        _mark(state, index, False)
    state.lists.journal = 0


@inlined
def put_back(state: State) -> None:
    for index in range(state.lists.journal):
        anchor, orientation = as_int64(state.journal[index, 0]), as_int64(state.journal[index, 1])
        if cell_at(state, anchor).role != orientation * ROLES_PER_ORIENTATION:
            overwrite(state, anchor, orientation)
    charge_for_scan(state, state.lists.journal)
    report_change(state, Kind.UNDO, NO_SQUARE)


@inlined
def _mark(state: State, entry: int, remembered: bool) -> None:
    anchor, orientation = state.journal[entry, 0], state.journal[entry, 1]
    for index in range(size_of(state, orientation)):
        cell_at(state, square_of(state, anchor, orientation, index)).remembered = remembered
