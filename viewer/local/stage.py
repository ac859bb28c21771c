"""What the window and a film both show: the board, a caption, the chart and a close-up."""

import numpy as np
import pygame
from pygame import Rect

from automata.picture.theme import theme
from automata.support.words import count_of
from viewer.draw.painting import SMALLEST_MARKED, disc
from viewer.local.explaining import SMALLEST_EXPLAINED, draw_bids, draw_sight
from viewer.local.glow import GlowingBoard
from viewer.local.history import Moment, Sight
from viewer.panels.cards import titled
from viewer.panels.chart import Curve, Span, draw_plot
from viewer.shell.controls import Canvas, Point
from viewer.story import pacing
from viewer.story.captions import Caption

_ACTS = 0.12, 0.42, 0.7
"""At these shares of a slow generation one tile looks, all bid, and some win."""
_CLOSE_UP_SCALE = 13


class Stage:
    def __init__(self, levels: int = 255) -> None:
        self.now = 0.0
        self._board, self._close_up = GlowingBoard(levels), GlowingBoard(levels)
        self.camera = self._board.camera
        self._explains_until = 0.0

    @property
    def is_moving(self) -> bool:
        return self._board.is_moving or self.now < self._explains_until

    @property
    def is_far(self) -> bool:
        return self.camera.scale < SMALLEST_MARKED

    def draw_board(
        self, canvas: Canvas, room: Rect, moment: Moment, sight: Sight | None = None
    ) -> Caption:
        self.camera.aim(room, (moment.position.rows, moment.position.cols), moment.position.wrap)
        canvas.surface.set_clip(room)
        self._board.draw(canvas.surface, moment, self.now)
        caption = self.camera.scale >= SMALLEST_EXPLAINED and self._explain(canvas, moment, sight)
        canvas.surface.set_clip(None)
        return caption or caption_of(moment)

    def draw_close_up(
        self, canvas: Canvas, rect: Rect, moment: Moment, point: Point | None = None
    ) -> None:
        """Of the tiles at a point of the board, by default the middle of the view."""
        point = point or self.camera.view.center
        canvas.panel(rect)
        camera, room = self._close_up.camera, canvas.inset(rect, 8)
        camera.aim(room, (moment.position.rows, moment.position.cols))
        camera.close_in(self.camera.square_at(point), canvas.px(_CLOSE_UP_SCALE))
        canvas.surface.set_clip(room)
        self._close_up.draw(canvas.surface, moment, self.now)
        canvas.surface.set_clip(self.camera.view)
        box = camera.visible()
        frame = self.camera.rect_of((box.top, box.left))
        frame.union_ip(self.camera.rect_of((box.bottom, box.right)))
        pygame.draw.rect(canvas.surface, theme.CONTRAST, frame.inflate(2, 2), 1)
        canvas.surface.set_clip(None)

    def _explain(self, canvas: Canvas, moment: Moment, sight: Sight | None) -> Caption | None:
        seconds = 1 / max(moment.rate, pacing.EXPLAINED)
        self._explains_until = self._board.arrived_at + seconds * (moment.bids is not None)
        act = sum(self.now >= self._board.arrived_at + share * seconds for share in _ACTS)
        if sight := sight or (moment.example if act == 1 and seconds > 1 else None):
            return draw_sight(canvas.surface, self.camera, moment, sight)
        if act and moment.bids is not None:
            return draw_bids(canvas.surface, self.camera, moment, settled=act == len(_ACTS))
        return None


def caption_of(moment: Moment) -> Caption:
    strays, twins = (len(each.rows) * each.weight for each in moment.sparks)
    after = count_of(moment.generation, "generation")
    if moment.outcome == "proper":
        return Caption("Solved", f"After {after} no tile is restless, and no shape is duplicated.")
    if moment.outcome == "tiled":
        return Caption("At rest", f"After {after} no tile is restless.")
    if moment.outcome:
        return Caption("Stopped", f"The run has ended after {after}, with restless tiles left.")
    if strays > max(0.008 * moment.restless.size, 20):
        return Caption("Froth", "All unfinished tiles act at once, each by what it touches.")
    if twins > strays:
        return Caption("Stirring", "Full tiles that dislike what they see recut the tiles nearby.")
    return Caption("Sparks", "The last unfinished tiles wander until they meet.")


def draw_decay(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """On logarithmic axes, where a power law is a straight line."""
    times, *series = moment.decay.T
    body = titled(canvas, rect, "Generation", f"{moment.generation:,}")
    curves = list[Curve]()
    for name, values, colour in zip(
        ("Unfinished squares", "Twins"), series, (theme.WARNING, theme.RIVAL), strict=True
    ):
        if values.any() or not curves:
            row, dot = canvas.cut(body, "top", 20), disc(canvas.px(9), colour)
            canvas.surface.blit(dot, dot.get_rect(midleft=canvas.cut(row, "left", 15).midleft))
            canvas.text(name, row, 13, theme.MUTED)
            canvas.text(f"{values[-1]:,}", row, 13, colour, bold=True, align="right")
            curves.append(Curve(times, np.asarray(values), colour))
    canvas.cut(body, "top", 6)
    powers = [10**power for power in range(1, max(len(str(moment.reach)), 2) + 1)]
    axis = [Span(0, powers[-1], 1, logarithmic=True)]
    draw_plot(canvas, body, curves, axis, [0, *powers], "generations", logarithmic=True)
