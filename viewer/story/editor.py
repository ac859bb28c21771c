"""The editor: every change to a story that a screen can ask for, with undo."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from automata.jit.randomness import Random
from automata.model.moves import Move
from automata.model.position import Position, squares_under
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.tables.shapes import Square
from strategies.games.challenges import ChallengeName, make_challenge
from strategies.registry import make_strategy
from strategies.running.run import Run
from tilepack.budget import Budget
from viewer.shell.undo import UndoHistory
from viewer.story import drafting, edits, pacing, settings, targets
from viewer.story.chapters import Chapter, Edit
from viewer.story.playhead import SCOUTING_SECONDS, Playhead
from viewer.story.setup import Setup
from viewer.story.state import EditorState
from viewer.story.targets import Target

_SQUARES_IN_HISTORY = 4_000_000
_EVENTS_AT_ONCE = 2


class UndoPoint(NamedTuple):
    """A run replays alike, so this is all that undo must keep."""

    setup: Setup
    place: int


class Editor:
    """A request that is refused raises an `InputError`, and changes nothing."""

    selection: NDArray[np.bool_]
    _last_selected: Square | None

    def __init__(
        self, setup: Setup, speed: float = pacing.STORY, story: pacing.Story = pacing.WATCHING
    ) -> None:
        self.speed, self._story = speed, story
        self._work_history, self._game_history = UndoHistory[UndoPoint](), UndoHistory[UndoPoint]()
        self._luck = Random.seeded(setup.seed)
        self._load(Playhead(setup, story))

    @property
    def setup(self) -> Setup:
        return self.playhead.setup

    def tiling(self) -> Tiling:
        """The position on show, with any rule that is under way completed."""
        return self._settled().tiling()

    def state(self) -> EditorState:
        return EditorState(self.playhead, self.selection, self.speed, self._history)

    def tick(self, seconds: float, budget: float = 0.012) -> None:
        self.playhead.tick(seconds, self.speed, budget)

    def play(self) -> None:
        """From the end of the changes by hand, the strategy takes over."""
        self.begin_travel()
        self._hand_over()
        self.playhead.play()

    def replay(self) -> None:
        self.begin_travel()
        self.playhead.seek(0, math.inf)
        self.playhead.play()

    def pause(self) -> None:
        self.playhead.pause()

    def take_back(self) -> None:
        """Stop between two rules, with nothing selected."""
        self.playhead.settle()
        self.select_none()

    def step(self, changes: int) -> None:
        self.begin_travel()
        if changes > 0:
            self._hand_over()
        self.playhead.seek(max(self.playhead.destination + changes, 0))

    def begin_travel(self) -> None:
        """Before playing or scrubbing: undo will come back here."""
        if self.playhead.refusal and not self.setup.past:
            raise InputError(self.playhead.refusal)
        self._history.record(self._moment())
        self.playhead.scouting_seconds = SCOUTING_SECONDS
        self.select_none()

    def undo(self) -> None:
        self._return_to(self._history.undo(self._moment()))

    def redo(self) -> None:
        self._return_to(self._history.redo(self._moment()))

    def select(self, squares: Collection[Square], selected: bool = True) -> None:
        """Take the position back from the strategy, and select or deselect the tiles on these."""
        position = self.playhead.settle()
        on_board = [square for square in squares if position.has(square)]
        mask = position.mask(position.tile_at(*square) for square in on_board)
        self.selection = self.selection | mask if selected else self.selection & ~mask
        self._last_selected = on_board[-1] if on_board and selected else None

    def find(self, shape: str) -> None:
        """Select the tiles of this shape, and no others."""
        position = self.playhead.settle()
        self.select_none()
        self.selection = position.shape_grid == list(position.shapes).index(shape)

    def select_all(self) -> None:
        self.selection, self._last_selected = self.playhead.settle().roles > 0, None

    def select_none(self) -> None:
        self.selection = np.zeros(self.playhead.scene.position.roles.shape, bool)
        self._last_selected = None

    def start(self, setup: Setup, *, playing: bool = False) -> None:
        """A new story, with another board or kit."""
        self._switch(setup)
        if playing:
            self.speed = pacing.STORY
            self.playhead.play()

    def start_challenge(self, name: ChallengeName, source: Setup | None, budget: Budget) -> None:
        """On the board and with the kit of `source`, or else the usual ones."""
        board, kit = (source.home, source.own_kit) if source else (None, None)
        challenge = make_challenge(name, budget, board, kit)
        self._switch(settings.for_challenge(self.setup, challenge, source))
        self._game_history = UndoHistory()

    def leave_challenge(self) -> None:
        self._go_on(replace(self._continued(), challenge=None, source=None, waits=True))

    def restart(self, *, new_seed: bool = False) -> None:
        setup = self.setup
        seed = checked_seed(None) if new_seed else setup.seed
        self._switch(replace(setup.at(setup.home), seed=seed, waits=bool(setup.challenge)))
        if self.playhead.timeline and not setup.challenge:
            self.playhead.play()

    def set_seed(self, seed: int) -> None:
        self._go_on(replace(self.setup, seed=checked_seed(seed)))

    def set_strategy(self, strategy: str) -> None:
        """Hand the position over. One that leaves the strategy nothing to do is dissolved first."""
        made, position = make_strategy(strategy), self._settled()
        kit = made.own_kit(position.size)
        if kit != self.setup.own_kit:
            empty = Tiling.empty(position.roles > 0, position.size, position.wrap)
            self._play_checked(replace(self.setup.on(empty), strategy=strategy))
            return
        if position.proper or (made.places_pieces and position.duplicates):
            setup = self.setup.at(position.tiling().with_loose(~position.frozen_grid))
        else:
            setup = self._continued()
        setup = replace(setup, strategy=strategy)
        self._play_checked(setup.with_options(start="form"))

    def set_formation(self, formation: str) -> None:
        """A run starts over with it. Work by hand goes on, and uses it from now on."""
        setup = self.setup
        if setup.waits and setup.past:
            setup = replace(self._continued(), waits=True).with_options(formation=formation)
            edits.check_rules(setup.board, setup.options)
            self._go_on(setup)
        else:
            self._play_checked(setup.on(setup.home).with_options(formation=formation))

    def draw(self, squares: Collection[Square], present: bool, *, afresh: bool = False) -> None:
        """Add squares to the board or erase them, or `afresh` make a board of these alone.

        They are counted from where the board's corner was before any drawing.
        """
        before, (top, left) = self.tiling(), self.setup.corner
        squares = [(row - top, col - left) for row, col in squares]
        kept = Tiling.empty(np.zeros((1, 1), bool), before.size) if afresh else before
        board, (down, right) = drafting.with_squares(kept, squares, present)
        if afresh or board != before:
            setup = self.setup.on(board.with_loose(board.grid != OUTSIDE)).at(board)
            self._switch(replace(setup, corner=(top + down, left + right)))
            self.playhead.scouting_seconds = 0

    def dissolve(self, target: Target = targets.to_dissolve) -> None:
        self._change_tiles("dissolve", target)

    def freeze(self) -> None:
        self._change_tiles("freeze", targets.to_freeze)

    def thaw(self) -> None:
        self._change_tiles("thaw", targets.to_thaw)

    def form(self) -> None:
        targets.to_form(self._settled(), self.selection)
        options = self.setup.options
        self._add(*edits.formation(self.tiling(), self._luck.randrange(2**31), options))

    def wander(self) -> None:
        """The square that was clicked last, or a random one."""
        square = self._last_selected
        self._edit(lambda run: run.wander(square))

    def transform(self, move: Move, *, helped: bool = False) -> None:
        self._edit(lambda run: run.transform(move), helped=helped)

    def join(self) -> None:
        position = self._settled()
        squares = squares_under(targets.to_join(position, self.selection))
        self.place(position.surface.unfolded(tuple(squares)))

    def place(
        self, squares: Collection[Square], lifted: Tile | None = None, *, helped: bool = False
    ) -> None:
        """Lay a piece on these squares, if any, having taken another off, if any."""
        self._add_edit(edits.placing(self._settled(), squares, lifted), helped)

    def _change_tiles(self, kind: str, target: Target) -> None:
        position = self._settled()
        self._add_edit(edits.changing(position, kind, target(position, self.selection)))

    def _edit(self, change: Callable[[Run], object], *, helped: bool = False) -> None:
        seed, options = self._luck.randrange(2**31), self.setup.options
        self._add_edit(edits.by_hand(self._settled(), seed, options, change), helped)

    def _add_edit(self, edit: Edit, helped: bool = False) -> None:
        self._add(replace(edit, helped=helped), edit.end.tiling())

    def _play_checked(self, setup: Setup) -> None:
        setup.run()
        self._go_on(setup)
        self.playhead.play()

    def _add(self, chapter: Chapter, end: Tiling) -> None:
        """A change by hand takes the place of whatever followed the position on show."""
        setup = self._continued()
        past = (*setup.past, chapter)[-self._most_changes(end) :]
        self._switch(replace(setup.at(end), past=past, waits=True), len(past) - 1)
        if chapter.length <= _EVENTS_AT_ONCE:
            self.playhead.seek(self.playhead.contents.reach, 0, pacing.RATE_BY_HAND)
        else:
            self.playhead.play(at_once=True)

    def _continued(self) -> Setup:
        """A run from the position on show, with the story so far as its past."""
        past, position = self.playhead.told(), self.tiling()
        return replace(self.setup.at(position), past=past[-self._most_changes(position) :])

    def _hand_over(self) -> None:
        setup = self.setup
        if setup.waits and self.playhead.at_end:
            if refusal := self.playhead.refusal or setup.why_strategy_waits:
                raise InputError(refusal)
            self._load(Playhead(replace(setup, waits=False), self._story, len(setup.past)))

    def _settled(self) -> Position:
        return self.playhead.part.settled()

    @property
    def _history(self) -> UndoHistory[UndoPoint]:
        """Undo stays within a challenge. Once that is left, it goes back to the work before."""
        return self._game_history if self.setup.challenge else self._work_history

    def _moment(self) -> UndoPoint:
        return UndoPoint(self.setup, self.playhead.destination)

    def _go_on(self, setup: Setup) -> None:
        self._switch(setup, len(setup.past))

    def _switch(self, setup: Setup, chapter: int = 0) -> None:
        playhead = Playhead(setup, self._story, chapter)
        self._history.record(self._moment())
        self._history.keep_at_most(self._most_changes(setup.board))
        self._load(playhead)

    def _return_to(self, moment: UndoPoint) -> None:
        setup, place = moment
        is_same_run = setup is self.setup
        self._load(self.playhead if is_same_run else Playhead(setup, self._story, len(setup.past)))
        self.playhead.seek(place)
        self.playhead.scouting_seconds = SCOUTING_SECONDS if place else 0

    @staticmethod
    def _most_changes(board: Tiling) -> int:
        """That undo and the story keep."""
        return min(max(_SQUARES_IN_HISTORY // board.grid.size, 8), 1000)

    def _load(self, playhead: Playhead) -> None:
        self.playhead = playhead
        self.select_none()
