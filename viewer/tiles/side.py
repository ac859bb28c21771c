"""The column to the right of the board: which panels it holds, as things stand."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from automata.model.moves import Move
from automata.model.position import Position
from automata.support.errors import InputError
from automata.support.words import count_of
from viewer.panels import cards
from viewer.panels.catalogue import Catalogue
from viewer.panels.chart import draw_chart
from viewer.panels.cuts import CutsPanel
from viewer.panels.shapes import draw_shapes, shapes_height
from viewer.panels.tray import draw_tray
from viewer.shell.controls import Canvas
from viewer.shell.window import Screen
from viewer.story import advice
from viewer.story.captions import Caption
from viewer.story.state import EditorState
from viewer.tiles.mouse.pointer import Pointer
from viewer.tiles.remote import RemoteEditor


class SideColumn:
    def __init__(self, screen: Screen, remote: RemoteEditor, pointer: Pointer) -> None:
        self._screen, self._remote, self._pointer = screen, remote, pointer
        self.catalogue, self.cuts = Catalogue(), CutsPanel(remote.make)

    def draw_cuts(self, canvas: Canvas, column: Rect) -> Move | None:
        """They take the place of the chart. Returns the move that the pointer is over, if any."""
        state, move, hint = self._remote.state, self._pointer.badges.move, self._remote.hint
        if self.catalogue.is_open or not (moves := self._offered_cuts()):
            return move
        position, hinted = state.scene.position, hint.move if hint else None
        canvas.cut(column, "top", shapes_height(position), 8)
        canvas.cut(column, "bottom", (cards.HEIGHT + 8) * bool(state.setup.game))
        return self.cuts.draw(canvas, column, position, moves, hinted, move) or move

    def preview(self, move: Move | None) -> Position | None:
        return self.cuts.preview(self._remote.state.scene.position, move) if move else None

    def draw(self, canvas: Canvas, column: Rect, state: EditorState, shown: Position) -> None:
        """`shown` is the position on the board, which may be a preview."""
        pointer, challenge = self._pointer, state.setup.challenge
        held, pointed = pointer.hand.shape, pointer.shape_at(canvas.pointer)
        if challenge:
            card = canvas.cut(column, "bottom", cards.HEIGHT, 8)
            cards.draw_score(canvas, card, challenge, state.moves)
        if self.catalogue.is_open:
            pointer.shape_cells = {}
            self.catalogue.draw(canvas, column, shown, self._selected_shapes(), self._find)
        elif challenge and state.setup.is_placing_by_hand:
            left = Position.of_tiling(challenge.start, shown.roster).left
            names = [name for name, x in shown.roster.pieces.items() if left[name] and x.size > 1]
            pointer.shape_cells = draw_tray(canvas, column, shown, names, held, pointed)
        else:
            room = canvas.cut(column, "top", shapes_height(shown), 8)
            pointer.shape_cells = draw_shapes(canvas, room, shown, state.needs, held or pointed)
            if not (challenge or self._offered_cuts() or pointer.pencil.is_blank):
                self._draw_progress(canvas, column, state)

    def catalogue_caption(self) -> Caption:
        if len(found := self._selected_shapes()) != 1:
            return Caption(
                "Find", "Click a shape to find it on the board, or a tile to look it up."
            )
        copies = count_of(self._remote.state.scene.position.shapes[found[0]], "tile")
        return Caption(found[0], f"The board has {copies} of this shape.")

    def _draw_progress(self, canvas: Canvas, column: Rect, state: EditorState) -> None:
        position, remote = state.scene.position, self._remote
        if self._pointer.pencil.is_drawing:
            cards.draw_verdict(canvas, column, position.squares, self._pointer.pencil.verdict)
            return
        is_by_hand = (state.setup.waits or state.place == 0) and not state.playing
        if is_by_hand and not state.refusal and advice.can_count(position):
            card = canvas.cut(column, "top", cards.HEIGHT, 8)
            # On first use the run must get the compiler before the count does.
            remaining = None if remote.state.restless else remote.adviser.remaining(position)
            cards.draw_remaining(canvas, card, position, remaining)
        draw_chart(canvas, column, state)

    def _offered_cuts(self) -> Sequence[Move]:
        badge = self._pointer.badges.pointed
        return badge.moves if badge and len(badge.moves) > 1 else self._remote.cuts() or ()

    def _selected_shapes(self) -> list[str]:
        state = self._remote.state
        names, numbers = list(state.scene.position.shapes), state.scene.position.shape_grid
        return [names[each] for each in np.unique(numbers[state.selection]).tolist() if each >= 0]

    def _find(self, shape: str) -> None:
        """Show where a shape is, or take it in hand if the board lacks it."""

        def show() -> None:
            state = self._remote.state
            if state.selection.any():
                for square in state.scene.position.tiles_under(state.selection)[0].squares:
                    self._pointer.camera.bring_into_view(square)
            elif state.settled.complete:
                raise InputError(f"{shape} is not on the board.")
            else:
                self._pointer.hand.take(shape, self._screen.window.pointer)

        self._remote.ask(lambda editor: editor.find(shape), show)
