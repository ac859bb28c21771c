"""Use a window as a person would: by mouse and key events alone."""

import math
import time

import pygame

from viewer.shell.window import Window


class User:
    """`busy` tells whether the screen is still working on the last event."""

    def __init__(self, screen, size=(1280, 720), busy=lambda: False):
        self.window, self._busy = Window(screen, size), busy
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
        while self._busy():
            time.sleep(0.004)  # frames drawn back to back would only starve the work
            self.window.frame(0)

    def send(self, kind, **details):
        self.window.handle(pygame.Event(kind, **details))
        self.wait()

    def point(self, place):
        self.send(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(0, 0, 0))

    def drag(self, *places, button=pygame.BUTTON_LEFT):
        self.point(places[0])
        self.send(pygame.MOUSEBUTTONDOWN, pos=places[0], button=button)
        for place in places[1:]:
            self.point(place)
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
