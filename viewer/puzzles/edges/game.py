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
        """To a square, or for `None` off the board. A piece that is in the way changes places."""
        origin = self.square_of(piece.piece)
        self.check_movable(origin)
        self.check_movable(target)
        placed = {at: each for at, each in self.board.placed.items() if at != origin}
        lifted: Placement | None = piece
        if target is not None:
            lifted, placed[target] = placed.get(target), piece
            if lifted and origin is not None:
                placed[origin] = lifted
                lifted = None
        if lifted:
            self._loose_rotations[lifted.piece] = lifted.rotation
        self.change(self.board.with_placed(placed))

    def turn(self, piece: Placement, turns: int) -> None:
        self.move(piece.turned(turns), self.square_of(piece.piece))

    def load(self, path: StrPath) -> None:
        self.change(open_position(path, self.start))
