"""A badge between two tiles is a button for their pair move. Pointing at it previews the move."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Vector2

from automata.model.moves import Move
from automata.model.position import Position
from automata.model.tiling import Tile
from automata.picture.palette import WHITE
from automata.tables.shapes import neighbours
from viewer.board.camera import Camera
from viewer.draw.painting import SMALLEST_MARKED, badge
from viewer.shell.controls import Canvas, Point


class Badge(NamedTuple):
    centre: Point
    moves: Sequence[Move]


class Badges:
    def __init__(self, camera: Camera) -> None:
        self.shown: list[Badge] = []
        self.pointed: Badge | None = None
        self._camera, self._cut = camera, 0
        self._used_at: Point | None = None

    @property
    def move(self) -> Move | None:
        """The one that a click would make."""
        return self.pointed.moves[self._cut % len(self.pointed.moves)] if self.pointed else None

    def lay_out(self, position: Position, moves: Sequence[Move], pointer: Point) -> None:
        by_pair = defaultdict(list)
        for move in moves if self._camera.scale >= SMALLEST_MARKED else ():
            by_pair[tuple(sorted(move.before))].append(move)
        self.shown = [
            Badge(seam_of(self._camera, position, pair), cuts) for pair, cuts in by_pair.items()
        ]
        reach = self._side / 2 + 2
        if self._used_at and math.dist(self._used_at, pointer) > reach:
            self._used_at = None
        near = (each for each in self.shown if math.dist(each.centre, pointer) <= reach)
        pointed = None if self._used_at else next(near, None)
        if not (pointed and self.pointed and pointed.centre == self.pointed.centre):
            self._cut = 0
        self.pointed = pointed

    def show_next_cut(self, step: int) -> None:
        self._cut += step

    def use(self, pointer: Point) -> None:
        """The move back may get a badge at this very place, and must not be previewed at once."""
        self._used_at, self.pointed = pointer, None

    def draw(self, canvas: Canvas) -> None:
        for each in [self.pointed] if self.pointed else self.shown:
            side = round(self._side * (1.2 if self.pointed else 1))
            canvas.put(badge("swap", side, WHITE), each.centre)

    @property
    def _side(self) -> int:
        return max(round(0.38 * self._camera.scale), 9)


def seam_of(camera: Camera, position: Position, pair: Sequence[Tile]) -> Point:
    """The middle of the line between two tiles."""
    seams = [
        Vector2(camera.rect_of(square).center).lerp(camera.rect_of(beside).center, 0.5)
        for square in pair[0].squares
        for beside in neighbours(square)
        if position.on_board(beside) in pair[1].squares
    ]
    middle = sum(seams, Vector2()) / len(seams)
    x, y = map(round, min(seams, key=lambda seam: (seam - middle).length()))
    return x, y
