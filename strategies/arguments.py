"""A strategy's options: which ones its class takes, and their values read from text."""

import copy
import inspect
import math
import re
from types import NoneType
from typing import Literal, NewType, TypeVar, get_args, get_origin

from automata.support.errors import InputError
from strategies.base import BaseStrategy, CompiledStrategy, Strategy
from strategies.loading import blamed_on

Built = TypeVar("Built")

Unbounded = NewType("Unbounded", float)
"""An option that may be `inf`."""

ByShape = dict[str, float]
"""A field that gathers the options named after shapes, such as `X=-1.5`."""

_SHAPE_NAME = re.compile(r"[A-Za-z][0-9]*")

_FLAGS = {"yes": True, "true": True, "on": True, "1": True}
_FLAGS |= {"no": False, "false": False, "off": False, "0": False}
_PLAIN_TYPES = {"bool": bool, "int": int, "float": float, "str": str}


def instantiate(
    strategy_class: type[Built], name: str, options: dict[str, str], **given: object
) -> Built:
    """`given` are further arguments, which are no options."""
    kinds = {key: kind for key, kind in _option_kinds(strategy_class).items() if key not in given}
    by_shape: dict[str, object] = {}
    values = given | {key: by_shape for key, kind in kinds.items() if kind is ByShape}
    takes_shapes = len(values) > len(given)
    for key, text in options.items():
        if kinds.get(key, ByShape) is not ByShape:
            values[key] = _read(f"{key} of {name}", text, kinds[key])
        elif takes_shapes and _SHAPE_NAME.fullmatch(key):
            by_shape[key] = _read(f"{key} of {name}", text, float)
        else:
            names = ("the name of any shape" if kinds[each] is ByShape else each for each in kinds)
            known = f"its options are {', '.join(names)}" if kinds else "it takes none"
            raise InputError(f"The strategy {name} has no option {key!r}; {known}.")
    with blamed_on(name):
        strategy = strategy_class(**values)
        copy.deepcopy(strategy)  # as snapshots and batches will
    return strategy


def _option_kinds(strategy_class: type) -> dict[str, object]:
    """Each option's annotation or, failing that, the type of its default."""
    if strategy_class.__init__ is BaseStrategy.__init__:  # type: ignore[misc]
        base = Strategy if issubclass(strategy_class, Strategy) else CompiledStrategy
        annotations = inspect.get_annotations(strategy_class)
        return {
            key: annotations.get(key, type(default))
            for key, default in inspect.getmembers(strategy_class)
            if isinstance(default, int | float | str)
            and not key.startswith("_")
            and not hasattr(base, key)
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
    elif kind is Unbounded:
        value, expected = math.inf if text.lower() == "inf" else number, "a number or inf"
    else:
        return text if kind is str or number is None else number
    if value is None:
        hint = "; only a batch takes a range, as FROM..TO..STEP" * (".." in text)
        raise InputError(f"The option {option} must be {expected}, not {text!r}{hint}.")
    return value


def _number(text: str) -> int | float | None:
    try:
        finite = math.isfinite(float(text))
        return (int(text) if text.lstrip("+-").isdecimal() else float(text)) if finite else None
    except ValueError:
        return None
