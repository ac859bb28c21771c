"""Recording a run as a GIF, without a display."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import pygame

from automata.errors import InputError
from automata.files import StrPath
from automata.picture.palette import BACKGROUND
from viewer.export import Frame, save_frames
from viewer.shell import theme
from viewer.shell.controls import Canvas
from viewer.tiles import panels
from viewer.tiles.stage import Stage
from viewer.workbench import pacing
from viewer.workbench.bench import Sight, Workbench

_SIZE, _UNIT = (800, 432), 0.9
_FRAME_SECONDS, _CLOSING_SECONDS = 0.05, 3
_MOST_SECONDS = 600
_SHORTEST_TRANSITION = 0.14


def record(bench: Workbench, path: StrPath, check: Callable[[], object] = lambda: None) -> None:
    """Play a run to its end. `check` is called often, and can stop the work by raising."""
    speed = bench.speed
    bench.play()
    assert bench.player.timeline
    scout = bench.player.timeline.scout
    while not scout.done:
        scout.explore(0)
        check()
    if scout.failure:
        raise scout.failure
    if speed == pacing.FLAT_OUT:
        bench.speed = max(scout.reach / 2, 1)
    elif speed and scout.reach / speed > _MOST_SECONDS:
        raise InputError(
            f"At {speed:g} a second, the {scout.reach:,} events of this run would take more than "
            f"the {_MOST_SECONDS // 60} minutes that a recording can last."
        )
    save_frames(_frames(bench, check), path)


def _frames(bench: Workbench, check: Callable[[], object]) -> Iterator[Frame]:
    surface, stage = pygame.Surface(_SIZE, depth=32), Stage()
    sight = bench.sight()
    while True:
        check()
        _draw(Canvas(surface, unit=_UNIT), stage, sight)
        if not (sight.playing or stage.is_moving):
            yield surface, _CLOSING_SECONDS
            return
        # A GIF pays for every changed pixel, so a board in turmoil gets few frames and no melting.
        in_turmoil = sight.playing and sight.shot.transition < _SHORTEST_TRANSITION
        frames = (4 if bench.player.rate > 40 else 2) if in_turmoil else 1
        yield surface, frames * _FRAME_SECONDS
        stage.now += frames * _FRAME_SECONDS
        last_shot = bench.player.shot
        bench.tick(frames * _FRAME_SECONDS, budget=math.inf)
        shot = bench.player.shot
        if shot is not last_shot and shot.transition < _SHORTEST_TRANSITION:
            bench.player.shot = replace(shot, transition=0)
        sight = bench.sight()


def _draw(canvas: Canvas, stage: Stage, sight: Sight) -> None:
    position = sight.shot.position
    canvas.surface.fill(BACKGROUND)
    room = canvas.inset(canvas.rect, 18)
    side = canvas.cut(room, "right", 236, 18)
    shapes = canvas.cut(side, "top", panels.shapes_height(position.size), 10)
    panels.draw_shapes(canvas, shapes, position)
    panels.draw_chart(canvas, side, sight)
    status = f"{sight.setup.strategy_name}  ·  {panels.status_line(sight)}"
    canvas.text(status, canvas.cut(room, "bottom", 16), 12.5, theme.DISABLED)
    panels.draw_caption(canvas, canvas.cut(room, "bottom", 42, 8), sight.shot.caption)
    stage.camera.aim(room, (position.rows, position.cols))
    stage.draw(canvas.surface, sight.shot)
