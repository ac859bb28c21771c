"""What a step in Python has changed so far, so that all of it can be undone."""

from automata.engine import Engine
from automata.jit.records import Array, raw_bytes
from automata.model.moves import Move
from automata.model.tiling import Tiling


class PythonStep:
    """Moves are only listed, so that a step made of them costs the same on any board."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._moves: list[Move] = []
        self._cells_after_moves: Array | None = None

    def before_change(self, move: Move | None) -> None:
        if self._cells_after_moves is not None:
            return
        if move is None:
            self._cells_after_moves = raw_bytes(self._engine.state.cells).copy()
        else:
            self._moves.append(move)

    def start(self) -> Tiling:
        """The position in which the step began."""
        cells = self._cells_after_moves
        tiling = self._engine.tiling if cells is None else self._engine.tiling_in(cells)
        for move in reversed(self._moves):
            tiling = tiling.with_tiles(move.before)
        return tiling
