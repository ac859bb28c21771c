"""The layout of the workbench, and the glue between its parts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Rect

from automata.model.moves import Move
from automata.picture.palette import BACKGROUND, WHITE, mix, nth_colour
from automata.support.words import count_of
from automata.tables.shapes import shapes
from viewer.painting import disc, piece
from viewer.shell import theme
from viewer.shell.controls import Action, Canvas, Point
from viewer.shell.window import Screen
from viewer.tiles import cuts, panels
from viewer.tiles.actions import Actions
from viewer.tiles.animated_board import AnimatedBoard
from viewer.tiles.chart import draw_chart
from viewer.tiles.effects import ring_tile
from viewer.tiles.menus import Menus, Saver
from viewer.tiles.pointer import DRAWING_MARGIN, Pointer
from viewer.tiles.remote_bench import FollowUp, RemoteBench
from viewer.workbench import pacing
from viewer.workbench.bench import Workbench
from viewer.workbench.captions import Caption, names

_SECONDS_BEFORE_EXCUSE = 0.6
_WIDEST_DIGITS = str.maketrans("123456789", "0" * 9)


class TilesScreen(Screen):
    mouse_help = (
        "Click tiles, or drag across them, to select them. Point at a tile to see which neighbours "
        "it can transform with, and select two of them to see their other cuts. The wheel zooms, "
        "and the right button pans. A letter on a dark disc marks a duplicated tile, and glints of "
        "ice a frozen one. Drop a file on the window to open it."
    )

    def __init__(
        self, bench: Workbench, save: Saver, after_each: FollowUp = lambda _: None
    ) -> None:
        self.remote, self.animation = RemoteBench(bench, after_each), AnimatedBoard()
        self._pointer = Pointer(self.remote, self.animation.camera)
        self._menus = Menus(self, self.remote, save)
        self._actions = Actions(self.remote, self._menus, self._pointer, self.animation.camera)
        self._wanted_place: int | None = None

    @property
    def busy(self) -> bool:
        """Whether an answer to the user is on its way."""
        return self.remote.busy or self._menus.recorder.busy or self._wanted_place is not None

    def actions(self) -> Sequence[Action]:
        return self._actions.all()

    def update(self, seconds: float) -> bool:
        self.animation.now += seconds
        self._pointer.is_drawing &= not self.remote.state.playing
        # A drag asks for more places than there is time to seek, so only the newest is sent.
        if (place := self._wanted_place) is not None and not self.remote.is_working:
            self._wanted_place = None
            self.remote.ask(lambda bench: bench.player.seek(place, patience=0.03))
        self._menus.recorder.collect()
        return self.remote.update(seconds) or self.animation.is_moving

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._menus.open(Path(event.file))
        else:
            self._pointer.handle(event, self.window.pointer)

    def close(self) -> None:
        self._menus.close()
        self.remote.close()

    def draw(self, canvas: Canvas) -> None:
        room = canvas.inset(canvas.rect, 14, 12)
        self._draw_top_bar(canvas, canvas.cut(room, "top", 36, 14))
        self._draw_transport(canvas, canvas.cut(room, "bottom", 38, 4))
        self._draw_timeline(canvas, canvas.cut(room, "bottom", 30, 4))
        self._draw_tools(canvas, canvas.cut(room, "left", 160, 16))
        previewed = self._draw_side(canvas, canvas.cut(room, "right", 250, 16))
        caption_room = canvas.inset(canvas.cut(room, "bottom", 44, 6), 4, 0)
        pointed = self._draw_board(canvas, room, previewed)
        panels.draw_caption(canvas, caption_room, self._caption(previewed, pointed))

    def _draw_top_bar(self, canvas: Canvas, bar: Rect) -> None:
        logo = piece(shapes(5)["F"], canvas.px(9), nth_colour(0))
        title = canvas.cut(bar, "left", 160, 16)
        canvas.surface.blit(logo, logo.get_rect(center=canvas.cut(title, "left", 34, 6).center))
        canvas.text("Pentomata", title, 20, bold=True)
        canvas.buttons(bar, "right", self.window.common_actions(), labelled=False)
        is_wide = bar.w > canvas.px(900)
        canvas.buttons(bar, "right", self._actions.files()[::-1], labelled=is_wide)
        settings = self._actions.settings()
        for index, (action, value) in enumerate(settings):
            name_width = canvas.text_width(action.label, 13)
            left_for_it = bar.w / canvas.unit - 120 * (len(settings) - 1 - index)
            width = min(name_width + canvas.text_width(value, bold=True) + 29, left_for_it)
            chip = canvas.cut(bar, "left", width, 6)
            canvas.panel(chip, mix(theme.CONTROL, WHITE, 0.12 * canvas.spot(chip, action)), 8)
            inside = canvas.inset(chip, 10, 0)
            canvas.text(action.label, canvas.cut(inside, "left", name_width, 6), 13, theme.MUTED)
            canvas.text(value, inside, bold=True)

    def _draw_tools(self, canvas: Canvas, column: Rect) -> None:
        canvas.panel(column)
        column = canvas.inset(column, 8, 10)
        for title, actions in ("By hand", self._actions.tools()), ("Help", self._actions.help()):
            canvas.heading(title, canvas.inset(canvas.cut(column, "top", 24, 4), 4, 0))
            for action in actions:
                canvas.button(canvas.cut(column, "top", 33, 4), action, with_key=True)
            canvas.cut(column, "top", 6)
        for actions in self._actions.history(), self._actions.zoom():
            cells = canvas.grid(canvas.cut(column, "bottom", 33, 4), len(actions), 1, 4)
            for cell, action in zip(cells, actions, strict=True):
                canvas.button(cell, action, labelled=False)

    def _draw_side(self, canvas: Canvas, column: Rect) -> Move | None:
        """Returns the move that the pointer is over, if any."""
        remote, position = self.remote, self.remote.state.scene.position
        moves = remote.cuts()
        if len(moves or ()) <= cuts.FEW_CUTS:
            shapes_room = canvas.cut(column, "top", panels.shapes_height(position.size), 10)
            panels.draw_shapes(canvas, shapes_room, position)
        if not moves:
            draw_chart(canvas, column, remote.state)
            return None
        return cuts.draw_cuts(
            canvas, column, moves, remote.hint.move if remote.hint else None, remote.make
        )

    def _draw_board(self, canvas: Canvas, room: Rect, previewed: Move | None) -> Caption | None:
        state, camera = self.remote.state, self.animation.camera
        position = state.scene.position
        camera.aim(room, (position.rows, position.cols), DRAWING_MARGIN * self._pointer.is_drawing)
        preview = position.overlaid(previewed.after) if previewed else None
        self.animation.draw(canvas.surface, state.scene, state.selection, preview)
        canvas.surface.set_clip(room)
        if (hint := self.remote.hint) and not preview and not self.animation.is_moving:
            for tile in hint.move.before:
                ring_tile(canvas.surface, camera, tile)
        pointed = self._pointer.draw(canvas)
        canvas.surface.set_clip(None)
        return pointed

    def _caption(self, previewed: Move | None, pointed: Caption | None) -> Caption:
        remote, state = self.remote, self.remote.state
        if remote.seconds_waiting > _SECONDS_BEFORE_EXCUSE:
            dots = "." * (int(3 * remote.seconds_waiting) % 4)
            return Caption(
                f"Working{dots}", "Each rule takes some seconds to compile on first use."
            )
        if remote.adviser.is_planning:
            dots = "." * (int(3 * self.animation.now) % 4)
            return Caption(f"Planning{dots}", "Looking for a shortest way to a proper tiling.")
        if previewed:
            return cuts.caption_of(previewed, state.scene.position.duplicates)
        if (hint := remote.hint) and not state.selection.any():
            proof = "no plan is shorter" if hint.shortest else "there may be a shorter plan"
            words = f"Turn {names(hint.move.before)} into {names(hint.move.after)}."
            return Caption("Hint", f"{words} {count_of(hint.remaining, 'move')} to go; {proof}.")
        if (moves := remote.cuts()) is not None:
            if not moves:
                return Caption("No move", "A pair must touch, be unfrozen, and have another cut.")
            words = "Point at a cut on the right to preview it, and click to make the move."
            return Caption(count_of(len(moves), "other cut"), words)
        return (None if self._is_unfolding else pointed) or state.scene.caption

    @property
    def _is_unfolding(self) -> bool:
        return self.remote.state.restless and self.animation.is_moving

    def _draw_timeline(self, canvas: Canvas, row: Rect) -> None:
        state = self.remote.state
        length = f"{state.reach:,}" + "+" * (not state.reach_is_end)
        words = f"event {state.place:,} of {length}" if state.reach else "no events yet"
        widest = f"event {state.reach:,} of {length}".translate(_WIDEST_DIGITS)
        label = canvas.cut(row, "right", max(canvas.text_width(widest, 12.5), 90), 10)
        canvas.text(words, label, 12.5, theme.MUTED, align="right")
        track = Rect(0, 0, row.w - canvas.px(16), canvas.px(6))
        track.center = row.center

        def scrub(point: Point) -> None:
            share = min(max((point[0] - track.x) / max(track.w, 1), 0), 1)
            self._wanted_place = round(share * state.reach)

        def x_of(place: int) -> int:
            return track.x + round(track.w * min(place / max(state.reach, 1), 1))

        empty = "" if state.reach else "The timeline fills as soon as a strategy plays."
        begin = Action("Timeline", lambda: self.remote.ask(Workbench.begin_travel), why_not=empty)
        canvas.spot(row, replace(begin, tip="Drag to go back and forth through the run"), scrub)
        canvas.panel(track, theme.CONTROL, 3)
        canvas.panel(Rect(track.topleft, (x_of(state.place) - track.x, track.h)), theme.ACCENT, 3)
        if state.formed_at:
            canvas.surface.fill(BACKGROUND, (x_of(state.formed_at), track.y, canvas.px(3), track.h))
        knob = disc(canvas.px(16), theme.TEXT if state.reach else theme.DISABLED)
        canvas.surface.blit(knob, knob.get_rect(center=(x_of(state.place), track.centery)))

    def _draw_transport(self, canvas: Canvas, row: Rect) -> None:
        back, play, step, *fresh_starts = self._actions.transport()
        canvas.buttons(row, "left", [back], labelled=False)
        canvas.button(canvas.cut(row, "left", 92, 6), play)
        canvas.buttons(row, "left", [step], labelled=False)
        canvas.cut(row, "left", 12)
        slower, story, faster = self._actions.speed()
        canvas.buttons(row, "left", [slower], labelled=False)
        speed = replace(story, label=pacing.speed_name(self.remote.state.speed))
        canvas.button(canvas.cut(row, "left", 106, 6), speed)
        canvas.buttons(row, "left", [faster], labelled=False)
        canvas.cut(row, "left", 12)
        canvas.buttons(row, "left", fresh_starts)
        status = panels.status_line(self.remote.state)
        status = "Recording…  ·  " * self._menus.recorder.busy + status
        canvas.text(status, row, 13.5, theme.MUTED, align="right")
