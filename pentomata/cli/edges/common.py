"""The arguments of the `edges` commands, and the board that they stand for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from automata.support.files import reserve
from edgematch.edges.sets import SETS
from pentomata.cli.sharing import taking

if TYPE_CHECKING:
    from edgematch.edges.board import Board

Set = Annotated[
    str, Argument(metavar="SET", help=f"A piece file, - for standard input, or {', '.join(SETS)}.")
]
Size = Annotated[
    str | None, Option("--board", metavar="RxC", help="The board's size, up to 26x26.")
]
Load = Annotated[
    Path | None, Option(metavar="FILE.et2", help="Start with these pieces on the board.")
]
NoStarter = Annotated[bool, Option("--no-starter", help="Drop eternity2's piece 139 from I8.")]
Hints = Annotated[bool, Option("--hints", help="Add the four hint pieces of eternity2.")]
SearchPath = Annotated[
    str | None,
    Option("--path", metavar="PATH", help="rowscan, colscan, spiral_in or a list like A1,A2,B1."),
]
Slips = Annotated[
    str, Option(metavar="DEPTHS", help="Allow one more mismatched inner join from each depth on.")
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Save the board as .et2, .svg or .png."),
]


def open_board(
    pieces: Set,
    size: Size = None,
    load: Load = None,
    no_starter: NoStarter = False,
    hints: Hints = False,
) -> "Board":
    from edgematch.edges.opening import open_position, open_set

    start = open_set(pieces, size, not no_starter, hints)
    return open_position(load, start) if load else start


Opener = Callable[[], "Board"]
takes_a_board = partial(taking, open_board)


def check_output(output: Path | None) -> None:
    from edgematch.edges.saving import BOARD_SUFFIXES

    reserve(output, *BOARD_SUFFIXES, is_position=True)


def describe_score(board: "Board") -> str:
    matches, mismatches = board.score()
    return f"{matches} of {board.joins} joins match; {mismatches} mismatched."
