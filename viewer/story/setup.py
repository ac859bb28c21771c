"""What fixes a run, as a value that the undo history can hold."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from automata.model.kit import Kit
from automata.model.position import Position, squares_under
from automata.model.roster import Roster, roster_of
from automata.model.tiling import OUTSIDE, Tiling
from automata.tables.shapes import Square
from automata.text.named_boards import NAMED_BOARDS
from strategies.base import BaseStrategy, Strategy
from strategies.games.challenges import Challenge
from strategies.registry import named_strategy, traits_of
from strategies.running.options import RunOptions
from strategies.running.run import Run
from strategies.running.start import prepared
from tilepack.puzzle.obstacles import find_obstacle, obstacle_to_proper
from tilepack.puzzle.pieces import parse_kit
from viewer.story.chapters import Chapter, Edit

Given = str | Strategy | type[Strategy]
"""A strategy as its user gave it."""


@dataclass(frozen=True)
class Setup:
    """A run, and the story that has led to its start.

    Each change by hand starts a new run, so one command line always replays the rest.
    """

    board: Tiling
    strategy: Given
    seed: int
    options: RunOptions
    home: Tiling = field(compare=False)
    """The position that a restart goes back to."""
    past: tuple[Chapter, ...] = field(default=(), compare=False)
    waits: bool = field(default=False, compare=False)
    """Whether the story ends with the past, until the strategy is asked to take over."""
    challenge: Challenge | None = field(default=None, compare=False)
    source: Setup | None = field(default=None, compare=False)
    """The board and the kit that the challenge was made of, unless they were the usual ones."""
    corner: Square = field(default=(0, 0), compare=False)
    """Where drawing has moved the board's top left corner to."""

    @classmethod
    def of(cls, run: Run, strategy: Given | None = None) -> Setup:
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
    def traits(self) -> type[BaseStrategy]:
        return traits_of(self.strategy)

    @cached_property
    def own_kit(self) -> Kit | None:
        """The pieces that the strategy lists, if any, whether or not they suit the board."""
        if not self.traits.takes_kit:
            return None
        return named_strategy(self.strategy)[1].own_kit(self.board.size)

    @cached_property
    def whole_kit(self) -> Kit:
        """What a board is drawn or fitted for: the pieces listed, or else each shape once."""
        return self.own_kit or parse_kit(size=self.board.size)

    @cached_property
    def roster(self) -> Roster:
        """The goal. It is settled at home, so that no move by hand can change it."""
        game = self.challenge
        kit, board = (game.kit, game.solution) if game else (self.own_kit, self.home)
        is_own = kit and not kit.asks_for_proper(board)
        return roster_of(board.size, kit.on(board) if kit and is_own else None)

    @cached_property
    def obstacle(self) -> str | None:
        """Why the goal is plainly out of reach."""
        if kit := self.roster.kit:
            return find_obstacle(self.home.size_grid == 1, kit.left_for(self.home), kit.gaps)
        return obstacle_to_proper(self.board)

    @property
    def game(self) -> str | None:
        """The kind of challenge, if there is one."""
        return self.challenge.name.kind if self.challenge else None

    @property
    def why_strategy_waits(self) -> str:
        return "It is your move. Leave the challenge to let a strategy play." * bool(self.game)

    @property
    def is_placing_by_hand(self) -> bool:
        """Whether pieces are lifted and laid: in a kit or a game, or as was done last."""
        last = self.past[-1] if self.past and self.waits else None
        is_placing = isinstance(last, Edit) and last.events[-1].kind in ("place", "remove")
        return is_placing or self.roster.kit is not None or self.game not in (None, "untangle")

    def run(self) -> Run:
        return Run(self.board, self.strategy, self.seed, **vars(self.options))

    def command(self) -> str:
        if not self.challenge:
            return self.run().command("watch")
        start = self.source.command() if self.source else "pentomata watch"
        return f"{start} --challenge {self.challenge.name}"

    def position(self) -> Position:
        """The start. In a game to finish, all that was given is frozen, whatever its size."""
        start = prepared(self.board, self.options)
        frozen = start.frozen_grid
        if self.game == "finish":
            frozen = frozen | (self.home.size_grid > 1)
        return Position.of(start.role_grid, self.roster, frozen, start.wrap)

    def as_source(self) -> Setup:
        """The empty board and the kit, for a challenge to be made of."""
        return self.source or self.on(self.home.with_loose(self.home.grid != OUTSIDE))

    def with_options(self, **options: Any) -> Setup:
        return replace(self, options=replace(self.options, **options))

    def at(self, position: Tiling) -> Setup:
        """The same run from another position, with no past."""
        options = replace(self.options.on(position), dissolve=(), freeze=())
        return replace(self, board=position, options=options, past=(), waits=False)

    def on(self, board: Tiling) -> Setup:
        """The same on another board, which a restart goes back to."""
        return replace(self.at(board), home=board, challenge=None, source=None, corner=(0, 0))
