"""The player's mouse: it carries pieces, and picks a square to find pieces for."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic

import pygame

from automata.picture.theme import theme
from edgematch.grid import Square
from viewer.puzzles.game import Game, Piece
from viewer.puzzles.grid import Grid, outline
from viewer.shell.controls import Canvas, Point

_CLICK_PIXELS = 4


class Hand(ABC, Generic[Piece]):
    """`interrupt` is called before anything is changed."""

    def __init__(self, game: Game[Any], interrupt: Callable[[], object]) -> None:
        self.board, self._game = Grid(), game
        self.held: Piece | None = None
        self.origin: Square | None = None
        """Where the piece that is held lies on the board."""
        self.is_helped = True
        """Whether what fits is shown."""
        self._interrupt = interrupt
        self._picked: Square | None = None
        self._pressed_at: Point = 0, 0

    @property
    def picked(self) -> Square | None:
        """The empty square that was clicked."""
        return None if self._picked in self._game.board.placed else self._picked

    @abstractmethod
    def piece_at(self, point: Point) -> Piece | None:
        """On the board or in the tray."""

    @abstractmethod
    def fitting_squares(self, piece: Piece) -> list[Square]: ...

    def draw_marks(self, canvas: Canvas) -> None:
        """Where the piece in hand or pointed at in the tray would fit, and where one will go."""
        square = self.board.square_at(canvas.pointer)
        pointed = self.held or (None if square else self.piece_at(canvas.pointer))
        for each in self.fitting_squares(pointed) if pointed and self.is_helped else ():
            outline(canvas, canvas.inset(self.board.rect(*each), 2), theme.GOOD)
        if target := square if self.held else self.picked:
            outline(canvas, self.board.rect(*target), theme.ACCENT)

    def handle(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press(point)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(point)

    def take_off(self, point: Point) -> None:
        if not self.held and (piece := self.piece_at(point)):
            self._interrupt()
            self._move(piece, self.board.square_at(point), None)

    def let_go(self) -> None:
        self.held = self.origin = self._picked = None

    @abstractmethod
    def _move(self, piece: Piece, origin: Square | None, target: Square | None) -> None:
        """`None` stands for the tray."""

    def _press(self, point: Point) -> None:
        square, self._pressed_at = self.board.square_at(point), point
        if piece := self.piece_at(point):
            self._interrupt()
            self._game.check_movable(square)
            self.held, self.origin = piece, square
        else:
            self._picked = None if square == self._picked else square

    def _release(self, point: Point) -> None:
        piece, origin, self.held, self.origin = self.held, self.origin, None, None
        if piece is None:
            return
        is_click = math.dist(point, self._pressed_at) <= _CLICK_PIXELS
        target = (origin or self.picked) if is_click else self.board.square_at(point)
        self._move(piece, origin, target)
        if target:
            self._picked = None
