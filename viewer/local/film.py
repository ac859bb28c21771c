"""A local run as a film."""

import math

from automata.picture.theme import theme
from viewer.draw.painting import SMALLEST_MARKED
from viewer.local.history import History, Pace
from viewer.local.stage import Stage, draw_decay
from viewer.panels.words import draw_caption
from viewer.record.film import Check, Film, recording_speed
from viewer.shell.controls import Canvas
from viewer.story import pacing

FILM_PACE = Pace(gathering=1.3, fastest=math.inf)
_LEVELS = 9
"""Of light. A GIF pays dearly for smooth shades."""


class LocalFilm(Film):
    def __init__(
        self, history: History, speed: float = pacing.STORY, end: float = math.inf
    ) -> None:
        self._history, self._speed, self._end, self._stage = history, speed, end, Stage(_LEVELS)

    def rehearse(self, check: Check) -> None:
        history = self._history
        if self._speed != pacing.STORY:
            history.seek(self._end, check)
            self._speed = history.rate = recording_speed(self._speed, history.run.steps)
            history.seek(0)
        self._moment = history.moment()

    def draw(self, canvas: Canvas) -> int:
        moment, stage, room = self._moment, self._stage, canvas.inset(canvas.rect, 16)
        side, setup = canvas.cut(room, "right", 290, 16), self._history.setup
        caption_room = canvas.cut(room, "bottom", 40, 8)
        draw_caption(canvas, caption_room, stage.draw_board(canvas, room, moment))
        status = (
            f"{setup.board.rows}x{setup.board.cols}  ·  {setup.strategy_name}  ·  seed {setup.seed}"
        )
        canvas.text(status, canvas.cut(side, "bottom", 16, 8), 12.5, theme.DISABLED, align="centre")
        if stage.is_far:
            stage.draw_close_up(canvas, canvas.cut(side, "bottom", 160, 10), moment)
        draw_decay(canvas, side, moment)
        if self._is_over:
            return 4 * (stage.is_moving or stage.is_far)
        return 3 if stage.is_far or moment.rate > 6 else 1

    def pass_time(self, seconds: float, check: Check) -> None:
        self._stage.now += seconds
        history = self._history
        if not self._is_over and (goal := history.due(seconds, self._speed)):
            history.seek(min(goal, self._end), check)
            self._moment = history.moment()
        elif self._is_over and self._stage.is_far and not self._stage.is_moving:
            camera = self._stage.camera  # the last picture is of the tiles themselves
            camera.close_in(camera.square_at(camera.view.center), SMALLEST_MARKED + 1)

    @property
    def _is_over(self) -> bool:
        return bool(self._moment.outcome) or self._moment.generation >= self._end
