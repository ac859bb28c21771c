"""The dialogs: settings, opening, saving, and the command that replays a run."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path

import pygame

from automata.model.tiling import Tiling
from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.tables.limits import SIZES
from automata.tables.surface import WRAPS
from automata.text.named_boards import NAMED_BOARDS
from strategies.challenges import KINDS, PARS, ChallengeName
from viewer.record.recorder import Recorder
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.opening import ask_to_open
from viewer.shell.saving import typed_path
from viewer.shell.window import Screen
from viewer.story import pacing
from viewer.story.captions import SIZE_NAMES
from viewer.story.editor import Editor
from viewer.tiles.dialogs.strategy import ask_for_strategy
from viewer.tiles.film import RunFilm
from viewer.tiles.remote import RemoteEditor, Request

_BOARDS = [
    *("pentominoes", "5x12", "4x15", "3x20"),
    *(name for name, board in NAMED_BOARDS.items() if board.holes and board.size == 5),
    "12x15",
    *(name for name, board in NAMED_BOARDS.items() if board.size > 5),
    *("20x30", "40x60", "200x200"),
]
_FORMATIONS = {
    "": "A square leaves one of the smallest tiles for one of its smallest neighbours",
    "donor=any": "Any tile that is not full can give a square",
    "host=largest": "The largest neighbour that is not full takes the square",
    "host=any": "Any neighbour can take the square; this seldom finishes",
}
_FORMATS = {".txt": "Position", ".png": "PNG", ".svg": "SVG", ".gif": "GIF of the run"}

Saver = Callable[[Tiling, Path], None]


class Menus:
    def __init__(self, screen: Screen, remote: RemoteEditor, save_tiling: Saver) -> None:
        self._screen, self._remote, self._save_tiling = screen, remote, save_tiling
        self.recorder = Recorder()

    def board(self) -> None:
        setup = self._remote.state.setup
        name, size = setup.board_name, setup.board.size
        choices = [
            Action(
                _title(each),
                partial(self.open, each),
                why_not=_misfit(each, size),
                lit=each == name,
            )
            for each in _BOARDS
        ]
        words = "Choose one, or type ROWSxCOLS. To make any outline, use Draw board."
        if name is None:
            words = f"The board on show is your own. {words}"
        dialog = Dialog(
            "Board", words, choices, _entry(self._outline_name() if name else "", self.open)
        )
        wraps = [
            Action(
                "flat" if wrap == "none" else wrap,
                partial(self._wrap, wrap),
                why_not=_no_room(setup.board, wrap),
                lit=wrap == setup.board.wrap,
            )
            for wrap in WRAPS
        ]
        dialog.setting = "Joined edges", wraps
        self._show(dialog)

    def board_name(self) -> str:
        setup = self._remote.state.setup
        wrap, is_custom = setup.board.wrap, setup.board_name is None
        return self._outline_name() + " custom" * is_custom + f" {wrap}" * (wrap != "none")

    def size(self) -> None:
        current = self._remote.state.setup.board.size
        choices = [
            Action(
                f"{size}: {SIZE_NAMES[size]}",
                partial(self._ask, partial(Editor.set_size, size=size)),
                lit=size == current,
            )
            for size in SIZES
        ]
        self._show(Dialog("Tile size", "How many squares make a full tile.", choices))

    def strategy(self) -> None:
        setup = self._remote.state.setup

        def choose(text: str) -> None:
            is_an_object = not isinstance(setup.strategy, str) and text == setup.strategy_name
            self._ask(Editor.play if is_an_object else lambda editor: editor.set_strategy(text))

        words = (
            "It takes over from the position on show; pause to take that back. You can also type "
            "options, as in metropolis:t=0.2, or your own strategy, as in mine.py:Greedy."
        )
        ask_for_strategy(self._screen.window, setup.strategy_name, words, choose)

    def formation(self) -> None:
        def choose(text: str) -> None:
            self._ask(lambda editor: editor.set_formation(text.strip()))

        state = self._remote.state
        current, counts = state.setup.options.formation, state.scene.position.shapes
        common = "P" if state.setup.board.size == 5 else max(counts, key=counts.__getitem__)
        fragile = f"fragile={common}:p=0.9"
        tips = _FORMATIONS | {fragile: f"Nine times in ten, a new {common} dissolves at once"}
        choices = [
            Action(text or "usual", partial(choose, text), tip=tip, lit=text == current)
            for text, tip in tips.items()
        ]
        words = (
            "How loose squares form, in a run and by hand. Choose one, or type several joined by "
            "colons: donor=smallest or any, host=smallest, any or largest, fragile=SHAPES and p."
        )
        self._show(Dialog("Formation", words, choices, _entry(current, choose)))

    def challenge(self) -> None:
        def start(text: str) -> None:
            self._remote.start_challenge(ChallengeName.parse(text))

        current = self._remote.state.setup.challenge
        choices = [
            Action(
                f"{kind.title()}, {grade}",
                partial(start, f"{kind}:{grade}"),
                tip=f"{par} pieces to place" if kind == "finish" else f"Par is {par} pair moves",
                lit=bool(current and current.name[:2] == (kind, grade)),
            )
            for kind in KINDS[:2]
            for grade, par in PARS[kind].items()
        ]
        words = (
            "Finish: place the missing pentominoes, which fit in exactly one way. Untangle: cut "
            "pairs of tiles anew until all 12 differ, in as few moves as you can. A name such as "
            "untangle:hard:17 gives the same game on any computer."
        )
        entry = Entry(str(current.name) if current else "untangle:hard:17", start, "Play")
        self._show(Dialog("Challenge", words, choices, entry))

    def new_game(self) -> None:
        if challenge := self._remote.state.setup.challenge:
            self._remote.start_challenge(challenge.name._replace(seed=checked_seed(None)))

    def seed(self) -> None:
        def choose(text: str) -> None:
            if not (text.strip().isdecimal() and len(text) < 40):
                raise InputError(f"A seed is a whole number of 0 or more, not {text[:40]!r}.")
            self._ask(lambda editor: editor.set_seed(int(text)))

        words = "The seed fixes every choice. This run goes back to its start with the new one."
        self._show(Dialog("Seed", words, entry=Entry(str(self._remote.state.setup.seed), choose)))

    def open_file(self) -> None:
        words = "Choose a board or a saved position. You can also drop one on the window."
        ask_to_open(self._screen.window, words, (".txt", ".xml"), self.open)

    def open(self, board: str | Path) -> None:
        source = board if isinstance(board, Path) else typed_path(board)
        notes = BufferingHandler(capacity=100)
        notes.setLevel(logging.WARNING)

        def read(editor: Editor) -> None:
            logging.getLogger("pentomata").addHandler(notes)
            try:
                editor.open(source)
            finally:
                logging.getLogger("pentomata").removeHandler(notes)

        def show_notes() -> None:
            if said := dict.fromkeys(note.getMessage() for note in notes.buffer):
                self._screen.window.notify(" ".join(said), is_refusal=True)

        self._ask(read, "Opening the board.", show_notes)

    def save(self) -> None:
        def write_still(path: Path) -> None:
            self._save_tiling(self._remote.state.settled.tiling(), path)

        setup = self._remote.state.setup
        # With no move by hand to show, it is the strategy's run that is wanted.
        setup = setup if setup.past else replace(setup, waits=False, challenge=None)

        def film() -> RunFilm:
            return RunFilm(Editor(setup, story=pacing.RECORDING))

        self.recorder.ask_to_save(self._screen.window, "pentomata", _FORMATS, write_still, film)

    def command(self) -> None:
        line: list[str] = []

        def copy() -> None:
            try:
                pygame.scrap.put_text(line[0])
            except pygame.error as error:
                raise InputError(f"The clipboard is not available: {error}.") from error
            self._screen.window.notify("Copied.")

        def show() -> None:
            words = "This replays the run on show, from its start or from your last change."
            words = "This starts the same game." if self._remote.state.setup.game else words
            self._show(Dialog("Command", words, [Action("Copy", copy, lit=True)], code=line[0]))

        self._remote.ask(lambda editor: line.append(editor.setup.command()), show)

    def _outline_name(self) -> str:
        setup = self._remote.state.setup
        name, board = setup.board_name, setup.board
        return name if name and board.squares < board.grid.size else f"{board.rows}x{board.cols}"

    def _wrap(self, wrap: str) -> None:
        self._ask(partial(Editor.set_wrap, wrap=wrap))
        self._screen.window.ask(None)

    def _ask(
        self, request: Request, doing: str = "", done: Callable[[], object] = lambda: None
    ) -> None:
        """If the request is refused, its dialog comes back to show why."""
        dialog = self._screen.window.dialog
        self._remote.ask(request, done, lambda: self._screen.window.ask(dialog), doing)

    def _show(self, dialog: Dialog) -> None:
        self._screen.window.ask(dialog)


def _entry(text: str, submit: Callable[[str], object]) -> Entry:
    """To accept what it offers changes nothing."""
    return Entry(text, lambda typed: typed.strip() == text or submit(typed))


def _no_room(board: Tiling, wrap: str) -> str:
    try:
        board.surface._replace(wrap=wrap).check_room_for(board.size)
    except InputError as refusal:
        return str(refusal)
    return ""


def _title(board: str) -> str:
    named = NAMED_BOARDS.get(board)
    return board if not named else named.title if named.holes else f"{named.rows}x{named.cols}"


def _misfit(board: str, size: int) -> str:
    if board in NAMED_BOARDS:  # it brings its own size
        return ""
    rows, _, cols = board.partition("x")
    squares = int(rows) * int(cols)
    return f"{squares:,} squares do not divide into tiles of {size}." if squares % size else ""
