"""The solver at work on a game's board, at a pace that the eye can follow."""

from collections.abc import Callable
from functools import partial

from automata.jit.randomness import Random
from automata.support.seeds import MAX_SEED
from edgematch.edges.backtracker import PORTION
from edgematch.edges.board import Board
from edgematch.edges.solving import Solver
from viewer.edges.game import Game
from viewer.shell.background import BackgroundThread

SPEEDS = 1, 3, 10, 30, 100, 1000, 100_000, None
"""Placements a second; `None` is flat out."""

_FLAT_OUT = 20 * PORTION


class Watcher:
    """Each stretch of solving is one step to undo. Paused, it goes on if the board is unchanged."""

    def __init__(self, game: Game, seed: int, announce: Callable[[str], object]) -> None:
        self.gear = SPEEDS.index(30)
        self.is_running = False
        self.nodes = 0
        self._game, self._random, self._announce = game, Random.seeded(seed), announce
        self._worker = BackgroundThread()
        self._solver: Solver | None = None
        self._shown: Board | None = None
        self._has_recorded = False
        self._due = 0.0

    def start(self) -> None:
        if self._solver is None or self._game.board is not self._shown:
            self._solver = Solver(self._game.board, self._random.randrange(MAX_SEED))
            self._shown, self.nodes = self._game.board, 0
        self.is_running, self._has_recorded, self._due = True, False, 1

    def pause(self) -> None:
        self.is_running = False

    def update(self, seconds: float) -> bool:
        """Returns whether there is anything new to see."""
        if self.is_running and self._solver:
            speed = SPEEDS[self.gear]
            self._due = min(self._due + speed * seconds, 1 + speed / 4) if speed else _FLAT_OUT
            if self._due >= 1 and not self._worker.busy:
                placements, self._due = divmod(self._due, 1)
                work = partial(_position_after, self._solver, int(placements))
                self._worker.submit(work, partial(self._show, self._solver))
        was_busy = self._worker.busy
        self._worker.collect()
        return self.is_running or was_busy

    def close(self) -> None:
        self._worker.close()

    def _show(self, solver: Solver, position: Board) -> None:
        if not self.is_running or solver is not self._solver:
            return  # the player has taken over since this was asked for
        if self._has_recorded:
            self._game.board = position
        elif position != self._game.board:
            self._game.change(position)
            self._has_recorded = True
        self._shown, self.nodes = self._game.board, solver.nodes
        if solver.finished:
            self.is_running, self._solver = False, None
            self._announce(_ending(solver))


def _position_after(solver: Solver, placements: int) -> Board:
    stop_at = solver.nodes + placements
    while not solver.finished and solver.nodes < stop_at:
        solver.advance(stop_at - solver.nodes)
    return solver.position()


def _ending(solver: Solver) -> str:
    if solver.solution:
        return f"Solved in {solver.nodes:,} placements."
    return f"There is no solution from here: {solver.obstacle or 'take some pieces back'}."
