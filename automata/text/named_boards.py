"""The boards that ship with Pentomata. `--help` lists them, so this file imports nothing heavy."""

import os
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from automata.tables.limits import DEFAULT_SIZE


class NamedBoard(NamedTuple):
    title: str
    rows: int
    cols: int
    holes: Collection[tuple[int, int]] = ()
    size: int = DEFAULT_SIZE
    """The board holds each shape of this size once."""
    strategy: str | None = None
    """What solves it, if the default strategy does not."""

    def line(self) -> str:
        """The picture in one line."""
        return "/".join(
            "".join(".#"[(row, col) in self.holes] for col in range(self.cols))
            for row in range(self.rows)
        )


def _crossings(rows: Collection[int], cols: Collection[int]) -> frozenset[tuple[int, int]]:
    return frozenset(product(rows, cols))


# They lie as they do so that the colours of a chessboard come out right.
_SIX_HOLES = _crossings((15, 35), (14, 43)) | {(15, 28), (35, 29)}

NAMED_BOARDS = {
    "pentominoes": NamedBoard("12 pentominoes", 6, 10),
    "8x8-centre": NamedBoard("8x8 with a hole", 8, 8, _crossings((3, 4), (3, 4))),
    "8x8-corners": NamedBoard("8x8 without corners", 8, 8, _crossings((0, 7), (0, 7))),
    "8x8-holes": NamedBoard("8x8 with four holes", 8, 8, _crossings((1, 6), (1, 6))),
    "7x9-slot": NamedBoard("7x9 with a slot", 7, 9, _crossings([3], (3, 4, 5))),
    "hexominoes": NamedBoard(
        "35 hexominoes", 15, 15, _crossings((6, 7, 8), range(5, 10)), 6, "balance"
    ),
    "heptominoes": NamedBoard(
        "108 heptominoes", 19, 40, _crossings([9], (5, 15, 24, 34)), 7, "balance"
    ),
    "octominoes": NamedBoard("369 octominoes", 51, 58, _SIX_HOLES, 8, "balance"),
}

LARGE_BOARDS = {
    "nonominoes": NamedBoard("1,285 nonominoes", 101, 115, size=9),
    "decominoes": NamedBoard("4,655 decominoes", 199, 235, size=10),
    "undecominoes": NamedBoard("17,073 undecominoes", 408, 463, size=11),
    "dodecominoes": NamedBoard("63,600 dodecominoes", 822, 935, size=12),
}
"""For `solve` alone. The pieces' holes, and up to 20 more squares, are gaps wherever they fall."""

# Tetrominoes have no proper tiling of 6x10, and ten hexominoes are seldom duplicates.
_DEFAULT_BOARDS = {4: "5x8", 6: "10x12", 7: "heptominoes", 8: "octominoes"}


def default_board(size: int | None) -> str:
    """A size such as 6x10, or a key of `NAMED_BOARDS`."""
    return _DEFAULT_BOARDS.get(size or DEFAULT_SIZE, "6x10")


def named_board(board: object, size: int | None = None) -> NamedBoard | None:
    """The shipped board that an argument stands for. `None` is the default board for `size`."""
    if board is None:
        return NAMED_BOARDS.get(default_board(size))
    # A folder of that name is no board, and is just where a user would put a batch.
    if not isinstance(board, str) or os.path.isfile(board):  # noqa: PTH113
        return None
    return (NAMED_BOARDS | LARGE_BOARDS).get(board.strip().lower())


def strategy_for(board: object, size: int | None = None) -> str | None:
    """The strategy that a board argument brings with it, if any."""
    named = named_board(board, size)
    return named.strategy if named else None


def name_of_line(line: str, size: int) -> str | None:
    """The name of the shipped board that a picture in one line shows."""
    fitting = (name for name, board in NAMED_BOARDS.items() if board.size == size)
    return next((name for name in fitting if NAMED_BOARDS[name].line() == line), None)
