"""The screens of one window, and the ways from each to the others."""

from collections.abc import Callable
from functools import partial
from typing import cast

from pygame import Rect

from automata.model.tiling import Tiling
from automata.support.checks import checked_seed
from automata.tables.limits import DEFAULT_SIZE
from automata.text.named_boards import LARGE_BOARDS
from automata.text.reading import read_board
from strategies.registry import traits_of
from strategies.running.run import Run
from viewer.gallery.screen import GalleryScreen
from viewer.home.library import LIBRARY, Demo
from viewer.home.rules import Rules
from viewer.home.screen import Card, HomeScreen
from viewer.home.sketches import draw_edges_sketch, draw_pipes_sketch, draw_sketch
from viewer.local.history import History
from viewer.local.screen import LocalScreen
from viewer.mosaic.laying import Laying
from viewer.mosaic.screen import MosaicScreen
from viewer.puzzles.edges import screen as edges
from viewer.puzzles.pipes import screen as pipes
from viewer.race.race import Race
from viewer.race.screen import RaceScreen
from viewer.record.recorder import Saver
from viewer.shell.controls import Action, Canvas, Point
from viewer.shell.window import Kind, Screen, Window
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.remote import FollowUp
from viewer.tiles.screen import TilesScreen

_RIVALS = "adaptive", "organise", "uniform"


class App:
    """The screens know nothing of each other: this class opens them, when they are first wanted."""

    window: Window

    def __init__(
        self, save: Saver, editor: Editor | None = None, after_each: FollowUp = lambda _: None
    ) -> None:
        self.save, self._editor, self._after_each = save, editor, after_each

    def open(self, first: Screen | None = None, size: Point | None = None) -> Window:
        """A window on a screen, by default the main screen."""
        self.window = Window(first or self._new_tiles(), size, self._home)
        return self.window

    def on_main_screen(self, then: Callable[[TilesScreen], object] = lambda _: None) -> None:
        """Bring the main screen to the front, and do something there."""
        self._resume(TilesScreen, self._new_tiles, then)

    def play(self, setup: Setup) -> None:
        """On the screen that suits its strategy."""
        if setup.traits.is_local:
            self._show_local(lambda: setup)
        else:
            self._load(lambda: setup, playing=True)

    def race(self, setup: Setup) -> None:
        rival = next(
            each for each in ("adaptive", "metropolis") if traits_of(each) is not setup.traits
        )
        self.window.show_when_made(lambda: RaceScreen(Race.of(setup.on(setup.home), [rival])))

    def gallery(self, position: Tiling) -> None:
        def work_on(solution: Tiling) -> None:
            self._load(lambda: Setup.of(Run(solution)), playing=False)

        self.window.show(GalleryScreen(position, work_on))

    def rules(self, size: int) -> None:
        self.window.ask(Rules(size))

    def mosaic(self, laying: Laying) -> None:
        self.window.show_when_made(partial(MosaicScreen, laying, self.save))

    def _show_local(self, make: Callable[[], Setup]) -> None:
        self.window.show_when_made(lambda: LocalScreen(History(make()), self))

    def _watch(self, demo: Demo) -> None:
        if demo.board in LARGE_BOARDS:
            laying = partial(Laying.of, demo.board)
            self.window.show_when_made(lambda: MosaicScreen(cast(Laying, laying()), self.save))
        elif demo.strategy and traits_of(demo.strategy).is_local:
            self._show_local(demo.setup)
        else:
            self._load(demo.setup, playing=True)

    def _new_tiles(self) -> TilesScreen:
        return TilesScreen(self._editor or Editor(Setup.of(Run())), self, self._after_each)

    def _home(self) -> HomeScreen:
        def sketch(line: str, duplicated: str = "") -> Callable[[Canvas, Rect], object]:
            return partial(draw_sketch, line=line, duplicated=duplicated)

        play = [
            Card(
                "Place pieces",
                "The classic puzzle: drag the twelve pentominoes onto a board.",
                sketch("aa..../.aabb./.a.bbb/......"),
                partial(self._load, lambda: Setup.of(Run()), playing=False),
            ),
            Card(
                "Challenges",
                "Finish a position, or untangle a tiling by pair moves, against par.",
                sketch("aaaab/cabbb/ccbdd/ccddd", "cd"),
                partial(self.on_main_screen, lambda screen: screen.dialogs.challenge.choose()),
            ),
            Card(
                "Solutions",
                "Browse all 2,339 solutions of 6x10, and see how they are related.",
                sketch("0011#2233/0441#2553/0441#2553/#########/6677#1155/6887#1005/6887#1005"),
                lambda: self.gallery(read_board(None)),
            ),
            Card(
                "Race",
                "Up to four strategies, with one start and one clock.",
                sketch("1111111#/########/55555###/########/77######"),
                partial(self._resume, RaceScreen, _grand_race),
            ),
            Card(
                "Edges",
                "Turn and lay square pieces, so that every pair of sides matches.",
                draw_edges_sketch,
                partial(self._resume, edges.EdgesScreen, _edges),
            ),
            Card(
                "Pipes",
                "Lay the tiles so that every pipe meets another.",
                draw_pipes_sketch,
                partial(self._resume, pipes.PipesScreen, _pipes),
            ),
        ]
        watch = [
            Card(
                each.title,
                each.words,
                partial(draw_sketch, line=each.sketch, duplicated=each.duplicated, wrap=each.wrap),
                partial(self._watch, each),
            )
            for each in LIBRARY
        ]
        open_file = partial(self.on_main_screen, lambda screen: screen.dialogs.puzzle.choose_file())
        tip = "The run or the puzzle, as you left it"
        buttons = [
            Action("Rules", partial(self.rules, DEFAULT_SIZE), ("I",), icon="rules"),
            Action("My board", self.on_main_screen, ("B", "W"), tip, "form"),
            Action("Open", open_file, ("ctrl+O",), "Open a board", "open"),
        ]
        return HomeScreen({"Play and explore": play, "Watch": watch}, buttons)

    def _resume(
        self,
        kind: type[Kind],
        make: Callable[[], Kind],
        then: Callable[[Kind], object] = lambda _: None,
    ) -> None:
        if screen := self.window.find(kind):
            self.window.show(screen)
            then(screen)
        else:
            self.window.show_when_made(make, then)

    def _load(self, make: Callable[[], Setup], *, playing: bool) -> None:
        self.on_main_screen(lambda screen: screen.start(make, playing))


def _grand_race() -> RaceScreen:
    return RaceScreen(Race.of(Setup.of(Run()), _RIVALS))


def _edges() -> edges.EdgesScreen:
    seed = checked_seed(None)
    return edges.EdgesScreen(edges.new_deal(edges.FIRST_SIZE, seed), seed)


def _pipes() -> pipes.PipesScreen:
    return pipes.PipesScreen(pipes.new_deal(pipes.FIRST_SIZE, checked_seed(None)))
