"""Use a window as a person would: by mouse and key events alone."""

import math
import time
from unittest import mock

import pygame

from automata.tables.shapes import normalised
from pentomata.saving import save
from strategies.running.run import Run
from viewer.app import App
from viewer.shell.controls import Canvas
from viewer.shell.window import Window
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.screen import TilesScreen


class User:
    def __init__(self, screen, size=(1280, 720)):
        self.window = Window(screen, size)
        self.wait()

    def wait(self, seconds=0.0):
        """Draw frames until this much time has passed in the game, and its work is done."""
        frames = math.ceil(seconds * 5)
        for _ in range(frames):
            self.window.frame(seconds / frames)
            self._let_it_finish()
        self.window.frame(0)
        self._let_it_finish()

    def _let_it_finish(self):
        while self.window.busy:
            time.sleep(0.004)  # frames drawn back to back would only starve the work
            self.window.frame(0)

    def send(self, kind, **details):
        self.window.handle(pygame.Event(kind, **details))
        self.wait()

    def point(self, place, holding=None):
        rel = tuple(new - old for new, old in zip(place, self.window.pointer, strict=True))
        buttons = tuple(button == holding for button in (1, 2, 3))
        self.send(pygame.MOUSEMOTION, pos=place, rel=rel, buttons=buttons)

    def drag(self, *places, button=pygame.BUTTON_LEFT):
        self.point(places[0])
        self.send(pygame.MOUSEBUTTONDOWN, pos=places[0], button=button)
        for place in places[1:]:
            self.point(place, button)
        self.send(pygame.MOUSEBUTTONUP, pos=places[-1], button=button)

    def spot(self, label):
        """Where the control with this label is."""
        return next(spot.rect for spot in self.window.spots if spot.action.label == label)

    def click(self, target):
        """A place, or a control by its label."""
        self.drag(self.spot(target).center if isinstance(target, str) else target)

    def press(self, name):
        """A key as `Action` names it."""
        *modifiers, last = name.split("+") if name != "+" else [name]
        key = pygame.key.key_code(last.lower())
        mod = sum({"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}[m] for m in modifiers)
        typed = last.lower() if len(last) == 1 and not mod else ""
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode=typed)
        if typed:
            self.send(pygame.TEXTINPUT, text=typed)
        self.send(pygame.KEYUP, key=key)

    def enter(self, text):
        """Type into the open dialog, and accept it."""
        self.send(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=0, unicode="")
        self.send(pygame.KEYUP, key=pygame.K_LSHIFT)
        self.send(pygame.TEXTINPUT, text=str(text))
        self.press("return")


class Player(User):
    """At the main screen, which starts paused."""

    def __init__(self, board, size=(800, 600), **options):
        editor = Editor(Setup.of(Run(board, seed=1, **options)))
        self.ways = mock.Mock(App, save=save)
        self.screen = TilesScreen(editor, self.ways)
        super().__init__(self.screen, size)

    @property
    def state(self):
        return self.screen.remote.state

    @property
    def position(self):
        return self.state.scene.position

    def at(self, *square):
        return self.screen.animation.camera.rect_of(square).center

    def shape(self, name):
        """Where it is in the panel."""
        return self.screen.pointer.shape_cells[name].center

    def why_not(self, label):
        return next(each.why_not for each in self.screen.actions() if each.label == label)

    def words(self):
        """All the text of one frame."""
        written, write = [], Canvas.text
        self.screen.animation.now += 1  # the panels wait for the board to melt

        def spy(canvas, text, *arguments, **style):
            written.append(text)
            return write(canvas, text, *arguments, **style)

        with mock.patch.object(Canvas, "text", spy), mock.patch.object(Canvas, "stamp", _unkept):
            self.point(self.window.pointer)
        return " ".join(written)

    def pixels(self, square):
        surface = self.window.native.get_surface()
        return pygame.surfarray.array3d(
            surface.subsurface(self.screen.animation.camera.rect_of(square))
        )

    def place(self, tile):
        """Take a tile's shape from the panel, and turn and flip it until it lies like that."""
        hand = self.screen.pointer.hand
        self.click(self.shape(tile.shape))
        self.point(self.at(0, 0))
        for key in "RRRFRRRF":
            if normalised(hand.squares) != normalised(tile.squares):
                self.press(key)
        self.click(self.at(*(tile.squares[0][n] - hand.squares[0][n] for n in (0, 1))))

    def cut(self, move):
        """Point at the badge of a move's pair, wheel on to that cut, and click."""
        badges = self.screen.pointer.badges
        self.point(self.at(*move.before[0].squares[0]))
        badge = next(each for each in badges.shown if {*each.moves[0].before} == {*move.before})
        self.point(badge.centre)
        for _ in badge.moves:
            if {*badges.move.after} != {*move.after}:
                self.send(pygame.MOUSEWHEEL, y=-1)
        self.click(badge.centre)


def _unkept(canvas, rect, draw, subject):
    draw(Canvas(pygame.Surface(rect.size), unit=canvas.unit), subject)
