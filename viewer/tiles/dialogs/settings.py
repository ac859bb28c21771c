"""The dialogs that set how a run goes: its strategy, its formation and its seed."""

from dataclasses import replace
from functools import partial

from automata.support.errors import InputError
from strategies.registry import traits_of
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog, Entry
from viewer.story.editor import Editor
from viewer.tiles.dialogs.asking import Asker, entry_for
from viewer.tiles.dialogs.strategy import ask_for_strategy, suited_to

_FORMATIONS = {
    "": "A square leaves one of the smallest tiles for one of its smallest neighbours",
    "donor=any": "Any tile that is not full can give a square",
    "host=largest": "The largest neighbour that is not full takes the square",
    "host=any": "Any neighbour can take the square; this seldom finishes",
}


class RunDialogs(Asker):
    def strategy(self) -> None:
        setup = self._setup

        def choose(text: str) -> None:
            if not isinstance(setup.strategy, str) and text == setup.strategy_name:
                self._ask(Editor.play)
            elif traits_of(text).is_local:
                position = self._remote.state.settled
                start = setup.at(setup.home if position.proper else position.tiling())
                self._ask(Editor.pause)
                self._ways.play(replace(start, strategy=text))
            else:
                self._ask(lambda editor: editor.set_strategy(text))

        words = "It takes over from the position on show; pause to take that back."
        if setup.own_kit:
            words += " Only one strategy takes a kit. Any other starts over, with the usual goal."
        ask_for_strategy(self._screen.window, setup.strategy_name, words, choose, suited_to(setup))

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
        self._show(Dialog("Formation", words, choices, entry_for(current, choose)))

    def seed(self) -> None:
        def choose(text: str) -> None:
            if not (text.strip().isdecimal() and len(text) < 40):
                raise InputError(f"A seed is a whole number of 0 or more, not {text[:40]!r}.")
            self._ask(lambda editor: editor.set_seed(int(text)))

        words = "The seed fixes every choice. This run goes back to its start with the new one."
        self._show(Dialog("Seed", words, entry=Entry(str(self._setup.seed), choose)))
