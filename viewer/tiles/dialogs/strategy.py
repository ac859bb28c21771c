"""Choosing a strategy, with a slider for each of its numbers."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import partial

from automata.support.errors import InputError
from strategies.registry import BUILT_IN, make_strategy, parse_strategy
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.slider import Slider
from viewer.shell.window import Window

_PATCH = "reform:pick=patch:freeze=yes"
STRATEGY_TIPS = {
    "form": "Form tiles, and stop",
    "restart": "Dissolve everything and form again",
    "reform": "Dissolve the duplicates and form again",
    _PATCH: "Dissolve a patch, and form it again among frozen tiles",
    "wander": "Send one square after another wandering",
    "place": "Grow whole pieces at random on the loose squares",
    "uniform": "Make any pair move",
    "duplicates": "Make pair moves with duplicated tiles",
    "metropolis": "Make pair moves, but seldom one that adds duplicates",
    "adaptive": "Like metropolis, but favour shapes that have long been missing",
    "boltzmann": "Make pair moves, so that a tiling's energy fixes how often it occurs",
    "balance": "Recut pairs into the shapes that are needed most, for whole sets",
    "organise": "Let squares defect towards the shapes that are missing, with no other rule",
    "plan": "Follow a shortest plan",
    "backtrack": "Place piece after piece, and take the last back when stuck",
}
_KNOWN_OPTIONS = {
    "t": (0.05, 5, "The temperature: the higher, the more often a worse tiling is accepted"),
    "tiles": (2, 20, "The most tiles in a patch"),
}


def ask_for_strategy(
    window: Window, current: str, words: str, choose: Callable[[str], object]
) -> None:
    names = [*BUILT_IN, _PATCH]
    choices = [
        Action(
            "reform a patch" if name == _PATCH else name,
            partial(choose, name),
            tip=STRATEGY_TIPS.get(name, ""),
            lit=name == (current if current in names else current.partition(":")[0]),
        )
        for name in names
    ]
    entry = Entry(current, lambda text: choose(text.strip()))
    sliders = option_sliders(current, choose, partial(setattr, entry, "text"))
    window.ask(Dialog("Strategy", words, choices, entry, columns=4, sliders=sliders))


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
        low, high, tip = _KNOWN_OPTIONS.get(name, (*around, ""))
        listeners = partial(report, moved, name), partial(report, released, name)
        step = 1 if is_whole else 0.1
        sliders.append(Slider(name, value, low, high, *listeners, step, low > 0, tip))
    return sliders
