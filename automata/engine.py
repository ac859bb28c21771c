"""The border between Python and the compiled rules: it calls kernels and reads what they did."""

from collections import deque
from collections.abc import Callable
from functools import cache, lru_cache
from numbers import Integral
from typing import Any, Self

import numpy as np

from automata.jit.bundles import Pinned
from automata.jit.compiled import address_of
from automata.jit.records import Array, Record, column, raw_bytes
from automata.model.events import KIND_NAMES, Event, Kind
from automata.model.moves import Move
from automata.model.rules import Rules
from automata.model.tiling import Tile, Tiling
from automata.rules import by_hand, lifecycle
from automata.rules.formation import formation_kernel
from automata.rules.layout import Layout
from automata.rules.lifecycle import NOWHERE, Program
from automata.rules.new_state import fill_cells, new_state
from automata.rules.recording import NO_SQUARE, TILE_ROW, log_skipped_row
from automata.rules.state import CHANGING_FIELDS, LOG_FIELDS, State, tiling_of
from automata.tables.limits import TABULATED_SIZES
from automata.tables.orientations import (
    NO_SHAPE,
    ROLES_PER_ORIENTATION,
    all_orientations,
    orientation_numbers,
    shape_by_orientation,
)
from automata.tables.pair_table import NO_PAIR_TABLE, build_pair_table
from automata.tables.shapes import normalised, shapes

FUEL_PER_CALL = 1 << 18
"""Some milliseconds of work. Compiled code holds back Ctrl-C until it returns."""


class Engine:
    """Owns one state. Squares are numbers inside it and (row, column) outside."""

    has_thick_walls = False
    jobs: int | None = None
    """The most threads that it may use, if it can use several. By default one for each core."""

    def __init__(
        self, tiling: Tiling, rules: Rules, limit: int = 0, keep_going: bool = False
    ) -> None:
        self.layout = Layout.of(tiling, thick=self.has_thick_walls)
        self._state = state = new_state(tiling, self.layout, rules, limit, keep_going)
        self.status, self.life, self.census = state.status, state.life, state.census
        self._recorder = state.recorder
        self.size, self.rules = tiling.size, rules
        self.fuel_per_call = FUEL_PER_CALL if state.cache is None else FUEL_PER_CALL // 16
        """Finding cuts makes a move many times as slow."""
        self.events: deque[Event] = deque()
        self.tracing = False
        self._write_log: Callable[[Array], None] | None = None
        self._read_ahead: Callable[[], None] | None = None
        self._tiling: Tiling | None = tiling
        self._moves: dict[Move, tuple[int, int]] | None = None
        self._drawn: tuple[Move, tuple[int, int]] | None = None
        self._move_row = np.zeros(by_hand.MOVE_FIELDS, np.int64)
        self._pinned: Pinned | None = None
        self._fuel = column(self.status, "fuel")
        self._changes = column(self.status, "changes")
        self._begin_with(tiling)

    def _begin_with(self, tiling: Tiling) -> None:
        fill_cells(self._state, self.layout, tiling.role_grid, tiling.frozen_grid)

    def blank_copy(self) -> Self:
        """One for the same board, into which `load` can bring any moment of this one."""
        return type(self)(self.tiling, self.rules)

    @property
    def state(self) -> State:
        return self._state

    @property
    def log_columns(self) -> list[str]:
        return [*LOG_FIELDS, *shapes(self.size)]

    def use(self, state: State) -> None:
        """Go on with a state that has another table or trace."""
        self._state = state

    def program(self, steps: Callable[..., None] | None, memory: Record, forms: bool) -> Program:
        """Compile a strategy's kernel for this engine, and formation if it begins with that."""
        return Program(
            address_of(formation_kernel(self.rules), self._state) if forms else NOWHERE,
            address_of(steps, self._state, memory) if steps else NOWHERE,
            raw_bytes(memory).ctypes.data,
        )

    def advance(self, program: Program, fuel: int) -> None:
        self.call(lifecycle.advance, program, fuel=fuel)

    @property
    def tiling(self) -> Tiling:
        if self._tiling is None:
            self._tiling = tiling_of(self.state, self.layout)
        return self._tiling

    def tiling_in(self, cell_bytes: Array) -> Tiling:
        """The position in a copy of the cells."""
        cells: Any = cell_bytes.view(np.asarray(self.state.cells).dtype)
        return tiling_of(self.state._replace(cells=cells), self.layout)

    def trace(self, on: bool) -> None:
        """Start or stop collecting `events`. The first unseen change drops those that are left."""
        if on != self.tracing:
            self.tracing, self._recorder.tracing = on, on or self._read_ahead is not None

    def follow(self, read: Callable[[], None] | None) -> None:
        """Keep a trace from now on, and have `read` look at it after each kernel."""
        self._read_ahead, self._recorder.tracing = read, self.tracing or read is not None

    def pause_below(self, duplicates: int) -> None:
        """Return from compiled code after any step that leaves fewer duplicates than this."""
        self._recorder.pause_below = duplicates

    def log(self, write: Callable[[Array], None] | None, every: int = 1) -> None:
        """Pass blocks of log rows to `write` from now on."""
        if self._write_log and self._recorder.skipped_event and self.life.outcome:
            self._call(log_skipped_row, self._state)
        self._write_log, self._recorder.log_every = write, every if write else 0
        self._recorder.skipped_event = 0

    def call(self, kernel: Callable[..., Any], *arguments: object, fuel: int = 1) -> Any:
        """Run a kernel on the state."""
        return self._call(kernel, self._pinned_state(), *arguments, fuel=fuel)

    def _call(self, work: Callable[..., Any], *arguments: object, fuel: int = 1) -> Any:
        """While tracing, the work gets fuel for one event, which the trace can hold."""
        self._fuel[0] = 1 if self.tracing else min(fuel, self.fuel_per_call)
        changes = self._changes[0]
        try:
            return work(*arguments)
        finally:  # Ctrl-C arrives as a kernel returns, and its work still counts
            if self._changes[0] != changes:
                self._tiling = self._moves = self._drawn = None
                if not self.tracing:
                    self.events.clear()
            if self._read_ahead and self._recorder.trace_length:
                self._read_ahead()
                self._recorder.trace_length *= self.tracing  # else `_read_trace` empties it
            if self.tracing:
                self._read_trace()
            if self._write_log:
                rows, self._recorder.log_length = self._recorder.log_length, 0
                self._write_log(self._state.log[:rows])

    def need_pair_table(self) -> None:
        """Build the table only on demand: for hexominoes it takes a second."""
        if self.size in TABULATED_SIZES and self._state.table is NO_PAIR_TABLE:
            self.use(self._state._replace(table=build_pair_table(self.size, self.rules.moves)))

    def moves(self) -> dict[Move, tuple[int, int]]:
        """Every move, in the order in which kernels choose, with what `by_hand.transform` takes."""
        if self._moves is None:
            self.need_pair_table()
            rows = np.empty((by_hand.count_moves(self.state), by_hand.MOVE_FIELDS), np.int64)
            by_hand.list_moves(self.state, rows)
            self._moves = dict(map(self._read_move, rows.tolist()))
        return self._moves

    def count_pairs(self) -> int:
        self.need_pair_table()
        return by_hand.count_pairs(self._pinned_state())

    def random_move(self) -> Move | None:
        self.need_pair_table()
        if not by_hand.random_move(self._pinned_state(), self._move_row):
            return None
        self._drawn = self._read_move(self._move_row.tolist())
        return self._drawn[0]

    def find_move(self, move: Move) -> tuple[int, int] | None:
        """The move that was drawn last is found without listing the others."""
        if self._drawn and move is self._drawn[0]:
            return self._drawn[1]
        try:
            legal, wanted = self.moves(), ({*move.before}, {*move.after})
        except TypeError:  # it holds no tiles
            return None
        # A move listed earlier, or built by hand, may differ in its gain or its tiles' order.
        alike = (legal[each] for each in legal if ({*each.before}, {*each.after}) == wanted)
        is_hashable = isinstance(move.before, tuple) and isinstance(move.after, tuple)
        return (is_hashable and legal.get(move)) or next(alike, None)

    def save(self) -> tuple[bytes, ...]:
        return tuple(raw_bytes(part).tobytes() for part in self._changing_parts())

    def load(self, saved: tuple[bytes, ...]) -> None:
        for part, data in zip(self._changing_parts(), saved, strict=True):
            raw_bytes(part)[:] = np.frombuffer(data, np.uint8)
        self._tiling = self._moves = self._drawn = None
        self.events.clear()

    def tile(self, anchor: int, orientation: int) -> Tile:
        return _tile(anchor, orientation, self.layout, self.size)

    def anchor(self, tile: Tile) -> int:
        return self.layout.number(self.layout.surface.unfolded(tile.squares)[0])

    def anchors(self, tiles: list[Tile]) -> Array:
        return np.array([*map(self.anchor, tiles)], np.int64)

    def overwrite(self, tiles: list[Tile], kind: Kind) -> None:
        """Lay tiles that between them cover whole unfrozen tiles, as one event."""
        numbers, unfolded = orientation_numbers(self.size), self.layout.surface.unfolded
        orientations = np.array([numbers[normalised(unfolded(t.squares))] for t in tiles], np.int64)
        self.call(by_hand.overwrite, self.anchors(tiles), orientations, kind.value)

    def tile_at(self, square: object) -> Tile | None:
        """The tile on a square, if that is a square of the board."""
        match square:
            case Integral() as row, Integral() as col:
                roles = self.layout.board_of(column(self.state.cells, "role"))
                place = int(row), int(col)
                if min(place) >= 0 and np.less(place, roles.shape).all() and roles[place]:
                    anchor = column(self.state.cells, "tile")[self.layout.number(place)]
                    return self.tile(int(anchor), int(roles[place]) // ROLES_PER_ORIENTATION)
        return None

    def _changing_parts(self) -> list[object]:
        return [getattr(self._state, name) for name in CHANGING_FIELDS]

    def _pinned_state(self) -> Any:
        state = self.state
        if self._pinned is None or self._pinned.bundle is not state:
            self._pinned = Pinned(state)
        return self._pinned

    def _read_move(self, row: list[int]) -> tuple[Move, tuple[int, int]]:
        before = self.tile(row[3], row[4]), self.tile(row[5], row[6])
        after = self.tile(row[7], row[8]), self.tile(row[9], row[10])
        return Move(before, after, row[2]), (row[0], row[1])

    def _read_trace(self) -> None:
        recorder = self._recorder
        rows, recorder.trace_length = self._state.trace[: recorder.trace_length].tolist(), 0
        tiles: list[Tile] = []
        for kind, square, detail, distinct, duplicates in rows:
            if kind == TILE_ROW:
                tiles.append(self.tile(square, detail))
                continue
            if kind == Kind.HANDOVER:
                # The tile with both squares in it never shows.
                tiles = [tile for tile in tiles if len(tile.squares) <= self.size]
            elif kind == Kind.GENERATION:  # in no order of their own
                tiles.sort()
            at = None if square == NO_SQUARE else self.layout.square(square)
            self.events.append(
                Event(KIND_NAMES[kind], detail, tuple(tiles), at, distinct, duplicates)
            )
            tiles = []


@lru_cache(maxsize=1 << 14)
def _tile(anchor: int, orientation: int, layout: Layout, size: int) -> Tile:
    (top, left), squares = layout.square(anchor), all_orientations(size + 1)[orientation]
    left -= squares[0][1]
    places = [(top + row, left + col) for row, col in squares]
    on_board = layout.surface.folded(places) if layout.surface.joins_cols else tuple(places)
    return Tile(on_board, _shape_names(size).get(orientation))


@cache
def _shape_names(size: int) -> dict[int, str]:
    names, numbers = list(shapes(size)), shape_by_orientation(size).tolist()
    return {each: names[shape] for each, shape in enumerate(numbers) if shape != NO_SHAPE}
