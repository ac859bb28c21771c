"""A run as a film."""

import math
from dataclasses import replace

from automata.picture.theme import theme
from viewer.board.animation import AnimatedBoard
from viewer.panels import shapes as panels
from viewer.panels.chart import draw_chart
from viewer.record.film import SHORTEST_TRANSITION, Check, Film, recording_speed
from viewer.shell.controls import Canvas
from viewer.story.captions import goal
from viewer.story.editor import Editor
from viewer.story.state import EditorState


class RunFilm(Film):
    def __init__(self, editor: Editor) -> None:
        self._editor, self._animation = editor, AnimatedBoard()

    def rehearse(self, check: Check) -> None:
        editor = self._editor
        editor.play()
        editor.speed = recording_speed(editor.speed, editor.playhead.contents.explore_all(check))

    def draw(self, canvas: Canvas) -> int:
        state = self._editor.state()
        _draw(canvas, self._animation, state)
        if not state.playing:
            return int(self._animation.is_moving)
        if state.scene.transition >= SHORTEST_TRANSITION:
            return 1
        return 4 if self._editor.playhead.rate > 40 else 2

    def pass_time(self, seconds: float, _check: Check) -> None:
        playhead = self._editor.playhead
        self._animation.now += seconds
        last_scene = playhead.scene
        self._editor.tick(seconds, budget=math.inf)
        if playhead.scene is not last_scene and playhead.scene.transition < SHORTEST_TRANSITION:
            playhead.scene = replace(playhead.scene, transition=0)


def _draw(canvas: Canvas, animation: AnimatedBoard, state: EditorState) -> None:
    position = state.scene.position
    room = canvas.inset(canvas.rect, 18)
    side = canvas.cut(room, "right", 236, 18)
    shapes = canvas.cut(side, "top", panels.shapes_height(position.size), 10)
    panels.draw_shapes(canvas, shapes, position, state.needs)
    draw_chart(canvas, side, state)
    status = f"{state.setup.strategy_name}  ·  " * (state.phase != "by hand") + panels.status_line(
        state
    )
    canvas.text(status, canvas.cut(room, "bottom", 16), 12.5, theme.DISABLED)
    panels.draw_caption(canvas, canvas.cut(room, "bottom", 42, 8), state.scene.caption)
    canvas.text(f"The goal: {goal(position)}.", canvas.cut(room, "top", 16, 8), 15, align="centre")
    animation.aim(room, position)
    animation.draw(canvas.surface, state.scene)
