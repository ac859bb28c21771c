"""The window: it turns events into actions, and draws a screen only when something has changed."""

import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from typing import TypeVar

import pygame
from pygame import Rect

from automata.picture.palette import Colour, mix, nth_colour
from automata.picture.theme import theme
from automata.support.errors import PentomataError
from automata.tables.shapes import shapes
from viewer.draw.painting import piece
from viewer.shell.controls import Action, Canvas, Point, Spot
from viewer.shell.dialogs import Dialog, KeyList, draw_notice, draw_tip
from viewer.shell.display import NoDisplay, in_pixels, open_display
from viewer.shell.keys import key_name
from viewer.shell.worker import Worker

_FRAME_SECONDS, _IDLE_SECONDS, _LONGEST_FRAME_SECONDS = 1 / 60, 0.04, 0.25
_TIP_DELAY_SECONDS, _PATIENCE_SECONDS = 0.45, 0.015
_KEYS_THAT_REPEAT = ("left", "right", "up", "down", "ctrl+Z", "ctrl+Y", "backspace")
_PAGE_KEYS = {"page up": -1, "page down": 1}

Made = TypeVar("Made")


class Screen:
    """One game. Any of these may raise a `PentomataError`, which the window shows as a notice."""

    title = "Pentomata"
    mouse_help = ""
    """What the mouse does, for the list of keys."""

    window: "Window"

    @cached_property
    def worker(self) -> Worker:
        """For the screen's slow work."""
        return Worker()

    @property
    def busy(self) -> bool:
        """Whether an answer to the user is on its way."""
        return self.worker.busy

    def actions(self) -> Sequence[Action]:
        """Everything that has a key, as things stand now."""
        return ()

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether the screen must be drawn again; events always do that."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """Draw everything, as a rule under `window.draw_top_bar`."""
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> None:
        """An event that no control took: the mouse elsewhere, the wheel, or a dropped file."""

    def close(self) -> None:
        self.worker.close(patience=0.1)

    def make_anew(self, make: Callable[[], Made], adopt: Callable[[Made], object]) -> None:
        """In the background. If it is refused, the dialog that asked comes back to show why."""
        self.worker.replace(lambda _: make(), adopt, partial(self.window.ask, self.window.dialog))


Kind = TypeVar("Kind", bound=Screen)


class Window:
    """`run()` shows screens until it is closed. Tests call `handle` and `frame` instead.

    It keeps one screen of each kind. Those that are not on show stand still, and lose nothing.
    """

    dialog: Dialog | None
    spots: list[Spot]
    notice: str
    _dragged: Spot | None
    _stale: bool

    def __init__(
        self, screen: Screen, size: Point | None = None, home: Callable[[], Screen] | None = None
    ) -> None:
        try:
            self.native = open_display(screen.title, size)
        except NoDisplay:
            screen.close()
            raise
        self._screens, screen.window, self._home = [screen], self, home
        self._maker, self.writer = Worker(), Worker()
        """The writer makes the files that take long, whichever screen is on show meanwhile."""
        self.pointer: Point = -1, -1
        self.is_open = True
        self._notice_seconds, self._notice_is_refusal = 0.0, False
        self._seconds_at_rest = 0.0
        self._held_keys: set[int] = set()
        self._swallow_text = False
        self._full_screen = False
        self.ask(None)

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    def show(self, screen: Screen) -> None:
        """Bring a screen to the front. It replaces any other of its kind."""
        if old := self.find(type(screen)):
            self._screens.remove(old)
            if old is not screen:
                old.close()
        self._screens.append(screen)
        screen.window, self.native.title = self, screen.title
        self.ask(None)

    def show_when_made(
        self, make: Callable[[], Kind], then: Callable[[Kind], object] = lambda _: None
    ) -> None:
        """For a screen that may take a while to make. The one on show goes on meanwhile."""

        def show(screen: Kind) -> None:
            self.show(screen)
            then(screen)

        if not self._maker.busy:
            self._maker.submit(make, show)
            self.notify("One moment…")
            self._notice_seconds = math.inf

    @property
    def busy(self) -> bool:
        return self._maker.busy or self.writer.busy or self.screen.busy

    def find(self, kind: type[Kind]) -> Kind | None:
        return next((each for each in self._screens if isinstance(each, kind)), None)

    def go_back(self) -> None:
        """To the screen that was on show before this one."""
        self._screens.insert(0, self._screens.pop())
        self.show(self.screen)

    def run(self) -> None:
        switch_interval, last = sys.getswitchinterval(), time.perf_counter()
        sys.setswitchinterval(0.0001)  # or each of a frame's numpy calls waits 5 ms for a compiler
        try:
            while self.is_open:
                started = time.perf_counter()
                for event in pygame.event.get():
                    self.handle(event)
                drawn = self.frame(min(started - last, _LONGEST_FRAME_SECONDS))
                last = started
                pause = _FRAME_SECONDS if drawn else _IDLE_SECONDS
                time.sleep(max(started + pause - time.perf_counter(), 0))
        finally:
            sys.setswitchinterval(switch_interval)
            self.close()

    def close(self) -> None:
        for screen in self._screens:
            screen.close()
        self._maker.close(patience=0)
        self.writer.close()
        self.native.destroy()
        pygame.display.quit()

    def frame(self, seconds: float) -> bool:
        """Let time pass, and draw if there is need. Returns whether there was."""
        with self._showing_errors():
            self._stale |= self.screen.busy
            self._maker.collect(_PATIENCE_SECONDS)
            self.writer.collect()
            self._stale |= self.screen.update(seconds)
        self._stale |= 0 < _TIP_DELAY_SECONDS - self._seconds_at_rest <= seconds
        self._seconds_at_rest += seconds
        self._notice_seconds -= seconds
        if self.notice and self._notice_seconds <= 0:
            self.notice, self._stale = "", True
        drawn, self._stale = self._stale, False
        if drawn:
            self._draw()
        return drawn

    def notify(self, words: str, *, is_refusal: bool = False) -> None:
        """Show a sentence for as long as it takes to read."""
        self.notice, self._notice_is_refusal, self._stale = words, is_refusal, True
        self._notice_seconds = 3 + len(words) / 25

    def ask(self, dialog: Dialog | None) -> None:
        """Show a dialog, or for `None` close the one that is showing."""
        self.dialog, self._dragged, self._stale = dialog, None, True
        self.notice, self.spots = "", []
        if dialog and dialog.entry:
            pygame.key.start_text_input()
        else:  # or an input method would take the keys for its own
            pygame.key.stop_text_input()

    def common_actions(self) -> list[Action]:
        return [
            Action("Keys", self._list_keys, ("?", "f1"), "List the keys", "help"),
            Action("Full screen", self._toggle_full_screen, ("f11",), icon="expand"),
            Action("Light or dark", _switch_theme, ("ctrl+L",), icon="theme"),
        ]

    def draw_top_bar(
        self,
        canvas: Canvas,
        actions: Sequence[Action],
        title: str,
        words: str,
        ink: Colour | None = None,
    ) -> Rect:
        """With these buttons beside the common ones. Returns the room below."""
        room = canvas.inset(canvas.rect, 14, 12)
        bar = canvas.cut(room, "top", 36, 12)
        self.draw_home_button(canvas, canvas.cut(bar, "left", 160, 16))
        canvas.buttons(bar, "right", self.common_actions(), labelled=False)
        canvas.buttons(bar, "right", actions[::-1])
        if title:
            canvas.cut(bar, "left", canvas.text(title, bar, 17, ink, bold=True).w / canvas.unit, 12)
        canvas.text(words, bar, 14, theme.MUTED)
        return room

    def draw_home_button(self, canvas: Canvas, rect: Rect) -> None:
        """The logo and the name, which need 160 units."""
        inside = canvas.inset(rect, 8, 0)
        for action in self._home_actions():
            is_pointed = canvas.spot(rect, action)
            canvas.panel(rect, mix(theme.CONTROL, theme.CONTRAST, 0.12 * is_pointed), 8)
            canvas.icon("menu", canvas.cut(inside, "right", 18).center, 16)
        logo = piece(shapes(5)["F"], canvas.px(8), nth_colour(0))
        canvas.put(logo, canvas.cut(inside, "left", 24, 6).center)
        canvas.text("Pentomata", inside, 17, bold=True)

    def handle(self, event: pygame.Event) -> None:
        event, self._stale = in_pixels(event, self.native), True
        with self._showing_errors():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self._quit()
            elif event.type == pygame.KEYDOWN:
                self._press_key(event)
            elif event.type == pygame.KEYUP:
                self._held_keys.discard(event.key)
            elif event.type == pygame.TEXTINPUT:
                if self.dialog and self.dialog.entry and not self._swallow_text:
                    self.dialog.entry.type(event.text)
            elif event.type == pygame.MOUSEWHEEL and self.dialog:
                self.dialog.scroll(-event.y)
            elif not self._use_mouse(event):
                if event.type == pygame.DROPFILE:
                    self.ask(None)
                if not self.dialog:
                    self.screen.handle(event)

    def _use_mouse(self, event: pygame.Event) -> bool:
        """Returns whether a control took the event."""
        if event.type == pygame.WINDOWLEAVE:
            self.pointer = -1, -1
        if event.type not in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return False
        self.pointer, self._seconds_at_rest = event.pos, 0
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragged, self.notice = self._spot_under_pointer(), ""
            self._seconds_at_rest = -60  # no tip for a control that has just been used
            if (spot := self._dragged) and not spot.drag:
                self._perform(spot.action)
                return True
            if spot:
                spot.action.perform()
        spot = self._dragged
        if event.type == pygame.MOUSEBUTTONUP:
            self._dragged, self._seconds_at_rest = None, -60
            if spot and spot.drop and not spot.action.why_not:
                spot.drop(self.pointer)
        elif spot and spot.drag and not spot.action.why_not:
            spot.drag(self.pointer)
        return spot is not None

    def _press_key(self, event: pygame.Event) -> None:
        key, repeated = key_name(event), event.key in self._held_keys
        self._held_keys.add(event.key)
        if repeated and key not in _KEYS_THAT_REPEAT:
            return
        self._swallow_text = not self.dialog  # the key that opens a dialog is not typed into it
        if self.dialog:
            self._press_key_in_dialog(key, self.dialog)
        elif key == "escape" and self._full_screen:
            self._toggle_full_screen()
        else:
            for action in self._all_actions():
                if key in action.keys:
                    self.notice = ""
                    action.perform()
                    break

    def _press_key_in_dialog(self, key: str, dialog: Dialog) -> None:
        entry = dialog.entry
        if key == "escape" or (entry is None and key in ("?", "f1", "return")):
            self.ask(None)
        elif key in _PAGE_KEYS:
            dialog.scroll(_PAGE_KEYS[key])
        elif entry and key in ("return", "enter"):
            self._perform(Action(entry.verb, lambda: entry.submit(entry.text)))
        elif entry and key == "backspace":
            entry.erase()
        elif entry and key == "ctrl+V":
            with suppress(pygame.error):
                entry.type(" ".join(pygame.scrap.get_text().split()))
        elif entry and key in ("right", "end", "ctrl+A"):
            entry.selected = key == "ctrl+A"

    def _perform(self, action: Action) -> None:
        dialog = self.dialog
        action.perform()
        if dialog and self.dialog is dialog and action.closes:
            notice = self.notice
            self.ask(None)
            self.notice = notice

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except PentomataError as error:
            self._stale = True
            if self.dialog and self.dialog.shows_errors:
                self.dialog.error = str(error)
            else:
                self.notify(str(error), is_refusal=True)

    def _draw(self) -> None:
        surface = self.native.get_surface()
        surface.fill(theme.BACKGROUND)
        canvas = Canvas(surface, (-1, -1) if self.dialog else self.pointer)
        self.screen.draw(canvas)
        if self.dialog:
            canvas.pointer = self.pointer
            close = Action("Close", lambda: self.ask(None), ("escape",), icon="close")
            self.dialog.draw(canvas, close)
        self.spots = canvas.spots
        spot = self._spot_under_pointer()
        has_tip = spot and (spot.action.tip or spot.action.why_not or spot.action.icon)
        if spot and has_tip and self._seconds_at_rest >= _TIP_DELAY_SECONDS:
            draw_tip(canvas, spot)
        if self.notice:
            draw_notice(canvas, self.notice, self._notice_is_refusal)
        self.native.flip()

    def _spot_under_pointer(self) -> Spot | None:
        return next((s for s in reversed(self.spots) if s.rect.collidepoint(self.pointer)), None)

    def _all_actions(self) -> list[Action]:
        leave = Action("Quit", self._quit, ("ctrl+Q",))
        return [*self.screen.actions(), *self._home_actions(), *self.common_actions(), leave]

    def _home_actions(self) -> list[Action]:
        if not (home := self._home):
            return []
        tip = "The menu: everything to watch and to play"
        return [Action("Menu", lambda: self.show(home()), ("Q", "home"), tip)]

    def _quit(self) -> None:
        leave = Action("Quit without it", partial(setattr, self, "is_open", False))
        if self.writer.busy:
            choices = [Action("Wait", lambda: None, lit=True), leave]
            self.ask(Dialog("Quit?", "A file is still being made.", choices, columns=2))
        else:
            leave.do()

    def _list_keys(self) -> None:
        self.ask(KeyList("Mouse and keys", self.screen.mouse_help, self._all_actions()))

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()


def _switch_theme() -> None:
    theme.use("dark" if theme.name == "light" else "light")
