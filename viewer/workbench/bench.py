"""The workbench: a run to watch, a selection to work on, and a history of both."""

from collections.abc import Callable, Collection, Sequence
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
from automata.text.reading import Board
from strategies.registry import make_strategy
from strategies.running.run import Run
from viewer.shell.history import History
from viewer.workbench import editing, pacing
from viewer.workbench.player import Player, Scene
from viewer.workbench.position import Position
from viewer.workbench.setup import Setup
from viewer.workbench.timeline import Sample

_SQUARES_IN_HISTORY = 4_000_000
_SCOUTING_SECONDS = 1.5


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
    steps: int = 0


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
        if not (timeline := player.timeline):
            return state
        scout = timeline.scout
        return replace(
            state,
            place=timeline.place,
            reach=scout.reach,
            reach_is_end=scout.done,
            formed_at=scout.formed_at,
            samples=tuple(scout.samples),
            phase=timeline.run.phase,
            steps=timeline.run.steps,
        )

    def tiling(self) -> Tiling:
        """The position on show, with any rule that is under way completed."""
        settled = self._settled()
        return Tiling(settled.grid, settled.size, settled.frozen_grid)

    def tick(self, seconds: float, budget: float = 0.012) -> None:
        self.player.tick(seconds, self.speed, budget)

    def play(self) -> None:
        self.begin_travel()
        self.player.play()

    def pause(self) -> None:
        self.player.pause()

    def take_back(self) -> None:
        """Stop between two rules, with nothing selected."""
        self._take_over()
        self.select_none()

    def step(self, changes: int) -> None:
        self.begin_travel()
        self.player.seek(max(self.player.place + changes, 0))

    def begin_travel(self) -> None:
        """Before playing or scrubbing: undo will come back here."""
        if self.player.refusal:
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

    def restart(self, *, new_seed: bool = False) -> None:
        setup = self.player.setup
        seed = checked_seed(None) if new_seed else setup.seed
        self._switch(replace(setup.at(setup.home), seed=seed))
        if self.player.timeline:
            self.player.play()

    def set_seed(self, seed: int) -> None:
        self._switch(replace(self.player.setup, seed=checked_seed(seed)))

    def set_strategy(self, strategy: str) -> None:
        """Hand the position over. One that leaves the strategy nothing to do is dissolved first."""
        setup, position = self.player.setup, self.tiling()
        places_pieces = not make_strategy(strategy).forms_first
        if position.proper or (places_pieces and position.duplicates):
            position = position.with_loose(~position.frozen_grid)
        setup = setup.at(position)
        setup = replace(setup, strategy=strategy, options=replace(setup.options, start="form"))
        setup.run()
        self._switch(setup)
        self.player.play()

    def set_size(self, size: int) -> None:
        self._switch(self.player.setup.on(editing.with_size(self.player.setup.home, size)))

    def open(self, board: Board) -> None:
        setup = self.player.setup.on(editing.opened(board, self.player.setup.board.size))
        if setup.board.loose == setup.board.grid.size:  # an outline may be opened to be mended
            setup.run()
        self._switch(setup)

    def draw(self, squares: Collection[Square], present: bool) -> None:
        """Add squares to the board, or erase them."""
        before = self.tiling()
        if (board := editing.with_squares(before, squares, present)) != before:
            empty = board.with_loose(board.grid != OUTSIDE)
            self._switch(self.player.setup.on(empty).at(board), scouting_seconds=0)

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
        self._dissolve(self.selection, "Select a tile that is not frozen, or thaw it first.")

    def dissolve_duplicates(self) -> None:
        mask = self._take_over().mask(self.tiling().duplicated())
        self._dissolve(mask, "No tile is duplicated, apart from any that are frozen.")

    def freeze(self) -> None:
        position = self._take_over()
        mask = self.selection & (position.size_grid == position.size) & ~self.tiling().frozen_grid
        self._edit_tiles(Run.freeze, mask, "Select a full tile that is not yet frozen.")

    def thaw(self) -> None:
        """The selected tiles, or all if none is selected."""
        mask = self.tiling().frozen_grid & (self.selection if self.selection.any() else True)
        self._edit_tiles(Run.thaw, mask, "There is no frozen tile to thaw.")

    def form(self) -> None:
        if self.tiling().complete:
            raise InputError("Every square is in a full tile: dissolve some first.")
        self._edit(editing.form)

    def wander(self) -> None:
        """The square that was clicked last, or a random one."""
        square = self._last_selected
        self._edit(lambda run: run.wander(square))

    def transform(self, move: Move) -> None:
        self._edit(lambda run: run.transform(move))

    def _dissolve(self, mask: NDArray[np.bool_], refusal: str) -> None:
        can_dissolve = (self._take_over().size_grid > 1) & ~self.tiling().frozen_grid
        self._edit_tiles(Run.dissolve, mask & can_dissolve, refusal)

    def _edit_tiles(
        self, change: Callable[[Run, list[Tile]], None], mask: NDArray[np.bool_], refusal: str
    ) -> None:
        if not (tiles := self._take_over().tiles_under(mask)):
            raise InputError(refusal)
        self._edit(lambda run: change(run, tiles))

    def _edit(self, change: Callable[[Run], object]) -> None:
        shown, setup, before = self._take_over(), self.player.setup, self.tiling()
        edit = editing.by_hand(before, self._luck.randrange(2**31), setup.options, change)
        self._switch(setup.at(edit.tiling), scouting_seconds=0)
        self.player.open_with(Position(shown.roles, shown.size, before.frozen_grid), edit.events)

    def _settled(self) -> Position:
        if self.player.timeline:
            return self.player.timeline.settled()
        return self.player.start

    def _take_over(self) -> Position:
        self.player.settle()
        return self.player.scene.position

    def _moment(self) -> UndoPoint:
        return UndoPoint(self.player.setup, self.player.place)

    def _switch(self, setup: Setup, scouting_seconds: float = _SCOUTING_SECONDS) -> None:
        player = Player(setup, self._story)
        self._history.record(self._moment())
        self._history.keep_at_most(min(max(_SQUARES_IN_HISTORY // setup.board.grid.size, 8), 1000))
        self._load(player)
        player.scouting_seconds = scouting_seconds

    def _return_to(self, moment: UndoPoint) -> None:
        is_same_run = moment.setup is self.player.setup
        self._load(self.player if is_same_run else Player(moment.setup, self._story))
        self.player.seek(moment.place)
        self.player.scouting_seconds = _SCOUTING_SECONDS if moment.place else 0

    def _load(self, player: Player) -> None:
        self.player = player
        self.select_none()
