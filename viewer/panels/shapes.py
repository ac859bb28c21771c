"""The panel of shapes: which are on the board, which are missing, and which are duplicated."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from automata.model.position import Position
from automata.model.roster import Roster
from automata.picture.palette import mix
from automata.picture.theme import theme
from viewer.draw.painting import piece
from viewer.panels.cards import titled
from viewer.panels.tray import draw_tray
from viewer.shell.controls import Canvas

_WORDINGS = "{name} ×{count}", "{name} ×{brief}", "{name}×{brief}", "×{brief}"


class _Tally(NamedTuple):
    roster: Roster
    shape: str
    copies: int
    duplicated: bool
    wording: str


def shapes_height(position: Position) -> float:
    """The units that the panel of shapes would like."""
    count = len(position.shapes)
    return 130 if count <= 2 else 200 if count <= 5 else 256 if count <= 12 else 304


def draw_shapes(
    canvas: Canvas,
    rect: Rect,
    position: Position,
    needs: Mapping[str, float] | None = None,
    lit: str | None = None,
) -> dict[str, Rect]:
    """A missing shape is an outline, and one with too many copies has its count on a badge.

    The level behind a shape is its need. Returns where each shape is.
    """
    counts, size, duplicated = position.shapes, position.size, set(position.duplicated_shapes)
    if position.roster.kit and position.roster.has_own_colours:
        return draw_tray(canvas, rect, position, list(counts), lit=lit)
    title = "Shapes and needs" if needs else "Shapes"
    body = titled(canvas, rect, title, f"{position.distinct} of {len(counts)}")
    if position.roster.has_own_colours:
        across = {1: 1, 2: 2, 5: 3, 12: 4, 35: 5}[len(counts)]
        grid = canvas.grid(body, across, -(-len(counts) // across), 3)
        cells = dict(zip(counts, grid, strict=False))
    else:
        _draw_census(canvas, canvas.cut(body, "top", 30, 6), counts, duplicated)
        missing, spare = canvas.grid(body, 1, 2, 4)
        cells = _list(canvas, missing, "Missing", [name for name in counts if not counts[name]])
        cells |= _list(canvas, spare, "Duplicated", position.duplicated_shapes)
    wording = _wording(canvas, size, {name: counts[name] for name in cells}, cells)
    for name, cell in cells.items():
        if name == lit:
            canvas.panel(cell, theme.CONTROL, 8)
        if needs:
            picture = cell.copy()
            canvas.cut(picture, "bottom", _strip(size))
            _draw_need(canvas, picture, needs[name])
        canvas.stamp(
            cell,
            _draw_tally,
            _Tally(position.roster, name, counts[name], name in duplicated, wording),
        )
    return cells


def _draw_census(
    canvas: Canvas, rect: Rect, counts: Mapping[str, int], duplicated: set[str]
) -> None:
    """A speck for every shape of a large set."""
    down = round((len(counts) * rect.h / max(rect.w, 1)) ** 0.5) or 1
    across = -(-len(counts) // down)
    colours = theme.CONTROL, mix(theme.GOOD, theme.PANEL, 0.4), theme.WARNING, theme.PANEL
    kinds = [(count > 0) + (name in duplicated) for name, count in counts.items()]
    kinds += [3] * (across * down - len(kinds))
    specks = pygame.image.frombytes(
        b"".join(bytes(colours[k]) for k in kinds), (across, down), "RGB"
    )
    side = max(rect.w // across, 1), max(rect.h // down, 1)
    box = Rect(0, 0, across * side[0], down * side[1]).move_to(center=rect.center)
    canvas.surface.blit(pygame.transform.scale(specks, box.size), box)
    for x in range(box.x, box.right, side[0]):
        canvas.surface.fill(theme.PANEL, (x, box.y, 1, box.h))
    for y in range(box.y, box.bottom, side[1]):
        canvas.surface.fill(theme.PANEL, (box.x, y, box.w, 1))


def _list(canvas: Canvas, rect: Rect, title: str, names: Sequence[str]) -> dict[str, Rect]:
    """A heading, and room for as many of the shapes as fit."""
    head = canvas.cut(rect, "top", 18, 2)
    across, down = (4, 1) if len(names) <= 4 else (5, 2)
    cells = canvas.grid(rect, across, down, 2)
    canvas.text(f"{title}: {len(names) or 'none'}", head, 12.5, theme.MUTED)
    if len(names) > len(cells):
        canvas.text(f"+{len(names) - len(cells) + 1}", cells.pop(), 13, theme.MUTED, align="centre")
    return dict(zip(names, cells, strict=False))


def _wording(
    canvas: Canvas, size: int, counts: Mapping[str, int], cells: Mapping[str, Rect]
) -> str:
    """The fullest that fits every cell, so that all counts read alike."""
    name = max(counts, key=len, default="").replace("I", "W")
    count = max(counts.values(), default=0)
    count, room = int("8" * len(str(count))), min((cell.w for cell in cells.values()), default=0)
    for wording in _WORDINGS:
        words = wording.format(
            name="W" if len(name) == 1 else name, count=count, brief=brief(count)
        )
        if canvas.px(canvas.text_width(words, _type_size(size), bold=True) + 2) <= room:
            break
    return wording


def _type_size(size: int) -> float:
    return 13 if size < 6 else 9.5


def _strip(size: int) -> float:
    """The units under a shape, for its name."""
    return 18 if size < 6 else 12


def _draw_tally(canvas: Canvas, tally: _Tally) -> None:
    roster, name, count, duplicated, wording = tally
    size = roster.size
    type_size, strip = _type_size(size), _strip(size)
    cell, squares = canvas.rect.copy(), roster.lying_flat(name)
    line = canvas.cut(cell, "bottom", strip)
    rows = max(squares[-1][0] + 1, 3)
    scale = max(min((cell.w - canvas.px(6)) // size, cell.h * 9 // 10 // rows, canvas.px(15)), 2)
    colour = roster.colour(name)
    if count:
        image = piece(squares, scale, colour)
    elif scale < 6:  # too small for an outline to look hollow
        image = piece(squares, scale, theme.MUTED if size > 6 else theme.DISABLED)
    else:
        image = piece(squares, scale, mix(colour, theme.TEXT, 0.2), outline=0.1)
    canvas.put(image, cell.center)
    words = wording.format(name=name, count=count, brief=brief(count)) if count > 1 else name
    ink = theme.TEXT if count else theme.MUTED
    if duplicated:
        width = canvas.px(canvas.text_width(words, type_size, bold=True) + 10)
        canvas.panel(line.inflate(min(width - line.w, 0), 0), theme.WARNING, strip / 2)
        ink = theme.BACKGROUND
    canvas.text(words, line, type_size, ink, bold=True, align="centre")


def _draw_need(canvas: Canvas, cell: Rect, need: float) -> None:
    height = round(cell.h * min(max(need, 0), 1))
    canvas.surface.fill(mix(theme.PANEL, theme.BACKGROUND, 0.6), cell)
    level = cell.x, cell.bottom - height, cell.w, height
    canvas.surface.fill(mix(theme.PANEL, theme.ACCENT, 0.25), level)


def brief(count: int) -> str:
    return str(count) if count < 1000 else f"{count / 1000:.{int(count < 9950)}f}k"
