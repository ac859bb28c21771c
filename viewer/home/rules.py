"""The goal, the rules in three pictures, and a legend."""

from typing import NamedTuple

from pygame import Rect

from automata.picture.palette import ink_on
from automata.picture.theme import theme
from automata.support.words import count_of
from automata.tables.limits import DEFAULT_SIZE
from automata.tables.shapes import Square, shapes
from viewer.draw.painting import piece
from viewer.draw.stencils import LOOSE_FORM, ring
from viewer.home.sketches import draw_sketch, regions_of
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, draw_frame


class Rule(NamedTuple):
    name: str
    words: str
    stages: tuple[str, ...]
    mover: Square | None = None


RULES = (
    Rule(
        "Defect",
        "A square leaves one of the smallest tiles for the smallest tile beside it.",
        ("aab/##b/#bb", ".bb/##b/#bb"),
        (0, 1),
    ),
    Rule(
        "Dissolve",
        "A full tile may be joined too. It is then too large, and falls apart.",
        (".a/aa/aa", "aa/aa/aa", "../../.."),
        (0, 0),
    ),
    Rule(
        "Pair move",
        "Once all tiles are full, two neighbours at a time are cut anew into other shapes.",
        ("ddee/ddee/#de#", "aaaa/bbba/#bb#"),
    ),
)
_U = "aaa/a#a"
_MOVED = "The square that moved last"
_RESTLESS = "A restless tile, which organise will change next"
_HINTED = "A tile that a hint is about"
_LEGEND = {
    "A loose square": ".",
    "A tile that is not yet full": "aa/#a",
    "A full tile, and its shape": _U,
    "A duplicate: its shape occurs too often": _U.replace("a", "d"),
    "A tile that is too large": "aaa/aaa",
    "A frozen tile, which the rules leave alone": _U.replace("a", "f"),
    _MOVED: _U,
    _RESTLESS: "aa/#a",
    _HINTED: _U,
}
_LEGEND_SCALE = 26


class Rules(Dialog):
    shows_errors = False

    def __init__(self, size: int) -> None:
        count = count_of(len(shapes(size)), "shape")
        goal = (
            f"The goal: cover the board with tiles of {size} squares, which come in {count}, and "
            "use every shape equally often. On a board with room for each once, no two tiles may "
            "be alike, however they are turned or flipped."
        )
        super().__init__(
            "The rules",
            goal + f" The pictures show tiles of {DEFAULT_SIZE}." * (size != DEFAULT_SIZE),
        )

    def draw(self, canvas: Canvas, close: Action) -> None:
        goal = canvas.lines(self.words, canvas.px(880), 16)
        body = draw_frame(canvas, self.title, 880, 1.45 * 16 * len(goal) + 492, close)
        canvas.paragraph(goal, body, 16, theme.TEXT)
        canvas.cut(body, "top", 14)
        cards = canvas.grid(canvas.cut(body, "top", 240, 14), len(RULES), 1, 10)
        for number, (rule, card) in enumerate(zip(RULES, cards, strict=True), 1):
            _draw_rule(canvas, card, rule, number)
        canvas.heading("What you see", canvas.cut(body, "top", 22, 6))
        canvas.panel(body, theme.BACKGROUND)
        cells = canvas.grid(canvas.inset(body, 14, 8), 3, 3, 8)
        for (words, line), cell in zip(_LEGEND.items(), cells, strict=True):
            _draw_sign(canvas, cell, line, words)


def _draw_sign(canvas: Canvas, cell: Rect, line: str, words: str) -> None:
    room = canvas.cut(cell, "left", 80, 10)
    place = draw_sketch(canvas, room, line, largest=_LEGEND_SCALE, duplicated="d", frozen="f")
    if words == _MOVED:
        _mark(canvas, place, line, (1, 2))
    elif colour := {_RESTLESS: theme.WARNING, _HINTED: theme.GOOD}.get(words):
        (squares,) = regions_of(line).values()
        canvas.surface.blit(piece(tuple(squares), canvas.px(_LEGEND_SCALE), colour, 0.12), place)
    lines = canvas.lines(words, cell.w)
    cell.y = cell.centery - canvas.px(1.45 * 14 * len(lines) / 2)
    canvas.paragraph(lines, cell, colour=theme.TEXT)


def _draw_rule(canvas: Canvas, card: Rect, rule: Rule, number: int) -> None:
    canvas.panel(card, theme.BACKGROUND)
    inside = canvas.inset(card, 14, 12)
    canvas.text(f"{number}. {rule.name}", canvas.cut(inside, "top", 28), 17, bold=True)
    words = canvas.cut(inside, "bottom", 62, 6)
    canvas.paragraph(canvas.lines(rule.words, words.w), words)
    for index, room in enumerate(canvas.grid(inside, len(rule.stages), 1, 26)):
        place = draw_sketch(canvas, room, rule.stages[index], largest=29, duplicated="de")
        if index:
            canvas.icon("right", (room.x - canvas.px(13), room.centery), 18, theme.MUTED)
        if index == 1 and rule.mover:
            _mark(canvas, place, rule.stages[index], rule.mover)


def _mark(canvas: Canvas, place: Rect, line: str, square: Square) -> None:
    side = place.w // len(line.partition("/")[0])
    corner = place.x + square[1] * side, place.y + square[0] * side
    red, green, blue, _ = canvas.surface.get_at((corner[0] + side // 2, corner[1] + side // 2))
    ink = ink_on((red, green, blue))
    canvas.surface.blit(ring(LOOSE_FORM, side, ink, 0.045), corner)
