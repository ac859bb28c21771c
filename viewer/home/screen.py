"""The menu: a card for each thing that the window can do."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from automata.picture.palette import mix
from automata.picture.theme import theme
from viewer.shell.controls import Action, Canvas
from viewer.shell.window import Screen

Illustration = Callable[[Canvas, Rect], object]

_ACROSS, _HEADING, _GAP = 3, 34, 10
_TALLEST_CARD, _WIDEST_MENU = 124, 1320


class Card(NamedTuple):
    title: str
    words: str
    picture: Illustration
    open: Callable[[], object]


class HomeScreen(Screen):
    mouse_help = (
        "Click a card, or choose one with the arrows and Enter. Whatever you leave stays as it is "
        "until you come back."
    )

    def __init__(self, sections: Mapping[str, Sequence[Card]], buttons: Sequence[Action]) -> None:
        """Each section fills whole rows of three."""
        self._sections, self._buttons = sections, buttons
        self._cards = [card for cards in sections.values() for card in cards]
        self._focus: int | None = None

    def actions(self) -> Sequence[Action]:
        steps = {"left": -1, "right": 1, "up": -_ACROSS, "down": _ACROSS}
        moves = [
            Action(f"Card {key}", partial(self._move, by), (key,)) for key, by in steps.items()
        ]
        chosen = Action("Open the card", self._cards[self._focus or 0].open, ("return", "space"))
        return [*moves, chosen, *self._top_actions()]

    def draw(self, canvas: Canvas) -> None:
        words = "Cover a board, and use no shape twice."
        room = self.window.draw_top_bar(canvas, self._top_actions(), "", words)
        room = room.move_to(w=min(room.w, canvas.px(_WIDEST_MENU)), centerx=room.centerx)
        for_cards = room.h / canvas.unit - _HEADING * len(self._sections)
        pitch = min(for_cards * _ACROSS / len(self._cards), _TALLEST_CARD + _GAP)
        for title, cards in self._sections.items():
            canvas.heading(title, canvas.inset(canvas.cut(room, "top", _HEADING), 4, 0))
            rows = len(cards) // _ACROSS
            cells = canvas.grid(
                canvas.cut(room, "top", rows * pitch - _GAP, _GAP), _ACROSS, rows, _GAP
            )
            for card, cell in zip(cards, cells, strict=True):
                is_pointed = canvas.spot(cell, Action(card.title, card.open))
                is_focused = self._focus is not None and card is self._cards[self._focus]
                _draw_card(canvas, cell, card, is_pointed, is_focused)

    def _top_actions(self) -> list[Action]:
        return [*self._buttons, Action("Back", self.window.go_back, ("escape",), icon="left")]

    def _move(self, by: int) -> None:
        self._focus = 0 if self._focus is None else (self._focus + by) % len(self._cards)


def _draw_card(canvas: Canvas, cell: Rect, card: Card, is_pointed: bool, is_focused: bool) -> None:
    if is_focused:
        canvas.panel(canvas.inset(cell, -2), theme.ACCENT, 14)
    canvas.panel(cell, mix(theme.PANEL, theme.CONTROL, is_pointed or is_focused))
    inside = canvas.inset(cell, 7)
    is_roomy = inside.w > canvas.px(360)
    frame = canvas.cut(inside, "left", 132 if is_roomy else 100, 12)
    canvas.panel(frame, theme.BACKGROUND, 8)
    card.picture(canvas, canvas.inset(frame, 7))
    lines = canvas.lines(card.words, inside.w, 13.5, most=3)
    inside.y = inside.centery - canvas.px(26 + 1.45 * 13.5 * len(lines)) // 2
    canvas.text(card.title, canvas.cut(inside, "top", 26), 16, bold=True)
    canvas.paragraph(lines, inside, 13.5)
