"""The options of formation, read from text such as `host=largest:fragile=P:p=0.9`."""

from itertools import product
from typing import NamedTuple, Self

from automata.support.errors import InputError

_CHOICES = {"donor": ("smallest", "any"), "host": ("smallest", "any", "largest")}


class Formation(NamedTuple):
    donor: str = "smallest"
    host: str = "smallest"
    fragile: str = ""
    """A host that becomes full in one of these shapes dissolves at once, with probability `p`."""
    p: float = 0.5

    @classmethod
    def of(cls, text: str) -> Self:
        given = formation_values(text)
        if "," in text:
            raise InputError(f"The comma in {text} asks for a sweep, which only a batch can run.")
        for key, choices in _CHOICES.items():
            if given.get(key, choices[0]) not in choices:
                known = f"{', '.join(choices[:-1])} or {choices[-1]}"
                raise InputError(f"The {key} of formation must be {known}, not {given[key]!r}.")
        if "p" not in given:
            return cls(**given)  # type: ignore[arg-type]
        if "fragile" not in given:
            raise InputError("The option p of formation goes only with fragile, as in fragile=P.")
        return cls(p=_probability(given.pop("p")), **given)


def formation_values(text: str) -> dict[str, str]:
    """Each key that the text gives, with its value or its list of values."""
    if not isinstance(text, str):
        raise InputError(f"A formation is text such as 'host=largest', not {text!r}.")
    given: dict[str, str] = {}
    for option in text.split(":") if text.strip() else ():
        key, _, value = map(str.strip, option.partition("="))
        if key not in Formation._fields:
            known = ", ".join(Formation._fields)
            raise InputError(f"Formation has no option {key!r}; its options are {known}.")
        if not value:
            raise InputError(f"Write the options of formation as key=value, not {option!r}.")
        if key in given:
            raise InputError(f"The option {key} of formation is given twice.")
        given[key] = value
    return given


def expand_formations(text: str) -> list[str]:
    """`host=any,largest` as two formations. Several lists multiply."""
    options = [
        [f"{key}={value.strip()}" for value in values.split(",")]
        for key, values in formation_values(text).items()
    ]
    return [":".join(each) for each in product(*options)]


def _probability(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise InputError(f"The p of formation must be a number from 0 to 1, not {text!r}.")
