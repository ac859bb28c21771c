"""The mouse in the edges game, where pieces also turn."""

from collections.abc import Callable

import pygame

from edgematch.edges.board import Placement
from edgematch.grid import Square
from viewer.puzzles.carrying import Hand
from viewer.puzzles.edges.game import EdgesGame
from viewer.puzzles.edges.table import Table
from viewer.shell.controls import Point


class EdgesHand(Hand[Placement]):
    """When it is helped, a piece turns to fit as it is put down."""

    _game: EdgesGame

    def __init__(self, game: EdgesGame, table: Table, interrupt: Callable[[], object]) -> None:
        super().__init__(game, interrupt)
        self._table = table

    def piece_at(self, point: Point) -> Placement | None:
        if square := self.board.square_at(point):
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
            for square in game.board.squares
            if square not in game.board.placed
            and any(game.board.wanted(square, side) is not None for side in range(4))
            and game.fitting(piece, square)
        ]

    def handle(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self.turn(point, -1 if event.y > 0 else 1)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.turn(point, 1)
        else:
            super().handle(event, point)

    def turn(self, point: Point, turns: int) -> None:
        if self.held:
            self.held = self.held.turned(turns)
        elif piece := self.piece_at(point):
            self._interrupt()
            self._game.move(piece.turned(turns), self.board.square_at(point))

    def _move(self, piece: Placement, origin: Square | None, target: Square | None) -> None:
        if self.is_helped and target and target != origin:
            piece = self._game.fitting(piece, target) or piece
        self._game.move(piece, target)
