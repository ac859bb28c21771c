"""The mouse on the board: pointing, selecting, drawing, panning and zooming."""

import pygame
from pygame import Rect, Vector2

from automata.model.tiling import Tile
from automata.picture.palette import BACKGROUND, WHITE, mix
from automata.tables.shapes import Square, neighbours
from viewer.painting import SMALLEST_MARKED, disc
from viewer.shell import theme
from viewer.shell.controls import Canvas, Point
from viewer.stencils import LOOSE_FORM, ring, solid
from viewer.tiles.camera import Camera
from viewer.tiles.effects import ring_tile
from viewer.tiles.remote_bench import RemoteBench
from viewer.workbench.bench import Workbench
from viewer.workbench.captions import Caption

DRAWING_MARGIN = 2


class Pointer:
    """The square on which a stroke begins decides whether the stroke adds or takes away."""

    def __init__(self, remote: RemoteBench, camera: Camera) -> None:
        self.is_drawing = False
        self._remote, self._camera = remote, camera
        self._stroke: dict[Square, None] = {}
        self._adding = self._panning = False
        self._last: Point = 0, 0

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        inside = self._camera.view.collidepoint(pointer)
        if event.type == pygame.MOUSEWHEEL and inside:
            self._camera.zoom(1.25 ** max(min(event.y, 4), -4), pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and inside:
            self._panning = event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)
            if event.button == pygame.BUTTON_LEFT:
                self._begin_stroke(pointer)
        elif event.type == pygame.MOUSEMOTION and self._panning:
            self._camera.pan((pointer[0] - self._last[0], pointer[1] - self._last[1]))
        elif event.type == pygame.MOUSEMOTION and self._stroke:
            self._extend_stroke(self._last, pointer)
        elif event.type == pygame.MOUSEBUTTONUP:
            stroke, adding = list(self._stroke), self._adding
            self._stroke, self._panning = {}, False
            if stroke and self.is_drawing:
                self._remote.ask(lambda bench: bench.draw(stroke, adding))
        self._last = pointer

    def draw(self, canvas: Canvas) -> Caption | None:
        """Draw what the pointer shows. Returns words on it, if there are any."""
        state, square = self._remote.state, self._camera.square_at(canvas.pointer)
        inside = self._camera.view.collidepoint(canvas.pointer)
        if self.is_drawing:
            self._draw_canvas(canvas, square if inside else None)
            words = "Drag on empty places to add squares, and on squares to erase them."
            return Caption("Draw", f"{state.refusal} {words}".strip())
        if not inside or state.playing or self._stroke or not state.scene.position.has(square):
            return None
        return self._show_partners(canvas, state.scene.position.tile_at(*square))

    def _begin_stroke(self, point: Point) -> None:
        state, square = self._remote.state, self._camera.square_at(point)
        on_board, self._stroke = state.scene.position.has(square), {}
        self._adding = not on_board or not (self.is_drawing or state.selection[square])
        if not on_board and not self.is_drawing:
            self._remote.ask(Workbench.select_none)
        self._extend_stroke(point, point)

    def _extend_stroke(self, start: Point, end: Point) -> None:
        """A quick hand skips squares between two events, so follow the line between them."""
        camera, adding = self._camera, self._adding
        dabs = int(3 * Vector2(start).distance_to(end) / camera.scale) + 1
        points = (Vector2(start).lerp(end, dab / dabs) for dab in range(dabs + 1))
        crossed = dict.fromkeys(camera.square_at((int(x), int(y))) for x, y in points)
        reach = camera.visible(DRAWING_MARGIN) if self.is_drawing else camera.visible(1 << 20)
        new = [s for s in crossed if s not in self._stroke and reach.collidepoint(s[::-1])]
        self._stroke |= dict.fromkeys(new)
        if not self.is_drawing and any(map(self._remote.state.scene.position.has, new)):
            self._remote.ask(lambda bench: bench.select(new, adding))

    def _show_partners(self, canvas: Canvas, tile: Tile) -> Caption | None:
        position, camera = self._remote.state.scene.position, self._camera
        if len(tile.squares) > 1:
            ring_tile(canvas.surface, camera, tile, 0.6)
        if tile.shape is None:
            return None
        if position.frozen_grid[tile.squares[0]]:
            return Caption(f"Frozen {tile.shape}", "No rule can change it until it is thawed.")
        if (moves := self._remote.adviser.moves(position, tile)) is None:
            return None
        partners = sorted({each for move in moves for each in move.before} - {tile})
        for partner in partners:
            self._draw_link(canvas, tile, partner)
        if not partners:
            return Caption(f"Tile {tile.shape}", "It cannot transform with any neighbour.")
        listed = ", ".join(str(partner.shape) for partner in partners)
        words = f"It can transform with {listed}. Select it and one of them to see the cuts."
        return Caption(f"Tile {tile.shape}", words)

    def _draw_link(self, canvas: Canvas, tile: Tile, partner: Tile) -> None:
        """A badge in the middle of the line between two tiles."""
        rect_of = self._camera.rect_of
        seams = [
            Vector2(rect_of(square).center).lerp(rect_of(beside).center, 0.5)
            for square in tile.squares
            for beside in neighbours(square)
            if beside in partner.squares
        ]
        middle = sum(seams, Vector2()) / len(seams)
        x, y = map(round, min(seams, key=lambda seam: (seam - middle).length()))
        side = max(round(0.42 * self._camera.scale), 6)
        for image in disc(side + 4, BACKGROUND), disc(side, WHITE):
            canvas.surface.blit(image, image.get_rect(center=(x, y)))
        canvas.icon("swap", (x, y), 0.66 * side / canvas.unit, BACKGROUND)

    def _draw_canvas(self, canvas: Canvas, pointed: Square | None) -> None:
        """The empty places around and inside the board, and the stroke so far."""
        camera, position = self._camera, self._remote.state.scene.position
        box, side = camera.visible(DRAWING_MARGIN), int(camera.scale)
        colour = theme.ACCENT if self._adding else mix(theme.WARNING, BACKGROUND, 0.3)
        if side < SMALLEST_MARKED:
            for square in self._stroke:
                canvas.surface.fill(colour, camera.rect_of(square).clip(camera.view))
            return
        x, y = camera.origin
        for row in range(box.top, box.bottom):
            for col in range(box.left, box.right):
                place = Rect(x + col * side, y + row * side, side, side)
                present = position.has((row, col))
                if (row, col) in self._stroke and present != self._adding:
                    canvas.surface.blit(solid(LOOSE_FORM, side, colour), place)
                elif (row, col) == pointed:
                    canvas.surface.blit(ring(LOOSE_FORM, side, WHITE), place)
                elif not present:
                    canvas.surface.blit(ring(LOOSE_FORM, side, theme.CONTROL, 0.04), place)
