"""`metropolis`: propose as `uniform` does, and seldom accept a move that adds duplicates."""

from dataclasses import dataclass

from automata.jit.compiled import kernel
from automata.jit.records import Real, Record
from automata.model.tiling import Tiling
from automata.rules.lifecycle import end_step, give_up, may_go_on
from automata.rules.pair_moves import increase_in_duplicates, list_pairs, random_pair, random_recut
from automata.rules.state import State
from strategies.base import CompiledStrategy, Prepared
from strategies.builtin.acceptance import accept_or_reject, coldness_of


class Memory(Record):
    coldness: Real


@dataclass(frozen=True)
class Metropolis(CompiledStrategy):
    t: float = 0.3

    makes_pair_moves = True

    def prepare(self, start: Tiling) -> Prepared:
        return take_steps, Memory.new(coldness=coldness_of(self.t))


@kernel
def take_steps(state: State, memory: Memory) -> None:
    list_pairs(state)
    if state.lists.pairs == 0:
        give_up(state)
    while may_go_on(state):
        recut = random_recut(state, random_pair(state))
        accept_or_reject(state, recut, increase_in_duplicates(state, recut), memory.coldness)
        end_step(state)
