"""The layout of the main screen, and the glue between its parts."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from automata.model.moves import Move
from automata.support.words import count_of
from strategies.challenges import ChallengeName
from viewer.board.animation import AnimatedBoard
from viewer.panels import cuts, score, shapes as panels, tray
from viewer.panels.chart import draw_chart
from viewer.shell.controls import Action, Canvas
from viewer.shell.held import HeldPart
from viewer.shell.window import Screen
from viewer.story import advice, pacing
from viewer.story.captions import Caption
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.controls import bars
from viewer.tiles.controls.actions import Actions, Ways
from viewer.tiles.dialogs.menus import Menus, Saver
from viewer.tiles.mouse import hints
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import FollowUp, RemoteEditor


class TilesScreen(Screen):
    mouse_help = (
        "Drag a shape from the panel onto the board; the right button turns it, and the middle one "
        "flips it. Click tiles, or drag across them, to select them. Point at a tile, and click a "
        "badge on its edge to make a pair move. The wheel zooms, and the right button pans. Drop a "
        "file on the window to open it."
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
        self.menus = Menus(self, self.remote, save)
        self._actions = Actions(self.remote, self.menus, self.pointer, self.animation.camera, ways)
        self._cuts = cuts.CutsPanel(self.remote.make)
        self._top_bar, self._tools = HeldPart(), HeldPart()
        self._wanted_place: int | None = None

    @property
    def busy(self) -> bool:
        """Whether an answer to the user is on its way."""
        return self.remote.busy or self.menus.recorder.busy or self._wanted_place is not None

    def start(self, make: Callable[[], Setup], playing: bool, speed: float = pacing.STORY) -> None:
        """Load a setup, which is made in the background."""
        self.remote.take_over(lambda editor: editor.start(make(), speed, playing=playing))

    def start_challenge(self, name: ChallengeName) -> None:
        self.remote.start_challenge(name)

    def ask_for_challenge(self) -> None:
        self.menus.challenge()

    def actions(self) -> Sequence[Action]:
        return [*self._actions.all(), *self._cuts.actions(self.remote.cuts() or ())]

    def update(self, seconds: float) -> bool:
        self.animation.now += seconds
        # A drag asks for more places than there is time to seek, so only the newest is sent.
        if (place := self._wanted_place) is not None and not self.remote.worker.busy:
            self._wanted_place = None
            self.remote.ask(lambda editor: editor.playhead.seek(place, patience=0.03))
        self.menus.recorder.collect()
        return self.remote.update(seconds) or self.animation.is_moving

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.menus.open(Path(event.file))
        else:
            self.pointer.handle(event, self.window.pointer)

    def close(self) -> None:
        self.menus.recorder.close()
        self.remote.close()

    def draw(self, canvas: Canvas) -> None:
        self.pointer.keep_up()
        state, room = self.remote.state, canvas.inset(canvas.rect, 14, 12)
        # While a run plays, these seldom change, and a tenth of a second's delay does not show.
        held = (state.setup, int(10 * self.animation.now)) if state.playing else None
        top_bar = partial(bars.draw_top_bar, window=self.window, actions=self._actions)
        self._top_bar.draw(canvas, canvas.cut(room, "top", 36, 12), top_bar, held)
        status = "Recording…  ·  " * self.menus.recorder.busy + panels.status_line(state)
        transport = canvas.cut(room, "bottom", 38, 4)
        groups = self._actions.transport(), self._actions.speed(), self._actions.fresh_starts()
        bars.draw_transport(canvas, transport, groups, state.speed, status)
        begin = self._actions.tools.doing(Editor.begin_travel)
        go = partial(setattr, self, "_wanted_place")
        bars.draw_timeline(canvas, canvas.cut(room, "bottom", 30, 4), state, begin, go)
        tools = partial(bars.draw_tools, actions=self._actions)
        self._tools.draw(canvas, canvas.cut(room, "left", 160, 16), tools, held)
        bars.draw_goal(canvas, canvas.cut(room, "top", 32, 10), state, self._actions.ways())
        side = canvas.cut(room, "right", 250, 16)
        caption_room = canvas.inset(canvas.cut(room, "bottom", 44, 6), 4, 0)
        self.animation.aim(room, state.scene.position, self.pointer.pencil.frame())
        self.pointer.find_badges(canvas.pointer)
        previewed = self._draw_side(canvas, side)
        pointed = self._draw_board(canvas, previewed)
        if self.pointer.hand.shape:
            pointed = self.pointer.hand.draw(canvas)
        panels.draw_caption(canvas, caption_room, self._caption(previewed, pointed))

    def _draw_side(self, canvas: Canvas, column: Rect) -> Move | None:
        """Returns the move that the pointer is over, if any."""
        remote, pointer, state = self.remote, self.pointer, self.remote.state
        position, challenge = state.scene.position, state.setup.challenge
        room = canvas.cut(column, "top", panels.shapes_height(position.size), 8)
        held, pointed = pointer.hand.shape, pointer.shape_at(canvas.pointer)
        badge, move = pointer.badges.pointed, pointer.badges.move
        if challenge and state.setup.game == "finish":
            cells = tray.draw_tray(canvas, room, challenge.start, position, held, pointed)
        else:
            shown = self._cuts.preview(position, move) if move else position
            cells = panels.draw_shapes(canvas, room, shown, state.needs, held or pointed)
        pointer.shape_cells = cells
        if challenge:
            card = canvas.cut(column, "top", score.HEIGHT, 8)
            score.draw_score(canvas, card, challenge, state.moves)
        if moves := badge.moves if badge and len(badge.moves) > 1 else remote.cuts():
            hinted = remote.hint.move if remote.hint else None
            return self._cuts.draw(canvas, column, position, moves, hinted, move) or move
        is_by_hand = (state.setup.waits or state.place == 0) and not state.playing
        if is_by_hand and not (challenge or state.refusal) and advice.can_count(position):
            card = canvas.cut(column, "top", score.HEIGHT, 8)
            # On first use the run must get the compiler before the count does.
            remaining = None if state.restless else remote.adviser.remaining(position)
            score.draw_remaining(canvas, card, position, remaining)
        draw_chart(canvas, column, state)
        return move

    def _draw_board(self, canvas: Canvas, previewed: Move | None) -> Caption | None:
        state, camera = self.remote.state, self.animation.camera
        position = state.scene.position
        preview = self._cuts.preview(position, previewed) if previewed else self.pointer.hand.ground
        if not self.pointer.pencil.is_blank:
            self.animation.draw(canvas.surface, state.scene, state.selection, preview)
        canvas.surface.set_clip(camera.view)
        if (hint := self.remote.hint) and not previewed:
            hints.draw_hint(canvas, camera, position, hint)
        pointed = self.pointer.draw(canvas)
        canvas.surface.set_clip(None)
        return pointed

    def _caption(self, previewed: Move | None, pointed: Caption | None) -> Caption:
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
        if (hint := remote.hint) and not state.selection.any():
            return hints.caption_of(hint)
        if (moves := remote.cuts()) is not None:
            if not moves:
                return Caption("No move", "A pair must touch, be unfrozen, and have another cut.")
            words = "Point at a cut on the right to preview it, and click to make the move."
            return Caption(count_of(len(moves), "other cut"), words)
        return (None if self.animation.is_moving else pointed) or state.scene.caption
