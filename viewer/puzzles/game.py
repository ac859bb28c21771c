"""A puzzle in play, with undo. It needs no window."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from edgematch.grid import Square
from viewer.shell.undo import UndoHistory

Board = TypeVar("Board")
Piece = TypeVar("Piece")


@dataclass(eq=False)
class Deal(Generic[Board]):
    """One puzzle, and how far the player has got. What `start` has on its board never moves."""

    name: str
    start: Board
    board: Board


class Game(ABC, Generic[Board]):
    """Undo also leads back from a new puzzle to the one before."""

    def __init__(self, deal: Deal[Board]) -> None:
        self.deal = deal
        self.history = UndoHistory[tuple[Deal[Board], Board]]()

    @property
    def start(self) -> Board:
        return self.deal.start

    @property
    def board(self) -> Board:
        return self.deal.board

    @property
    @abstractmethod
    def is_solved(self) -> bool: ...

    @abstractmethod
    def check_movable(self, square: Square | None) -> None: ...

    def _moved(
        self,
        placed: Mapping[Square, Piece],
        piece: Piece,
        origin: Square | None,
        target: Square | None,
    ) -> dict[Square, Piece]:
        """`None` stands for the tray. A piece that is in the way changes places."""
        self.check_movable(origin)
        self.check_movable(target)
        moved = {at: each for at, each in placed.items() if at != origin}
        if origin and target in moved:
            moved[origin] = moved[target]
        return moved | {target: piece} if target else moved

    def begin(self, deal: Deal[Board]) -> None:
        self.history.record((self.deal, self.board))
        self.deal = deal

    def change(self, board: Board) -> None:
        if board != self.board:
            self.history.record((self.deal, self.board))
            self.deal.board = board

    def reset(self) -> None:
        self.change(self.start)

    def undo(self) -> None:
        self._return_to(*self.history.undo((self.deal, self.board)))

    def redo(self) -> None:
        self._return_to(*self.history.redo((self.deal, self.board)))

    def _return_to(self, deal: Deal[Board], board: Board) -> None:
        self.deal, deal.board = deal, board
