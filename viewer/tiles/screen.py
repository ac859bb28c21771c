"""The layout of the main screen, and the glue between its parts."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from automata.model.moves import Move
from automata.support.words import count_of
from strategies.games.challenges import ChallengeName
from viewer.board.animation import AnimatedBoard
from viewer.board.effects import spotlight
from viewer.panels import cuts, words
from viewer.shell.controls import Action, Canvas
from viewer.shell.window import Screen
from viewer.story.advice import Hint
from viewer.story.captions import Caption
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.story.state import EditorState
from viewer.tiles.controls import bars
from viewer.tiles.controls.actions import Actions
from viewer.tiles.dialogs import Dialogs
from viewer.tiles.dialogs.board import PuzzleDialogs
from viewer.tiles.dialogs.challenges import ChallengeDialogs
from viewer.tiles.dialogs.files import FileDialogs
from viewer.tiles.dialogs.settings import RunDialogs
from viewer.tiles.mouse import hints
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import FollowUp, RemoteEditor
from viewer.tiles.side import SideColumn
from viewer.ways import Ways


class TilesScreen(Screen):
    mouse_help = (
        "Drag a shape from the panel onto the board; the right button turns it, and the middle one "
        "flips it. Click tiles, or drag across them, to select them. Point at a tile, and click a "
        "badge on its edge to make a pair move. The wheel zooms, and the right button pans. Drop a "
        "board on the window to open it, or a picture to fit the kit into."
    )

    def __init__(self, editor: Editor, ways: Ways, after_each: FollowUp = lambda _: None) -> None:
        self.remote, self.animation = RemoteEditor(editor, after_each), AnimatedBoard()
        self.pointer = Pointer(self.remote, self.animation.camera)
        self.side = SideColumn(self, self.remote, self.pointer)
        parts = self, self.remote, self.pointer.pencil, ways
        self.dialogs = Dialogs(
            PuzzleDialogs(*parts), RunDialogs(*parts), ChallengeDialogs(*parts), FileDialogs(*parts)
        )
        self._catalogue = self.side.catalogue
        self._actions = Actions(self.remote, self.dialogs, self.pointer, self._catalogue, ways)
        self._wanted_place: int | None = None

    @property
    def busy(self) -> bool:
        return self.remote.busy or self._wanted_place is not None

    def start(self, make: Callable[[], Setup], playing: bool) -> None:
        """Load a setup, which is made in the background."""
        self.remote.take_over(lambda editor: editor.start(make(), playing=playing))

    def start_challenge(self, name: ChallengeName) -> None:
        """On the board and with the kit on show."""
        setup = self.remote.state.setup
        is_usual = setup.board_name == "pentominoes" and not setup.own_kit
        self.dialogs.challenge.start(name, None if is_usual else setup.as_source())

    def actions(self) -> Sequence[Action]:
        return [*self._actions.all(), *self.side.cuts.actions(self.remote.cuts() or ())]

    def update(self, seconds: float) -> bool:
        is_moving = self.animation.pass_time(seconds)
        # A drag asks for more places than there is time to seek, so only the newest is sent.
        if (place := self._wanted_place) is not None and not self.remote.worker.busy:
            self._wanted_place = None
            self.remote.ask(lambda editor: editor.playhead.seek(place, patience=0.03))
        return self.remote.update(seconds) or is_moving

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.dialogs.puzzle.open(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL and self._catalogue.is_at(self.window.pointer):
            self._catalogue.pages.turn(-event.y)
        else:
            self.pointer.handle(event, self.window.pointer)

    def close(self) -> None:
        self.remote.close()

    def draw(self, canvas: Canvas) -> None:
        self.pointer.keep_up()
        state, room = self.remote.state, canvas.inset(canvas.rect, 14, 12)
        self._catalogue.is_open &= not (state.setup.game or self.pointer.pencil.is_drawing)
        self.pointer.selects_one = self._catalogue.is_open
        top, transport = canvas.cut(room, "top", 36, 12), canvas.cut(room, "bottom", 38, 4)
        timeline, tools = canvas.cut(room, "bottom", 30, 4), canvas.cut(room, "left", 160, 16)
        goal = canvas.cut(room, "top", 32, 10)
        side_width = 0.44 * room.w / canvas.unit if self._catalogue.is_open else 250
        side = canvas.cut(room, "right", side_width, 16)
        caption = canvas.inset(canvas.cut(room, "bottom", 44, 6), 4, 0)
        self.animation.aim(room, state.scene.position, self.pointer.pencil.frame())
        self.pointer.find_badges(canvas.pointer)

        previewed = self.side.draw_cuts(canvas, side.copy())
        preview = self.side.preview(previewed)
        if not self.pointer.pencil.is_blank:
            ground = preview or self.pointer.hand.ground
            self.animation.draw(canvas.surface, state.scene, state.selection, ground)
        shown, shapes, hint = self.animation.in_step((state, preview, self.remote.hint))
        pointed = self._draw_over_board(canvas, shown, None if previewed else hint)
        self.side.draw(canvas, side, shown, shapes or shown.scene.position)
        bars.draw_goal(canvas, goal, shown, self._actions.ways())
        status = "Saving…  ·  " * self.window.writer.busy + words.status_line(shown)
        self._actions.transport().draw(canvas, transport, state.speed, status)
        begin = self._actions.tools.doing(Editor.begin_travel)
        bars.draw_timeline(canvas, timeline, shown, begin, partial(setattr, self, "_wanted_place"))
        bars.draw_top_bar(canvas, top, self.window, self._actions)
        bars.draw_tools(canvas, tools, self._actions.tools)
        if self.pointer.hand.shape:
            pointed = self.pointer.hand.draw(canvas)
        news = self._caption(previewed, pointed, hint)
        words.draw_caption(canvas, caption, news or shown.scene.caption)

    def _draw_over_board(
        self, canvas: Canvas, shown: EditorState, hint: Hint | None
    ) -> Caption | None:
        camera = self.animation.camera
        canvas.surface.set_clip(camera.view)
        if self._catalogue.is_open and shown.selection.any():
            spotlight(canvas.surface, camera, shown.selection, 170)
        if hint:
            hints.draw_hint(canvas, camera, shown.scene.position, hint)
        pointed = self.pointer.draw(canvas)
        canvas.surface.set_clip(None)
        return pointed

    def _caption(
        self, previewed: Move | None, pointed: Caption | None, hint: Hint | None
    ) -> Caption | None:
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
        if self._catalogue.is_open and not (state.playing or hint):
            return self.side.catalogue_caption()
        if hint and not state.selection.any():
            return hints.caption_of(hint)
        if (moves := remote.cuts()) is not None:
            if not moves:
                return Caption("No move", "A pair must touch, be unfrozen, and have another cut.")
            how = "Point at a cut on the right to preview it, and click to make the move."
            return Caption(count_of(len(moves), "other cut"), how)
        return None if self.animation.is_moving else pointed
