"""The dialogs of a challenge: choosing one, and how to play it."""

from functools import partial

from automata.support.checks import checked_seed
from automata.text.reading import read_board
from strategies.games.challenges import PARS, ChallengeName
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog, Entry
from viewer.story.advice import why_no_search
from viewer.story.setup import Setup
from viewer.tiles.dialogs.asking import Asker

_HOW_TO_PLACE = (
    "Drag a piece from the panel onto the board. While you hold it, R or the right button turns "
    "it, and F flips it, if the kit allows that. Drag a piece that you have placed to move it, or "
    "off the board to take it back. Each placing is a move, and par is one for each piece."
)
_HOW_TO_PLAY = {
    "small": f"Fill the board with all the pieces. {_HOW_TO_PLACE}",
    "finish": f"Fill the gap with the missing pieces; the pale ones stay. {_HOW_TO_PLACE}",
    "untangle": (
        "Get rid of the duplicates, which have their letter on a dark disc. A badge between two "
        "tiles cuts that pair anew: point at it to see how, and click to make the move. If the "
        "pair has several cuts, the wheel goes through them. Par is the fewest moves that will do."
    ),
}


class ChallengeDialogs(Asker):
    def choose(self, *, is_own: bool | None = None) -> None:
        """By default it is on the board on show, if that is the user's own or has another kit."""
        setup, source = self._setup, self._setup.as_source()
        if is_own is None:
            is_special = str(setup.whole_kit) != "pentominoes" or setup.board_name is None
            is_own = bool(setup.source if setup.challenge else is_special)
        name = setup.challenge.name if setup.challenge else None

        def start(text: str) -> None:
            self.start(ChallengeName.parse(text), source if is_own else None)

        def games(kind: str, label: str, tip: str) -> list[Action]:
            return [
                Action(
                    label.format(grade),
                    partial(start, f"{kind}:{grade}"),
                    tip=tip.format(par),
                    why_not=_why_no_tangle(source) if is_own and kind == "untangle" else "",
                    lit=bool(name and name[:2] == (kind, grade)),
                )
                for grade, par in PARS[kind].items()
            ]

        no_own = "It is the usual one." * (source.board == read_board(None) and not source.own_kit)
        if setup.challenge and not setup.source:
            no_own = "Leave the challenge, and choose a board or a kit first."
        boards = [
            Action("6x10 and pentominoes", partial(self.choose, is_own=False), lit=not is_own),
            Action("My own", partial(self.choose, is_own=True), why_not=no_own, lit=is_own),
        ]
        choices = games("finish", "Finish, {}", "{} pieces to place")
        choices += games("untangle", "Untangle, {}", "Par is {} pair moves")
        small = games("small", "{} pieces", "A little board for {} pieces, for young players")
        words = (
            "Finish: place the missing pieces. Untangle: cut pairs of tiles anew until none is a "
            "duplicate, in as few moves as you can. Small: fill a little board. A name such as "
            "untangle:hard:17 gives the same game on any computer."
        )
        entry = Entry(str(name or "finish:hard:17"), start, "Play")
        rows = {"Small": small, "Board and kit": boards}
        self._show(Dialog("Challenge", words, choices, entry, settings=rows))

    def start(self, name: ChallengeName, source: Setup | None) -> None:
        self._search(lambda editor, b: editor.start_challenge(name, source, b), "Making a game.")
        self._show(None)

    def new_game(self) -> None:
        if challenge := self._setup.challenge:
            self.start(challenge.name._replace(seed=checked_seed(None)), self._setup.source)

    def how_to_play(self) -> None:
        words = f"{_HOW_TO_PLAY[str(self._setup.game)]} Undo takes a move back, and H gives a hint."
        self._show(Dialog("How to play", words))


def _why_no_tangle(source: Setup) -> str:
    if source.roster.kit:
        return "Pair moves need a whole set of one size."
    return why_no_search(source.position())
