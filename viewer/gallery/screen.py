"""The gallery: pages of solutions on the left, and one of them with its relatives on the right."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import pygame
from pygame import Rect

from automata.jit.randomness import Random
from automata.model.tiling import OUTSIDE, Tiling
from automata.picture.palette import Colour
from automata.picture.theme import theme
from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.words import count_of
from tilepack.classes.catalogue import Catalogue
from viewer.board.animation import AnimatedBoard
from viewer.board.effects import ring_tile
from viewer.gallery import browsing
from viewer.gallery.browsing import Exhibit, Relative
from viewer.gallery.wall import Wall, hang
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.window import Screen
from viewer.story.captions import Caption
from viewer.story.scene import Scene

_MOVE_SECONDS = 1.1


class GalleryScreen(Screen):
    title = "Pentomata: solutions"
    mouse_help = (
        "Click a solution to enlarge it, and turn the pages with the wheel. Below it are its "
        "relatives, in which the pieces that change stand out. Click one to watch the pair moves "
        "that lead to it. Solutions that are turns or flips of one another share a number."
    )

    def __init__(self, position: Tiling, work_on: Callable[[Tiling], object]) -> None:
        browsing.check_browsable(position)
        self.catalogue: Catalogue | None = None
        self.exhibit: Exhibit | None = None
        self.scene: Scene | None = None
        self.yours: int | None = None
        self.message = "Finding every solution…"
        self._given = position.with_frozen(position.grid == OUTSIDE)
        self._work_on, self._random = work_on, Random.seeded(checked_seed(None))
        self._board = AnimatedBoard()
        self._solutions, self._relatives = Wall(), Wall()
        self._chosen = 0
        self._journey: deque[Scene] = deque()
        self._destination: Relative | None = None
        self._seconds_to_next_move = 0.0
        self.worker.replace(partial(browsing.catalogue_of, self._given), self._open)

    def actions(self) -> Sequence[Action]:
        across, relatives = self._solutions.across, self.exhibit.relatives if self.exhibit else []
        steps = {"left": -1, "right": 1, "up": -across, "down": across}
        return [
            *(
                Action(f"Solution {key}", partial(self._choose, self._chosen + by), (key,))
                for key, by in steps.items()
            ),
            *(
                Action(f"Go to relative {n}", partial(self._travel, relative), (str(n),))
                for n, relative in enumerate(relatives[:9], 1)
            ),
            *self._solutions.actions(),
            *self._finding(),
            *self._leaving(),
        ]

    def update(self, seconds: float) -> bool:
        self.worker.collect()
        self._seconds_to_next_move -= seconds
        if self._destination and not self.worker.busy and self._seconds_to_next_move <= 0:
            if self._journey:
                self.scene, self._seconds_to_next_move = self._journey.popleft(), _MOVE_SECONDS
            else:
                self._show(self._destination.number, self._destination.tiling)
        return self._board.pass_time(seconds) or bool(self._destination)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._solutions.turn(-event.y)

    def draw(self, canvas: Canvas) -> None:
        if not (catalogue := self.catalogue):
            room = self.window.draw_top_bar(canvas, self._leaving(), "Solutions", "")
            canvas.text(self.message, room, 18, theme.MUTED, align="centre")
            return
        title = count_of(self._count, "solution")
        words = f"{catalogue.total:,} with turns and flips"
        room = self.window.draw_top_bar(canvas, self._leaving(), title, words)
        side = canvas.cut(room, "right", 0.42 * room.w / canvas.unit, 20)
        canvas.surface.fill(theme.CONTROL, (side.x - canvas.px(12), side.y, canvas.px(1), side.h))
        foot = canvas.cut(room, "bottom", 38, 8)
        self._draw_solutions(canvas, room)
        self._draw_foot(canvas, foot)
        if self.exhibit and self.scene:
            self._draw_exhibit(canvas, side, self.exhibit, self.scene)

    @property
    def _count(self) -> int:
        return len(self.catalogue.unique) if self.catalogue else 0

    def _draw_solutions(self, canvas: Canvas, room: Rect) -> None:
        for number, cell in self._solutions.cells(canvas, room, self._given, self._count):
            label = hang(canvas, cell, self._solution(number))
            is_pointed = canvas.spot(cell, Action(f"{number + 1}", partial(self._choose, number)))
            if number == self._chosen or is_pointed:
                _frame(canvas, cell, theme.ACCENT if number == self._chosen else theme.LINE)
            is_yours = number == self.yours
            words, ink = f"{number + 1:,}" + ", yours" * is_yours, theme.MUTED
            canvas.text(words, label, 12, theme.GOOD if is_yours else ink, align="centre")

    def _draw_foot(self, canvas: Canvas, row: Rect) -> None:
        canvas.buttons(row, "left", self._finding())
        self._solutions.draw_buttons(canvas, row)
        shown = self._solutions.shown
        words = f"{shown.start + 1:,} to {shown.stop:,}"
        canvas.text(words, canvas.inset(row, 6, 0), 13.5, theme.MUTED, align="right")

    def _draw_exhibit(self, canvas: Canvas, side: Rect, exhibit: Exhibit, scene: Scene) -> None:
        head = canvas.cut(side, "top", 52, 6)
        lower = canvas.cut(side, "bottom", 0.42 * side.h / canvas.unit, 10)
        pointed = self._draw_relatives(canvas, lower, exhibit)
        title, words = self._caption(exhibit, scene, pointed)
        canvas.text(title, canvas.cut(head, "top", 28), 20, bold=True)
        canvas.text(words, head, 14, theme.MUTED)
        self._board.aim(side, scene.position)
        self._board.draw(canvas.surface, scene)
        if pointed and not self._destination:
            for tile in set(exhibit.tiling.tiles).difference(pointed.tiling.tiles):
                ring_tile(canvas.surface, self._board.camera, scene.position, tile)

    def _draw_relatives(self, canvas: Canvas, room: Rect, exhibit: Exhibit) -> Relative | None:
        """Returns the one that the pointer is over."""
        wall, relatives, pointed = self._relatives, exhibit.relatives, None
        head = canvas.cut(room, "top", 26, 4)
        canvas.heading(count_of(len(relatives), "related solution"), head)
        if not relatives:
            words = "No pair move, and no turn, flip or swap of a group, gives another solution."
            canvas.paragraph(canvas.lines(words, room.w), room)
        for index, cell in wall.cells(canvas, room, self._given, len(relatives)):
            each = relatives[index]
            label = hang(canvas, cell, each.tiling, each.changed)
            if canvas.spot(cell, Action(f"Related {index + 1}", partial(self._travel, each))):
                pointed = each
            if each in (pointed, self._destination):
                _frame(canvas, cell, theme.ACCENT if each is self._destination else theme.LINE)
            canvas.text(f"{each.number + 1:,}", label, 12, theme.MUTED, align="centre")
        wall.draw_buttons(canvas, head)
        return pointed

    def _caption(self, exhibit: Exhibit, scene: Scene, pointed: Relative | None) -> Caption:
        if self._destination:
            planning = Caption("Planning…", "Looking for the fewest pair moves that lead there.")
            return planning if scene.event is None else scene.caption
        opening = "Yours is number" if exhibit.number == self.yours else "Number"
        words = "Click a related solution to watch the pair moves." * bool(exhibit.relatives)
        title = f"{opening} {exhibit.number + 1:,} of {self._count:,}"
        return Caption(title, f"{pointed.words}." if pointed else words)

    def _finding(self) -> list[Action]:
        def go_to(text: str) -> None:
            digits = text.strip().replace(",", "")
            if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= self._count):
                raise InputError(f"Type a number from 1 to {self._count:,}, not {text[:40]!r}.")
            self._choose(int(digits) - 1)

        def pick() -> None:
            self._choose(self._random.randrange(self._count))

        empty, yours = "" if self.catalogue else self.message, self.yours
        unsolved = "Solve the board, and come back to see its number." * (yours is None)
        dialog = Dialog("Go to a solution", entry=Entry(str(self._chosen + 1), go_to, "Go"))
        return [
            Action("Yours", partial(self._show, yours or 0, self._given), ("Y",), why_not=unsolved),
            Action("Go to", partial(self.window.ask, dialog), ("G",), "Type a number", "", empty),
            Action("Any", pick, ("N",), "A solution at random", "dice", empty),
        ]

    def _leaving(self) -> list[Action]:
        def work_on() -> None:
            assert self.exhibit
            self._work_on(self.exhibit.tiling)

        tip = "Make it your board, to change or save it"
        empty = self.message * (not self.exhibit)
        return [
            Action("Work on it", work_on, ("return",), tip, "select", empty),
            Action("Back", self.window.go_back, ("escape",), icon="left"),
        ]

    def _open(self, found: Catalogue | str) -> None:
        if isinstance(found, str):
            self.message = found
            return
        self.catalogue, self.yours = found, found.number_of(self._given)
        self._solution = lru_cache(512)(lambda number: found.graph.decode(found.unique[number]))
        if self.yours is None:
            self._choose(0)
        else:
            self._show(self.yours, self._given)

    def _choose(self, number: int) -> None:
        if self.catalogue and 0 <= number < self._count:
            self._show(number, self._solution(number))

    def _show(self, number: int, solution: Tiling) -> None:
        def adopt(exhibit: Exhibit) -> None:
            self.exhibit, self._relatives.place = exhibit, 0
            self.scene = Scene(exhibit.position, Caption("", ""))

        catalogue = self.catalogue
        assert catalogue
        self._chosen, self._solutions.place, self._destination = number, number, None
        self.worker.replace(lambda _: browsing.exhibit_of(catalogue, solution), adopt)

    def _travel(self, relative: Relative) -> None:
        def set_out(scenes: list[Scene]) -> None:
            self._journey, self._seconds_to_next_move = deque(scenes), 0

        assert self.exhibit
        self._destination, self.scene = relative, Scene(self.exhibit.position, Caption("", ""))
        journey = partial(browsing.journey, self.exhibit, relative.tiling)
        self.worker.replace(journey, set_out, partial(setattr, self, "_destination", None))


def _frame(canvas: Canvas, cell: Rect, colour: Colour) -> None:
    pygame.draw.rect(canvas.surface, colour, canvas.inset(cell, -4), canvas.px(2), canvas.px(7))
