"""How rules report what they do: a trace to build events from, and rows for a log."""

from automata.jit.compiled import inlined, kernel
from automata.jit.intrinsics import unsigned
from automata.model.events import Kind
from automata.rules.state import LOG_FIELDS, LOG_ROWS, Stage, State
from automata.rules.tallies import duplicates

TILE_ROW = 0
"""The trace has a row for each tile of an event: this, its anchor, its orientation and the step.
Then comes a row for the event: its kind, its square, the step, `distinct` and `duplicates`."""

TRACE_BLOCK = 1024
"""The fuel ends when the trace has this many rows. A trace that is to hold more than one event
needs as many rows more."""

NO_SQUARE = 0

_FIRST_SHAPE_FIELD = len(LOG_FIELDS)
_SQUARES_PER_UNIT_OF_FUEL = 4


@inlined
def note_tile(state: State, anchor: int, orientation: int) -> None:
    """Make a tile part of the next event."""
    if state.recorder.tracing:
        row = state.trace[unsigned(_next_trace_row(state))]
        row[0], row[1], row[2], row[3] = TILE_ROW, anchor, orientation, _current_step(state)


@inlined
def report_change(state: State, kind: int, square: int) -> None:
    state.status.changes += 1
    report(state, kind, square)


@inlined
def report(state: State, kind: int, square: int) -> None:
    state.status.fuel -= 1
    state.status.last_event = kind
    if state.recorder.tracing:
        row = state.trace[unsigned(_next_trace_row(state))]
        row[0], row[1], row[2] = state.status.last_event, square, _current_step(state)
        row[3], row[4] = state.census.distinct, duplicates(state)
        if state.recorder.trace_length >= TRACE_BLOCK:
            state.status.fuel = 0


@inlined
def log_formation_event(state: State) -> None:
    recorder = state.recorder
    if recorder.log_every:
        recorder.formation_events += 1
        _offer_row(state, recorder.formation_events, _current_step(state))


@inlined
def log_step(state: State) -> None:
    if state.recorder.log_every:
        _offer_row(state, state.life.steps, state.life.steps)
    state.status.last_event = Kind.STEP


@kernel
def log_skipped_row(state: State) -> None:
    """So that a log that keeps only some rows still shows how the run ended."""
    _append_to_log(state, state.recorder.skipped_step, state.recorder.skipped_event)


@inlined
def charge_for_scan(state: State, squares: int) -> None:
    """Work that is no event costs fuel too, so that a call stays short on any board."""
    state.status.fuel -= squares // _SQUARES_PER_UNIT_OF_FUEL


@inlined
def _current_step(state: State) -> int:
    return state.life.steps + (state.life.stage == Stage.STEPPING)


@inlined
def _next_trace_row(state: State) -> int:
    state.recorder.trace_length += 1
    return state.recorder.trace_length - 1


@inlined
def _offer_row(state: State, number: int, step: int) -> None:
    recorder = state.recorder
    recorder.skipped_step, recorder.skipped_event = step, state.status.last_event
    if number % recorder.log_every == 0:
        _append_to_log(state, step, state.status.last_event)


@inlined
def _append_to_log(state: State, step: int, event: int) -> None:
    census, recorder = state.census, state.recorder
    row = state.log[recorder.log_length]
    recorder.log_length, recorder.skipped_event = recorder.log_length + 1, 0
    row[0], row[1], row[2], row[3] = step, event, census.distinct, duplicates(state)
    for shape in range(census.shapes):
        row[_FIRST_SHAPE_FIELD + shape] = census.copies[shape]
    row[-2], row[-1] = census.unfinished, census.twins
    if recorder.log_length >= LOG_ROWS:
        state.status.fuel = 0
