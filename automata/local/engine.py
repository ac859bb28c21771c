"""The engine of local rules. It keeps the position in a field, and the counts in the usual state.

The state's cells are filled only when someone asks for them, as steering by hand does. After a
change to them, the field is filled from them in turn.
"""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np

from automata.engine import Engine
from automata.jit.bundles import Pinned
from automata.jit.parallel import AT_ONCE
from automata.jit.records import Array, Record, column
from automata.local import decay, generation, looking
from automata.local.crew import Crew, Rule, own_parts
from automata.local.cuts import finders_up_to
from automata.local.field import SIZES_IN_KIND, Field, Mark, Terms
from automata.local.generation import Books, Course
from automata.local.sight import set_sight
from automata.model.outcome import Outcome
from automata.model.rules import Rules
from automata.model.tiling import MAX_SQUARES, Tile, Tiling
from automata.rules.lifecycle import NOWHERE, Program
from automata.rules.new_state import fill_cells
from automata.rules.state import FROZEN, LOCAL_LOG_FIELDS, WALL, State
from automata.support.cores import available_cores
from automata.support.errors import InputError
from automata.tables.orientations import ROLES_PER_ORIENTATION, places, shape_by_orientation
from automata.tables.shapes import Square

WIDEST_SIGHT, SMALL_BOARD = 64, 10_000
"""Only on a board of so few squares can a tile see further."""

BUSY = 8192
"""With fewer restless tiles, waking threads costs more than it saves."""

_BIDS_PER_CALL = 1 << 17
_COUNTS = ("status", "life", "census", "spells", "steps_by_distinct")


class Settings(NamedTuple):
    sight: int
    drift: float
    t: float

    def check(self, squares: int = 0) -> None:
        if not isinstance(self.sight, Integral) or self.sight < 0:
            raise InputError(f"The sight must be a whole number, 0 or more, not {self.sight!r}.")
        if self.sight > WIDEST_SIGHT and squares > SMALL_BOARD:
            raise InputError(
                f"On a board of more than {SMALL_BOARD:,} squares the sight can be at most "
                f"{WIDEST_SIGHT}, not {self.sight}."
            )
        if not isinstance(self.drift, Real) or not 0 <= self.drift <= 1:
            raise InputError(f"The drift must be from 0 to 1, not {self.drift!r}.")
        if not isinstance(self.t, Real) or not 0 <= self.t < math.inf:
            raise InputError(f"The temperature t must be 0 or more, not {self.t!r}.")


class LocalEngine(Engine):
    has_thick_walls = True

    def __init__(
        self, tiling: Tiling, rules: Rules, limit: int, rule: Rule, settings: Settings
    ) -> None:
        self._rule, self._course = rule, Course.new(squares=tiling.squares)
        self._decay = np.zeros((len(decay.marks()), 3), np.int64)
        self._decay[:, 0] = decay.marks()
        super().__init__(tiling, rules, limit)
        self.use(self._state)
        self.tune(**settings._asdict())

    def _begin_with(self, tiling: Tiling) -> None:
        layout, surface, size = self.layout, tiling.surface, tiling.size
        terms = Terms.new(rows=surface.rows, cols=surface.cols, wall=layout.wall)
        terms.joins_rows, terms.joins_cols = surface.joins_rows, surface.joins_cols
        kinds = places(size).present.sum(axis=1) + SIZES_IN_KIND * (shape_by_orientation(size) + 1)
        terms.kind[: len(kinds)] = WALL, *kinds[1:]
        examples = np.unique(shape_by_orientation(size), return_index=True)[1][1:]
        terms.orientation_of[: len(examples)] = examples
        terms.shapes, terms.per_width = len(examples), 2**64 // layout.width + 1
        # The last window may reach beyond the walls.
        roles, kinds = np.zeros((2, layout.length + 4 * layout.width + AT_ONCE), np.uint16)
        self._field = Field(
            roles,
            kinds,
            Mark.zeros(layout.length),
            terms,
            self._state.geometry,
            finders_up_to(size, self.rules.moves),
            **own_parts(tiling.squares),
        )
        self._fill_field(tiling.role_grid, tiling.frozen_grid)
        self._are_cells_current = False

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
            roles, sizes = (
                self.layout.board_of(column(self._state.cells, name)) for name in ("role", "size")
            )
            self._fill_field(roles, sizes == FROZEN)
        return self._field

    @property
    def tiling(self) -> Tiling:
        if self._tiling is None:
            if self._course.squares > MAX_SQUARES:  # bids and marks make room for it
                marks = Mark.zeros(self.layout.length)
                self._field = self.field._replace(marks=marks, **own_parts(self._course.squares))
                vars(self).pop("_crew", None)
                self._is_surveyed = False
            wrap = self.layout.surface.wrap
            self._tiling = Tiling.of_roles(self.roles, self.size, self.frozen(), wrap)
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
        settings, course = self.settings._replace(**changed), self._course
        settings.check(course.squares)
        # No tile sees further than across the board.
        sight = min(settings.sight, max(self.layout.length, WIDEST_SIGHT))
        if sight != course.sight:
            self._is_surveyed, self.life.outcome = False, Outcome.RUNNING
        course.sight, course.drift, course.t = sight, settings.drift, settings.t
        self._apply_settings()

    def dissolve_at(self, squares: Iterable[Square]) -> None:
        """Dissolve the tiles on these squares, but for frozen ones. It scans no board."""
        surface, places = self.layout.surface, list(squares)
        on_board = (p for p in places if 0 <= p[0] < surface.rows and 0 <= p[1] < surface.cols)
        numbers = np.array([*map(self.layout.number, on_board)], np.int64)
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
            self._is_surveyed = False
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
        jobs = 1 if is_alone else self.jobs or available_cores()
        busy = max(BUSY // cost, 1) if jobs > 1 else len(self._field.restless)

        def goes_on() -> bool:
            nonlocal work
            is_due = work > 0 and self.status.fuel > 0 and not self.life.outcome
            work -= lane.restless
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
        terms, (sight, terms.drift, t) = self._field.terms, self.settings
        set_sight(self._field, sight)
        # Rounded, since the library's exp differs between platforms.
        terms.weights[0], terms.weights[1:] = 1, float(f"{math.exp(-1 / t):.9e}") if t else 0
        np.cumprod(terms.weights, out=terms.weights)

    def _fill_field(self, roles: Array, frozen: Array) -> None:
        field, wall, roles = self._field, self.layout.wall, roles.astype(np.uint16)
        kinds = np.repeat(field.terms.kind, ROLES_PER_ORIENTATION)[roles]
        kinds[frozen] += FROZEN - self.size
        for grid, board, outside in (field.roles, roles, 0), (field.kinds, kinds, WALL):
            for is_joined, walls in (
                (field.terms.joins_cols, ((0, 0), (wall, wall))),
                (field.terms.joins_rows, ((wall, wall), (0, 0))),
            ):
                board = (
                    np.pad(board, walls, "wrap")
                    if is_joined
                    else np.pad(board, walls, constant_values=outside)
                )
            grid[: board.size - wall] = board.ravel()[wall:]  # a left wall ends the row above
        self._is_field_current, self._is_surveyed = True, False
