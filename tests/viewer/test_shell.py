import threading
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from automata.support.errors import InputError
from tests.viewer.driving import User
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.display import in_pixels
from viewer.shell.keys import key_name
from viewer.shell.opening import ask_to_open
from viewer.shell.undo import UndoHistory
from viewer.shell.window import Screen
from viewer.shell.worker import Worker
from viewer.tiles.dialogs.strategy import ask_for_strategy


class Counter(Screen):
    """The smallest game: a number, which cannot pass 2."""

    def __init__(self):
        self.number, self.history = 0, UndoHistory()

    def actions(self):
        too_high = "That is enough." if self.number == 2 else ""
        ask = Dialog("Number", entry=Entry("0", self.set))
        return [
            Action("Add", lambda: self.set(self.number + 1), ("A",), why_not=too_high),
            Action("Undo", self.undo, ("ctrl+Z",), icon="undo"),
            Action("Set", lambda: self.window.ask(ask), ("S",)),
        ]

    def set(self, number):
        if not str(number).isdigit():
            raise InputError("That is no number.")
        self.history.record(self.number)
        self.number = int(number)

    def undo(self):
        self.number = self.history.undo(self.number)

    def draw(self, canvas):
        row = canvas.cut(canvas.inset(canvas.rect, 12), "top", 36)
        canvas.buttons(row, "left", self.actions())
        canvas.buttons(row, "right", self.window.common_actions(), labelled=False)


@pytest.fixture
def user():
    user = User(Counter())
    yield user
    user.window.close()


def test_an_action_works_by_button_and_by_key_or_says_why_not(user):
    user.click("Add")
    user.press("A")
    user.click("Add")
    assert (user.window.screen.number, user.window.notice) == (2, "That is enough.")
    user.press("ctrl+Z")
    assert (user.window.screen.number, user.window.notice) == (1, "")


def test_a_dialog_stays_open_until_its_entry_is_accepted(user):
    user.press("S")
    assert user.window.dialog.entry.text == "0"
    user.enter("x")
    assert user.window.dialog.error == "That is no number."
    user.press("backspace")
    user.enter(41)
    assert (user.window.dialog, user.window.screen.number) == (None, 41)


def test_a_dialog_keeps_clicks_and_keys_from_the_screen(user):
    add = user.spot("Add").center
    user.press("?")
    user.press("A")
    user.click(add)
    assert (user.window.dialog, user.window.screen.number) == (None, 0)


def test_a_window_in_which_nothing_happens_draws_nothing(user):
    user.wait(1)
    assert not any(user.window.frame(0.05) for _ in range(100))
    user.window.handle(pygame.Event(pygame.WINDOWEXPOSED))
    assert user.window.frame(0.05)


def test_history_goes_back_and_forth_and_forgets_the_oldest():
    history = UndoHistory(limit=2)
    for state in "abc":
        history.record(state)
    assert [history.undo("d"), history.undo("c"), history.redo("b")] == ["c", "b", "c"]
    history.undo("c")
    with pytest.raises(InputError, match="nothing to undo"):
        history.undo("b")
    history.record("b")
    assert not history.can_redo


def test_a_worker_hands_back_results_and_errors_without_making_anyone_wait():
    worker, gate, results = Worker(), threading.Event(), []
    worker.submit(gate.wait, results.append)
    worker.submit(lambda: 1 / 0)
    worker.collect()
    assert worker.busy and not results
    gate.set()
    with pytest.raises(ZeroDivisionError):
        worker.collect(patience=30)
    assert results == [True] and not worker.busy
    worker.close()


@pytest.mark.parametrize(
    ("typed", "position", "mod", "name"),
    [
        ("ф", pygame.KSCAN_A, 0, "A"),
        ("я", pygame.KSCAN_Z, pygame.KMOD_LCTRL, "ctrl+Z"),
        ("σ", pygame.KSCAN_S, 0, "S"),
        (";", pygame.KSCAN_Q, pygame.KMOD_LCTRL, "ctrl+Q"),  # Greek
        ("х", pygame.KSCAN_LEFTBRACKET, 0, "["),
        ("a", pygame.KSCAN_Q, 0, "A"),  # French: a Latin letter is itself
        (",", pygame.KSCAN_M, pygame.KMOD_LSHIFT, "?"),
        ("-", pygame.KSCAN_6, pygame.KMOD_LSHIFT, "6"),
        ("/", pygame.KSCAN_Q, 0, "Q"),  # Hebrew
        ("'", pygame.KSCAN_W, 0, "W"),
        (",", pygame.KSCAN_Q, 0, "Q"),  # Bulgarian
        ("/", pygame.KSCAN_SLASH, pygame.KMOD_LSHIFT, "?"),
        ("ß", pygame.KSCAN_MINUS, pygame.KMOD_LSHIFT, "?"),  # German
        ("+", pygame.KSCAN_RIGHTBRACKET, 0, "+"),
    ],
)
def test_letters_of_other_alphabets_go_by_their_position(user, typed, position, mod, name):
    event = pygame.Event(pygame.KEYDOWN, key=ord(typed), scancode=position, mod=mod, unicode=typed)
    assert key_name(event) == name
    user.window.handle(event)
    assert user.window.screen.number == (name == "A")


def test_on_a_dense_display_the_mouse_is_scaled_to_pixels():
    dense = SimpleNamespace(size=(640, 360), get_surface=lambda: pygame.Surface((1280, 720)))
    event = in_pixels(pygame.Event(pygame.MOUSEMOTION, pos=(10, 20), rel=(1, -2), buttons=1), dense)
    assert (event.pos, event.rel, event.buttons) == ((20, 40), (2, -4), 1)


def test_a_larger_window_never_has_room_for_less():
    canvases = [Canvas(pygame.Surface(size)) for size in ((1280, 720), (1400, 900), (1300, 1200))]
    for canvas in canvases:
        assert round(canvas.rect.w / canvas.unit) >= 1280 and canvas.rect.h / canvas.unit >= 720


def test_open_lists_files_and_folders_by_the_page(user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "more").mkdir()
    for name in "a.txt", "b.png", ".c.txt", *(f"more/{n:02}.TXT" for n in range(20)):
        (tmp_path / name).touch()
    opened = []
    ask_to_open(user.window, "", [".txt"], opened.append)
    user.wait()
    labels = {spot.action.label for spot in user.window.spots}
    assert labels >= {"a.txt", "more"} and not labels & {"b.png", ".c.txt"}
    user.click("more")
    user.click("Next page")
    user.click("19.TXT")
    assert (opened, user.window.dialog) == ([Path("more/19.TXT")], None)


def test_a_slider_in_a_dialog_reports_its_value_when_released(user):
    chosen = []
    ask_for_strategy(user.window, "reform:pick=patch", "", chosen.append)
    user.wait()
    track = user.spot("tiles")
    user.drag(track.center, track.midright, (0, 0))
    assert chosen == ["reform:pick=patch:tiles=2"] == [user.window.dialog.entry.text]


def test_closing_the_window_asks_before_it_drops_a_file_in_the_making(user):
    window, gate = user.window, threading.Event()
    window.writer.submit(gate.wait)
    window.handle(pygame.Event(pygame.QUIT))
    assert window.is_open and "still being made" in window.dialog.words
    gate.set()
    user.wait()
    user.click("Wait")
    user.press("ctrl+Q")
    assert not window.is_open


def test_text_input_is_on_only_while_a_dialog_takes_text(user, monkeypatch):
    switched = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switched.append(True))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switched.append(False))
    user.window.ask(Dialog("Name", entry=Entry("", print)))
    user.enter("typed")
    user.press("?")
    assert switched == [True, False, False]
