"""The engine of local rules. It keeps the position in a field, and the counts in the usual state.

The state's cells are filled only when someone asks for them, as steering by hand does. After a
change to them, the field is filled from them in turn.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, Self

import numpy as np

from automata.engine import Engine
from automata.jit.bundles import Pinned
from automata.jit.records import Array, Record, column, copy_of
from automata.local import decay, generation, looking
from automata.local.crew import Crew, Rule
from automata.local.field import SIZES_IN_KIND, Field
from automata.local.generation import Books, Course
from automata.local.new_field import Settings as Settings, fill_field, new_field
from automata.local.sight import survey
from automata.model.outcome import Outcome
from automata.model.rules import Rules
from automata.model.tiling import MAX_SQUARES, Tile, Tiling
from automata.rules.lifecycle import NOWHERE, Program
from automata.rules.new_state import fill_cells
from automata.rules.state import FROZEN, LOCAL_LOG_FIELDS, State
from automata.support.cores import available_cores
from automata.support.errors import InputError
from automata.tables.shapes import Square

BUSY = 4096
"""With fewer restless tiles, waking threads costs more than it saves."""

_cores = cache(available_cores)
_BIDS_PER_CALL = 1 << 17
_COUNTS = ("status", "life", "census", "spells", "steps_by_distinct")


class LocalEngine(Engine):
    has_thick_walls = True

    def __init__(
        self, tiling: Tiling, rules: Rules, limit: int, rule: Rule, settings: Settings
    ) -> None:
        self._rule = rule._replace(memory=copy_of(rule.memory))
        self._course = Course.new(squares=tiling.squares)
        self._decay = np.zeros((len(decay.marks()), 3), np.int64)
        self._decay[:, 0] = decay.marks()
        super().__init__(tiling, rules, limit)
        self.use(self._state)
        self.tune(**settings._asdict())

    def _begin_with(self, tiling: Tiling) -> None:
        self._field = new_field(self.layout, tiling.size, self.rules.moves, tiling.squares)
        fill_field(self._field, tiling.role_grid, tiling.frozen_grid)
        self._is_field_current, self._are_cells_current, self._is_surveyed = True, False, False

    def blank_copy(self) -> Self:
        return type(self)(self.tiling, self.rules, 0, self._rule, self.settings)

    def use(self, state: State) -> None:
        parts = (getattr(state, name) for name in Books._fields[:-2])
        self._state, self._books = state, Pinned(Books._make([*parts, self._course, self._decay]))

    @property
    def state(self) -> State:
        if not self._are_cells_current:
            fill_cells(self._state, self.layout, self.roles, self.frozen())
            self._are_cells_current = True
        return self._state

    @property
    def field(self) -> Field:
        if not self._is_field_current:
            cells, board_of = self._state.cells, self.layout.board_of
            frozen = board_of(column(cells, "size")) == FROZEN
            fill_field(self._field, board_of(column(cells, "role")), frozen)
            self._is_field_current, self._is_surveyed = True, False
        return self._field

    @property
    def tiling(self) -> Tiling:
        if self._tiling is None:
            roles, frozen = self.roles, self.frozen()
            if self._course.squares > MAX_SQUARES:  # let go of bids and marks, to make room
                scratch = new_field(self.layout, self.size, self.rules.moves, self._course.squares)
                kept = {name: getattr(self._field, name) for name in ("roles", "kinds", "terms")}
                self._field, self._is_surveyed = scratch._replace(**kept), False
                vars(self).pop("_crew", None)
            self._tiling = Tiling.of_roles(roles, self.size, frozen, self.layout.surface.wrap)
        return self._tiling

    @property
    def log_columns(self) -> list[str]:
        return [*super().log_columns, *LOCAL_LOG_FIELDS]

    @property
    def roles(self) -> Array:
        """A live view, by row and column."""
        return self.layout.board_of(self.field.roles[: self.layout.length])

    def frozen(self) -> Array:
        kinds = self.layout.board_of(self.field.kinds[: self.layout.length])
        return np.asarray(kinds & SIZES_IN_KIND - 1 == FROZEN)

    @property
    def twins(self) -> int:
        self._surveyed()
        return int(self.census.twins)

    @property
    def restless_tiles(self) -> int:
        return int(self._surveyed().lane.restless)

    def restless(self) -> tuple[Array, Array]:
        """The rows and the columns of all the squares of restless tiles."""
        field = self._surveyed()
        return looking.squares_of(field, self.layout, field.restless[: field.lane.restless])

    def decay(self) -> Array:
        """The generation, the unfinished squares and the twins, at each mark so far."""
        return self._decay[: self._course.marks_passed].copy()

    def bids(self) -> list[looking.Offer]:
        """Those of the next generation."""
        field, leader = self._surveyed(), self._crew.leader
        generation.draw_key(self._books, leader.pinned)
        try:
            leader.run(leader.phases.bid)
            return looking.offers(field, self.layout, self.tile)
        finally:
            column(field.marks, "claim")[:] = 0

    def seen_from(self, square: Square) -> tuple[list[Square], list[Tile]]:
        """The squares in sight of the tile on a square, and its twins."""
        return looking.seen_from(self.field, self.layout, self.tile, square)

    @property
    def settings(self) -> Settings:
        return Settings(int(self._course.sight), float(self._course.drift), float(self._course.t))

    def tune(self, **changed: Any) -> None:
        """Change `sight`, `drift` or `t` from the next generation on."""
        if unknown := set(changed) - set(Settings._fields):
            raise InputError(f"tune() takes sight, drift and t, not {unknown.pop()}.")
        settings, course = self.settings._replace(**changed), self._course
        settings.check(course.squares)
        if settings.sight != course.sight or self._rule.survey is not survey:
            self._is_surveyed, self.life.outcome = False, Outcome.RUNNING
        course.sight, course.drift, course.t = settings
        self._apply_settings()

    def dissolve_at(self, squares: Iterable[Square]) -> None:
        """Dissolve the tiles on these squares, but for frozen ones. It scans no board."""
        places, (height, width, _) = (
            np.array([*squares] or np.empty((0, 2), int)),
            self.layout.surface,
        )
        if places.dtype.kind != "i" or places.shape[1:] != (2,):
            raise InputError("dissolve_at() takes squares, each as a row and a column.")
        on_board = places[((places >= 0) & (places < (height, width))).all(axis=1)]
        numbers = np.array([*map(self.layout.number, on_board.tolist())], np.int64)
        field, leader = self._surveyed(), self._crew.leader
        generation.dissolve(leader.pinned, numbers)
        if field.changes.wins:
            self._tiling = self._moves = self._drawn = None
            self._are_cells_current = False
            self.life.outcome = Outcome.RUNNING
        self._list_restless()

    def call(self, kernel: Callable[..., Any], *arguments: object, fuel: int = 1) -> Any:
        changes = self.status.changes
        try:
            return super().call(kernel, *arguments, fuel=fuel)
        finally:
            self._is_field_current &= self.status.changes == changes

    def program(self, steps: Callable[..., None] | None, memory: Record, forms: bool) -> Program:
        return Program(NOWHERE, self._crew.leader.phases.bid, NOWHERE)

    def advance(self, program: Program, fuel: int) -> None:
        self._surveyed()
        self._are_cells_current &= bool(self._recorder.tracing)
        self._state.lists.pairs_current = False
        try:
            self._call(self._make_generations, program.take_steps != NOWHERE, fuel=fuel)
        except Exception:  # a user's rule has left claims behind, or tiles unlisted
            self._is_surveyed, self._tiling = False, None
            raise

    def load(self, saved: tuple[bytes, ...]) -> None:
        super().load(saved)
        self._is_field_current, self._are_cells_current, self._is_surveyed = True, False, False
        self._apply_settings()

    def _changing_parts(self) -> list[object]:
        counts = (getattr(self._state, name) for name in _COUNTS)
        return [*counts, self._course, self._decay, self.field.roles, self.field.kinds]

    @cached_property
    def _crew(self) -> Crew:
        """Compiled on first need."""
        return Crew(self._field, self._rule)

    def _make_generations(self, may_step: bool) -> None:
        leader, lane, terms = self._crew.leader, self._field.lane, self._field.terms
        rows = min(2 * terms.sight + self.size, terms.rows)
        cost = 1 if terms.uses_windows else 1 + rows * min(rows, terms.cols) // 64
        work = may_step * max(_BIDS_PER_CALL // cost, 1)
        is_alone = self._recorder.tracing or lane.restless * cost < BUSY or not may_step
        jobs = 1 if is_alone else self.jobs or _cores()
        busy = max(BUSY // cost, 1) if jobs > 1 else len(self._field.restless)

        def goes_on() -> bool:
            nonlocal work
            is_due = work > 0 and self.status.fuel > 0 and not self.life.outcome
            work -= lane.restless // jobs
            return bool(is_due and lane.restless >= busy)

        leader.call(generation.advance, self._books, leader.pinned, leader.phases, busy, work)
        if jobs > 1:
            self._crew.make_generations(self._books, jobs, goes_on)

    def _surveyed(self) -> Field:
        """The field, with its restless tiles listed and its twins counted."""
        field = self.field
        if not self._is_surveyed:
            self.census.twins = field.changes.twins = 0
            generation.list_every_tile(self._crew.leader.pinned)
            self._list_restless()
        return field

    def _list_restless(self) -> None:
        leader, self._is_surveyed = self._crew.leader, False
        leader.run(leader.phases.wake)
        leader.run(leader.phases.survey)
        generation.enter_changes(self._books, leader.pinned)
        self._is_surveyed = True

    def _apply_settings(self) -> None:
        self.settings.apply_to(self._field)
        for name, value in self.settings._asdict().items():
            if name in self._rule.memory.dtype.names:  # so that a user's `self.t` follows too
                self._rule.memory[name] = value
