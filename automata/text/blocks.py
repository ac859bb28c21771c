"""A text cut at its empty lines, ruled lines and headings."""

import re
from itertools import pairwise
from typing import NamedTuple

from automata.text.rulers import without_number
from automata.text.spelling import is_spaced
from automata.text.titles import is_prose

_CANDIDATE = re.compile(
    r"""^(?:
        (?P<gap> [ \t,;"\u00a0\n]* | [ \t]*+ [-=_~]{3,}+ [ \t]*+ )
      | (?P<label> [^\n:|]{1,40}+ : [ \t,;]*+ )
      | [-=\#*\[( \t]*+ (?P<number> \d{1,6}+ ) [.)\]]? (?: [ ] [-=\#*]++ )? [ \t,;]*+
      | (?! [ \t"\#]*+ (?i:frozen|wrap)\b ) (?! .{200} )
        (?= .*? [ :\d] ) (?= .*? (?: [^\W\d_][a-z]{2} | [A-Z]{5} [ ] \#? \d ) ) .++
    )$""",
    re.MULTILINE | re.VERBOSE,
)
_ONLY_SETTINGS = re.compile(r'(?:[ \t"#]*+(?:frozen|wrap)\b.*+\n?)++', re.IGNORECASE)


class Block(NamedTuple):
    text: str
    headings: tuple[str, ...]
    """The lines of words between it and the block before."""


def blocks_in(text: str) -> tuple[list[Block], list[str]]:
    """The blocks, and the lines of words after the last."""
    candidates = list(_CANDIDATE.finditer(text))
    numbers = [line for line in candidates if line["number"] and _opens_a_block(line)]
    if numbers and numbers[0]["number"] == "2":  # then the 1 above a drawing in ones is no square
        ones = (line for line in candidates if line[0] == "1" and not _neighbours(line)[0].strip())
        numbers[:0] = [line for line in ones if line.start() < numbers[0].start()][:1]
    steps = {int(after["number"]) - int(before["number"]) for before, after in pairwise(numbers)}
    counting = {line.start() for line in numbers} if steps == {1} else set()
    cuts = [
        line
        for line in candidates
        if (line.start() in counting if line["number"] else line.lastgroup or _is_words(line))
    ]
    blocks: list[Block] = []
    headings: list[str] = []
    start = 0
    for cut in [*cuts, None]:
        between = text[start : cut.start() if cut else None]
        if blocks and _ONLY_SETTINGS.fullmatch(between):
            blocks[-1] = blocks[-1]._replace(text=blocks[-1].text + between)
        elif between:
            blocks.append(Block(between.removesuffix("\n") + "\n", tuple(headings)))
            headings = []
        if cut:
            start = cut.end() + 1
            headings += [cut[0]] * (cut["gap"] is None)
    return blocks, headings


def _neighbours(line: re.Match[str]) -> tuple[str, str]:
    text, end_above, start_below = line.string, max(line.start() - 1, 0), line.end() + 1
    end_below = text.find("\n", start_below)
    above = text[text.rfind("\n", 0, end_above) + 1 : end_above]
    return above, text[start_below : end_below if end_below >= 0 else None]


def _opens_a_block(line: re.Match[str]) -> bool:
    """A number that the next line draws with is a row of the picture."""
    above, below = _neighbours(line)
    is_drawn_with = line[0].strip().isdecimal() and set(below) - set(" .0") <= set(line[0])
    is_set_off = not above.strip() or (
        not line[0].strip().isdecimal() and not set(line["number"]) & set(above + below)
    )
    return is_set_off and bool(below.strip()) and not is_drawn_with


def _is_words(line: re.Match[str]) -> bool:
    """A row of a table may name its tiles in words, but then it has several fields."""
    fields = re.split(r"[,;\t|]", line[0].strip(" ,;\t|"))
    is_table = len(fields) > 2 or is_spaced(line[0])
    return not is_table and is_prose(*map(without_number, (line[0], *_neighbours(line))))
