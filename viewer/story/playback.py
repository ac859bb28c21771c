"""A story to play and to wind back, a selection to work on, and a history of both."""

import math
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from automata.jit.randomness import Random
from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.shapes import Square
from viewer.shell.history import History
from viewer.story import pacing
from viewer.story.chapters import Chapter
from viewer.story.player import Player
from viewer.story.position import Position
from viewer.story.setup import Setup

_SQUARES_IN_HISTORY = 4_000_000
_SCOUTING_SECONDS = 1.5
_EVENTS_AT_ONCE = 2


class UndoPoint(NamedTuple):
    """A run replays alike, so this is all that undo must keep."""

    setup: Setup
    place: int


class UndoablePlayback:
    """What changes a position or a setting builds on this: see `Editor`."""

    player: Player
    selection: NDArray[np.bool_]
    _last_selected: Square | None

    def __init__(
        self, setup: Setup, speed: float = pacing.STORY, story: pacing.Story = pacing.WATCHING
    ) -> None:
        self.speed, self._story = speed, story
        self._history: History[UndoPoint] = History()
        self._luck = Random.seeded(setup.seed)
        self._load(Player(setup, story))
        self.player.scouting_seconds = _SCOUTING_SECONDS

    def tiling(self) -> Tiling:
        """The position on show, with any rule that is under way completed."""
        return self._settled().tiling()

    def tick(self, seconds: float, budget: float = 0.012) -> None:
        self.player.tick(seconds, self.speed, budget)

    def play(self) -> None:
        """From the end of the changes by hand, the strategy takes over."""
        self.begin_travel()
        self._hand_over()
        self.player.play()

    def replay(self) -> None:
        self.begin_travel()
        self.player.seek(0, math.inf)
        self.player.play()

    def pause(self) -> None:
        self.player.pause()

    def take_back(self) -> None:
        """Stop between two rules, with nothing selected."""
        self._take_over()
        self.select_none()

    def step(self, changes: int) -> None:
        self.begin_travel()
        if changes > 0:
            self._hand_over()
        self.player.seek(max(self.player.place + changes, 0))

    def begin_travel(self) -> None:
        """Before playing or scrubbing: undo will come back here."""
        if self.player.refusal and not self.player.setup.past:
            raise InputError(self.player.refusal)
        self._history.record(self._moment())
        self.player.scouting_seconds = _SCOUTING_SECONDS
        self.select_none()

    def change_speed(self, faster: bool) -> None:
        self.speed = pacing.next_speed(self.speed or self.player.rate, faster)

    def pace_like_a_story(self) -> None:
        self.speed = pacing.STORY

    def undo(self) -> None:
        self._return_to(self._history.undo(self._moment()))

    def redo(self) -> None:
        self._return_to(self._history.redo(self._moment()))

    def select(self, squares: Collection[Square], selected: bool = True) -> None:
        """Take the position back from the strategy, and select or deselect the tiles on these."""
        position = self._take_over()
        on_board = [square for square in squares if position.has(square)]
        mask = position.mask(position.tile_at(*square) for square in on_board)
        self.selection = self.selection | mask if selected else self.selection & ~mask
        self._last_selected = on_board[-1] if on_board and selected else None

    def select_all(self) -> None:
        self.selection, self._last_selected = self._take_over().roles > 0, None

    def select_none(self) -> None:
        self.selection = np.zeros(self.player.scene.position.roles.shape, bool)
        self._last_selected = None

    def _add(self, chapter: Chapter, end: Tiling) -> None:
        """A change by hand takes the place of whatever followed the position on show."""
        setup = self._continued()
        past = (*setup.past, chapter)[-self._most_changes(end) :]
        self._switch(replace(setup.at(end), past=past, waits=True), len(past) - 1)
        if chapter.length <= _EVENTS_AT_ONCE:
            self.player.show_edit()
        else:
            self.player.play(at_once=True)

    def _continued(self) -> Setup:
        """A run from the position on show, with the story so far as its past."""
        self._take_over()
        setup, position = self.player.setup, self.tiling()
        past = self.player.reel.told(replace(setup, past=()).run)
        return replace(setup.at(position), past=past[-self._most_changes(position) :])

    def _hand_over(self) -> None:
        player = self.player
        if player.setup.waits and player.reel.at_end:
            if refusal := player.refusal or player.setup.why_strategy_waits:
                raise InputError(refusal)
            setup = replace(player.setup, waits=False)
            self._load(Player(setup, self._story, len(setup.past)))
            self.player.scouting_seconds = _SCOUTING_SECONDS

    def _settled(self) -> Position:
        return self.player.reel.settled()

    def _take_over(self) -> Position:
        self.player.settle()
        return self.player.scene.position

    def _moment(self) -> UndoPoint:
        return UndoPoint(self.player.setup, self.player.place)

    def _go_on(self, setup: Setup) -> None:
        self._switch(setup, len(setup.past))

    def _switch(
        self, setup: Setup, chapter: int = 0, scouting_seconds: float = _SCOUTING_SECONDS
    ) -> None:
        player = Player(setup, self._story, chapter)
        self._history.record(self._moment())
        self._history.keep_at_most(self._most_changes(setup.board))
        self._load(player)
        player.scouting_seconds = scouting_seconds

    def _return_to(self, moment: UndoPoint) -> None:
        is_same_run = moment.setup is self.player.setup
        setup = moment.setup
        self._load(self.player if is_same_run else Player(setup, self._story, len(setup.past)))
        self.player.seek(moment.place)
        self.player.scouting_seconds = _SCOUTING_SECONDS if moment.place else 0

    @staticmethod
    def _most_changes(board: Tiling) -> int:
        """That undo and the story keep."""
        return min(max(_SQUARES_IN_HISTORY // board.grid.size, 8), 1000)

    def _load(self, player: Player) -> None:
        self.player = player
        self.select_none()
