"""`form`: stop after formation."""

from dataclasses import dataclass

from automata.jit.compiled import kernel
from automata.model.outcome import Outcome
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_run
from automata.rules.state import State
from automata.rules.tallies import is_proper
from strategies.base import CompiledStrategy, NoMemory, Prepared


@dataclass(frozen=True)
class Form(CompiledStrategy):
    seeks_goal = False
    least_limit = 1  # it takes no step, so a limit of 0 is never reached either

    def prepare(self, start: Tiling) -> Prepared:
        return take_steps, NoMemory.new()


@kernel
def take_steps(state: State, _memory: NoMemory) -> None:
    end_run(state, Outcome.PROPER if is_proper(state) else Outcome.TILED)
