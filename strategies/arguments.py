"""A strategy's options: which ones its class takes, and their values read from text."""

import copy
import inspect
import math
import re
from types import NoneType
from typing import Literal, TypeVar, get_args, get_origin

from automata.support.errors import InputError
from strategies.base import Strategy
from strategies.loading import blamed_on

Built = TypeVar("Built")

_FLAGS = {"yes": True, "true": True, "on": True, "1": True}
_FLAGS |= {"no": False, "false": False, "off": False, "0": False}
_PLAIN_TYPES = {"bool": bool, "int": int, "float": float, "str": str}


def instantiate(strategy_class: type[Built], name: str, options: dict[str, str]) -> Built:
    kinds = _option_kinds(strategy_class)
    for key in options.keys() - kinds.keys():
        known = f"its options are {', '.join(kinds)}" if kinds else "it takes none"
        raise InputError(f"The strategy {name} has no option {key!r}; {known}.")
    values = {key: _read(f"{key} of {name}", text, kinds[key]) for key, text in options.items()}
    with blamed_on(name):
        strategy = strategy_class(**values)
        copy.deepcopy(strategy)  # as snapshots and batches will
    return strategy


def _option_kinds(strategy_class: type) -> dict[str, object]:
    """Each option's annotation or, failing that, the type of its default."""
    if strategy_class.__init__ is Strategy.__init__:  # type: ignore[misc]
        annotations = inspect.get_annotations(strategy_class)
        return {
            key: annotations.get(key, type(default))
            for key, default in inspect.getmembers(strategy_class)
            if isinstance(default, int | float | str)
            and not key.startswith("_")
            and not hasattr(Strategy, key)
        }
    return {
        key: type(each.default) if each.annotation is each.empty else each.annotation
        for key, each in inspect.signature(strategy_class).parameters.items()
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)
    }


def _read(option: str, text: str, kind: object) -> object:
    if isinstance(kind, str):  # an annotation that has not been evaluated
        kind = _PLAIN_TYPES.get(re.sub(r"Optional\[|\]|\s*\|\s*None", "", kind))
    elif len(get_args(kind)) == 2 and NoneType in get_args(kind):
        (kind,) = set(get_args(kind)) - {NoneType}
    number = _number(text)
    value: object
    if get_origin(kind) is Literal:
        value, expected = text if text in get_args(kind) else None, " or ".join(get_args(kind))
    elif kind is bool:
        value, expected = _FLAGS.get(text.lower()), "yes or no"
    elif kind is int:
        value, expected = number if isinstance(number, int) else None, "a whole number"
    elif kind is float:
        value, expected = None if number is None else float(number), "a number"
    else:
        return text if kind is str or number is None else number
    if value is None:
        raise InputError(f"The option {option} must be {expected}, not {text!r}.")
    return value


def _number(text: str) -> int | float | None:
    try:
        finite = math.isfinite(float(text))
        return (int(text) if text.lstrip("+-").isdecimal() else float(text)) if finite else None
    except ValueError:
        return None
