"""The editor as the window sees it: requests go to another thread, and states come back."""

import threading
from collections.abc import Callable

import numpy as np

from automata.jit.compiling import is_compiling
from automata.model.moves import Move
from automata.model.tiling import Tile
from automata.support.errors import InputError, PentomataError
from automata.tables.shapes import Squares
from viewer.shell.worker import Worker
from viewer.story.advice import NO_SOLUTION, Adviser, Hint, why_no_plan
from viewer.story.editor import Editor
from viewer.story.pacing import FLAT_OUT
from viewer.story.state import EditorState

_PLAN_MOVE_SECONDS = 1.3

Request = Callable[[Editor], object]
FollowUp = Callable[[Callable[[], bool]], object]


class RemoteEditor:
    """`after_each` is more work to follow each request. It is passed a test of whether to go on."""

    def __init__(self, editor: Editor, after_each: FollowUp) -> None:
        self.state = editor.state()
        self.adviser = Adviser(self.state.setup.options)
        self.is_following_plan = False
        self._doing = ""
        self._editor, self._after_each, self.worker = editor, after_each, Worker()
        self.closed = threading.Event()
        self._seconds_since_move = 0.0

    @property
    def busy(self) -> bool:
        return self.worker.busy or self.adviser.busy or self.state.is_seeking

    @property
    def hint(self) -> Hint | None:
        return None if self.state.playing else self.adviser.hint(self.state.scene.position)

    @property
    def excuse(self) -> str:
        """Why the editor is slow to answer."""
        if is_compiling():
            return f"{self._doing} Each rule takes some seconds to compile on first use.".strip()
        return self._doing or "A large board takes a moment."

    def ask(
        self,
        request: Request,
        done: Callable[[], object] = lambda: None,
        refused: Callable[[], object] = lambda: None,
        doing: str = "",
    ) -> None:
        """`update` will call `done` or `refused`, and raise the error if there is one."""

        def work() -> tuple[EditorState, PentomataError | None]:
            self._doing = doing
            try:
                request(self._editor)
                self._after_each(lambda: not self.closed.is_set())
            except PentomataError as error:
                return self._editor.state(), error
            return self._editor.state(), None

        def answer(result: tuple[EditorState, PentomataError | None]) -> None:
            if self.adviser.is_planning and result[0].scene.position != self.state.scene.position:
                self.drop_plan()
            self.state, error = result
            self.adviser.rules = self.state.setup.options
            if error:
                refused()
                raise error
            done()

        self.worker.submit(work, answer)

    def take_over(self, request: Request) -> None:
        """Ask, and stop following any plan."""
        self.is_following_plan = False
        self.ask(request)

    def update(self, seconds: float) -> bool:
        """Returns whether there may be anything new to see."""
        was_active = self.state.restless or self.is_following_plan
        is_flat_out = self.state.playing and self.state.speed == FLAT_OUT
        tick = self._tick if self.state.restless else None
        self.worker.keep_time(seconds, tick, flat_out=is_flat_out)
        if self.state.is_seeking and not self.worker.busy:
            self._tick(0)
        self.adviser.collect()
        self._follow_plan(seconds)
        return was_active

    def cuts(self) -> list[Move] | None:
        """The moves of the selected or hinted pair. None if there is no pair, or no answer yet."""
        if (pair := self.pair()) is None:
            return None
        moves = self.adviser.moves(self.state.scene.position, pair[0])
        return None if moves is None else [move for move in moves if pair[1] in move.before]

    def pair(self) -> tuple[Tile, Tile] | None:
        position, selection = self.state.scene.position, self.state.selection
        if not selection.any():
            return hint.move.before if (hint := self.hint) and hint.move else None
        if selection.sum() != 2 * position.size or position.roster.kit:
            return None
        tiles = position.tiles_under(selection)
        is_pair = len(tiles) == 2 and self.state.setup.game in (None, "untangle")
        return (tiles[0], tiles[1]) if is_pair else None

    def make(self, move: Move) -> None:
        helped = self.hint is not None
        self.ask(lambda editor: editor.transform(move, helped=helped))

    def place(self, squares: Squares, lifted: Tile | None) -> None:
        helped = self.hint is not None
        self.ask(lambda editor: editor.place(squares, lifted, helped=helped))

    def freeze(self) -> None:
        def check() -> None:
            checked = self.state.settled

            def warn() -> None:
                if np.array_equal(checked.frozen_grid, self.state.scene.position.frozen_grid):
                    raise InputError(NO_SOLUTION)

            self.adviser.check_frozen(checked, warn)

        self.ask(Editor.freeze, check)

    def find_plan(self, *, follow: bool) -> None:
        def search() -> None:
            self.is_following_plan, self._seconds_since_move = follow, _PLAN_MOVE_SECONDS / 2
            if refusal := why_no_plan(self.state.scene.position):
                raise InputError(refusal)
            if not self.hint:
                self.adviser.look_for_plan(self.state.scene.position, self.state.setup)

        self.ask(Editor.take_back, search)

    def drop_plan(self) -> None:
        self.adviser.forget()
        self.is_following_plan = False

    def close(self) -> None:
        self.closed.set()
        self.adviser.close()
        self.worker.close()

    def _tick(self, seconds: float) -> None:
        self.ask(lambda editor: editor.tick(seconds))

    def _follow_plan(self, seconds: float) -> None:
        if not self.is_following_plan or self.adviser.is_planning or self.worker.busy:
            return
        self._seconds_since_move += seconds
        if (hint := self.hint) is None or self.state.selection.any():
            self.is_following_plan = False
        elif self._seconds_since_move >= _PLAN_MOVE_SECONDS * _share_of_a_move(hint):
            self._seconds_since_move = 0
            if hint.move:
                self.make(hint.move)
            else:
                self.place(
                    hint.after[0].squares if hint.after else (), next(iter(hint.before), None)
                )


def _share_of_a_move(hint: Hint) -> float:
    """Pieces are placed in half the time, and hundreds of them faster still."""
    return 1 if hint.move else min(0.5, 6 / max(hint.remaining, 1))
