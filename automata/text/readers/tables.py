"""Tables as pandas and R print them, and numbers as `numpy.savetxt` writes them."""

import re

from automata.text.notes import Notes

_MAX_CHARACTERS = 1_000_000
_LABEL = re.compile(r"(?:\[,?|[VX])?(\d{1,7}),?\]?")
_SCIENTIFIC = re.compile(r"(?<!\S)-?\d\.\d{1,20}e\+0[0-6](?!\S)")
_MINUS_ONE = re.compile(r"(?<!\S)-1(?!\S)")


def rewrite(text: str, notes: Notes) -> str:
    if len(text) > _MAX_CHARACTERS:
        return text
    text = _SCIENTIFIC.sub(lambda number: f"{float(number[0]):.7g}", text)
    text = _MINUS_ONE.sub(" -", text)
    lines = [line.split() for line in text.split("\n") if line.strip()]
    if len(lines) < 3 or any(len(row) != len(lines[0]) + 1 for row in lines[1:]):
        return text
    if not (_count_up(lines[0]) and _count_up([row[0] for row in lines[1:]])):
        return text
    notes.append("Left out the labels of the rows and columns.")
    return "".join(" ".join(row[1:]) + "\n" for row in lines[1:])


def _count_up(labels: list[str]) -> bool:
    numbers = [int(label[1]) if label else -1 for label in map(_LABEL.fullmatch, labels)]
    return len(numbers) > 1 and any(
        numbers == list(range(first, first + len(numbers))) for first in (0, 1)
    )
