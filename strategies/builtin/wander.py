"""`wander`: each step sends one square wandering."""

from dataclasses import dataclass

from automata.jit.compiled import kernel
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.recording import NO_SQUARE
from automata.rules.state import Activity, State
from automata.rules.wander import begin_wander, choose_wanderer, continue_wander
from strategies.base import CompiledStrategy, NoMemory, Prepared


@dataclass(frozen=True)
class Wander(CompiledStrategy):
    def prepare(self, start: Tiling) -> Prepared:
        return take_steps, NoMemory.new()


@kernel
def take_steps(state: State, _memory: NoMemory) -> None:
    while may_go_on(state):
        if state.status.activity == Activity.WANDERING:
            continue_wander(state)
            if state.status.activity == Activity.IDLE:
                end_step(state)
        else:
            square = choose_wanderer(state)
            if square == NO_SQUARE:
                give_up(state)
            else:
                begin_wander(state, square)
