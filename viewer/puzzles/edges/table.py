"""Where the board and the loose pieces lie in the window, and how they are drawn."""

from collections.abc import Collection

import pygame
from pygame import Rect

from automata.picture.palette import INK, WHITE
from automata.picture.theme import theme, themed_cache
from edgematch.drawing import empty_square
from edgematch.edges.board import Board, Placement
from edgematch.edges.patterns import piece_sprite
from edgematch.edges.picture import mismatch_marks, rulers
from edgematch.edges.pieces import Piece, colour_ranks
from viewer.draw.text import draw_text
from viewer.puzzles.grid import LARGEST_SQUARE, Grid, dim, outline, sprite_image
from viewer.shell.controls import Canvas, Point

_RULER = 22


class Table:
    """Each piece keeps its own place in the tray, so that it can be found again."""

    def __init__(self, start: Board) -> None:
        self.board = self.tray = Grid()
        self._start, self._ranks = start, colour_ranks(start.pieces)

    def lay_out(self, canvas: Canvas, start: Board, board_room: Rect, tray_room: Rect) -> None:
        if start is not self._start:
            self._start, self._ranks = start, colour_ranks(start.pieces)
        room, largest = board_room.copy(), canvas.px(LARGEST_SQUARE)
        canvas.cut(room, "left", _RULER)
        canvas.cut(room, "top", _RULER)
        self.board = Grid.centred(room, self._start.rows, self._start.cols, largest)
        count = len(self._start.pieces)
        across = max(
            range(1, count + 1),
            key=lambda cols: min(tray_room.w / cols, tray_room.h / -(-count // cols)),
        )
        self.tray = Grid.centred(tray_room, -(-count // across), across, largest, 0.09)

    def slot(self, piece: int) -> Rect:
        return self.tray.rect(*divmod(piece - 1, self.tray.cols))

    def slot_at(self, point: Point) -> int | None:
        """The piece whose place in the tray this is."""
        square = self.tray.square_at(point)
        piece = square[0] * self.tray.cols + square[1] + 1 if square else None
        return piece if piece and piece <= len(self._start.pieces) else None

    def draw_piece(self, canvas: Canvas, piece: Placement, rect: Rect) -> None:
        ranks = tuple(self._ranks[colour] for colour in self._start.shown(piece))
        canvas.surface.blit(_piece_image(ranks, rect.w), rect)

    def draw_board(self, canvas: Canvas, board: Board) -> None:
        grid = self.board
        empty = sprite_image(empty_square(), grid.side)
        for square in board.squares:
            if piece := board.placed.get(square):
                self.draw_piece(canvas, piece, grid.rect(*square))
            else:
                canvas.surface.blit(empty, grid.rect(*square))
        for (x, y), bar in mismatch_marks(board):
            canvas.surface.blit(sprite_image(bar, grid.side), grid.rect(y, x))
        for square in board.misplaced():
            outline(canvas, grid.rect(*square), theme.WARNING)
        for square in self._start.placed:
            for colour, share in (INK, 0.17), (WHITE, 0.11):
                pygame.draw.aacircle(
                    canvas.surface, colour, grid.rect(*square).center, share * grid.side
                )
        size = min(canvas.px(13), round(0.6 * grid.side))
        for text, (x, y) in rulers(board):
            left, top = grid.rect(y, x).topleft
            gap = canvas.px(_RULER) / 2
            place = (grid.corner[0] - gap, top) if x < 0 else (left, grid.corner[1] - gap)
            draw_text(canvas.surface, text, place, size, theme.MUTED, align="centre")

    def draw_tray(
        self, canvas: Canvas, loose: Collection[Placement], fitting: Collection[int] | None
    ) -> None:
        """With `fitting`, those pieces stand out and the others stand back."""
        empty = sprite_image(empty_square(), self.tray.side)
        in_tray = {each.piece: each for each in loose}
        for number in range(1, len(self._start.pieces) + 1):
            slot = self.slot(number)
            if number not in in_tray:
                canvas.surface.blit(empty, slot)
                continue
            self.draw_piece(canvas, in_tray[number], slot)
            if fitting is not None and number not in fitting:
                dim(canvas, slot)
            elif fitting is not None:
                outline(canvas, slot.inflate(4, 4), theme.GOOD)


@themed_cache(maxsize=4096)
def _piece_image(ranks: Piece, pixels: int) -> pygame.Surface:
    return sprite_image(piece_sprite(ranks), pixels)
