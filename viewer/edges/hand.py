"""The player's mouse: it carries and turns pieces, and picks a square to find pieces for."""

import math
from collections.abc import Callable

import pygame

from edgematch.edges.board import Placement
from edgematch.grid import Square
from viewer.edges.game import Game
from viewer.edges.table import Table
from viewer.shell.controls import Point

_CLICK_PIXELS = 4


class Hand:
    """`interrupt` is called before anything is changed."""

    def __init__(self, game: Game, table: Table, interrupt: Callable[[], object]) -> None:
        self.held: Placement | None = None
        self.is_helped = True
        """Whether what fits is shown, and a piece turns to fit as it is put down."""
        self._game, self._table, self._interrupt = game, table, interrupt
        self._picked: Square | None = None
        self._pressed_at: Point = 0, 0

    @property
    def picked(self) -> Square | None:
        """The empty square that was clicked."""
        return None if self._picked in self._game.board.placed else self._picked

    def piece_at(self, point: Point) -> Placement | None:
        if square := self._table.board.square_at(point):
            return self._game.board.placed.get(square)
        piece = self._table.slot_at(point)
        return self._game.loose(piece) if piece and not self._game.square_of(piece) else None

    def fitting_pieces(self) -> set[int] | None:
        game, square = self._game, self.picked
        if not self.is_helped or square is None:
            return None
        return {piece for piece in game.board.loose() if game.fitting(game.loose(piece), square)}

    def fitting_squares(self, piece: Placement) -> list[Square]:
        """Only those that the rim or a neighbour narrows down, since any piece fits the rest."""
        game = self._game
        return [
            square
            for square in (game.board.squares if self.is_helped else ())
            if square not in game.board.placed
            and any(game.board.wanted(square, side) is not None for side in range(4))
            and game.fitting(piece, square)
        ]

    def handle(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self.turn(point, -1 if event.y > 0 else 1)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.turn(point, 1)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(point)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(point)

    def turn(self, point: Point, turns: int) -> None:
        if self.held:
            self.held = self.held.turned(turns)
        elif piece := self.piece_at(point):
            self._interrupt()
            self._game.turn(piece, turns)

    def take_off(self, point: Point) -> None:
        if not self.held and (piece := self.piece_at(point)):
            self._interrupt()
            self._game.move(piece, None)

    def let_go(self) -> None:
        self.held = self._picked = None

    def _press(self, point: Point) -> None:
        square, self._pressed_at = self._table.board.square_at(point), point
        if piece := self.piece_at(point):
            self._interrupt()
            self._game.check_movable(square)
            self.held = piece
        else:
            self._picked = None if square == self._picked else square

    def _release(self, point: Point) -> None:
        piece, self.held = self.held, None
        if piece is None:
            return
        origin, target = self._game.square_of(piece.piece), self._table.board.square_at(point)
        if math.dist(point, self._pressed_at) <= _CLICK_PIXELS:
            target = origin or self.picked
        if self.is_helped and target and target != origin:
            piece = self._game.fitting(piece, target) or piece
        self._game.move(piece, target)
        if target:
            self._picked = None
