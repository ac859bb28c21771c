"""The bar at the foot of a screen, which plays, paces and restarts it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from automata.picture.theme import theme
from viewer.shell.controls import Action, Canvas
from viewer.story import pacing


class Transport(NamedTuple):
    moves: Sequence[Action]
    """Only the one for the space bar has room for its label."""
    speeds: Sequence[Action]
    others: Sequence[Action]

    def all(self) -> list[Action]:
        return [*self.moves, *self.speeds, *self.others]

    def draw(self, canvas: Canvas, row: Rect, speed: float, status: str) -> None:
        for action in self.moves:
            is_main = "space" in action.keys
            canvas.button(
                canvas.cut(row, "left", 98 if is_main else 38, 6), action, labelled=is_main
            )
        if self.speeds:
            slower, story, faster = self.speeds
            canvas.cut(row, "left", 12)
            canvas.buttons(row, "left", [slower], labelled=False)
            named = replace(story, label=pacing.speed_name(speed))
            canvas.button(canvas.cut(row, "left", 106, 6), named)
            canvas.button(canvas.cut(row, "left", 38, 18), faster, labelled=False)
        canvas.buttons(row, "left", self.others)
        canvas.text(status, row, 13.5, theme.MUTED, align="right")


def speed_actions(
    speed: float, story_rate: float, set_speed: Callable[[float], object]
) -> list[Action]:
    rate = speed or story_rate
    slower, faster = (partial(set_speed, pacing.next_speed(rate, up)) for up in (False, True))
    slowest = "This is the slowest speed." * (0 < rate <= pacing.SPEEDS[0])
    fastest = "Nothing is faster than flat out." * (speed == pacing.FLAT_OUT)
    tip = "Pace it like a story, which starts slowly and gathers speed"
    return [
        Action("Slower", slower, ("down",), "", "minus", slowest),
        Action("Story pace", partial(set_speed, pacing.STORY), ("S",), tip),
        Action("Faster", faster, ("up",), "", "plus", fastest),
    ]


def fresh_starts(restart: Callable[[], object], reseed: Callable[[], object]) -> list[Action]:
    return [
        Action("Restart", restart, ("R",), "Start over with the same seed", "restart"),
        Action("New seed", reseed, ("N",), "Start over with another seed", "dice"),
    ]


def undo_actions(
    undo: Callable[[], object], redo: Callable[[], object], can_undo: bool, can_redo: bool
) -> list[Action]:
    no_undo, no_redo = "There is nothing to undo.", "There is nothing to redo."
    return [
        Action("Undo", undo, ("ctrl+Z",), "", "undo", no_undo * (not can_undo)),
        Action("Redo", redo, ("ctrl+Y", "ctrl+shift+Z"), "", "redo", no_redo * (not can_redo)),
    ]
