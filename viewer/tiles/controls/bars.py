"""The bars around the board: the settings, the goal, the tools, the timeline and the transport."""

from collections.abc import Callable, Sequence

from pygame import Rect

from automata.picture.palette import mix
from automata.picture.theme import theme
from viewer.draw.painting import disc
from viewer.shell.controls import Action, Canvas, Point
from viewer.shell.slider import draw_track
from viewer.shell.window import Window
from viewer.story import captions
from viewer.story.state import EditorState
from viewer.tiles.controls.actions import Actions
from viewer.tiles.controls.tools import Tools

_WIDEST_DIGITS = str.maketrans("123456789", "0" * 9)
_LEAST_CHIP = 110


def draw_top_bar(canvas: Canvas, bar: Rect, window: Window, actions: Actions) -> None:
    """When room is short, the files lose their labels, then the settings their names."""
    window.draw_home_button(canvas, canvas.cut(bar, "left", 160, 16))
    canvas.buttons(bar, "right", window.common_actions(), labelled=False)
    settings, files = actions.settings(), actions.files()[::-1]
    names = [canvas.text_width(action.label, 13) + 5 for action, _ in settings]
    values = [canvas.text_width(value, bold=True) + 18 for _, value in settings]
    wanted = sum(names) + sum(values) + 6 * len(settings)
    _buttons_beside(canvas, bar, files, min(wanted, 720))
    excess = wanted - bar.w / canvas.unit
    for index in sorted(range(len(settings)), key=lambda index: -values[index]):
        if excess > 0:
            excess, names[index] = excess - names[index], 0
    for index in sorted(range(len(settings)), key=lambda index: -values[index]):
        cut = min(max(excess, 0), max(values[index] - _LEAST_CHIP, 0))
        excess, values[index] = excess - cut, values[index] - cut
    for (action, value), name_width, width in zip(settings, names, values, strict=True):
        chip = canvas.cut(bar, "left", name_width + width, 6)
        canvas.panel(chip, mix(theme.CONTROL, theme.CONTRAST, 0.12 * canvas.spot(chip, action)), 8)
        inside = canvas.inset(chip, 8.5, 0)
        if name_width:
            canvas.text(action.label, canvas.cut(inside, "left", name_width), 13, theme.MUTED)
        canvas.text(value, inside.inflate(2, 0).move(1, 0), bold=True)


def draw_goal(canvas: Canvas, row: Rect, state: EditorState, ways: Sequence[Action]) -> None:
    position = state.scene.position
    words = captions.goal(position)
    if state.setup.game == "untangle":
        words = "leave no tile duplicated, by pair moves alone"
    title, colour = "Goal", theme.GOOD if position.proper else theme.ACCENT
    if not state.refusal and state.setup.obstacle:
        title, colour = "Out of reach", theme.WARNING
    width = canvas.text_width(title, 15, bold=True) + 4
    _buttons_beside(canvas, row, ways[::-1], canvas.text_width(words, 15) + width + 12)
    canvas.text(title, canvas.cut(row, "left", width, 10), 15, colour, bold=True, align="right")
    canvas.text(words[0].upper() + words[1:], row, 15)


def draw_tools(canvas: Canvas, column: Rect, tools: Tools) -> None:
    canvas.panel(column)
    column = canvas.inset(column, 8, 8)
    for row in tools.foot():
        cells = canvas.grid(canvas.cut(column, "bottom", 31, 4), len(row), 1, 4)
        for cell, action in zip(cells, row, strict=True):
            canvas.button(cell, action, labelled=False)
    for title, group in tools.groups():
        canvas.heading(title, canvas.inset(canvas.cut(column, "top", 24, 3), 4, 0))
        for action in group:
            canvas.button(canvas.cut(column, "top", 30.5, 4), action, with_key=True)
        canvas.cut(column, "top", 4)


def draw_timeline(
    canvas: Canvas,
    row: Rect,
    state: EditorState,
    begin: Callable[[], object],
    go: Callable[[int], object],
) -> None:
    """A gap marks the end of formation, and a dot each change by hand."""
    length = f"{state.reach:,}" + "+" * (not state.reach_is_end)
    words = f"event {state.place:,} of {length}" if state.reach else "no events yet"
    widest = f"event {state.reach:,} of {length}".translate(_WIDEST_DIGITS)
    label = canvas.cut(row, "right", max(canvas.text_width(widest, 12.5), 90), 10)
    canvas.text(words, label, 12.5, theme.MUTED, align="right")
    track = draw_track(canvas, row, min(state.place / max(state.reach, 1), 1))

    def scrub(point: Point) -> None:
        go(round(min(max((point[0] - track.x) / track.w, 0), 1) * state.reach))

    def x_of(place: int) -> int:
        return track.x + round(track.w * min(place / max(state.reach, 1), 1))

    empty = "" if state.reach else "The timeline fills as you or a strategy make moves."
    tip = "Drag to go back and forth through the run"
    canvas.spot(row, Action("Timeline", begin, tip=tip, why_not=empty), scrub)
    if state.formed_at:
        gap = x_of(state.formed_at), track.y, canvas.px(3), track.h
        canvas.surface.fill(theme.BACKGROUND, gap)
    for place in state.moves_at[-200:]:
        dot = disc(canvas.px(10), theme.ACCENT if place <= state.place else theme.LINE)
        canvas.put(dot, (x_of(place), track.centery))
    knob = disc(canvas.px(16), theme.TEXT if state.reach else theme.DISABLED)
    canvas.put(knob, (x_of(state.place), track.centery))


def _buttons_beside(canvas: Canvas, row: Rect, actions: Sequence[Action], kept: float) -> None:
    """On the right, with their labels if that leaves this many units."""
    wanted = sum(canvas.button_width(action) + 6 for action in actions)
    canvas.buttons(row, "right", actions, labelled=row.w / canvas.unit - wanted >= kept)
