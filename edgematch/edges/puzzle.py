"""An Eternity II style puzzle, as Python users see it."""

import copy
from collections.abc import Callable
from numbers import Integral
from typing import NamedTuple

from automata.support.checks import checked_seed
from automata.support.errors import InputError, StrategyError
from automata.support.files import StrPath, write_text
from edgematch.edges.backtracker import obstacle
from edgematch.edges.best_score import HighScoreSearch
from edgematch.edges.board import Board, Placement, Score, placement_problem, square_name
from edgematch.edges.estimate import Estimate, estimate
from edgematch.edges.formats import write_et2, write_pieces
from edgematch.edges.generator import generate
from edgematch.edges.opening import PieceSource, open_position, open_set
from edgematch.edges.paths import GivenPath, Slips, allowances
from edgematch.edges.picture import draw_board
from edgematch.edges.pieces import Piece, Remapped, remap_colours
from edgematch.edges.saving import save_board
from edgematch.edges.solutions import Solver
from edgematch.searching import Solved


class HighScore(NamedTuple):
    """`matches` is `None` if no full board was found."""

    matches: int | None
    nodes: int


class Puzzle:
    """A set of pieces and a board. `pieces` is a set's name, a file or a list of four colours each.

    `board` is a size such as `6x12`. `starter` and `hints` are the given pieces of `eternity2`.
    """

    def __init__(
        self,
        pieces: PieceSource,
        board: str | None = None,
        *,
        starter: bool = True,
        hints: bool = False,
    ) -> None:
        self._start = self._board = open_set(pieces, board, starter, hints)

    @classmethod
    def generate(
        cls,
        board: str,
        *,
        frame_colors: int | None = None,
        inner_colors: int | None = None,
        seed: int | None = None,
    ) -> "Puzzle":
        """A new puzzle with its solution on the board. `reset` takes that off."""
        solved = generate(board, frame_colors, inner_colors, checked_seed(seed))
        puzzle = cls(solved.pieces, solved.size)
        puzzle._board = solved
        return puzzle

    @property
    def rows(self) -> int:
        return self._board.rows

    @property
    def cols(self) -> int:
        return self._board.cols

    @property
    def pieces(self) -> dict[int, Piece]:
        """By number, from 1: the colours at the bottom, left, top and right."""
        return dict(enumerate(self._board.pieces, 1))

    @property
    def squares(self) -> list[str]:
        """Their names, in reading order."""
        return list(map(square_name, self._board.squares))

    def __getitem__(self, square: str) -> Placement | None:
        return self._board.placed.get(self._board.square_named(square))

    def __setitem__(self, square: str, placement: tuple[int, int] | None) -> None:
        """Put a piece on a square with a rotation, whether it fits or not. `None` clears it."""
        at = self._board.square_named(square)
        board = self._board.without(at)
        if placement is not None:
            board = board.with_placed({**board.placed, at: _checked(board, square, placement)})
        self._board = board

    def fits(self, square: str, placement: tuple[int, int]) -> bool:
        """Whether a loose piece would suit the rim and match all its neighbours on this square."""
        at = self._board.square_named(square)
        return self._board.fits(at, _checked(self._board.without(at), square, placement))

    def load(self, path: StrPath) -> None:
        """Take the position from an `.et2` file. The starter and the hints stay."""
        self._board = open_position(path, self._start)

    def save(self, path: StrPath) -> None:
        """Save the board as `.et2`, `.svg` or `.png`."""
        save_board(self._board, path)

    def save_pieces(self, path: StrPath) -> None:
        write_text(path, write_pieces(self._board))

    def reset(self) -> None:
        """Take off every piece but the starter and the hints."""
        self._board = self._start

    def score(self) -> Score:
        return self._board.score()

    def symmetry_factor(self) -> int:
        """The ways to swap and turn the loose pieces, and an empty board, that change nothing."""
        return self._board.symmetry_factor()

    def remap_colors(self) -> Remapped:
        """The pieces with their colours renumbered for lookup tables. The puzzle keeps its own."""
        return remap_colours(self._board.pieces)

    def estimate(self, path: GivenPath = "rowscan", slips: Slips = ()) -> Estimate:
        """How many solutions to expect, and how many placements a full search would make."""
        return estimate(self._board, path, slips)

    def solve(
        self,
        solver: Callable[["Puzzle"], object] | None = None,
        *,
        count: bool = False,
        path: GivenPath | None = None,
        slips: Slips = (),
        time: float | None = None,
        seed: int | None = None,
    ) -> Solved:
        """Fill the empty squares with the first solution found, and with `count` count them all.

        One's own `solver` is called with a copy of the puzzle, to place pieces on.
        """
        if solver is not None:
            if count or path is not None or time is not None or seed is not None:
                raise InputError("One's own solver takes no count, path, time or seed.")
            return self._solve_with(solver, allowances(self._board, slips)[-1])
        search = Solver(self._board, checked_seed(seed), count=count, path=path, slips=slips)
        self._board = search.run(time).solution or self._board
        return Solved(search.solutions, search.nodes, search.finished)

    def best(
        self,
        target: int | None = None,
        *,
        time: float | None = None,
        jobs: int | None = None,
        seed: int | None = None,
    ) -> HighScore:
        """Fill the empty squares for a high score. Each record goes on the board as it is found."""

        def keep(board: Board) -> None:
            self._board = board

        search = HighScoreSearch(self._board, checked_seed(seed), target, jobs, keep).run(time)
        return HighScore(search.matches, search.nodes)

    def _solve_with(self, solver: Callable[["Puzzle"], object], allowance: int) -> Solved:
        trial = copy.copy(self)
        solver(trial)
        board = trial._board
        for square, placement in self._board.placed.items():
            if board.placed.get(square) != placement:
                raise StrategyError(f"The solver moved the piece on {square_name(square)}.")
        self._board = board
        is_solved = board.is_full and obstacle(board, allowance) is None
        return Solved(int(is_solved), 0, is_solved)

    def __str__(self) -> str:
        return write_et2(self._board).rstrip("\n")

    def __repr__(self) -> str:
        board = self._board
        return f"<edges.Puzzle {board.size}, {len(board.placed)} of {len(board.pieces)} placed>"

    def _repr_svg_(self) -> str:
        return draw_board(self._board).svg()


def _checked(board: Board, square: str, given: tuple[int, int]) -> Placement:
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    if not is_pair or not all(isinstance(number, Integral) for number in given):
        raise InputError(f"A square takes (piece, rotation) or None, not {given!r}.")
    placement = Placement(*map(int, given))
    if problem := placement_problem(board, placement):
        raise InputError(f"Cannot put {placement} on {square}: {problem}.")
    return placement
