"""What fixes a run, as a value that the undo history can hold."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from automata.model.position import squares_under
from automata.model.tiling import OUTSIDE, Tiling
from automata.tables.shapes import Square
from automata.text.named_boards import NAMED_BOARDS
from strategies.base import Strategy
from strategies.challenges import Challenge
from strategies.running.options import RunOptions
from strategies.running.run import Run
from strategies.running.start import prepared
from tilepack.puzzle.obstacles import obstacle_to_proper
from viewer.story.chapters import Chapter, Edit


@dataclass(frozen=True)
class Setup:
    """A run, and the story that has led to its start.

    Each change by hand starts a new run, so one command line always replays the rest.
    """

    board: Tiling
    strategy: str | Strategy | type[Strategy]
    seed: int
    options: RunOptions
    home: Tiling = field(compare=False)
    """The position that a restart goes back to."""
    past: tuple[Chapter, ...] = field(default=(), compare=False)
    waits: bool = field(default=False, compare=False)
    """Whether the story ends with the past, until the strategy is asked to take over."""
    challenge: Challenge | None = field(default=None, compare=False)
    corner: Square = field(default=(0, 0), compare=False)
    """Where drawing has moved the board's top left corner to."""

    @classmethod
    def of(cls, run: Run, strategy: str | Strategy | type[Strategy] | None = None) -> Setup:
        """A strategy that is an object must be given again, since the run has only its name."""
        home = prepared(run.board, run.options)
        return cls(run.board, strategy or run.strategy, run.seed, run.options, home)

    @property
    def strategy_name(self) -> str:
        if isinstance(self.strategy, str):
            return self.strategy
        return getattr(self.strategy, "__name__", type(self.strategy).__name__)

    @cached_property
    def board_name(self) -> str | None:
        """What would open this board empty: a name or ROWSxCOLS. None for any other outline."""
        board = self.board
        for name, each in NAMED_BOARDS.items():
            fits = (each.rows, each.cols, each.size) == (board.rows, board.cols, board.size)
            if fits and set(squares_under(board.grid == OUTSIDE)) == set(each.holes):
                return name
        return f"{board.rows}x{board.cols}" if board.squares == board.grid.size else None

    @cached_property
    def obstacle(self) -> str | None:
        """Why the goal is plainly out of reach."""
        places_own_pieces = self.strategy_name.startswith("backtrack:")
        return None if places_own_pieces else obstacle_to_proper(self.board)

    @property
    def places_pieces(self) -> bool:
        return self.strategy_name.partition(":")[0] in ("backtrack", "place")

    @property
    def game(self) -> str | None:
        """The kind of challenge, if there is one."""
        return self.challenge.name.kind if self.challenge else None

    @property
    def why_strategy_waits(self) -> str:
        return "It is your move. Leave the challenge to let a strategy play." * bool(self.game)

    @property
    def is_placing_by_hand(self) -> bool:
        """Whether the last thing done was to place a piece, or to take one off."""
        last = self.past[-1] if self.past and self.waits else None
        is_placing = isinstance(last, Edit) and last.events[-1].kind in ("place", "remove")
        return is_placing or self.game == "finish"

    def run(self) -> Run:
        return Run(self.board, self.strategy, self.seed, **vars(self.options))

    def command(self) -> str:
        if self.challenge:
            return f"pentomata watch --challenge {self.challenge.name}"
        return self.run().command("watch")

    def with_options(self, **options: Any) -> Setup:
        return replace(self, options=replace(self.options, **options))

    def at(self, position: Tiling) -> Setup:
        """The same run from another position, with no past."""
        options = replace(self.options.on(position), dissolve=(), freeze=())
        return replace(self, board=position, options=options, past=(), waits=False)

    def on(self, board: Tiling) -> Setup:
        """The same on another board, which a restart goes back to."""
        return replace(self.at(board), home=board, challenge=None, corner=(0, 0))


def is_organise(strategy: str) -> bool:
    return strategy.partition(":")[0] in ("organise", "organize")
