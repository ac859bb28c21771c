"""The panels beside the board: the shapes, the caption and the status line."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import pygame
from pygame import Rect

from automata.model.position import Position
from automata.picture.palette import has_own_colours, mix, named_shape_colour
from automata.picture.theme import theme
from automata.support.words import count_of
from automata.tables.shapes import Squares, orientations, shapes
from viewer.draw.painting import piece
from viewer.shell.controls import Canvas
from viewer.story.captions import Caption
from viewer.story.state import EditorState

_WORDINGS = "{name} ×{count}", "{name} ×{brief}", "{name}×{brief}", "×{brief}"


class _Tally(NamedTuple):
    size: int
    shape: str
    copies: int
    duplicated: bool
    wording: str


def shapes_height(size: int) -> float:
    """The units that the panel of shapes would like."""
    return {2: 130, 3: 130, 4: 200, 5: 256}.get(size, 304)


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
    title = "Shapes and needs" if needs else "Shapes"
    body = titled(canvas, rect, title, f"{position.distinct} of {len(counts)}")
    if has_own_colours(size):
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
            cell, _draw_tally, _Tally(size, name, counts[name], name in duplicated, wording)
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
    name, count = (
        max(counts, key=len, default="").replace("I", "W"),
        max(counts.values(), default=0),
    )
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
    size, name, count, duplicated, wording = tally
    type_size, strip = _type_size(size), _strip(size)
    cell, squares = canvas.rect.copy(), lying_flat(size, name)
    line = canvas.cut(cell, "bottom", strip)
    rows = max(squares[-1][0] + 1, 3)
    scale = max(min((cell.w - canvas.px(6)) // size, cell.h * 9 // 10 // rows, canvas.px(15)), 2)
    colour = named_shape_colour(name, size)
    if count:
        image = piece(squares, scale, colour)
    elif scale < 6:  # too small for an outline to look hollow
        image = piece(squares, scale, theme.MUTED if size > 6 else theme.DISABLED)
    else:
        image = piece(squares, scale, mix(colour, theme.TEXT, 0.2), outline=0.1)
    canvas.surface.blit(image, image.get_rect(center=cell.center))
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


def draw_caption(canvas: Canvas, rect: Rect, caption: Caption) -> None:
    """The rule's name, and beside it up to two lines on what it does."""
    colours = {"Solved": theme.GOOD, "Hint": theme.GOOD, "Not ready": theme.WARNING}
    colours["No solution"] = theme.WARNING
    width = max(canvas.text_width(caption.title, 20, bold=True), 104)
    title = canvas.cut(rect, "left", width, 14)
    canvas.text(caption.title, title, 20, colours.get(caption.title, theme.TEXT), bold=True)
    size = 15 if len(canvas.lines(caption.words, rect.w, 15)) == 1 else 13.5
    lines = canvas.lines(caption.words, rect.w, size, most=2)
    rect.y = rect.centery - canvas.px(1.45 * size * len(lines) / 2 - 1)
    canvas.paragraph(lines, rect, size)


def status_line(state: EditorState) -> str:
    position, setup = state.scene.position, state.setup
    if setup.challenge:
        score = f"{count_of(state.moves, 'move')}  ·  par {setup.challenge.par}"
        return "Solved  ·  " * position.proper + score
    parts = [{"stepping": "Searching"}.get(state.phase, state.phase.capitalize())]
    if position.proper:
        parts = ["Solved"]
    elif setup.places_pieces and state.phase != "by hand":
        parts = [f"{count_of(position.full_tiles, 'piece')} in place"]
    elif state.place == 0 and not state.refusal:
        parts = ["Ready"]
    if state.steps:
        parts.append(count_of(state.steps, "step"))
    elif state.defections:
        parts.append(count_of(state.defections, "defection"))
    if state.moves:
        return "  ·  ".join(
            [*parts, count_of(state.moves, "move") + " by hand" * (parts != ["By hand"])]
        )
    return "  ·  ".join([*parts, f"seed {setup.seed}"])


def titled(canvas: Canvas, rect: Rect, title: str, figure: str) -> Rect:
    canvas.panel(rect)
    body = canvas.inset(rect, 12, 10)
    head = canvas.cut(body, "top", 24, 4)
    canvas.heading(title, head)
    canvas.text(figure, head, 16, bold=True, align="right")
    return body


@cache
def lying_flat(size: int, name: str) -> Squares:
    drawn = shapes(size)[name]
    return min([drawn, *orientations(drawn)], key=lambda squares: squares[-1][0])


def brief(count: int) -> str:
    return str(count) if count < 1000 else f"{count / 1000:.{int(count < 9950)}f}k"
