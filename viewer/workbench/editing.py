"""Changes by hand. Each asks the rules for a change to a position, and reports what they did."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import fields
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from automata.automaton import Automaton
from automata.model.events import Event
from automata.model.moves import Move
from automata.model.regions import check_formable
from automata.model.rules import Rules
from automata.model.tiling import MAX_SQUARES, OUTSIDE, Tile, Tiling
from automata.support.errors import InputError
from automata.tables.limits import SIZES
from automata.tables.shapes import Square, neighbours
from automata.text.reading import Board, read_board
from strategies.base import Strategy
from strategies.running.run import Run
from viewer.workbench.position import Position

_MOST_EVENTS_TO_SHOW = 4000


class Edit(NamedTuple):
    """The position after a change, and the events that lead there, unless they are too many."""

    tiling: Tiling
    events: list[Event]


class _Hands(Strategy):
    """Never takes a step, and so can start from a board that is only half drawn."""

    needs_whole_tiles = False


def by_hand(tiling: Tiling, seed: int, rules: Rules, change: Callable[[Run], object]) -> Edit:
    """Make the change unseen first, since tracing a long formation would take many seconds."""
    run = Run(
        tiling, _Hands, seed, **{each.name: getattr(rules, each.name) for each in fields(Rules)}
    )
    start = run.snapshot()
    change(run)
    if run.changes > _MOST_EVENTS_TO_SHOW:
        return Edit(run.tiling, [])
    run.restore(start)
    with run.recording() as events:
        change(run)
    return Edit(run.tiling, events)


def form(run: Run) -> None:
    if not run.form():
        raise InputError("These squares did not form. Thaw or dissolve a tile beside them.")


def moves_of(position: Position, tile: Tile, rules: Rules) -> list[Move]:
    """The moves that a tile is part of. Only its surroundings are looked at."""
    size = position.size
    top, left = (min(axis) - size for axis in zip(*tile.squares, strict=True))
    nearby = {
        position.tile_at(*beside)
        for square in tile.squares
        for beside in neighbours(square)
        if position.has(beside)
    }
    labels = np.full((3 * size, 3 * size), OUTSIDE)
    for label, each in enumerate(sorted(nearby)):
        if each.shape and not position.frozen_grid[each.squares[0]]:
            labels[tuple(np.transpose(_shifted(each, -top, -left).squares))] = label
    moves = []
    for move in Automaton(Tiling(labels, size), 0, rules).moves():
        one, other, first, second = (_shifted(t, top, left) for t in (*move.before, *move.after))
        if tile in (one, other):
            gain = position.duplicates - position.overlaid((first, second)).duplicates
            moves.append(Move((one, other), (first, second), gain))
    return sorted(moves, key=lambda move: -move.gain)


def with_squares(tiling: Tiling, squares: Collection[Square], present: bool) -> Tiling:
    """Add squares, even beyond the board's edges, or erase them and dissolve their tiles."""
    places = np.array(list(squares))
    before = np.maximum(-places.min(axis=0), 0)
    after = np.maximum(places.max(axis=0) + 1 - tiling.grid.shape, 0)
    padding = np.transpose([before, after])
    labels = np.pad(tiling.grid, padding, constant_values=OUTSIDE)
    touched = np.zeros(labels.shape, bool)
    touched[tuple((places + before).T)] = True
    padded = Tiling(labels, tiling.size, np.pad(tiling.frozen_grid, padding))
    if present:
        unused = labels.size + np.arange(labels.size).reshape(labels.shape)
        labels = np.where(touched & (labels == OUTSIDE), unused, padded.grid)
    else:
        padded = padded.with_loose(touched)
        labels = np.where(touched, OUTSIDE, padded.grid)
    return _trimmed(labels, tiling.size, padded.frozen_grid)


def with_size(board: Tiling, size: int) -> Tiling:
    """The empty board for another size of tile, or that size's usual board if this will not do."""
    empty = Tiling.empty(board.grid != OUTSIDE, size)
    usual = read_board(None, board.size)
    if empty.loose != usual.loose or empty.grid.shape != usual.grid.shape:
        with suppress(InputError):
            check_formable(empty)
            return empty
    return read_board(None, size)


def opened(source: Board, size: int) -> Tiling:
    """A board as commands read it. A complete tiling brings its own size of tile."""
    if source == "-":
        raise InputError("The window cannot read standard input: give a size or a file.")
    with suppress(InputError):
        tiling = read_board(source, size)
        if tiling.distinct or tiling.loose == tiling.squares:
            return tiling
    for other in SIZES:
        with suppress(InputError):
            if (tiling := read_board(source, other)).complete:
                return tiling
    return read_board(source, size)


def _trimmed(labels: NDArray[np.int32], size: int, frozen: NDArray[np.bool_]) -> Tiling:
    rows, cols = np.nonzero(labels != OUTSIDE)
    if len(rows) == 0:
        raise InputError("A board needs at least one square.")
    box = slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1)
    if labels[box].size > MAX_SQUARES:
        raise InputError(f"A board can have at most {MAX_SQUARES:,} squares.")
    return Tiling(labels[box], size, frozen[box])


def _shifted(tile: Tile, down: int, right: int) -> Tile:
    return Tile(tuple((row + down, col + right) for row, col in tile.squares), tile.shape)
