"""Row numbers as on a plot: named, as in `y=0`, or behind an axis. Or not flush, from `10:` on."""

import re
from itertools import pairwise

from automata.text.notes import Notes

_NAME = re.compile(
    r"^[ \t]*+(?:[xyrcij] ?=|(?:row|col)(?: ?=)?|y(?= \d+ ?\|)) ?(?=\d+[:|]?[ \t])",
    re.IGNORECASE | re.MULTILINE,
)
_AXIS = re.compile(r"^( *+\d{1,7}+ ?)\|(?=[^|\n]*+$)", re.MULTILINE)
_NUMBER = re.compile(r"^( *+)(\d{1,7})(?:[:.)]? ++(?=[^\d\s])|[:)] ++)", re.MULTILINE)


def rewrite(text: str, notes: Notes) -> str:
    """As rulers like any other: without names, and flush right."""
    text = _NAME.sub(lambda name: " " * len(name[0]), text)
    if len(_AXIS.findall(text)) == text.count("|") > 1:
        text = _AXIS.sub(r"\1 ", text)
    labels = list(_NUMBER.finditer(text))
    steps = {int(after[2]) - int(before[2]) for before, after in pairwise(labels)}
    gaps: dict[int, int] = {}
    for label in labels:
        digits, gap = len(label[2]), len(label[0]) - len(label[2])
        gaps[digits] = min(gap, gaps.get(digits, gap))
    if steps not in ({1}, {-1}) or len(gaps) < 2 or len(set(gaps.values())) > 1:
        return text
    return _NUMBER.sub(lambda label: " " * (max(gaps) - len(label[2])) + label[0], text)
