"""Changes by hand. Each asks the rules for a change to a position, and reports what they did."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from automata.automaton import Automaton
from automata.model.events import Event
from automata.model.moves import Move
from automata.model.position import Position, squares_under
from automata.model.rules import Rules
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.errors import InputError
from automata.support.words import count_of
from automata.tables.shapes import Square, Squares, neighbours
from strategies.base import Strategy
from strategies.running.run import Run
from viewer.story.captions import Caption
from viewer.story.chapters import Edit, Stretch
from viewer.story.scene import position_of
from viewer.story.timeline import UNSEEN_EVENTS, Scout

_MOST_EVENTS_TO_SHOW = 4000


class _Hands(Strategy):
    """Never takes a step, and so can start from a board that is only half drawn."""

    needs_whole_tiles = False


def by_hand(start: Position, seed: int, rules: Rules, change: Callable[[Run], object]) -> Edit:
    """Make the change unseen first, since tracing a long one would take many seconds."""
    run = Run(start.tiling(), _Hands, seed, **_keywords(rules))
    snapshot = run.snapshot()
    change(run)
    end = position_of(run, start.roster)
    if run.changes > _MOST_EVENTS_TO_SHOW:
        caption = Caption("By hand", f"That took {run.changes:,} events, too many to show.")
        return _edit(start, caption, ("undo", end.tiles_under(end.grid != start.grid)))
    run.restore(snapshot)
    with run.recording() as events:
        change(run)
    return Edit(start.bare(), tuple(e for e in events if e.kind not in UNSEEN_EVENTS), end.bare())


def changing(start: Position, kind: str, where: NDArray[np.bool_]) -> Edit:
    """Let the tiles under a mask dissolve, freeze or thaw."""
    tiles = _loose(squares_under(where)) if kind == "dissolve" else start.tiles_under(where)
    return _edit(start, None, (kind, tiles))


def check_rules(board: Tiling, rules: Rules) -> None:
    Run(board, _Hands, 0, **_keywords(rules))


def formation(start: Tiling, seed: int, rules: Rules) -> tuple[Stretch, Tiling]:
    """With the tiling that it ends in. It can be of any length, so it is kept as a run."""
    new_run = partial(Run, start, "form", seed, **_keywords(rules))
    scout = Scout(new_run())
    scout.explore(math.inf)
    if not scout.run.tiling.complete:
        raise InputError("These squares did not form. Thaw or dissolve a tile beside them.")
    return Stretch(new_run, scout.reach, tuple(scout.samples), by_hand=True), scout.run.tiling


def placing(start: Position, squares: Collection[Square], lifted: Tile | None = None) -> Edit:
    """Lay down a piece, take one off, or both. An unfinished tile in the way falls apart."""
    steps: list[tuple[str, Sequence[Tile]]] = []
    if lifted:
        if start.frozen_grid[lifted.squares[0]]:
            raise InputError("A frozen tile stays where it is.")
        if not (start.has(lifted.squares[0]) and start.tile_at(*lifted.squares[0]) == lifted):
            raise InputError("That piece is no longer there.")
        steps.append(("remove", _loose(lifted.squares)))
        caption = Caption("Take off", f"{lifted.shape} is off the board again.")
    if squares:
        ground = start.overlaid(steps[0][1]) if steps else start
        if not ground.fits(squares):
            raise InputError("A piece must lie on the board, and on no other piece.")
        piece = start.tile_on(squares)
        covered = piece.squares
        broken = {each for square in covered for each in ground.tile_at(*square).squares}
        steps.append(("place", [piece, *_loose(broken.difference(covered))]))
        left = ground.overlaid(steps[-1][1]).pieces_to_go
        words = f"{piece.shape} is in place, with {count_of(left, 'piece')} to go."
        caption = Caption("Place", words)
        if not piece.shape:
            caption = Caption("Join", f"A tile of {len(covered)} squares, which is not yet full.")
    return _edit(start, caption, *steps)


def moves_of(position: Position, tile: Tile | None, rules: Rules) -> list[Move]:
    """The moves that a tile is part of, or else all, with the best first."""
    if tile:
        moves = _moves_around(position, tile, rules)
    else:
        moves = Automaton(position.tiling(), 0, rules).moves()
    return sorted(moves, key=lambda move: -move.gain)


def _moves_around(position: Position, tile: Tile, rules: Rules) -> list[Move]:
    """Only the tile's surroundings are looked at, so that a large board costs no more."""
    size, squares = position.size, position.squares_around(tile.squares[0])
    top, left = (min(axis) - size for axis in zip(*squares, strict=True))
    nearby = {
        position.squares_around(beside)
        for square in squares
        for beside in neighbours(square)
        if position.has(position.on_board(beside))
    }
    labels = np.full((3 * size, 3 * size), OUTSIDE)
    for label, each in enumerate(sorted(nearby)):
        if len(each) == size and not position.frozen_grid[position.on_board(each[0])]:
            labels[tuple(np.transpose(_shifted(each, -top, -left)))] = label
    moves = []
    for move in Automaton(Tiling(labels, size), 0, replace(rules, wrap="none")).moves():
        shifted = (_shifted(each.squares, top, left) for each in (*move.before, *move.after))
        one, other, first, second = map(position.tile_on, shifted)
        if tile in (one, other):
            gain = position.duplicates - position.overlaid((first, second)).duplicates
            moves.append(Move((one, other), (first, second), gain))
    return moves


def _keywords(rules: Rules) -> dict[str, Any]:
    return {each.name: getattr(rules, each.name) for each in fields(Rules)}


def _loose(squares: Iterable[Square]) -> list[Tile]:
    return [Tile((square,)) for square in sorted(squares)]


def _edit(start: Position, caption: Caption | None, *steps: tuple[str, Sequence[Tile]]) -> Edit:
    """An edit from the kind and the tiles of each of its events."""
    end, events = start, []
    for kind, tiles in steps:
        events.append(Event(kind, 0, tuple(tiles), None, end.distinct, end.duplicates))
        end = end.after(events[-1])
    return Edit(start.bare(), tuple(events), end.bare(), caption)


def _shifted(squares: Squares, down: int, right: int) -> Squares:
    return tuple((row + down, col + right) for row, col in squares)
