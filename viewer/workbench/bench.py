"""The workbench: a run to watch, a selection to work on, and a history of both."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from automata.jit.randomness import Random
from automata.model.moves import Move
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.errors import InputError
from automata.support.seeds import checked_seed
from automata.tables.shapes import Square
from automata.text.named_boards import NAMED_BOARDS
from automata.text.reading import Board
from strategies.challenges import Challenge
from strategies.registry import DEFAULT_STRATEGY, make_strategy
from strategies.running.options import RunOptions
from strategies.running.run import Run
from viewer.shell.history import History
from viewer.workbench import editing, pacing, targets
from viewer.workbench.chapters import Chapter
from viewer.workbench.player import Player, Scene
from viewer.workbench.position import Position, squares_under
from viewer.workbench.setup import Setup, is_organise
from viewer.workbench.targets import Target
from viewer.workbench.timeline import Sample

_SQUARES_IN_HISTORY = 4_000_000
_SCOUTING_SECONDS = 1.5
_EVENTS_AT_ONCE = 2


class UndoPoint(NamedTuple):
    """A run replays alike, so this is all that undo must keep."""

    setup: Setup
    place: int


@dataclass(frozen=True)
class BenchState:
    """All that a screen shows. It never changes, so another thread can go on with the work."""

    setup: Setup
    scene: Scene
    settled: Position
    """The scene's position, with any rule that is under way completed."""
    selection: NDArray[np.bool_]
    refusal: str
    playing: bool
    restless: bool
    speed: float
    can_undo: bool
    can_redo: bool
    place: int = 0
    reach: int = 0
    reach_is_end: bool = False
    formed_at: int | None = None
    samples: Sequence[Sample] = ()
    phase: str = "editing"
    """A run's phase, or `by hand`."""
    steps: int = 0
    defections: int = 0
    moves: int = 0
    """The changes by hand so far."""
    moves_at: Sequence[int] = ()
    is_seeking: bool = False
    needs: Mapping[str, float] | None = None


class Workbench:
    """A request that is refused raises an `InputError`, and changes nothing."""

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

    def state(self) -> BenchState:
        player, history = self.player, self._history
        state = BenchState(
            *(player.setup, player.scene, self._settled(), self.selection, player.refusal),
            *(player.playing, player.restless, self.speed, history.can_undo, history.can_redo),
        )
        reel = player.reel
        state = replace(
            state,
            place=reel.place,
            reach=reel.reach,
            reach_is_end=reel.reach_is_end,
            formed_at=reel.formed_at,
            samples=reel.samples(),
            moves=reel.moves,
            moves_at=reel.moves_at,
            is_seeking=player.goal is not None,
        )
        if (run := reel.run) is None or (reel.chapter and reel.chapter.by_hand):
            return replace(state, phase="editing" if player.refusal else "by hand")
        state = replace(state, phase=run.phase, needs=run.needs)
        return replace(state, steps=run.steps, defections=run.defections)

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
        rate = self.speed or self.player.rate
        if faster:
            self.speed = next((s for s in pacing.SPEEDS if s > rate), pacing.FLAT_OUT)
        else:
            self.speed = next((s for s in reversed(pacing.SPEEDS) if s < rate), pacing.SPEEDS[0])

    def pace_like_a_story(self) -> None:
        self.speed = pacing.STORY

    def undo(self) -> None:
        self._return_to(self._history.undo(self._moment()))

    def redo(self) -> None:
        self._return_to(self._history.redo(self._moment()))

    def start(self, setup: Setup, speed: float, *, playing: bool) -> None:
        self._switch(setup)
        self.speed = speed
        if playing:
            self.player.play()

    def start_challenge(self, challenge: Challenge) -> None:
        """It is played by the usual rules, whatever was set before."""
        setup = replace(self.player.setup, options=RunOptions()).on(challenge.start)
        if not isinstance(setup.strategy, str) or setup.places_pieces:
            setup = replace(setup, strategy=DEFAULT_STRATEGY)
        self._switch(replace(setup, challenge=challenge, waits=True))

    def leave_challenge(self) -> None:
        self._go_on(replace(self._continued(), challenge=None, waits=True))

    def restart(self, *, new_seed: bool = False) -> None:
        setup = self.player.setup
        seed = checked_seed(None) if new_seed else setup.seed
        self._switch(replace(setup.at(setup.home), seed=seed, waits=bool(setup.challenge)))
        if self.player.timeline and not setup.challenge:
            self.player.play()

    def set_seed(self, seed: int) -> None:
        self._go_on(replace(self.player.setup, seed=checked_seed(seed)))

    def set_strategy(self, strategy: str) -> None:
        """Hand the position over. One that leaves the strategy nothing to do is dissolved first."""
        made, position = make_strategy(strategy), self.tiling()
        places_pieces = not (made.forms_first or is_organise(strategy))
        if position.proper or (places_pieces and position.duplicates):
            setup = self.player.setup.at(position.with_loose(~position.frozen_grid))
        else:
            setup = self._continued()
        options = replace(setup.options, start="form")
        self._play_checked(replace(setup, strategy=strategy, options=options, challenge=None))

    def set_formation(self, formation: str) -> None:
        """A run starts over with it. Work by hand goes on, and uses it from now on."""
        setup = self.player.setup
        options = replace(setup.options, formation=formation)
        if setup.waits and setup.past:
            setup = replace(self._continued(), waits=True, challenge=None)
            setup = replace(setup, options=replace(setup.options, formation=formation))
            editing.check_rules(setup.board, options)
            self._go_on(setup)
        else:
            self._play_checked(replace(setup, options=options).on(setup.home))

    def set_wrap(self, wrap: str) -> None:
        board = self.player.setup.board
        if wrap != board.wrap:
            self._open(Tiling.empty(board.grid != OUTSIDE, board.size, wrap))

    def set_size(self, size: int) -> None:
        if size != self.player.setup.board.size:
            self._open(editing.with_size(self.player.setup.home, size))

    def open(self, board: Board) -> None:
        self._open(editing.opened(board, self.player.setup.board.size))

    def draw(self, squares: Collection[Square], present: bool, *, afresh: bool = False) -> None:
        """Add squares to the board or erase them, or `afresh` make a board of these alone.

        They are counted from where the board's corner was before any drawing.
        """
        before, (top, left) = self.tiling(), self.player.setup.corner
        squares = [(row - top, col - left) for row, col in squares]
        if afresh:
            board, (down, right) = editing.of_squares(squares, before.size)
        else:
            board, (down, right) = editing.with_squares(before, squares, present)
        if afresh or board != before:
            setup = self.player.setup.on(board.with_loose(board.grid != OUTSIDE)).at(board)
            self._switch(replace(setup, corner=(top + down, left + right)), scouting_seconds=0)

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

    def dissolve(self) -> None:
        self._edit_tiles(Run.dissolve, targets.to_dissolve)

    def dissolve_duplicates(self) -> None:
        self._edit_tiles(Run.dissolve, targets.duplicates)

    def clear(self) -> None:
        self._edit_tiles(Run.dissolve, targets.to_clear)

    def freeze(self) -> None:
        self._edit_tiles(Run.freeze, targets.to_freeze)

    def thaw(self) -> None:
        self._edit_tiles(Run.thaw, targets.to_thaw)

    def form(self) -> None:
        targets.to_form(self._settled(), self.selection)
        options = self.player.setup.options
        self._add(*editing.formation(self.tiling(), self._luck.randrange(2**31), options))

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
        edit = replace(editing.placing(self._settled(), squares, lifted), helped=helped)
        self._add(edit, edit.end.tiling())

    def _edit_tiles(self, change: Callable[[Run, list[Tile]], None], target: Target) -> None:
        position = self._settled()
        tiles = position.tiles_under(target(position, self.selection))
        self._edit(lambda run: change(run, tiles))

    def _edit(self, change: Callable[[Run], object], *, helped: bool = False) -> None:
        seed, options = self._luck.randrange(2**31), self.player.setup.options
        edit = replace(editing.by_hand(self._settled(), seed, options, change), helped=helped)
        self._add(edit, edit.end.tiling())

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

    def _open(self, board: Tiling) -> None:
        setup = self.player.setup.on(board)
        named = NAMED_BOARDS.get(setup.board_name or "")
        if board.size != self.player.setup.board.size and "fragile" in setup.options.formation:
            setup = replace(setup, options=replace(setup.options, formation=""))  # other shapes
        if strategy := named and named.strategy:
            options = RunOptions(moves=setup.options.moves).on(board)
            setup = replace(setup, strategy=strategy, options=options)
        elif self._came_with_the_board():
            setup = replace(setup, strategy=DEFAULT_STRATEGY)
        if board.loose == board.grid.size:  # an outline may be opened to be mended
            setup.run()
        self._switch(setup)

    def _came_with_the_board(self) -> bool:
        """Whether the strategy is the one that the present board brings with it."""
        named = NAMED_BOARDS.get(self.player.setup.board_name or "")
        return named is not None and named.strategy == self.player.setup.strategy

    def _play_checked(self, setup: Setup) -> None:
        setup.run()
        self._go_on(setup)
        self.player.play()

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
