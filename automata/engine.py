"""The border between Python and the compiled rules: it calls kernels and reads what they did."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from automata.jit.records import Array, column, raw_bytes
from automata.model.events import KIND_NAMES, Event, Kind
from automata.model.moves import Move
from automata.model.rules import Rules
from automata.model.tiling import Tile, Tiling
from automata.rules import by_hand
from automata.rules.recording import NO_SQUARE, TILE_ROW
from automata.rules.state import CHANGING_FIELDS, new_state, tiling_of
from automata.tables.geometry import ROLES_PER_ORIENTATION
from automata.tables.orientations import all_orientations, orientation_numbers
from automata.tables.pair_table import build_pair_table
from automata.tables.shapes import Square, normalised

FUEL_PER_CALL = 1 << 18
"""Some milliseconds of work. Compiled code holds back Ctrl-C until it returns."""


class Engine:
    """Owns one state. Squares are numbers inside it and (row, column) outside."""

    def __init__(
        self, tiling: Tiling, rules: Rules, limit: int = 0, keep_going: bool = False
    ) -> None:
        self.state = new_state(tiling, limit, keep_going)
        self.status = self.state.status
        self.size, self.rules, self.width = tiling.size, rules, tiling.cols + 1
        self.events: deque[Event] = deque()
        self.tracing = False
        self._write_log: Callable[[Array], None] | None = None
        self._tiling: Tiling | None = tiling
        self._moves: dict[Move, tuple[int, int]] | None = None
        self._fuel = column(self.status, "fuel")
        self._changes = column(self.status, "changes")

    @property
    def tiling(self) -> Tiling:
        if self._tiling is None:
            self._tiling = tiling_of(self.state)
        return self._tiling

    def trace(self, on: bool) -> None:
        """Start or stop collecting `events`."""
        if on != self.tracing:
            self.state.recorder.tracing = self.tracing = on
            self.events.clear()

    def log(self, write: Callable[[Array], None] | None, every: int = 1) -> None:
        """Pass blocks of log rows to `write` from now on."""
        self._write_log, self.state.recorder.log_every = write, every if write else 0

    def call(self, kernel: Callable[..., Any], *arguments: object, fuel: int = 1) -> Any:
        """Run a kernel. While tracing it gets fuel for one event, which the trace can hold."""
        self._fuel[0] = 1 if self.tracing else fuel
        changes = self._changes[0]
        try:
            return kernel(self.state, *arguments)
        finally:  # Ctrl-C arrives as a kernel returns, and its work still counts
            if self._changes[0] != changes:
                self._tiling = self._moves = None
            if self.tracing:
                self._read_trace()
            if self._write_log:
                rows, self.state.recorder.log_length = self.state.recorder.log_length, 0
                self._write_log(self.state.log[:rows])

    def need_pair_table(self) -> None:
        """Build the table only on demand: for hexominoes it takes a second."""
        self.state = self.state._replace(table=build_pair_table(self.size, self.rules.moves))

    def moves(self) -> dict[Move, tuple[int, int]]:
        """Every move, in the order in which kernels choose, with its seam and cut."""
        if self._moves is None:
            self.need_pair_table()
            rows = np.empty((by_hand.count_moves(self.state), 7), np.int64)
            by_hand.list_moves(self.state, rows)
            cuts = np.asarray(self.state.table.cuts)[rows[:, 1]].tolist()
            self._moves = {}
            for row, (first, second, down, right, _) in zip(rows.tolist(), cuts, strict=True):
                seam, cut, gain, anchor = row[:4]
                before = self.tile(*row[3:5]), self.tile(*row[5:7])
                after = (
                    self.tile(anchor, first),
                    self.tile(anchor + down * self.width + right, second),
                )
                self._moves[Move(before, after, gain)] = seam, cut
        return self._moves

    def save(self) -> tuple[bytes, ...]:
        return tuple(raw_bytes(getattr(self.state, name)).tobytes() for name in CHANGING_FIELDS)

    def load(self, saved: tuple[bytes, ...]) -> None:
        for name, data in zip(CHANGING_FIELDS, saved, strict=True):
            raw_bytes(getattr(self.state, name))[:] = np.frombuffer(data, np.uint8)
        self._tiling = self._moves = None
        self.events.clear()

    def number(self, square: Square) -> int:
        return (square[0] + 1) * self.width + square[1]

    def tile(self, anchor: int, orientation: int) -> Tile:
        return _tile(anchor, orientation, self.width, self.size)

    def anchors(self, tiles: list[Tile]) -> Array:
        return np.array([self.number(tile.squares[0]) for tile in tiles], np.int64)

    def overwrite(self, tiles: list[Tile], kind: Kind) -> None:
        """Lay tiles that between them cover whole unfrozen tiles, as one event."""
        numbers = orientation_numbers(self.size)
        orientations = np.array([numbers[normalised(tile.squares)] for tile in tiles], np.int64)
        self.call(by_hand.overwrite, self.anchors(tiles), orientations, kind.value)

    def holds(self, tile: Tile) -> bool:
        """Whether this very tile is on the board."""
        anchor = self.number(tile.squares[0])
        if not 0 <= anchor < len(self.state.cells):
            return False
        orientation, index = divmod(
            int(column(self.state.cells, "role")[anchor]), ROLES_PER_ORIENTATION
        )
        return orientation > 0 and index == 0 and self.tile(anchor, orientation) == tile

    def _read_trace(self) -> None:
        recorder = self.state.recorder
        rows, recorder.trace_length = self.state.trace[: recorder.trace_length].tolist(), 0
        tiles: list[Tile] = []
        for kind, square, detail, distinct, duplicates in rows:
            if kind == TILE_ROW:
                tiles.append(self.tile(square, detail))
                continue
            if kind == Kind.HANDOVER:
                del tiles[0]  # the tile with both squares in it never shows
            at = None if square == NO_SQUARE else divmod(square - self.width, self.width)
            self.events.append(
                Event(KIND_NAMES[kind], detail, tuple(tiles), at, distinct, duplicates)
            )
            tiles = []


@lru_cache(maxsize=1 << 14)
def _tile(anchor: int, orientation: int, width: int, size: int) -> Tile:
    top, left = divmod(anchor - width, width)
    squares = all_orientations(size + 1)[orientation]
    return Tile.of(((top + row, left + col - squares[0][1]) for row, col in squares), size)
