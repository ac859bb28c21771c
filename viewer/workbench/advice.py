"""Questions about a position that take time: a tile's moves, a plan, and whether there is hope.

Each is answered on a thread of its own, and asked again as often as the asker likes.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from automata.model.moves import Move
from automata.model.rules import Rules
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.errors import InputError
from strategies.exact.budget import Budget, OutOfBudget
from strategies.exact.goals import goal_owners
from strategies.exact.graph import TilingGraph
from strategies.exact.planning import Plan, plan
from strategies.exact.puzzle import MAX_AREA
from viewer.shell.background import BackgroundThread
from viewer.workbench.editing import moves_of
from viewer.workbench.position import Position

NO_SOLUTION = "The frozen tiles are part of no solution. Thaw some of them."

_PLANNING_SECONDS = 5


class Hint(NamedTuple):
    move: Move
    remaining: int
    shortest: bool


class Adviser:
    def __init__(self, rules: Rules) -> None:
        self.is_planning = False
        self.rules = rules
        self._lookups, self._searches = BackgroundThread(), BackgroundThread()
        self._position: Position | None = None
        self._moves: dict[Tile, list[Move]] = {}
        self._hints: dict[Tiling, Hint] = {}
        self._cancel = threading.Event()

    @property
    def busy(self) -> bool:
        return self._lookups.busy or self._searches.busy

    def collect(self) -> None:
        self._lookups.collect(patience=0.002)
        self._searches.collect()

    def moves(self, position: Position, tile: Tile) -> list[Move] | None:
        """The moves that a tile is part of, or None if they are not yet known."""
        if position is not self._position:
            self._position, self._moves = position, {}
        known = self._moves
        if tile not in known and not self._lookups.busy:
            self._lookups.submit(lambda: {tile: moves_of(position, tile, self.rules)}, known.update)
        return known.get(tile)

    def hint(self, position: Tiling) -> Hint | None:
        """The next move, if the position lies on the plan that was found last."""
        return self._hints.get(position) if self._hints else None

    def look_for_plan(self, position: Tiling) -> None:
        """If there is none, `collect` raises an `InputError` that says why."""
        self.forget()
        cancel, self.is_planning = self._cancel, True

        def search() -> Plan | InputError:
            try:
                return _plan_from(position, self.rules.moves, cancel)
            except InputError as refusal:
                return refusal

        def adopt(found: Plan | InputError) -> None:
            if cancel.is_set():
                return
            self.is_planning = False
            if isinstance(found, InputError):
                raise found
            for made, (tiling, move) in enumerate(zip(found.tilings, found.moves, strict=False)):
                self._hints[tiling] = Hint(move, len(found.moves) - made, found.shortest)

        self._searches.submit(search, adopt)

    def check_frozen(self, position: Tiling, if_hopeless: Callable[[], object]) -> None:
        self.forget()
        cancel = self._cancel
        self._searches.submit(
            lambda: _is_hopeless(position, self.rules.moves, cancel),
            lambda hopeless: hopeless and not cancel.is_set() and if_hopeless(),
        )

    def forget(self) -> None:
        """Drop the plan, and stop any search."""
        self._cancel.set()
        self._cancel, self._hints, self.is_planning = threading.Event(), {}, False

    def close(self) -> None:
        self.forget()
        self._lookups.close(patience=0)
        self._searches.close(patience=0.1)


def _plan_from(position: Tiling, kind: str, cancel: threading.Event) -> Plan:
    if _is_hopeless(position, kind, cancel):
        raise InputError(NO_SOLUTION)
    if not position.complete:
        raise InputError("A plan is made of pair moves, so form the loose squares first.")
    found = plan(position, moves=kind, time=_PLANNING_SECONDS, cancel=cancel)
    if found.reachable is None:
        raise InputError(f"No plan was found in {_PLANNING_SECONDS} seconds. Try a strategy.")
    if not found.reachable:
        advice = "Thaw or dissolve" if position.frozen_grid.any() else "Dissolve"
        raise InputError(f"No pair moves lead from here to a proper tiling. {advice} some tiles.")
    return found


def _is_hopeless(position: Tiling, kind: str, cancel: threading.Event) -> bool:
    """Whether it is certain that no proper tiling holds all the frozen tiles."""
    free = (position.grid != OUTSIDE) & ~position.frozen_grid
    if not position.frozen_grid.any() or position.grid.size > MAX_AREA:
        return False
    if not free.any():
        return not position.proper
    with suppress(OutOfBudget):
        budget = Budget(cancel=cancel)
        goals = goal_owners(TilingGraph(position, free, kind), budget)
        return goals is not None and len(goals) == 0
    return False
