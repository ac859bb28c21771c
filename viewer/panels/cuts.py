"""The panel of a pair's other cuts."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from automata.model.moves import Move
from automata.model.position import Position
from automata.model.tiling import Tile
from automata.picture.palette import mix, named_shape_colour
from automata.picture.theme import theme
from automata.tables.shapes import normalised
from viewer.draw.painting import piece
from viewer.shell.controls import Action, Canvas
from viewer.shell.pages import Pages
from viewer.story.captions import Caption, names

_CUTS_ON_A_PAGE = 9


class CutsPanel:
    def __init__(self, make: Callable[[Move], object]) -> None:
        self._make, self._pages = make, Pages()
        self._previewed: tuple[Position, Move, Position] | None = None

    def actions(self, moves: Sequence[Move]) -> list[Action]:
        """A digit for each cut on the page."""
        return [
            Action(f"Cut {index + 1}", partial(self._make, moves[index]), (str(digit),))
            for digit, index in enumerate(self._pages.lay_out(len(moves), _CUTS_ON_A_PAGE), 1)
        ]

    def draw(
        self,
        canvas: Canvas,
        rect: Rect,
        position: Position,
        moves: Sequence[Move],
        hinted: Move | None,
        previewed: Move | None,
    ) -> Move | None:
        """A card for each move. Returns the one under the pointer."""
        canvas.panel(rect)
        body = canvas.inset(rect, 10)
        head = canvas.inset(canvas.cut(body, "top", 24, 4), 2, 0)
        if previewed and previewed in moves:
            self._pages.place = moves.index(previewed)
        actions = self.actions(moves)
        self._pages.draw_buttons(canvas, head)
        canvas.heading(f"Cut {names(moves[0].before)} anew", head)
        count = min(len(moves), _CUTS_ON_A_PAGE)
        across = min(count, 3) if rect.h < canvas.px(220) else math.ceil(math.sqrt(count))
        cards = canvas.grid(body, across, math.ceil(count / across), 5)
        pointed, shown = None, moves[self._pages.shown.start :]
        for card, move, action in zip(cards, shown, actions, strict=False):
            pointed = move if canvas.spot(card, action) else pointed
            if hinted and {*move.after} == {*hinted.after}:
                canvas.panel(card, theme.GOOD, 10)
                card = canvas.inset(card, 2)
            is_lit = move in (pointed, previewed)
            canvas.panel(card, mix(theme.CONTROL, theme.CONTRAST, 0.16 * is_lit), 8)
            _draw_card(canvas, canvas.inset(card, 3, 4), position, move, 12.5 if across < 3 else 10)
        return pointed

    def preview(self, position: Position, move: Move) -> Position:
        """The same object from frame to frame, so that the board is not painted anew."""
        if not self._previewed or self._previewed[0] is not position or self._previewed[1] != move:
            self._previewed = position, move, position.overlaid(move.after)
        return self._previewed[2]


def caption_of(move: Move, duplicates: int, others: Sequence[Move]) -> Caption:
    """`others` are the cuts that the wheel goes through, if it does."""
    change = (
        f"go from {duplicates} to {duplicates - move.gain}" if move.gain else "stay as they are"
    )
    words = f"Click to turn {names(move.before)} into {names(move.after)}. Duplicates {change}."
    if len(others) < 2:
        return Caption("Preview", words)
    title = f"Cut {others.index(move) + 1} of {len(others)}"
    return Caption(title, f"{words} Right-click for the next cut.")


def _draw_card(
    canvas: Canvas, card: Rect, position: Position, move: Move, type_size: float
) -> None:
    old, new = (Counter(str(tile.shape) for tile in tiles) for tiles in (move.before, move.after))
    gained, lost = (
        " ".join(sign + name for name in sorted(difference.elements()))
        for sign, difference in (("+", new - old), ("−", old - new))
    )
    colour = theme.GOOD if move.gain > 0 else theme.WARNING if move.gain < 0 else theme.TEXT
    lines = [f"{gained}  {lost}" if gained else "same shapes"]
    if canvas.px(canvas.text_width(lines[0], type_size, bold=True)) > card.w and gained:
        lines = [gained, lost]
    for line in reversed(lines):
        strip = canvas.cut(card, "bottom", type_size + 3)
        canvas.text(line, strip, type_size, colour, bold=True, align="centre")
    lying = zip(position.side_by_side(move.after), move.after, strict=True)
    tiles = [Tile(squares, tile.shape) for squares, tile in lying]
    _draw_pair(canvas.surface, canvas.inset(card, 3), tiles, canvas.px(38))


def _draw_pair(surface: pygame.Surface, rect: Rect, tiles: Sequence[Tile], largest: int) -> None:
    rows, cols = zip(*(square for tile in tiles for square in tile.squares), strict=True)
    height, width = max(rows) + 1 - min(rows), max(cols) + 1 - min(cols)
    scale = max(min(rect.w // width, rect.h // height, largest), 2)
    for tile in tiles:
        colour = named_shape_colour(str(tile.shape), len(tile.squares))
        x = min(col for _, col in tile.squares) - min(cols) - width / 2
        y = tile.squares[0][0] - min(rows) - height / 2
        place = math.floor(rect.centerx + x * scale), math.floor(rect.centery + y * scale)
        surface.blit(piece(normalised(tile.squares), scale, colour), place)
