"""What `local` and users' local rules have in common: an engine of their own."""

from automata.local.crew import Rule
from automata.local.engine import LocalEngine
from automata.local.new_field import Settings
from automata.model.rules import Rules
from automata.model.tiling import Tiling
from automata.tables.limits import SHAPE_COUNTS
from strategies.base import DEFAULT_LIMIT, CompiledStrategy, NoMemory, Prepared

_USUAL_SIGHT = 2
_GENERATIONS_PER_SQUARE = 16  # the last strays need about one to meet


class Synchronous(CompiledStrategy):
    is_local = leaves_tiles_unfinished = True
    forms_first = False

    sight: int | None
    drift: float
    t: float

    def rule(self) -> Rule:
        raise NotImplementedError

    def settings(self, default_sight: int) -> Settings:
        return Settings(default_sight if self.sight is None else self.sight, self.drift, self.t)

    def default_limit(self, start: Tiling) -> int:
        return max(DEFAULT_LIMIT, _GENERATIONS_PER_SQUARE * start.squares)

    def prepare(self, start: Tiling) -> Prepared:
        return self.rule().bid, NoMemory.new()

    def new_engine(self, start: Tiling, rules: Rules, limit: int, keep_going: bool) -> LocalEngine:
        """A board at rest stays so, whatever `keep_going` says."""
        can_all_differ = start.squares <= start.size * SHAPE_COUNTS[start.size]
        sight = start.rows + start.cols - 2 if can_all_differ else _USUAL_SIGHT
        return LocalEngine(start, rules, limit, self.rule(), self.settings(sight))
