"""Zooming and panning, by mouse and by key."""

from functools import partial

import pygame

from viewer.board.camera import Camera
from viewer.shell.controls import Action, Point


def steer(camera: Camera, event: pygame.Event, point: Point, *, any_button: bool = False) -> bool:
    """Returns whether the event was for the camera. The left button mostly has other work."""
    if event.type == pygame.MOUSEWHEEL and camera.view.collidepoint(point):
        camera.zoom(1.4 ** max(min(event.y, 4), -4), point)
    elif event.type == pygame.MOUSEMOTION and any(event.buttons[0 if any_button else 1 :]):
        camera.pan(event.rel)
    else:
        return False
    return True


def moved_from(motion: pygame.Event) -> Point:
    return motion.pos[0] - motion.rel[0], motion.pos[1] - motion.rel[1]


def zoom_actions(camera: Camera) -> list[Action]:
    whole = "The whole board is in view." * (not camera.is_zoomed)
    closest = "This is the closest view." * camera.is_closest
    in_tip = "Zoom in. Drag with the right button to pan"
    return [
        Action("Zoom out", partial(camera.zoom, 1 / 2), ("-",), "", "zoom out", whole),
        Action("Zoom in", partial(camera.zoom, 2), ("+", "="), in_tip, "zoom in", closest),
        Action("Whole board", partial(camera.zoom, 0), ("0",), "", "fit", whole),
    ]
