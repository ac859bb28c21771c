"""`form`: stop after formation."""

from dataclasses import dataclass

from automata.jit.compiled import kernel
from automata.rules.state import Outcome, State
from automata.rules.tallies import is_proper
from strategies.base import CompiledStrategy, NoMemory, Prepared


@dataclass(frozen=True)
class Form(CompiledStrategy):
    def prepare(self, state: State) -> Prepared:
        state.status.limit = 1  # it takes no step, so a limit of 0 is never reached either
        return take_steps, NoMemory.new()


@kernel
def take_steps(state: State, _memory: NoMemory) -> None:
    state.status.outcome = Outcome.PROPER if is_proper(state) else Outcome.TILED
