"""Questions about a position that take time: a tile's moves, a plan, and the solutions left.

Each is answered on a thread of its own, and asked again as often as the asker likes.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from automata.model.arrangement import Arrangement
from automata.model.kit import Kit
from automata.model.moves import Move
from automata.model.position import Position
from automata.model.rules import Rules
from automata.model.tiling import Tile, Tiling
from automata.support.errors import InputError
from tilepack.budget import Budget, OutOfBudget
from tilepack.finishing import count_finishes, finishes, nearest_finish
from tilepack.plan.planning import plan
from tilepack.puzzle.numbering import MAX_AREA
from tilepack.solver import Count
from viewer.shell.worker import Worker
from viewer.story.chapters import Edit
from viewer.story.edits import moves_of, placing
from viewer.story.setup import Setup

NO_SOLUTION = "The frozen tiles are part of no solution. Thaw some of them."

_PLANNING_SECONDS, _COUNTING_SECONDS = 5, 3
_MOST_PIECES_TO_COUNT, _LARGEST_SEARCHED_SIZE = 40, 6


class Hint(NamedTuple):
    """A pair move, a piece to place (`after` alone), or one to take off (`before` alone)."""

    before: tuple[Tile, ...]
    after: tuple[Tile, ...]
    remaining: int
    shortest: bool = False
    move: Move | None = None


class Adviser:
    def __init__(self, rules: Rules) -> None:
        self.is_planning = False
        self.rules = rules
        self._lookups, self._searches, self._counts = (Worker() for _ in range(3))
        self._position: Position | None = None
        self._moves: dict[Tile | None, list[Move]] = {}
        self._hints: dict[Arrangement, Hint] = {}
        self._counted: dict[Position, Count | None] = {}

    @property
    def busy(self) -> bool:
        return self._lookups.busy or self._searches.busy or self._counts.busy

    def collect(self) -> None:
        self._lookups.collect(patience=0.002)
        self._counts.collect()
        self._searches.collect()

    def moves(self, position: Position, tile: Tile | None) -> list[Move] | None:
        """The moves that a tile is part of, or else all. None if they are not yet known."""
        if position is not self._position:
            self._position, self._moves = position, {}
        known = self._moves
        if tile not in known and not self._lookups.busy:
            self._lookups.submit(lambda: {tile: moves_of(position, tile, self.rules)}, known.update)
        return known.get(tile)

    def remaining(self, position: Position) -> Count | None:
        """How many solutions hold the full tiles, or None while they are being counted."""
        if position not in self._counted:
            self._counted = {position: None}
            keep = partial(self._counted.__setitem__, position)
            self._counts.replace(partial(_count, position), keep)
        return self._counted[position]

    def hint(self, position: Position) -> Hint | None:
        """The next move, if the position lies on the plan that was found last."""
        return self._hints.get(position) if self._hints else None

    def look_for_plan(self, position: Position, setup: Setup) -> None:
        """If there is none, `collect` raises an `InputError` that says why."""

        def search(cancel: threading.Event) -> dict[Arrangement, Hint]:
            if position.complete and not setup.is_placing_by_hand:
                return _pair_moves_from(position, self.rules.moves, cancel)
            return _pieces_from(position, _oldest_first(position, setup), cancel)

        def adopt(found: dict[Arrangement, Hint]) -> None:
            self._hints, self.is_planning = found, False

        self._hints, self.is_planning = {}, True
        self._searches.replace(search, adopt, self.forget)

    def check_frozen(self, position: Position, if_hopeless: Callable[[], object]) -> None:
        self.forget()
        check = partial(_is_hopeless, position)
        self._searches.replace(check, lambda hopeless: hopeless and if_hopeless())

    def forget(self) -> None:
        """Drop the plan, and stop any search."""
        self._searches.cancel()
        self._hints, self.is_planning = {}, False

    def close(self) -> None:
        for worker in self._lookups, self._counts, self._searches:
            worker.close(patience=0.1)


def why_no_plan(position: Position) -> str:
    if position.proper:
        return "This tiling is solved already."
    return why_no_search(position, any_size=not position.complete)


def why_no_search(position: Position, *, any_size: bool = False) -> str:
    if position.wrap != "none":
        return f"Exact search is for flat boards, and this one is a {position.wrap}."
    if position.roles.size > MAX_AREA:
        return f"Exact search is for boards that span up to {MAX_AREA:,} squares."
    if position.size > _LARGEST_SEARCHED_SIZE and not any_size:
        return f"Exact search is for tiles of up to {_LARGEST_SEARCHED_SIZE} squares."
    return ""


def can_count(position: Position) -> bool:
    is_open = not (position.complete or why_no_search(position))
    return is_open and position.pieces_to_go <= _MOST_PIECES_TO_COUNT


def _count(position: Position, cancel: threading.Event) -> Count:
    return count_finishes(position.tiling(), position.kit, _budget(_COUNTING_SECONDS, cancel))


def _budget(seconds: float, cancel: threading.Event) -> Budget:
    """It starts once the search has been compiled."""
    count_finishes(Tiling.empty(np.ones((3, 5), bool)), Kit.proper(5, 3), Budget(cancel=cancel))
    return Budget(seconds, cancel=cancel)


def _oldest_first(position: Position, setup: Setup) -> list[Tile]:
    """The full tiles that could be taken off."""
    edits = (chapter for chapter in setup.past if isinstance(chapter, Edit))
    ages = {tile.squares: age for age, edit in enumerate(edits) for tile in edit.events[-1].tiles}
    tiles = position.tiles_under((position.shape_grid >= 0) & ~position.frozen_grid)
    return sorted(tiles, key=lambda tile: ages.get(tile.squares, -1))


def _pieces_from(
    position: Position, placed: list[Tile], cancel: threading.Event
) -> dict[Arrangement, Hint]:
    try:
        solution = nearest_finish(
            position.tiling(), position.kit, placed, _budget(_PLANNING_SECONDS, cancel)
        )
    except OutOfBudget:
        words = f"No solution was found in {_PLANNING_SECONDS} seconds. Try a strategy."
        raise InputError(words) from None
    if solution is None:
        is_frozen = position.frozen_grid.any()
        raise InputError(NO_SOLUTION if is_frozen else "This board has no solution.")
    pieces = Position.of_tiling(solution, position.roster).tiles
    wanted, hints = {tile for tile in pieces if len(tile.squares) > 1}, dict[Arrangement, Hint]()
    wrong = [tile for tile in reversed(placed) if tile not in wanted]
    missing = sorted(wanted.difference(position.tiles))
    if not (wrong or missing):
        raise InputError("No piece is required any more. Add others by hand, or press Play.")
    for tile in wrong:
        hints[position.bare()] = Hint((tile,), (), len(missing))
        position = placing(position, (), tile).end
    for made, tile in enumerate(missing):
        hints[position.bare()] = Hint((), (tile,), len(missing) - made)
        position = placing(position, tile.squares).end
    return hints


def _pair_moves_from(
    position: Position, kind: str, cancel: threading.Event
) -> dict[Arrangement, Hint]:
    if _is_hopeless(position, cancel):
        raise InputError(NO_SOLUTION)
    found = plan(position.tiling(), moves=kind, time=_PLANNING_SECONDS, cancel=cancel)
    if found.reachable is None:
        raise InputError(f"No plan was found in {_PLANNING_SECONDS} seconds. Try a strategy.")
    if not found.reachable:
        advice = "Thaw or dissolve" if position.frozen_grid.any() else "Dissolve"
        raise InputError(f"No pair moves lead from here to a solution. {advice} some tiles.")
    return {
        tiling: Hint(move.before, move.after, len(found.moves) - made, found.shortest, move)
        for made, (tiling, move) in enumerate(zip(found.tilings, found.moves, strict=False))
    }


def _is_hopeless(position: Position, cancel: threading.Event) -> bool:
    """Whether it is certain that no solution holds all the frozen tiles."""
    if position.frozen_grid.any() and not why_no_search(position):
        with suppress(OutOfBudget):
            frozen = position.tiling().with_loose(~position.frozen_grid)
            return not any(finishes(frozen, position.kit, _budget(_COUNTING_SECONDS, cancel)))
    return False
