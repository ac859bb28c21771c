"""What floats over a screen: dialogs, the list of keys, tips and notices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

import pygame
from pygame import Rect

from automata.picture.palette import Colour
from automata.picture.theme import theme
from viewer.shell.controls import Action, Canvas, Spot
from viewer.shell.keys import key_label
from viewer.shell.slider import Slider

_LONGEST_ENTRY = 2000
_LINE = 1.45 * 14


@dataclass
class Entry:
    """A line to type in. Its first text is selected, so that typing replaces it."""

    text: str
    submit: Callable[[str], object]
    verb: str = "OK"
    selected: bool = True

    def type(self, text: str) -> None:
        self.text = (("" if self.selected else self.text) + text)[:_LONGEST_ENTRY]
        self.selected = False

    def erase(self) -> None:
        self.text, self.selected = "" if self.selected else self.text[:-1], False


@dataclass
class Dialog:
    """A title, some words, buttons to choose from, and perhaps sliders and a line to type in.

    It closes when a choice or the entry is accepted, and stays to show the error if one is refused.
    """

    title: str
    words: str = ""
    choices: Sequence[Action] = ()
    entry: Entry | None = None
    columns: int = 3
    code: str = ""
    error: str = ""
    sliders: Sequence[Slider] = ()
    settings: Mapping[str, Sequence[Action]] = field(default_factory=dict)
    """Each name has a row of buttons, which leave the dialog open."""
    extra_height: float = field(default=0, init=False)
    """The units that `draw_extra` gets, under the words."""

    shows_errors: ClassVar[bool] = True

    def draw_extra(self, canvas: Canvas, room: Rect) -> None:
        pass

    def scroll(self, pages: int) -> None:
        """The wheel has turned, or a page key was pressed."""

    def draw(self, canvas: Canvas, close: Action) -> None:
        width = canvas.px(620)
        words = canvas.lines(self.words, width) if self.words else ()
        code = canvas.lines(self.code, width - canvas.px(28), most=12) if self.code else ()
        error = canvas.lines(self.error, width, most=4) if self.error else ()
        rows = -(-len(self.choices) // self.columns)
        height = _LINE * (len(words) + len(code) + len(error)) + 10 + 42 * rows
        height += 34 * bool(code) + 50 * bool(self.entry) + 10 * bool(error)
        height += self.extra_height + 36 * len(self.sliders) + 42 * len(self.settings)
        body = draw_frame(canvas, self.title, 620, height, close)
        canvas.paragraph(words, body)
        canvas.cut(body, "top", 10)
        self.draw_extra(canvas, canvas.cut(body, "top", self.extra_height))
        if code:
            box = canvas.cut(body, "top", _LINE * len(code) + 24, 10)
            canvas.panel(box, theme.BACKGROUND, 8)
            canvas.paragraph(code, canvas.inset(box, 12), colour=theme.GOOD)
        if rows:
            cells = canvas.grid(canvas.cut(body, "top", 42 * rows - 6, 6), self.columns, rows, 6)
            for cell, choice in zip(cells, self.choices, strict=False):
                canvas.button(cell, choice)
        for name, options in self.settings.items():
            row = canvas.inset(canvas.cut(body, "top", 42), 0, 5)
            canvas.text(name, canvas.cut(row, "left", 104), colour=theme.MUTED)
            for cell, option in zip(canvas.grid(row, len(options), 1, 6), options, strict=True):
                canvas.button(cell, replace(option, closes=False))
        for slider in self.sliders:
            label_width = max(canvas.text_width(each.label) for each in self.sliders)
            slider.draw(canvas, canvas.cut(body, "top", 36), label_width)
        if self.entry:
            canvas.cut(body, "top", 6)
            _draw_entry(canvas, self.entry, canvas.cut(body, "top", 38, 6))
        canvas.cut(body, "top", 6)
        canvas.paragraph(error, body, colour=theme.WARNING)


@dataclass
class KeyList(Dialog):
    """Every action that has a key, under some words about the mouse."""

    shows_errors: ClassVar[bool] = False

    def draw(self, canvas: Canvas, close: Action) -> None:
        words = canvas.lines(self.words, canvas.px(820))
        keyed = [action for action in self.choices if action.keys]
        rows = -(-len(keyed) // 3)
        pitch = min(31, (600 - _LINE * len(words)) / rows)
        body = draw_frame(canvas, self.title, 820, _LINE * len(words) + 16 + pitch * rows, close)
        canvas.paragraph(words, body)
        canvas.cut(body, "top", 16)
        for index, column in enumerate(canvas.grid(body, 3, 1, 16)):
            for action in keyed[index * rows : (index + 1) * rows]:
                row = canvas.cut(column, "top", pitch - 5, 5)
                cap = canvas.cut(row, "left", 64, 10)
                canvas.panel(cap, theme.CONTROL, 6)
                canvas.text(key_label(action.keys[0]), cap, 12.5, bold=True, align="centre")
                canvas.text(action.label, row)


def draw_tip(canvas: Canvas, spot: Spot) -> None:
    """What a control does, or why it cannot, beside the control."""
    action = spot.action
    words = action.why_not or action.tip or action.label
    if action.keys and not action.why_not:
        words += f"  ({key_label(action.keys[0])})"
    lines, box = _bubble(canvas, words, 300, 13)
    gap = canvas.px(8)
    box.midtop = spot.rect.centerx, spot.rect.bottom + gap
    if box.bottom > canvas.rect.bottom - gap:
        box.bottom = spot.rect.top - gap
    elif box.left < 0:  # in a column at the edge, it would hide the next button
        box.midleft = spot.rect.right + gap, spot.rect.centery
    box.clamp_ip(canvas.inset(canvas.rect, 6))
    _draw_bubble(canvas, lines, box, 13, theme.LINE, theme.TEXT)


def draw_notice(canvas: Canvas, words: str, is_refusal: bool) -> None:
    lines, box = _bubble(canvas, words, 540, 14.5)
    box.midtop = canvas.rect.centerx, canvas.px(108)
    _draw_bubble(
        canvas, lines, box, 14.5, theme.WARNING if is_refusal else theme.GOOD, theme.BACKGROUND
    )


def _bubble(canvas: Canvas, words: str, widest: int, size: float) -> tuple[Sequence[str], Rect]:
    lines = canvas.lines(words, canvas.px(widest), size)
    width = max(canvas.text_width(line, size) for line in lines)
    return lines, Rect(0, 0, canvas.px(width + 26), canvas.px(1.45 * size * len(lines) + 16))


def _draw_bubble(
    canvas: Canvas, lines: Sequence[str], box: Rect, size: float, ground: Colour, ink: Colour
) -> None:
    canvas.panel(canvas.inset(box, -2), theme.BACKGROUND, 10)
    canvas.panel(box, ground, 8)
    canvas.paragraph(lines, canvas.inset(box, 12, 8), size, ink)


def draw_frame(canvas: Canvas, title: str, width: float, height: float, close: Action) -> Rect:
    """Dim the screen and draw an empty dialog. Returns the room inside it."""
    shade = (175, 178, 190) if theme.name == "light" else (110, 110, 120)
    canvas.surface.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
    canvas.spots.clear()
    box = Rect(0, 0, canvas.px(width) + 2 * canvas.px(24), canvas.px(height + 84))
    box.center = canvas.rect.center
    canvas.spot(canvas.rect, Action("", close.do))
    canvas.spot(box, Action("", lambda: None), drag=lambda _: None)
    canvas.panel(box.inflate(2, 2), theme.LINE, 17)
    canvas.panel(box, radius=16)
    body = canvas.inset(box, 24, 20)
    head = canvas.cut(body, "top", 32, 10)
    canvas.buttons(head, "right", [close], labelled=False)
    canvas.text(title, head, 19, bold=True)
    return body


def _draw_entry(canvas: Canvas, entry: Entry, row: Rect) -> None:
    accept = Action(entry.verb, lambda: entry.submit(entry.text), lit=True)
    canvas.button(canvas.cut(row, "right", 90, 8), accept)
    canvas.panel(row, theme.ACCENT, 8)
    canvas.panel(canvas.inset(row, 1), theme.BACKGROUND, 7)
    canvas.spot(row, Action("", lambda: None), drag=lambda _: setattr(entry, "selected", False))
    inside, shown = canvas.inset(row, 12, 8), entry.text[-120:]
    while shown and canvas.px(canvas.text_width(shown, 15)) > inside.w:  # keep the end in sight
        shown = shown[1:]
    width = canvas.px(canvas.text_width(shown, 15))
    if entry.selected and shown:
        canvas.panel(Rect(inside.x - 2, inside.y, width + 2, inside.h), theme.LINE, 3)
    canvas.text(shown, inside, 15)
    canvas.surface.fill(theme.ACCENT, (inside.x + width, inside.y, canvas.px(1.5), inside.h))
