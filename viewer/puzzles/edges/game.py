"""What a player can do with the pieces. It needs no window."""

from automata.support.errors import InputError
from automata.support.files import StrPath
from edgematch.edges.board import Board, Placement, square_name
from edgematch.edges.opening import open_position
from edgematch.grid import Square
from viewer.puzzles.game import Deal, Game


class EdgesGame(Game[Board]):
    def __init__(self, deal: Deal[Board]) -> None:
        super().__init__(deal)
        self._loose_rotations: dict[int, int] = {}

    @property
    def is_solved(self) -> bool:
        board = self.board
        return board.is_full and board.score().matches == board.joins and not board.misplaced()

    def square_of(self, piece: int) -> Square | None:
        return next((at for at, each in self.board.placed.items() if each.piece == piece), None)

    def loose(self, piece: int) -> Placement:
        """As it lies beside the board."""
        return Placement(piece, self._loose_rotations.get(piece, 0))

    def check_movable(self, square: Square | None) -> None:
        if square is not None and square in self.start.placed:
            raise InputError(f"The piece on {square_name(square)} is given, and stays as it is.")

    def fitting(self, piece: Placement, square: Square) -> Placement | None:
        """The piece turned as little as it takes to fit the square, if any turn does."""
        origin = self.square_of(piece.piece)
        board = self.board if origin is None else self.board.without(origin)
        turnings = (piece.turned(turns) for turns in (0, 1, -1, 2))
        return next((turned for turned in turnings if board.fits(square, turned)), None)

    def move(self, piece: Placement, target: Square | None) -> None:
        placed = self._moved(self.board.placed, piece, self.square_of(piece.piece), target)
        if lifted := self.board.placed.get(target) if target else piece:
            self._loose_rotations[lifted.piece] = lifted.rotation
        self.change(self.board.with_placed(placed))

    def load(self, path: StrPath) -> None:
        self.change(open_position(path, self.start))
