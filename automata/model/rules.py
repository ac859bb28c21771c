"""The rules in force. A field here becomes a flag of the commands and a keyword in Python."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from automata.model.formation import Formation
from automata.support.errors import InputError
from automata.tables.limits import DEFAULT_SIZE, SIZES
from automata.tables.shapes import check_size
from automata.tables.surface import check_wrap


class Help(NamedTuple):
    metavar: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Rules:
    size: Annotated[
        int, Help("K", f"The squares in a full tile, from 2 to {SIZES[-1]}; by default 5.")
    ] = DEFAULT_SIZE
    moves: Annotated[
        str, Help("any|exchange", "exchange allows only trades of one square for one.")
    ] = "any"
    formation: Annotated[
        str,
        Help(
            "KEY=VALUE[:...]",
            "Vary formation: donor=smallest|any, host=smallest|any|largest, fragile=SHAPES, p=0.5.",
        ),
    ] = ""
    wrap: Annotated[
        str, Help("none|tube|torus", "Join the left and right edges, or also the top and bottom.")
    ] = "none"

    def __post_init__(self) -> None:
        check_size(self.size)
        if self.moves not in ("any", "exchange"):
            raise InputError(f"The kind of move must be any or exchange, not {self.moves!r}.")
        Formation.of(self.formation)
        object.__setattr__(self, "formation", "".join(self.formation.split()))
        check_wrap(self.wrap)


BOARD_RULES = ("size", "wrap")
"""A board can bring these with it, so by default they are left to the board."""
