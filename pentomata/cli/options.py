"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any, get_type_hints

from typer import Argument, Option

from strategies.registry import BUILT_IN, DEFAULT_STRATEGY
from strategies.running.options import KEYWORDS, Function, RunOptions, takes_options

BOARD_HELP = (
    "A size such as 6x10, a name such as heptominoes, a file (FILE#2 for its second picture), "
    "- for standard input, or a picture such as ..#/..."
)
STRATEGY_HELP = f"NAME[:key=value]..., where NAME is {', '.join(BUILT_IN)} or FILE.py:CLASS."
_DECLARED = get_type_hints(RunOptions, include_extras=True)


def option_for(name: str) -> Any:
    """The flag for a field of `RunOptions`."""
    metavar, text = _DECLARED[name].__metadata__[0]
    return Option(f"--{name.replace('_', '-')}", metavar=metavar or None, help=text)


def takes_flags(command: Function) -> Function:
    """Give a command a flag for each option of a run. It gets them as `**given`."""
    flags = []
    for keyword in KEYWORDS:
        kind, default = _DECLARED[keyword.name].__origin__, keyword.default
        kind, default = (list[str], None) if default == () else (kind, default)
        annotation: Any = Annotated[kind, option_for(keyword.name)]
        flags.append(keyword.replace(annotation=annotation, default=default))
    annotations = {flag.name: flag.annotation for flag in flags}
    command.__annotations__ = annotations | command.__annotations__  # it may declare one itself
    return takes_options(command, flags)


Board = Annotated[
    str | None, Argument(help=f"{BOARD_HELP} By default 6x10, or one that suits --size.")
]
GivenBoard = Annotated[str, Argument(help=BOARD_HELP)]
Squares = Annotated[
    str | None,
    Option(metavar="MARK", help="The mark of the empty squares in a picture, if it is no dot."),
]
GraphSize = Annotated[
    int | None, Option(metavar="K", help="Squares per tile, from 2 to 6. By default 5.")
]
Moves = Annotated[str, option_for("moves")]
Strategy = Annotated[
    str | None,
    Option(metavar="NAME", help=f"{STRATEGY_HELP} By default {DEFAULT_STRATEGY}, or the board's."),
]
Seed = Annotated[
    int | None, Option(metavar="N", help="Fixes every choice. By default one is drawn and shown.")
]
Log = Annotated[
    Path | None, Option(metavar="FILE.csv", help="Write a row per formation event and per step.")
]
LogEvery = Annotated[int, Option(metavar="N", min=1, help="Keep only every N-th row of the log.")]
Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Save the tiling as .txt, .svg or .png."),
]
Pieces = Annotated[
    str | None,
    Option(
        metavar="NAME[=COUNT],...",
        help="The pieces to place. NAME is a pentomino (F), a smaller piece (O1 I2 I3 L3 I4 O4 T4 "
        "L4 J4 S4 Z4), a larger one (H1, G1, K1 and so on), a set (dominoes to dodecominoes) or a "
        "file of drawn pieces. COUNT is like 3, 0-1 or any. By default a named board's set, or "
        "each pentomino once, or at most once on a smaller board.",
    ),
]
OneSided = Annotated[bool, Option("--one-sided", help="Never flip a piece; sets hold both hands.")]
Fixed = Annotated[bool, Option("--fixed", help="Nor turn one; sets hold every orientation.")]
Gaps = Annotated[bool, Option("--gaps", help="Let squares stay uncovered.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object instead.")]
Jobs = Annotated[
    int | None, Option(metavar="N", min=1, max=1024, help="How many cores to use; by default all.")
]
