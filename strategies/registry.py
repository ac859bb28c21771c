"""From text such as `metropolis:t=0.3` or `mine.py:Greedy` to a strategy."""

from __future__ import annotations

import copy
import difflib
import importlib
import re
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, unquote

from automata.support.errors import InputError

if TYPE_CHECKING:
    from strategies.base import BaseStrategy, CompiledStrategy, Strategy

DEFAULT_STRATEGY = "metropolis:t=0.3"

BUILT_IN = {
    "form": "form.Form",
    "restart": "reform.Restart",
    "reform": "reform.Reform",
    "wander": "wander.Wander",
    "place": "place.Place",
    "uniform": "uniform.Uniform",
    "duplicates": "duplicates.Duplicates",
    "metropolis": "metropolis.Metropolis",
    "adaptive": "adaptive.Adaptive",
    "boltzmann": "boltzmann.Boltzmann",
    "organise": "organise.Organise",
    "local": "local.Local",
    "balance": "balance.Balance",
    "plan": "plan.FollowPlan",
    "backtrack": "backtrack.Backtrack",
}
"""Each name's class, which is imported only when it is used."""

_OTHER_SPELLINGS = {"organize": "organise"}

# The source may hold a colon itself, as in C:\work\mine.py.
_USERS_STRATEGY = re.compile(r"(?P<source>.+?\.py|[\w.]+):(?P<name>\w+)(?=:|$)", re.IGNORECASE)
_NAMESAKE = re.compile(r"\w+:[A-Z][A-Za-z]\w*(:|$)")  # a user's module, as in boltzmann:Walk

# A script with Windows line ends leaves one on each value that it puts into the text.
_LINE_ENDS = re.compile(r"(?<![^:=,])[\r\n]+|[\r\n]+(?![^:=,])")
_CONTROL_CHARACTER = re.compile(r"[\0-\b\n-\x1f\x7f-\x9f]")


class Spec(NamedTuple):
    """A strategy's text, taken apart. `source` is a user's file or module, or empty."""

    source: str
    name: str
    options: dict[str, str]

    def __str__(self) -> str:
        options = (f"{key}={value}" for key, value in self.options.items())
        return ":".join(filter(None, (self.source, self.name, *options)))


def parse_strategy(text: str) -> Spec:
    """Take the text apart, without loading anything."""
    text = _LINE_ENDS.sub("", text)
    source, name = "", text.partition(":")[0]
    if _OTHER_SPELLINGS.get(name, name) not in BUILT_IN or _NAMESAKE.match(text):
        users = _USERS_STRATEGY.match(text)
        if users is None:
            raise InputError(_unknown(text, name))
        source, name = users["source"], users["name"]
    options: dict[str, str] = {}
    for option in text.removeprefix(str(Spec(source, name, {}))).split(":")[1:]:
        key, _, value = option.partition("=")
        if not key or not value:
            raise InputError(f"Write the options of {name} as key=value, not {option!r}.")
        if _CONTROL_CHARACTER.search(option):
            raise InputError(f"The option {option!r} of {name} holds a control character.")
        if key in options:
            raise InputError(f"The option {key} of {name} is given twice.")
        options[key] = value
    return Spec(source, name if source else _OTHER_SPELLINGS.get(name, name), options)


def expand_sweep(text: str) -> list[str]:
    """`metropolis:t=0.2,0.3` as two strategies. Several lists multiply."""
    spec = parse_strategy(text)
    choices = product(*(values.split(",") for values in spec.options.values()))
    return [
        str(spec._replace(options=dict(zip(spec.options, each, strict=True)))) for each in choices
    ]


def with_piece_options(text: str, pieces: str | None, **flags: bool) -> str:
    """Fold the piece options of `solve` into the text of `backtrack`, which then says it all."""
    options = {key: "yes" for key, given in flags.items() if given}
    if pieces is not None:
        options = {"pieces": quote(pieces.replace(",", "+"), safe="+=/\\ ")} | options
    if options and not traits_of(text).takes_kit:
        flag = next(iter(options)).replace("_", "-")
        raise InputError(f"--{flag} goes only with --strategy backtrack.")
    return ":".join([text, *(f"{key}={value}" for key, value in options.items())])


def named_files(text: str) -> dict[str, str]:
    """The text of each file that a strategy's text names: a user's code, or pieces."""
    from strategies.loading import code_of

    source, _, options = parse_strategy(text)
    if source:
        code = code_of(source)
        return {} if code is None else {source: code}
    if traits_of(text).takes_kit and "pieces" in options:
        from tilepack.puzzle.pieces import piece_files

        return piece_files(unquote(options["pieces"]))
    return {}


def make_strategy(text: str, files: Mapping[str, str] | None = None) -> Strategy | CompiledStrategy:
    """`files`, from `named_files`, stand in for files that may have changed or be elsewhere."""
    from strategies.arguments import instantiate
    from strategies.loading import load_class

    source, name, options = parse_strategy(text)
    files = files or {}
    if any("," in value for value in options.values()):
        raise InputError(f"The comma in {text} asks for a sweep, which only a batch can run.")
    if source:
        return instantiate(load_class(source, name, files.get(source)), name, options)
    built_in = _built_in(name)
    return instantiate(built_in, name, options, **({"files": files} if built_in.takes_kit else {}))


def traits_of(strategy: str | BaseStrategy | type[BaseStrategy]) -> type[BaseStrategy]:
    """The class, for asking what kind of strategy this is. A user's file is not loaded for that."""
    from strategies.base import BaseStrategy

    if not isinstance(strategy, str):
        return strategy if isinstance(strategy, type) else type(strategy)
    source, name, _ = parse_strategy(strategy)
    return BaseStrategy if source else _built_in(name)


def named_strategy(given: object) -> tuple[str, Strategy | CompiledStrategy]:
    """A strategy of one's own to work with, from its text, a class or an instance, and its name."""
    from strategies.base import CompiledStrategy, Strategy

    if isinstance(given, str):
        return str(parse_strategy(given)), make_strategy(given)
    if isinstance(given, type) and issubclass(given, Strategy | CompiledStrategy):
        given = given()
    if not isinstance(given, Strategy | CompiledStrategy):
        raise InputError(f"A strategy is a name or a pentomata.Strategy, not {given!r}.")
    return type(given).__name__, copy.deepcopy(given)


def _built_in(name: str) -> type[CompiledStrategy]:
    module, _, class_name = BUILT_IN[name].rpartition(".")
    found: type[CompiledStrategy] = getattr(
        importlib.import_module(f"strategies.builtin.{module}"), class_name
    )
    return found


def _unknown(text: str, name: str) -> str:
    if ".py" in text:
        return f"Name the class in the strategy's file too, as in mine.py:Greedy, not {text!r}."
    for close in difflib.get_close_matches(name.lower(), BUILT_IN, n=1):
        return f"There is no strategy {name!r}; did you mean {close}?"
    return f"There is no strategy {name!r}; choose {', '.join(BUILT_IN)} or FILE.py:CLASS."
