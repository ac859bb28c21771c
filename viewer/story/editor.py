"""The editor: every change that a screen can ask for, and the state that it shows."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from automata.model.moves import Move
from automata.model.tiling import OUTSIDE, Tile, Tiling
from automata.support.checks import checked_seed
from automata.tables.shapes import Square
from automata.text.reading import Board
from strategies.challenges import Challenge
from strategies.registry import make_strategy
from strategies.running.run import Run
from viewer.story import edits, settings, targets
from viewer.story.playback import UndoablePlayback
from viewer.story.player import Scene
from viewer.story.position import Position, squares_under
from viewer.story.setup import Setup, is_organise
from viewer.story.targets import Target
from viewer.story.timeline import Sample


@dataclass(frozen=True)
class EditorState:
    """All that a screen shows. It never changes, so another thread can go on with the work."""

    setup: Setup
    scene: Scene
    settled: Position
    """The scene's position, with any rule that is under way completed."""
    selection: NDArray[np.bool_]
    tool_refusals: Mapping[Target, str]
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


class Editor(UndoablePlayback):
    """A request that is refused raises an `InputError`, and changes nothing."""

    def state(self) -> EditorState:
        player, reel = self.player, self.player.reel
        settled = self._settled()
        worked_on = player.scene.position if player.playing else settled
        state = EditorState(
            setup=player.setup,
            scene=player.scene,
            settled=settled,
            selection=self.selection,
            tool_refusals=targets.refusals(worked_on, self.selection),
            refusal=player.refusal,
            playing=player.playing,
            restless=player.restless,
            speed=self.speed,
            can_undo=self._history.can_undo,
            can_redo=self._history.can_redo,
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

    def start(self, setup: Setup, speed: float, *, playing: bool) -> None:
        self._switch(setup)
        self.speed = speed
        if playing:
            self.player.play()

    def start_challenge(self, challenge: Challenge) -> None:
        self._switch(settings.for_challenge(self.player.setup, challenge))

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
        setup = replace(setup, strategy=strategy, challenge=None)
        self._play_checked(setup.with_options(start="form"))

    def set_formation(self, formation: str) -> None:
        """A run starts over with it. Work by hand goes on, and uses it from now on."""
        setup = self.player.setup
        if setup.waits and setup.past:
            setup = replace(self._continued(), waits=True).with_options(formation=formation)
            edits.check_rules(setup.board, setup.options)
            self._go_on(setup)
        else:
            self._play_checked(setup.on(setup.home).with_options(formation=formation))

    def set_wrap(self, wrap: str) -> None:
        board = self.player.setup.board
        if wrap != board.wrap:
            self._open(Tiling.empty(board.grid != OUTSIDE, board.size, wrap))

    def set_size(self, size: int) -> None:
        if size != self.player.setup.board.size:
            self._open(edits.with_size(self.player.setup.home, size))

    def open(self, board: Board) -> None:
        self._open(edits.opened(board, self.player.setup.board.size))

    def draw(self, squares: Collection[Square], present: bool, *, afresh: bool = False) -> None:
        """Add squares to the board or erase them, or `afresh` make a board of these alone.

        They are counted from where the board's corner was before any drawing.
        """
        before, (top, left) = self.tiling(), self.player.setup.corner
        squares = [(row - top, col - left) for row, col in squares]
        if afresh:
            board, (down, right) = edits.of_squares(squares, before.size)
        else:
            board, (down, right) = edits.with_squares(before, squares, present)
        if afresh or board != before:
            setup = self.player.setup.on(board.with_loose(board.grid != OUTSIDE)).at(board)
            self._switch(replace(setup, corner=(top + down, left + right)), scouting_seconds=0)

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
        edit = replace(edits.placing(self._settled(), squares, lifted), helped=helped)
        self._add(edit, edit.end.tiling())

    def _edit_tiles(self, change: Callable[[Run, list[Tile]], None], target: Target) -> None:
        position = self._settled()
        tiles = position.tiles_under(target(position, self.selection))
        self._edit(lambda run: change(run, tiles))

    def _edit(self, change: Callable[[Run], object], *, helped: bool = False) -> None:
        seed, options = self._luck.randrange(2**31), self.player.setup.options
        edit = replace(edits.by_hand(self._settled(), seed, options, change), helped=helped)
        self._add(edit, edit.end.tiling())

    def _open(self, board: Tiling) -> None:
        setup = settings.on_board(self.player.setup, board)
        if board.loose == board.grid.size:  # an outline may be opened to be mended
            setup.run()
        self._switch(setup)

    def _play_checked(self, setup: Setup) -> None:
        setup.run()
        self._go_on(setup)
        self.player.play()
