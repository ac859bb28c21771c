"""The options of a run, and the start position that they describe."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, fields
from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from automata.model.shapes import DEFAULT_SIZE, parse_shapes, shapes
from automata.model.tiling import OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.text.writing import frozen_line
from strategies.registry import DEFAULT_LIMIT

STARTS = ("form", "uniform")

_MAX_LIMIT = 2**62


@dataclass(frozen=True)
class RunOptions:
    """With a board, a strategy and a seed, these fix a run. Each is a flag of the same name."""

    moves: str = "any"
    limit: int = DEFAULT_LIMIT
    keep_going: bool = False
    dissolve: tuple[str, ...] = ()
    freeze: tuple[str, ...] = ()
    start: str = "form"

    def __post_init__(self) -> None:
        if not isinstance(self.limit, Integral) or not 0 <= self.limit <= _MAX_LIMIT:
            raise InputError(f"The limit must be a whole number from 0 to 2^62, not {self.limit}.")
        object.__setattr__(self, "limit", int(self.limit))
        if self.start not in STARTS:
            raise InputError(f"The start must be {' or '.join(STARTS)}, not {self.start!r}.")

    def prepared(self, board: Tiling) -> Tiling:
        """The board with tiles dissolved and then frozen, as asked."""
        if self.dissolve:
            board = board.with_loose(_select(board, self.dissolve))
        if self.freeze:
            board = board.with_frozen(board.frozen_grid | _select(board, self.freeze))
        return board

    def flags(self) -> list[str]:
        """The command-line words for whatever differs from the defaults."""
        words = []
        for field in fields(self):
            flag, value = f"--{field.name.replace('_', '-')}", getattr(self, field.name)
            if value != field.default:
                for each in value if isinstance(value, tuple) else [value]:
                    words += [flag] if each is True else [flag, str(each)]
        return words


def as_tuple(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def replay_command(
    command: str, board: Tiling, strategy: str, seed: int, options: RunOptions
) -> str:
    """The `pentomata run` or `pentomata watch` line that repeats a run, needing no board file."""
    words = ["pentomata", command, board_name(board), "--strategy", strategy, "--seed", str(seed)]
    words += ["--size", str(board.size)] * (board.size != DEFAULT_SIZE)
    return shlex.join(words + options.flags())


def board_name(board: Tiling) -> str:
    """A board as an argument: `6x10` for an empty rectangle, or else its text in one line."""
    if board.loose == board.grid.size:
        return f"{board.rows}x{board.cols}"
    return " ".join([board.line(), *frozen_line(board)])


def _select(tiling: Tiling, selectors: Iterable[str]) -> NDArray[np.bool_]:
    return np.asarray(np.any([_select_one(tiling, str(each)) for each in selectors], axis=0))


def _select_one(tiling: Tiling, selector: str) -> NDArray[np.bool_]:
    if place := re.fullmatch(r"\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", selector):
        row, col = int(place[1]) - 1, int(place[2]) - 1
        if not (0 <= row < tiling.rows and 0 <= col < tiling.cols) or tiling.grid[row, col] < 0:
            raise InputError(f"The board has no square at {selector}; count ROW,COL from 1.")
        if tiling.size_grid[row, col] == 1:
            raise InputError(f"The square at {selector} is loose, so it names no tile.")
        return np.asarray(tiling.grid == tiling.grid[row, col])
    if selector == "all":
        return np.asarray(tiling.grid != OUTSIDE)
    if selector == "duplicates":
        names = list(tiling.duplicated_shapes)
    elif selector == "unique":
        names = [name for name in tiling.shapes if name not in tiling.duplicated_shapes]
    else:
        try:
            names = parse_shapes(selector, tiling.size)
        except InputError:
            raise InputError(
                f"Name tiles as all, unique, duplicates, ROW,COL or by shapes of size "
                f"{tiling.size}, not as {selector!r}."
            ) from None
    return np.isin(tiling.shape_grid, [list(shapes(tiling.size)).index(name) for name in names])
