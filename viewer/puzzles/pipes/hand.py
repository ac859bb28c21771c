"""The mouse in Pipes, and where it finds the board and the tray."""

import pygame

from edgematch.grid import Square
from edgematch.pipes.board import TILES, Tile
from edgematch.pipes.fitting import fits
from viewer.puzzles.carrying import Hand
from viewer.puzzles.grid import Grid
from viewer.puzzles.pipes.game import PipesGame
from viewer.shell.controls import Point

TRAY_ROWS = "╔╦╗", "╠╬╣", "╚╩╝", "═║"
SLOTS = {
    TILES[mark]: (row, col) for row, marks in enumerate(TRAY_ROWS) for col, mark in enumerate(marks)
}


class PipesHand(Hand[Tile]):
    tray = Grid()
    _game: PipesGame

    def piece_at(self, point: Point) -> Tile | None:
        if square := self.board.square_at(point):
            return self._game.board.placed.get(square)
        slot = self.tray.square_at(point)
        return next((tile for tile in +self._game.board.loose if SLOTS[tile] == slot), None)

    def fitting_tiles(self) -> set[Tile] | None:
        board, square = self._game.board, self.picked
        if not self.is_helped or square is None:
            return None
        return {tile for tile in +board.loose if fits(board, square, tile)}

    def fitting_squares(self, piece: Tile) -> list[Square]:
        board = self._game.board
        return [square for square in board.blanks if fits(board, square, piece)]

    def handle(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.take_off(point)
        else:
            super().handle(event, point)

    def _move(self, piece: Tile, origin: Square | None, target: Square | None) -> None:
        self._game.move(piece, origin, target)
