"""The dialogs that set the puzzle: its board and its kit."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from automata.model.kit import Motion
from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.limits import SET_NAMES, SIZES
from automata.tables.surface import WRAPS
from automata.text.named_boards import NAMED_BOARDS
from tilepack.budget import Budget
from tilepack.fit import NAMES, PICTURE_SUFFIXES
from viewer.mosaic.laying import Laying
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog
from viewer.shell.opening import ask_to_open
from viewer.shell.saving import typed_path
from viewer.story import settings
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.dialogs.asking import Asker, entry_for

_BOARDS = [
    *("pentominoes", "5x12", "4x15", "3x20"),
    *(name for name, board in NAMED_BOARDS.items() if board.holes and board.size == 5),
    "12x15",
    *(name for name, board in NAMED_BOARDS.items() if board.size > 5),
    *("20x30", "40x60", "200x200"),
]
_KITS = {
    "12 pentominoes": "pentominoes",
    "35 hexominoes": "hexominoes",
    "108 heptominoes": "heptominoes",
    "369 octominoes": "octominoes",
    "18 one-sided pentominoes": "one-sided pentominoes",
    "60 one-sided hexominoes": "one-sided hexominoes",
    "Pentominoes and a square": "pentominoes, O4",
    "Tetrominoes, twice": "tetrominoes=2",
    "All 17 of sizes 4 and 5": "tetrominoes, pentominoes",
    "All 21 of sizes 1 to 5": "O1, dominoes, trominoes, tetrominoes, pentominoes",
    "All 47 of sizes 5 and 6": "pentominoes, hexominoes",
}
_MOTIONS: dict[Motion, str] = {
    "flip": "turned and flipped",
    "turn": "only turned",
    "slide": "neither",
}


class PuzzleDialogs(Asker):
    def board(self) -> None:
        setup = self._setup
        name, board = setup.board_name, setup.board
        choices = [
            Action(_title(x), partial(self.open, x), why_not=_misfit(x, setup), lit=x == name)
            for x in _BOARDS
        ]
        words = "Choose one, or type ROWSxCOLS. To make any outline, use Draw board."
        if name is None:
            words = f"The board on show is your own. {words}"
        wraps = [
            Action(
                "flat" if wrap == "none" else wrap,
                partial(self._wrap, wrap),
                why_not=_no_room(board, wrap),
                lit=wrap == board.wrap,
            )
            for wrap in WRAPS
        ]
        tip = "A board of this shape, which the whole kit fills"
        shapes = [Action(each, partial(self.fit, each), tip=tip) for each in NAMES]
        entry = entry_for(self._outline_name() if name else "", self.open)
        rows = {"Fit the kit into": shapes, "Joined edges": wraps}
        self._show(Dialog("Board", words, choices, entry, settings=rows))

    def board_name(self) -> str:
        wrap, is_custom = self._setup.board.wrap, self._setup.board_name is None
        return self._outline_name() + " custom" * is_custom + f" {wrap}" * (wrap != "none")

    def choose_file(self) -> None:
        words = (
            "Choose a board, a saved position, or a picture to fit the kit into. You can also "
            "drop one on the window."
        )
        ask_to_open(self._screen.window, words, (".txt", ".xml", *PICTURE_SUFFIXES), self.open)

    def open(self, board: str | Path) -> None:
        """A picture is fitted to the kit."""
        source = board if isinstance(board, Path) else typed_path(board)
        if str(source).lower().endswith(PICTURE_SUFFIXES) or str(source).startswith("text:"):
            self.fit(source)
            return
        too_large = list[Laying]()

        def open_here_or_elsewhere(editor: Editor, _: Budget) -> None:
            try:
                editor.start(settings.for_board(editor.setup, source))
            except InputError:
                if not (laying := Laying.of(source)):
                    raise
                too_large.append(laying)

        def show_elsewhere() -> None:
            if too_large:
                self._ways.mosaic(*too_large)

        self._search(open_here_or_elsewhere, "Opening the board.", show_elsewhere)

    def fit(self, shape: str | Path | None = None) -> None:
        """By default, the outline on show."""
        like = self._remote.state.scene.position.roles > 0 if shape is None else shape
        doing = "Looking for a board like that, which the kit fills."
        self._change(lambda old, b: settings.for_shape(old, like, b), doing, self._pencil.put_down)

    def kit(self) -> None:
        setup, choose = self._setup, self._choose_kit
        kit, size = setup.whole_kit, setup.board.size
        choices = [
            Action(label, partial(choose, text), tip=text, lit=text == str(kit))
            for label, text in _KITS.items()
        ]
        choices.append(Action("From a file", self._ask_for_kit_file, icon="open"))
        motions = [
            Action(label, partial(choose, str(replace(kit, motion=x))), lit=x == kit.motion)
            for x, label in _MOTIONS.items()
        ]
        sizes = [
            Action(
                str(each),
                partial(self._resize, each),
                tip=f"Any board, with the {SET_NAMES[each]} spread as evenly as they can be",
                lit=each == size and not setup.own_kit,
            )
            for each in SIZES
        ]
        words = "Choose the pieces, or list them, as in one-sided F, L=2, tetrominoes."
        rows = {"They may be": motions, "Or any tiles of": sizes}
        self._show(Dialog("Kit", words, choices, entry_for(str(kit), choose), settings=rows))

    def _ask_for_kit_file(self) -> None:
        words = "Choose a text file in which the pieces are drawn."
        ask_to_open(self._screen.window, words, (".txt",), lambda path: self._choose_kit(str(path)))

    def _choose_kit(self, text: str) -> None:
        """A board that does not suit the new kit is opened for drawing."""
        is_drawing = self._pencil.is_drawing

        def choose(old: Setup, budget: Budget) -> Setup:
            return settings.for_kit(old, settings.read_kit(text), budget, keep_board=is_drawing)

        def check() -> None:
            if not (is_drawing or settings.suits(self._setup.whole_kit, self._setup.board)):
                self._pencil.pick_up()

        self._change(choose, "Finding a board for the kit.", check)

    def _wrap(self, wrap: str) -> None:
        if wrap != self._setup.board.wrap:
            self._change(lambda old, _: settings.for_wrap(old, wrap))

    def _resize(self, size: int) -> None:
        if size != self._setup.board.size or self._setup.own_kit:
            self._change(lambda old, _: settings.for_size(old, size))

    def _change(
        self,
        settle: Callable[[Setup, Budget], Setup],
        doing: str = "",
        done: Callable[[], object] = lambda: None,
    ) -> None:
        self._search(lambda editor, b: editor.start(settle(editor.setup, b)), doing, done)
        self._show(None)

    def _outline_name(self) -> str:
        setup = self._setup
        name, board = setup.board_name, setup.board
        return name if name and board.squares < board.grid.size else f"{board.rows}x{board.cols}"


def _no_room(board: Tiling, wrap: str) -> str:
    try:
        board.surface._replace(wrap=wrap).check_room_for(board.size)
    except InputError as refusal:
        return str(refusal)
    return ""


def _title(board: str) -> str:
    named = NAMED_BOARDS.get(board)
    return board if not named else named.title if named.holes else f"{named.rows}x{named.cols}"


def _misfit(board: str, setup: Setup) -> str:
    if board in NAMED_BOARDS or setup.own_kit:  # it brings its own size, or the kit will say
        return ""
    size = setup.board.size
    rows, _, cols = board.partition("x")
    squares = int(rows) * int(cols)
    return f"{squares:,} squares do not divide into tiles of {size}." if squares % size else ""
