"""Recording a run as a GIF, without a display."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import pygame

from automata.picture.theme import theme
from automata.support.errors import InputError
from automata.support.files import StrPath
from viewer.board.animation import AnimatedBoard
from viewer.panels import shapes as panels
from viewer.panels.chart import draw_chart
from viewer.record.export import USUAL_LOOK, Frame, Look, save_frames
from viewer.shell.controls import Canvas
from viewer.story import pacing
from viewer.story.captions import goal
from viewer.story.editor import Editor, EditorState

FRAME_SECONDS, CLOSING_SECONDS = 0.05, 3
_MOST_SECONDS = 600
SHORTEST_TRANSITION = 0.14


def record(
    editor: Editor,
    path: StrPath,
    check: Callable[[], object] = lambda: None,
    look: Look = USUAL_LOOK,
) -> None:
    """Play a run to its end. `check` is called often, and can stop the work by raising."""
    editor.play()
    editor.speed = recording_speed(editor.speed, editor.player.reel.explore_all(check))
    with theme.using(look.theme):
        save_frames(_frames(editor, check, look), path)


def recording_speed(speed: float, events: int) -> float:
    """Flat out, a recording takes two seconds."""
    if speed == pacing.FLAT_OUT:
        return max(events / 2, 1)
    if speed and events / speed > _MOST_SECONDS:
        raise InputError(
            f"At {speed:g} a second, the {events:,} events of this run would take more than "
            f"the {_MOST_SECONDS // 60} minutes that a recording can last."
        )
    return speed


def _frames(editor: Editor, check: Callable[[], object], look: Look) -> Iterator[Frame]:
    surface, animation = pygame.Surface(look.size, depth=32), AnimatedBoard()
    state = editor.state()
    while True:
        check()
        _draw(Canvas(surface, unit=look.unit), animation, state)
        if not (state.playing or animation.is_moving):
            yield surface, CLOSING_SECONDS
            return
        # A GIF pays for every changed pixel, so a board in turmoil gets few frames and no melting.
        in_turmoil = state.playing and state.scene.transition < SHORTEST_TRANSITION
        frames = (4 if editor.player.rate > 40 else 2) if in_turmoil else 1
        yield surface, frames * FRAME_SECONDS
        animation.now += frames * FRAME_SECONDS
        last_scene = editor.player.scene
        editor.tick(frames * FRAME_SECONDS, budget=math.inf)
        scene = editor.player.scene
        if scene is not last_scene and scene.transition < SHORTEST_TRANSITION:
            editor.player.scene = replace(scene, transition=0)
        state = editor.state()


def _draw(canvas: Canvas, animation: AnimatedBoard, state: EditorState) -> None:
    position = state.scene.position
    canvas.surface.fill(theme.BACKGROUND)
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
