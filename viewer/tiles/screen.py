"""The layout of the main screen, and the glue between its parts."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pygame
from pygame import Rect

from automata.model.moves import Move
from automata.model.position import Position
from automata.picture.theme import theme
from automata.support.errors import InputError
from automata.support.words import count_of
from strategies.challenges import ChallengeName
from viewer.board.animation import AnimatedBoard
from viewer.board.effects import spotlight
from viewer.panels import cards, cuts, words
from viewer.panels.catalogue import Catalogue
from viewer.panels.chart import draw_chart
from viewer.panels.shapes import draw_shapes, shapes_height
from viewer.panels.tray import draw_tray
from viewer.shell.controls import Action, Canvas
from viewer.shell.held import HeldPart
from viewer.shell.window import Screen
from viewer.story import advice, pacing
from viewer.story.captions import Caption
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.story.state import EditorState
from viewer.tiles.controls import bars
from viewer.tiles.controls.actions import Actions, Ways
from viewer.tiles.dialogs import Dialogs
from viewer.tiles.dialogs.board import PuzzleDialogs
from viewer.tiles.dialogs.challenges import ChallengeDialogs
from viewer.tiles.dialogs.files import FileDialogs, Saver
from viewer.tiles.dialogs.settings import RunDialogs
from viewer.tiles.mouse import hints
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import FollowUp, RemoteEditor


class TilesScreen(Screen):
    mouse_help = (
        "Drag a shape from the panel onto the board; the right button turns it, and the middle one "
        "flips it. Click tiles, or drag across them, to select them. Point at a tile, and click a "
        "badge on its edge to make a pair move. The wheel zooms, and the right button pans. Drop a "
        "board on the window to open it, or a picture to fit the kit into."
    )

    def __init__(
        self,
        editor: Editor,
        save: Saver,
        after_each: FollowUp = lambda _: None,
        ways: Ways | None = None,
    ) -> None:
        self.remote, self.animation = RemoteEditor(editor, after_each), AnimatedBoard()
        self.pointer = Pointer(self.remote, self.animation.camera)
        self.catalogue, remote = Catalogue(), self.remote
        puzzle = PuzzleDialogs(self, remote, self.pointer.pencil, ways.find_large if ways else None)
        run = RunDialogs(self, remote, ways.local if ways else None)
        files = FileDialogs(self, remote, puzzle.open, save)
        self.dialogs = Dialogs(puzzle, run, ChallengeDialogs(self, remote), files)
        self._recorder, camera = files.recorder, self.animation.camera
        self._actions = Actions(remote, self.dialogs, self.pointer, camera, self.catalogue, ways)
        self._cuts = cuts.CutsPanel(self.remote.make)
        self._top_bar, self._tools = HeldPart(), HeldPart()
        self._wanted_place: int | None = None

    @property
    def busy(self) -> bool:
        """Whether an answer to the user is on its way."""
        return self.remote.busy or self._recorder.busy or self._wanted_place is not None

    def start(self, make: Callable[[], Setup], playing: bool, speed: float = pacing.STORY) -> None:
        """Load a setup, which is made in the background."""
        self.remote.take_over(lambda editor: editor.start(make(), speed, playing=playing))

    def start_challenge(self, name: ChallengeName) -> None:
        """On the board and with the kit on show."""
        setup = self.remote.state.setup
        is_usual = setup.board_name == "pentominoes" and not setup.own_kit
        self.dialogs.challenge.start(name, None if is_usual else setup.as_source())

    def ask_for_challenge(self) -> None:
        self.dialogs.challenge.choose()

    def actions(self) -> Sequence[Action]:
        return [*self._actions.all(), *self._cuts.actions(self.remote.cuts() or ())]

    def update(self, seconds: float) -> bool:
        self.animation.now += seconds
        # A drag asks for more places than there is time to seek, so only the newest is sent.
        if (place := self._wanted_place) is not None and not self.remote.worker.busy:
            self._wanted_place = None
            self.remote.ask(lambda editor: editor.playhead.seek(place, patience=0.03))
        self._recorder.collect()
        return self.remote.update(seconds) or self.animation.is_moving

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.dialogs.puzzle.open(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL and self._is_over_catalogue:
            self.catalogue.turn(-event.y)
        else:
            self.pointer.handle(event, self.window.pointer)

    def close(self) -> None:
        self._recorder.close()
        self.remote.close()

    def draw(self, canvas: Canvas) -> None:
        self.pointer.keep_up()
        state, room = self.remote.state, canvas.inset(canvas.rect, 14, 12)
        self.catalogue.is_open &= not (state.setup.game or self.pointer.pencil.is_drawing)
        self.pointer.selects_one = self.catalogue.is_open
        top, transport = canvas.cut(room, "top", 36, 12), canvas.cut(room, "bottom", 38, 4)
        timeline, tools = canvas.cut(room, "bottom", 30, 4), canvas.cut(room, "left", 160, 16)
        goal = canvas.cut(room, "top", 32, 10)
        side_width = 0.44 * room.w / canvas.unit if self.catalogue.is_open else 250
        side = canvas.cut(room, "right", side_width, 16)
        caption = canvas.inset(canvas.cut(room, "bottom", 44, 6), 4, 0)
        self.animation.aim(room, state.scene.position, self.pointer.pencil.frame())
        self.pointer.find_badges(canvas.pointer)

        previewed = self._draw_cuts(canvas, side.copy())
        pointed = self._draw_board(canvas, previewed)
        shown, shapes = self.animation.in_step((state, self._preview(previewed)))
        self._draw_side(canvas, side, shown, shapes or shown.scene.position)
        bars.draw_goal(canvas, goal, shown, self._actions.ways())
        self._draw_transport(canvas, transport, shown)
        begin = self._actions.tools.doing(Editor.begin_travel)
        bars.draw_timeline(canvas, timeline, shown, begin, partial(setattr, self, "_wanted_place"))
        # While a run plays, these seldom change, and a tenth of a second's delay does not show.
        held = (state.setup, int(10 * self.animation.now)) if state.playing else None
        top_bar = partial(bars.draw_top_bar, window=self.window, actions=self._actions)
        self._top_bar.draw(canvas, top, top_bar, held)
        self._tools.draw(canvas, tools, partial(bars.draw_tools, actions=self._actions), held)
        if self.pointer.hand.shape:
            pointed = self.pointer.hand.draw(canvas)
        words.draw_caption(
            canvas, caption, self._caption(previewed, pointed) or shown.scene.caption
        )

    def _draw_transport(self, canvas: Canvas, row: Rect, shown: EditorState) -> None:
        actions, status = (
            self._actions,
            "Saving…  ·  " * self._recorder.busy + words.status_line(shown),
        )
        if shown.setup.game:  # no strategy plays, so there is only the player's story to replay
            replay = [each for each in actions.transport()[1:2] if not each.why_not]
            canvas.buttons(row, "left", actions.fresh_starts() + replay)
            canvas.text(status, row, 13.5, theme.MUTED, align="right")
        else:
            groups = actions.transport(), actions.speed(), actions.fresh_starts()
            bars.draw_transport(canvas, row, groups, self.remote.state.speed, status)

    @property
    def _is_over_catalogue(self) -> bool:
        return self.catalogue.is_open and self.catalogue.rect.collidepoint(self.window.pointer)

    def _offered_cuts(self) -> Sequence[Move]:
        badge = self.pointer.badges.pointed
        return badge.moves if badge and len(badge.moves) > 1 else self.remote.cuts() or ()

    def _draw_cuts(self, canvas: Canvas, column: Rect) -> Move | None:
        """They take the place of the chart. Returns the move that the pointer is over, if any."""
        state, move, hint = self.remote.state, self.pointer.badges.move, self.remote.hint
        if self.catalogue.is_open or not (moves := self._offered_cuts()):
            return move
        position, hinted = state.scene.position, hint.move if hint else None
        canvas.cut(column, "top", shapes_height(position), 8)
        canvas.cut(column, "top", (cards.HEIGHT + 8) * bool(state.setup.game))
        return self._cuts.draw(canvas, column, position, moves, hinted, move) or move

    def _draw_side(self, canvas: Canvas, column: Rect, state: EditorState, shown: Position) -> None:
        pointer, position, challenge = self.pointer, state.scene.position, state.setup.challenge
        held, pointed = pointer.hand.shape, pointer.shape_at(canvas.pointer)
        if self.catalogue.is_open:
            pointer.shape_cells = {}
            self.catalogue.draw(canvas, column, position, self._selected_shapes(), self._find)
            return
        if challenge and state.setup.is_placing_by_hand:
            cards.draw_score(
                canvas, canvas.cut(column, "bottom", cards.HEIGHT, 8), challenge, state.moves
            )
            given = Position.of_tiling(challenge.start, position.roster)
            names = [
                x for x, piece in given.roster.pieces.items() if given.left[x] and piece.size > 1
            ]
            pointer.shape_cells = draw_tray(canvas, column, shown, names, held, pointed)
            return
        room = canvas.cut(column, "top", shapes_height(position), 8)
        pointer.shape_cells = draw_shapes(canvas, room, shown, state.needs, held or pointed)
        if challenge:
            cards.draw_score(
                canvas, canvas.cut(column, "top", cards.HEIGHT), challenge, state.moves
            )
        elif pointer.pencil.is_drawing:
            if not pointer.pencil.is_blank:
                cards.draw_verdict(canvas, column, position.squares, pointer.pencil.verdict)
        elif not self._offered_cuts():
            is_by_hand = (state.setup.waits or state.place == 0) and not state.playing
            if is_by_hand and not state.refusal and advice.can_count(position):
                card = canvas.cut(column, "top", cards.HEIGHT, 8)
                # On first use the run must get the compiler before the count does.
                remaining = (
                    None if self.remote.state.restless else self.remote.adviser.remaining(position)
                )
                cards.draw_remaining(canvas, card, position, remaining)
            draw_chart(canvas, column, state)

    def _selected_shapes(self) -> list[str]:
        state = self.remote.state
        names, numbers = list(state.scene.position.shapes), state.scene.position.shape_grid
        return [names[each] for each in np.unique(numbers[state.selection]).tolist() if each >= 0]

    def _find(self, shape: str) -> None:
        """Show where a shape is, or take it in hand if the board lacks it."""

        def show() -> None:
            state = self.remote.state
            if state.selection.any():
                for square in state.scene.position.tiles_under(state.selection)[0].squares:
                    self.animation.camera.bring_into_view(square)
            elif state.settled.complete:
                raise InputError(f"{shape} is not on the board.")
            else:
                self.pointer.hand.take(shape, self.window.pointer)

        self.remote.ask(lambda editor: editor.find(shape), show)

    def _preview(self, move: Move | None) -> Position | None:
        return self._cuts.preview(self.remote.state.scene.position, move) if move else None

    def _draw_board(self, canvas: Canvas, previewed: Move | None) -> Caption | None:
        state, camera = self.remote.state, self.animation.camera
        position = state.scene.position
        preview = self._preview(previewed) or self.pointer.hand.ground
        if not self.pointer.pencil.is_blank:
            self.animation.draw(canvas.surface, state.scene, state.selection, preview)
        canvas.surface.set_clip(camera.view)
        if self.catalogue.is_open and state.selection.any():
            spotlight(canvas.surface, camera, state.selection)
        if (hint := self.remote.hint) and not previewed:
            hints.draw_hint(canvas, camera, position, hint)
        pointed = self.pointer.draw(canvas)
        canvas.surface.set_clip(None)
        return pointed

    def _caption(self, previewed: Move | None, pointed: Caption | None) -> Caption | None:
        """If there is more to say than the scene does."""
        remote, state, badge = self.remote, self.remote.state, self.pointer.badges.pointed
        dots = "." * (int(3 * self.animation.now) % 4)
        if remote.worker.is_slow:
            return Caption(f"Working{dots}", remote.excuse)
        if remote.adviser.is_planning:
            return Caption(f"Thinking{dots}", "Looking for a way to a solution.")
        if previewed:
            others = badge.moves if badge else ()
            return cuts.caption_of(previewed, state.scene.position.duplicates, others)
        if pointed and (self.pointer.hand.shape or self.pointer.pencil.is_drawing):
            return pointed
        if self.catalogue.is_open and not (state.playing or remote.hint):
            if len(found := self._selected_shapes()) != 1:
                return Caption(
                    "Find", "Click a shape to find it on the board, or a tile to look it up."
                )
            copies = count_of(state.scene.position.shapes[found[0]], "tile")
            return Caption(found[0], f"The board has {copies} of this shape.")
        if (hint := remote.hint) and not state.selection.any():
            return hints.caption_of(hint)
        if (moves := remote.cuts()) is not None:
            if not moves:
                return Caption("No move", "A pair must touch, be unfrozen, and have another cut.")
            how = "Point at a cut on the right to preview it, and click to make the move."
            return Caption(count_of(len(moves), "other cut"), how)
        return None if self.animation.is_moving else pointed
