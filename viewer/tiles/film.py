"""A run as a film."""

import math
from dataclasses import replace

from automata.picture.theme import theme
from viewer.board.animation import AnimatedBoard
from viewer.panels.chart import draw_chart
from viewer.panels.shapes import draw_shapes, shapes_height
from viewer.panels.words import draw_caption, status_line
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
    footer, caption = canvas.cut(room, "bottom", 16), canvas.cut(room, "bottom", 42, 8)
    canvas.text(f"The goal: {goal(position)}.", canvas.cut(room, "top", 16, 8), 15, align="centre")
    animation.aim(room, position)
    animation.draw(canvas.surface, state.scene)
    shown = animation.in_step(state)
    shapes = canvas.cut(side, "top", shapes_height(position), 10)
    draw_shapes(canvas, shapes, shown.scene.position, shown.needs)
    draw_chart(canvas, side, shown)
    strategy = f"{shown.setup.strategy_name}  ·  " * (shown.phase != "by hand")
    canvas.text(strategy + status_line(shown), footer, 12.5, theme.DISABLED)
    draw_caption(canvas, caption, shown.scene.caption)
