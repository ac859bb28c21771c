import threading

import pygame
import pytest

from automata.support.errors import InputError
from tests.viewer.driving import User
from viewer.shell.background import BackgroundThread
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.history import History
from viewer.shell.window import Screen


class Counter(Screen):
    """The smallest game: a number, which cannot pass 2."""

    def __init__(self):
        self.number, self.history = 0, History()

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
    history = History(limit=2)
    for state in "abc":
        history.record(state)
    assert [history.undo("d"), history.undo("c"), history.redo("b")] == ["c", "b", "c"]
    history.undo("c")
    with pytest.raises(InputError, match="nothing to undo"):
        history.undo("b")
    history.record("b")
    assert not history.can_redo


def test_a_worker_hands_back_results_and_errors_without_making_anyone_wait():
    worker, gate, results = BackgroundThread(), threading.Event(), []
    worker.submit(gate.wait, results.append)
    worker.submit(lambda: 1 / 0)
    worker.collect()
    assert worker.busy and not results
    gate.set()
    with pytest.raises(ZeroDivisionError):
        worker.collect(patience=30)
    assert results == [True] and not worker.busy
    worker.close()
