"""The many ways to write one mark."""

import re
import unicodedata
from itertools import count

EMPTY_CELL = "null"
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")

_MIDDLE_DOT = re.compile("[\u00b7\u2219\u22c5]|\\\\u00b7")  # the last is JSON's
_NUMPY_SCALAR = re.compile(r"np\.(?:(?:u?int|float|str)\w*\(([^()\n]*)\)|(True|False)_)")
_EMOJI_STYLE = re.compile("[\ufe0e\ufe0f\u20e3]")  # variation selectors, and the key cap
_MODIFIERS = "[\u0300-\u036f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"  # accents, skins, tags
_CLUSTER = re.compile(
    f"[\U0001f1e6-\U0001f1ff]{{2}}|.(?:{_MODIFIERS}|\u200d.)+|[\u203c\u2049\u2122]"
)
_PRIVATE_USE = 0xF0000
_DECIMAL = re.compile(r"-?\d{1,7}(?:[.,]\d{0,20})?(?:[eE]\+?0{0,2}[0-6])?")
_WORDS = {"true": "1", "false": "0"} | dict.fromkeys(
    ["none", "null", "nan", "na", "<na>"], EMPTY_CELL
)


def plainly_spelt(text: str) -> str:
    """With full stops for middle dots, bare numbers for numpy's, and one character an emoji."""
    text = _NUMPY_SCALAR.sub(r"\1\2", _MIDDLE_DOT.sub(".", text))
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", _EMOJI_STYLE.sub("", text))
    spare = map(chr, count(_PRIVATE_USE))
    marks = dict(zip(dict.fromkeys(_CLUSTER.findall(text)[:60_000]), spare, strict=False))
    return _CLUSTER.sub(lambda cluster: marks.get(cluster[0], cluster[0]), text)


def mark_in(cell: str) -> str:
    """Of a table or an array, which may write the number 1 as 1.0, 1e+00 or True."""
    if len(cell) < 2 or cell.isdecimal():
        return cell
    cell = cell.replace("\u2212", "-")
    if _DECIMAL.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        return str(int(number))
    return _WORDS.get(cell.lower(), cell)


def is_spaced(line: str) -> bool:
    """Whether each word of a line could be one square."""
    words = line[:2000].split()[:200]
    return all(re.fullmatch(r"\S|[A-Za-z]?\d{1,7}|-1|null", _spaced_mark(word)) for word in words)


def _spaced_mark(word: str) -> str:
    """In `11. 22.`, the dots are squares."""
    return word if word.endswith((".", ",")) else mark_in(word)
