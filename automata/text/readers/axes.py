"""Axes that are named, as in `y=0` beside a row and `x=0 1 2` under the last."""

import re

from automata.text.notes import Notes

_NAME = re.compile(
    r"^[ \t]*(?:[xyrcij] ?=|(?:row|col)(?: ?=)?) ?(?=\d+[:|]?[ \t])", re.IGNORECASE | re.MULTILINE
)


def rewrite(text: str, notes: Notes) -> str:
    """Without their names, they are rulers like any other."""
    return _NAME.sub(lambda name: " " * len(name[0]), text)
