"""The panel of a pair's other cuts."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from automata.model.moves import Move
from automata.model.tiling import Tile
from automata.picture.palette import WHITE, mix, named_shape_colour
from automata.tables.shapes import normalised
from viewer.painting import piece
from viewer.shell import theme
from viewer.shell.controls import Action, Canvas
from viewer.workbench.captions import Caption, names

FEW_CUTS = 4
"""More than this need the room of the other panels too."""


def draw_cuts(
    canvas: Canvas,
    rect: Rect,
    moves: Sequence[Move],
    hinted: Move | None,
    make: Callable[[Move], object],
) -> Move | None:
    """A card for each move. Returns the one under the pointer."""
    canvas.panel(rect)
    body = canvas.inset(rect, 10)
    head = canvas.inset(canvas.cut(body, "top", 24, 4), 2, 0)
    canvas.heading(f"Cut {names(moves[0].before)} anew", head)
    across = 1 if len(moves) == 1 else 2 if len(moves) <= 10 else 3
    cards = canvas.grid(body, across, math.ceil(len(moves) / across), 6)
    pointed = None
    for number, (card, move) in enumerate(zip(cards, moves, strict=False), 1):
        hovered = canvas.spot(card, Action(f"Cut {number}", partial(make, move)))
        pointed = move if hovered else pointed
        if hinted and {*move.after} == {*hinted.after}:
            canvas.panel(card, theme.GOOD, 10)
            card = canvas.inset(card, 2)
        canvas.panel(card, mix(theme.CONTROL, WHITE, 0.12 * hovered), 8)
        _draw_card(canvas, canvas.inset(card, 4, 5), move, 12.5 if across < 3 else 9.5)
    return pointed


def caption_of(move: Move, duplicates: int) -> Caption:
    change = (
        f"go from {duplicates} to {duplicates - move.gain}" if move.gain else "stay as they are"
    )
    words = f"Click to turn {names(move.before)} into {names(move.after)}. Duplicates {change}."
    return Caption("Preview", words)


def _draw_card(canvas: Canvas, card: Rect, move: Move, type_size: float) -> None:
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
    _draw_pair(canvas.surface, canvas.inset(card, 3), move.after, canvas.px(38))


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
