"""What the window and a recording have in common: the board in motion."""

from typing import TypeVar, cast

import numpy as np
import pygame
from numpy.typing import NDArray

from automata.model.position import Position
from viewer.board.camera import Camera
from viewer.board.effects import Effects, mark_squares
from viewer.board.view import BoardView
from viewer.story.scene import Scene

Facts = TypeVar("Facts")

_PREVIEW_SECONDS = 0.25


class AnimatedBoard:
    def __init__(self) -> None:
        self.camera = Camera()
        self.now = 0.0
        self._board, self._effects = BoardView(self.camera), Effects(self.camera)
        self._scene: Scene | None = None
        self._facts: object = None

    @property
    def is_moving(self) -> bool:
        return self._board.is_moving or self._effects.is_moving

    def pass_time(self, seconds: float) -> bool:
        """Returns whether there is anything new to see."""
        self.now += seconds
        return self.camera.pass_time(seconds) or self.is_moving

    def in_step(self, facts: Facts) -> Facts:
        """Call it after `draw`. While the board still looks as it did, so must all beside it."""
        if not self._board.is_behind:
            self._facts = facts
        return cast(Facts, self._facts)

    def aim(self, view: pygame.Rect, position: Position, frame: pygame.Rect | None = None) -> None:
        self.camera.aim(view, (position.rows, position.cols), position.wrap, frame)

    def draw(
        self,
        surface: pygame.Surface,
        scene: Scene,
        selection: NDArray[np.bool_] | None = None,
        preview: Position | None = None,
    ) -> None:
        """Draw where the camera is aimed. A preview takes the place of the scene's position."""
        seconds = _PREVIEW_SECONDS
        if scene is not self._scene:
            if self._scene:
                self._effects.follow(self._scene.position, scene, self.now)
            self._scene, seconds = scene, scene.transition
        surface.set_clip(self.camera.view)
        self._board.draw(
            surface, preview or scene.position, selection, self.now, seconds, scene.marks_restless
        )
        if not preview:
            mark_squares(surface, self.camera, scene.position, scene.moved)
        self._effects.draw(surface, self.now)
        surface.set_clip(None)
