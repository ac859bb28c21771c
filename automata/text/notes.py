"""What a reader dropped or assumed. It is said only once the reading has succeeded."""

import logging
from collections.abc import Sequence

from automata.support.words import count_of

Notes = list[str]

_MOST_NAMED = 3


def tell(notes: Notes) -> None:
    for note in dict.fromkeys(notes):
        logging.getLogger("pentomata").warning("%s", note)


def left_out(lines: Sequence[str]) -> str:
    return f"Left out {count_of(len(lines), 'line')} beside the picture: {some_of(lines)}."


def some_of(texts: Sequence[str]) -> str:
    stripped = map(str.strip, texts[:_MOST_NAMED])
    named = ", ".join(repr(text if len(text) <= 30 else text[:27] + "...") for text in stripped)
    return named + f" and {len(texts) - _MOST_NAMED:,} more" * (len(texts) > _MOST_NAMED)
