"""What the dialogs of the main screen have in common."""

import logging
from collections.abc import Callable
from logging.handlers import BufferingHandler

from automata.support.errors import InputError
from tilepack.budget import Budget, OutOfBudget
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.window import Screen
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.mouse.pencil import Pencil
from viewer.tiles.remote import RemoteEditor, Request
from viewer.ways import Ways

_SEARCH_SECONDS = 60


class Asker:
    """If a request is refused, the dialog that made it comes back to show why."""

    def __init__(self, screen: Screen, remote: RemoteEditor, pencil: Pencil, ways: Ways) -> None:
        self._screen, self._remote, self._pencil, self._ways = screen, remote, pencil, ways

    @property
    def _setup(self) -> Setup:
        return self._remote.state.setup

    def _show(self, dialog: Dialog | None) -> None:
        self._screen.window.ask(dialog)

    def _ask(self, request: Request) -> None:
        self._search(lambda editor, _: request(editor), "")

    def _search(
        self,
        request: Callable[[Editor, Budget], object],
        doing: str,
        done: Callable[[], object] = lambda: None,
    ) -> None:
        """Whatever a reader of files had to assume is shown afterwards."""
        dialog, notes = self._screen.window.dialog, BufferingHandler(capacity=100)
        notes.setLevel(logging.WARNING)

        def noting(editor: Editor) -> None:
            logging.getLogger("pentomata").addHandler(notes)
            try:
                request(editor, Budget(_SEARCH_SECONDS, cancel=self._remote.closed))
            except OutOfBudget:
                raise InputError(f"Nothing was found in {_SEARCH_SECONDS} seconds.") from None
            finally:
                logging.getLogger("pentomata").removeHandler(notes)

        def show_notes() -> None:
            done()
            if said := dict.fromkeys(note.getMessage() for note in notes.buffer):
                self._screen.window.notify(" ".join(said), is_refusal=True)

        self._remote.drop_plan()
        self._remote.ask(noting, show_notes, lambda: self._show(dialog), doing)


def entry_for(text: str, submit: Callable[[str], object]) -> Entry:
    """To accept what it offers changes nothing."""
    return Entry(text, lambda typed: typed.strip() == text or submit(typed))
