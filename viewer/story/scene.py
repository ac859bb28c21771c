"""One moment of a story, as a board and a caption show it."""

from dataclasses import dataclass

from automata.model.events import Event
from automata.model.position import Position
from automata.model.roster import Roster, roster_of
from automata.rules.state import FROZEN, HELD
from automata.tables.shapes import Squares
from strategies.running.run import Run
from viewer.story.captions import Caption
from viewer.story.pacing import RATE_BY_HAND, transition_seconds


@dataclass(frozen=True)
class Scene:
    """What is on show. `event` led to it from the last scene, unless others came between."""

    position: Position
    caption: Caption
    event: Event | None = None
    transition: float = transition_seconds(RATE_BY_HAND)
    moved: Squares = ()
    """The squares that changed hands last."""
    marks_restless: bool = False
    """Whether to mark the tiles that the strategy will work on next."""


def position_of(run: Run, roster: Roster | None = None, *, thawing_held: bool = False) -> Position:
    """A tile that is *held* is frozen for one step only."""
    sizes = run.cell_grid("size")
    frozen = sizes == FROZEN if thawing_held else (sizes == FROZEN) | (sizes == HELD)
    roster = roster or roster_of(run.board.size)
    return Position.of(run.cell_grid("role").copy(), roster, frozen, run.board.wrap)
