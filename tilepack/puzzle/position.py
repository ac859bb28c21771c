"""A board as exact search reads it, with the pieces that are still to go on it."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from automata.model.kit import Kit
from automata.model.regions import check_formable
from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.limits import DEFAULT_SIZE, LARGE_SIZES, SIZES
from automata.tables.shapes import Squares
from automata.text.reading import Board, read_board
from tilepack.puzzle.numbering import Puzzle, check_flat
from tilepack.puzzle.packing import LARGEST_WITH_OWN_COLOURS, Packing


class Position:
    """`given` is the board as it was read, and `board` the same with room for the pieces.

    `check` may refuse it. With `letters`, packings show the marks of the files of pieces.
    """

    def __init__(
        self,
        board: Board,
        kit: Kit,
        check: Callable[[Tiling], object],
        size: int | None = None,
        squares: str | None = None,
        letters: bool = False,
    ) -> None:
        def check_all(tiling: Tiling) -> None:
            check_flat(tiling)
            if tiling.loose == 0 and not kit.is_placed_on(tiling):  # a slip in drawing a tiling?
                check_formable(tiling)
            check(tiling)

        self._letters = kit.letters if letters else {}
        if letters and not any(self._letters.values()):
            raise InputError("--letters needs a file of pieces that are drawn with letters.")
        largest = min(max(kit.largest, SIZES[0]), LARGE_SIZES[-1])
        # A kit's large pieces are no set of shapes, and do not take on their names and colours.
        usual = min(largest, LARGEST_WITH_OWN_COLOURS) if kit.largest_is_drawn else largest
        if size or isinstance(board, Tiling):
            self.given = read_board(board, size, squares=squares, check=check_all, large=True)
        else:
            self.given = _read_with_room(board, usual, largest, squares, check_all)
        self.free = self.given.size_grid == 1
        self.board = Tiling(self.given.grid, max(size or 0, usual, int(self.given.size_grid.max())))

    def packing(self, pieces: Iterable[Squares]) -> Packing:
        return Packing(self.board, tuple(sorted(pieces)), self._letters)

    def packing_of(self, puzzle: Puzzle, placements: Iterable[int]) -> Packing:
        """Zeros and gaps among the placements are left out."""
        pieces = (each for each in placements if each and not puzzle.is_gap(each))
        return self.packing(map(puzzle.squares_of, pieces))


def _read_with_room(
    board: Board, usual: int, largest: int, squares: str | None, check: Callable[[Tiling], None]
) -> Tiling:
    """Tiles of a kit's largest size are allowed for only if need be, or if there is one try."""
    if usual < largest and board != "-":
        with suppress(InputError):
            return read_board(board, usual, squares=squares, check=check, large=True)
    return read_board(board, max(largest, DEFAULT_SIZE), squares=squares, check=check, large=True)
