"""Choosing a strategy, with a slider for each of its numbers."""

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass, replace
from functools import partial

from pygame import Rect

from automata.picture.palette import mix
from automata.picture.theme import theme
from automata.support.errors import InputError
from strategies.registry import BUILT_IN, make_strategy, parse_strategy, traits_of
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.slider import Slider
from viewer.shell.window import Window
from viewer.story.settings import is_for_whole_set
from viewer.story.setup import Setup

_PATCH = "reform:pick=patch:freeze=yes"
_TIPS = {
    "form": "Loose squares join up one at a time, until every tile is full",
    "restart": "Dissolve everything and form again",
    "reform": "Dissolve the duplicates and form again",
    _PATCH: "Dissolve a patch, and form it again among frozen tiles",
    "wander": "Send one square after another wandering",
    "place": "Grow whole pieces at random on the loose squares",
    "uniform": "Make any pair move",
    "duplicates": "Make pair moves with duplicated tiles",
    "metropolis": "Neighbours are cut anew at random, but seldom for the worse",
    "adaptive": "Neighbours are cut anew, and the longer a shape is missing, the more it counts",
    "boltzmann": "Make pair moves, so that a tiling's energy fixes how often it occurs",
    "balance": "Neighbours are cut into the shapes that are needed most, even among hundreds",
    "organise": "Squares hop from tile to tile, towards the shapes that are missing",
    "local": "All tiles act at once, each by what it sees, and the froth settles into a few sparks",
    "plan": "Follow a shortest plan",
    "backtrack": "As a patient person would: when nothing fits, the last piece comes off again",
}
_TITLES = {
    "organise": "Let the squares sort it out",
    "adaptive": "Chase the missing shapes",
    "metropolis": "Shuffle, and keep what helps",
    "backtrack": "Try piece after piece",
    "balance": "Even out the shapes",
    "local": "Every tile for itself",
    "form": "Just form tiles",
}
_LARGE_BOARD = 600
KNOWN_OPTIONS = {
    "t": (0.05, 5, 0.1, "The temperature: the higher, the more often a worse tiling is accepted"),
    "tiles": (2, 20, 1, "The most tiles in a patch"),
    "sight": (0, 8, 1, "How many steps away a full tile sees a twin of its own shape"),
    "drift": (
        0,
        1,
        0.01,
        "How often an unfinished tile slips past a full one, and does not burst it",
    ),
}


class StrategyChoice(Dialog):
    """A card for each of a few strategies, which says what it does."""

    def __init__(self, words: str, cards: Sequence[Action], rest: Action) -> None:
        super().__init__("Strategy", words, [rest], columns=1)
        self._cards, self.extra_height = cards, 62 * len(cards) + 4

    def draw_extra(self, canvas: Canvas, room: Rect) -> None:
        for action in self._cards:
            card = canvas.cut(room, "top", 56, 6)
            is_pointed = canvas.spot(card, replace(action, tip=""))
            canvas.panel(card, theme.ACCENT if action.lit else theme.CONTROL, 9)
            ground = mix(theme.CONTROL, theme.CONTRAST, 0.12 * is_pointed)
            canvas.panel(canvas.inset(card, 2), ground, 7)
            inside = canvas.inset(card, 14, 7)
            head = canvas.cut(inside, "top", 22)
            canvas.text(_TITLES[action.label], head, 15, bold=True)
            canvas.text(action.label, head, 13, theme.MUTED, align="right")
            canvas.text(action.tip, inside, 13.5, theme.MUTED)


def suited_to(setup: Setup) -> list[str]:
    """The few strategies that are most worth a try on this board, the best first."""
    board = setup.board
    names = ["organise", "adaptive", "metropolis", "backtrack"]
    if setup.own_kit:
        names = ["backtrack"]
    elif is_for_whole_set(board) and board.size > 6:
        names = ["balance", "local", "form"]
    elif board.squares >= _LARGE_BOARD:
        names = ["local", "balance", "metropolis", "form"]
    elif board.size > 5:
        names = ["balance", "metropolis", "organise"]
    return [x for x in names if board.wrap == "none" or not traits_of(x).needs_flat_board]


def ask_for_strategy(
    window: Window,
    current: str,
    words: str,
    choose: Callable[[str], object],
    suited: Sequence[str] = (),
) -> None:
    """First the `suited` ones, if any are given. To choose the current one keeps its options."""
    names, kind = [*BUILT_IN, _PATCH], current.partition(":")[0]

    def choose_first(name: str) -> None:
        choose(current if name == kind else name)

    if suited:
        cards = [Action(x, partial(choose_first, x), tip=_TIPS[x], lit=x == kind) for x in suited]
        rest = partial(ask_for_strategy, window, current, words, choose)
        dialog: Dialog = StrategyChoice(words, cards, Action("All strategies", rest))
    else:
        choices = [
            Action(
                "reform a patch" if name == _PATCH else name,
                partial(choose, name),
                tip=_TIPS.get(name, ""),
                lit=name == (current if current in names else kind),
            )
            for name in names
        ]
        words += " You can type options, as in metropolis:t=0.2, or your own, as in mine.py:Greedy."
        dialog = Dialog("Strategy", words, choices, columns=4)
    entry = dialog.entry = Entry(current, lambda text: choose(text.strip()))
    dialog.sliders = option_sliders(current, choose, partial(setattr, entry, "text"))
    window.ask(dialog)


def option_sliders(
    strategy: str,
    released: Callable[[str], object],
    moved: Callable[[str], object] = lambda _: None,
) -> list[Slider]:
    """For a built-in strategy's numeric options. The callbacks get the strategy's new text."""
    try:
        spec = parse_strategy(strategy)
        made = None if spec.source else make_strategy(strategy)
    except InputError:  # a strategy that was given as an object has a name, but no text
        return []
    if not is_dataclass(made):
        return []

    def report(listener: Callable[[str], object], name: str, value: float) -> None:
        spec.options[name] = f"{value:g}" if value % 1 else str(int(value))
        listener(str(spec))

    sliders = []
    for option in fields(made):
        name, value, usual = option.name, getattr(made, option.name), option.default
        if isinstance(usual, bool) or not isinstance(usual, int | float):
            continue
        if name == "tiles" and spec.options.get("pick") != "patch":
            continue
        is_whole = option.type in (int, "int")
        least = max(usual // 10, 1) if is_whole else usual / 10
        around = (least, usual * 10) if usual > 0 else (usual, usual + 10)
        low, high, step, tip = KNOWN_OPTIONS.get(name, (*around, 1 if is_whole else 0.1, ""))
        listeners = partial(report, moved, name), partial(report, released, name)
        sliders.append(Slider(name, value, low, high, *listeners, step, low > 0, tip))
    return sliders
