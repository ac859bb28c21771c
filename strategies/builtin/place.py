"""`place`: each step is one attempt to fill the loose squares of the start with whole pieces."""

from dataclasses import dataclass

from automata.jit.compiled import inlined, kernel
from automata.jit.records import Flag, Record
from automata.model.events import Kind
from automata.model.tiling import Tiling
from automata.rules.journal import put_back
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.placement import (
    begin_attempt,
    can_be_completed,
    continue_attempt,
    order_loose_squares,
)
from automata.rules.recording import NO_SQUARE, report_change
from automata.rules.state import Activity, State
from automata.rules.tiles import cell_at, dissolve
from strategies.base import CompiledStrategy, Prepared


class Memory(Record):
    started: Flag


@dataclass(frozen=True)
class Place(CompiledStrategy):
    forms_first = False
    needs_flat_board = True
    places_pieces = True

    def prepare(self, start: Tiling) -> Prepared:
        return take_steps, Memory.new()


@kernel
def take_steps(state: State, memory: Memory) -> None:
    while may_go_on(state):
        if state.status.activity == Activity.PLACING:
            continue_attempt(state)
            if state.status.activity == Activity.IDLE:
                end_step(state)
        elif memory.started:
            put_back(state)
            begin_attempt(state)
        else:
            memory.started = True
            _dissolve_unfinished_tiles(state)
            order_loose_squares(state)
            if state.census.missing_tiles > 0 and can_be_completed(state):
                begin_attempt(state)
            else:
                give_up(state)


@inlined
def _dissolve_unfinished_tiles(state: State) -> None:
    found = False
    for square in range(len(state.cells)):
        if 1 < cell_at(state, square).size < state.geometry.full_size:
            dissolve(state, square)  # in reading order, an anchor comes first
            found = True
    if found:
        report_change(state, Kind.DISSOLVE, NO_SQUARE)
