"""The options of a run. A field here becomes a flag of the commands and a keyword in Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from inspect import Parameter, signature
from numbers import Integral
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar, cast

from automata.model.rules import BOARD_RULES, Help, Rules
from automata.support.errors import InputError
from automata.support.shells import command_line
from automata.tables.limits import TABULATED_SIZES
from automata.text.named_boards import name_of_line

if TYPE_CHECKING:
    from automata.model.tiling import Tiling

Function = TypeVar("Function", bound=Callable[..., object])

_TILES = "all, unique, duplicates, shapes (XW) or ROW,COL from 1. Repeatable."


@dataclass(frozen=True, kw_only=True)
class RunOptions(Rules):
    """With a board, a strategy and a seed, these fix a run."""

    limit: Annotated[
        int | None, Help("N", "The most steps in a run: 1,000,000, or more for balance.")
    ] = None
    keep_going: Annotated[bool, Help("", "Walk on through proper tilings, and count them.")] = False
    dissolve: Annotated[
        tuple[str, ...], Help("TILES", f"Dissolve tiles of the start: {_TILES}")
    ] = ()
    freeze: Annotated[tuple[str, ...], Help("TILES", "Then freeze tiles, named the same way.")] = ()
    start: Annotated[
        str, Help("form|uniform", "uniform fills the board with an exactly uniform tiling.")
    ] = "form"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.limit is not None:
            if not isinstance(self.limit, Integral) or not 0 <= self.limit <= 2**62:
                raise InputError(
                    f"The limit must be a whole number from 0 to 2^62, not {self.limit!r}."
                )
            object.__setattr__(self, "limit", int(self.limit))
        for name in "dissolve", "freeze":
            given = getattr(self, name)
            if not isinstance(given, Iterable):
                raise InputError(f"{name} takes text that names tiles, such as 'X', not {given!r}.")
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))
        if self.keep_going not in (False, True):
            raise InputError(f"keep_going must be True or False, not {self.keep_going!r}.")
        object.__setattr__(self, "keep_going", bool(self.keep_going))
        if self.start not in ("form", "uniform"):
            raise InputError(f"The start must be form or uniform, not {self.start!r}.")

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        """From a user's keywords, in which `None` asks for the default."""
        return cls(**{name: value for name, value in given.items() if value is not None})

    def on(self, board: Tiling) -> Self:
        return replace(self, **{name: getattr(board, name) for name in BOARD_RULES})

    def flags(self) -> list[str]:
        """The command-line words for whatever differs from the defaults."""
        words = []
        for field in fields(self):
            flag, value = f"--{field.name.replace('_', '-')}", getattr(self, field.name)
            if value != field.default:
                for each in value if isinstance(value, tuple) else [value]:
                    words += [flag] if each is True else [flag, str(each)]
        return words


KEYWORDS = [
    Parameter(name, Parameter.KEYWORD_ONLY, default=None if name in BOARD_RULES else default)
    for name, default in vars(RunOptions()).items()
]


def takes_options(function: Function, keywords: list[Parameter] = KEYWORDS) -> Function:
    """Spell out a function's last parameter, `**options`, for `help()` and for typer."""
    *own, _ = (declared := signature(function)).parameters.values()
    others = [each for each in keywords if each.name not in declared.parameters]
    cast(Any, function).__signature__ = declared.replace(parameters=own + others)
    return function


def replay_command(
    command: str, board: Tiling, strategy: str, seed: int, options: RunOptions
) -> str:
    """The `pentomata run` or `pentomata watch` line that repeats a run, needing no board file."""
    words = ["pentomata", command, board_name(board), "--strategy", strategy, "--seed", str(seed)]
    return command_line(words + options.flags())


def board_name(board: Tiling) -> str:
    """A board as an argument: `6x10` for an empty rectangle, or else its text in one line."""
    if board.loose == board.grid.size:
        return f"{board.rows}x{board.cols}"
    line = " ".join([board.line(), *board.notes()])
    # Batch folders hold the pictures of smaller sizes' boards, even of those with a name.
    return line if board.size in TABULATED_SIZES else name_of_line(line, board.size) or line
