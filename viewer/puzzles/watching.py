"""A solver at work on a game's board, at a pace that the eye can follow."""

import time
from collections.abc import Callable
from functools import partial
from typing import Generic, Protocol, TypeVar

from viewer.puzzles.game import Board, Game
from viewer.shell.worker import Worker
from viewer.story import pacing

_MOST_DUE, _PORTION = 2**60, 50_000
_SECONDS_TO_A_PICTURE = 0.04

Shown = TypeVar("Shown", covariant=True)


class Solver(Protocol[Shown]):
    nodes: int
    solutions: int
    finished: bool
    obstacle: str | None

    def advance(self, placements: int) -> None: ...

    def position(self) -> Shown: ...


class Watcher(Generic[Board]):
    """Each stretch of solving is one step to undo. Paused, it goes on if the board is unchanged."""

    def __init__(
        self,
        game: Game[Board],
        new_solver: Callable[[Board], Solver[Board]],
        announce: Callable[[str], object],
    ) -> None:
        self.speed = 30.0
        """In placements a second."""
        self.is_running = False
        self.nodes = 0
        self._game, self._new_solver, self._announce = game, new_solver, announce
        self._worker = Worker()
        self._solver: Solver[Board] | None = None
        self._shown: Board | None = None
        self._has_recorded = False
        self._due = 0.0

    @property
    def story_rate(self) -> float:
        return pacing.WATCHING.rate(self.nodes, None)

    def start(self) -> None:
        if self._solver is None or self._game.board is not self._shown:
            self._solver = self._new_solver(self._game.board)
            self._shown, self.nodes = self._game.board, 0
        self.is_running, self._has_recorded, self._due = True, False, 1

    def pause(self) -> None:
        self.is_running = False
        self._worker.cancel()

    def forget(self) -> None:
        self.pause()
        self._solver, self.nodes = None, 0

    def update(self, seconds: float) -> bool:
        """Returns whether there is anything new to see."""
        was_active = self.is_running or self._worker.busy
        self._worker.keep_time(seconds, self._tick if self.is_running else None)
        return was_active

    def close(self) -> None:
        self._worker.close()

    def _tick(self, seconds: float) -> None:
        due = self._due + (self.speed or self.story_rate) * seconds
        placements, self._due = divmod(min(due, _MOST_DUE), 1)
        if placements and self._solver:
            work = partial(_position_after, self._solver, int(placements))
            self._worker.submit(work, partial(self._show, self._solver))

    def _show(self, solver: Solver[Board], position: Board) -> None:
        if self._has_recorded:
            self._game.deal.board = position
        elif position != self._game.board:
            self._game.change(position)
            self._has_recorded = True
        self._shown, self.nodes = self._game.board, solver.nodes
        if solver.finished:
            self.is_running, self._solver = False, None
            self._announce(_ending(solver))


def _position_after(solver: Solver[Board], placements: int) -> Board:
    stop_at, deadline = solver.nodes + placements, time.perf_counter() + _SECONDS_TO_A_PICTURE
    while not solver.finished and solver.nodes < stop_at:
        solver.advance(min(stop_at - solver.nodes, _PORTION))
        if time.perf_counter() > deadline:
            break
    return solver.position()


def _ending(solver: Solver[object]) -> str:
    if solver.solutions:
        return f"Solved in {solver.nodes:,} placements."
    return f"There is no solution from here: {solver.obstacle or 'take some pieces back'}."
