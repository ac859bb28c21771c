"""The mouse in Pipes, and where it finds the board and the tray."""

from collections.abc import Callable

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
    def __init__(self, game: PipesGame, interrupt: Callable[[], object]) -> None:
        super().__init__(interrupt)
        self.board = self.tray = Grid()
        self._game = game

    def square_at(self, point: Point) -> Square | None:
        return self.board.square_at(point)

    def piece_at(self, point: Point) -> Tile | None:
        if square := self.square_at(point):
            return self._game.board.placed.get(square)
        slot = self.tray.square_at(point)
        return next((tile for tile in +self._game.board.loose if SLOTS[tile] == slot), None)

    def fitting_tiles(self) -> set[Tile] | None:
        board, square = self._game.board, self.picked
        if not self.is_helped or square is None:
            return None
        return {tile for tile in +board.loose if fits(board, square, tile)}

    def fitting_squares(self, tile: Tile) -> list[Square]:
        board = self._game.board
        return [square for square in board.blanks if self.is_helped and fits(board, square, tile)]

    def handle(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.take_off(point)
        else:
            super().handle(event, point)

    def _is_empty(self, square: Square) -> bool:
        return square not in self._game.board.placed

    def _check_movable(self, square: Square | None) -> None:
        self._game.check_movable(square)

    def _move(self, piece: Tile, origin: Square | None, target: Square | None) -> None:
        self._game.move(piece, origin, target)
