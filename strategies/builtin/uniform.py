"""`uniform`: choose a movable pair and transform it."""

from dataclasses import dataclass

from automata.jit.compiled import kernel
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.pair_moves import list_pairs, random_pair, random_recut, transform
from automata.rules.state import State
from strategies.base import CompiledStrategy, NoMemory, Prepared


@dataclass(frozen=True)
class Uniform(CompiledStrategy):
    makes_pair_moves = True

    def prepare(self, start: Tiling) -> Prepared:
        return take_steps, NoMemory.new()


@kernel
def take_steps(state: State, _memory: NoMemory) -> None:
    list_pairs(state)
    if state.lists.pairs == 0:  # only at the start, since a move can always be undone
        give_up(state)
    while may_go_on(state):
        transform(state, random_recut(state, random_pair(state)))
        end_step(state)
