"""A Pipes puzzle, as Python users see it."""

import os
from collections.abc import Container
from pathlib import Path

from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import StrPath, check_writable, write_text
from edgematch.drawing import PICTURE_SUFFIXES
from edgematch.grid import Square
from edgematch.lines import read_source
from edgematch.pipes.board import Board
from edgematch.pipes.generator import generate
from edgematch.pipes.picture import draw_board
from edgematch.pipes.solvers import Solver
from edgematch.pipes.text import read_puzzle, write_puzzle
from edgematch.searching import Solved

BOARD_SUFFIXES = (".txt", *PICTURE_SUFFIXES)


def save_board(board: Board, clues: Container[Square], path: StrPath) -> None:
    check_writable(path, *BOARD_SUFFIXES)
    if Path(path).suffix.lower() == ".txt":
        write_text(path, write_puzzle(board))
    else:
        draw_board(board, clues).save(path)


class Puzzle:
    """A grid with its clues and loose tiles, from a file or from text of several lines."""

    def __init__(self, source: StrPath) -> None:
        if not isinstance(source, str | os.PathLike):
            raise InputError(f"A Pipes puzzle is a file or its text, not {source!r}.")
        if isinstance(source, str) and "\n" in source:
            self._start = self._board = read_puzzle(source, "the text")
        else:
            self._start = self._board = read_puzzle(*read_source(source))

    @classmethod
    def generate(
        cls, board: str, clues: float = 30, *, unique: bool = False, seed: int | None = None
    ) -> "Puzzle":
        """`clues` is a percentage. `unique` adds more of them until one solution is left."""
        return cls(write_puzzle(generate(board, clues, unique, checked_seed(seed))))

    @property
    def grid(self) -> list[str]:
        """The rows, with `▒` for a blank."""
        return self._board.lines()

    @property
    def loose(self) -> str:
        return self._board.loose_marks()

    def solve(
        self, method: str = "smart", *, count: bool = False, time: float | None = None
    ) -> Solved:
        """Solve from the clues, and put the first solution on the grid. `count` counts them all."""
        search = Solver(self._start, method, count=count).run(time)
        self._board = search.found[0] if search.found else self._start
        return Solved(search.solutions, search.nodes, search.finished)

    def reset(self) -> None:
        """Lift every tile but the clues."""
        self._board = self._start

    def save(self, path: StrPath) -> None:
        """Save as `.txt`, `.svg` or `.png`."""
        save_board(self._board, self._start.placed, path)

    def __str__(self) -> str:
        return write_puzzle(self._board).rstrip("\n")

    def __repr__(self) -> str:
        return f"<pipes.Puzzle {self._board.rows}x{self._board.cols}, {len(self.loose)} loose>"

    def _repr_svg_(self) -> str:
        return draw_board(self._board, self._start.placed).svg()
