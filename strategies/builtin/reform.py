"""`restart` and `reform`: dissolve some tiles and form again."""

from dataclasses import dataclass
from typing import Literal

from automata.jit.compiled import kernel
from automata.model.tiling import MAX_SQUARES, Tiling
from automata.rules.reforming import Pick, Reforming, begin_reforming, end_reforming
from automata.rules.state import Activity, State
from automata.support.errors import InputError
from strategies.base import CompiledStrategy, Prepared


@dataclass(frozen=True)
class Restart(CompiledStrategy):
    def prepare(self, start: Tiling) -> Prepared:
        return take_steps, Reforming.new(pick=Pick.EVERYTHING)


@dataclass(frozen=True)
class Reform(CompiledStrategy):
    pick: Literal["duplicates", "patch"] = "duplicates"
    tiles: int = 4
    """The most tiles in a patch."""
    freeze: bool = False
    """Whether the other tiles are frozen while the dissolved ones form."""

    def prepare(self, start: Tiling) -> Prepared:
        if not 1 <= self.tiles <= MAX_SQUARES:
            raise InputError(f"A patch must have 1 to {MAX_SQUARES:,} tiles, not {self.tiles}.")
        if self.pick != "patch" and self.tiles != Reform.tiles:
            raise InputError("The option tiles of reform goes only with pick=patch.")
        pick = Pick[self.pick.upper()]
        return take_steps, Reforming.new(pick=pick, patch_tiles=self.tiles, freeze=self.freeze)


@kernel
def take_steps(state: State, memory: Reforming) -> None:
    """Begin a step, or end one. Its formation runs between the two calls."""
    if state.status.activity == Activity.IDLE:
        begin_reforming(state, memory)
    else:
        end_reforming(state, memory)
